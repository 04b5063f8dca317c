//! What the commands have in common: taking the lock, reading the manifests, and saying how things stand at the end.

use super::adopt;
use crate::diagnostic::{Error, Result};
use crate::kube::{Extensions, Object};
use crate::rollout::course::{Course, Manifests};
use crate::rollout::driver::{Driver, remove_or_hand_over};
use crate::rollout::event::Event;
use crate::rollout::key::Key;
use crate::rollout::lock::{Lock, Verb};
use crate::rollout::next::Ending;
use crate::rollout::record::{Applier, Phase, Place, Record, Way};
use crate::rollout::world::{FIRST_PATIENCE, Head, World};
use crate::rollout::{manifest, standing, store};

/// How a command ends that meets no error.
#[derive(Debug)]
pub enum Verdict {
    /// It has done what was asked.
    Done,
    /// The new version has failed, and the release has gone back.
    Failed(Error),
}

/// Runs `work` with the lock. Unless it succeeds, its message ends with who has the traffic and what to run next.
pub fn with_lock(world: World, verb: Verb, work: impl FnOnce(&mut Lock) -> Result<Verdict>) -> Result<Verdict> {
    let mut lock = Lock::take(world, verb)?;
    let result = work(&mut lock);
    lock.release();
    let Some(record) = lock.record.as_ref().filter(|_| !lock.is_lost) else { return result };
    let with_standing = |error: Error| {
        let advice = standing::advice(record, &lock);
        let error = error.notes([standing::traffic(record)]);
        match error.0.help.clone() {
            None => error.help(advice),
            Some(_) if record.is_over() => error,
            Some(help) => error.help(format!("{help}; {advice}")),
        }
    };
    match result {
        Ok(Verdict::Done) => Ok(Verdict::Done),
        Ok(Verdict::Failed(error)) => Ok(Verdict::Failed(with_standing(error))),
        Err(error) => Err(with_standing(error)),
    }
}

/// Makes sure that `lock.record` is the release's rollout, even one that stackstamp 0.2 ran.
pub fn open(lock: &mut Lock, extensions: &Extensions) -> Result<()> {
    let (world, Some(head), None) = (lock.world, lock.head.clone(), &lock.record) else { return Ok(()) };
    // A plain upgrade has ended that rollout, and knows nothing of what its steps have created.
    if let Some(ended) =
        lock.stored.json::<Record>(store::RECORD)?.filter(|ended| !ended.created.is_empty() && head.is_deployed())
    {
        let held = revision(world, head.number, extensions)?.unwrap_or_default();
        let is_held = |key: &Key| held.iter().any(|object| Key::of(object, world.namespace) == *key);
        world.retry(FIRST_PATIENCE, || remove_or_hand_over(lock, &ended.created, is_held))?;
    }
    adopt::await_old_version(lock)?;
    lock.record = adopt::noted(lock, extensions)?;
    if let Some(record) = lock.record.clone() {
        world.retry(FIRST_PATIENCE, || lock.renew(Some(&record)))?;
    }
    // Nobody holds the lock, so whoever made it has ended.
    if let Some(head) = lock.head.clone().filter(|head| head.is_pending() && (head.is_ours || lock.record.is_some())) {
        world.retry(FIRST_PATIENCE, || world.owner.abandon(head.number))?;
        lock.head = world.retry(FIRST_PATIENCE, || world.owner.head())?;
    }
    Ok(())
}

/// The objects of one of Helm's revisions, unless it has been pruned.
pub fn revision(world: World, number: u64, extensions: &Extensions) -> Result<Option<Vec<Object>>> {
    let name = format!("<release {}/{}, revision {number}>", world.namespace, world.name);
    let bytes = world.retry(FIRST_PATIENCE, || world.owner.manifest(number))?;
    let objects = bytes.map(|bytes| manifest::read(&name, bytes, extensions)).transpose()?;
    world.host.hide(objects.as_deref().unwrap_or_default());
    Ok(objects)
}

