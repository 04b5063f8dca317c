//! `promote`: takes an unfinished rollout, or the newest stack, on to 100%.

use super::advice;
use super::session::{self, Verdict};
use crate::config::{Pace, Settings};
use crate::diagnostic::{Error, Log, Result};
use crate::release::Release;
use crate::rollout::analysis::Metrics;
use crate::rollout::draft;
use crate::rollout::engine::Engine;
use crate::rollout::event::Event;
use crate::rollout::plan::{Cause, Phase, Record, Stage, State, Step, plan_rest};
use crate::rollout::stored::{Lock, REFUSED, REFUSED_MEANWHILE, Verb};
use crate::rollout::world::World;

/// Goes on, with the options in `pace` over those that the rollout was started with.
pub fn promote(world: World, pace: Pace, settings: &Settings) -> Result<Verdict> {
    session::with_lock(world, Verb::Promote, |lock| {
        session::open(lock, settings)?;
        let nothing_to_do = |why: String| {
            world.say(format!("nothing to do: {why}"));
            Ok(Verdict::Done)
        };
        let Some(record) = lock.record.clone() else {
            return match adopt_newest_stack(lock, settings)? {
                Some(record) => resume(lock, record, pace, settings),
                None => nothing_to_do("the newest stack has all the traffic".into()),
            };
        };
        match (record.status.cause(), &record.spec.undo) {
            (Some(cause), None) => {
                let why = match cause {
                    Cause::Failed(why) => format!("it has failed: {why}"),
                    Cause::Blocked(why) | Cause::Overtaken(why) => format!("its rollout was ended: {why}"),
                    Cause::Asked | Cause::Interrupted => "its rollout was ended".into(),
                };
                Err(Error::new(format!("{} cannot be promoted, since {why}", record.spec.names.new)))
            }
            _ if record.status.is_over() => nothing_to_do(advice::traffic(&record, &[])),
            // To go on with the later version is to end the way back to the earlier one.
            (_, Some(_)) => {
                session::end(lock, record, Cause::Asked)?;
                world.say(format!(
                    "done: {}",
                    lock.record.as_ref().map(|record| advice::traffic(record, &[])).unwrap_or_default()
                ));
                Ok(Verdict::Done)
            }
            (None, None) => resume(lock, record, pace, settings),
        }
    })
}

/// Records a rollout of the newest stack, which the filter has added; nothing if that has all the traffic.
fn adopt_newest_stack(lock: &mut Lock, settings: &Settings) -> Result<Option<Record>> {
    let world = lock.world;
    let head = lock.head.clone().ok_or_else(|| session::not_found(world))?;
    if !head.is_deployed() {
        let message = format!("revision {} of {}/{} is {}", head.number, world.namespace, world.name, head.status);
        return Err(Error::new(message).help(advice::repair(lock, &head)));
    }
    let current = draft::current(lock, head.number, &settings.extensions)?.unwrap_or_default();
    let release = Release::read(current.objects(&settings.extensions)?, &settings.extensions)?;
    let stack = release.stacks.newest().ok_or_else(|| {
        Error::new(format!("release {} has no unfinished rollout, and no stacks", world.name))
            .help("start one with `stackstamp rollout`")
    })?;
    let others = release.traffic.iter().flat_map(|traffic| traffic.served()).filter(|version| *version != stack);
    let from = match others.collect::<Vec<_>>()[..] {
        [] if release.traffic.is_some() => return Ok(None),
        [] => None,
        [from] => Some(from),
        _ => {
            return Err(Error::new("more than one other stack has traffic")
                .help("take it from all but one with --traffic first"));
        }
    };
    let (record, sources) = draft::adopt(lock, &current, stack, from, None, settings)?;
    lock.begin(record.clone(), &sources)?;
    Ok(Some(record))
}

/// Takes the rollout of `record` on, with the options in `pace` over its own.
pub fn resume(lock: &mut Lock, record: Record, pace: Pace, settings: &Settings) -> Result<Verdict> {
    let world = lock.world;
    let phase = record.status.phase();
    let is_judged = record.status.passed == Some(100) || phase == Phase::Finishing;
    if matches!(phase, Phase::Starting | Phase::Returning) {
        session::end(lock, record, Cause::Interrupted)?;
        return session::conclude(lock);
    }
    let manifests = session::manifests(world, &record)?;
    let Record { spec, mut status } = record;
    status.pace = pace.or(&status.pace).or(&settings.pace);
    if spec.had_check && status.pace.check.is_none() && phase != Phase::Finishing {
        let help = "give it again, since it is never stored; or go on without one, with `--check true`";
        return Err(Error::new("the rollout had a --check, and this command has none").help(help));
    }
    if phase == Phase::Cancelled {
        status.passed = None;
    }
    // Once the new version is being applied, or has passed at 100%, the steps that are left are the same for every pace.
    if status.begun < Stage::Update && (!is_judged || phase != Phase::Running) {
        let (mut notes, mut log) = (Vec::new(), Log::default());
        let route = draft::route(&manifests, &status, &status.pace, &mut notes, &mut log)?;
        notes.extend(Metrics::prepare(world, &manifests, &mut status)?);
        log.allow(&[&settings.allow[..], &manifests.settings.allow].concat());
        world.host.tell(Event::Warned(log));
        notes.into_iter().for_each(|note| world.say(format!("note: {note}")));
        let open = (status.step() == Step::Open).then_some(Step::Open);
        status.go_on_with(open.into_iter().chain(plan_rest(&spec, &route, &status)).collect());
    }
    status.state = State::Running;
    [REFUSED, REFUSED_MEANWHILE].into_iter().for_each(|mark| lock.mark(mark, false));
    let percent = if status.begun >= Stage::Update { 100 } else { status.target.percent() };
    world.say(format!("going on with {} from {percent}%", spec.names.new));
    Engine::new(lock, &manifests, status).run()?;
    session::conclude(lock)
}
