//! An object's value, which remembers who the object is until it is next edited.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use compact_str::CompactString;

use super::keys;
use crate::yaml::{Node, Text, shared};

/// The root node of an object.
#[derive(Debug, Clone)]
pub struct Root {
    node: Node,
    names: OnceLock<Names>,
}

/// What every search through the objects asks of each. In the tree it lies scattered over memory.
#[derive(Debug, Clone)]
pub(super) struct Names {
    pub name: CompactString,
    pub namespace: Option<Text>,
    /// The version of its stack, and its name without that.
    pub in_stack: Option<(Text, CompactString)>,
    pub stack_revision: u64,
    pub is_generated: bool,
    pub is_hook: bool,
    pub is_reused: bool,
}

impl Root {
    pub(super) fn new(node: Node) -> Self {
        Self { node, names: OnceLock::new() }
    }

    pub(super) fn into_node(self) -> Node {
        self.node
    }

    pub(super) fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let metadata = self.get("metadata");
            let text = |field| metadata?.text_at(field);
            let [labels, annotations] = ["labels", "annotations"].map(|field| metadata?.get(field));
            let entry = |map: Option<&Node>, key| {
                map?.get(key)?.text().filter(|text| !text.is_empty()).map(CompactString::from)
            };
            Names {
                name: text("name").or_else(|| text("generateName")).unwrap_or_default().into(),
                namespace: text("namespace").map(shared),
                in_stack: entry(annotations, keys::BASE_NAME)
                    .and_then(|base_name| Some((shared(entry(labels, keys::STACK_VERSION)?), base_name))),
                stack_revision: entry(annotations, keys::STACK_REVISION)
                    .and_then(|text| text.parse().ok())
                    .unwrap_or(0),
                is_generated: text("name").is_none(),
                is_hook: entry(annotations, keys::HOOK).is_some(),
                is_reused: entry(annotations, keys::REUSED_BY).is_some(),
            }
        })
    }

    /// The label or annotation `key`, where `field` is `labels` or `annotations`.
    pub(super) fn metadata(&self, field: &str, key: &str) -> Option<&Node> {
        self.get("metadata")?.get(field)?.get(key)
    }

    /// The node, for an edit of the label or annotation `key`.
    pub(super) fn for_metadata(&mut self, key: &str) -> &mut Node {
        let remembered = [keys::STACK_VERSION, keys::BASE_NAME, keys::STACK_REVISION, keys::HOOK, keys::REUSED_BY];
        if remembered.contains(&key) { self } else { &mut self.node }
    }
}

impl Deref for Root {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.node
    }
}

impl DerefMut for Root {
    fn deref_mut(&mut self) -> &mut Node {
        self.names.take();
        &mut self.node
    }
}
