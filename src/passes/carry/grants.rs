//! Shared objects that name a stack's objects: they must go on naming a carried stack's, and stop naming a dropped one's.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::History;
use crate::config::Settings;
use crate::diagnostic::{Log, Result};
use crate::kube::{Counterparts, Index, Link, Object, Purpose, Stacks, Version, keys};
use crate::yaml::Step;

/// Gives the roles and bindings of a new render the entries that they had for objects which are carried.
pub fn extend(objects: &mut [Object], history: &History, is_carried: &[bool], settings: &Settings) -> Result<()> {
    let previous = history.objects;
    let is_lost = |link: &&Link| {
        link.is_grant() && is_carried[link.to] && !is_carried[link.from] && previous[link.from].stack().is_none()
    };
    let lost: Vec<&Link> = history.index.links().iter().filter(is_lost).collect();
    if lost.is_empty() {
        return Ok(());
    }
    let (index, holders) =
        (Index::new(objects, &settings.extensions), Counterparts::among(objects, |object| !object.is_hook()));
    for link in lost {
        let Some(holder) = holders.find(&previous[link.from].identity()) else { continue };
        let target = &previous[link.to];
        let is_like = |other: &Object| other.is(target.type_name()) && other.base_name() == target.base_name();
        let likes = index.from(holder).iter().filter(|new| new.is_grant() && is_like(&objects[new.to]));
        let mut items: Vec<_> = likes.filter_map(|new| new.item_naming(&objects[holder], target.name())).collect();
        if items.is_empty() {
            // Rules can change places, so only a list that stands in none is safe to find by its old path.
            let old = link.item_naming(&previous[link.from], target.name());
            items.extend(old.filter(|(list, _)| list.0.iter().all(|step| matches!(step, Step::Key(_)))));
        }
        items.iter().try_for_each(|(list, item)| objects[holder].include(list, item))?;
    }
    Ok(())
}

/// Takes the names of `dropped` stacks out of the objects that stay.
pub fn withdraw(
    objects: &mut [Object],
    index: &Index,
    stays: &[bool],
    dropped: &[Version],
    log: &mut Log,
) -> Result<()> {
    if dropped.is_empty() {
        return Ok(());
    }
    let is_dropped = |object: &Object| dropped.iter().any(|version| version.holds(object));
    let stacks = Stacks::of(&*objects);
    let mut members: Vec<usize> = (0..objects.len())
        .filter(|&member| objects[member].stack().is_some() && !is_dropped(&objects[member]))
        .collect();
    members.sort_by_cached_key(|&member| Version::of(&objects[member]).and_then(|version| stacks.revision(&version)));
    let newest = Counterparts::new(members.into_iter().map(|member| (member, objects[member].base_identity())));
    // A split route gets its backends anew.
    for holder in (0..objects.len())
        .filter(|&holder| stays[holder] && objects[holder].annotation(keys::UNSPLIT).is_none())
        .collect::<Vec<_>>()
    {
        let (mut changes, mut removals, mut lengths) = (Vec::new(), BTreeSet::new(), FxHashMap::default());
        for link in
            index.from(holder).iter().filter(|link| link.purpose != Purpose::Selects && is_dropped(&objects[link.to]))
        {
            if let Some((list, item)) = link.path.enclosing_item().filter(|_| link.is_grant()) {
                // An empty list of names would grant everything.
                let left = lengths
                    .entry(list.clone())
                    .or_insert_with(|| objects[holder].root.lookup(&list).map_or(0, |list| list.items().len()));
                if removals.contains(&list.index(item)) || *left > 1 {
                    *left -= usize::from(removals.insert(list.index(item)));
                    continue;
                }
            }
            match newest.find(&objects[link.to].base_identity()) {
                Some(successor) => changes.push((link, objects[successor].name().to_owned())),
                None => log.warn(format!(
                    "{} names {}, which is dropped; render the chart again to mend that",
                    objects[holder], objects[link.to]
                )),
            }
        }
        Link::retarget(&mut objects[holder], changes.iter().map(|(link, name)| (*link, name.as_str())).collect())?;
        removals.iter().rev().for_each(|item| objects[holder].root.remove(item));
    }
    Ok(())
}
