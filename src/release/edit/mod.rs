//! The edits that carry out a plan, one kind to a file.

pub mod attachments;
mod dropping;
pub mod isolation;
pub mod join;
mod permissions;
pub mod preview;
pub mod reuse;
pub mod sameness;
pub mod scraping;
pub mod sizes;
pub mod split;
pub mod spread;
pub mod stores;

use super::model::generated;
use super::plan::Plan;
use crate::diagnostic::{Log, Result};
use crate::kube::Object;

/// Puts on what holds only for a while: weights, sizes and addresses. Canary Ingresses are added at the end.
pub fn carry_out(objects: &mut Vec<Object>, plan: &Plan, log: &mut Log) -> Result<()> {
    let canaries = split::apply(objects, &plan.splits, &plan.lineup, log)?;
    for planned in &plan.workloads {
        sizes::resize(objects, &planned.workload, planned.pods, planned.kept)?;
    }
    plan.idle_budgets.iter().try_for_each(|&budget| sizes::allow_evictions(&mut objects[budget]))?;
    plan.narrowed_budgets.iter().try_for_each(|&budget| sizes::leave_out_stacks(&mut objects[budget]))?;
    for (stack, addresses) in &plan.state.isolated {
        isolation::apply(objects, stack, addresses)?;
    }
    generated::add(objects, canaries)
}
