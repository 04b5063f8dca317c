//! Writing objects through the API, in the way that the release is applied.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::{Value, json};

use super::{DRAIN, Driver};
use crate::diagnostic::{Error, Result};
use crate::kube::keys;
use crate::release::model::generated::PLACEHOLDER;
use crate::rollout::changes::{self, Change};
use crate::rollout::course::stage::{Desired, Role, Stage, Watched};
use crate::rollout::course::{pins, rows};
use crate::rollout::event::Event;
use crate::rollout::health;
use crate::rollout::key::Key;
use crate::rollout::lock::Lock;
use crate::rollout::record::{Applier, Part, Phase, Place};
use crate::rollout::world::{Failure, Halt, Patch, Source, World};

/// So many objects are written between two renewals of the lock.
const BATCH: usize = 25;

/// How often a write is tried while others change the same object.
const ATTEMPTS: u32 = 8;

/// The annotation by which Helm knows an object to be a release's.
const RELEASE_NAME: &str = "meta.helm.sh/release-name";

impl Driver<'_, '_> {
    /// Writes the part of the move that is due.
    pub(super) fn write_part(&mut self) -> Result<(), Halt> {
        let (place, part) = (Place::Step(self.record.at), self.record.part);
        let (target, mut changes) = self.changes_to(place)?;
        changes.retain(|change| change.part == part);
        let is_forward = self.record.phase == Phase::Running;
        if part == Part::Grow && self.is_update() {
            self.update_with_kubectl(&target, &changes)?;
        }
        if part == Part::Route && self.record.at.weight > self.record.traffic {
            (self.record.traffic, self.record.shares) = (self.record.at.weight, rows::shares(&target.rows));
            self.has_news = true;
        }
        if !self.write(place, &target, &changes)? {
            return Ok(());
        }
        self.apply_bounds(&target)?;
        if changes.iter().any(|change| part == Part::Route || change.desired.role == Role::InnerService) {
            self.routed_at = Some(self.world.host.now());
        }
        if part == Part::Grow && changes.iter().any(|change| change.desired.role == Role::InnerService) {
            // Until the nodes have learnt of it, the side that is about to get the traffic would call the other.
            self.world.host.sleep(DRAIN);
        }
        match part {
            Part::Grow if self.is_update() => self.restart_reconfigured()?,
            Part::Route => self.announce(&target),
            Part::Shrink => self.record.written = vec![self.record.current(place)],
            _ => {}
        }
        self.record.part = match part {
            Part::Grow => Part::Route,
            Part::Route => Part::Shrink,
            _ => Part::Arrived,
        };
        // On the way back, no pod is waited for before the traffic has moved.
        if !changes.is_empty() && (is_forward || part != Part::Grow || self.record.may_be_updated()) {
            self.fleet = None;
        }
        Ok(())
    }

    /// Brings the stacks' workloads within their HPAs' bounds, which the HPAs themselves would do up to 15 s later.
    fn apply_bounds(&mut self, target: &Stage) -> Result<(), Halt> {
        let part = self.record.part;
        // An HPA leaves a workload with no pods alone.
        let size_for = |&Watched { pods: (min, max), .. }: &Watched, wanted: u32| match part {
            Part::Grow if (1..min).contains(&wanted) => Some(min),
            Part::Shrink if max > 0 && wanted > max => Some(max),
            _ => None,
        };
        let all = target.new.iter().chain(&target.old).chain(&target.others);
        // One that was parked at the last look has been woken since.
        let wanted = |one: &Watched| self.fleet.as_ref().map_or(0, |fleet| fleet.wanted(&one.key).max(1));
        let is_outside = |one: &&Watched| one.is_in_stack && one.has_minimum() && size_for(one, wanted(one)).is_some();
        for workload in Vec::from_iter(all.filter(is_outside)) {
            // Its controller writes its status at any time. After these tries it is left to the HPA.
            for _ in 0..ATTEMPTS {
                let live = self.world.cluster.get(&workload.key)?.unwrap_or_default();
                let wanted = live["spec"]["replicas"].as_u64().unwrap_or(0) as u32;
                let Some(size) = size_for(workload, wanted) else { break };
                self.save()?;
                let sized = json!({"metadata": as_read(&live), "spec": {"replicas": size}});
                match self.world.cluster.patch(&workload.key, Patch::Merge, &sized) {
                    Err(Failure { code: 409, .. }) => {}
                    result => drop(result?),
                }
            }
        }
        Ok(())
    }

    /// Whether this move changes the version of the chart's own workloads.
    fn is_update(&self) -> bool {
        let is_updated = |place: &Place| matches!(place, Place::Step(at) if at.is_updated);
        self.record.written.iter().any(|(place, _)| is_updated(place) != self.record.at.is_updated)
    }

