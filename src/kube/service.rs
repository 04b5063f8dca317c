//! The ports of Services, and pointing one Service at the pods of another.

use serde_json::Value;

use super::Object;
use crate::diagnostic::Result;
use crate::yaml::{Node, Path};

/// Gives `service` the selector and the target ports of `model`.
pub fn serve_like(service: &mut Object, model: &Object) -> Result<()> {
    if let Some(selector) = model.root.at("spec.selector") {
        service.set(&Path::of("spec.selector"), &selector.to_json())?;
    }
    for (path, target) in other_targets(service, model) {
        match target {
            Some(target) => service.set(&path, &target)?,
            None => service.root.remove(&path),
        }
    }
    Ok(())
}

/// Whether [`serve_like`] would change nothing.
pub fn serves_like(service: &Object, model: &Object) -> bool {
    let has = |selector| service.root.at("spec.selector").is_some_and(|own| own.has_value_of(selector));
    model.root.at("spec.selector").is_none_or(has) && other_targets(service, model).is_empty()
}

/// The target ports of `service` for which `model` has another, each with that one unless it is implied.
fn other_targets(service: &Object, model: &Object) -> Vec<(Path, Option<Value>)> {
    let mut changes = Vec::new();
    for (position, port) in service.root.items_at("spec.ports").iter().enumerate() {
        let Some(like) = like_port(model, port).filter(|like| target(like) != target(port)) else { continue };
        let is_implied = like.get("targetPort").is_none() && like.text_at("port") == port.text_at("port");
        changes.push((Path::of("spec.ports").index(position).key("targetPort"), target(like).filter(|_| !is_implied)));
    }
    changes
}

/// The port of `service` that stands for another version's `port`: the same number, the same name, or the only one.
pub fn like_port<'a>(service: &'a Object, port: &Node) -> Option<&'a Node> {
    fn protocol(port: &Node) -> &str {
        port.text_at("protocol").unwrap_or("TCP")
    }
    let ports = service.root.items_at("spec.ports");
    let by = |key| {
        ports.iter().find(|other| {
            port.text_at(key).is_some() && other.text_at(key) == port.text_at(key) && protocol(other) == protocol(port)
        })
    };
    by("port")
        .or_else(|| by("name"))
        .or_else(|| ports.first().filter(|only| ports.len() == 1 && only.text_at("name").is_none()))
}

/// The number or name of the container port that a Service's `port` leads to.
pub fn target(port: &Node) -> Option<Value> {
    let value = |key| port.get(key).map(Node::to_json).filter(|value| !value.is_null() && *value != 0 && *value != "");
    value("targetPort").or_else(|| value("port"))
}

/// The port of `service` that has this number or name.
pub fn port<'a>(service: &'a Object, wanted: &str) -> Option<&'a Node> {
    let ports = service.root.items_at("spec.ports");
    ports.iter().find(|port| port.text_at("port") == Some(wanted) || port.text_at("name") == Some(wanted))
}

/// Whether `service` names `wanted` as its type.
pub fn is_of_type(service: &Object, wanted: &str) -> bool {
    service.root.text_at("spec.type") == Some(wanted)
}

/// Whether `service` has no address of its own, so that its name resolves to its pods.
pub fn is_headless(service: &Object) -> bool {
    let first_address = service.root.items_at("spec.clusterIPs").first().and_then(Node::text);
    service.root.text_at("spec.clusterIP").or(first_address) == Some("None")
}

/// Whether requests from outside the cluster reach `service` with no route in between.
pub fn is_reached_from_outside(service: &Object) -> bool {
    matches!(service.root.text_at("spec.type"), Some("LoadBalancer" | "NodePort"))
        || !service.root.items_at("spec.externalIPs").is_empty()
}

/// The ports that the containers of `workload` declare.
pub fn container_ports(workload: &Object) -> impl Iterator<Item = &Node> {
    let containers = workload.templates().flat_map(|(_, template)| {
        ["spec.containers", "spec.initContainers"].into_iter().flat_map(|list| template.items_at(list))
    });
    containers.flat_map(|container| container.items_at("ports"))
}

/// Whether a port or a Service with this name is there for Prometheus.
pub fn is_for_metrics(name: &str) -> bool {
    ["metrics", "prometheus", "http-prom", "monitoring", "telemetry"].iter().any(|word| name.contains(word))
}
