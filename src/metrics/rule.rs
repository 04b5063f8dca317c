//! The rule that says whether the new pods do worse than the old.
//!
//! Each cost has a score, which is a bet that the new pods pay more than their fair part of it. Where both sides are
//! alike, a score seldom gets large, however often it is looked at. Requests are summed in windows, and a window can
//! only count so much, so that one burst of errors is not taken for many pieces of evidence.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::costs::Costs;

/// The length of a window.
pub const WINDOW: Duration = Duration::from_secs(10);

/// A version fails at this score, times the number of workloads.
const BOUND: f64 = 100.0;
/// From this score on, a step is held.
const DOUBT: f64 = 1.5;
const LOWEST_SCORE: f64 = 0.01;
/// The part of a score that each window stakes.
const STAKE: f64 = 0.8;
/// The most that one window multiplies a score by.
const LARGEST_GAIN: f64 = 4.0;
/// For this long into a step, pods may be warming up.
const WARM_UP: Duration = Duration::from_secs(30);
/// Without old pods beside them, the new ones may cost this many times what the old ones have.
const ALONE: f64 = 2.0;
/// So few requests say nothing of what is usual.
const SHORTEST_HISTORY: f64 = 10.0;
/// The number of windows in a minute.
const RECENT: usize = 6;
/// Below so many requests in a whole rollout, errors are rare events.
const FEW: f64 = 1000.0;
/// Pods that cost this many times as much are plainly worse.
const PLAINLY_WORSE: f64 = 3.0;

/// One kind of cost.
struct Cost {
    finding: Finding,
    /// The number of requests, and their cost.
    of: fn(&Costs) -> (f64, f64),
    /// How many times the old pods' cost is still fair.
    tolerance: f64,
    /// What each new request may cost besides.
    free: f64,
    /// Keeps a single event from counting as endlessly unfair.
    slack: f64,
    /// What is added to the old pods' history, in which a rare event may be missing.
    prior: f64,
    /// The largest gain while pods are warming up.
    first_gain: f64,
}

#[rustfmt::skip]
const COSTS: [Cost; 3] = [
    Cost { finding: Finding::Errors, of: |one| (one.requests, one.errors), tolerance: 1.35, free: 0.001, slack: 0.15, prior: 3.0, first_gain: 2.0 },
    Cost { finding: Finding::Latency, of: |one| (one.timed, one.seconds), tolerance: 1.35, free: 0.005, slack: 1e-9, prior: 0.0, first_gain: 1.0 },
    Cost { finding: Finding::Latency, of: |one| (one.timed, one.slow), tolerance: 1.0, free: 0.0, slack: 0.15, prior: 3.0, first_gain: 1.0 },
];

/// What is wrong with the new pods.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    /// They fail more requests.
    Errors,
    /// They are slower.
    Latency,
}

/// All that has been learnt of one workload.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    scores: [f64; 3],
    /// What the old pods' counters held at the start.
    history: Costs,
    /// The old and the new pods' requests since then, and in the open window.
    total: [Costs; 2],
    window: [Costs; 2],
    /// For the last windows: the seconds that the new pods have spent, and those that the old would have.
    recent: Vec<(f64, f64)>,
}

impl Rule {
    /// For a workload whose old pods have this `history`.
    pub fn new(history: Costs) -> Self {
        Self {
            scores: [1.0; 3],
            history: history.settled(),
            total: Default::default(),
            window: Default::default(),
            recent: Vec::new(),
        }
    }

    /// A version can turn bad with more traffic, so what it has gained at a lower step does not count.
    pub fn start_step(&mut self) {
        self.scores = self.scores.map(|score| score.max(1.0));
    }

    /// Takes in the requests of both sides since the last look.
    pub fn add(&mut self, old: Costs, new: Costs) {
        for sums in [&mut self.total, &mut self.window] {
            sums[0] += old;
            sums[1] += new;
        }
    }

