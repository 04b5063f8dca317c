//! Helm as the owner of a release that is rolled out.

use std::env;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::client::Helm;
use super::command_line::CommandLine;
use super::relay::Relay;
use super::stand_in;
use crate::api::Kubeconfig;
use crate::diagnostic::{Error, Result};
use crate::process::{Guarded, last_words, no_room, private_folder};
use crate::rollout::Halt;
use crate::rollout::manifest::Manifest;
use crate::rollout::owner::{Application, Applier, Attend, Manager, Owner, Purpose, Shelf, Stamp, Stop};
use crate::rollout::revision::{Flags, Revision};
use crate::rollout::stored::MADE_AS;

/// The first version with `--labels` and `--dry-run=server`.
const OLDEST: semver::Version = semver::Version::new(3, 13, 0);

const POST_RENDERER: [&str; 2] = ["--post-renderer", "--post-renderer-args"];

/// One release of Helm's.
pub struct HelmOwner<'a> {
    helm: Helm,
    kubeconfig: &'a Kubeconfig,
    /// The kind of the objects in which Helm stores revisions.
    kind: &'static str,
    /// The chart, and the flags after it.
    words: CommandLine,
}

impl<'a> HelmOwner<'a> {
    /// `words` are the chart and the flags for its render; none unless the command is `rollout`.
    pub fn new(helm: Helm, kubeconfig: &'a Kubeconfig, mut words: Vec<String>) -> Result<Self> {
        let kind = match env::var("HELM_DRIVER").unwrap_or_default().as_str() {
            "" | "secret" | "secrets" => "Secret",
            "configmap" | "configmaps" => "ConfigMap",
            other => {
                let message = format!("a rollout reads Helm's revisions from the cluster, and HELM_DRIVER is {other}");
                return Err(Error::new(message).help(
                    "use the driver `secret` or `configmap`; or switch stacks with `helm upgrade` and --traffic",
                ));
            }
        };
        // A rollout always waits.
        words.retain(|word| !["--wait", "--wait-for-jobs"].contains(&word.split('=').next().unwrap_or_default()));
        Ok(Self { helm, kubeconfig, kind, words: CommandLine(words) })
    }

    /// Refuses a Helm that would fail half-way.
    pub fn check_version(&self) -> Result<()> {
        match self.helm.version()? {
            version if *version >= OLDEST => Ok(()),
            version => Err(Error::new(format!("a rollout needs Helm {OLDEST} or newer, and this is {version}"))
                .help("upgrade Helm, or name another in HELM_BIN")),
        }
    }

    /// `helm VERB RELEASE`, held to the rollout's cluster, and a folder for its files.
    fn command(&self, verb: &str) -> Result<(Command, TempDir)> {
        let (mut helm, folder) = (self.helm.command(&[verb]), private_folder()?);
        self.kubeconfig.hold(&mut helm, folder.path()).map_err(no_room)?;
        Ok((helm, folder))
    }

    fn flags(&self) -> Flags {
        let last = |flag| self.words.values(&[flag]).last().map(str::to_owned);
        let timeout = last("--timeout").map(|time| format!("--timeout={time}"));
        Flags {
            description: last("--description"),
            history_max: last("--history-max").or(env::var("HELM_MAX_HISTORY").ok()).and_then(|most| most.parse().ok()),
            skips_hooks: self.words.has("--no-hooks"),
            forces_conflicts: self.words.has("--force-conflicts"),
            passed_on: timeout
                .into_iter()
                .chain(self.words.has("--take-ownership").then(|| "--take-ownership".into()))
                .collect(),
        }
    }

    /// What the user's own post-renderer makes of `render`. Only Helm knows how to run one.
    fn post_rendered(&self, render: Vec<u8>, attend: Attend) -> Result<Vec<u8>, Stop> {
        let flags = POST_RENDERER
            .iter()
            .flat_map(|flag| self.words.values(std::slice::from_ref(flag)).map(move |value| format!("{flag}={value}")));
        let flags: Vec<String> = flags.collect();
        if flags.is_empty() {
            return Ok(render);
        }
        let (mut helm, folder) = self.command("template")?;
        stand_in::write_text(folder.path(), &render).map_err(no_room)?;
        helm.arg(folder.path().join(stand_in::CHART)).args(flags);
        wait(Guarded::start(&helm, None, folder.path())?, attend)
    }
}

/// Waits for the end of Helm, and returns its output.
fn wait(mut helm: Guarded, attend: Attend) -> Result<Vec<u8>, Stop> {
    loop {
        if let Some(result) = helm.ended() {
            return result.map_err(|stderr| failure(&stderr));
        }
        if !attend() {
            return Err(Stop::Ended);
        }
    }
}

