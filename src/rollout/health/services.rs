//! Whether the Services that a route splits to have found their pods. Their EndpointSlices can be a second or more
//! behind the pods' own status, and until then a router answers their share of the requests with 503.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fleet::Fleet;
use super::verdict::{Health, Problem};
use crate::rollout::cluster::{Cluster, Failure};
use crate::rollout::key::Key;

/// The label by which an EndpointSlice names its Service.
const SERVICE_NAME: &str = "kubernetes.io/service-name";

/// Whether each Service of `routed` has a ready endpoint, if the workload beside it has an available pod.
pub fn of_services(routed: &[(Key, Key)], fleet: &Fleet, cluster: &dyn Cluster) -> Result<Health, Failure> {
    let has_pods = routed.iter().filter(|(_, workload)| fleet.available(workload) > 0);
    let mut empty: BTreeSet<&Key> = has_pods.map(|(service, _)| service).collect();
    for namespace in BTreeSet::from_iter(empty.iter().copied().map(|service| &service.namespace)) {
        let slices = match cluster.list(&Key::new("discovery.k8s.io/v1", "EndpointSlice", namespace, ""), SERVICE_NAME)
        {
            // An account that may not look is no reason to stop a rollout.
            Err(Failure { code: 403, .. }) => return Ok(Health::Ready),
            slices => slices?,
        };
        for slice in slices.iter().filter(|slice| has_ready_endpoint(slice)) {
            let name = slice["metadata"]["labels"][SERVICE_NAME].as_str().unwrap_or_default();
            empty.remove(&Key::new("v1", "Service", namespace, name));
        }
    }
    let waiting = |service: &&Key| Health::Waiting(Problem::new(format!("{service} has no ready endpoint")));
    Ok(empty.first().map(waiting).unwrap_or_default())
}

fn has_ready_endpoint(slice: &Value) -> bool {
    // One that does not say is ready.
    slice["endpoints"].as_array().into_iter().flatten().any(|endpoint| endpoint["conditions"]["ready"] != false)
}
