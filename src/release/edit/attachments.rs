//! What is attached to a Service also holds for its copies, or a split would bypass authentication.

use serde_json::Value;

use crate::diagnostic::Result;
use crate::kube::{Identity, Object};
use crate::parallel;
use crate::release::model::{Copies, Entries, Lineup, Version, generated, policy_target};
use crate::yaml::{Node, Path};

/// The starts of the annotations on a Service that tell a router or a mesh how to talk to its pods.
#[rustfmt::skip]
const BACKEND_SETTINGS: [&str; 16] = [
    "konghq.com/", "ingress.kubernetes.io/service-upstream", "projectcontour.io/", "contour.heptio.com/",
    "traefik.ingress.kubernetes.io/service.", "traefik.io/service.", "haproxy.org/", "alb.ingress.kubernetes.io/",
    "cloud.google.com/backend-config", "beta.cloud.google.com/backend-config", "cloud.google.com/app-protocols",
    "service.alpha.kubernetes.io/app-protocols", "config.linkerd.io/", "networking.istio.io/",
    "service.kubernetes.io/topology-mode", "service.kubernetes.io/topology-aware-hints",
];

fn backend_settings(service: &Node) -> impl Iterator<Item = (&str, &Node)> {
    let annotations = service.at("metadata.annotations").into_iter().flat_map(Node::entries);
    annotations.filter(|(key, _)| BACKEND_SETTINGS.iter().any(|start| key.starts_with(start)))
}

/// Gives each Service's copy the backend settings of its stack's form of the original, and returns a copy of each
/// policy that is attached to that.
pub fn extend_to_copies(objects: &mut [Object], entries: &Entries, lineup: &Lineup) -> Result<Vec<Object>> {
    let (copies, mut policies) = (Copies::among(objects), Vec::new());
    for version in lineup.stacks.versions() {
        let settings = parallel::map(entries.of_stack(version), |(id, form)| {
            let of_copy = |(key, value)| Some((copies.in_stack(id, version)?, key, value));
            Vec::from_iter(backend_settings(form).filter_map(of_copy))
        });
        for (copy, key, value) in settings.into_iter().flatten() {
            objects[copy].set(&Path::of("metadata.annotations").key(key), &value.to_json())?;
        }
        let name_of_copy = |id: &Identity| Some(objects[copies.in_stack(id, version)?].name().to_owned());
        policies.extend(copies_of_policies(entries, version, lineup, "", name_of_copy)?);
    }
    Ok(policies)
}

/// A copy of each policy of the stack `version` that targets something with a `new_name`, targeting only those.
pub fn copies_of_policies(
    entries: &Entries,
    version: &Version,
    lineup: &Lineup,
    suffix: &str,
    new_name: impl Fn(&Identity) -> Option<String>,
) -> Result<Vec<Object>> {
    let mut policies = Vec::new();
    for (id, form) in entries.of_stack(version) {
        let renamed = |reference: &Node| {
            let name = new_name(&policy_target(reference, id.namespace.as_deref())?)?;
            let mut reference = reference.to_json();
            reference["name"] = name.into();
            Some(reference)
        };
        let one = form.at("spec.targetRef").and_then(renamed);
        let many: Vec<Value> = form.items_at("spec.targetRefs").iter().filter_map(renamed).collect();
        if one.is_none() && many.is_empty() {
            continue;
        }
        let mut copy = form.to_json();
        if let Some(spec) = copy["spec"].as_object_mut() {
            for (field, value) in [("targetRef", one), ("targetRefs", (!many.is_empty()).then(|| many.into()))] {
                match value {
                    Some(value) => spec.insert(field.into(), value),
                    None => spec.shift_remove(field),
                };
            }
        }
        policies.push(generated::member(copy, suffix, "policy", version, lineup)?);
    }
    Ok(policies)
}
