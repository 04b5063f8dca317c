//! The real commands, state machine and driver against a simulated cluster and owner, in many seeded runs.
//!
//! `SEEDS=17..18 cargo test --lib simulation` repeats one run; a failure prints all that happened in it.

mod chart;
mod cluster;
mod controllers;
mod owner;
mod process;
mod rules;
mod scene;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, thread};

use fastrand::Rng;
use rayon::prelude::*;
use serde_json::json;

use super::lock::Verb;
use super::record::Phase;
use super::{Key, standing, store};
use cluster::{NAMESPACE, State};
use owner::Tool;
use process::{Exit, Stage};
use scene::{Command, Flaw, Mishap, NEW, OLD, Scene, mishaps, pick};

/// The size that a person or an HPA has given the old version.
const PODS: usize = 3;

/// One seeded run.
struct Play {
    scene: Scene,
    stage: Stage,
    random: Rng,
}

type Outcome = Result<(), String>;

fn require(holds: bool, rule: &str) -> Outcome {
    if holds { Ok(()) } else { Err(rule.into()) }
}

/// The cluster after two good rollouts, and after somebody has scaled the workload that serves.
fn running_release(scene: Scene) -> State {
    static KNOWN: Mutex<BTreeMap<Scene, State>> = Mutex::new(BTreeMap::new());
    if let Some(known) = KNOWN.lock().unwrap().get(&scene) {
        return known.clone();
    }
    let stage = Stage::default();
    for version in 1..=OLD {
        let (exit, _) = stage.process(&scene, Command::Rollout(version), Duration::ZERO, &[]).run();
        assert_eq!(exit, Exit::Code(0), "{scene:?}\n{}", stage.shared().log.join("\n"));
    }
    let mut state = stage.shared().state.clone();
    let serving = Key::new("apps/v1", "Deployment", NAMESPACE, &state.requests()[0].0.unwrap().deployment);
    state.merge(&serving, &json!({"spec": {"replicas": PODS}})).unwrap();
    state.advance(state.now + Duration::from_secs(5));
    KNOWN.lock().unwrap().insert(scene, state.clone());
    state
}

