//! The Secret that holds a rollout's record, its lock, and the manifests that no revision has.

use std::io::{Read, Write};

use data_encoding::BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::key::Key;
use super::manifest;
use super::record::{Applier, Record};
use super::world::{Cluster, FIRST_PATIENCE, Head, Host, retry};
use crate::diagnostic::{Error, Result};
use crate::kube::{Extensions, Object};

/// The `type` of such a Secret.
pub const TYPE: &str = "component.deis.io/rollout";

/// Entry: the [`Record`].
pub const RECORD: &str = "record.json";
/// Entry: the [`Holder`] of the lock.
pub const HOLDER: &str = "holder.json";
/// Entry: the [`Applier`].
pub const APPLIER: &str = "applier.json";
/// Mark: the last `rollout` that held the lock did not get to start.
pub const REFUSED: &str = "refused";
/// Mark: a `rollout` was refused because another command was at work.
pub const REFUSED_MEANWHILE: &str = "refused-meanwhile";
/// Mark: a `rollback` waits for the command at work to go back.
pub const GO_BACK: &str = "go-back";
/// Manifest: the release as it is to be at the end.
pub const GOAL: &str = "goal.yaml.gz";
/// Manifest, under kubectl: the release before the rollout.
pub const BEFORE: &str = "before.yaml.gz";
/// Manifest, under kubectl: the release with the new stack.
pub const START: &str = "start.yaml.gz";
/// Manifest, under kubectl: the release after the last rollout that finished.
pub const APPLIED: &str = "applied.yaml.gz";
/// Manifest, under kubectl: the release before the last rollout that finished.
pub const PREVIOUS: &str = "previous.yaml.gz";

/// The command that is at work.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Holder {
    /// Its name.
    pub name: String,
    /// When it last renewed the lock, in milliseconds since 1970 by its own clock.
    pub heartbeat: u64,
}

/// The Secret, as the API server has it.
#[derive(Debug, Clone, Default)]
pub struct Stored(pub Value);

/// Where the Secret of a release is.
pub fn key(name: &str, namespace: &str) -> Key {
    Key::new("v1", "Secret", namespace, &format!("stackstamp.rollout.{name}"))
}

/// Who has applied a release, if a rollout has recorded that.
pub fn applier(cluster: &dyn Cluster, host: &dyn Host, name: &str, namespace: &str) -> Result<Option<Applier>> {
    let stored = retry(host, FIRST_PATIENCE, || Ok(cluster.get(&key(name, namespace))?))?;
    Stored(stored.unwrap_or_default()).json(APPLIER)
}

impl Stored {
    /// Whether it has an entry.
    pub fn has(&self, entry: &str) -> bool {
        self.0["data"][entry].is_string()
    }

    /// An entry that holds JSON.
    pub fn json<T: DeserializeOwned>(&self, entry: &str) -> Result<Option<T>> {
        let parse = |bytes: Vec<u8>| serde_json::from_slice(&bytes).map_err(|_| self.damaged(entry));
        self.bytes(entry)?.map(parse).transpose()
    }

    /// The record, unless somebody else has made a revision since.
    pub fn record(&self, head: Option<&Head>) -> Result<Option<Record>> {
        Ok(self.json::<Record>(RECORD)?.filter(|record| is_current(record, head)))
    }

    /// An entry that holds a manifest.
    pub fn manifest(&self, entry: &str, extensions: &Extensions) -> Result<Option<Vec<Object>>> {
        let Some(packed) = self.bytes(entry)? else { return Ok(None) };
        let mut bytes = Vec::new();
        GzDecoder::new(&packed[..]).read_to_end(&mut bytes).map_err(|_| self.damaged(entry))?;
        manifest::read(&format!("<{entry} of the rollout's record>"), bytes, extensions).map(Some)
    }

    fn bytes(&self, entry: &str) -> Result<Option<Vec<u8>>> {
        let decode = |text: &str| BASE64.decode(text.as_bytes()).map_err(|_| self.damaged(entry));
        self.0["data"][entry].as_str().map(decode).transpose()
    }

    fn damaged(&self, entry: &str) -> Error {
        let name = self.0["metadata"]["name"].as_str().unwrap_or_default();
        Error::new(format!("{entry} in Secret/{name} is damaged, or a newer stackstamp has written it")).help(
            "use that version; or delete the Secret, which forgets the rollout and leaves the release as it stands",
        )
    }
}

/// Whether the release's newest revision is still that of `record`, or the one that it was making.
pub fn is_current(record: &Record, head: Option<&Head>) -> bool {
    head.is_some_and(|head| {
        head.number == record.revision
            || (head.number == record.revision + 1 && head.is_ours && record.making.is_some())
    })
}

/// `value` as an entry.
pub fn json_entry(value: &impl Serialize) -> Value {
    BASE64.encode(json!(value).to_string().as_bytes()).into()
}

/// `objects` as an entry.
pub fn manifest_entry(objects: &[Object]) -> Value {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    // Writing to memory cannot fail.
    let packed = packer.write_all(manifest::text(objects).as_bytes()).and_then(|()| packer.finish());
    BASE64.encode(&packed.unwrap_or_default()).into()
}
