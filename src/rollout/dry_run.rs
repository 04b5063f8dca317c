//! Asking the API server whether it would take an object, without changing it.

use serde_json::{Value, json};

use super::cluster::{Cluster, Failure, Form, Patch};
use super::key::Key;
use super::owner::Manager;
use crate::kube::{Object, merge};

/// Why `new` cannot be applied in the place of `old`, to an object that the cluster has as `live`.
pub fn refusal(
    cluster: &dyn Cluster,
    key: &Key,
    old: Option<&Object>,
    new: &Object,
    live: Option<&Value>,
) -> Result<Option<String>, Failure> {
    let new = merge::for_the_api(new);
    let (form, body) = match live {
        None => (Form::ForcedApply, new),
        Some(live) => {
            let merged = merge::three_way(&old.map(merge::for_the_api).unwrap_or_default(), &new, live);
            (Form::Merge, merge::patch_between(live, &merged))
        }
    };
    if body == json!({}) {
        return Ok(None);
    }
    match cluster.patch(key, Patch { is_dry_run: true, ..Patch::by("stackstamp", form) }, &body) {
        // It needs something else that the same run creates.
        Err(Failure { code, message }) if code == 404 || message.contains("not found") => Ok(None),
        Err(Failure { code: 403 | 422, message }) => Ok(Some(message)),
        // Only the owner can tell whether it would fail on that: its own merge keeps more of the cluster's object.
        Err(Failure { code: 400, .. }) | Ok(_) => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// The conflict on which a server-side apply of `new` would fail. Sizes are left out, since a rollout keeps them.
pub fn conflict(
    cluster: &dyn Cluster,
    key: &Key,
    new: &Object,
    live: &Value,
    manager: &Manager,
) -> Result<Option<String>, Failure> {
    let entries = live["metadata"]["managedFields"].as_array().into_iter().flatten();
    let is_foreign = |entry: &Value| entry["manager"] != manager.name.as_str() && entry["subresource"].is_null();
    if !entries.into_iter().any(is_foreign) {
        return Ok(None);
    }
    let mut body = merge::for_the_api(new);
    json_patch::merge(&mut body, &manager.marks);
    if !body["spec"]["replicas"].is_null() {
        body["spec"]["replicas"] = live["spec"]["replicas"].clone();
    }
    match cluster.patch(key, Patch { is_dry_run: true, ..Patch::by(&manager.name, Form::Apply) }, &body) {
        // The owner takes over what it has written on the client's side, and what a rollout has.
        Err(Failure { code: 409, message }) => {
            let names = message.split("with \"").skip(1).filter_map(|rest| rest.split('"').next());
            let is_foreign = names.into_iter().any(|name| name != manager.name && name != "stackstamp");
            Ok(is_foreign.then_some(message))
        }
        Err(failure @ Failure { code: 0 | 429 | 500.., .. }) => Err(failure),
        _ => Ok(None),
    }
}
