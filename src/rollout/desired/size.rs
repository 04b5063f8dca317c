//! The size of one workload, and the limits of its autoscaler.

use serde_json::Value;

use super::field::{Field, Role};
use crate::kube::{Object, keys};
use crate::release::model::PodRange;
use crate::rollout::health::Watched;
use crate::rollout::key::Key;

/// How many pods a workload may have.
#[derive(Debug, Clone)]
pub struct Size {
    pub workload: Watched,
    /// The range that its `replicas` is kept in.
    pub range: PodRange,
    /// What it is given if it has none. An HPA leaves it at zero for ever.
    pub wakes_to: u32,
}

impl Size {
    /// The size that the `pods` of `workload` say.
    pub fn exact(workload: &Watched) -> Self {
        let (min, max) = workload.pods;
        // KEDA starts the pods by itself.
        let min = if workload.can_idle { 0 } else { min };
        Self { workload: workload.clone(), range: (min, max), wakes_to: min }
    }

    /// The `replicas` for a workload that has `present`.
    pub fn replicas(&self, present: u32) -> u32 {
        let (min, max) = self.range;
        if present == 0 { self.wakes_to } else { present.clamp(min.min(max), max) }
    }
}

/// The fields by which `autoscaler` keeps its workload within `range`.
pub fn limits(key: &Key, autoscaler: &Object, (min, max): PodRange) -> Vec<Field> {
    let Some(bounds) = autoscaler.info.bounds else { return Vec::new() };
    let mut fields = Vec::new();
    if let Some(pause) = bounds.pause {
        let is_the_charts =
            autoscaler.annotation(pause).is_some() && autoscaler.annotation(keys::CHART_VALUES).is_none();
        let value = if max == 0 { "0".into() } else { Value::Null };
        fields
            .extend((!is_the_charts).then(|| Field::new(Role::Other, key, &["metadata", "annotations", pause], value)));
    }
    if max > 0 {
        for ((path, default), pods) in [(bounds.min, min), (bounds.max, max)] {
            let is_implied = pods == default && autoscaler.root.at(path).is_none();
            let value = if is_implied { Value::Null } else { pods.into() };
            let path: Vec<&str> = path.split('.').collect();
            fields.push(Field { default: default.into(), ..Field::new(Role::Other, key, &path, value) });
        }
    }
    fields
}

/// Whether `autoscaler` goes by memory. Every further pod adds to that, so it would feed on a canary that it counts.
pub fn scales_on_memory(autoscaler: &Object) -> bool {
    let metrics = autoscaler.root.items_at("spec.metrics").iter();
    let resources =
        metrics.flat_map(|metric| ["resource.name", "containerResource.name"].map(|path| metric.text_at(path)));
    let triggers = autoscaler.root.items_at("spec.triggers").iter().map(|trigger| trigger.text_at("type"));
    resources.chain(triggers).any(|name| name == Some("memory"))
}
