//! A release: its stacks, their sizes and their traffic. Helm deletes what a manifest lacks, so older stacks are
//! repeated from the previous output.
//!
//! ```text
//! previous output -> model --+-> plan -> edit -> verify -> output
//! render --------> prepare --+
//! ```

pub mod edit;
pub mod handover;
pub mod model;
pub mod plan;
mod prepare;
mod update;
pub mod verify;

pub use model::{
    Context, Live, Operation, Policy, Release, Rendered, Scale, SplitBy, Stacks, TrafficRequest, TrafficWeights,
    Version, Workload, percent,
};
pub use prepare::{own_template_paths, prepare};
pub use update::update;
