//! The waits between the steps, and what happens when one takes too long.

use std::time::Duration;

use serde_json::{Value, json};

use super::run::ROUND;
use super::state::{Engine, Progress};
use crate::diagnostic::{Error, enumerate};
use crate::rollout::desired::Desired;
use crate::rollout::event::Event;
use crate::rollout::halt::Halt;
use crate::rollout::health::{self, Health, Problem, Restarts, Watched, pod};
use crate::rollout::key::Key;
use crate::rollout::plan::{Cause, Gate, State, Step, Target};

/// Within this time every node has learnt of a Service's new endpoints.
const SETTLING: Duration = Duration::from_secs(2);

/// A pod that is being stopped and still answers this long after all else is ready is meant to.
const LONGEST_STOP: Duration = Duration::from_secs(30);

/// Within this time a cluster autoscaler has said that it adds a node.
const AUTOSCALER_SCAN: Duration = Duration::from_secs(15);

impl Engine<'_, '_> {
    pub(super) fn wait_for(&mut self, gate: Gate) -> Result<Progress, Halt> {
        let is_forward = self.status.state == State::Running;
        if gate == Gate::OldServes && self.status.target.percent() == 0 {
            return Ok(Progress::Done);
        }
        if let Some(progress) = self.converge()? {
            return Ok(progress);
        }
        let desired = self.desired(self.status.target)?;
        let of_pods = if is_forward { self.judge_pods(gate != Gate::Early)? } else { Health::Ready };
        if let Health::Failed(problem) = of_pods {
            return Ok(self.fail(problem));
        }
        let health = match gate {
            Gate::Early => Health::Ready,
            Gate::Ready => self.of_canary(&desired)?,
            Gate::Updated => self.of_updated(&desired)?,
            Gate::Drained | Gate::Settled | Gate::Registered if of_pods == Health::Ready => {
                return Ok(self.drain(gate, &desired));
            }
            Gate::Drained | Gate::Settled | Gate::Registered => Health::Ready,
            Gate::Stopped => Health::unless(health::running(&desired.canary, &self.fleet)),
            Gate::Retired => {
                let workers =
                    desired.retired.iter().chain(&desired.canary).filter(|one| one.is_worker && one.pods.1 == 0);
                let running = workers.into_iter().find(|one| self.fleet.pods(&one.key).next().is_some());
                Health::unless(running.map(|one| Problem::of(&one.key, format!("{} still has a pod", one.key))))
            }
            Gate::OldServes => Health::unless(health::cannot_serve(&desired.other, &self.fleet)),
        };
        match if of_pods == Health::Ready { health } else { of_pods } {
            Health::Ready => Ok(self.settle(gate, &desired)),
            Health::Failed(problem) if is_forward => Ok(self.fail(problem)),
            Health::Failed(problem) => self.give_up(problem),
            Health::Waiting(problem) => {
                self.step.open_since = None;
                if is_forward
                    && self.step.elapsed >= AUTOSCALER_SCAN
                    && let Some(back) = self.lack_of_room()
                {
                    return Ok(back);
                }
                self.world.host.tell(Event::Doing { what: self.in_words(gate), detail: problem.text.clone() });
                Ok(Progress::Waiting(problem))
            }
        }
    }

    /// Holds a gate that is open for the little that routers and nodes lag behind. That is no fault of a version.
    fn settle(&mut self, gate: Gate, desired: &Desired) -> Progress {
        let open_for = self.step.elapsed - *self.step.open_since.get_or_insert(self.step.elapsed);
        // A router that is given a Service's endpoints anew can send requests to a pod that is being stopped.
        let selected_next: &[&[Watched]] = match gate {
            Gate::Ready => &[&desired.canary, &desired.retired],
            Gate::Updated => &[&desired.other, &desired.retired],
            Gate::Stopped => &[&desired.canary],
            _ => &[],
        };
        if open_for < LONGEST_STOP.min(self.status.pace.timeout().0 / 2)
            && let Some(problem) = selected_next.iter().find_map(|side| health::stopping(side, &self.fleet))
        {
            self.world.host.tell(Event::Doing { what: self.in_words(Gate::Stopped), detail: problem.text });
            return Progress::Pausing(ROUND);
        }
        // Isolated pods call each other through Services that have only just found them.
        if gate == Gate::Ready && self.status.addresses.is_some() && open_for < SETTLING {
            return Progress::Pausing(SETTLING - open_for);
        }
        Progress::Done
    }

