//! The selectors, routes and sizes of one target.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::field::{Field, Role, value_at};
use super::manifests::Manifests;
use super::size::{self, Size};
use crate::diagnostic::Result;
use crate::kube::{
    Extensions, Groups, Identity, Index, LabelSelector, Object, StackRole, callers, merge, selects, service,
    service_fields,
};
use crate::release::edit::sizes::{allow_evictions, leave_out_stacks};
use crate::release::handover::{Layout, Side};
use crate::release::model::{PodRange, generated, leads_requests};
use crate::release::plan::splits::How;
use crate::rollout::health::Watched;
use crate::rollout::key::Key;
use crate::rollout::manifest::Manifest;
use crate::rollout::plan::{Canary, InnerServices, Stage, Status, Target, Traffic, Workers};

/// What a rollout itself writes at one target, and the workloads that it looks at there.
#[derive(Default)]
pub struct Desired {
    /// The stack's objects.
    pub objects: Manifest,
    pub fields: Vec<Field>,
    pub sizes: Vec<Size>,
    /// The chart's own Deployments that a Service selects by their label, now or at a later step.
    pub labelled: Vec<Key>,
    /// The stack's workloads, each with the pods that it is to have.
    pub canary: Vec<Watched>,
    /// Those of the other side.
    pub other: Vec<Watched>,
    /// The stack's workloads that get no requests at this target.
    pub idle: Vec<Identity>,
    /// The workloads that are stopped to make way.
    pub retired: Vec<Watched>,
    /// The stack's Services that a route leads to or that its own pods call, each with a workload behind it.
    pub routed: Vec<(Key, Key)>,
}

/// The inputs of a [`Desired`].
struct Planner<'a> {
    manifests: &'a Manifests,
    status: &'a Status,
    stage: Stage,
    /// The chart's objects, as the owner has them.
    chart: &'a Manifest,
    desired: Desired,
}

impl Desired {
    /// What goes with the chart's objects of `stage` at `target`.
    pub fn new(manifests: &Manifests, status: &Status, stage: Stage, target: Target) -> Result<Self> {
        if manifests.spec.stack.is_none() {
            return Ok(Self::default());
        }
        let mut chart = manifests.at(if target == Target::Plain { stage } else { stage.max(Stage::Open) }).clone();
        if stage == Stage::Close {
            manifests.last(status)?.objects().iter().for_each(|object| chart.put(object.clone()));
        }
        let mut planner = Planner { manifests, status, stage, chart: &chart, desired: Self::default() };
        match target {
            Target::Plain => planner.plain()?,
            Target::Beside(canary) => planner.beside(canary)?,
        }
        planner.desired.fields.sort_by_key(|field| field.role);
        Ok(planner.desired)
    }

    /// `object`, which has this `key`, with the fields that it is to have.
    pub fn overlaid(&self, key: &Key, mut object: Value) -> Value {
        self.fields.iter().filter(|field| field.key == *key).for_each(|field| field.mend(&mut object));
        object
    }
}

