//! What stackstamp 0.2 and 0.3 have stored about a rollout, converted on reading. Nothing else knows of their forms.
//!
//! 0.2 noted a rollout in the manifest, and made a revision for each step. 0.3 had a record of another form, and one
//! revision to start with. In both all the hooks have run by then. Their revisions stay as they are.

use serde::Deserialize;
use serde_json::{Value, json};

use super::cluster::{self, Patch};
use super::draft::{self, Draft, Pair};
use super::key::Key;
use super::manifest::{self, Manifest};
use super::plan::{
    self, Canary, Cause, Names, Phase, Record, Route, Spec, Stage, State, Status, Step, Target, Undo, Workers,
};
use super::revision::Revision;
use super::stored::{Lock, Sources};
use crate::config::{Pace, Settings};
use crate::diagnostic::{Error, Result};
use crate::kube::{Object, keys};
use crate::release::handover::{Side, Switch};
use crate::release::model::{Addresses, Demand, generated, overlay, state};
use crate::release::{Release, SplitBy, Version};
use crate::routing::CanaryClasses;

const RECORD: &str = "record.json";
const GOAL: &str = "goal.yaml.gz";
/// The further manifests under kubectl: before the rollout and at its start; after the last that finished, and before it.
const BEFORE: &str = "before.yaml.gz";
const START: &str = "start.yaml.gz";
const APPLIED: &str = "applied.yaml.gz";
const PREVIOUS: &str = "previous.yaml.gz";

/// A rollout in today's form.
pub struct Converted {
    pub record: Record,
    /// Its manifests, unless it is over.
    pub sources: Option<Sources>,
    /// Under kubectl, the revisions from number 1 on.
    pub revisions: Vec<Revision>,
}

/// The record of 0.3.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldRecord {
    phase: Phase,
    intent: Intent,
    pace: Pace,
    had_check: bool,
    digests: Vec<String>,
    undo: Option<Undo>,
    before: Option<u64>,
    start: u64,
    revision: u64,
    making: Option<Value>,
    at: Position,
    demands: Vec<Demand>,
    traffic: u32,
    passed: Option<u32>,
    failure: Option<String>,
    created: Vec<Key>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Intent {
    way: String,
    stack: Option<Version>,
    from: Option<Version>,
    split_by: Option<SplitBy>,
    canary_classes: CanaryClasses,
    addresses: Option<Addresses>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Position {
    size: u32,
    is_updated: bool,
}

/// The note of 0.2. How far its rollout had come is read from the traffic.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Note {
    stack: Version,
    from: Option<Version>,
    revision: Option<u64>,
    phase: String,
    #[serde(default)]
    pace: Pace,
    split_by: Option<SplitBy>,
    #[serde(default)]
    canary_classes: Vec<String>,
}

/// Whether `object` is a canary's, in the revision with which 0.3 has started a rollout.
pub fn is_stand_in(object: &Object) -> bool {
    object.annotation(keys::GENERATED) == Some("stand-in")
}

/// The release's rollout, if an older stackstamp has run it.
pub fn convert(lock: &Lock, settings: &Settings) -> Result<Option<Converted>> {
    match lock.stored.json::<OldRecord>(RECORD)? {
        Some(record) => of_record(lock, record, settings),
        None if lock.last_record()?.is_none() => of_note(lock, settings),
        None => Ok(None),
    }
}

/// Stores it in today's form, and takes from the cluster's objects what only that version had a use for.
pub fn take_over(lock: &mut Lock, settings: &Settings) -> Result<()> {
    let world = lock.world;
    let converted = if lock.record.is_none() { convert(lock, settings)? } else { None };
    if let Some(Converted { record, sources, revisions }) = &converted {
        if let Some(head) = lock.head.as_ref().filter(|head| head.is_pending()) {
            world.retry(|| lock.revisions.mark(head.number, "failed"))?;
        }
        for (number, revision) in (1..).zip(revisions).skip(lock.head.as_ref().map_or(0, |head| head.number as usize)) {
            world.retry(|| lock.revisions.store(number, revision, "as it was applied", &lock.stored))?;
        }
        sources.iter().try_for_each(|sources| clean_up(lock, &record.spec, sources, settings))?;
    }
    let entries = [RECORD, GOAL, BEFORE, START, APPLIED, PREVIOUS];
    entries
        .into_iter()
        .filter(|entry| lock.stored.has(entry))
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|entry| lock.set(entry, Value::Null));
    match converted {
        Some(Converted { record, sources: Some(sources), .. }) => lock.begin(record, &sources),
        Some(Converted { record, .. }) => world.retry(|| lock.save(&record)).map(|()| lock.record = Some(record)),
        None => Ok(()),
    }
}

