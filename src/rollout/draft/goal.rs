//! The revision that a rollout starts from, and the one that it is to make.

use crate::config::Settings;
use crate::diagnostic::{Error, Log, Result, Severity, Warning};
use crate::kube::{IdentityMap, Object, StackRole, Writable, keys, used_configs};
use crate::release::handover::{self, Switch};
use crate::release::model::{Demand, RolloutStep, generated, overlay};
use crate::release::{Release, Version};
use crate::rollout::manifest::Manifest;
use crate::rollout::revision::Revision;
use crate::rollout::stored::Lock;
use crate::{kube, passes};

/// Warnings about what a plain upgrade with stacks does at once. A rollout holds that back, or refuses it.
const MOOT: [Warning; 5] = [
    Warning::MoveChangesPorts,
    Warning::SecretDiverges,
    Warning::SharedConfigChanges,
    Warning::SharedService,
    Warning::SharedWorkloadChanges,
];

/// The stored revision `number`, with the objects that failed revisions around it have left in the cluster.
pub fn current(lock: &Lock, number: u64, extensions: &kube::Extensions) -> Result<Option<Revision>> {
    let world = lock.world;
    let (Some(head), Some(revision)) = (&lock.head, world.retry(|| lock.revisions.read(number))?) else {
        return Ok(None);
    };
    let stored = revision.manifest(world.namespace, extensions)?;
    let mut manifest = stored.clone();
    for other in (head.applied.last().copied().unwrap_or(number)..=head.number).filter(|other| *other != number) {
        let other =
            world.retry(|| lock.revisions.read(other))?.unwrap_or_default().manifest(world.namespace, extensions)?;
        other.iter().filter(|(key, _)| !stored.has(key)).for_each(|(_, object)| manifest.put(object.clone()));
    }
    let mut objects = manifest.objects().to_vec();
    // `helm rollback` can bring back the provisional revision of a rollout that never ended.
    if objects.iter().any(generated::is_temporary) {
        objects.retain(|object| !generated::is_temporary(object));
        objects.iter_mut().filter(|one| one.stack().is_none()).try_for_each(overlay::take_off)?;
    } else if objects.len() == stored.objects().len() {
        return Ok(Some(revision));
    }
    Ok(Some(revision.with(&objects)))
}

/// What the filter makes of `render`, beside the release `old`. Returns the version of its stack too, if it has one.
pub fn stamped(
    mut render: Revision,
    old: &Release,
    settings: &mut Settings,
    log: &mut Log,
) -> Result<(Revision, Option<Version>)> {
    let mut objects = render.objects(&settings.extensions)?;
    objects.extend(render.hooks(&settings.extensions)?);
    let stack = if settings.keeps_names.unwrap_or(old.stacks.newest().is_none()) {
        let mode = settings.stack.take();
        let result = passes::filter(&mut objects, None, None, settings, log);
        settings.stack = mode;
        result?
    } else {
        version_writable_configs(&mut objects, old, settings)?;
        let stack = passes::filter(&mut objects, Some(old.clone()), None, settings, log)?;
        log.messages.retain(|(severity, _)| !MOOT.iter().any(|warning| *severity == Severity::Warning(*warning)));
        Some(stack.ok_or_else(|| {
            Error::new("the chart has no workload that can run in two versions, so there is nothing to roll out")
                .help("-v says why, and --versioned overrides it; or add --keep-names, which upgrades it in place")
        })?)
    };
    // A post-renderer of Helm 4's is sent the hooks among the objects, and has to return them there.
    let has_own_place = |one: &Object| one.is_hook() && render.release["hooks"].is_array();
    let (hooks, objects): (Vec<Object>, Vec<Object>) = objects.into_iter().partition(has_own_place);
    render.stamp_hooks(&hooks);
    Ok((render.with(&objects), stack))
}

/// The filter shares a ConfigMap or Secret that pods may write to. If the chart changes its data, the new stack has to
/// be tried with that, and so gets a copy from then on.
fn version_writable_configs(objects: &mut [Object], old: &Release, settings: &Settings) -> Result<()> {
    let (index, writable) = (kube::Index::new(objects, &settings.extensions), Writable::among(objects));
    let shared = IdentityMap::among(&old.objects, Object::is_shared);
    let is_live = |one: &&Object| old.live().is_some_and(|live| live.holds(one));
    let used: Vec<_> = objects.iter().filter(|one| one.is("Deployment")).flat_map(used_configs).collect();
    let needs_copy = |&position: &usize| {
        let config = &objects[position];
        let has_copy = old.objects.iter().filter(is_live).any(|one| one.base_identity().matches(&config.identity()));
        config.info.role == StackRole::Config
            && config.is_lasting()
            && config.annotation(keys::STACK_CLASS).is_none()
            && used.iter().any(|(kind, name)| config.is(kind) && config.name() == name)
            && writable.why_filled_by_pods(objects, &index, position).is_some()
            && (has_copy || shared.find(&config.identity()).is_some_and(|one| old.objects[one].data() != config.data()))
    };
    let positions: Vec<usize> = (0..objects.len()).filter(needs_copy).collect();
    positions.into_iter().try_for_each(|position| objects[position].annotate(keys::STACK_CLASS, "versioned"))
}

/// `manifest`, in which `switch` gives one stack all the traffic.
pub fn switched(manifest: &Manifest, switch: Switch, demand: &Demand, settings: &Settings) -> Result<Vec<Object>> {
    let step = RolloutStep { demand: demand.clone(), ..RolloutStep::default() };
    handover::with_sizes(manifest.objects().to_vec(), Some(switch), step, &settings.policy, &settings.extensions)
}
