//! `rollout`: renders the chart, and takes the new version to 100%.

use std::time::Duration;

use serde_json::json;

use super::launch::{Launch, Reviewer};
use super::session::{self, Verdict};
use super::{promote, rollback};
use crate::config::Settings;
use crate::diagnostic::{Error, Log, Result};
use crate::hash;
use crate::kube::{Object, keys, merge};
use crate::release::Release;
use crate::release::handover::Switch;
use crate::rollout::draft::{self, Draft, Pair};
use crate::rollout::event::Event;
use crate::rollout::health::{self, Fleet, Health, Restarts, Watched};
use crate::rollout::manifest::{self, Manifest};
use crate::rollout::owner::Stop;
use crate::rollout::plan::{Cause, Phase, Record};
use crate::rollout::revision::Revision;
use crate::rollout::stored::{Lock, REFUSED, Verb};
use crate::rollout::world::World;
use crate::rollout::{cluster, legacy};

/// What `rollout` is asked for, besides the settings.
pub struct Request<'a> {
    /// Why the command line cannot be carried out, if so. Such a refusal is marked like any other.
    pub refusal: Option<Error>,
    /// A digest of the chart and the values, if the same ones are sure to mean the same version.
    pub inputs: Option<String>,
    /// The options that decide what becomes of a render, as text.
    pub options: String,
    /// Whether an unfinished rollout is undone first.
    pub replaces: bool,
    /// Whether it only shows what would happen.
    pub is_dry_run: bool,
    /// Whether to say why each object is in the stack or shared.
    pub is_verbose: bool,
    /// Who looks at the result before anything changes.
    pub reviewer: &'a dyn Reviewer,
}

/// Installs a release, or takes a new version of it to 100%.
pub fn rollout(world: World, mut request: Request, settings: &mut Settings) -> Result<Verdict> {
    let refusal = request.refusal.take();
    if request.is_dry_run {
        let mut lock = Lock::look(world)?;
        lock.record = lock.record.take().or(legacy::convert(&lock, settings)?.map(|converted| converted.record));
        return refusal.map_or_else(|| upgrade(&mut lock, &request, settings), Err);
    }
    session::with_lock(world, Verb::Rollout, |lock| {
        session::open(lock, settings)?;
        refusal.map_or(Ok(()), Err)?;
        rollback::end_broken_rollout(lock)?;
        if lock.head.is_none() && !world.retry(|| world.owner.has_objects())? {
            return install(lock, &request, settings);
        }
        if let Some(verdict) = again(lock, request.inputs.as_ref(), settings)? {
            return Ok(verdict);
        }
        if let Some(record) = session::unfinished(lock) {
            let overtaken =
                world.ask(|cluster| cluster::read(cluster, record.spec.templates.iter().map(|(key, _)| key)))?;
            let overtaken =
                record.spec.overtaken(|key| overtaken.get(key)).filter(|_| record.status.phase() == Phase::Stopped);
            if request.replaces
                || overtaken.is_some()
                || matches!(record.status.phase(), Phase::Starting | Phase::Returning)
            {
                session::end(lock, record, overtaken.map_or(Cause::Asked, Cause::Overtaken))?;
            }
        }
        upgrade(lock, &request, settings)
    })
}

/// If the release's rollout has this `digest`, the same command has been run before, and goes on from where that came to.
fn again(lock: &mut Lock, digest: Option<&String>, settings: &Settings) -> Result<Option<Verdict>> {
    let is_same = |record: &Record| digest.is_some_and(|digest| record.spec.digests.contains(digest));
    let Some(record) = lock.record.clone().filter(is_same) else { return Ok(None) };
    let verdict = match record.status.phase() {
        Phase::Undone | Phase::Starting => return Ok(None),
        Phase::Finished if record.status.memory.hook_failure.is_some() => return Ok(None),
        Phase::Finished => {
            let Some(manifest) = in_the_cluster(lock, settings)? else { return Ok(None) };
            lock.mark(REFUSED, false);
            lock.world.say("this version is rolled out already");
            // Whatever is wrong with it now, it is not this command's to undo.
            await_live(lock.world, &manifest, settings)?.map_or(Verdict::Done, |why| Verdict::Failed(Error::new(why)))
        }
        _ => promote::resume(lock, record, settings.pace.clone(), settings)?,
    };
    Ok(Some(verdict))
}

