//! Roles and bindings are shared, and must go on naming the objects of a carried stack.

use crate::diagnostic::Result;
use crate::kube::{Extensions, IdentityMap, Index, Link, Object};
use crate::yaml::Step;

/// Gives the roles and bindings of a new render the entries that they had for objects which are carried.
pub fn extend(
    objects: &mut [Object],
    previous: &[Object],
    links: &Index,
    is_carried: &[bool],
    extensions: &Extensions,
) -> Result<()> {
    fn names(object: &Object) -> (String, String) {
        (object.name().into(), object.base_name().into())
    }
    let links = links.thinned(|position| (names(&previous[position]), is_carried[position]));
    let is_lost = |link: &Link| {
        link.is_permission() && is_carried[link.to] && !is_carried[link.from] && previous[link.from].stack().is_none()
    };
    let lost: Vec<Link> = links.references().filter(is_lost).collect();
    if lost.is_empty() {
        return Ok(());
    }
    let (index, holders) = (Index::new(objects, extensions), IdentityMap::among(objects, |object| !object.is_hook()));
    let index = index.thinned(|position| names(&objects[position]));
    for link in lost {
        let Some(holder) = holders.find(&previous[link.from].identity()) else { continue };
        let target = &previous[link.to];
        let is_like = |other: &Object| other.is(target.type_name()) && other.base_name() == target.base_name();
        let likes = index.from(holder).filter(|new| new.is_permission() && is_like(&objects[new.to]));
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
