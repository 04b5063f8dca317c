//! Judging by the errors and the latency that the pods count themselves.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::comparison::Comparison;
use super::look::{Analysis, Look};
use crate::config::Pace;
use crate::diagnostic::{Error, Result, enumerate};
use crate::metrics::{Asked, Finding, Side, WINDOW};
use crate::rollout::desired::{Desired, Manifests};
use crate::rollout::halt::Halt;
use crate::rollout::health::{Fleet, Health, Problem, Watched};
use crate::rollout::plan::{Canary, Memory, Stage, Status, Target, Workers};
use crate::rollout::world::World;

/// The time between two readings.
const INTERVAL: Duration = Duration::from_secs(2);

/// The most pods that are read of each workload, on each side.
const MOST_PODS: usize = 10;

const ONLY_HEALTH: &str = "only the pods' health was judged";
const UNREADABLE_HELP: &str =
    "say where they are with --metrics PORT/PATH, correct --errors or --latency, or leave those out";

/// The comparison of each workload that answers requests, by its name in the chart.
type Comparisons = BTreeMap<String, Comparison>;

/// Passes unless the new pods fail more requests than the old, or are much slower.
#[derive(Default)]
pub struct Metrics {
    comparisons: Option<Comparisons>,
    /// In this step: when the pods were last read, when the open window began, and whether its pause was over by then.
    read_at: Option<Duration>,
    window_since: Duration,
    is_settled: bool,
}

impl Metrics {
    /// Finds the old pods' metrics before anything changes, and refuses what is asked for and cannot be had.
    /// Returns what is going to be judged, in words.
    pub fn prepare(world: World, manifests: &Manifests, status: &mut Status) -> Result<Vec<String>> {
        let (Manifests { spec, old, .. }, pace) = (manifests, status.pace.clone());
        let earlier: Comparisons = serde_json::from_value(status.memory.metrics.take()).unwrap_or_default();
        status.memory.doubts.clear();
        let all = Target::Beside(Canary { size: 100, workers: Workers::All, ..Canary::default() });
        let desired = Desired::new(manifests, status, Stage::Open, all)?;
        let servers: Vec<&Watched> = desired.canary.iter().filter(|one| one.serves() && spec.has_old_side()).collect();
        let in_place =
            manifests.workloads(Stage::Update).iter().filter(|one| one.serves() && spec.in_place.contains(&one.key));
        let in_place = enumerate(in_place.map(|one| &one.key));
        if spec.undo.is_some() {
            return Ok(Vec::new());
        }
        if servers.is_empty() && !in_place.is_empty() && pace.asks_for_metrics() {
            let message = format!("{in_place} gets no canary, so there are no old pods beside it to compare with");
            return Err(
                Error::new(message).help("leave out --errors, --latency and --min-requests, or judge it with --check")
            );
        }
        let reasons = [
            (servers.is_empty(), "no workload that answers requests gets a canary"),
            (pace.errors == Some(Asked::Off) && pace.latency == Some(Asked::Off), "--errors and --latency are off"),
            (pace.pause().0.is_zero() && !pace.asks_for_metrics(), "--pause is 0s"),
        ];
        let why_not = reasons.into_iter().find_map(|(applies, why)| applies.then_some(why));
        if let Some(why) = why_not {
            status.memory.doubts.insert(only_health(&pace));
            return Ok(vec![format!("{why}, so errors and latency are not judged")]);
        }
        world.doing("looking for the pods' metrics");
        let fleet = world.ask(|cluster| Fleet::read(cluster, desired.other.iter()))?;
        let (mut comparisons, mut notes) = (Comparisons::new(), Vec::new());
        for workload in servers {
            // What a pod without traffic has shown of the probes cannot be seen again.
            let mut comparison = earlier.get(&workload.base.to_string()).cloned().unwrap_or_default();
            match pods(&desired.other, workload, &fleet).first() {
                Some(pod) => comparison.find(Side::Old, pod, old.objects(), &pace, world.cluster),
                None => comparison.obstacles[0] = Some("it has no ready old pod".into()),
            }
            notes.push(match (&comparison.series, comparison.endpoint(Side::Old), &comparison.obstacles[0]) {
                (Some(series), Some(at), _) => {
                    format!("{} is judged by {}, from :{}{}", workload.base, series.in_words(), at.port, at.path)
                }
                (.., why) => format!(
                    "{} has no metrics to compare, so only its pods' health is judged: {}",
                    workload.base,
                    why.as_deref().unwrap_or_default()
                ),
            });
            comparisons.insert(workload.base.to_string(), comparison);
        }
        if pace.asks_for_metrics() && comparisons.values().all(|one| one.series.is_none()) {
            return Err(unreadable("old", Side::Old, &comparisons));
        }
        status.memory.metrics = json!(comparisons);
        Ok(notes)
    }

