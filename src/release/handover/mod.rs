//! A handover: one stack takes the traffic from another side, step by step. Each of its states is planned, carried out
//! and verified like any other output.

mod marks;
mod own;
mod planner;
mod rows;
mod sticky;

pub use planner::{Handover, Layout, Side, Switch, with_sizes};
pub use rows::Row;
