//! From a draft to a running rollout: the last refusals, the record, and the first revision.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::config::{Pace, Settings};
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{Extensions, Index, Object, service};
use crate::release::Release;
use crate::release::model::Demand;
use crate::rollout::course::prepare::Draft;
use crate::rollout::course::stage::{Desired, Role, Watched};
use crate::rollout::course::{Course, Manifests, demand, outline};
use crate::rollout::driver::{self, Driver, await_render};
use crate::rollout::event::Event;
use crate::rollout::health::{self, Fleet};
use crate::rollout::key::Key;
use crate::rollout::lock::Lock;
use crate::rollout::next::Ending;
use crate::rollout::record::{Applier, Place, Position, Record, Way};
use crate::rollout::rights::Rights;
use crate::rollout::world::{FIRST_PATIENCE, Progress, Run, Source, World};
use crate::rollout::{errors, manifest, store};

/// A rollout that is planned, and has changed nothing yet.
pub struct Launch<'a> {
    pub record: Record,
    pub course: Course<'a>,
    draft: Draft,
    extensions: &'a Extensions,
}

/// How many pods the traffic of `release` takes, whose manifest is `objects`; and the look that this comes from.
pub fn observe_demand(
    world: World,
    objects: &[Object],
    release: &Release,
    extensions: &Extensions,
) -> Result<(Demand, Fleet)> {
    let applied = Watched::all(objects, &Index::new(objects, extensions), world.namespace);
    let fleet = world.retry(FIRST_PATIENCE, || Ok(Fleet::read(world.cluster, applied.iter())?))?;
    Ok((demand::observe(release, &applied, &fleet, extensions), fleet))
}

impl<'a> Launch<'a> {
    /// Plans `draft` for a release whose manifest is `before`, and refuses what would fail later.
    pub fn plan<'w: 'a>(
        lock: &mut Lock<'w>,
        mut draft: Draft,
        before: Option<Vec<Object>>,
        pace: &Pace,
        settings: &'a Settings,
        log: &mut Log,
    ) -> Result<Self> {
        let (world, extensions) = (lock.world, &settings.extensions);
        let objects = before.as_deref().unwrap_or_default();
        let (demand, fleet) =
            observe_demand(world, objects, &Release::read(objects.to_vec(), extensions)?, extensions)?;
        let intent = &mut draft.intent;
        intent.split_by = settings.policy.split_by;
        intent.canary_classes = settings.policy.canary_classes.clone();
        intent.canary_classes.excludes_nginx = pace.weights().len() > 1 && nginx_has_no_canaries(world);
        intent.is_server_side = settings.policy.fails_on_conflicts;
        intent.addresses = (settings.isolates && intent.has_old_side()).then(BTreeMap::new);
        let mut pace = pace.clone();
        if !intent.has_old_side() && pace.errors.take().is_some() {
            draft.notes.push("no old pods run beside the new ones, so --errors has nothing to compare with".into());
        }
        let revision = before.as_ref().and(lock.head.as_ref().map(|head| head.base()));
        let (mut record, course) = draft.finish(before, &pace, demand, world.namespace, extensions, log)?;
        (record.before, record.had_check) = (revision, pace.check.is_some());

        let pinned = Position { is_pinned: true, ..Position::default() };
        if record.intent.way.starts_in_place() {
            let stage = course.stage(&record, record.current(Place::Step(pinned)))?;
            stage.pins.values().try_for_each(|deployment| check_settled(deployment, &fleet))?;
        }
        if record.pace.errors.is_some() {
            errors::check_endpoints(&*course.at_weight(&record, 100)?, record.pace.metrics.as_ref())?;
        }
        let launch = Self { record, course, draft, extensions };
        launch.check_rights(world)?;
        launch.try_out(lock)?;
        Ok(launch)
    }

    fn check_rights(&self, world: World) -> Result<()> {
        if self.record.before.is_none() {
            return Ok(());
        }
        let mut rights = Rights::default();
        let key = |api_version, kind| Key::new(api_version, kind, world.namespace, "");
        rights.need(&key("v1", "Secret"), &["get", "list", "create", "update", "patch", "delete"]);
        rights.need(&key("v1", "Pod"), &["list"]);
        rights.need(&key("apps/v1", "ReplicaSet"), &["list"]);
        for object in self.course.manifests.start.iter().filter(|object| object.stack().is_some()) {
            rights.need(&Key::of(object, world.namespace), &["get", "create", "patch", "delete"]);
        }
        world.retry(FIRST_PATIENCE, || rights.check(world.cluster))
    }

    /// Asks the API server whether it would take the update in place, and kubectl whether it has conflicts.
    fn try_out(&self, lock: &mut Lock) -> Result<()> {
        let (world, record) = (lock.world, &self.record);
        let stage = |place| self.course.stage(record, record.current(place));
        if record.intent.way == Way::KeptNames {
            let (start, goal) = (stage(Place::Start)?, stage(Place::Goal)?);
            world.retry(FIRST_PATIENCE, || driver::dry_run(world, &start, &goal))?;
        }
        if world.owner.applier() == Applier::Helm || record.before.is_none() {
            return Ok(());
        }
        let last = stage(if record.intent.way == Way::Direct { Place::Start } else { Place::Goal })?;
        let mut run = world.owner.begin(Source::DryRun, 0, "")?;
        await_render(&mut *run, lock)?;
        run.answer(&manifest::text(&last.manifest))?;
        match driver::attend(&mut *run, lock, None, false)? {
            Progress::Failed(complaint) => {
                Err(Error::new(format!("kubectl refuses: {complaint}")).help("nothing was changed"))
            }
            _ => Ok(()),
        }
    }

