//! `status`: each stack of a running release, with its traffic, its pods, and what is wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::Serialize;

use super::{adopt, session};
use crate::config::Settings;
use crate::diagnostic::Result;
use crate::kube::{Extensions, Index, Object, keys};
use crate::release::model::NotedPhase;
use crate::release::{Release, Stacks, Version};
use crate::report::list;
use crate::rollout::course::stage::Watched;
use crate::rollout::health::{self, Fleet, Health, Memory};
use crate::rollout::lock::{LEASE, Lock};
use crate::rollout::record::{Applier, Phase, Place, Record, Share};
use crate::rollout::standing;
use crate::rollout::store::{self, Holder};
use crate::rollout::world::{FIRST_PATIENCE, Head, World};

/// A release.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Its name.
    pub release: String,
    /// Its namespace.
    pub namespace: String,
    /// The number of its last revision; zero without Helm.
    pub revision: u64,
    /// `deployed`, `failed`, and so on.
    pub status: String,
    /// Where its last rollout stands, in the four words that `status` has always had.
    pub rollout: Option<NotedPhase>,
    /// The same, in full.
    pub phase: Option<Phase>,
    /// Why that rollout has failed.
    pub failure: Option<String>,
    /// The command that is at work on it.
    pub at_work: Option<String>,
    /// Its stacks, oldest first, and then its other workloads.
    pub stacks: Vec<Stack>,
    /// What to do next.
    pub next: String,
}

/// One stack, or the workloads outside all stacks.
#[derive(Debug, Serialize)]
pub struct Stack {
    /// The stack's version; nothing for the workloads outside.
    pub stack: Option<String>,
    /// The versions of its components, joined by commas.
    pub version: Option<String>,
    /// Its share of the traffic in percent; nothing where that depends on how many pods run.
    pub traffic: Option<f64>,
    /// The share of each of its workloads that answers requests, by that workload's name in the chart.
    pub shares: BTreeMap<String, Option<f64>>,
    /// How many of its pods are ready.
    pub ready: u32,
    /// How many it is to have.
    pub wanted: u32,
    /// What is wrong with them.
    pub problem: Option<String>,
}

/// Reads how a release stands, and changes nothing.
pub fn status(world: World, extensions: &Extensions) -> Result<Report> {
    let mut lock = Lock::look(world)?;
    let head = lock.head.clone().ok_or_else(|| session::not_found(world))?;
    if lock.record.is_none() {
        lock.record = adopt::noted(&lock, extensions)?;
    }
    let (objects, record) = (manifest(&lock, extensions)?, lock.record.as_ref());
    let watched = Watched::all(&objects, &Index::new(&objects, extensions), world.namespace);
    let fleet = world.retry(FIRST_PATIENCE, || Ok(Fleet::read(world.cluster, watched.iter())?))?;
    let (stacks, traced) = (Stacks::of(&objects), Traced::of(&objects, extensions)?);
    let mut rows = Vec::new();
    for version in stacks.versions().map(Some).chain([None]) {
        let is_own = |one: &&Watched| version.map_or(!one.is_in_stack, |version| one.stacks.contains(version));
        let own: Vec<Watched> = watched.iter().filter(is_own).cloned().collect();
        let versions: BTreeSet<&str> =
            own.iter().filter_map(|one| objects[one.position].annotation(keys::VERSION)).collect();
        let (traffic, shares) =
            record.and_then(|record| recorded(record, version)).unwrap_or_else(|| traced.of_stack(version));
        let health = health::of_all(&own, &fleet, &mut Memory::new(record.map_or(2, |record| record.pace.restarts())));
        rows.extend((version.is_some() || !own.is_empty()).then(|| Stack {
            stack: version.map(Version::to_string),
            version: (!versions.is_empty()).then(|| Vec::from_iter(versions).join(",")),
            traffic: traffic.map(in_percent),
            shares: shares.into_iter().map(|(workload, share)| (workload, share.map(in_percent))).collect(),
            ready: own.iter().map(|one| fleet.available(&one.key)).sum(),
            wanted: own.iter().map(|one| fleet.workload(&one.key).map_or(one.pods.0, |_| fleet.wanted(&one.key))).sum(),
            problem: health.problem().map(|problem| problem.text.clone()),
        }));
    }
    let holder = lock.stored.json::<Holder>(store::HOLDER)?;
    let at_work = holder
        .filter(|holder| world.host.now() < Duration::from_millis(holder.heartbeat) + LEASE)
        .map(|holder| holder.name);
    Ok(Report {
        next: next(&lock, &head, at_work.as_deref(), &Release::read(objects, extensions)?),
        release: world.name.into(),
        namespace: world.namespace.into(),
        revision: head.number,
        status: head.status,
        rollout: record.map(in_four_words),
        phase: record.map(|record| record.phase),
        failure: record.and_then(|record| record.failure.clone()),
        at_work,
        stacks: rows,
    })
}

