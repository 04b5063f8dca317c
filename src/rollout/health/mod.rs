//! Whether workloads are ready, and if not, their pods' own reason.

mod fleet;
mod pod;
mod services;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::course::stage::Watched;
use super::key::Key;
use crate::config::Span;
use crate::diagnostic::clip;
pub use fleet::Fleet;
pub use pod::{containers, is_ready, name};
pub use services::of_services;

/// How something does. The worse is the greater.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    /// It is as it should be.
    #[default]
    Ready,
    /// It is not yet.
    Waiting(Problem),
    /// It never will be.
    Failed(Problem),
}

/// What is wrong.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    /// The workload or Job that it is about.
    pub workload: Option<Key>,
    pub text: String,
}

impl Problem {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), workload: None }
    }

    fn of(workload: &Key, text: String) -> Self {
        Self { text, workload: Some(workload.clone()) }
    }

    /// The same, when it has lasted for all of `timeout`.
    pub fn after(self, timeout: Span) -> Self {
        Self { text: format!("after {timeout}, {}", self.text), ..self }
    }
}

impl Health {
    pub fn failure(&self) -> Option<&Problem> {
        if let Self::Failed(problem) = self { Some(problem) } else { None }
    }

    pub fn problem(&self) -> Option<&Problem> {
        if let Self::Waiting(problem) | Self::Failed(problem) = self { Some(problem) } else { None }
    }
}

/// What is remembered of the pods from one look to the next.
#[derive(Debug, Default)]
pub struct Memory {
    /// A container that is down after so many restarts is in a crash loop.
    pub restart_limit: u32,
    /// The restarts that are not held against a container, by the pod's uid and its own name.
    baseline_restarts: BTreeMap<(String, String), u64>,
    /// The uids of the pods that have been available.
    were_available: BTreeSet<String>,
}

impl Memory {
    pub fn new(restart_limit: u32) -> Self {
        Self { restart_limit, ..Self::default() }
    }

    /// Holds nothing against the pods of `workloads` that has happened so far.
    pub fn start_over(&mut self, workloads: &[Watched], fleet: &Fleet) {
        for pod in workloads.iter().flat_map(|workload| fleet.pods(&workload.key)) {
            self.were_available.remove(pod::uid(pod));
            for container in containers(pod) {
                self.baseline_restarts.insert(pod::container_key(pod, container), number(&container["restartCount"]));
            }
        }
    }
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0)
}

/// The worst health among `workloads`.
pub fn of_all(workloads: &[Watched], fleet: &Fleet, memory: &mut Memory) -> Health {
    workloads.iter().map(|workload| of_workload(workload, fleet, memory)).max().unwrap_or_default()
}

fn of_workload(workload: &Watched, fleet: &Fleet, memory: &mut Memory) -> Health {
    let key = &workload.key;
    if workload.pods.1 == 0 {
        return Health::Ready;
    }
    let Some(live) = fleet.workload(key) else {
        return Health::Waiting(Problem::of(key, format!("{key} is not in the cluster")));
    };
    let pods = fleet.current_pods(key);
    if let Some(text) = pods.iter().find_map(|pod| pod::failure(pod, memory)) {
        return Health::Failed(Problem::of(key, text));
    }
    let (available, needed) = (fleet.available(key), needed_pods(workload, fleet));
    let text = match is_updating(live).filter(|_| workload.rolls) {
        _ if available < needed => format!("{key} has {available} of {needed} pods ready"),
        Some((updated, all)) => format!("{key} has {updated} of {all} pods updated"),
        None => {
            memory.were_available.extend(pods.iter().filter(|pod| is_ready(pod)).map(|pod| pod::uid(pod).to_owned()));
            return Health::Ready;
        }
    };
    let refusal = pod::condition(live, "ReplicaFailure", "True").and_then(|condition| condition["message"].as_str());
    let reason = refusal.map(|text| clip(text, 300)).or_else(|| pods.iter().find_map(|pod| pod::delay(pod)));
    Health::Waiting(Problem::of(key, reason.map_or_else(|| text.clone(), |reason| format!("{text}; {reason}"))))
}

