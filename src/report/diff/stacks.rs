//! What a change does to the stacks of a release. A new stack's objects are all new by name, so they are compared with
//! their like in the live one.

use serde::Serialize;

use crate::diagnostic::Result;
use crate::kube::{Extensions, IdentityMap, Index, Link, Object, keys};
use crate::release::model::{
    Release, Stacks, Version, by_base_name, generated, is_store, newest_render, overlay, state,
};
use crate::release::own_template_paths;
use crate::report::list;
use crate::yaml::Path;

/// A stack whose traffic or size changes, or that comes or goes.
#[derive(Debug, Serialize)]
pub struct StackChange {
    /// Its version.
    pub stack: String,
    /// How it stands in the old input; nothing if it is new.
    pub old: Option<Standing>,
    /// How it stands in the new input; nothing if it is dropped.
    pub new: Option<Standing>,
}

/// The traffic and the size of a stack.
#[derive(Debug, PartialEq, Serialize)]
pub struct Standing {
    /// Its share in percent; nothing where that depends on how many pods run.
    pub traffic: Option<f64>,
    /// Its size, as for `--scale`.
    pub size: String,
}

/// The stacks that do not stand in `new` as they did in `old`, oldest first.
pub fn changes(old: &[Object], new: &[Object], extensions: &Extensions) -> Result<Vec<StackChange>> {
    let stacks = Stacks::of(old.iter().chain(new));
    if stacks.newest().is_none() {
        return Ok(Vec::new());
    }
    let standings = |objects: &[Object]| -> Result<_> {
        let (shares, sizes) = (list::stack_shares(objects, extensions)?, state::read(objects.iter())?.sizes);
        Ok(move |version: &Version| {
            let traffic = shares.get(version)?.map(|share| (share * 1e4).round() / 100.0);
            Some(Standing { traffic, size: sizes.get(version).copied().unwrap_or_default().to_string() })
        })
    };
    let (before, after) = (standings(old)?, standings(new)?);
    let all = stacks.versions().map(|version| StackChange {
        stack: version.to_string(),
        old: before(version),
        new: after(version),
    });
    Ok(all.filter(|change| change.old != change.new).collect())
}

/// Finds what the objects of a new stack take the place of.
pub struct Predecessors<'a> {
    old: &'a [Object],
    new: &'a [Object],
    indexes: [Index; 2],
    /// The live stack's objects by their names without a version, and the shared ones.
    live: IdentityMap,
    shared: IdentityMap,
    known: Stacks,
}

impl<'a> Predecessors<'a> {
    /// Nothing if `new` adds no stack.
    pub fn find(old: &'a [Object], new: &'a [Object], extensions: &Extensions) -> Result<Option<Self>> {
        let known = Stacks::of(old);
        if Stacks::of(new).versions().all(|version| known.contains(version)) {
            return Ok(None);
        }
        let traffic = state::traffic(old.iter())?;
        let live = traffic.as_ref().and_then(|traffic| traffic.live());
        Ok(Some(Self {
            live: by_base_name(old, |object| live.is_some_and(|live| live.holds(object))),
            shared: IdentityMap::among(old, |object| object.is_shared()),
            indexes: [old, new].map(|objects| Index::new(objects, extensions)),
            old,
            new,
            known,
        }))
    }

    /// For the object at `position` of the new input: its predecessor, and both as their charts had them.
    pub fn of(&self, position: usize) -> Option<(&'a Object, [Object; 2])> {
        let object = &self.new[position];
        Version::of(object).filter(|version| !self.known.contains(version) && !generated::is_generated(object))?;
        // A Service's copy lacks much that the original has, so that is no fit predecessor.
        let shared = || self.shared.find(&object.base_identity()).filter(|_| !object.is("Service"));
        let before = self.live.find(&object.base_identity()).or_else(shared)?;
        Some((
            &self.old[before],
            [unversioned(self.old, &self.indexes[0], before)?, unversioned(self.new, &self.indexes[1], position)?],
        ))
    }
}

/// The object at `position` without all that a stack has done to it.
fn unversioned(objects: &[Object], index: &Index, position: usize) -> Option<Object> {
    let mut object = objects[position].clone();
    Link::retarget(&mut object, index.named(position).map(|link| (link, objects[link.to].base_name())).collect())
        .ok()?;
    overlay::take_off(&mut object).ok()?;
    object.set(&Path::of("metadata.name"), &objects[position].base_name().into()).ok()?;
    let in_templates = object
        .template_paths()
        .into_iter()
        .flat_map(|template| own_template_paths().map(move |path| template.then(&path.0)));
    let given = object.info.given_names.iter().map(|field| Path::of(field));
    let selector = crate::kube::LabelSelector::label_path(&object, keys::STACK_VERSION);
    in_templates
        .chain(given)
        .chain(selector)
        .collect::<Vec<_>>()
        .iter()
        .for_each(|pattern| object.root.remove_where(pattern, |_| true));
    for key in keys::BOOKKEEPING {
        ["labels", "annotations"].into_iter().for_each(|field| object.remove_metadata(field, key));
    }
    Some(object)
}

/// If a stack that `new` adds keeps other forms of entry objects for later: the shared objects as they are, and as they
/// will be after a switch to it.
pub fn at_switch(old: &[Object], new: &[Object], extensions: &Extensions) -> Result<Option<[Vec<Object>; 2]>> {
    let (known, newest) = (Stacks::of(old), Stacks::of(new).newest().cloned());
    let is_waiting = |version: &Version| {
        !known.contains(version) && new.iter().any(|object| is_store(object) && version.holds(object))
    };
    if !newest.is_some_and(|newest| is_waiting(&newest)) {
        return Ok(None);
    }
    let shared = |mut objects: Vec<Object>| {
        objects.retain(|object| object.is_shared() && object.annotation(keys::LEFT_OVER).is_none());
        for service in objects.iter_mut().filter(|object| object.is("Service")) {
            service.root.remove(&Path::of("spec.selector").key(keys::STACK_VERSION));
        }
        objects
    };
    Ok(Some([
        shared(Release::read(new.to_vec(), extensions)?.objects),
        shared(newest_render(new.to_vec(), extensions)?),
    ]))
}
