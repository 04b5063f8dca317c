//! The whole plan: how each Service is split, and what each workload gets and runs.

use std::collections::BTreeSet;

use super::members::Members;
use super::readiness;
use super::sizes::{Sizing, WorkloadPlan};
use super::splits::{self, Candidate, Question, Splits};
use super::warnings::Addition;
use crate::diagnostic::{Log, Result};
use crate::kube::{IdentityMap, Index, Object, StackRole};
use crate::release::model::{
    Context, Copies, Lineup, Release, Size, SplitBy, State, Version, Workload, selected_stack, shared_holders,
};
use crate::routing::Target;

/// Every decision about the traffic and the sizes. Positions are those of the joined objects.
pub struct Plan {
    /// The stacks, their traffic and their sizes.
    pub lineup: Lineup,
    /// How each Service is split.
    pub splits: Splits,
    /// Each workload's share and number of pods.
    pub workloads: Vec<WorkloadPlan>,
    /// The PodDisruptionBudgets of small stacks without traffic, which must not block a node's drain.
    pub idle_budgets: Vec<usize>,
    /// The PodDisruptionBudgets from before there were stacks, which have to leave out the stacks' pods.
    pub narrowed_budgets: Vec<usize>,
    /// Objects that have to leave the cluster for a while.
    pub set_aside: BTreeSet<usize>,
    /// The Services that still select workloads from before there were stacks.
    pub waiting: IdentityMap,
    /// What the output notes for the next run.
    pub state: State,
}

impl Plan {
    /// Whether carrying it out changes which object names or selects which.
    pub fn changes_links(&self) -> bool {
        !self.splits.services.is_empty() || !self.narrowed_budgets.is_empty() || !self.set_aside.is_empty()
    }
}

/// Decides the traffic and the sizes of `objects`, which are the `members`. Of the release `before` only its notes are read.
pub fn traffic(
    objects: &[Object],
    index: &Index,
    members: &Members,
    before: &Release,
    context: &Context,
    log: &mut Log,
) -> Result<Plan> {
    let (lineup, operation) = (&members.lineup, context.operation);
    let workloads = Workload::all(objects, index);
    if let Some(version) = members.rendered.as_ref().filter(|version| !lineup.serves(version)) {
        Addition { objects, index, version, lineup }.warn(&members.shared_changes, &members.waiting, log);
    }
    let mut state = carried_state(members, &before.state, context);
    let splits = decide_splits(objects, index, &workloads, members, &state, context, log)?;
    let sizing = Sizing {
        lineup,
        splits: &splits,
        observed: members.demand.as_ref(),
        before: &before.state,
        moves_traffic: operation.traffic.is_some(),
        is_rollout: operation.rollout.is_some(),
    };
    let mut planned = sizing.decide(&workloads, &mut state)?;
    if operation.rollout.is_none() {
        readiness::check(&planned, lineup, before, context.live.zip(members.demand.as_ref()), log)?;
    }
    if !lineup.is_split() {
        state.split_by = None;
        state.canary_classes = Default::default();
    }

    let mut set_aside = hold_pre_stack_sizes(&mut planned, members, context);
    for WorkloadPlan { workload, pods, .. } in planned.iter().filter(|_| context.policy.fails_on_conflicts) {
        // The autoscaler owns `replicas`, so the only way to no pods is to have no workload.
        if let Some(autoscaler) = workload.autoscaler.filter(|_| pods.1 == 0 && *pods != workload.pods()) {
            set_aside.extend([workload.position, autoscaler.position]);
        }
    }
    Ok(Plan {
        idle_budgets: idle_budgets(objects, lineup),
        narrowed_budgets: narrowed_budgets(objects, index, &workloads, &members.pre_stack),
        lineup: lineup.clone(),
        waiting: members.waiting.clone(),
        workloads: planned,
        splits,
        set_aside,
        state,
    })
}

/// The state, as far as the options and the state `before` decide it.
fn carried_state(members: &Members, before: &State, context: &Context) -> State {
    let (lineup, Context { operation, policy, .. }) = (&members.lineup, context);
    let split_by = policy.split_by.or(before.split_by).filter(|way| *way != SplitBy::Routes);
    let splits_pods = lineup.is_split() && split_by.is_some();
    let keeps_weights = operation.traffic.is_none();
    let resized_earlier = before.resized.iter().filter(|stack| keeps_weights && !lineup.resized.contains(stack));
    let resized = resized_earlier.chain(&lineup.resized).filter(|stack| lineup.serves(stack));
    let newly_isolated = operation.rollout.iter().flat_map(|step| &step.isolated);
    let isolated = before.isolated.iter().chain(newly_isolated).filter(|(stack, _)| lineup.stacks.contains(stack));
    State {
        sizes: lineup.sizes.clone(),
        split_by,
        resized: resized.filter(|_| splits_pods && operation.rollout.is_none()).cloned().collect(),
        canary_classes: policy.canary_classes.or(&before.canary_classes),
        stays_live: lineup.stays_live.clone(),
        adds_pods: splits_pods && (operation.rollout.is_some() || (before.adds_pods && keeps_weights)),
        isolated: isolated.map(|(stack, addresses)| (stack.clone(), addresses.clone())).collect(),
        preview_domain: policy.preview_domain.clone().or(before.preview_domain.clone().filter(|_| !members.has_render)),
        rollout: before.rollout.clone().filter(|_| !members.has_render && operation.rollout.is_none()),
        ..State::default()
    }
}

