//! From two revisions to the specification of the rollout between them.

use std::collections::{BTreeMap, BTreeSet};

use super::pair::{Change, Pair};
use super::{canary, early, names, permissions};
use crate::config::{Settings, Standing};
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{LabelSelector, Object, data_stores, keys, service_fields};
use crate::passes::{self, Wish};
use crate::release::handover::Side;
use crate::release::model::{Demand, generated, leads_requests};
use crate::release::{Release, Version};
use crate::rollout::health::Watched;
use crate::rollout::key::Key;
use crate::rollout::manifest::Manifest;
use crate::rollout::plan::{InnerServices, Spec, Stage, Status, Undo, template_digest};
use crate::rollout::stored::Sources;
use crate::routing::hosts;

/// A rollout that has changed nothing yet. It lacks its steps, and its place among the revisions.
pub struct Draft {
    pub spec: Spec,
    pub sources: Sources,
    pub status: Status,
    /// Why a workload gets no canary.
    pub reasons: BTreeMap<Key, String>,
}

/// The stack that takes the traffic, and what is applied before it starts.
#[derive(Default)]
struct Opening {
    stack: Option<Version>,
    objects: Vec<Object>,
    reasons: BTreeMap<Key, String>,
}

impl Draft {
    /// The rollout from the one version of `pair` to the other.
    pub fn new(pair: &Pair, settings: &Settings, undo: Option<Undo>, log: &mut Log) -> Result<Self> {
        let new = Release::read(pair.new.objects().to_vec(), pair.extensions)?;
        let demand = pair.demand();
        let opening = match new.live() {
            Some(stack) => open_stack(pair, stack, settings, undo.is_none(), log)?,
            None => open_canary(pair, &demand, settings, undo.is_none(), log)?,
        };
        let mut draft = Self::with(pair, &new, opening, demand, settings, undo)?;
        if draft.spec.undo.is_some() {
            draft.spec.jobs.clear();
            draft.spec.options.marks.clear();
        } else if !settings.marks.is_empty() && !draft.spec.has_old_side() && !draft.spec.in_place.is_empty() {
            let help = "leave out --header and --cookie; --dry-run then says why there is no canary";
            return Err(
                Error::new("no workload gets a canary, so marked requests cannot be told from others").help(help)
            );
        }
        Ok(draft)
    }

    /// The same for one that is under way: the cluster has the objects `start`, among them those of `stack`.
    pub fn under_way(
        pair: &Pair,
        stack: Option<Version>,
        start: Vec<Object>,
        demand: Demand,
        settings: &Settings,
    ) -> Result<Self> {
        let before = Manifest::new(pair.release.objects.iter().cloned(), pair.old.namespace());
        let is_opening = |one: &Object| match one.stack() {
            Some(_) => stack.as_ref().is_some_and(|stack| stack.holds(one)) && !pair.new.has(&pair.new.key(one)),
            None => before.get(&before.key(one)).is_none_or(|old| !old.root.has_value_of(&one.root)),
        };
        let objects = start.into_iter().filter(|one| stack.is_some() && is_opening(one)).collect();
        let new = Release::read(pair.new.objects().to_vec(), pair.extensions)?;
        let mut draft =
            Self::with(pair, &new, Opening { stack, objects, ..Opening::default() }, demand, settings, None)?;
        // What the cluster has otherwise than the manifest is that rollout's own work.
        draft.sources.found.clear();
        draft.sources.new.flags.skips_hooks = true;
        draft.spec.templates.clear();
        draft.spec.jobs.clear();
        draft.status.stage = Stage::Open;
        draft.status.begun = Stage::Open;
        Ok(draft)
    }

    /// The first install of the new version of `pair`, which the owner applies at once.
    pub fn install(pair: &Pair, settings: &Settings) -> Result<Self> {
        let new = Release::read(pair.new.objects().to_vec(), pair.extensions)?;
        let mut draft = Self::with(pair, &new, Opening::default(), Demand::default(), settings, None)?;
        draft.spec.jobs = pair.new.iter().filter(|(_, one)| one.is("Job")).map(|(key, _)| key.clone()).collect();
        draft.spec.in_place =
            Watched::all(&pair.new, pair.extensions).into_iter().map(|workload| workload.key).collect();
        draft.sources.old = draft.sources.new.clone();
        draft.status.stage = Stage::Update;
        draft.status.begun = Stage::Update;
        Ok(draft)
    }

