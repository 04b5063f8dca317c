//! How many pods each workload runs.

use super::splits::Splits;
use crate::diagnostic::{Error, Result};
use crate::kube::Groups;
use crate::release::model::{Demand, KeptSize, Lineup, Need, PodRange, Size, State, Version, Workload, part};
use crate::routing;

/// What is decided about one workload.
#[derive(Debug, Clone)]
pub struct WorkloadPlan {
    /// The workload, as the chart has it.
    pub workload: Workload,
    /// The fewest and the most pods that it runs.
    pub pods: PodRange,
    /// The `replicas` that it has in the cluster, where that is kept in place of the chart's.
    pub kept: Option<u32>,
    /// The share of its Services' requests that it is to get, from 0 to 1.
    pub share: f64,
    /// Whether its number of pods carries out a split.
    pub is_split_by_pods: bool,
    /// The most pods that its stack's size alone would give it.
    pub most_by_size: u32,
}

/// What decides the sizes.
pub struct Sizing<'a> {
    pub lineup: &'a Lineup,
    pub splits: &'a Splits,
    /// The demand that the cluster shows.
    pub observed: Option<&'a Demand>,
    /// The state of the previous output.
    pub before: &'a State,
    /// Whether this run sets the weights.
    pub moves_traffic: bool,
    /// Whether this run is a step of a rollout, which keeps the sizes that it finds.
    pub is_rollout: bool,
}

/// One workload, while its size is decided.
struct Case<'a> {
    /// With a kept size in the place of the chart's.
    workload: &'a Workload,
    need: Option<&'a Need>,
    /// The number of pods that a split by pods divides, if there is one.
    divided: Option<u32>,
    share: f64,
}

