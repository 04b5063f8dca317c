//! One Kubernetes object: who it is, and edits that fail with a message naming it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::kinds::{self, Kind};
use super::root::Root;
use super::{Extensions, describe, keys, namespace};
use crate::diagnostic::{Error, Result, clip};
use crate::yaml::{Document, Node, Output, Path, Source, Step, Text, shared};

/// An object and the text that it came from.
#[derive(Debug, Clone)]
pub struct Object {
    /// Its value.
    pub root: Root,
    /// Whether it is repeated from the previous output, and so has to stay as it is.
    pub carried: bool,
    /// What is known about its kind.
    pub info: &'static Kind,
    pub(super) source: Arc<Source>,
    /// Its position among the objects that were read. Copies share it; an added object has none.
    pub(super) slot: Option<u32>,
    pub(super) is_item: bool,
    type_name: Text,
    /// How much of the type's name is the kind.
    kind_length: u32,
    templates: Cow<'static, [Path]>,
}

/// The values of a ConfigMap or Secret, by key.
pub type Data<'a> = BTreeMap<&'a str, Cow<'a, [u8]>>;

/// What makes two objects the same one to the API server.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Identity {
    /// The kind, with its group unless it is one of Kubernetes' own.
    #[serde(rename = "kind")]
    pub type_name: CompactString,
    /// The name.
    pub name: CompactString,
    /// The namespace, if one is written and the kind has one.
    pub namespace: Option<CompactString>,
}

impl Object {
    pub(super) fn new(root: Node, source: Arc<Source>, api_version: &str, kind: &str) -> Result<Self> {
        let type_name = kinds::type_name(kinds::group(api_version), kind);
        let info = kinds::lookup(&type_name);
        let object = Self {
            root: Root::new(root),
            carried: false,
            info,
            source,
            slot: None,
            is_item: false,
            kind_length: kind.len() as u32,
            type_name: shared(&type_name),
            templates: info.template_paths().into(),
        };
        object.check_metadata()?;
        Ok(object)
    }

    /// An object that has no text yet.
    pub fn from_json(value: &Value) -> Result<Self> {
        let text = |key| value[key].as_str().unwrap_or_default();
        Self::new(value.into(), Arc::default(), text("apiVersion"), text("kind"))
    }

    /// Takes on a new value, which may be of another kind, touching only what differs.
    pub fn become_json(&mut self, value: &Value) -> Result<()> {
        self.set(&Path::default(), value)?;
        if let (Some(api_version), Some(kind)) = (value["apiVersion"].as_str(), value["kind"].as_str()) {
            let Self { info, kind_length, type_name, templates, .. } =
                Self::new(Node::clone(&self.root), self.source.clone(), api_version, kind)?;
            (self.info, self.kind_length, self.type_name, self.templates) = (info, kind_length, type_name, templates);
        }
        Ok(())
    }

    fn check_metadata(&self) -> Result<()> {
        let wrong = |path, fits: fn(&Node) -> bool| self.root.at(path).filter(|node| !node.is_null() && !fits(node));
        for path in ["metadata", "metadata.labels", "metadata.annotations"] {
            if wrong(path, Node::is_mapping).is_some() {
                return Err(self.not_a_mapping(&Path::of(path)));
            }
        }
        for path in ["metadata.name", "metadata.generateName", "metadata.namespace"] {
            if let Some(node) = wrong(path, |node| node.text().is_some()) {
                return Err(self
                    .error_at(&Path::of(path), format!("{path} is {}, not text", node.description()))
                    .help("write a name"));
            }
        }
        Ok(())
    }

    /// Learns where a project says that objects of this kind hold pod templates.
    pub fn learn(&mut self, extensions: &Extensions) {
        for (kind, pattern) in &extensions.templates {
            if self.is_called(kind) {
                let found = self.root.find(pattern).into_iter().map(|(path, _)| path);
                let new: Vec<Path> = found.filter(|path| !self.templates.contains(path)).collect();
                self.templates.to_mut().extend(new);
            }
        }
    }

    /// The kind, as written.
    pub fn kind(&self) -> &str {
        &self.type_name[..self.kind_length as usize]
    }

    /// The kind, with its group unless it is one of Kubernetes' own.
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// Whether it is of exactly this [type](Self::type_name).
    pub fn is(&self, type_name: &str) -> bool {
        self.type_name == type_name
    }

    /// Whether a user who writes `kind`, with or without a group, means objects like this.
    pub fn is_called(&self, kind: &str) -> bool {
        self.kind().eq_ignore_ascii_case(kind) || self.type_name.eq_ignore_ascii_case(kind)
    }

