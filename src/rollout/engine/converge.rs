//! Making the cluster match the target: labels first, then the stack's objects, the traffic, the sizes, and last what goes.

use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value, json};

use super::state::{Engine, Progress};
use crate::diagnostic::{Result, count};
use crate::kube::{Object, merge};
use crate::rollout::cluster::{self, Live};
use crate::rollout::desired::{Desired, Field, Manifests, Role, Size, anchors};
use crate::rollout::event::Event;
use crate::rollout::halt::Halt;
use crate::rollout::health::{self, Fleet, Health, Watched};
use crate::rollout::key::Key;
use crate::rollout::manifest::Manifest;
use crate::rollout::plan::{Cause, Stage, State, Target};
use crate::rollout::shares::Ways;

impl Engine<'_, '_> {
    /// Looks at the cluster, and writes what differs. Returns nothing if it matches now.
    pub(super) fn converge(&mut self) -> Result<Option<Progress>, Halt> {
        self.observe()?;
        let is_running = self.status.state == State::Running && self.status.begun < Stage::Update;
        if is_running && let Some(why) = self.manifests.spec.overtaken(|key| self.fleet.workload(key)) {
            return Ok(Some(Progress::Back(Cause::Overtaken(why), None)));
        }
        let target = self.safe_target()?;
        let desired = self.desired(target)?;
        let is_first = self.converged.as_ref().is_none_or(|last| !Rc::ptr_eq(last, &desired));
        let anchors = if target == Target::Plain { Manifest::default() } else { anchors(self.manifests, self.world)? };
        // Once all is there, only the workloads and what decides the traffic are read again.
        let created = anchors
            .iter()
            .chain(desired.objects.iter())
            .filter(|(_, one)| !one.is_workload() && (is_first || one.is("Service")));
        let fields = desired.fields.iter().filter(|field| is_first || field.role > Role::Other);
        let keys = fields.map(|field| &field.key).chain(created.map(|(key, _)| key));
        let mut live = cluster::read(self.world.cluster, keys)?;
        if is_running
            && !is_first
            && let Some(why) = reset(&desired, &live, &self.manifests.spec.manager.name)
        {
            return Ok(Some(Progress::Back(Cause::Blocked(why), None)));
        }
        let mut unlabelled = None;
        for key in &desired.labelled {
            unlabelled = self.label(key)?.or(unlabelled);
        }
        // While the stack has all the traffic, no Service needs the label.
        if unlabelled.is_some() && target.percent() < 100 {
            return Ok(unlabelled.map(Progress::Waiting));
        }

        let mut read_again = desired
            .objects
            .iter()
            .filter(|(key, one)| one.is("Service") || (one.is_workload() && is_due(key, &desired)));
        let lacks_object = read_again.any(|(key, _)| !live.contains_key(key) && self.fleet.workload(key).is_none());
        if lacks_object && !is_first {
            self.converged = None;
            return self.converge();
        }
        if is_first {
            self.create(&anchors, &desired, &mut live, |object| !object.is_workload())?;
        }
        self.write_fields(&desired, &mut live)?;
        if is_first {
            self.create(&anchors, &desired, &mut live, Object::is_workload)?;
        }
        let mut is_resized = false;
        for size in &desired.sizes {
            is_resized |= self.resize(size, live.get(&size.workload.key))?;
        }
        self.remove(&anchors, &desired, target)?;
        self.converged = Some(desired.clone());
        if is_resized {
            self.observe()?;
        }
        self.announce(&desired, target)?;
        Ok(self.await_routers(&live).or(unlabelled.map(Progress::Waiting)))
    }

    /// Reads the workloads, and takes in a size that an HPA or a person has raised.
    pub(super) fn observe(&mut self) -> Result<(), Halt> {
        let desired = self.desired(self.status.target)?;
        let others = [self.without_canary(), self.jobs()].concat();
        let sized = desired.sizes.iter().map(|size| &size.workload);
        self.fleet = Fleet::read(self.world.cluster, sized.chain(&desired.other).chain(&others))?;
        if self.status.state != State::Running || self.status.begun >= Stage::Update {
            return Ok(());
        }
        // The stack is told its size, so only what has happened to it since counts.
        let last = self.converged.iter().flat_map(|last| &last.canary);
        let raised = last.filter(|one| one.pods.0 > 0 && self.fleet.wanted(&one.key) > one.pods.0);
        for workload in desired.other.iter().chain(raised).filter(|one| self.fleet.workload(&one.key).is_some()) {
            for need in self.status.demand.0.iter_mut().filter(|need| need.workload.matches(&workload.base)) {
                need.pods = need.pods.max(self.fleet.wanted(&workload.key));
            }
        }
        Ok(())
    }

