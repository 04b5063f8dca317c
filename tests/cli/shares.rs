//! Random splits of charts with several Services. What `list` prints is held against where requests really go.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::common::Manifests;
use crate::fixtures::{ingress, server};
use crate::side_by_side::Release;

/// Each server's number of pods, and the class of its Ingress. One without an Ingress is an inner Service.
type Servers = Vec<(u64, Option<&'static str>)>;

fn render(servers: &Servers, tag: &str) -> String {
    let one = |(number, (replicas, class)): (usize, &(u64, Option<&str>))| {
        let name = format!("app{number}");
        server(&name, *replicas) + &class.map(|class| ingress(&name, class, &name)).unwrap_or_default()
    };
    servers.iter().enumerate().map(one).collect::<String>().replace("TAG", tag)
}

fn check(release: &Release, servers: &Servers, is_by_pods: bool, messages: &str) -> Result<(), TestCaseError> {
    let (output, list) = (Manifests::parse(&release.text()), release.0.run("list out.yaml -o json", "").json(0));
    let groups = list["components"].as_array().unwrap();
    let printed: Vec<&Value> = groups.iter().flat_map(|group| group["shares"].as_array().unwrap()).collect();
    let requests = output.requests();
    for (number, (replicas, class)) in servers.iter().enumerate() {
        let way = class.map_or(format!("Service/app{number}:80"), |class| format!("Ingress {class} app{number}.test/"));
        for tag in 1..=2 {
            let (name, real) = (format!("app{number}-v{tag}"), requests[&way].get(&format!("app{number}:{tag} at 80")));
            let (real, said) = (real.copied().unwrap_or(0.0), printed.iter().find(|one| one["name"] == name).unwrap());
            prop_assert!((said["traffic"].as_f64().unwrap() - real * 100.0).abs() < 0.01, "{}, but {}", said, real);
            let pods = output.pods(output.get(&format!("Deployment/{name}"))) as f64;
            // In a split by pods, a stack that is held too small overloads the other as well.
            let cause = if class == &Some("nginx") && !is_by_pods { name.clone() } else { format!("app{number}-") };
            let is_warned = messages.lines().any(|line| line.ends_with("[too-few-pods]") && line.contains(&cause));
            prop_assert!(
                pods + 1e-6 >= real * *replicas as f64 || is_warned,
                "{} has {} pods for {}: {}",
                name,
                pods,
                real,
                messages
            );
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_printed_share_is_real_and_has_its_pods(
        servers in prop::collection::vec((1..12u64, prop::option::of(prop::sample::select(&["nginx", "traefik"][..]))), 1..4),
        split_by in prop::sample::select(&["auto", "auto", "routes", "pods"][..]),
        steps in prop::collection::vec((1..100u32, 1..=100u32), 1..4),
    ) {
        let release = Release::install("--stack v1", &render(&servers, "1"));
        release.step("--stack v2", &render(&servers, "2"));
        for (weight, size) in steps {
            let run = release.attempt(&format!("--scale v2={size}% --traffic v1={},v2={weight} --split-by {split_by}", 100 - weight), "");
            let can_split = split_by != "routes" || servers.iter().any(|(_, class)| *class == Some("nginx"));
            prop_assert_eq!(run.code == Some(0), can_split, "{}", run.stderr);
            if can_split {
                check(&release, &servers, split_by == "pods", &run.stderr)?;
            }
        }
    }
}
