//! `rollback`: ends an unfinished rollout, or rolls an earlier version out again.

use std::time::Duration;

use super::advice;
use super::launch::Launch;
use super::session::{self, Verdict};
use crate::config::{Pace, Settings, Span};
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{Extensions, Object, keys};
use crate::release::handover::{Side, Switch};
use crate::release::model::{Demand, generated};
use crate::release::{Release, Version};
use crate::rollout::draft::{self, Draft, Pair};
use crate::rollout::key::Key;
use crate::rollout::plan::{Cause, Phase, Record, Stage, State, Step, Undo, plan_abort};
use crate::rollout::revision::Revision;
use crate::rollout::stored::{Lock, REFUSED_MEANWHILE, Sources, Verb};
use crate::rollout::world::World;
use crate::rollout::{cluster, legacy};

const PREVIOUS: &str = "previous";

/// What to go back to.
#[derive(Default)]
struct Earlier {
    /// The revision, by its number; nothing if it has been pruned.
    revision: Option<(u64, Revision)>,
    /// The stack, if one is named.
    stack: Option<Version>,
}

/// Goes back: from the last rollout, or `to` a version. `pace` has the options of this command.
pub fn rollback(world: World, to: Option<&str>, pace: Pace, settings: &Settings) -> Result<Verdict> {
    session::with_lock(world, Verb::Rollback, |lock| {
        session::open(lock, settings)?;
        lock.head.as_ref().ok_or_else(|| session::not_found(world))?;
        if end_broken_rollout(lock)? && to.is_none() {
            return done(lock);
        }
        if let Some(mut record) = session::unfinished(lock) {
            record.status.pace = pace.clone().or(&record.status.pace);
            let (is_undo, phase) = (record.spec.undo.is_some(), record.status.phase());
            let finishes = phase == Phase::Finishing
                || (is_undo && !matches!(phase, Phase::Returning | Phase::Starting | Phase::Cancelled));
            if finishes {
                session::go_on(lock, record)?;
            } else {
                session::end(lock, record, Cause::Asked)?;
            }
            // Otherwise the version that was asked for is still to come.
            if to.is_none() && is_undo == finishes {
                return if finishes { session::conclude(lock) } else { done(lock) };
            }
        }
        let extensions = &settings.extensions;
        let earlier = match (to, &lock.record) {
            (Some(to), Some(Record { spec, status }))
                if status.state == State::Finished
                    && spec.undo.as_ref().is_some_and(|undo| undo.to.as_deref() == Some(to)) =>
            {
                None
            }
            (Some(to), _) => named(lock, to, extensions)?,
            (None, _) => of_last_rollout(lock)?,
        };
        match earlier {
            Some(earlier) => undo(lock, earlier, to, pace, settings),
            None => done(lock),
        }
    })
}

fn done(lock: &Lock) -> Result<Verdict> {
    lock.world.say(match &lock.record {
        Some(record) if record.status.cause().is_some() && record.spec.stack.is_some() => {
            format!("done: the rollout of {} is undone", record.spec.names.new)
        }
        Some(record) => format!("done: {}", advice::traffic(record, &[])),
        None => "done: that version is live".into(),
    });
    Ok(Verdict::Done)
}

/// Undoes a rollout, and the plain upgrade that has broken into it and failed. Helm has no way that always works: it
/// leaves a route as the failure has left it. Returns whether there was one.
pub fn end_broken_rollout(lock: &mut Lock) -> Result<bool> {
    let world = lock.world;
    let Some(head) = lock.head.clone().filter(|head| head.status == "failed" && lock.record.is_none()) else {
        return Ok(false);
    };
    let is_broken = |record: &Record| {
        head.applied.last() == Some(&record.status.revision) && !record.status.is_over() && record.spec.before.is_some()
    };
    let Some(mut record) = lock.last_record()?.filter(is_broken) else { return Ok(false) };
    // An upgrade that has failed only in its last hooks has ended the rollout like any other.
    if world.ask(|cluster| cluster::read(cluster, &Sources::keys(world)))?.len() < Sources::keys(world).len() {
        return Ok(false);
    }
    let manifests = session::manifests(world, &record)?;
    let mut applied = manifests.new.clone();
    let failed = draft::current(lock, head.number, manifests.extensions())?
        .unwrap_or_default()
        .objects(manifests.extensions())?;
    failed.into_iter().filter(|one| !manifests.is_in_stack(one)).for_each(|object| applied.put(object));
    let mut sources = manifests.sources.clone();
    sources.new = sources.new.with(applied.objects());

    let cause = Cause::Blocked(format!("revision {}, a plain upgrade in its middle, has failed", head.number));
    let Record { spec, status } = &mut record;
    let steps = plan_abort(spec, status, &cause).into_iter().filter(|step| *step != Step::Open);
    status.steps = [Step::Open].into_iter().chain(steps).collect();
    status.at = 0;
    status.revision = head.number + 1;
    status.begun = Stage::Update;
    status.state = State::Aborting(cause);
    lock.begin(record.clone(), &sources)?;
    session::go_on(lock, record).map(|()| true)
}

