//! Finding objects by name and by label.

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use thin_vec::ThinVec;

use super::namespace::ByNamespace;
use super::{Identity, LabelSelector, Object};
use crate::yaml::Node;

/// Positions by namespace.
type Namespaced<'a> = ByNamespace<&'a str, ThinVec<usize>>;

/// Those of `values` that could be in `namespace`, in order.
fn within(values: Option<&Namespaced>, namespace: Option<&str>) -> Vec<usize> {
    let lists = values.into_iter().flat_map(|values| values.candidates(namespace));
    let mut found: Vec<usize> = lists.flat_map(|(_, positions)| positions).copied().collect();
    found.sort_unstable();
    found
}

/// Objects by name.
pub struct NameIndex<'a>(FxHashMap<&'a str, Namespaced<'a>>);

impl<'a> NameIndex<'a> {
    /// Those of `objects` that have one of the `wanted` names.
    pub fn new(objects: &'a [Object], wanted: impl Iterator<Item = &'a str>) -> Self {
        let mut names: FxHashMap<&str, Namespaced> = wanted.map(|name| (name, Namespaced::default())).collect();
        for (position, object) in objects.iter().enumerate().filter(|(_, object)| !object.has_generated_name()) {
            // While kustomize runs a function, references still use the names from before its prefixes.
            let earlier = object
                .annotation("internal.config.kubernetes.io/previousNames")
                .into_iter()
                .flat_map(|names| names.split(','));
            for name in earlier.chain([object.name()]) {
                if let Some(found) = names.get_mut(name) {
                    found.entry(object.namespace()).push(position);
                }
            }
        }
        Self(names)
    }

    /// The objects that have this name and kind, and could be in `namespace`.
    pub(super) fn candidates(
        &self,
        objects: &[Object],
        name: &str,
        kind: &str,
        type_name: Option<&str>,
        namespace: Option<&str>,
    ) -> Vec<usize> {
        let fits = |object: &Object| match type_name {
            Some(type_name) => object.is(type_name),
            None => object.is_called(kind) || kind == "*" || kind == resource(object.kind()),
        };
        let mut candidates = within(self.0.get(name), namespace);
        candidates.retain(|&candidate| fits(&objects[candidate]));
        candidates.dedup();
        if candidates.iter().any(|&candidate| objects[candidate].name() == name) {
            candidates.retain(|&candidate| objects[candidate].name() == name);
        }
        candidates
    }
}

/// The plural that RBAC rules use for a kind.
pub(super) fn resource(kind: &str) -> CompactString {
    let singular = CompactString::from(kind).to_lowercase();
    match singular.as_bytes() {
        b"endpoints" => singular,
        [.., b's'] => singular + "es",
        [.., before, b'y'] if !b"aeiou".contains(before) => {
            CompactString::from(&singular[..singular.len() - 1]) + "ies"
        }
        _ => singular + "s",
    }
}

/// Sets of labels that selectors can match, each belonging to an object.
#[derive(Default)]
pub struct Labelled<'a> {
    sets: Vec<(usize, Vec<(&'a str, &'a str)>)>,
    /// Sets by each of their labels, with the number of them.
    by_label: FxHashMap<(&'a str, &'a str), (usize, Namespaced<'a>)>,
    all: Namespaced<'a>,
}

impl<'a> Labelled<'a> {
    /// The labels of every workload's pods.
    pub fn pods(objects: &'a [Object]) -> Self {
        let mut labelled = Self::default();
        for (position, object) in objects.iter().enumerate() {
            for (_, template) in object.templates() {
                labelled.insert(position, object, template, object.info.name_label.map(|key| (key, object.name())));
            }
        }
        labelled
    }

    /// The labels of every Service.
    pub fn services(objects: &'a [Object]) -> Self {
        let mut labelled = Self::default();
        for (position, object) in objects.iter().enumerate().filter(|(_, object)| object.is("Service")) {
            labelled.insert(position, object, &object.root, None);
        }
        labelled
    }