/// Marks the pause of a pin as a rollout's, deletes the Deployments that only held a name, and drops the notes of steps.
fn clean_up(lock: &Lock, spec: &Spec, sources: &Sources, settings: &Settings) -> Result<()> {
    let world = lock.world;
    let [old, new] =
        [&sources.old, &sources.new].map(|revision| revision.manifest(world.namespace, &settings.extensions));
    let (old, new) = (old?, new?);
    let shared = old.iter().chain(new.iter()).filter(|(_, one)| one.stack().is_none());
    for (key, live) in world.ask(|cluster| cluster::read(cluster, shared.clone().map(|(key, _)| key)))? {
        let annotations = &live["metadata"]["annotations"];
        if annotations[keys::GENERATED] == generated::PLACEHOLDER {
            world.ask(|cluster| cluster.delete(&key, live["metadata"]["uid"].as_str()))?;
            continue;
        }
        let is_pinned = live["spec"]["paused"] == true && spec.stack.is_some();
        if is_pinned || [keys::CHART_VALUES, keys::UNSPLIT].iter().any(|note| annotations[note].is_string()) {
            let labels = json!({keys::PAUSED: is_pinned.then_some("true")});
            let patch =
                json!({"metadata": {"labels": labels, "annotations": {keys::CHART_VALUES: null, keys::UNSPLIT: null}}});
            world.ask(|cluster| cluster.patch(&key, Patch::MERGE, &patch))?;
        }
    }
    Ok(())
}

/// A manifest in the record's Secret. What no stream had named is among its spares.
fn entry(lock: &Lock, name: &str, settings: &Settings) -> Result<Option<Revision>> {
    let Some(bytes) = lock.stored.unpacked(name)? else { return Ok(None) };
    let objects = manifest::read("<the rollout's manifest>", bytes, &settings.extensions)?;
    let is_spare = |one: &Object| !lock.world.owner.shelf().is_the_owners && one.annotation(keys::LEFT_OVER).is_some();
    let (spares, named): (Vec<Object>, Vec<Object>) = objects.into_iter().partition(is_spare);
    let mut revision = Revision::of(&named);
    revision.release["spares"] = manifest::text(&spares).into();
    Ok(Some(revision))
}

fn revision(lock: &Lock, number: Option<u64>) -> Result<Option<Revision>> {
    number.map_or(Ok(None), |number| lock.world.retry(|| lock.revisions.read(number)))
}

fn state_of(phase: Phase, failure: Option<String>) -> State {
    let cause = failure.map_or(Cause::Asked, Cause::Failed);
    match phase {
        Phase::Starting | Phase::Returning => State::Aborting(cause),
        Phase::Undone => State::Undone(cause),
        Phase::Finished => State::Finished,
        Phase::Cancelled => State::Cancelled,
        Phase::Running | Phase::Stopped | Phase::Finishing => State::Stopped,
    }
}

/// The record of a rollout that is over.
fn ended(stack: Option<Version>, from: Option<Version>, before: Option<u64>, status: Status) -> Record {
    let name = |stack: &Option<Version>, otherwise: &str| stack.as_ref().map_or(otherwise.into(), Version::to_string);
    let names =
        Names { old: name(&from, "the old version"), new: name(&stack, "the new version"), change: String::new() };
    Record {
        spec: Spec { names, before, stack, from: from.map_or(Side::Nothing, Side::Stack), ..Spec::default() },
        status,
    }
}