fn revision(lock: &Lock, number: Option<u64>) -> Result<Option<(u64, Revision)>> {
    let Some(number) = number else { return Ok(None) };
    Ok(lock.world.retry(|| lock.revisions.read(number))?.map(|revision| (number, revision)))
}

/// What a plain `rollback` goes back to; nothing if the command that it has waited for has gone back.
fn of_last_rollout(lock: &Lock) -> Result<Option<Earlier>> {
    let was_refused = lock.was_refused();
    let failed = lock.head.as_ref().filter(|head| head.status == "failed" && !head.applied.is_empty());
    let why = match (&lock.record, failed) {
        // A rollback that has failed leaves no revision deployed, and is finished.
        (None, Some(head)) => return Ok(Some(Earlier { revision: revision(lock, Some(head.base()))?, stack: None })),
        (None, None) => "has no rollout to go back from",
        (Some(Record { spec, status }), _)
            if lock.has_asked_back && (was_refused || status.cause().is_some() != spec.undo.is_some()) =>
        {
            return Ok(None);
        }
        _ if was_refused => "has nothing to undo: the last rollout was refused, and changed nothing",
        (Some(Record { spec, status }), _) => match (&spec.undo, status.cause()) {
            (Some(undo), Some(_)) => {
                let stack = spec.stack.clone().filter(|_| !spec.hands_on());
                return Ok(Some(Earlier { revision: revision(lock, undo.revision)?, stack }));
            }
            (Some(_), None) | (None, Some(_)) => "has nothing to undo: the last rollout has been undone",
            (None, None) => {
                let stack = if let Side::Stack(from) = &spec.from { Some(from.clone()) } else { None };
                match (revision(lock, spec.before)?, stack) {
                    (None, None) if spec.before.is_none() => "has nothing to go back to: its last rollout installed it",
                    (None, None) => "cannot go back: Helm has pruned the revision before its last rollout",
                    (revision, stack) => return Ok(Some(Earlier { revision, stack })),
                }
            }
        },
    };
    let help =
        format!("to go back further, name the version: `stackstamp rollback {} --to previous`", lock.world.words);
    Err(Error::new(format!("release {} {why}", lock.world.name)).help(help))
}

/// What `--to` names; nothing if that is live already.
fn named(lock: &Lock, to: &str, extensions: &Extensions) -> Result<Option<Earlier>> {
    let (world, head) = (lock.world, lock.head.clone().unwrap_or_default());
    let current = revision(lock, Some(head.base()))?.unwrap_or_default().1.manifest(world.namespace, extensions)?;
    let now = Release::read(current.objects().to_vec(), extensions)?;
    let mut stack = None;
    if to != PREVIOUS && now.live().is_some() {
        let found = to.parse().ok().and_then(|name| now.stacks.find(&name)).ok_or_else(|| {
            Error::new(format!("release {} has no stack {to}", world.name))
                .help(format!("name one of {}, or `previous`", now.stacks))
        })?;
        if now.traffic.as_ref().is_some_and(|traffic| traffic.share(found) == 1.0) {
            return Ok(None);
        }
        stack = Some(found.clone());
    }
    let last =
        lock.record.as_ref().filter(|record| record.status.state == State::Finished && record.spec.undo.is_none());
    for &number in head.applied.iter().rev() {
        let Some((_, revision)) = revision(lock, Some(number))? else { continue };
        let manifest = revision.manifest(world.namespace, extensions)?;
        let then = Release::read(manifest.objects().to_vec(), extensions)?;
        let is_before_last = last.and_then(|last| last.spec.before) == Some(number);
        let is_match = match (&stack, then.live().or(now.live())) {
            (Some(stack), _) => then.live() == Some(stack),
            (None, _) if to != PREVIOUS => to.parse() == Ok(number),
            (None, Some(_)) => then.live() != now.live(),
            (None, None) => is_before_last || draft::is_another_version(&manifest, &current),
        };
        if is_match && (is_before_last || is_at_rest(manifest.objects(), &then)) {
            return Ok(Some(Earlier { revision: Some((number, revision)), stack }));
        }
    }
    let older = now.stacks.versions().take_while(|stack| Some(*stack) != now.live()).last().filter(|_| to == PREVIOUS);
    let wanted = if to == PREVIOUS { "earlier version".into() } else { format!("finished revision {to}") };
    match stack.or(older.cloned()) {
        Some(stack) => Ok(Some(Earlier { revision: None, stack: Some(stack) })),
        None => Err(Error::new(format!("release {} has no {wanted} to go back to", world.name))
            .help("`helm history` lists the revisions; or roll out the older version again")),
    }
}

