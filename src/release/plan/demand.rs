//! Reading from `--live` how many pods the traffic takes.

use std::collections::BTreeMap;

use crate::diagnostic::Result;
use crate::kube::{Groups, IdentityMap, Index};
use crate::release::model::{Demand, Live, Need, Release, Size, Workload, part};

/// What one workload's number of pods says.
#[derive(Clone, Copy)]
enum Reading {
    /// Its share of the traffic takes this many.
    Load(u32),
    /// A minimum holds it at its size, so all that is known is that all the traffic once took this many.
    Held(u32),
}

/// The demand on `release`. `pre_stack` are its workloads from before there were stacks.
pub fn observe(release: &Release, index: &Index, pre_stack: &IdentityMap, live: &Live) -> Result<Demand> {
    let workloads = Workload::all(&release.objects, index);
    let mut serving: Vec<&Workload> =
        workloads.iter().filter(|workload| workload.stacks.iter().any(|stack| release.serves(stack))).collect();
    let successors = IdentityMap::new(serving.iter().map(|workload| (workload.position, workload.base.clone())));
    serving
        .extend(workloads.iter().filter(|old| pre_stack.find(&old.id).is_some() && successors.find(&old.id).is_none()));
    // Under Helm 4 the stopped workers of a stack are not in the cluster.
    live.check(&release.objects, serving.iter().copied().filter(|one| !one.is_worker || live.get(&one.id).is_some()))?;

    let readings: Groups<Reading> = serving.iter().map(|one| (one.base.clone(), read(one, release, live))).collect();
    let mut needs = BTreeMap::new();
    for workload in serving {
        let (mut load, mut held) = (0, 0);
        for reading in readings.get(&workload.base) {
            match *reading {
                Reading::Load(pods) => load += pods,
                Reading::Held(pods) => held = pods.max(held),
            }
        }
        let need = Need { workload: workload.base.clone(), pods: held.max(load), chart_replicas: workload.replicas };
        needs.insert(&workload.base, need);
    }
    Ok(Demand(needs.into_values().collect()))
}

/// Pods that run only for a minimum, the chart's or ours, are no load. Otherwise each step would ask for more of them.
fn read(workload: &Workload, release: &Release, live: &Live) -> Reading {
    let count = live.pods(&workload.id);
    let pods = if count.ready > 0 { count.ready } else { count.wanted };
    let (minimum, _) = workload.pods();
    let is_held_for = |sized_for: &&u32| {
        let by_size = workload.stacks.iter().any(|version| match release.state.sizes.get(version) {
            Some(Size::Percent(percent)) => pods <= part(f64::from(*percent) / 100.0, **sized_for).max(minimum),
            _ => false,
        });
        // Only a size and a split by pods note a demand.
        by_size || release.state.split_by.is_some_and(|_| pods <= **sized_for)
    };
    match release.state.demand.get(&workload.id.to_string()).filter(is_held_for) {
        Some(sized_for) => Reading::Held(*sized_for),
        None if pods <= minimum => Reading::Held(pods),
        None => Reading::Load(pods),
    }
}
