//! The terms that keep pods apart.

use super::{LabelSelector, SelectorForm};
use crate::yaml::Node;

/// The term in a pod template that keeps pods apart without fail.
pub const REQUIRED: &str = "spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[]";

/// Whether the `term` of a workload in `namespace` counts the pods of `template`.
pub fn counts(term: &Node, namespace: Option<&str>, template: &Node) -> bool {
    let namespaces = term.items_at("namespaces");
    let is_elsewhere =
        namespace.is_some() && !namespaces.is_empty() && namespaces.iter().all(|other| other.text() != namespace);
    let selector =
        term.get("labelSelector").and_then(|selector| LabelSelector::read(selector, SelectorForm::Expressions));
    !is_elsewhere && selector.is_some_and(|selector| selector.picks(template))
}
