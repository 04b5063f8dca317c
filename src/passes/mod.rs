//! The edits that a run makes, one pass to a file or folder. Passes edit the tree, and know nothing of each other.

mod config_hash;
mod declare;
mod hooks;
mod mask;
mod merge;
mod metadata;
mod patch;
mod stack;
mod template_hash;

pub use mask::{hide, without_secrets};
pub use stack::{Wish, wishes};

use crate::config::Settings;
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{Index, Object};
use crate::release::model::newest_render;
use crate::release::{self, Live, Release, Stacks, Version};

/// Stamps a render. `previous` is the release that it joins, if stacks run side by side.
/// Returns the version of the stack that it has become, if any.
pub fn filter(
    objects: &mut Vec<Object>,
    previous: Option<Release>,
    live: Option<&Live>,
    settings: &Settings,
    log: &mut Log,
) -> Result<Option<Version>> {
    if previous.is_some() && Stacks::of(&*objects).newest().is_some() {
        *objects = newest_render(std::mem::take(objects), &settings.extensions)?;
    }
    let index = annotate(objects, settings, log)?;
    let running = previous.as_ref().map_or(&[][..], |release| &release.objects);
    let is_new_stack = stack::run(objects, index, running, settings, log)?;
    let context = settings.context(Stacks::of(&*objects).newest().cloned(), live);
    if let Some(release) = &previous {
        check_render(objects, release, settings)?;
        release::prepare(objects, release, &context, log)?;
    }
    template_hash::run(objects, settings, log)?;
    let has_stacks = |release: &Release| release.stacks.newest().is_some() || context.rendered.is_some();
    let joined = match previous {
        None => is_new_stack.then(Release::default),
        Some(release) => Some(release).filter(|release| has_stacks(release) || !settings.operation.is_empty()),
    };
    if let Some(release) = joined {
        *objects = release::update(release, Some(std::mem::take(objects)), &context, log)?.objects;
    }
    Ok(context.rendered.map(|stack| stack.version))
}

/// The stack that `objects`, which are stamped already, make on their own. The output has its shared objects too.
pub fn stack_of(mut objects: Vec<Object>, settings: &Settings, log: &mut Log) -> Result<Vec<Object>> {
    let index = Index::new(&objects, &settings.extensions);
    stack::run(&mut objects, index, &[], settings, log)?;
    let context = settings.context(Stacks::of(&objects).newest().cloned(), None);
    release::prepare(&mut objects, &Release::default(), &context, log)?;
    template_hash::run(&mut objects, settings, log)?;
    Ok(objects)
}

/// Changes only the traffic, the sizes or the set of stacks of a release, and takes only the hooks of a new render.
pub fn switch(
    mut release: Release,
    mut render: Vec<Object>,
    live: Option<&Live>,
    settings: &Settings,
    log: &mut Log,
) -> Result<Vec<Object>> {
    if render.iter().any(Object::is_hook) {
        annotate(&mut render, settings, log)?;
        render.retain(Object::is_hook);
        template_hash::run(&mut render, settings, log)?;
        hooks::exchange(&mut release.objects, render);
    } else {
        // The update can use its memory.
        drop(render);
    }
    Ok(release::update(release, None, &settings.context(None, live), log)?.objects)
}

/// The version of the stack that `render` would become beside `release`, if it would become one.
pub fn version_of(mut render: Vec<Object>, release: &Release, settings: &Settings) -> Option<Version> {
    let log = &mut Log::default();
    let index = annotate(&mut render, settings, log).ok()?;
    stack::run(&mut render, index, &release.objects, settings, log).ok()?;
    Stacks::of(&render).newest().cloned()
}

/// Refuses a render that would take from the running stacks what they need.
fn check_render(render: &[Object], release: &Release, settings: &Settings) -> Result<()> {
    if Stacks::of(render).newest().is_none() && settings.stack.is_none() && release.stacks.newest().is_some() {
        let help = "name the stack to render with --stack, or switch with --traffic; to leave stacks, run without the previous output";
        let message = format!("no stack is named, but the previous output has stacks: {}", release.stacks);
        return Err(Error::new(message).help(help));
    }
    if render.is_empty() && release.objects.iter().any(Object::is_lasting) {
        let help = "look at the command that renders it; to only switch or drop a stack, leave out --stack";
        return Err(
            Error::new("the input has no objects, which would remove all that the running stacks share").help(help)
        );
    }
    Ok(())
}

/// The passes before any object is renamed. Returns the links among the objects, which none of the later ones change.
fn annotate(objects: &mut Vec<Object>, settings: &Settings, log: &mut Log) -> Result<Index> {
    declare::run(objects, settings, log)?;
    patch::run(objects, settings, log)?;
    mask::run(objects, settings, log)?;
    merge::run(objects, settings)?;
    objects.iter_mut().for_each(|object| object.learn(&settings.extensions));
    let index = Index::new(objects, &settings.extensions);
    metadata::run(objects, &index, settings, log)?;
    config_hash::run(objects, &index, settings, log)?;
    Ok(index)
}
