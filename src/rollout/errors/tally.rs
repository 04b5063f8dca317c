//! From the readings of one workload's pods to what each side has answered.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::metrics::{Count, SequentialTest};
use crate::rollout::record::Record;

/// What each pod's counter reads, by the pod's name; nothing for a pod that does not have it yet.
pub type Readings = BTreeMap<String, Option<Count>>;

/// What a later command has to know about a workload.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Baseline {
    /// What the new pods counted at 0%, which can only be probes and scrapes.
    pub idle: Count,
    /// For how long, times the number of pods.
    pub idle_seconds: f64,
    /// What the old pods have answered during the rollout.
    pub old: Count,
}

/// One workload.
#[derive(Default)]
pub struct Tally {
    pub test: SequentialTest,
    /// What the new and the old pods have answered in this step.
    pub step: (Count, Count),
    /// Whether a new pod has had the counter.
    pub has_counter: bool,
    new: Side,
    old: Side,
}

#[derive(Default)]
struct Side {
    last: Readings,
    /// Probes that are due, and were not among the requests yet. They come in lumps, so no single look has its share.
    owed: Count,
}

impl Side {
    /// What has been counted since the last look, and by how many pods. A pod's first reading only sets its zero.
    fn advance(&mut self, readings: Readings) -> (Count, f64) {
        let (mut counted, mut pods) = (Count::default(), 0.0);
        for (pod, reading) in readings {
            if let Some(earlier) = self.last.insert(pod, reading) {
                counted = counted + reading.unwrap_or_default().since(earlier.unwrap_or_default());
                pods += 1.0;
            }
        }
        (counted, pods)
    }

    /// `counted` without the probes and scrapes of `pod_seconds`.
    fn without_probes(&mut self, counted: Count, pod_seconds: f64, baseline: &Baseline) -> Count {
        let times = pod_seconds / baseline.idle_seconds.max(1.0);
        // Probes that were seen are rounded up, so that they alone never reach `--min-requests`.
        let probes = if baseline.idle.requests > 0.0 { baseline.idle.requests + 1.0 } else { 0.0 };
        self.owed = self.owed + Count { requests: probes * times, errors: baseline.idle.errors * times };
        let errors = (counted.errors - self.owed.errors).max(0.0);
        let requests = (counted.requests - self.owed.requests).max(errors);
        self.owed = self.owed + Count { requests: requests - counted.requests, errors: errors - counted.errors };
        Count { requests, errors }
    }
}

impl Tally {
    pub fn start_step(&mut self) {
        (self.step, self.new, self.old) = Default::default();
    }

    /// Takes in one look, `seconds` after the last, while the new pods have `weight` percent.
    pub fn take(&mut self, baseline: &mut Baseline, weight: u32, seconds: f64, new: Readings, old: Readings) {
        self.has_counter |= new.values().any(Option::is_some);
        let ((new, new_pods), (old, old_pods)) = (self.new.advance(new), self.old.advance(old));
        if weight == 0 {
            baseline.idle = baseline.idle + new;
            baseline.idle_seconds += new_pods * seconds;
        }
        let new = self.new.without_probes(new, new_pods * seconds, baseline);
        let old = self.old.without_probes(old, old_pods * seconds, baseline);
        match weight {
            0 => {}
            100 => self.test.compare_with_past(new, baseline.old),
            _ => self.test.compare(new, old),
        }
        if weight < 100 {
            baseline.old = baseline.old + old;
        }
        self.step = (self.step.0 + new, self.step.1 + old);
    }

    /// Both rates and both counts of the workload `name`.
    pub fn in_words(&self, name: &str, record: &Record) -> String {
        let past = record.baselines.get(name).filter(|_| record.at.weight == 100);
        format!("{name} has {} against {}", self.step.0, past.map_or(self.step.1, |baseline| baseline.old))
    }
}
