//! The lock on a release. It is the record's Secret: a command renews it by `resourceVersion` before it writes anything.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::event::Event;
use super::key::Key;
use super::record::Record;
use super::store::{self, Holder, Stored};
use super::world::{FIRST_PATIENCE, Failure, Halt, Head, Patch, World};
use crate::diagnostic::{Error, Result};

/// The time between two renewals.
const HEARTBEAT: Duration = Duration::from_secs(2);

/// A holder whose heartbeat is seen to stand still for this long has ended. No two machines' clocks are compared.
pub const LEASE: Duration = Duration::from_secs(10);

/// A heartbeat that is this old by our own clock is not worth watching.
const LONG_DEAD: Duration = Duration::from_secs(300);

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
    /// The Secret as it was last read or written; empty while there is none.
    pub stored: Stored,
    /// The release's newest revision, as it was last seen.
    pub head: Option<Head>,
    /// The rollout that the release is in, or had last.
    pub record: Option<Record>,
    /// Whether this command has asked another to go back.
    pub has_asked_back: bool,
    /// Whether somebody else has taken the lock, or has changed the release.
    pub is_lost: bool,
    is_held: bool,
    name: String,
    /// The entries that the next renewal writes. Null removes one.
    pending: Map<String, Value>,
    renewed_at: Duration,
}

impl<'a> Lock<'a> {
    /// What the Secret holds, without taking the lock.
    pub fn look(world: World<'a>) -> Result<Self> {
        let (stored, name) = (Stored::default(), world.host.name());
        let mut lock = Self {
            world,
            stored,
            name,
            head: None,
            record: None,
            has_asked_back: false,
            is_lost: false,
            is_held: false,
            pending: Map::new(),
            renewed_at: Duration::ZERO,
        };
        world.retry(FIRST_PATIENCE, || lock.read())?;
        Ok(lock)
    }

    /// Takes the lock, once it is clear that nobody else is at work.
    pub fn take(world: World<'a>, verb: Verb) -> Result<Self> {
        let mut lock = Self::look(world)?;
        let mut first_seen = None;
        while !world.retry(FIRST_PATIENCE, || lock.try_to_take(verb, &mut first_seen))? {
            if world.host.is_interrupted() {
                return Err(Error::new("interrupted while waiting for another command"));
            }
            world.host.sleep(Duration::from_millis(400));
        }
        lock.is_held = true;
        Ok(lock)
    }

    fn read(&mut self) -> Result<(), Halt> {
        // In this order, since a record is written before the revision that it speaks of.
        self.head = self.world.owner.head()?;
        self.stored = Stored(self.world.cluster.get(&self.key())?.unwrap_or_default());
        self.record = self.stored.record(self.head.as_ref())?;
        Ok(())
    }

    fn try_to_take(&mut self, verb: Verb, first_seen: &mut Option<(Holder, Duration)>) -> Result<bool, Halt> {
        self.read()?;
        if self.head.is_none() {
            // The release has been uninstalled, and the garbage collector has yet to come.
            if self.exists() {
                self.world.cluster.delete(&self.key())?;
            }
            self.stored = Stored::default();
            self.set(store::APPLIER, store::json_entry(&self.world.owner.applier()));
            return Ok(true);
        }
        let (now, holder) = (self.world.host.now(), self.stored.json::<Holder>(store::HOLDER)?);
        if let Some(holder) = holder.filter(|holder| holder.name != self.name) {
            let (earlier, since) = first_seen.get_or_insert_with(|| (holder.clone(), now));
            let is_alive = *earlier != holder;
            if is_alive {
                (*earlier, *since) = (holder.clone(), now);
            }
            if now < *since + LEASE && (is_alive || now < Duration::from_millis(holder.heartbeat) + LONG_DEAD) {
                return self.meet(verb, &holder, is_alive).map(|()| false);
            }
        }
        self.set(store::GO_BACK, Value::Null);
        if verb == Verb::Rollout {
            // Until it has a record of its own, so that `rollout || rollback` cannot undo the good rollout before it.
            self.mark(store::REFUSED, true);
            self.mark(store::REFUSED_MEANWHILE, false);
        }
        if !self.stored.has(store::APPLIER) {
            self.set(store::APPLIER, store::json_entry(&self.world.owner.applier()));
        }
        self.write(true)?;
        // The last holder may have made a revision just before it let go.
        self.read().map(|()| true)
    }

    /// Deals with another command that holds the lock, and may be at work.
    fn meet(&mut self, verb: Verb, holder: &Holder, is_alive: bool) -> Result<(), Halt> {
        let mark = |mark: &str| {
            let data = json!({"data": {mark: store::json_entry(&true)}});
            self.world.cluster.patch(&self.key(), Patch::Merge, &data)
        };
        let may_ask = verb == Verb::Rollback && !self.stored.has(store::REFUSED_MEANWHILE);
        if may_ask && !self.stored.has(store::GO_BACK) {
            mark(store::GO_BACK)?;
            self.has_asked_back = true;
        } else if is_alive && !may_ask && !self.has_asked_back {
            if verb == Verb::Rollout {
                mark(store::REFUSED_MEANWHILE)?;
            }
            let help = match verb {
                Verb::Rollback => "a rollout was refused meanwhile, so this may be another pipeline's; wait for its end, or stop it with Ctrl-C or SIGTERM".into(),
                _ => format!("wait for its end; {} shows where it stands", self.world.command("status")),
            };
            let message = format!("another command is at work on release {}: {}", self.world.name, holder.name);
            return Err(Error::new(message).help(help).into());
        }
        let what = format!("{}, which holds the lock", holder.name);
        self.world.host.tell(Event::Waiting { what, detail: String::new() });
        Ok(())
    }

