//! Random steps over a chart that changes. What each output does with requests is held against what the charts
//! themselves do with them, and against a model of which stacks there are.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::chart::Chart;
use crate::common::{Answers, Manifests, STACK, id};
use crate::side_by_side::Release;

#[derive(Debug, Clone)]
enum Step {
    Add { chart: Chart, keep: usize, only_changed: bool, preview: bool },
    Switch(usize),
    Split { other: usize, percent: u32, by_pods: bool },
    Scale(usize, &'static str),
    Drop(usize),
    RenderAgain(usize),
    RenderChanged(usize),
}

fn chart() -> impl Strategy<Value = Chart> {
    let rarely = || prop::bool::weighted(0.2);
    let class = prop::option::of(prop::sample::select(&["nginx", "traefik"][..]));
    let subset = prop::option::of(prop::sample::select(&["stable", "rTAG"][..]));
    ((rarely(), rarely(), rarely(), rarely()), any::<[bool; 3]>(), class, subset, prop::option::of(1..3usize)).prop_map(
        |((renamed, port, target, no_route), [hpa, worker, extras], ingress_class, subset, api)| Chart {
            service: if renamed { "front" } else { "web" },
            port: if port { 81 } else { 80 },
            target_port: if target { 9090 } else { 8080 },
            route: !no_route,
            ..Chart { hpa, worker, extras, ingress_class, subset, api, ..Chart::plain(0) }
        },
    )
}

fn step() -> impl Strategy<Value = Step> {
    let stack = || 0..12usize;
    prop_oneof![
        4 => (chart(), 1..4usize, any::<[bool; 2]>()).prop_map(|(chart, keep, [only_changed, preview])| Step::Add { chart, keep, only_changed, preview }),
        3 => stack().prop_map(Step::Switch),
        4 => (stack(), 1..100u32, any::<bool>()).prop_map(|(other, percent, by_pods)| Step::Split { other, percent, by_pods }),
        3 => (stack(), prop::sample::select(&["0", "1", "50%", "100%", "chart"][..])).prop_map(|(stack, size)| Step::Scale(stack, size)),
        1 => stack().prop_map(Step::Drop),
        1 => stack().prop_map(Step::RenderAgain),
        1 => stack().prop_map(Step::RenderChanged),
    ]
}

#[derive(Clone)]
struct Model {
    /// Oldest first. A stack's version is `v` and its chart's tag.
    stacks: Vec<Chart>,
    live: usize,
    /// The other stack with traffic, its percentage, and whether the split is by pods.
    split: Option<(usize, u32, bool)>,
    parked: BTreeSet<usize>,
    added: usize,
    has_previews: bool,
}

/// Whether a step has to work, has to be refused, or may be either as far as the model knows.
#[derive(Debug, PartialEq)]
enum Verdict {
    Works,
    Refused,
    Open,
}

impl Model {
    fn chart(&self, tag: usize) -> Chart {
        *self.stacks.iter().find(|chart| chart.tag == tag).unwrap()
    }

    fn serves(&self, tag: usize) -> bool {
        tag == self.live || self.split.is_some_and(|(other, ..)| other == tag)
    }

