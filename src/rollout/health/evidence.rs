//! The log lines and the warning events that explain a failure. Whatever cannot be read is left out.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fleet::Fleet;
use super::pod;
use crate::diagnostic::clip;
use crate::rollout::cluster::Cluster;
use crate::rollout::key::Key;

const MOST_EVENTS: usize = 8;
const MOST_PODS: usize = 6;

/// The last `lines` of each failing container in one pod of `workload`, whose others will say the same, and its events.
pub fn evidence(cluster: &dyn Cluster, workload: &Key, fleet: &Fleet, lines: u32) -> Vec<String> {
    let mut evidence = Vec::new();
    for pod in fleet.current_pods(workload).into_iter().chain(fleet.pods(workload)).take(MOST_PODS) {
        if evidence.is_empty() && lines > 0 {
            let key = Key::new("v1", "Pod", &workload.namespace, pod::name(pod));
            evidence
                .extend(pod::containers(pod).filter_map(|container| log(cluster, &key, container, lines)).flatten());
        }
    }
    let involved = fleet.pods(workload).chain(fleet.replica_sets(workload)).map(pod::name);
    let names: BTreeSet<&str> = involved.chain([workload.name.as_str()]).collect();
    let mut reasons = BTreeSet::new();
    for event in events(cluster, &workload.namespace).iter().rev().filter(|event| event["type"] == "Warning") {
        let [kind, name] = ["kind", "name"].map(|field| event["involvedObject"][field].as_str().unwrap_or_default());
        let [reason, message] = ["reason", "message"].map(|field| event[field].as_str().unwrap_or_default());
        if names.contains(name) && reasons.len() < MOST_EVENTS && reasons.insert(reason.to_owned()) {
            evidence.push(format!("event of {kind}/{name}: {}: {message}", clip(reason, 63)));
        }
    }
    evidence
}

/// The events of a namespace.
pub(super) fn events(cluster: &dyn Cluster, namespace: &str) -> Vec<Value> {
    cluster.list(&Key::new("v1", "Event", namespace, ""), "").unwrap_or_default()
}

fn log(cluster: &dyn Cluster, pod: &Key, container: &Value, lines: u32) -> Option<Vec<String>> {
    let name = container["name"].as_str()?;
    let end = container["state"].get("terminated");
    // A container that has only just been started again has not logged its crash yet.
    let has_crashed = end.is_none() && container["lastState"].get("terminated").is_some();
    if (container["ready"] == true && !has_crashed) || end.is_some_and(|end| end["exitCode"] == 0) {
        return None;
    }
    let read = |previous| cluster.logs(pod, name, previous, lines).ok().filter(|log| !log.trim().is_empty());
    let log = read(has_crashed).or_else(|| read(!has_crashed))?;
    let title = format!("the log of container {name} in {pod}:");
    Some([title].into_iter().chain(log.lines().map(|line| format!("  {line}"))).collect())
}
