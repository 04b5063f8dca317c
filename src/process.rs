//! Running a program that cannot outlive this process, even after SIGKILL.
//!
//! stackstamp starts itself a second time, as a guard. The guard starts the program, and kills it as soon as it can
//! take a file lock that this process holds.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;
use std::{env, thread};

use tempfile::TempDir;

use crate::diagnostic::{Error, Result};

/// Names the folder, and makes stackstamp a guard.
const FOLDER: &str = "STACKSTAMP_GUARD";
const ALIVE: &str = "alive";

/// How long a program has to end by itself.
#[cfg(unix)]
const GRACE: Duration = Duration::from_secs(3);

/// A folder that only this user can read. It goes when this is dropped, or with the guard.
pub fn private_folder() -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("stackstamp-").tempdir().map_err(no_room)
}

/// The error for a temporary file that cannot be written.
pub fn no_room(error: io::Error) -> Error {
    Error::new(format!("cannot write to {}: {error}", env::temp_dir().display()))
        .help("set TMPDIR to a folder that can be written")
}

/// The path of this program. It is asked for once, since Linux gives another after the file has been replaced.
pub fn this_program() -> io::Result<&'static Path> {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    if let Some(known) = PATH.get() {
        return Ok(known);
    }
    let present = env::current_exe()?;
    Ok(PATH.get_or_init(|| present))
}

/// A running program. Dropping this kills it.
pub struct Guarded {
    guard: Child,
    alive: Option<File>,
    stdout: File,
    stderr: File,
}

impl Guarded {
    /// Starts the program of `command`, with its arguments and variables. `folder` is a [`private_folder`].
    /// Without a `stdin` it has nothing to do with the terminal, whose Ctrl-C then does not reach it.
    pub fn start(command: &Command, stdin: Option<Stdio>, folder: &Path) -> Result<Self> {
        let start = || {
            let (alive, stderr) = (File::create(folder.join(ALIVE))?, tempfile::tempfile_in(folder)?);
            let stdout = tempfile::tempfile_in(folder)?;
            alive.lock()?;
            let mut guard = Command::new(this_program()?);
            guard.arg(command.get_program()).args(command.get_args()).env(FOLDER, folder);
            for (name, value) in command.get_envs() {
                match value {
                    Some(value) => guard.env(name, value),
                    None => guard.env_remove(name),
                };
            }
            #[cfg(unix)]
            if stdin.is_none() {
                std::os::unix::process::CommandExt::process_group(&mut guard, 0);
            }
            guard.stdin(stdin.unwrap_or(Stdio::null())).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
            Ok(Self { guard: guard.spawn()?, alive: Some(alive), stdout, stderr })
        };
        start()
            .map_err(|error: io::Error| Error::new(format!("cannot run {}: {error}", command.get_program().display())))
    }

    /// Nothing while it runs. Then what it wrote to stdout or, if it has failed, to stderr.
    pub fn ended(&mut self) -> Option<Result<Vec<u8>, String>> {
        let read = |file: &mut File| {
            let mut bytes = Vec::new();
            file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map(|_| bytes).map_err(|error| error.to_string())
        };
        Some(match self.guard.try_wait().transpose()? {
            Ok(status) if status.success() => read(&mut self.stdout),
            _ => read(&mut self.stderr).and_then(|bytes| Err(String::from_utf8_lossy(&bytes).into())),
        })
    }

    /// If this process was started as a guard: runs the program that its arguments name.
    pub fn serve(args: &[OsString]) -> Option<ExitCode> {
        let folder = PathBuf::from(env::var_os(FOLDER)?);
        let (program, args) = args.get(1..)?.split_first()?;
        // Ctrl-C reaches the whole process group, and the guard has to outlast the program.
        ctrlc::set_handler(|| {}).ok();
        let guard = || {
            let alive = File::open(folder.join(ALIVE))?;
            let mut child = Command::new(program).args(args).env_remove(FOLDER).spawn()?;
            let (sender, orphaned) = mpsc::channel();
            thread::spawn(move || sender.send(alive.lock()));
            while orphaned.recv_timeout(Duration::from_millis(5)).is_err() {
                if let Some(status) = child.try_wait()? {
                    return Ok(status.success());
                }
            }
            // Helm then marks its revision as failed. Left pending, that would stop every plain upgrade.
            #[cfg(unix)]
            if rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::TERM)
                .is_ok()
            {
                wait_timeout::ChildExt::wait_timeout(&mut child, GRACE)?;
            }
            child.kill().and_then(|()| child.wait())?;
            fs::remove_dir_all(&folder).map(|()| false)
        };
        let has_succeeded = guard().unwrap_or_else(|error: io::Error| {
            eprintln!("cannot run {}: {error}", program.display());
            false
        });
        Some(if has_succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        self.alive = None;
        self.guard.wait().ok();
    }
}

/// The last words of a program that has failed, on one line. They can quote a Secret as the cluster has it, with values
/// that no manifest of ours holds, so whatever is quoted of an object is left out.
pub fn last_words(stderr: &str) -> String {
    let text = stderr.rsplit_once("Error: ").map_or(stderr, |(_, error)| error);
    let mut text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let start = [text.find('{'), text.find("map[")].into_iter().flatten().min();
    if let Some((start, end)) =
        start.zip(text.rfind(['}', ']'])).filter(|(start, end)| start < end && text.to_lowercase().contains("secret"))
    {
        text.replace_range(start..=end, "(hidden)");
    }
    if text.is_empty() { "it failed with no output".into() } else { text }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_quoted_secret_is_left_out() {
        let stderr = r#"Error: UPGRADE FAILED: cannot patch "s" with kind Secret:  "" is invalid: patch: Invalid value: "{\"data\":{\"theirs\":\"aHVudGVyMg==\"}}": illegal base64"#;
        let expected = r#"UPGRADE FAILED: cannot patch "s" with kind Secret: "" is invalid: patch: Invalid value: "(hidden)": illegal base64"#;
        assert_eq!(super::last_words(stderr), expected);
        assert_eq!(super::last_words("Error: ports[0] is {x}\n"), "ports[0] is {x}");
    }
}
