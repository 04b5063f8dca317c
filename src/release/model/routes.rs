//! Which objects lead requests to Services, and which are attached to those.

use crate::kube::free_text::words;
use crate::kube::{Extensions, Identity, IdentityMap, Object, StackRole, type_name};
use crate::routing;
use crate::yaml::Node;

/// Whether `object` is of a kind that leads requests to the Services that it names.
pub fn leads_requests(object: &Object, extensions: &Extensions) -> bool {
    let is_custom = || !object.is_workload() && extensions.references.iter().any(|(kind, _)| object.is_called(kind));
    object.info.role == StackRole::Route || object.is("APIService") || routing::is_route(object) || is_custom()
}

/// If `object` is of an unknown kind that is named like a route: those of `services` that it mentions.
pub fn services_in_unknown_route(object: &Object, services: &IdentityMap) -> Vec<usize> {
    let mut found = Vec::new();
    let sounds_like_one =
        ["Route", "Ingress", "Proxy", "Mapping", "VirtualServer"].iter().any(|end| object.kind().ends_with(end));
    if sounds_like_one && object.info.name.is_empty() && !routing::is_route(object) {
        words(object, &mut |word| {
            found.extend(services.find(&Identity {
                type_name: "Service".into(),
                name: word.name.into(),
                ..object.identity()
            }));
        });
    }
    found
}

/// The objects that `policy` names in its `targetRef` or `targetRefs`.
pub fn policy_targets(policy: &Object) -> impl Iterator<Item = Identity> {
    let is_no_policy = matches!(policy.info.role, StackRole::Replicas | StackRole::Service | StackRole::Config);
    let spec = (!is_no_policy).then(|| policy.root.get("spec")).flatten().into_iter();
    let references = spec.flat_map(|spec| spec.get("targetRef").into_iter().chain(spec.items_at("targetRefs")));
    references.filter_map(|reference| policy_target(reference, policy.namespace()))
}

/// The object that one `targetRef` names.
pub fn policy_target(reference: &Node, namespace: Option<&str>) -> Option<Identity> {
    Some(Identity {
        type_name: type_name(reference.text_at("group").unwrap_or_default(), reference.text_at("kind")?),
        name: reference.text_at("name")?.into(),
        namespace: reference.text_at("namespace").or(namespace).map(Into::into),
    })
}
