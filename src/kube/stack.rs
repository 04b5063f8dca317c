//! What stamped objects say about stacks: their versions, their order, and who has the traffic.

use std::fmt;
use std::str::FromStr;

use super::{Object, keys};
use crate::diagnostic::{Result, clip};

/// A stack's version, in the form that a label can hold.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(String);

impl Version {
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

    /// Whether `object` is in this stack.
    pub fn holds(&self, object: &Object) -> bool {
        object.stack() == Some(&self.0)
    }

    /// The stack that `object` is in.
    pub fn of(object: &Object) -> Option<Self> {
        object.stack().map(|version| Self(version.into()))
    }
}

impl FromStr for Version {
    type Err = String;

    /// Characters that a label cannot hold become `_`, as `+` does in Helm's chart label.
    fn from_str(text: &str) -> Result<Self, String> {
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

/// How traffic is divided: `v2`, or weights such as `v1=90,v2=10`. At least one weight is above zero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shares(pub Vec<(Version, u32)>);

impl Shares {
    /// All traffic for one stack.
    pub fn only(version: Version) -> Self {
        Self(vec![(version, 100)])
    }

    /// The weight of one stack.
    pub fn weight(&self, version: &Version) -> u32 {
        self.0.iter().find(|(other, _)| other == version).map_or(0, |(_, weight)| *weight)
    }

    /// The share of one stack, in percent.
    pub fn percent(&self, version: &Version) -> f64 {
        f64::from(self.weight(version)) * 100.0 / self.0.iter().map(|(_, weight)| f64::from(*weight)).sum::<f64>()
    }

    /// The stack with the most traffic; of equals, the first.
    pub fn heaviest(&self) -> Option<&Version> {
        self.0.iter().rev().max_by_key(|(_, weight)| weight).map(|(version, _)| version)
    }

    /// The stacks that get any traffic, with their weights.
    pub fn served(&self) -> impl Iterator<Item = &(Version, u32)> {
        self.0.iter().filter(|(_, weight)| *weight > 0)
    }

    /// The shares that `objects` record: on the original Services or, without any, on the newest stack.
    pub fn recorded<'a>(objects: impl Iterator<Item = &'a Object> + Clone) -> Result<Option<Self>> {
        let mut holders = objects.clone().filter_map(|object| Some((object, object.annotation(keys::TRAFFIC)?)));
        let original = holders.clone().find(|(object, _)| object.stack().is_none());
        let holder = original.or_else(|| {
            let newest = Stacks::of(objects).newest()?.clone();
            holders.find(|(object, _)| newest.holds(object))
        });
        let parse = |(object, text): (&Object, &str)| {
            let help = "restore the annotation; it is a version, or weights such as v1=90,v2=10";
            text.parse().map_err(|why: String| {
                object.error(format!("{} is damaged: {}", keys::TRAFFIC, clip(&why, 200))).help(help)
            })
        };
        holder.map(parse).transpose()
    }
}

impl FromStr for Shares {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if !text.contains([',', '=']) {
            return text.parse().map(Self::only);
        }
        let mut shares: Vec<(Version, u32)> = Vec::new();
        for part in text.split(',') {
            let share = part.split_once('=').and_then(|(version, weight)| Some((version, weight.trim().parse().ok()?)));
            let (version, weight) = share
                .ok_or_else(|| format!("`{part}` is not VERSION=WEIGHT with a whole number, as in v1=90,v2=10"))?;
            let version = version.parse()?;
            if shares.iter().any(|(other, _)| *other == version) {
                return Err(format!("{version} has two weights"));
            }
            shares.push((version, weight));
        }
        if shares.iter().all(|(_, weight)| *weight == 0) {
            return Err("all weights are zero".into());
        }
        Ok(Self(shares))
    }
}

impl fmt::Display for Shares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0[..] {
            [(version, _)] => version.fmt(f),
            shares => f.write_str(
                &shares.iter().map(|(version, weight)| format!("{version}={weight}")).collect::<Vec<_>>().join(","),
            ),
        }
    }
}

/// The stacks among some objects, oldest first, each with its revision.
#[derive(Debug, Default)]
pub struct Stacks(Vec<(u64, Version)>);

impl Stacks {
    /// Reads the stack labels and revisions.
    pub fn of<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Self {
        let mut revisions = std::collections::BTreeMap::new();
        for object in objects {
            if let Some(version) = Version::of(object) {
                let revision = object.annotation(keys::STACK_REVISION).and_then(|text| text.parse().ok()).unwrap_or(0);
                revisions
                    .entry(version)
                    .and_modify(|known: &mut u64| *known = revision.max(*known))
                    .or_insert(revision);
            }
        }
        let mut stacks: Vec<_> = revisions.into_iter().map(|(version, revision)| (revision, version)).collect();
        stacks.sort();
        Self(stacks)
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
