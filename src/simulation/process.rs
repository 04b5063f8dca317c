//! One command, with all that can happen to it. Commands are threads, of which only the one that is furthest behind in
//! simulated time runs, so a seed always gives the same order.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use serde_json::Value;

use super::chart::{self, CRASHES};
use super::cluster::{NAMESPACE, State, failure};
use super::helm::Action;
use super::rules::Referee;
use super::scene::{Command, Flaw, Mishap, NEW, Scene, Tool};
use crate::diagnostic::Result;
use crate::kube::Object;
use crate::rollout::cluster::{Form, Forward, Heartbeat, Page, Patch};
use crate::rollout::{Cluster, Event, Failure, Host, Key, Script, World};

/// How long a request takes.
const LATENCY: Duration = Duration::from_millis(5);

/// The time between two heartbeats.
const BEAT: Duration = Duration::from_secs(2);

/// The time that a plain upgrade takes from storing its revision to writing its objects.
const HELM_START: Duration = Duration::from_millis(300);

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
    /// The Deployment that served before the rollout.
    pub first_workload: String,
    /// The rest of a plain upgrade, and when it is due.
    plain_upgrade: (Duration, Vec<Action>),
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
    /// The patch that is being repeated, and when it is next due.
    beat: RefCell<Option<(Key, Beat, Duration)>>,
    last_beat: Cell<Option<Result<Value, Failure>>>,
}

type Beat = Box<dyn Fn(u64) -> Value + Send>;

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
        let (requests, is_interrupted, beat, last_beat) = Default::default();
        Process { scene, stage: self, command, id, mishaps, requests, is_interrupted, beat, last_beat }
    }
}

impl Shared {
    /// Lets the cluster, and a plain upgrade, work until `time`.
    pub fn advance(&mut self, time: Duration, tool: Tool) {
        if self.plain_upgrade.0 <= time {
            let actions = std::mem::take(&mut self.plain_upgrade.1);
            actions.into_iter().for_each(|action| self.state.carry_out(tool, action).unwrap());
        }
        self.state.advance(time);
        self.referee.look(&self.state);
    }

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
        shared.advance(wake, self.scene.tool);
        if let Some((key, beat, due)) = self.beat.borrow_mut().as_mut().filter(|(_, _, due)| *due <= wake) {
            *due = wake + BEAT;
            let (is_away, count) = (wake < shared.away_until, shared.state.unique());
            self.last_beat.set(Some(if is_away { Err(failure(0)) } else { shared.state.operate(key, &beat(count)) }));
        }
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
        let Shared { state, referee, away_until, plain_upgrade, first_workload, .. } = &mut *self.stage.shared();
        match mishap {
            Some(Mishap::Signal) => self.is_interrupted.set(true),
            Some(Mishap::Outage(seconds)) => {
                *away_until = state.now + Duration::from_secs(seconds);
                referee.outages += 1;
            }
            Some(Mishap::Eviction(choice)) => referee.evict(state, choice),
            Some(Mishap::Person(deed)) => {
                if let Some(rest) = deed.carry_out(state, self.scene, first_workload) {
                    *plain_upgrade = (state.now + HELM_START, rest);
                    referee.notice(deed, state);
                }
            }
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

    /// What the chart renders to.
    pub fn manifests(&self) -> String {
        let (Command::Rollout(version) | Command::Replace(version)) = self.command else { return String::new() };
        let tag = match self.scene.flaw {
            Flaw::Crashes if version == NEW => CRASHES.into(),
            _ if self.scene.changes_only_config => "1".into(),
            _ => version.to_string(),
        };
        chart::render(self.scene.entry, self.scene.extra, version, &tag)
    }

    pub fn hook_fails(&self) -> bool {
        self.scene.flaw == Flaw::HookFails && self.command == Command::Rollout(NEW)
    }
}

impl Cluster for Process<'_> {
    fn get(&self, key: &Key) -> Result<Option<Value>, Failure> {
        self.request(|state| Ok(state.objects.get(key).cloned()))
    }

    fn list(&self, like: &Key, labels: &str) -> Result<Vec<Value>, Failure> {
        let holds = |object: &Value, term: &str| {
            let labels = &object["metadata"]["labels"];
            match (term.split_once("!="), term.split_once('=')) {
                (Some((key, value)), _) => labels[key] != value,
                (_, Some((key, value))) => labels[key] == value,
                _ => term.is_empty() || labels[term].is_string(),
            }
        };
        let mut all = self.request(|state| Ok(state.list(&like.kind)))?;
        all.retain(|object| labels.split(',').all(|term| holds(object, term)));
        Ok(all)
    }

    fn list_metadata(&self, like: &Key, labels: &str) -> Result<Vec<Value>, Failure> {
        self.list(like, labels)
    }

    fn create(&self, key: &Key, object: &Value, _: &str) -> Result<Value, Failure> {
        self.request(|state| state.create(key, object))
    }

    fn patch(&self, key: &Key, patch: Patch, body: &Value) -> Result<Value, Failure> {
        self.request(|state| match patch.form {
            _ if patch.is_dry_run => Ok(Value::Null),
            Form::Merge => state.merge(key, body),
            Form::Json => state.operate(key, body),
            Form::Apply | Form::ForcedApply => state.apply(key, body, patch.manager),
        })
    }

    fn delete(&self, key: &Key, uid: Option<&str>) -> Result<(), Failure> {
        self.request(|state| {
            state.stop(|pod| key.kind == "Pod" && pod.name == key.name);
            if uid.is_none_or(|uid| state.objects.get(key).is_none_or(|live| live["metadata"]["uid"] == uid)) {
                state.delete(key);
            }
            Ok(())
        })
    }

    fn repeat(&self, key: &Key, beat: Beat) -> Result<Box<dyn Heartbeat + '_>, Failure> {
        self.beat.replace(Some((key.clone(), beat, self.now() + BEAT)));
        Ok(Box::new(self))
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

    fn fetch(&self, pages: &[Page]) -> Vec<Result<String, Failure>> {
        pages.iter().map(|_| Err(failure(403))).collect()
    }

    fn forward(&self, _: Vec<(Key, u16)>) -> Result<Forward, Failure> {
        Ok(Forward { port: 1, _guard: Box::new(()) })
    }
}

impl Heartbeat for &Process<'_> {
    fn latest(&self) -> Option<Result<Value, Failure>> {
        self.last_beat.take()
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

    fn date(&self) -> String {
        String::new()
    }

    fn tell(&self, event: Event) {
        self.say(&event.to_string());
        let Shared { state, referee, .. } = &mut *self.stage.shared();
        referee.hear(&event, state);
    }

    fn hide(&self, _: &[Object]) {}

    fn start_check(&self, _: &str, variables: Vec<(String, String)>) -> Result<Box<dyn Script + '_>> {
        let weight: u32 = variables.iter().find(|(name, _)| name == "ROLLOUT_WEIGHT").unwrap().1.parse().unwrap();
        let is_flawed = matches!(self.scene.flaw, Flaw::FailsCheckAt(from) if weight >= from);
        let passes = !is_flawed || matches!(self.command, Command::Replace(_));
        Ok(Box::new(Check { process: self, passes }))
    }
}

struct Check<'a> {
    process: &'a Process<'a>,
    passes: bool,
}

impl Script for Check<'_> {
    fn wait(&mut self, time: Duration) -> Option<Result<(), String>> {
        self.process.wait(time / 2);
        Some(if self.passes { Ok(()) } else { Err("exit status: 1".into()) })
    }
}
