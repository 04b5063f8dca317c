//! Helm: as the caller that hides our messages, and as the keeper of the previous output.

mod caller;
mod release;

pub use caller::Caller;
pub use release::Release;
