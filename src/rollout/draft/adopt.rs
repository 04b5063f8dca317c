//! A rollout of a stack that a revision has already, with or without traffic.

use super::compose::Draft;
use super::goal::switched;
use super::pair::Pair;
use crate::config::Settings;
use crate::diagnostic::Result;
use crate::release::handover::Switch;
use crate::release::model::Demand;
use crate::release::{Release, Version};
use crate::rollout::plan::{Canary, Record, State, Step, Target, Workers};
use crate::rollout::revision::Revision;
use crate::rollout::stored::{Lock, Sources};

/// The record of the rollout of `stack` in the `current` revision, as one that has stopped. It goes back to the revision
/// `before`, or else to the current one with all the traffic on the stack `from`.
pub fn adopt(
    lock: &Lock,
    current: &Revision,
    stack: &Version,
    from: Option<&Version>,
    before: Option<(u64, Revision)>,
    settings: &Settings,
) -> Result<(Record, Sources)> {
    let (world, extensions) = (lock.world, &settings.extensions);
    let manifest = current.manifest(world.namespace, extensions)?;
    let release = Release::read(manifest.objects().to_vec(), extensions)?;
    let idle = settings.pace.idle_replicas();
    // The demand is that on the old stack, whichever has most of the traffic by now.
    let mut now = Pair::read(world, current.clone(), Revision::default(), extensions)?;
    now.release.state.stays_live = from.cloned();
    let demand: Demand = now.demand();
    let with_traffic_on = |to, from: Option<&Version>| {
        let objects = switched(&manifest, Switch { to, from: from.map(|from| (from, idle)) }, &demand, settings)?;
        Result::<Revision>::Ok(current.clone().with(&objects))
    };
    let head = lock.head.as_ref().map_or(0, |head| head.number);
    let (before, old) = match (before, from) {
        (Some(before), _) => before,
        (None, Some(from)) => (head, with_traffic_on(from, Some(stack))?),
        (None, None) => (head, current.clone()),
    };
    let pair = Pair::read(world, old, with_traffic_on(stack, from)?, extensions)?;
    let start = release.objects.clone();
    let Draft { mut spec, sources, mut status, .. } =
        Draft::under_way(&pair, Some(stack.clone()), start, demand.clone(), settings)?;
    spec.before = Some(before);
    spec.manager = world.owner.manager(current);
    spec.options.split_by = spec.options.split_by.or(release.state.split_by);
    spec.options.canary_classes = spec.options.canary_classes.or(&release.state.canary_classes);
    spec.options.preview_domain = release.state.preview_domain.clone();

    // Only all or nothing may read as 100 or 0.
    let share = release.traffic.as_ref().map_or(0.0, |traffic| traffic.share(stack));
    let percent =
        if share > 0.0 && share < 1.0 { ((share * 100.0).round() as u32).clamp(1, 99) } else { (share * 100.0) as u32 };
    let size = if percent > 0 { percent } else { 100 };
    let workers = if percent == 100 { Workers::Several } else { Workers::None };
    status.target = Target::Beside(Canary { size, workers, ..Canary::default() }.at(percent));
    status.quiet = (percent > 0).then(Default::default);
    status.revision = head + 1;
    status.steps = vec![Step::Open];
    status.state = State::Stopped;
    Ok((Record { spec, status }, sources))
}
