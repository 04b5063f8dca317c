//! Helm's revisions, read through the API from the Secrets or ConfigMaps that hold them.

use std::env;
use std::io::{Read, Write};

use data_encoding::BASE64;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::ReleaseName;
use crate::api::Api;
use crate::diagnostic::{Error, Result};
use crate::rollout::{Cluster, Halt, Head, Key, Patch};

/// Label on a revision that a rollout has made: its number. Helm copies it to later ones, where it no longer fits.
pub const MADE_AS: &str = "component.deis.io/rollout-revision";

/// Where the revisions of one release are.
pub struct Storage<'a> {
    api: &'a Api,
    release: ReleaseName,
    kind: &'static str,
}

impl<'a> Storage<'a> {
    pub fn new(api: &'a Api, release: ReleaseName) -> Result<Self> {
        let kind = match env::var("HELM_DRIVER").unwrap_or_default().as_str() {
            "" | "secret" | "secrets" => "Secret",
            "configmap" | "configmaps" => "ConfigMap",
            other => {
                let help = "use the driver `secret` or `configmap`; or switch stacks with `helm upgrade` and --traffic";
                return Err(Error::new(format!(
                    "a rollout reads Helm's revisions from the cluster, and HELM_DRIVER is {other}"
                ))
                .help(help));
            }
        };
        Ok(Self { api, release, kind })
    }

    fn key(&self, revision: u64) -> Key {
        Key::new(
            "v1",
            self.kind,
            &self.release.namespace,
            &format!("sh.helm.release.v1.{}.v{revision}", self.release.name),
        )
    }

    /// The newest revision since the release was last installed.
    pub fn head(&self) -> Result<Option<Head>, Halt> {
        let all = self.api.list_metadata(&self.key(0), &format!("owner=helm,name={}", self.release.name))?;
        let labelled = all.iter().map(|one| &one["metadata"]).filter_map(|metadata| {
            let number: u64 = metadata["labels"]["version"].as_str()?.parse().ok()?;
            Some((number, metadata["labels"]["status"].as_str()?, metadata))
        });
        let mut revisions: Vec<(u64, &str, &Value)> = labelled.collect();
        revisions.sort_by_key(|(number, ..)| *number);
        let uninstalled = revisions.iter().rposition(|(_, status, _)| status.starts_with("uninstall"));
        let revisions = &revisions[uninstalled.map_or(0, |position| position + 1)..];
        let Some(&(number, status, metadata)) = revisions.last() else { return Ok(None) };
        // Helm also marks a revision that has failed as superseded, once a rollback has followed it.
        let deployed =
            revisions.iter().rposition(|(_, status, _)| *status == "deployed").unwrap_or(revisions.len() - 1);
        let applied =
            revisions[..=deployed].iter().filter(|(_, status, _)| ["deployed", "superseded"].contains(status));
        // Helm never prunes the deployed revision, but may prune a newer one that has failed.
        let owners = revisions[deployed..].iter().map(|(.., metadata)| {
            json!({"apiVersion": "v1", "kind": self.kind, "name": metadata["name"], "uid": metadata["uid"]})
        });
        Ok(Some(Head {
            number,
            status: status.into(),
            has_deployed: revisions[deployed].1 == "deployed",
            is_ours: metadata["labels"][MADE_AS] == number.to_string().as_str(),
            applied: applied.map(|(number, ..)| *number).collect(),
            owners: owners.collect(),
        }))
    }

    /// The number that Helm gives a first install: it counts on after `helm uninstall --keep-history`.
    pub fn first_number(&self) -> Result<u64, Halt> {
        let all = self.api.list_metadata(&self.key(0), &format!("owner=helm,name={}", self.release.name))?;
        Ok(all
            .iter()
            .filter_map(|one| one["metadata"]["labels"]["version"].as_str()?.parse::<u64>().ok())
            .max()
            .unwrap_or(0)
            + 1)
    }

    /// A revision as Helm has stored it.
    pub fn read(&self, revision: u64) -> Result<Option<Value>, Halt> {
        self.api.get(&self.key(revision))?.map(|holder| Ok(self.decode(&holder, revision)?)).transpose()
    }

    fn decode(&self, holder: &Value, revision: u64) -> Result<Value> {
        let decode = || {
            let mut bytes = BASE64.decode(holder["data"]["release"].as_str()?.as_bytes()).ok()?;
            if self.kind == "Secret" {
                bytes = BASE64.decode(&bytes).ok()?;
            }
            let mut json = Vec::new();
            GzDecoder::new(&bytes[..]).read_to_end(&mut json).ok()?;
            serde_json::from_slice(&json).ok()
        };
        decode().ok_or_else(|| Error::new(format!("revision {revision} of {} is damaged", self.release)))
    }

    /// Marks a pending revision as failed. Helm has no command for that, and refuses every upgrade until it is done.
    pub fn mark_failed(&self, revision: u64) -> Result<(), Halt> {
        let is_pending = |holder: &Value| {
            holder["metadata"]["labels"]["status"].as_str().is_some_and(|status| status.starts_with("pending"))
        };
        let Some(holder) = self.api.get(&self.key(revision))?.filter(is_pending) else { return Ok(()) };
        let mut release = self.decode(&holder, revision)?;
        release["info"]["status"] = "failed".into();
        release["info"]["description"] = "stackstamp: interrupted".into();
        let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::best());
        // Writing to memory cannot fail.
        let packed = packer.write_all(release.to_string().as_bytes()).and_then(|()| packer.finish());
        let mut text = BASE64.encode(&packed.unwrap_or_default());
        if self.kind == "Secret" {
            text = BASE64.encode(text.as_bytes());
        }
        let metadata =
            json!({"resourceVersion": holder["metadata"]["resourceVersion"], "labels": {"status": "failed"}});
        self.api.patch(&self.key(revision), Patch::Merge, &json!({"metadata": metadata, "data": {"release": text}}))?;
        Ok(())
    }
}
