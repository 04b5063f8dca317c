//! Asking Helm for the manifest of a release.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::sync::Arc;
use std::{env, fmt};

use serde::Deserialize;

use super::Caller;
use crate::diagnostic::{Error, Result, clip};
use crate::yaml::File;

/// A release, by namespace and name.
#[derive(Debug, Clone)]
pub struct Release {
    namespace: String,
    name: String,
}

#[derive(Deserialize)]
struct Revision {
    revision: u64,
    status: String,
}

impl Release {
    /// The manifest of the newest deployed revision. `helm get manifest` alone would give a failed or an uninstalled one.
    pub fn manifest(&self, has_traffic: bool) -> Result<Option<Arc<File>>> {
        let Some(history) = self.ask(&["history", "--output", "json"])? else { return Ok(None) };
        let unreadable = |error| {
            Error::new(format!("cannot read Helm's history of {self}: {error}"))
                .help("check that HELM_BIN or `helm` is Helm 3 or 4")
        };
        let history: Vec<Revision> = serde_json::from_slice(&history).map_err(unreadable)?;
        let deployed =
            history.iter().filter(|revision| revision.status == "deployed").map(|revision| revision.revision).max();
        let last = history.iter().max_by_key(|revision| revision.revision);
        let Some((deployed, last)) = deployed.zip(last.filter(|last| last.status != "uninstalled")) else {
            return Ok(None);
        };
        if last.revision > deployed && !has_traffic {
            let (revision, status) = (last.revision, clip(&last.status, 63));
            let help = format!(
                "say who is to have it with --traffic, or run `helm rollback {} {deployed} -n {}`",
                self.name, self.namespace
            );
            return Err(Error::new(format!(
                "revision {revision} of {self} is {status}, so it is not known which stack has the traffic"
            ))
            .help(help));
        }
        let manifest = self.ask(&["get", "manifest", "--revision", &deployed.to_string()])?;
        manifest
            .map(|bytes| {
                File::decode(&format!("<release {self}, revision {deployed}>"), without_made_up_sources(&bytes))
            })
            .transpose()
    }

    /// Helm's answer, or nothing if it does not know the release.
    fn ask(&self, words: &[&str]) -> Result<Option<Vec<u8>>> {
        let program = env::var_os("HELM_BIN").filter(|name| !name.is_empty()).unwrap_or_else(|| OsString::from("helm"));
        let mut command = Command::new(&program);
        command.args(words).args([&self.name, "--namespace", &self.namespace]).stdin(Stdio::null());
        command.args(Caller::find().map(|caller| caller.cluster_options()).unwrap_or_default());
        let output = command.output().map_err(|error| {
            Error::new(format!("cannot run {}: {error}", program.display()))
                .help("put helm on the PATH or name it in HELM_BIN, or use --previous")
        })?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        match output.status.success() {
            true => Ok(Some(output.stdout)),
            false if complaint.contains("release: not found") => Ok(None),
            false => Err(Error::new(format!("Helm cannot tell the state of release {self}"))
                .notes(complaint.lines().last().map(str::to_owned))
                .help(format!("make `helm history {} -n {}` work in this environment", self.name, self.namespace))),
        }
    }
}

/// Helm 4 puts such a comment above each carried object on every upgrade, and they would pile up.
fn without_made_up_sources(manifest: &[u8]) -> Vec<u8> {
    let mut is_after_separator = false;
    let is_wanted = |line: &&[u8]| {
        let is_first = std::mem::replace(&mut is_after_separator, *line == b"---\n");
        !(is_first && line.starts_with(b"# Source: generated-by-postrender-"))
    };
    manifest.split_inclusive(|byte| *byte == b'\n').filter(is_wanted).collect::<Vec<_>>().concat()
}

impl FromStr for Release {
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

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}
