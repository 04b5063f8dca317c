//! What one run of the owner writes, holds and removes.

use std::collections::BTreeSet;

use serde_json::Value;

use super::manifests::Manifests;
use super::state::Desired;
use crate::diagnostic::Result;
use crate::kube::{Object, keys, merge};
use crate::release::Stacks;
use crate::rollout::cluster::Live;
use crate::rollout::health::Watched;
use crate::rollout::key::Key;
use crate::rollout::manifest::{self, Manifest};
use crate::rollout::plan::{Stage, Status};

/// The way from the stage that the cluster has to another.
pub struct Change {
    /// The objects of that stage.
    pub goal: Manifest,
    /// Those of them that are written. The others are held as they run.
    pub written: BTreeSet<Key>,
    /// The objects that go.
    pub removed: Vec<Key>,
    /// The hooks that run.
    pub hooks: Vec<Object>,
}

impl Change {
    /// The way to `stage`.
    pub fn to(stage: Stage, manifests: &Manifests, status: &Status) -> Result<Self> {
        let is_forward = stage > status.stage && status.cause().is_none();
        let goal = if stage == Stage::Close { manifests.last(status)? } else { manifests.at(stage).clone() };
        let stages = [Stage::Before, Stage::Open, Stage::Routes, Stage::Update];
        let reached = status.stage.min(stage)..=status.begun.max(stage);
        let present: Vec<&Manifest> =
            stages.iter().filter(|one| reached.contains(one)).map(|one| manifests.at(*one)).collect();

        let is_written = |key: &Key, object: &Object| match stage {
            Stage::Open if is_forward => manifests.early.has(key),
            Stage::Close => true,
            _ if manifests.is_sized_last(object) => false,
            // As in a plain upgrade, this also undoes what people have changed.
            Stage::Update => manifests.new.has(key),
            _ => present.iter().any(|other| other.get(key).is_none_or(|other| !other.root.has_value_of(&object.root))),
        };
        let written = goal.iter().filter(|(key, object)| is_written(key, object)).map(|(key, _)| key.clone()).collect();
        let is_removed =
            |(key, object): &(&Key, &Object)| !goal.has(key) && object.annotation(keys::LEFT_OVER).is_none();
        let removed: BTreeSet<&Key> =
            present.iter().flat_map(|one| one.iter()).filter(is_removed).map(|(key, _)| key).collect();
        let hooks = match stage {
            Stage::Open if is_forward => manifests.hooks[0].clone(),
            Stage::Close => manifests.hooks[1].clone(),
            _ => Vec::new(),
        };
        Ok(Self { written, removed: removed.into_iter().cloned().collect(), hooks, goal })
    }

    /// Whether the owner has nothing to do for `stage`.
    pub fn is_empty(&self, stage: Stage, manifests: &Manifests, status: &Status) -> bool {
        // An owner that keeps its notes in the objects has to see them without the rollout's selectors.
        let is_applied = stage == Stage::Close
            && status.stage == Stage::Update
            && Stacks::of(self.goal.objects()).newest().is_none()
            && (manifests.spec.manager.tracks_objects
                || (manifests.spec.stack.is_none() && !manifests.spec.manager.prunes));
        self.hooks.is_empty() && self.removed.is_empty() && (self.written.is_empty() || is_applied)
    }

    /// The objects to write and those to hold, given how the cluster has them and what the steps have to keep in them.
    pub fn objects(
        &self,
        manifests: &Manifests,
        status: &Status,
        desired: &Desired,
        live: &Live,
    ) -> Result<[Vec<Object>; 2]> {
        let workloads = Watched::all(&self.goal, manifests.extensions());
        // Each run would start a Job again that its time to live has removed.
        let first_stage = if manifests.spec.stack.is_some() { Stage::Open } else { Stage::Update };
        let (mut written, mut held) = (Vec::new(), Vec::new());
        for (key, object) in self.goal.iter() {
            let present = live.get(key);
            let has_run = manifests.once.contains(key)
                && (present.is_some()
                    || manifests.spec.undo.is_some()
                    || status.cause().is_some()
                    || status.stage >= first_stage);
            let is_left_over = object.annotation(keys::LEFT_OVER).is_some() && !manifests.spec.manager.tracks_objects;
            if self.written.contains(key) && !has_run && !(is_left_over && present.is_some()) {
                let mut value = desired.overlaid(key, object.root.to_json());
                let workload = workloads.iter().find(|one| one.key == *key && one.stacks.is_empty());
                if let Some(replicas) = workload.and_then(|one| kept_size(one, status, present)) {
                    value["spec"]["replicas"] = replicas.into();
                }
                if is_left_over
                    && let Some(annotations) = value.pointer_mut("/metadata/annotations").and_then(Value::as_object_mut)
                {
                    annotations.remove(keys::LEFT_OVER);
                }
                written.push(manifest::object(&value, manifests.extensions())?);
            } else if let Some(present) = present {
                let form = merge::for_the_api(desired.objects.get(key).unwrap_or(object));
                let mut value = desired.overlaid(key, merge::as_it_runs(&form, present));
                if self.written.contains(key) && has_run {
                    value["metadata"] = form["metadata"].clone();
                }
                held.push(manifest::object(&value, manifests.extensions())?);
            }
        }
        Ok([written, held])
    }
}

/// The size that an HPA or a person has given `workload`, where the chart's `replicas` would take it away.
fn kept_size(workload: &Watched, status: &Status, present: Option<&Value>) -> Option<u32> {
    let written = workload.replicas?;
    let needs = status.demand.by_workload();
    let need = needs.get(&workload.base).first().copied()?;
    let running = present.and_then(|live| live["spec"]["replicas"].as_u64()).filter(|pods| *pods > 0);
    let pods = running.map_or(need.pods, |pods| pods as u32);
    if workload.autoscaler.is_some() {
        return (written > 0 && pods > 0).then(|| pods.clamp(workload.pods.0, workload.pods.1));
    }
    // Going back from another size, the cluster has that one.
    let pods = if status.begun >= Stage::Update && status.cause().is_some() { need.pods } else { pods };
    (need.chart_replicas == Some(written) && (pods > 0 || workload.is_worker || status.cause().is_some()))
        .then_some(pods)
}
