//! A second Ingress that takes a part of the first one's requests, as ingress-nginx and Traefik understand it.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::hosts::{self, class};
use super::marks::Mark;
use super::router::{Backend, Edits, Obstacle, Router, Split};
use super::weighted::{NewBackend, retargeted};
use crate::diagnostic::Result;
use crate::kube::{Index, Link, Object};
use crate::yaml::{Node, Path, Step};

const CANARY: &str = "nginx.ingress.kubernetes.io/canary";
const WEIGHT: &str = "nginx.ingress.kubernetes.io/canary-weight";
const WEIGHT_TOTAL: &str = "nginx.ingress.kubernetes.io/canary-weight-total";

pub struct CanaryIngress;

impl Router for CanaryIngress {
    fn kinds(&self) -> &[&str] {
        &["Ingress"]
    }

    fn obstacle(&self, link: Link, split: &Split) -> Option<Obstacle> {
        let route = &split.objects[link.from];
        let mut annotations = route.root.at("metadata.annotations").into_iter().flat_map(Node::entries);
        let why = match class(route) {
            class if !split.canary_classes.contains(class) => return Some(Obstacle::Class(class.to_owned())),
            _ if is_canary(route) => "it is a canary itself",
            _ if annotations.any(|(key, _)| key.starts_with("nginx.org/") || key.starts_with("nginx.com/")) => {
                "F5's NGINX Ingress Controller has no canaries"
            }
            _ if split.taken_rules.contains(&rule(route, link.path)) => "its host and path have a canary already",
            _ if is_default_backend(link.path) && !route.root.items_at("spec.rules").is_empty() => {
                "a default backend beside rules can have no canary"
            }
            _ => return None,
        };
        Some(Obstacle::Refused(why.to_owned()))
    }

    fn split(&self, position: usize, split: &Split) -> Result<Edits> {
        let route = &split.objects[position];
        let (mut canary, mut chosen) = (None::<Value>, None);
        let is_divided = |link: &Link| !split.targets_of(*link).is_empty() && self.obstacle(*link, split).is_none();
        for link in split.index.from(position).filter(is_divided) {
            let targets = split.targets_of(link);
            let (Some(target), 2) = (targets.iter().find(|target| !target.is_behind_original), targets.len()) else {
                let message =
                    "the traffic cannot be split among more than two stacks, since an Ingress has only one canary";
                return Err(route.error(message).help("split between two stacks, or use --split-by auto"));
            };
            let total: u64 = targets.iter().map(|target| u64::from(target.weight)).sum();
            // An Ingress has one weight for all its paths.
            if *chosen.get_or_insert((&target.stack, target.weight, total)) != (&target.stack, target.weight, total) {
                continue;
            }
            let path = enclosing(link.path);
            let Some(own) = route.root.lookup(&path) else { continue };
            let item = retargeted(own, link, &NewBackend { split, route, path: &path, target })?.to_json();
            let spec = &mut canary.get_or_insert_with(|| without_rules(route))["spec"];
            match &path.0[..] {
                [_, Step::Key(field)] => spec[field.as_str()] = item,
                _ => add_path(spec, host(route, &path), item),
            }
        }
        let Some((mut canary, (stack, weight, total))) = canary.zip(chosen) else { return Ok(Edits::default()) };
        let annotations = &mut canary["metadata"]["annotations"];
        annotations[CANARY] = "true".into();
        // A total below 100 is ignored.
        let scale = if u64::from(weight) * 100 % total == 0 { 100 } else { 10_000 };
        let rounded = (u64::from(weight) * scale + total / 2) / total;
        annotations[WEIGHT] = rounded.max(weight.min(1).into()).to_string().into();
        if scale != 100 {
            annotations[WEIGHT_TOTAL] = scale.to_string().into();
        }
        Ok(Edits { fields: Vec::new(), added: vec![(stack.to_owned(), canary)] })
    }

    fn backend(&self, route: &Object, name: &Path) -> Option<Backend> {
        route.root.lookup(&enclosing(name))?;
        let number = |key| route.annotation(key).and_then(|text| text.parse::<f64>().ok());
        let (weight, total) = (number(WEIGHT).unwrap_or(0.0), number(WEIGHT_TOTAL).unwrap_or(100.0).max(100.0));
        // Beside the first Ingress, which has the weight 1 and gets what is left.
        let weight = if is_canary(route) { weight / (total - weight).max(1e-9) } else { 1.0 };
        Some(Backend { rule: rule(route, name), weight })
    }
}

/// Whether `route` is an Ingress that takes a part of another's requests.
pub fn is_canary(route: &Object) -> bool {
    route.annotation(CANARY) == Some("true")
}

