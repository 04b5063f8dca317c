//! The Secret that holds a rollout's record and its lock.

use std::io::{Read, Write};

use data_encoding::BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::diagnostic::{Error, Result};
use crate::rollout::cluster::Cluster;
use crate::rollout::key::Key;
use crate::rollout::owner::Applier;
use crate::rollout::world::{FIRST_PATIENCE, Host, retry};

/// The `type` of a rollout's Secrets.
pub const TYPE: &str = "component.deis.io/rollout";

/// Entry: the record.
pub const RECORD: &str = "rollout.json";
/// Entry: the command that holds the lock.
pub const HOLDER: &str = "holder.json";
/// Entry: a number that the holder keeps raising.
pub const HEARTBEAT: &str = "heartbeat";
/// Entry: the [`Applier`].
pub const APPLIER: &str = "applier.json";
/// Mark: the last `rollout` that held the lock did not get to start.
pub const REFUSED: &str = "refused";
/// Mark: a `rollout` was refused because another command was at work.
pub const REFUSED_MEANWHILE: &str = "refused-meanwhile";
/// Mark: a `rollback` waits for the command at work to go back.
pub const GO_BACK: &str = "go-back";

/// One of a rollout's Secrets, as the API server has it; null if there is none.
#[derive(Debug, Clone, Default)]
pub struct Stored(pub Value);

/// Where the record of a release is.
pub fn key(name: &str, namespace: &str) -> Key {
    Key::new("v1", "Secret", namespace, &format!("stackstamp.rollout.{name}"))
}

/// Who has applied a release, if a rollout has recorded that.
pub fn applier(cluster: &dyn Cluster, host: &dyn Host, name: &str, namespace: &str) -> Result<Option<Applier>> {
    let stored = retry(host, FIRST_PATIENCE, || Ok(cluster.get(&key(name, namespace))?))?;
    Stored(stored.unwrap_or_default()).json(APPLIER)
}

impl Stored {
    /// Whether the Secret is there.
    pub fn exists(&self) -> bool {
        self.0.is_object()
    }

    /// Whether it has an entry.
    pub fn has(&self, entry: &str) -> bool {
        self.0["data"][entry].is_string()
    }

    /// The name of the command that holds the lock.
    pub fn holder(&self) -> Option<String> {
        Some(self.json::<Value>(HOLDER).ok()??["name"].as_str()?.into())
    }

    /// Something that changes for as long as that command lives.
    pub fn pulse(&self) -> [Value; 2] {
        [HOLDER, HEARTBEAT].map(|entry| self.0["data"][entry].clone())
    }

    /// An entry that holds JSON.
    pub fn json<T: DeserializeOwned>(&self, entry: &str) -> Result<Option<T>> {
        let parse = |bytes: Vec<u8>| serde_json::from_slice(&bytes).map_err(|_| self.damaged(entry));
        self.bytes(entry)?.map(parse).transpose()
    }

    /// An entry that is compressed.
    pub fn unpacked(&self, entry: &str) -> Result<Option<Vec<u8>>> {
        self.bytes(entry)?.map(|packed| unpack(&packed).ok_or_else(|| self.damaged(entry))).transpose()
    }

    /// The owner reference by which an object goes with this Secret.
    pub fn as_owner(&self) -> Value {
        let metadata = &self.0["metadata"];
        json!({"apiVersion": "v1", "kind": "Secret", "name": metadata["name"], "uid": metadata["uid"]})
    }

    fn bytes(&self, entry: &str) -> Result<Option<Vec<u8>>> {
        let decode = |text: &str| BASE64.decode(text.as_bytes()).map_err(|_| self.damaged(entry));
        self.0["data"][entry].as_str().map(decode).transpose()
    }

    /// The error for an entry that cannot be read.
    pub fn damaged(&self, entry: &str) -> Error {
        let name = self.0["metadata"]["name"].as_str().unwrap_or_default();
        Error::new(format!("{entry} in Secret/{name} is damaged, or a newer stackstamp has written it")).help(
            "use that version; or delete the Secret, which forgets the rollout and leaves the release as it stands",
        )
    }
}

/// `value` as an entry.
pub fn json_entry(value: &impl Serialize) -> Value {
    BASE64.encode(json!(value).to_string().as_bytes()).into()
}

/// `bytes`, compressed and in base64.
pub fn pack(bytes: &[u8]) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    // Writing to memory cannot fail.
    BASE64.encode(&packer.write_all(bytes).and_then(|()| packer.finish()).unwrap_or_default())
}

/// What is compressed in `packed`.
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut bytes).ok().map(|_| bytes)
}
