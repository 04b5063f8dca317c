//! Prometheus finds each pod once: through the original Service if that selects it, and else through one copy.

use rustc_hash::FxHashSet;
use serde_json::json;

use crate::diagnostic::Result;
use crate::kube::{LabelSelector, Labelled, Object, keys};
use crate::release::model::{Copies, Entries, Lineup, Version};
use crate::yaml::Path;

const SCRAPE: &str = "prometheus.io/scrape";

/// Whether `object` is a shared monitor of Services, or a Service that says whether to scrape it.
fn is_involved(object: &Object) -> bool {
    let is_marked = || object.annotation(SCRAPE).is_some() || object.label(keys::SKIP_SCRAPE).is_some();
    is_monitor(object) || (object.is("Service") && is_marked())
}

fn is_monitor(object: &Object) -> bool {
    object.info.selects_services && object.stack().is_none() && !object.is_hook()
}

/// Hides from Prometheus the copies whose pods it finds through another Service, and shows it the others. Returns
/// whether there is anything to scrape.
pub fn once_per_pod(objects: &mut [Object], entries: &Entries, lineup: &Lineup) -> Result<bool> {
    if !objects.iter().any(is_involved) {
        return Ok(false);
    }
    let monitors: Vec<usize> = (0..objects.len()).filter(|&at| is_monitor(&objects[at])).collect();
    let copies = duplicates(objects, lineup);
    let (mut watching, mut is_watched) = (Vec::new(), FxHashSet::default());
    let services = Labelled::services(objects);
    for monitor in monitors {
        // A monitor may look into other namespaces, and one with an empty selector picks every Service.
        let selector = LabelSelector::of(&objects[monitor]).map(|selector| selector.without(keys::SKIP_SCRAPE));
        let selected = selector.map_or_else(
            || copies.iter().map(|(copy, _)| *copy).collect(),
            |selector| services.matching(&selector, None),
        );
        let selected: Vec<usize> = selected.into_iter().filter(|&service| objects[service].stack().is_some()).collect();
        watching.extend((!selected.is_empty()).then_some(monitor));
        is_watched.extend(selected);
    }
    for (position, is_duplicate) in copies {
        let copy = &mut objects[position];
        let form = Version::of(copy).and_then(|version| entries.form(&copy.base_identity(), &version));
        match form.and_then(|form| form.at("metadata.annotations")?.get(SCRAPE)) {
            Some(wanted) if !is_duplicate => {
                copy.set(&Path::of("metadata.annotations").key(SCRAPE), &wanted.to_json())?
            }
            _ => copy.remove_annotation(SCRAPE),
        }
        match is_duplicate && is_watched.contains(&position) {
            true => copy.set_metadata("labels", keys::SKIP_SCRAPE, "true")?,
            false => copy.remove_metadata("labels", keys::SKIP_SCRAPE),
        }
    }
    let condition = json!({"key": keys::SKIP_SCRAPE, "operator": "DoesNotExist"});
    watching
        .into_iter()
        .try_for_each(|monitor| objects[monitor].include(&Path::of("spec.selector.matchExpressions"), &condition))?;
    Ok(true)
}

/// The position of each copy of an original Service, and whether that or a copy before it selects all its pods.
fn duplicates(objects: &[Object], lineup: &Lineup) -> Vec<(usize, bool)> {
    let (copies, pods, stacks) = (Copies::among(objects), Labelled::pods(objects), lineup.by_precedence());
    let selected = |service: &Object| {
        LabelSelector::of(service).map_or_else(Vec::new, |selector| pods.matching(&selector, service.namespace()))
    };
    let mut found = Vec::new();
    for original in
        objects.iter().filter(|object| object.is("Service") && object.stack().is_none() && !object.is_hook())
    {
        let (id, mut seen) = (original.identity(), FxHashSet::from_iter(selected(original)));
        for copy in stacks.iter().filter_map(|version| copies.in_stack(&id, version)) {
            let known = seen.len();
            seen.extend(selected(&objects[copy]));
            found.push((copy, seen.len() == known));
        }
    }
    found
}
