//! The program as its users run it, with nothing but itself.

#[path = "../common/mod.rs"]
mod common;

mod adding;
mod arguments;
mod chart;
mod connection;
mod docs;
mod faults;
mod files;
mod fixtures;
mod imports;
mod input;
mod life_cycle;
mod metadata;
mod patches;
mod project;
mod reports;
mod secrets;
mod sequences;
mod shares;
mod side_by_side;
mod snapshot;
mod stack;
mod stored;
mod traffic;

use common::{Dir, Run};

/// Runs stackstamp where there are no files.
fn run(line: &str, stdin: impl AsRef<[u8]>) -> Run {
    Dir::new().run(line, stdin)
}

impl Run {
    /// Its message, if it refused as every error must: exit code 2, and nothing on stdout.
    #[track_caller]
    fn refused(self) -> String {
        assert_eq!((self.code, self.stdout.as_str()), (Some(2), ""), "{}", self.stderr);
        assert!(self.stderr.len() < 8000, "a message of {} bytes", self.stderr.len());
        self.stderr
    }
}

/// The messages of several refusals under their titles, for one snapshot.
fn transcript<'a>(refusals: impl IntoIterator<Item = (&'a str, Run)>) -> String {
    refusals.into_iter().map(|(title, run)| format!("## {title}\n{}\n", run.refused())).collect()
}
