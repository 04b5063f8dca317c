//! The steps of a stack that runs beside the chart's own workloads, which stay as they are.

use rustc_hash::FxHashMap;

use super::demand::keep_size;
use super::pins;
use super::rows::rows;
use super::stage::Layout;
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{Extensions, Groups, IdentityMap, Index, Object, Purpose, StackRole, keys};
use crate::release::edit::{isolation, sizes::resize, split};
use crate::release::model::{Copies, Demand, Lineup, Need, generated, leads_requests, overlay, part, runs_once};
use crate::release::plan::splits::{self, Candidate, How, Question, ServicePlan, Splits};
use crate::release::{Release, SplitBy, Version, Workload};
use crate::rollout::record::{Intent, Position, Way};
use crate::routing::{self, Target};
use crate::yaml::{Node, Path};

/// The chart's own objects, followed by those of the stack, all with the charts' own values.
pub struct Beside(Vec<Object>);

/// What the plan calls the side that is in no stack.
const OLD: &str = "the old version";

impl Beside {
    /// What the first revision is to hold: the objects from `before`, the stack among `stacked`, and what of `goal` that needs.
    pub fn compose(
        before: &[Object],
        goal: &[Object],
        stacked: &[Object],
        intent: &Intent,
        extensions: &Extensions,
    ) -> Result<Self> {
        let mut stack = Vec::new();
        for object in stacked.iter().filter(|one| intent.stack.as_ref().is_some_and(|stack| stack.holds(one))) {
            // It follows the size of the workloads that it stands in for.
            if object.info.role != StackRole::Autoscaler && object.is_lasting() && !generated::is_generated(object) {
                let mut object = object.clone();
                overlay::take_off(&mut object)?;
                [keys::TRAFFIC, keys::STATE].into_iter().for_each(|key| object.remove_annotation(key));
                object.annotate(keys::GENERATED, generated::STAND_IN)?;
                stack.push(object);
            }
        }
        let copied = IdentityMap::new(stack.iter().enumerate().map(|(position, one)| (position, one.base_identity())));
        let is_copied = |object: &Object| copied.find(&object.identity()).is_some();
        let (old_index, goal_index) = (Index::new(before, extensions), Index::new(goal, extensions));
        // A Job that has been removed since would run again.
        let lasting = (0..before.len()).filter(|&position| !runs_once(before, &old_index, position));
        let mut own: Vec<Object> = lasting.map(|position| before[position].clone()).collect();
        let known = IdentityMap::among(&own, |_| true);
        for (position, object) in goal.iter().enumerate().filter(|(_, object)| object.stack().is_none()) {
            let follows_traffic = object.is("CronJob") || leads_requests(object, extensions);
            let is_held = match object.info.role {
                StackRole::Service | StackRole::ServicePolicy => true,
                // What stays shared among stacks is upgraded at once, as in every later rollout.
                _ if intent.way == Way::ToStacks => follows_traffic || is_copied(object),
                StackRole::Config | StackRole::Autoscaler | StackRole::DisruptionBudget => true,
                _ => follows_traffic || object.is_workload(),
            };
            let mut targets =
                goal_index.from(position).filter(|link| link.purpose != Purpose::Pods).map(|link| &goal[link.to]);
            let waits_for_workload = matches!(object.info.role, StackRole::Autoscaler | StackRole::DisruptionBudget)
                && targets.any(|target| target.is_workload() && is_copied(target));
            match known.find(&object.identity()) {
                Some(_) if is_held => {}
                Some(old) => own[old] = object.clone(),
                None if follows_traffic || waits_for_workload || (object.is_workload() && is_copied(object)) => {}
                None => own.push(object.clone()),
            }
        }
        Ok(Self(own.into_iter().chain(stack).collect()))
    }

    /// Reads it back from the first revision, `start`, whose model is `release`.
    pub fn read(release: &Release, start: &[Object]) -> Result<Self> {
        let mut objects = release.objects.clone();
        for object in start.iter().filter(|object| object.annotation(keys::GENERATED) == Some(generated::STAND_IN)) {
            let mut object = object.clone();
            overlay::take_off(&mut object)?;
            objects.push(object);
        }
        Ok(Self(objects))
    }

