//! How workloads and Jobs do.

use serde_json::Value;

use super::fleet::Fleet;
use super::pod::{self, Restarts, is_ready, name, number};
use super::verdict::{Health, Problem};
use super::watched::Watched;
use crate::diagnostic::clip;
use crate::rollout::key::Key;

/// The worst health among `workloads`.
pub fn of_all(workloads: &[Watched], fleet: &Fleet, restarts: &mut Restarts) -> Health {
    workloads.iter().map(|workload| of_workload(workload, fleet, restarts)).max().unwrap_or_default()
}

fn of_workload(workload: &Watched, fleet: &Fleet, restarts: &mut Restarts) -> Health {
    let key = &workload.key;
    if workload.pods.1 == 0 {
        return Health::Ready;
    }
    let Some(live) = fleet.workload(key) else {
        return Health::Waiting(Problem::of(key, format!("{key} is not in the cluster")));
    };
    let pods = fleet.current_pods(key);
    if let Some(text) = pods.iter().find_map(|pod| pod::failure(pod, restarts)) {
        return Health::Failed(Problem::of(key, text));
    }
    pods.iter().filter(|pod| is_ready(pod) && fleet.available(key) > 0).for_each(|pod| restarts.note_available(pod));
    let (available, needed) = (fleet.available(key), needed_pods(workload, fleet));
    let text = match is_updating(live).filter(|_| workload.rolls) {
        _ if available < needed => format!("{key} has {available} of {needed} pods ready"),
        Some((updated, all)) => format!("{key} has {updated} of {all} pods updated"),
        None => return Health::Ready,
    };
    let refusal = pod::condition(live, "ReplicaFailure", "True").and_then(|condition| condition["message"].as_str());
    let reason = refusal.map(|text| clip(text, 300)).or_else(|| pods.iter().find_map(|pod| pod::delay(pod)));
    Health::Waiting(Problem::of(key, reason.map_or_else(|| text.clone(), |reason| format!("{text}; {reason}"))))
}

fn needed_pods(workload: &Watched, fleet: &Fleet) -> u32 {
    let (wanted, (min, _)) = (fleet.wanted(&workload.key), workload.pods);
    match (workload.autoscaler.is_some(), workload.can_idle) {
        (false, _) => wanted,
        // KEDA goes to its idle count whatever its minimum is.
        (true, true) if workload.is_worker => min.min(wanted),
        (true, true) => min.max(wanted.min(1)),
        // An HPA can ask for more pods at any time, and those may take their time.
        (true, false) => wanted.min(min.max(1)),
    }
}

/// While a workload replaces its pods: how many are of the new template, and how many there are.
fn is_updating(live: &Value) -> Option<(u64, u64)> {
    let status = &live["status"];
    let updated = number(&status["updatedReplicas"]).max(number(&status["updatedNumberScheduled"]));
    let all = number(&status["replicas"]).max(number(&status["currentNumberScheduled"]));
    let is_seen = number(&status["observedGeneration"]) >= number(&live["metadata"]["generation"]);
    (!is_seen || updated < all).then_some((updated, all))
}

/// One of `workloads` that answers requests, and has no available pod.
pub fn cannot_serve(workloads: &[Watched], fleet: &Fleet) -> Option<Problem> {
    let is_down = |one: &&Watched| one.serves() && !one.can_idle && fleet.available(&one.key) == 0;
    workloads.iter().find(is_down).map(|Watched { key, .. }| Problem::of(key, format!("{key} has no ready pod")))
}

/// One of `workloads` that still has a pod which is not being stopped.
pub fn running<'a>(workloads: impl IntoIterator<Item = &'a Watched>, fleet: &Fleet) -> Option<Problem> {
    let runs = |one: &&Watched| fleet.pods(&one.key).any(pod::is_running);
    workloads.into_iter().find(runs).map(|Watched { key, .. }| Problem::of(key, format!("{key} still has pods")))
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
