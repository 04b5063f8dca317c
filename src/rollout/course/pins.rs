//! Pinning a Service to the running pods of one Deployment, by their `pod-template-hash`. The chart's selectors match a
//! stack's pods too, and a Service cannot select a label's absence.

use serde_json::Value;

use crate::diagnostic::Result;
use crate::kube::{Extensions, IdentityMap, Index, Object, StackRole, keys};
use crate::release::edit::sizes::leave_out_stacks;
use crate::release::model::{Copies, generated, overlay};
use crate::rollout::record::{Intent, Way};
use crate::yaml::Path;

/// The label by which a Deployment tells the pods of its templates apart.
pub const HASH: &str = "pod-template-hash";

/// The positions of the original Services that a stack has a copy of, or whose selectors reach a stack's pods.
pub fn affected(objects: &[Object], index: &Index) -> Vec<usize> {
    let copies = Copies::among(objects);
    let is_affected = |&service: &usize| {
        copies.exist_of(&objects[service].identity())
            || index.workloads_of(objects, service).any(|workload| objects[workload].stack().is_some())
    };
    (0..objects.len())
        .filter(|&one| objects[one].is("Service") && objects[one].stack().is_none())
        .filter(is_affected)
        .collect()
}

/// The chart's own workloads behind a Service.
pub fn behind(objects: &[Object], index: &Index, service: usize) -> Vec<usize> {
    let is_own = |one: &Object| one.is_shared() && one.annotation(keys::LEFT_OVER).is_none();
    index.workloads_of(objects, service).filter(|&workload| is_own(&objects[workload])).collect()
}

/// The Deployment that a Service can be pinned to.
pub fn target(objects: &[Object], index: &Index, service: usize) -> Option<usize> {
    match behind(objects, index, service)[..] {
        [only] if objects[only].is("Deployment") => Some(only),
        _ => None,
    }
}

/// Pins each Service, and pauses its Deployment, so that a `kubectl rollout restart` cannot empty the Service.
pub fn pin(objects: &mut [Object], pins: &[(usize, usize)]) -> Result<()> {
    for &(service, deployment) in pins {
        objects[service].set(&Path::of("spec.selector").key(HASH), &"".into())?;
        objects[deployment].set(&Path::of("spec.paused"), &true.into())?;
    }
    Ok(())
}

/// Keeps the chart's PodDisruptionBudgets off the stack's pods, since two on one pod stop its eviction.
pub fn narrow_budgets(objects: &mut [Object], index: &Index) -> Result<()> {
    for budget in 0..objects.len() {
        let is_own = objects[budget].info.role == StackRole::DisruptionBudget && objects[budget].stack().is_none();
        if is_own && index.workloads_of(objects, budget).any(|workload| objects[workload].stack().is_some()) {
            leave_out_stacks(&mut objects[budget])?;
        }
    }
    Ok(())
}

/// Whether `object` only holds a name.
pub fn is_placeholder(object: &Object) -> bool {
    object.annotation(keys::GENERATED) == Some(generated::PLACEHOLDER)
}

/// Makes a revision of `objects` one after which any plain upgrade or rollback takes back what the steps have written.
pub fn prepare(objects: &mut Vec<Object>, goal: &[Object], intent: &Intent, extensions: &Extensions) -> Result<()> {
    let (index, in_goal) = (Index::new(objects, extensions), IdentityMap::among(goal, |_| true));
    for service in affected(objects, &index) {
        if let Some(deployment) =
            target(objects, &index, service).filter(|&one| objects[one].root.at("spec.paused").is_none())
        {
            overlay::put_on(&mut objects[deployment], keys::CHART_VALUES, [(Path::of("spec.paused"), false.into())])?;
        }
        // A client-side upgrade removes only the keys that the revision before it names. Server-side, null would be "".
        let later = in_goal.find(&objects[service].identity()).and_then(|later| goal[later].root.at("spec.selector"));
        let later = later.into_iter().flat_map(|selector| selector.entries()).map(|(key, _)| key);
        let mut paths: Vec<Path> = later
            .filter(|key| *key != keys::STACK_VERSION)
            .chain([HASH, keys::STACK_VERSION])
            .map(|key| Path::of("spec.selector").key(key))
            .collect();
        paths.retain(|path| !intent.is_server_side && objects[service].root.lookup(path).is_none());
        overlay::put_on(&mut objects[service], keys::CHART_VALUES, paths.into_iter().map(|path| (path, Value::Null)))?;
    }
    // A Deployment that is paused from the start makes no pods.
    let present = IdentityMap::among(objects, |_| true);
    let missing = goal.iter().filter(|one| one.is("Deployment") && present.find(&one.identity()).is_none());
    for deployment in missing.filter(|_| intent.way != Way::ToStacks) {
        let mut placeholder = deployment.clone();
        placeholder.set(&Path::of("spec.paused"), &true.into())?;
        placeholder.annotate(keys::GENERATED, generated::PLACEHOLDER)?;
        objects.push(placeholder);
    }
    Ok(())
}
