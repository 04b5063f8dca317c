//! The chart's objects at each stage, and the handover between their sides as `release/` plans it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::config::Settings;
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{Extensions, Index, Object, StackRole};
use crate::release::handover::{self, Handover, Layout, Side, Switch};
use crate::release::model::{Addresses, Demand, RolloutStep, is_store, leads_requests, runs_once};
use crate::release::{SplitBy, Stacks};
use crate::rollout::health::Watched;
use crate::rollout::key::Key;
use crate::rollout::manifest::Manifest;
use crate::rollout::plan::{Spec, Stage, Status, Traffic};
use crate::rollout::revision::{self, POST_UPGRADE, PRE_UPGRADE};
use crate::rollout::stored::Sources;

/// The manifests of one rollout.
pub struct Manifests {
    pub spec: Spec,
    pub sources: Sources,
    /// The settings that the specification keeps.
    pub settings: Settings,
    pub old: Manifest,
    pub new: Manifest,
    /// The objects that only the rollout has: a canary of the chart's own workloads, and copies of policies.
    pub temporary: Manifest,
    /// The objects that the owner applies before the canary starts.
    pub early: Manifest,
    /// The new version's hooks that run at the start, and those that run at the end.
    pub hooks: [Vec<Object>; 2],
    /// The objects that run once, and are never changed or run again.
    pub once: BTreeSet<Key>,
    stages: BTreeMap<Stage, Manifest>,
    workloads: BTreeMap<Stage, Vec<Watched>>,
    layouts: RefCell<Layouts>,
}

/// The layouts that have been planned for one demand.
#[derive(Default)]
struct Layouts {
    inputs: (Demand, Option<Addresses>),
    known: BTreeMap<(Stage, u32, bool), Rc<Layout>>,
}

impl Manifests {
    pub fn new(spec: Spec, sources: Sources, namespace: &str) -> Result<Self> {
        let mut settings = spec.options.settings();
        settings.policy.split_by.get_or_insert(SplitBy::Auto);
        let extensions = &settings.extensions;
        let old = sources.old.manifest(namespace, extensions)?;
        let new = sources.new.manifest(namespace, extensions)?;
        let (early_hooks, opening): (Vec<Object>, Vec<Object>) =
            sources.opening.iter().cloned().partition(Object::is_hook);
        let (temporary, early): (Vec<Object>, Vec<Object>) =
            opening.into_iter().partition(|one| one.stack().is_some() && !new.has(&new.key(one)));

        let all_hooks = sources.new.hooks(extensions)?;
        let hook_keys: BTreeSet<Key> = all_hooks.iter().map(|hook| new.key(hook)).collect();
        let runs_hooks = spec.undo.is_none() && !sources.new.flags.skips_hooks;
        let on = |event| all_hooks.iter().filter(move |hook| runs_hooks && revision::runs_on(hook, event));
        let is_early = |hook: &&Object| early_hooks.iter().any(|early| early.identity().matches(&hook.identity()));
        let last = revision::only_on(on(POST_UPGRADE).filter(|hook| !is_early(hook)), POST_UPGRADE)?;
        let first =
            [revision::only_on(on(PRE_UPGRADE), PRE_UPGRADE)?, revision::only_on(&early_hooks, POST_UPGRADE)?].concat();

        let mut manifests = Self {
            once: [&old, &new].into_iter().flat_map(|manifest| run_once(manifest, extensions)).collect(),
            temporary: Manifest::new(temporary, namespace),
            early: Manifest::new(early, namespace),
            hooks: [first, last],
            stages: BTreeMap::new(),
            workloads: BTreeMap::new(),
            layouts: RefCell::default(),
            spec,
            sources,
            settings,
            old,
            new,
        };
        manifests.stages = manifests.compose(&hook_keys);
        let workloads =
            manifests.stages.iter().map(|(stage, objects)| (*stage, Watched::all(objects, manifests.extensions())));
        manifests.workloads = workloads.collect();
        Ok(manifests)
    }

    /// `hooks` are the keys of the new version's hooks. An object that has become one is no longer the owner's to delete.
    fn compose(&self, hooks: &BTreeSet<Key>) -> BTreeMap<Stage, Manifest> {
        let found = Manifest::new(self.sources.found.iter().cloned(), self.old.namespace());
        let lasting = self.old.iter().filter(|(key, _)| !hooks.contains(key) || self.new.has(key));
        let before = lasting.map(|(key, object)| found.get(key).unwrap_or(object).clone());
        let before = Manifest::new(before, self.old.namespace());

        let mut open = before.clone();
        let stack =
            self.new.iter().filter(|(key, one)| self.is_in_stack(one) && !is_store(one) && !self.once.contains(key));
        for (key, object) in stack.chain(self.early.iter()) {
            // An earlier manifest does not know that a later stack has gone on using its workload.
            open.put(
                before
                    .get(key)
                    .filter(|old| self.spec.from.holds(old) && self.is_in_stack(old))
                    .unwrap_or(object)
                    .clone(),
            );
        }

        let mut routes = open.clone();
        if self.spec.reroutes {
            let entries = self.new.objects().iter().filter(|one| one.stack().is_none() && self.is_entry(one));
            entries.for_each(|entry| routes.put(entry.clone()));
        }

        let mut update = before.clone();
        let changing = self.new.iter().filter_map(|(key, one)| {
            if self.is_sized_last(one) { open.get(key).filter(|_| self.is_in_stack(one)) } else { Some(one) }
        });
        changing.for_each(|object| update.put(object.clone()));
        [(Stage::Before, before), (Stage::Open, open), (Stage::Routes, routes), (Stage::Update, update)].into()
    }

