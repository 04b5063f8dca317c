//! A release's revisions, in Helm's own Secrets or ConfigMaps. Plain manifests get some in the same form.
//!
//! A rollout is one revision, which it writes itself. Each run of Helm adds another, which is folded into that one.

use data_encoding::BASE64;
use serde_json::{Value, json};

use super::secret::{self, Stored};
use crate::diagnostic::{Error, Result};
use crate::rollout::cluster::{Failure, Patch};
use crate::rollout::halt::Halt;
use crate::rollout::key::Key;
use crate::rollout::owner::Shelf;
use crate::rollout::revision::Revision;
use crate::rollout::world::World;

/// Label on a revision that a rollout has made: its number. Helm copies it to later ones, where it no longer fits.
pub const MADE_AS: &str = "component.deis.io/rollout-revision";

/// The labels that are Helm's own.
const SYSTEM_LABELS: [&str; 7] = ["name", "owner", "status", "version", "createdAt", "modifiedAt", MADE_AS];

/// The revisions of one release.
#[derive(Clone, Copy)]
pub struct Revisions<'a> {
    world: World<'a>,
    shelf: Shelf,
}

/// A release's revisions since it was last installed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Head {
    /// The number of the newest.
    pub number: u64,
    /// Its status: `deployed`, `failed`, `pending-upgrade` and so on.
    pub status: String,
    /// Whether a rollout has made it.
    pub is_ours: bool,
    /// The one that is deployed. None is after a rollback that has failed.
    pub deployed: Option<u64>,
    /// Those that were applied in full, oldest first.
    pub applied: Vec<u64>,
    /// The owner references by which an object goes when the release does.
    pub owners: Vec<Value>,
}

impl Head {
    /// The revision that Helm would upgrade from.
    pub fn base(&self) -> u64 {
        self.deployed.unwrap_or(self.number)
    }

    /// Whether the newest was applied in full.
    pub fn is_deployed(&self) -> bool {
        self.status == "deployed"
    }

    /// Whether it is being made, or whoever made it was killed.
    pub fn is_pending(&self) -> bool {
        self.status.starts_with("pending")
    }
}

/// One revision, as its labels describe it.
struct Entry {
    number: u64,
    status: String,
    metadata: Value,
}

impl Entry {
    fn is_ours(&self) -> bool {
        self.metadata["labels"][MADE_AS] == self.number.to_string().as_str()
    }
}

impl<'a> Revisions<'a> {
    pub fn of(world: World<'a>) -> Self {
        Self { world, shelf: world.owner.shelf() }
    }

    fn key(&self, number: u64) -> Key {
        let start = if self.shelf.is_the_owners { "sh.helm.release.v1" } else { "stackstamp.revision" };
        Key::new("v1", self.shelf.kind, self.world.namespace, &format!("{start}.{}.v{number}", self.world.name))
    }

