//! Writing to the release's objects, in a way that the owner's later runs have no conflict with.

use serde_json::{Value, json};

use super::state::Engine;
use crate::kube::merge;
use crate::rollout::cluster::{Form, Patch};
use crate::rollout::halt::Halt;
use crate::rollout::key::Key;

impl Engine<'_, '_> {
    /// Creates `object` as the owner would.
    pub(super) fn create_as_owner(&mut self, key: &Key, mut object: Value) -> Result<Value, Halt> {
        self.fence()?;
        let manager = &self.manifests.spec.manager;
        json_patch::merge(&mut object, &manager.marks);
        Ok(if manager.is_server_side {
            self.world.cluster.patch(key, Patch::by(&manager.name, Form::ForcedApply), &object)?
        } else {
            self.world.cluster.create(key, &object, &manager.name)?
        })
    }

    /// Makes `change` to `live` as the owner, and returns the object as it is then.
    pub(super) fn edit(&mut self, key: &Key, live: &Value, change: impl Fn(&mut Value)) -> Result<Value, Halt> {
        self.fence()?;
        let (cluster, manager) = (self.world.cluster, &self.manifests.spec.manager.name);
        let mut live = live.clone();
        if let Some(mut own) = applied_by(manager, &live) {
            change(&mut own);
            live = cluster.patch(key, Patch::by(manager, Form::ForcedApply), &own)?;
        }
        // After an apply, what is left are fields to remove that others have written.
        let mut wanted = live.clone();
        change(&mut wanted);
        let mut patch = merge::patch_between(&live, &wanted);
        if patch == json!({}) {
            return Ok(live);
        }
        // A merge patch replaces a list whole, and this one is made from the object as it was read.
        if patch["spec"]["ports"].is_array() {
            patch["metadata"]["resourceVersion"] = live["metadata"]["resourceVersion"].clone();
        }
        Ok(cluster.patch(key, Patch::by(manager, Form::Merge), &patch)?)
    }

    /// Patches a field that no manifest has, and that is to outlast the owner's runs.
    pub(super) fn patch(&mut self, key: &Key, patch: &Value) -> Result<(), Halt> {
        self.fence()?;
        match self.world.cluster.patch(key, Patch::MERGE, patch) {
            Err(failure) if failure.code != 404 => Err(failure.into()),
            _ => Ok(()),
        }
    }

    pub(super) fn delete(&mut self, key: &Key, uid: Option<&str>) -> Result<(), Halt> {
        self.fence()?;
        Ok(self.world.cluster.delete(key, uid)?)
    }
}

/// What `manager` has applied of `live` on the server's side. A patch under its name would count as another manager's.
fn applied_by(manager: &str, live: &Value) -> Option<Value> {
    let is_its =
        |entry: &&Value| entry["manager"] == manager && entry["operation"] == "Apply" && entry["subresource"].is_null();
    let entry = live["metadata"]["managedFields"].as_array()?.iter().find(is_its)?;
    let mut own = merge::extract(live, Some(&entry["fieldsV1"]), &Value::Null);
    let identity =
        json!({"apiVersion": live["apiVersion"], "kind": live["kind"], "metadata": {"name": live["metadata"]["name"]}});
    json_patch::merge(&mut own, &identity);
    Some(own)
}
