//! The steps that a rollout is made of.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One thing to do. Each can be done again after a kill.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    /// Store the provisional revision.
    Open,
    /// Create the stack's Services, whose addresses its pods are given under `--isolate`.
    Reserve,
    /// Have the owner apply the chart's objects of a stage, and run its hooks.
    Apply(Stage, Target),
    /// Write selectors, routes and sizes.
    Reach(Target),
    Wait(Gate),
    /// Watch the new version at this percentage, and decide whether it passes.
    Judge(u32),
    /// Give each of the stack's pods its share as soon as it is ready.
    Follow,
    /// Delete the idle pods whose configuration has changed.
    Restart,
    /// End the command, to go on with `promote`.
    Stop,
    /// Store the last revision.
    Finish,
}

/// How much of the new version the chart's own objects have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// Nothing.
    #[default]
    Before,
    /// What the new pods need, and the pre-upgrade hooks.
    Open,
    /// The Services and the routes too.
    Routes,
    /// Everything, beside what the new version removes.
    Update,
    /// Everything and nothing else, and the post-upgrade hooks.
    Close,
}

/// What the selectors, routes and sizes are to be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Target {
    /// As the manifest has them.
    #[default]
    Plain,
    /// A stack runs beside the other side, and each Service selects one of them.
    Beside(Canary),
}

/// A stack beside another side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Canary {
    /// The percentage of the traffic that it has pods for.
    pub size: u32,
    pub workers: Workers,
    pub traffic: Traffic,
}

/// The requests that a stack gets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Traffic {
    pub percent: u32,
    /// Whether it has the [inner Services](super::InnerServices), where those change sides on their own.
    pub has_inner: bool,
    /// Whether it gets all requests that carry a header or a cookie of the testers.
    pub has_marked: bool,
    /// Whether the Services of a load balancer that addresses pods select both sides.
    pub overlaps: bool,
}

/// Which of a stack's workers run. They work whatever the traffic is, and so start late.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Workers {
    #[default]
    None,
    /// Those that have several pods.
    Several,
    /// The same, and the old workers of which two must never run are stopped.
    Changing,
    All,
}

/// What is waited for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Gate {
    /// The workloads that start before the canary.
    Early,
    /// The stack's pods, and the endpoints of its Services.
    Ready,
    /// The workloads that the owner has just applied.
    Updated,
    /// The end of the last requests to the side that has lost its traffic.
    Drained,
    /// The nodes, until they have learnt of a change.
    Settled,
    /// A load balancer, until it has learnt of the pods that are to take over.
    Registered,
    /// The end of the stack's pods that could still answer.
    Stopped,
    /// The end of the workers that must not run beside their successors.
    Retired,
    /// An old pod that can take the traffic back. This one is not waited for: without it the traffic stays.
    OldServes,
}

impl Target {
    /// The stack, which at first has nothing.
    pub fn canary(self) -> Canary {
        if let Self::Beside(canary) = self { canary } else { Canary::default() }
    }

    /// The stack's percentage of the traffic.
    pub fn percent(self) -> u32 {
        self.canary().traffic.percent
    }
}

impl Canary {
    /// The same with another percentage. At both ends of the way, one side has all the requests.
    pub fn at(self, percent: u32) -> Self {
        let has_marked = self.traffic.has_marked && (1..100).contains(&percent);
        self.with(Traffic { percent, has_marked, overlaps: false, ..self.traffic })
    }

    /// The same with other requests.
    pub fn with(self, traffic: Traffic) -> Self {
        Self { traffic, ..self }
    }

    /// The same with or without the inner Services.
    pub fn with_inner(self, has_inner: bool) -> Self {
        Self { traffic: Traffic { has_inner, ..self.traffic }, ..self }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Open => "store a provisional revision",
            Self::Reserve => "create the canary's Services",
            Self::Apply(Stage::Before, _) => "apply the old version",
            Self::Apply(Stage::Open, target) if target.percent() > 0 => "apply the old workloads",
            Self::Apply(Stage::Open, _) => "run the pre-upgrade hooks, and apply what the new pods need",
            Self::Apply(Stage::Routes, _) => "apply the new Services and routes, with the canary at 100%",
            Self::Apply(Stage::Update, _) => "apply the new version",
            Self::Apply(Stage::Close, _) => {
                "remove the canary and what the new version lacks, and run the post-upgrade hooks"
            }
            Self::Reach(Target::Plain) => "remove the canary",
            Self::Reach(Target::Beside(canary)) => return canary.fmt(f),
            Self::Wait(Gate::Early) => "wait for the early workloads",
            Self::Wait(Gate::Ready) => "wait for the canary's pods",
            Self::Wait(Gate::Updated) => "wait for the chart's own pods",
            Self::Wait(Gate::Drained) => "drain",
            Self::Wait(Gate::Settled) => "wait for the nodes",
            Self::Wait(Gate::Registered) => "wait for the load balancer",
            Self::Wait(Gate::Stopped) => "wait for the canary to stop",
            Self::Wait(Gate::Retired) => "wait for single workers to stop",
            Self::Wait(Gate::OldServes) => "see that the old version can serve",
            Self::Judge(percent) => return write!(f, "judge at {percent}%"),
            Self::Follow => "give each pod its share as it gets ready",
            Self::Restart => "restart the pods whose configuration has changed",
            Self::Stop => "stop",
            Self::Finish => "store the revision",
        })
    }
}

impl fmt::Display for Canary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "canary: pods for {}%, {}% of the traffic", self.size, self.traffic.percent)?;
        let Traffic { has_inner, has_marked, overlaps, .. } = self.traffic;
        let further = [
            (has_inner, ", the inner Services"),
            (has_marked, ", marked requests"),
            (overlaps, "; the load balancer gets both sides"),
        ];
        further.iter().filter(|(has, _)| *has).try_for_each(|(_, words)| f.write_str(words))?;
        f.write_str(match self.workers {
            Workers::None => "",
            Workers::Several => ", workers",
            Workers::Changing => ", workers; old single workers stop",
            Workers::All => ", all workers",
        })
    }
}
