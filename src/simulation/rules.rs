//! What has to hold at every moment, judged from the cluster alone.

use std::time::Duration;

use serde_json::Value;

use super::cluster::{NAMESPACE, State};
use super::controllers::Pod;
use super::scene::{NEW, OLD};
use crate::kube::keys;
use crate::release::model::generated::STAND_IN;
use crate::rollout::record::{Phase, Record};
use crate::rollout::store::{self, Stored};
use crate::rollout::{Event, Key};

#[derive(Default)]
pub struct Referee {
    /// Whether the rules are in force. They are not while a release is set up, or while plain Helm is at work.
    pub is_watching: bool,
    /// Whether the new version must get no request any more.
    pub is_new_barred: bool,
    /// The number of pods that the old version needs, for as long as it has all the traffic.
    pub old_pods: usize,
    /// The first rule that was broken.
    pub broken: Option<String>,
    /// Until when an evicted pod is missing.
    excused_until: Duration,
    changes: u64,
}

impl State {
    /// The Secret of the record.
    pub fn stored(&self) -> Stored {
        Stored(self.objects.get(&store::key("web", NAMESPACE)).cloned().unwrap_or_default())
    }

    pub fn record(&self) -> Option<Record> {
        self.stored().json(store::RECORD).unwrap()
    }
}

impl Referee {
    fn require(&mut self, holds: bool, state: &State, rule: &str) {
        if !holds && self.is_watching && self.broken.is_none() {
            self.broken =
                Some(format!("at {:.3}, with the answers {:?}: {rule}", state.now.as_secs_f64(), state.answers()));
        }
    }

    pub fn look(&mut self, state: &State) {
        if std::mem::replace(&mut self.changes, state.changes) == state.changes {
            return;
        }
        let (answers, is_excused) = (state.answers(), state.now < self.excused_until);
        self.require(is_excused || !answers.contains_key(&0), state, "no request may fail");
        let is_stopping = |pod: &Pod| state.stopping.iter().any(|(other, _)| other.name == pod.name);
        let reaches_stopping = state.requests().iter().any(|(pod, _)| pod.is_some_and(is_stopping));
        self.require(!reaches_stopping, state, "no request may reach a pod that stops");
        self.require(!answers.contains_key(&1), state, "the version before the old one must not come back");
        self.require(
            !(self.is_new_barred && answers.contains_key(&NEW)),
            state,
            "a failed version must get no traffic",
        );
        if !is_excused && answers.keys().eq([&OLD]) {
            self.require(state.requests().len() >= self.old_pods, state, "the old version must keep its pods");
        }
        let mut targets = state.of_kind("HorizontalPodAutoscaler").map(|(key, _)| state.named("Deployment", &key.name));
        let is_stand_in = |deployment: &Value| deployment["metadata"]["annotations"][keys::GENERATED] == STAND_IN;
        self.require(!targets.any(|target| target.is_some_and(is_stand_in)), state, "a stand-in must have no HPA");
        self.require(state.job_runs.get(&format!("migrate-{NEW}")) <= Some(&1), state, "a Job must run once");
    }

    pub fn hear(&mut self, event: &Event, state: &State) {
        let share = state.answers().get(&NEW).copied().unwrap_or(0.0);
        let record = || state.record().filter(|record| record.undo.is_none());
        match event {
            _ if state.now < self.excused_until => {}
            Event::Shifted { shares, .. } if record().is_some() => {
                self.require((shares[0].share - share).abs() < 1e-9, state, "a printed share must be the real one");
            }
            Event::Returned(_) if record().is_some() => {
                self.require(share == 0.0, state, "the old version must have the traffic that it is said to have");
                self.is_new_barred |=
                    record().is_some_and(|one| one.phase == Phase::Returning && one.failure.is_some());
            }
            Event::Waiting { what, .. } if what.starts_with("the pods of") => {
                let is_short = |(key, hpa): (&Key, &Value)| {
                    let pods = state.named("Deployment", &key.name).and_then(|one| one["spec"]["replicas"].as_u64());
                    key.name != "web" && pods > Some(0) && pods < hpa["spec"]["minReplicas"].as_u64()
                };
                let waits = state.of_kind("HorizontalPodAutoscaler").any(is_short);
                self.require(!waits, state, "a stack must not wait for its HPA's next round");
            }
            _ => {}
        }
    }

    pub fn evict(&mut self, state: &mut State, choice: usize) {
        if let Some(name) = state.pods.get(choice % state.pods.len().max(1)).map(|pod| pod.name.clone()) {
            state.pods.retain(|pod| pod.name != name);
            state.reconcile();
            self.excused_until = state.now + Duration::from_millis(600);
        }
    }
}
