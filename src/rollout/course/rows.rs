//! How each workload of the new stack gets its requests at one step, and how many.

use crate::kube::{Groups, Identity};
use crate::release::plan::splits::{How, Reason, Splits};
use crate::release::{Version, Workload};
use crate::rollout::record::Share;

/// One workload of the new stack.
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
    /// Its pods, and those of the old side.
    pub pods: (u32, u32),
}

/// The rows of `stack` at `weight` percent. `sized` has each workload with its number of pods.
pub fn rows<'a>(
    sized: impl Iterator<Item = (&'a Workload, u32)> + Clone,
    splits: &Splits,
    (stack, from): (&Version, Option<&Version>),
    weight: u32,
) -> Vec<Row> {
    let is_old = |workload: &Workload| from.map_or(workload.stacks.is_empty(), |from| workload.is_in(from));
    let old: Groups<u32> =
        sized.clone().filter(|(one, _)| is_old(one)).map(|(one, pods)| (one.base.clone(), pods)).collect();
    let row = |(workload, pods): (&Workload, u32)| {
        let (service, old_pods) = (splits.deciding(workload.position), old.get(&workload.base).iter().sum::<u32>());
        let share = match service.map(|service| &service.how) {
            _ if weight == 100 || weight == 0 => f64::from(weight / 100),
            Some(How::Routes(_) | How::AtSwitch(Reason::Isolated)) => f64::from(weight) / 100.0,
            Some(How::Pods(_)) => f64::from(pods) / f64::from((pods + old_pods).max(1)),
            Some(How::AtSwitch(_)) | None => 0.0,
        };
        Row {
            workload: workload.base.clone(),
            how: service.map(|service| service.how.clone()),
            unweighted: service.map(|service| service.unweighted.clone()).unwrap_or_default(),
            share: (!workload.is_worker).then_some(share),
            pods: (pods, old_pods),
        }
    };
    sized.filter(|(workload, _)| workload.is_in(stack) && !is_old(workload)).map(row).collect()
}

/// What each of the servers among `rows` gets.
pub fn shares(rows: &[Row]) -> Vec<Share> {
    let servers = rows.iter().filter_map(|row| Some((&row.workload, row.share?)));
    servers.map(|(workload, share)| Share { workload: workload.to_string(), share }).collect()
}
