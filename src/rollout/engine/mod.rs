//! The one loop that takes a rollout through its steps. In each round it reads the cluster, makes that match the
//! present target, and sees whether the step is done.

mod apply;
mod converge;
mod finish;
mod gates;
mod judge;
mod label;
mod run;
mod state;
mod write;

pub use state::Engine;