fn decide_splits(
    objects: &[Object],
    index: &Index,
    workloads: &[Workload],
    members: &Members,
    state: &State,
    context: &Context,
    log: &mut Log,
) -> Result<Splits> {
    let lineup = &members.lineup;
    let next = context.operation.rollout.as_ref().and_then(|step| step.prepares_for.as_ref());
    let Some(traffic) = lineup.traffic.as_ref().filter(|traffic| traffic.is_split() || next.is_some()) else {
        return Ok(Splits::default());
    };
    let sharing: Vec<(&Version, u32)> = traffic.served().chain(next).map(|one| (one, traffic.weight(one))).collect();
    let own_form = |route: &Object, stack: &str| {
        let version = lineup.stacks.versions().find(|version| version.as_str() == stack)?;
        members.entries.form(&route.identity(), version).cloned()
    };
    let is_parked = |workload: &Workload| {
        let is_stopped = |stack| lineup.size(stack) == Size::PARKED;
        workload.can_scale && !workload.stacks.is_empty() && workload.stacks.iter().all(is_stopped)
    };
    let question = Question {
        objects,
        index,
        workloads,
        candidates: candidates(objects, &sharing, &members.waiting),
        split_by: state.split_by.unwrap_or(SplitBy::Routes),
        canary_classes: &state.canary_classes,
        own_form: &own_form,
        is_parked: &is_parked,
        is_isolated: sharing
            .iter()
            .any(|(stack, _)| state.isolated.contains_key(stack) && lineup.live() != Some(stack)),
        extensions: context.extensions,
    };
    let splits = splits::decide(&question)?;
    if lineup.is_split() {
        splits::require_division(&splits, &question, &traffic.to_string())?;
        splits::explain(&splits, &question, log);
    }
    Ok(splits)
}

/// The original Services that several of the `sharing` stacks have, each with their copies.
fn candidates(objects: &[Object], sharing: &[(&Version, u32)], waiting: &IdentityMap) -> Vec<Candidate> {
    let copies = Copies::among(objects);
    let mut candidates = Vec::new();
    for (original, service) in objects.iter().enumerate().filter(|(_, one)| one.stack().is_none() && !one.is_hook()) {
        let Some(selected) = selected_stack(service) else { continue };
        let id = service.identity();
        let target = |&(version, weight): &(&Version, u32)| {
            let position = copies.in_stack(&id, version)?;
            let is_behind_original = selected_stack(&objects[position]) == Some(selected);
            Some(Target { stack: version.to_string(), position, weight, is_behind_original })
        };
        let targets: Vec<Target> = sharing.iter().filter_map(target).collect();
        // Under --only-changed all copies can select the same pods.
        if targets.iter().any(|target| !target.is_behind_original) && waiting.find(&id).is_none() {
            candidates.push(Candidate { original, targets });
        }
    }
    candidates
}

/// The workloads from before there were stacks select the stacks' pods too, and two HPAs on one pod both stop. So theirs
/// have to leave the cluster. Returns those, and keeps the workloads at the size that they have.
fn hold_pre_stack_sizes(planned: &mut [WorkloadPlan], members: &Members, context: &Context) -> BTreeSet<usize> {
    let in_stacks = planned.iter().map(|plan| &plan.workload).filter(|workload| !workload.stacks.is_empty());
    let is_old = |workload: &Workload| workload.stacks.is_empty() && members.pre_stack.find(&workload.id).is_some();
    if !planned.iter().any(|plan| is_old(&plan.workload)) {
        return BTreeSet::new();
    }
    let successors = IdentityMap::new(in_stacks.map(|workload| (workload.position, workload.base.clone())));
    let mut autoscalers = BTreeSet::new();
    for WorkloadPlan { workload, kept, .. } in planned {
        let is_replaced = is_old(workload) && successors.find(&workload.id).is_some();
        let Some(autoscaler) = workload.autoscaler.filter(|_| is_replaced) else { continue };
        autoscalers.insert(autoscaler.position);
        // Helm sets a written `replicas` again, and no autoscaler would undo that.
        let running = context.live.map_or(0, |live| live.pods(&workload.id).wanted);
        *kept = workload.replicas.filter(|replicas| *replicas > 0).map(|own| running.max(own).max(autoscaler.min));
    }
    autoscalers
}

/// Two PodDisruptionBudgets on one pod stop its eviction.
fn narrowed_budgets(objects: &[Object], index: &Index, workloads: &[Workload], pre_stack: &IdentityMap) -> Vec<usize> {
    let old = workloads.iter().filter(|one| one.stacks.is_empty() && pre_stack.find(&one.id).is_some());
    let mut budgets = shared_holders(objects, index, old.map(|one| one.position), &[StackRole::DisruptionBudget]);
    budgets.retain(|&budget| {
        let selected = index.workloads_of(objects, budget).map(|workload| &objects[workload]);
        let (in_stacks, shared): (Vec<&Object>, Vec<&Object>) = selected.partition(|one| one.stack().is_some());
        // One that also selects workloads which stay shared is the render's own, and the stack has no copy of it.
        !in_stacks.is_empty() && shared.iter().all(|workload| pre_stack.find(&workload.identity()).is_some())
    });
    budgets
}

fn idle_budgets(objects: &[Object], lineup: &Lineup) -> Vec<usize> {
    let is_idle =
        |stack: &Version| lineup.traffic.is_some() && !lineup.serves(stack) && lineup.size(stack) != Size::Chart;
    let is_of_idle_stack = |budget: &Object| budget.stack().is_some() && Version::all_of(budget).iter().all(is_idle);
    let budgets = (0..objects.len()).filter(|&position| objects[position].info.role == StackRole::DisruptionBudget);
    budgets.filter(|&position| is_of_idle_stack(&objects[position])).collect()
}