    /// A Service that would reach the stack's pods, and cannot be pinned.
    pub fn unpinnable(&self, extensions: &Extensions) -> Option<&Object> {
        let index = Index::new(&self.0, extensions);
        let is_unpinnable = |&service: &usize| {
            !pins::behind(&self.0, &index, service).is_empty() && pins::target(&self.0, &index, service).is_none()
        };
        pins::affected(&self.0, &index).into_iter().find(is_unpinnable).map(|service| &self.0[service])
    }

    /// The first revision. The stack has no pods, since nothing is pinned yet.
    pub fn start(
        self,
        goal: &[Object],
        intent: &Intent,
        demand: &Demand,
        extensions: &Extensions,
    ) -> Result<Vec<Object>> {
        let is_unsized =
            |one: &&Object| one.is("Deployment") && one.stack().is_some() && one.root.at("spec.replicas").is_none();
        let unsized_names: Vec<_> = self.0.iter().filter(is_unsized).map(Object::identity).collect();
        let mut objects = self.lay(goal, intent, Position::default(), demand, extensions, &mut Log::default())?.objects;
        // The last revision would take `replicas` out again, which sets a Deployment to one pod.
        for deployment in
            objects.iter_mut().filter(|one| intent.way == Way::ToStacks && unsized_names.contains(&one.identity()))
        {
            deployment.root.remove(&Path::of("spec.replicas"));
            overlay::put_on(deployment, keys::CHART_VALUES, [(Path::of("spec.paused"), true.into())])?;
        }
        Ok(objects)
    }

    /// The objects at one position.
    pub fn lay(
        self,
        goal: &[Object],
        intent: &Intent,
        at: Position,
        demand: &Demand,
        extensions: &Extensions,
        log: &mut Log,
    ) -> Result<Layout> {
        let Self(mut objects) = self;
        let stack = intent.stack.as_ref().ok_or_else(|| Error::new("the rollout's record names no stack"))?;
        let index = Index::new(&objects, extensions);
        let (workloads, services) = (Workload::all(&objects, &index), pins::affected(&objects, &index));
        let copies = Copies::among(&objects);
        let copy_of = |objects: &[Object], service: usize| copies.in_stack(&objects[service].identity(), stack);
        let pinned: Vec<(usize, usize)> =
            services.iter().filter_map(|&one| Some((one, pins::target(&objects, &index, one)?))).collect();

        let mut splits = Splits::default();
        if at.weight < 100 && (at.weight > 0 || intent.prepares_routes) {
            let pairs = pinned.iter().filter_map(|&(service, _)| Some((service, copy_of(&objects, service)?)));
            let sides = Sides { objects: &objects, index: &index, workloads: &workloads, goal, stack, extensions };
            splits = sides.split(pairs, intent, at.weight, log)?;
        }
        let pods = sizes(&workloads, &splits, demand, goal, at, extensions);
        let sized = workloads.iter().map(|workload| (workload, pods[&workload.position]));
        let rows = rows(sized, &splits, (stack, None), at.weight);

        pins::narrow_budgets(&mut objects, &index)?;
        let needs = demand.by_workload();
        for workload in workloads.iter().filter(|workload| workload.can_scale) {
            if workload.is_in(stack) {
                resize(&mut objects, workload, (pods[&workload.position], pods[&workload.position]), Some(0))?;
            } else {
                let is_held = at.is_pinned && pinned.iter().any(|(_, deployment)| *deployment == workload.position);
                keep_size(&mut objects, workload, needs.get(&workload.base).first().copied(), is_held)?;
            }
        }
        if let Some(addresses) = &intent.addresses {
            isolation::apply(&mut objects, stack, addresses)?;
        }
        let canaries = split::apply(&mut objects, &splits, &Lineup::only(stack), log)?;
        pins::prepare(&mut objects, goal, intent, extensions)?;
        generated::add(&mut objects, canaries)?;
        if at.weight == 100 {
            take_forms(&mut objects, goal, extensions);
        }
        let mut pins = Vec::new();
        for service in services.into_iter().filter(|_| at.is_pinned) {
            let old = pinned.iter().find(|(one, _)| *one == service);
            let is_shared_out =
                |one: &ServicePlan| one.candidate.original == service && matches!(one.how, How::Pods(_));
            match copy_of(&objects, service) {
                Some(copy) if at.weight == 100 || old.is_none() => {
                    let selector = objects[copy].root.at("spec.selector").map(Node::to_json).unwrap_or_default();
                    objects[service].set(&Path::of("spec.selector"), &selector)?;
                }
                _ if at.weight > 0 && splits.services.iter().any(is_shared_out) => {}
                _ => pins.extend(old),
            }
        }
        pins::pin(&mut objects, &pins)?;
        Ok(Layout { objects, rows, pins })
    }
}