    /// Reads the counters of both sides, all pods side by side.
    fn read(look: &Look, comparisons: &mut Comparisons) {
        let mut wanted = Vec::new();
        for workload in look.desired.canary.iter().filter(|one| one.serves()) {
            let name = workload.base.to_string();
            let Some(comparison) = comparisons.get(&name).filter(|one| one.endpoint(Side::New).is_some()) else {
                continue;
            };
            for (side, workloads) in [(Side::Old, &look.desired.other), (Side::New, &look.desired.canary)] {
                for pod in pods(workloads, workload, look.fleet).into_iter().take(MOST_PODS) {
                    wanted
                        .extend(comparison.endpoint(side).map(|endpoint| (name.clone(), side, pod, endpoint.of(pod))));
                }
            }
        }
        let answers = look.world.cluster.fetch(&Vec::from_iter(wanted.iter().map(|(.., page)| page.clone())));
        for (name, comparison) in comparisons {
            let (mut pages, mut failures) = (Vec::new(), [None, None]);
            for ((_, side, pod, page), answer) in wanted.iter().zip(&answers).filter(|((own, ..), _)| own == name) {
                match answer {
                    Ok(text) => pages.push((*side, *pod, text.clone())),
                    Err(failure) => {
                        failures[*side as usize] =
                            Some(format!("they cannot be read: {}: {}", page.pod, failure.message))
                    }
                }
            }
            for side in [Side::Old, Side::New]
                .into_iter()
                .filter(|side| comparison.endpoint(*side).is_some())
                .collect::<Vec<_>>()
            {
                comparison.obstacles[side as usize] =
                    failures[side as usize].take().filter(|_| pages.iter().all(|(own, ..)| *own != side));
            }
            if !pages.is_empty() {
                comparison.take(&pages, look.world);
            }
        }
    }

    fn verdict(look: &Look, comparisons: &Comparisons) -> Result<Health, Halt> {
        let pace = look.pace;
        let is_overdue = look.elapsed >= pace.pause().0 + pace.timeout().0;
        let judged = || comparisons.iter().filter_map(|(name, one)| Some((name, one, one.rule.as_ref()?)));
        for (name, comparison, rule) in judged() {
            if let Some(finding) =
                rule.failure(judged().count(), matches!(pace.latency, Some(Asked::This(_))), is_overdue)
            {
                let figures = comparison.in_words(sampled(look, name));
                let text =
                    format!("at the {}% step, the new pods of {name} {}: {figures}", look.percent, in_words(finding));
                return Ok(Health::Failed(Problem::new(text)));
            }
        }
        if pace.asks_for_metrics()
            && look.is_due
            && let Some(lack) = lack_of_requests(look, comparisons)
        {
            let obstacle = judged().any(|(_, one, _)| one.obstacles[Side::New as usize].is_some());
            return match (is_overdue, obstacle) {
                (true, true) => Err(unreadable("new", Side::New, comparisons).into()),
                (true, false) => Ok(Health::Failed(Problem::new(lack).after(pace.timeout()))),
                (false, _) => Ok(Health::Waiting(Problem::new(lack))),
            };
        }
        let doubt = judged()
            .find_map(|(name, _, rule)| Some(format!("the new pods of {name} may {}", in_doubt(rule.doubt()?))));
        Ok(Health::unless(doubt.filter(|_| !is_overdue).map(Problem::new)))
    }
}

impl<'w> Analysis<'w> for Metrics {
    fn judge(&mut self, look: &Look<'_, 'w>, memory: &mut Memory) -> Result<Health, Halt> {
        let comparisons =
            self.comparisons.get_or_insert_with(|| serde_json::from_value(memory.metrics.clone()).unwrap_or_default());
        if self.read_at.is_none() {
            for workload in look.desired.canary.iter().filter(|one| one.serves()) {
                let comparison = comparisons.get_mut(&workload.base.to_string());
                let Some((comparison, pod)) =
                    comparison.zip(pods(&look.desired.canary, workload, look.fleet).first().copied())
                else {
                    continue;
                };
                if comparison.endpoint(Side::New).is_none() {
                    comparison.find(Side::New, pod, look.manifests.new.objects(), look.pace, look.world.cluster);
                }
                comparison.start_step();
            }
            let is_lost = |one: &Comparison| one.endpoint(Side::Old).is_some() && one.endpoint(Side::New).is_none();
            if look.pace.asks_for_metrics() && comparisons.values().any(is_lost) {
                return Err(unreadable("new", Side::New, comparisons).into());
            }
        }
        let ends_pause = look.is_due && !self.is_settled;
        if ends_pause || self.read_at.is_none_or(|last| look.elapsed >= last + INTERVAL - INTERVAL / 10) {
            self.read_at = Some(look.elapsed);
            Self::read(look, comparisons);
            if ends_pause || look.elapsed >= self.window_since + WINDOW - INTERVAL / 2 {
                comparisons
                    .values_mut()
                    .filter_map(|one| one.rule.as_mut())
                    .for_each(|rule| rule.close_window(look.elapsed));
                self.window_since = look.elapsed;
                self.is_settled = look.is_due;
            }
        }
        if look.percent == 0 || comparisons.is_empty() { Ok(Health::Ready) } else { Self::verdict(look, comparisons) }
    }

