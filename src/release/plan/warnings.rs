//! Where adding a stack does change something for the one that is live.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::compare;
use crate::diagnostic::{Log, Warning, enumerate};
use crate::kube::free_text::{Word, words};
use crate::kube::{
    Identity, IdentityMap, Index, Link, Object, Purpose, StackRole, affinity, data_stores, keys, service,
};
use crate::parallel;
use crate::release::model::{Copies, Lineup, Version, by_base_name};
use crate::yaml::{Node, Path};

/// An output in which the stack `version` has been rendered and has no traffic.
pub struct Addition<'a> {
    pub objects: &'a [Object],
    pub index: &'a Index,
    pub version: &'a Version,
    pub lineup: &'a Lineup,
}

/// How the shared objects of a render differ from those of the previous output.
#[derive(Default)]
pub struct SharedChanges {
    workloads: Vec<SharedWorkload>,
    /// ConfigMaps and Secrets, each with the keys whose values change.
    configs: Vec<(Identity, BTreeSet<String>)>,
}

/// A shared object whose pods change.
struct SharedWorkload {
    id: Identity,
    /// The first field of its pod template that changes.
    field: Path,
    holds_data: bool,
}

impl SharedChanges {
    /// Compares the two. What follows the traffic does not change yet.
    pub fn between(previous: &[Object], render: &[Object]) -> Self {
        let is_shared = |object: &Object| object.is_shared() && object.annotation(keys::FOLLOWS_TRAFFIC).is_none();
        let (before, mut changes) = (IdentityMap::among(previous, is_shared), Self::default());
        for new in render.iter().filter(|object| is_shared(object)) {
            let Some(old) = before.find(&new.identity()).map(|old| &previous[old]) else { continue };
            if let Some(field) = changed_template(old, new) {
                changes.workloads.push(SharedWorkload {
                    id: new.identity(),
                    field,
                    holds_data: data_stores::holds_data(new),
                });
            } else if new.info.role == StackRole::Config {
                changes
                    .configs
                    .extend(Some((new.identity(), differing_keys(old, new))).filter(|(_, keys)| !keys.is_empty()));
            }
        }
        changes
    }
}

/// The first field that differs between the pod templates of two versions of an object.
fn changed_template(old: &Object, new: &Object) -> Option<Path> {
    if new.is_workload() {
        return compare::templates(old, new, &[]).into_iter().next().map(|first| first.path);
    }
    let path = new.info.starts_pods_from.map(Path::of)?;
    let template = |object: &Object| object.root.lookup(&path).map(Node::to_json);
    (template(old) != template(new)).then_some(path)
}

fn differing_keys(old: &Object, new: &Object) -> BTreeSet<String> {
    compare::differing_keys(&old.data(), &new.data()).into_iter().map(str::to_owned).collect()
}

/// Those of `keys` that the reference `link` of `workload` reads.
fn keys_read<'a>(workload: &Object, link: Link, keys: &'a BTreeSet<String>) -> impl Iterator<Item = &'a String> {
    let reference = workload.root.lookup(&link.path.parent());
    let named = reference.into_iter().flat_map(|reference| [reference].into_iter().chain(reference.items_at("items")));
    let named: Vec<&str> = named.filter_map(|one| one.text_at("key")).collect();
    keys.iter().filter(move |key| named.is_empty() || named.contains(&key.as_str()))
}

