//! What a split is decided from.

use crate::kube::{Extensions, Index, Object};
use crate::release::model::{SplitBy, Workload, selected_stack};
use crate::routing::{Canaries, CanaryClasses, OwnForm, Split, Target};

/// Some objects, and the Services among them whose requests several stacks are to share.
#[derive(Clone)]
pub struct Question<'a> {
    /// The objects, with no weights yet.
    pub objects: &'a [Object],
    /// The links among them.
    pub index: &'a Index,
    /// Their workloads, in order.
    pub workloads: &'a [Workload],
    /// The Services.
    pub candidates: Vec<Candidate>,
    /// The way that was asked for.
    pub split_by: SplitBy,
    /// The Ingress classes that understand a canary Ingress.
    pub canary_classes: &'a CanaryClasses,
    /// A route as the render of a stack had it.
    pub own_form: &'a OwnForm<'a>,
    /// Whether a workload is to run no pods.
    pub is_parked: &'a dyn Fn(&Workload) -> bool,
    /// Whether the new stack's pods call that stack's own Services.
    pub is_isolated: bool,
    /// What the project adds to the tables.
    pub extensions: &'a Extensions,
}

/// An original Service that several stacks have.
#[derive(Clone)]
pub struct Candidate {
    /// Its position.
    pub original: usize,
    /// The Services that are to share its requests. Beside workloads that are in no stack, one is the original itself.
    pub targets: Vec<Target>,
}

impl<'a> Question<'a> {
    /// The workload at `position`, if it is one that keeps running.
    pub fn workload(&self, position: usize) -> Option<&'a Workload> {
        let found = self.workloads.binary_search_by_key(&position, |workload| workload.position);
        found.ok().map(|found| &self.workloads[found])
    }

    /// The workloads that answer the requests of `target`.
    pub fn behind(&self, target: &Target) -> impl Iterator<Item = &'a Workload> {
        let service = &self.objects[target.position];
        let selected = self.index.workloads_of(self.objects, target.position).filter_map(|one| self.workload(one));
        // The chart's own selector matches a stack's pods too, until a rollout pins it.
        let is_pinned = selected_stack(service).is_none();
        selected.filter(move |workload| !workload.is_worker && (!is_pinned || workload.stacks.is_empty()))
    }

    /// What the routers are told, if they are to divide these of the `candidates`.
    pub fn for_routers<'b>(&self, candidates: impl Iterator<Item = &'b Candidate>) -> Split<'a> {
        Split {
            objects: self.objects,
            index: self.index,
            targets: candidates.map(|candidate| (candidate.original, candidate.targets.clone())).collect(),
            canary_classes: self.canary_classes,
            taken_rules: Canaries::of_chart(self.objects).taken_rules,
            own_form: self.own_form,
        }
    }
}
