//! The four commands, without their arguments and their printing.

mod advice;
mod launch;
mod promote;
mod rollback;
mod rollout;
mod session;
pub mod status;

pub use launch::Reviewer;
pub use promote::promote;
pub use rollback::rollback;
pub use rollout::{Request, rollout};
pub use session::Verdict;
