//! One look at some workloads and their pods.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::pod::{self, number};
use super::watched::Watched;
use crate::rollout::cluster::{Cluster, Failure};
use crate::rollout::key::Key;

/// Workloads as the cluster has them, with their ReplicaSets and pods.
#[derive(Debug, Default)]
pub struct Fleet {
    workloads: BTreeMap<Key, Value>,
    /// ReplicaSets, by the uid of their controller.
    replica_sets: FxHashMap<String, Vec<Value>>,
    /// Pods, by the uid of their controller.
    pods: FxHashMap<String, Vec<Value>>,
}

impl Fleet {
    /// Looks at `watched`, with one request for each kind and namespace, however many workloads there are.
    pub fn read<'a>(cluster: &dyn Cluster, watched: impl Iterator<Item = &'a Watched>) -> Result<Self, Failure> {
        let mut lists: BTreeMap<Key, Vec<&Map<String, Value>>> = BTreeMap::new();
        let mut wanted = BTreeSet::new();
        for Watched { key, labels, pod_labels, .. } in watched {
            wanted.insert(key);
            lists.entry(key.without_name()).or_default().push(labels);
            lists.entry(Key::new("v1", "Pod", &key.namespace, "")).or_default().push(pod_labels);
            if key.kind == "Deployment" {
                lists.entry(Key::new("apps/v1", "ReplicaSet", &key.namespace, "")).or_default().push(pod_labels);
            }
        }
        let mut fleet = Self::default();
        for (like, labels) in lists {
            for object in cluster.list(&like, &common_selector(&labels))? {
                let key = Key { name: pod::name(&object).into(), ..like.clone() };
                fleet.add(wanted.contains(&key).then_some(key), &like.kind, object);
            }
        }
        Ok(fleet)
    }

    /// Takes in an object of this `kind`, which is a workload if it has a `key`.
    pub(super) fn add(&mut self, key: Option<Key>, kind: &str, object: Value) {
        let owners = object["metadata"]["ownerReferences"].as_array().into_iter().flatten();
        let controller = owners.filter(|owner| owner["controller"] == true).find_map(|owner| owner["uid"].as_str());
        // A bare pod is its own workload.
        let controller = controller.unwrap_or(pod::uid(&object)).to_owned();
        if let Some(key) = key {
            self.workloads.insert(key, object.clone());
        }
        match kind {
            "Pod" => self.pods.entry(controller).or_default().push(object),
            "ReplicaSet" => self.replica_sets.entry(controller).or_default().push(object),
            _ => {}
        }
    }

    pub fn workload(&self, key: &Key) -> Option<&Value> {
        self.workloads.get(key)
    }

    pub fn replica_sets(&self, key: &Key) -> &[Value] {
        self.workload(key).and_then(|live| self.replica_sets.get(pod::uid(live))).map_or(&[], Vec::as_slice)
    }

    /// All pods of a workload.
    pub fn pods(&self, key: &Key) -> impl Iterator<Item = &Value> {
        let controllers = self.workload(key).into_iter().chain(self.replica_sets(key));
        controllers.filter_map(|controller| self.pods.get(pod::uid(controller))).flatten()
    }

    /// Every pod that was found, whoever has made it.
    pub fn all_pods(&self) -> impl Iterator<Item = &Value> {
        self.pods.values().flatten()
    }

    /// The `pod-template-hash` of a Deployment's newest ReplicaSet.
    pub fn template_hash(&self, key: &Key) -> Option<&str> {
        let revision = |set: &&Value| {
            set["metadata"]["annotations"]["deployment.kubernetes.io/revision"].as_str()?.parse::<u64>().ok()
        };
        self.replica_sets(key).iter().max_by_key(revision)?["metadata"]["labels"]["pod-template-hash"].as_str()
    }

    /// The running pods of a workload's present template.
    pub fn current_pods(&self, key: &Key) -> Vec<&Value> {
        let Some(live) = self.workload(key) else { return Vec::new() };
        // Until the controller has seen a new template, the newest pods are still those of the old one.
        let seen = live["status"]["observedGeneration"].as_u64();
        let is_stale = seen.is_some_and(|seen| seen < number(&live["metadata"]["generation"]));
        let mark = match key.kind.as_str() {
            "Deployment" => self.template_hash(key).map(|hash| ("pod-template-hash", hash)),
            "StatefulSet" => live["status"]["updateRevision"].as_str().map(|hash| ("controller-revision-hash", hash)),
            _ => live["metadata"]["annotations"]["deprecated.daemonset.template.generation"]
                .as_str()
                .map(|generation| ("pod-template-generation", generation)),
        };
        let is_current = |pod: &&Value| mark.is_none_or(|(label, value)| pod["metadata"]["labels"][label] == value);
        self.pods(key).filter(|pod| pod::is_running(pod) && !is_stale).filter(is_current).collect()
    }

    /// Those of them that are ready.
    pub fn ready_pods(&self, key: &Key) -> Vec<&Value> {
        self.current_pods(key).into_iter().filter(|pod| pod::is_ready(pod)).collect()
    }

    /// How many pods of a workload are available, which honours `minReadySeconds`.
    pub fn available(&self, key: &Key) -> u32 {
        let Some(live) = self.workload(key) else { return 0 };
        let status = &live["status"];
        let ready = self.pods(key).filter(|pod| pod::is_running(pod) && pod::is_ready(pod)).count() as u64;
        let available = match key.kind.as_str() {
            "Pod" => ready,
            // The status lags behind a pod that has just been deleted.
            "Deployment" | "StatefulSet" | "ReplicaSet" | "ReplicationController" => {
                ready.min(number(&status["availableReplicas"]))
            }
            "DaemonSet" => ready.min(number(&status["numberAvailable"])),
            // Kinds that Kubernetes does not have report readiness in ways of their own.
            _ if pod::is_ready(live) => self.wanted(key).into(),
            _ => status["availableReplicas"].as_u64().unwrap_or(number(&status["readyReplicas"])),
        };
        available as u32
    }

    /// How many pods a workload is to have now.
    pub fn wanted(&self, key: &Key) -> u32 {
        self.workload(key).map_or(0, |live| {
            live["spec"]["replicas"].as_u64().or(live["status"]["desiredNumberScheduled"].as_u64()).unwrap_or(1) as u32
        })
    }
}

/// The selector of the labels that all these sets have in common, so that a list holds little else.
fn common_selector(sets: &[&Map<String, Value>]) -> String {
    // A label such as the chart's version changes while the old objects are still of interest.
    const STABLE: [&str; 4] = ["app.kubernetes.io/instance", "app.kubernetes.io/name", "release", "app"];
    let common = STABLE.into_iter().filter_map(|key| {
        let value = sets.first()?.get(key)?.as_str()?;
        sets.iter().all(|set| set.get(key).is_some_and(|own| own == value)).then(|| format!("{key}={value}"))
    });
    common.collect::<Vec<_>>().join(",")
}
