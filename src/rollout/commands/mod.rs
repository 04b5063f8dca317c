//! The four commands, without their arguments and their printing.

mod adopt;
mod applied;
mod launch;
mod promote;
mod repair;
mod rollback;
mod rollout;
mod session;
pub mod status;

pub use promote::promote;
pub use rollback::rollback;
pub use rollout::{Request, rollout};
pub use session::Verdict;