/// The release's manifest, if the cluster has all that it says.
fn in_the_cluster(lock: &Lock, settings: &Settings) -> Result<Option<Manifest>> {
    let (world, number) = (lock.world, lock.head.as_ref().map_or(0, |head| head.number));
    let manifest = world
        .retry(|| lock.revisions.read(number))?
        .unwrap_or_default()
        .manifest(world.namespace, &settings.extensions)?;
    let live = world.ask(|cluster| cluster::read(cluster, manifest.keys()))?;
    let is_there = |(key, object): (_, &Object)| {
        let mut written = merge::for_the_api(object);
        json_patch::merge(&mut written, &json!({"spec": {"replicas": null}}));
        object.is("Job")
            || object.annotation(keys::LEFT_OVER).is_some()
            || live.get(key).is_some_and(|live| manifest::is_within(&written, live))
    };
    Ok(manifest.iter().all(is_there).then_some(manifest.clone()))
}

/// Waits until the workloads that serve are ready. Returns what is wrong if they do not get so.
fn await_live(world: World, manifest: &Manifest, settings: &Settings) -> Result<Option<String>> {
    let live = Release::read(manifest.objects().to_vec(), &settings.extensions)?.live().cloned();
    let mut workloads = Watched::all(manifest, &settings.extensions);
    workloads.retain(|one| live.as_ref().is_none_or(|live| one.stacks.contains(live)));
    let end = world.host.now() + settings.pace.timeout().0;
    loop {
        let fleet = world.ask(|cluster| Fleet::read(cluster, workloads.iter()))?;
        match health::of_all(&workloads, &fleet, &mut Restarts::new(settings.pace.restarts(), Default::default())) {
            Health::Ready => return Ok(None),
            Health::Waiting(problem) if world.host.now() < end && !world.host.is_interrupted() => {
                world.host.tell(Event::Doing { what: "waiting for its pods".into(), detail: problem.text });
                world.host.sleep(Duration::from_secs(1));
            }
            Health::Waiting(problem) | Health::Failed(problem) => {
                return Ok(Some(format!("it is not ready: {}", problem.text)));
            }
        }
    }
}

/// A digest of what was asked for, and of its render.
fn digest(request: &Request, render: &Revision) -> String {
    hash::digest(&json!([request.inputs.as_ref().unwrap_or(&request.options), render.release["manifest"]]), 32)
}

/// Tells the warnings in `log`, whether the `result` is one or not.
fn reviewed<T>(world: World, result: Result<T>, settings: &Settings, mut log: Log) -> Result<T> {
    log.allow(&settings.allow);
    world.host.tell(Event::Warned(log));
    result
}

fn upgrade(lock: &mut Lock, request: &Request, settings: &mut Settings) -> Result<Verdict> {
    let world = lock.world;
    world.doing("rendering the chart");
    let render = world.owner.render(&mut || world.wait_a_moment())?;
    let digest = digest(request, &render);
    if !request.is_dry_run
        && let Some(verdict) = again(lock, Some(&digest), settings)?
    {
        return Ok(verdict);
    }
    let unfinished = session::unfinished(lock);
    let base = unfinished.as_ref().and_then(|record| record.spec.before).or(lock.head.as_ref().map(|head| head.base()));
    let stored = match (&unfinished, base) {
        (Some(_), Some(before)) => world.retry(|| lock.revisions.read(before))?,
        (None, Some(base)) => draft::current(lock, base, &settings.extensions)?,
        (_, None) => None,
    };
    let mut log = Log { verbose: request.is_verbose, ..Log::default() };
    let pair = read_pair(world, stored, render, settings, &mut log);
    let launch = pair.and_then(|(old, new)| {
        let pair = Pair::read(world, old, new, &settings.extensions)?;
        let is_install = request.is_dry_run && base.is_none() && pair.old.keys().is_empty();
        let mut draft =
            if is_install { Draft::install(&pair, settings)? } else { Draft::new(&pair, settings, None, &mut log)? };
        if let Some(record) = &unfinished {
            return Ok(Err((record, draft)));
        }
        draft.spec.digests = request.inputs.iter().cloned().chain([digest]).collect();
        let before = if is_install { None } else { Some(base.unwrap_or(1)) };
        let launch = Launch::plan(lock, draft, &pair, before, settings.pace.clone(), &mut log)?;
        request.reviewer.review(pair.new.objects(), settings, &mut log)?;
        Ok(Ok(launch))
    });
    let mut launch = match reviewed(world, launch, settings, log)? {
        Ok(launch) => launch,
        // stackstamp 0.2 had digests of its own, so its rollouts are known by their stack.
        Err((record, draft))
            if record.spec.digests.is_empty()
                && record.spec.undo.is_none()
                && record.spec.stack == draft.spec.stack
                && !request.is_dry_run =>
        {
            return promote::resume(lock, record.clone(), settings.pace.clone(), settings);
        }
        Err((record, draft)) => {
            let (other, this) = (&record.spec.names.new, &draft.spec.names.new);
            let this = if this == other { "another version of it" } else { this };
            return Err(Error::new(format!("the rollout of {other} is unfinished, and this is {this}"))
                .help("add --replace to undo that one first"));
        }
    };
    launch.announce(world);
    if request.is_dry_run {
        let old = if launch.manifests.spec.before.is_some() { launch.manifests.old.objects() } else { &[] };
        return request
            .reviewer
            .preview(old, launch.manifests.new.objects(), &launch.status.steps, settings)
            .map(|()| Verdict::Done);
    }
    launch.go(lock)?;
    session::conclude(lock)
}

