//! This program as a plugin, which is the only kind of post-renderer that Helm 4 runs.

#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde_json::json;

use super::client::{self, Helm};
use crate::diagnostic::{Error, Result};

const NAME: &str = "stackstamp";

/// Writes the `plugin.yaml` of a post-renderer with this `name` into `folder`.
pub(super) fn write(folder: &Path, name: &str, command: &str) -> io::Result<()> {
    let runtime = json!({"platformCommand": [{"command": command}]});
    let manifest = json!({"apiVersion": "v1", "type": "postrenderer/v1", "name": name, "version": env!("CARGO_PKG_VERSION"), "runtime": "subprocess", "runtimeConfig": runtime});
    fs::create_dir_all(folder)?;
    fs::write(folder.join("plugin.yaml"), manifest.to_string())
}

/// Installs a plugin that links to this program, and so follows its upgrades. Returns its folder.
pub fn install() -> Result<PathBuf> {
    if client::version()?.major < 4 {
        return Err(Error::new("Helm 3 needs no plugin, and cannot load this one")
            .help("it finds `--post-renderer stackstamp` on the PATH; or name Helm 4 in HELM_BIN"));
    }
    let plugins = Helm::environment()?.get("HELM_PLUGINS").and_then(|all| env::split_paths(all).next());
    let folder = plugins.ok_or_else(|| Error::new("`helm env` names no folder for plugins"))?.join(NAME);
    let file = format!("{NAME}{}", env::consts::EXE_SUFFIX);
    let link = folder.join(&file);
    if folder.exists() && !link.is_symlink() {
        return Err(Error::new(format!("{} holds a plugin that was installed in another way", folder.display()))
            .help("keep it, or run `helm plugin uninstall stackstamp` first"));
    }
    let install = || {
        write(&folder, NAME, &format!("${{HELM_PLUGIN_DIR}}/{file}"))?;
        if link.is_symlink() {
            fs::remove_file(&link)?;
        }
        symlink(env::current_exe()?, &link)
    };
    install().map_err(|error| Error::new(format!("cannot write to {}: {error}", folder.display())))?;
    Ok(folder)
}
