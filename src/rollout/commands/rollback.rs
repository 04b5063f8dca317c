//! `rollback`: ends an unfinished rollout, or rolls an earlier version out again.

use std::time::Duration;

use super::launch::Launch;
use super::session::{self, Verdict};
use super::{applied, repair};
use crate::config::{Pace, Settings, Span};
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{Extensions, Object, keys};
use crate::release::model::generated;
use crate::release::{Release, Version};
use crate::rollout::course::kept_names;
use crate::rollout::course::prepare::Draft;
use crate::rollout::event::Event;
use crate::rollout::lock::{Lock, Verb};
use crate::rollout::record::{Applier, Phase, Record, Undo};
use crate::rollout::world::{FIRST_PATIENCE, World};
use crate::rollout::{standing, store};

const PREVIOUS: &str = "previous";

/// What to go back to.
#[derive(Default)]
struct Target {
    /// The revision, and its manifest; nothing if Helm has pruned it.
    earlier: Option<(u64, Vec<Object>)>,
    /// The stack, if one is named.
    stack: Option<Version>,
}

/// Goes back: from the last rollout, or `to` a version.
pub fn rollback(world: World, to: Option<&str>, timeout: Option<Span>, settings: &mut Settings) -> Result<Verdict> {
    session::with_lock(world, Verb::Rollback, |lock| {
        lock.head.as_ref().ok_or_else(|| session::not_found(world))?;
        session::open(lock, &settings.extensions)?;
        if let Some(record) = repair::record(lock, &settings.extensions)? {
            lock.record = Some(record);
        }
        session::check_settled(lock)?;
        if let Some(mut record) = lock.record.clone().filter(|record| !record.is_over()) {
            let (is_undo, has_passed) = (record.undo.is_some(), record.phase == Phase::Finishing);
            record.pace.timeout = timeout.or(record.pace.timeout);
            record.phase = match record.phase {
                Phase::Cancelled if is_undo => Phase::Running,
                phase if is_undo || has_passed => phase,
                _ => Phase::Returning,
            };
            let forward = has_passed || (is_undo && record.phase != Phase::Returning && record.has_started);
            let ending = session::drive(lock, record, &settings.extensions)?;
            session::conclude(lock, ending, forward)?;
            // Otherwise the version that was asked for is still to come.
            if to.is_none() && is_undo == forward {
                return Ok(Verdict::Done);
            }
        }
        let target = match (to, lock.record.as_ref()) {
            (Some(to), Some(Record { phase: Phase::Finished, undo: Some(undo), .. }))
                if undo.to.as_deref() == Some(to) =>
            {
                None
            }
            (Some(to), _) => named(lock, to, &settings.extensions)?,
            (None, _) => of_last_rollout(lock, &settings.extensions)?,
        };
        match target {
            Some(target) => undo(lock, target, to, timeout, settings),
            None => {
                let standing = lock.record.as_ref().map_or("that version is live".into(), standing::traffic);
                world.host.tell(Event::Ended(format!("done: {standing}")));
                Ok(Verdict::Done)
            }
        }
    })
}

/// What a plain `rollback` goes back to; nothing if the command that it has waited for has gone back.
fn of_last_rollout(lock: &Lock, extensions: &Extensions) -> Result<Option<Target>> {
    let world = lock.world;
    let was_refused = lock.was_refused();
    let why = match &lock.record {
        Some(record)
            if lock.has_asked_back && (was_refused || (record.phase == Phase::Undone) != record.undo.is_some()) =>
        {
            return Ok(None);
        }
        None => "has no rollout to go back from",
        Some(_) if was_refused => "has nothing to undo: the last rollout was refused, and changed nothing",
        Some(Record { phase: Phase::Undone, undo: Some(undo), intent, .. }) => {
            let stack = intent.stack.clone().filter(|_| !intent.way.ends_in_place());
            return Ok(Some(Target { earlier: earlier(lock, undo.revision, extensions)?, stack }));
        }
        Some(record) if record.phase == Phase::Undone || record.undo.is_some() => {
            "has nothing to undo: the last rollout has been undone"
        }
        Some(record) => {
            let target =
                Target { earlier: earlier(lock, record.before, extensions)?, stack: record.intent.from.clone() };
            match (&target.earlier, &target.stack, record.before) {
                (None, None, None) => "has nothing to go back to: its last rollout installed it",
                (None, None, Some(_)) => "cannot go back: Helm has pruned the revision before its last rollout",
                _ => return Ok(Some(target)),
            }
        }
    };
    let help = format!("to go back further, name the version: `stackstamp rollback {} --to previous`", world.words);
    Err(Error::new(format!("release {} {why}", world.name)).help(help))
}

fn earlier(lock: &Lock, revision: Option<u64>, extensions: &Extensions) -> Result<Option<(u64, Vec<Object>)>> {
    let Some(number) = revision else { return Ok(None) };
    let objects = match lock.world.owner.applier() {
        Applier::Helm => session::revision(lock.world, number, extensions)?,
        Applier::Kubectl(_) => applied::previous(lock, extensions)?,
    };
    Ok(objects.map(|objects| (number, objects)))
}

