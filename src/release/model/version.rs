//! A stack's version, and which stacks there are.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Result, clip};
use crate::kube::{IdentityMap, Object, keys};
use crate::yaml::Path;

/// A stack's version, in the form that a label can hold.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version(CompactString);

impl Version {
    /// A version that stackstamp itself gives, and that is a valid label.
    pub fn reserved(label: &str) -> Self {
        Self(label.into())
    }

    /// The value of the stack label.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The form in names: lower case, with `-` for each run of other characters than letters and digits.
    pub fn slug(&self) -> String {
        let words = self.0.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
    }

    /// Whether it is the one stack that is updated in place.
    pub fn is_static(&self) -> bool {
        self.0 == "static"
    }

    /// Whether `object` is in this stack: as its own, or reused from an older one.
    pub fn holds(&self, object: &Object) -> bool {
        object.stack().is_some_and(|own| own == self.0 || reusers(object).any(|(version, _)| version == self.0))
    }

    /// The stack whose label `object` has.
    pub fn of(object: &Object) -> Option<Self> {
        object.stack().map(|version| Self(version.into()))
    }

    /// Every stack that `object` is in. Only `--only-changed` makes that more than one.
    pub fn all_of(object: &Object) -> Vec<Self> {
        memberships(object).map(|(version, _)| Self(version.into())).collect()
    }

    /// Makes `object` a member of this stack, which has this place in the order of age.
    pub fn enrol(&self, object: &mut Object, revision: u64) -> Result<()> {
        if memberships(object).eq([(self.as_str(), revision)]) {
            return Ok(());
        }
        let mut stacks: Vec<(String, u64)> = memberships(object).map(|(name, age)| (name.into(), age)).collect();
        match stacks.iter_mut().find(|(name, _)| *name == self.0) {
            Some((_, age)) => *age = revision,
            None => stacks.push((self.to_string(), revision)),
        }
        write_memberships(object, &stacks)
    }

    /// Takes `object` out of this stack. If it had this stack's label, it gets that of the next stack that uses it.
    pub fn release(&self, object: &mut Object) -> Result<()> {
        let others = memberships(object).filter(|(name, _)| *name != self.0);
        let stacks: Vec<(String, u64)> = others.map(|(name, age)| (name.into(), age)).collect();
        write_memberships(object, &stacks)
    }

    /// Gives `object`, and whatever its controller is told to create, their names in this stack.
    pub fn rename(&self, object: &mut Object) -> Result<()> {
        let (base_name, limit) = (object.name().to_owned(), object.info.longest_name);
        for field in ["metadata.name"].iter().chain(object.info.given_names) {
            if let Some(name) = object.root.text_at(field).and_then(|name| self.name_for(name, limit)) {
                object.set(&Path::of(field), &name.into())?;
            }
        }
        object.set_metadata("labels", keys::STACK_VERSION, &self.0)?;
        object.annotate(keys::BASE_NAME, &base_name)?;
        object.annotate(keys::STACK_REVISION, "1")
    }

    /// The name of an object in this stack: `name-slug` or, if that is longer than `limit`, `na-<hash of name>-slug`.
    pub fn name_for(&self, name: &str, limit: usize) -> Option<String> {
        let slug = self.slug();
        if name.len() + 1 + slug.len() <= limit {
            return Some(format!("{name}-{slug}"));
        }
        let tail = format!("-{}-{slug}", crate::hash::digest(&name.into(), 6));
        let head = (1..=limit.checked_sub(tail.len())?).rev().find_map(|end| name.get(..end))?;
        Some(format!("{}{tail}", head.trim_end_matches(['-', '.'])))
    }
}

/// The stacks that `object` is in, each with its revision: first the one whose label it has.
fn memberships(object: &Object) -> impl Iterator<Item = (&str, u64)> {
    object.stack().into_iter().flat_map(|own| [(own, object.stack_revision())].into_iter().chain(reusers(object)))
}

fn reusers(object: &Object) -> impl Iterator<Item = (&str, u64)> {
    let pairs = object.reused_by().into_iter().flat_map(|text| text.split(','));
    pairs.filter_map(|pair| pair.split_once('=')).map(|(version, revision)| (version, revision.parse().unwrap_or(0)))
}

fn write_memberships(object: &mut Object, stacks: &[(String, u64)]) -> Result<()> {
    let Some(((own, revision), others)) = stacks.split_first() else { return Ok(()) };
    object.set_metadata("labels", keys::STACK_VERSION, own)?;
    object.annotate(keys::STACK_REVISION, &revision.to_string())?;
    if others.is_empty() {
        object.remove_annotation(keys::REUSED_BY);
        return Ok(());
    }
    let pairs: Vec<String> = others.iter().map(|(version, revision)| format!("{version}={revision}")).collect();
    object.annotate(keys::REUSED_BY, &pairs.join(","))
}

