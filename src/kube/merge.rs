//! Holding a manifest against the cluster's object, and merging the two as Helm and kubectl do.

use data_encoding::BASE64;
use serde_json::{Map, Value, json};

use super::keys;
use super::object::Object;

/// The lists that are merged item by item, each with the fields of which the first that is there names an item.
#[rustfmt::skip]
const MERGE_KEYS: [(&str, &[&str]); 11] = [
    ("containers", &["name"]), ("initContainers", &["name"]), ("env", &["name"]), ("volumes", &["name"]),
    ("imagePullSecrets", &["name"]), ("secrets", &["name"]), ("volumeMounts", &["mountPath"]), ("hostAliases", &["ip"]),
    ("volumeDevices", &["devicePath"]), ("topologySpreadConstraints", &["topologyKey"]), ("ports", &["containerPort", "port"]),
];

/// `object` as the API server takes it: without nulls and a renderer's notes, and with all of a Secret's data in `data`.
pub fn for_the_api(object: &Object) -> Value {
    fn drop_nulls(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.retain(|_, value| !value.is_null());
                fields.values_mut().for_each(drop_nulls);
            }
            Value::Array(items) => items.iter_mut().for_each(drop_nulls),
            _ => {}
        }
    }
    let mut value = object.root.to_json();
    drop_nulls(&mut value);
    if let Some(annotations) = value.pointer_mut("/metadata/annotations").and_then(Value::as_object_mut) {
        annotations.retain(|key, _| !keys::is_renderer_note(key));
    }
    if object.is("Secret") && value.as_object_mut().and_then(|fields| fields.remove("stringData")).is_some() {
        value["data"] = object.data().into_iter().map(|(key, bytes)| (key, BASE64.encode(&bytes))).collect();
    }
    value.as_object_mut().and_then(|fields| fields.remove("status"));
    value
}

/// The item of `items`, a list called `field`, that stands for `item`. The outer nothing is for a list without keys.
fn counterpart<'a>(field: &str, item: &Value, items: &'a Value) -> Option<Option<&'a Value>> {
    let (_, names) = MERGE_KEYS.iter().find(|(list, _)| *list == field)?;
    let key = names.iter().find(|key| !item[**key].is_null())?;
    let protocol = |item: &Value| item["protocol"].as_str().unwrap_or("TCP").to_owned();
    let is_it = |other: &&Value| other[key] == item[key] && protocol(other) == protocol(item);
    Some(items.as_array().and_then(|items| items.iter().rfind(is_it)))
}

fn has_keys(field: &str, items: &[Value]) -> bool {
    items.iter().all(|item| counterpart(field, item, &Value::Null).is_some())
        && MERGE_KEYS.iter().any(|(list, _)| *list == field)
}

/// The API server leaves these out.
fn is_empty(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.values().all(is_empty),
        Value::Array(items) => items.is_empty(),
        other => other.is_null() || *other == false || *other == 0 || *other == "",
    }
}

/// Whether `live` has all that `written` says. `is_same` compares two scalars that the API server may spell otherwise.
pub fn is_within(written: &Value, live: &Value, is_same: fn(&str, &str) -> bool) -> bool {
    fn within(field: &str, written: &Value, live: &Value, is_same: fn(&str, &str) -> bool) -> bool {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match (written, live) {
            (_, Value::Null) => is_empty(written),
            (Value::Object(fields), _) => fields.iter().all(|(key, value)| within(key, value, &live[key], is_same)),
            (Value::Array(items), _) if has_keys(field, items) => items.iter().all(|item| {
                // Of two items with one key the later counts.
                let last = counterpart(field, item, written).flatten().unwrap_or(item);
                counterpart(field, item, live).flatten().is_some_and(|other| within("", last, other, is_same))
            }),
            (Value::Array(items), Value::Array(others)) => {
                items.len() == others.len() && items.iter().zip(others).all(|(a, b)| within("", a, b, is_same))
            }
            // An empty text gets its default.
            _ => written == live || *written == "" || is_same(&text(written), &text(live)),
        }
    }
    within("", written, live, is_same)
}

/// The fields that `written` names, with the values that they have in `live`. Applying that changes nothing.
pub fn as_it_runs(written: &Value, live: &Value) -> Value {
    fn project(field: &str, written: &Value, live: &Value) -> Value {
        match written {
            Value::Object(fields) if live.is_object() && field != "selector" => {
                let present = fields.iter().filter(|(key, _)| !live[*key].is_null());
                present.map(|(key, value)| (key.clone(), project(key, value, &live[key]))).collect()
            }
            Value::Array(items) if has_keys(field, items) => {
                items.iter().filter_map(|item| Some(project("", item, counterpart(field, item, live)??))).collect()
            }
            _ => live.clone(),
        }
    }
    let mut value = project("", written, live);
    value["apiVersion"] = written["apiVersion"].clone();
    value
}

