//! Some requests, and what they have cost.

use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

/// Counts of requests.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    /// How many there were.
    pub requests: f64,
    /// How many have failed.
    pub errors: f64,
    /// How many have been timed.
    pub timed: f64,
    /// The seconds that those have taken.
    pub seconds: f64,
    /// How many of them were slow.
    pub slow: f64,
}

impl Costs {
    /// What has been counted since `earlier`; nothing if a counter has fallen.
    pub fn since(self, earlier: Self) -> Option<Self> {
        (self.requests >= earlier.requests && self.timed >= earlier.timed).then(|| Self {
            requests: self.requests - earlier.requests,
            errors: (self.errors - earlier.errors).max(0.0),
            timed: self.timed - earlier.timed,
            seconds: (self.seconds - earlier.seconds).max(0.0),
            slow: (self.slow - earlier.slow).max(0.0),
        })
    }

    /// Without so many probes and scrapes, which cost next to nothing. Rates are estimates, so this can fall below zero.
    pub fn without(self, probes: f64) -> Self {
        Self { requests: self.requests - probes, timed: self.timed - probes, ..self }
    }

    /// With at least as many requests as its costs show.
    pub fn settled(self) -> Self {
        Self { requests: self.requests.max(self.errors), timed: self.timed.max(self.slow), ..self }
    }
}

impl Add for Costs {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            requests: self.requests + other.requests,
            errors: self.errors + other.errors,
            timed: self.timed + other.timed,
            seconds: self.seconds + other.seconds,
            slow: self.slow + other.slow,
        }
    }
}

impl AddAssign for Costs {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
