//! `rollout`: renders the chart, and takes the new version to 100%.

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

use super::launch::Launch;
use super::session::{self, Verdict};
use super::{applied, promote, status};
use crate::config::Settings;
use crate::diagnostic::{Error, Log, Result};
use crate::kube::Object;
use crate::passes;
use crate::release::Release;
use crate::rollout::course::prepare::{Draft, without_stack};
use crate::rollout::driver::await_render;
use crate::rollout::event::Event;
use crate::rollout::lock::{Lock, Verb};
use crate::rollout::record::{Applier, Phase, Place, Record};
use crate::rollout::world::{FIRST_PATIENCE, Source, World};
use crate::rollout::{manifest, store};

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
    /// With `--dry-run`: shows what would happen.
    pub dry_run: Option<&'a Preview<'a>>,
    /// Whether to say why each object is in the stack or shared.
    pub is_verbose: bool,
    /// Looks at the warnings and at the first revision, and may refuse them.
    pub review: &'a Review<'a>,
}

/// Is given the release's manifest now, the one that would follow, and the percentages of the steps.
type Preview<'a> = dyn Fn(&[Object], &[Object], &[u32], &Settings) -> Result<()> + 'a;

type Review<'a> = dyn Fn(&[Object], &Settings, &mut Log) -> Result<()> + 'a;

/// Installs a release, or adds a stack and takes that to 100%.
pub fn rollout(world: World, mut request: Request, settings: &mut Settings) -> Result<Verdict> {
    let refusal = request.refusal.take();
    if request.dry_run.is_some() {
        return refusal.map_or_else(|| render(&mut Lock::look(world)?, &request, settings), Err);
    }
    session::with_lock(world, Verb::Rollout, |lock| {
        session::open(lock, &settings.extensions)?;
        session::check_settled(lock)?;
        match refusal {
            Some(refusal) => Err(refusal),
            None if is_same(lock, request.inputs.as_ref()) => again(lock, settings),
            None => render(lock, &request, settings),
        }
    })
}

/// Whether the release's rollout has this digest, and has not been undone.
fn is_same(lock: &Lock, digest: Option<&String>) -> bool {
    let is_alive =
        |record: &&Record| record.phase != Phase::Undone && (record.has_started || record.phase != Phase::Starting);
    lock.record.as_ref().filter(is_alive).zip(digest).is_some_and(|(record, digest)| record.digests.contains(digest))
}

/// The same command has been run before, so it goes on from where that one came to.
fn again(lock: &mut Lock, settings: &Settings) -> Result<Verdict> {
    lock.mark(store::REFUSED, false);
    match lock.record.clone().filter(|record| !record.is_over()) {
        Some(record) if record.phase == Phase::Returning => {
            let ending = session::drive(lock, record, &settings.extensions)?;
            session::conclude(lock, ending, true)
        }
        Some(record) => promote::resume(lock, record, settings.pace.clone(), settings),
        None => {
            lock.world.host.tell(Event::Ended("this version is rolled out already".into()));
            // Whatever is wrong with it now, it is not this command's to undo.
            Ok(status::await_live(lock, settings)?
                .map_or(Verdict::Done, |problem| Verdict::Failed(Error::new(problem))))
        }
    }
}

