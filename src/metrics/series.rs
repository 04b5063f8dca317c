//! Which series on a pod's page count its requests, and reading them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::costs::Costs;
use super::exposition::{self, Term};
use super::families::{self, FAMILIES, NOT_TRAFFIC, PATH_LABELS};
use super::selector::{Asked, MetricName, SeriesSelector};
use crate::diagnostic::enumerate;

/// The most names that a message lists.
const MOST_NAMES: usize = 30;

/// What `--errors` and `--latency` say.
#[derive(Clone, Copy, Default)]
pub struct Wishes<'a> {
    /// `--errors`.
    pub errors: Option<&'a Asked<SeriesSelector>>,
    /// `--latency`.
    pub latency: Option<&'a Asked<MetricName>>,
}

/// Whose page is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// An old pod's.
    Old,
    /// A new pod's.
    New,
}

/// The series that are compared.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// The counter of requests, and its series that are errors.
    errors: Option<SeriesSelector>,
    /// The histogram or summary of their times.
    latency: Option<String>,
    /// Above which bucket a request is slow, for the old pods and for the new.
    slow: Option<[f64; 2]>,
    only: Option<(String, String)>,
}

impl Series {
    /// Chooses among the series on `page`. The error says what there is instead.
    pub fn choose(page: &str, wishes: Wishes, probes: &[String]) -> Result<Self, String> {
        let known = FAMILIES.iter().find_map(|family| {
            let labels = exposition::labels(page, family.counter);
            Some((family, *family.status.iter().find(|label| labels.contains(**label))?))
        });
        let errors = match (wishes.errors, known) {
            (Some(Asked::This(selector)), _) => Some(check(selector, page)?),
            (None, Some((family, label))) => {
                format!("{}{{{label}=~\"{}\"}}", family.counter, family.errors).parse().ok()
            }
            (Some(Asked::Off), _) | (None, None) => None,
        };
        let mut series = Self { errors, ..Self::default() };
        let counted = FAMILIES
            .iter()
            .find(|family| series.errors.as_ref().is_some_and(|errors| errors.counter == family.counter));
        let family = counted.or(known.map(|(family, _)| family));
        series.only = family.and_then(|family| family.only).map(|(label, value)| (label.into(), value.into()));
        let is_timed = |name: &str| {
            ["_sum", "_count"].iter().all(|end| exposition::series(page, &format!("{name}{end}")).next().is_some())
        };
        series.latency = match wishes.latency {
            Some(Asked::This(MetricName(name))) if is_timed(name) || exposition::declares(page, name) => {
                Some(name.clone())
            }
            Some(Asked::This(MetricName(name))) => {
                let timed = exposition::names(page).into_iter().filter_map(|name| name.strip_suffix("_sum"));
                return Err(format!("they have no histogram or summary {name}; {}", there_are(timed)));
            }
            None => family.map(|family| family.latency).filter(|name| is_timed(name)).map(Into::into),
            Some(Asked::Off) => None,
        };
        if series.errors.is_none() && series.latency.is_none() {
            return Err(format!("they have no well-known series of requests; {}", there_are(counters(page))));
        }
        series.slow = series.buckets(page, probes);
        Ok(series)
    }

    /// The first bucket that holds nine in ten requests, and the first from one and a half times that on.
    fn buckets(&self, page: &str, probes: &[String]) -> Option<[f64; 2]> {
        let name = format!("{}_bucket", self.latency.as_ref()?);
        let mut buckets: BTreeMap<u64, f64> = BTreeMap::new();
        for (labels, value) in self.counted(page, &name, probes) {
            // Positive numbers have the order of their bits.
            *buckets.entry(bound(&labels)?.max(0.0).to_bits()).or_default() += value;
        }
        let all = *buckets.get(&f64::INFINITY.to_bits()).filter(|all| **all > 0.0)?;
        let bounds = || {
            buckets.iter().map(|(bits, count)| (f64::from_bits(*bits), *count)).filter(|(bound, _)| bound.is_finite())
        };
        let (old, _) = bounds().find(|(_, count)| *count >= 0.9 * all)?;
        Some([old, bounds().find(|(bound, _)| *bound >= 1.5 * old)?.0])
    }

