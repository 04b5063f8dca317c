//! Weighted backends on the routes that can weigh, and the way back to the chart's own.

use serde_json::{Map, Value};

use super::{Copies, weights};
use crate::config::Settings;
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{Index, Link, Object, Shares, keys, service};
use crate::yaml::{Node, Path};

/// A kind of route that divides traffic among backends.
struct Weighing {
    kinds: &'static [&'static str],
    /// What holds one set of backends.
    rules: &'static str,
    /// A rule's first backend, where it has a field of its own.
    first: Option<&'static str>,
    /// A rule's list of backends.
    list: &'static str,
    /// Where a backend gives its Service's port.
    port: Option<&'static str>,
    /// The weight of a backend that has none, alone and among others.
    default_weights: (u64, u64),
    most_weight: u32,
    most_backends: usize,
}

#[rustfmt::skip]
const WEIGHINGS: [Weighing; 3] = [
    Weighing {
        kinds: &["HTTPRoute", "GRPCRoute"], rules: "spec.rules[]", first: None, list: "backendRefs", port: Some("port"),
        default_weights: (1, 1), most_weight: 1_000_000, most_backends: 16,
    },
    Weighing {
        kinds: &["VirtualService.networking.istio.io"], rules: "spec.*[]", first: None, list: "route",
        port: Some("destination.port.number"), default_weights: (100, 0), most_weight: 1_000_000, most_backends: usize::MAX,
    },
    Weighing {
        kinds: &["Route.route.openshift.io"], rules: "spec", first: Some("to"), list: "alternateBackends", port: None,
        default_weights: (100, 100), most_weight: 256, most_backends: 4,
    },
];

/// Undoes an earlier split, from the annotation that it left.
pub fn restore(objects: &mut [Object]) -> Result<()> {
    for route in objects {
        let Some(text) = route.annotation(keys::UNSPLIT) else { continue };
        let damaged = |route: &Object| {
            route.error(format!("{} is damaged", keys::UNSPLIT)).help("render the chart again, with --stack")
        };
        for (path, value) in serde_json::from_str::<Map<String, Value>>(text).map_err(|_| damaged(route))? {
            let path: Path = path
                .parse()
                .ok()
                .filter(|path: &Path| route.root.lookup(&path.parent()).is_some())
                .ok_or_else(|| damaged(route))?;
            if value.is_null() { route.root.remove(&path) } else { route.set(&path, &value)? }
        }
        route.root.remove(&Path::of("metadata.annotations").key(keys::UNSPLIT));
    }
    Ok(())
}

/// Replaces each backend that is an original Service by its copies, weighted.
pub fn split(
    objects: &mut [Object],
    copies: &Copies,
    shares: &Shares,
    settings: &Settings,
    log: &mut Log,
) -> Result<()> {
    let splitter = Splitter { objects, index: Index::new(objects, &settings.extensions), copies, shares };
    let mut edits = Vec::new();
    for (position, route) in
        objects.iter().enumerate().filter(|(_, object)| object.stack().is_none() && !object.is_hook())
    {
        if let Some(weighing) = WEIGHINGS.iter().find(|weighing| weighing.kinds.contains(&route.type_name())) {
            let rules = route.root.find(&Path::of(weighing.rules));
            let fields = rules
                .iter()
                .map(|(rule, _)| splitter.rule(position, rule, weighing))
                .collect::<Result<Vec<_>>>()?
                .concat();
            edits.extend((!fields.is_empty()).then_some((position, fields)));
        } else if route.is("Ingress")
            && splitter.index.from(position).iter().any(|link| splitter.served(link).len() > 1)
        {
            let heaviest = shares.heaviest().map(ToString::to_string).unwrap_or_default();
            log.warn(format!("{route} cannot weigh, so all of its traffic goes to {heaviest}, past the split"));
        }
    }
    if edits.is_empty() {
        return Err(Error::new(format!("the traffic cannot be split as {shares}: no route that can weigh leads to these stacks, and a Service or Ingress cannot"))
            .help("add an HTTPRoute, GRPCRoute, VirtualService or OpenShift Route, or give --traffic one version"));
    }
    for (position, fields) in edits {
        let route = &mut objects[position];
        let own: Value =
            fields.iter().map(|(path, _)| (path.to_string(), route.root.lookup(path).map(Node::to_json))).collect();
        fields.iter().try_for_each(|(path, value)| route.set(path, value))?;
        route.annotate(keys::UNSPLIT, &own.to_string())?;
        log.detail(route, format_args!("splits its traffic as {shares}"));
    }
    Ok(())
}