    fn owner(&self) -> &'static str {
        if self.shelf.is_the_owners { "helm" } else { "stackstamp" }
    }

    /// The number by which people know a revision; zero where they know none.
    pub fn shown(&self, number: u64) -> u64 {
        if self.shelf.is_the_owners { number } else { 0 }
    }

    fn entries(&self) -> Result<Vec<Entry>, Failure> {
        let labels = format!("owner={},name={}", self.owner(), self.world.name);
        let all = self.world.cluster.list_metadata(&self.key(0), &labels)?.into_iter().filter_map(|mut one| {
            let metadata = one["metadata"].take();
            let number = metadata["labels"]["version"].as_str()?.parse().ok()?;
            Some(Entry { number, status: metadata["labels"]["status"].as_str()?.into(), metadata })
        });
        let mut entries: Vec<Entry> = all.collect();
        entries.sort_by_key(|entry| entry.number);
        Ok(entries)
    }

    /// Nothing if the release is not installed.
    pub fn head(&self) -> Result<Option<Head>, Halt> {
        let entries = self.entries()?;
        let uninstalled = entries.iter().rposition(|entry| entry.status.starts_with("uninstall"));
        let entries = &entries[uninstalled.map_or(0, |position| position + 1)..];
        let Some(newest) = entries.last() else { return Ok(None) };
        let deployed = entries.iter().rfind(|entry| entry.status == "deployed").map(|entry| entry.number);
        // Helm also marks a revision that has failed as superseded, once a rollback has followed it.
        let applied = entries.iter().filter(|entry| {
            ["deployed", "superseded"].contains(&entry.status.as_str()) && entry.number <= deployed.unwrap_or(u64::MAX)
        });
        // Any one of them can be pruned, or folded into another.
        let owners = entries.iter().rev().take(5).filter(|_| self.shelf.is_the_owners).map(|Entry { metadata, .. }| {
            json!({"apiVersion": "v1", "kind": self.shelf.kind, "name": metadata["name"], "uid": metadata["uid"]})
        });
        Ok(Some(Head {
            number: newest.number,
            status: newest.status.clone(),
            is_ours: newest.is_ours(),
            deployed,
            applied: applied.map(|entry| entry.number).collect(),
            owners: owners.collect(),
        }))
    }

    /// The number of the next revision. Helm counts on after `helm uninstall --keep-history`.
    pub fn next_number(&self) -> Result<u64, Halt> {
        Ok(self.entries()?.last().map_or(0, |entry| entry.number) + 1)
    }

    /// A revision, unless it has been pruned.
    pub fn read(&self, number: u64) -> Result<Option<Revision>, Halt> {
        self.world.cluster.get(&self.key(number))?.map(|holder| Ok(self.decode(&holder, number)?)).transpose()
    }

    fn decode(&self, holder: &Value, number: u64) -> Result<Revision> {
        let decode = || {
            let mut bytes = BASE64.decode(holder["data"]["release"].as_str()?.as_bytes()).ok()?;
            if self.shelf.kind == "Secret" {
                bytes = BASE64.decode(&bytes).ok()?;
            }
            serde_json::from_slice(&secret::unpack(&bytes)?).ok().filter(Value::is_object)
        };
        let release =
            decode().ok_or_else(|| Error::new(format!("revision {number} of {} is damaged", self.world.name)))?;
        let labels = holder["metadata"]["labels"].as_object().into_iter().flatten();
        let labels = labels.filter(|(key, _)| !SYSTEM_LABELS.contains(&key.as_str()));
        let labels = labels.filter_map(|(key, value)| Some((key.clone(), value.as_str()?.into()))).collect();
        Ok(Revision { release, labels, ..Revision::default() })
    }

    fn data(&self, release: &Value) -> Value {
        let text = secret::pack(release.to_string().as_bytes());
        json!({"release": if self.shelf.kind == "Secret" { BASE64.encode(text.as_bytes()) } else { text }})
    }

    /// Makes `revision` the deployed one with this `number`, and deletes the one that a run of Helm has added after it.
    /// Wherever this is cut short, the release has a deployed revision. `record` is the rollout's Secret.
    pub fn store(&self, number: u64, revision: &Revision, description: &str, record: &Stored) -> Result<(), Halt> {
        let (World { cluster, name, namespace, .. }, key) = (self.world, self.key(number));
        let entries = self.entries()?;
        if entries.iter().any(|entry| entry.number >= number && !entry.is_ours()) {
            return Err(Halt::Away("somebody else has made a revision".into()));
        }
        let mut release = revision.release.clone();
        let info = json!({"status": "deployed", "description": description, "last_deployed": self.world.host.date()});
        json_patch::merge(
            &mut release,
            &json!({"name": name, "namespace": namespace, "version": number, "info": info}),
        );
        let mut labels = json!(revision.labels);
        let own = json!({"name": name, "owner": self.owner(), "status": "deployed", "version": number.to_string(), MADE_AS: number.to_string()});
        json_patch::merge(&mut labels, &own);
        let mut holder = json!({"metadata": {"labels": labels}, "data": self.data(&release)});
        match entries.iter().find(|entry| entry.number == number) {
            Some(stored) => {
                holder["metadata"]["resourceVersion"] = stored.metadata["resourceVersion"].clone();
                cluster.patch(&key, Patch::MERGE, &holder)?;
            }
            None => {
                let mut rest = json!({"apiVersion": "v1", "kind": key.kind, "metadata": {"name": key.name}});
                if !self.shelf.is_the_owners {
                    rest["type"] = secret::TYPE.into();
                    rest["metadata"]["ownerReferences"] = json!([record.as_owner()]);
                } else if key.kind == "Secret" {
                    rest["type"] = "helm.sh/release.v1".into();
                }
                json_patch::merge(&mut holder, &rest);
                cluster.create(&key, &holder, "stackstamp")?;
            }
        }
        // From the highest down and by uid, since numbers are used again.
        for later in entries.iter().rev().take_while(|entry| entry.number > number) {
            cluster.delete(&self.key(later.number), later.metadata["uid"].as_str())?;
        }
        let earlier = entries.iter().filter(|entry| entry.number < number && entry.status == "deployed");
        earlier.into_iter().try_for_each(|earlier| self.mark(earlier.number, "superseded"))
    }

    /// Gives a revision another status. Helm has no command for that, and refuses every upgrade while one is pending.
    pub fn mark(&self, number: u64, status: &str) -> Result<(), Halt> {
        let Some(holder) = self.world.cluster.get(&self.key(number))? else { return Ok(()) };
        let mut release = self.decode(&holder, number)?.release;
        release["info"]["status"] = status.into();
        let metadata = json!({"resourceVersion": holder["metadata"]["resourceVersion"], "labels": {"status": status}});
        let patch = json!({"metadata": metadata, "data": self.data(&release)});
        Ok(self.world.cluster.patch(&self.key(number), Patch::MERGE, &patch).map(drop)?)
    }

    /// Deletes the oldest revisions beyond `most`, where zero is no limit.
    pub fn prune(&self, most: usize) -> Result<(), Halt> {
        let entries = self.entries()?;
        let surplus = if most == 0 { 0 } else { entries.len().saturating_sub(most) };
        for entry in entries[..surplus].iter().filter(|entry| entry.status != "deployed") {
            self.world.cluster.delete(&self.key(entry.number), entry.metadata["uid"].as_str())?;
        }
        Ok(())
    }
}
