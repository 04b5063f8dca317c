//! What the commands have in common: taking the lock, going on with a rollout, and saying how things stand at the end.

use super::advice;
use crate::config::Settings;
use crate::diagnostic::{Error, Result};
use crate::rollout::desired::Manifests;
use crate::rollout::engine::Engine;
use crate::rollout::legacy;
use crate::rollout::plan::{Cause, Phase, Record, State, plan_abort};
use crate::rollout::stored::{Lock, Sources, Verb};
use crate::rollout::world::World;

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
    let with_advice = |error: Error| {
        let advice = advice::next(record, &lock);
        let error = error.notes([advice::traffic(record, &record.status.memory.shares)]);
        match error.0.help.clone() {
            None => error.help(advice),
            Some(_) if record.status.is_over() => error,
            Some(help) => error.help(format!("{help}; {advice}")),
        }
    };
    match result {
        Ok(Verdict::Done) => Ok(Verdict::Done),
        Ok(Verdict::Failed(error)) => Ok(Verdict::Failed(with_advice(error))),
        Err(error) => Err(with_advice(error)),
    }
}

/// Makes `lock.record` the release's rollout, and refuses a release that somebody else is at work on.
pub fn open(lock: &mut Lock, settings: &Settings) -> Result<()> {
    let world = lock.world;
    legacy::take_over(lock, settings)?;
    let Some(head) = lock.head.clone().filter(|head| head.is_pending()) else { return Ok(()) };
    if head.is_ours || lock.record.is_some() {
        // Nobody else holds the lock, so whoever made it has ended.
        world.retry(|| lock.revisions.mark(head.number, "failed"))?;
        return world.retry(|| lock.read());
    }
    let message = format!("revision {} of {}/{} is {}", head.number, world.namespace, world.name, head.status);
    Err(Error::new(message).help(advice::repair(lock, &head)))
}

/// The release's rollout, unless that is over.
pub fn unfinished(lock: &Lock) -> Option<Record> {
    lock.record.clone().filter(|record| !record.status.is_over())
}

/// The manifests of an unfinished rollout.
pub fn manifests(world: World, record: &Record) -> Result<Manifests> {
    let sources = world.retry(|| Sources::read(world, &record.spec.options.settings().extensions))?;
    let manifests = Manifests::new(record.spec.clone(), sources, world.namespace)?;
    [manifests.old.objects(), manifests.new.objects(), &manifests.sources.found]
        .into_iter()
        .for_each(|objects| world.host.hide(objects));
    Ok(manifests)
}

/// Takes the rollout of `record` on with the steps that it has.
pub fn go_on(lock: &mut Lock, record: Record) -> Result<()> {
    let manifests = manifests(lock.world, &record)?;
    Engine::new(lock, &manifests, record.status).run()?;
    unfinished(lock).filter(|record| record.status.cause().is_some()).map_or(Ok(()), |_| Err(Error::new("interrupted")))
}

/// Brings an unfinished rollout to its end, by going back unless all that is left is to finish it.
pub fn end(lock: &mut Lock, mut record: Record, cause: Cause) -> Result<()> {
    if !matches!(record.status.phase(), Phase::Finishing | Phase::Returning) {
        record.status.go_on_with(plan_abort(&record.spec, &record.status, &cause));
        record.status.state = State::Aborting(cause);
    }
    go_on(lock, record)
}

/// Says how the rollout stands, for a command that wanted it to go forward.
pub fn conclude(lock: &Lock) -> Result<Verdict> {
    let Some(record @ Record { spec, status }) = &lock.record else { return Ok(Verdict::Done) };
    let (new, traffic) = (&spec.names.new, advice::traffic(record, &status.memory.shares));
    let doubts: String = status.memory.doubts.iter().map(|doubt| format!("; {doubt}")).collect();
    let last_line = match (&status.state, &status.memory.hook_failure) {
        (State::Stopped, _) => format!("stopped: {traffic}{doubts}; {}", advice::next(record, lock)),
        (State::Finished, Some(why)) => {
            return Err(Error::new(format!("{new} is live, but {why}")).help("mend the hook, and roll it out again"));
        }
        (State::Finished, _) if spec.undo.is_some() || spec.before.is_none() => format!("done: {traffic}"),
        (State::Finished, _) => format!("done: {traffic}{doubts}; {}", advice::next(record, lock)),
        (State::Undone(Cause::Failed(why)), _) if spec.undo.is_some() => {
            return Err(Error::new(format!("{new} did not get ready: {why}")));
        }
        (State::Undone(Cause::Failed(why)), _) if spec.before.is_none() => {
            return Ok(Verdict::Failed(Error::new(format!("{new} failed: {why}"))));
        }
        (State::Undone(Cause::Failed(why)), _) => {
            return Ok(Verdict::Failed(Error::new(format!("{new} failed, and was rolled back: {why}"))));
        }
        (State::Aborting(Cause::Failed(why)), _) if status.target.percent() == 0 => {
            return Ok(Verdict::Failed(Error::new(format!("{new} failed, and has lost its traffic: {why}"))));
        }
        (State::Undone(Cause::Asked), _) => {
            return Ok(Verdict::Failed(Error::new(format!("a `stackstamp rollback` has ended the rollout of {new}"))));
        }
        (State::Undone(Cause::Blocked(why)), _) => {
            return Err(Error::new(format!("the rollout of {new} could not go on, and is undone: {why}")));
        }
        (State::Undone(Cause::Overtaken(why)), _) => {
            return Err(Error::new(format!("the rollout of {new} has ended, and its canary is taken away: {why}")));
        }
        (State::Undone(Cause::Interrupted), _) => {
            return Err(Error::new(format!(
                "the rollout of {new} was interrupted before it could go on, and is now undone"
            ))
            .help("start it again with `stackstamp rollout`"));
        }
        (State::Running | State::Cancelled | State::Aborting(_), _) => return Err(Error::new("interrupted")),
    };
    lock.world.say(last_line);
    Ok(Verdict::Done)
}

/// The error for a release that has to exist.
pub fn not_found(world: World) -> Error {
    Error::new(format!("release {}/{} is not found, or is uninstalled", world.namespace, world.name))
        .help("check the name and the namespace; `helm list --all-namespaces` shows what there is")
}
