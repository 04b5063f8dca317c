//! The old and the new pods of one workload, and what their counters have said.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::endpoints::{self, Endpoint};
use crate::config::Pace;
use crate::kube::Object;
use crate::metrics::{Costs, Rule, Series, Side, Wishes};
use crate::release::percent;
use crate::rollout::cluster::Cluster;
use crate::rollout::health::pod;
use crate::rollout::world::World;

/// How often a page is read at the start, to see whether its counters hold together.
const TRIAL_READS: usize = 4;

const JUMPS: &str = "their counters jump, as those of several processes do";

/// What is known of one workload's metrics. A later command goes on with it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Comparison {
    pub series: Option<Series>,
    /// Where the old pods serve them, and the new.
    endpoints: [Option<Endpoint>; 2],
    /// Whether the counters count probes and scrapes that no label tells apart, once a pod without traffic has shown it.
    counts_probes: bool,
    counts_scrapes: bool,
    pub rule: Option<Rule>,
    /// Why the old pods cannot be read, and the new.
    pub obstacles: [Option<String>; 2],
    /// The requests of both sides in this step, and the sums of all steps.
    #[serde(skip)]
    pub step: [Costs; 2],
    pub has_had_requests: [bool; 2],
    /// Each pod's last counts and their time, by its uid and its number of restarts.
    #[serde(skip)]
    last: BTreeMap<String, (Costs, Duration)>,
}

impl Comparison {
    /// Finds the metrics of one side, by one of its pods. The series are chosen on the old side, if that has any.
    pub fn find(&mut self, side: Side, pod: &Value, objects: &[Object], pace: &Pace, cluster: &dyn Cluster) {
        self.obstacles[side as usize] = self.try_to_find(side, pod, objects, pace, cluster).err();
    }

    fn try_to_find(
        &mut self,
        side: Side,
        pod: &Value,
        objects: &[Object],
        pace: &Pace,
        cluster: &dyn Cluster,
    ) -> Result<(), String> {
        let wishes = Wishes { errors: pace.errors.as_ref(), latency: pace.latency.as_ref() };
        let pages = endpoints::discover(cluster, pod, objects, pace.metrics.as_ref())?;
        let choose = |(endpoint, page): &(Endpoint, String)| Series::choose(page, wishes, &left_out(pod, endpoint));
        let (endpoint, page) = pages.iter().find(|one| choose(one).is_ok()).unwrap_or(&pages[0]);
        let series = match self.series.clone().filter(|_| side == Side::New) {
            Some(series) => series.misfit(page).map_or(Ok(series), Err)?,
            None => choose(&(endpoint.clone(), page.clone()))?,
        };
        let read = |page: &str| series.read(page, side, &left_out(pod, endpoint));
        let mut counts = vec![read(page)];
        for _ in 1..TRIAL_READS {
            let answers = cluster.fetch(&[endpoint.of(pod)]);
            counts.extend(answers.iter().flatten().map(|page| read(page)));
        }
        let growth: Option<Vec<Costs>> = counts.windows(2).map(|pair| pair[1].since(pair[0])).collect();
        let growth = growth.ok_or(JUMPS)?;
        if side == Side::New && self.rule.is_none() {
            self.counts_scrapes = !growth.is_empty() && growth.iter().all(|one| one.requests >= 1.0);
            // It is ready, so it has had a probe. Some count a scrape before they answer it.
            self.counts_probes = counts[0].requests > f64::from(u8::from(self.counts_scrapes)) - 0.5;
        }
        self.endpoints[side as usize] = Some(endpoint.clone());
        // The buckets stay those that the rule has started with, unless a later command asks for other series.
        if self.series.as_ref().is_none_or(|known| known.in_words() != series.in_words()) {
            self.series = Some(series);
            self.rule = None;
        }
        Ok(())
    }

    pub fn endpoint(&self, side: Side) -> Option<&Endpoint> {
        self.endpoints[side as usize].as_ref()
    }

