//! The lock on a release. It is the record's Secret, which names its holder: each write to it tests that name first.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::revisions::{Head, Revisions};
use super::secret::{self, Stored};
use super::sources::Sources;
use crate::diagnostic::{Error, Result};
use crate::rollout::cluster::{Failure, Form, Heartbeat, Patch};
use crate::rollout::halt::Halt;
use crate::rollout::key::Key;
use crate::rollout::plan::{Record, Step};
use crate::rollout::world::{World, retry};

/// A holder whose heartbeat is seen to stand still for this long has ended. No two machines' clocks are compared.
const LEASE: Duration = Duration::from_secs(10);

/// Within this time a living holder has given a heartbeat.
const PULSE: Duration = Duration::from_secs(3);

/// The time between two looks at another holder.
const POLL: Duration = Duration::from_millis(400);

/// The command that wants the lock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Rollout,
    Promote,
    Rollback,
}

/// The lock, and what its Secret holds.
pub struct Lock<'a> {
    pub world: World<'a>,
    pub revisions: Revisions<'a>,
    /// The Secret as it was last read or written.
    pub stored: Stored,
    /// The release's revisions, as they were last seen.
    pub head: Option<Head>,
    /// The rollout that the release is in, or had last.
    pub record: Option<Record>,
    /// Whether this command has asked another to go back.
    pub has_asked_back: bool,
    /// Whether somebody else has taken the lock, or has changed the release.
    pub is_lost: bool,
    heartbeat: Option<Box<dyn Heartbeat + 'a>>,
    /// The entry that names this command as the holder.
    holder: Value,
    /// The entries that the next write stores. Null removes one.
    pending: Map<String, Value>,
}

impl<'a> Lock<'a> {
    /// What the Secret holds, without taking the lock.
    pub fn look(world: World<'a>) -> Result<Self> {
        let mut lock = Self {
            world,
            revisions: Revisions::of(world),
            stored: Stored::default(),
            head: None,
            record: None,
            has_asked_back: false,
            is_lost: false,
            heartbeat: None,
            holder: secret::json_entry(&json!({"name": world.host.name()})),
            pending: Map::new(),
        };
        world.retry(|| lock.read())?;
        Ok(lock)
    }

    /// Takes the lock, once it is clear that nobody else is at work.
    pub fn take(world: World<'a>, verb: Verb) -> Result<Self> {
        let mut lock = Self::look(world)?;
        let mut last_change = (lock.stored.pulse(), world.host.now());
        while !world.retry(|| lock.try_to_take(verb, &mut last_change))? {
            if world.host.is_interrupted() {
                return Err(Error::new("interrupted while waiting for another command"));
            }
            world.host.sleep(POLL);
        }
        Ok(lock)
    }

    /// The command that is at work on the release, if its heartbeat goes on.
    pub fn living_holder(&self) -> Result<Option<String>> {
        let (world, start) = (self.world, self.world.host.now());
        while self.stored.has(secret::HOLDER) && world.host.now() < start + PULSE {
            world.host.sleep(POLL);
            let stored = Stored(world.ask(|cluster| cluster.get(&self.key()))?.unwrap_or_default());
            if stored.pulse() != self.stored.pulse() {
                return Ok(stored.holder());
            }
        }
        Ok(None)
    }

    /// Reads the Secret and the revisions again.
    pub fn read(&mut self) -> Result<(), Halt> {
        // In this order, since a record is written before the revision that it speaks of.
        self.head = self.revisions.head()?;
        self.stored = Stored(self.world.cluster.get(&self.key())?.unwrap_or_default());
        self.record = self.last_record()?.filter(|record| is_current(record, self.head.as_ref()));
        Ok(())
    }

    /// The record, even if somebody else has made a revision since.
    pub fn last_record(&self) -> Result<Option<Record>> {
        self.stored.json(secret::RECORD)
    }

    fn try_to_take(&mut self, verb: Verb, last_change: &mut ([Value; 2], Duration)) -> Result<bool, Halt> {
        self.stored = Stored(self.world.cluster.get(&self.key())?.unwrap_or_default());
        let now = self.world.host.now();
        if let Some(holder) = self.stored.holder().filter(|_| !self.is_holder()) {
            let is_alive = last_change.0 != self.stored.pulse();
            if is_alive {
                *last_change = (self.stored.pulse(), now);
            }
            if now < last_change.1 + LEASE {
                return self.meet(verb, &holder, is_alive).map(|()| false);
            }
        }
        if self.head.is_none() && self.stored.0["metadata"]["ownerReferences"][0].is_object() {
            // The release has been uninstalled, and the garbage collector has yet to come.
            self.head = self.revisions.head()?;
            if self.head.is_none() {
                self.world.cluster.delete(&self.key(), self.stored.0["metadata"]["uid"].as_str())?;
                self.stored = Stored::default();
            }
        }
        self.mark(secret::GO_BACK, false);
        if verb == Verb::Rollout {
            // Until it has a record of its own, so that `rollout || rollback` cannot undo the good rollout before it.
            self.mark(secret::REFUSED, true);
            self.mark(secret::REFUSED_MEANWHILE, false);
        }
        if !self.stored.has(secret::APPLIER) {
            self.set(secret::APPLIER, secret::json_entry(&self.world.owner.applier()));
        }
        self.claim()?;
        // The last holder may have made a revision just before it let go.
        self.read().map(|()| true)
    }