/// The stack objects that are `wanted`, under their names without a version.
pub fn by_base_name<'a>(objects: &'a [Object], wanted: impl Fn(&'a Object) -> bool) -> IdentityMap {
    let members = objects.iter().enumerate().filter(|(_, object)| object.stack().is_some() && wanted(object));
    IdentityMap::new(members.map(|(position, object)| (position, object.base_identity())))
}

/// Whether `object` is in some of these `stacks`, and in no other.
pub fn is_only_in(stacks: &[Version], object: &Object) -> bool {
    object.stack().is_some() && Version::all_of(object).iter().all(|version| stacks.contains(version))
}

/// Refuses a version in which a shell or a CI system was meant to put a variable's value.
pub fn check_expanded(text: &str) -> Result<(), String> {
    let is_for_windows = text.len() > 2 && text.starts_with('%') && text.ends_with('%');
    match text.starts_with('$') || ["${", "$(", "{{"].iter().any(|mark| text.contains(mark)) || is_for_windows {
        true => Err(format!(
            "`{}` is a variable that was not expanded; is it in single quotes, or in a file?",
            clip(text, 63)
        )),
        false => Ok(()),
    }
}

impl FromStr for Version {
    type Err = String;

    /// Characters that a label cannot hold become `_`, as `+` does in Helm's chart label.
    fn from_str(text: &str) -> Result<Self, String> {
        check_expanded(text)?;
        let label = text.replace(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c), "_");
        match label.trim_matches(['-', '_', '.']) {
            _ if text.trim().is_empty() => Err("the version is empty; is a variable unset?".into()),
            "" => Err(format!("the version `{text}` has no letter or digit that a name could hold")),
            label if label.len() > 63 => {
                Err("the version is longer than the 63 characters of a label; shorten it".into())
            }
            label => Ok(Self(label.into())),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The stacks among some objects, oldest first, each with its revision.
#[derive(Debug, Clone, Default)]
pub struct Stacks(Vec<(u64, Version)>);

impl Stacks {
    /// Reads the stack labels and revisions.
    pub fn of<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Self {
        let mut revisions: BTreeMap<&str, u64> = BTreeMap::new();
        for (version, revision) in objects.into_iter().flat_map(memberships) {
            let known = revisions.entry(version).or_default();
            *known = revision.max(*known);
        }
        let mut stacks: Vec<_> = revisions.into_iter().map(|(name, age)| (age, Version(name.into()))).collect();
        stacks.sort();
        Self(stacks)
    }

    /// Adds a stack, or gives one another revision.
    pub fn insert(&mut self, version: &Version, revision: u64) {
        self.remove(version);
        self.0.push((revision, version.clone()));
        self.0.sort();
    }

    /// Leaves a stack out.
    pub fn remove(&mut self, version: &Version) {
        self.0.retain(|(_, other)| other != version);
    }

    /// The stack that a user means by `name`: its version, the form of that in names, `current` or `previous`.
    pub fn find(&self, name: &Version) -> Option<&Version> {
        let named = self.versions().find(|version| version.slug() == name.slug());
        match name.as_str() {
            "current" => self.newest(),
            "previous" => named.or_else(|| self.versions().nth_back(1)),
            _ => named,
        }
    }

    /// The versions, oldest first.
    pub fn versions(&self) -> impl DoubleEndedIterator<Item = &Version> {
        self.0.iter().map(|(_, version)| version)
    }

    /// The stack that was added last.
    pub fn newest(&self) -> Option<&Version> {
        self.versions().next_back()
    }

    /// The revision of a stack that is among them.
    pub fn revision(&self, version: &Version) -> Option<u64> {
        self.0.iter().find(|(_, other)| other == version).map(|(revision, _)| *revision)
    }

    /// Whether `version` is among them.
    pub fn contains(&self, version: &Version) -> bool {
        self.revision(version).is_some()
    }

    /// The revision that a stack added now gets.
    pub fn next_revision(&self) -> u64 {
        self.0.last().map_or(1, |(revision, _)| revision.saturating_add(1))
    }
}

impl fmt::Display for Stacks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.versions().map(Version::as_str).collect::<Vec<_>>() {
            versions if versions.is_empty() => f.write_str("none"),
            versions => f.write_str(&versions.join(", ")),
        }
    }
}
