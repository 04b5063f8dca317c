//! Which stacks there are, and how much traffic each has.

use std::collections::BTreeMap;

use super::options::Size;
use super::traffic::TrafficWeights;
use super::version::{Stacks, Version};

/// The stacks that a release is to have, with their traffic and their sizes.
#[derive(Debug, Clone)]
pub struct Lineup {
    /// The stacks that stay, with the rendered one.
    pub stacks: Stacks,
    /// The stacks that go.
    pub dropped: Vec<Version>,
    /// Who has the traffic.
    pub traffic: Option<TrafficWeights>,
    /// The stack that stays live for as long as it has any traffic, however little.
    pub stays_live: Option<Version>,
    /// The sizes that are not the chart's.
    pub sizes: BTreeMap<Version, Size>,
    /// The stacks whose size this run sets.
    pub resized: Vec<Version>,
}

impl Lineup {
    /// A release of one stack.
    pub fn only(version: &Version) -> Self {
        let mut stacks = Stacks::default();
        stacks.insert(version, 1);
        let traffic = Some(TrafficWeights::only(version.clone()));
        Self { stacks, dropped: Vec::new(), traffic, stays_live: None, sizes: BTreeMap::new(), resized: Vec::new() }
    }

    /// The stack that the original Services select.
    pub fn live(&self) -> Option<&Version> {
        self.stays_live.as_ref().or(self.traffic.as_ref()?.live())
    }

    /// A stack's share of the traffic, from 0 to 1.
    pub fn share(&self, version: &Version) -> f64 {
        self.traffic.as_ref().map_or(0.0, |traffic| traffic.share(version))
    }

    /// Whether a stack gets any traffic.
    pub fn serves(&self, version: &Version) -> bool {
        self.share(version) > 0.0
    }

    /// Whether more than one stack gets traffic.
    pub fn is_split(&self) -> bool {
        self.traffic.as_ref().is_some_and(TrafficWeights::is_split)
    }

    /// The size of a stack.
    pub fn size(&self, version: &Version) -> Size {
        self.sizes.get(version).copied().unwrap_or_default()
    }

    /// The stacks in the order in which they get to serve a Service: the live one, then by traffic, then the newest.
    pub fn by_precedence(&self) -> Vec<&Version> {
        let mut stacks: Vec<&Version> = self.stacks.versions().rev().collect();
        stacks.sort_by_key(|version| {
            let weight = self.traffic.as_ref().map(|traffic| traffic.weight(version));
            (self.live() != Some(version), std::cmp::Reverse(weight), self.size(version) == Size::PARKED)
        });
        stacks
    }
}