    fn in_words(&self, gate: Gate) -> String {
        let names = &self.manifests.spec.names;
        let coming = if self.status.cause().is_some() { &names.old } else { &names.new };
        match gate {
            Gate::Updated if self.manifests.spec.stack.is_none() => format!("waiting for the pods of {coming}"),
            Gate::Updated => format!("waiting for the chart's own pods to run {coming}"),
            Gate::Stopped | Gate::Retired => "waiting for pods to stop".into(),
            Gate::OldServes => format!("waiting for a ready pod of {}", names.old),
            _ => format!("waiting for {} to get ready", names.new),
        }
    }

    fn of_canary(&self, desired: &Desired) -> Result<Health, Halt> {
        let of_pods = health::of_all(&desired.canary, &self.fleet, &mut self.new_restarts());
        // A split by pods would reach those too.
        let strays = health::running(&desired.retired, &self.fleet);
        let gets_no_traffic =
            self.status.addresses.is_none() && self.status.steps.get(self.status.at + 1) == Some(&Step::Judge(0));
        match of_pods.max(Health::unless(strays)) {
            Health::Ready if !gets_no_traffic => {
                Ok(health::of_services(&desired.routed, &self.fleet, self.world.cluster)?)
            }
            health => Ok(health),
        }
    }

    fn of_updated(&mut self, desired: &Desired) -> Result<Health, Halt> {
        let mut workloads = self.without_canary();
        if self.manifests.spec.hands_on() && self.status.target.percent() == 100 {
            desired.other.iter().try_for_each(|workload| self.make_way(&workload.key))?;
            workloads.extend(desired.other.iter().cloned());
        }
        if self.status.cause().is_some() {
            workloads.iter().try_for_each(|workload| self.replace_hanging_pods(workload))?;
        }
        let of_pods = health::of_all(&workloads, &self.fleet, &mut self.new_restarts());
        Ok(of_pods.max(Health::unless(health::running(&desired.retired, &self.fleet))))
    }

    /// For a look at pods that are not being judged.
    fn new_restarts(&self) -> Restarts {
        let limit = if self.status.state == State::Running { u32::MAX } else { self.status.pace.restarts() };
        Restarts::new(limit, Default::default())
    }

    /// Stops the idle pods of a Deployment's earlier templates, so that the new ones have their room at once.
    fn make_way(&mut self, key: &Key) -> Result<(), Halt> {
        let is_seen = self
            .fleet
            .workload(key)
            .is_some_and(|live| live["status"]["observedGeneration"] == live["metadata"]["generation"]);
        let newest = self.fleet.template_hash(key).filter(|_| is_seen);
        let sets = self.fleet.replica_sets(key).iter().filter(|set| {
            newest.is_some_and(|newest| set["metadata"]["labels"]["pod-template-hash"] != newest)
                && set["spec"]["replicas"] != 0
        });
        let sets: Vec<Key> =
            sets.map(|set| Key::new("apps/v1", "ReplicaSet", &key.namespace, pod::name(set))).collect();
        sets.iter().try_for_each(|set| self.patch(set, &json!({"spec": {"replicas": 0}})))
    }

    /// A StatefulSet does not replace a pod that is not ready, even when its template is set back.
    fn replace_hanging_pods(&mut self, workload: &Watched) -> Result<(), Halt> {
        let key = &workload.key;
        let live = self.fleet.workload(key).filter(|_| key.kind == "StatefulSet" && workload.rolls);
        let Some(live) = live.filter(|live| live["status"]["observedGeneration"] == live["metadata"]["generation"])
        else {
            return Ok(());
        };
        let is_other =
            |pod: &Value| pod["metadata"]["labels"]["controller-revision-hash"] != live["status"]["updateRevision"];
        let hanging = self.fleet.pods(key).filter(|pod| is_other(pod) && pod::is_running(pod) && !pod::is_ready(pod));
        let hanging: Vec<Value> = hanging.cloned().collect();
        self.delete_pods(&key.namespace, &hanging)
    }

    pub(super) fn delete_pods(&mut self, namespace: &str, pods: &[Value]) -> Result<(), Halt> {
        pods.iter()
            .try_for_each(|pod| self.delete(&Key::new("v1", "Pod", namespace, pod::name(pod)), Some(pod::uid(pod))))
    }

    fn drain(&self, gate: Gate, desired: &Desired) -> Progress {
        let idle = if self.status.target.percent() == 100 { &desired.other } else { &desired.canary };
        let can_answer = idle.iter().any(|one| !one.is_worker && self.fleet.pods(&one.key).any(pod::is_ready));
        let time = match gate {
            Gate::Drained if can_answer => self.status.pace.drain().0,
            Gate::Drained => Duration::ZERO,
            Gate::Registered => self.status.pace.drain().0,
            _ => SETTLING,
        };
        let Some(left) = self.status.quiet.and_then(|quiet| time.checked_sub(quiet)).filter(|left| !left.is_zero())
        else {
            return Progress::Done;
        };
        if gate != Gate::Settled {
            let workloads = enumerate(idle.iter().filter(|one| !one.is_worker).map(|one| &one.key));
            let what = if gate == Gate::Drained {
                format!("draining {workloads}")
            } else {
                "waiting for the load balancer".into()
            };
            self.world.host.tell(Event::Doing { what, detail: format!("{}s left", left.as_secs() + 1) });
        }
        Progress::Pausing(left)
    }

