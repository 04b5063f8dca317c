//! With kept names: which workloads get a canary, and the objects of that stack.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::pair::Pair;
use crate::config::{Settings, StackMode, Standing};
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{LabelSelector, Object, StackRole, data_stores, keys, merge};
use crate::passes::{self, Wish};
use crate::release::edit::spread;
use crate::release::model::{Demand, Need};
use crate::release::{Stacks, Version};
use crate::rollout::health::Watched;
use crate::rollout::key::Key;
use crate::yaml::Path;

/// The workloads of the new version that get a canary, and why the others get none.
#[derive(Default)]
pub struct Choice {
    pub canaries: BTreeSet<Key>,
    pub reasons: BTreeMap<Key, String>,
    /// The configuration that the user wants no copy of.
    shared: BTreeSet<Key>,
    /// The objects besides workloads that the user wants one of.
    versioned: BTreeSet<Key>,
}

/// Whether the chart says that two pods of `workload` must never run.
pub fn is_never_two(workload: &Object) -> bool {
    let surge = workload.root.text_at("spec.strategy.rollingUpdate.maxSurge");
    workload.root.number_at("spec.replicas").unwrap_or(1) == 1 && matches!(surge, Some("0" | "0%"))
}

/// Decides that for the workloads which change; under `--isolate`, for all.
pub fn choose(pair: &Pair, demand: &Demand, settings: &Settings, log: &mut Log) -> Result<Choice> {
    let (changes, needs) = (pair.changes(), demand.by_workload());
    let wishes = passes::wishes(pair.new.objects(), &pair.index, settings, log)?;
    let wishes: BTreeMap<&Key, Wish> = pair.new.keys().iter().zip(wishes).collect();
    let with = |wanted: fn(&Wish) -> bool| {
        wishes.iter().filter(|(_, wish)| wanted(wish)).map(|(key, _)| (*key).clone()).collect()
    };
    let mut choice = Choice {
        shared: with(|wish| matches!(wish, Wish::Shared(_))),
        versioned: with(|wish| *wish == Wish::Versioned),
        ..Choice::default()
    };
    for workload in Watched::all(&pair.new, pair.extensions) {
        let (key, Some(object)) = (&workload.key, pair.new.get(&workload.key)) else { continue };
        let is_worker = workload.is_worker || settings.policy.workers.iter().any(|selector| selector.matches(object));
        let pods = full_size(&workload, needs.get(&workload.base).first().copied());
        let product = data_stores::product(object);
        let reason = match &wishes[key] {
            _ if changes.is_empty() || (!settings.isolates && !changes.contains_key(key)) => continue,
            Wish::Versioned if object.is("StatefulSet") || product.is_some() => {
                return Err(holds_data(object));
            }
            _ if !object.is("Deployment") => format!("it is a {}", object.kind()),
            _ if pair.old.has(key) && !pair.live.contains_key(key) => "it is not in the cluster".into(),
            Wish::Shared(why) => why.clone(),
            Wish::Open if product.is_some() => format!("it is a data store ({})", product.unwrap_or_default()),
            Wish::Open if is_never_two(object) && workload.autoscaler.is_none() => {
                "its maxSurge is 0, and it has one pod".into()
            }
            Wish::Open if is_worker && pods == 1 => "it is a worker of one pod".into(),
            Wish::Open | Wish::Versioned => {
                choice.canaries.insert(key.clone());
                continue;
            }
        };
        choice.reasons.insert(key.clone(), reason);
    }
    while let Some((key, reason)) =
        choice.canaries.iter().find_map(|key| Some((key.clone(), shares_a_service(key, &choice, pair)?)))
    {
        choice.canaries.remove(&key);
        choice.reasons.insert(key, reason);
    }
    Ok(choice)
}

/// The refusal of a stack whose data would go with it.
pub fn holds_data(holder: &Object) -> Error {
    let help = "keep it out of the stack, with --shared; if it runs in a stack now, move its data first";
    Error::new("it is versioned, so with kept names its data would be left behind").about(holder).help(help)
}

/// A Service has one selector, so it can change sides only if all the pods behind it do.
fn shares_a_service(key: &Key, choice: &Choice, pair: &Pair) -> Option<String> {
    for manifest in [&pair.new, &pair.old] {
        for (_, service) in manifest.iter().filter(|(other, one)| one.is("Service") && other.namespace == key.namespace)
        {
            let Some(selector) = LabelSelector::of(service).filter(|_| service.stack().is_none()) else { continue };
            let is_selected = |one: &Object| selector.picks_pods_of(one);
            let stays = |(other, one): &(&Key, &Object)| {
                let is_handed_over = choice.canaries.contains(other) || (one.is("Deployment") && !pair.new.has(other));
                let keeps_running = one.is_shared() && !one.is("Job") && !one.is("CronJob");
                other.namespace == key.namespace && keeps_running && !is_handed_over && is_selected(one)
            };
            if let Some((other, _)) = manifest.iter().find(stays).filter(|_| manifest.get(key).is_some_and(is_selected))
            {
                return Some(format!("Service/{} also selects {other}", service.name()));
            }
        }
    }
    None
}

