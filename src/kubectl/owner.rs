//! Running `kubectl apply`.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;

use super::applied;
use crate::api::Kubeconfig;
use crate::diagnostic::{Error, Result};
use crate::kube::{Extensions, Object};
use crate::process::{Guarded, last_words, no_room, private_folder};
use crate::rollout::manifest::{self, Manifest};
use crate::rollout::owner::{Application, Applier, Attend, Manager, Owner, Purpose, Shelf, Stamp, Stop};
use crate::rollout::revision::Revision;
use crate::rollout::{Cluster, Halt, cluster};

/// The kinds that are never deleted, since others' data goes with them.
const KEPT: [&str; 3] = ["Namespace", "PersistentVolumeClaim", "CustomResourceDefinition"];

/// The flags that kubectl may be given: whether each takes a value, and whether it belongs to pruning. They are stored
/// for `promote`, so none of them may name a file, a server or a program.
const FLAGS: [(&str, bool, bool); 11] = [
    ("--server-side", false, false),
    ("--force-conflicts", false, false),
    ("--field-manager", true, false),
    ("--validate", false, false),
    ("--overwrite", false, false),
    ("--prune", false, true),
    ("--all", false, true),
    ("--selector", true, true),
    ("--prune-allowlist", true, true),
    ("--applyset", true, true),
    ("--wait", false, true),
];

/// One release of plain manifests.
pub struct Kubectl<'a> {
    flags: Vec<String>,
    cluster: &'a dyn Cluster,
    kubeconfig: &'a Kubeconfig,
    /// The manifests that `rollout` was given.
    input: Manifest,
}

impl<'a> Kubectl<'a> {
    /// `words` are the arguments for `kubectl apply`. Refuses those that a rollout cannot work with.
    pub fn new(
        words: &[String],
        cluster: &'a dyn Cluster,
        kubeconfig: &'a Kubeconfig,
        input: Manifest,
    ) -> Result<Self> {
        let (mut flags, mut words) = (Vec::new(), words.iter());
        while let Some(word) = words.next() {
            let word = word
                .strip_prefix("-l")
                .map_or_else(|| word.clone(), |rest| format!("--selector={}", rest.trim_start_matches('=')));
            let (flag, value) = word.split_once('=').unwrap_or((&word, ""));
            let Some((_, takes_value, _)) = FLAGS.iter().find(|(known, ..)| *known == flag) else {
                let known = FLAGS.map(|(flag, ..)| flag).join(", ");
                let help = format!(
                    "with --manifests, the arguments after `--` are for `kubectl apply`: {known}, and those that choose the cluster"
                );
                return Err(Error::new(format!("{flag} cannot be used with --manifests")).help(help));
            };
            let value = if *takes_value && value.is_empty() { words.next().map_or("", String::as_str) } else { value };
            flags.push(if value.is_empty() { flag.into() } else { format!("{flag}={value}") });
        }
        Ok(Self { flags, cluster, kubeconfig, input })
    }

    /// Refuses a machine without kubectl.
    pub fn check_program() -> Result<()> {
        let version = Command::new("kubectl").args(["version", "--client"]).stdin(Stdio::null()).output();
        version.map(drop).map_err(|error| {
            Error::new(format!("cannot run kubectl: {error}"))
                .help("plain manifests are applied by kubectl, so put it on the PATH")
        })
    }

    fn is_on(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag || own.strip_prefix(flag) == Some("=true"))
    }

    fn run(&self, objects: &[Object], purpose: Purpose, attend: Attend) -> Result<(), Stop> {
        if objects.is_empty() {
            return Ok(());
        }
        let (mut kubectl, folder) = (Command::new("kubectl"), private_folder()?);
        self.kubeconfig.hold(kubectl.arg("apply"), folder.path()).map_err(no_room)?;
        // Pruning with a part of the stream would delete all the rest.
        let prunes =
            |flag: &str| FLAGS.iter().any(|(known, _, prunes)| *prunes && flag.split('=').next() == Some(known));
        kubectl.args(self.flags.iter().filter(|flag| purpose != Purpose::Step || !prunes(flag)));
        kubectl.args((purpose == Purpose::DryRun).then_some("--dry-run=server"));
        // The conflicts that would stop a plain apply were refused at the start.
        kubectl.args(self.is_on("--server-side").then_some("--force-conflicts"));
        // With this flag kubectl refuses an object that names another namespace.
        let namespace = self.input.namespace();
        if objects.iter().filter_map(Object::namespace).all(|own| own == namespace) {
            kubectl.arg(format!("--namespace={namespace}"));
        }
        let file = folder.path().join("manifests.yaml");
        fs::write(&file, manifest::text(objects)).map_err(no_room)?;
        let mut running = Guarded::start(kubectl.arg("--filename").arg(file), None, folder.path())?;
        loop {
            match running.ended() {
                Some(result) => {
                    return result
                        .map(drop)
                        .map_err(|stderr| Stop::Failed(format!("kubectl refuses: {}", last_words(&stderr))));
                }
                None if !attend() => return Err(Stop::Ended),
                None => {}
            }
        }
    }
}

impl Owner for Kubectl<'_> {
    fn applier(&self) -> Applier {
        Applier::Kubectl(self.flags.clone())
    }

    fn shelf(&self) -> Shelf {
        Shelf { kind: "Secret", is_the_owners: false }
    }

    fn manager(&self, _: &Revision) -> Manager {
        let is_server_side = self.is_on("--server-side");
        let named = self.flags.iter().rev().find_map(|flag| flag.strip_prefix("--field-manager="));
        let name = named.unwrap_or(if is_server_side { "kubectl" } else { "kubectl-client-side-apply" });
        Manager {
            name: name.into(),
            is_server_side,
            marks: json!({}),
            tracks_objects: false,
            prunes: self.is_on("--prune"),
        }
    }

    fn has_objects(&self) -> Result<bool, Halt> {
        let keys = self.input.keys().iter().filter(|key| key.kind != "Namespace");
        Ok(!cluster::read(self.cluster, keys)?.is_empty())
    }

    fn render(&self, _: Attend) -> Result<Revision, Stop> {
        let mut revision = Revision::of(self.input.objects());
        revision.flags.forces_conflicts = self.is_on("--force-conflicts");
        Ok(revision)
    }

    fn install(&self, _: u64, stamp: Stamp, attend: Attend) -> Result<(), Stop> {
        let stamped = stamp(manifest::text(self.input.objects()).into())?;
        self.run(&manifest::read("<manifests>", stamped.into(), &Extensions::default())?, Purpose::Last, attend)
    }

    fn applied(&self, last: Option<Revision>, next: &Manifest) -> Result<Revision, Halt> {
        let last = last.unwrap_or_default();
        applied::read(
            self.cluster,
            &last.manifest(next.namespace(), &Extensions::default())?,
            next,
            &self.manager(&last),
        )
    }

    fn apply(&self, application: &Application, attend: Attend) -> Result<(), Stop> {
        let Application { purpose, written, held, removed, .. } = application;
        let prunes = *purpose != Purpose::Step && self.is_on("--prune");
        self.run(&[&written[..], if prunes { held } else { &[] }].concat(), *purpose, attend)?;
        for key in removed.iter().filter(|key| !KEPT.contains(&key.kind.as_str())) {
            self.cluster.delete(key, None)?;
        }
        Ok(())
    }
}
