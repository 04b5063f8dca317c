//! Pointing one Service at the pods of another.

use serde_json::Value;

use super::Object;
use crate::diagnostic::Result;
use crate::yaml::{Node, Path};

/// Gives `service` the selector and the target ports of `model`.
pub fn serve_like(service: &mut Object, model: &Object) -> Result<()> {
    if let Some(selector) = model.root.at("spec.selector") {
        service.set(&Path::of("spec.selector"), &selector.to_json())?;
    }
    let ports = service.root.items_at("spec.ports").iter().enumerate();
    let changes: Vec<(usize, Value)> = ports
        .filter_map(|(position, port)| {
            Some((position, target(like_port(model, port)?)?)).filter(|(_, new)| Some(new) != target(port).as_ref())
        })
        .collect();
    changes.iter().try_for_each(|(position, target)| {
        service.set(&Path::of("spec.ports").index(*position).key("targetPort"), target)
    })
}

/// The port of `service` that stands for another version's `port`: the same number, the same name, or the only one.
pub fn like_port<'a>(service: &'a Object, port: &Node) -> Option<&'a Node> {
    let protocol = |port: &Node| port.text_at("protocol").unwrap_or("TCP").to_owned();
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

fn target(port: &Node) -> Option<Value> {
    let value = |key| port.get(key).map(Node::to_json).filter(|value| !value.is_null() && *value != 0 && *value != "");
    value("targetPort").or_else(|| value("port"))
}