struct Splitter<'a> {
    objects: &'a [Object],
    index: Index,
    copies: &'a Copies,
    shares: &'a Shares,
}

impl Splitter<'_> {
    /// The copies of a link's target in the stacks that get traffic, with their weights.
    fn served(&self, link: &Link) -> Vec<(&Object, u32)> {
        let copy_in = |version| {
            self.copies.get(&link.to)?.iter().rfind(|(stack, _)| stack == version).map(|(_, copy)| &self.objects[*copy])
        };
        self.shares.served().filter_map(|(version, weight)| Some((copy_in(version)?, *weight))).collect()
    }

    /// The new values of one rule's fields; none if it leads to no stacks that share traffic.
    fn rule(&self, position: usize, rule: &Path, weighing: &Weighing) -> Result<Vec<(Path, Value)>> {
        let route = &self.objects[position];
        let (first, list) = (weighing.first.map(|key| rule.key(key)), rule.key(weighing.list));
        let listed = 0..route.root.lookup(&list).map_or(0, |list| list.items().len());
        let paths = first.iter().cloned().chain(listed.map(|item| list.index(item)));
        let own: Vec<(Path, &Node)> = paths
            .filter_map(|path| Some((path.clone(), route.root.lookup(&path).filter(|node| node.is_mapping())?)))
            .collect();
        let default = if own.len() == 1 { weighing.default_weights.0 } else { weighing.default_weights.1 };
        let (mut backends, mut fractions) = (Vec::new(), Vec::new());
        for (path, backend) in &own {
            let weight = backend
                .get("weight")
                .and_then(|weight| weight.to_json().as_u64())
                .filter(|weight| *weight > 0 || weighing.default_weights.1 > 0);
            let weight = u128::from(weight.unwrap_or(default).min(u32::MAX.into()));
            // A mirror inside the backend's filters lies deeper than its own name.
            let link = self
                .index
                .from(position)
                .iter()
                .find(|link| path.covers(&link.path) && link.path.0.len() <= path.0.len() + 2);
            match link.map(|link| (link, self.served(link))).filter(|(_, served)| served.len() > 1) {
                Some((link, served)) => {
                    let total = served.iter().map(|(_, share)| u128::from(*share)).sum();
                    for (copy, share) in served {
                        backends.push(self.backend_for(copy, link, path, weighing)?);
                        fractions.push((weight * u128::from(share), total));
                    }
                }
                None => {
                    backends.push(backend.to_json());
                    fractions.push((weight, 1));
                }
            }
        }
        if backends.len() == own.len() {
            return Ok(Vec::new());
        }
        if backends.len() > weighing.most_backends {
            let message = format!(
                "the split needs {} backends in one rule, and a {} takes {}",
                backends.len(),
                route.kind(),
                weighing.most_backends
            );
            return Err(route.error_at(rule, message).help("split among fewer stacks"));
        }
        for (backend, weight) in backends.iter_mut().zip(weights::whole(&fractions, weighing.most_weight.into())) {
            backend["weight"] = weight.into();
        }
        let first = first.map(|path| (path, backends.remove(0)));
        Ok(first.into_iter().chain([(list, backends.into())]).collect())
    }

    /// The backend at `path`, but for `copy` in the place of the original that `link` names.
    fn backend_for(&self, copy: &Object, link: &Link, path: &Path, weighing: &Weighing) -> Result<Value> {
        let mut route = self.objects[link.from].clone();
        Link::retarget(&mut route, vec![(link, copy.name())])?;
        if let Some(port) = weighing.port.map(|port| path.then(&Path::of(port).0)) {
            let number = route.root.lookup(&port).and_then(Node::text);
            let own =
                self.objects[link.to].root.items_at("spec.ports").iter().find(|own| own.text_at("port") == number);
            if let Some(number) = own.and_then(|own| service::like_port(copy, own)?.get("port")) {
                route.set(&port, &number.to_json())?;
            }
        }
        Ok(route.root.lookup(path).map(Node::to_json).unwrap_or_default())
    }
}
