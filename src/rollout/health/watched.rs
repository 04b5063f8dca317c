//! The workloads whose pods are looked at.

use serde_json::{Map, Value};

use crate::kube::{Extensions, Identity, Index, Object, Purpose, Update, service};
use crate::release::model::PodRange;
use crate::release::{Version, Workload};
use crate::rollout::key::Key;
use crate::rollout::manifest::Manifest;
use crate::yaml::Node;

/// A workload whose pods are looked at.
#[derive(Debug, Clone)]
pub struct Watched {
    pub key: Key,
    /// Its identity without a version.
    pub base: Identity,
    pub stacks: Vec<Version>,
    /// The fewest and the most pods that it is to have.
    pub pods: PodRange,
    /// The `replicas` in its manifest.
    pub replicas: Option<u32>,
    pub can_scale: bool,
    pub is_worker: bool,
    /// Its HPA or ScaledObject.
    pub autoscaler: Option<Key>,
    /// Whether that can go below its minimum, as KEDA does.
    pub can_idle: bool,
    /// Whether a new template replaces its running pods.
    pub rolls: bool,
    pub labels: Map<String, Value>,
    pub pod_labels: Map<String, Value>,
}

impl Watched {
    /// `object` as a workload of one pod.
    pub fn of(object: &Object, namespace: &str) -> Self {
        let rolls = object.info.update == Update::Rolls
            && object.root.text_at("spec.updateStrategy.type") != Some("OnDelete")
            && object.root.number_at("spec.updateStrategy.rollingUpdate.partition").unwrap_or(0) == 0;
        Self {
            key: Key::of(object, namespace),
            base: object.base_identity(),
            stacks: Version::all_of(object),
            pods: (1, 1),
            replicas: None,
            can_scale: false,
            is_worker: true,
            autoscaler: None,
            can_idle: false,
            rolls,
            labels: labels(&object.root),
            pod_labels: object.templates().next().map(|(_, template)| labels(template)).unwrap_or_default(),
        }
    }

    /// The workloads of `manifest` that keep running.
    pub fn all(manifest: &Manifest, extensions: &Extensions) -> Vec<Self> {
        let objects = manifest.objects();
        let index = Index::new(objects, extensions);
        let watched = |workload: &Workload| Self {
            pods: workload.pods(),
            replicas: workload.replicas,
            can_scale: workload.can_scale,
            is_worker: workload.is_worker || has_only_metrics(objects, &index, workload.position),
            autoscaler: workload.autoscaler.map(|one| manifest.keys()[one.position].clone()),
            can_idle: workload.autoscaler.and_then(|one| objects[one.position].info.bounds?.pause).is_some(),
            ..Self::of(&objects[workload.position], manifest.namespace())
        };
        Workload::all(objects, &index).iter().map(watched).collect()
    }

    /// Whether it has pods that answer requests.
    pub fn serves(&self) -> bool {
        !self.is_worker && self.pods.1 > 0
    }
}

fn labels(holder: &Node) -> Map<String, Value> {
    let labels = holder.at("metadata.labels").into_iter().flat_map(Node::entries);
    labels.map(|(key, value)| (key.to_owned(), value.to_json())).collect()
}

/// Whether no Service of the workload at `position` is for anything but Prometheus.
fn has_only_metrics(objects: &[Object], index: &Index, position: usize) -> bool {
    let selecting = index.to(position).filter(|link| link.purpose == Purpose::Selects).map(|link| &objects[link.from]);
    selecting.filter(|one| one.is("Service")).all(|one| {
        let ports = one.root.items_at("spec.ports");
        let is_for_metrics = |port: &Node| port.text_at("name").is_some_and(service::is_for_metrics);
        let is_named_so = one.base_name().ends_with("-metrics") && one.base_name() != objects[position].base_name();
        !ports.is_empty() && (is_named_so || ports.iter().all(is_for_metrics))
    })
}