    /// Writes this command's name over the Secret as it was read, or creates that.
    fn claim(&mut self) -> Result<(), Failure> {
        let (cluster, key) = (self.world.cluster, self.key());
        let mut data = self.pending.clone();
        data.insert(secret::HOLDER.into(), self.holder.clone());
        self.stored = Stored(if self.stored.exists() {
            let metadata = json!({"resourceVersion": self.stored.0["metadata"]["resourceVersion"]});
            cluster.patch(&key, Patch::MERGE, &json!({"metadata": metadata, "data": data}))?
        } else {
            data.retain(|_, value| !value.is_null());
            let metadata = json!({"name": key.name, "ownerReferences": self.head.as_ref().map(|head| &head.owners)});
            let secret =
                json!({"apiVersion": "v1", "kind": "Secret", "type": secret::TYPE, "metadata": metadata, "data": data});
            match cluster.create(&key, &secret, "stackstamp") {
                // A first install is about to create the namespace.
                Err(Failure { code: 404, .. }) => return Ok(()),
                created => created?,
            }
        });
        self.pending.clear();
        let test = self.test();
        let beat = move |count: u64| json!([test, operation(secret::HEARTBEAT, &secret::json_entry(&count))]);
        self.heartbeat = Some(cluster.repeat(&key, Box::new(beat))?);
        Ok(())
    }

    /// Deals with another command that holds the lock, and may be at work.
    fn meet(&mut self, verb: Verb, holder: &str, is_alive: bool) -> Result<(), Halt> {
        let mark = |mark: &str| {
            let data = json!({"data": {mark: secret::json_entry(&true)}});
            self.world.cluster.patch(&self.key(), Patch::MERGE, &data)
        };
        let may_ask = verb == Verb::Rollback && !self.stored.has(secret::REFUSED_MEANWHILE);
        if may_ask && !self.stored.has(secret::GO_BACK) {
            mark(secret::GO_BACK)?;
            self.has_asked_back = true;
        } else if is_alive && !may_ask && !self.has_asked_back {
            if verb == Verb::Rollout {
                mark(secret::REFUSED_MEANWHILE)?;
            }
            let help = match verb {
                Verb::Rollback => "a rollout was refused meanwhile, so this may be another pipeline's; wait for its end, or stop it with Ctrl-C or SIGTERM".into(),
                _ => format!("wait for its end; {} shows where it stands", self.world.command("status")),
            };
            let message = format!("another command is at work on release {}: {holder}", self.world.name);
            return Err(Error::new(message).help(help).into());
        }
        self.world.doing(format!("waiting for {holder}, which holds the lock"));
        Ok(())
    }

    fn key(&self) -> Key {
        secret::key(self.world.name, self.world.namespace)
    }

    fn is_holder(&self) -> bool {
        self.stored.0["data"][secret::HOLDER] == self.holder
    }

    fn test(&self) -> Value {
        json!({"op": "test", "path": format!("/data/{}", secret::HOLDER), "value": self.holder})
    }

    /// Has the next write store an entry.
    pub fn set(&mut self, entry: &str, value: Value) {
        self.pending.insert(entry.into(), value);
    }

    /// The same for a mark.
    pub fn mark(&mut self, mark: &str, is_set: bool) {
        self.set(mark, if is_set { secret::json_entry(&true) } else { Value::Null });
    }

    /// Makes `record`, which has these `sources`, the release's rollout.
    pub fn begin(&mut self, record: Record, sources: &Sources) -> Result<()> {
        let world = self.world;
        world.retry(|| {
            if !self.stored.exists() {
                self.head = self.revisions.head()?;
                self.claim()?;
            }
            // An owner that keeps no revisions has just been asked what it had applied.
            if let Some(before) = record.spec.before.filter(|_| !world.owner.shelf().is_the_owners) {
                self.revisions.store(before, &sources.old, "as it was applied", &self.stored)?;
            }
            sources.write(world, &self.stored)?;
            self.set(secret::APPLIER, secret::json_entry(&world.owner.applier()));
            self.save(&record)
        })?;
        self.record = Some(record);
        Ok(())
    }

