//! How traffic is divided among stacks: as a user asks for it, and as a release has it.

use std::fmt;
use std::str::FromStr;

use super::version::Version;

/// Each stack's weight. At least one is above zero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TrafficWeights(pub Vec<(Version, u32)>);

/// The value of `--traffic`: `v2`, weights such as `v1=9,v2=1`, or percentages such as `v2=10%`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TrafficRequest {
    /// The stacks as they are named, with their weights.
    pub weights: Vec<(Version, u32)>,
    /// The percent that are given to no stack, and stay with the live one.
    pub rest: u32,
}

impl TrafficWeights {
    /// All traffic for one stack.
    pub fn only(version: Version) -> Self {
        Self(vec![(version, 100)])
    }

    /// Whether a stack gets any traffic.
    pub fn serves(&self, version: &Version) -> bool {
        self.weight(version) > 0
    }

    /// The weight of one stack.
    pub fn weight(&self, version: &Version) -> u32 {
        self.0.iter().find(|(other, _)| other == version).map_or(0, |(_, weight)| *weight)
    }

    /// The share of one stack, from 0 to 1.
    pub fn share(&self, version: &Version) -> f64 {
        f64::from(self.weight(version)) / self.0.iter().map(|(_, weight)| f64::from(*weight)).sum::<f64>()
    }

    /// The live stack: the one with the most traffic, and of equals the first.
    pub fn live(&self) -> Option<&Version> {
        self.0.iter().rev().max_by_key(|(_, weight)| weight).map(|(version, _)| version)
    }

    /// The stacks that get any traffic.
    pub fn served(&self) -> impl Iterator<Item = &Version> {
        self.0.iter().filter(|(_, weight)| *weight > 0).map(|(version, _)| version)
    }

    /// Whether more than one stack gets traffic.
    pub fn is_split(&self) -> bool {
        self.served().count() > 1
    }
}

impl From<TrafficWeights> for TrafficRequest {
    fn from(TrafficWeights(weights): TrafficWeights) -> Self {
        Self { weights, rest: 0 }
    }
}

impl FromStr for TrafficRequest {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if !text.contains([',', '=']) {
            return Ok(TrafficWeights::only(text.parse()?).into());
        }
        let (mut weights, mut percentages) = (Vec::<(Version, u32)>::new(), 0);
        for part in text.split(',').map(str::trim) {
            let malformed = || format!("`{part}` is not VERSION=WEIGHT with a whole number, as in v1=90,v2=10");
            let (version, weight) = part.split_once('=').ok_or_else(malformed)?;
            let number = weight.strip_suffix('%').inspect(|_| percentages += 1).unwrap_or(weight);
            let (weight, version) = (number.trim().parse().map_err(|_| malformed())?, version.parse()?);
            if weights.iter().any(|(other, _)| *other == version) {
                return Err(format!("{version} has two weights"));
            }
            weights.push((version, weight));
        }
        let total: u64 = weights.iter().map(|(_, weight)| u64::from(*weight)).sum();
        match (&weights[..], percentages) {
            (_, 1..) if percentages < weights.len() => Err("write % after every weight, or after none".into()),
            (_, 1..) if total > 100 => Err(format!("the percentages add up to {total}")),
            (_, 1..) => Ok(Self { weights, rest: 100 - total as u32 }),
            _ if total == 0 => Err("all weights are zero".into()),
            ([(version, weight)], _) if *weight != 100 => Err(format!(
                "a weight alone would give {version} all traffic; write {version}={weight}% to leave the rest with the live stack"
            )),
            _ => Ok(Self { weights, rest: 0 }),
        }
    }
}

impl FromStr for TrafficWeights {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse()? {
            TrafficRequest { weights, rest: 0 } => Ok(Self(weights)),
            _ => Err("the percentages do not add up to 100".into()),
        }
    }
}

impl fmt::Display for TrafficWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0[..] {
            [(version, _)] => version.fmt(f),
            weights => {
                let pairs: Vec<String> =
                    weights.iter().map(|(version, weight)| format!("{version}={weight}")).collect();
                f.write_str(&pairs.join(","))
            }
        }
    }
}

/// A share from 0 to 1 as a percentage with up to two decimals: "33.33%".
pub fn percent(share: f64) -> String {
    format!("{}%", (share * 10_000.0).round() / 100.0)
}
