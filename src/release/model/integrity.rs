//! Signs that a previous output has lost a part. Whatever it lacks would be deleted from the cluster.

use super::services::selected_stack;
use super::version::Version;
use crate::diagnostic::Result;
use crate::kube::{Identity, IdentityMap, LabelSelector, Labelled, Object};
use crate::yaml::Node;

/// Refuses `objects` if one of them needs a part of its stack that is not there.
pub fn check(objects: &[Object]) -> Result<()> {
    let (pods, ids) = (Labelled::pods(objects), IdentityMap::among(objects, |object| object.stack().is_some()));
    let mut seen = rustc_hash::FxHashSet::default();
    for object in objects.iter().filter(|object| object.is_lasting()) {
        let mut selects_nothing = || {
            let is_new = |_: &LabelSelector| seen.insert((LabelSelector::of(object), object.namespace()));
            LabelSelector::of(object)
                .filter(is_new)
                .is_some_and(|selector| pods.matching(&selector, object.namespace()).is_empty())
        };
        let problem = match Version::of(object) {
            Some(_) if selected_stack(object).is_some() && selects_nothing() => {
                "the workload that it selects is missing"
            }
            Some(version) if lacks_target(object, &version, &ids) => "the workload that it scales is missing",
            Some(_) if lacks_pods(object) => "it has no containers",
            _ => continue,
        };
        let message = format!("the previous output is incomplete: {problem}");
        return Err(object.error(message).help("restore the whole output; what it lacks would be deleted"));
    }
    Ok(())
}

fn lacks_target(autoscaler: &Object, version: &Version, ids: &IdentityMap) -> bool {
    let target = autoscaler.root.at("spec.scaleTargetRef").filter(|_| autoscaler.info.bounds.is_some());
    let is_deployment = |target: &&Node| target.text_at("kind").is_none_or(|kind| kind == "Deployment");
    let name = target.filter(is_deployment).and_then(|target| target.text_at("name"));
    name.filter(|name| name.ends_with(&format!("-{}", version.slug()))).is_some_and(|name| {
        ids.find(&Identity { type_name: "Deployment".into(), name: name.into(), ..autoscaler.identity() }).is_none()
    })
}

fn lacks_pods(object: &Object) -> bool {
    object.is("Deployment") && object.root.items_at("spec.template.spec.containers").is_empty()
}
