//! `--errors`: reading the pods' counters, and comparing the new pods with the old, workload by workload.

mod endpoints;
mod tally;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::course::stage::{Stage, Watched};
use super::health::{self, Fleet, Health, Problem};
use super::key::Key;
use super::record::Record;
use super::world::World;
use crate::diagnostic::enumerate;
use crate::metrics::{SeriesSelector, counter_names};
pub use endpoints::{check_endpoints, container_port};
pub use tally::Baseline;
use tally::{Readings, Tally};

/// The time between two looks at the counters.
const INTERVAL: Duration = Duration::from_secs(2);

/// How long the new pods are read at 0%, to learn their probes and scrapes. A probe comes every 10 s by default.
pub const QUIET_TIME: Duration = Duration::from_secs(11);

/// The most pods that are read of each workload, on each side.
const MOST_PODS: usize = 5;

/// What has been counted in one run of a command.
#[derive(Default)]
pub struct Comparison {
    tallies: BTreeMap<String, Tally>,
    /// The percentage that the counts of a step are for.
    weight: Option<u32>,
    looked_at: Option<Duration>,
    /// The counters that the new pods do have.
    counters: BTreeSet<String>,
    /// Why a new pod could not be read.
    unreadable: Option<String>,
}

impl Comparison {
    /// Reads the counters, if that is due. `record` is at a position that it has arrived at.
    pub fn look(&mut self, world: World, record: &mut Record, stage: &Stage, fleet: &Fleet) {
        let (Some(selector), now) = (record.pace.errors.clone(), world.host.now()) else { return };
        let weight = record.at.weight;
        if self.weight != Some(weight) {
            self.tallies.values_mut().for_each(Tally::start_step);
            (self.weight, self.looked_at) = (Some(weight), None);
        }
        if self.looked_at.is_some_and(|last| now < last + INTERVAL) {
            return;
        }
        let seconds = self.looked_at.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
        for new in &stage.new {
            let name = new.base.to_string();
            let old = stage.old.iter().filter(|old| old.base == new.base);
            let new_counts = self.read(world, record, &selector, stage, new, fleet);
            let old_counts: Readings =
                old.flat_map(|old| self.read(world, record, &selector, stage, old, fleet)).collect();
            if !new_counts.is_empty() || !old_counts.is_empty() {
                let baseline = record.baselines.entry(name.clone()).or_default();
                self.tallies.entry(name).or_default().take(baseline, weight, seconds, new_counts, old_counts);
            }
        }
    }

    fn read(
        &mut self,
        world: World,
        record: &Record,
        selector: &SeriesSelector,
        stage: &Stage,
        workload: &Watched,
        fleet: &Fleet,
    ) -> Readings {
        let Some((port, path)) = endpoints::of(stage, workload, record.pace.metrics.as_ref()) else {
            return Readings::new();
        };
        let is_new = stage.new.iter().any(|new| new.key == workload.key);
        let mut readings = Readings::new();
        for pod in fleet.current_pods(&workload.key).into_iter().filter(|pod| health::is_ready(pod)).take(MOST_PODS) {
            let key = Key::new("v1", "Pod", &workload.key.namespace, health::name(pod));
            match world.cluster.fetch(&key, port, &path) {
                Ok(page) => {
                    if is_new {
                        self.counters.extend(counter_names(&page).into_iter().map(str::to_owned));
                    }
                    readings.insert(key.name, selector.count(&page));
                }
                Err(failure) if is_new => self.unreadable = Some(format!("{key}, port {port}: {}", failure.message)),
                Err(_) => {}
            }
        }
        readings
    }

    /// What the counts say about the step that `record` is at.
    pub fn verdict(&self, record: &Record, is_pause_over: bool) -> Health {
        let Some(selector) =
            record.pace.errors.as_ref().filter(|_| record.at.weight > 0 && self.weight == Some(record.at.weight))
        else {
            return Health::Ready;
        };
        let counted = || self.tallies.iter().filter(|(_, tally)| tally.has_counter);
        let workloads = counted().count();
        if let Some((name, tally)) = counted().find(|(_, tally)| tally.test.has_failed(workloads)) {
            let text = format!("the new pods fail more requests than the old: {}", tally.in_words(name, record));
            return Health::Failed(Problem::new(text));
        }
        // A series can appear with its first request, so a pod that declares the counter has it.
        if workloads == 0 && is_pause_over && !self.counters.contains(&selector.counter) {
            let there = match (&self.unreadable, self.counters.is_empty()) {
                (Some(why), true) => format!("their metrics cannot be read: {why}"),
                (None, true) => "they have no counters at all".into(),
                (_, false) => {
                    format!("they have {}", Vec::from_iter(self.counters.iter().take(40).cloned()).join(", "))
                }
            };
            return Health::Failed(Problem::new(format!("no new pod has the counter {}; {there}", selector.counter)));
        }
        let (answered, needed) =
            (counted().map(|(_, tally)| tally.step.0.requests).sum::<f64>(), record.pace.min_requests());
        if answered < needed.into() {
            let text = format!(
                "the new pods have answered {answered:.0} requests at this step, and --min-requests asks for {needed}"
            );
            return Health::Waiting(Problem::new(text));
        }
        Health::Ready
    }

    /// Both rates and both counts of this step, if there are any.
    pub fn summary(&self, record: &Record) -> Option<String> {
        let counted = self.tallies.iter().filter(|(_, tally)| tally.has_counter && record.at.weight > 0);
        let each = enumerate(counted.map(|(name, tally)| tally.in_words(name, record)));
        (!each.is_empty()).then(|| format!("errors at {}%: {each}", record.at.weight))
    }
}