fn failure(stderr: &str) -> Stop {
    let words = last_words(stderr);
    let words = words.strip_prefix("UPGRADE FAILED: ").unwrap_or(&words);
    let is_of_hook =
        ["hooks failed", "failed pre-install", "failed post-install"].iter().any(|part| words.contains(part));
    if is_of_hook { Stop::Hook(words.into()) } else { Stop::Failed(format!("Helm refuses: {words}")) }
}

impl Owner for HelmOwner<'_> {
    fn applier(&self) -> Applier {
        Applier::Helm
    }

    fn shelf(&self) -> Shelf {
        Shelf { kind: self.kind, is_the_owners: true }
    }

    fn manager(&self, revision: &Revision) -> Manager {
        let release = &self.helm.release;
        let annotations =
            json!({"meta.helm.sh/release-name": release.name, "meta.helm.sh/release-namespace": release.namespace});
        Manager {
            name: "helm".into(),
            is_server_side: revision.release["apply_method"] == "ssa",
            marks: json!({"metadata": {"labels": {"app.kubernetes.io/managed-by": "Helm"}, "annotations": annotations}}),
            tracks_objects: true,
            prunes: true,
        }
    }

    fn has_objects(&self) -> Result<bool, Halt> {
        Ok(false)
    }

    fn render(&self, attend: Attend) -> Result<Revision, Stop> {
        let (mut helm, folder) = self.command("upgrade")?;
        helm.arg("--install").args(&self.words.0).args(["--dry-run=server", "--output=json"]);
        // Values can come from stdin.
        let output = wait(Guarded::start(&helm, Some(Stdio::inherit()), folder.path())?, attend)?;
        // What Helm says of a chart that it has pulled comes first.
        let line = output.split(|byte| *byte == b'\n').rfind(|line| line.starts_with(b"{")).unwrap_or_default();
        let release: Value =
            serde_json::from_slice(line).map_err(|_| Error::new("Helm's render is not the JSON that was asked for"))?;
        let labels = self
            .words
            .values(&["--labels", "-l"])
            .flat_map(|pairs| pairs.split(','))
            .filter_map(|pair| pair.split_once('='));
        Ok(Revision {
            release,
            labels: labels.map(|(key, value)| (key.into(), value.into())).collect(),
            flags: self.flags(),
        })
    }

    fn install(&self, number: u64, stamp: Stamp, attend: Attend) -> Result<(), Stop> {
        let (mut helm, folder) = self.command("upgrade")?;
        helm.arg("--install").args(self.words.without(&POST_RENDERER)).arg(format!("--labels={MADE_AS}={number}"));
        let environment = self.helm.is_four()?.then(Helm::environment).transpose()?;
        let mut relay = Relay::prepare(&mut helm, folder.path(), environment.as_ref())?;
        let mut helm = Guarded::start(&helm, Some(Stdio::inherit()), folder.path())?;
        loop {
            if let Some(render) = relay.render() {
                relay.answer(&stamp(self.post_rendered(render, attend)?)?)?;
                return wait(helm, attend).map(drop);
            }
            match helm.ended() {
                Some(result) => return result.map(drop).map_err(|stderr| failure(&stderr)),
                None if !attend() => return Err(Stop::Ended),
                None => {}
            }
        }
    }

    fn applied(&self, last: Option<Revision>, _: &Manifest) -> Result<Revision, Halt> {
        Ok(last.unwrap_or_default())
    }

    fn apply(&self, application: &Application, attend: Attend) -> Result<(), Stop> {
        let Application { purpose, written, held, hooks, like, new, number, timeout, .. } = application;
        // The render was one.
        if *purpose == Purpose::DryRun {
            return Ok(());
        }
        let (mut helm, folder) = self.command("upgrade")?;
        stand_in::write(folder.path(), written.iter().chain(held).chain(hooks), like, *number).map_err(no_room)?;
        helm.arg(folder.path().join(stand_in::CHART)).arg("--values").arg(folder.path().join(stand_in::GIVEN_VALUES));
        // No revision is pruned, since the one to return to has to stay.
        helm.args([
            "--reset-values",
            "--history-max=0",
            "--disable-openapi-validation",
            "--description=a step of a rollout",
        ]);
        helm.arg(format!("--labels={MADE_AS}={number}")).arg(format!("--timeout={}ms", timeout.as_millis()));
        helm.args(&new.flags.passed_on);
        if self.helm.is_four()? {
            // The conflicts that would stop a plain upgrade were refused at the start. An HPA can make others at any moment.
            helm.args(if self.manager(new).is_server_side {
                &["--server-side=true", "--force-conflicts"][..]
            } else {
                &["--server-side=false"]
            });
        }
        wait(Guarded::start(&helm, None, folder.path())?, attend).map(drop)
    }
}
