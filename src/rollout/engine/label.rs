//! Giving the pods of one of the chart's own Deployments their label, with no restart.
//!
//! The controller finds its ReplicaSet by comparing pod templates. So the Deployment is paused, until it and all its
//! ReplicaSets have the label. Later pods inherit it, whatever people do with kubectl.

use serde_json::{Value, json};

use super::state::Engine;
use crate::kube::keys;
use crate::rollout::halt::Halt;
use crate::rollout::health::{Problem, pod};
use crate::rollout::key::Key;

impl Engine<'_, '_> {
    /// Does the next part of it. Returns what is left to wait for.
    pub(super) fn label(&mut self, key: &Key) -> Result<Option<Problem>, Halt> {
        let Some(live) = self.fleet.workload(key).cloned() else { return Ok(None) };
        let waiting = Some(Problem::of(key, format!("the pods of {key} are being labelled")));
        let is_seen =
            pod::number(&live["status"]["observedGeneration"]) >= pod::number(&live["metadata"]["generation"]);
        let needs_label = lacks_label(&live["spec"]["template"]);
        if needs_label && live["spec"]["paused"] != true {
            self.world.doing(format!("labelling the pods of {key}, which restarts none"));
            self.edit(key, &live, |deployment| pause(deployment, true))?;
            return Ok(waiting);
        }
        if needs_label && !is_seen {
            return Ok(waiting);
        }
        let label = json!({"metadata": {"labels": {keys::ORIGINAL: "true"}}});
        let in_template = json!({"spec": {"template": label}});
        let sets = self.fleet.replica_sets(key).iter().filter(|set| lacks_label(&set["spec"]["template"]));
        let sets = sets.map(|set| (Key::new("apps/v1", "ReplicaSet", &key.namespace, pod::name(set)), &in_template));
        let pods = self.fleet.pods(key).filter(|pod| lacks_label(pod) && pod::is_running(pod));
        let pods = pods.map(|pod| (Key::new("v1", "Pod", &key.namespace, pod::name(pod)), &label));
        let patches: Vec<(Key, &Value)> =
            sets.chain(pods).chain(needs_label.then(|| (key.clone(), &in_template))).collect();
        for (key, patch) in &patches {
            self.patch(key, patch)?;
        }
        let is_ours_to_resume = live["metadata"]["labels"][keys::PAUSED].is_string();
        // A further round gives the controllers time to see the patches, before a Service depends on them.
        if !patches.is_empty() || (is_ours_to_resume && !is_seen) {
            return Ok(waiting);
        }
        if is_ours_to_resume {
            self.edit(key, &live, |deployment| pause(deployment, false))?;
        }
        Ok(None)
    }
}

fn lacks_label(holder: &Value) -> bool {
    holder["metadata"]["labels"][keys::ORIGINAL] != "true"
}

/// Pauses or resumes `deployment`, so that a plain `kubectl apply` resumes it too.
fn pause(deployment: &mut Value, is_paused: bool) {
    let patch = json!({"metadata": {"labels": {keys::PAUSED: is_paused.then_some("true")}}, "spec": {"paused": is_paused.then_some(true)}});
    let note = deployment.pointer_mut("/metadata/annotations").and_then(|all| all.get_mut(keys::LAST_APPLIED));
    if let Some(note) = note
        && let Some(mut applied) = note.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok())
    {
        json_patch::merge(&mut applied, &patch);
        *note = format!("{applied}\n").into();
    }
    json_patch::merge(deployment, &patch);
}
