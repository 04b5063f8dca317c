//! The notes that say what an output does with the traffic. They come from the trace, not from the options.

use std::collections::BTreeSet;

use super::checks::Verifier;
use super::trace::Way;
use crate::diagnostic::{Log, enumerate};
use crate::release::model::{Version, Workload, percent};
use crate::release::plan::splits::How;

/// Says where a `rendered` stack stands, and what shares a split by pods comes to.
pub fn notes(output: &Verifier, rendered: Option<&Version>, log: &mut Log) {
    let Verifier { objects, trace, plan } = *output;
    let lineup = &plan.lineup;
    lineup.dropped.iter().for_each(|version| log.note(format!("stack {version} is dropped")));
    let services = || trace.ways.iter().filter(|way| objects[way.entry].is("Service"));
    if let Some(version) = rendered.filter(|version| !lineup.serves(version)) {
        let is_mixed = |way: &&Way| plan.waiting.find(&way.service).is_some() && way.share(version, objects) > 0.0;
        let mixed = enumerate(services().filter(is_mixed).map(|way| &objects[way.entry]));
        let next = format!("when its pods are ready, switch with --traffic {version}");
        log.note(match &lineup.traffic {
            None => format!("stack {version} runs beside the workloads from before, and both serve; {next}"),
            Some(traffic) if mixed.is_empty() => format!("stack {version} has no traffic, which stays with {traffic}; {next}"),
            Some(traffic) => format!(
                "stack {version} already serves a part of {mixed}, beside the workloads that were shared until now; the other traffic stays with {traffic}; {next}"
            ),
        });
        let is_own_worker = |workload: &&Workload| workload.is_worker && workload.stacks == [version.clone()];
        let workers = enumerate(
            plan.workloads.iter().map(|planned| &planned.workload).filter(is_own_worker).map(|workload| &workload.id),
        );
        if !workers.is_empty() && lineup.size(version).runs_workers() {
            log.note(format!("workers work whether or not their stack has traffic: {workers}; a size such as --scale {version}=50% stops them until the switch"));
        }
    }
    if plan.splits.services.iter().any(|service| matches!(service.how, How::Pods(_))) {
        let describe = |way: &Way| {
            let shares = lineup
                .stacks
                .versions()
                .map(|version| (version, way.share(version, objects)))
                .filter(|(_, share)| *share > 0.0);
            let shares: Vec<String> =
                shares.map(|(version, share)| format!("{} to {version}", percent(share))).collect();
            let about = if way.is_exact { "" } else { "about " };
            (shares.len() > 1)
                .then(|| format!("by the number of pods, {} sends {about}{}", objects[way.entry], enumerate(shares)))
        };
        let is_divided = |way: &&Way| way.reached.len() > 1;
        services()
            .filter(is_divided)
            .filter_map(describe)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .for_each(|note| log.note(note));
    }
}
