//! Reading files, folders and stdin, within the size limit.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use crate::config::{self, Settings};
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{Stream, describe};
use crate::yaml::{File, MAX_BYTES};

/// What one run has read so far.
#[derive(Default)]
pub struct Input {
    has_read_stdin: bool,
    /// Held until the run ends.
    lock: Option<fs::File>,
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether there is certainly no such file, as against one that cannot be read.
pub fn is_missing(path: &Path) -> bool {
    !is_dash(path) && path.try_exists().is_ok_and(|exists| !exists)
}

impl Input {
    /// The objects in `paths`: files, folders, or `-`.
    pub fn stream(&mut self, paths: &[impl AsRef<Path>], log: &mut Log) -> Result<Stream> {
        let mut names = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            if !is_dash(path) && path.is_dir() {
                let before = names.len();
                list(path, &mut names)?;
                if names.len() == before {
                    return Err(Error::new(format!("{} holds no .yaml, .yml or .json file", path.display()))
                        .help("check the path"));
                }
            } else {
                names.push(path.to_owned());
            }
        }
        let mut room = MAX_BYTES;
        let files = names.iter().map(|name| self.file(name, &mut room)).collect::<Result<Vec<_>>>()?;
        Stream::read(&files, log)
    }

    /// Waits for other runs that read and replace the file at `path`, so that neither loses the other's change.
    /// The lock is on the folder, since the file itself is replaced. Windows cannot open one.
    pub fn lock(&mut self, path: &Path) -> Result<()> {
        let path = super::output::follow_links(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
        if cfg!(unix) && folder.is_dir() {
            let locked = fs::File::open(folder).and_then(|folder| folder.lock().map(|()| folder));
            let help = "write to another file, and rename that";
            self.lock = Some(
                locked.map_err(|error| Error::new(format!("cannot lock {}: {error}", folder.display())).help(help))?,
            );
        }
        Ok(())
    }

    /// The settings in a project file; the defaults without one.
    pub fn project(&mut self, path: Option<&Path>) -> Result<Settings> {
        let Some(path) = path else { return config::load(Vec::new()) };
        config::load(describe::read(&[self.file(path, &mut { MAX_BYTES })?])?)
    }

    fn file(&mut self, path: &Path, room: &mut usize) -> Result<Arc<File>> {
        let name = if is_dash(path) { "<stdin>".into() } else { path.display().to_string() };
        let bytes = if !is_dash(path) {
            fs::File::open(path).and_then(|file| read(&file, file.metadata()?.len(), *room))
        } else if std::mem::replace(&mut self.has_read_stdin, true) {
            return Err(Error::new("two inputs are to be read from stdin").help("name a file for one of them"));
        } else if io::stdin().is_terminal() {
            return Err(Error::new("nothing is piped in").help("pipe manifests to stdin, or name a file"));
        } else {
            read(io::stdin().lock(), stdin_size(), *room)
        };
        let bytes = bytes.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                Error::new("the input is larger than 512 MiB").help("split it into smaller streams")
            }
            _ => unreadable(&name, &error),
        })?;
        *room -= bytes.len();
        File::decode(&name, bytes)
    }
}

/// Reads at most `limit` bytes, and never holds more memory than that. `size` is what to expect, if known.
fn read(mut reader: impl Read, size: u64, limit: usize) -> io::Result<Vec<u8>> {
    const BLOCK: usize = 1 << 20;
    let size = usize::try_from(size).ok().filter(|size| *size <= limit).ok_or(io::ErrorKind::FileTooLarge)?;
    // Blocks, since a vector that doubles needs three times its content while it moves.
    let (mut blocks, mut total) = (Vec::new(), 0);
    loop {
        let (mut block, wanted) = (Vec::new(), if total == 0 && size > 0 { size + 1 } else { BLOCK });
        block.try_reserve_exact(wanted)?;
        let length = reader.by_ref().take(wanted as u64).read_to_end(&mut block)?;
        total += length;
        blocks.push(block);
        if total > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        if length < wanted {
            break;
        }
    }
    let mut blocks = blocks.into_iter();
    let mut bytes = blocks.next().unwrap_or_default();
    bytes.try_reserve_exact(total - bytes.len())?;
    blocks.for_each(|block| bytes.extend_from_slice(&block));
    Ok(bytes)
}

/// The size of stdin if it is a file, and else zero.
fn stdin_size() -> u64 {
    fs::metadata("/dev/stdin").ok().filter(fs::Metadata::is_file).map_or(0, |metadata| metadata.len())
}

/// The manifests in `folder` and below it, in name order. Hidden ones and links to folders are passed over.
fn list(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_manifest =
        |extension: &OsStr| ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|error| unreadable(&folder.display().to_string(), &error.into()))?;
        if entry.depth() > 0 && !entry.file_type().is_dir() && entry.path().extension().is_some_and(is_manifest) {
            found.push(entry.into_path());
        }
    }
    Ok(())
}

fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::new(format!("cannot read {name}: {error}")).help("check the path and its permissions")
}
