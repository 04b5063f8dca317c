//! Which objects of the previous output stay.

use std::cell::LazyCell;

use super::needs;
use crate::diagnostic::Result;
use crate::kube::{Extensions, IdentityMap, Index, Object, StackRole, keys};
use crate::release::model::{Entries, Lineup, Release, Version, by_base_name, is_only_in, runs_once};

/// The previous output, and what the newest render says about it.
pub struct Previous<'a> {
    pub objects: &'a [Object],
    pub index: &'a Index,
    /// Whether an object is shared and the newest render lacks it.
    pub is_left_over: Vec<bool>,
    /// The workloads of the newest render's stack, under their names without a version.
    in_chart: IdentityMap,
}

impl<'a> Previous<'a> {
    /// Without a `render`, the output itself says what the newest one lacked.
    pub fn new(release: &'a Release, index: &'a Index, render: Option<&[Object]>) -> Self {
        let objects = &release.objects[..];
        let Some(render) = render else {
            let in_chart = newest_workloads(objects, release.stacks.newest());
            let is_left_over = (0..objects.len()).map(|position| {
                let object = &objects[position];
                object.is_shared()
                    && (object.annotation(keys::LEFT_OVER).is_some()
                        || is_replaced(objects, index, position, &in_chart))
            });
            return Self { objects, index, is_left_over: is_left_over.collect(), in_chart };
        };
        let present = LazyCell::new(|| IdentityMap::among(render, |object| !object.is_hook()));
        let is_left_over =
            objects.iter().map(|object| object.is_shared() && present.find(&object.identity()).is_none());
        Self {
            objects,
            index,
            is_left_over: is_left_over.collect(),
            in_chart: by_base_name(render, Object::is_workload),
        }
    }

    /// For each object, whether it is in the output. With a render, that is whether it is carried over.
    pub fn staying(&self, kept: &Kept, extensions: &Extensions) -> Result<Vec<bool>> {
        let Self { objects, index, .. } = *self;
        let Kept { lineup, rendered, has_render, going, staying, entries } = *kept;
        let is_entry: Vec<bool> =
            objects.iter().map(|object| object.stack().is_none() && entries.contains(&object.identity())).collect();
        let mut is_optional: Vec<bool> = (0..objects.len())
            .map(|at| self.is_left_over[at] && !is_entry[at] && !runs_once(objects, index, at))
            .collect();
        going.iter().for_each(|&workload| is_optional[workload] = false);

        let mut gone = lineup.dropped.clone();
        gone.extend(rendered.cloned());
        let is_root = |&position: &usize| match objects[position].stack() {
            Some(_) => !(is_only_in(&gone, &objects[position]) || (has_render && self.has_ended(position))),
            None => !has_render && !self.is_left_over[position] && !is_entry[position],
        };
        let mut roots: Vec<usize> = (0..objects.len()).filter(is_root).collect();
        roots.extend(staying.iter().copied().filter(|&position| is_optional[position]));
        roots.extend(self.needed_by_forms(kept, &is_optional, extensions)?);
        let mut stays = needs::closure(objects, index, &is_optional, &self.in_chart, roots);
        // Whether an entry object exists is decided along with its form.
        for position in (0..objects.len()).filter(|&position| is_entry[position]) {
            stays[position] = !has_render || self.is_left_over[position];
        }
        Ok(stays)
    }

    /// What the stacks' forms of the entry objects need, such as the Secret with an older Ingress's certificate.
    fn needed_by_forms(&self, kept: &Kept, is_optional: &[bool], extensions: &Extensions) -> Result<Vec<usize>> {
        let optional: Vec<usize> = (0..self.objects.len()).filter(|&position| is_optional[position]).collect();
        if optional.is_empty() {
            return Ok(Vec::new());
        }
        let candidates = optional.iter().map(|&position| Ok(self.objects[position].clone()));
        let pool = candidates
            .chain(kept.entries.in_use(kept.lineup).map(|form| Object::from_json(&form.to_json())))
            .collect::<Result<Vec<_>>>()?;
        let is_candidate: Vec<bool> = (0..pool.len()).map(|position| position < optional.len()).collect();
        let (index, forms) = (Index::new(&pool, extensions), (optional.len()..pool.len()).collect());
        let is_needed = needs::closure(&pool, &index, &is_candidate, &self.in_chart, forms);
        Ok(optional
            .into_iter()
            .zip(is_needed)
            .filter_map(|(position, is_needed)| is_needed.then_some(position))
            .collect())
    }

    /// Whether it runs to completion, or serves nothing else. A deleted Job would run again if it were carried.
    fn has_ended(&self, position: usize) -> bool {
        let ends = |position: usize| runs_once(self.objects, self.index, position);
        let mut served = self.index.workloads_of(self.objects, position).peekable();
        let role = self.objects[position].info.role;
        let serves = matches!(role, StackRole::Service | StackRole::DisruptionBudget | StackRole::Autoscaler);
        ends(position) || (serves && served.peek().is_some() && served.all(ends))
    }

    /// The positions of the left-over objects that need an annotation to say so. The next run can tell it of the others
    /// from `newest`, the workloads of the newest stack.
    pub fn to_mark(&self, newest: &IdentityMap) -> Vec<bool> {
        let needs_mark =
            |position| self.is_left_over[position] && !is_replaced(self.objects, self.index, position, newest);
        (0..self.objects.len()).map(needs_mark).collect()
    }
}

/// What decides which objects stay.
#[derive(Clone, Copy)]
pub struct Kept<'a> {
    pub lineup: &'a Lineup,
    pub has_render: bool,
    pub rendered: Option<&'a Version>,
    /// Workloads from before there were stacks that leave the release, and those that stay with what belongs to them.
    pub going: &'a [usize],
    pub staying: &'a [usize],
    pub entries: &'a Entries,
}

/// The workloads of the `newest` stack, under their names without a version.
pub fn newest_workloads(objects: &[Object], newest: Option<&Version>) -> IdentityMap {
    by_base_name(objects, |object| object.is_workload() && newest.is_some_and(|newest| newest.holds(object)))
}

/// Whether it is a workload that has a `successor`, or an autoscaler or PodDisruptionBudget of such workloads alone.
fn is_replaced(objects: &[Object], index: &Index, position: usize, successors: &IdentityMap) -> bool {
    let has_successor = |workload: usize| successors.find(&objects[workload].identity()).is_some();
    let mut served =
        index.workloads_of(objects, position).filter(|&workload| objects[workload].stack().is_none()).peekable();
    match objects[position].info.role {
        StackRole::Autoscaler | StackRole::DisruptionBudget => served.peek().is_some() && served.all(has_successor),
        _ => objects[position].is_workload() && has_successor(position),
    }
}
