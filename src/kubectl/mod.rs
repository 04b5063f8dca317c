//! `kubectl apply` as the owner of plain manifests.

use std::cell::RefCell;
use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::api::Kubeconfig;
use crate::diagnostic::{Error, Result};
use crate::kube::Extensions;
use crate::process::{Guarded, last_words, no_room, private_folder};
use crate::rollout::{Applier, Halt, Head, Owner, Progress, Run, Source, manifest};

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
pub struct Kubectl {
    flags: Vec<String>,
    kubeconfig: Kubeconfig,
    namespace: String,
    /// The manifests that `rollout` was given.
    input: RefCell<Vec<u8>>,
}

impl Kubectl {
    /// `words` are the arguments for `kubectl apply`. Refuses those that a rollout cannot work with.
    pub fn new(words: &[String], kubeconfig: Kubeconfig, namespace: &str, input: Vec<u8>) -> Result<Self> {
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
        Ok(Self { flags, kubeconfig, namespace: namespace.into(), input: input.into() })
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
}

impl Owner for Kubectl {
    fn applier(&self) -> Applier {
        Applier::Kubectl(self.flags.clone())
    }

    fn head(&self) -> Result<Option<Head>, Halt> {
        Ok(Some(Head { status: "deployed".into(), ..Head::default() }))
    }

    fn first_number(&self) -> Result<u64, Halt> {
        Ok(1)
    }

    fn manifest(&self, _: u64) -> Result<Option<Vec<u8>>, Halt> {
        Ok(None)
    }

    /// Steps are merge patches however kubectl applies, since only kubectl can write as itself.
    fn is_server_side(&self, _: Option<&Head>) -> Result<bool, Halt> {
        Ok(false)
    }

    fn has_post_hooks(&self, _: u64) -> Result<bool, Halt> {
        Ok(false)
    }

    fn begin(&self, source: Source, _: u64, _: &str) -> Result<Box<dyn Run + '_>, Halt> {
        let prunes =
            |flag: &&String| FLAGS.iter().any(|(known, _, prunes)| *prunes && flag.split('=').next() == Some(known));
        let mut command = Command::new("kubectl");
        let folder = private_folder()?;
        self.kubeconfig.hold(command.arg("apply"), folder.path()).map_err(no_room)?;
        // Pruning with a part of the stream would delete all the rest.
        command
            .args(self.flags.iter().filter(|flag| matches!(source, Source::Last(_) | Source::DryRun) || !prunes(flag)));
        match source {
            Source::DryRun => drop(command.arg("--dry-run=server")),
            // The dry run has shown that the only conflicts can be with our own steps.
            _ if self.is_on("--server-side") => drop(command.arg("--force-conflicts")),
            _ => {}
        }
        let render = Some(if source == Source::Render { self.input.take() } else { Vec::new() });
        Ok(Box::new(Apply { command, namespace: &self.namespace, render, running: None, folder }))
    }

    fn abandon(&self, _: u64) -> Result<(), Halt> {
        Ok(())
    }
}

/// One `kubectl apply`, which starts when it is given its manifest.
struct Apply<'a> {
    command: Command,
    namespace: &'a str,
    render: Option<Vec<u8>>,
    running: Option<Guarded>,
    folder: TempDir,
}

impl Run for Apply<'_> {
    fn poll(&mut self) -> Result<Progress> {
        Ok(match (self.render.take(), self.running.as_mut().map(Guarded::ended)) {
            (Some(render), _) => Progress::Rendered(render),
            (_, Some(None)) => Progress::Busy,
            (_, Some(Some(Err(stderr)))) => Progress::Failed(last_words(&stderr)),
            (_, Some(Some(Ok(()))) | None) => Progress::Done,
        })
    }

    fn answer(&mut self, text: &str) -> Result<()> {
        let objects = manifest::read("<manifests>", text.into(), &Extensions::default())?;
        if objects.is_empty() {
            return Ok(());
        }
        // With this flag kubectl refuses an object that names another namespace.
        if objects.iter().filter_map(|object| object.namespace()).all(|namespace| namespace == self.namespace) {
            self.command.arg(format!("--namespace={}", self.namespace));
        }
        let file = self.folder.path().join("manifests.yaml");
        fs::write(&file, text).map_err(no_room)?;
        self.running =
            Some(Guarded::start(self.command.arg("--filename").arg(file), Stdio::null(), self.folder.path())?);
        Ok(())
    }
}