    /// Whether a `rollout` has been refused since the last one that started.
    pub fn was_refused(&self) -> bool {
        self.stored.has(secret::REFUSED) || self.stored.has(secret::REFUSED_MEANWHILE)
    }

    /// Takes in what the heartbeat has seen, with no request unless that has failed.
    pub fn listen(&mut self) -> Result<(), Halt> {
        match self.heartbeat.as_ref().and_then(|heartbeat| heartbeat.latest()) {
            Some(Ok(secret)) => self.stored = Stored(secret),
            Some(Err(Failure { code: 404 | 422, .. })) => self.check_holder()?,
            _ => {}
        }
        Ok(())
    }

    /// Stops the command if somebody else has made a revision since `record` did.
    pub fn check_revision(&mut self, record: &Record) -> Result<(), Halt> {
        self.head = self.revisions.head()?;
        if is_current(record, self.head.as_ref()) {
            return Ok(());
        }
        Err(self.lose("somebody else has changed or uninstalled the release"))
    }

    /// Stores `record`, and so proves that the release is still this command's to change.
    pub fn save(&mut self, record: &Record) -> Result<(), Halt> {
        self.check_revision(record)?;
        self.set(secret::RECORD, secret::json_entry(record));
        self.flush()
    }

    /// Stores the pending entries, unless somebody else has taken the lock.
    pub fn flush(&mut self) -> Result<(), Halt> {
        if self.heartbeat.is_none() {
            return Ok(self.claim()?);
        }
        let mut operations = vec![self.test()];
        for (entry, value) in &self.pending {
            // Only what is there can be removed, and others write marks at any time.
            operations.push(operation(entry, if value.is_null() { &self.holder } else { value }));
            operations.extend(value.is_null().then(|| json!({"op": "remove", "path": format!("/data/{entry}")})));
        }
        if let Some(head) = &self.head {
            operations.push(json!({"op": "add", "path": "/metadata/ownerReferences", "value": head.owners}));
        }
        match self.world.cluster.patch(&self.key(), Patch::by("stackstamp", Form::Json), &operations.into()) {
            Ok(secret) => self.stored = Stored(secret),
            Err(failure @ Failure { code: 404 | 422, .. }) => return self.check_holder().and(Err(failure.into())),
            Err(failure) => return Err(failure.into()),
        }
        self.pending.clear();
        Ok(())
    }

    fn check_holder(&mut self) -> Result<(), Halt> {
        self.stored = Stored(self.world.cluster.get(&self.key())?.unwrap_or_default());
        match (self.stored.exists(), self.is_holder()) {
            (false, _) => Err(self.lose("the rollout's record has been deleted")),
            (_, false) => Err(self.lose("another command has taken the rollout over")),
            _ => Ok(()),
        }
    }

    fn lose(&mut self, why: &str) -> Halt {
        self.is_lost = true;
        let help = format!("see where it stands with {}", self.world.command("status"));
        Error::new(format!("{why}, so this command stops")).help(help).into()
    }

    /// Lets go. If that fails, the next command has to wait for the heartbeat to stop, and no more.
    pub fn release(&mut self) {
        if self.heartbeat.is_none() {
            return;
        }
        if self.is_lost {
            self.pending.clear();
        }
        self.set(secret::HOLDER, Value::Null);
        let is_own = |entry: &&String| [secret::HOLDER, secret::HEARTBEAT, secret::APPLIER].contains(&entry.as_str());
        let is_mark =
            |entry: &&String| [secret::REFUSED, secret::REFUSED_MEANWHILE, secret::GO_BACK].contains(&entry.as_str());
        let entries = self.stored.0["data"].as_object().into_iter().flat_map(Map::keys);
        let is_empty = entries.chain(self.pending.keys()).all(|entry| is_own(&entry) || is_mark(&entry));
        let world = self.world;
        let release = || {
            if !is_empty {
                return self.flush();
            }
            self.check_holder()?;
            Ok(world.cluster.delete(&self.key(), self.stored.0["metadata"]["uid"].as_str())?)
        };
        retry(world.host, PULSE, release).ok();
        self.heartbeat = None;
    }
}

/// The operation of a JSON patch that writes an entry.
fn operation(entry: &str, value: &Value) -> Value {
    json!({"op": "add", "path": format!("/data/{entry}"), "value": value})
}

/// Whether the release's newest revision is still that of `record`, or one that its run of Helm has added.
fn is_current(record: &Record, head: Option<&Head>) -> bool {
    let (number, status) = (head.map_or(0, |head| head.number), &record.status);
    let is_ours = head.is_some_and(|head| head.is_ours);
    match number.checked_sub(status.revision) {
        None => number + 1 == status.revision && status.step() == Step::Open,
        Some(0) => is_ours || status.is_over(),
        Some(later) => is_ours && later == 1 && !status.is_over(),
    }
}
