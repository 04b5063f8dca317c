//! Sends the traffic to the stacks that are to have it: through the original Services, and through routes that weigh.

mod routes;
mod weights;

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use super::Routing;
use crate::config::Settings;
use crate::diagnostic::{Log, Result};
use crate::kube::{Counterparts, LabelSelector, Labelled, Object, Shares, Stacks, Version, keys, service};
use crate::yaml::Path;

/// The position of each original Service, with the stacks that have a copy of it and where that is.
type Copies = BTreeMap<usize, Vec<(Version, usize)>>;

pub fn run(objects: &mut [Object], routing: &Routing, settings: &Settings, log: &mut Log) -> Result<()> {
    routes::restore(objects)?;
    let stacks = Stacks::of(&*objects);
    let mut copies = copies(objects);
    record(objects, &copies, routing.shares.as_ref(), &stacks)?;
    let held = Counterparts::new(routing.held.iter().cloned().enumerate());
    copies.retain(|&original, _| held.find(&objects[original].identity()).is_none());
    for (original, copy) in choose(objects, &copies, routing.shares.as_ref(), &stacks) {
        match copy.and_then(|copy| objects.get_disjoint_mut([original, copy]).ok()) {
            Some([original, copy]) => {
                log.detail(&*original, format_args!("serves the pods of {copy}"));
                service::serve_like(original, copy)?;
            }
            None => objects[original].root.remove(&stack_selector()),
        }
    }
    let Some(shares) = &routing.shares else { return Ok(()) };
    if stacks.versions().count() > 1 {
        warn_of_open_services(objects, &held, log);
    }
    if shares.served().count() > 1 { routes::split(objects, &copies, shares, settings, log) } else { Ok(()) }
}

fn stack_selector() -> Path {
    Path::of("spec.selector").key(keys::STACK_VERSION)
}

fn is_shared_service(object: &Object) -> bool {
    object.is("Service") && object.stack().is_none() && !object.is_hook()
}

fn copies(objects: &[Object]) -> Copies {
    let selector = stack_selector();
    let selects_stack = |object: &Object| object.is("Service") && object.root.lookup(&selector).is_some();
    let originals = Counterparts::among(objects, is_shared_service);
    let mut by_identity: BTreeMap<usize, Vec<(Version, usize)>> = BTreeMap::new();
    for (position, copy) in objects.iter().enumerate().filter(|(_, object)| selects_stack(object)) {
        if let Some((version, original)) = Version::of(copy).zip(originals.find(&copy.base_identity())) {
            by_identity.entry(original).or_default().push((version, position));
        }
    }
    // One whose last copy was dropped still selects that stack.
    let was_original = |object: &Object| selects_stack(object) && object.annotation(keys::TRAFFIC).is_some();
    let services = objects.iter().enumerate().filter(|(_, object)| is_shared_service(object));
    let with_copies = services.filter_map(|(position, service)| {
        let copies = originals.find(&service.identity()).and_then(|original| by_identity.get(&original)).cloned();
        Some((position, copies.or_else(|| was_original(service).then(Vec::new))?))
    });
    with_copies.collect()
}

/// Notes the shares for the next run: on the original Services or, without any, on the newest stack.
fn record(objects: &mut [Object], copies: &Copies, shares: Option<&Shares>, stacks: &Stacks) -> Result<()> {
    let Some((shares, newest)) = shares.map(Shares::to_string).zip(stacks.newest()) else { return Ok(()) };
    let has_workloads = objects.iter().any(|object| object.is_workload() && newest.holds(object));
    for (position, object) in objects.iter_mut().enumerate() {
        let stands_in = copies.is_empty() && newest.holds(object) && object.is_workload() == has_workloads;
        let is_holder = stands_in || copies.contains_key(&position);
        // Removed first, so that the quotes that weights need do not outlast them.
        if object
            .annotation(keys::TRAFFIC)
            .is_some_and(|old| if is_holder { old != shares } else { object.stack().is_none() })
        {
            object.root.remove(&Path::of("metadata.annotations").key(keys::TRAFFIC));
        }
        if is_holder {
            object.annotate(keys::TRAFFIC, &shares)?;
        }
    }
    Ok(())
}

/// For each original, the copy whose pods it is to select, or nothing if it is to select regardless of stacks.
fn choose(
    objects: &[Object],
    copies: &Copies,
    shares: Option<&Shares>,
    stacks: &Stacks,
) -> Vec<(usize, Option<usize>)> {
    let heaviest = shares.and_then(Shares::heaviest);
    let pods = LazyCell::new(|| Labelled::pods(objects));
    let rank = |version: &Version| {
        (Some(version) == heaviest, shares.map(|shares| shares.weight(version)), stacks.revision(version))
    };
    // The chart has taken the component out of the stack, so its shared pods are the ones that go with the traffic.
    let has_left = |original: &Object| {
        let selector = LabelSelector::of(original).map(|selector| selector.without(keys::STACK_VERSION));
        let selected = selector.map_or_else(Vec::new, |selector| pods.matching(&selector, original.namespace()));
        selected.into_iter().any(|workload| objects[workload].stack().is_none() && !objects[workload].is_hook())
    };
    let best = |(&original, copies): (&usize, &Vec<(Version, usize)>)| {
        let best = copies.iter().max_by_key(|(version, _)| rank(version));
        (
            original,
            best.filter(|(version, _)| Some(version) == heaviest || !has_left(&objects[original]))
                .map(|(_, copy)| *copy),
        )
    };
    copies.iter().map(best).collect()
}

/// A shared Service's selector is the chart's, and knows nothing of stacks.
fn warn_of_open_services(objects: &[Object], held: &Counterparts, log: &mut Log) {
    let pods = LazyCell::new(|| Labelled::pods(objects));
    let selector = stack_selector();
    for service in objects.iter().filter(|object| is_shared_service(object) && object.root.lookup(&selector).is_none())
    {
        let selected =
            LabelSelector::of(service).map_or_else(Vec::new, |selector| pods.matching(&selector, service.namespace()));
        let reached: BTreeSet<&str> = selected.into_iter().filter_map(|workload| objects[workload].stack()).collect();
        if reached.len() > 1 && held.find(&service.identity()).is_none() {
            log.warn(format!("{service} is shared, so it sends traffic to the pods of every stack; -v says why it is"));
        }
    }
}
