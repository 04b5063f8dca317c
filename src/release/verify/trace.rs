//! Walks an output as a request would: route, Service and port, selector, pods, container port.
//! It reads what the objects do, and never what stackstamp has noted about the traffic.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::kube::{Extensions, Identity, IdentityMap, Index, Link, Object, Purpose, service, service_fields};
use crate::parallel;
use crate::release::model::{Fault, Version, Workload, generated, leads_requests};
use crate::routing::{self, Canaries};
use crate::yaml::{Node, Path};

/// Where requests go.
#[derive(Default)]
pub struct Trace {
    /// The ways in: every shared Service, and every rule of a route for each Service that it leads to.
    pub ways: Vec<Way>,
    /// What makes requests fail, each with the position of an object in which it shows.
    pub faults: BTreeMap<Fault, usize>,
}

/// One way in to one Service, or to its copies.
pub struct Way {
    /// The position of the route, or of the Service itself.
    pub entry: usize,
    /// The original Service.
    pub service: Identity,
    /// The positions of the Services that share the requests.
    pub through: Vec<usize>,
    /// The positions of the workloads that get the requests, each with its share.
    pub reached: Arc<[(usize, f64)]>,
    /// Whether those shares are known. They are not where several workloads stand behind one Service and their sizes vary.
    pub is_exact: bool,
}

impl Way {
    /// The share of the requests that reaches the workloads of the stack `version`.
    pub fn share(&self, version: &Version, objects: &[Object]) -> f64 {
        self.reached
            .iter()
            .filter(|(workload, _)| version.holds(&objects[*workload]))
            .fold(0.0, |sum, (_, share)| sum + share)
    }
}

impl Trace {
    fn append(&mut self, later: Self) {
        self.ways.extend(later.ways);
        later.faults.into_iter().for_each(|(fault, position)| self.note(position, fault));
    }

    fn note(&mut self, position: usize, fault: Fault) {
        self.faults.entry(fault).or_insert(position);
    }
}

/// Follows every way into `objects`.
pub fn trace(objects: &[Object], index: &Index, extensions: &Extensions) -> Trace {
    let is_original = |object: &Object| object.is("Service") && object.stack().is_none();
    let (workloads, (canaries, originals)) = parallel::join(
        objects.len(),
        || Workload::all(objects, index).into_iter().map(|workload| (workload.position, workload)).collect(),
        || (Canaries::of_chart(objects), IdentityMap::among(objects, is_original)),
    );
    let walker =
        || Walker { objects, index, workloads: &workloads, trace: Trace::default(), behind: FxHashMap::default() };
    let parts = parallel::in_parts(objects.len(), |positions| {
        let mut walker = walker();
        let hops: Vec<_> = positions.flat_map(|position| walker.enter(position, &canaries, extensions)).collect();
        (walker.trace, hops)
    });

    let (mut whole, mut rules) = (walker(), BTreeMap::<(String, Identity), Vec<Hop>>::new());
    for (trace, hops) in parts {
        whole.trace.append(trace);
        for (rule, hop) in hops {
            // One render may write the namespace where another leaves it out.
            let base = objects[hop.service].base_identity();
            let original = originals.find(&base).map_or(base, |original| objects[original].identity());
            let hops = rules.entry((rule, original)).or_default();
            // Two Ingresses with the same rule are one way in.
            if hops.iter().all(|other| other.entry == hop.entry || other.service != hop.service) {
                hops.push(hop);
            }
        }
    }
    rules.into_iter().for_each(|((_, service), hops)| whole.follow(service, &hops));
    whole.trace
}

/// From a route to one port of one Service.
struct Hop<'a> {
    entry: usize,
    service: usize,
    port: Option<&'a Node>,
    weight: f64,
}

struct Walker<'a> {
    objects: &'a [Object],
    index: &'a Index,
    workloads: &'a FxHashMap<usize, Workload>,
    trace: Trace,
    /// Services with one selector and one target port have the same pods behind them.
    behind: FxHashMap<(Option<usize>, Option<Value>), Behind>,
}

