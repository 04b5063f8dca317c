//! What a dropped stack leaves behind in the objects that stay, where no new render replaces them.

use std::collections::BTreeSet;

use crate::diagnostic::{Log, Result, Warning};
use crate::kube::{IdentityMap, Index, Link, Object, keys};
use crate::release::model::{Stacks, Version, is_only_in};
use crate::yaml::Path;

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
    let index =
        index.thinned(|position| (objects[position].name().to_owned(), is_only_in(dropped, &objects[position])));
    let stacks = Stacks::of(&*objects);
    let mut members: Vec<usize> = (0..objects.len())
        .filter(|&member| objects[member].stack().is_some() && !is_only_in(dropped, &objects[member]))
        .collect();
    members.sort_by_cached_key(|&member| Version::of(&objects[member]).and_then(|version| stacks.revision(&version)));
    let newest = IdentityMap::new(members.into_iter().map(|member| (member, objects[member].base_identity())));
    // An object that follows the traffic gets the form of a stack that stays.
    let is_holder = |&holder: &usize| stays[holder] && objects[holder].annotation(keys::FOLLOWS_TRAFFIC).is_none();
    for holder in (0..objects.len()).filter(is_holder).collect::<Vec<_>>() {
        let (mut changes, mut removals) = (Vec::new(), BTreeSet::new());
        for link in index.named(holder).filter(|link| is_only_in(dropped, &objects[link.to])) {
            let successor = newest.find(&objects[link.to].base_identity());
            // Without subjects a binding grants nothing, but most other lists of names grant everything when empty.
            let can_go = |(list, item): &(Path, usize)| {
                let length = objects[holder].root.lookup(list).map_or(0, |list| list.items().len());
                (0..length).any(|other| other != *item && !removals.contains(&list.index(other)))
                    || (successor.is_none() && *list == Path::of("subjects"))
            };
            match (link.path.enclosing_item().filter(|item| link.is_permission() && can_go(item)), successor) {
                (Some((list, item)), _) => drop(removals.insert(list.index(item))),
                (None, Some(successor)) => changes.push((link, objects[successor].name().to_owned())),
                (None, None) => log.warn(
                    Warning::DroppedReference,
                    format!(
                        "{} names {}, which is dropped; render the chart again to fix that",
                        objects[holder], objects[link.to]
                    ),
                ),
            }
        }
        Link::retarget(&mut objects[holder], changes.iter().map(|(link, name)| (*link, name.as_str())).collect())?;
        removals.iter().rev().for_each(|item| objects[holder].root.remove(item));
    }
    Ok(())
}