    /// Takes a step, and returns its options and its input.
    fn take(&mut self, step: &Step) -> (String, String, Verdict) {
        let stacks = self.stacks.clone();
        let pick = |choice: &usize| stacks[choice % stacks.len()];
        let unless = |is_refused| if is_refused { Verdict::Refused } else { Verdict::Works };
        let (options, input, verdict) = match step {
            Step::Add { chart, keep, only_changed, preview } => {
                let recent: Vec<usize> = stacks.iter().rev().take(keep - 1).map(|chart| chart.tag).collect();
                self.stacks = stacks
                    .iter()
                    .copied()
                    .filter(|chart| recent.contains(&chart.tag) || self.serves(chart.tag))
                    .collect();
                (self.added, self.has_previews) = (self.added + 1, *preview);
                let chart = Chart { tag: self.added, ..*chart };
                self.stacks.push(chart);
                let preview = if *preview { "--preview-domain preview.test" } else { "" };
                (
                    format!("--stack v{} --keep-stacks {keep} --only-changed={only_changed} {preview}", chart.tag),
                    chart.render(),
                    Verdict::Works,
                )
            }
            Step::Switch(choice) => {
                (self.live, self.split) = (pick(choice).tag, None);
                (
                    format!("--traffic v{}", self.live),
                    Chart::plain(99).render(),
                    unless(self.parked.contains(&self.live)),
                )
            }
            Step::Split { other, percent, by_pods } => {
                // The stack with the most traffic is the live one, and of two equal ones the newer.
                let (mut live, mut other, mut percent) = (self.chart(self.live), pick(other), *percent);
                if (percent, other.tag) > (50, live.tag) {
                    (live, other, percent) = (other, live, 100 - percent);
                }
                (self.live, self.split) = (live.tag, Some((other.tag, percent, *by_pods)));
                let can_weigh = live.route || live.ingress_class == Some("nginx") || live.subset.is_some();
                let names_port = live.route || live.ingress_class == Some("nginx");
                let verdict = match by_pods {
                    _ if other.tag == live.tag || [live, other].iter().any(|one| self.parked.contains(&one.tag)) => {
                        Verdict::Refused
                    }
                    true if other.service != live.service => Verdict::Open,
                    true if (other.port, other.target_port) != (live.port, live.target_port) => Verdict::Refused,
                    true => Verdict::Works,
                    false if other.service != live.service || !can_weigh || (names_port && other.port != live.port) => {
                        Verdict::Refused
                    }
                    false => unless(live.subset.is_some() && other.subset.is_none()),
                };
                let way = if *by_pods { "pods" } else { "routes" };
                (
                    format!(
                        "--traffic v{}={},v{}={percent} --split-by {way} --live live.json",
                        live.tag,
                        100 - percent,
                        other.tag
                    ),
                    String::new(),
                    verdict,
                )
            }
            Step::Scale(choice, size) => {
                let tag = pick(choice).tag;
                if *size == "0" {
                    self.parked.insert(tag)
                } else {
                    self.parked.remove(&tag)
                };
                (
                    format!("--scale v{tag}={size} --live live.json"),
                    String::new(),
                    unless(*size == "0" && self.serves(tag)),
                )
            }
            Step::Drop(choice) => {
                let tag = pick(choice).tag;
                self.stacks.retain(|chart| chart.tag != tag);
                (format!("--drop-stack v{tag}"), String::new(), unless(self.serves(tag)))
            }
            Step::RenderAgain(choice) => {
                self.has_previews = false;
                (format!("--stack v{}", pick(choice).tag), pick(choice).render(), Verdict::Works)
            }
            Step::RenderChanged(choice) => {
                (format!("--stack v{}", pick(choice).tag), Chart { tag: 99, ..pick(choice) }.render(), Verdict::Refused)
            }
        };
        (options, input, if verdict == Verdict::Works { self.verdict_on_third_stacks() } else { verdict })
    }

    /// A split by pods reaches every stack that runs.
    fn verdict_on_third_stacks(&self) -> Verdict {
        let Some((other, _, true)) = self.split else { return Verdict::Works };
        let has_third = self.stacks.iter().any(|chart| !self.serves(chart.tag) && !self.parked.contains(&chart.tag));
        match (has_third, self.chart(other).service == self.chart(self.live).service) {
            (true, true) => Verdict::Refused,
            (_, false) => Verdict::Open,
            (false, true) => Verdict::Works,
        }
    }

    fn check(&self, output: &Manifests) -> Result<(), TestCaseError> {
        let stacks: BTreeSet<String> = self.stacks.iter().map(|chart| format!("v{}", chart.tag)).collect();
        prop_assert_eq!(output.stacks(), stacks.iter().map(String::as_str).collect());
        prop_assert_eq!(output.faults(), BTreeSet::new());

        let own = |tag| Manifests::parse(&self.chart(tag).render()).requests();
        let (mut actual, expected) = (output.requests(), own(self.live));
        // The Job of an older stack has ended, and the database is the newest render's.
        for (way, wanted) in expected.iter().filter(|(way, _)| !way.contains("migrate") && !way.contains("db")) {
            let answers = actual.remove(way);
            prop_assert!(answers.is_some(), "{} is gone", way);
            self.check_way(way, &answers.unwrap(), wanted, output)?;
        }
        for chart in self.stacks.iter().filter(|chart| self.has_previews && !self.parked.contains(&chart.tag)) {
            let host = format!("{}-v{}.preview.test", chart.service, chart.tag);
            let previews = [
                chart.route.then(|| format!("HTTPRoute {host} #0")),
                chart.ingress_class.map(|class| format!("Ingress {class} {host}/")),
            ];
            for way in previews.into_iter().flatten() {
                prop_assert_eq!(
                    actual.remove(&way),
                    Some([(format!("web:{} at {}", chart.tag, chart.target_port), 1.0)].into())
                );
            }
        }
        // What is left are the Services that only other stacks have, and the previews of parked stacks.
        for (way, answers) in actual {
            let is_of_parked = |chart: &Chart| {
                self.parked.contains(&chart.tag)
                    && (own(chart.tag).contains_key(&way)
                        || (self.has_previews && way.contains(&format!("-v{}.preview", chart.tag))))
            };
            let is_served = way.starts_with("Service/")
                && self.stacks.iter().any(|chart| own(chart.tag).get(&way) == Some(&answers));
            prop_assert!(
                is_served || way == "Service/db:80" || self.stacks.iter().any(is_of_parked),
                "{}: {:?}",
                way,
                answers
            );
            prop_assert!(
                is_served
                    || self.stacks.iter().any(is_of_parked)
                    || !answers.keys().any(|answer| answer.starts_with("FAILS"))
            );
        }
        for chart in self
            .stacks
            .iter()
            .filter(|chart| chart.worker && (chart.tag == self.live || self.parked.contains(&chart.tag)))
        {
            let pods = output.pods(output.get(&format!("Deployment/worker-v{}", chart.tag)));
            prop_assert_eq!(pods, if chart.tag == self.live { 2 } else { 0 });
        }
        Ok(())
    }