/// What the cluster is meant to hold right now.
fn manifest(lock: &Lock, extensions: &Extensions) -> Result<Vec<Object>> {
    if let Some(record) = lock.record.as_ref().filter(|record| !record.is_over()) {
        let place = if record.has_started { Place::Step(record.at) } else { Place::Start };
        return Ok(session::course(lock, record, extensions)?.stage(record, record.current(place))?.manifest.clone());
    }
    let objects = match (lock.world.owner.applier(), &lock.head) {
        (Applier::Helm, Some(head)) => session::revision(lock.world, head.number, extensions)?,
        _ => lock.stored.manifest(store::APPLIED, extensions)?,
    };
    lock.world.host.hide(objects.as_deref().unwrap_or_default());
    Ok(objects.unwrap_or_default())
}

/// A side's share of the traffic, and that of each of its workloads, from 0 to 1.
type Shares = (Option<f64>, BTreeMap<String, Option<f64>>);

/// The shares of one side of an unfinished rollout. A pin is in no manifest, so only the record knows them.
fn recorded(record: &Record, version: Option<&Version>) -> Option<Shares> {
    let is_known = record.intent.from.is_some() || record.intent.way.starts_in_place() || record.at.is_updated;
    let old = record.intent.from.as_ref().filter(|_| !record.at.is_updated);
    let is_split = (1..100).contains(&record.traffic);
    let is_new = version == record.intent.stack.as_ref();
    if record.is_over() || !is_known || (!is_new && version != old) || (record.shares.is_empty() && is_split) {
        return None;
    }
    let (weight, side) = (f64::from(record.traffic) / 100.0, |share: f64| if is_new { share } else { 1.0 - share });
    let of_workload = |one: &Share| if is_split { one.share } else { weight };
    let real: Vec<f64> = record.shares.iter().map(of_workload).collect();
    let main = if real.iter().any(|share| (share - weight).abs() < 1e-6) {
        weight
    } else {
        real.iter().copied().reduce(f64::max).unwrap_or(weight)
    };
    Some((
        Some(side(main)),
        record.shares.iter().map(|one| (one.workload.clone(), Some(side(of_workload(one))))).collect(),
    ))
}

/// The shares that `list` prints for a manifest.
struct Traced {
    stacks: BTreeMap<Version, Option<f64>>,
    groups: Vec<list::Group>,
    /// Each workload's name in the chart, by its name in the stack.
    names: BTreeMap<String, String>,
}

impl Traced {
    fn of(objects: &[Object], extensions: &Extensions) -> Result<Self> {
        let names =
            objects.iter().map(|one| (format!("{}/{}", one.kind(), one.name()), one.base_identity().to_string()));
        let groups = list::of(objects.to_vec(), extensions)?.components;
        Ok(Self { stacks: list::stack_shares(objects, extensions)?, groups, names: names.collect() })
    }