    pub fn extensions(&self) -> &Extensions {
        &self.settings.extensions
    }

    /// Whether `object` belongs to the stack that takes the traffic.
    pub fn is_in_stack(&self, object: &Object) -> bool {
        self.spec.stack.as_ref().is_some_and(|stack| stack.holds(object))
    }

    /// Whether `object` is in a stack during a handover. Those change with the last stage, when their sizes are known.
    pub fn is_sized_last(&self, object: &Object) -> bool {
        object.stack().is_some() && self.spec.stack.is_some()
    }

    /// Whether requests pass through `object` on their way to a pod.
    pub fn is_entry(&self, object: &Object) -> bool {
        matches!(object.info.role, StackRole::Service | StackRole::ServicePolicy)
            || leads_requests(object, self.extensions())
    }

    /// The objects that the owner has at `stage`. The last stage differs from the one before it as [`Self::last`] says.
    pub fn at(&self, stage: Stage) -> &Manifest {
        &self.stages[&stage.min(Stage::Update)]
    }

    /// The workloads among them.
    pub fn workloads(&self, stage: Stage) -> &[Watched] {
        &self.workloads[&stage.min(Stage::Update)]
    }

    /// The release as it is to be at the end.
    pub fn last(&self, status: &Status) -> Result<Manifest> {
        if Stacks::of(self.new.objects()).newest().is_none() {
            return Ok(self.new.clone());
        }
        let from =
            if let Side::Stack(from) = &self.spec.from { Some((from, status.pace.idle_replicas())) } else { None };
        let switch = self.spec.stack.as_ref().map(|to| Switch { to, from });
        let isolated = self.spec.stack.clone().zip(status.addresses.clone()).into_iter().collect();
        let step = RolloutStep { demand: status.demand.clone(), prepares_for: None, isolated };
        let mut policy = self.settings.policy.clone();
        policy.fails_on_conflicts = self.spec.manager.is_server_side;
        let objects = handover::with_sizes(self.new.objects().to_vec(), switch, step, &policy, self.extensions())?;
        Ok(Manifest::new(objects, self.new.namespace()))
    }

    /// The side that the stack shares the traffic with at `stage`.
    pub fn other_side(&self, stage: Stage) -> &Side {
        if stage >= Stage::Update && self.spec.hands_on() { &self.spec.onward } else { &self.spec.from }
    }

    /// The handover at `percent`.
    pub fn layout(&self, stage: Stage, percent: u32, status: &Status) -> Result<Rc<Layout>> {
        self.layout_for(stage, Traffic { percent, ..Traffic::default() }, status)
    }

    /// The handover for `traffic`.
    pub fn layout_for(&self, stage: Stage, traffic: Traffic, status: &Status) -> Result<Rc<Layout>> {
        let Traffic { percent, has_marked, .. } = traffic;
        let marks = if has_marked { &self.settings.marks[..] } else { &[] };
        let lowest = if percent == 100 && self.spec.reroutes { Stage::Routes } else { Stage::Open };
        let key = (stage.clamp(lowest, Stage::Update), percent, !marks.is_empty());
        let mut layouts = self.layouts.borrow_mut();
        if layouts.inputs.0 != status.demand || layouts.inputs.1 != status.addresses {
            *layouts = Layouts { inputs: (status.demand.clone(), status.addresses.clone()), known: BTreeMap::new() };
        }
        if let Some(known) = layouts.known.get(&key) {
            return Ok(known.clone());
        }
        let layout = Rc::new(self.plan(key.0, status, |handover| handover.at(percent, marks, &mut Log::default()))?);
        layouts.known.insert(key, layout.clone());
        Ok(layout)
    }

    /// Gives `work` the handover of `stage`.
    pub fn plan(&self, stage: Stage, status: &Status, work: impl FnOnce(Handover) -> Result<Layout>) -> Result<Layout> {
        let stack = self.spec.stack.as_ref().ok_or_else(|| Error::new("the rollout's record names no stack"))?;
        let has_left = |key: &Key| stage >= Stage::Update && self.spec.hands_on() && !self.new.has(key);
        let present = self.at(stage).iter().filter(|(key, _)| !has_left(key)).chain(self.temporary.iter());
        // Definitions are large, and lead nowhere.
        let objects: Vec<Object> =
            present.map(|(_, object)| object).filter(|one| !one.is("CustomResourceDefinition")).cloned().collect();
        let is_route = |one: &&Object| one.stack().is_none() && leads_requests(one, self.extensions());
        let routes: Vec<Object> = self.new.objects().iter().filter(is_route).cloned().collect();
        work(Handover {
            objects: &objects,
            stack,
            other: self.other_side(stage),
            routes: &routes,
            demand: &status.demand,
            addresses: status.addresses.as_ref(),
            policy: &self.settings.policy,
            extensions: self.extensions(),
        })
    }
}

fn run_once(manifest: &Manifest, extensions: &Extensions) -> Vec<Key> {
    let index = Index::new(manifest.objects(), extensions);
    let once =
        manifest.keys().iter().enumerate().filter(|(position, _)| runs_once(manifest.objects(), &index, *position));
    once.map(|(_, key)| key.clone()).collect()
}
