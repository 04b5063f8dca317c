//! Helm: as the caller that hides our messages, and as the keeper of releases.

mod caller;
mod client;
mod command_line;
mod history;
mod owner;
pub mod plugin;
mod relay;
mod stand_in;

pub use caller::Caller;
pub use client::{Helm, ReleaseName};
pub use command_line::CommandLine;
pub use history::History;
pub use owner::HelmOwner;
pub use relay::Relay;