    /// Gives the stack the share of the traffic that its ready pods can take.
    pub(super) fn follow(&mut self) -> Result<Progress, Halt> {
        if let Some(progress) = self.converge()? {
            return Ok(progress);
        }
        let problem = match self.judge_pods(true)? {
            Health::Failed(problem) => return Ok(self.fail(problem)),
            health => health.problem().cloned(),
        };
        let desired = self.desired(self.status.target)?;
        let ready = |one: &Watched| 100 * self.fleet.available(&one.key) / one.pods.0.max(1);
        let mut percent = desired.canary.iter().filter(|one| one.serves()).map(ready).min().unwrap_or(100).min(100);
        if percent > 0 && self.status.pace.is_urgent {
            percent = 100;
        }
        let has_endpoints = health::of_services(&desired.routed, &self.fleet, self.world.cluster)? == Health::Ready;
        let can_split = self.manifests.layout(self.status.stage, percent, &self.status).is_ok();
        if percent > self.status.target.percent() && has_endpoints && can_split {
            self.aim(Target::Beside(self.status.target.canary().at(percent)));
            self.converge()?;
        }
        if self.status.target.percent() == 100 {
            return Ok(Progress::Done);
        }
        let problem = problem.unwrap_or_else(|| Problem::new("its Services have no ready endpoints"));
        self.world.host.tell(Event::Doing { what: self.in_words(Gate::Ready), detail: problem.text.clone() });
        Ok(Progress::Waiting(problem))
    }

    fn lack_of_room(&mut self) -> Option<Progress> {
        let problem = health::lack_of_room(self.world.cluster, &self.new_workloads().ok()?, &self.fleet)?;
        let why = format!("{}; make room for both versions, or upgrade it in place with --shared", problem.text);
        Some(Progress::Back(Cause::Blocked(why), None))
    }

    /// The new version has failed. If its pods never got ready, they may wait for something that is held back.
    pub(super) fn fail(&self, problem: Problem) -> Progress {
        let manifests = self.manifests;
        let hooks = manifests.hooks[1].iter().map(|hook| hook.identity().short());
        let workloads = manifests.spec.in_place.iter().filter(|key| !manifests.early.has(key)).map(Key::to_string);
        let held_back = enumerate(hooks.chain(workloads));
        let is_first = self.status.passed.is_none() && self.status.step() == Step::Wait(Gate::Ready);
        let mut why = problem.text.clone();
        if is_first && !held_back.is_empty() && !why.contains("cannot get the image") {
            why += &format!("; if it needs {held_back}, held back until it has passed, apply that first with --early");
        }
        Progress::Back(Cause::Failed(why), Some(problem))
    }

    /// `problem` has lasted for all of `--timeout`.
    pub(super) fn time_out(&mut self, problem: Problem) -> Result<Progress, Halt> {
        let problem = problem.after(self.status.pace.timeout());
        match self.status.step() {
            Step::Wait(Gate::Stopped) => Ok(Progress::Done),
            _ if self.status.state != State::Running => self.give_up(problem),
            Step::Reach(_) | Step::Apply(..) | Step::Wait(Gate::Retired) => {
                Ok(Progress::Back(Cause::Blocked(problem.text), None))
            }
            // Endpoints are the cluster's to make.
            Step::Wait(_) | Step::Follow if problem.workload.is_none() => {
                Ok(Progress::Back(Cause::Blocked(problem.text), None))
            }
            _ => Ok(self.lack_of_room().unwrap_or_else(|| self.fail(problem))),
        }
    }

    /// On the way back there is nowhere else to go.
    fn give_up(&mut self, problem: Problem) -> Result<Progress, Halt> {
        let old = &self.manifests.spec.names.old;
        match self.status.step() {
            // The traffic follows only if a pod can take it.
            Step::Wait(Gate::Updated) => {
                self.world.say(format!("{old} is not ready either: {}", problem.text));
                Ok(Progress::Done)
            }
            Step::Wait(Gate::OldServes) => {
                Err(Error::new(format!("{old} cannot take the traffic back: {}", problem.text))
                    .help("remove the cause")
                    .into())
            }
            _ => Err(Error::new(problem.text).help("remove the cause").into()),
        }
    }
}