    fn announce(&mut self, target: &Stage) {
        let (weight, record) = (self.record.at.weight, &mut self.record);
        let had = std::mem::replace(&mut record.traffic, weight);
        record.shares = rows::shares(&target.rows);
        let event = match weight {
            0 if had > 0 && record.at.is_updated => Event::InPlace,
            0 if had > 0 => Event::Returned(record.old_name()),
            1.. if std::mem::take(&mut self.has_news) => {
                Event::Shifted { new: record.new_name(), weight, shares: record.shares.clone() }
            }
            _ => return,
        };
        self.tell(event);
    }

    /// The stage at `place`, and the changes that lead there from any state that the objects can be in.
    pub(super) fn changes_to(&self, place: Place) -> Result<(Rc<Stage>, Vec<Change>)> {
        let target = self.course.stage(&self.record, self.record.current(place))?;
        let written = self.record.written.iter().map(|key| self.course.stage(&self.record, *key));
        let written = written.collect::<Result<Vec<_>>>()?;
        let mut changes = changes::between(&Vec::from_iter(written.iter().map(Rc::as_ref)), &target);
        if self.world.owner.applier() != Applier::Helm {
            changes.retain(|change| change.desired.value["metadata"]["annotations"][keys::GENERATED] != PLACEHOLDER);
        }
        Ok((target, changes))
    }

    /// Writes `changes`, which lead to `place`. Returns false if a signal has stopped it from moving traffic forward.
    pub(super) fn write(&mut self, place: Place, target: &Stage, changes: &[Change]) -> Result<bool, Halt> {
        let written = self.record.current(place);
        for batch in changes.chunks(BATCH) {
            let mut left: Vec<&Change> = batch.iter().collect();
            for attempt in 1.. {
                // Read before the lock is renewed: a plain Helm that comes in between then changes the `resourceVersion`.
                let live =
                    left.iter().map(|change| self.world.cluster.get(&change.key)).collect::<Result<Vec<_>, _>>()?;
                let creates = |change: &Change| change.is_new && matches!(place, Place::Step(_));
                let missing = left.iter().zip(&live).filter(|(change, live)| live.is_none() && creates(change));
                self.record.created.extend(missing.map(|(change, _)| change.key.clone()));
                if !self.record.written.contains(&written) {
                    self.record.written.push(written);
                }
                self.save()?;
                let mut conflicts = Vec::new();
                for (change, live) in left.into_iter().zip(live) {
                    if self.record.phase == Phase::Running && self.world.host.is_interrupted() {
                        return Ok(false);
                    }
                    let result = match live {
                        Some(live) => self.change(change, target, &live, place),
                        None if creates(change) => self.create(&change.key, &change.desired).map(drop),
                        None if self.record.phase == Phase::Running && change.part == Part::Route => {
                            return Err(Error::new(format!("{} is no longer in the cluster", change.key)).into());
                        }
                        None => Ok(()),
                    };
                    match result {
                        // A controller writes a workload's status at any time.
                        Err(Failure { code: 409, .. }) if attempt < ATTEMPTS => conflicts.push(change),
                        result => result?,
                    }
                }
                left = conflicts;
                if left.is_empty() {
                    break;
                }
            }
        }
        Ok(true)
    }

    fn change(&self, change: &Change, target: &Stage, live: &Value, place: Place) -> Result<(), Failure> {
        let (cluster, key, is_server_side) = (self.world.cluster, &change.key, self.record.intent.is_server_side);
        let mut body =
            if is_server_side { self.whole(key, &change.desired) } else { self.marked(change.patch.clone()) };
        if let Some(deployment) = target.pins.get(key).filter(|_| body["spec"]["selector"].get(pins::HASH).is_some()) {
            let hash = self.fleet.as_ref().and_then(|fleet| fleet.template_hash(deployment));
            let none = || Failure { code: 0, message: format!("{deployment} has no ReplicaSet to pin {key} to") };
            body["spec"]["selector"][pins::HASH] = hash.ok_or_else(none)?.into();
        }
        let mut read = json!({"metadata": as_read(live)});
        if is_server_side && matches!(place, Place::Step(_)) && self.is_unsized_in_start(key) {
            // If Helm came to own `replicas`, the next revision would take it out, which sets a workload to one pod.
            if let Some(replicas) = body.get_mut("spec").and_then(|spec| spec.as_object_mut()?.remove("replicas")) {
                let sized = cluster.patch(
                    key,
                    Patch::Merge,
                    &json!({"metadata": read["metadata"], "spec": {"replicas": replicas}}),
                )?;
                read["metadata"]["resourceVersion"] = sized["metadata"]["resourceVersion"].clone();
            }
        }
        json_patch::merge(&mut body, &read);
        cluster.patch(key, if is_server_side { Patch::ApplyAsHelm } else { Patch::Merge }, &body).map(drop)
    }

    fn is_unsized_in_start(&self, key: &Key) -> bool {
        let start = self.course.stage(&self.record, (Place::Start, 0)).ok();
        start.is_some_and(|start| start.objects.get(key).is_some_and(|one| one.value["spec"].get("replicas").is_none()))
    }

