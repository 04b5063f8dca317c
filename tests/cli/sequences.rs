//! Random sequences of releases, checked against a model of which stacks there are and who has the traffic.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::common::{Manifests, STACK};
use crate::fixtures::{governors, object, rbac, routes, service, web, workload};
use crate::side_by_side::Release;

/// A chart whose components come and go with the bits of `shape`.
fn chart(version: usize, shape: u8) -> String {
    let parts = [
        governors("web"),
        workload("Deployment/api", "", "serviceAccountName: api, imagePullSecrets: [{name: api}],")
            + &service("api")
            + &rbac("api", "resources: [deployments], verbs: [get], resourceNames: [api]")
            + &object("v1", "Secret/api", &format!("stringData: {{k: '{version}'}}")),
        workload("StatefulSet/db", "serviceName: db,", "") + &service("db"),
        workload("Job/migrate", "", "") + &service("migrate"),
    ];
    let present = parts.into_iter().enumerate().filter(|(bit, _)| shape >> bit & 1 == 1).map(|(_, part)| part);
    web(&version.to_string()) + &routes() + &present.collect::<String>()
}

struct Model {
    /// Oldest first, each with the shape of its chart.
    stacks: Vec<(usize, u8)>,
    /// The heaviest first.
    traffic: Vec<usize>,
    added: usize,
}

impl Model {
    /// Takes one step, and returns its options and input, or with `Err` those of a step that must be refused.
    fn step(&mut self, action: u8, choice: u8) -> Result<(String, String), (String, String)> {
        let (chosen, shape) = self.stacks[usize::from(choice) % self.stacks.len()];
        let newest = self.stacks[self.stacks.len() - 1].0;
        match action {
            0 | 1 => {
                let keep = 1 + usize::from(choice >> 4) % 3;
                let recent: Vec<usize> = self.stacks.iter().rev().take(keep - 1).map(|stack| stack.0).collect();
                self.stacks.retain(|(version, _)| recent.contains(version) || self.traffic.contains(version));
                self.added += 1;
                self.stacks.push((self.added, choice));
                Ok((format!("--stack v{} --keep-stacks {keep}", self.added), chart(self.added, choice)))
            }
            2 if chosen != newest => {
                self.traffic = vec![chosen, newest];
                Ok((format!("--traffic v{chosen}=70,current=30"), String::new()))
            }
            2 | 3 => {
                self.traffic = vec![chosen];
                Ok((format!("--traffic v{chosen}"), chart(99, choice)))
            }
            4 if self.traffic.contains(&chosen) => Err((format!("--drop-stack v{chosen}"), String::new())),
            4 => {
                self.stacks.retain(|stack| stack.0 != chosen);
                Ok((format!("--drop-stack v{chosen}"), String::new()))
            }
            5 => Ok((format!("--stack v{chosen}"), chart(chosen, shape))),
            _ => Err((format!("--stack v{chosen}"), chart(99, shape))),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_step_leaves_a_sound_release(steps in prop::collection::vec((0..7u8, any::<u8>()), 4..12), accounts: bool) {
        let always = if accounts { "--versioned ServiceAccount" } else { "" };
        let release = Release::install(&format!("--stack v1 {always}"), &chart(1, 0b1111));
        let mut model = Model { stacks: vec![(1, 0b1111)], traffic: vec![1], added: 1 };
        for (action, choice) in steps {
            let before = release.text();
            let (options, input) = match model.step(action, choice) {
                Ok(step) => step,
                Err((options, input)) => {
                    release.attempt(&format!("{options} {always}"), &input).refused();
                    prop_assert_eq!(release.text(), before);
                    continue;
                }
            };
            let output = release.step(&format!("{options} {always}"), &input);
            let stacks: BTreeSet<String> = model.stacks.iter().map(|(version, _)| format!("v{version}")).collect();
            prop_assert_eq!(output.stacks(), stacks.iter().map(String::as_str).collect(), "{}", options);
            prop_assert_eq!(&output.get("Service/web")["spec"]["selector"][STACK], &format!("v{}", model.traffic[0]));
            prop_assert_eq!(output.get("GRPCRoute/web")["spec"]["rules"][0]["backendRefs"].as_array().unwrap().len(), model.traffic.len());
            let mut faults = output.faults();
            // The archive is in no chart, and a Job is not carried for the Service of the render that had it.
            faults.retain(|fault| !fault.ends_with("Service/archive") && fault != "Service/migrate has no pods");
            prop_assert!(faults.is_empty(), "{}: {:?}", options, faults);
            let before = Manifests::parse(&before);
            for id in output.ids("Deployment").iter().filter(|id| before.ids("").contains(id)) {
                prop_assert_eq!(&output.get(id)["spec"], &before.get(id)["spec"]);
            }
        }
    }
}