impl Addition<'_> {
    /// Gives every warning. The `waiting` Services still select workloads from before there were stacks.
    pub fn warn(&self, changes: &SharedChanges, waiting: &IdentityMap, log: &mut Log) {
        let version = self.version;
        for SharedWorkload { id: workload, field, holds_data } in &changes.workloads {
            // A switch back would downgrade it, and its data may not survive that.
            let remedy = if *holds_data {
                "it holds data, so upgrade it in a release of its own, to a version that both stacks can use".to_owned()
            } else {
                format!("to change it with the switch, add --follow-traffic {}", workload.short())
            };
            log.warn(Warning::SharedWorkloadChanges, format!("{workload} is shared, so it is updated now, although {version} has no traffic yet; {field} changes; {remedy}"));
        }
        self.of_shared_data(changes, log);
        self.of_data_stores(log);
        self.of_host_ports(log);
        self.of_anti_affinity(log);
        self.of_headless_services(waiting, log);
        self.of_changed_ports(waiting, log);
    }

    fn is_new(&self, object: &Object) -> bool {
        self.version.holds(object) && Version::all_of(object).len() == 1
    }

    fn workloads(&self, is_new: bool) -> impl Iterator<Item = (usize, &Object)> {
        let all = self.objects.iter().enumerate().filter(|(_, object)| object.is_workload() && object.is_lasting());
        all.filter(move |(_, object)| self.is_new(object) == is_new)
    }

    fn of_shared_data(&self, changes: &SharedChanges, log: &mut Log) {
        let Self { objects, index, .. } = *self;
        let shared = IdentityMap::among(objects, |object| object.is_shared());
        let is_live = |object: &Object| self.lineup.live().is_some_and(|live| live.holds(object));
        let live_copies = by_base_name(objects, |object| object.is("Secret") && is_live(object));
        for (id, changed) in &changes.configs {
            let Some(config) = shared.find(id) else { continue };
            let readers = |keys: &BTreeSet<String>| {
                let links =
                    index.to(config).filter(|link| link.purpose == Purpose::Pods && objects[link.from].is_lasting());
                let links = links.filter(|link| objects[link.from].stack().is_none() || is_live(&objects[link.from]));
                let read = links.flat_map(|link| {
                    keys_read(&objects[link.from], link, keys)
                        .map(move |key| (objects[link.from].to_string(), key.clone()))
                });
                let (readers, keys): (BTreeSet<_>, BTreeSet<_>) = read.unzip();
                (!readers.is_empty()).then(|| (enumerate(readers), enumerate(keys)))
            };
            let copy = live_copies.find(id).map(|copy| &objects[copy]);
            let diverging = copy
                .and_then(|copy| Some((copy.stack()?, readers(&(changed & &differing_keys(copy, &objects[config])))?)));
            if let Some((live, (readers, keys))) = diverging {
                log.warn(Warning::SecretDiverges, format!(
                    "{id} gets a new value for {keys}, which {readers} will use, while the live stack {live} keeps the old one; if the chart generates it, give it a fixed value or an existing Secret"
                ));
            } else if let Some((readers, keys)) = readers(changed) {
                log.warn(Warning::SharedConfigChanges, format!(
                    "{id} is shared, so {keys} in it changes now for {readers}, although {} has no traffic yet; if the running pods cannot take the new value, keep the old one in this render",
                    self.version
                ));
            }
        }
    }

    fn of_data_stores(&self, log: &mut Log) {
        let running = IdentityMap::new(self.workloads(false).map(|(position, old)| (position, old.base_identity())));
        for (_, new) in self.workloads(true) {
            let Some(product) = data_stores::product(new) else { continue };
            let Some(old) = running.find(&new.base_identity()).map(|old| &self.objects[old]) else { continue };
            let selector = new.base_identity().short();
            let remedy = format!("to keep the one that runs, leave out --versioned {selector}");
            log.warn(Warning::StatefulInStack, format!(
                "{new} is a second {product} beside {old}, and takes over at the switch without what that one holds in memory or in its pods; {remedy}"
            ));
        }
    }

    fn of_host_ports(&self, log: &mut Log) {
        let ports = |workload: &Object| -> Vec<(u32, String)> {
            let is_on_host = workload.templates().any(|(_, template)| template.is_true_at("spec.hostNetwork"));
            let number = |port: &Node| {
                port.number_at("hostPort")
                    .filter(|port| *port > 0)
                    .or(port.number_at("containerPort").filter(|_| is_on_host))
            };
            service::container_ports(workload)
                .filter_map(|port| Some((number(port)?, port.text_at("protocol").unwrap_or("TCP").into())))
                .collect()
        };
        let held = parallel::map(self.workloads(false), |(_, old)| (ports(old), old));
        let held: BTreeMap<_, &Object> =
            held.into_iter().flat_map(|(ports, old)| ports.into_iter().map(move |port| (port, old))).collect();
        for (_, new) in self.workloads(true).filter(|_| !held.is_empty()) {
            if let Some((port, old)) = ports(new).into_iter().find_map(|port| Some((port.0, *held.get(&port)?))) {
                log.warn(Warning::HostPort, format!(
                    "{new} needs host port {port}, which {old} holds, so its pods start only on other nodes; add nodes, or update it in place with --shared {}/{}",
                    new.kind(), new.base_name()
                ));
            }
        }
    }

    /// The scheduler also heeds the terms of the pods that run already, and those cannot be narrowed without a restart.
    fn of_anti_affinity(&self, log: &mut Log) {
        let successors = by_base_name(self.objects, |object| object.is_workload() && self.is_new(object));
        let required = Path::of(affinity::REQUIRED);
        for (_, old) in self.workloads(false) {
            let Some(new) = successors.find(&old.base_identity()).map(|new| &self.objects[new]) else { continue };
            let mut terms = old.templates().flat_map(|(_, template)| template.find(&required));
            if terms
                .any(|(_, term)| new.templates().any(|(_, template)| affinity::counts(term, old.namespace(), template)))
            {
                log.warn(Warning::AntiAffinity, format!(
                    "the anti-affinity of the running {old} keeps the pods of {new} off its nodes; make sure that enough other nodes are free, which later stacks will not need"
                ));
            }
        }
    }

    fn of_headless_services(&self, waiting: &IdentityMap, log: &mut Log) {
        let Self { objects, index, .. } = *self;
        let copies = Copies::among(objects);
        let is_others = |object: &&Object| {
            let id = object.identity();
            let has_others =
                copies.of(&id).iter().any(|(version, _)| self.lineup.serves(version)) || waiting.find(&id).is_some();
            let copy = copies.in_stack(&id, self.version);
            has_others
                && copy.is_some_and(|copy| index.workloads_of(objects, copy).any(|one| self.is_new(&objects[one])))
        };
        let headless = objects
            .iter()
            .filter(|object| object.is("Service") && object.stack().is_none() && service::is_headless(object));
        let headless: FxHashMap<&str, &Object> =
            headless.filter(is_others).map(|service| (service.name(), service)).collect();
        let mut named: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for (position, workload) in self.workloads(true).filter(|_| !headless.is_empty()) {
            let configs =
                index.targets(position, Purpose::Pods).map(|used| &objects[used]).filter(|used| used.is("ConfigMap"));
            for text in configs.chain([workload]) {
                words(text, &mut |word| {
                    if let Some(service) = headless.get(word.name).filter(|_| is_host(&word)) {
                        named.entry(service.name()).or_default().insert(workload.name());
                    }
                });
            }
        }
        for (name, workloads) in named {
            log.warn(Warning::HeadlessService, format!(
                "the pods of {} name the headless {} in free text, and so find the live stack's pods, not their own; if these form a cluster that two versions must not share, keep them out of the stack with --shared",
                enumerate(workloads), headless[name]
            ));
        }
    }

    fn of_changed_ports(&self, waiting: &IdentityMap, log: &mut Log) {
        let copies = Copies::among(self.objects);
        for original in
            self.objects.iter().filter(|object| object.stack().is_none() && waiting.find(&object.identity()).is_some())
        {
            let Some(copy) = copies.in_stack(&original.identity(), self.version).map(|copy| &self.objects[copy]) else {
                continue;
            };
            let targets = |service: &Object| {
                service.root.items_at("spec.ports").iter().filter_map(service::target).collect::<Vec<_>>()
            };
            let new = targets(copy);
            if let Some(lost) = targets(original)
                .iter()
                .find(|target| target.is_number() && !new.contains(target) && !new.iter().any(|one| one.is_string()))
            {
                log.warn(Warning::MoveChangesPorts, format!(
                    "until the switch {original} also sends requests to port {lost} of the pods of stack {}, which uses other ports; move to stacks with the ports that run now, and change them in the next stack",
                    self.version
                ));
            }
        }
    }
}

/// Whether a word stands where a host name would, since a Service often has the name of its app.
fn is_host(word: &Word) -> bool {
    let has_port = word.after.strip_prefix(':').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_for_peers =
        ["headless", "memberlist", "gossip", "discovery", "peers"].iter().any(|part| word.name.contains(part));
    let is_domain = word
        .after
        .split(|c: char| c.is_whitespace() || c == '/')
        .next()
        .is_some_and(|rest| rest.starts_with('.') && rest.contains(".svc"));
    has_port || is_for_peers || is_domain || word.before.ends_with("//")
}
