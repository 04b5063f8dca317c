//! The share of the requests that each workload really gets, going by the trace.

use std::collections::BTreeSet;

use crate::diagnostic::enumerate;
use crate::kube::{Groups, Object};
use crate::release::verify::Way;
use crate::release::{TrafficWeights, Version, Workload, percent};

/// A workload's share of the requests to its Service.
#[derive(Debug, Clone, Copy)]
pub struct Traced {
    /// From 0 to 1; nothing where it depends on how many pods run.
    pub share: Option<f64>,
    /// The greater, the more this says about the traffic that enters the release.
    pub rank: (usize, bool),
}

/// The ways into some objects, by the workloads that they reach.
pub struct Shares<'a> {
    objects: &'a [Object],
    /// The ways in that reach a workload of this name in any stack.
    ways: Groups<&'a Way>,
    /// Where requests go otherwise than the shares say.
    pub notes: BTreeSet<String>,
}

impl<'a> Shares<'a> {
    pub fn new(objects: &'a [Object], ways: &'a [Way]) -> Self {
        let reached = |way: &'a Way| way.reached.iter().map(move |(one, _)| (objects[*one].base_identity(), way));
        Self { objects, ways: ways.iter().flat_map(reached).collect(), notes: BTreeSet::new() }
    }

    /// The share of `workload` on the way in that says most. Nothing if no Service with traffic leads to its name, or
    /// if no other stack's workload could take its requests.
    pub fn of(&mut self, workload: &Workload, traffic: Option<&TrafficWeights>) -> Option<Traced> {
        let objects = self.objects;
        let is_route = |way: &Way| !objects[way.entry].is("Service");
        let has_traffic = |position: usize| {
            let stacks = Version::all_of(&objects[position]);
            stacks.is_empty() || stacks.iter().any(|stack| traffic.is_some_and(|traffic| traffic.serves(stack)))
        };
        let stacks = |way: &Way| BTreeSet::from_iter(way.reached.iter().map(|(reached, _)| objects[*reached].stack()));
        let rank = |way: &Way| (stacks(way).len(), is_route(way));
        let is_in_use = |way: &&Way| is_route(way) || way.reached.iter().any(|(reached, _)| has_traffic(*reached));
        let ways: Vec<&Way> = self.ways.get(&workload.base).iter().copied().filter(is_in_use).collect();
        // Ties go by name, so that the order of the documents decides nothing.
        let main = *ways.iter().max_by_key(|way| (rank(way), &way.service, objects[way.entry].name()))?;
        let is_divided = stacks(main).len() > 1;
        if workload.stacks.is_empty() && !is_divided {
            return None;
        }
        let stack = objects[workload.position].stack();
        let share = |way: &Way| {
            let own = way.reached.iter().filter(|(reached, _)| objects[*reached].stack() == stack);
            own.fold(0.0, |sum, (_, share)| sum + share)
        };
        if is_divided && stacks(main).contains(&None) {
            let reached = enumerate(main.reached.iter().map(|(reached, _)| &objects[*reached]));
            let service = &main.service;
            self.notes.insert(format!("{service} sends requests to {reached} alike, by their numbers of ready pods."));
        }
        let is_reached = share(main) > 0.0;
        for way in ways.iter().filter(|way| is_route(way) && is_reached && share(way) > share(main) + 0.01) {
            let (route, share) = (&objects[way.entry], percent(share(way)));
            self.notes.extend(stack.map(|stack| format!("{route} gives {stack} {share}.")));
        }
        let is_known = main.is_exact || !is_reached || !is_divided;
        Some(Traced { share: is_known.then(|| share(main)), rank: rank(main) })
    }
}
