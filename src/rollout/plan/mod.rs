//! What a rollout is, as values: its specification, its steps, and where it stands. These are stored in the cluster, so
//! a field is never renamed or given another meaning.

mod sequence;
mod spec;
mod status;
mod step;
#[cfg(test)]
mod tests;

pub use sequence::{Route, plan, plan_abort, plan_cancel, plan_rest};
pub use spec::{InnerServices, Names, Spec, Undo, template_digest};
pub use status::{Cause, Memory, Phase, Record, State, Status};
pub use step::{Canary, Gate, Stage, Step, Target, Traffic, Workers};
