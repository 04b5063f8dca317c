//! Setting the size of a workload, and fitting PodDisruptionBudgets to it.

use serde_json::{Value, json};

use crate::diagnostic::Result;
use crate::kube::{Object, keys};
use crate::release::model::{PodRange, Workload, overlay};
use crate::yaml::{Node, Path};

/// Makes `workload` run within `range`, starting from its `kept` size if it has one. Under an autoscaler `replicas` is
/// written only where the chart writes it, or to park: taking it out of a manifest again sets the workload to one pod.
pub fn resize(objects: &mut [Object], workload: &Workload, range: PodRange, kept: Option<u32>) -> Result<()> {
    let ((min, max), own) = (range, workload.pods());
    if range == own && kept.is_none() {
        return Ok(());
    }
    let mut replicas = Some(max);
    let bounds = workload.autoscaler.and_then(|one| Some((one.position, objects[one.position].info.bounds?)));
    if let Some((autoscaler, bounds)) = bounds {
        let mut fields = Vec::new();
        if max == 0 {
            fields.extend(bounds.pause.map(|key| (Path::of("metadata.annotations").key(key), "0".into())));
        } else {
            replicas = kept.or(workload.replicas).map(|replicas| replicas.clamp(min, max));
            fields.extend((min != own.0).then(|| (Path::of(bounds.min.0), min.into())));
            fields.extend((max != own.1).then(|| (Path::of(bounds.max.0), max.into())));
        }
        overlay::put_on(&mut objects[autoscaler], keys::CHART_VALUES, fields)?;
    }
    let fields = replicas.map(|replicas| (Path::of("spec.replicas"), replicas.into()));
    overlay::put_on(&mut objects[workload.position], keys::CHART_VALUES, fields)
}

/// Lets all the pods of `budget` be evicted.
pub fn allow_evictions(budget: &mut Object) -> Result<()> {
    let field = match budget.root.text_at("spec.minAvailable") {
        Some(_) => (Path::of("spec.minAvailable"), 0.into()),
        None => (Path::of("spec.maxUnavailable"), "100%".into()),
    };
    overlay::put_on(budget, keys::CHART_VALUES, [field])
}

/// Keeps `budget` off the pods of every stack.
pub fn leave_out_stacks(budget: &mut Object) -> Result<()> {
    let own = budget.root.items_at("spec.selector.matchExpressions").iter().map(Node::to_json);
    let narrowed: Value = own.chain([json!({"key": keys::STACK_VERSION, "operator": "DoesNotExist"})]).collect();
    overlay::put_on(budget, keys::CHART_VALUES, [(Path::of("spec.selector.matchExpressions"), narrowed)])
}
