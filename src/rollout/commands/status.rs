//! `status`: each side of a running release, with its traffic, its pods, and what is wrong. All of it is read from the cluster.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{advice, session};
use crate::config::Settings;
use crate::diagnostic::{Result, enumerate};
use crate::kube::{Extensions, Object, keys};
use crate::release::{Release, Stacks, Version, percent};
use crate::rollout::desired::{Desired, Manifests, Role};
use crate::rollout::health::{self, Fleet, Health, Restarts, Watched};
use crate::rollout::manifest::{self, Manifest};
use crate::rollout::plan::{Cause, Phase, Record, Stage};
use crate::rollout::shares::Ways;
use crate::rollout::stored::{Head, Lock};
use crate::rollout::world::World;
use crate::rollout::{cluster, draft, legacy};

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
    /// Where its last rollout stands: `running`, `undoing`, `returning` or `finished`.
    pub rollout: Option<&'static str>,
    /// The same, in full.
    pub phase: Option<Phase>,
    /// Why that rollout has failed.
    pub failure: Option<String>,
    /// The command that is at work on it.
    pub at_work: Option<String>,
    /// Its stacks, oldest first, and then its other workloads.
    pub stacks: Vec<Stack>,
    /// What the cluster has otherwise than the rollout has left it.
    pub problems: Vec<String>,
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
    /// The images that its workloads have in the cluster.
    pub images: Vec<String>,
    /// Its share of the traffic in percent; nothing for workloads that share it with no other side.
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

/// A release, as the cluster has it.
struct View<'a> {
    world: World<'a>,
    /// Its objects, with those of an unfinished rollout.
    manifest: Manifest,
    workloads: Vec<Watched>,
    fleet: Fleet,
    ways: Ways,
    /// What an unfinished rollout is to have.
    desired: Desired,
    /// How testers reach its canary.
    testers: Vec<String>,
    extensions: Extensions,
}

/// Reads how a release stands, and changes nothing.
pub fn status(world: World, settings: &Settings) -> Result<Report> {
    let mut lock = Lock::look(world)?;
    let converted = if lock.record.is_none() { legacy::convert(&lock, settings)? } else { None };
    let (mut sources, mut applied) = (None, None);
    if let Some(converted) = converted {
        (lock.record, sources, applied) =
            (Some(converted.record), converted.sources, converted.revisions.last().cloned());
    }
    let head =
        lock.head.clone().or(lock.record.is_some().then(|| Head { status: "deployed".into(), ..Head::default() }));
    let head = head.ok_or_else(|| session::not_found(world))?;
    let view = match session::unfinished(&lock) {
        Some(record) => {
            let manifests = match sources {
                Some(sources) => Manifests::new(record.spec.clone(), sources, world.namespace)?,
                None => session::manifests(world, &record)?,
            };
            View::of_rollout(world, &manifests, &record)?
        }
        None => {
            let revision = world.retry(|| lock.revisions.read(head.number))?.or(applied).unwrap_or_default();
            let manifest = revision.manifest(world.namespace, &settings.extensions)?;
            View::read(world, manifest, Desired::default(), &settings.extensions)?
        }
    };
    let record = lock.record.as_ref();
    let at_work = lock.living_holder()?;
    let (problems, has_failed) =
        view.problems(record.filter(|record| !record.status.is_over() && at_work.is_none()))?;
    let stacks = Stacks::of(view.manifest.objects());
    let sides = stacks.versions().map(Some).chain([None]).map(|version| view.side(version, record));
    let mut next: Vec<String> = problems.iter().map(|problem| format!("Problem: {problem}.")).collect();
    next.extend(view.ways.outside(&view.desired.canary).into_iter().map(|(service, share)| {
        format!("{service} is outside the release, and sends {} of its requests to the canary.", percent(share))
    }));
    next.extend(view.testers.iter().map(|way| format!("For testers: {way}.")));
    next.push(view.next(&lock, &head, at_work.as_deref(), has_failed)?);
    Ok(Report {
        release: world.name.into(),
        namespace: world.namespace.into(),
        revision: lock.revisions.shown(head.number),
        status: head.status,
        rollout: record.map(in_four_words),
        phase: record.map(|record| record.status.phase()),
        failure: record.and_then(|record| Some(record.status.cause()?.problem()?.to_owned())),
        stacks: sides.filter_map(Result::transpose).collect::<Result<_>>()?,
        next: next.join(" "),
        at_work,
        problems,
    })
}

