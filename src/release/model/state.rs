//! What an output notes about its release for the next run: the traffic, and the state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::lineup::Lineup;
use super::options::{Addresses, Size, SplitBy};
use super::services::Copies;
use super::traffic::TrafficWeights;
use super::version::{Stacks, Version};
use crate::diagnostic::{Result, clip};
use crate::kube::{Object, keys};
use crate::parallel;
use crate::routing::CanaryClasses;

/// What a run without a render, and without the options of the last one, has to know. Usually it is empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct State {
    /// The sizes that are not the chart's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sizes: BTreeMap<Version, Size>,
    /// For each workload that is sized by a share: how many pods all traffic took when that was last looked at.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub demand: BTreeMap<String, u32>,
    /// During a split: how it is carried out, unless by routes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub split_by: Option<SplitBy>,
    /// During a split by pods: the stacks that `--scale` has sized since the weights were set.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resized: Vec<Version>,
    /// During a split: the classes that understand a canary Ingress.
    #[serde(flatten)]
    pub canary_classes: CanaryClasses,
    /// During a split: the stack that stays live for as long as it has any traffic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stays_live: Option<Version>,
    /// During a split by pods: whether the stack with the most traffic keeps all its pods, as in a rollout.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub adds_pods: bool,
    /// For each workload whose `replicas` a rollout has taken from the cluster: that size.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kept: BTreeMap<String, KeptSize>,
    /// The stacks whose calls stay inside them, each with the addresses of its Services.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub isolated: BTreeMap<Version, Addresses>,
    /// The domain of the preview hosts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview_domain: Option<String>,
    /// The last rollout, if stackstamp 0.2 ran it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rollout: Option<serde_json::Value>,
}

/// A size that an HPA or a person has set. It holds until the chart's own `replicas` changes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct KeptSize {
    /// The chart's `replicas`, if that is written.
    pub chart: Option<u32>,
    /// The size in the cluster.
    pub pods: u32,
}

/// The state that `objects` record.
pub fn read<'a>(mut objects: impl Iterator<Item = &'a Object>) -> Result<State> {
    let Some((object, text)) = objects.find_map(|object| Some((object, object.annotation(keys::STATE)?))) else {
        return Ok(State::default());
    };
    serde_json::from_str(text).map_err(|why| {
        let message = format!("{} is damaged: {}", keys::STATE, clip(&why.to_string(), 200));
        object.error(message).help("restore the annotation from an earlier output")
    })
}

/// The traffic that `objects` record: on the original Services or, without any, on the newest stack.
pub fn traffic<'a>(objects: impl Iterator<Item = &'a Object> + Clone) -> Result<Option<TrafficWeights>> {
    let mut holders = objects.clone().filter_map(|object| Some((object, object.annotation(keys::TRAFFIC)?)));
    let original = holders.clone().find(|(object, _)| object.stack().is_none());
    let holder = original.or_else(|| {
        let newest = Stacks::of(objects).newest()?.clone();
        holders.find(|(object, _)| newest.holds(object))
    });
    let parse = |(object, text): (&Object, &str)| {
        let help = "restore the annotation; it is a version, or weights such as v1=90,v2=10";
        let damaged = |why: String| object.error(format!("{} is damaged: {}", keys::TRAFFIC, clip(&why, 200)));
        text.parse().map_err(|why| damaged(why).help(help))
    };
    holder.map(parse).transpose()
}

/// Notes the traffic on the original Services or, without any, on the newest stack, and the state on the first of them.
pub fn write(objects: &mut [Object], lineup: &Lineup, state: &State) -> Result<()> {
    let is_holder = holders(objects, &lineup.stacks);
    let traffic = lineup.traffic.as_ref().map(TrafficWeights::to_string);
    let state = (*state != State::default()).then(|| serde_json::json!(state).to_string());
    let first = is_holder.iter().position(|is_holder| *is_holder);
    parallel::try_each(objects.iter_mut().zip(is_holder).enumerate(), |(position, (object, is_holder))| {
        // Removed first, so that the quotes that weights need do not outlast them.
        let is_stale = |old: &str| !is_holder || Some(old) != traffic.as_deref();
        if (is_holder || object.stack().is_none()) && object.annotation(keys::TRAFFIC).is_some_and(is_stale) {
            object.remove_annotation(keys::TRAFFIC);
        }
        traffic.iter().filter(|_| is_holder).try_for_each(|traffic| object.annotate(keys::TRAFFIC, traffic))?;
        state.iter().filter(|_| first == Some(position)).try_for_each(|state| object.annotate(keys::STATE, state))
    })
}

fn holders(objects: &[Object], stacks: &Stacks) -> Vec<bool> {
    let copies = Copies::among(objects);
    let is_original = |object: &Object| {
        object.is("Service") && object.stack().is_none() && !object.is_hook() && copies.exist_of(&object.identity())
    };
    let originals: Vec<bool> = objects.iter().map(is_original).collect();
    let Some(newest) = stacks.newest().filter(|_| !originals.contains(&true)) else { return originals };
    let has_workloads = objects.iter().any(|object| object.is_workload() && newest.holds(object));
    objects.iter().map(|object| newest.holds(object) && object.is_workload() == has_workloads).collect()
}
