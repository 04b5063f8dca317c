//! `--preview-domain`: copies of the Ingresses and HTTPRoutes by which each stack answers at a host of its own.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::attachments;
use crate::diagnostic::{Log, Result, Warning};
use crate::kube::{Identity, IdentityMap, Object, keys};
use crate::release::model::{Copies, Entries, Lineup, Version, generated};
use crate::release::plan::Plan;
use crate::release::plan::previews::{self, Preview};
use crate::routing::{self, hosts};
use crate::yaml::{Node, Path};

const SUFFIX: &str = "-preview";

/// The preview routes of every stack, with the Services and policies that they need.
pub fn routes(objects: &[Object], entries: &Entries, plan: &Plan, log: &mut Log) -> Result<Vec<Object>> {
    let Some(domain) = &plan.state.preview_domain else { return Ok(Vec::new()) };
    let (copies, lineup) = (Copies::among(objects), &plan.lineup);
    let (mut added, mut has_any_route) = (Vec::new(), false);
    for version in lineup.stacks.versions() {
        let wanted = previews::of_stack(objects, &copies, entries, version, domain)?;
        has_any_route |= !wanted.is_empty();
        let (mut names, mut own_services) = (IdentityMap::default(), BTreeSet::new());
        for preview in previews::safe(wanted, objects, log) {
            // ingress-nginx ignores a canary whose Service an ordinary Ingress uses too.
            let needs_own = |copy: usize| preview.route.is("Ingress") && has_canary(objects, &objects[copy]);
            own_services.extend(preview.backends.iter().map(|backend| backend.copy).filter(|copy| needs_own(*copy)));
            let service_name = |copy: usize| match needs_own(copy) {
                true => version.name_for(&format!("{}{SUFFIX}", objects[copy].base_name()), 63).unwrap_or_default(),
                false => objects[copy].name().to_owned(),
            };
            names.insert(added.len(), preview.route.identity());
            added.push(generated::member(route(&preview, service_name)?, SUFFIX, "preview", version, lineup)?);
        }
        let name = |id: &Identity| Some(added[names.find(id)?].name().to_owned());
        let policies = attachments::copies_of_policies(entries, version, lineup, SUFFIX, name)?;
        added.extend(policies);
        for copy in own_services {
            added.push(service_like(&objects[copy], version, lineup)?);
        }
    }
    if !has_any_route && objects.iter().any(|object| object.stack().is_some()) {
        log.warn(Warning::UnusedSelector, "--preview-domain has no effect, since no Ingress or HTTPRoute leads to a stack; add one, or leave the option out");
    }
    Ok(added)
}

fn has_canary(objects: &[Object], copy: &Object) -> bool {
    let mut canaries = objects.iter().filter(|object| generated::is_generated(object) && routing::is_canary(object));
    canaries.any(|canary| previews::backends(canary).any(|(_, backend)| backend.text_at("name") == Some(copy.name())))
}

/// A further Service for the pods of `copy`.
fn service_like(copy: &Object, version: &Version, lineup: &Lineup) -> Result<Object> {
    let mut value = copy.root.to_json();
    value["metadata"]["name"] = copy.base_name().into();
    value["metadata"]["labels"][keys::SKIP_SCRAPE] = "true".into();
    if let Some(spec) = value["spec"].as_object_mut() {
        spec.retain(|key, value| key != "clusterIP" || value == "None");
    }
    if let Some(annotations) = value["metadata"]["annotations"].as_object_mut() {
        annotations.retain(|key, _| !key.starts_with("prometheus.io/"));
    }
    generated::member(value, SUFFIX, "preview", version, lineup)
}

/// The route of `preview`, with the stack's Services as its backends, and a host for each of them.
fn route(preview: &Preview, service_name: impl Fn(usize) -> String) -> Result<Value> {
    let mut route = preview.route.clone();
    for backend in &preview.backends {
        route.set(&backend.path.key("name"), &service_name(backend.copy).into())?;
    }
    let mut value = route.root.to_json();
    hosts::drop_settings(&mut value);
    let hosts = preview.backends.iter().map(|backend| (&backend.path, backend.host.clone()));
    if route.is("Ingress") {
        value["spec"]["rules"] = ingress_rules(&route.root, hosts);
        value["spec"].as_object_mut().map(|spec| spec.shift_remove("defaultBackend"));
    } else {
        value["spec"]["hostnames"] = hosts.map(|(_, host)| host).collect::<BTreeSet<_>>().into_iter().collect();
    }
    Ok(value)
}

/// A rule for each host, with the paths of the rules in which its Service stands. Of equal paths the first counts.
fn ingress_rules<'a>(ingress: &Node, hosts: impl Iterator<Item = (&'a Path, String)>) -> Value {
    let mut rules: Vec<(String, Vec<Value>)> = Vec::new();
    for (backend, host) in hosts {
        let paths = match backend.enclosing_item().and_then(|(paths, _)| ingress.lookup(&paths)) {
            Some(paths) => paths.items().iter().map(Node::to_json).collect(),
            None => vec![
                json!({"path": "/", "pathType": "Prefix", "backend": ingress.at("spec.defaultBackend").map(Node::to_json)}),
            ],
        };
        let rule = rules.iter().position(|(known, _)| *known == host).unwrap_or_else(|| {
            rules.push((host, Vec::new()));
            rules.len() - 1
        });
        for path in paths {
            let known = &mut rules[rule].1;
            if known.iter().all(|other| other["path"] != path["path"] || other["pathType"] != path["pathType"]) {
                known.push(path);
            }
        }
    }
    rules.into_iter().map(|(host, paths)| json!({"host": host, "http": {"paths": paths}})).collect()
}
