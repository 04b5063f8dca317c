//! What a seed chooses: the release, the new version, and what goes wrong.

use std::time::Duration;

use fastrand::Rng;

use super::chart::{Entry, Extra};
use crate::config::{Classes, Pace, Settings, Span, StackMode, Steps};
use crate::diagnostic::{Log, Result};
use crate::kube::Object;
use crate::rollout::World;
use crate::rollout::commands::{self, Request, Reviewer, Verdict};
use crate::rollout::plan::Step;

/// The version that serves. Version 1 came before it, and must never come back.
pub const OLD: u32 = 2;
/// The version that is rolled out.
pub const NEW: u32 = 3;
/// The version of a plain upgrade, or of a rollout with `--replace`.
pub const PLAIN: u32 = 4;

/// Who applies the release.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Helm3,
    Helm4,
    Kubectl,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scene {
    pub tool: Tool,
    pub entry: Entry,
    pub extra: Extra,
    /// Whether the release has the chart's names before the rollout, and after it.
    pub keeps_names: (bool, bool),
    pub changes_only_config: bool,
    pub isolates: bool,
    pub steps: &'static [u32],
    pub stop_at: Option<u32>,
    pub has_slow_hook: bool,
    pub flaw: Flaw,
}

/// What is wrong with the new version.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    Nothing,
    Crashes,
    HookFails,
    FailsCheckAt(u32),
}

/// What can happen before any request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mishap {
    Kill,
    Signal,
    /// The request fails.
    Error,
    /// It is carried out, but seems to fail.
    LostAnswer,
    /// The API server is away for so many seconds.
    Outage(u64),
    /// The process stands still for longer than its lock lasts.
    Stall,
    /// One pod, chosen by this number, is evicted.
    Eviction(usize),
    Person(Deed),
}

/// One command of a person's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    /// `kubectl scale`.
    Scales,
    /// `kubectl rollout restart`.
    Restarts,
    /// `kubectl set image`.
    SetsImage,
    /// `kubectl replace` of the route, as the chart has it.
    ResetsRoute,
    /// `helm upgrade`, with no stackstamp.
    RunsHelm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Rollout(u32),
    /// `rollout --replace`.
    Replace(u32),
    Promote,
    Rollback,
    /// `rollback --to previous`.
    RollbackTo,
}

pub fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

impl Scene {
    pub fn draw(random: &mut Rng) -> Self {
        let tool = pick(random, &[Tool::Helm3, Tool::Helm3, Tool::Helm4, Tool::Helm4, Tool::Kubectl]);
        let names =
            pick(random, &[(false, false), (false, false), (true, true), (true, true), (true, false), (false, true)]);
        let flaws = [Flaw::Crashes, Flaw::HookFails, Flaw::FailsCheckAt(pick(random, &[0, 50, 50, 100]))];
        let flaw = if random.bool() { Flaw::Nothing } else { pick(random, &flaws) };
        let ways = [Entry::HttpRoute, Entry::CanaryIngress, Entry::Service];
        let entry = if random.u8(..12) == 0 { Entry::Nothing } else { pick(random, &ways) };
        let extras = [Extra::Nothing, Extra::Hpa, Extra::Worker, Extra::Job, Extra::Backend, Extra::SharedBackend];
        let extra = pick(random, &extras[..if entry == Entry::Nothing { 4 } else { 6 }]);
        Self {
            tool,
            entry,
            extra,
            isolates: extra == Extra::Backend && random.bool(),
            keeps_names: if tool == Tool::Kubectl { (true, true) } else { names },
            changes_only_config: random.u8(..8) == 0,
            steps: pick(random, &[&[][..], &[50], &[50], &[10, 50]]),
            stop_at: pick(random, &[None, None, None, None, Some(0), Some(50)]),
            has_slow_hook: random.u8(..8) == 0,
            flaw: if flaw == Flaw::HookFails && tool == Tool::Kubectl { Flaw::Nothing } else { flaw },
        }
    }

    /// The same release, for the rollouts that came before.
    pub fn earlier(&self) -> Self {
        let keeps_names = (self.keeps_names.0, self.keeps_names.0);
        Self { keeps_names, steps: &[], stop_at: None, has_slow_hook: false, flaw: Flaw::Nothing, ..*self }
    }

    /// Runs the real command, and returns its exit code and its last words.
    pub fn run(&self, command: Command, world: World) -> (u8, String) {
        let seconds = |seconds| Some(Span(Duration::from_secs(seconds)));
        let check = Pace { check: Some("check".into()), ..Pace::default() };
        let steps = Some(Steps(self.steps.into()));
        let shared = (self.extra == Extra::SharedBackend).then(|| "Deployment/api".parse().unwrap());
        let mut settings = Settings {
            stack: Some(StackMode::Hash),
            keeps_names: Some(self.keeps_names.1),
            isolates: self.isolates,
            classes: vec![Classes { shared: Vec::from_iter(shared), versioned: Vec::new() }],
            pace: Pace {
                steps,
                stop_at: self.stop_at.filter(|_| command == Command::Rollout(NEW)),
                pause: seconds(1),
                drain: seconds(1),
                timeout: seconds(20),
                ..check.clone()
            },
            ..Settings::default()
        };
        let result = match command {
            Command::Rollout(version) | Command::Replace(version) => {
                let request = Request {
                    refusal: None,
                    inputs: Some(version.to_string()),
                    options: String::new(),
                    replaces: matches!(command, Command::Replace(_)),
                    is_dry_run: false,
                    is_verbose: false,
                    reviewer: self,
                };
                commands::rollout(world, request, &mut settings)
            }
            Command::Promote => commands::promote(world, check, &Settings::default()),
            Command::Rollback => commands::rollback(world, None, Pace::default(), &Settings::default()),
            Command::RollbackTo => commands::rollback(world, Some("previous"), Pace::default(), &Settings::default()),
        };
        match result {
            Ok(Verdict::Done) => (0, "exit 0".into()),
            Ok(Verdict::Failed(error)) => (1, format!("exit 1: {}", error.0.message)),
            Err(error) => (2, format!("exit 2: {}", error.0.message)),
        }
    }
}

impl Reviewer for Scene {
    fn review(&self, _: &[Object], _: &Settings, _: &mut Log) -> Result<()> {
        Ok(())
    }

    fn preview(&self, _: &[Object], _: &[Object], _: &[Step], _: &Settings) -> Result<()> {
        unreachable!("no scene has a dry run")
    }
}

/// Up to `most` mishaps within a command's first `requests`.
pub fn mishaps(random: &mut Rng, most: usize, requests: u32) -> Vec<(u32, Mishap)> {
    let count = random.usize(..=most);
    let draw = |_| {
        let (outage, eviction) = (Mishap::Outage(pick(random, &[3, 8, 25])), Mishap::Eviction(random.usize(..100)));
        let rest = [Mishap::Signal, Mishap::Error, Mishap::LostAnswer, Mishap::Stall, outage, eviction];
        (random.u32(1..requests), if random.u8(..3) == 0 { Mishap::Kill } else { pick(random, &rest) })
    };
    (0..count).map(draw).collect()
}