    /// The target, but a stack that has lost its pods gives its traffic back for as long as that lasts.
    fn safe_target(&mut self) -> Result<Target> {
        let target = self.status.target;
        let desired = self.desired(target)?;
        let can_go_back = self.status.begun < Stage::Routes && self.manifests.spec.has_old_side();
        let is_down = |side: &[Watched]| health::cannot_serve(side, &self.fleet).is_some();
        if target.canary().traffic != target.canary().at(0).traffic
            && can_go_back
            && is_down(&desired.canary)
            && !is_down(&desired.other)
        {
            return Ok(Target::Beside(target.canary().at(0)));
        }
        Ok(target)
    }

    /// Creates the anchors, and the stack's objects that are `wanted`. Workloads get their pods later.
    pub(super) fn create(
        &mut self,
        anchors: &Manifest,
        desired: &Desired,
        live: &mut Live,
        wanted: impl Fn(&Object) -> bool,
    ) -> Result<(), Halt> {
        let Manifests { old, new, .. } = self.manifests;
        let objects = desired.objects.iter().filter(|(key, one)| wanted(one) && is_due(key, desired));
        let objects: Vec<(&Key, &Object)> = anchors.iter().chain(objects).collect();
        self.status.created.extend(objects.iter().filter(|(key, _)| !old.has(key)).map(|(key, _)| (*key).clone()));
        for (key, object) in objects {
            let anchor = anchors.keys().iter().find(|one| one.namespace == key.namespace).and_then(|one| live.get(one));
            let is_temporary = !new.has(key) && !anchors.has(key);
            let owners = anchor.filter(|_| is_temporary && !object.info.cluster_scoped).map(|anchor| {
                json!([{"apiVersion": "v1", "kind": "Secret", "name": anchor["metadata"]["name"], "uid": anchor["metadata"]["uid"]}])
            });
            if let Some(present) = live.get(key).or(self.fleet.workload(key)) {
                if let Some(owners) = owners.filter(|owners| present["metadata"]["ownerReferences"] != *owners) {
                    self.patch(key, &json!({"metadata": {"ownerReferences": owners}}))?;
                }
                continue;
            }
            let mut value = desired.overlaid(key, merge::for_the_api(object));
            if object.info.has_replicas {
                value["spec"]["replicas"] = 0.into();
            }
            let created = if is_temporary {
                value["metadata"]["ownerReferences"] = owners.into();
                self.fence()?;
                self.world.cluster.create(key, &value, "stackstamp")?
            } else {
                self.create_as_owner(key, value)?
            };
            live.insert(key.clone(), created);
        }
        Ok(())
    }

    fn write_fields(&mut self, desired: &Desired, live: &mut Live) -> Result<(), Halt> {
        for Field { key, role, .. } in &desired.fields {
            let Some(present) = live.get(key) else { continue };
            let wrong: Vec<&Field> =
                desired.fields.iter().filter(|one| one.key == *key && !one.holds(present)).collect();
            if wrong.is_empty() {
                continue;
            }
            if *role > Role::Other && self.status.quiet.is_some() {
                self.status.quiet = Some(Duration::ZERO);
            }
            if *role == Role::Route && self.status.state == State::Running {
                self.awaited
                    .extend(Some((key.clone(), health::accepting(present))).filter(|(_, parents)| !parents.is_empty()));
            }
            let written = self.edit(key, present, |object| wrong.iter().for_each(|field| field.mend(object)))?;
            live.insert(key.clone(), written);
        }
        Ok(())
    }

    /// Waits until each router that had accepted a route has accepted what was written to it.
    fn await_routers(&mut self, live: &Live) -> Option<Progress> {
        let is_running = self.status.state == State::Running;
        let verdict = |key: &Key, parents: &[Value]| {
            live.get(key).map(|route| health::of_route(key, route, parents)).unwrap_or_default()
        };
        self.awaited.retain(|key, parents| is_running && verdict(key, parents) != Health::Ready);
        match self.awaited.iter().map(|(key, parents)| verdict(key, parents)).max()? {
            Health::Ready => None,
            Health::Waiting(problem) => {
                self.world.doing(format!("waiting for the router: {}", problem.text));
                Some(Progress::Waiting(problem))
            }
            Health::Failed(problem) => Some(Progress::Back(Cause::Blocked(problem.text), None)),
        }
    }

