//! Components, versions, stacks and traffic, from the annotations alone.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Named;
use crate::diagnostic::Result;
use crate::kube::{Object, Shares, Stacks, Version, keys};

/// All objects, in groups.
#[derive(Debug, Serialize)]
pub struct Report {
    /// By namespace, component, age of the stack, and version.
    pub components: Vec<Group>,
}

/// The objects of one version of one component in one stack.
#[derive(Debug, Serialize)]
pub struct Group {
    /// Their namespace, where the input has several.
    pub namespace: Option<String>,
    /// The component; nothing for objects that were never stamped.
    pub name: Option<String>,
    /// Its version.
    pub version: Option<String>,
    /// The stack; nothing for shared objects.
    pub stack: Option<String>,
    /// The stack's share of the traffic in percent; nothing before the first switch.
    pub traffic: Option<f64>,
    /// The objects.
    pub objects: Vec<Named>,
    /// Those of them that run pods.
    pub workloads: Vec<Named>,
}

/// Groups `objects`. What a controller made is left out, since it only repeats its owner's annotations.
pub fn of(objects: &[Object]) -> Result<Report> {
    let is_made = |object: &Object| {
        object.root.items_at("metadata.ownerReferences").iter().any(|owner| owner.is_true_at("controller"))
    };
    let has_several = objects.iter().filter_map(Object::namespace).collect::<BTreeSet<_>>().len() > 1;
    let mut namespaces: BTreeMap<Option<&str>, Vec<&Object>> = BTreeMap::new();
    for object in objects.iter().filter(|object| !is_made(object)) {
        namespaces.entry(object.namespace().filter(|_| has_several)).or_default().push(object);
    }
    let overall = Shares::recorded(objects.iter())?;
    let mut components = Vec::new();
    for (namespace, objects) in namespaces {
        // A cluster can hold several releases, each with its own traffic, so the nearest record counts.
        let nearby = Shares::recorded(objects.iter().copied())?.or_else(|| overall.clone());
        let mut by_name: BTreeMap<Option<&str>, Vec<&Object>> = BTreeMap::new();
        objects.into_iter().for_each(|object| by_name.entry(object.annotation(keys::NAME)).or_default().push(object));
        for objects in by_name.values() {
            let shares = Shares::recorded(objects.iter().copied())?.or_else(|| nearby.clone());
            components.extend(groups(objects, namespace, shares.as_ref()));
        }
    }
    Ok(Report { components })
}

fn groups(component: &[&Object], namespace: Option<&str>, shares: Option<&Shares>) -> Vec<Group> {
    let stacks = Stacks::of(component.iter().copied());
    let mut groups: BTreeMap<_, Group> = BTreeMap::new();
    for &object in component {
        let (stack, version) = (Version::of(object), object.annotation(keys::VERSION));
        let age = stack.as_ref().and_then(|stack| stacks.revision(stack));
        let group = groups.entry((stack.is_none(), age, stack.clone(), version)).or_insert_with(|| Group {
            namespace: namespace.map(Into::into),
            name: object.annotation(keys::NAME).map(Into::into),
            version: version.map(Into::into),
            traffic: shares.zip(stack.as_ref()).map(|(shares, stack)| shares.percent(stack)),
            stack: object.stack().map(Into::into),
            objects: Vec::new(),
            workloads: Vec::new(),
        });
        group.objects.push(object.into());
        group.workloads.extend(object.is_workload().then(|| object.into()));
    }
    groups.into_values().collect()
}