/// How many pods `workload` of the new version needs for all the traffic.
pub fn full_size(workload: &Watched, need: Option<&Need>) -> u32 {
    let (min, max) = workload.pods;
    match need {
        Some(need) if need.pods == 0 && !workload.can_idle && need.chart_replicas != Some(0) => 0,
        Some(need) if workload.autoscaler.is_some() => {
            need.pods.clamp(if workload.is_worker { 0 } else { min.max(1).min(max) }, max)
        }
        Some(need) if need.pods > 0 && workload.replicas.is_none_or(|own| Some(own) == need.chart_replicas) => {
            need.pods
        }
        _ => min,
    }
}

/// The stack of `choice`. Only the `configs` get a copy. It has no autoscalers, since it follows the chart's own size.
pub fn stack(
    pair: &Pair,
    choice: &Choice,
    configs: &BTreeSet<Key>,
    demand: &Demand,
    settings: &Settings,
) -> Result<(Version, Vec<Object>)> {
    let (workloads, needs) = (Watched::all(&pair.new, pair.extensions), demand.by_workload());
    let mut objects = Vec::new();
    for (key, object) in pair
        .new
        .iter()
        .filter(|(_, one)| !one.is("Job") && !one.is("CronJob") && one.info.role != StackRole::Autoscaler)
    {
        let mut object = object.clone();
        let is_copied = match workloads.iter().find(|one| one.key == *key && choice.canaries.contains(key)) {
            Some(workload) => {
                as_canary(&mut object, key, pair)?;
                let pods = full_size(workload, needs.get(&workload.base).first().copied());
                object.set(&Path::of("spec.replicas"), &pods.into())?;
                if workload.is_worker {
                    object.annotate(keys::WORKER, "true")?;
                }
                Some(true)
            }
            None if object.is_workload() || choice.shared.contains(key) => Some(false),
            None if choice.versioned.contains(key) && object.is("PersistentVolumeClaim") => {
                return Err(holds_data(&object));
            }
            None if choice.versioned.contains(key) => Some(true),
            None if object.info.role == StackRole::Config => Some(configs.contains(key)),
            None => None,
        };
        // Helm would leave a copy in place, and the rollout deletes it itself.
        object.remove_annotation("helm.sh/resource-policy");
        is_copied.into_iter().try_for_each(|is_copied| {
            object.annotate(keys::STACK_CLASS, if is_copied { "versioned" } else { "shared" })
        })?;
        objects.push(object);
    }
    let mut own = Settings { classes: Vec::new(), stack: settings.stack.clone(), ..Standing::of(settings).settings() };
    own.stack.get_or_insert(StackMode::Hash);
    loop {
        let mut stack = passes::stack_of(objects.clone(), &own, &mut Log::default())?;
        let version = Stacks::of(&stack).newest().cloned().ok_or_else(|| Error::new("the canary has no workload"))?;
        if pair.release.stacks.contains(&version) {
            own.stack = Some(StackMode::Named(format!("{version}-c").parse().map_err(Error::new)?));
            continue;
        }
        stack.retain(|object| version.holds(object));
        for object in &mut stack {
            object.remove_annotation(keys::STACK_CLASS);
            // On a node that the chart's own pods count as taken, a canary would keep them from starting.
            spread::widen_required(object);
            if settings.policy.workers.iter().any(|selector| selector.matches(object)) && object.is_workload() {
                object.annotate(keys::WORKER, "true")?;
            }
        }
        return Ok((version, stack));
    }
}

/// Gives `workload` the pod template that the chart's own will get: the render, with the fields that others have added.
fn as_canary(workload: &mut Object, key: &Key, pair: &Pair) -> Result<()> {
    let (Some(old), Some(live)) = (pair.old.get(key), pair.live.get(key)) else { return Ok(()) };
    let [old, new] = [old, &*workload].map(|object| merge::for_the_api(object)["spec"]["template"].take());
    let mut template = merge::three_way(&old, &new, &live["spec"]["template"]);
    json_patch::merge(
        &mut template,
        &json!({"metadata": {"labels": {keys::ORIGINAL: null}, "creationTimestamp": null}}),
    );
    workload.overwrite(&Path::of("spec.template"), &template)
}