/// The pods behind one port of a Service.
#[derive(Clone)]
struct Behind {
    /// The workloads that run any, each with its share.
    shares: Arc<[(usize, f64)]>,
    is_exact: bool,
    /// Whether there are workloads, but none runs a pod.
    is_stopped: bool,
    /// Whether requests go to a port that pods do not have.
    misses_port: bool,
}

impl<'a> Walker<'a> {
    /// Follows the way into the object at `position` if it is a Service. Of a route it returns the hops, since several
    /// routes can make up one way.
    fn enter(&mut self, position: usize, canaries: &Canaries, extensions: &Extensions) -> Vec<(String, Hop<'a>)> {
        let object = &self.objects[position];
        let is_canary = || routing::is_canary(object) && generated::is_generated(object);
        if object.is_hook() {
            return Vec::new();
        }
        if object.is("Service") {
            self.check_service(position);
            if object.stack().is_none() {
                // Charts list ports that their pods lack, and that nobody calls.
                let ports = object.root.items_at("spec.ports");
                let port =
                    ports.iter().find(|port| !self.behind(position, Some(port)).shares.is_empty()).or(ports.first());
                self.follow(object.identity(), &[Hop { entry: position, service: position, port, weight: 1.0 }]);
            }
        } else if leads_requests(object, extensions) && (object.stack().is_none() || generated::is_split(object)) {
            return self.hops(position, is_canary().then_some(canaries), extensions);
        }
        Vec::new()
    }

    /// The backends of the route at `position`, each with the rule that it belongs to. `others` are given for a canary.
    fn hops(&mut self, position: usize, others: Option<&Canaries>, extensions: &Extensions) -> Vec<(String, Hop<'a>)> {
        let (objects, index, route) = (self.objects, self.index, &self.objects[position]);
        let links: FxHashMap<&Path, Link> = index.from(position).map(|link| (link.path, link)).collect();
        let mut hops = Vec::new();
        for (path, name) in service_fields(route, extensions) {
            let Some(backend) = routing::backend(route, &path).filter(|backend| backend.weight > 0.0) else { continue };
            let Some(&link) = links.get(&path) else {
                self.trace.note(position, Fault::NoService { service: name.into() });
                continue;
            };
            if others.is_some_and(|others| others.is_ignored(link, objects, index)) {
                continue;
            }
            let service = link.to;
            self.check_selector(service);
            let (name, wanted) =
                (objects[service].base_name(), routing::port_beside(route, &path).and_then(|(_, port)| port.text()));
            let port = wanted.map_or(objects[service].root.items_at("spec.ports").first(), |wanted| {
                service::port(&objects[service], wanted)
            });
            if let Some(wanted) = wanted.filter(|_| port.is_none()) {
                self.trace.note(position, Fault::NoPort { service: name.into(), port: wanted.into() });
            }
            let subset = route.root.lookup(&path.parent().key("subset")).and_then(Node::text);
            if let Some(subset) = subset.filter(|subset| !routing::has_subset(objects, index, service, subset)) {
                self.trace.note(position, Fault::EmptySubset { service: name.into(), subset: subset.into() });
            }
            hops.push((backend.rule, Hop { entry: position, service, port, weight: backend.weight }));
        }
        hops
    }

    fn check_selector(&mut self, service: usize) {
        if self.index.selection(service).is_some() && self.index.workloads_of(self.objects, service).next().is_none() {
            self.trace.note(service, Fault::SelectsNothing { service: self.objects[service].base_name().into() });
        }
    }