    /// The series of the metric `name` that are neither probes, which have these paths, nor somebody else's requests.
    fn counted<'a>(
        &'a self,
        page: &'a str,
        name: &'a str,
        probes: &'a [String],
    ) -> impl Iterator<Item = (Vec<Term<'a>>, f64)> {
        exposition::series(page, name).filter(move |(labels, _)| {
            let is_probe = |(label, _, value): &Term| {
                PATH_LABELS.contains(label) && (is_among(value, probes) || NOT_TRAFFIC.contains(&value.as_str()))
            };
            let is_foreign =
                |(label, _, value): &Term| self.only.as_ref().is_some_and(|only| only.0 == *label && only.1 != *value);
            !labels.iter().any(|term| is_probe(term) || is_foreign(term))
        })
    }

    /// All that the pod with this `page` has counted, but for requests to the paths of its `probes`.
    pub fn read(&self, page: &str, side: Side, probes: &[String]) -> Costs {
        let mut costs = Costs::default();
        if let Some(latency) = &self.latency {
            let sum = |end: &str| {
                self.counted(page, &format!("{latency}{end}"), probes).fold(0.0, |sum, (_, value)| sum + value)
            };
            costs.timed = sum("_count");
            costs.seconds = sum("_sum") * families::unit(latency);
            costs.requests = costs.timed;
            let name = format!("{latency}_bucket");
            let limit = self.slow.map(|bounds| bounds[side as usize]);
            let within =
                self.counted(page, &name, probes).filter(|(labels, _)| limit.is_some() && bound(labels) == limit);
            // A version that has other buckets has none of that size.
            costs.slow =
                within.map(|(_, value)| value).reduce(|a, b| a + b).map_or(0.0, |fast| (costs.timed - fast).max(0.0));
        }
        if let Some(errors) = &self.errors {
            costs.requests = 0.0;
            for (labels, value) in self.counted(page, &errors.counter, probes) {
                costs.requests += value;
                costs.errors += if errors.selects(&labels) { value } else { 0.0 };
            }
        }
        costs
    }

    /// Whether the series on `page` tell requests to `path` from others.
    pub fn can_leave_out(&self, page: &str, path: &str) -> bool {
        let name = self.errors.as_ref().map_or_else(
            || format!("{}_count", self.latency.as_deref().unwrap_or_default()),
            |errors| errors.counter.clone(),
        );
        let names_it = |(label, _, value): &Term| PATH_LABELS.contains(label) && is_among(value, &[path.to_owned()]);
        exposition::series(page, &name).any(|(labels, _)| labels.iter().any(names_it))
    }

    /// Why the series on a new pod's `page` cannot be compared with these. One without requests may have none yet.
    pub fn misfit(&self, page: &str) -> Option<String> {
        let errors =
            self.errors.as_ref().filter(|errors| exposition::series(page, &errors.counter).next().is_some())?;
        check(errors, page).err()
    }

    /// Whether it counts errors, and whether it has their times.
    pub fn has(&self) -> (bool, bool) {
        (self.errors.is_some(), self.latency.is_some())
    }

    /// What it compares, in words.
    pub fn in_words(&self) -> String {
        let errors = self.errors.as_ref().map(|errors| format!("errors, {errors}"));
        let latency = self.latency.as_ref().map(|latency| format!("latency, {latency}"));
        Vec::from_iter(errors.into_iter().chain(latency)).join(", and by ")
    }
}

/// `selector`, if `page` has its counter and its labels.
fn check(selector: &SeriesSelector, page: &str) -> Result<SeriesSelector, String> {
    let (counter, labels) = (&selector.counter, exposition::labels(page, &selector.counter));
    if exposition::series(page, counter).next().is_none() {
        // A series appears with its first request.
        let is_declared = exposition::declares(page, counter);
        return if is_declared {
            Ok(selector.clone())
        } else {
            Err(format!("they have no counter {counter}; {}", there_are(counters(page))))
        };
    }
    match selector.labels().find(|label| !labels.contains(label)) {
        Some(label) => Err(format!("no series of {counter} has the label {label}; {}", there_are(labels))),
        None => Ok(selector.clone()),
    }
}

fn counters(page: &str) -> impl Iterator<Item = &str> {
    exposition::names(page).into_iter().filter(|name| name.ends_with("_total") || name.ends_with("_count"))
}

fn there_are<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names = enumerate(BTreeSet::from_iter(names).into_iter().take(MOST_NAMES));
    if names.is_empty() { "there are none".into() } else { format!("there are {names}") }
}

fn bound(labels: &[Term]) -> Option<f64> {
    labels.iter().find(|(label, ..)| *label == "le")?.2.parse().ok()
}

fn is_among(path: &str, paths: &[String]) -> bool {
    // Real requests go to the root too.
    let path = path.trim_matches('/');
    !path.is_empty() && paths.iter().any(|other| other.trim_matches('/') == path)
}
