//! The version that a stack gets.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::classes;
use crate::config::{Settings, StackMode};
use crate::diagnostic::{Error, Result, clip};
use crate::hash::{self, CanonicalForm};
use crate::kube::{Index, Link, Object, Purpose, StackRole, keys};
use crate::parallel;
use crate::release::{Stacks, Version};

/// `members` are the positions of the stack's objects, which are renamed already or not yet.
pub fn resolve(
    mode: &StackMode,
    objects: &[Object],
    index: &Index,
    members: &[usize],
    previous: &[Object],
    settings: &Settings,
) -> Result<Version> {
    let text = match mode {
        StackMode::Named(version) => return Ok(version.clone()),
        StackMode::App => settings.app_version.clone().map_or_else(|| agreed(objects, members), Ok)?,
        StackMode::Hash => {
            let fingerprint = fingerprint(objects, index, members, settings)?;
            equal_stack(&fingerprint, previous, settings)?.unwrap_or(fingerprint)
        }
    };
    text.parse()
        .map_err(|why: String| Error::new(clip(&why, 200)).help("give the stack a version of its own: --stack VERSION"))
}

fn agreed(objects: &[Object], members: &[usize]) -> Result<String> {
    let workloads = members.iter().map(|&member| &objects[member]).filter(|object| object.is_workload());
    let versions: BTreeSet<Option<&str>> =
        workloads.clone().map(|workload| workload.annotation(keys::VERSION)).collect();
    if let (Some(Some(version)), 1) = (versions.first(), versions.len()) {
        return Ok((*version).to_owned());
    }
    let describe = |workload: &Object| {
        format!("{workload} has {}", clip(workload.annotation(keys::VERSION).unwrap_or("none"), 63))
    };
    let examples = versions
        .iter()
        .take(10)
        .filter_map(|version| workloads.clone().find(|workload| workload.annotation(keys::VERSION) == *version));
    let error = Error::new("the stack is to take the app version, but its workloads agree on none")
        .notes(examples.map(describe));
    Err(error.help("give --app-version, or use --stack VERSION or --stack hash"))
}

/// A digest of the templates and the data, as they are without a stack.
fn fingerprint(objects: &[Object], index: &Index, members: &[usize], settings: &Settings) -> Result<String> {
    let ignore = settings.ignored_in_stacks();
    let members = &[members, &classes::hashed_stores(objects, index, members, settings)?].concat();
    let digests = parallel::map(members, |&member| {
        let mut object = Cow::Borrowed(&objects[member]);
        if object.info.role == StackRole::Config {
            return Ok(Some(hash::data_digest(&object)));
        }
        if object.stack().is_some() && object.is_workload() {
            let links = index
                .from(member)
                .filter(|link| link.purpose != Purpose::Selects && objects[link.to].stack().is_some());
            Link::retarget(object.to_mut(), links.map(|link| (link, objects[link.to].base_name())).collect())?;
        }
        Ok(CanonicalForm::of(&object, &ignore).map(|form| form.digest(64)))
    });
    let mut parts = Vec::new();
    for (&member, digest) in members.iter().zip(digests) {
        let digest: Result<Option<String>> = digest;
        parts.extend(digest?.map(|digest| (objects[member].type_name(), objects[member].base_name(), digest)));
    }
    Ok(hash::set_digest(parts))
}

/// The name of a running stack that has this content, though other settings gave it another hash.
fn equal_stack(wanted: &str, previous: &[Object], settings: &Settings) -> Result<Option<String>> {
    let stacks = Stacks::of(previous);
    let is_hash = |version: &&Version| {
        version.as_str().len() == wanted.len() && version.as_str().bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let candidates: Vec<&Version> = stacks.versions().rev().filter(is_hash).collect();
    if candidates.is_empty() || candidates.iter().any(|version| version.as_str() == wanted) {
        return Ok(None);
    }
    let index = Index::new(previous, &settings.extensions);
    for version in candidates {
        let members: Vec<usize> = (0..previous.len()).filter(|&position| version.holds(&previous[position])).collect();
        if fingerprint(previous, &index, &members, settings)? == wanted {
            return Ok(Some(version.to_string()));
        }
    }
    Ok(None)
}
