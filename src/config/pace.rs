//! How fast a rollout goes, and how it judges the new version.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::metrics::{Asked, MetricName, MetricsEndpoint, SeriesSelector};

/// The steps, waits and checks of a rollout. What is not set has its default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Pace {
    /// The percentages on the way to 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Steps>,
    /// The percentage to stop at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop_at: Option<u32>,
    /// How long each step is watched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause: Option<Span>,
    /// How long pods may take to get ready, and a check to end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<Span>,
    /// How long pods stay after their traffic has gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drain: Option<Span>,
    /// Whether the first ready pod of an earlier version takes all the traffic.
    #[serde(skip)]
    pub is_urgent: bool,
    /// The size that the old stack is left at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_replicas: Option<u32>,
    /// How many restarts make a crash loop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restarts: Option<u32>,
    /// How many log lines a failure shows of each container.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logs: Option<u32>,
    /// The counter series that are errors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errors: Option<Asked<SeriesSelector>>,
    /// The histogram or summary of the requests' times.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latency: Option<Asked<MetricName>>,
    /// Where the pods serve them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metrics: Option<MetricsEndpoint>,
    /// How many requests the new pods have to answer in each step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_requests: Option<u32>,
    /// A shell command that judges each step. It is never stored: whoever can write a release must not get to run commands.
    #[serde(skip)]
    pub check: Option<String>,
}

impl Pace {
    /// These settings, and those of `other` where they have none. Where to stop belongs to one command alone.
    pub fn or(self, other: &Self) -> Self {
        Self {
            steps: self.steps.or_else(|| other.steps.clone()),
            stop_at: self.stop_at,
            pause: self.pause.or(other.pause),
            timeout: self.timeout.or(other.timeout),
            drain: self.drain.or(other.drain),
            is_urgent: self.is_urgent,
            idle_replicas: self.idle_replicas.or(other.idle_replicas),
            restarts: self.restarts.or(other.restarts),
            logs: self.logs.or(other.logs),
            errors: self.errors.or_else(|| other.errors.clone()),
            latency: self.latency.or_else(|| other.latency.clone()),
            metrics: self.metrics.or_else(|| other.metrics.clone()),
            min_requests: self.min_requests.or(other.min_requests),
            check: self.check.or_else(|| other.check.clone()),
        }
    }

    /// Every percentage above zero that the traffic is to stand at, in order. The last is 100.
    pub fn weights(&self) -> Vec<u32> {
        let steps = self.steps.iter().flat_map(|steps| steps.0.iter().copied());
        let mut weights: Vec<u32> = steps.chain(self.stop_at).chain([100]).filter(|weight| *weight > 0).collect();
        weights.sort_unstable();
        weights.dedup();
        weights
    }

    /// How long each step is watched.
    pub fn pause(&self) -> Span {
        self.pause.unwrap_or(Span(Duration::from_secs(60)))
    }

    /// How long pods may take to get ready, and a check to end.
    pub fn timeout(&self) -> Span {
        self.timeout.unwrap_or(Span(Duration::from_secs(300)))
    }

    /// How long pods stay after their traffic has gone, for slow routers and long requests.
    pub fn drain(&self) -> Span {
        self.drain.unwrap_or(Span(Duration::from_secs(30)))
    }

    /// The size that the old stack is left at. One pod stays up, to serve after a plain `helm rollback`.
    pub fn idle_replicas(&self) -> u32 {
        self.idle_replicas.unwrap_or(1)
    }

    /// How many restarts make a crash loop. One crash can be the fault of a slow neighbour.
    pub fn restarts(&self) -> u32 {
        self.restarts.unwrap_or(2)
    }

    /// How many log lines a failure shows of each container.
    pub fn logs(&self) -> u32 {
        self.logs.unwrap_or(20)
    }

    /// Whether a judgement by metrics is asked for, and so has to be had.
    pub fn asks_for_metrics(&self) -> bool {
        matches!(self.errors, Some(Asked::This(_)))
            || matches!(self.latency, Some(Asked::This(_)))
            || self.min_requests.is_some()
    }

    /// How many requests the new pods then have to answer in each step.
    pub fn min_requests(&self) -> u32 {
        self.min_requests.unwrap_or(50)
    }
}

/// Rising percentages.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Steps(pub Vec<u32>);

impl FromStr for Steps {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let step = |part: &str| {
            let percent = part.trim().trim_end_matches('%').parse().ok().filter(|percent| (1..=100).contains(percent));
            percent.ok_or_else(|| {
                format!("`{}` is no whole percentage from 1 to 100; write steps such as 10,50", part.trim())
            })
        };
        let steps: Vec<u32> = text.split(',').map(step).collect::<Result<_, _>>()?;
        if steps.is_sorted_by(|a, b| a < b) {
            Ok(Self(steps))
        } else {
            Err("each step must be larger than the one before".into())
        }
    }
}

/// A length of time, such as `90s` or `1m30s`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Span(pub Duration);

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // `1M` is a month to the parser, and was most likely meant as a minute.
        const LONGEST: Duration = Duration::from_secs(7 * 24 * 3600);
        let duration = humantime::parse_duration(text.trim()).ok().filter(|duration| *duration <= LONGEST);
        duration.map(Self).ok_or_else(|| "expected a time of up to a week with its unit, such as 90s or 5m".into())
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        humantime::format_duration(self.0).fmt(f)
    }
}

impl From<Span> for String {
    fn from(span: Span) -> Self {
        span.to_string()
    }
}

impl TryFrom<String> for Span {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
