//! What a dropped stack leaves behind in the objects that stay, where no new render replaces them.

use std::collections::BTreeSet;

use super::{History, bases};
use crate::diagnostic::{Log, Result};
use crate::kube::{Counterparts, Index, LabelSelector, Labelled, Link, Object, Purpose, Stacks, Version, keys};
use crate::yaml::Path;

fn is_in(stacks: &[Version], object: &Object) -> bool {
    stacks.iter().any(|version| version.holds(object))
}

/// Whether each object stays. An original Service goes with its last copy, unless it has pods or is named.
pub fn survivors(history: &History, dropped: &[Version]) -> Vec<bool> {
    let History { objects, index, .. } = history;
    if dropped.is_empty() {
        return vec![true; objects.len()];
    }
    let (lost, pods) = (bases(objects, |object| is_in(dropped, object)), Labelled::pods(objects));
    let kept = bases(objects, |object| !is_in(dropped, object));
    let stays = |position: usize| !is_in(dropped, &objects[position]);
    let is_orphan = |position: usize, service: &Object| {
        let selector = LabelSelector::of(service).map(|selector| selector.without(keys::STACK_VERSION));
        lost.find(&service.identity()).is_some()
            && kept.find(&service.identity()).is_none()
            && selector.is_some_and(|selector| !pods.matching(&selector, service.namespace()).into_iter().any(stays))
            && !index.to(position).any(|link| link.purpose != Purpose::Selects && stays(link.from))
    };
    objects
        .iter()
        .enumerate()
        .map(|(position, object)| stays(position) && !(object.is("Service") && is_orphan(position, object)))
        .collect()
}

/// Takes the names of `dropped` stacks out of the objects that stay, or gives them the newest stack's.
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
    let stacks = Stacks::of(&*objects);
    let mut members: Vec<usize> = (0..objects.len())
        .filter(|&member| objects[member].stack().is_some() && !is_in(dropped, &objects[member]))
        .collect();
    members.sort_by_cached_key(|&member| Version::of(&objects[member]).and_then(|version| stacks.revision(&version)));
    let newest = Counterparts::new(members.into_iter().map(|member| (member, objects[member].base_identity())));
    // A split route gets its backends anew.
    let holders: Vec<usize> = (0..objects.len())
        .filter(|&holder| stays[holder] && objects[holder].annotation(keys::UNSPLIT).is_none())
        .collect();
    for holder in holders {
        let (mut changes, mut removals) = (Vec::new(), BTreeSet::new());
        for link in index
            .from(holder)
            .iter()
            .filter(|link| link.purpose != Purpose::Selects && is_in(dropped, &objects[link.to]))
        {
            let successor = newest.find(&objects[link.to].base_identity());
            // Without subjects a binding grants nothing, but most other lists of names grant everything when empty.
            let can_go = |(list, item): &(Path, usize)| {
                let length = objects[holder].root.lookup(list).map_or(0, |list| list.items().len());
                (0..length).any(|other| other != *item && !removals.contains(&list.index(other)))
                    || (successor.is_none() && *list == Path::of("subjects"))
            };
            match (link.path.enclosing_item().filter(|item| link.is_grant() && can_go(item)), successor) {
                (Some((list, item)), _) => drop(removals.insert(list.index(item))),
                (None, Some(successor)) => changes.push((link, objects[successor].name().to_owned())),
                (None, None) => log.warn(format!(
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