impl Sizing<'_> {
    /// Decides the sizes, and notes in `state` what a later run has to know of them.
    pub fn decide(&self, workloads: &[Workload], state: &mut State) -> Result<Vec<WorkloadPlan>> {
        let needs = self.observed.map(Demand::by_workload).unwrap_or_default();
        let need = |workload: &Workload| needs.get(&workload.base).first().copied();
        let kept: Vec<Option<u32>> = workloads.iter().map(|workload| self.kept(workload, need(workload))).collect();
        let sized: Vec<Workload> = (workloads.iter().zip(&kept))
            .map(|(workload, kept)| Workload { replicas: kept.or(workload.replicas), ..workload.clone() })
            .collect();
        let is_in_split = |workload: &Workload, state: &State| {
            self.splits.divides_pods_of(workload.position) && !state.resized.iter().any(|stack| workload.is_in(stack))
        };
        let is_live = |workload: &Workload| self.lineup.live().is_some_and(|live| workload.is_in(live));
        let divided: Groups<u32> = (sized.iter())
            .filter(|workload| is_in_split(workload, state) && (!state.adds_pods || is_live(workload)))
            .map(|workload| (workload.base.clone(), workload.pods().0))
            .collect();

        let mut plans = Vec::with_capacity(workloads.len());
        for ((chart, workload), kept) in workloads.iter().zip(&sized).zip(kept) {
            let is_split_by_pods = is_in_split(workload, state);
            let total = divided.get(&workload.base).iter().copied().max().unwrap_or(workload.pods().0);
            let share = self.splits.share_of(workload, self.lineup);
            let case = Case { workload, need: need(workload), divided: is_split_by_pods.then_some(total), share };
            let pods = self.largest(&case, state)?;
            let (_, most_by_size) = self.largest(&Case { share: 0.0, ..case }, state)?;
            state.kept.extend(kept.map(|pods| (chart.id.to_string(), KeptSize { chart: chart.replicas, pods })));
            plans.push(WorkloadPlan { workload: chart.clone(), pods, kept, share, is_split_by_pods, most_by_size });
        }
        Ok(plans)
    }

    /// The size that an HPA or a person has given `workload`, unless the chart has changed its own since.
    fn kept(&self, workload: &Workload, need: Option<&Need>) -> Option<u32> {
        if self.is_rollout {
            return kept_size(workload, need?);
        }
        if self.before.kept.is_empty() {
            return None;
        }
        let kept = self.before.kept.get(&workload.id.to_string())?;
        (kept.chart == workload.replicas).then_some(kept.pods)
    }

    /// A workload that several stacks use gets the largest of their sizes.
    fn largest(&self, case: &Case, state: &mut State) -> Result<PodRange> {
        let workload = case.workload;
        let mut largest = None;
        for version in workload.stacks.iter().filter(|_| workload.can_scale && workload.pods().1 > 0) {
            let (min, max) = match case.divided {
                Some(total) => self.in_split(case, version, total, state)?,
                None => self.by_size(case, version, state)?,
            };
            largest = Some(largest.map_or((min, max), |(least, most)| (min.max(least), max.max(most))));
        }
        Ok(largest.unwrap_or(workload.pods()))
    }

    fn in_split(&self, case: &Case, version: &Version, mut total: u32, state: &mut State) -> Result<PodRange> {
        let mut limit = u32::MAX;
        if case.workload.autoscaler.is_some() {
            total = total.max(self.demand(case, self.moves_traffic, false, state)?);
            limit = case.workload.pods().1;
        }
        let mut share = self.lineup.share(version);
        if state.adds_pods {
            share /= self.lineup.stacks.versions().map(|other| self.lineup.share(other)).fold(share, f64::max);
        }
        let pods = routing::pods::count(total, share).min(limit);
        Ok((pods, pods))
    }

    fn by_size(&self, case: &Case, version: &Version, state: &mut State) -> Result<PodRange> {
        let ((min, max), size) = (case.workload.pods(), self.lineup.size(version));
        if case.workload.is_worker && !size.runs_workers() {
            return Ok(if self.lineup.live() == Some(version) { (min, max) } else { (0, 0) });
        }
        let asked = match size {
            Size::Chart => return Ok((min, max)),
            Size::AtMost(pods) => return Ok((min.min(pods), max.min(pods))),
            Size::Percent(percent) => f64::from(percent) / 100.0,
        };
        // A size that covers the stack's traffic has to cover this workload's, which can be more.
        let covers_stack = asked + 0.005 >= self.lineup.share(version);
        let share = if covers_stack { asked.max(case.share) } else { asked };
        if case.workload.autoscaler.is_none() {
            return Ok((part(share, max), part(share, max)));
        }
        let is_new = self.lineup.resized.contains(version);
        Ok((part(share, self.demand(case, is_new, is_new, state)?).clamp(min, max), max))
    }

    /// The demand to size for: the cluster's if the run `looks_again`, and else the one that was last sized for.
    fn demand(&self, case: &Case, looks_again: bool, needs_cluster: bool, state: &mut State) -> Result<u32> {
        let key = case.workload.id.to_string();
        let observed = self.observed.map(|_| case.need.map_or(0, |need| need.pods));
        let recorded = self.before.demand.get(&key).copied().filter(|_| !needs_cluster);
        let demand = if looks_again || self.is_rollout { observed.or(recorded) } else { recorded.or(observed) };
        let demand = demand.or(case.workload.is_worker.then_some(0)).ok_or_else(|| {
            let id = &case.workload.id;
            Error::new(format!("{id} has an autoscaler, so its share of the pods depends on how many run now"))
                .help("add --live FILE, with the output of `kubectl get deployments -o yaml`")
        })?;
        state.demand.insert(key, demand);
        Ok(demand)
    }
}

/// The `replicas` to write for `workload` so that it keeps the size of `need`; nothing if the chart's own will do.
pub fn kept_size(workload: &Workload, need: &Need) -> Option<u32> {
    // Helm leaves alone what the chart does not write, but a new stack has to be told its size.
    let is_ours_to_write =
        workload.replicas.is_some() || (workload.autoscaler.is_none() && !workload.stacks.is_empty());
    let is_unchanged = workload.replicas == need.chart_replicas || workload.autoscaler.is_some();
    let differs = need.pods != workload.replicas.unwrap_or(1);
    let can_run = (need.pods > 0 || workload.is_worker)
        && workload.replicas.zip(workload.autoscaler).is_none_or(|(own, _)| own > 0 && need.pods > 0);
    (workload.can_scale && is_ours_to_write && is_unchanged && differs && can_run).then_some(need.pods)
}
