//! Harm that can be foreseen is refused before anything changes.

use std::collections::BTreeSet;

use serde_json::Value;

use super::pair::Pair;
use crate::diagnostic::{Error, Result, Warning, enumerate};
use crate::kube::{IdentityMap, Object, keys, selects};
use crate::release::percent;
use crate::rollout::desired::{Change, Desired, Manifests};
use crate::rollout::halt::Halt;
use crate::rollout::key::Key;
use crate::rollout::owner::{Application, Purpose};
use crate::rollout::plan::{Stage, Status, Step};
use crate::rollout::rights::Rights;
use crate::rollout::world::World;
use crate::rollout::{cluster, dry_run, manifest};

/// The controllers that would undo a rollout: each one's name, its labels or annotations, and its field managers.
const CONTROLLERS: [(&str, &[&str], &[&str]); 2] = [
    (
        "Flux",
        &["helm.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/name"],
        &["helm-controller", "kustomize-controller"],
    ),
    (
        "Argo CD",
        &["argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance"],
        &["argocd-controller", "argocd-application-controller"],
    ),
];

const NOTHING_CHANGED: &str = "nothing was changed";

/// Refuses a rollout that would do harm or fail half-way. Returns what its user has to know of it.
pub fn check(world: World, manifests: &Manifests, status: &Status, pair: &Pair) -> Result<Vec<String>> {
    if !manifests.settings.allow.contains(&Warning::ManagedElsewhere) {
        pair.live.iter().filter(|(key, _)| pair.old.has(key)).try_for_each(|(key, live)| check_unmanaged(key, live))?;
    }
    for (key, live) in pair.live.iter().filter(|(key, _)| manifests.spec.templates.iter().any(|(own, _)| own == *key)) {
        let is_the_charts = pair.old.get(key).is_some_and(|old| old.root.is_true_at("spec.paused"));
        if live["spec"]["paused"] == true && live["metadata"]["labels"][keys::PAUSED].is_null() && !is_the_charts {
            let help =
                format!("resume it first, with `kubectl rollout resume deployment/{} -n {}`", key.name, key.namespace);
            return Err(Error::new(format!("{key} is paused, so it would take no new version")).help(help));
        }
    }
    if manifests.spec.undo.is_none() && !manifests.settings.allow.contains(&Warning::SharedService) {
        check_shared_services(manifests)?;
    }
    // Each state is planned and verified now.
    let mut states = Vec::new();
    let mut stage = Stage::Open;
    for step in &status.steps {
        let (Step::Reach(target) | Step::Apply(_, target)) = *step else { continue };
        stage = if let Step::Apply(next, _) = step { *next } else { stage };
        states.push(Desired::new(manifests, status, stage, target)?);
    }
    world.retry(|| rights(world, manifests, pair, &states).check(world.cluster))?;
    check_names(world, manifests, &states)?;
    world.retry(|| check_objects(world, manifests, status, pair))?;
    outside_services(world, manifests, status, &states)
}

fn check_unmanaged(key: &Key, live: &Value) -> Result<()> {
    let metadata = &live["metadata"];
    let is_marked = |mark: &&str| ["labels", "annotations"].iter().any(|field| metadata[field][mark].is_string());
    let managers =
        || metadata["managedFields"].as_array().into_iter().flatten().filter_map(|entry| entry["manager"].as_str());
    match CONTROLLERS
        .iter()
        .find(|(_, marks, names)| marks.iter().any(is_marked) || managers().any(|name| names.contains(&name)))
    {
        Some((name, ..)) => Err(Error::new(format!("{name} manages {key}, and would undo the rollout")).help(format!(
            "change the version in its source; or suspend it there, and give --allow {}",
            Warning::ManagedElsewhere
        ))),
        None => Ok(()),
    }
}

/// A Service without a copy never changes sides. It would reach the new pods before they have passed, and idle old ones afterwards.
fn check_shared_services(manifests: &Manifests) -> Result<()> {
    let Manifests { spec, new, temporary, .. } = manifests;
    if !spec.has_old_side() {
        return Ok(());
    }
    let members: Vec<(&Key, &Object)> =
        new.iter().chain(temporary.iter()).filter(|(_, one)| manifests.is_in_stack(one)).collect();
    let copies = IdentityMap::new(members.iter().map(|(_, one)| one.base_identity()).enumerate());
    for (key, service) in new.iter().filter(|(_, one)| one.is("Service") && one.is_shared()) {
        if copies.find(&service.identity()).is_some() {
            continue;
        }
        let is_reached = |(other, one): &&(&Key, &Object)| {
            other.namespace == key.namespace && !one.is("Job") && selects(service, one)
        };
        if let Some((_, workload)) = members.iter().find(is_reached) {
            let workload = workload.base_identity().short();
            let help = format!(
                "upgrade that workload in place, with --shared {workload}, or accept this with --allow {}",
                Warning::SharedService
            );
            let message = format!(
                "{key} is shared, so it would send requests to both versions of {workload}, whatever their share is"
            );
            return Err(Error::new(message).help(help));
        }
    }
    Ok(())
}

