//! `promote`: takes an unfinished rollout, or the newest stack, on to 100%.

use super::adopt;
use super::session::{self, Verdict};
use crate::config::{Pace, Settings};
use crate::diagnostic::{Error, Log, Result};
use crate::release::Release;
use crate::rollout::course::prepare::plan_steps;
use crate::rollout::driver::Driver;
use crate::rollout::event::Event;
use crate::rollout::lock::{Lock, Verb};
use crate::rollout::record::{Phase, Record};
use crate::rollout::world::World;
use crate::rollout::{errors, standing, store};

/// Goes on, with the options in `pace` over those that the rollout was started with.
pub fn promote(world: World, pace: Pace, settings: &Settings) -> Result<Verdict> {
    session::with_lock(world, Verb::Promote, |lock| {
        session::open(lock, &settings.extensions)?;
        session::check_settled(lock)?;
        let nothing_to_do = |why: String| {
            world.host.tell(Event::Ended(format!("nothing to do: {why}")));
            Ok(Verdict::Done)
        };
        match lock.record.clone() {
            Some(record) if record.phase == Phase::Finished => nothing_to_do(standing::traffic(&record)),
            Some(record) if matches!(record.phase, Phase::Returning | Phase::Undone) && record.undo.is_none() => {
                let why = record
                    .failure
                    .as_ref()
                    .map_or("its rollout was ended".into(), |why| format!("it has failed: {why}"));
                Err(Error::new(format!("{} cannot be promoted, since {why}", record.new_name())))
            }
            Some(record) if record.phase == Phase::Undone => nothing_to_do(standing::traffic(&record)),
            // To go on with the later version is to end the way back to the earlier one.
            Some(record) if record.undo.is_some() && record.phase != Phase::Finishing => {
                let ending = session::drive(lock, Record { phase: Phase::Returning, ..record }, &settings.extensions)?;
                session::conclude(lock, ending, false)
            }
            Some(record) => resume(lock, record, pace, settings),
            None => match of_newest_stack(lock, settings)? {
                Some(record) => resume(lock, record, pace, settings),
                None => nothing_to_do("the newest stack has all the traffic".into()),
            },
        }
    })
}

/// A rollout of the newest stack, which the filter has added; nothing if that has all the traffic.
fn of_newest_stack(lock: &Lock, settings: &Settings) -> Result<Option<Record>> {
    let (world, extensions) = (lock.world, &settings.extensions);
    let head = lock.head.as_ref().ok_or_else(|| session::not_found(world))?;
    let objects = session::revision(world, head.number, extensions)?.unwrap_or_default();
    let release = Release::read(objects.clone(), extensions)?;
    let stack = release.stacks.newest().cloned().ok_or_else(|| {
        Error::new(format!("release {} has no unfinished rollout, and no stacks", world.name))
            .help("start one with `stackstamp rollout`")
    })?;
    let others = release.traffic.iter().flat_map(|traffic| traffic.served()).filter(|version| **version != stack);
    let from = match others.collect::<Vec<_>>()[..] {
        [] if release.traffic.is_some() => return Ok(None),
        [] => None,
        [from] => Some(from.clone()),
        _ => {
            return Err(Error::new("more than one other stack has traffic")
                .help("take it from all but one with --traffic first"));
        }
    };
    let mut record = adopt::of_stack(lock, &objects, &release, stack, from, head.number, extensions)?;
    // A move to stacks has no stack to give the traffic back to, only this revision.
    record.before = record.intent.from.is_none().then_some(head.number);
    record.intent.split_by = settings.policy.split_by.or(record.intent.split_by);
    record.intent.canary_classes = settings.policy.canary_classes.or(&record.intent.canary_classes);
    Ok(Some(record))
}

/// Takes the rollout of `record` on, with the options in `pace` over its own.
pub fn resume(lock: &mut Lock, mut record: Record, pace: Pace, settings: &Settings) -> Result<Verdict> {
    let (world, had_steps) = (lock.world, record.pace.weights());
    record.pace = pace.or(&record.pace).or(&settings.pace);
    if record.had_check && record.pace.check.is_none() && record.phase != Phase::Finishing {
        let help = "give it again, since it is never stored; or go on without one, with `--check true`";
        return Err(Error::new("the rollout had a --check, and this command has none").help(help));
    }
    let course = session::course(lock, &record, &settings.extensions)?;
    let has_steps = record.has_started && (record.intent.from.is_some() || record.intent.way.starts_in_place());
    if has_steps && record.pace.weights() != had_steps {
        let (weights, stop_at, mut notes, mut log) =
            (record.pace.weights(), record.pace.stop_at, Vec::new(), Log::default());
        record.steps = plan_steps(&course, &mut record, weights, stop_at, &mut notes, &mut log)?;
        log.allow(&settings.allow);
        world.host.tell(Event::Warned(log));
        notes.into_iter().for_each(|note| world.host.tell(Event::Note(note)));
    }
    if !record.intent.has_old_side() {
        record.pace.errors = None;
    } else if record.pace.errors.is_some() && record.has_started {
        errors::check_endpoints(&*course.at_weight(&record, 100)?, record.pace.metrics.as_ref())?;
    }
    if record.phase == Phase::Cancelled {
        record.passed = None;
    }
    if matches!(record.phase, Phase::Stopped | Phase::Cancelled) {
        record.phase = Phase::Running;
    }
    [store::REFUSED, store::REFUSED_MEANWHILE].into_iter().for_each(|mark| lock.mark(mark, false));
    let weight = if record.may_be_updated() { 100 } else { record.traffic };
    world.host.tell(Event::Resumed { new: record.new_name(), weight });
    let ending = Driver::new(lock, record, course).run()?;
    session::conclude(lock, ending, true)
}
