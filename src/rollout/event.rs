//! What a rollout tells its user.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Log, enumerate};
use crate::release::percent;

/// Something that happens in a rollout.
pub enum Event {
    /// The table and the notes with which it starts.
    Planned(Outline),
    /// The filter's warnings about the render.
    Warned(Log),
    /// The log lines and Kubernetes events that explain a failure.
    Evidence(Vec<String>),
    /// Something that has happened.
    Said(String),
    /// What is going on, until something else is.
    Doing {
        /// That, in words.
        what: String,
        /// How far it has come. This can change at every look.
        detail: String,
    },
    /// A version has gained traffic.
    Shifted {
        /// That version.
        version: String,
        /// The percentage that was asked for.
        percent: u32,
        /// What each of its workloads really gets.
        shares: Vec<Share>,
    },
    /// This version has all the traffic again.
    Returned(String),
}

/// What a rollout is going to do.
#[derive(Debug, Default)]
pub struct Outline {
    /// For each workload and hook: its name, how it is rolled out, and its share at the first step.
    pub rows: Vec<[String; 3]>,
    /// What else to know.
    pub notes: Vec<String>,
}

/// The share of one workload's requests that goes to one version, from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// The workload, by its name in the chart.
    pub workload: String,
    /// Its share.
    pub share: f64,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Planned(_) | Self::Warned(_) => Ok(()),
            Self::Evidence(lines) => f.write_str(&lines.join("\n")),
            Self::Said(text) | Self::Doing { what: text, .. } => f.write_str(text),
            Self::Shifted { version, percent, shares } => f.write_str(&Share::in_words(version, *percent, shares)),
            Self::Returned(version) => write!(f, "{version} has all the traffic again"),
        }
    }
}

impl Share {
    /// What `version` really gets where `asked` percent were asked for.
    pub(super) fn in_words(version: &str, asked: u32, shares: &[Self]) -> String {
        let differing: Vec<&Self> = shares.iter().filter(|one| percent(one.share) != format!("{asked}%")).collect();
        let each = enumerate(
            differing.iter().map(|one| format!("{} of the requests to {}", percent(one.share), one.workload)),
        );
        if differing.is_empty() {
            format!("{version} has {asked}% of the traffic")
        } else if differing.len() < shares.len() {
            format!("{version} has {asked}% of the traffic, but {each}")
        } else {
            format!("at the {asked}% step, {version} has {each}")
        }
    }
}
