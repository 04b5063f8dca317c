//! How each Service is split: by routes, by pods, or not at all.

mod advice;
mod choice;
mod facts;
mod question;

pub use advice::{explain, require_division};
pub use choice::{How, Reason, ServicePlan, Splits, decide};
pub use question::{Candidate, Question};
