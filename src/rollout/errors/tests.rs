//! Rollouts with made-up requests, through the code that judges real ones.

use super::tally::{Baseline, Readings, Tally};
use crate::metrics::Count;

const RUNS: u64 = 1000;

#[derive(Clone, Copy)]
struct Case {
    workloads: usize,
    per_second: u32,
    old_rate: f64,
    /// Of the first workload. The others are as good as their old pods.
    new_rate: f64,
    /// How many errors come together.
    burst: u32,
}

/// Whether a rollout fails that stays at each of `steps` for so many seconds. Every pod is also probed every 10 s.
fn is_rolled_back(case: Case, steps: &[(u32, u32)], seed: u64) -> bool {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..case.workloads).any(|workload| {
        let rates = [if workload == 0 { case.new_rate } else { case.old_rate }, case.old_rate];
        let (mut tally, mut baseline, mut counters) = (Tally::default(), Baseline::default(), [Count::default(); 2]);
        [(0, 12)].iter().chain(steps).any(|&(weight, seconds)| {
            tally.start_step();
            (0..=seconds).step_by(2).any(|second| {
                let requests = 2 * case.per_second;
                let to_new = binomial(&mut random, requests, f64::from(weight) / 100.0);
                for ((counter, rate), requests) in counters.iter_mut().zip(rates).zip([to_new, requests - to_new]) {
                    let errors = case.burst * binomial(&mut random, requests, rate / f64::from(case.burst));
                    let requests = requests.max(errors) + u32::from(second % 10 == 2);
                    *counter = *counter + Count { requests: requests.into(), errors: errors.into() };
                }
                let [new, old] = counters.map(|counter| Readings::from([(String::new(), Some(counter))]));
                tally.take(&mut baseline, weight, 2.0, new, old);
                tally.test.has_failed(case.workloads)
            })
        })
    })
}

/// Draws the gaps between successes, which is quick where they are rare.
fn binomial(random: &mut fastrand::Rng, trials: u32, chance: f64) -> u32 {
    if chance <= 0.0 || chance >= 1.0 {
        return trials * chance as u32;
    }
    let (mut successes, mut position) = (0, 0.0);
    loop {
        position += ((1.0 - random.f64()).ln() / (1.0 - chance).ln()).floor() + 1.0;
        if position > f64::from(trials) {
            return successes;
        }
        successes += 1;
    }
}

fn percent_rolled_back(case: Case, steps: &[(u32, u32)]) -> f64 {
    (0..RUNS).filter(|seed| is_rolled_back(case, steps, *seed)).count() as f64 * 100.0 / RUNS as f64
}

/// The manual's table is this test's output.
#[test]
fn equal_rates_ship_and_a_rise_is_caught() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/checks.md")).unwrap();
    let mut missing = Vec::new();
    for (per_second, old_rate, new_rate, burst) in [
        (20, 0.0, 0.0, 1),
        (20, 0.005, 0.005, 1),
        (20, 0.02, 0.02, 1),
        (20, 0.005, 0.05, 1),
        (2, 0.005, 0.05, 1),
        (20, 0.02, 0.02, 2),
        (20, 0.02, 0.02, 5),
    ] {
        let [one, five] = [1, 5].map(|workloads| {
            percent_rolled_back(Case { workloads, per_second, old_rate, new_rate, burst }, &[(10, 300)])
        });
        if (per_second, burst) == (20, 1) {
            assert!(if new_rate > old_rate { one.min(five) >= 95.0 } else { one.max(five) < 1.0 }, "{one} {five}");
        }
        let (old, new) = (old_rate * 100.0, new_rate * 100.0);
        let row = format!("| {per_second} | {old}% | {new}% | {burst} | {one}% | {five}% |");
        missing.extend((!manual.contains(&row)).then_some(row));
    }
    assert!(missing.is_empty(), "docs/checks.md lacks:\n{}", missing.join("\n"));
}

#[test]
fn whole_rollouts_with_equal_rates_ship_and_a_switch_is_judged_by_the_past() {
    let case = Case { workloads: 1, per_second: 20, old_rate: 0.02, new_rate: 0.02, burst: 1 };
    assert!(percent_rolled_back(case, &[(10, 60), (50, 60), (100, 60)]) < 1.0);
    assert!(percent_rolled_back(case, &[(100, 60)]) < 1.0);
    assert!(percent_rolled_back(Case { new_rate: 0.2, ..case }, &[(100, 60)]) >= 95.0);
}

#[test]
fn probes_are_no_requests_and_pods_may_come_go_and_restart() {
    let (mut tally, mut baseline) = (Tally::default(), Baseline::default());
    let pods = |readings: &[(&str, Option<f64>)]| -> Readings {
        readings
            .iter()
            .map(|(pod, count)| ((*pod).into(), count.map(|requests| Count { requests, errors: 0.0 })))
            .collect()
    };
    for look in 0..150 {
        if look == 6 {
            tally.start_step();
        }
        let probed = pods(&[("a", Some(f64::from(look) * 2.0))]);
        tally.take(&mut baseline, if look < 6 { 0 } else { 10 }, 2.0, probed, Readings::new());
    }
    assert_eq!(tally.step.0.requests, 0.0);

    let (mut tally, mut baseline) = (Tally::default(), Baseline::default());
    for readings in [
        &[("a", Some(500.0)), ("b", None)][..],
        &[("a", Some(510.0)), ("b", Some(3.0)), ("c", Some(900.0))],
        &[("a", Some(4.0))],
        &[("c", Some(901.0))],
    ] {
        tally.take(&mut baseline, 10, 2.0, pods(readings), Readings::new());
    }
    assert_eq!(tally.step.0.requests, 18.0);
}
