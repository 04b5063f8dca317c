//! Whether the new pods fail more often than the old, by a test that may be looked at as often as one likes.
//!
//! After Lindon and Malek, *Anytime-Valid Inference for Multinomial Count Data*. With equal rates, each error is the new
//! pods' with the probability of their share of the requests. Each look multiplies a product by how much likelier its
//! errors are if the new pods fail `r` times as often. With equal rates, the chance that the mean of such products ever
//! reaches 100 is at most 1 in 100.

use std::fmt;
use std::ops::Add;

use serde::{Deserialize, Serialize};

/// The factors by which the new pods may be worse.
const RATIOS: [f64; 5] = [2.0, 4.0, 8.0, 16.0, 32.0];

/// The bound for one workload.
const BOUND: f64 = 100.0;

/// The standard deviations of a one-sided bound of 99.9%.
const DEVIATIONS: f64 = 3.09;

/// Some requests, and the errors among them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Count {
    /// All requests.
    pub requests: f64,
    /// Those that failed.
    pub errors: f64,
}

impl Count {
    /// What has been counted since a counter read `earlier`. One that has fallen has started again from zero.
    pub fn since(self, earlier: Self) -> Self {
        if self.requests < earlier.requests || self.errors < earlier.errors {
            return self;
        }
        Self { requests: self.requests - earlier.requests, errors: self.errors - earlier.errors }
    }

    /// The highest error rate that could well have given this count: Wilson's bound.
    fn upper_rate(self) -> f64 {
        let (squared, requests) = (DEVIATIONS * DEVIATIONS, self.requests);
        let spread = DEVIATIONS * (self.errors * (1.0 - self.errors / requests) + squared / 4.0).sqrt();
        (self.errors + squared / 2.0 + spread) / (requests + squared)
    }
}

impl Add for Count {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { requests: self.requests + other.requests, errors: self.errors + other.errors }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rate = 100.0 * self.errors / self.requests.max(1.0);
        write!(f, "{rate:.1}% ({:.0} of {:.0})", self.errors, self.requests)
    }
}

/// The evidence against the new pods of one workload.
#[derive(Debug, Clone, Default)]
pub struct SequentialTest {
    /// The logarithm of the product for each ratio.
    logarithms: [f64; RATIOS.len()],
}

impl SequentialTest {
    /// Takes in what both sides have answered since the last look.
    pub fn compare(&mut self, new: Count, old: Count) {
        if new.requests <= 0.0 || old.requests <= 0.0 {
            return;
        }
        let share = new.requests / (new.requests + old.requests);
        for (logarithm, ratio) in self.logarithms.iter_mut().zip(RATIOS) {
            let tilted = ratio * share / (ratio * share + 1.0 - share);
            *logarithm += new.errors * (tilted / share).ln() + old.errors * ((1.0 - tilted) / (1.0 - share)).ln();
        }
    }

    /// The same once the old pods have no traffic, against all that they `had` answered.
    pub fn compare_with_past(&mut self, new: Count, had: Count) {
        if had.requests <= 0.0 {
            return;
        }
        let rate = had.upper_rate().min(0.999);
        for (logarithm, ratio) in self.logarithms.iter_mut().zip(RATIOS) {
            // The odds are multiplied, since the rate itself could pass 1.
            *logarithm += new.errors * ratio.ln() - new.requests * (ratio * rate + 1.0 - rate).ln();
        }
    }

    /// Whether the new pods are worse. Each of several `workloads` is a chance of a false alarm, and raises the bound.
    pub fn has_failed(&self, workloads: usize) -> bool {
        let mean = self.logarithms.iter().map(|logarithm| logarithm.exp()).sum::<f64>() / RATIOS.len() as f64;
        mean >= BOUND * workloads.max(1) as f64
    }
}
