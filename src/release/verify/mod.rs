//! The verifier. It runs last, on the finished output, and holds where that sends requests against the plan.

mod checks;
mod marks;
mod notes;
#[cfg(test)]
mod tests;
mod trace;

use std::collections::BTreeSet;

pub use marks::check_marks;
pub use trace::{Way, trace};

use super::model::{Context, Fault};
use super::plan::Plan;
use crate::diagnostic::{Log, Result};
use crate::kube::{Index, Object};

/// Refuses `objects` unless they carry out `plan`, with no fault but the `chart_faults`. Then says what they do.
pub fn check(
    objects: &[Object],
    index: &Index,
    plan: &Plan,
    chart_faults: &BTreeSet<Fault>,
    context: &Context,
    log: &mut Log,
) -> Result<()> {
    let verifier = checks::Verifier { objects, trace: &trace(objects, index, context.extensions), plan };
    verifier.check_faults(chart_faults)?;
    verifier.check_ways(log)?;
    notes::notes(&verifier, context.rendered.as_ref().map(|stack| &stack.version), log);
    Ok(())
}
