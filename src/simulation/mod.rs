//! The real commands and the real engine against a simulated cluster and owner, in many seeded runs.
//!
//! `SEEDS=17..18 cargo test --lib simulation` repeats one run; a failure prints all that happened in it.

mod chart;
mod cluster;
mod controllers;
mod helm;
mod owner;
mod person;
mod process;
mod rules;
mod scene;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, thread};

use fastrand::Rng;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::kube::keys;
use crate::rollout::Key;
use crate::rollout::plan::Phase;
use cluster::{NAMESPACE, State};
use process::{Exit, Stage};
use scene::{Command, Deed, Flaw, Mishap, NEW, OLD, PLAIN, Scene, mishaps, pick};

/// About as many requests as a rollout makes.
const REQUESTS: u32 = 400;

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
    let serving = Key::new("apps/v1", "Deployment", NAMESPACE, &state.working()[0].deployment);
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
        shared.first_workload = shared.state.working()[0].deployment.clone();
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
        let mut shared = self.stage.shared();
        for _ in 0..3 {
            let time = shared.state.now + Duration::from_secs(10);
            shared.advance(time, self.scene.tool);
        }
    }

    fn serves_only(&self, version: u32) -> bool {
        self.look(|state| {
            let pods = state.working();
            !state.answers().contains_key(&0) && !pods.is_empty() && pods.iter().all(|pod| pod.version == version)
        })
    }

    fn deed(&self) -> Option<Deed> {
        self.stage.shared().referee.deed
    }

    fn run(&mut self) -> Outcome {
        let last = |state: &State| state.revisions().last().map(|last| (last.number, last.status == "deployed"));
        let before = self.look(last);
        self.roll_out()?;
        if self.deed() == Some(Deed::RunsHelm) {
            self.pause();
            return self.after_plain_helm(PLAIN);
        }
        let is_deployed = self.look(last).is_some_and(|(_, is_deployed)| is_deployed);
        let is_stopped = self.look(|state| state.record().is_some_and(|one| one.status.phase() == Phase::Stopped));
        match (self.random.u8(..10), before) {
            (0, _) if is_deployed => return self.uninstall(),
            (1, Some((number, _))) if is_deployed && self.deed().is_none() => return self.plain_rollback(number),
            (2..5, _) if is_stopped && self.deed().is_none() => return self.replace(),
            _ => self.follow_advice()?,
        }
        self.check_at_rest()?;
        let is_ours =
            self.look(|state| state.record().is_some_and(|record| record.spec.digests.contains(&NEW.to_string())));
        let was_refused = self.look(|state| state.entry("refused").or(state.entry("refused-meanwhile")).is_some());
        if is_ours && !was_refused && self.random.u8(..3) == 0 {
            self.roll_back()?;
        }
        if before.is_some() { self.uninstall() } else { Ok(()) }
    }

    /// The rollout, sometimes with a second command or a person beside it.
    fn roll_out(&mut self) -> Outcome {
        let mut mishaps = mishaps(&mut self.random, 3, REQUESTS);
        if self.random.u8(..4) == 0 {
            let deeds = [Deed::Scales, Deed::Restarts, Deed::SetsImage, Deed::ResetsRoute, Deed::RunsHelm];
            // A plain upgrade of a release with stacks is an outage, with a rollout or without.
            let deeds = &deeds[..if self.scene.keeps_names == (true, true) { 5 } else { 3 }];
            mishaps.push((self.random.u32(20..REQUESTS), Mishap::Person(pick(&mut self.random, deeds))));
        }
        let first = self.stage.process(&self.scene, Command::Rollout(NEW), Duration::ZERO, &mishaps);
        let leaves_a_rollout = |(at, mishap): &(u32, Mishap)| *at > 20 && *mishap != Mishap::Person(Deed::RunsHelm);
        if self.random.u8(..5) == 0 && mishaps.iter().all(leaves_a_rollout) {
            let command = pick(&mut self.random, &[Command::Rollout(NEW), Command::Promote, Command::Rollback]);
            let second =
                self.stage.process(&self.scene, command, Duration::from_millis(self.random.u64(200..12_000)), &[]);
            thread::scope(|scope| (scope.spawn(|| second.run()), first.run()).1);
            return Ok(());
        }
        let newest = |state: &State| state.revisions().last().map(|last| last.number);
        let before = self.look(newest);
        let (exit, _) = first.run();
        if self.deed() == Some(Deed::RunsHelm) {
            return Ok(());
        }
        let is_one = self.look(newest) == before.map(|number| number + 1);
        require(is_one || !matches!(exit, Exit::Code(0 | 1)), "a rollout must be one revision")?;
        let is_harmless = |mishap| matches!(mishap, Mishap::Eviction(_) | Mishap::Stall);
        let is_calm = mishaps.iter().all(|(_, mishap)| is_harmless(*mishap));
        match (exit, self.scene.flaw, self.scene.stop_at) {
            (Exit::Code(0), Flaw::Nothing, None) => {
                self.pause();
                require(self.serves_only(NEW), "exit 0 means that it is rolled out")
            }
            (Exit::Code(0), _, None) => Err("a bad version must not pass".into()),
            (Exit::Code(0), _, Some(_)) => {
                let phase = self.look(State::record).map(|record| record.status.phase());
                require(phase == Some(Phase::Stopped), "`--stop-at` must stop")
            }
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
            let record = self.look(State::record).unwrap();
            let is_undo = record.spec.undo.is_some();
            let advice: &[Command] = match record.status.phase() {
                Phase::Finished | Phase::Undone => return Ok(()),
                _ if is_undo => &[Command::Rollback],
                Phase::Starting | Phase::Returning => &[Command::Rollback],
                Phase::Finishing => &[Command::Promote],
                Phase::Running | Phase::Stopped | Phase::Cancelled => &[Command::Promote, Command::Rollback],
            };
            self.pause();
            let command = pick(&mut self.random, advice);
            let mishaps = mishaps(&mut self.random, usize::from(round == 0), REQUESTS / 2);
            match (self.command(command, &mishaps), command) {
                (Exit::Code(0), Command::Promote) => {
                    self.pause();
                    require(self.serves_only(NEW), "`promote` must promote")?;
                }
                (Exit::Code(0), _) => {
                    require(!self.look(|state| state.answers().contains_key(&NEW)), "`rollback` must go back")?
                }
                (Exit::Code(2), _) if mishaps.is_empty() && !is_undo && self.deed().is_none() => {
                    return Err("advice must work".into());
                }
                _ => {}
            }
        }
        Err("advice must end in a resting release".into())
    }

    fn check_at_rest(&self) -> Outcome {
        self.pause();
        let record = self.look(State::record).unwrap();
        let is_forward = record.spec.digests.contains(&NEW.to_string());
        let is_new = match record.status.phase() {
            Phase::Finished => is_forward,
            _ => record.spec.undo.is_some(),
        };
        require(self.serves_only(if is_new { NEW } else { OLD }), "the record must say which version serves")?;
        require(!is_new || self.scene.flaw == Flaw::Nothing, "a bad version must not be shipped")?;
        let pods = self.look(|state| state.working().len());
        require(pods == PODS || (pods > PODS && self.deed().is_some()), "a size that somebody has set must be kept")?;
        self.look(nothing_is_left)
    }

    /// Another version takes the place of a rollout that has stopped.
    fn replace(&self) -> Outcome {
        require(self.command(Command::Replace(PLAIN), &[]) == Exit::Code(0), "`--replace` must work")?;
        self.pause();
        require(self.serves_only(PLAIN), "`--replace` must roll out")?;
        self.look(nothing_is_left)
    }

    /// After a rollout that has finished, `rollback` brings back the old version. After any other, it changes nothing.
    fn roll_back(&mut self) -> Outcome {
        let mishaps = mishaps(&mut self.random, 1, REQUESTS);
        let names_it = self.serves_only(NEW) && self.random.bool();
        let exit = self.command(if names_it { Command::RollbackTo } else { Command::Rollback }, &mishaps);
        self.follow_advice()?;
        self.pause();
        require(self.serves_only(OLD) || (exit != Exit::Code(0) && !mishaps.is_empty()), "`rollback` must go back")?;
        self.check_at_rest()
    }

    fn plain_rollback(&self, to: u64) -> Outcome {
        let mut shared = self.stage.shared();
        shared.referee.is_watching = false;
        let state = &mut shared.state;
        let manifest = state.revisions().iter().find(|one| one.number == to).unwrap().manifest();
        let (_, actions) = state.upgrade(&manifest, None).unwrap();
        actions.into_iter().for_each(|action| state.carry_out(self.scene.tool, action).unwrap());
        // As with plain Helm alone, pods do not follow their configuration.
        state.stop(|_| self.scene.changes_only_config);
        state.reconcile();
        drop(shared);
        self.pause();
        self.after_plain_helm(OLD)
    }

    fn after_plain_helm(&self, version: u32) -> Outcome {
        require(self.serves_only(version), "plain Helm must leave a release that serves")?;
        self.look(nothing_is_left)?;
        self.uninstall()
    }

    fn uninstall(&self) -> Outcome {
        let state = &mut self.stage.shared().state;
        state.helm_uninstall();
        require(state.objects.is_empty(), &format!("an uninstall must leave nothing: {:?}", state.objects.keys()))
    }
}

/// The cluster has what the release has, and no trace of a rollout that could do harm.
fn nothing_is_left(state: &State) -> Outcome {
    let is_lasting = |key: &Key| !["Secret", "Job"].contains(&key.kind.as_str());
    let present: BTreeSet<Key> = state.objects.keys().filter(|key| is_lasting(key)).cloned().collect();
    match state.revisions().last() {
        None => require(present.iter().all(|key| !key.name.contains('-')), "no stack may stay")?,
        Some(last) => {
            require(last.status == "deployed", "the last revision must be deployed")?;
            let held = helm::objects(&last.manifest()).into_iter().map(|(key, _)| key).filter(is_lasting).collect();
            require(present == held, &format!("the cluster must hold the manifest, and nothing else: {present:?}"))?;
        }
    }
    let mut specs = state.objects.values().map(|object| &object["spec"]);
    let is_plain = |spec: &Value| spec["paused"] != true && spec["selector"][keys::ORIGINAL].is_null();
    require(specs.all(is_plain), "no Deployment may stay paused, and no Service may select by the label")
}

#[test]
fn the_rules_hold_whatever_happens() {
    let seeds = env::var("SEEDS").unwrap_or_else(|_| "0..150".into());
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
