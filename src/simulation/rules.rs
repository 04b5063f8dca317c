//! What has to hold at every moment, judged from the cluster alone.

use std::time::Duration;

use data_encoding::BASE64;
use serde_json::Value;

use super::cluster::{NAMESPACE, Pod, State};
use super::scene::{Deed, NEW, OLD};
use crate::rollout::plan::{Cause, Record, Stage, State as Course};
use crate::rollout::{Event, Key};

#[derive(Default)]
pub struct Referee {
    /// Whether the rules are in force. They are not while a release is set up, or while plain Helm is at work.
    pub is_watching: bool,
    /// Whether the new version has a flaw that shows before it gets any request.
    pub is_new_barred: bool,
    /// Whether it has failed in this rollout, and the traffic has gone back.
    has_failed: bool,
    /// The number of pods that the old version needs, for as long as it has all the traffic.
    pub old_pods: usize,
    /// What a person has done.
    pub deed: Option<Deed>,
    /// How often the API server was away. A Job that has come and gone in that time was never seen, and runs again.
    pub outages: u32,
    /// The first rule that was broken.
    pub broken: Option<String>,
    /// Until when an evicted pod is missing.
    excused_until: Duration,
    changes: u64,
}

impl State {
    /// An entry in the Secret of the record.
    pub fn entry(&self, name: &str) -> Option<&str> {
        self.objects.get(&Key::new("v1", "Secret", NAMESPACE, "stackstamp.rollout.web"))?["data"][name].as_str()
    }

    pub fn record(&self) -> Option<Record> {
        Some(serde_json::from_slice(&BASE64.decode(self.entry("rollout.json")?.as_bytes()).unwrap()).unwrap())
    }

    /// The pods that do the application's work: those that get requests, or all of a chart that has only workers.
    pub fn working(&self) -> Vec<&Pod> {
        match self.requests() {
            requests if requests.is_empty() => {
                self.pods.iter().filter(|pod| pod.deployment.starts_with("web")).collect()
            }
            requests => requests.into_iter().filter_map(|(pod, _)| pod).collect(),
        }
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
        // A rolling update that a person has started stops pods that are selected.
        self.require(!reaches_stopping || self.deed.is_some(), state, "no request may reach a pod that stops");
        self.require(!answers.contains_key(&1), state, "the version before the old one must not come back");
        self.require(
            !((self.is_new_barred || self.has_failed) && answers.contains_key(&NEW)),
            state,
            "a failed version must get no traffic",
        );
        if !is_excused && answers.keys().eq([&OLD]) {
            self.require(state.requests().len() >= self.old_pods, state, "the old version must keep its pods");
        }
        let is_mixed = |pod: &&Pod| pod.image != "app:1" && pod.image != format!("app:{}", pod.version);
        let is_mixed =
            !answers.is_empty() && self.deed != Some(Deed::SetsImage) && state.working().iter().any(is_mixed);
        self.require(!is_mixed, state, "a pod that serves must have its own version's configuration");
        let has_backend = state.named("Service", "api").is_none() || !state.endpoints("api").is_empty();
        self.require(is_excused || has_backend, state, "no request to a second server may fail");
        let runs = state.job_runs.get(&format!("migrate-{NEW}")).copied().unwrap_or(0);
        self.require(runs <= 1 + self.outages, state, "a Job must run once");
    }

    pub fn hear(&mut self, event: &Event, state: &State) {
        let share = state.answers().get(&NEW).copied().unwrap_or(0.0);
        let record = || {
            state.record().filter(|record| record.spec.undo.is_none() && record.spec.digests.contains(&NEW.to_string()))
        };
        match event {
            // A second command that comes late starts afresh.
            Event::Planned(_) if record().is_some_and(|one| one.status.is_over()) => self.has_failed = false,
            _ if state.now < self.excused_until || self.deed.is_some() || state.answers().is_empty() => {}
            Event::Shifted { shares, .. } if record().is_some() => {
                let printed = shares.iter().find(|one| one.workload.ends_with("web")).map_or(share, |one| one.share);
                let is_back = record().is_some_and(|one| one.status.begun >= Stage::Update);
                self.require(is_back || (printed - share).abs() < 1e-9, state, "a printed share must be the real one");
            }
            Event::Returned(_) if record().is_some() => {
                self.require(share == 0.0, state, "the old version must have the traffic that it is said to have");
                self.has_failed |=
                    record().is_some_and(|one| matches!(one.status.state, Course::Aborting(Cause::Failed(_))));
            }
            Event::Doing { what, .. } if what.ends_with("to get ready") => {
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

    /// Takes in what a person has just done.
    pub fn notice(&mut self, deed: Deed, state: &State) {
        self.deed = Some(deed);
        // Plain Helm answers for its own upgrade, and so does whoever sends all requests to pods that are being updated.
        let is_updating =
            state.record().is_some_and(|record| !record.status.is_over() && record.status.target.percent() == 100);
        self.is_watching &= deed != Deed::RunsHelm && !(deed == Deed::ResetsRoute && is_updating);
    }

    pub fn evict(&mut self, state: &mut State, choice: usize) {
        if let Some(name) = state.pods.get(choice % state.pods.len().max(1)).map(|pod| pod.name.clone()) {
            state.pods.retain(|pod| pod.name != name);
            state.reconcile();
            self.excused_until = state.now + Duration::from_millis(600);
        }
    }
}