/// The course of an unfinished rollout.
pub fn course<'a, 'b>(lock: &Lock<'a>, record: &Record, extensions: &'b Extensions) -> Result<Course<'b>>
where
    'a: 'b,
{
    let world = lock.world;
    let read = |entry: &str, number: Option<u64>| match (world.owner.applier(), number) {
        (Applier::Helm, Some(number)) => revision(world, number, extensions),
        _ => lock
            .stored
            .manifest(entry, extensions)
            .inspect(|objects| world.host.hide(objects.as_deref().unwrap_or_default())),
    };
    let before = record.before.map(|number| read(store::BEFORE, Some(number))).transpose()?.flatten();
    let start = match read(store::START, Some(record.start))? {
        Some(start) => start,
        None if !record.has_started => before.clone().unwrap_or_default(),
        None => {
            let message = format!("revision {}, with which the rollout started, is gone", record.start);
            return Err(Error::new(message).help("end the rollout with a plain `helm rollback` or `helm upgrade`"));
        }
    };
    let mut manifests = Manifests { before, start, goal: read(store::GOAL, None)?, ..Manifests::default() };
    for (place, _) in &record.written {
        if let Place::Revision(number) = *place {
            manifests.unfinished.extend(revision(world, number, extensions)?.map(|objects| (number, objects)));
        }
    }
    Course::new(manifests, record, world.namespace, extensions)
}

/// Takes the unfinished rollout of `record` on in the phase that it names.
pub fn drive(lock: &mut Lock, record: Record, extensions: &Extensions) -> Result<Ending> {
    let course = course(lock, &record, extensions)?;
    Driver::new(lock, record, course).run()
}

/// The verdict of a command that wanted the rollout to go `forward`, or else back, and came to this `ending`.
pub fn conclude(lock: &Lock, ending: Ending, forward: bool) -> Result<Verdict> {
    let (world, Some(record)) = (lock.world, &lock.record) else { return Ok(Verdict::Done) };
    let (new, failure) = (record.new_name(), record.failure.as_deref());
    let done = |text: String| {
        world.host.tell(Event::Ended(text));
        Ok(Verdict::Done)
    };
    match (ending, record.phase) {
        (Ending::Interrupted, _) => Err(Error::new("interrupted")),
        (Ending::Stuck(problem), _) => Err(Error::new(problem.text)
            .notes(failure.map(|why| format!("{new} has failed: {why}")))
            .help("remove the cause")),
        (_, Phase::Stopped) => {
            done(format!("stopped: {}; {}", standing::traffic(record), standing::advice(record, lock)))
        }
        (_, Phase::Finished) if record.undo.is_some() || (record.before.is_none() && record.intent.from.is_none()) => {
            done(format!("done: {}", standing::traffic(record)))
        }
        (_, Phase::Finished) => {
            done(format!("done: {}; {}", standing::traffic(record), standing::advice(record, lock)))
        }
        _ if !forward && record.intent.way == Way::Direct => done(format!("done: {}", standing::traffic(record))),
        _ if !forward => done(format!("done: the rollout of {new} is undone")),
        _ => match failure {
            Some(why) if record.undo.is_some() => Err(Error::new(format!("{new} did not get ready: {why}"))),
            // Helm has made no revision, so nothing was tried that could have failed.
            Some(why) if record.revision < record.start => Err(Error::new(why).help("nothing was changed")),
            Some(why) if record.before.is_none() && !record.intent.has_old_side() => {
                Ok(Verdict::Failed(Error::new(format!("{new} failed: {why}"))))
            }
            Some(why) => Ok(Verdict::Failed(Error::new(format!("{new} failed, and was rolled back: {why}")))),
            None if lock.stored.has(store::GO_BACK) => {
                Ok(Verdict::Failed(Error::new(format!("a `stackstamp rollback` has ended the rollout of {new}"))))
            }
            None => Err(Error::new(format!(
                "the rollout of {new} was interrupted before it could go on, and is now undone"
            ))
            .help("start it again with `stackstamp rollout`")),
        },
    }
}

/// The error for a release that has to exist.
pub fn not_found(world: World) -> Error {
    Error::new(format!("release {}/{} is not found, or is uninstalled", world.namespace, world.name))
        .help("check the name and the namespace; `helm list --all-namespaces` shows what there is")
}

/// Refuses a release whose newest revision somebody else has left unfinished.
pub fn check_settled(lock: &Lock) -> Result<()> {
    let is_unsettled = |head: &&Head| !head.is_deployed() && (head.is_pending() || !head.applied.is_empty());
    let Some(head) = lock.head.as_ref().filter(is_unsettled).filter(|_| lock.record.is_none()) else { return Ok(()) };
    let World { name, namespace, .. } = lock.world;
    let message = format!("revision {} of {namespace}/{name} is {}", head.number, head.status);
    Err(Error::new(message).help(standing::repair(lock, head)))
}
