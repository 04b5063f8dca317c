//! What a rollout tells its user.

use std::fmt;
use std::time::Duration;

use super::course::outline::Outline;
use super::record::Share;
use crate::config::Span;
use crate::diagnostic::{Log, enumerate};
use crate::release::percent;

/// Something that happens in a rollout. `new` and `old` name the two sides, such as `v2` and `the old version`.
pub enum Event {
    /// The table and the notes with which it starts.
    Planned(Outline),
    /// The filter's warnings about the render.
    Warned(Log),
    /// The log lines and Kubernetes events that explain a failure.
    Evidence(Vec<String>),
    /// Something worth knowing that changes nothing.
    Note(String),
    /// It waits.
    Waiting {
        /// For what.
        what: String,
        /// What is still lacking. This can change at every look.
        detail: String,
    },
    /// A request has failed, and is tried again.
    Retrying(String),
    /// The owner has made a revision.
    Applied {
        /// Its number; zero under kubectl.
        revision: u64,
        /// What it does.
        what: String,
    },
    /// An unfinished rollout goes on.
    Resumed {
        /// The new side.
        new: String,
        /// Its percentage.
        weight: u32,
    },
    /// The new side has gained traffic.
    Shifted {
        /// The new side.
        new: String,
        /// The percentage that was asked for.
        weight: u32,
        /// What each workload really gets.
        shares: Vec<Share>,
    },
    /// This side has all the traffic again.
    Returned(String),
    /// The chart's own workloads have taken the traffic over from the stack.
    InPlace,
    /// A pause goes on.
    Watching {
        /// The new side.
        new: String,
        /// Its percentage.
        weight: u32,
        /// The whole pause.
        pause: Span,
        /// The rest of it.
        left: Duration,
    },
    /// `--check` starts.
    Checking {
        /// The new side.
        new: String,
        /// Its percentage.
        weight: u32,
    },
    /// `--errors` has compared one workload, with this result.
    Compared(String),
    /// The new side has failed.
    Failed {
        /// The new side.
        new: String,
        /// Why.
        reason: String,
    },
    /// The command has done its work, and the release stands like this.
    Ended(String),
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Planned(_) | Self::Warned(_) => Ok(()),
            Self::Evidence(lines) => f.write_str(&lines.join("\n")),
            Self::Note(text) => write!(f, "note: {text}"),
            Self::Waiting { what, .. } => write!(f, "waiting for {what}"),
            Self::Retrying(why) => write!(f, "trying again: {why}"),
            Self::Applied { revision: 0, what } => write!(f, "applied: {what}"),
            Self::Applied { revision, what } => write!(f, "revision {revision}: {what}"),
            Self::Resumed { new, weight } => write!(f, "resuming the rollout of {new} at {weight}%"),
            Self::Shifted { new, weight, shares } => f.write_str(&Share::in_words(new, *weight, shares)),
            Self::Returned(old) => write!(f, "{old} has all the traffic again"),
            Self::InPlace => f.write_str("the chart's own workloads are updated, and have all the traffic"),
            Self::Watching { new, weight, pause, .. } => write!(f, "watching {new} at {weight}% for {pause}"),
            Self::Checking { new, weight } => write!(f, "checking {new} at {weight}%"),
            Self::Failed { new, reason } => write!(f, "{new} has failed: {reason}"),
            Self::Compared(text) | Self::Ended(text) => f.write_str(text),
        }
    }
}

impl Share {
    /// What `new` really gets where `weight` percent were asked for.
    pub(super) fn in_words(new: &str, weight: u32, shares: &[Self]) -> String {
        if shares.iter().all(|one| percent(one.share) == format!("{weight}%")) {
            return format!("{new} has {weight}% of the traffic");
        }
        let each = shares.iter().map(|one| format!("{} of the requests to {}", percent(one.share), one.workload));
        format!("at the {weight}% step, {new} has {}", enumerate(each))
    }
}
