//! The edits that a run makes, one pass to a file or folder. Passes edit the tree, and know nothing of each other.

mod carry;
mod config_hash;
mod declare;
mod mask;
mod merge;
mod metadata;
mod patch;
mod stack;
mod template_hash;
mod traffic;

pub use mask::hide;

use crate::config::Settings;
use crate::diagnostic::{Log, Result};
use crate::kube::{Identity, Index, Object, Shares, Stream};

/// Who is to have the traffic, as carrying decides it and the Services and routes are told.
#[derive(Debug, Default)]
struct Routing {
    /// Nothing while a release that ran without stacks is still waiting for its first switch.
    shares: Option<Shares>,
    /// Services that still serve workloads from before there were stacks.
    held: Vec<Identity>,
}

/// Stamps a render. `previous` is the last output, if stacks run side by side.
pub fn filter(stream: &mut Stream, previous: Option<Vec<Object>>, settings: &Settings, log: &mut Log) -> Result<()> {
    let objects = &mut stream.objects;
    let index = annotate(objects, settings, log)?;
    let is_new_stack = stack::run(objects, index, previous.as_deref().unwrap_or_default(), settings, log)?;
    if is_new_stack || previous.is_some() {
        let routing = carry::run(objects, previous.unwrap_or_default(), settings, log)?;
        traffic::run(objects, &routing, settings, log)?;
    }
    template_hash::run(objects, settings, log)
}

/// Changes only the traffic or the set of stacks of the last output, and takes only the hooks of a new render.
pub fn replay(previous: &mut Stream, mut render: Vec<Object>, settings: &Settings, log: &mut Log) -> Result<()> {
    if render.iter().any(Object::is_hook) {
        annotate(&mut render, settings, log)?;
        render.retain(Object::is_hook);
        template_hash::run(&mut render, settings, log)?;
        carry::exchange_hooks(&mut previous.objects, render);
    }
    let routing = carry::replay(&mut previous.objects, settings, log)?;
    traffic::run(&mut previous.objects, &routing, settings, log)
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
