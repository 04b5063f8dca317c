//! Keeping a visitor with a sticky session on one version during a split.

use serde_json::json;

use crate::diagnostic::Result;
use crate::kube::{Object, keys};
use crate::release::model::{Lineup, Version, generated};
use crate::routing;
use crate::yaml::{Node, Path};

/// Gives each sticky rule that is split between the sides a TraefikService of `stack`, which does that instead.
pub fn apply(objects: &mut Vec<Object>, stack: &Version) -> Result<()> {
    let copies: Vec<String> =
        objects.iter().filter(|one| one.is("Service") && stack.holds(one)).map(|one| one.name().into()).collect();
    let mut added = Vec::new();
    for route in objects.iter_mut().filter(|one| one.annotation(keys::UNSPLIT).is_some()) {
        for (position, rule) in
            Vec::from_iter(route.root.items_at("spec.routes").iter().map(Node::to_json)).iter().enumerate()
        {
            let names_stack = rule["services"]
                .as_array()
                .into_iter()
                .flatten()
                .any(|one| copies.iter().any(|copy| one["name"] == **copy));
            let Some(sticky) = routing::sticky_service(route, rule).filter(|_| names_stack) else { continue };
            let mut service = generated::beside(route, "");
            json_patch::merge(&mut service, &sticky);
            let service =
                generated::member(service, &format!("-{position}"), generated::SPLIT, stack, &Lineup::only(stack))?;
            let backends = json!([{"kind": service.kind(), "name": service.name()}]);
            route.set(&Path::of("spec.routes").index(position).key("services"), &backends)?;
            added.push(service);
        }
    }
    generated::add(objects, added)
}