    fn check_service(&mut self, position: usize) {
        let service = &self.objects[position];
        let name = service.base_name();
        // A parked stack's workloads can be set aside, so a copy matters only if a route leads to it.
        if service.stack().is_none() {
            self.check_selector(position);
        }
        for port in service.root.items_at("spec.ports") {
            if let Some(target) = service::target(port).filter(|_| self.behind(position, Some(port)).misses_port) {
                let target = target.as_str().map_or_else(|| target.to_string(), str::to_owned);
                self.trace.note(position, Fault::WrongTargetPort { service: name.into(), port: target });
            }
        }
    }

    fn behind(&mut self, service: usize, port: Option<&Node>) -> Behind {
        let (objects, key) = (self.objects, (self.index.selection(service), port.and_then(service::target)));
        if let Some(known) = self.behind.get(&key) {
            return known.clone();
        }
        let selected = self.index.targets(service, Purpose::Selects).filter(|&workload| !objects[workload].is_hook());
        let (having, lacking): (Vec<usize>, Vec<usize>) =
            selected.partition(|&workload| key.1.as_ref().is_none_or(|target| has_port(&objects[workload], target)));
        // Kubernetes leaves out the pods that lack a named port, but sends to a numbered one on all.
        let is_named = key.1.as_ref().is_some_and(Value::is_string);
        let declares_others = |workload: &usize| service::container_ports(&objects[*workload]).next().is_some();
        let misses_port =
            if is_named { having.is_empty() && !lacking.is_empty() } else { lacking.iter().any(declares_others) };
        let listening = having.into_iter().chain(lacking.into_iter().filter(|_| !is_named));
        let sizes: Vec<(usize, (u32, bool))> = listening.map(|workload| (workload, self.pods(workload))).collect();
        let running = || sizes.iter().filter(|(_, (pods, _))| *pods > 0);
        let pods: f64 = running().map(|(_, (pods, _))| f64::from(*pods)).sum();
        let behind = Behind {
            shares: running().map(|(workload, (own, _))| (*workload, f64::from(*own) / pods)).collect(),
            is_exact: running().count() < 2 || running().all(|(_, (_, is_exact))| *is_exact),
            is_stopped: pods == 0.0 && !sizes.is_empty(),
            misses_port,
        };
        self.behind.entry(key).or_insert(behind).clone()
    }

    fn follow(&mut self, service: Identity, hops: &[Hop]) {
        let total: f64 = hops.iter().map(|hop| hop.weight).sum();
        let entry = hops
            .iter()
            .map(|hop| hop.entry)
            .min_by_key(|&entry| self.objects[entry].stack().is_some())
            .unwrap_or_default();
        let parts: Vec<(f64, Behind)> =
            hops.iter().map(|hop| (hop.weight / total, self.behind(hop.service, hop.port))).collect();
        if parts.iter().any(|(_, behind)| behind.is_stopped) && !self.objects[entry].is("Service") {
            self.trace.note(entry, Fault::NoRunningPods { service: service.name.to_string() });
        }
        let reached = match &parts[..] {
            [(_, only)] => only.shares.clone(),
            _ => parts
                .iter()
                .flat_map(|(part, behind)| behind.shares.iter().map(move |(workload, share)| (*workload, part * share)))
                .collect(),
        };
        let through = hops.iter().map(|hop| hop.service).collect();
        self.trace.ways.push(Way {
            entry,
            service,
            through,
            reached,
            is_exact: parts.iter().all(|(_, behind)| behind.is_exact),
        });
    }

    /// How many pods a workload runs, and whether that is certain. One without `replicas` keeps the size that it had.
    fn pods(&self, position: usize) -> (u32, bool) {
        self.workloads.get(&position).map_or((1, false), |workload| {
            let (min, max) = workload.pods();
            (min.max(max.min(1)), min == max && (workload.replicas.is_some() || !workload.stacks.is_empty()))
        })
    }
}

/// Whether a container of `workload` declares the port with this number or name.
fn has_port(workload: &Object, target: &Value) -> bool {
    let field = if target.is_string() { "name" } else { "containerPort" };
    service::container_ports(workload).any(|port| port.get(field).is_some_and(|own| own.to_json() == *target))
}
