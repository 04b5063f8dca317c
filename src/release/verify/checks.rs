//! The checks on a trace.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::trace::{Trace, Way};
use crate::diagnostic::{Error, Log, Result, Warning, enumerate};
use crate::kube::{IdentityMap, Object};
use crate::release::model::{Copies, Fault, Version, percent};
use crate::release::plan::Plan;
use crate::release::plan::splits::{How, ServicePlan};

/// How far a share may be from the planned one. A Route's weights go up to 256.
const TOLERANCE: f64 = 0.01;

/// An output, and what it is meant to do.
pub struct Verifier<'a> {
    pub objects: &'a [Object],
    pub trace: &'a Trace,
    pub plan: &'a Plan,
}

impl Verifier<'_> {
    /// Refuses an output in which a route or Service that worked no longer reaches pods.
    pub fn check_faults(&self, chart_faults: &BTreeSet<Fault>) -> Result<()> {
        let Some((fault, &position)) = self.trace.faults.iter().find(|(fault, _)| !chart_faults.contains(*fault))
        else {
            return Ok(());
        };
        let object = &self.objects[position];
        let help = if self.plan.waiting.find(&object.identity()).is_some() {
            "until the switch this Service reaches the old pods and the new; move to stacks with the ports that run now, and change them in the next stack"
        } else {
            "keep the traffic where it is; or render a stack that has all that this object leads to, and switch to that"
        };
        Err(Error::new(format!("requests would fail: {fault}")).about(object).help(help))
    }

    /// Refuses an output that sends requests elsewhere than planned.
    pub fn check_ways(&self, log: &mut Log) -> Result<()> {
        let (copies, lineup, split) = (Copies::among(self.objects), &self.plan.lineup, &self.plan.splits.services);
        let planned = IdentityMap::new(split.iter().map(|service| service.id.clone()).enumerate());
        let (mut checked, mut bypasses) = (FxHashSet::default(), BTreeSet::new());
        for way in self.trace.ways.iter().filter(|way| self.plan.waiting.find(&way.service).is_none()) {
            let having = copies.of(&way.service);
            if having.is_empty() {
                self.warn_of_shared_service(way, log);
                continue;
            }
            let served: Vec<&Version> =
                having.iter().map(|(stack, _)| stack).filter(|one| lineup.serves(one)).collect();
            let reaches_stack = || way.reached.iter().any(|(workload, _)| self.objects[*workload].stack().is_some());
            // Without a split, Services with the same selector fare alike, and share their list of workloads. Checking each
            // list once takes less than half the time where 2,000 Services each select 2,000 workloads.
            let is_new = lineup.is_split() || checked.insert((way.reached.as_ptr(), served.clone()));
            if is_new && !served.is_empty() && reaches_stack() {
                self.check_strays(way, &served)?;
                self.check_shares(way, &served, planned.find(&way.service).map(|service| &split[service]))?;
                bypasses.extend(self.lacking_service(way, &served));
            }
        }
        bypasses.into_iter().for_each(|message| log.warn(Warning::BypassesSplit, message));
        Ok(())
    }

    /// `served` are the stacks with traffic that have the way's Service.
    fn check_strays(&self, way: &Way, served: &[&Version]) -> Result<()> {
        let mut reached = way.reached.iter().map(|(workload, _)| &self.objects[*workload]);
        let is_stray = |workload: &&Object| workload.stack().is_some() && !served.iter().any(|one| one.holds(workload));
        let Some(stray) = reached.find(is_stray) else { return Ok(()) };
        let message = format!("it would send requests to {stray}, whose stack is to get none");
        Err(Error::new(message)
            .about(&self.objects[way.entry])
            .help("correct the object, or drop that stack with --drop-stack"))
    }

    fn check_shares(&self, way: &Way, served: &[&Version], service: Option<&ServicePlan>) -> Result<()> {
        let (lineup, entry) = (&self.plan.lineup, &self.objects[way.entry]);
        let is_reused = |workload: &Object| served.iter().filter(|version| version.holds(workload)).count() > 1;
        if way.reached.iter().any(|(workload, _)| is_reused(&self.objects[*workload])) {
            return Ok(());
        }
        let passes_copy = way.through.iter().any(|service| self.objects[*service].stack().is_some());
        let is_weighted = match service.map(|service| (&service.how, &service.unweighted)) {
            // Whole pods only come near a share, and the notes say how near.
            Some((How::Pods(_), _)) if served.len() > 1 => return Ok(()),
            Some((How::Routes(routes), unweighted)) if routes.contains(&entry.identity()) => {
                passes_copy || !unweighted.contains(&entry.identity())
            }
            _ => false,
        };
        let first = lineup.by_precedence().into_iter().find(|version| served.contains(version));
        let total: f64 = served.iter().map(|version| lineup.share(version)).sum();
        // The rest of a way's requests can go to shared pods, or to a stack that runs none.
        let in_stacks: f64 = served.iter().map(|version| way.share(version, self.objects)).sum();
        for version in served {
            let all_or_nothing = f64::from(u8::from(first == Some(version)));
            let planned = if is_weighted { lineup.share(version) / total } else { all_or_nothing };
            let real = way.share(version, self.objects);
            if (real / in_stacks - planned).abs() > TOLERANCE {
                let (real, planned) = (percent(real), percent(planned));
                let message = format!("it would give stack {version} {real} of its requests, not {planned}");
                return Err(Error::new(message).about(entry).help("give --traffic one version, or correct the object"));
            }
        }
        Ok(())
    }

    /// What to say about a route to a Service that a stack with traffic does not have.
    fn lacking_service(&self, way: &Way, served: &[&Version]) -> Option<String> {
        let entry = Some(&self.objects[way.entry]).filter(|entry| !entry.is("Service"))?;
        let traffic = self.plan.lineup.traffic.as_ref().filter(|traffic| traffic.is_split())?;
        let lacking = traffic.served().find(|version| !served.contains(version))?;
        Some(format!(
            "{entry} leads to {}, which stack {lacking} does not have, so it is not split; it follows when all traffic is switched",
            way.service
        ))
    }

    /// A Service without copies has the chart's selector, which knows nothing of stacks.
    fn warn_of_shared_service(&self, way: &Way, log: &mut Log) {
        let (service, reached) =
            (&self.objects[way.entry], way.reached.iter().map(|(workload, _)| &self.objects[*workload]));
        let is_idle = |workload: &&Object| {
            workload.stack().is_some() && !Version::all_of(workload).iter().any(|one| self.plan.lineup.serves(one))
        };
        let idle: Vec<&Object> = reached.clone().filter(is_idle).collect();
        if service.is("Service") && !idle.is_empty() && self.plan.lineup.stacks.versions().count() > 1 {
            let shared = reached
                .filter(|workload| workload.stack().is_none())
                .map(|workload| format!("{}/{}", workload.kind(), workload.name()));
            let why = match enumerate(shared) {
                shared if shared.is_empty() => "-v says why it is shared".into(),
                shared => format!(
                    "it is shared because it also selects {shared}, so if two versions must not meet there, keep its other workloads out of the stack too, with --shared"
                ),
            };
            log.warn(
                Warning::SharedService,
                format!(
                    "{service} is shared, so it sends traffic to the pods of every stack, {} too; {why}",
                    enumerate(idle)
                ),
            );
        }
    }
}
