//! Routes whose rules have a list of weighted backends. They differ only in where they write what.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::router::{Backend, Edits, Router, Split, Target, port_beside};
use super::whole_numbers;
use crate::diagnostic::{Error, Result};
use crate::kube::{Link, Object, service};
use crate::yaml::{Node, Path, Step};

/// The layout of one family of routes.
pub struct Weighted {
    pub kinds: &'static [&'static str],
    /// Where its kinds name Services, unless the table of references has them.
    pub service_fields: &'static [&'static str],
    /// What holds one set of backends.
    pub rules: &'static [&'static str],
    /// A rule's first backend, where it has a field of its own.
    pub first: Option<&'static str>,
    /// A rule's list of backends.
    pub list: &'static str,
    /// Where a backend names its Service.
    pub name: &'static str,
    /// The weight of a backend among those of its rule; nothing for one that gets only copies of the requests.
    pub weight: fn(backend: &Node, all: &[&Node]) -> Option<u64>,
    pub most_weight: u32,
    pub most_backends: usize,
    /// What else a backend needs so that it reaches a copy, or why it cannot.
    pub adapt: fn(&mut Node, &NewBackend) -> Result<()>,
}

/// The backend at `path` of `route` is being made to name `target`.
pub struct NewBackend<'a> {
    pub split: &'a Split<'a>,
    pub route: &'a Object,
    pub path: &'a Path,
    pub target: &'a Target,
}

impl Weighted {
    /// The most common layout, from which each router departs a little.
    pub const USUAL: Self = Self {
        kinds: &[],
        service_fields: &[],
        rules: &[],
        first: None,
        list: "",
        name: "name",
        weight: |backend, _| Some(written_weight(backend).unwrap_or(1)),
        most_weight: 1_000_000,
        most_backends: usize::MAX,
        adapt: |_, _| Ok(()),
    };

    /// The backends of the rule at `path`, each with its path.
    fn backends<'a>(&self, path: &Path, rule: &'a Node) -> Vec<(Path, &'a Node)> {
        let first = self.first.and_then(|key| Some((path.key(key), rule.get(key)?)));
        let listed = rule.items_at(self.list).iter().enumerate();
        let all = first.into_iter().chain(listed.map(|(item, backend)| (path.key(self.list).index(item), backend)));
        all.filter(|(_, backend)| backend.is_mapping()).collect()
    }

    /// The same `backends` in the same proportion, written otherwise than in the chart. Helm compares only the manifests
    /// of a custom resource, so it takes back a later step's weights only if the revision before that differs here. The
    /// new stack is not among them, since Traefik drops a whole rule if one of its Services has no ready pod.
    fn with_other_weights(&self, backends: &[(Path, &Node)]) -> Vec<(Path, Value)> {
        let nodes: Vec<&Node> = backends.iter().map(|(_, backend)| *backend).collect();
        let weights: Vec<(&Path, &Node, u64)> = backends
            .iter()
            .filter_map(|(path, backend)| Some((path, *backend, (self.weight)(backend, &nodes)?)))
            .collect();
        let is_as_written = weights.iter().all(|(_, backend, weight)| written_weight(backend) == Some(*weight));
        let can_double = weights.iter().all(|(_, _, weight)| weight * 2 <= self.most_weight.into());
        let other = |weight: u64| match (is_as_written, can_double) {
            (false, _) => weight,
            (true, true) => weight * 2,
            (true, false) => weight.div_ceil(2),
        };
        weights.into_iter().map(|(path, _, weight)| (path.key("weight"), other(weight).into())).collect()
    }

    /// The new values of one rule's fields; none if it leads to no stacks that share traffic.
    fn split_rule(&self, route: &Route, path: &Path, rule: &Node) -> Result<Vec<(Path, Value)>> {
        let own = self.backends(path, rule);
        let nodes: Vec<&Node> = own.iter().map(|(_, backend)| *backend).collect();
        let (mut backends, mut fractions, mut mirrors) = (Vec::new(), Vec::new(), Vec::new());
        for (path, backend) in &own {
            let Some(weight) = (self.weight)(backend, &nodes).map(u128::from) else {
                mirrors.push(backend.to_json());
                continue;
            };
            let Some(&link) = route.links.get(&path.then(&Path::of(self.name).0)) else {
                backends.push(backend.to_json());
                fractions.push((weight, 1));
                continue;
            };
            let targets = route.split.targets_of(link);
            let total = targets.iter().map(|target| u128::from(target.weight)).sum();
            for target in targets {
                let copy = NewBackend { split: route.split, route: route.object, path, target };
                let mut backend = retargeted(backend, link, &copy)?;
                (self.adapt)(&mut backend, &copy)?;
                backends.push(backend.to_json());
                fractions.push((weight * u128::from(target.weight), total));
            }
        }
        let count = backends.len() + mirrors.len();
        if count == own.len() {
            return Ok(Vec::new());
        }
        if count > self.most_backends {
            let (kind, most) = (route.object.kind(), self.most_backends);
            let message = format!("the split needs {count} backends in one rule, and a {kind} takes {most}");
            return Err(route.object.error_at(path, message).help("split among fewer stacks"));
        }
        if route.split.targets.values().flatten().any(|target| target.weight == 0) {
            return Ok(self.with_other_weights(&own));
        }
        for (backend, weight) in backends.iter_mut().zip(whole_numbers::whole(&fractions, self.most_weight.into())) {
            backend["weight"] = weight.into();
        }
        backends.extend(mirrors);
        let first = self.first.map(|key| (path.key(key), backends.remove(0)));
        Ok(first.into_iter().chain([(path.key(self.list), backends.into())]).collect())
    }
}

