//! The manifests of an unfinished rollout. Each has a Secret of its own, since one holds no more than 1 MiB.

use serde_json::json;

use super::secret::{self, Stored};
use crate::diagnostic::{Error, Result};
use crate::kube::{Extensions, Object};
use crate::rollout::cluster::{Failure, Patch};
use crate::rollout::halt::Halt;
use crate::rollout::key::Key;
use crate::rollout::manifest;
use crate::rollout::revision::Revision;
use crate::rollout::world::World;

const NAMES: [&str; 4] = ["old", "new", "opening", "found"];
const ENTRY: &str = "content.gz";

/// What a rollout is made from.
#[derive(Debug, Clone, Default)]
pub struct Sources {
    /// The release before it.
    pub old: Revision,
    /// The release after it.
    pub new: Revision,
    /// The stack, and the objects and hooks that change before it starts.
    pub opening: Vec<Object>,
    /// What the cluster had at the start, where the old manifest does not say so.
    pub found: Vec<Object>,
}

fn key(world: World, name: &str) -> Key {
    Key::new("v1", "Secret", world.namespace, &format!("stackstamp.{name}.{}", world.name))
}

impl Sources {
    /// The Secrets that hold them.
    pub fn keys(world: World) -> [Key; 4] {
        NAMES.map(|name| key(world, name))
    }

    /// Reads those of the release's rollout.
    pub fn read(world: World, extensions: &Extensions) -> Result<Self, Halt> {
        let mut contents = Vec::new();
        for name in NAMES {
            let key = key(world, name);
            let gone = || {
                Error::new(format!("{key}, which the rollout needs, is gone"))
                    .help("end the rollout with a plain upgrade, or delete its record")
            };
            contents.push(Stored(world.cluster.get(&key)?.unwrap_or_default()).unpacked(ENTRY)?.ok_or_else(gone)?);
        }
        let revision = |bytes: &[u8]| {
            serde_json::from_slice(bytes).map_err(|_| Error::new("a revision that the rollout has stored is damaged"))
        };
        let objects = |bytes: &[u8]| manifest::read("<the rollout's manifest>", bytes.into(), extensions);
        Ok(Self {
            old: revision(&contents[0])?,
            new: revision(&contents[1])?,
            opening: objects(&contents[2])?,
            found: objects(&contents[3])?,
        })
    }

    /// Stores them, so that they go with the `record`.
    pub fn write(&self, world: World, record: &Stored) -> Result<(), Halt> {
        let revisions = [&self.old, &self.new].map(|revision| json!(revision).to_string());
        let manifests = [&self.opening, &self.found].map(manifest::text);
        for (name, content) in NAMES.into_iter().zip(revisions.into_iter().chain(manifests)) {
            let key = key(world, name);
            let metadata = json!({"name": key.name, "ownerReferences": [record.as_owner()]});
            let data = json!({ENTRY: secret::pack(content.as_bytes())});
            let mut holder =
                json!({"apiVersion": "v1", "kind": "Secret", "type": secret::TYPE, "metadata": metadata, "data": data});
            json_patch::merge(&mut holder, &world.owner.manager(&self.new).marks);
            match world.cluster.create(&key, &holder, "stackstamp") {
                Err(Failure { code: 409, .. }) => world.cluster.patch(&key, Patch::MERGE, &holder)?,
                created => created?,
            };
        }
        Ok(())
    }

    /// Deletes them.
    pub fn delete(world: World) -> Result<(), Halt> {
        NAMES.into_iter().try_for_each(|name| Ok(world.cluster.delete(&key(world, name), None)?))
    }
}
