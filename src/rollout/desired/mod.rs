//! What the cluster is to hold at each step. All of it follows from the specification and its stored manifests, so a
//! command that takes over comes to the same result.

mod application;
mod field;
mod manifests;
mod provisional;
mod size;
mod state;

pub use application::Change;
pub use field::{Field, Role};
pub use manifests::Manifests;
pub use provisional::{anchors, provisional, sources};
pub use size::Size;
pub use state::Desired;
