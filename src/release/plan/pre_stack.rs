//! Workloads from before there were stacks, or from before they joined one. Their pods have no stack label, and a
//! Service cannot select a label's absence. So they serve along with the stack's pods until the traffic is switched.

use std::cell::LazyCell;

use super::carry::Previous;
use crate::kube::{IdentityMap, Object, StackRole};
use crate::release::model::{Lineup, Release, by_base_name, runs_once, shared_holders};

/// Such workloads, by their positions in the previous output.
pub struct PreStack {
    /// Those that still serve.
    waiting: Vec<usize>,
    /// Those whose traffic a stack has taken over.
    replaced: Vec<usize>,
    /// Whether no stack has had traffic yet.
    pub is_whole_release: bool,
}

impl PreStack {
    /// Finds those that the newest render lacks and a stack succeeds. Before the first switch, all that it lacks count.
    pub fn find(release: &Release, previous: &Previous, render: &[Object]) -> Self {
        let Previous { objects, index, .. } = *previous;
        let successors = LazyCell::new(|| [objects, render].map(|objects| by_base_name(objects, Object::is_workload)));
        let is_pre_stack = |&position: &usize| {
            let object = &objects[position];
            let has_successor = || successors.iter().any(|stack| stack.find(&object.identity()).is_some());
            previous.is_left_over[position]
                && object.is_workload()
                && !runs_once(objects, index, position)
                && (release.traffic.is_none() || has_successor())
        };
        let waiting: Vec<usize> = (0..objects.len()).filter(is_pre_stack).collect();
        let is_whole_release = release.traffic.is_none() && (!waiting.is_empty() || release.stacks.newest().is_some());
        Self { waiting, replaced: Vec::new(), is_whole_release }
    }

    /// Lets go of those whose successor in the live stack was running already.
    pub fn follow(&mut self, lineup: &Lineup, objects: &[Object]) {
        let Some(live) = lineup.live() else { return };
        let successors = by_base_name(objects, |object| live.holds(object));
        let is_replaced =
            |workload: &usize| self.is_whole_release || successors.find(&objects[*workload].identity()).is_some();
        (self.replaced, self.waiting) = self.waiting.iter().partition(|workload| is_replaced(workload));
    }

    /// The workloads that leave the release.
    pub fn going(&self) -> &[usize] {
        &self.replaced
    }

    fn remaining(&self) -> impl Iterator<Item = usize> + Clone {
        self.waiting.iter().copied()
    }

    /// The workloads that stay, with their autoscalers and PodDisruptionBudgets.
    pub fn staying(&self, previous: &Previous) -> impl Iterator<Item = usize> {
        let roles = &[StackRole::Autoscaler, StackRole::DisruptionBudget];
        self.remaining().chain(shared_holders(previous.objects, previous.index, self.remaining(), roles))
    }

    /// The Services that select the workloads which still serve.
    pub fn waiting_services(&self, previous: &Previous) -> Vec<usize> {
        shared_holders(previous.objects, previous.index, self.waiting.iter().copied(), &[StackRole::Service])
    }

    /// The Services that selected the workloads which are replaced.
    pub fn replaced_services(&self, previous: &Previous) -> Vec<usize> {
        shared_holders(previous.objects, previous.index, self.replaced.iter().copied(), &[StackRole::Service])
    }

    /// The identities of the workloads that stay.
    pub fn remaining_ids(&self, objects: &[Object]) -> IdentityMap {
        IdentityMap::new(self.remaining().map(|workload| (workload, objects[workload].identity())))
    }
}
