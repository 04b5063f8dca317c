//! The value that one stack gives an entry object, without what is noted on it for one output only.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use serde_json::Value;

use crate::diagnostic::Result;
use crate::kube::{Object, keys};
use crate::yaml::{Node, Path};

/// Labels that only say which chart and version an object comes from.
const VERSION_LABELS: [&str; 3] = ["app.kubernetes.io/version", "helm.sh/chart", "chart"];

/// One form of an entry object. Copies share their memory.
#[derive(Clone)]
pub struct Form(Arc<Node>);

impl Form {
    /// The form that `object` has.
    pub fn of(object: Cow<Object>) -> Self {
        Self(Arc::new(without_notes(root(object)).into_owned()))
    }

    /// Whether `object` has this form.
    pub fn is_of(&self, object: Cow<Object>) -> bool {
        self.has_value_of(&without_notes(root(object)))
    }

    /// Gives `object` this form, touching only what differs. Its notes stay.
    pub fn put_on(&self, object: &mut Object) -> Result<()> {
        let own = without_notes(Cow::Borrowed(&object.root));
        let is_new = |(key, value): &(&str, &Node)| own.get(key).is_none_or(|old| !old.has_value_of(value));
        let mut changed: Vec<(&str, Value)> =
            self.entries().filter(is_new).map(|(key, value)| (key, value.to_json())).collect();
        let gone = own.entries().filter(|(key, _)| self.get(key).is_none());
        let gone: Vec<Path> = gone.map(|(key, _)| Path::default().key(key)).collect();
        if changed.is_empty() && gone.is_empty() {
            return Ok(());
        }
        for (_, metadata) in changed.iter_mut().filter(|(key, _)| *key == "metadata") {
            let notes = annotations(&object.root).filter(|(key, _)| is_passing_note(key));
            notes.for_each(|(key, note)| metadata["annotations"][key] = note.to_json());
        }
        gone.iter().for_each(|path| object.root.remove(path));
        object.remove_annotation(keys::LEFT_OVER);
        changed.iter().try_for_each(|(key, value)| object.set(&Path::default().key(key), value))
    }

    /// Takes from `new` the labels and annotations that only identify a render, the `given` ones among them.
    pub fn identify_like(&mut self, new: &Self, given: &[(&str, &str)]) {
        let labels = VERSION_LABELS.map(|key| ("labels", key));
        let own = labels.into_iter().chain([keys::NAME, keys::VERSION].map(|key| ("annotations", key)));
        for (field, key) in own.chain(given.iter().copied()) {
            let value = |form: &Self| Some(form.get("metadata")?.get(field)?.get(key)?.to_json());
            let wanted = value(new);
            if wanted != value(self) {
                let (node, path) = (Arc::make_mut(&mut self.0), Path::of("metadata").key(field).key(key));
                match wanted {
                    // A stored form whose labels are no mapping stays as it is, and is refused when it is put on.
                    Some(wanted) => drop(node.set(&path, &wanted)),
                    None => node.remove(&path),
                }
            }
        }
    }
}

impl From<&Value> for Form {
    fn from(value: &Value) -> Self {
        Self(Arc::new(value.into()))
    }
}

impl Deref for Form {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        self.has_value_of(other)
    }
}

fn root(object: Cow<Object>) -> Cow<Node> {
    match object {
        Cow::Borrowed(object) => Cow::Borrowed(&object.root),
        Cow::Owned(object) => Cow::Owned(object.into_node()),
    }
}

fn annotations(root: &Node) -> impl Iterator<Item = (&str, &Node)> {
    root.at("metadata.annotations").into_iter().flat_map(Node::entries)
}

fn is_passing_note(key: &str) -> bool {
    key == keys::TRAFFIC || keys::is_renderer_note(key)
}

fn without_notes(mut root: Cow<Node>) -> Cow<Node> {
    let notes = annotations(&root).filter(|(key, _)| is_passing_note(key) || *key == keys::LEFT_OVER);
    let notes: Vec<Path> = notes.map(|(key, _)| Path::of("metadata.annotations").key(key)).collect();
    notes.iter().for_each(|path| root.to_mut().remove(path));
    root
}