    /// Settles the bets of the open window, at this `age` of a step.
    pub fn close_window(&mut self, age: Duration) {
        let [old, new] = std::mem::take(&mut self.window).map(Costs::settled);
        for (position, cost) in COSTS.iter().enumerate() {
            let (old_requests, old_cost) = (cost.of)(&old);
            let (requests, paid) = (cost.of)(&new);
            // What is left of the old pods' probes is no comparison.
            let is_alone = old_requests < 1.0 + requests / 50.0;
            let usual = if is_alone { self.usual(cost) } else { Some(old_cost / old_requests) };
            let Some(usual) = usual.filter(|_| requests >= 0.5) else { continue };
            let fair = cost.free * requests
                + if is_alone {
                    ALONE * cost.tolerance * usual * requests
                } else {
                    requests * (cost.tolerance * old_cost + paid) / (old_requests + requests)
                };
            let largest = if age > WARM_UP { LARGEST_GAIN } else { cost.first_gain };
            let gain = (1.0 + STAKE * (paid - fair) / (fair + cost.slack)).min(largest);
            self.scores[position] = (self.scores[position] * gain).clamp(LOWEST_SCORE, f64::from(f32::MAX));
            if cost.prior == 0.0 {
                self.recent.push((paid, requests * (usual + cost.free)));
                self.recent.drain(..self.recent.len().saturating_sub(RECENT));
            }
        }
    }

    /// The old pods' cost for each request: the higher of their history's and of this rollout's.
    fn usual(&self, cost: &Cost) -> Option<f64> {
        let (requests, paid) = (cost.of)(&self.history);
        let of_history = (requests >= SHORTEST_HISTORY).then(|| (paid + cost.prior) / requests);
        let (requests, paid) = (cost.of)(&self.total[0]);
        let prior = if of_history.is_some() { 0.0 } else { cost.prior.min(1.0) };
        let of_rollout = (requests >= SHORTEST_HISTORY).then(|| (paid + prior) / requests);
        of_history.into_iter().chain(of_rollout).reduce(f64::max)
    }

    /// Why the new version fails, if it does. It is one of so many `workloads`. Unless latency `was_asked` for, that
    /// counts only when the step `is_overdue`, and the pods are still slow.
    pub fn failure(&self, workloads: usize, was_asked: bool, is_overdue: bool) -> Option<Finding> {
        let [old, new] = self.total.map(Costs::settled);
        // Without old pods beside them, any trouble that both would have could look the same.
        let least_share = if old.requests >= 1.0 { 0.5 } else { 0.9 };
        let was_broken = self.history.errors > 0.5 * self.history.requests;
        if new.errors >= 10.0
            && new.errors >= least_share * new.requests
            && old.errors <= old.requests / 10.0
            && !was_broken
        {
            return Some(Finding::Errors);
        }
        let (spent, fair) = self.recent.iter().fold((0.0, 0.0), |sums, one| (sums.0 + one.0, sums.1 + one.1));
        let counts = |finding| finding == Finding::Errors || was_asked || (is_overdue && spent > 2.0 * fair);
        let stays_slow = is_overdue && self.recent.len() == RECENT && self.recent.iter().all(is_plainly_slow);
        self.findings(BOUND * workloads as f64)
            .find(|finding| counts(*finding))
            .or(stays_slow.then_some(Finding::Latency))
    }

    /// What there is reason to watch for longer.
    pub fn doubt(&self) -> Option<Finding> {
        // While pods may be warming up, their latency raises no score, and a short step would end before it could.
        let is_slow = self.recent.last().is_some_and(is_plainly_slow);
        // With few requests, one window without an error takes most of a score away.
        let Costs { requests, errors, .. } = self.total[1].settled();
        let usual = self.usual(&COSTS[0]).filter(|_| requests < FEW && errors >= 2.0);
        let is_failing = usual.is_some_and(|usual| errors > PLAINLY_WORSE * (usual + COSTS[0].free) * requests);
        self.findings(DOUBT).next().or(is_failing.then_some(Finding::Errors)).or(is_slow.then_some(Finding::Latency))
    }

    fn findings(&self, least: f64) -> impl Iterator<Item = Finding> {
        COSTS.iter().zip(self.scores).filter(move |(_, score)| *score >= least).map(|(cost, _)| cost.finding)
    }

    /// What is known of the old pods: this rollout's requests, or else their history.
    pub fn old(&self) -> Costs {
        if self.total[0].requests >= SHORTEST_HISTORY { self.total[0].settled() } else { self.history }
    }
}

fn is_plainly_slow((spent, fair): &(f64, f64)) -> bool {
    *spent > PLAINLY_WORSE * fair
}