fn needed_pods(workload: &Watched, fleet: &Fleet) -> u32 {
    let (wanted, (min, _)) = (fleet.wanted(&workload.key), workload.pods);
    match (workload.is_autoscaled, workload.can_idle) {
        (false, _) => wanted,
        // KEDA goes to its idle count whatever its minimum is.
        (true, true) if workload.is_worker => min.min(wanted),
        // An HPA can ask for more pods at any time, and those may take their time.
        (true, _) => min.max(wanted.min(1)),
    }
}

/// While a workload replaces its pods: how many are of the new template, and how many there are.
pub fn is_updating(live: &Value) -> Option<(u64, u64)> {
    let status = &live["status"];
    let updated = number(&status["updatedReplicas"]).max(number(&status["updatedNumberScheduled"]));
    let all = number(&status["replicas"]).max(number(&status["currentNumberScheduled"]));
    let is_seen = number(&status["observedGeneration"]) >= number(&live["metadata"]["generation"]);
    (!is_seen || updated < all).then_some((updated, all))
}

/// Whether each of `workloads` that answers requests has an available pod.
pub fn can_serve(workloads: &[Watched], fleet: &Fleet) -> bool {
    let serves =
        |one: &&Watched| !one.is_worker && one.pods.1 > 0 && needed_pods(one, fleet) > 0 || is_scaled_away(one, fleet);
    workloads.iter().filter(serves).all(|workload| fleet.available(&workload.key) > 0)
}

/// Whether a server that is meant to have pods has been deleted, or scaled to zero by hand.
fn is_scaled_away(workload: &Watched, fleet: &Fleet) -> bool {
    !workload.is_worker && workload.pods.0 > 0 && !workload.can_idle && fleet.wanted(&workload.key) == 0
}

/// One of `workloads` that has yet to take a size which decides where requests go, or which its HPA has to enforce.
pub fn resizing(workloads: &[Watched], fleet: &Fleet) -> Option<Problem> {
    workloads.iter().filter(|workload| workload.can_scale).find_map(|workload| {
        let (key, (min, max)) = (&workload.key, workload.pods);
        fleet.workload(key)?;
        let wanted = fleet.wanted(key);
        let is_enforced = workload.has_minimum() && wanted > 0;
        // A size that a person has set is kept, so only our own is waited for.
        let most = if is_enforced || max == 0 { max } else { wanted };
        let running = fleet.pods(key).filter(|pod| pod::is_running(pod)).count() as u32;
        let text = match () {
            () if running > most && (max == 0 || workload.is_in_stack) => {
                format!("{key} still has {running} pods, and is to have {most}")
            }
            () if is_enforced && wanted < min => format!("the HPA of {key} has not yet raised it to {min} pods"),
            () => return None,
        };
        Some(Problem::of(key, text))
    })
}

/// A pod of one of `workloads` that is being stopped, and can still answer requests.
pub fn stopping(workloads: &[Watched], fleet: &Fleet) -> Option<Problem> {
    fleet.all_pods().filter(|pod| !pod::is_running(pod) && is_ready(pod)).find_map(|pod| {
        // A version that is tried again finds the pods of its deleted workload, which its Service selects too.
        let is_its = |one: &&Watched| {
            pod::is_labelled_like(pod, one) || fleet.pods(&one.key).any(|own| pod::uid(own) == pod::uid(pod))
        };
        let workload = workloads.iter().filter(|workload| !workload.is_worker).find(is_its)?;
        Some(Problem::of(&workload.key, format!("Pod/{} is still stopping", name(pod))))
    })
}

/// How a Job does, going by its `last` known state.
pub fn of_job(key: &Key, last: Option<&Value>, exists: bool) -> Health {
    let ended = |kinds: [&str; 2]| kinds.into_iter().find_map(|kind| pod::condition(last?, kind, "True"));
    if let Some(failed) = ended(["Failed", "FailureTarget"]) {
        let why = clip(failed["message"].as_str().unwrap_or_default(), 300);
        return Health::Failed(Problem::of(key, format!("{key} failed: {why}")));
    }
    if ended(["Complete", "SuccessCriteriaMet"]).is_some() || last.is_some_and(|job| job["spec"]["suspend"] == true) {
        return Health::Ready;
    }
    let text =
        if exists { format!("{key} has not ended") } else { format!("{key} is gone, and was not seen to succeed") };
    Health::Waiting(Problem::of(key, text))
}