fn render(lock: &mut Lock, request: &Request, settings: &mut Settings) -> Result<Verdict> {
    let world = lock.world;
    let unfinished = |lock: &Lock| lock.record.clone().filter(|record| !record.is_over());
    if let Some(record) =
        unfinished(lock).filter(|record| (request.replaces || !record.has_started) && request.dry_run.is_none())
    {
        end(lock, record, settings)?;
    }
    world.host.tell(Event::Waiting { what: "the render".into(), detail: String::new() });
    let source = if request.dry_run.is_some() && world.owner.applier() == Applier::Helm {
        Source::DryRun
    } else {
        Source::Render
    };
    let number = lock.next_number()?;
    let mut run = world.owner.begin(source, number, "stackstamp: render the chart")?;
    let bytes = await_render(&mut *run, lock)?;
    // The render alone would not do: Helm 3 keeps its hooks from us.
    let inputs = request.inputs.as_ref().unwrap_or(&request.options);
    let digest = HEXLOWER.encode(&Sha256::new_with_prefix(inputs).chain_update(&bytes).finalize()[..16]);
    if is_same(lock, Some(&digest)) && request.dry_run.is_none() {
        drop(run);
        return again(lock, settings);
    }
    let render = manifest::read("<render>", bytes, &settings.extensions)?;
    world.host.hide(&render);
    let before = current(lock, &render, settings)?;
    let release = Release::read(before.clone().unwrap_or_default(), &settings.extensions)?;
    settings.policy.fails_on_conflicts =
        world.retry(FIRST_PATIENCE, || world.owner.is_server_side(lock.head.as_ref()))?;

    let mut log = Log { verbose: request.is_verbose, ..Log::default() };
    let draft = Draft::of_render(&release, render, settings, &mut log);
    if let Some(record) = unfinished(lock) {
        // stackstamp 0.2 had digests of its own, so its rollouts are known by their stack.
        if record.digests.is_empty()
            && record.undo.is_none()
            && request.dry_run.is_none()
            && draft.is_ok_and(|draft| draft.intent.stack == record.intent.stack)
        {
            drop(run);
            return again(lock, settings);
        }
        let message = format!("the rollout of {} is unfinished, and this is another version", record.new_name());
        return Err(Error::new(message).help("add --replace to undo that one first"));
    }
    if release.traffic.as_ref().is_some_and(|traffic| traffic.is_split()) {
        let help = format!("give it to one stack first, with {} or --traffic", world.command("promote"));
        return Err(Error::new(format!("the traffic of {} is split", world.name)).help(help));
    }
    let settings = &*settings;
    let launch = draft.and_then(|draft| Launch::plan(lock, draft, before.clone(), &settings.pace, settings, &mut log));
    let review =
        launch.as_ref().map_or(Ok(()), |launch| (request.review)(&launch.course.manifests.start, settings, &mut log));
    log.allow(&settings.allow);
    world.host.tell(Event::Warned(log));
    let mut launch = launch.and_then(|launch| review.map(|()| launch))?;
    world.host.tell(launch.outline()?);
    if let Some(show) = request.dry_run {
        let is_in_place = launch.record.intent.way.ends_in_place();
        let after = launch.course.stage(&launch.record, (if is_in_place { Place::Goal } else { Place::Start }, 0))?;
        let steps = if launch.record.intent.has_old_side() { &launch.record.steps[..] } else { &[] };
        return show(&before.unwrap_or_default(), &after.manifest, steps, settings).map(|()| Verdict::Done);
    }
    launch.record.digests = request.inputs.iter().cloned().chain([digest]).collect();
    let ending = launch.go(lock, Some(run).filter(|_| world.owner.applier() == Applier::Helm))?;
    session::conclude(lock, ending, true)
}

/// Brings an unfinished rollout to rest, by going back unless it has passed.
fn end(lock: &mut Lock, mut record: Record, settings: &Settings) -> Result<()> {
    let forward = record.phase == Phase::Finishing;
    if !forward {
        record.phase = Phase::Returning;
    }
    let ending = session::drive(lock, record, &settings.extensions)?;
    session::conclude(lock, ending, forward).map(drop)
}

/// The manifest that the release has now; nothing if it is not installed.
fn current(lock: &Lock, render: &[Object], settings: &mut Settings) -> Result<Option<Vec<Object>>> {
    if lock.world.owner.applier() == Applier::Helm {
        let base = lock.head.as_ref().map(|head| session::revision(lock.world, head.base(), &settings.extensions));
        return Ok(base.transpose()?.flatten());
    }
    // A project file can add objects, and give them a namespace.
    let mut goal = render.to_vec();
    without_stack(settings, |settings| passes::filter(&mut goal, None, None, settings, &mut Log::default()))?;
    goal.retain(Object::is_lasting);
    applied::read(lock, &goal, &settings.extensions)
}
