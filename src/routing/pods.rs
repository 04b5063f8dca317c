//! A split with no router: one Service selects the pods of several stacks, and their numbers decide the shares.

use serde_json::Value;

use crate::diagnostic::Result;
use crate::kube::{Object, service};
use crate::yaml::{Node, Path};

/// The selector with which `original` reaches the pods of all its `copies`: the labels that theirs have in common.
pub fn selector(original: &Object, copies: &[&Object]) -> Result<Value> {
    let refusal = |path, why: String| {
        let help = "switch all traffic at once: give --traffic one version";
        Err(original.error_at(&Path::of(path), format!("the traffic cannot be split by pods: {why}")).help(help))
    };
    for port in original.root.items_at("spec.ports") {
        let differs =
            |copy: &&&Object| service::like_port(copy, port).and_then(service::target) != service::target(port);
        if let Some(copy) = copies.iter().find(differs) {
            let (number, stack) = (port.text_at("port").unwrap_or_default(), copy.stack().unwrap_or_default());
            return refusal(
                "spec.ports",
                format!("the pods of stack {stack} have another target port for port {number}"),
            );
        }
    }
    let is_common = |(key, value): &(&str, &Node)| {
        copies.iter().all(|copy| copy.root.at("spec.selector").and_then(|own| own.get(key)?.text()) == value.text())
    };
    let labels = original.root.at("spec.selector").into_iter().flat_map(Node::entries).filter(is_common);
    let labels: Vec<_> = labels.map(|(key, value)| (key, value.to_json())).collect();
    if labels.is_empty() {
        return refusal("spec.selector", "the selectors of the stacks have no label in common".into());
    }
    Ok(labels.into_iter().collect())
}

/// The number of pods that comes closest to `share` of `total`. Every stack in a split has at least one.
pub fn count(total: u32, share: f64) -> u32 {
    ((f64::from(total) * share).round() as u32).max(1)
}
