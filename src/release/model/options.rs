//! What a run is asked to do to a release, and the standing rules by which it does so.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::demand::Demand;
use super::traffic::TrafficRequest;
use super::version::Version;
use crate::kube::Selector;
use crate::routing::CanaryClasses;

/// The changes that one run makes, besides taking in a render.
#[derive(Debug, Clone, Default)]
pub struct Operation {
    /// Who is to have the traffic.
    pub traffic: Option<TrafficRequest>,
    /// New sizes.
    pub scale: Vec<(Version, Size)>,
    /// A stack to remove.
    pub drop: Option<Version>,
    /// What a rollout adds, if this is one of its steps.
    pub rollout: Option<RolloutStep>,
}

/// What a rollout knows that a run of the filter does not. It also waits for the pods itself.
#[derive(Debug, Clone, Default)]
pub struct RolloutStep {
    /// How many pods all the traffic takes.
    pub demand: Demand,
    /// A stack without traffic that a later step gives a share, and for which the routes are prepared now.
    pub prepares_for: Option<Version>,
    /// Stacks whose calls are to stay inside them, each with the addresses of its Services.
    pub isolated: BTreeMap<Version, Addresses>,
}

/// The cluster IP of each of a stack's Services, by `namespace/name`.
pub type Addresses = BTreeMap<String, String>;

/// The options that a project file can also set.
#[derive(Debug, Clone, Default)]
pub struct Policy {
    /// How many stacks to keep when one is added.
    pub keep_stacks: Option<usize>,
    /// Shared objects that change with the traffic.
    pub follow_traffic: Vec<Selector>,
    /// Workloads that are workers although a Service selects them.
    pub workers: Vec<Selector>,
    /// How weights are carried out.
    pub split_by: Option<SplitBy>,
    /// The Ingress classes that understand a canary Ingress.
    pub canary_classes: CanaryClasses,
    /// The domain under which each stack answers, whatever its traffic.
    pub preview_domain: Option<String>,
    /// Whether a new stack reuses the live stack's workloads where they are the same.
    pub only_changed: bool,
    /// Whether the output is applied in a way that fails on a field which an autoscaler has written, as by Helm 4.
    pub fails_on_conflicts: bool,
}

/// The ways to carry out weights.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SplitBy {
    /// Each Service is split in the best way that it can be.
    Auto,
    /// Routes get weighted backends.
    Routes,
    /// The original Services select the pods of several stacks, whose numbers are in proportion.
    Pods,
}

/// How many pods a stack runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Size {
    /// As rendered.
    #[default]
    Chart,
    /// At most this many for each workload. Zero parks the stack.
    AtMost(u32),
    /// Enough for this share of the traffic, from 1 to 100.
    Percent(u32),
}

/// The value of `--scale`.
#[derive(Debug, Clone)]
pub struct Scale(pub Vec<(Version, Size)>);

impl Operation {
    /// Whether it asks for nothing.
    pub fn is_empty(&self) -> bool {
        self.traffic.is_none() && self.scale.is_empty() && self.drop.is_none()
    }
}

impl Size {
    /// No pods at all.
    pub const PARKED: Self = Self::AtMost(0);

    /// Whether a stack of this size runs its workers without being the live one.
    pub fn runs_workers(self) -> bool {
        matches!(self, Self::Chart | Self::Percent(100))
    }
}

impl FromStr for SplitBy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "auto" => Ok(Self::Auto),
            "routes" => Ok(Self::Routes),
            "pods" => Ok(Self::Pods),
            _ => Err("expected `auto`, `routes` or `pods`"),
        }
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        match (text.parse(), text.strip_suffix('%').and_then(|number| number.trim().parse().ok())) {
            _ if text == "chart" => Ok(Self::Chart),
            (Ok(pods), _) => Ok(Self::AtMost(pods)),
            (_, Some(0)) => Ok(Self::PARKED),
            (_, Some(percent @ 1..=100)) => Ok(Self::Percent(percent)),
            _ => Err(format!("`{text}` is no size; give a number of pods, a share up to 100%, or `chart`")),
        }
    }
}

impl FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pair = |part: &str| {
            let (version, size) = part.split_once('=').ok_or("expected VERSION=SIZE, such as v1=0 or v2=25%")?;
            Ok((version.parse()?, size.parse()?))
        };
        text.split(',').map(pair).collect::<Result<_, String>>().map(Self)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chart => f.write_str("chart"),
            Self::AtMost(pods) => pods.fmt(f),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