/// What `--to` names; nothing if that is live already.
fn named(lock: &Lock, to: &str, extensions: &Extensions) -> Result<Option<Target>> {
    let (world, head) = (lock.world, lock.head.clone().unwrap_or_default());
    if world.owner.applier() != Applier::Helm {
        let none = || {
            Error::new("without Helm only the version before the last one is kept")
                .help("give `--to previous` after a second rollout, or roll out the older manifests")
        };
        let earlier = earlier(lock, Some(0).filter(|_| to == PREVIOUS), extensions)?.ok_or_else(none)?;
        return Ok(Some(Target { earlier: Some(earlier), stack: None }));
    }
    let now = Release::read(session::revision(world, head.base(), extensions)?.unwrap_or_default(), extensions)?;
    let stack = match (to, now.live()) {
        (PREVIOUS, _) | (_, None) => None,
        (name, Some(_)) => {
            Some(name.parse().ok().and_then(|name| now.stacks.find(&name)).cloned().ok_or_else(|| {
                Error::new(format!("release {} has no stack {name}", world.name))
                    .help(format!("name one of {}, or `previous`", now.stacks))
            })?)
        }
    };
    if stack.as_ref().is_some_and(|stack| now.traffic.as_ref().is_some_and(|traffic| traffic.share(stack) == 1.0)) {
        return Ok(None);
    }
    let last = lock.record.as_ref().filter(|record| record.phase == Phase::Finished && record.undo.is_none());
    for &number in head.applied.iter().rev() {
        let Some(objects) = session::revision(world, number, extensions)? else { continue };
        let then = Release::read(objects.clone(), extensions)?;
        let is_match = match (&stack, to) {
            (Some(stack), _) => then.live() == Some(stack),
            (None, PREVIOUS) => {
                last.and_then(|last| last.before) == Some(number) || is_another_version(&then, &now, extensions)
            }
            (None, _) => to.parse() == Ok(number),
        };
        if is_match && (is_at_rest(&objects, &then) || last.and_then(|last| last.before) == Some(number)) {
            return Ok(Some(Target { earlier: Some((number, objects)), stack }));
        }
    }
    let older = now.stacks.versions().take_while(|stack| Some(*stack) != now.live()).last();
    match stack.or(older.filter(|_| to == PREVIOUS).cloned()) {
        Some(stack) => Ok(Some(Target { earlier: None, stack: Some(stack) })),
        None => Err(Error::new(format!(
            "release {} has no {} to go back to",
            world.name,
            if to == PREVIOUS { "earlier version".into() } else { format!("finished revision {to}") }
        ))
        .help("`helm history` lists the revisions; the one that starts a rollout does not count")),
    }
}

/// Whether a revision is one that a release has rested in, as against one in the middle of a rollout.
fn is_at_rest(objects: &[Object], release: &Release) -> bool {
    let is_split = release.traffic.as_ref().is_some_and(|traffic| traffic.is_split());
    !objects.iter().any(generated::is_temporary)
        && !is_split
        && release.live() == release.stacks.newest()
        && release.live().is_none_or(|live| !release.state.sizes.contains_key(live))
}

fn is_another_version(then: &Release, now: &Release, extensions: &Extensions) -> bool {
    match (then.live(), now.live()) {
        (None, None) => !kept_names::changes(&now.objects, &then.objects, extensions).is_empty(),
        (then, now) => then != now,
    }
}

/// Rolls `target` out, with no steps, no pause and no check.
fn undo(
    lock: &mut Lock,
    target: Target,
    to: Option<&str>,
    timeout: Option<Span>,
    settings: &mut Settings,
) -> Result<Verdict> {
    let (world, last) = (lock.world, lock.record.clone());
    let (revision, earlier) = target.earlier.unzip();
    let now = match world.owner.applier() {
        Applier::Helm => {
            session::revision(world, lock.head.as_ref().map_or(0, |head| head.base()), &settings.extensions)?
        }
        Applier::Kubectl(_) => applied::read(lock, earlier.as_deref().unwrap_or_default(), &settings.extensions)?,
    };
    let mut now = now.ok_or_else(|| session::not_found(world))?;
    now.retain(|object| world.owner.applier() == Applier::Helm || object.annotation(keys::LEFT_OVER).is_none());
    if earlier.is_none() {
        world.host.tell(Event::Note("Helm has no revision of that version any more, so the traffic returns, but the values and the shared objects stay".into()));
    }
    let last_pace = last.as_ref().map(|last| last.pace.clone()).unwrap_or_default();
    let pace = Pace {
        pause: Some(Span(Duration::ZERO)),
        timeout: timeout.or(last_pace.timeout),
        restarts: last_pace.restarts,
        logs: last_pace.logs,
        ..Pace::default()
    };
    settings.policy.fails_on_conflicts =
        world.retry(FIRST_PATIENCE, || world.owner.is_server_side(lock.head.as_ref()))?;
    let was_isolated = last.is_some_and(|last| last.intent.addresses.is_some());
    settings.isolates |= was_isolated;
    let draft = Draft::of_earlier(&now, earlier, target.stack, settings)?;
    // An earlier stack comes back with the pods that it has.
    settings.isolates &= draft.intent.way.starts_in_place();
    let mut launch = Launch::plan(lock, draft, Some(now), &pace, settings, &mut Log::default())?;
    launch.record.undo = Some(Undo { to: to.map(Into::into), revision });
    launch.course.jobs.clear();
    lock.mark(store::REFUSED_MEANWHILE, false);
    world.host.tell(launch.outline()?);
    let ending = launch.go(lock, None)?;
    session::conclude(lock, ending, true)
}