    fn insert(&mut self, position: usize, object: &'a Object, holder: &'a Node, implied: Option<(&'a str, &'a str)>) {
        let written = holder.at("metadata.labels").into_iter().flat_map(Node::entries);
        let labels: Vec<_> =
            written.map(|(key, value)| (key, value.text().unwrap_or_default())).chain(implied).collect();
        for label in &labels {
            let (count, sets) = self.by_label.entry(*label).or_default();
            *count += 1;
            sets.entry(object.namespace()).push(self.sets.len());
        }
        self.all.entry(object.namespace()).push(self.sets.len());
        self.sets.push((position, labels));
    }

    /// The objects that `selector` matches and that could be in `namespace`. Starts from its rarest label.
    pub fn matching(&self, selector: &LabelSelector, namespace: Option<&str>) -> Vec<usize> {
        let lists =
            selector.requirements.iter().filter(|requirement| requirement.operator == "In").map(|requirement| {
                requirement
                    .values
                    .iter()
                    .filter_map(|value| self.by_label.get(&(requirement.key, *value)))
                    .collect::<Vec<_>>()
            });
        let candidates = match lists.min_by_key(|lists| lists.iter().map(|(count, _)| count).sum::<usize>()) {
            Some(lists) => lists.iter().flat_map(|(_, sets)| within(Some(sets), namespace)).collect(),
            None => within(Some(&self.all), namespace),
        };
        let sets = candidates.into_iter().map(|set| &self.sets[set]);
        let mut found: Vec<usize> =
            sets.filter(|(_, labels)| selector.matches(labels)).map(|(object, _)| *object).collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// Objects by identity, for finding the same object in another stream.
#[derive(Debug, Clone, Default)]
pub struct IdentityMap(FxHashMap<(CompactString, CompactString), ByNamespace<CompactString, usize>>);

impl IdentityMap {
    /// Files each position under its identity. Of two with one identity, the later stays.
    pub fn new(identities: impl IntoIterator<Item = (usize, Identity)>) -> Self {
        let mut all = Self(FxHashMap::default());
        identities.into_iter().for_each(|(position, identity)| all.insert(position, identity));
        all
    }

    /// Files one more position.
    pub fn insert(&mut self, position: usize, identity: Identity) {
        *self.0.entry((identity.type_name, identity.name)).or_default().entry(identity.namespace) = position;
    }

    /// Whether `identity` has no namespace and could be in several.
    pub fn is_ambiguous(&self, identity: &Identity) -> bool {
        let is_known = || self.0.contains_key(&(identity.type_name.clone(), identity.name.clone()));
        identity.namespace.is_none() && self.find(identity).is_none() && is_known()
    }

    /// Those of `objects` that are `wanted`, under their own identities.
    pub fn among(objects: &[Object], wanted: impl Fn(&Object) -> bool) -> Self {
        Self::new(
            objects
                .iter()
                .enumerate()
                .filter(|(_, object)| wanted(object))
                .map(|(position, object)| (position, object.identity())),
        )
    }

    /// The position with this identity. An omitted namespace matches a written one unless that is ambiguous.
    pub fn find(&self, identity: &Identity) -> Option<usize> {
        self.0.get(&(identity.type_name.clone(), identity.name.clone()))?.find(identity.namespace.as_deref()).copied()
    }
}

/// Lists of values by identity, under the same rule for namespaces.
#[derive(Debug)]
pub struct Groups<T>(IdentityMap, Vec<Vec<T>>);

impl<T> Default for Groups<T> {
    fn default() -> Self {
        Self(IdentityMap::default(), Vec::new())
    }
}

impl<T> Groups<T> {
    /// The list for `identity`, which is added if there is none.
    pub fn entry(&mut self, identity: Identity) -> &mut Vec<T> {
        let group = self.0.find(&identity).unwrap_or_else(|| {
            self.0.insert(self.1.len(), identity);
            self.1.push(Vec::new());
            self.1.len() - 1
        });
        &mut self.1[group]
    }

    /// The list for `identity`.
    pub fn get(&self, identity: &Identity) -> &[T] {
        self.0.find(identity).map_or(&[], |group| &self.1[group])
    }
}

impl<T> FromIterator<(Identity, T)> for Groups<T> {
    fn from_iter<I: IntoIterator<Item = (Identity, T)>>(pairs: I) -> Self {
        let mut groups = Self::default();
        pairs.into_iter().for_each(|(identity, value)| groups.entry(identity).push(value));
        groups
    }
}