    /// The opening table.
    pub fn outline(&self) -> Result<Event> {
        let mut outline = outline::of(&self.course, &self.record)?;
        outline.notes.splice(0..0, self.draft.notes.iter().cloned());
        Ok(Event::Planned(outline))
    }

    /// Records the rollout, makes its first revision, and drives it. `run` is the Helm that waits for that manifest.
    pub fn go<'w: 'a>(mut self, lock: &mut Lock<'w>, run: Option<Box<dyn Run + '_>>) -> Result<Ending> {
        let (world, number) = (lock.world, lock.next_number()? - 1);
        let (record, is_helm) = (&mut self.record, world.owner.applier() == Applier::Helm);
        (record.revision, record.start) = (number, number + u64::from(is_helm));
        record.written = vec![(if is_helm || record.before.is_none() { Place::Start } else { Place::Before }, 0)];
        record.making = Some(Place::Start);
        // An earlier stack is in the release already, so going back to it needs no revision to start from.
        if record.undo.is_some() && record.intent.way == Way::Stacks {
            record.making = None;
            record.start_from(number);
            let manifests = Manifests { start: self.draft.stacked.clone(), ..self.course.manifests };
            self.course = Course::new(manifests, record, world.namespace, self.extensions)?;
        }
        lock.mark(store::REFUSED, false);
        lock.set(store::APPLIER, store::json_entry(&world.owner.applier()));
        self.store_manifests(lock);
        if self.record.intent.addresses.is_some() {
            self = self.with_addresses(lock)?;
        }
        let Self { record, course, draft, .. } = self;
        let (is_started, patience) = (record.has_started, record.pace.timeout().0);
        let mut driver = Driver::new(lock, record, course);
        // The render is waiting, so only a cluster that is away for a moment is waited for.
        world.retry(patience.min(FIRST_PATIENCE), || driver.save())?;
        if !is_started && let Err(halt) = driver.start(run, &draft.hooks) {
            driver.record.failure = Some(Error::from(halt).0.message);
        }
        driver.run()
    }

    fn store_manifests(&self, lock: &mut Lock) {
        let (manifests, is_kubectl) = (&self.course.manifests, lock.world.owner.applier() != Applier::Helm);
        let entry =
            |objects: Option<&Vec<Object>>| objects.map_or(Value::Null, |objects| store::manifest_entry(objects));
        lock.set(store::GOAL, entry(manifests.goal.as_ref()));
        lock.set(store::BEFORE, entry(manifests.before.as_ref().filter(|_| is_kubectl)));
        lock.set(store::START, entry(Some(&manifests.start).filter(|_| is_kubectl)));
    }

    /// Creates the stack's Services, since its pod templates name their addresses.
    fn with_addresses<'w: 'a>(self, lock: &mut Lock<'w>) -> Result<Self> {
        let Self { mut record, course, mut draft, extensions } = self;
        let (world, before) = (lock.world, course.manifests.before.clone());
        let copies = draft.services().filter(|copy| !service::is_headless(copy));
        let copies: Vec<(Key, Desired)> =
            copies.map(|copy| (Key::of(copy, world.namespace), Desired::new(copy, Role::Service, false))).collect();
        record.created.extend(copies.iter().map(|(key, _)| key.clone()));
        let (mut driver, mut addresses) = (Driver::new(lock, record, course), BTreeMap::new());
        for (key, desired) in &copies {
            let live = world.retry(FIRST_PATIENCE, || {
                driver.save()?;
                Ok(world.cluster.get(key)?.map_or_else(|| driver.create(key, desired), Ok)?)
            })?;
            let address = live["spec"]["clusterIP"].as_str().filter(|address| !["", "None"].contains(address));
            addresses.extend(address.map(|address| (format!("{}/{}", key.namespace, key.name), address.to_owned())));
        }
        let mut record = driver.record;
        draft.intent.addresses = Some(addresses.clone());
        record.intent.addresses = Some(addresses);
        let demand = record.demands.first().cloned().unwrap_or_default();
        let (_, course) =
            draft.finish(before, &record.pace, demand, world.namespace, extensions, &mut Log::default())?;
        let launch = Self { record, course, draft, extensions };
        launch.store_manifests(lock);
        Ok(launch)
    }
}

/// A pin keeps the pods of one template, so the others would lose their traffic at once.
fn check_settled(deployment: &Key, fleet: &Fleet) -> Result<()> {
    let help = format!(
        "wait for `kubectl rollout status {} -n {}`, or undo that update",
        deployment.to_string().to_lowercase(),
        deployment.namespace
    );
    match fleet.workload(deployment) {
        None => {
            Err(Error::new(format!("{deployment} is not in the cluster")).help("restore it with a plain upgrade first"))
        }
        Some(live) if health::is_updating(live).is_some() => {
            Err(Error::new(format!("{deployment} is half-way through a rolling update")).help(help))
        }
        Some(_) => Ok(()),
    }
}

/// F5's controller also calls its class `nginx`. Without the right to look, the class is taken at its name.
fn nginx_has_no_canaries(world: World) -> bool {
    let class = world.cluster.get(&Key::new("networking.k8s.io/v1", "IngressClass", "", "nginx")).ok().flatten();
    class.is_some_and(|class| class["spec"]["controller"] == "nginx.org/ingress-controller")
}
