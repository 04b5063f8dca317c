//! Roles and network policies. The canary gets what the new version allows, and the old pods lose nothing.

use std::collections::BTreeSet;

use super::pair::Pair;
use crate::diagnostic::Result;
use crate::kube::{LabelSelector, Object, SelectorForm, keys};
use crate::release::Version;
use crate::rollout::key::Key;
use crate::yaml::{Node, Path};

/// The kinds that grant something by a list, and that list.
const GRANTS: [(&str, &str); 4] =
    [("Role", "rules"), ("ClusterRole", "rules"), ("RoleBinding", "subjects"), ("ClusterRoleBinding", "subjects")];

/// The roles and bindings to which the new version adds, each with what both versions grant.
pub fn unions(pair: &Pair) -> Result<Vec<Object>> {
    let mut unions = Vec::new();
    for (key, new) in pair.new.iter().filter(|(_, one)| one.stack().is_none()) {
        let Some(((_, list), old)) = GRANTS.iter().find(|(kind, _)| new.is(kind)).zip(pair.before(key)) else {
            continue;
        };
        let mut union = old.clone();
        new.root.items_at(list).iter().try_for_each(|item| union.include(&Path::of(list), &item.to_json()))?;
        if union.root.items_at(list).len() > old.root.items_at(list).len() {
            unions.push(union);
        }
    }
    Ok(unions)
}

/// A copy in `stack` of each NetworkPolicy that is new or changes. Policies only add to each other, so a copy takes
/// nothing from a pod that is isolated already. Any other is for the stack's pods alone.
pub fn network_policies(pair: &Pair, stack: &Version) -> Result<Vec<Object>> {
    let mut copies = Vec::new();
    for (key, policy) in
        pair.new.iter().filter(|(key, one)| one.is("NetworkPolicy") && one.stack().is_none() && pair.differs(key, one))
    {
        let mut copy = policy.clone();
        stack.rename(&mut copy)?;
        if !isolates_no_further_pod(key, policy, pair) {
            copy.set(&Path::of("spec.podSelector.matchLabels").key(keys::STACK_VERSION), &stack.as_str().into())?;
        }
        copies.push(copy);
    }
    Ok(copies)
}

fn isolates_no_further_pod(key: &Key, policy: &Object, pair: &Pair) -> bool {
    let in_namespace = || pair.old.iter().filter(|(other, _)| other.namespace == key.namespace).map(|(_, one)| one);
    let old_policies: Vec<&Object> = in_namespace().filter(|one| one.is("NetworkPolicy")).collect();
    let covers = |old: &[&Object]| directions(policy).is_subset(&old.iter().flat_map(|one| directions(one)).collect());
    let selector = |one: &Object| one.root.at("spec.podSelector").map(Node::to_json);
    // An empty selector also picks pods of which the release knows nothing.
    if pod_selector(policy).is_none() {
        return covers(&Vec::from_iter(old_policies.into_iter().filter(|old| selector(old) == selector(policy))));
    }
    let mut templates = in_namespace().flat_map(Object::templates).filter(|(_, template)| selects(policy, template));
    templates
        .all(|(_, template)| covers(&Vec::from_iter(old_policies.iter().copied().filter(|old| selects(old, template)))))
}

fn pod_selector(policy: &Object) -> Option<LabelSelector<'_>> {
    LabelSelector::read(policy.root.at("spec.podSelector")?, SelectorForm::Expressions)
}

fn selects(policy: &Object, template: &Node) -> bool {
    pod_selector(policy).is_none_or(|selector| selector.picks(template))
}

fn directions(policy: &Object) -> BTreeSet<&str> {
    let mut types: BTreeSet<&str> = policy.root.items_at("spec.policyTypes").iter().filter_map(Node::text).collect();
    if types.is_empty() {
        types.insert("Ingress");
        types.extend((!policy.root.items_at("spec.egress").is_empty()).then_some("Egress"));
    }
    types
}
