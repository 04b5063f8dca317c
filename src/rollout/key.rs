//! The address of an object in the cluster.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::kube::Object;

/// Which object. Two keys that differ only in the version of their API group are equal.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Key {
    /// Its `apiVersion`.
    pub api_version: String,
    /// Its kind.
    pub kind: String,
    /// Its namespace, which means nothing for a kind that stands outside namespaces.
    pub namespace: String,
    /// Its name.
    pub name: String,
}

impl Key {
    /// The key with these parts.
    pub fn new(api_version: &str, kind: &str, namespace: &str, name: &str) -> Self {
        Self { api_version: api_version.into(), kind: kind.into(), namespace: namespace.into(), name: name.into() }
    }

    /// The key of `object`, which is in `namespace` unless it names another.
    pub fn of(object: &Object, namespace: &str) -> Self {
        let api_version = object.root.text_at("apiVersion").unwrap_or_default();
        Self::new(api_version, object.kind(), object.namespace().unwrap_or(namespace), object.name())
    }

    /// A key for listing all objects of this kind in this namespace.
    pub fn without_name(&self) -> Self {
        Self { name: String::new(), ..self.clone() }
    }

    fn parts(&self) -> [&str; 4] {
        let group = self.api_version.split_once('/').map_or("", |(group, _)| group);
        [&self.kind, &self.name, &self.namespace, group]
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        self.kind
            .cmp(&other.kind)
            .then_with(|| self.name.cmp(&other.name))
            .then_with(|| self.parts().cmp(&other.parts()))
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Key {}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.kind, self.name)
    }
}