/// The release as its owner has applied it, and what the filter makes of `render` beside it.
fn read_pair(
    world: World,
    stored: Option<Revision>,
    render: Revision,
    settings: &mut Settings,
    log: &mut Log,
) -> Result<(Revision, Revision)> {
    let objects = stored.as_ref().map(|stored| stored.objects(&settings.extensions)).transpose()?.unwrap_or_default();
    let release = Release::read(objects, &settings.extensions)?;
    if release.traffic.as_ref().is_some_and(|traffic| traffic.is_split()) {
        let help = format!("give it to one stack first, with {} or --traffic", world.command("promote"));
        return Err(Error::new(format!("the traffic of {} is split", world.name)).help(help));
    }
    world.host.hide(&render.objects(&settings.extensions)?);
    let manager = world.owner.manager(&render);
    settings.policy.fails_on_conflicts = manager.is_server_side;
    let (mut new, stack) = draft::stamped(render, &release, settings, log)?;
    let mut manifest = new.manifest(world.namespace, &settings.extensions)?;
    let old = world.retry(|| world.owner.applied(stored.clone(), &manifest))?;
    new.labels = old.labels.clone().into_iter().chain(new.labels).collect();
    new.labels.retain(|_, value| value != "null");
    if let Some(to) = stack.as_ref().filter(|_| !release.objects.is_empty()) {
        let demand = Pair::read(world, old.clone(), Revision::default(), &settings.extensions)?.demand();
        let from = release.live().filter(|live| *live != to).map(|live| (live, settings.pace.idle_replicas()));
        new = new.with(&draft::switched(&manifest, Switch { to, from }, &demand, settings)?);
    } else if !manager.tracks_objects && !manager.prunes {
        // What the stream leaves out stays in the cluster, and can still lead to its pods.
        for (key, object) in old.manifest(world.namespace, &settings.extensions)?.iter() {
            if !manifest.has(key) {
                let mut object = object.clone();
                object.annotate(keys::LEFT_OVER, "true")?;
                manifest.put(object);
            }
        }
        new = new.with(manifest.objects());
    }
    Ok((old, new))
}

/// A first install is one run of the owner, since only that creates what a chart has in `crds/`.
fn install(lock: &mut Lock, request: &Request, settings: &mut Settings) -> Result<Verdict> {
    let world = lock.world;
    let number = world.retry(|| lock.revisions.next_number())?;
    let mut stamped = None;
    let mut stamp = |bytes: Vec<u8>| {
        let mut log = Log { verbose: request.is_verbose, ..Log::default() };
        let render = Revision { release: json!({"manifest": String::from_utf8_lossy(&bytes)}), ..Revision::default() };
        let digest = digest(request, &render);
        let result = draft::stamped(render, &Release::default(), settings, &mut log).and_then(|(new, _)| {
            let objects = new.objects(&settings.extensions)?;
            world.host.hide(&objects);
            request.reviewer.review(&objects, settings, &mut log).map(|()| (new, objects))
        });
        let (new, objects) = reviewed(world, result, settings, log)?;
        for job in objects.iter().filter(|one| one.is("Job")) {
            // A namespace that is yet to be created has none to miss.
            world.cluster.watch_jobs(job.namespace().unwrap_or(world.namespace)).ok();
        }
        stamped = Some((new, digest));
        Ok(manifest::text(&objects))
    };
    world.doing("installing the release");
    match world.owner.install(number, &mut stamp, &mut || world.wait_a_moment()) {
        Err(Stop::Hook(why)) => return Ok(Verdict::Failed(Error::new(format!("the install failed: {why}")))),
        result => result?,
    }
    let (stamped, digest) = stamped.unwrap_or_default();
    world.retry(|| lock.read())?;
    let new = world.retry(|| lock.revisions.read(number))?;
    if new.is_none() && world.owner.shelf().is_the_owners {
        return Err(Error::new(format!("Helm has left no revision {number} in this cluster"))
            .help("check that both use the same one"));
    }
    let pair = Pair::read(world, Revision::default(), new.unwrap_or(stamped), &settings.extensions)?;
    let mut draft = Draft::install(&pair, settings)?;
    draft.spec.digests = request.inputs.iter().cloned().chain([digest]).collect();
    let mut launch = Launch::plan(lock, draft, &pair, None, settings.pace.clone(), &mut Log::default())?;
    launch.status.revision = number;
    launch.announce(world);
    launch.go(lock)?;
    session::conclude(lock)
}
