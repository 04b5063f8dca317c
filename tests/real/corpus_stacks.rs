//! Stacks side by side, made of rendered public charts. What is expected comes from the charts, not from the output.

use std::collections::BTreeMap;

use crate::common::{Answers, Dir, Manifests, Run, STACK, id};
use crate::corpus::files;

/// A chart at one version, which shows in every image.
fn at(chart: &str, version: &str) -> String {
    chart
        .replace("image: \"", "image:  \"\0")
        .replace("image: '", "image:  '\0")
        .replace("image: \n", "image:\n")
        .replace("image: ", "image: \0")
        .replace("\0 ", " ")
        .replace('\0', &format!("{version}."))
}

struct Release {
    dir: Dir,
    name: String,
    chart: String,
}

impl Release {
    fn attempt(&self, options: &str, version: &str) -> Run {
        self.dir.run(&format!("--previous out.yaml --write out.yaml {options}"), at(&self.chart, version))
    }

    #[track_caller]
    fn step(&self, options: &str, version: &str) -> Manifests {
        let run = self.attempt(options, version);
        assert_eq!(run.code, Some(0), "{} {options}: {}", self.name, run.stderr);
        let output = Manifests::parse(&self.dir.read("out.yaml"));
        output.assert_as_sound_as(&Manifests::parse(&self.chart), &format!("{} {options}", self.name));
        output
    }

    /// What the chart does with requests if the workloads that can be in a stack are of one version, and the others of another.
    fn expected(&self, first: &Manifests, stack: &str, shared: &str) -> BTreeMap<String, Answers> {
        let (Manifests(in_stack), Manifests(outside)) =
            (Manifests::parse(&at(&self.chart, stack)), Manifests::parse(&at(&self.chart, shared)));
        let is_shared = |object: &serde_json::Value| {
            first.0.iter().any(|own| id(own) == id(object) && own["metadata"]["labels"][STACK].is_null())
        };
        Manifests(
            in_stack.into_iter().zip(outside).map(|(new, other)| if is_shared(&new) { other } else { new }).collect(),
        )
        .requests()
    }
}

fn releases() -> impl Iterator<Item = Release> {
    // CustomResourceDefinitions are most of the bytes, and nothing to a stack.
    let without_definitions = |chart: String| {
        Vec::from_iter(chart.split("\n---").filter(|part| !part.contains("\nkind: CustomResourceDefinition")))
            .join("\n---")
    };
    files().into_iter().map(move |(name, chart)| Release { dir: Dir::new(), name, chart: without_definitions(chart) })
}

#[test]
fn requests_stay_with_the_live_stack_until_the_switch() {
    for release in releases() {
        let first = release.step("--stack v1 --first-install", "one");
        for (options, rendered, stacks, live, shared) in [
            ("--stack v2", "two", "v1 v2", "one", "two"),
            ("--traffic v2", "none", "v1 v2", "two", "two"),
            ("--stack v3", "three", "v2 v3", "two", "three"),
        ] {
            if first.stacks().is_empty() {
                assert!(release.step("--stack v2", "two").stacks().is_empty(), "{}", release.name);
                break;
            }
            let output = release.step(options, rendered);
            assert_eq!(Vec::from_iter(output.stacks()).join(" "), stacks, "{}", release.name);
            let warned = release.dir.run("--previous out.yaml --scale current=chart", "").stderr;
            let is_open = |way: &String| {
                warned
                    .lines()
                    .any(|line| line.ends_with("[shared-service]") && line.contains(way.split(':').next().unwrap()))
            };
            let (actual, expected) = (output.requests(), release.expected(&first, live, shared));
            assert_eq!(Vec::from_iter(actual.keys()), Vec::from_iter(expected.keys()), "{} {options}", release.name);
            for (way, answers) in expected.iter().filter(|(way, _)| !is_open(way)) {
                assert_eq!(&actual[way], answers, "{} {options}: {way}", release.name);
            }
        }
    }
}

#[test]
fn a_running_release_moves_to_stacks() {
    for release in releases() {
        release.dir.write("out.yaml", at(&release.chart, "one"));
        let moving = release.step("--stack v2", "two");
        assert!(
            Manifests::parse(&release.chart).ids("Deployment").iter().all(|id| moving.ids(id).contains(id)),
            "{}",
            release.name
        );
        if !moving.stacks().is_empty() {
            let (moved, alone) = (
                release.step("--traffic v2", "two"),
                release.dir.run("--stack v2", at(&release.chart, "two")).manifests(),
            );
            assert_eq!((moved.ids(""), moved.requests()), (alone.ids(""), alone.requests()), "{}", release.name);
        }
    }
}

#[test]
fn every_stack_with_a_service_can_be_split() {
    let mut counts: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for release in releases().filter(|release| !release.name.contains(".helm")) {
        let first = release.step("--stack v1 --first-install", "one");
        if !first
            .ids("Service/")
            .iter()
            .any(|id| id.ends_with("-v1") && first.get(id)["metadata"]["labels"][STACK] == "v1")
        {
            counts.entry("no Service in a stack").or_default().push(release.name);
            continue;
        }
        let both = release.step("--stack v2", "two");
        release.dir.write("live.json", both.as_live(|_| 100));
        let run = release.attempt("--traffic v2=20% --split-by auto --live live.json", "two");
        let kind = match run.code {
            Some(0) if run.stderr.contains("by the number of pods") => "some by pods",
            Some(0) => "by routes",
            _ if run.stderr.contains("it is a data store") => "refused: only data stores",
            _ => panic!("{}: {}", release.name, run.stderr),
        };
        counts.entry(kind).or_default().push(release.name.clone());
        if run.code != Some(0) {
            continue;
        }
        let has = |answers: &Answers, version: &str| answers.keys().any(|answer| answer.starts_with(version));
        let split = Manifests::parse(&release.dir.read("out.yaml")).requests();
        assert!(
            split.values().any(|answers| has(answers, "one.") && has(answers, "two.")),
            "{}: {split:?}",
            release.name
        );
        assert_eq!(release.step("--traffic v1", "two").requests(), both.requests(), "{}", release.name);
    }
    counts.iter().for_each(|(kind, names)| println!("{kind}: {} {names:?}", names.len()));
}

#[test]
fn one_changed_image_adds_one_deployment() {
    let release = releases().find(|release| release.name == "online-boutique.yaml").unwrap();
    let before = release.step("--stack v1 --first-install", "one").ids("Deployment");
    let changed = Release { chart: release.chart.replace("/cartservice:", "/cartservice:new-"), ..release };
    let mut added = changed.step("--stack v2 --only-changed", "one").ids("Deployment");
    added.retain(|id| !before.contains(id));
    assert_eq!((before.len(), added), (12, vec!["Deployment/cartservice-v2".to_owned()]));
}
