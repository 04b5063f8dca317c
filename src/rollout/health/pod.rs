//! What a pod's status says.

use serde_json::Value;

use super::{Memory, number};
use crate::diagnostic::clip;
use crate::rollout::course::stage::Watched;

/// Reasons for which a container waits, and will go on waiting.
const IMAGE_FAILURES: [&str; 3] = ["ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"];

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

pub fn container_key(pod: &Value, container: &Value) -> (String, String) {
    (uid(pod).into(), container["name"].as_str().unwrap_or_default().into())
}

fn explained(reason: &str, state: &Value) -> String {
    let message = state["message"].as_str().map(|message| clip(message.trim().lines().last().unwrap_or_default(), 300));
    message.map_or_else(|| reason.to_owned(), |message| format!("{reason}: {message}"))
}

/// Why a running pod will never serve, or no longer does.
pub fn failure(pod: &Value, memory: &Memory) -> Option<String> {
    let pod_name = name(pod);
    containers(pod).filter(|container| container["ready"] != true).find_map(|container| {
        let (key, state) = (container_key(pod, container), &container["state"]);
        let name = &key.1;
        if let Some(reason) = state["waiting"]["reason"].as_str().filter(|reason| IMAGE_FAILURES.contains(reason)) {
            let why = explained(reason, &state["waiting"]);
            return Some(format!("Pod/{pod_name} cannot get the image of container {name}: {why}"));
        }
        let end = state.get("terminated").or(container["lastState"].get("terminated")).map(|end| {
            let how = format!("{}, exit code {}", end["reason"].as_str().unwrap_or("Error"), end["exitCode"]);
            format!("container {name} ended with {}", explained(&how, end))
        });
        let end = end.filter(|_| state.get("running").is_none());
        if memory.were_available.contains(&key.0) {
            let why = end.unwrap_or_else(|| format!("the readiness probe of container {name} does not pass"));
            return Some(format!("Pod/{pod_name} stopped being ready: {why}"));
        }
        let baseline = memory.baseline_restarts.get(&key).copied().unwrap_or(0);
        let restarts = number(&container["restartCount"]).saturating_sub(baseline);
        let end = end.filter(|_| restarts >= memory.restart_limit.into())?;
        Some(format!("Pod/{pod_name} is in a crash loop (CrashLoopBackOff): {end}"))
    })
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
