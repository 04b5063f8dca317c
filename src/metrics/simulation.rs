//! Whole rollouts under the rule, with seeded traffic. `--nocapture` prints how often each is rolled back.

use std::time::Duration;

use fastrand::Rng;

use super::costs::Costs;
use super::rule::{Rule, WINDOW};

const RUNS: u32 = 400;
/// In seconds.
const LOOK: f64 = 2.0;
const TIMEOUT: f64 = 300.0;
const PODS: usize = 3;
const BUCKETS: [f64; 11] = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0];

/// Trouble that comes about `every` so many seconds.
#[derive(Clone, Copy)]
struct Burst {
    every: f64,
    lasts: f64,
    failing: f64,
    slower: f64,
}

#[derive(Clone, Copy)]
struct Case {
    /// Requests a second.
    rate: f64,
    /// The share of errors in the old version, and in the new.
    errors: [f64; 2],
    steps: &'static [u32],
    pause: f64,
    /// How many errors come together.
    clump: f64,
    /// Bursts that hit all pods, and those that hit one.
    shared: Option<Burst>,
    single: Option<Burst>,
    /// Of a fresh pod: how much slower it is, how many requests it fails, and the seconds in which that fades.
    warm_up: Option<(f64, f64, f64)>,
    slower: f64,
    /// On the old side and on the new: a share of the requests that is slower by a factor.
    tails: [(f64, f64); 2],
    /// The first step at which the new version is bad.
    onset: usize,
    /// The seconds in the old pods' counters, and their share of errors if that was not today's.
    history: (f64, Option<f64>),
    /// Of the log-normal times: the median, and the deviation.
    times: (f64, f64),
}

const USUAL: Case = Case {
    rate: 20.0,
    errors: [0.005; 2],
    steps: &[10, 50, 100],
    pause: 60.0,
    clump: 1.0,
    shared: None,
    single: None,
    warm_up: None,
    slower: 1.0,
    tails: [(0.0, 1.0); 2],
    onset: 0,
    history: (3600.0, None),
    times: (0.05, 0.8),
};

fn burst(every: f64, lasts: f64, failing: f64, slower: f64) -> Option<Burst> {
    Some(Burst { every, lasts, failing, slower })
}

