//! The two versions of a rollout, and how the cluster has them.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::compare;
use crate::diagnostic::Result;
use crate::kube::{Extensions, Index, Object, keys, merge, used_configs};
use crate::release::model::{Demand, Need, overlay, runs_once};
use crate::release::{Release, Workload};
use crate::rollout::cluster::{self, Live};
use crate::rollout::key::Key;
use crate::rollout::manifest::{self, Manifest};
use crate::rollout::revision::{self, PRE_UPGRADE, Revision};
use crate::rollout::world::World;

/// What a new version changes about a workload.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// It is new, or has another pod template.
    Template,
    /// Only a ConfigMap or Secret that its pods use has other data.
    Configuration,
}

/// The release as it is, and as it is to be.
pub struct Pair<'a> {
    pub revisions: [Revision; 2],
    pub old: Manifest,
    pub new: Manifest,
    /// The model of the old manifest.
    pub release: Release,
    /// The new version's hooks.
    pub hooks: Vec<Object>,
    /// The objects of both, and the hooks that stay in the cluster.
    pub live: Live,
    /// What the cluster has otherwise than the old manifest says, and those hooks.
    pub found: Manifest,
    /// The links among the new objects.
    pub index: Index,
    pub extensions: &'a Extensions,
}

impl<'a> Pair<'a> {
    /// Reads the objects of both revisions from the cluster.
    pub fn read(world: World, old: Revision, new: Revision, extensions: &'a Extensions) -> Result<Self> {
        let mut pair = Self {
            old: old.manifest(world.namespace, extensions)?,
            new: new.manifest(world.namespace, extensions)?,
            hooks: new.hooks(extensions)?,
            revisions: [old, new],
            release: Release::default(),
            live: Live::new(),
            found: Manifest::new([], world.namespace),
            index: Index::new(&[], extensions),
            extensions,
        };
        pair.index = Index::new(pair.new.objects(), extensions);
        pair.release = Release::read(pair.old.objects().to_vec(), extensions)?;
        let stays = |hook: &&Object| revision::runs_on(hook, PRE_UPGRADE) && !hook.is("Job") && !hook.is("Pod");
        let hooks = pair.hooks.iter().filter(stays).map(|hook| pair.new.key(hook));
        let hooks: Vec<Key> = hooks.filter(|key| !pair.new.has(key)).collect();
        let keys = pair.new.keys().iter().chain(pair.old.keys()).chain(&hooks);
        pair.live = world.ask(|cluster| cluster::read(cluster, keys.clone()))?;

        for (key, object) in pair.old.iter().filter(|(_, one)| one.stack().is_none()) {
            if let Some(running) = pair.live.get(key).and_then(|live| as_found(object, live)) {
                pair.found.put(manifest::object(&running, extensions)?);
            }
        }
        for live in hooks.iter().filter_map(|key| pair.live.get(key)) {
            pair.found.put(manifest::object(&merge::without_status(live), extensions)?);
        }
        [&pair.old, &pair.new, &pair.found].into_iter().for_each(|manifest| world.host.hide(manifest.objects()));
        world.host.hide(&pair.hooks);
        Ok(pair)
    }

    /// An object of the old version, as it runs. Nothing if the cluster lacks it.
    pub fn before(&self, key: &Key) -> Option<&Object> {
        self.found.get(key).or(self.old.get(key)).filter(|_| self.live.contains_key(key))
    }

    /// Whether applying `object` changes more than its labels and annotations.
    pub fn differs(&self, key: &Key, object: &Object) -> bool {
        let content = |object: &Object| {
            let mut value = merge::for_the_api(object);
            let mut metadata = value["metadata"].take();
            // What a ServiceAccount grants is in its annotations.
            let annotations = metadata["annotations"].as_object_mut().filter(|_| object.is("ServiceAccount"));
            let mut annotations = annotations.map(std::mem::take).unwrap_or_default();
            annotations.retain(|key, _| !key.starts_with(keys::PREFIX));
            value["metadata"] = annotations.into();
            value
        };
        self.before(key).is_none_or(|before| content(before) != content(object))
    }

