//! The state of a handover at one percentage.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::marks::Marker;
use super::rows::{Row, rows};
use super::{own, sticky};
use crate::diagnostic::{Log, Result};
use crate::kube::{Extensions, Identity, IdentityMap, Index, Object, StackRole, keys};
use crate::release::model::{
    Addresses, Context, Demand, Operation, PodRange, Policy, Release, RolloutStep, Size, Store, StoredForm,
    TrafficWeights, Version, Workload, is_store,
};
use crate::release::update::{Updated, update};
use crate::routing::Mark;
use crate::yaml::Path;

/// The side that a stack takes the traffic from, or gives it to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    /// There is none that a Service could select.
    #[default]
    Nothing,
    /// These of the chart's own Deployments.
    Own(Vec<Identity>),
    /// Another stack.
    Stack(Version),
}

/// Both sides, and all that they share.
pub struct Handover<'a> {
    /// The objects.
    pub objects: &'a [Object],
    /// The stack.
    pub stack: &'a Version,
    /// The other side, which keeps its pods whatever its traffic.
    pub other: &'a Side,
    /// The routes as the stack's render has them.
    pub routes: &'a [Object],
    /// How many pods all the traffic takes.
    pub demand: &'a Demand,
    /// Under `--isolate`, the addresses of the stack's Services.
    pub addresses: Option<&'a Addresses>,
    /// How the traffic is split.
    pub policy: &'a Policy,
    /// What the project adds to the tables.
    pub extensions: &'a Extensions,
}

/// One state of a handover.
pub struct Layout {
    /// The shared objects, and those of the stacks.
    pub objects: Vec<Object>,
    /// The pods of each of the stack's workloads.
    pub sizes: Vec<(Identity, PodRange)>,
    /// How each of them gets its requests.
    pub rows: Vec<Row>,
}

impl Side {
    /// Whether `workload` is on this side.
    pub fn holds(&self, workload: &Object) -> bool {
        match self {
            Self::Nothing => false,
            Self::Own(own) => workload.is_shared() && own.iter().any(|id| id.matches(&workload.identity())),
            Self::Stack(version) => version.holds(workload),
        }
    }

    fn version(&self) -> Option<Version> {
        match self {
            Self::Nothing => None,
            Self::Own(_) => Some(own::version()),
            Self::Stack(version) => Some(version.clone()),
        }
    }
}