fn rights(world: World, manifests: &Manifests, pair: &Pair, states: &[Desired]) -> Rights {
    let mut rights = Rights::default();
    let key = |api_version, kind| Key::new(api_version, kind, world.namespace, "");
    let (pods, sets) = (key("v1", "Pod"), key("apps/v1", "ReplicaSet"));
    rights.need(&key("v1", "Secret"), &["get", "list", "create", "update", "patch", "delete"]);
    rights.need(&pods, &["list"]);
    rights.need(&sets, &["list"]);
    for desired in states {
        desired.objects.keys().iter().for_each(|key| rights.need(key, &["get", "create", "patch", "delete"]));
        desired.fields.iter().for_each(|field| rights.need(&field.key, &["get", "patch"]));
        desired.canary.iter().for_each(|workload| rights.need(&workload.key, &["list"]));
        if !desired.labelled.is_empty() || manifests.spec.hands_on() {
            rights.need(&pods, &["patch"]);
            rights.need(&sets, &["patch"]);
        }
    }
    if !manifests.spec.reconfigured.is_empty() {
        rights.need(&pods, &["delete"]);
    }
    manifests.spec.jobs.iter().for_each(|job| rights.need(job, &["list", "watch"]));
    pair.old
        .keys()
        .iter()
        .filter(|key| !pair.new.has(key) && manifests.spec.manager.tracks_objects)
        .for_each(|key| rights.need(key, &["delete"]));
    rights
}

/// A rollout never overwrites or deletes what it was not given.
fn check_names(world: World, manifests: &Manifests, states: &[Desired]) -> Result<()> {
    let keys: BTreeSet<&Key> =
        states.iter().flat_map(|desired| desired.objects.keys()).filter(|key| !manifests.old.has(key)).collect();
    let stack = manifests.spec.stack.as_ref().map(|stack| stack.as_str());
    let live = world.ask(|cluster| cluster::read(cluster, keys.iter().copied()))?;
    let is_foreign = |live: &Value| {
        let release = live["metadata"]["annotations"]["meta.helm.sh/release-name"].as_str();
        live["metadata"]["labels"][keys::STACK_VERSION].as_str() != stack
            || release.is_some_and(|release| release != world.name)
    };
    match live.iter().find(|(_, live)| is_foreign(live)) {
        Some((key, _)) => Err(Error::new(format!("the rollout needs the name of {key}, which is not this release's"))
            .help(
                "give the canary another name, with --keep-names --stack VERSION, or the stack, with --stack VERSION",
            )),
        None => Ok(()),
    }
}

/// Asks whether the owner would get the new version applied, since it tries only when that has all the traffic.
fn check_objects(world: World, manifests: &Manifests, status: &Status, pair: &Pair) -> Result<(), Halt> {
    let Manifests { spec, sources, .. } = manifests;
    let has_conflicts = spec.manager.is_server_side && !sources.new.flags.forces_conflicts && spec.undo.is_none();
    for (key, object) in
        pair.new.iter().filter(|(key, one)| !(one.is("Pod") || (manifests.once.contains(key) && spec.undo.is_some())))
    {
        let live = pair.live.get(key);
        let is_carried = object.stack().is_some() && live.is_some();
        if pair.differs(key, object)
            && !is_carried
            && let Some(why) = dry_run::refusal(world.cluster, key, pair.old.get(key), object, live)?
        {
            return Err(Error::new(format!("the API server would refuse {key}: {why}")).help(NOTHING_CHANGED).into());
        }
        if let Some(live) = live.filter(|_| has_conflicts)
            && let Some(why) = dry_run::conflict(world.cluster, key, object, live, &spec.manager)?
        {
            let help = format!("{NOTHING_CHANGED}; to take those fields back, add `-- --force-conflicts`");
            return Err(Error::new(format!("somebody else has changed {key}: {why}")).help(help).into());
        }
    }
    let change = Change::to(Stage::Close, manifests, status)?;
    let [written, held] = change.objects(manifests, status, &Desired::default(), &pair.live)?;
    let application = Application {
        purpose: Purpose::DryRun,
        written,
        held,
        removed: Vec::new(),
        hooks: Vec::new(),
        like: &sources.new,
        new: &sources.new,
        number: status.revision,
        timeout: status.pace.timeout().0,
    };
    match world.owner.apply(&application, &mut || world.wait_a_moment()) {
        Ok(()) => Ok(()),
        Err(stop) => Err(Error::from(stop).help(NOTHING_CHANGED).into()),
    }
}

/// Services outside the release that select the stack's pods are not touched, and so send it a share of their own.
fn outside_services(world: World, manifests: &Manifests, status: &Status, states: &[Desired]) -> Result<Vec<String>> {
    let Some(first) = states.iter().find(|desired| desired.canary.iter().any(|one| one.pods.0 > 0)) else {
        return Ok(Vec::new());
    };
    let needs = status.demand.by_workload();
    let (mut notes, mut names) = (Vec::new(), Vec::new());
    for namespace in BTreeSet::from_iter(first.canary.iter().map(|one| &one.key.namespace)) {
        for live in world.ask(|cluster| cluster.list(&Key::new("v1", "Service", namespace, ""), ""))? {
            let service = manifest::object(&live, manifests.extensions())?;
            let key = manifests.new.key(&service);
            let is_selected = |workload: &Object| selects(&service, workload);
            let behind = first.canary.iter().filter(|one| first.objects.get(&one.key).is_some_and(is_selected));
            let (new, old) = behind.fold((0, 0), |(new, old), one| {
                (new + one.pods.0, old + needs.get(&one.base).first().map_or(0, |need| need.pods))
            });
            if new > 0 && !manifests.old.has(&key) && !manifests.new.has(&key) && service.stack().is_none() {
                let share = percent(f64::from(new) / f64::from(new + old));
                notes.push(format!("{key} is outside the release, and sends {share} of its requests to the canary as soon as that is ready"));
                names.push(key);
            }
        }
    }
    if status.pace.stop_at == Some(0)
        && !names.is_empty()
        && !manifests.settings.allow.contains(&Warning::OutsideService)
    {
        let message = format!(
            "--stop-at 0 cannot keep requests from the canary: {} is outside the release, and selects its pods",
            enumerate(names)
        );
        return Err(Error::new(message)
            .help(format!("move it into the release, or accept that with --allow {}", Warning::OutsideService)));
    }
    Ok(notes)
}
