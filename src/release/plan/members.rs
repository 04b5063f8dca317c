//! Which stacks and which objects the output has, and in which forms.

use super::carry::{self, Kept, Previous};
use super::demand;
use super::pre_stack::PreStack;
use super::stacks::{self, Summary};
use super::warnings::SharedChanges;
use crate::diagnostic::Result;
use crate::kube::{IdentityMap, Index, Object};
use crate::release::model::{Context, Demand, Entries, Lineup, Release, Render, Version};

/// What becomes of the previous output and the render.
pub struct Members {
    /// The stacks, their traffic and their sizes.
    pub lineup: Lineup,
    /// The stack that the render is.
    pub rendered: Option<Version>,
    /// Whether there is a render.
    pub has_render: bool,
    /// For each object of the previous output: whether it stays.
    pub stays: Vec<bool>,
    /// For each of them: whether it needs an annotation to say that the chart no longer has it.
    pub is_left_over: Vec<bool>,
    /// Each stack's forms of the entry objects.
    pub entries: Entries,
    /// The workloads from before there were stacks that stay.
    pub pre_stack: IdentityMap,
    /// The Services that still select them.
    pub waiting: IdentityMap,
    /// The Services whose workloads from before there were stacks go now.
    pub replaced: IdentityMap,
    /// How many pods the traffic takes, if the cluster's objects are given.
    pub demand: Option<Demand>,
    pub(super) shared_changes: SharedChanges,
}

/// Decides what stays of `release`, which `index` is of, beside a `render`.
pub fn members(
    release: &Release,
    index: &Index,
    render: Option<(&[Object], &Index)>,
    context: &Context,
) -> Result<Members> {
    let extensions = context.extensions;
    let new_objects = render.map(|(objects, _)| objects);
    let previous = Previous::new(release, index, new_objects);
    let rendered = context.rendered.as_ref().map(|stack| stack.version.clone());
    let mut pre_stack = PreStack::find(release, &previous, new_objects.unwrap_or_default());
    let summary = summary(release, pre_stack.is_whole_release);
    let lineup = stacks::lineup(&summary, context.rendered.as_ref(), context.operation, context.policy)?;
    let demand = match (&context.operation.rollout, context.live) {
        (Some(step), _) => Some(step.demand.clone()),
        (None, Some(live)) => Some(demand::observe(release, index, &pre_stack.remaining_ids(&release.objects), live)?),
        (None, None) => None,
    };

    let mut entries = Entries::of_release(release, index, &pre_stack.waiting_services(&previous), extensions)?;
    if let Some(((objects, index), version)) = render.zip(rendered.as_ref()) {
        entries.add_render(&Render { objects, index, version, given: &context.given }, release, extensions)?;
    }

    pre_stack.follow(&lineup, &release.objects);
    let kept = Kept {
        lineup: &lineup,
        has_render: render.is_some(),
        rendered: rendered.as_ref(),
        going: pre_stack.going(),
        staying: &Vec::from_iter(pre_stack.staying(&previous)),
        entries: &entries,
    };
    let newest = lineup.stacks.newest();
    let with_newest = new_objects.filter(|_| rendered.is_some() && rendered.as_ref() == newest);
    let newest_workloads = carry::newest_workloads(with_newest.unwrap_or(&release.objects), newest);
    let identities = |positions: Vec<usize>| {
        IdentityMap::new(positions.into_iter().map(|position| (position, release.objects[position].identity())))
    };
    Ok(Members {
        stays: previous.staying(&kept, extensions)?,
        is_left_over: previous.to_mark(&newest_workloads),
        pre_stack: pre_stack.remaining_ids(&release.objects),
        waiting: identities(pre_stack.waiting_services(&previous)),
        replaced: identities(pre_stack.replaced_services(&previous)),
        shared_changes: SharedChanges::between(&release.objects, new_objects.unwrap_or_default()),
        has_render: render.is_some(),
        lineup,
        rendered,
        entries,
        demand,
    })
}

fn summary(release: &Release, is_moving: bool) -> Summary {
    Summary {
        stacks: release.stacks.clone(),
        traffic: release.traffic.clone(),
        live: release.live().cloned(),
        split_by: release.state.split_by,
        live_stays: release.state.stays_live.is_some(),
        sizes: release.state.sizes.clone(),
        is_moving,
        untracked: release.untracked.clone(),
    }
}