/// Both sides of a rollout, before any edit.
struct Sides<'a> {
    objects: &'a [Object],
    index: &'a Index,
    workloads: &'a [Workload],
    goal: &'a [Object],
    stack: &'a Version,
    extensions: &'a Extensions,
}

impl Sides<'_> {
    /// Decides how each original Service shares its requests with its copy. `pairs` are their positions.
    fn split(
        &self,
        pairs: impl Iterator<Item = (usize, usize)>,
        intent: &Intent,
        weight: u32,
        log: &mut Log,
    ) -> Result<Splits> {
        let candidate = |(original, copy)| {
            let old = Target { stack: OLD.into(), position: original, weight: 100 - weight, is_behind_original: true };
            let new = Target { stack: self.stack.to_string(), position: copy, weight, is_behind_original: false };
            Candidate { original, targets: vec![old, new] }
        };
        let in_goal = IdentityMap::among(self.goal, |_| true);
        let own_form = |route: &Object, stack: &str| {
            let form = in_goal.find(&route.identity()).filter(|_| stack != OLD).map(|later| &self.goal[later]);
            form.map(|form| form.clone().into_node())
        };
        let question = Question {
            objects: self.objects,
            index: self.index,
            workloads: self.workloads,
            candidates: pairs.map(candidate).collect(),
            split_by: intent.split_by.unwrap_or(SplitBy::Auto),
            canary_classes: &intent.canary_classes,
            own_form: &own_form,
            is_parked: &|_| false,
            is_isolated: intent.addresses.is_some(),
            extensions: self.extensions,
        };
        let splits = splits::decide(&question)?;
        if weight > 0 {
            splits::require_division(&splits, &question, &format!("{weight}%"))?;
            splits::explain(&splits, &question, log);
        }
        Ok(splits)
    }
}

/// The number of pods of each workload, by its position. The old ones keep theirs, so no pod stops while it serves.
fn sizes(
    workloads: &[Workload],
    splits: &Splits,
    demand: &Demand,
    goal: &[Object],
    at: Position,
    extensions: &Extensions,
) -> FxHashMap<usize, u32> {
    let (needs, later) = (demand.by_workload(), Workload::all(goal, &Index::new(goal, extensions)));
    let later: Groups<&Workload> = later.iter().map(|workload| (workload.base.clone(), workload)).collect();
    let size = |workload: &Workload| {
        let need = needs.get(&workload.base).first().copied();
        if workload.stacks.is_empty() {
            return need.map_or(workload.pods().0, |need| need.pods);
        }
        let full = full_size(later.get(&workload.base).first().unwrap_or(&workload), need);
        match at.size {
            100 => full,
            _ if at.size == 0 || workload.is_worker => 0,
            percent if splits.divides_pods_of(workload.position) => {
                let ratio = f64::from(percent) / f64::from(100 - percent);
                routing::pods::count(need.map_or(full, |need| need.pods), ratio).min(full)
            }
            percent => part(f64::from(percent) / 100.0, full),
        }
    };
    workloads.iter().map(|workload| (workload.position, size(workload))).collect()
}

/// How many pods `workload` of the new version needs for all the traffic.
fn full_size(workload: &Workload, need: Option<&Need>) -> u32 {
    let (min, max) = workload.pods();
    match need {
        Some(need) if workload.autoscaler.is_some() => need.pods.clamp(if workload.is_worker { 0 } else { min }, max),
        Some(need) if need.pods > 0 && workload.replicas.is_none_or(|own| Some(own) == need.chart_replicas) => {
            need.pods
        }
        _ => min,
    }
}

/// Gives Services and routes the spec that they have in `goal`.
fn take_forms(objects: &mut Vec<Object>, goal: &[Object], extensions: &Extensions) {
    let present = IdentityMap::among(objects, |_| true);
    let is_entry = |object: &&Object| {
        matches!(object.info.role, StackRole::Service | StackRole::ServicePolicy) || leads_requests(object, extensions)
    };
    for form in goal.iter().filter(|object| object.stack().is_none()).filter(is_entry) {
        match present.find(&form.identity()) {
            Some(position) => objects[position] = form.clone(),
            None => objects.push(form.clone()),
        }
    }
}