    /// Whether the API server makes up its name.
    pub fn has_generated_name(&self) -> bool {
        self.root.names().is_generated
    }

    /// The name or, without one, the prefix that it is generated from.
    pub fn name(&self) -> &str {
        &self.root.names().name
    }

    /// The name without a stack's version.
    pub fn base_name(&self) -> &str {
        self.root.names().in_stack.as_ref().map_or(self.name(), |(_, base_name)| base_name)
    }

    /// The namespace, if one is written and the kind has one.
    pub fn namespace(&self) -> Option<&str> {
        self.root.names().namespace.as_deref().filter(|_| !self.info.cluster_scoped)
    }

    /// Its identity.
    pub fn identity(&self) -> Identity {
        Identity {
            type_name: self.type_name().into(),
            name: self.name().into(),
            namespace: self.namespace().map(Into::into),
        }
    }

    /// The identity that it has in common with its original and with its like in other stacks.
    pub fn base_identity(&self) -> Identity {
        Identity { name: self.base_name().into(), ..self.identity() }
    }

    /// A label's text, unless it is empty.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.metadata("labels", key)
    }

    /// An annotation's text, unless it is empty.
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata("annotations", key)
    }

    fn metadata(&self, field: &str, key: &str) -> Option<&str> {
        self.root.metadata(field, key)?.text().filter(|text| !text.is_empty())
    }

    /// The version of the stack that it is in. What controllers make from a template has the label too, but no base name.
    pub fn stack(&self) -> Option<&str> {
        self.root.names().in_stack.as_ref().map(|(version, _)| version.as_str())
    }

    /// Its stack's place in the order of age; zero if that is not written.
    pub fn stack_revision(&self) -> u64 {
        self.root.names().stack_revision
    }

    /// The other stacks that use it, as its annotation lists them.
    pub fn reused_by(&self) -> Option<&str> {
        self.root.names().is_reused.then(|| self.annotation(keys::REUSED_BY))?
    }

    /// Whether Helm runs it as a hook.
    pub fn is_hook(&self) -> bool {
        self.root.names().is_hook
    }

    /// Whether a release has it under its name for as long as it runs, unlike a hook or a generated one.
    pub fn is_lasting(&self) -> bool {
        !self.is_hook() && !self.has_generated_name()
    }

    /// Whether it is [lasting](Self::is_lasting), and in no stack.
    pub fn is_shared(&self) -> bool {
        self.stack().is_none() && self.is_lasting()
    }

    /// Whether Helm leaves it in place on uninstall.
    pub fn is_kept(&self) -> bool {
        let says = |key, word: &str| self.annotation(key).is_some_and(|value| value.trim().eq_ignore_ascii_case(word));
        says("helm.sh/resource-policy", "keep") || says("helm-keep", "true")
    }

    /// Whether its kind runs pods.
    pub fn is_workload(&self) -> bool {
        !self.templates.is_empty()
    }

    /// Its pod templates, each with its path.
    pub fn templates(&self) -> impl Iterator<Item = (&Path, &Node)> {
        let present = self.templates.iter().filter_map(|path| Some((path, self.root.lookup(path)?)));
        present.filter(|(_, template)| template.is_mapping())
    }

    /// The images of its containers, in order.
    pub fn images(&self) -> impl Iterator<Item = &str> {
        let containers = self.templates().flat_map(|(_, template)| {
            ["spec.containers", "spec.initContainers"].into_iter().flat_map(|list| template.items_at(list))
        });
        containers.filter_map(|container| container.text_at("image"))
    }

    /// The paths of its pod templates.
    pub fn template_paths(&self) -> Vec<Path> {
        self.templates().map(|(path, _)| path.clone()).collect()
    }

    /// The data of a ConfigMap or Secret as pods see it, however it is encoded.
    pub fn data(&self) -> Data<'_> {
        let fields = if self.is("Secret") {
            [("data", true), ("stringData", false)]
        } else {
            [("binaryData", true), ("data", false)]
        };
        let mut data = BTreeMap::new();
        for (field, is_base64) in fields {
            for (key, value) in self.root.get(field).into_iter().flat_map(Node::entries) {
                let bytes = value.text().unwrap_or_default().as_bytes();
                let decoded = is_base64.then(|| data_encoding::BASE64_MIME_PERMISSIVE.decode(bytes).ok()).flatten();
                data.insert(key, decoded.map_or(bytes.into(), Cow::Owned));
            }
        }
        data
    }

    /// The [type](Self::type_name) that a CustomResourceDefinition defines.
    pub fn defined_type(&self) -> Option<CompactString> {
        let definition = self.root.get("spec").filter(|_| self.is("CustomResourceDefinition"))?;
        Some(kinds::type_name(definition.text_at("group")?, definition.text_at("names.kind")?))
    }

    /// The chart template that it was rendered from.
    pub fn source_template(&self) -> Option<&str> {
        describe::template_comment(&self.source).or_else(|| self.annotation(describe::TEMPLATE_ANNOTATION))
    }

    /// The text that it was read from, which for an item of a list is the whole list's.
    pub fn source_text(&self) -> &str {
        self.source.text()
    }

    /// Whether it was read as an item of a list.
    pub fn is_item(&self) -> bool {
        self.is_item
    }

    /// Its value in a style that depends on nothing but the value.
    pub fn to_yaml(&self) -> String {
        Output::of(Document { source: Arc::default(), root: Node::from(&self.root.to_json()) }).to_string()
    }

    /// Sets the value at `path`.
    pub fn set(&mut self, path: &Path, value: &Value) -> Result<()> {
        self.root.set(path, value).map_err(|blocked| self.not_a_mapping(&blocked.path))
    }

    /// Sets the value at `path`, leaving nothing of its old text.
    pub fn overwrite(&mut self, path: &Path, value: &Value) -> Result<()> {
        self.root.overwrite(path, value).map_err(|blocked| self.not_a_mapping(&blocked.path))
    }

    /// Appends `value` to the list at `path`, unless it is in it.
    pub fn include(&mut self, path: &Path, value: &Value) -> Result<()> {
        if self.root.lookup(path).is_some_and(|list| list.items().iter().any(|item| item.to_json() == *value)) {
            return Ok(());
        }
        self.root.push(path, value).map_err(|blocked| self.not_a_mapping(&blocked.path))
    }

    /// Sets a key in its own `labels` or `annotations`.
    pub fn set_metadata(&mut self, field: &str, key: &str, value: &str) -> Result<()> {
        let path = Path(["metadata", field, key].map(|key| Step::Key(key.into())).into());
        self.root.for_metadata(key).set(&path, &value.into()).map_err(|blocked| self.not_a_mapping(&blocked.path))
    }

    /// Sets one of its own annotations.
    pub fn annotate(&mut self, key: &str, value: &str) -> Result<()> {
        self.set_metadata("annotations", key, value)
    }

    /// Removes one of its own annotations.
    pub fn remove_annotation(&mut self, key: &str) {
        self.remove_metadata("annotations", key);
    }

    /// Removes a key from its own `labels` or `annotations`.
    pub fn remove_metadata(&mut self, field: &str, key: &str) {
        if self.root.metadata(field, key).is_some() {
            self.root.for_metadata(key).remove(&Path::of("metadata").key(field).key(key));
        }
    }

    /// The same object, to be added to another stream than the one that it was read from.
    pub fn into_carried(self) -> Self {
        let root = if self.is_item { Root::new(self.root.into_node().detached()) } else { self.root };
        Self { root, carried: true, slot: None, is_item: false, ..self }
    }

    /// Its value alone.
    pub fn into_node(self) -> Node {
        self.root.into_node()
    }

    /// An error about the value at `path`, or about the nearest one above it that is written.
    pub fn error_at(&self, path: &Path, message: impl Into<String>) -> Error {
        let mut ancestors =
            (0..=path.0.len()).rev().filter_map(|depth| self.root.lookup(&Path(path.0[..depth].to_vec())));
        let error = Error::new(message).about(self);
        match ancestors.find(|node| !node.span().is_empty()) {
            Some(node) => error.at(describe::position(&self.source, node.span().start())),
            None => error,
        }
    }

    /// An error about the whole object.
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.error_at(&Path::of("metadata.name"), message)
    }

    fn not_a_mapping(&self, path: &Path) -> Error {
        let found = self.root.lookup(path).map_or("missing", Node::description);
        self.error_at(path, format!("{path} is {found}, not a mapping"))
            .help("write `key: value` pairs there, or leave it out")
    }
}

impl Identity {
    /// Whether `other` can be the same. One manifest may write the namespace where another leaves it out.
    pub fn matches(&self, other: &Self) -> bool {
        self.type_name == other.type_name
            && self.name == other.name
            && namespace::may_be_same(self.namespace.as_deref(), other.namespace.as_deref())
    }

    /// Its kind and name, as a selector has them.
    pub fn short(&self) -> String {
        Self { namespace: None, ..self.clone() }.to_string()
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.type_name.split('.').next().unwrap_or_default(), self.name)?;
        self.namespace.as_ref().map_or(Ok(()), |namespace| write!(f, " in {namespace}"))
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", clip(self.kind(), 63), clip(self.name(), 253))?;
        self.namespace().map_or(Ok(()), |namespace| write!(f, " in {}", clip(namespace, 63)))
    }
}
