//! Pods for which the cluster has no room. That is no fault of their version.

use super::evidence::events;
use super::fleet::Fleet;
use super::pod;
use super::verdict::Problem;
use super::watched::Watched;
use crate::diagnostic::clip;
use crate::rollout::cluster::Cluster;

/// The scheduler's words for a node that would do if it were emptier.
const FULL_NODES: [&str; 5] = ["anti-affinity", "free ports", "Insufficient", "Too many pods", "topology spread"];

/// The reasons of the events by which a cluster autoscaler or Karpenter promises a node.
const NEW_NODES: [&str; 2] = ["TriggeredScaleUp", "Nominated"];

/// One of `workloads` that a quota or the other pods keep from starting, unless a node is on its way.
pub fn lack_of_room(cluster: &dyn Cluster, workloads: &[Watched], fleet: &Fleet) -> Option<Problem> {
    workloads.iter().find_map(|Watched { key, .. }| {
        let refusal = pod::condition(fleet.workload(key)?, "ReplicaFailure", "True");
        if let Some(why) = refusal.and_then(|one| one["message"].as_str()).filter(|why| why.contains("exceeded quota"))
        {
            return Some(Problem::of(key, format!("there is no room for {key}: {}", clip(why, 300))));
        }
        let (name, why) = fleet.current_pods(key).into_iter().find_map(|pod| {
            let why = pod::condition(pod, "PodScheduled", "False")?["message"].as_str()?;
            FULL_NODES.iter().any(|words| why.contains(words)).then_some((pod::name(pod), why))
        })?;
        let is_promised = events(cluster, &key.namespace).iter().any(|event| {
            event["involvedObject"]["name"] == name && NEW_NODES.iter().any(|reason| event["reason"] == *reason)
        });
        (!is_promised).then(|| Problem::of(key, format!("there is no room for {key}: {}", clip(why, 300))))
    })
}
