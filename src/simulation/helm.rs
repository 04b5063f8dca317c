//! Helm. It writes one object at a time, and so can be killed between any two.

use std::collections::VecDeque;
use std::io::{Read, Write};

use data_encoding::BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::cluster::{NAMESPACE, State};
use super::scene::Tool;
use crate::kube::Extensions;
use crate::rollout::stored::MADE_AS;
use crate::rollout::{Failure, Key, manifest};

/// One thing that a run of Helm does.
#[derive(Clone)]
pub enum Action {
    /// Store a pending revision, with its number and the label of a rollout.
    Store(u64, String, Option<u64>),
    Hook,
    /// Write an object, which the revision before had as the first value.
    Write(Key, Value, Value),
    Delete(Key),
    Mark(u64, &'static str),
}

/// One of Helm's revisions.
pub struct Stored<'a> {
    pub number: u64,
    pub status: &'a str,
    secret: &'a Value,
}

fn key(number: u64) -> Key {
    Key::new("v1", "Secret", NAMESPACE, &format!("sh.helm.release.v1.web.v{number}"))
}

/// The labels and annotations that Helm gives each object.
pub fn marks() -> Value {
    json!({"metadata": {"annotations": {"meta.helm.sh/release-name": "web"}}})
}

/// The objects in `text`, in the order in which Helm writes them.
pub fn objects(text: &str) -> Vec<(Key, Value)> {
    let objects = manifest::read("<manifest>", text.into(), &Extensions::default()).unwrap();
    let mut objects: Vec<_> = objects.iter().map(|one| (Key::of(one, NAMESPACE), one.root.to_json())).collect();
    let order =
        ["Secret", "ConfigMap", "Service", "Deployment", "HorizontalPodAutoscaler", "Job", "Ingress", "HTTPRoute"];
    objects.sort_by_key(|(key, _)| order.iter().position(|kind| *kind == key.kind));
    objects
}

impl Stored<'_> {
    pub fn manifest(&self) -> String {
        let packed = BASE64.decode(self.secret["data"]["release"].as_str().unwrap().as_bytes()).unwrap();
        let mut text = String::new();
        GzDecoder::new(&BASE64.decode(&packed).unwrap()[..]).read_to_string(&mut text).unwrap();
        serde_json::from_str::<Value>(&text).unwrap()["manifest"].as_str().unwrap().into()
    }
}

impl State {
    /// Helm's revisions, oldest first.
    pub fn revisions(&self) -> Vec<Stored<'_>> {
        let secrets = self.of_kind("Secret").map(|(_, secret)| (secret, &secret["metadata"]["labels"]));
        let read = secrets.filter(|(_, labels)| labels["owner"] == "helm").map(|(secret, labels)| Stored {
            number: labels["version"].as_str().unwrap().parse().unwrap(),
            status: labels["status"].as_str().unwrap(),
            secret,
        });
        let mut revisions: Vec<Stored> = read.collect();
        revisions.sort_by_key(|revision| revision.number);
        revisions
    }

    /// The number of an upgrade to `manifest`, and all that it does. Nothing while another one is pending.
    pub fn upgrade(&self, manifest: &str, made_as: Option<u64>) -> Option<(u64, VecDeque<Action>)> {
        let revisions = self.revisions();
        if revisions.last().is_some_and(|last| last.status.starts_with("pending")) {
            return None;
        }
        let number = revisions.last().map_or(1, |last| last.number + 1);
        let base = revisions.iter().rfind(|one| one.status == "deployed").or(revisions.last());
        let (from, to) = (base.map(|base| objects(&base.manifest())).unwrap_or_default(), objects(manifest));
        let find = |objects: &[(Key, Value)], key: &Key| objects.iter().find(|(own, _)| own == key).cloned();
        let mut actions = VecDeque::from([Action::Store(number, manifest.into(), made_as), Action::Hook]);
        for (key, object) in &to {
            let earlier = find(&from, key).map(|(_, earlier)| earlier).unwrap_or_default();
            actions.push_back(Action::Write(key.clone(), earlier, object.clone()));
        }
        let removed = from.iter().filter(|(key, _)| find(&to, key).is_none());
        actions.extend(removed.map(|(key, _)| Action::Delete(key.clone())));
        actions.extend(base.map(|base| Action::Mark(base.number, "superseded")));
        actions.push_back(Action::Mark(number, "deployed"));
        Some((number, actions))
    }

    /// `helm uninstall`, which deletes what the newest revision holds.
    pub fn helm_uninstall(&mut self) {
        let revisions = self.revisions();
        let held = objects(&revisions.last().unwrap().manifest()).into_iter().map(|(key, _)| key);
        let keys: Vec<Key> = held.chain(revisions.iter().map(|one| key(one.number))).collect();
        keys.iter().for_each(|key| self.delete(key));
    }

    pub fn carry_out(&mut self, tool: Tool, action: Action) -> Result<(), Failure> {
        match action {
            Action::Store(number, manifest, made_as) => {
                let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
                packer.write_all(json!({"manifest": manifest}).to_string().as_bytes()).unwrap();
                let release = BASE64.encode(BASE64.encode(&packer.finish().unwrap()).as_bytes());
                let copied = self.revisions().last().map(|last| last.secret["metadata"]["labels"][MADE_AS].clone());
                let made_as = made_as.map(|number| number.to_string().into()).or(copied);
                let labels = json!({"name": "web", "owner": "helm", "status": "pending-upgrade", "version": number.to_string(), MADE_AS: made_as});
                let metadata = json!({"name": key(number).name, "labels": labels});
                self.create(&key(number), &json!({"metadata": metadata, "data": {"release": release}}))?;
            }
            Action::Hook => {}
            Action::Write(key, earlier, mut object) => {
                json_patch::merge(&mut object, &marks());
                // Helm 3 compares a custom resource with the revision before, and not with the cluster.
                let seems_unchanged = key.api_version.starts_with("gateway") && earlier["spec"] == object["spec"];
                if tool == Tool::Helm4 {
                    self.apply(&key, &object, "helm")?;
                } else if !(seems_unchanged && self.objects.contains_key(&key)) {
                    self.three_way(&key, &earlier, &object)?;
                }
            }
            Action::Delete(key) => self.delete(&key),
            Action::Mark(number, status) => {
                self.merge(&key(number), &json!({"metadata": {"labels": {"status": status}}}))?;
            }
        }
        Ok(())
    }
}