    /// The ConfigMaps and Secrets of the new version that the pods of `workload` use, and whose data changes.
    pub fn changed_configs(&self, workload: &Object) -> Vec<Key> {
        let namespace = self.new.key(workload).namespace;
        let used = used_configs(workload).into_iter().map(|(kind, name)| Key::new("v1", kind, &namespace, &name));
        let has_changed = |key: &Key| {
            let new = self
                .new
                .get(key)
                .or(self.hooks.iter().find(|hook| revision::runs_on(hook, PRE_UPGRADE) && self.new.key(hook) == *key));
            new.is_some_and(|new| self.before(key).is_none_or(|old| old.data() != new.data()))
        };
        used.filter(has_changed).collect()
    }

    /// The new version's workloads that keep running, and that change.
    pub fn changes(&self) -> BTreeMap<Key, Change> {
        let mut changes = BTreeMap::new();
        for workload in Workload::all(self.new.objects(), &self.index) {
            let (key, object) = (&self.new.keys()[workload.position], &self.new.objects()[workload.position]);
            if self.before(key).is_none_or(|old| !compare::templates(old, object, &[]).is_empty()) {
                changes.insert(key.clone(), Change::Template);
            } else if !self.changed_configs(object).is_empty() {
                changes.insert(key.clone(), Change::Configuration);
            }
        }
        changes
    }

    /// The new version's objects that run once, and that the cluster lacks.
    pub fn unstarted(&self) -> impl Iterator<Item = (&Key, &Object)> {
        let once =
            self.new.iter().enumerate().filter(|(position, _)| runs_once(self.new.objects(), &self.index, *position));
        once.map(|(_, pair)| pair).filter(|(key, _)| !self.live.contains_key(key))
    }

    /// How many pods all the traffic takes.
    pub fn demand(&self) -> Demand {
        let (release, mut needs) = (&self.release, Vec::new());
        for workload in Workload::all(&release.objects, &Index::new(&release.objects, self.extensions)) {
            let key = self.old.key(&release.objects[workload.position]);
            let serves = workload.stacks.is_empty() || release.live().is_some_and(|live| workload.is_in(live));
            let Some(live) = self.live.get(&key).filter(|_| serves && workload.can_scale) else { continue };
            let running = live["spec"]["replicas"].as_u64().unwrap_or(1) as u32;
            let written = self.old.get(&key).and_then(|object| object.root.number_at("spec.replicas"));
            let id = workload.id.to_string();
            let pods = match workload.autoscaler {
                Some(_) if running > 0 => running.max(release.state.demand.get(&id).copied().unwrap_or(0)),
                // A size that a split has written says nothing about all the traffic.
                None if written == Some(running) && !workload.stacks.is_empty() => {
                    release.state.kept.get(&id).map_or(workload.pods().0, |kept| kept.pods)
                }
                _ => running,
            };
            needs.push(Need { workload: workload.base, pods, chart_replicas: workload.replicas });
        }
        Demand(needs)
    }
}

/// `object` with the values that people have given it in the cluster, if there are any.
fn as_found(object: &Object, live: &Value) -> Option<Value> {
    let mut object = object.clone();
    overlay::take_off(&mut object).ok()?;
    let written = merge::for_the_api(&object);
    let mut live = live.clone();
    if object.info.has_replicas {
        // Sizes are kept as the demand.
        live["spec"]["replicas"] = written["spec"]["replicas"].clone();
    }
    if let Some(selector) = live.pointer_mut("/spec/selector").and_then(Value::as_object_mut) {
        selector.remove(keys::ORIGINAL);
    }
    if object.is("Service") && !live["spec"]["selector"][keys::STACK_VERSION].is_null() {
        // A rollout whose record is gone has left it so.
        live["spec"]["selector"] = written["spec"]["selector"].clone();
    }
    let has_drifted = !manifest::is_within(&written, &live)
        || (object.is("Service") && live["spec"]["selector"] != written["spec"]["selector"]);
    has_drifted.then(|| merge::as_it_runs(&written, &live))
}

/// Whether the pods of two manifests differ.
pub fn is_another_version(then: &Manifest, now: &Manifest) -> bool {
    let differs = |(key, object): (&Key, &Object)| match now.get(key) {
        Some(other) if object.is_workload() => !compare::templates(object, other, &[]).is_empty(),
        Some(other) => object.data() != other.data(),
        None => object.is_workload() && !object.is("Job"),
    };
    then.iter().any(differs)
}
