//! Answers about manifests, as values. Their serialised form is what `-o json` prints, and so is public.

pub mod diff;
pub mod drift;
pub mod hashes;
pub mod list;
mod shares;
pub mod snapshot;

use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::compare::Difference;
use crate::config::Mask;
use crate::kube::{IdentityMap, Object};
use crate::yaml::{Path, Step};

/// Which object a report is about.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Named {
    kind: String,
    name: String,
    namespace: Option<String>,
    #[serde(skip)]
    text: String,
}

impl From<&Object> for Named {
    fn from(object: &Object) -> Self {
        let (kind, name) = (object.kind().into(), object.name().into());
        Self { kind, name, namespace: object.namespace().map(Into::into), text: object.to_string() }
    }
}

impl Named {
    /// `Kind/name`, for where the namespace is clear.
    pub fn kind_and_name(&self) -> String {
        format!("{}/{}", self.kind, self.name)
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// What became of an object from one stream to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Change {
    /// Only the new stream has it.
    Added,
    /// Only the old stream has it.
    Removed,
    /// Both have it, differently.
    Changed,
}

/// Whether the user has asked to leave out a `difference` in `object`.
fn is_ignored(ignore: &[Mask], object: &Object, difference: &Difference) -> bool {
    // A Secret's `stringData` is compared as `data`.
    let as_data = |path: &Path| match path.0.split_first() {
        Some((Step::Key(field), rest)) if field == "stringData" || field == "binaryData" => Path::of("data").then(rest),
        _ => path.clone(),
    };
    ignore.iter().any(|mask| as_data(&mask.path).covers(&difference.path) && mask.selector.matches(object))
}

/// An object of one stream or of both.
enum Matched<'a> {
    Old(&'a Object),
    New(&'a Object),
    Both(&'a Object, &'a Object),
}

/// Pairs objects by identity: the new ones in their order, then those that are gone.
fn pairs<'a>(old: &'a [Object], new: &'a [Object]) -> Vec<Matched<'a>> {
    let mut by_layer: FxHashMap<_, IdentityMap> = FxHashMap::default();
    for (position, layer) in layers(old).enumerate() {
        by_layer.entry(layer).or_insert_with(|| IdentityMap::new([])).insert(position, old[position].identity());
    }
    let mut unpaired: Vec<Option<&Object>> = old.iter().map(Some).collect();
    let mut pairs = Vec::with_capacity(new.len());
    for (object, layer) in new.iter().zip(layers(new)) {
        let partner = by_layer.get(&layer).and_then(|layer| unpaired[layer.find(&object.identity())?].take());
        pairs.push(partner.map_or(Matched::New(object), |partner| Matched::Both(partner, object)));
    }
    pairs.extend(unpaired.into_iter().flatten().map(Matched::Old));
    pairs
}

/// What tells apart objects with one identity: being a hook, and how many such came before.
fn layers(objects: &[Object]) -> impl Iterator<Item = (bool, usize)> {
    let mut seen: FxHashMap<_, usize> = FxHashMap::default();
    objects.iter().map(move |object| {
        let count = seen.entry((object.identity(), object.is_hook())).or_default();
        *count += 1;
        (object.is_hook(), *count)
    })
}
