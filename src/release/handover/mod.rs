//! A handover: one stack takes the traffic from another side, step by step. Each of its states is planned, carried out
//! and verified like any other output.

mod own;
mod planner;
mod rows;

pub use planner::{Handover, Layout, Side, Switch, with_sizes};
pub use rows::Row;
