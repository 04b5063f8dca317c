//! The sizes that HPAs and people have set. A rollout reads them from the cluster, and keeps them.

use super::stacks;
use super::stage::Watched;
use crate::diagnostic::{Log, Result};
use crate::kube::{Extensions, Groups, Identity, Index, Object};
use crate::release::edit::sizes::resize;
use crate::release::model::{Demand, Need};
use crate::release::plan::sizes::kept_size;
use crate::release::{Operation, Release, Workload};
use crate::rollout::health::Fleet;
use crate::rollout::record::Intent;

/// How many pods all the traffic takes. `applied` are the workloads of `release` as its manifest has them.
pub fn observe(release: &Release, applied: &[Watched], fleet: &Fleet, extensions: &Extensions) -> Demand {
    let applied: Groups<&Watched> = applied.iter().map(|one| (identity(one), one)).collect();
    let mut needs = Vec::new();
    for workload in Workload::all(&release.objects, &Index::new(&release.objects, extensions)) {
        let serves = workload.stacks.is_empty() || release.live().is_some_and(|live| workload.is_in(live));
        let Some(written) = applied.get(&workload.id).first().filter(|_| serves && workload.can_scale) else {
            continue;
        };
        if fleet.workload(&written.key).is_none() {
            continue;
        }
        let (running, id) = (fleet.wanted(&written.key), workload.id.to_string());
        let pods = match workload.autoscaler {
            Some(_) => running.max(release.state.demand.get(&id).copied().unwrap_or(0)),
            // A size that a split has written says nothing about all the traffic.
            None if written.replicas == Some(running) && !workload.stacks.is_empty() => {
                release.state.kept.get(&id).map_or(workload.pods().0, |kept| kept.pods)
            }
            None => running,
        };
        needs.push(Need { workload: workload.base, pods, chart_replicas: workload.replicas });
    }
    Demand(needs)
}

fn identity(watched: &Watched) -> Identity {
    Identity { name: watched.key.name.as_str().into(), ..watched.base.clone() }
}

/// `demand`, if one of the `watched` workloads has since been scaled beyond it by somebody else.
pub fn raised<'a>(demand: &Demand, watched: impl Iterator<Item = &'a Watched>, fleet: &Fleet) -> Option<Demand> {
    let is_scaled = |one: &&Watched| one.can_scale && one.pods.1 > 0 && fleet.wanted(&one.key) > one.pods.0;
    let running: Groups<u32> =
        watched.filter(is_scaled).map(|one| (one.base.clone(), fleet.wanted(&one.key))).collect();
    let mut raised = demand.clone();
    for need in &mut raised.0 {
        need.pods = running.get(&need.workload).iter().copied().fold(need.pods, u32::max);
    }
    (raised != *demand).then_some(raised)
}

/// The manifest `objects`, with the sizes that the cluster has wherever applying it would change them.
pub fn keep_sizes(
    objects: &[Object],
    demand: &Demand,
    intent: &Intent,
    extensions: &Extensions,
) -> Result<Vec<Object>> {
    let mut release = Release::read(objects.to_vec(), extensions)?;
    if release.stacks.newest().is_some() {
        let mut step = stacks::rollout_step(intent, demand);
        step.isolated.retain(|stack, _| release.stacks.contains(stack));
        let operation = Operation { rollout: Some(step), ..Operation::default() };
        let intent = Intent { split_by: release.state.split_by, canary_classes: Default::default(), ..intent.clone() };
        return Ok(stacks::update(release, &operation, &intent, extensions, &mut Log::default())?.objects);
    }
    let needs = demand.by_workload();
    for workload in Workload::all(&release.objects, &Index::new(&release.objects, extensions)) {
        keep_size(&mut release.objects, &workload, needs.get(&workload.base).first().copied(), false)?;
    }
    Ok(release.objects)
}

/// Keeps the size of one of the chart's own workloads. Where it `is_held`, its HPA cannot go below that.
pub fn keep_size(objects: &mut [Object], workload: &Workload, need: Option<&Need>, is_held: bool) -> Result<()> {
    let Some(need) = need else { return Ok(()) };
    let (kept, (min, max)) = (kept_size(workload, need), workload.pods());
    let range = match workload.autoscaler {
        Some(_) if is_held && !workload.is_worker => (need.pods.clamp(min, max), max),
        Some(_) => (min, max),
        None => kept.map_or((min, max), |pods| (pods, pods)),
    };
    resize(objects, workload, range, kept)
}