    /// The number of the release's next revision.
    pub fn next_number(&self) -> Result<u64> {
        self.head.as_ref().map_or_else(
            || self.world.retry(FIRST_PATIENCE, || self.world.owner.first_number()),
            |head| Ok(head.number + 1),
        )
    }

    pub fn key(&self) -> Key {
        store::key(self.world.name, self.world.namespace)
    }

    fn exists(&self) -> bool {
        self.stored.0.is_object()
    }

    /// The owner reference by which an object goes with the record.
    pub fn as_owner(&self) -> Option<Value> {
        let metadata = self.stored.0.get("metadata")?;
        Some(json!({"apiVersion": "v1", "kind": "Secret", "name": metadata["name"], "uid": metadata["uid"]}))
    }

    /// Has the next renewal write an entry.
    pub fn set(&mut self, entry: &str, value: Value) {
        self.pending.insert(entry.into(), value);
    }

    /// The same for a mark.
    pub fn mark(&mut self, mark: &str, is_set: bool) {
        self.set(mark, if is_set { store::json_entry(&true) } else { Value::Null });
    }

    /// Whether a `rollout` has been refused since the last one that started.
    pub fn was_refused(&self) -> bool {
        self.stored.has(store::REFUSED) || self.stored.has(store::REFUSED_MEANWHILE)
    }

    /// Whether a renewal is due.
    pub fn is_due(&self) -> bool {
        // A first install has no record until there is a revision to own it.
        let interval = if self.exists() { HEARTBEAT } else { HEARTBEAT / 8 };
        self.is_held && self.world.host.now() >= self.renewed_at + interval
    }

    /// Stores `record` and renews the lock, unless somebody else has taken it or has made a revision.
    pub fn renew(&mut self, record: Option<&Record>) -> Result<(), Halt> {
        let head = self.world.owner.head()?;
        let is_ours = match record {
            Some(record) if head.is_none() => record.before.is_none() && self.head.is_none(),
            Some(record) => store::is_current(record, head.as_ref()),
            None => head.as_ref().map(|head| head.number) == self.head.as_ref().map(|head| head.number),
        };
        self.head = head;
        if !is_ours {
            return Err(self.lose("somebody else has changed or uninstalled the release"));
        }
        self.pending.extend(record.map(|record| (store::RECORD.into(), store::json_entry(record))));
        loop {
            match self.write(true) {
                Err(Failure { code: 409, .. }) => self.check_holder()?,
                Err(Failure { code: 404, .. }) => return Err(self.lose("the rollout's record has been deleted")),
                result => return Ok(result?),
            }
        }
    }

    /// Reads the Secret again, after another command has written to it. That may only have been a mark.
    fn check_holder(&mut self) -> Result<(), Halt> {
        let stored = Stored(self.world.cluster.get(&self.key())?.unwrap_or_default());
        if stored.json::<Holder>(store::HOLDER)?.is_none_or(|holder| holder.name != self.name) {
            return Err(self.lose("another command has taken the rollout over"));
        }
        self.stored = stored;
        Ok(())
    }

    fn lose(&mut self, why: &str) -> Halt {
        self.is_lost = true;
        let help = format!("see where it stands with {}", self.world.command("status"));
        Error::new(format!("{why}, so this command stops")).help(help).into()
    }

    fn write(&mut self, is_held: bool) -> Result<(), Failure> {
        let (cluster, key, now) = (self.world.cluster, self.key(), self.world.host.now());
        let holder = Holder { name: self.name.clone(), heartbeat: now.as_millis() as u64 };
        let mut data = self.pending.clone();
        data.insert(store::HOLDER.into(), if is_held { store::json_entry(&holder) } else { Value::Null });
        self.renewed_at = now;
        let Some(owners) = self.head.as_ref().map(|head| &head.owners) else { return Ok(()) };
        self.stored = Stored(if self.exists() {
            let metadata =
                json!({"resourceVersion": self.stored.0["metadata"]["resourceVersion"], "ownerReferences": owners});
            cluster.patch(&key, Patch::Merge, &json!({"metadata": metadata, "data": data}))?
        } else {
            data.retain(|_, value| !value.is_null());
            let metadata = json!({"name": key.name, "ownerReferences": owners});
            let secret =
                json!({"apiVersion": "v1", "kind": "Secret", "type": store::TYPE, "metadata": metadata, "data": data});
            match cluster.create(&key, &secret, "stackstamp") {
                // The manifests are about to create the namespace.
                Err(Failure { code: 404, .. }) => return Ok(()),
                created => created?,
            }
        });
        self.pending.clear();
        Ok(())
    }

    /// Lets go. If that fails, the next command has to wait for the heartbeat to stop, and no more.
    pub fn release(&mut self) {
        let world = self.world;
        let release = || {
            if !self.exists() {
                return Ok(());
            }
            self.check_holder()?;
            if self.is_lost {
                self.pending.clear();
            }
            match self.stored.has(store::RECORD) || self.pending.contains_key(store::RECORD) {
                true => Ok(self.write(false)?),
                false => Ok(world.cluster.delete(&self.key())?),
            }
        };
        world.retry(HEARTBEAT, release).ok();
    }
}
