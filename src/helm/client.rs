//! Running Helm on one release, and reading its answers.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::{Command, Output, Stdio};
use std::str::FromStr;
use std::sync::Arc;
use std::{env, fmt};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::History;
use crate::diagnostic::{Error, Result, clip};
use crate::kube::Object;
use crate::rollout::revision::without_made_up_sources;
use crate::yaml::File;

/// A release, by namespace and name.
#[derive(Debug, Clone)]
pub struct ReleaseName {
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
}

/// A revision in the cluster.
pub struct Status {
    /// Those of its objects that are there, as they are there, and their pods.
    pub objects: Vec<Object>,
}

/// Helm, aimed at one release in one cluster.
pub struct Helm {
    /// The release.
    pub release: ReleaseName,
    cluster_flags: Vec<String>,
    version: OnceCell<semver::Version>,
}

impl Helm {
    /// `cluster_flags` are Helm's own flags that choose the cluster.
    pub fn new(release: ReleaseName, cluster_flags: Vec<String>) -> Self {
        Self { release, cluster_flags, version: OnceCell::new() }
    }

    /// The namespace that Helm uses where no flag names one.
    pub fn default_namespace(cluster_flags: &[String]) -> Result<String> {
        let output = run(program().args(["env", "HELM_NAMESPACE"]).args(cluster_flags))?;
        let namespace = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        if output.status.success() && !namespace.is_empty() { Ok(namespace) } else { Err(not_helm("`helm env` fails")) }
    }

    /// Helm's version, without any suffix.
    pub fn version(&self) -> Result<&semver::Version> {
        if let Some(version) = self.version.get() {
            return Ok(version);
        }
        let version = version()?;
        Ok(self.version.get_or_init(|| version))
    }

    /// Whether it is Helm 4 or newer.
    pub fn is_four(&self) -> Result<bool> {
        Ok(self.version()?.major > 3)
    }

    /// The variables that `helm env` prints.
    pub fn environment() -> Result<BTreeMap<String, String>> {
        let text = String::from_utf8_lossy(&run(program().arg("env"))?.stdout).into_owned();
        let variables = text.lines().filter_map(|line| line.split_once('='));
        Ok(variables.map(|(name, value)| (name.into(), value.trim_matches('"').into())).collect())
    }

    /// `helm WORDS RELEASE`, in the release's namespace and cluster.
    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = program();
        command
            .args(words)
            .arg(&self.release.name)
            .args(["--namespace", &self.release.namespace])
            .args(&self.cluster_flags);
        command
    }

    /// The release's revisions; nothing if it was never installed, or is uninstalled.
    pub fn history(&self) -> Result<Option<History>> {
        let output = run(&mut self.command(&["history", "--output", "json"]))?;
        if !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("release: not found") {
            return Ok(None);
        }
        parse(&self.answer(output)?).map(History::new)
    }

    /// The manifest of one revision.
    pub fn manifest(&self, revision: u64) -> Result<Arc<File>> {
        let bytes = self.answer(run(&mut self.command(&["get", "manifest", "--revision", &revision.to_string()]))?)?;
        File::decode(&format!("<release {}, revision {revision}>", self.release), without_made_up_sources(&bytes))
    }

    /// What the cluster has of a revision, or of the last one.
    pub fn status(&self, revision: Option<u64>) -> Result<Status> {
        let revision = revision.unwrap_or(0).to_string();
        let mut words = vec!["status", "--revision", &revision];
        words.extend((!self.is_four()?).then_some("--show-resources"));
        let status: Value = self.json(&words)?;
        let found = status["info"]["resources"]
            .as_object()
            .into_iter()
            .flat_map(|kinds| kinds.values())
            .filter_map(Value::as_array);
        let mut objects = Vec::new();
        for value in found.flatten() {
            // The items of a PodList leave out their kind.
            for mut object in value["items"].as_array().cloned().unwrap_or_else(|| vec![value.clone()]) {
                if object["kind"].is_null() {
                    (object["apiVersion"], object["kind"]) = ("v1".into(), "Pod".into());
                }
                objects.push(Object::from_json(&object)?);
            }
        }
        Ok(Status { objects })
    }

    /// The error for a release that has to exist.
    pub fn not_found(&self) -> Error {
        Error::new(format!("release {} is not found, or is uninstalled", self.release))
            .help("check the name and the namespace; `helm list --all-namespaces` shows what there is")
    }

    /// Helm's answer to `helm WORDS RELEASE --output json`.
    fn json<T: DeserializeOwned>(&self, words: &[&str]) -> Result<T> {
        parse(&self.answer(run(self.command(words).args(["--output", "json"]))?)?)
    }

    fn answer(&self, output: Output) -> Result<Vec<u8>> {
        if output.status.success() {
            return Ok(output.stdout);
        }
        let ReleaseName { namespace, name } = &self.release;
        Err(Error::new(format!("Helm cannot tell the state of release {}", self.release))
            .notes(String::from_utf8_lossy(&output.stderr).lines().last().map(|line| clip(line, 500)))
            .help(format!("make `helm history {name} -n {namespace}` work in this environment")))
    }
}

/// The version of the Helm that is run, without any suffix.
pub(super) fn version() -> Result<semver::Version> {
    let text = String::from_utf8_lossy(&run(program().args(["version", "--short"]))?.stdout).into_owned();
    // Builds from source call themselves `v3.19`.
    let number = text.trim().trim_start_matches('v').split(['+', '-']).next().unwrap_or_default();
    let version = semver::Version::parse(number).or_else(|_| semver::Version::parse(&format!("{number}.0")));
    version.ok().filter(|version| version.major >= 3).ok_or_else(|| not_helm("its version is not known"))
}

fn program() -> Command {
    let mut command =
        Command::new(env::var_os("HELM_BIN").filter(|name| !name.is_empty()).unwrap_or_else(|| OsString::from("helm")));
    command.stdin(Stdio::null());
    command
}

fn run(command: &mut Command) -> Result<Output> {
    command.output().map_err(|error| cannot_run(command, &error))
}

fn cannot_run(command: &Command, error: &std::io::Error) -> Error {
    Error::new(format!("cannot run {}: {error}", command.get_program().display()))
        .help("put helm on the PATH, or name it in HELM_BIN")
}

/// serde's own message could quote a value.
fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|_| not_helm("its answer is not the JSON that was asked for"))
}

fn not_helm(why: &str) -> Error {
    Error::new(format!("cannot work with this Helm: {why}")).help("check that HELM_BIN or `helm` is Helm 3 or 4")
}

impl FromStr for ReleaseName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_name = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphanumeric())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c))
        };
        let parts = text.split_once('/').filter(|(namespace, name)| is_name(namespace) && is_name(name));
        let (namespace, name) = parts.ok_or("expected NAMESPACE/NAME, such as shop/web")?;
        Ok(Self { namespace: namespace.into(), name: name.into() })
    }
}

impl fmt::Display for ReleaseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}