    /// Takes in the pages that some pods of both sides have just answered with.
    pub fn take(&mut self, pages: &[(Side, &Value, String)], world: World) {
        let (Some(series), now) = (self.series.clone(), world.host.now()) else { return };
        let (mut growth, mut history) = ([Costs::default(); 2], Costs::default());
        for (side, pod, page) in pages {
            let Some(endpoint) = self.endpoint(*side) else { continue };
            let counts = series.read(page, *side, &left_out(pod, endpoint));
            let probes = endpoints::probes(pod)
                .into_iter()
                .filter(|(path, _)| self.counts_probes && !series.can_leave_out(page, path));
            let rate: f64 = probes.map(|(_, rate)| rate).sum();
            if *side == Side::Old {
                history += counts.without(rate * age(pod, world)).settled();
            }
            let restarts: u64 = pod::containers(pod).map(|container| pod::number(&container["restartCount"])).sum();
            let Some((earlier, then)) = self.last.insert(format!("{} {restarts}", pod::uid(pod)), (counts, now)) else {
                continue;
            };
            let idle = rate * (now - then).as_secs_f64() + f64::from(u8::from(self.counts_scrapes));
            match counts.since(earlier) {
                Some(grown) => growth[*side as usize] += grown.without(idle),
                // The container may have restarted since the pod was listed.
                None if counts.requests < 2.0 => {}
                None => {
                    self.obstacles[*side as usize] = Some(JUMPS.into());
                    self.endpoints[*side as usize] = None;
                }
            }
        }
        self.rule.get_or_insert_with(|| Rule::new(history)).add(growth[0], growth[1]);
        for side in [Side::Old, Side::New] {
            self.step[side as usize] += growth[side as usize];
            // The rate of probes is an estimate, which can be off by one for each.
            let noise: usize = pages
                .iter()
                .filter(|(own, ..)| *own == side && self.counts_probes)
                .map(|(_, pod, _)| endpoints::probes(pod).len())
                .sum();
            self.has_had_requests[side as usize] |= self.step[side as usize].settled().requests >= 1.0 + noise as f64;
        }
    }

    /// Forgets the last counts, so that a step is not charged with the requests before it.
    pub fn start_step(&mut self) {
        self.step = Default::default();
        self.last.clear();
        self.rule.iter_mut().for_each(Rule::start_step);
    }

    /// Both sides' figures. `pods` are for each side how many it has for each that is read.
    pub fn in_words(&self, pods: [f64; 2]) -> String {
        let [old, new] = self.step.map(Costs::settled);
        let (has_errors, has_times) = self.series.as_ref().map_or((false, false), Series::has);
        let figures = |costs: Costs| {
            let errors = has_errors
                .then(|| format!("{:.0} errors ({})", costs.errors, percent(costs.errors / costs.requests.max(1.0))));
            let time =
                (has_times && costs.timed >= 0.5).then(|| format!("{:.0} ms", 1000.0 * costs.seconds / costs.timed));
            Vec::from_iter([format!("{:.0} requests", costs.requests)].into_iter().chain(errors).chain(time)).join(", ")
        };
        let before = self
            .rule
            .as_ref()
            .map(Rule::old)
            .filter(|before| old.requests < 1.0 + new.requests / 50.0 && before.requests >= 1.0);
        let old_figures = before
            .map_or_else(|| format!("old {}", figures(old)), |before| format!("old, earlier, {}", figures(before)));
        let share = new.requests * pods[1] / (new.requests * pods[1] + old.requests * pods[0]).max(1.0);
        format!("new {}; {old_figures}; the new pods got {}", figures(new), percent(share))
    }
}

/// The paths that are no traffic.
fn left_out(pod: &Value, endpoint: &Endpoint) -> Vec<String> {
    endpoints::probes(pod).into_iter().map(|(path, _)| path).chain([endpoint.path.clone()]).collect()
}

/// For how many seconds the counters of `pod` have counted.
fn age(pod: &Value, world: World) -> f64 {
    let time = |text: &str| humantime::parse_rfc3339(text).ok();
    let starts =
        pod::containers(pod).filter_map(|container| time(container["state"]["running"]["startedAt"].as_str()?));
    let age = |(now, start): (SystemTime, SystemTime)| now.duration_since(start).ok();
    time(&world.host.date()).zip(starts.max()).and_then(age).unwrap_or_default().as_secs_f64()
}