fn normal(random: &mut Rng) -> f64 {
    (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (std::f64::consts::TAU * random.f64()).cos()
}

fn poisson(random: &mut Rng, mean: f64) -> f64 {
    if mean > 30.0 {
        return (mean + mean.sqrt() * normal(random)).round().max(0.0);
    }
    let (limit, mut product, mut count) = ((-mean).exp(), random.f64(), 0.0);
    while product > limit {
        product *= random.f64();
        count += 1.0;
    }
    count
}

fn binomial(random: &mut Rng, count: f64, chance: f64) -> f64 {
    match chance {
        _ if count <= 30.0 => (0..count as u32).filter(|_| random.f64() < chance).count() as f64,
        0.5.. => count - poisson(random, count * (1.0 - chance).max(0.0)).min(count),
        _ => poisson(random, count * chance).min(count),
    }
}

impl Case {
    /// The share of the requests that take longer than `bound`, where all are slower by `factor`.
    fn above(&self, bound: f64, factor: f64) -> f64 {
        let z = (bound / (self.times.0 * factor)).ln() / self.times.1;
        // Page's approximation of the normal distribution.
        1.0 / (1.0 + (1.5976 * z * (1.0 + 0.044715 * z * z)).exp())
    }

    /// So many `requests`, of which a part is slower again.
    fn costs(&self, random: &mut Rng, requests: f64, failing: f64, factor: f64, part: (f64, f64), bound: f64) -> Costs {
        let errors = self.clump * binomial(random, requests, failing.min(1.0) / self.clump);
        let mut costs = Costs { requests: requests.max(errors), errors, timed: requests, ..Costs::default() };
        let (mean, spread) = (self.times.0 * (self.times.1.powi(2) / 2.0).exp(), self.times.1.powi(2).exp() - 1.0);
        let in_part = binomial(random, requests, part.0);
        for (count, factor) in
            [(requests - in_part, factor), (in_part, factor * part.1)].into_iter().filter(|(count, _)| *count > 0.0)
        {
            let variance = (spread / count).ln_1p();
            costs.seconds += count * mean * factor * (normal(random) * variance.sqrt() - variance / 2.0).exp();
            costs.slow += binomial(random, count, self.above(bound, factor));
        }
        costs
    }

    fn history(&self, random: &mut Rng, bound: f64) -> Costs {
        let (seconds, rate) = self.history;
        let bursts = [self.shared, self.single].into_iter().flatten().find(|burst| burst.every < seconds);
        let duty = bursts.map_or(0.0, |burst| burst.lasts / (burst.every + burst.lasts));
        let failing = rate.unwrap_or(self.errors[0] + duty * bursts.map_or(0.0, |burst| burst.failing));
        let requests = poisson(random, self.rate * seconds);
        self.costs(random, requests, failing, 1.0, bursts.map_or(self.tails[0], |burst| (duty, burst.slower)), bound)
    }

    /// Whether one rollout with no flags is rolled back.
    fn play(&self, random: &mut Rng) -> bool {
        let (tail, factor) = self.tails[0];
        let is_bound = |bound: &f64| (1.0 - tail) * self.above(*bound, 1.0) + tail * self.above(*bound, factor) <= 0.1;
        let old_bound = BUCKETS.into_iter().find(is_bound).unwrap();
        let bounds = [old_bound, BUCKETS.into_iter().find(|bound| *bound >= 1.5 * old_bound).unwrap()];
        let mut rule = Rule::new(self.history(random, old_bound));
        // For how long each burst still lasts: the shared one, and those of each side's pods.
        let mut left = [0.0; 1 + 2 * PODS];
        let kinds: Vec<Option<Burst>> = [self.shared].into_iter().chain([self.single; 2 * PODS]).collect();
        for (left, burst) in left.iter_mut().zip(&kinds) {
            let is_under_way = |burst: &Burst| random.f64() < burst.lasts / (burst.every + burst.lasts);
            *left = burst.filter(is_under_way).map_or(0.0, |burst| burst.lasts * random.f64());
        }
        let mut pods = 0.0;
        for (step, &percent) in self.steps.iter().enumerate() {
            let share = f64::from(percent) / 100.0;
            let fresh = 1.0 - std::mem::replace(&mut pods, (PODS as f64 * share).ceil()) / pods;
            rule.start_step();
            for look in 1.. {
                let age = f64::from(look) * LOOK;
                for (left, burst) in left.iter_mut().zip(&kinds).filter_map(|(left, burst)| Some((left, (*burst)?))) {
                    let starts = *left <= 0.0 && random.f64() < LOOK / burst.every;
                    *left = if starts { burst.lasts * (0.5 + random.f64()) } else { *left - LOOK };
                }
                let [old, new] = [(0, 1.0 - share, PODS), (1, share, pods as usize)].map(|(side, share, pods)| {
                    let version = usize::from(side == 1 && step >= self.onset);
                    let (mut failing, mut part) = (self.errors[version], self.tails[version]);
                    let mut factor = if version == 1 { self.slower } else { 1.0 };
                    if let Some(burst) = self.shared.filter(|_| left[0] > 0.0) {
                        failing += burst.failing;
                        factor *= burst.slower;
                    }
                    if let Some(burst) = self.single {
                        let hit = left[1 + side * PODS..][..pods].iter().filter(|left| **left > 0.0).count() as f64
                            / pods as f64;
                        failing += hit * burst.failing;
                        part = (hit, burst.slower);
                    }
                    if let Some((slower, errors, fades)) = self.warm_up.filter(|_| side == 1) {
                        let cold = fresh * (-age / fades).exp();
                        failing += cold * errors;
                        factor *= 1.0 + cold * (slower - 1.0);
                    }
                    let requests = poisson(random, share * self.rate * LOOK);
                    self.costs(random, requests, failing, factor, part, bounds[side])
                });
                rule.add(old, new);
                let closes = age % WINDOW.as_secs_f64() == 0.0;
                if closes {
                    rule.close_window(Duration::from_secs_f64(age));
                }
                let is_overdue = age >= self.pause + TIMEOUT;
                if rule.failure(1, false, is_overdue).is_some() {
                    return true;
                }
                if is_overdue || (closes && age >= self.pause && rule.doubt().is_none()) {
                    break;
                }
            }
        }
        false
    }
}

/// Asserts for each case that the percentage of rollbacks is within its range.
fn check(cases: &[(&str, Case, f64, f64)]) {
    let runs = std::env::var("SIMULATION_RUNS").map_or(RUNS, |runs| runs.parse().unwrap());
    let mut misses = Vec::new();
    for (name, case, least, most) in cases {
        let mut random = Rng::with_seed(2027);
        let percent = (0..runs).filter(|_| case.play(&mut random)).count() as f64 * 100.0 / f64::from(runs);
        println!("{percent:5.1}%  {name}");
        misses.extend((percent < *least || percent > *most).then_some((name, percent)));
    }
    assert!(misses.is_empty(), "{misses:?}");
}

#[test]
#[rustfmt::skip]
fn healthy_versions_ship() {
    let two_percent = Case { errors: [0.02; 2], ..USUAL };
    let shared = Case { shared: burst(120.0, 10.0, 0.5, 5.0), ..USUAL };
    let single = Case { single: burst(300.0, 10.0, 0.5, 5.0), ..USUAL };
    let warm = Case { warm_up: Some((5.0, 0.05, 15.0)), ..USUAL };
    check(&[
        ("0.5% errors", USUAL, 0.0, 1.0),
        ("2% errors, 200/s", Case { rate: 200.0, ..two_percent }, 0.0, 1.0),
        ("0.5% errors, 2/s", Case { rate: 2.0, ..USUAL }, 0.0, 1.0),
        ("one error in 5,000", Case { errors: [0.0002; 2], ..USUAL }, 0.0, 1.0),
        ("2% in clumps of 2", Case { clump: 2.0, ..two_percent }, 0.0, 1.0),
        ("2% in clumps of 5", Case { clump: 5.0, ..two_percent }, 0.0, 1.0),
        ("2% in clumps of 5, 2/s", Case { clump: 5.0, rate: 2.0, ..two_percent }, 0.0, 1.0),
        ("steps of 10 minutes", Case { pause: 600.0, ..USUAL }, 0.0, 1.0),
        ("shared bursts", shared, 0.0, 4.0),
        ("shared bursts, 2/s", Case { rate: 2.0, ..shared }, 0.0, 4.0),
        ("a shared minute each hour", Case { shared: burst(3600.0, 60.0, 0.5, 5.0), ..USUAL }, 0.0, 4.0),
        ("a mild shared minute in ten", Case { shared: burst(600.0, 60.0, 0.1, 2.0), ..USUAL }, 0.0, 4.0),
        ("short bursts on one pod", Case { single: burst(60.0, 2.0, 0.5, 5.0), ..USUAL }, 0.0, 4.0),
        ("bursts on one pod", single, 0.0, 4.0),
        ("bursts on one pod, 200/s", Case { rate: 200.0, ..single }, 0.0, 4.0),
        ("bursts on one pod, steps of 10 minutes", Case { pause: 600.0, ..single }, 0.0, 4.0),
        ("long bursts on one pod", Case { single: burst(1800.0, 30.0, 0.5, 5.0), ..USUAL }, 0.0, 4.0),
        ("warm-up", warm, 0.0, 4.0),
        ("warm-up, 200/s", Case { rate: 200.0, ..warm }, 0.0, 4.0),
        ("5 times as slow for minutes", Case { warm_up: Some((5.0, 0.0, 60.0)), ..USUAL }, 0.0, 4.0),
        ("10 times as slow for minutes", Case { warm_up: Some((10.0, 0.0, 60.0)), ..USUAL }, 0.0, 4.0),
        ("errors only at the start, 200/s", Case { rate: 200.0, errors: [0.0; 2], warm_up: Some((1.0, 0.01, 15.0)), ..USUAL }, 0.0, 4.0),
        ("a slower node", Case { rate: 200.0, slower: 1.3, times: (0.065, 0.3), ..USUAL }, 0.0, 4.0),
        ("2% are 100 times as slow on both sides", Case { tails: [(0.02, 100.0); 2], ..USUAL }, 0.0, 4.0),
        ("2% now and 0.1% before, 2/s", Case { rate: 2.0, history: (3600.0, Some(0.001)), ..two_percent }, 0.0, 4.0),
        ("2% and no history, 2/s", Case { rate: 2.0, history: (0.0, None), ..two_percent }, 0.0, 4.0),
        ("blue/green, shared bursts", Case { steps: &[100], ..shared }, 0.0, 4.0),
        ("blue/green, short outages", Case { steps: &[100], shared: burst(600.0, 10.0, 1.0, 5.0), ..USUAL }, 0.0, 4.0),
    ]);
}

#[test]
#[rustfmt::skip]
fn bad_versions_go_back() {
    let failing = |share| Case { errors: [0.005, share], ..USUAL };
    let slow = |slower| Case { slower, ..USUAL };
    check(&[
        ("all fail", failing(1.0), 99.0, 100.0),
        ("all fail, 2/s", Case { rate: 2.0, ..failing(1.0) }, 99.0, 100.0),
        ("all fail, blue/green", Case { steps: &[100], ..failing(1.0) }, 99.0, 100.0),
        ("half fail, blue/green", Case { steps: &[100], ..failing(0.5) }, 99.0, 100.0),
        ("20% errors", failing(0.2), 99.0, 100.0),
        ("20% errors, 200/s", Case { rate: 200.0, ..failing(0.2) }, 99.0, 100.0),
        ("20% errors, 0.5/s", Case { rate: 0.5, ..failing(0.2) }, 85.0, 100.0),
        ("5% errors", failing(0.05), 99.0, 100.0),
        ("5% errors, 2/s", Case { rate: 2.0, ..failing(0.05) }, 85.0, 100.0),
        ("5% errors, blue/green", Case { steps: &[100], ..failing(0.05) }, 90.0, 100.0),
        ("5% errors, steps of 80 and 100", Case { steps: &[80, 100], ..failing(0.05) }, 90.0, 100.0),
        ("5% errors from 50% on", Case { onset: 1, ..failing(0.05) }, 90.0, 100.0),
        ("5% errors amid shared bursts", Case { shared: burst(120.0, 10.0, 0.5, 5.0), ..failing(0.05) }, 70.0, 100.0),
        ("5% errors, 3% before", Case { history: (3600.0, Some(0.03)), ..failing(0.05) }, 70.0, 100.0),
        ("5% errors and no history, 2/s", Case { rate: 2.0, history: (0.0, None), ..failing(0.05) }, 10.0, 100.0),
        ("1% errors against none", Case { errors: [0.0, 0.01], ..USUAL }, 70.0, 100.0),
        ("1.5% errors, 200/s", Case { rate: 200.0, ..failing(0.015) }, 70.0, 100.0),
        ("10% against 2%, in clumps of 5", Case { errors: [0.02, 0.1], clump: 5.0, ..USUAL }, 50.0, 100.0),
        ("twice as slow", slow(2.0), 5.0, 100.0),
        ("3 times as slow", slow(3.0), 99.0, 100.0),
        ("3 times as slow, 2/s", Case { rate: 2.0, ..slow(3.0) }, 70.0, 100.0),
        ("10 times as slow", slow(10.0), 99.0, 100.0),
        ("5% are 20 times as slow", Case { tails: [(0.0, 1.0), (0.05, 20.0)], ..USUAL }, 5.0, 100.0),
        ("3 times as slow, 2% far slower on both sides", Case { tails: [(0.02, 100.0); 2], ..slow(3.0) }, 50.0, 100.0),
    ]);
}