/// What `live` becomes when `new` is applied in the place of `old`: what others have added stays.
pub fn three_way(old: &Value, new: &Value, live: &Value) -> Value {
    fn merge(field: &str, old: &Value, new: &Value, live: &Value) -> Value {
        match (new, live) {
            // The defaults of one strategy are refused in another.
            _ if field.ends_with("trategy") && new["type"].is_string() && new["type"] != live["type"] => new.clone(),
            (Value::Object(fields), Value::Object(present)) => {
                let mut merged: Map<String, Value> = fields.clone();
                for (key, value) in present {
                    match (fields.get(key), old.get(key)) {
                        (Some(new), _) => merged[key] = merge(key, &old[key], new, value),
                        (None, None) => drop(merged.insert(key.clone(), value.clone())),
                        (None, Some(_)) => {}
                    }
                }
                merged.into()
            }
            (Value::Array(items), Value::Array(present)) if has_keys(field, items) => {
                let find = |item: &Value, list: &Value| counterpart(field, item, list).flatten().cloned();
                let own = items.iter().map(|item| {
                    merge("", &find(item, old).unwrap_or_default(), item, &find(item, live).unwrap_or_default())
                });
                let added = present.iter().filter(|item| find(item, old).is_none() && find(item, new).is_none());
                own.chain(added.cloned()).collect()
            }
            _ => new.clone(),
        }
    }
    merge("", old, new, live)
}

/// The merge patch that turns `from` into `to`.
pub fn patch_between(from: &Value, to: &Value) -> Value {
    let (Value::Object(old), Value::Object(new)) = (from, to) else { return to.clone() };
    let removed = old.keys().filter(|field| !new.contains_key(*field)).map(|field| (field.clone(), Value::Null));
    let changed = new.iter().filter(|(field, value)| old.get(*field) != Some(value));
    removed.chain(changed.map(|(field, value)| (field.clone(), patch_between(&from[field], value)))).collect()
}

/// The parts of `value` that a tree of managed `fields` names, or that were `applied`. Whoever changes a field takes it
/// over, and a client-side apply does not take it back.
pub fn extract(value: &Value, fields: Option<&Value>, applied: &Value) -> Value {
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
                let mut own = extract(item, Some(fields), applied.unwrap_or(&Value::Null));
                // An item keeps its key, whoever has written that.
                let name = key.strip_prefix("k:").and_then(|name| serde_json::from_str::<Value>(name).ok());
                name.iter()
                    .filter(|name| name["protocol"].is_null())
                    .for_each(|name| json_patch::merge(&mut own, name));
                Some(own)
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

/// `live` without what only the API server writes.
pub fn without_status(live: &Value) -> Value {
    let metadata = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"];
    let metadata: Map<String, Value> = metadata.into_iter().map(|field| (field.into(), Value::Null)).collect();
    let mut value = live.clone();
    json_patch::merge(&mut value, &json!({"status": null, "metadata": metadata}));
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pod(image: &str, env: Value) -> Value {
        json!({"apiVersion": "v1", "containers": [{"name": "web", "image": image, "env": env}]})
    }

    #[test]
    fn what_others_have_added_stays_and_what_the_chart_removes_goes() {
        let [kept, removed, hotfix] = ["KEPT", "REMOVED", "HOTFIX"].map(|name| json!({"name": name}));
        let (old, live) = (pod("web:1", json!([kept, removed])), pod("web:fix", json!([hotfix, kept, removed])));
        assert_eq!(three_way(&old, &pod("web:2", json!([kept])), &live), pod("web:2", json!([kept, hotfix])));
        assert_eq!(as_it_runs(&old, &live), pod("web:fix", json!([kept, removed])));
        assert!(!is_within(&old, &live, |a, b| a == b) && is_within(&as_it_runs(&old, &live), &live, |a, b| a == b));
    }

    #[test]
    fn a_patch_leads_from_one_value_to_the_other() {
        let (mut from, to) = (json!({"a": {"b": 1, "c": [1]}, "d": 1}), json!({"a": {"c": [2], "e": {}}, "d": 1}));
        let patch = patch_between(&from, &to);
        json_patch::merge(&mut from, &patch);
        assert_eq!((from, patch.get("d")), (to, None));
    }
}
