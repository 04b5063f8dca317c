//! What a pod's status says.

use std::collections::BTreeMap;

use serde_json::Value;

use super::watched::Watched;
use crate::diagnostic::{clip, count};

/// Reasons for which a container waits, and will go on waiting.
const IMAGE_FAILURES: [&str; 3] = ["ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"];

/// What is remembered of the pods from one look to the next.
#[derive(Debug, Default)]
pub struct Restarts {
    /// A container that is down after so many restarts is in a crash loop.
    limit: u32,
    /// The restarts that are not held against a container, by the pod's uid and its own name.
    forgiven: BTreeMap<(String, String), u64>,
    /// For the uid of each pod that has been available: how often its containers had restarted by then.
    pub available: BTreeMap<String, u64>,
}

impl Restarts {
    pub fn new(limit: u32, available: BTreeMap<String, u64>) -> Self {
        Self { limit, available, forgiven: BTreeMap::new() }
    }

    /// Holds nothing against `pod` that has happened so far.
    pub fn forgive(&mut self, pod: &Value) {
        self.available.remove(uid(pod));
        for container in containers(pod) {
            self.forgiven.insert(container_key(pod, container), number(&container["restartCount"]));
        }
    }

    pub(super) fn note_available(&mut self, pod: &Value) {
        self.available.entry(uid(pod).into()).or_insert(restarts(pod));
    }
}

pub fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0)
}

fn restarts(pod: &Value) -> u64 {
    containers(pod).map(|container| number(&container["restartCount"])).sum()
}

pub fn name(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap_or_default()
}

pub fn uid(object: &Value) -> &str {
    object["metadata"]["uid"].as_str().unwrap_or_default()
}

pub fn condition<'a>(object: &'a Value, kind: &str, status: &str) -> Option<&'a Value> {
    object["status"]["conditions"].as_array()?.iter().find(|one| one["type"] == kind && one["status"] == status)
}

pub fn is_ready(pod: &Value) -> bool {
    condition(pod, "Ready", "True").is_some()
}

/// Whether the cluster still means to run it, as against having evicted or deleted it.
pub fn is_running(pod: &Value) -> bool {
    pod["metadata"]["deletionTimestamp"].is_null()
        && !matches!(pod["status"]["phase"].as_str(), Some("Failed" | "Succeeded"))
        && condition(pod, "DisruptionTarget", "True").is_none()
}

/// The statuses of its containers.
pub fn containers(pod: &Value) -> impl Iterator<Item = &Value> {
    ["initContainerStatuses", "containerStatuses"]
        .into_iter()
        .filter_map(|list| pod["status"][list].as_array())
        .flatten()
}

fn container_key(pod: &Value, container: &Value) -> (String, String) {
    (uid(pod).into(), container["name"].as_str().unwrap_or_default().into())
}

fn explained(reason: &str, state: &Value) -> String {
    let message = state["message"].as_str().map(|message| clip(message.trim().lines().last().unwrap_or_default(), 300));
    message.map_or_else(|| reason.to_owned(), |message| format!("{reason}: {message}"))
}

/// Why a running pod will never serve, or no longer does.
pub fn failure(pod: &Value, memory: &Restarts) -> Option<String> {
    let pod_name = name(pod);
    let down = containers(pod).filter(|container| container["ready"] != true).find_map(|container| {
        let (key, state) = (container_key(pod, container), &container["state"]);
        let name = &key.1;
        if let Some(reason) = state["waiting"]["reason"].as_str().filter(|reason| IMAGE_FAILURES.contains(reason)) {
            let why = explained(reason, &state["waiting"]);
            return Some(format!("Pod/{pod_name} cannot get the image of container {name}: {why}"));
        }
        let end = if state.get("running").is_none() { last_end(container) } else { None };
        // An init container that has done its work is not ready either.
        let is_done = state["terminated"]["exitCode"] == 0 && is_ready(pod);
        if memory.available.contains_key(&key.0) && !is_done {
            let why = end.unwrap_or_else(|| format!("the readiness probe of container {name} does not pass"));
            return Some(format!("Pod/{pod_name} stopped being ready: {why}"));
        }
        let baseline = memory.forgiven.get(&key).copied().unwrap_or(0);
        let restarts = number(&container["restartCount"]).saturating_sub(baseline);
        let end = end.filter(|_| restarts >= memory.limit.into())?;
        Some(format!("Pod/{pod_name} is in a crash loop (CrashLoopBackOff): {end}"))
    });
    down.or_else(|| {
        let crashes = restarts(pod).checked_sub(*memory.available.get(uid(pod))?).filter(|crashes| *crashes > 0)?;
        let end = containers(pod).filter(|container| container["restartCount"] != 0).find_map(last_end);
        let times = count(crashes as usize, "time");
        Some(format!("Pod/{pod_name} has restarted {times} since it was ready: {}", end.unwrap_or_default()))
    })
}

/// How a container has ended last.
fn last_end(container: &Value) -> Option<String> {
    let end = container["state"].get("terminated").or(container["lastState"].get("terminated"))?;
    let how = format!("{}, exit code {}", end["reason"].as_str().unwrap_or("Error"), end["exitCode"]);
    Some(format!("container {} ended with {}", container["name"].as_str()?, explained(&how, end)))
}

/// The number of the port that a container of `pod` has under this name or number.
pub fn port(pod: &Value, wanted: &str) -> Option<u16> {
    wanted
        .parse()
        .ok()
        .or_else(|| ports(pod).find(|port| port["name"] == wanted)?["containerPort"].as_u64()?.try_into().ok())
}

/// The ports that its containers declare.
pub fn ports(pod: &Value) -> impl Iterator<Item = &Value> {
    let containers = ["containers", "initContainers"].into_iter().filter_map(|list| pod["spec"][list].as_array());
    containers.flatten().filter_map(|container| container["ports"].as_array()).flatten()
}

/// Why a pod is not ready yet.
pub fn delay(pod: &Value) -> Option<String> {
    if is_ready(pod) {
        return None;
    }
    let unscheduled = condition(pod, "PodScheduled", "False").map(|condition| explained("is not scheduled", condition));
    let waiting = containers(pod).find_map(|container| {
        let state = &container["state"]["waiting"];
        Some(explained(&format!("waits with {}", state["reason"].as_str()?), state))
    });
    let is_running = containers(pod).any(|container| container["state"]["running"].is_object());
    let running = is_running.then(|| "runs, but its readiness probe does not pass".to_owned());
    Some(format!("Pod/{} {}", name(pod), unscheduled.or(waiting).or(running)?))
}

/// Whether `pod` is in the namespace of `workload`, and has all the labels of its template.
pub fn is_labelled_like(pod: &Value, workload: &Watched) -> bool {
    let (metadata, labels) = (&pod["metadata"], &workload.pod_labels);
    metadata["namespace"] == workload.key.namespace.as_str()
        && !labels.is_empty()
        && labels.iter().all(|(key, value)| metadata["labels"][key] == *value)
}
