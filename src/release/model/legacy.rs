//! Reading what older versions of stackstamp stored.

use super::fault::Fault;
use super::generated;
use super::routes::{policy_target, policy_targets};
use super::version::{Stacks, Version, by_base_name};
use super::workloads::shared_holders;
use crate::diagnostic::Result;
use crate::kube::{Extensions, Identity, IdentityMap, Index, LabelSelector, Link, Object, StackRole, keys};
use crate::yaml::{Node, Path};

/// The fault that stackstamp 0.2 stored as this sentence.
pub fn fault(sentence: &str) -> Option<Fault> {
    let (before, rest) = sentence.split_once("Service/")?;
    let (service, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    let service = service.to_owned();
    let after = |start: &str| rest.strip_prefix(start).map(str::to_owned);
    match (before, rest) {
        ("there is no ", _) => Some(Fault::NoService { service }),
        ("the workloads behind ", _) => Some(Fault::NoRunningPods { service }),
        (_, "selects no pods") => Some(Fault::SelectsNothing { service }),
        _ if rest.starts_with("has no port ") => Some(Fault::NoPort { service, port: after("has no port ")? }),
        _ if rest.starts_with("has no pods ") => {
            Some(Fault::EmptySubset { service, subset: after("has no pods in subset ")? })
        }
        _ => Some(Fault::WrongTargetPort { service, port: after("sends to port ")?.split_once(',')?.0.to_owned() }),
    }
}

/// Whether a shared workload stands beside a stack's workload of the same name.
pub fn is_moving(objects: &[Object]) -> bool {
    let successors = by_base_name(objects, Object::is_workload);
    objects
        .iter()
        .any(|object| object.is_workload() && object.stack().is_none() && successors.find(&object.identity()).is_some())
}

/// stackstamp 0.1 left the old workloads their autoscalers and PodDisruptionBudgets during a move, and withheld the
/// stack's. Gives such a stack copies of the old ones, so that it can be switched to without a render.
pub fn add_withheld(objects: &mut Vec<Object>, extensions: &Extensions) -> Result<()> {
    let (stacks, index) = (Stacks::of(&*objects), Index::new(objects, extensions));
    let mut added = Vec::new();
    for version in stacks.versions() {
        // The stand-ins of a rollout also stand beside old workloads, but are meant to have no autoscaler.
        let members = by_base_name(objects, |object| version.holds(object) && !generated::is_generated(object));
        let successor = |workload: usize| members.find(&objects[workload].identity());
        let old = (0..objects.len())
            .filter(|&at| objects[at].is_workload() && objects[at].stack().is_none() && successor(at).is_some());
        for position in shared_holders(objects, &index, old, &[StackRole::Autoscaler, StackRole::DisruptionBudget]) {
            let model = &objects[position];
            let is_whole = index
                .workloads_of(objects, position)
                .all(|one| objects[one].stack().is_some() || successor(one).is_some());
            let is_vertical = model.info.role == StackRole::Autoscaler && model.info.bounds.is_none();
            let is_current = is_vertical
                || model.annotation(keys::CHART_VALUES).is_some()
                || members.find(&model.identity()).is_some();
            // If the newest stack has the workload, the shared one is no longer in the chart.
            if is_whole
                && !is_current
                && stacks.newest().is_some_and(|newest| succeeds_all(objects, &index, position, newest))
            {
                let mut copy = model.clone();
                let renames = index.from(position).filter_map(|link| Some((link, objects[successor(link.to)?].name())));
                Link::retarget(&mut copy, renames.filter(|(link, _)| !link.path.0.is_empty()).collect())?;
                added.push(into_member(copy, version, &stacks)?);
            }
        }
    }
    objects.extend(added);
    Ok(())
}

fn succeeds_all(objects: &[Object], index: &Index, holder: usize, version: &Version) -> bool {
    let has_successor =
        |id: Identity| objects.iter().any(|object| version.holds(object) && object.base_identity() == id);
    index
        .workloads_of(objects, holder)
        .all(|one| objects[one].stack().is_some() || has_successor(objects[one].identity()))
}

fn into_member(mut object: Object, version: &Version, stacks: &Stacks) -> Result<Object> {
    version.rename(&mut object)?;
    version.enrol(&mut object, stacks.revision(version).unwrap_or_default())?;
    if let Some(selector) = LabelSelector::label_path(&object, keys::STACK_VERSION) {
        object.set(&selector, &version.as_str().into())?;
    }
    Ok(object.into_carried())
}

/// stackstamp 0.1 added the copies to a BackendTLSPolicy's own targets. Takes them out again.
pub fn forget_copies(objects: &mut [Object]) {
    let is_policy = |object: &Object| object.is("BackendTLSPolicy") && object.stack().is_none();
    if !objects.iter().any(is_policy) {
        return;
    }
    let copies = IdentityMap::among(objects, |object| object.is("Service") && object.stack().is_some());
    for policy in objects.iter_mut().filter(|object| is_policy(object)) {
        if policy_targets(policy).any(|id| copies.find(&id).is_none()) {
            let namespace = policy.namespace().map(str::to_owned);
            let is_copy = |reference: &Node| {
                policy_target(reference, namespace.as_deref()).is_some_and(|id| copies.find(&id).is_some())
            };
            policy.root.remove_where(&Path::of("spec.targetRefs[]"), is_copy);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sentence_of_0_2_is_a_fault() {
        let (service, port) = (|| "web".to_owned(), || "http".to_owned());
        for (sentence, expected) in [
            ("there is no Service/web", Fault::NoService { service: service() }),
            ("Service/web has no port http", Fault::NoPort { service: service(), port: port() }),
            ("Service/web has no pods in subset a", Fault::EmptySubset { service: service(), subset: "a".into() }),
            ("Service/web selects no pods", Fault::SelectsNothing { service: service() }),
            ("the workloads behind Service/web run no pods", Fault::NoRunningPods { service: service() }),
            (
                "Service/web sends to port http, which pods behind it do not have",
                Fault::WrongTargetPort { service: service(), port: port() },
            ),
        ] {
            assert_eq!(fault(sentence), Some(expected));
        }
    }
}
