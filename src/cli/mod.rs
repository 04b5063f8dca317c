//! The command line: arguments, files, Helm, colour and exit codes.

mod args;
mod filter;
mod input;
mod messages;
mod options;
mod outcome;
mod output;
mod parse;
mod previous;
mod reports;
mod rollout;
mod settings;
mod text;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;

use crate::config;
use crate::diagnostic::{Log, Result};
use crate::helm::{Relay, plugin};
use crate::process::Guarded;
use args::{Cli, Command};
use filter::Filter;
use input::Input;
use outcome::Outcome;
use parse::Refusal;

/// Runs stackstamp with these arguments, the first of which is the program's name, and with the process's
/// environment and standard streams. It is meant to be all that a process does, and does not free all its memory.
///
/// The exit code is 0 for success, 1 if a report found a difference or a rollout failed, and 2 for an error.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    if let Some(code) = Guarded::serve(&args) {
        return code;
    }
    if let Some(answer) = Relay::serve() {
        // The rollout that started Helm says why there is no answer.
        return ExitCode::from(if answer.and_then(|bytes| io::stdout().write_all(&bytes)).is_ok() { 0 } else { 2 });
    }
    let mut log = Log::default();
    let result = match parse::parse(args, &mut log) {
        Ok(cli) => execute(cli, &mut log),
        Err(Refusal::Help(text)) => output::styled(&text.ansi().to_string()).map(|()| Outcome::Success),
        Err(Refusal::Error(error)) => Err(error),
    };
    let (code, error) = match result {
        Ok(Outcome::Success) => (0, None),
        Ok(Outcome::Difference) => (1, None),
        Ok(Outcome::Failed(error)) => (1, Some(error)),
        Err(error) => (2, Some(error)),
    };
    messages::deliver(&log, error.as_ref());
    ExitCode::from(code)
}

fn execute(cli: Cli, log: &mut Log) -> Result<Outcome> {
    let input = &mut Input::default();
    match cli.command {
        None if cli.source.would_wait(&cli.options, &cli.step) => {
            output::styled(&Cli::command().render_help().ansi().to_string())?
        }
        None => {
            let write = cli.destination.write.as_deref();
            let filter = Filter { options: &cli.options, step: &cli.step, write };
            output::manifests(write, filter.stamp(&cli.source, None, input, log)?)?;
        }
        Some(Command::Build { file, options, step, destination }) => {
            let write = destination.write.as_deref();
            output::manifests(write, Filter { options: &options, step: &step, write }.build(&file, input, log)?)?;
        }
        Some(Command::Rollout(args)) => return rollout::rollout(&args, input, log),
        Some(Command::Promote(args)) => return rollout::promote(&args, input),
        Some(Command::Rollback(args)) => return rollout::rollback(&args, input),
        Some(Command::Status(args)) => rollout::status(&args, input)?,
        Some(Command::Snapshot(args)) => return reports::snapshot(*args, input, log),
        Some(Command::List { file, report }) => reports::list(&file, &report, input, log)?,
        Some(Command::Hash { file, explain, report }) => reports::hash(&file, explain, &report, input, log)?,
        Some(Command::Diff { old, new, ignore, report }) => {
            return reports::diff([&old, &new], ignore, &report, input, log);
        }
        Some(Command::Drift { desired, live, release, ignore, report }) => {
            return reports::drift(desired.zip(live), release, ignore, &report, input, log);
        }
        Some(Command::InstallPlugin) => {
            output::write(None, format!("Installed the plugin in {}\n", plugin::install()?.display()))?
        }
        Some(Command::Schema) => output::write(None, format!("{:#}\n", config::schema()))?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "stackstamp", &mut script);
            output::write(None, String::from_utf8_lossy(&script))?;
        }
    }
    Ok(Outcome::Success)
}