impl Planner<'_> {
    fn plain(&mut self) -> Result<()> {
        self.route(|_| None);
        self.narrow_budgets(false)?;
        let Self { manifests, stage, chart, .. } = *self;
        for workload in Watched::all(chart, manifests.extensions()) {
            let is_left = stage > Stage::Before && !manifests.new.has(&workload.key);
            let is_other = self.is_on(manifests.other_side(stage), &workload);
            if is_left || (workload.stacks.is_empty() && !is_other) {
                continue;
            }
            self.limit(&workload, workload.pods);
            if is_other && stage < Stage::Close {
                let wakes_to = self.need(&workload).unwrap_or(0);
                self.desired.sizes.push(Size { workload: workload.clone(), range: (0, u32::MAX), wakes_to });
            } else if !workload.stacks.is_empty() {
                self.desired.sizes.push(Size::exact(&workload));
            }
        }
        Ok(())
    }

    fn beside(&mut self, canary: Canary) -> Result<()> {
        let Self { manifests, status, stage, chart, .. } = *self;
        let layout = |percent| manifests.layout(stage, percent, status);
        let traffic = self.manifest(&*manifests.layout_for(stage, canary.traffic, status)?);
        let full = layout(100)?;
        let rows = layout(canary.traffic.percent)?.rows.clone();
        self.desired.idle = rows.into_iter().filter(|row| row.share == Some(0.0)).map(|row| row.workload).collect();
        let inner = match manifests.spec.inner_services {
            InnerServices::WithTraffic => None,
            _ => Some(self.manifest(&*layout(if canary.traffic.has_inner { 100 } else { 0 })?)),
        };
        let inner_keys = inner.as_ref().map(|_| inner_services(chart, manifests.extensions())).unwrap_or_default();
        self.route(|key| if inner_keys.contains(key) { inner.as_ref()?.get(key) } else { traffic.get(key) });
        if canary.traffic.overlaps {
            self.overlap([self.manifest(&*layout(0)?), self.manifest(&full)]);
        }
        self.narrow_budgets(true)?;

        let is_of_stack = |one: &&Object| manifests.is_in_stack(one) && !manifests.once.contains(&chart.key(one));
        self.desired.objects = Manifest::new(traffic.objects().iter().filter(is_of_stack).cloned(), chart.namespace());
        for (key, route) in self
            .desired
            .objects
            .iter()
            .filter(|(_, one)| generated::is_generated(one) && leads_requests(one, manifests.extensions()))
        {
            let value = merge::for_the_api(route);
            for path in [&["metadata", "annotations"][..], &["spec"]] {
                let wanted = path.iter().fold(&value, |value, key| &value[key]);
                self.desired.fields.push(Field::new(Role::Route, key, path, wanted.clone()));
            }
        }
        let sized = if canary.size > 0 { layout(canary.size)? } else { full.clone() };
        self.size_stack(canary, &sized, &full)?;
        self.size_others(canary);
        Ok(())
    }

    fn manifest(&self, layout: &Layout) -> Manifest {
        Manifest::new(layout.objects.iter().cloned(), self.chart.namespace())
    }

    fn is_on(&self, side: &Side, workload: &Watched) -> bool {
        self.chart.get(&workload.key).is_some_and(|object| side.holds(object))
    }

    fn need(&self, workload: &Watched) -> Option<u32> {
        self.status.demand.by_workload().get(&workload.base).first().map(|need| need.pods)
    }

    /// Adds each field that any step changes in a shared object. It is as `source` has it, or else as the chart has.
    fn route<'o>(&mut self, source: impl Fn(&Key) -> Option<&'o Object>) {
        let Self { manifests, stage, chart, .. } = *self;
        for (key, paths) in touched(manifests, self.status) {
            // What the new version removes stays with the stack until it goes.
            let is_left = stage == Stage::Update && !manifests.new.has(&key);
            let Some(own) = chart.get(&key).filter(|_| !is_left) else { continue };
            let value = merge::for_the_api(source(&key).unwrap_or(own));
            let role = match own.info.role {
                StackRole::Service => Role::Service,
                _ if leads_requests(own, manifests.extensions()) => Role::Route,
                _ => Role::Other,
            };
            for path in paths {
                let value = value_at(&value, &path).clone();
                self.desired.fields.push(Field { role, key: key.clone(), path, value, default: Value::Null });
            }
        }
    }

    /// Has the Services of a load balancer select what their selectors for both `sides` have in common.
    fn overlap(&mut self, sides: [Manifest; 2]) {
        let is_overlapping = |field: &&mut Field| {
            self.manifests.spec.overlapping.contains(&field.key) && field.path == ["spec", "selector"]
        };
        for field in self.desired.fields.iter_mut().filter(is_overlapping) {
            let [one, other] = sides
                .each_ref()
                .map(|side| side.get(&field.key).map(|service| merge::for_the_api(service)["spec"]["selector"].take()));
            let Some((Value::Object(mut common), other)) = one.zip(other) else { continue };
            common.retain(|label, value| other[label] == *value);
            // An empty selector would select nothing.
            if !common.is_empty() {
                field.value = common.into();
            }
        }
    }

    /// Keeps the chart's budgets off the stack's pods, since two on one pod stop its eviction.
    fn narrow_budgets(&mut self, is_narrow: bool) -> Result<()> {
        let manifests = self.manifests;
        let stack = manifests.at(Stage::Open).objects().iter().chain(manifests.temporary.objects());
        let templates: Vec<_> = stack.filter(|one| manifests.is_in_stack(one)).flat_map(Object::templates).collect();
        for (key, budget) in self.chart.iter() {
            let is_own = budget.info.role == StackRole::DisruptionBudget && budget.stack().is_none();
            let selector = LabelSelector::of(budget).filter(|_| is_own);
            if selector.is_some_and(|selector| templates.iter().any(|(_, template)| selector.picks(template))) {
                let mut budget = budget.clone();
                // One that stays shared among stacks is meant to count them all.
                if is_narrow && (manifests.spec.hands_on() || !manifests.new.has(key)) {
                    leave_out_stacks(&mut budget)?;
                }
                let selector = merge::for_the_api(&budget)["spec"]["selector"].take();
                self.desired.fields.push(Field::new(Role::Other, key, &["spec", "selector"], selector));
            }
        }
        Ok(())
    }

    fn size_stack(&mut self, canary: Canary, sized: &Layout, full: &Layout) -> Result<()> {
        let Self { manifests, stage, .. } = *self;
        let [sized, full]: [Groups<PodRange>; 2] = [sized, full].map(|layout| layout.sizes.iter().cloned().collect());
        let objects = self.desired.objects.clone();
        for mut workload in Watched::all(&objects, manifests.extensions()) {
            let Some(object) = objects.get(&workload.key) else { continue };
            if manifests.other_side(stage).holds(object) {
                continue;
            }
            let pods = |sizes: &Groups<PodRange>| sizes.get(&object.identity()).first().copied().unwrap_or((0, 0));
            let is_single = manifests.spec.single_workers.contains(&workload.key);
            let works = canary.workers == Workers::All || (canary.workers > Workers::None && !is_single);
            workload.replicas = self.chart.get(&workload.key).and_then(|own| own.root.number_at("spec.replicas"));
            workload.pods = match canary.size {
                0 => (0, 0),
                _ if !workload.is_worker => pods(&sized),
                _ if works => pods(&full),
                _ => (0, 0),
            };
            self.limit(&workload, workload.pods);
            self.desired.sizes.push(Size::exact(&workload));
            self.desired.canary.push(workload);
        }
        for (key, budget) in objects.iter().filter(|(_, one)| one.info.role == StackRole::DisruptionBudget) {
            let mut budget = self.chart.get(key).or(manifests.temporary.get(key)).unwrap_or(budget).clone();
            // The chart's numbers are for all the pods.
            if canary.size < 100 {
                allow_evictions(&mut budget)?;
            }
            for name in ["minAvailable", "maxUnavailable"] {
                let value = merge::for_the_api(&budget)["spec"][name].take();
                self.desired.fields.push(Field::new(Role::Other, key, &["spec", name], value));
            }
        }
        let routes = self.chart.objects().iter().filter(|one| leads_requests(one, manifests.extensions()));
        let routed: BTreeSet<&str> =
            routes.flat_map(|route| service_fields(route, manifests.extensions())).map(|(_, name)| name).collect();
        let is_used = |service: &Object| self.status.addresses.is_some() || routed.contains(service.base_name());
        for (key, copy) in objects.iter().filter(|(_, one)| one.is("Service") && is_used(one)) {
            // Such a Service never gets endpoints, even with a selector.
            let behind =
                objects.iter().filter(|(_, one)| selects(copy, one) && !service::is_of_type(copy, "ExternalName"));
            self.desired.routed.extend(behind.map(|(workload, _)| (key.clone(), workload.clone())));
        }
        Ok(())
    }

    /// The other side keeps its pods. Only what must not run beside the new version is stopped.
    fn size_others(&mut self, canary: Canary) {
        let Self { manifests, status, stage, chart, .. } = *self;
        let (spec, side) = (&manifests.spec, manifests.other_side(stage));
        // Such a split would reach the pods of an idle stack too.
        let is_split_by_pods = [canary.size, canary.traffic.percent].iter().any(|percent| (1..100).contains(percent))
            && manifests
                .layout(stage, 50, status)
                .is_ok_and(|half| half.rows.iter().any(|row| matches!(row.how, Some(How::Pods(_)))));
        for workload in manifests.workloads(stage.max(Stage::Open)).iter().cloned() {
            let Some(object) = chart.get(&workload.key) else { continue };
            let is_exclusive = spec.exclusive_workers.contains(&workload.key);
            let is_idle = !side.holds(object) && !manifests.is_in_stack(object) && object.stack().is_some();
            let is_retired = if stage >= Stage::Update && spec.hands_on() {
                self.is_replaced(&workload, object)
            } else {
                (is_exclusive && canary.workers >= Workers::Changing)
                    || (is_idle && (is_split_by_pods || !spec.overlapping.is_empty()))
            };
            if is_retired {
                let workload = Watched { pods: (0, 0), ..workload };
                self.limit(&workload, (0, 0));
                self.desired.sizes.push(Size::exact(&workload));
                self.desired.retired.push(workload);
            } else if side.holds(object) {
                let wakes = is_exclusive || status.cause().is_some();
                self.hold(&workload, wakes);
                if matches!(side, Side::Own(_)) && self.is_selected(object) {
                    self.desired.labelled.push(workload.key.clone());
                }
                let is_stopped = self.need(&workload) == Some(0);
                self.desired.other.push(if is_stopped { Watched { pods: (0, 0), ..workload } } else { workload });
            }
        }
    }

    /// Keeps `workload` at the size for all the traffic, which it may have to take at any moment.
    fn hold(&mut self, workload: &Watched, wakes: bool) {
        let Some(need) = self.need(workload).filter(|need| *need > 0) else { return };
        let (min, max) = workload.pods;
        let autoscaler = workload.autoscaler.as_ref().and_then(|key| self.chart.get(key));
        let earlier = self.manifests.workloads(Stage::Before).iter().find(|one| one.key == workload.key);
        let least = match autoscaler {
            Some(_) if workload.is_worker && earlier.is_some() => 0,
            // A higher minimum is for the new version's sake, so the traffic cannot wait for the autoscaler's next round.
            Some(_) if earlier.is_none_or(|earlier| earlier.pods.0 < min) => need.clamp(min, max),
            Some(_) => need.min(max),
            // Nothing else would tell it the size that its stack had been given by hand.
            None if earlier.is_none() && workload.replicas.is_none() => need,
            None => 0,
        };
        let counts_canary = workload.stacks.is_empty() && autoscaler.is_some_and(size::scales_on_memory);
        self.limit(workload, (least.max(min), if counts_canary { need.clamp(min, max) } else { max }));
        let wakes_to = if wakes { need } else { 0 };
        self.desired.sizes.push(Size { workload: workload.clone(), range: (least, u32::MAX), wakes_to });
    }

    fn limit(&mut self, workload: &Watched, range: PodRange) {
        let autoscaler = workload.autoscaler.as_ref().and_then(|key| Some((key, self.chart.get(key)?)));
        self.desired.fields.extend(autoscaler.into_iter().flat_map(|(key, object)| size::limits(key, object, range)));
    }

    fn is_selected(&self, workload: &Object) -> bool {
        self.chart.objects().iter().any(|one| one.is("Service") && one.stack().is_none() && selects(one, workload))
    }

    /// Whether the new version removes `workload`, and has another in its place. Left running, it would get requests
    /// again with the chart's own selectors, or work beside its successor.
    fn is_replaced(&self, workload: &Watched, object: &Object) -> bool {
        let Manifests { new, temporary, .. } = self.manifests;
        let has_copy =
            |service: &&Object| temporary.objects().iter().any(|one| one.base_identity().matches(&service.identity()));
        let mut handed_over = new.objects().iter().filter(|one| one.is("Service")).filter(has_copy);
        let has_successor = new.objects().iter().any(|one| one.identity().matches(&workload.base));
        !new.has(&workload.key)
            && workload.can_scale
            && (handed_over.any(|service| selects(service, object)) || (workload.is_worker && has_successor))
    }
}

