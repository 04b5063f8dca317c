//! What messages and `helm history` call the two versions: their images.

use std::collections::BTreeSet;

use crate::diagnostic::clip;
use crate::kube::Object;
use crate::release::{Release, Version};
use crate::rollout::plan::Names;

/// An image without its registry, and with the start of its digest if it has no tag.
fn short(image: &str) -> String {
    let name = image.rsplit('/').next().unwrap_or(image);
    match name.split_once("@sha256:") {
        Some((tagged, _)) if tagged.contains(':') => tagged.into(),
        Some((name, digest)) => format!("{name}@{}", digest.get(..12).unwrap_or(digest)),
        None => clip(name, 80),
    }
}

/// The image of the first container in each of `workloads`, each once.
pub fn images<'a>(workloads: impl IntoIterator<Item = &'a Object>) -> Vec<String> {
    BTreeSet::from_iter(workloads.into_iter().filter_map(|one| one.images().next()).map(short)).into_iter().collect()
}

/// The names for a rollout from `old` to `new`. The workloads that are `first` count before the others.
pub fn names(old: &Release, new: &Release, is_rollback: bool, first: impl Fn(&Object) -> bool) -> Names {
    fn serving(release: &Release) -> impl Iterator<Item = &Object> + Clone {
        let serves = |one: &Object| one.is_shared() || release.live().is_some_and(|live| live.holds(one));
        release.objects.iter().filter(move |one| one.is_workload() && serves(one))
    }
    let mut workloads: Vec<&Object> = serving(new).collect();
    workloads.sort_by_key(|one| !first(one));
    let mut changes: Vec<(String, String)> = Vec::new();
    for workload in &workloads {
        let earlier = serving(old).find(|one| one.base_identity().matches(&workload.base_identity()));
        for (from, to) in earlier.into_iter().flat_map(Object::images).zip(workload.images()) {
            let change = (short(from), short(to));
            changes.extend((change.0 != change.1 && !changes.contains(&change)).then_some(change));
        }
    }
    let in_words = |(from, to): &(String, String)| match (from.split_once([':', '@']), to.split_once([':', '@'])) {
        (Some((name, from)), Some((same, to))) if name == same => format!("{name} {from} to {to}"),
        _ => format!("{from} to {to}"),
    };
    let name = |stack: Option<&Version>, image: Option<&String>, otherwise: &str| match (stack, image) {
        (Some(stack), Some(image)) => format!("{stack} ({image})"),
        (Some(stack), None) => stack.to_string(),
        (None, Some(image)) => image.clone(),
        (None, None) => otherwise.into(),
    };
    let main = workloads.first().and_then(|one| one.images().next()).map(short);
    if old.objects.is_empty() {
        let new = name(new.live(), main.as_ref(), "the first version");
        return Names { old: String::new(), change: format!("install {new}"), new };
    }
    let change = if changes.is_empty() {
        main.map_or_else(|| "a change with no workload".into(), |image| format!("a change that keeps {image}"))
    } else {
        Vec::from_iter(changes.iter().take(5).map(in_words)).join(", ")
    };
    let (from, to) = changes.first().map(|(from, to)| (from, to)).unzip();
    let (unnamed_old, unnamed_new) =
        if is_rollback { ("the later version", "the earlier version") } else { ("the old version", "the new version") };
    Names {
        old: name(old.live(), from, unnamed_old),
        new: name(new.live(), to, unnamed_new),
        change: if is_rollback { format!("rollback: {change}") } else { change },
    }
}