/// Gives an unfinished rollout the steps that its state has left.
fn with_steps(mut record: Record) -> Record {
    let Record { spec, status } = &mut record;
    status.steps = vec![Step::Open];
    status.steps = match status.cause() {
        Some(cause) => plan::plan_abort(spec, status, cause),
        None => [vec![Step::Open], plan::plan_rest(spec, &Route::default(), status)].concat(),
    };
    record
}

fn of_record(lock: &Lock, old: OldRecord, settings: &Settings) -> Result<Option<Converted>> {
    let (world, extensions) = (lock.world, &settings.extensions);
    let is_helm = world.owner.shelf().is_the_owners;
    let mut revisions: Vec<Revision> =
        [entry(lock, PREVIOUS, settings)?, entry(lock, APPLIED, settings)?].into_iter().flatten().collect();
    let head = if is_helm { lock.head.as_ref().map_or(0, |head| head.number) } else { revisions.len() as u64 };
    let is_being_made =
        old.making.is_some() && lock.head.as_ref().is_some_and(|head| head.is_ours && head.number == old.revision + 1);
    if is_helm && head != old.revision && !is_being_made {
        return Ok(None);
    }
    let Intent { way, stack, from, .. } = &old.intent;
    let state = state_of(old.phase, old.failure.clone());
    let (before, start) = if is_helm {
        (revision(lock, old.before)?, revision(lock, Some(old.start))?)
    } else {
        (entry(lock, BEFORE, settings)?, entry(lock, START, settings)?)
    };
    let is_over = matches!(state, State::Finished | State::Undone(_));
    let (Some(before), Some(start), false) = (before, start, is_over) else {
        // A first install, or a rollout without its first revision, has nothing to go on with or to go back to.
        let state = match state {
            State::Aborting(cause) => State::Undone(cause),
            State::Undone(_) => state,
            _ => State::Finished,
        };
        let before = if is_helm { old.before } else { (revisions.len() == 2).then_some(1) };
        let lasting = stack.clone().filter(|_| !["keptNames", "fromStacks"].contains(&way.as_str()));
        let mut record =
            ended(lasting, from.clone(), before, Status { state, revision: head, pace: old.pace, ..Status::default() });
        (record.spec.digests, record.spec.undo) = (old.digests, old.undo);
        return Ok((head > 0).then_some(Converted { record, sources: None, revisions }));
    };

    let demand = old.demands.last().cloned().unwrap_or_default();
    let started = start.manifest(world.namespace, extensions)?;
    let goal = match (entry(lock, GOAL, settings)?, stack.as_ref().filter(|_| way == "stacks")) {
        (Some(goal), _) => goal.objects(extensions)?,
        (None, Some(to)) => {
            let from = from.as_ref().map(|from| (from, old.pace.idle_replicas()));
            draft::switched(&started, Switch { to, from }, &demand, settings)?
        }
        (None, None) => started.objects().to_vec(),
    };
    let like = revision(lock, old.undo.as_ref().and_then(|undo| undo.revision).filter(|_| is_helm))?.unwrap_or(start);
    let pair = Pair::read(world, before.clone(), like.with(&goal), extensions)?;
    let stack = stack.clone().filter(|_| way != "direct");
    let draft = Draft::under_way(&pair, stack, without_steps(&started, settings)?, demand, settings)?;
    let Draft { mut spec, sources, mut status, .. } = draft;
    if !is_helm {
        revisions.pop();
        revisions.push(before);
    }
    let head = if is_helm { head } else { revisions.len() as u64 };
    spec.before = if is_helm { old.before } else { Some(head) };
    spec.manager = world.owner.manager(&sources.new);
    spec.options.split_by = old.intent.split_by;
    spec.options.canary_classes = old.intent.canary_classes;
    (spec.digests, spec.had_check, spec.undo) = (old.digests, old.had_check, old.undo);
    if old.intent.addresses.is_some() {
        status.addresses = old.intent.addresses;
        spec.inner_services = plan::InnerServices::Last;
    }
    if old.at.is_updated || spec.stack.is_none() {
        status.stage = Stage::Update;
        status.begun = Stage::Update;
    }
    if spec.stack.is_some() {
        let size = if old.at.is_updated { 100 } else { old.at.size.max(old.traffic) };
        let workers = if size == 100 && old.traffic == 100 { Workers::Several } else { Workers::None };
        status.target = Target::Beside(Canary { size, workers, ..Canary::default() }.at(old.traffic));
    }
    status.quiet = Some(Default::default());
    status.passed = old.passed;
    status.created = old
        .created
        .into_iter()
        .chain(sources.opening.iter().filter(|one| one.stack().is_some()).map(|one| started.key(one)))
        .collect();
    status.created.retain(|key| !pair.old.has(key));
    status.revision = head + 1;
    (status.state, status.pace) = (state, old.pace);
    Ok(Some(Converted { record: with_steps(Record { spec, status }), sources: Some(sources), revisions }))
}

