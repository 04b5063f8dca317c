//! The ways in which a new version is judged. A further one is one more file here.

mod check;
mod comparison;
mod endpoints;
mod look;
mod metrics;
mod pods;

pub use check::Check;
pub use look::{Analysis, Look};
pub use metrics::Metrics;
pub use pods::Pods;
