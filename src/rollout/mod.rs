//! Rollouts. A rollout is a specification and a list of steps, and one loop makes the cluster match the present step.
//!
//! ```text
//! render -> draft -> spec + steps -> engine -> cluster, owner
//!                                      |
//!                       desired: what each object is to be at a step
//! ```
//!
//! Nothing here runs a program, opens a connection or reads a clock: all of that is behind `Cluster`, `Owner` and `Host`.

mod analysis;
pub mod cluster;
pub mod commands;
mod desired;
mod draft;
mod dry_run;
mod engine;
mod event;
mod halt;
mod health;
mod key;
mod legacy;
pub mod manifest;
pub mod owner;
pub mod plan;
pub mod revision;
mod rights;
mod shares;
pub mod stored;
mod world;

pub use cluster::{Cluster, Failure};
pub use event::{Event, Outline};
pub use halt::Halt;
pub use key::Key;
pub use world::{Host, Script, World};