    /// Returns whether it had another size. `created` is the workload, if it is newer than the last look.
    fn resize(&mut self, size: &Size, created: Option<&Value>) -> Result<bool, Halt> {
        let Watched { key, can_scale, replicas: written, .. } = &size.workload;
        let Some(live) = self.fleet.workload(key).or(created).filter(|_| *can_scale).cloned() else {
            return Ok(created.is_some());
        };
        let present = live["spec"]["replicas"].as_u64().unwrap_or(1) as u32;
        let wanted = size.replicas(present);
        if wanted == present {
            return Ok(created.is_some());
        }
        self.world.say(format!("scaling {key} from {present} to {}", count(wanted as usize, "pod")));
        if written.is_some() {
            self.edit(key, &live, |workload| workload["spec"]["replicas"] = wanted.into())?;
        } else {
            // As the owner's field it would go with the next apply, and leave one pod.
            self.patch(key, &json!({"spec": {"replicas": wanted}}))?;
        }
        Ok(true)
    }

    /// Deletes what the rollout has created, and neither this target nor the release needs.
    fn remove(&mut self, anchors: &Manifest, desired: &Desired, target: Target) -> Result<(), Halt> {
        let is_undone = target == Target::Plain && self.status.cause().is_some();
        let is_needed = |key: &Key| {
            anchors.has(key)
                || (desired.objects.has(key) && is_due(key, desired))
                || (!is_undone && self.manifests.new.has(key))
        };
        let mut surplus: Vec<Key> = self.status.created.iter().filter(|key| !is_needed(key)).cloned().collect();
        // A route goes before the Service that it leads to.
        surplus.sort_by_key(|key| ["Service", "Secret"].iter().position(|kind| key.kind == *kind));
        for key in &surplus {
            self.delete(key, None)?;
        }
        self.status.created.retain(|key| !surplus.contains(key));
        Ok(())
    }

    /// Says who has the traffic, if that has changed.
    fn announce(&mut self, desired: &Desired, target: Target) -> Result<(), Halt> {
        let (Manifests { spec, .. }, traffic) = (self.manifests, target.canary().traffic);
        let before = self.traffic.map_or(0, |before| before.percent);
        if before != traffic.percent && target != Target::Plain {
            self.status.quiet = if self.traffic.is_some() { Some(Duration::ZERO) } else { self.status.quiet };
            self.status.memory.shares.clear();
            self.world.host.tell(match traffic.percent {
                0 if self.status.stage >= Stage::Update && self.status.cause().is_none() => {
                    Event::Said(format!("{} has all the traffic, on the chart's own pods", spec.names.new))
                }
                0 => Event::Returned(spec.names.old.clone()),
                percent => {
                    let objects = self.manifests.at(self.status.stage).iter().chain(desired.objects.iter());
                    let workloads = [&desired.canary[..], &desired.other].concat();
                    let ways =
                        Ways::read(self.world.cluster, objects, &workloads, &self.fleet, self.manifests.extensions())?;
                    let shares = ways.canary_shares(&desired.canary, &self.status);
                    self.status.memory.shares.clone_from(&shares);
                    Event::Shifted { version: spec.names.new.clone(), percent, shares }
                }
            });
        }
        self.traffic = Some(traffic);
        Ok(())
    }
}

/// A workload that has no `replicas` is there only while it is to have pods.
fn is_due(key: &Key, desired: &Desired) -> bool {
    !desired.canary.iter().any(|one| one.key == *key && !one.can_scale && one.pods.1 == 0)
}

/// Who has changed a selector or a route since it was written.
fn reset(desired: &Desired, live: &Live, owner: &str) -> Option<String> {
    let mut of_traffic = desired.fields.iter().filter(|field| field.role > Role::Other);
    let key = &of_traffic
        .find(|field| live.get(&field.key).map_or(desired.objects.has(&field.key), |one| !field.holds(one)))?
        .key;
    let Some(object) = live.get(key) else { return Some(format!("somebody has deleted {key}")) };
    let entries = object["metadata"]["managedFields"].as_array().into_iter().flatten();
    let writers = entries.filter(|entry| entry["subresource"].is_null());
    // Times are in whole seconds, so of two in one second ours is taken for the earlier.
    let last = writers.max_by_key(|entry| (entry["time"].as_str(), entry["manager"] != owner));
    let manager = last.and_then(|entry| entry["manager"].as_str()).unwrap_or("unknown");
    Some(format!("somebody has reset {key}, as the field manager {manager}"))
}
