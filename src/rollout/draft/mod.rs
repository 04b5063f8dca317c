//! The decisions at the start of a rollout: which workloads get a canary, what is applied before it, and what is refused.
//! Nothing here changes the cluster.

mod adopt;
mod canary;
mod compose;
mod early;
mod goal;
mod names;
mod outline;
mod pair;
mod permissions;
mod refusals;
mod route;

pub use adopt::adopt;
pub use compose::Draft;
pub use goal::{current, stamped, switched};
pub use names::images;
pub use outline::{outline, testers};
pub use pair::{Pair, is_another_version};
pub use refusals::check;
pub use route::route;