    fn check_way(
        &self,
        way: &str,
        answers: &Answers,
        of_live: &Answers,
        output: &Manifests,
    ) -> Result<(), TestCaseError> {
        let (live, mut expected) = (self.chart(self.live), of_live.clone());
        if let Some((other, percent, by_pods)) =
            self.split.map(|(tag, percent, by_pods)| (self.chart(tag), percent, by_pods))
        {
            let pods = |chart: Chart| output.pods(output.get(&format!("Deployment/web-v{}", chart.tag))) as f64;
            let share = match by_pods {
                _ if way.contains("/api") => {
                    let known = |answer: &String| {
                        [live.api, other.api].iter().flatten().any(|tag| *answer == format!("api:{tag} at 80"))
                    };
                    prop_assert!(
                        answers.keys().all(known) && (by_pods || answers == of_live),
                        "{}: {:?}",
                        way,
                        answers
                    );
                    return Ok(());
                }
                _ if other.service != live.service => 0.0,
                // A subset that names the live stack's version has only its pods.
                true if way.starts_with("Virtual") && (live.subset != other.subset || live.subset == Some("rTAG")) => {
                    0.0
                }
                true => pods(other) / (pods(other) + pods(live)),
                false if way.starts_with("Service") || way.contains("traefik") => 0.0,
                false => f64::from(percent) / 100.0,
            };
            expected.values_mut().for_each(|own| *own *= 1.0 - share);
            expected.extend((share > 0.0).then(|| (format!("web:{} at {}", other.tag, other.target_port), share)));
        }
        let rounded = |answers: &Answers| {
            answers.iter().map(|(answer, share)| (answer.clone(), (share * 1e6).round())).collect::<Vec<_>>()
        };
        prop_assert_eq!(rounded(answers), rounded(&expected), "{}", way);
        Ok(())
    }
}

fn templates(output: &Manifests) -> BTreeMap<String, serde_json::Value> {
    let workloads = output
        .0
        .iter()
        .filter(|object| object["kind"] == "Deployment" && object["metadata"]["labels"][STACK].is_string());
    workloads.map(|workload| (id(workload), workload["spec"]["template"].clone())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_step_sends_requests_where_it_should(first in chart(), had_no_stacks: bool, steps in prop::collection::vec(step(), 6..14)) {
        let first = Chart { tag: 1, ..first };
        let release = Release::install(if had_no_stacks { "" } else { "--stack v1" }, &first.render());
        release.step("--stack v1", &first.render());
        let mut model = Model { stacks: vec![first], live: 1, split: None, parked: BTreeSet::new(), added: 1, has_previews: false };
        let mut before = release.step("--traffic v1", "");
        model.check(&before)?;
        for step in steps {
            let (text, mut next) = (release.text(), model.clone());
            let (options, input, verdict) = next.take(&step);
            release.0.write("live.json", before.as_live(|_| 9));
            let run = release.attempt(&options, &input);
            prop_assert!(verdict == Verdict::Open || (verdict == Verdict::Works) == (run.code == Some(0)), "{}: {:?}\n{}", options, verdict, run.stderr);
            if run.code != Some(0) {
                run.refused();
                prop_assert_eq!(release.text(), text);
                continue;
            }
            let output = Manifests::parse(&release.text());
            next.check(&output).map_err(|error| TestCaseError::fail(format!("{options}: {error}")))?;
            let (old, new) = (templates(&before), templates(&output));
            prop_assert!(new.iter().all(|(id, template)| old.get(id).is_none_or(|old| old == template)), "{} restarts pods", options);
            (model, before) = (next, output);
        }
    }
}