    fn with(
        pair: &Pair,
        new: &Release,
        opening: Opening,
        demand: Demand,
        settings: &Settings,
        undo: Option<Undo>,
    ) -> Result<Self> {
        let mut spec = Spec { options: Standing::of(settings), stack: opening.stack.clone(), undo, ..Spec::default() };
        let mut status = Status { demand, ..Status::default() };
        let is_of_stack = |one: &&Object| opening.stack.as_ref().is_some_and(|stack| stack.holds(one));
        let stack = new.objects.iter().chain(&opening.objects).filter(is_of_stack);
        let stack = Manifest::new(stack.filter(|one| !generated::is_generated(one)).cloned(), pair.new.namespace());
        let has_copy =
            |object: &Object| stack.objects().iter().any(|copy| copy.base_identity().matches(&object.base_identity()));

        if spec.stack.is_some() {
            spec.from = old_side(pair, &stack, spec.stack.as_ref());
            if new.live().is_none() {
                let own = pair.new.objects().iter().filter(|one| one.is("Deployment") && has_copy(one));
                spec.onward = Side::Own(own.map(Object::identity).collect());
            }
            spec.reroutes = leads_past(pair, &spec.from, has_copy);
            if spec.has_old_side() {
                spec.overlapping = behind_load_balancers(pair, has_copy);
            }
            if !spec.hands_on() {
                add_single_workers(&mut spec, &stack, pair, &status.demand);
            }
        }
        if !spec.has_old_side() {
            spec.options.marks.clear();
        }
        // A stack that runs already keeps the addresses that its pods have.
        let is_running = spec.stack.as_ref().is_some_and(|stack| pair.release.stacks.contains(stack));
        status.addresses = spec.stack.as_ref().and_then(|stack| new.state.isolated.get(stack)).cloned();
        spec.options.isolates &= spec.has_old_side() && !is_running && status.addresses.is_none();
        spec.inner_services = match &spec.from {
            Side::Stack(from) if pair.release.state.isolated.contains_key(from) => InnerServices::First,
            _ if spec.has_old_side() && (spec.options.isolates || status.addresses.is_some()) => InnerServices::Last,
            _ => InnerServices::WithTraffic,
        };
        if spec.options.isolates {
            status.addresses = Some(BTreeMap::new());
        }

        let is_early = |key: &Key| opening.objects.iter().any(|one| one.is_lasting() && pair.new.key(one) == *key);
        let workloads = Watched::all(&pair.new, pair.extensions);
        for (key, change) in pair.changes() {
            let Some(object) = pair.new.get(&key).filter(|one| one.stack().is_none() || spec.stack.is_none()) else {
                continue;
            };
            let has_canary = spec.onward.holds(object);
            let is_worker = workloads.iter().any(|one| one.key == key && one.is_worker);
            match change {
                Change::Template if !has_canary => {
                    spec.in_place.insert(key.clone());
                }
                Change::Configuration if has_canary || (is_worker && can_restart(object)) => {
                    spec.reconfigured.insert(key.clone());
                }
                _ => {}
            }
            spec.starts_early_pods |= is_early(&key);
        }
        let changing = pair
            .old
            .iter()
            .filter(|(key, one)| one.stack().is_none() && (spec.from.holds(one) || spec.in_place.contains(key)));
        let templates = changing
            .filter(|(key, _)| !is_early(key))
            .filter_map(|(key, _)| Some((key.clone(), template_digest(pair.live.get(key)?))));
        spec.templates = templates.collect();
        spec.jobs = pair.unstarted().filter(|(_, one)| one.is("Job")).map(|(key, _)| key.clone()).collect();
        spec.names = names::names(&pair.release, new, spec.undo.is_some(), |one| {
            has_copy(one) && workloads.iter().any(|its| its.base.matches(&one.base_identity()) && !its.is_worker)
        });

        let [old, new] = pair.revisions.clone();
        let sources = Sources { old, new, opening: opening.objects, found: pair.found.objects().to_vec() };
        Ok(Self { spec, sources, status, reasons: opening.reasons })
    }
}

