//! Objects that stackstamp adds to a stack. They are taken out of a previous output and made anew in each run, so
//! they can never be out of date, and they go when their stack or their reason does.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::lineup::Lineup;
use super::version::Version;
use crate::diagnostic::Result;
use crate::kube::{IdentityMap, Object, keys};

/// The purpose of an object that a router needs for a split.
pub const SPLIT: &str = "split";
/// The purpose of an object that a revision holds only during a rollout.
pub const PLACEHOLDER: &str = "placeholder";

/// Whether stackstamp has made `object`.
pub fn is_generated(object: &Object) -> bool {
    object.annotation(keys::GENERATED).is_some_and(|purpose| object.stack().is_some() || purpose == PLACEHOLDER)
}

/// `value` as an object of the stack `version`, named `<its name><suffix>-<version>`. `purpose` says what it is for.
pub fn member(mut value: Value, suffix: &str, purpose: &str, version: &Version, lineup: &Lineup) -> Result<Object> {
    let base_name = format!("{}{suffix}", value["metadata"]["name"].as_str().unwrap_or_default());
    let longest_name = if value["kind"] == "Service" { 63 } else { 253 };
    value["metadata"]["name"] = version.name_for(&base_name, longest_name).into();
    if let Some(annotations) = value["metadata"]["annotations"].as_object_mut() {
        annotations.retain(|key, _| {
            let is_bookkeeping = keys::BOOKKEEPING.contains(&key.as_str()) || key == keys::FOLLOWS_TRAFFIC;
            // Helm would never remove a kept object, and so not that of a dropped stack.
            !is_bookkeeping
                && !keys::is_renderer_note(key)
                && key != keys::LAST_APPLIED
                && key != "helm.sh/resource-policy"
        });
    }
    let mut object = Object::from_json(&value)?;
    object.annotate(keys::BASE_NAME, &base_name)?;
    version.enrol(&mut object, lineup.stacks.revision(version).unwrap_or_default())?;
    object.annotate(keys::GENERATED, purpose)?;
    Ok(object)
}

/// An object of `kind` with the name, namespace, labels and component of `model`, so that it is pruned along with it.
pub fn beside(model: &Object, kind: &str) -> Value {
    let mut metadata = json!({"name": model.base_name()});
    if let Some(namespace) = model.namespace() {
        metadata["namespace"] = namespace.into();
    }
    let labels = model.root.at("metadata.labels").into_iter().flat_map(|labels| labels.entries());
    let labels = labels.filter(|(key, _)| !keys::BOOKKEEPING.contains(key));
    metadata["labels"] = labels.map(|(key, value)| (key, value.to_json())).collect();
    let component = [keys::NAME, keys::VERSION, "argocd.argoproj.io/sync-wave"]
        .into_iter()
        .filter_map(|key| Some((key, model.annotation(key)?)));
    metadata["annotations"] = component.collect();
    json!({"apiVersion": "v1", "kind": kind, "metadata": metadata})
}

/// Puts the `added` objects at the end of `objects`, where none may have their names.
pub fn add(objects: &mut Vec<Object>, mut added: Vec<Object>) -> Result<()> {
    if added.is_empty() {
        return Ok(());
    }
    let taken = IdentityMap::among(objects, |object| !object.is_hook());
    if let Some(twin) = added.iter().find_map(|object| taken.find(&object.identity())) {
        return Err(objects[twin]
            .error("stackstamp needs this name for an object of its own")
            .help("rename it, or use another version"));
    }
    // What is made from a shared object must not show the version of a newer render.
    let versions: BTreeMap<_, _> = objects
        .iter()
        .filter_map(|one| Some(((one.stack()?, one.annotation(keys::NAME)), one.annotation(keys::VERSION)?)))
        .collect();
    for object in &mut added {
        let version = object
            .stack()
            .and_then(|stack| versions.get(&(stack, object.annotation(keys::NAME))))
            .map(|version| (*version).to_owned());
        version.into_iter().try_for_each(|version| object.annotate(keys::VERSION, &version))?;
    }
    objects.extend(added);
    Ok(())
}

/// Whether `object` exists only during a rollout.
pub fn is_temporary(object: &Object) -> bool {
    object.annotation(keys::GENERATED) == Some(PLACEHOLDER)
}

/// Whether `object` carries out a split, as a canary Ingress does.
pub fn is_split(object: &Object) -> bool {
    is_generated(object) && object.annotation(keys::GENERATED) == Some(SPLIT)
}
