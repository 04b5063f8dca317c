//! All that is decided when a rollout starts. It never changes afterwards.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::config::Standing;
use crate::hash;
use crate::kube::keys;
use crate::release::Version;
use crate::release::handover::Side;
use crate::rollout::key::Key;
use crate::rollout::owner::Manager;

/// One rollout. Its manifests are stored beside it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    pub names: Names,
    pub options: Standing,
    pub manager: Manager,
    /// Digests by which the same command is recognised.
    pub digests: Vec<String>,
    /// Whether it was given a `--check`, which is never stored.
    pub had_check: bool,
    /// What `rollback` was asked for, if this rollout leads back to an earlier version.
    pub undo: Option<Undo>,
    /// The revision that it starts from; nothing in a first install.
    pub before: Option<u64>,

    /// The stack that takes the traffic; nothing if no workload gets a canary.
    pub stack: Option<Version>,
    /// The side that it takes the traffic from.
    pub from: Side,
    /// The chart's own Deployments, if it hands the traffic on to them and goes.
    pub onward: Side,
    pub inner_services: InnerServices,
    /// Whether the old routes do not lead to the stack, so that the new ones are applied for the switch.
    pub reroutes: bool,
    /// The Services whose load balancer addresses pods, and learns of them only once they are selected.
    pub overlapping: BTreeSet<Key>,
    /// The stack's workers that have one pod, and start last.
    pub single_workers: BTreeSet<Key>,
    /// The old workers that stop before those start, since two of them must never run.
    pub exclusive_workers: BTreeSet<Key>,

    /// Whether workloads start before the canary.
    pub starts_early_pods: bool,
    /// The Jobs that the new version starts.
    pub jobs: BTreeSet<Key>,
    /// The workloads without a canary whose pods change.
    pub in_place: BTreeSet<Key>,
    /// The Deployments of which only the configuration changes, so that nothing else would restart them.
    pub reconfigured: BTreeSet<Key>,
    /// A digest of the pod template that each changing workload had in the cluster.
    pub templates: Vec<(Key, String)>,
}

/// What messages call the two versions.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Names {
    /// Such as `web:1.4.1`.
    pub old: String,
    /// Such as `web:1.4.2`.
    pub new: String,
    /// Such as `web 1.4.1 to 1.4.2`.
    pub change: String,
}

/// The aim of a rollout that `rollback` has started.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Undo {
    /// The value of `--to`.
    pub to: Option<String>,
    /// The revision that comes back; nothing if it has been pruned.
    pub revision: Option<u64>,
}

/// When the Services that only the release's own pods call change sides. Pods without aliases call those, and have to
/// find their own version there for as long as they answer requests.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum InnerServices {
    /// Neither side is isolated.
    #[default]
    WithTraffic,
    /// The old side is, so only the stack can need them.
    First,
    /// Only the stack is, so the old side needs them until it has drained.
    Last,
}

impl Spec {
    /// Whether there are old pods beside the stack, which can take the traffic back.
    pub fn has_old_side(&self) -> bool {
        self.from != Side::Nothing
    }

    /// Whether the stack goes when the chart's own workloads have taken over.
    pub fn hands_on(&self) -> bool {
        self.onward != Side::Nothing
    }

    /// One of the chart's workloads that somebody has given another pod template. `live` finds them in the cluster.
    pub fn overtaken<'a>(&self, live: impl Fn(&Key) -> Option<&'a Value>) -> Option<String> {
        let is_changed =
            |(key, digest): &&(Key, String)| live(key).is_some_and(|live| template_digest(live) != *digest);
        self.templates.iter().find(is_changed).map(|(key, _)| format!("somebody has changed the pod template of {key}"))
    }
}

/// A digest of the pod template of `live`, without what a restart or a rollout adds.
pub fn template_digest(live: &Value) -> String {
    let mut template = live["spec"]["template"].clone();
    let restart = json!({"kubectl.kubernetes.io/restartedAt": null});
    json_patch::merge(&mut template, &json!({"metadata": {"labels": {keys::ORIGINAL: null}, "annotations": restart}}));
    hash::digest(&template, 16)
}
