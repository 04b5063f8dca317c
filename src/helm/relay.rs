//! This very process as the post-renderer of a first install.
//!
//! Helm starts stackstamp a second time, as a relay: that hands the render over in a private folder, and waits for the
//! answer. So there are no options to pass on, and no message is lost to Helm.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use super::plugin;
use crate::diagnostic::Result;
use crate::process::{no_room, this_program};

/// Names the folder, and makes stackstamp a relay.
const FOLDER: &str = "STACKSTAMP_RELAY";
const PLUGIN: &str = "stackstamp-relay";

/// The way to one run of Helm.
pub struct Relay {
    /// The relay waits for this lock, so it also wakes if this process is killed.
    turn: Option<File>,
    folder: PathBuf,
}

impl Relay {
    /// Makes the relay the post-renderer of `helm`. `folder` is private to this run, and Helm 4 comes with its `environment`.
    pub fn prepare(helm: &mut Command, folder: &Path, environment: Option<&BTreeMap<String, String>>) -> Result<Self> {
        helm.env(FOLDER, folder).arg("--post-renderer");
        match environment {
            Some(environment) => add_plugin(helm, folder, environment).map_err(no_room)?,
            None => drop(helm.arg(this_program().map_err(no_room)?)),
        }
        let turn = File::create(folder.join("turn")).and_then(|turn| turn.lock().map(|()| turn)).map_err(no_room)?;
        Ok(Self { turn: Some(turn), folder: folder.into() })
    }

    /// The render, once Helm has sent it.
    pub fn render(&self) -> Option<Vec<u8>> {
        take(&self.folder.join("render")).ok()
    }

    /// Gives Helm its manifest.
    pub fn answer(&mut self, manifest: &str) -> Result<()> {
        put(&self.folder.join("answer"), manifest.as_bytes()).map_err(no_room)?;
        self.turn = None;
        Ok(())
    }

    /// If this process was started as a relay: passes stdin on, and returns the answer.
    pub fn serve() -> Option<io::Result<Vec<u8>>> {
        let folder = PathBuf::from(env::var_os(FOLDER)?);
        let exchange = || {
            let turn = File::open(folder.join("turn"))?;
            let mut render = Vec::new();
            io::Read::read_to_end(&mut io::stdin(), &mut render)?;
            put(&folder.join("render"), &render)?;
            turn.lock()?;
            take(&folder.join("answer"))
        };
        Some(exchange())
    }
}

/// Writes a file that appears whole or not at all.
fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes).and_then(|()| fs::rename(partial, path))
}

fn take(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path).and_then(|bytes| fs::remove_file(path).map(|()| bytes))
}

/// Helm 4 runs only plugins as post-renderers.
fn add_plugin(helm: &mut Command, folder: &Path, environment: &BTreeMap<String, String>) -> io::Result<()> {
    let plugins = folder.join("plugins");
    // Helm splits a command at spaces before it expands variables in it.
    plugin::write(&plugins.join(PLUGIN), PLUGIN, "${STACKSTAMP_RELAY_PROGRAM}")?;
    // The user's own plugins may be what fetches the chart or the values, and Helm finds those only if all are in one folder.
    let own_folders = environment.get("HELM_PLUGINS").into_iter().flat_map(env::split_paths);
    for own in own_folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten() {
        #[cfg(unix)]
        use std::os::unix::fs::symlink;
        #[cfg(windows)]
        use std::os::windows::fs::symlink_dir as symlink;
        // Of two plugins with one name the first counts.
        symlink(std::path::absolute(own.path())?, plugins.join(own.file_name())).ok();
    }
    // To run any plugin Helm creates a folder in its cache, which may not be writable. Its charts stay where they are.
    helm.envs(
        ["HELM_REPOSITORY_CACHE", "HELM_CONTENT_CACHE"]
            .into_iter()
            .filter_map(|name| Some((name, environment.get(name)?))),
    );
    helm.env("HELM_CACHE_HOME", folder.join("cache")).env("HELM_PLUGINS", plugins);
    helm.arg(PLUGIN).env("STACKSTAMP_RELAY_PROGRAM", this_program()?);
    Ok(())
}