impl Play {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (scene, stage) = (Scene::draw(&mut random), Stage::default());
        let mut shared = stage.shared();
        shared.state = running_release(scene.earlier());
        shared.referee.is_watching = true;
        shared.referee.old_pods = PODS;
        shared.referee.is_new_barred = matches!(scene.flaw, Flaw::Crashes | Flaw::HookFails | Flaw::FailsCheckAt(0));
        drop(shared);
        Self { scene, stage, random }
    }

    fn command(&self, command: Command, mishaps: &[(u32, Mishap)]) -> Exit {
        self.stage.process(&self.scene, command, Duration::ZERO, mishaps).run().0
    }

    fn look<T>(&self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.stage.shared().state)
    }

    /// Lets an outage end, and the pods settle.
    fn pause(&self) {
        let state = &mut self.stage.shared().state;
        state.advance(state.now + Duration::from_secs(30));
    }

    fn serves_only(&self, version: u32) -> bool {
        self.look(|state| state.answers().keys().eq([&version]))
    }

    fn run(&mut self) -> Outcome {
        let revisions = self.look(|state| state.revisions.len());
        self.roll_out()?;
        let is_helm = self.scene.tool != Tool::Kubectl;
        let is_deployed = self.look(|state| state.revisions.last().is_some_and(|last| last.status == "deployed"));
        match self.random.u8(..10) {
            0 if is_helm && is_deployed => return self.uninstall(),
            1 if is_helm && is_deployed && !self.serves_only(NEW) => return self.plain_rollback(revisions),
            _ => self.follow_advice()?,
        }
        self.check_at_rest()?;
        let is_ours = self.look(|state| state.record().is_some_and(|record| record.digests.contains(&NEW.to_string())));
        let was_refused =
            self.look(|state| state.stored().has(store::REFUSED_MEANWHILE) || state.stored().has(store::REFUSED));
        if is_ours && !was_refused && self.random.u8(..3) == 0 {
            self.roll_back()?;
        }
        if is_helm { self.uninstall() } else { Ok(()) }
    }

    /// The rollout, sometimes with a second command beside it.
    fn roll_out(&mut self) -> Outcome {
        let mishaps = mishaps(&mut self.random, 3, 200);
        let first = self.stage.process(&self.scene, Command::Rollout(NEW), Duration::ZERO, &mishaps);
        if self.random.u8(..5) == 0 && mishaps.iter().all(|(at, _)| *at > 20) {
            let command = pick(&mut self.random, &[Command::Rollout(NEW), Command::Promote, Command::Rollback]);
            let second =
                self.stage.process(&self.scene, command, Duration::from_millis(self.random.u64(200..12_000)), &[]);
            thread::scope(|scope| (scope.spawn(|| second.run()), first.run()).1);
            return Ok(());
        }
        let (exit, _) = first.run();
        let is_harmless = |mishap| matches!(mishap, Mishap::Eviction(_) | Mishap::Stall);
        let is_calm = mishaps.iter().all(|(_, mishap)| is_harmless(*mishap));
        match (exit, self.scene.flaw, self.scene.stop_at) {
            (Exit::Code(0), Flaw::Nothing, None) => {
                require(self.serves_only(NEW), "exit 0 means that it is rolled out")
            }
            (Exit::Code(0), _, None) => Err("a bad version must not pass".into()),
            (Exit::Code(1), ..) if self.look(|state| state.answers().contains_key(&NEW)) => {
                Err("exit 1 means that it has gone back".into())
            }
            (Exit::Code(1 | 2), Flaw::Nothing, _) if is_calm => Err("a good version must pass".into()),
            _ => Ok(()),
        }
    }

    /// Runs what `status` advises until it advises nothing. Only the first of those commands meets mishaps.
    fn follow_advice(&mut self) -> Outcome {
        for round in 0..4 {
            let advice = self.look(|state| state.record().map_or(&[][..], |record| standing::commands(&record)));
            if advice.is_empty() {
                return Ok(());
            }
            self.pause();
            let is_undo = self.look(|state| state.record().is_some_and(|record| record.undo.is_some()));
            let command =
                if pick(&mut self.random, advice) == Verb::Promote { Command::Promote } else { Command::Rollback };
            let mishaps = mishaps(&mut self.random, usize::from(round == 0), 100);
            match (self.command(command, &mishaps), command) {
                (Exit::Code(0), Command::Promote) => require(self.serves_only(NEW), "`promote` must promote")?,
                (Exit::Code(0), _) => {
                    require(!self.look(|state| state.answers().contains_key(&NEW)), "`rollback` must go back")?
                }
                (Exit::Code(2), _) if mishaps.is_empty() && !is_undo => return Err("advice must work".into()),
                _ => {}
            }
        }
        Err("advice must end in a resting release".into())
    }

    fn check_at_rest(&self) -> Outcome {
        self.pause();
        let shared = self.stage.shared();
        let state = &shared.state;
        let is_new = state.record().is_some_and(|record| {
            let is_forward = record.digests.contains(&NEW.to_string());
            (is_forward && record.phase == Phase::Finished) || (record.undo.is_some() && record.phase == Phase::Undone)
        });
        require(
            state.answers().keys().eq([&if is_new { NEW } else { OLD }]),
            "the record must say which version serves",
        )?;
        require(!is_new || self.scene.flaw == Flaw::Nothing, "a bad version must not be shipped")?;
        require(state.requests().len() == PODS, "a size that somebody has set must be kept")?;
        let is_lasting = |key: &&Key| !["Secret", "Job"].contains(&key.kind.as_str());
        let present: BTreeSet<&Key> = state.objects.keys().filter(is_lasting).collect();
        match state.revisions.last() {
            None => require(present.iter().all(|key| !key.name.contains('-')), "no stack may stay")?,
            Some(last) => {
                require(last.status == "deployed", "the last revision must be deployed")?;
                let held: BTreeSet<&Key> = last.objects.iter().map(|(key, _)| key).filter(is_lasting).collect();
                require(present == held, "the cluster must hold what the manifest has, and nothing else")?;
            }
        }
        no_pin_stands(state)
    }

    /// After a rollout that has finished, `rollback` brings back the old version. After any other, it changes nothing.
    fn roll_back(&mut self) -> Outcome {
        let mishaps = mishaps(&mut self.random, 1, 120);
        let exit = self.command(Command::Rollback, &mishaps);
        self.follow_advice()?;
        require(self.serves_only(OLD) || (exit != Exit::Code(0) && !mishaps.is_empty()), "`rollback` must go back")?;
        self.check_at_rest()
    }

    fn plain_rollback(&self, to: usize) -> Outcome {
        let mut shared = self.stage.shared();
        shared.referee.is_watching = false;
        shared.state.helm_rollback(self.scene.tool, to);
        drop(shared);
        self.pause();
        require(self.serves_only(OLD), "a plain `helm rollback` must leave a release that serves")?;
        self.look(no_pin_stands)?;
        self.uninstall()
    }

    fn uninstall(&self) -> Outcome {
        let state = &mut self.stage.shared().state;
        state.helm_uninstall();
        require(state.objects.is_empty(), &format!("an uninstall must leave nothing: {:?}", state.objects.keys()))
    }
}

fn no_pin_stands(state: &State) -> Outcome {
    let mut specs = state.objects.values().map(|object| &object["spec"]);
    require(
        specs.all(|spec| spec["paused"] != true && spec["selector"]["pod-template-hash"].is_null()),
        "no pin may stay",
    )
}

#[test]
fn the_rules_hold_whatever_happens() {
    let seeds = env::var("SEEDS").unwrap_or_else(|_| "0..2000".into());
    let (from, to) =
        seeds.split_once("..").map(|(from, to)| (from.parse().unwrap(), to.parse::<u64>().unwrap())).unwrap();
    let play = |seed| {
        let mut play = Play::new(seed);
        let outcome = play.run();
        let shared = play.stage.shared();
        let rule = shared.referee.broken.clone().or(outcome.err())?;
        Some((format!("seed {seed}: {rule}; {:?}", play.scene), shared.log.join("\n")))
    };
    let failures: Vec<(String, String)> = (from..to).into_par_iter().filter_map(play).collect();
    let rules: Vec<&str> = failures.iter().map(|(rule, _)| rule.as_str()).take(60).collect();
    assert!(failures.is_empty(), "{} runs failed:\n{}\n\n{}", failures.len(), rules.join("\n"), failures[0].1);
}