    fn end_step(&mut self, look: &Look<'_, 'w>, memory: &mut Memory, has_passed: bool) {
        let comparisons = std::mem::take(self).comparisons.unwrap_or_default();
        if comparisons.is_empty() || !has_passed {
            return;
        }
        memory.metrics = json!(comparisons);
        memory.doubts.clear();
        for (name, comparison) in comparisons.iter().filter(|_| look.percent > 0) {
            if comparison.rule.is_some() && comparison.endpoint(Side::New).is_some() {
                look.world.say(format!("at {}%, {name}: {}", look.percent, comparison.in_words(sampled(look, name))));
            }
            let doubt = comparison.rule.as_ref().and_then(|rule| rule.doubt());
            memory.doubts.extend(match (&comparison.obstacles, comparison.has_had_requests[1], doubt) {
                (_, false, _) if comparison.series.is_none() => Some(format!("{name} has no metrics")),
                ([_, Some(why)], false, _) => Some(format!("the metrics of {name} were not judged, since {why}")),
                (_, false, _) => Some(format!("{name} had no requests to judge")),
                (_, true, Some(doubt)) => {
                    Some(format!("it stayed in doubt whether the new pods of {name} {}", in_words(doubt)))
                }
                ([Some(_), _], true, None) => Some(format!("{name} could not be compared with its old pods")),
                _ => None,
            });
        }
        if comparisons.values().all(|one| !one.has_had_requests[1]) {
            memory.doubts.insert(only_health(look.pace));
        }
    }
}

fn only_health(pace: &Pace) -> String {
    if pace.check.is_some() { "only the pods' health and the check were judged".into() } else { ONLY_HEALTH.into() }
}

/// The ready pods that `side` has for `workload`, which may have had another name there.
fn pods<'a>(side: &[Watched], workload: &Watched, fleet: &'a Fleet) -> Vec<&'a Value> {
    let servers: Vec<&Watched> = side.iter().filter(|one| !one.is_worker).collect();
    let same =
        servers.iter().find(|one| one.base.matches(&workload.base)).or(servers.first().filter(|_| servers.len() == 1));
    same.map(|one| fleet.ready_pods(&one.key)).unwrap_or_default()
}

/// For both sides of the workload `name`: how many pods it has for each that is read.
fn sampled(look: &Look, name: &str) -> [f64; 2] {
    let workload = look.desired.canary.iter().find(|one| one.base.to_string() == name);
    [&look.desired.other, &look.desired.canary].map(|side| {
        let all = workload.map_or(0, |workload| pods(side, workload, look.fleet).len());
        (all as f64 / MOST_PODS as f64).max(1.0)
    })
}

/// Why the step has too few requests to pass.
fn lack_of_requests(look: &Look, comparisons: &Comparisons) -> Option<String> {
    let needed = look.pace.min_requests();
    let answered = |one: &Comparison| one.step[1].settled().requests;
    let has_share = |name: &str| look.desired.idle.iter().all(|idle| idle.to_string() != name);
    let mut busy =
        comparisons.iter().filter(|(name, one)| one.has_had_requests.contains(&true) && has_share(name)).peekable();
    if busy.peek().is_none() && needed > 0 {
        return Some(
            "the new pods have answered 0 requests at this step, and neither have the old, so nothing can be judged"
                .into(),
        );
    }
    let (name, few) = busy.find(|(_, one)| answered(one) < needed.into())?;
    Some(format!(
        "the new pods of {name} have answered {:.0} requests at this step, and --min-requests asks for {needed}",
        answered(few)
    ))
}

fn unreadable(which: &str, side: Side, comparisons: &Comparisons) -> Error {
    let reasons = comparisons
        .iter()
        .filter_map(|(name, one)| Some(format!("{name}: {}", one.obstacles[side as usize].as_ref()?)));
    let reasons = Vec::from_iter(reasons).join("; ");
    Error::new(format!("a judgement by metrics is asked for, and the {which} pods have none that fit; {reasons}"))
        .help(UNREADABLE_HELP)
}

fn in_words(finding: Finding) -> &'static str {
    match finding {
        Finding::Errors => "fail more requests than the old",
        Finding::Latency => "are slower than the old",
    }
}

fn in_doubt(finding: Finding) -> &'static str {
    match finding {
        Finding::Errors => "fail more requests, so the step is held",
        Finding::Latency => "be slower, so the step is held",
    }
}
