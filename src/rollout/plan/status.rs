//! Where a rollout stands.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::spec::Spec;
use super::step::{Stage, Step, Target};
use crate::config::Pace;
use crate::release::model::{Addresses, Demand};
use crate::rollout::event::Share;
use crate::rollout::key::Key;

/// One rollout. With its manifests, this is all that another command needs to take it over.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub spec: Spec,
    pub status: Status,
}

/// The part of a rollout that changes. Each write to the cluster is noted here first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    pub state: State,
    pub steps: Vec<Step>,
    /// The index of the step that is being done.
    pub at: usize,
    pub pace: Pace,
    /// The rollout's one revision. Once somebody else has made a later one, the rollout is over.
    pub revision: u64,
    pub target: Target,
    /// The stage that was last applied in full.
    pub stage: Stage,
    /// The highest stage of which the cluster can hold a part.
    pub begun: Stage,
    /// The stage whose run of the owner has been started, and not yet been seen to succeed.
    pub applying: Option<Stage>,
    /// The highest percentage at which the new version has passed.
    pub passed: Option<u32>,
    /// How long commands have seen the traffic stand still; nothing if it has never moved.
    pub quiet: Option<Duration>,
    /// How many pods all the traffic takes.
    pub demand: Demand,
    /// Under `--isolate`, the addresses of the stack's Services.
    pub addresses: Option<Addresses>,
    /// The objects that the rollout has created itself. Those that the release lacks in the end are deleted.
    pub created: BTreeSet<Key>,
    pub memory: Memory,
}

/// What has been seen that the cluster does not show later.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Memory {
    /// The Jobs that have succeeded.
    pub finished_jobs: BTreeSet<Key>,
    /// For the uid of each pod that has been available: how often its containers had restarted by then.
    pub available: BTreeMap<String, u64>,
    /// What the stack really got when its traffic last changed.
    pub shares: Vec<Share>,
    /// How a post-upgrade hook has failed.
    pub hook_failure: Option<String>,
    /// What has not been judged, or was in doubt.
    pub doubts: BTreeSet<String>,
    /// What the comparison of metrics has learnt.
    pub metrics: Value,
}

/// Which way a rollout is going.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum State {
    /// Forward.
    #[default]
    Running,
    /// It waits for `promote` or `rollback`.
    Stopped,
    /// A signal has come. The traffic goes back, and the canary stays for `promote`.
    Cancelled,
    /// Back to how the release was before.
    Aborting(Cause),
    /// It is done.
    Finished,
    /// It has gone back, as far as there was a way.
    Undone(Cause),
}

/// Why a rollout goes back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    /// The new version is at fault.
    Failed(String),
    /// Something else is in its way.
    Blocked(String),
    /// Somebody has given one of the chart's workloads another version.
    Overtaken(String),
    /// `rollback` has asked for it.
    Asked,
    /// Its command ended before the canary could start.
    Interrupted,
}

/// Where a rollout stands, in the words of `status`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Starting,
    Running,
    Stopped,
    Cancelled,
    Returning,
    Finishing,
    Finished,
    Undone,
}

impl Cause {
    /// What has gone wrong, if anything.
    pub fn problem(&self) -> Option<&str> {
        match self {
            Self::Failed(text) | Self::Blocked(text) | Self::Overtaken(text) => Some(text),
            Self::Asked | Self::Interrupted => None,
        }
    }
}

impl Status {
    /// The step that is being done.
    pub fn step(&self) -> Step {
        self.steps.get(self.at).copied().unwrap_or(Step::Finish)
    }

    /// Puts `steps` in the place of those that are left.
    pub fn go_on_with(&mut self, steps: Vec<Step>) {
        self.steps.truncate(self.at);
        self.steps.extend(steps);
    }

    pub fn phase(&self) -> Phase {
        let is_last = matches!(self.step(), Step::Apply(Stage::Close, _) | Step::Finish);
        match self.state {
            State::Running if self.stage == Stage::Before => Phase::Starting,
            State::Running if is_last => Phase::Finishing,
            State::Running => Phase::Running,
            State::Stopped => Phase::Stopped,
            State::Cancelled => Phase::Cancelled,
            State::Aborting(_) => Phase::Returning,
            State::Finished => Phase::Finished,
            State::Undone(_) => Phase::Undone,
        }
    }

    /// Whether nothing is left to do.
    pub fn is_over(&self) -> bool {
        matches!(self.state, State::Finished | State::Undone(_))
    }

    /// Why it goes or has gone back.
    pub fn cause(&self) -> Option<&Cause> {
        if let State::Aborting(cause) | State::Undone(cause) = &self.state { Some(cause) } else { None }
    }
}