    /// Creates an object that `record.created` already names.
    pub fn create(&self, key: &Key, desired: &Desired) -> Result<Value, Failure> {
        let object = self.whole(key, desired);
        match self.record.intent.is_server_side {
            true => self.world.cluster.patch(key, Patch::ApplyAsHelm, &object),
            false => self.world.cluster.create(key, &object, "stackstamp"),
        }
    }

    /// The whole object, with the marks of its owners.
    fn whole(&self, key: &Key, desired: &Desired) -> Value {
        let mut object = self.marked(desired.value.clone());
        // A client-side upgrade would adopt one of the chart's own objects with our reference still on it, and the
        // garbage collector would delete it on the day that the record goes.
        let may_be_owned =
            (desired.is_in_stack || self.record.intent.is_server_side) && key.namespace == self.world.namespace;
        if let Some(record) = self.lock.as_owner().filter(|_| may_be_owned && self.record.created.contains(key)) {
            object["metadata"]["ownerReferences"] = json!([record]);
        }
        object
    }

    /// `body` with the label and the annotations without which Helm would not touch an object.
    fn marked(&self, mut body: Value) -> Value {
        if self.world.owner.applier() == Applier::Helm {
            let metadata = &mut body["metadata"];
            metadata["labels"]["app.kubernetes.io/managed-by"] = "Helm".into();
            metadata["annotations"][RELEASE_NAME] = self.world.name.into();
            metadata["annotations"]["meta.helm.sh/release-namespace"] = self.world.namespace.into();
        }
        body
    }

    /// kubectl has to write what it owns, or it would never remove a field again. It gets no Service and no route.
    fn update_with_kubectl(&mut self, target: &Stage, changes: &[Change]) -> Result<(), Halt> {
        let own =
            changes.iter().filter(|change| !change.desired.is_in_stack && change.desired.role < Role::InnerService);
        let own: BTreeSet<&Key> = own.map(|change| &change.key).collect();
        if self.world.owner.applier() == Applier::Helm || own.is_empty() {
            return Ok(());
        }
        let written = self.record.current(Place::Step(self.record.at));
        if !self.record.written.contains(&written) {
            self.record.written.push(written);
        }
        let mut objects: Vec<_> =
            target.manifest.iter().filter(|one| own.contains(&Key::of(one, self.world.namespace))).collect();
        objects.sort_by_key(|object| object.is_workload());
        self.apply(Source::Revision(0), &objects, "")
    }

    /// Deletes the idle pods of the Deployments whose configuration has changed, so that they start with the new one.
    fn restart_reconfigured(&mut self) -> Result<(), Halt> {
        let Some(fleet) = &self.fleet else { return Ok(()) };
        for deployment in self.course.reconfigured(self.record.intent.stack.as_ref()) {
            for pod in fleet.pods(&deployment) {
                self.world.cluster.delete(&Key::new("v1", "Pod", &deployment.namespace, health::name(pod)))?;
            }
        }
        self.fleet = None;
        Ok(())
    }
}

/// The metadata with which a patch applies only to this very state of an object.
fn as_read(live: &Value) -> Value {
    json!({"uid": live["metadata"]["uid"], "resourceVersion": live["metadata"]["resourceVersion"]})
}

/// Refuses a change from `start` to `goal` that the API server would refuse when the chart's own objects are updated.
pub fn dry_run(world: World, start: &Stage, goal: &Stage) -> Result<(), Halt> {
    for change in changes::between(&[start], goal).iter().filter(|change| !change.is_new && !change.desired.is_in_stack)
    {
        match world.cluster.patch(&change.key, Patch::DryRun, &change.patch) {
            Err(Failure { code: 400 | 403 | 422, message }) => {
                let help =
                    "nothing was changed; a change like this needs the object to be replaced, so give it a new name";
                let message = format!("{} cannot be updated in place: {message}", change.key);
                return Err(Error::new(message).help(help).into());
            }
            Ok(_) | Err(Failure { code: 404, .. }) => {}
            Err(failure) => return Err(failure.into()),
        }
    }
    Ok(())
}

/// Hands those of `objects` that are `held` by a revision over to it, and deletes the others.
pub fn remove_or_hand_over<'a>(
    lock: &Lock,
    objects: impl IntoIterator<Item = &'a Key>,
    is_held: impl Fn(&Key) -> bool,
) -> Result<(), Halt> {
    let (world, record) = (lock.world, lock.key());
    for key in objects {
        let Some(live) = world.cluster.get(key)? else { continue };
        let (metadata, annotations) = (&live["metadata"], &live["metadata"]["annotations"]);
        let is_the_releases = world.owner.applier() != Applier::Helm || annotations[RELEASE_NAME] == world.name;
        if !is_held(key) && is_the_releases && annotations["helm.sh/resource-policy"] != "keep" {
            world.cluster.delete(key)?;
        } else if metadata["ownerReferences"][0]["name"] == record.name.as_str() {
            world.cluster.patch(key, Patch::Merge, &json!({"metadata": {"ownerReferences": null}}))?;
        }
    }
    Ok(())
}
