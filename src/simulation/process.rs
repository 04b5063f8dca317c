//! One command, with all that can happen to it. Commands are threads, of which only the one that is furthest behind in
//! simulated time runs, so a seed always gives the same order.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use serde_json::Value;

use super::chart::{self, CRASHES};
use super::cluster::{NAMESPACE, State, failure};
use super::rules::Referee;
use super::scene::{Command, Flaw, Mishap, NEW, Scene};
use crate::diagnostic::Result;
use crate::kube::Object;
use crate::rollout::{Check, Cluster, Event, Failure, Forward, Host, Key, Patch, World};

/// How long a request takes.
const LATENCY: Duration = Duration::from_millis(5);

/// The cluster, and who is at work on it.
#[derive(Default)]
pub struct Stage {
    shared: Mutex<Shared>,
    turn: Condvar,
}

#[derive(Default)]
pub struct Shared {
    pub state: State,
    pub referee: Referee,
    /// All that the commands have said, and all that has happened to them.
    pub log: Vec<String>,
    away_until: Duration,
    /// When each command wakes next.
    sleepers: BTreeMap<u64, Duration>,
}

/// One run of a command.
pub struct Process<'a> {
    pub scene: &'a Scene,
    stage: &'a Stage,
    command: Command,
    id: u64,
    /// What happens to it, each before the request with that number.
    mishaps: &'a [(u32, Mishap)],
    requests: Cell<u32>,
    is_interrupted: Cell<bool>,
}

/// How a command has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Code(u8),
    Killed,
}

struct Killed;

impl Stage {
    pub fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    /// A command that starts after `delay`.
    pub fn process<'a>(
        &'a self,
        scene: &'a Scene,
        command: Command,
        delay: Duration,
        mishaps: &'a [(u32, Mishap)],
    ) -> Process<'a> {
        let mut shared = self.shared();
        let (id, start) = (shared.state.unique(), shared.state.now + delay);
        shared.sleepers.insert(id, start);
        Process { scene, stage: self, command, id, mishaps, requests: Cell::new(0), is_interrupted: Cell::new(false) }
    }
}

impl Shared {
    fn next_up(&self) -> Option<u64> {
        self.sleepers.iter().min_by_key(|(_, time)| **time).map(|(id, _)| *id)
    }
}

impl Process<'_> {
    /// Runs the command to its end. Returns that end, and the number of its requests.
    pub fn run(self) -> (Exit, u32) {
        self.wait(Duration::ZERO);
        self.say(&format!("$ {:?}", self.command));
        let world =
            World { cluster: &self, owner: &self, host: &self, name: "web", namespace: NAMESPACE, words: "web" };
        let result = panic::catch_unwind(AssertUnwindSafe(|| self.scene.run(self.command, world)));
        self.say(result.as_ref().map_or("killed", |(_, message)| message));
        self.stage.shared().sleepers.remove(&self.id);
        self.stage.turn.notify_all();
        match result {
            Ok((code, _)) => (Exit::Code(code), self.requests.get()),
            Err(cause) if cause.is::<Killed>() => (Exit::Killed, self.requests.get()),
            Err(cause) => panic::resume_unwind(cause),
        }
    }

    fn say(&self, text: &str) {
        let mut shared = self.stage.shared();
        let line = format!("{:8.3} {}: {text}", shared.state.now.as_secs_f64(), self.id);
        if shared.log.last().is_none_or(|last| !last.ends_with(text)) {
            shared.log.push(line);
        }
    }

    /// Lets other commands and the cluster work for `time`.
    fn wait(&self, time: Duration) {
        let mut shared = self.stage.shared();
        let wake = shared.sleepers[&self.id] + time;
        assert!(wake < Duration::from_secs(3600), "a command never ends");
        shared.sleepers.insert(self.id, wake);
        if shared.next_up() != Some(self.id) {
            self.stage.turn.notify_all();
            shared = self.stage.turn.wait_while(shared, |shared| shared.next_up() != Some(self.id)).unwrap();
        }
        let Shared { state, referee, .. } = &mut *shared;
        state.advance(wake);
        referee.look(state);
    }

    /// Reads the state with no request.
    pub fn look<T>(&self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.stage.shared().state)
    }

    /// One request, before which anything can happen.
    pub fn request<T>(&self, work: impl FnOnce(&mut State) -> Result<T, Failure>) -> Result<T, Failure> {
        self.requests.update(|count| count + 1);
        let mishap = self.mishaps.iter().find(|(at, _)| *at == self.requests.get()).map(|(_, mishap)| *mishap);
        mishap.inspect(|mishap| self.say(&format!("! {mishap:?}")));
        self.wait(if mishap == Some(Mishap::Stall) { Duration::from_secs(15) } else { LATENCY });
        if mishap == Some(Mishap::Kill) {
            panic::resume_unwind(Box::new(Killed));
        }
        let Shared { state, referee, away_until, .. } = &mut *self.stage.shared();
        match mishap {
            Some(Mishap::Signal) => self.is_interrupted.set(true),
            Some(Mishap::Outage(seconds)) => *away_until = state.now + Duration::from_secs(seconds),
            Some(Mishap::Eviction(choice)) => referee.evict(state, choice),
            Some(Mishap::Error) => return Err(failure(500)),
            _ => {}
        }
        if state.now < *away_until {
            return Err(failure(0));
        }
        let result = work(state);
        referee.look(state);
        if mishap == Some(Mishap::LostAnswer) { Err(failure(0)) } else { result }
    }

    pub fn render(&self) -> String {
        let Command::Rollout(version) = self.command else { return String::new() };
        let tag = match self.scene.flaw {
            Flaw::Crashes if version == NEW => CRASHES.into(),
            _ if self.scene.changes_only_config => "1".into(),
            _ => version.to_string(),
        };
        chart::render(self.scene.entry, self.scene.extra, version, &tag)
    }

    pub fn hook_time(&self) -> Duration {
        Duration::from_millis(if self.scene.has_slow_hook { 2500 } else { 0 })
    }

    pub fn hook_fails(&self) -> bool {
        self.scene.flaw == Flaw::HookFails && self.command == Command::Rollout(NEW)
    }
}

