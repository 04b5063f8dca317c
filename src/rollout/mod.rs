//! Rollouts. The owner of a release, Helm or kubectl, writes the states that it rests in; the steps between are patches.
//!
//! ```text
//! record + observation -> next -> step -> driver -> cluster, owner
//!                                           |
//!                    course: what each object is to be at each position
//! ```
//!
//! Nothing here runs a program, opens a connection or reads a clock: all of that is behind the traits in `world`.

mod changes;
pub mod commands;
mod course;
mod driver;
mod errors;
mod event;
mod health;
mod key;
mod lock;
pub mod manifest;
mod next;
mod record;
mod rights;
#[cfg(test)]
mod simulation;
mod standing;
mod store;
mod world;

pub use course::outline::Outline;
pub use event::Event;
pub use key::Key;
pub use record::Applier;
pub use store::applier;
pub use world::{Check, Cluster, Failure, Forward, Halt, Head, Host, Owner, Patch, Progress, Run, Source, World};
