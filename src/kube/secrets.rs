//! Where an object holds what must be neither printed nor stored. Of a Secret, only what is known to be harmless is shown.

use serde_json::Value;

use super::Object;
use super::describe::holds_private_key;
use crate::yaml::{Node, Path, Step};

/// The fields of a Secret that hold none of its values. Under `data` and `stringData` the keys are harmless too.
#[rustfmt::skip]
const HARMLESS_FIELDS: [&str; 14] = [
    "apiVersion", "kind", "type", "immutable", "metadata.name", "metadata.generateName", "metadata.namespace",
    "metadata.labels", "metadata.finalizers", "metadata.ownerReferences", "metadata.uid", "metadata.resourceVersion",
    "metadata.generation", "metadata.creationTimestamp",
];

/// The starts of the annotations that are known to hold none. Tools such as kapp copy a whole Secret into others.
#[rustfmt::skip]
const HARMLESS_ANNOTATIONS: [&str; 15] = [
    "component.deis.io/", "helm.sh/", "meta.helm.sh/", "postrenderer.helm.sh/", "argocd.argoproj.io/", "cert-manager.io/",
    "kubernetes.io/service-account.", "reloader.stakater.com/", "replicator.v1.mittwald.de/", "reflector.v1.k8s.emberstack.com/",
    "kustomize.toolkit.fluxcd.io/", "config.kubernetes.io/", "config.k8s.io/", "internal.config.kubernetes.io/", "helm-keep",
];

/// One thing to hide.
#[derive(Debug, Clone)]
pub struct Hidden {
    /// Where it stands.
    pub path: Path,
    /// Whether it is a field that no Secret has, so that its very key may be a value that has slipped.
    pub is_stray: bool,
}

/// Whether `text` has a private key in it, or a Secret as YAML or JSON.
pub fn is_secret_text(text: &str) -> bool {
    let is_kind = |(at, word): (usize, &str)| {
        let before = text[..at].trim_end_matches([' ', '"', '\'', '\\']);
        let is_whole = !text[at + word.len()..].starts_with(char::is_alphanumeric);
        is_whole
            && before
                .strip_suffix(':')
                .is_some_and(|key| key.trim_end_matches([' ', '"', '\'', '\\']).ends_with("kind"))
    };
    holds_private_key(text)
        || ((text.contains("data") || text.contains("Data")) && text.match_indices("Secret").any(is_kind))
}

/// All that is to be hidden in `object`.
pub fn find(object: &Object) -> Vec<Hidden> {
    let mut found = Vec::new();
    // An item of a typed list leaves out its kind.
    match object.kind() {
        "Secret" => in_secret(&object.root, &mut Vec::new(), 0, &mut found),
        _ => search(&object.root, &mut Vec::new(), &mut found),
    }
    found
}

/// Puts `placeholder` in the place of all that is to be hidden in `value`, an object or any part of one, and takes
/// stray fields out.
pub fn hide(value: &mut Value, placeholder: &str) {
    let mut found = Vec::new();
    search(&Node::from(&*value), &mut Vec::new(), &mut found);
    hide_below(value, &Path::default(), &found, placeholder);
}

/// The same for the `value` at `path`, in an object in which these things are `hidden`.
pub fn hide_below(value: &mut Value, path: &Path, hidden: &[Hidden], placeholder: &str) {
    fn walk<'a>(value: &'a mut Value, steps: &[Step]) -> Option<&'a mut Value> {
        steps.iter().try_fold(value, |value, step| match step {
            Step::Key(key) => value.get_mut(key.as_str()),
            Step::Index(index) => value.get_mut(*index),
            Step::Each => None,
        })
    }
    for Hidden { path: own, is_stray } in hidden.iter().filter(|one| path.covers(&one.path)) {
        match &own.0[path.0.len()..] {
            [above @ .., Step::Key(key)] if *is_stray => {
                walk(value, above).and_then(Value::as_object_mut).map(|fields| fields.shift_remove(key.as_str()));
            }
            steps => walk(value, steps).into_iter().for_each(|secret| *secret = placeholder.into()),
        }
    }
}

fn search(value: &Node, way: &mut Vec<Step>, found: &mut Vec<Hidden>) {
    // A reference to a Secret has that kind too, but no metadata and no data.
    let is_secret = value.text_at("kind") == Some("Secret")
        && ["metadata", "data", "stringData"].iter().any(|key| value.get(key).is_some());
    let is_route_key = matches!(&way[..], [.., Step::Key(spec), Step::Key(tls), Step::Key(key)] if spec == "spec" && tls == "tls" && key == "key");
    match value.string() {
        _ if is_secret => in_secret(value, way, way.len(), found),
        Some(text) if is_route_key || is_secret_text(text) => {
            found.push(Hidden { path: Path(way.clone()), is_stray: false })
        }
        _ => for_children(value, way, |child, way| search(child, way, found)),
    }
}

/// `value` stands at `way`, in a Secret that stands at its first `depth` steps.
fn in_secret(value: &Node, way: &mut Vec<Step>, depth: usize, found: &mut Vec<Hidden>) {
    let keys: Vec<&str> =
        way[depth..].iter().map(|step| if let Step::Key(key) = step { key.as_str() } else { "" }).collect();
    let is_stray = match keys[..] {
        _ if value.is_null() && keys.len() > 1 && keys[0] != "metadata" => false,
        [] | ["metadata" | "data" | "stringData"] | ["metadata", "annotations"]
            if value.is_mapping() || value.is_null() =>
        {
            return for_children(value, way, |child, way| in_secret(child, way, depth, found));
        }
        ["metadata", "annotations", key] if HARMLESS_ANNOTATIONS.iter().any(|start| key.starts_with(start)) => {
            return search(value, way, found);
        }
        _ if HARMLESS_FIELDS.contains(&keys.join(".").as_str()) => return search(value, way, found),
        ["data" | "stringData", ..] | ["metadata", "annotations", ..] => false,
        _ => true,
    };
    found.push(Hidden { path: Path(way.clone()), is_stray });
}

fn for_children(value: &Node, way: &mut Vec<Step>, mut visit: impl FnMut(&Node, &mut Vec<Step>)) {
    for (step, child) in value.steps() {
        way.push(step);
        visit(child, way);
        way.pop();
    }
}
