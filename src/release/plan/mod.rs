//! Every decision about a release, and every refusal. Nothing here changes an object.
//!
//! [`members`] decides which stacks and objects the output has. [`traffic`] decides, on those objects, how each Service
//! is split, and each workload's share and number of pods.

mod carry;
mod demand;
mod members;
mod needs;
mod pre_stack;
pub mod previews;
mod readiness;
pub mod sizes;
pub mod splits;
mod stacks;
mod traffic;
mod warnings;

pub use members::{Members, members};
pub use traffic::{Plan, traffic};