/// A route that is being split, with its links to the Services that are, by their fields.
struct Route<'a> {
    split: &'a Split<'a>,
    object: &'a Object,
    links: FxHashMap<&'a Path, Link<'a>>,
}

impl Router for Weighted {
    fn kinds(&self) -> &[&str] {
        self.kinds
    }

    fn service_fields(&self) -> &[&'static str] {
        self.service_fields
    }

    fn split(&self, position: usize, split: &Split) -> Result<Edits> {
        let links = split.index.from(position).filter(|link| !split.targets_of(*link).is_empty());
        let route =
            Route { split, object: &split.objects[position], links: links.map(|link| (link.path, link)).collect() };
        let mut edits = Edits::default();
        for (path, rule) in self.rules.iter().flat_map(|rules| route.object.root.find(&Path::of(rules))) {
            let fields = self.split_rule(&route, &path, rule)?;
            edits.fields.extend(fields.into_iter().map(|(path, value)| (path, Node::from(&value))));
        }
        Ok(edits)
    }

    fn retarget(&self, position: usize, split: &Split) -> Result<Vec<(Path, Node)>> {
        let (route, mut fields) = (&split.objects[position], Vec::new());
        for link in split.index.from(position).filter(|link| self.backend(route, link.path).is_some()) {
            let path = Path(link.path.0[..link.path.0.len() - Path::of(self.name).0.len()].to_vec());
            let Some((target, own)) = split.targets_of(link).first().zip(route.root.lookup(&path)) else { continue };
            let copy = NewBackend { split, route, path: &path, target };
            let mut backend = retargeted(own, link, &copy)?;
            (self.adapt)(&mut backend, &copy)?;
            fields.push((path, backend));
        }
        Ok(fields)
    }

    fn backend(&self, route: &Object, name: &Path) -> Option<Backend> {
        let own = Path(name.0.strip_suffix(&Path::of(self.name).0[..])?.to_vec());
        let rule = if matches!(own.0.last()?, Step::Index(_)) { own.parent().parent() } else { own.parent() };
        self.rules
            .iter()
            .map(|rules| Path::of(rules))
            .find(|rules| rules.0.len() == rule.0.len() && rules.covers(&rule))?;
        let all = self.backends(&rule, route.root.lookup(&rule)?);
        let (_, backend) = all.iter().find(|(path, _)| *path == own)?;
        let weight = (self.weight)(backend, &all.iter().map(|(_, backend)| *backend).collect::<Vec<_>>())?;
        Some(Backend { rule: format!("{route}: {rule}"), weight: weight as f64 })
    }
}

/// The `weight` that a backend gives.
pub fn written_weight(backend: &Node) -> Option<u64> {
    backend.number_at("weight").map(u64::from)
}

/// `backend`, with the name and the port of a copy in the place of those of the original that `link` names.
pub fn retargeted(backend: &Node, link: Link, copy: &NewBackend) -> Result<Node> {
    let NewBackend { split, route, path, target } = *copy;
    let (original, service) = (&split.objects[link.to], &split.objects[target.position]);
    let mut fields = Vec::from_iter(link.renamed_text(route, service.name()).map(|name| (link.path.clone(), name)));
    let port = port_beside(route, link.path);
    if let Some(((path, port), own)) =
        port.as_ref().zip(port.as_ref().and_then(|(_, port)| service::port(original, port.text()?)))
    {
        let field = if port.to_json().is_number() { "port" } else { "name" };
        let like = service::like_port(service, own).and_then(|like| like.get(field));
        let like = like.ok_or_else(|| unmatched(copy, &format!("port {}", port.text().unwrap_or_default())))?;
        fields.push((path.clone(), like.to_json()));
    }
    let mut backend = backend.clone();
    for (field, value) in fields {
        // Both fields were just read from this backend, so nothing can be in the way.
        backend.set(&Path(field.0[path.0.len()..].to_vec()), &value).ok();
    }
    Ok(backend)
}

/// The refusal of a split between stacks that cannot be reached alike.
pub fn unmatched(copy: &NewBackend, what: &str) -> Error {
    let (service, stack) = (&copy.split.objects[copy.target.position], &copy.target.stack);
    let message =
        format!("the traffic cannot be split: this route uses {what}, and {service} of stack {stack} has none like it");
    copy.route.error_at(copy.path, message).help("switch all traffic at once: give --traffic one version")
}
