//! What kubectl has applied. It keeps no manifest, so that is read from the cluster.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::diagnostic::Error;
use crate::kube::{Object, keys, merge, used_configs};
use crate::rollout::manifest::{self, Manifest};
use crate::rollout::owner::Manager;
use crate::rollout::revision::Revision;
use crate::rollout::{Cluster, Halt, Key, cluster};

/// The objects in the cluster that the streams `last` or `next` name. The configuration that their pods use, and that
/// `--prune` can take although neither names it, is among the spares.
pub fn read(cluster: &dyn Cluster, last: &Manifest, next: &Manifest, manager: &Manager) -> Result<Revision, Halt> {
    let live = cluster::read(cluster, next.keys().iter().chain(last.keys()))?;
    let mut applied = Manifest::new([], next.namespace());
    for (key, named) in next.iter().chain(last.iter()) {
        let Some(live) = live.get(key) else { continue };
        if let Some(release) = live["metadata"]["annotations"]["meta.helm.sh/release-name"].as_str() {
            let help = format!("roll out its chart, with `stackstamp rollout {release} CHART`");
            return Err(Error::new(format!("{key} belongs to the Helm release {release}")).help(help).into());
        }
        let mut value = as_applied(live, &merge::for_the_api(named), manager);
        json_patch::merge(&mut value, &json!({"metadata": {"namespace": next.get(key).unwrap_or(named).namespace()}}));
        // The last rollout may have applied a size that somebody had set, in the place of its stream's.
        let replicas = last.get(key).map(|one| one.root.to_json()["spec"]["replicas"].take());
        if let Some(replicas) = replicas.filter(|own| own.is_number() && value["spec"]["replicas"].is_number()) {
            value["spec"]["replicas"] = replicas;
        }
        let mut object = Object::from_json(&value)?;
        if !next.has(key) && named.annotation(keys::LEFT_OVER).is_some() {
            object.annotate(keys::LEFT_OVER, "true")?;
        }
        applied.put(object);
    }
    let mut used = BTreeSet::new();
    for (key, object) in applied.iter() {
        used.extend(used_configs(object).into_iter().map(|(kind, name)| Key::new("v1", kind, &key.namespace, &name)));
    }
    used.retain(|key| !applied.has(key));
    let mut spares = Vec::new();
    for live in cluster::read(cluster, &used)?.values() {
        if last_applied(live).is_some() || fields_of(live, |entry| entry["manager"] == manager.name.as_str()).is_some()
        {
            spares.push(Object::from_json(&as_applied(live, &Value::Null, manager))?);
        }
    }
    let mut revision = Revision::of(applied.objects());
    revision.release["spares"] = manifest::text(&spares).into();
    Ok(revision)
}

fn last_applied(live: &Value) -> Option<Value> {
    serde_json::from_str(live["metadata"]["annotations"][keys::LAST_APPLIED].as_str()?).ok().filter(Value::is_object)
}

/// The fields of `live` that the managers which are `wanted` have, if there are any.
fn fields_of(live: &Value, wanted: impl Fn(&Value) -> bool) -> Option<Value> {
    let entries = live["metadata"]["managedFields"]
        .as_array()?
        .iter()
        .filter(|entry| entry["subresource"].is_null() && wanted(entry));
    entries.map(|entry| entry["fieldsV1"].clone()).reduce(|mut all, fields| {
        json_patch::merge(&mut all, &fields);
        all
    })
}

/// `live` with only the fields that were applied. `named` is the same object in a stream.
fn as_applied(live: &Value, named: &Value, manager: &Manager) -> Value {
    let by_manager =
        fields_of(live, |entry| entry["manager"] == manager.name.as_str() && entry["operation"] == "Apply");
    let mut value = match (by_manager, last_applied(live)) {
        (None, Some(applied)) => applied,
        (fields, _) => {
            // Somebody else has made it, and kubectl is about to take it over as it is.
            let fields = fields.or_else(|| {
                fields_of(live, |entry| entry["manager"] != "stackstamp" && entry["manager"] != "kubectl-rollout")
            });
            let mut value =
                merge::extract(live, Some(&fields.unwrap_or_else(|| json!({"f:metadata": {"f:name": {}}}))), named);
            // An HPA or `kubectl scale` takes this field over, and a default makes it seem written.
            if live["spec"]["replicas"].is_number() {
                json_patch::merge(&mut value, &json!({"spec": {"replicas": named["spec"]["replicas"]}}));
            }
            value
        }
    };
    let metadata = json!({"name": live["metadata"]["name"], "namespace": live["metadata"]["namespace"]});
    json_patch::merge(
        &mut value,
        &json!({"apiVersion": live["apiVersion"], "kind": live["kind"], "metadata": metadata}),
    );
    value.pointer_mut("/metadata/annotations").and_then(|all| all.as_object_mut()?.remove(keys::LAST_APPLIED));
    value
}
