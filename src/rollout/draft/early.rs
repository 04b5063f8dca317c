//! What is applied before the canary starts. All else waits until the new version has passed.

use std::collections::BTreeSet;

use serde_json::Value;

use super::pair::Pair;
use crate::diagnostic::{Log, Result, Warning};
use crate::kube::{Index, Link, Object, Purpose, Selector, StackRole, callers, service, used_configs};
use crate::rollout::key::Key;
use crate::rollout::revision::{self, POST_UPGRADE};

/// Kinds of which a new object changes nothing for the old pods, and which new pods often need without naming them.
#[rustfmt::skip]
const HARMLESS: [&str; 11] = [
    "Namespace", "CustomResourceDefinition", "ServiceAccount", "ConfigMap", "Secret", "PersistentVolume",
    "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding", "PriorityClass",
];

/// Parts of the kinds that act on others, and so never come early for the sake of their name.
const ACTING: [&str; 5] = ["Webhook", "APIService", "Policy", "Rule", "Quota"];

/// The objects and the hooks that come early, as the new version has them.
#[derive(Default)]
pub struct Early {
    pub objects: Vec<Object>,
    /// The changed configuration that they or the canary use, and that old pods use too.
    pub copied: BTreeSet<Key>,
}

/// What `canaries`, the workloads that start first, need. `starts_jobs` is false on the way back to an earlier version.
pub fn choose(pair: &Pair, canaries: &[&Object], asked: &[Selector], starts_jobs: bool, log: &mut Log) -> Early {
    let is_asked = |object: &Object| asked.iter().any(|selector| selector.matches(object));
    let shared = || pair.new.iter().filter(|(_, one)| one.stack().is_none());
    for selector in
        asked.iter().filter(|selector| !pair.new.objects().iter().chain(&pair.hooks).any(|one| selector.matches(one)))
    {
        let nearest = selector.suggestion(pair.new.objects().iter().chain(&pair.hooks));
        log.warn(Warning::UnusedSelector, format!("{selector} is set to be early, but matches nothing{nearest}"));
    }
    let is_canary = |object: &Object| canaries.iter().any(|canary| canary.identity().matches(&object.identity()));
    let mut chosen: Vec<&Object> =
        shared().map(|(_, one)| one).filter(|one| is_asked(one) && !is_canary(one)).collect();
    chosen.extend(pair.unstarted().filter(|(_, job)| starts_jobs && !is_asked(job)).map(|(_, job)| job));
    chosen.extend(
        pair.hooks.iter().filter(|hook| starts_jobs && revision::runs_on(hook, POST_UPGRADE) && is_asked(hook)),
    );

    let calls: Vec<(usize, usize)> = callers::calls(pair.new.objects(), &pair.index).collect();
    loop {
        let needs = Needs::of(canaries.iter().chain(&chosen).copied(), &calls, pair);
        let is_chosen = |object: &Object| chosen.iter().any(|one| std::ptr::eq(*one, object));
        let further = shared().filter(|(key, one)| !is_chosen(one) && !is_canary(one) && needs.include(key, one, pair));
        let further: Vec<&Object> = further.map(|(_, object)| object).collect();
        if further.is_empty() {
            break;
        }
        chosen.extend(further);
    }
    let mut early = Early::default();
    for key in canaries.iter().chain(&chosen).flat_map(|pods| pair.changed_configs(pods)).collect::<BTreeSet<_>>() {
        let Some(config) = pair.new.get(&key).filter(|one| one.stack().is_none() && pair.before(&key).is_some()) else {
            continue;
        };
        let mut lasting = pair.old.objects().iter().filter(|one| !one.is("Job"));
        let is_in_use =
            lasting.any(|one| used_configs(one).iter().any(|(kind, name)| key.kind == *kind && key.name == *name));
        if is_in_use && !is_asked(config) {
            early.copied.insert(key);
        } else if !is_asked(config) {
            early.objects.push(config.clone());
        }
    }
    early.objects.extend(chosen.into_iter().cloned());
    early
}

