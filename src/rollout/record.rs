//! Where a rollout stands. This is stored in the cluster, so a field is never renamed or given another meaning.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::errors::Baseline;
use super::key::Key;
use crate::config::Pace;
use crate::release::model::{Addresses, Demand};
use crate::release::{SplitBy, Version};
use crate::routing::CanaryClasses;

/// One rollout. With its manifests, this is all that another command needs to take it over.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub phase: Phase,
    pub intent: Intent,
    pub pace: Pace,
    /// Whether it was given a `--check`, which is never stored.
    pub had_check: bool,
    /// The percentages that the traffic is to stand at, in order. The last is 100.
    pub steps: Vec<u32>,
    /// Digests by which the same command is recognised.
    pub digests: Vec<String>,
    /// What `rollback` was asked for, if this rollout leads back to an earlier version.
    pub undo: Option<Undo>,

    /// The revision to return to.
    pub before: Option<u64>,
    /// The revision that holds the new stack, without traffic.
    pub start: u64,
    /// The newest revision that belongs to this rollout. Once there is a later one, the rollout is over.
    pub revision: u64,
    /// What the revision after that is to hold, while it is being made.
    pub making: Option<Place>,
    /// What the last revision holds that the rollout has made in full.
    pub rested: Option<Place>,
    /// Whether the revision `start` was applied in full.
    pub has_started: bool,

    /// The position that it is at, or on the way to.
    pub at: Position,
    /// How much of that way is done.
    pub part: Part,
    /// Every state that an object can be in, each with its index in `demands`. Writes are noted here first.
    pub written: Vec<(Place, usize)>,
    /// How many pods all the traffic takes. An entry is added when that grows.
    pub demands: Vec<Demand>,
    /// The highest percentage that the new stack can have right now.
    pub traffic: u32,
    /// What each of its workloads really gets.
    pub shares: Vec<Share>,
    /// The highest percentage that it has been judged at, and has passed.
    pub passed: Option<u32>,
    /// Why it has failed.
    pub failure: Option<String>,
    /// The objects that only a step has created.
    pub created: BTreeSet<Key>,
    /// The Jobs that were seen to succeed.
    pub finished_jobs: BTreeSet<Key>,
    /// What `--errors` has learnt of each workload.
    pub baselines: BTreeMap<String, Baseline>,
}

/// The phases of a rollout.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    /// Its first revision is being made, and the hooks run.
    Starting,
    /// It is on its way to 100%.
    Running,
    /// It waits for `promote` or `rollback`.
    Stopped,
    /// A signal has come. The traffic goes back, and the new stack stays for `promote`.
    Cancelled,
    /// It is on its way back to how the release was before.
    Returning,
    /// It has passed, and its last revision is being made.
    Finishing,
    /// It is done.
    Finished,
    /// It has gone back, as far as there was a way.
    Undone,
}

/// What is decided when a rollout starts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Intent {
    pub way: Way,
    /// The stack that gets the traffic.
    pub stack: Option<Version>,
    /// The stack that had it.
    pub from: Option<Version>,
    pub split_by: Option<SplitBy>,
    pub canary_classes: CanaryClasses,
    /// Whether the first revision prepares the routes for a split.
    pub prepares_routes: bool,
    /// Whether other stacks are parked, since a split by pods would reach them.
    pub parks_others: bool,
    /// Whether Helm applies the release on the server's side.
    pub is_server_side: bool,
    /// Under `--isolate`, the addresses of the new stack's Services.
    pub addresses: Option<Addresses>,
}

/// The kinds of rollout.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Way {
    /// One revision, with no traffic to move: a first install, or no workload that needs a copy.
    #[default]
    Direct,
    /// From one stack to another.
    Stacks,
    /// From the chart's own names to a stack.
    ToStacks,
    /// From the chart's own names to the same, by way of a stack.
    KeptNames,
    /// From stacks to the chart's own names.
    FromStacks,
}

/// Who applies a release.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Applier {
    /// Helm.
    #[default]
    Helm,
    /// `kubectl apply`, with these flags.
    Kubectl(Vec<String>),
}

