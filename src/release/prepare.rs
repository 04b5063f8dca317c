//! Fitting the pod templates of a render to the release that it joins.

use super::edit::reuse::{self, Source};
use super::edit::{sameness, spread};
use super::model::{Context, Release};
use crate::diagnostic::{Log, Result};
use crate::kube::{Object, keys};
use crate::yaml::Path;

/// The paths in a pod template that stackstamp itself writes.
pub fn own_template_paths() -> impl Iterator<Item = Path> {
    let own =
        [Path::of("metadata.labels").key(keys::STACK_VERSION), Path::of("metadata.annotations").key(keys::CONFIG_HASH)];
    own.into_iter().chain(spread::written_paths())
}

/// Fits the pod templates of a rendered stack to the `release` that it joins. After this they are final.
pub fn prepare(render: &mut Vec<Object>, release: &Release, context: &Context, log: &mut Log) -> Result<()> {
    let Some(version) = context.rendered.as_ref().map(|stack| &stack.version).filter(|version| !version.is_static())
    else {
        return Ok(());
    };
    let is_running = release.stacks.contains(version);
    if release.objects.iter().any(|object| Source::Earlier.offers(object, version)) {
        reuse::from_stack(render, version, release, &Source::Earlier, context, log)?;
    }
    if !is_running && release.objects.iter().any(|object| Source::Stores(release, context).offers(object, version)) {
        reuse::from_stack(render, version, release, &Source::Stores(release, context), context, log)?;
    }
    // The pods of an isolated stack call that stack's Services, and so are of no use to another.
    let live = release.live().filter(|live| !live.is_static() && !release.state.isolated.contains_key(live));
    if let Some(live) = live.filter(|_| context.policy.only_changed && !is_running) {
        reuse::from_stack(render, version, release, &Source::Live(live), context, log)?;
    }
    if is_running {
        return sameness::keep(render, &release.objects, version, &context.ignore);
    }
    let mut new = render.iter_mut().filter(|object| version.holds(object) && !object.carried);
    new.try_for_each(|workload| spread::narrow(workload, version))
}