/// Has the `early` pods use the copies of their configuration that are in `stack`.
pub fn use_copies(early: &mut [Object], stack: &[Object], pair: &Pair) -> Result<()> {
    let originals = pair.new.objects().iter().filter(|one| one.info.role == StackRole::Config && one.stack().is_none());
    let all: Vec<Object> = early.iter().filter(|one| one.is_workload()).chain(originals).cloned().collect();
    let index = Index::new(&all, pair.extensions);
    let copy_of = |original: &Object| stack.iter().find(|copy| copy.base_identity().matches(&original.identity()));
    for (position, workload) in early.iter_mut().filter(|one| one.is_workload()).enumerate() {
        let used = index.named(position).filter(|link| link.purpose == Purpose::Pods);
        let renames: Vec<(Link, &str)> = used.filter_map(|link| Some((link, copy_of(&all[link.to])?.name()))).collect();
        Link::retarget(workload, renames)?;
    }
    Ok(())
}

/// What some objects name.
#[derive(Default)]
struct Needs {
    /// Every text in their specifications.
    texts: BTreeSet<String>,
    /// The Secrets that their pods use, and that no manifest fills.
    secrets: BTreeSet<String>,
    /// The Services that their pods call, and the workloads behind those.
    called: BTreeSet<Key>,
}

impl Needs {
    fn of<'a>(objects: impl Iterator<Item = &'a Object>, calls: &[(usize, usize)], pair: &Pair) -> Self {
        let (mut needs, all) = (Self::default(), pair.new.objects());
        for object in objects.filter(|one| one.info.role != StackRole::Config && !one.is("CustomResourceDefinition")) {
            let specs = object
                .templates()
                .flat_map(|(_, template)| [template.get("spec"), template.at("metadata.annotations")]);
            let own = if object.is_workload() { None } else { object.root.get("spec") };
            specs.flatten().chain(own).for_each(|spec| add_texts(&spec.to_json(), &mut needs.texts));
            let namespace = pair.new.key(object).namespace;
            for (kind, name) in used_configs(object) {
                let is_filled =
                    pair.new.get(&Key::new("v1", kind, &namespace, &name)).is_some_and(|one| !one.data().is_empty());
                needs.secrets.extend((kind == "Secret" && !is_filled).then_some(name));
            }
            for &(_, service) in calls.iter().filter(|(caller, _)| all[*caller].identity().matches(&object.identity()))
            {
                let behind = pair.index.workloads_of(all, service).chain([service]);
                needs.called.extend(behind.map(|position| pair.new.keys()[position].clone()));
            }
        }
        needs
    }

    /// Whether `object` has to come first.
    fn include(&self, key: &Key, object: &Object, pair: &Pair) -> bool {
        let is_new = !pair.live.contains_key(key);
        let is_passive = matches!(object.info.role, StackRole::Other | StackRole::Fixed)
            && !object.is_workload()
            && object.info.selector.is_none()
            && !ACTING.iter().any(|part| object.kind().contains(part));
        match object.kind() {
            _ if !pair.differs(key, object) => false,
            _ if is_new && self.called.contains(key) => true,
            "Service" => is_new && !service::is_reached_from_outside(object),
            kind if is_new && HARMLESS.contains(&kind) => true,
            "ServiceAccount" => self.texts.contains(&key.name) || key.name == "default",
            _ if is_passive && is_new && self.texts.contains(&key.name) => true,
            // An ExternalSecret, a Certificate or the like.
            _ if is_passive && object.type_name().contains('.') => {
                let mut texts = BTreeSet::from([key.name.clone()]);
                add_texts(&object.root.to_json()["spec"], &mut texts);
                !texts.is_disjoint(&self.secrets)
            }
            _ => false,
        }
    }
}

fn add_texts(value: &Value, texts: &mut BTreeSet<String>) {
    match value {
        Value::String(text) => texts.extend(text.split(['/', ',']).map(str::to_owned)),
        Value::Array(items) => items.iter().for_each(|item| add_texts(item, texts)),
        Value::Object(fields) => fields.values().for_each(|field| add_texts(field, texts)),
        _ => {}
    }
}