impl Cluster for Process<'_> {
    fn get(&self, key: &Key) -> Result<Option<Value>, Failure> {
        self.request(|state| Ok(state.objects.get(key).cloned()))
    }

    fn list(&self, like: &Key, _: &str) -> Result<Vec<Value>, Failure> {
        self.request(|state| Ok(state.list(&like.kind)))
    }

    fn create(&self, key: &Key, object: &Value, _: &str) -> Result<Value, Failure> {
        self.request(|state| state.create(key, object))
    }

    fn patch(&self, key: &Key, patch: Patch, body: &Value) -> Result<Value, Failure> {
        self.request(|state| match patch {
            Patch::Merge => state.merge(key, body),
            Patch::ApplyAsHelm => state.apply(key, body),
            Patch::DryRun => Ok(Value::Null),
        })
    }

    fn delete(&self, key: &Key) -> Result<(), Failure> {
        self.request(|state| {
            state.stop(|pod| key.kind == "Pod" && pod.name == key.name);
            state.delete(key);
            Ok(())
        })
    }

    fn may(&self, _: &str, _: &Key) -> Result<bool, Failure> {
        Ok(true)
    }

    fn watch_jobs(&self, _: &str) -> Result<(), Failure> {
        self.request(|_| Ok(()))
    }

    fn last_seen(&self, job: &Key) -> Option<Value> {
        self.look(|state| state.ended_jobs.get(job).cloned())
    }

    fn logs(&self, _: &Key, _: &str, _: bool, _: u32) -> Result<String, Failure> {
        self.request(|_| Err(failure(403)))
    }

    fn fetch(&self, _: &Key, _: u16, _: &str) -> Result<String, Failure> {
        self.request(|_| Err(failure(403)))
    }

    fn forward(&self, _: Vec<(Key, u16)>) -> Result<Forward, Failure> {
        Ok(Forward { port: 1, _guard: Box::new(()) })
    }
}

impl Host for Process<'_> {
    fn now(&self) -> Duration {
        self.look(|state| state.now)
    }

    fn sleep(&self, time: Duration) {
        self.wait(time);
    }

    fn is_interrupted(&self) -> bool {
        self.is_interrupted.get()
    }

    fn name(&self) -> String {
        format!("process {}", self.id)
    }

    fn tell(&self, event: Event) {
        self.say(&event.to_string());
        let Shared { state, referee, .. } = &mut *self.stage.shared();
        referee.hear(&event, state);
    }

    fn hide(&self, _: &[Object]) {}

    fn start_check(&self, _: &str, variables: Vec<(String, String)>) -> Result<Box<dyn Check + '_>> {
        let weight: u32 = variables.iter().find(|(name, _)| name == "ROLLOUT_WEIGHT").unwrap().1.parse().unwrap();
        let passes = !matches!(self.scene.flaw, Flaw::FailsCheckAt(from) if weight >= from);
        Ok(Box::new(Script { process: self, passes }))
    }
}

struct Script<'a> {
    process: &'a Process<'a>,
    passes: bool,
}

impl Check for Script<'_> {
    fn wait(&mut self, time: Duration) -> Option<Result<(), String>> {
        self.process.wait(time / 2);
        Some(if self.passes { Ok(()) } else { Err("exit status: 1".into()) })
    }
}