/// The canary Ingresses that a chart has of its own.
pub struct Canaries {
    /// The rules that they are on.
    pub taken_rules: FxHashSet<String>,
}

impl Canaries {
    /// Finds them among `objects`.
    pub fn of_chart(objects: &[Object]) -> Self {
        let canaries = objects.iter().filter(|one| one.is("Ingress") && one.stack().is_none() && is_canary(one));
        let rules = canaries.flat_map(|canary| {
            let backends = ["spec.rules[].http.paths[].backend", "spec.defaultBackend"].map(Path::of);
            let backends = backends.into_iter().flat_map(|pattern| canary.root.find(&pattern));
            backends.map(|(path, _)| rule(canary, &path))
        });
        Self { taken_rules: rules.collect() }
    }

    /// Whether the controller passes over the backend `link` of a canary that is not the chart's.
    pub fn is_ignored(&self, link: Link, objects: &[Object], index: &Index) -> bool {
        let canary = &objects[link.from];
        let is_ordinary = |other: Link| objects[other.from].is("Ingress") && !is_canary(&objects[other.from]);
        let is_catch_all = |other: &Object| {
            other.is("Ingress") && other.stack().is_none() && other.root.items_at("spec.rules").is_empty()
        };
        self.taken_rules.contains(&rule(canary, link.path))
            || index.naming(link.to).any(is_ordinary)
            || (canary.root.at("spec.defaultBackend").is_some() && !objects.iter().any(is_catch_all))
    }
}

/// The annotations by which a canary Ingress takes the requests with one of `marks`, or why it cannot.
pub fn canary_annotations(marks: &[Mark]) -> Result<Vec<(&'static str, String)>, String> {
    let (cookies, headers): (Vec<&Mark>, Vec<&Mark>) = marks.iter().partition(|mark| mark.is_cookie);
    if cookies.len() > 1 || cookies.iter().any(|cookie| cookie.value != "always") {
        return Err("a canary Ingress knows one cookie, and only with the value `always`".into());
    }
    if headers.iter().any(|header| !header.name.eq_ignore_ascii_case(&headers[0].name)) {
        return Err("a canary Ingress knows only one header".into());
    }
    let mut annotations = Vec::from_iter(
        cookies.first().map(|cookie| ("nginx.ingress.kubernetes.io/canary-by-cookie", cookie.name.clone())),
    );
    annotations
        .extend(headers.first().map(|header| ("nginx.ingress.kubernetes.io/canary-by-header", header.name.clone())));
    let values = Vec::from_iter(headers.iter().map(|header| regex_lite::escape(&header.value))).join("|");
    annotations.extend(match headers[..] {
        [] => None,
        [only] => Some(("nginx.ingress.kubernetes.io/canary-by-header-value", only.value.clone())),
        _ => Some(("nginx.ingress.kubernetes.io/canary-by-header-pattern", format!("^({values})$"))),
    });
    Ok(annotations)
}

/// The same text for all backends that an Ingress controller takes for one: the field at `name` is in one of them.
fn rule(ingress: &Object, name: &Path) -> String {
    let path = enclosing(name);
    let own = |field| ingress.root.lookup(&path).and_then(|own| own.text_at(field));
    format!("{:?}", [Some(class(ingress)), ingress.namespace(), host(ingress, &path), own("path"), own("pathType")])
}

fn is_default_backend(name: &Path) -> bool {
    name.enclosing_item().is_none()
}

/// The path of a rule, or else the default backend, in which the field at `name` stands.
fn enclosing(name: &Path) -> Path {
    name.enclosing_item().map_or_else(|| Path(name.0[..2].to_vec()), |(paths, item)| paths.index(item))
}

fn host<'a>(ingress: &'a Object, path: &Path) -> Option<&'a str> {
    ingress.root.lookup(&Path(path.0.get(..3)?.to_vec()).key("host")).and_then(Node::text)
}

fn without_rules(ingress: &Object) -> Value {
    let mut value = ingress.root.to_json();
    hosts::drop_settings(&mut value);
    if let Some(spec) = value["spec"].as_object_mut() {
        spec.retain(|key, _| key == "ingressClassName");
    }
    value
}

fn add_path(spec: &mut Value, host: Option<&str>, path: Value) {
    let mut rules = spec["rules"].as_array_mut().map(std::mem::take).unwrap_or_default();
    if rules.last().is_none_or(|rule| rule["host"].as_str() != host) {
        rules.push(
            host.map_or_else(|| json!({"http": {"paths": []}}), |host| json!({"host": host, "http": {"paths": []}})),
        );
    }
    rules
        .last_mut()
        .and_then(|rule| rule["http"]["paths"].as_array_mut())
        .into_iter()
        .for_each(|paths| paths.push(path.clone()));
    spec["rules"] = rules.into();
}