/// The objects of a first revision of 0.3, with the charts' own values.
fn without_steps(start: &Manifest, settings: &Settings) -> Result<Vec<Object>> {
    let mut objects = Release::read(start.objects().to_vec(), &settings.extensions)?.objects;
    for stand_in in start.objects().iter().filter(|one| is_stand_in(one)) {
        let mut object = stand_in.clone();
        overlay::take_off(&mut object)?;
        object.remove_annotation(keys::GENERATED);
        objects.push(object);
    }
    Ok(objects)
}

fn of_note(lock: &Lock, settings: &Settings) -> Result<Option<Converted>> {
    let (Some(head), extensions) = (&lock.head, &settings.extensions) else { return Ok(None) };
    let note_in = |number| {
        let revision = revision(lock, Some(number))?.unwrap_or_default();
        let note = state::read(revision.objects(extensions)?.iter())?.rollout;
        let note = note
            .map(serde_json::from_value::<Note>)
            .transpose()
            .map_err(|_| Error::new(format!("{} is damaged", keys::STATE)))?;
        Result::<_>::Ok(note.map(|note| (note, revision)))
    };
    let is_unfinished = |note: &Note| ["running", "returning"].contains(&note.phase.as_str());
    let tried = if head.number > head.base() { note_in(head.number)? } else { None };
    let (note, current, has_started) = match (note_in(head.base())?, tried) {
        (Some((note, base)), _) if is_unfinished(&note) => (note, base, true),
        // It was killed in its render, so its hooks may not have run.
        (_, Some((note, tried))) if note.phase == "running" && head.status != "pending-rollback" => {
            (note, tried, false)
        }
        (Some((note, base)), tried) if head.is_deployed() || tried.is_some() => (note, base, true),
        _ => return Ok(None),
    };
    let release = Release::read(current.objects(extensions)?, extensions)?;
    let from = note.from.clone().filter(|from| *from != note.stack);
    let has_all = release.traffic.as_ref().is_some_and(|traffic| traffic.share(&note.stack) == 1.0);
    // The filter has dropped its stack since, or has moved the traffic.
    if !release.stacks.contains(&note.stack) || (!is_unfinished(&note) && !has_all) {
        return Ok(None);
    }
    if !is_unfinished(&note) || note.revision.is_none() {
        let status = Status { state: State::Finished, revision: head.number, pace: note.pace, ..Status::default() };
        let record = ended(Some(note.stack), from, note.revision, status);
        return Ok(Some(Converted { record, sources: None, revisions: Vec::new() }));
    }
    let before = note.revision.zip(revision(lock, note.revision)?);
    let (mut record, sources) = draft::adopt(lock, &current, &note.stack, from.as_ref(), before, settings)?;
    record.spec.options.split_by = note.split_by;
    record.spec.options.canary_classes = note.canary_classes.into();
    let status = &mut record.status;
    status.passed = note.pace.stop_at.filter(|stop| *stop == status.target.percent());
    status.pace = note.pace;
    if note.phase == "returning" || !has_started || head.status == "pending-rollback" {
        status.state = State::Aborting(Cause::Asked);
    }
    Ok(Some(Converted { record: with_steps(record), sources: Some(sources), revisions: Vec::new() }))
}