/// The aim of a rollout that `rollback` has started.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Undo {
    /// The value of `--to`.
    pub to: Option<String>,
    /// The revision whose chart and values come back; nothing if it has been pruned.
    pub revision: Option<u64>,
}

/// A state of all the release's objects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    /// As before the rollout.
    Before,
    /// As in its first revision.
    Start,
    /// As in one of its steps.
    Step(Position),
    /// As after it.
    Goal,
    /// As in a revision that stackstamp 0.2 did not finish.
    Revision(u64),
}

/// One step of a rollout.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    /// The percentage of the traffic that the new stack has pods for. Its workers run only at 100.
    pub size: u32,
    /// The percentage that it gets.
    pub weight: u32,
    /// Whether the chart's own workloads and configuration are those of the new version.
    pub is_updated: bool,
    /// Whether the Services are kept from reaching the stack's pods by the chart's own selectors.
    pub is_pinned: bool,
}

/// The parts of a move to a position, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    /// Start the pods that will be needed.
    Grow,
    /// Move the traffic.
    Route,
    /// Stop the pods that are no longer needed.
    Shrink,
    /// Nothing is left to write.
    Arrived,
}

/// The share of one workload's requests that goes to the new version, from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// The workload, by its name in the chart.
    pub workload: String,
    pub share: f64,
}

impl Way {
    /// Whether the old pods belong to the chart's own workloads.
    pub fn starts_in_place(self) -> bool {
        matches!(self, Self::ToStacks | Self::KeptNames)
    }

    /// Whether the chart's own workloads have the traffic at the end.
    pub fn ends_in_place(self) -> bool {
        matches!(self, Self::KeptNames | Self::FromStacks)
    }
}

impl Intent {
    /// Whether there are old pods beside the new stack, which can take the traffic back.
    pub fn has_old_side(&self) -> bool {
        self.way != Way::Direct && (self.way != Way::FromStacks || self.from.is_some())
    }
}

impl Record {
    /// A rollout that starts from the revision `before`, and stands `at` a position once its first revision is made.
    pub fn new(intent: Intent, at: Position, demand: Demand, before: Option<u64>) -> Self {
        Self {
            phase: Phase::Starting,
            intent,
            pace: Pace::default(),
            had_check: false,
            steps: vec![100],
            digests: Vec::new(),
            undo: None,
            before,
            start: 0,
            revision: 0,
            making: None,
            rested: None,
            has_started: false,
            at,
            part: Part::Grow,
            written: Vec::new(),
            demands: vec![demand],
            traffic: at.weight,
            shares: Vec::new(),
            passed: None,
            failure: None,
            created: BTreeSet::new(),
            finished_jobs: BTreeSet::new(),
            baselines: BTreeMap::new(),
        }
    }

    /// Makes the existing `revision` its first one.
    pub fn start_from(&mut self, revision: u64) {
        (self.start, self.revision) = (revision, revision);
        self.phase = Phase::Running;
        self.has_started = true;
        self.written = vec![(Place::Start, 0)];
    }

    /// Whether nothing is left to do.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Finished | Phase::Undone)
    }

    /// Whether any of the chart's own workloads can be at the new version.
    pub fn may_be_updated(&self) -> bool {
        self.at.is_updated || self.written.iter().any(|(place, _)| matches!(place, Place::Step(at) if at.is_updated))
    }

    /// `place` with the newest demand.
    pub fn current(&self, place: Place) -> (Place, usize) {
        (place, self.demands.len().saturating_sub(1))
    }

    /// What messages call the new side.
    pub fn new_name(&self) -> String {
        match &self.intent.stack {
            Some(stack) if !self.intent.way.ends_in_place() => stack.to_string(),
            _ if self.undo.is_some() => "the earlier version".into(),
            _ => "the new version".into(),
        }
    }

    /// What they call the old side.
    pub fn old_name(&self) -> String {
        match &self.intent.from {
            Some(from) => from.to_string(),
            None if self.undo.is_some() => "the later version".into(),
            None => "the old version".into(),
        }
    }
}