impl<'a> View<'a> {
    fn of_rollout(world: World<'a>, manifests: &Manifests, Record { status, .. }: &Record) -> Result<Self> {
        let desired = Desired::new(manifests, status, status.stage, status.target)?;
        let mut manifest = manifests.at(status.stage).clone();
        desired.objects.objects().iter().for_each(|object| manifest.put(object.clone()));
        let mut testers = draft::testers(manifests, desired.objects.objects());
        if !manifests.spec.options.marks.is_empty() && !status.target.canary().traffic.has_marked {
            testers.remove(0);
        }
        Ok(Self { testers, ..Self::read(world, manifest, desired, manifests.extensions())? })
    }

    fn read(world: World<'a>, manifest: Manifest, desired: Desired, extensions: &Extensions) -> Result<Self> {
        world.host.hide(manifest.objects());
        let mut workloads = Watched::all(&manifest, extensions);
        for planned in desired.canary.iter().chain(&desired.other).chain(&desired.retired) {
            workloads.iter_mut().filter(|one| one.key == planned.key).for_each(|workload| *workload = planned.clone());
        }
        let fleet = world.ask(|cluster| Fleet::read(cluster, workloads.iter()))?;
        let ways = world.retry(|| Ways::read(world.cluster, manifest.iter(), &workloads, &fleet, extensions))?;
        Ok(Self {
            world,
            manifest,
            workloads,
            fleet,
            ways,
            desired,
            testers: Vec::new(),
            extensions: extensions.clone(),
        })
    }

    /// The row of one stack, or of the workloads outside all.
    fn side(&self, version: Option<&Version>, record: Option<&Record>) -> Result<Option<Stack>> {
        let is_own = |one: &&Watched| version.map_or(one.stacks.is_empty(), |version| one.stacks.contains(version));
        let own: Vec<Watched> = self.workloads.iter().filter(is_own).cloned().collect();
        if version.is_none() && own.is_empty() {
            return Ok(None);
        }
        let live = own
            .iter()
            .filter_map(|one| self.fleet.workload(&one.key))
            .map(|live| manifest::object(live, &self.extensions));
        let live: Vec<Object> = live.collect::<Result<_>>()?;
        let versions: BTreeSet<&str> = live.iter().filter_map(|one| one.annotation(keys::VERSION)).collect();
        let status = record.map(|record| &record.status).filter(|status| !status.is_over());
        let is_canary = status.is_some() && record.is_some_and(|record| record.spec.stack.as_ref() == version);
        let contested: Vec<Watched> = self.desired.other.iter().filter(is_own).cloned().collect();
        let shares = self.ways.shares(if version.is_none() && !contested.is_empty() { &contested } else { &own });
        // Where they differ, the one that was asked for is the main one.
        let asked = status.map(|status| {
            f64::from(if is_canary { status.target.percent() } else { 100 - status.target.percent() }) / 100.0
        });
        let all = shares.iter().map(|one| one.share);
        let main = all.clone().find(|share| Some(*share) == asked).or(if is_canary || status.is_none() {
            all.reduce(f64::max)
        } else {
            all.reduce(f64::min)
        });
        let is_live = || {
            Release::read(self.manifest.objects().to_vec(), &self.extensions)
                .is_ok_and(|release| release.live() == version)
        };
        let main = match version {
            None if contested.is_empty() => None,
            _ => main.or(asked).or_else(|| Some(f64::from(u8::from(is_live())))),
        };
        let health = health::of_all(&own, &self.fleet, &mut restarts(record));
        Ok(Some(Stack {
            stack: version.map(Version::to_string),
            version: (!versions.is_empty()).then(|| Vec::from_iter(versions).join(",")),
            images: draft::images(&live),
            traffic: main.map(in_percent),
            shares: shares.into_iter().map(|one| (one.workload, Some(in_percent(one.share)))).collect(),
            ready: own.iter().map(|one| self.fleet.available(&one.key)).sum(),
            wanted: own
                .iter()
                .map(|one| self.fleet.workload(&one.key).map_or(one.pods.0, |_| self.fleet.wanted(&one.key)))
                .sum(),
            problem: health.problem().map(|problem| problem.text.clone()),
        }))
    }

