//! Running the user's `--check`.

use std::io;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use wait_timeout::ChildExt;

use crate::diagnostic::{Error, Result};
use crate::rollout::Script;

/// A shell that runs a check.
pub struct Shell {
    child: Child,
    /// The moving line, which is hidden while the check may write.
    bar: Option<ProgressBar>,
}

/// Starts `script`. Its output goes to stderr.
pub fn start(script: &str, variables: Vec<(String, String)>, bar: &ProgressBar) -> Result<Shell> {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let mut command = Command::new(shell);
    command.args([flag, script]).envs(variables).stdin(Stdio::null()).stdout(io::stderr());
    // A group of its own, so that whatever it has started ends with it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let bar = Some(bar.clone()).filter(|bar| !bar.is_hidden());
    bar.iter().for_each(|bar| bar.set_draw_target(ProgressDrawTarget::hidden()));
    let cannot_run =
        |error| Error::new(format!("cannot run the check with {shell}: {error}")).help("put a shell on the PATH");
    Ok(Shell { child: command.spawn().map_err(cannot_run)?, bar })
}

impl Script for Shell {
    fn wait(&mut self, time: Duration) -> Option<Result<(), String>> {
        Some(match self.child.wait_timeout(time).transpose()? {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(status.to_string()),
            Err(error) => Err(error.to_string()),
        })
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            // It may end by itself at any moment, so failures mean nothing.
            #[cfg(unix)]
            rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.child),
                rustix::process::Signal::KILL,
            )
            .ok();
            self.child.kill().and_then(|()| self.child.wait()).ok();
        }
        self.bar.iter().for_each(|bar| bar.set_draw_target(ProgressDrawTarget::stderr()));
    }
}