/// Whether a revision is one that a release has rested in, as against one in the middle of a rollout.
fn is_at_rest(objects: &[Object], release: &Release) -> bool {
    !objects.iter().any(|one| generated::is_temporary(one) || legacy::is_stand_in(one))
        && !release.traffic.as_ref().is_some_and(|traffic| traffic.is_split())
        && release.live() == release.stacks.newest()
        && release.live().is_none_or(|live| !release.state.sizes.contains_key(live))
}

/// Rolls `earlier` out, with no steps, no pause and no check.
fn undo(lock: &mut Lock, earlier: Earlier, to: Option<&str>, pace: Pace, project: &Settings) -> Result<Verdict> {
    let (world, last) = (lock.world, lock.last_record()?);
    let head = lock.head.clone().unwrap_or_default();
    let of_last = last.as_ref().map(|last| last.spec.options.settings());
    let settings = of_last.as_ref().unwrap_or(project);
    let extensions = &settings.extensions;
    let stored = draft::current(lock, head.number, extensions)?.ok_or_else(|| session::not_found(world))?;
    let (number, revision) = earlier.revision.unzip();
    if revision.is_none() {
        world.say("note: Helm has no revision of that version any more, so the traffic returns, but the values and the shared objects stay");
    }
    let mut new = revision.unwrap_or_else(|| stored.clone());
    let mut manifest = new.manifest(world.namespace, extensions)?;
    let now = Release::read(stored.objects(extensions)?, extensions)?;
    let then = Release::read(manifest.objects().to_vec(), extensions)?;
    let last_pace = last.map(|last| last.status.pace).unwrap_or_default();
    if let Some(to) =
        earlier.stack.as_ref().filter(|stack| then.traffic.as_ref().is_none_or(|traffic| traffic.share(stack) < 1.0))
    {
        let from = then.live().or(now.live()).filter(|live| *live != to).map(|live| (live, last_pace.idle_replicas()));
        new = new.with(&draft::switched(&manifest, Switch { to, from }, &Demand::default(), settings)?);
    }
    let old = world.retry(|| world.owner.applied(Some(stored.clone()), &manifest))?;
    let mut spares = new.spares(extensions)?;
    let keys: Vec<Key> = spares.iter().map(|spare| manifest.key(spare)).collect();
    let present = world.ask(|cluster| cluster::read(cluster, &keys))?;
    spares.retain(|spare| !present.contains_key(&manifest.key(spare)));
    if !spares.is_empty() {
        for mut spare in spares {
            spare.annotate(keys::LEFT_OVER, "true")?;
            manifest.put(spare);
        }
        new = new.with(manifest.objects());
    }
    new.follow(&old);

    let pair = Pair::read(world, old, new, extensions)?;
    let draft =
        Draft::new(&pair, settings, Some(Undo { to: to.map(Into::into), revision: number }), &mut Log::default())?;
    let Pace { timeout, drain, restarts, logs, idle_replicas, .. } = last_pace;
    let pace = pace.or(&Pace {
        pause: Some(Span(Duration::ZERO)),
        timeout,
        drain,
        restarts,
        logs,
        idle_replicas,
        ..Pace::default()
    });
    let mut launch = Launch::plan(lock, draft, &pair, Some(head.number), pace, &mut Log::default())?;
    lock.mark(REFUSED_MEANWHILE, false);
    launch.announce(world);
    launch.go(lock)?;
    session::conclude(lock)
}
