//! The namespace, labels and annotations that are given for all objects. An object's own win.

use rustc_hash::FxHashSet;

use crate::config::Settings;
use crate::diagnostic::Result;
use crate::kube::Object;
use crate::yaml::Path;

pub fn run(objects: &mut [Object], settings: &Settings) -> Result<()> {
    if let Some(namespace) = &settings.namespace {
        set_namespace(objects, namespace)?;
    }
    for object in objects {
        for (field, pairs) in [("labels", &settings.labels), ("annotations", &settings.annotations)] {
            for (key, value) in pairs {
                if object.root.get("metadata").and_then(|metadata| metadata.get(field)?.get(key)).is_none() {
                    object.set_metadata(field, key, value)?;
                }
            }
        }
    }
    Ok(())
}

/// A custom kind is taken to be namespaced, unless the stream defines it otherwise or its name says so.
fn set_namespace(objects: &mut [Object], namespace: &str) -> Result<()> {
    let scoped = |scope: &str| -> FxHashSet<_> {
        let definitions = objects.iter().filter(|object| object.root.text_at("spec.scope") == Some(scope));
        definitions.filter_map(Object::defined_type).collect()
    };
    let (outside, inside) = (scoped("Cluster"), scoped("Namespaced"));
    for object in objects {
        // Of the many kinds that are called `Cluster...`, this is the one that is usually namespaced.
        let sounds_outside = object.kind().starts_with("Cluster") && object.kind() != "Cluster";
        let is_outside =
            outside.contains(object.type_name()) || (sounds_outside && !inside.contains(object.type_name()));
        if object.namespace().is_none() && !object.info.cluster_scoped && !is_outside {
            object.set(&Path::of("metadata.namespace"), &namespace.into())?;
        }
    }
    Ok(())
}