/// The opening of a rollout to `stack`, which stays.
fn open_stack(pair: &Pair, stack: &Version, settings: &Settings, starts_jobs: bool, log: &mut Log) -> Result<Opening> {
    let mut opening = Opening::default();
    let wishes = passes::wishes(pair.new.objects(), &pair.index, settings, &mut Log::default())?;
    for ((key, object), wish) in pair.new.iter().zip(wishes).filter(|((_, one), _)| one.is_workload()) {
        let reason = match (wish, data_stores::product(object)) {
            _ if object.stack().is_some() => "its stack has the traffic already".into(),
            (Wish::Shared(why), _) => why,
            (_, Some(product)) => format!("it is a data store ({product})"),
            _ => format!("it is a {}", object.kind()),
        };
        opening.reasons.insert(key.clone(), reason);
    }
    if pair.release.live() == Some(stack) {
        return Ok(opening);
    }
    let members: Vec<Object> = pair.new.objects().iter().filter(|one| stack.holds(one)).cloned().collect();
    let workloads: Vec<&Object> = members.iter().filter(|one| one.is_workload()).collect();
    opening.objects = early::choose(pair, &workloads, &settings.early, starts_jobs, log).objects;
    early::use_copies(&mut opening.objects, &members, pair)?;
    opening.grant(pair, stack)?;
    Ok(opening)
}

/// The opening of a rollout that ends with the chart's own names.
fn open_canary(pair: &Pair, demand: &Demand, settings: &Settings, starts_jobs: bool, log: &mut Log) -> Result<Opening> {
    let release = &pair.release;
    if release.stacks.newest().is_some() && release.live().is_none() {
        let help = "finish that with `stackstamp promote`, and then roll out with --keep-names";
        return Err(Error::new("the release is half-way through a move to stacks").help(help));
    }
    let has_data =
        |one: &&Object| one.is("StatefulSet") || one.is("PersistentVolumeClaim") || data_stores::product(one).is_some();
    if let Some(holder) = release.objects.iter().filter(|one| one.stack().is_some()).find(has_data) {
        return Err(canary::holds_data(holder));
    }
    let mut choice = canary::choose(pair, demand, settings, log)?;
    let mut opening = Opening { reasons: std::mem::take(&mut choice.reasons), ..Opening::default() };
    let canaries: Vec<&Object> = choice.canaries.iter().filter_map(|key| pair.new.get(key)).collect();
    if canaries.is_empty() {
        return Ok(opening);
    }
    let early = early::choose(pair, &canaries, &settings.early, starts_jobs, log);
    let (version, stack) = canary::stack(pair, &choice, &early.copied, demand, settings)?;
    if old_side(pair, &Manifest::new(stack.iter().cloned(), pair.new.namespace()), Some(&version)) == Side::Nothing {
        opening.reasons.extend(choice.canaries.into_iter().map(|key| (key, "it has no old pods to run beside".into())));
        return Ok(opening);
    }
    opening.objects = early.objects;
    early::use_copies(&mut opening.objects, &stack, pair)?;
    opening.objects.extend(stack);
    opening.grant(pair, &version)?;
    Ok(opening)
}

impl Opening {
    /// Adds what the pods of `stack` may do in the new version.
    fn grant(&mut self, pair: &Pair, stack: &Version) -> Result<()> {
        let chosen: BTreeSet<Key> = self.objects.iter().map(|one| pair.new.key(one)).collect();
        self.objects.extend(permissions::unions(pair)?.into_iter().filter(|one| !chosen.contains(&pair.new.key(one))));
        self.objects.extend(permissions::network_policies(pair, stack)?);
        self.stack = Some(stack.clone());
        Ok(())
    }
}

fn selects(service: &Object, workload: &Object) -> bool {
    let selector = LabelSelector::of(service).map(|selector| selector.without(keys::STACK_VERSION));
    service.is("Service") && selector.is_some_and(|selector| selector.picks_pods_of(workload))
}

