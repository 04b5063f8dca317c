//! What kubectl has applied. It keeps no manifest, so that is read from the cluster.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::diagnostic::{Error, Result};
use crate::kube::{Extensions, Object, keys, used_configs};
use crate::rollout::key::Key;
use crate::rollout::lock::Lock;
use crate::rollout::record::Applier;
use crate::rollout::store;
use crate::rollout::world::FIRST_PATIENCE;

/// The objects in the cluster that `goal` or the last rollout name. Nothing if none of them is there.
pub fn read(lock: &Lock, goal: &[Object], extensions: &Extensions) -> Result<Option<Vec<Object>>> {
    let (world, last) = (lock.world, lock.stored.manifest(store::APPLIED, extensions)?.unwrap_or_default());
    let mut wanted: Vec<(Key, Option<&Object>)> =
        last.iter().chain(goal).rev().map(|one| (Key::of(one, world.namespace), Some(one))).collect();
    let (mut found, mut used) = (BTreeMap::new(), Vec::new());
    while let Some((key, named)) = wanted.pop().or_else(|| used.pop()) {
        if found.contains_key(&key) {
            continue;
        }
        let Some(live) = world.retry(FIRST_PATIENCE, || Ok(world.cluster.get(&key)?))? else { continue };
        if let Some(release) = live["metadata"]["annotations"]["meta.helm.sh/release-name"].as_str() {
            match named {
                Some(_) => {
                    let help = format!("roll out its chart, with `stackstamp rollout {release} CHART`");
                    return Err(Error::new(format!("{key} belongs to the Helm release {release}")).help(help));
                }
                None => continue,
            }
        }
        let Some(value) = as_applied(&live, named, &world.owner.applier()) else { continue };
        let mut object = Object::from_json(&value)?;
        object.learn(extensions);
        let configs = used_configs(&object).into_iter();
        used.extend(configs.map(|(kind, name)| (Key::new("v1", kind, &key.namespace, &name), None)));
        if named.is_none() {
            // `--prune` can take it, and the old pods would need it again after a rollback.
            object.annotate(keys::LEFT_OVER, "true")?;
        }
        found.insert(key, object);
    }
    let objects: Vec<Object> = found.into_values().collect();
    world.host.hide(&objects);
    Ok(objects.iter().any(|object| !object.is("Namespace")).then_some(objects))
}

/// The release before the last rollout. What no stream has named is in it only if the cluster has lost it.
pub fn previous(lock: &Lock, extensions: &Extensions) -> Result<Option<Vec<Object>>> {
    let (world, Some(stored)) = (lock.world, lock.stored.manifest(store::PREVIOUS, extensions)?) else {
        return Ok(None);
    };
    let mut objects = Vec::new();
    for mut object in stored {
        let key = Key::of(&object, world.namespace);
        let is_named = object.annotation(keys::LEFT_OVER).is_none();
        if is_named || world.retry(FIRST_PATIENCE, || Ok(world.cluster.get(&key)?))?.is_none() {
            object.remove_annotation(keys::LEFT_OVER);
            objects.push(object);
        }
    }
    Ok(Some(objects))
}

/// `live` with only the fields that kubectl has written. `named` is the same object in a manifest.
fn as_applied(live: &Value, named: Option<&Object>, applier: &Applier) -> Option<Value> {
    let is_kubectl = |entry: &&Value| {
        let manager = entry["manager"].as_str().unwrap_or_default();
        let is_named =
            matches!(applier, Applier::Kubectl(flags) if flags.contains(&format!("--field-manager={manager}")));
        // A restart's annotation is no part of any version.
        entry["subresource"].is_null() && (is_named || (manager.starts_with("kubectl") && manager != "kubectl-rollout"))
    };
    let entries = live["metadata"]["managedFields"].as_array().map_or(&[][..], Vec::as_slice);
    let mut own: Vec<&Value> = entries.iter().filter(is_kubectl).collect();
    if own.is_empty() {
        // Somebody else has made it. If a manifest names it, kubectl is about to take it over as it is.
        named?;
        own = entries.iter().filter(|entry| entry["subresource"].is_null()).collect();
    }
    let mut fields = Value::Object(Map::new());
    own.iter().for_each(|entry| json_patch::merge(&mut fields, &entry["fieldsV1"]));
    let last_applied = live["metadata"]["annotations"][keys::LAST_APPLIED].as_str();
    let last_applied = last_applied.and_then(|text| serde_json::from_str::<Value>(text).ok());
    let mut value = extract(live, Some(&fields), last_applied.as_ref().unwrap_or(&Value::Null));
    for field in ["/apiVersion", "/kind"] {
        value[&field[1..]] = live.pointer(field).cloned().unwrap_or_default();
    }
    value["metadata"]["name"] = live["metadata"]["name"].clone();
    let metadata = value["metadata"].as_object_mut()?;
    match live["metadata"].get("namespace").filter(|_| named.is_none_or(|named| named.namespace().is_some())) {
        Some(namespace) => metadata.insert("namespace".into(), namespace.clone()),
        None => metadata.remove("namespace"),
    };
    metadata.get_mut("annotations").and_then(|all| all.as_object_mut()?.remove(keys::LAST_APPLIED));
    let is_exact = last_applied.is_some();
    // An HPA or `kubectl scale` takes this field over, and a default makes it seem written.
    let written = last_applied.or_else(|| Some(named?.root.to_json())).filter(|_| live["spec"]["replicas"].is_number());
    if let (Some(written), Some(spec)) = (written, value.get_mut("spec").and_then(Value::as_object_mut)) {
        match written["spec"].get("replicas") {
            Some(replicas) if is_exact || !spec.contains_key("replicas") => {
                drop(spec.insert("replicas".into(), replicas.clone()))
            }
            Some(_) => {}
            None => drop(spec.remove("replicas")),
        }
    }
    Some(value)
}

/// The parts of `value` that a tree of managed `fields` names, or that were `applied`. Whoever changes a field takes it
/// over, a step too, and a client-side apply does not take it back.
fn extract(value: &Value, fields: Option<&Value>, applied: &Value) -> Value {
    let inner = fields.and_then(Value::as_object).filter(|fields| fields.keys().any(|key| key != "."));
    match (value, inner) {
        (_, None) if fields.is_some() => value.clone(),
        (Value::Object(entries), _) => {
            let own = entries.iter().filter_map(|(key, entry)| {
                let fields = inner.and_then(|fields| fields.get(&format!("f:{key}")));
                (fields.is_some() || !applied[key].is_null())
                    .then(|| (key.clone(), extract(entry, fields, &applied[key])))
            });
            Value::Object(own.collect())
        }
        (Value::Array(items), Some(fields)) => {
            let own = items.iter().filter_map(|item| {
                let (key, fields) = fields.iter().find(|(key, _)| is_item(key, item))?;
                let applied = applied.as_array().and_then(|items| items.iter().find(|item| is_item(key, item)));
                Some(extract(item, Some(fields), applied.unwrap_or(&Value::Null)))
            });
            own.collect()
        }
        _ => value.clone(),
    }
}

/// Whether a key of managed fields, such as `k:{"name":"web"}` or `v:"a"`, means `item`.
fn is_item(key: &str, item: &Value) -> bool {
    match key.split_once(':').and_then(|(form, json)| Some((form, serde_json::from_str::<Value>(json).ok()?))) {
        Some(("k", Value::Object(keys))) => keys.iter().all(|(key, value)| item[key] == *value),
        Some(("v", value)) => value == *item,
        _ => false,
    }
}