    /// What has happened to an unfinished rollout since its last command, and whether that rules out `promote`.
    fn problems(&self, record: Option<&Record>) -> Result<(Vec<String>, bool)> {
        let Some(Record { spec, status }) = record else { return Ok((Vec::new(), false)) };
        let mut problems = Vec::new();
        if let Health::Failed(problem) = health::of_all(&self.desired.canary, &self.fleet, &mut restarts(record)) {
            problems.push(problem.text);
        }
        problems.extend(spec.overtaken(|key| self.fleet.workload(key)).filter(|_| status.begun < Stage::Update));
        let has_failed = !problems.is_empty();
        let of_traffic = self.desired.fields.iter().filter(|field| field.role > Role::Other);
        let live = self.world.ask(|cluster| cluster::read(cluster, of_traffic.clone().map(|field| &field.key)))?;
        let reset: BTreeSet<_> = of_traffic
            .filter(|field| !live.get(&field.key).is_some_and(|one| field.holds(one)))
            .map(|field| &field.key)
            .collect();
        if !reset.is_empty() && matches!(status.phase(), Phase::Stopped | Phase::Cancelled) {
            problems.push(format!("{} is not as the rollout has left it", enumerate(reset)));
        }
        problems
            .extend(self.ways.lost(&self.workloads).into_iter().map(|service| format!("{service} selects no pods")));
        Ok((problems, has_failed))
    }

    fn next(&self, lock: &Lock, head: &Head, at_work: Option<&str>, has_failed: bool) -> Result<String> {
        let world = self.world;
        let release = Release::read(self.manifest.objects().to_vec(), &self.extensions)?;
        let has_all = |stack: &Version| release.traffic.as_ref().is_some_and(|traffic| traffic.share(stack) == 1.0);
        Ok(match (&lock.record, release.stacks.newest()) {
            (Some(record), _) => {
                let failure = match record.status.cause() {
                    Some(Cause::Failed(why)) => format!("{} has failed: {why}; ", record.spec.names.new),
                    Some(Cause::Blocked(why) | Cause::Overtaken(why)) => {
                        format!("the rollout could not go on: {why}; ")
                    }
                    _ => String::new(),
                };
                let advice = match at_work {
                    Some(name) => format!("the command {name} is at work"),
                    // The record no longer says which version the pods run.
                    None if has_failed => return Ok(format!("Next: go back with {}.", world.command("rollback"))),
                    None => advice::next(record, lock),
                };
                let shares = self.ways.canary_shares(&self.desired.canary, &record.status);
                format!("Now: {failure}{}. Next: {advice}.", advice::traffic(record, &shares))
            }
            _ if !head.is_deployed() => {
                format!("Revision {} is {}. Next: {}.", head.number, head.status, advice::repair(lock, head))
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
        })
    }
}

fn restarts(record: Option<&Record>) -> Restarts {
    let status = record.map(|record| record.status.clone()).unwrap_or_default();
    Restarts::new(status.pace.restarts(), status.memory.available)
}

fn in_percent(share: f64) -> f64 {
    (share * 1e4).round() / 100.0
}

fn in_four_words(Record { spec, status }: &Record) -> &'static str {
    match status.phase() {
        Phase::Finished | Phase::Undone => "finished",
        Phase::Returning => "returning",
        _ if spec.undo.is_some() => "undoing",
        _ => "running",
    }
}