/// The workloads that the objects of `stack` take the traffic from.
fn old_side(pair: &Pair, stack: &Manifest, version: Option<&Version>) -> Side {
    if let Some(live) = pair.release.live() {
        return if Some(live) == version { Side::Nothing } else { Side::Stack(live.clone()) };
    }
    let is_replaced = |(key, old): &(&Key, &Object)| {
        let mut services = stack.objects().iter().filter(|one| one.is("Service"));
        let was_behind = |copy: &Object| {
            let original = pair.old.objects().iter().find(|one| one.identity().matches(&copy.base_identity()));
            selects(copy, old) || original.is_some_and(|original| selects(original, old))
        };
        let keeps_running = old.is_workload() && old.is_shared() && !old.is("Job") && !old.is("CronJob");
        let is_renamed = !pair.new.has(key) && (services.any(was_behind) || old.is("Deployment"));
        keeps_running
            && pair.live.contains_key(key)
            && (is_renamed || stack.objects().iter().any(|copy| copy.base_identity().matches(&old.identity())))
    };
    let own: Vec<&Object> = pair.old.iter().filter(is_replaced).map(|(_, object)| object).collect();
    // Only a Deployment's pods can be given a label with no restart.
    if own.is_empty() || own.iter().any(|one| !one.is("Deployment")) {
        return Side::Nothing;
    }
    Side::Own(own.into_iter().map(Object::identity).collect())
}

/// Whether an old route leads to `from` through a Service that the stack lacks.
fn leads_past(pair: &Pair, from: &Side, has_copy: impl Fn(&Object) -> bool) -> bool {
    let objects = pair.old.objects();
    let routes = objects.iter().filter(|one| one.stack().is_none() && leads_requests(one, pair.extensions));
    let routed: BTreeSet<&str> =
        routes.flat_map(|route| service_fields(route, pair.extensions)).map(|(_, name)| name).collect();
    let mut services =
        objects.iter().filter(|one| one.stack().is_none() && routed.contains(one.name()) && !has_copy(one));
    services.any(|service| objects.iter().any(|workload| from.holds(workload) && selects(service, workload)))
}

/// The Services with a copy whose load balancer addresses pods. A cloud can say so on the object in the cluster.
fn behind_load_balancers(pair: &Pair, has_copy: impl Fn(&Object) -> bool) -> BTreeSet<Key> {
    let mut services = BTreeSet::new();
    for (key, object) in pair.old.iter().filter(|(_, one)| one.stack().is_none()) {
        let live = pair.live.get(key).filter(|_| object.is("Service")).and_then(|live| Object::from_json(live).ok());
        if hosts::addresses_pods(object) || live.is_some_and(|live| hosts::addresses_pods(&live)) {
            let named = service_fields(object, pair.extensions)
                .into_iter()
                .map(|(_, name)| name)
                .chain(object.root.text_at("spec.serviceRef.name"));
            services.extend(
                named
                    .chain(object.is("Service").then(|| object.name()))
                    .map(|name| Key::new("v1", "Service", &key.namespace, name)),
            );
        }
    }
    services.retain(|key| pair.old.get(key).is_some_and(&has_copy));
    services
}

/// Between stacks a worker of one pod starts last, and after the old one has stopped if two must never run.
fn add_single_workers(spec: &mut Spec, stack: &Manifest, pair: &Pair, demand: &Demand) {
    let needs = demand.by_workload();
    for workload in Watched::all(stack, pair.extensions) {
        let Some(object) =
            stack.get(&workload.key).filter(|one| !spec.from.holds(pair.old.get(&workload.key).unwrap_or(one)))
        else {
            continue;
        };
        if workload.is_worker && canary::full_size(&workload, needs.get(&workload.base).first().copied()) == 1 {
            let old =
                pair.old.iter().filter(|(_, old)| spec.from.holds(old) && old.base_identity().matches(&workload.base));
            spec.exclusive_workers.extend(old.filter(|_| canary::is_never_two(object)).map(|(key, _)| key.clone()));
            spec.single_workers.insert(workload.key);
        }
    }
}

/// Whether deleting the pod of `workload` is no worse than a rolling update of it.
fn can_restart(workload: &Object) -> bool {
    let is_exclusive =
        canary::is_never_two(workload) || workload.root.text_at("spec.strategy.type") == Some("Recreate");
    workload.is("Deployment") && !is_exclusive && !data_stores::holds_data(workload)
}
