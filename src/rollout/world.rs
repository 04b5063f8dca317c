//! All that a rollout touches: the cluster, the release's owner, and the machine that the command runs on.

use std::time::Duration;

use super::cluster::{Cluster, Failure};
use super::event::Event;
use super::halt::Halt;
use super::owner::Owner;
use crate::diagnostic::Result;
use crate::kube::Object;

/// The machine that a command runs on.
pub trait Host {
    /// The time by a steady clock. It means nothing to another command.
    fn now(&self) -> Duration;
    /// Waits.
    fn sleep(&self, time: Duration);
    /// Whether SIGINT or SIGTERM has come.
    fn is_interrupted(&self) -> bool;
    /// A name for this run of a command that no other run has.
    fn name(&self) -> String;
    /// The date and the time, for people to read.
    fn date(&self) -> String;
    /// Tells the user what happens.
    fn tell(&self, event: Event);
    /// Keeps the values of the Secrets among `objects` out of all that is told.
    fn hide(&self, objects: &[Object]);
    /// Starts a shell command with these further variables.
    fn start_check(&self, script: &str, variables: Vec<(String, String)>) -> Result<Box<dyn Script + '_>>;
}

/// A running `--check`. Dropping it ends the command.
pub trait Script {
    /// Waits up to `time` for its end. If it has failed, the text says how.
    fn wait(&mut self, time: Duration) -> Option<Result<(), String>>;
}

/// One release, and the ways to it.
#[derive(Clone, Copy)]
pub struct World<'a> {
    /// The cluster.
    pub cluster: &'a dyn Cluster,
    /// The release's owner.
    pub owner: &'a dyn Owner,
    /// This machine.
    pub host: &'a dyn Host,
    /// The release's name.
    pub name: &'a str,
    /// Its namespace.
    pub namespace: &'a str,
    /// The words that name the release and its cluster in a command that is advised, such as `web -n shop`.
    pub words: &'a str,
}

/// How long a cluster that cannot be reached is tried, while nothing has been changed.
pub const FIRST_PATIENCE: Duration = Duration::from_secs(10);

/// Tries `work` until it succeeds, for up to `patience`.
pub fn retry<T>(host: &dyn Host, patience: Duration, mut work: impl FnMut() -> Result<T, Halt>) -> Result<T> {
    let mut failing_since = None;
    loop {
        match work() {
            Err(Halt::Away(why)) if host.now() < *failing_since.get_or_insert(host.now()) + patience => {
                host.tell(Event::Doing { what: format!("trying again: {why}"), detail: String::new() });
                host.sleep(Duration::from_millis(500));
            }
            result => return Ok(result?),
        }
    }
}

impl World<'_> {
    /// [`retry`] before anything has been changed.
    pub(super) fn retry<T>(&self, work: impl FnMut() -> Result<T, Halt>) -> Result<T> {
        retry(self.host, FIRST_PATIENCE, work)
    }

    /// The same for one request.
    pub(super) fn ask<T>(&self, request: impl Fn(&dyn Cluster) -> Result<T, Failure>) -> Result<T> {
        self.retry(|| Ok(request(self.cluster)?))
    }

    /// Waits for a moment, and says whether to go on waiting.
    pub(super) fn wait_a_moment(&self) -> bool {
        self.host.sleep(Duration::from_millis(20));
        !self.host.is_interrupted()
    }

    /// `stackstamp VERB` for this release, in backquotes.
    pub(super) fn command(&self, verb: &str) -> String {
        format!("`stackstamp {verb} {}`", self.words)
    }

    /// Says what is going on, until something else is.
    pub(super) fn doing(&self, what: impl Into<String>) {
        self.host.tell(Event::Doing { what: what.into(), detail: String::new() });
    }

    /// Says what has happened.
    pub(super) fn say(&self, text: impl Into<String>) {
        self.host.tell(Event::Said(text.into()));
    }
}