    fn of_stack(&self, version: Option<&Version>) -> Shares {
        let groups = self.groups.iter().filter(|group| group.stack.as_deref() == version.map(Version::as_str));
        let shares = groups.flat_map(|group| &group.shares).filter_map(|share| {
            Some((
                self.names.get(&share.workload.kind_and_name())?.clone(),
                share.traffic.map(|percent| percent / 100.0),
            ))
        });
        (version.and_then(|version| self.stacks.get(version).copied().unwrap_or(Some(0.0))), shares.collect())
    }
}

fn in_percent(share: f64) -> f64 {
    (share * 1e4).round() / 100.0
}

fn in_four_words(record: &Record) -> NotedPhase {
    match record.phase {
        Phase::Finished | Phase::Undone => NotedPhase::Finished,
        Phase::Returning => NotedPhase::Returning,
        _ if record.undo.is_some() => NotedPhase::Undoing,
        _ => NotedPhase::Running,
    }
}

fn next(lock: &Lock, head: &Head, at_work: Option<&str>, release: &Release) -> String {
    let (world, record) = (lock.world, lock.record.as_ref());
    let sentence = |text: String| {
        // A stack's version keeps its case.
        let is_word =
            ["a ", "the ", "at ", "to ", "go ", "finish ", "there ", "correct ", "remove ", "stack ", "if ", "repair "]
                .iter()
                .any(|word| text.starts_with(word));
        if is_word { format!("{}{}.", text[..1].to_uppercase(), &text[1..]) } else { format!("{text}.") }
    };
    let has_all = |stack: &Version| release.traffic.as_ref().is_some_and(|traffic| traffic.share(stack) == 1.0);
    match (record, release.stacks.newest()) {
        (Some(record), _) => {
            let failure = record.failure.as_ref().map(|why| format!("{} has failed: {why}", record.new_name()));
            let advice =
                at_work.map_or_else(|| standing::advice(record, lock), |name| format!("the command {name} is at work"));
            Vec::from_iter(failure.into_iter().chain([standing::traffic(record), advice]).map(sentence)).join(" ")
        }
        _ if !head.is_deployed() => {
            format!("Revision {} is {}. {}", head.number, head.status, sentence(standing::repair(lock, head)))
        }
        (_, None) => "No rollout is under way. There is nothing to do.".into(),
        (_, Some(newest)) if !has_all(newest) => {
            let live = release.live().map(|live| format!("{live} is live. ")).unwrap_or_default();
            format!(
                "{live}If the newest stack, {newest}, is to have all the traffic, run {}.",
                world.command("promote")
            )
        }
        (_, Some(newest)) => format!("{newest} is live. There is nothing to do."),
    }
}

/// Waits until the workloads that serve are ready. Returns what is wrong if they do not get so.
pub(super) fn await_live(lock: &mut Lock, settings: &Settings) -> Result<Option<String>> {
    let (world, extensions, timeout) = (lock.world, &settings.extensions, settings.pace.timeout());
    let objects = manifest(lock, extensions)?;
    let live = Release::read(objects.clone(), extensions)?.live().cloned();
    let mut watched = Watched::all(&objects, &Index::new(&objects, extensions), world.namespace);
    watched.retain(|one| live.as_ref().is_none_or(|live| one.stacks.contains(live)));
    let (start, mut memory) = (world.host.now(), Memory::new(settings.pace.restarts()));
    loop {
        let fleet = world
            .retry(timeout.0, || lock.renew(None).and_then(|()| Ok(Fleet::read(world.cluster, watched.iter())?)))?;
        match health::of_all(&watched, &fleet, &mut memory) {
            Health::Ready => return Ok(None),
            Health::Waiting(_) if world.host.now() < start + timeout.0 && !world.host.is_interrupted() => {
                world.host.sleep(Duration::from_secs(1))
            }
            Health::Waiting(problem) | Health::Failed(problem) => {
                return Ok(Some(format!("it is not ready: {}", problem.text)));
            }
        }
    }
}
