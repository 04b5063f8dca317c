//! Whether each workload has the pods for the traffic that it really gets.

use super::sizes::WorkloadPlan;
use crate::diagnostic::{Error, Log, Result, Warning, count};
use crate::release::model::{Demand, Lineup, Live, Release, Size, Version, part, percent};

/// Refuses more traffic for a stack that lacks the ready pods for it. Without `live`, warns if its size rules them out.
pub fn check(
    workloads: &[WorkloadPlan],
    lineup: &Lineup,
    before: &Release,
    cluster: Option<(&Live, &Demand)>,
    log: &mut Log,
) -> Result<()> {
    let needs = cluster.map(|(_, demand)| demand.by_workload());
    for version in lineup.stacks.versions().filter(|version| lineup.serves(version)) {
        let grows = gains_traffic(version, lineup, before);
        let (mut lacking, mut largest_share) = (Vec::new(), lineup.share(version));
        for plan in workloads.iter().filter(|plan| plan.workload.is_in(version)) {
            let workload = &plan.workload;
            let observed = needs.as_ref().map(|needs| needs.get(&workload.base).first().map_or(0, |need| need.pods));
            let needed = pods_needed(plan, observed);
            if let Some((live, _)) = cluster.filter(|_| grows) {
                let pods = live.pods(&workload.id);
                let needed = if workload.is_worker { pods.wanted.min(1) } else { needed };
                if pods.ready < needed {
                    let ready = count(pods.ready as usize, "ready pod");
                    lacking.push(format!("{} has {ready}, and needs {needed}", workload.id));
                    largest_share = largest_share.max(plan.share);
                }
            } else if !workload.is_worker {
                warn_if_too_small(plan, version, needed, grows, log);
            }
        }
        if !lacking.is_empty() {
            let (share, size) = (percent(lineup.share(version)), Size::Percent(part(largest_share, 100)));
            let help = format!(
                "size it with --scale {version}={size} and --live, wait until its pods are ready, and switch then; if they do not get ready, look at their logs"
            );
            let message = format!("stack {version} is not ready for {share} of the traffic");
            return Err(Error::new(message).notes(lacking).help(help));
        }
    }
    Ok(())
}

fn gains_traffic(version: &Version, lineup: &Lineup, before: &Release) -> bool {
    let has_more = before.traffic.as_ref().is_none_or(|traffic| traffic.share(version) < lineup.share(version));
    let becomes_live = lineup.live() == Some(version) && before.live() != Some(version);
    before.stacks.contains(version) && (has_more || becomes_live)
}

/// The pods that the share of `plan` calls for. Under an autoscaler, all the traffic takes the `observed` number.
fn pods_needed(plan: &WorkloadPlan, observed: Option<u32>) -> u32 {
    let is_scaled = plan.workload.autoscaler.is_some();
    let (min, max) = plan.kept.filter(|_| !is_scaled).map_or(plan.workload.pods(), |pods| (pods, pods));
    let demand = observed.filter(|_| is_scaled).unwrap_or(min);
    let needed = part(plan.share, demand).max(min.min(1)).min(max);
    if plan.is_split_by_pods { needed.min(plan.pods.1) } else { needed }
}

fn warn_if_too_small(plan: &WorkloadPlan, version: &Version, needed: u32, grows: bool, log: &mut Log) {
    let (id, share) = (&plan.workload.id, percent(plan.share));
    if plan.pods.1 < needed {
        let most = count(plan.pods.1 as usize, "pod");
        log.warn(Warning::TooFewPods, format!(
            "{id} runs at most {most}, and {share} of the traffic would call for {needed}; give it more with --scale {version}=chart"
        ));
    } else if grows && plan.most_by_size < needed {
        let had = count(plan.most_by_size as usize, "pod");
        log.warn(Warning::TooFewPods, format!(
            "{id} gets {share} of its requests, and only now grows from {had} to {needed}; give it those first, with --scale {version}=chart"
        ));
    }
}