impl Handover<'_> {
    /// The state in which the stack has `percent` of the traffic and the pods for it, and the requests with one of `marks`.
    pub fn at(&self, percent: u32, marks: &[Mark], log: &mut Log) -> Result<Layout> {
        let has_marks = !marks.is_empty() && percent < 100;
        // A canary Ingress takes marked requests at weight zero too.
        let mut layout = self.plan(percent, has_marks && percent == 0, log)?;
        if has_marks {
            self.marker(marks).apply(&mut layout.objects, true)?;
        }
        sticky::apply(&mut layout.objects, self.stack)?;
        Ok(layout)
    }

    /// The state at 0%, with the routes that a step will change written otherwise than the chart writes them.
    pub fn prepared(&self, marks: &[Mark]) -> Result<Layout> {
        let mut layout = self.plan(0, true, &mut Log::default())?;
        if !marks.is_empty() {
            self.marker(marks).apply(&mut layout.objects, false)?;
        }
        Ok(layout)
    }

    fn marker<'a>(&'a self, marks: &'a [Mark]) -> Marker<'a> {
        Marker { objects: self.objects, stack: self.stack, marks, routes: self.routes, extensions: self.extensions }
    }

    fn plan(&self, percent: u32, prepares_routes: bool, log: &mut Log) -> Result<Layout> {
        let (stack, other) = (self.stack.clone(), self.other.version());
        let mut release = self.release()?;
        if percent < 100 {
            // A subset or a certificate can differ between the versions, and decides how a route can be split.
            let forms = self.routes.iter().map(|one| StoredForm { id: one.identity(), form: Some(one.root.to_json()) });
            release.stores.insert(stack.clone(), Store::new(forms.collect(), Vec::new()));
        }
        let traffic = match (other.clone(), percent) {
            (_, 100) => Some(TrafficWeights::only(stack.clone())),
            (None, _) => None,
            (Some(other), 0) => Some(TrafficWeights::only(other)),
            (Some(other), _) => Some(TrafficWeights(vec![(other, 100 - percent), (stack.clone(), percent)])),
        };
        let idle = release.stacks.versions().filter(|one| **one != stack && Some(*one) != other.as_ref());
        let mut scale: Vec<(Version, Size)> = idle.map(|idle| (idle.clone(), Size::PARKED)).collect();
        scale.push((stack.clone(), Size::Percent(percent.max(1))));
        let step = RolloutStep {
            demand: self.demand.clone(),
            prepares_for: prepares_routes.then(|| stack.clone()),
            isolated: self.addresses.map(|addresses| (stack.clone(), addresses.clone())).into_iter().collect(),
        };
        let operation = Operation { traffic: traffic.map(Into::into), scale, drop: None, rollout: Some(step) };
        let Updated { mut objects, plan } =
            update(release, None, &context(&operation, self.policy, self.extensions), log)?;

        let of_stack = plan.workloads.iter().filter(|planned| planned.workload.is_in(&stack));
        let sizes = of_stack.map(|planned| (planned.workload.id.clone(), planned.pods)).collect();
        let rows = rows(&plan, &stack, other.as_ref(), percent);
        own::withdraw(&mut objects, self.extensions)?;
        objects.retain(|object| !is_store(object));
        Ok(Layout { objects, sizes, rows })
    }

    /// The model of the objects, in which the other side has all the traffic.
    fn release(&self) -> Result<Release> {
        // A Job's pods often have the labels that a Service selects, and are no part of either side.
        let is_involved = |one: &&Object| !is_store(one) && !(one.is_shared() && (one.is("Job") || one.is("CronJob")));
        let mut objects: Vec<Object> = self.objects.iter().filter(is_involved).cloned().collect();
        if let Side::Own(workloads) = self.other {
            own::enrol(&mut objects, workloads, self.extensions)?;
        }
        let mut release = Release::read(objects, self.extensions)?;
        release.state = Default::default();
        release.traffic = self.other.version().map(TrafficWeights::only);
        self.fix_other_side(&mut release.objects)?;
        Ok(release)
    }

    /// Gives the other side's workloads the size that they have, and no autoscaler.
    fn fix_other_side(&self, objects: &mut Vec<Object>) -> Result<()> {
        let Some(other) = self.other.version() else { return Ok(()) };
        let (all, needs) = (Workload::all(objects, &Index::new(objects, self.extensions)), self.demand.by_workload());
        let workers = all.iter().filter(|one| one.is_in(self.stack) && one.is_worker);
        let workers = IdentityMap::new(workers.map(|one| (one.position, one.base.clone())));
        let mut autoscalers = Vec::new();
        for workload in all.iter().filter(|one| one.is_in(&other) && !one.is_in(self.stack) && one.can_scale) {
            let pods = needs.get(&workload.base).first().map_or(workload.pods().0, |need| need.pods);
            // The ways to a workload that somebody has stopped are planned as if it ran.
            objects[workload.position].set(&Path::of("spec.replicas"), &pods.max(1).into())?;
            if workers.find(&workload.base).is_some() {
                objects[workload.position].annotate(keys::WORKER, "true")?;
            }
            autoscalers.extend(workload.autoscaler.map(|autoscaler| autoscaler.position));
        }
        let mut position = 0..;
        objects.retain(|object| {
            let is_held = position.next().is_some_and(|position| autoscalers.contains(&position));
            !(is_held || (object.info.role == StackRole::DisruptionBudget && object.stack().is_none()))
        });
        Ok(())
    }
}

/// A stack gets all the traffic.
pub struct Switch<'a> {
    /// That stack.
    pub to: &'a Version,
    /// The stack that loses it, and the most pods that this is left with.
    pub from: Option<(&'a Version, u32)>,
}

/// A release that has stacks, with the sizes that the cluster has.
pub fn with_sizes(
    objects: Vec<Object>,
    switch: Option<Switch>,
    mut step: RolloutStep,
    policy: &Policy,
    extensions: &Extensions,
) -> Result<Vec<Object>> {
    let mut release = Release::read(objects, extensions)?;
    step.isolated = BTreeMap::from_iter(step.isolated.into_iter().filter(|(stack, _)| release.stacks.contains(stack)));
    let mut operation = Operation { rollout: Some(step), ..Operation::default() };
    if let Some(Switch { to: stack, from }) = switch {
        let from = from.filter(|(from, _)| release.stacks.contains(from));
        operation.scale.extend(from.map(|(from, pods)| (from.clone(), Size::AtMost(pods))));
        operation.scale.push((stack.clone(), Size::Chart));
        operation.traffic = Some(TrafficWeights::only(stack.clone()).into());
        // A rollout waits for the pods, so a stack may be woken and given traffic in one run.
        release.state.sizes.remove(stack);
    }
    Ok(update(release, None, &context(&operation, policy, extensions), &mut Log::default())?.objects)
}

fn context<'a>(operation: &'a Operation, policy: &'a Policy, extensions: &'a Extensions) -> Context<'a> {
    Context {
        operation,
        policy,
        live: None,
        extensions,
        ignore: Vec::new(),
        hash_ignore: &[],
        versioned: Vec::new(),
        given: Vec::new(),
        rendered: None,
    }
}