/// The fields of shared objects that any step changes.
fn touched(manifests: &Manifests, status: &Status) -> BTreeMap<Key, BTreeSet<Vec<String>>> {
    let mut touched: BTreeMap<Key, BTreeSet<Vec<String>>> = BTreeMap::new();
    let mut states = vec![(Stage::Open, 0), (Stage::Open, 50)];
    states.push((if manifests.spec.reroutes { Stage::Routes } else { Stage::Open }, 100));
    states
        .extend(manifests.spec.hands_on().then_some([(Stage::Update, 0), (Stage::Update, 100)]).into_iter().flatten());
    for (stage, percent) in states {
        // No step asks for a state that cannot be planned.
        let Ok(layout) = manifests.layout_for(
            stage,
            Traffic { percent, has_marked: stage == Stage::Open, ..Traffic::default() },
            status,
        ) else {
            continue;
        };
        let chart = manifests.at(stage);
        let is_shared =
            |one: &&Object| one.stack().is_none() && !one.is_workload() && one.info.role != StackRole::Autoscaler;
        for object in layout.objects.iter().filter(is_shared) {
            let key = chart.key(object);
            let Some(own) = chart.get(&key).and_then(|own| own.root.get("spec")) else { continue };
            let Some(spec) = object.root.get("spec") else { continue };
            for (name, _) in own.entries().chain(spec.entries()) {
                if own.get(name).zip(spec.get(name)).is_none_or(|(own, value)| !own.has_value_of(value)) {
                    touched.entry(key.clone()).or_default().insert(vec!["spec".into(), name.into()]);
                }
            }
        }
    }
    touched
}

/// The original Services that nothing reaches from outside, and that only the release's own pods call.
fn inner_services(manifest: &Manifest, extensions: &Extensions) -> BTreeSet<Key> {
    let objects = manifest.objects();
    let index = Index::new(objects, extensions);
    let has_way_in = |&position: &usize| {
        let mut naming = index.naming(position);
        service::is_reached_from_outside(&objects[position])
            || naming.any(|link| leads_requests(&objects[link.from], extensions))
    };
    let originals = (0..objects.len()).filter(|&one| objects[one].is("Service") && objects[one].stack().is_none());
    let (front, mut inner): (BTreeSet<usize>, BTreeSet<usize>) = originals.partition(has_way_in);
    if front.is_empty() {
        inner = callers::calls(objects, &index).map(|(_, service)| service).collect();
    }
    inner.into_iter().map(|position| manifest.keys()[position].clone()).collect()
}
