//! The writes that take the objects from any of several states to one, each in its part of a move.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::course::stage::{Desired, Role, Stage};
use super::key::Key;
use super::record::Part;
use crate::routing;

/// One write.
#[derive(Debug)]
pub struct Change {
    pub key: Key,
    pub part: Part,
    /// The object as it is to be.
    pub desired: Desired,
    /// The same as a merge patch, which leaves alone what others have written.
    pub patch: Value,
    /// Whether it may not exist yet.
    pub is_new: bool,
}

/// The changes from any of the `written` states to `target`, in the order to write them in. Nothing is deleted.
pub fn between(written: &[&Stage], target: &Stage) -> Vec<Change> {
    let mut stale_canaries = BTreeMap::new();
    for (key, desired) in written.iter().flat_map(|stage| &stage.objects) {
        if desired.is_canary && !target.objects.contains_key(key) {
            let mut idle = desired.clone();
            routing::at_weight_zero(&mut idle.value);
            stale_canaries.insert(key, idle);
        }
    }
    let all = target.objects.iter().chain(stale_canaries.iter().map(|(key, desired)| (*key, desired)));
    let mut changes = Vec::new();
    for (key, desired) in all.filter(|(_, desired)| desired.role != Role::RunsOnce) {
        let earlier: Vec<&Desired> = written.iter().filter_map(|stage| stage.objects.get(key)).collect();
        let is_stale = stale_canaries.contains_key(key);
        let is_new = earlier.len() < written.len() && !is_stale;
        let mut patch = if is_new { desired.value.clone() } else { json!({}) };
        earlier.iter().for_each(|earlier| add_difference(&mut patch, &earlier.value, &desired.value));
        keep_replicas(&mut patch, &earlier);
        if patch != json!({}) {
            let part = part_of(desired, &earlier, &patch, written, target);
            changes.push(Change { key: key.clone(), part, desired: desired.clone(), patch, is_new });
        }
    }
    changes.sort_by_key(|change| change.desired.role);
    changes
}

fn part_of(desired: &Desired, earlier: &[&Desired], patch: &Value, written: &[&Stage], target: &Stage) -> Part {
    let shrinks = |other: &&Desired| other.size.0 > desired.size.0 || other.size.1 > desired.size.1;
    let is_unpaused = !desired.holds_pin && earlier.iter().any(|other| other.holds_pin);
    let is_update = written.iter().any(|stage| stage.is_updated != target.is_updated);
    match desired.role {
        Role::Workload | Role::Autoscaler if is_update && !desired.is_in_stack => Part::Grow,
        Role::Workload | Role::Autoscaler if is_unpaused || earlier.iter().any(shrinks) => Part::Shrink,
        Role::Workload | Role::Autoscaler => Part::Grow,
        Role::Route => Part::Route,
        _ if desired.is_in_stack => Part::Grow,
        Role::InnerService | Role::Service if earlier.is_empty() => Part::Grow,
        // Only our annotations change, which must not hold up the traffic.
        Role::InnerService | Role::Service if patch.get("spec").is_none() => Part::Shrink,
        Role::InnerService => inner_part(written, target),
        Role::Other if is_update => Part::Grow,
        Role::Service | Role::Other | Role::RunsOnce => Part::Route,
    }
}

/// Pods without aliases call the original inner Services. Those have to be of their own version for as long as these
/// pods answer requests, and so change before they gain the traffic, or after they have lost it.
fn inner_part(written: &[&Stage], target: &Stage) -> Part {
    let goes_to_stack = target.is_on_stack && written.iter().any(|stage| !stage.is_on_stack);
    let loser_is_isolated = if goes_to_stack { target.is_old_isolated } else { target.is_new_isolated };
    if loser_is_isolated { Part::Grow } else { Part::Shrink }
}

/// Adds to the merge `patch` what turns `from` into `to`.
fn add_difference(patch: &mut Value, from: &Value, to: &Value) {
    let (Value::Object(from), Value::Object(to), Value::Object(patch)) = (from, to, patch) else { return };
    let nothing = Value::Object(Map::new());
    for (field, old) in from {
        // Others write labels and annotations too.
        let new = to.get(field).or(matches!(field.as_str(), "labels" | "annotations").then_some(&nothing));
        match new {
            Some(new) if new == old => {}
            Some(new) if new.is_object() && old.is_object() => {
                let inner = patch.entry(field).or_insert_with(|| nothing.clone());
                add_difference(inner, old, new);
                if *inner == nothing {
                    patch.remove(field);
                }
            }
            _ => drop(patch.insert(field.clone(), new.cloned().unwrap_or_default())),
        }
    }
    for (field, new) in to.iter().filter(|(field, _)| !from.contains_key(*field)) {
        json_patch::merge(patch.entry(field).or_insert(Value::Null), new);
    }
}

/// Taking `replicas` out sets a workload to one pod, which is right only for one that had none.
fn keep_replicas(patch: &mut Value, earlier: &[&Desired]) {
    let was_stopped = earlier.iter().any(|other| other.value["spec"]["replicas"] == 0);
    if let Some(spec) = patch.get_mut("spec").and_then(Value::as_object_mut)
        && spec.get("replicas").is_some_and(Value::is_null)
        && !was_stopped
    {
        spec.remove("replicas");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_patch_leads_from_each_state_to_the_target_and_keeps_what_others_wrote() {
        let states = [
            json!({"metadata": {"annotations": {"ours": "1"}}, "spec": {"selector": {"app": "a", "pin": "x"}}}),
            json!({"metadata": {}, "spec": {"selector": {"app": "a", "stack": "v2"}, "ports": [1]}}),
            json!({"metadata": {}, "spec": {}}),
        ];
        let target = json!({"metadata": {}, "spec": {"selector": {"app": "a"}, "ports": [2]}});
        let mut patch = json!({});
        states.iter().for_each(|state| add_difference(&mut patch, state, &target));
        for mut live in states {
            json_patch::merge(&mut live, &json!({"metadata": {"annotations": {"theirs": "1"}}}));
            json_patch::merge(&mut live, &patch);
            assert_eq!(live, json!({"metadata": {"annotations": {"theirs": "1"}}, "spec": target["spec"]}));
        }
    }
}
