//! How each workload of a stack gets its requests at one step, and how many.

use crate::kube::{Groups, Identity};
use crate::release::model::{Version, Workload};
use crate::release::plan::Plan;
use crate::release::plan::splits::{How, Reason};

/// One workload of the stack.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// Its identity in the chart.
    pub workload: Identity,
    /// How its Service is split; nothing for a worker, or where no Service is split.
    pub how: Option<How>,
    /// The ways in to that Service that have no weights.
    pub unweighted: Vec<Identity>,
    /// Its share of the requests, from 0 to 1; nothing for a worker.
    pub share: Option<f64>,
    /// Its pods, and those of the other side.
    pub pods: (u32, u32),
}

/// The rows of `stack` at `percent`. The `other` side keeps all its pods.
pub fn rows(plan: &Plan, stack: &Version, other: Option<&Version>, percent: u32) -> Vec<Row> {
    let is_other = |workload: &Workload| other.is_some_and(|other| workload.is_in(other));
    let others = plan.workloads.iter().map(|planned| &planned.workload).filter(|one| is_other(one));
    let others: Groups<u32> = others.map(|one| (one.base.clone(), one.pods().0)).collect();
    let mut rows = Vec::new();
    for planned in plan.workloads.iter().filter(|one| one.workload.is_in(stack) && !is_other(&one.workload)) {
        let (workload, pods) = (&planned.workload, planned.pods.0);
        let service = plan.splits.deciding(workload.position);
        let other_pods: u32 = others.get(&workload.base).iter().sum();
        let share = match service.map(|service| &service.how) {
            _ if percent == 100 || percent == 0 => f64::from(percent / 100),
            Some(How::Routes(_) | How::AtSwitch(Reason::Isolated)) => f64::from(percent) / 100.0,
            Some(How::Pods(_)) => f64::from(pods) / f64::from((pods + other_pods).max(1)),
            Some(How::AtSwitch(_)) | None => 0.0,
        };
        rows.push(Row {
            workload: workload.base.clone(),
            how: service.map(|service| service.how.clone()),
            unweighted: service.map(|service| service.unweighted.clone()).unwrap_or_default(),
            share: (!workload.is_worker).then_some(share),
            pods: (pods, other_pods),
        });
    }
    rows
}
