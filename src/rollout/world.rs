//! All that a rollout touches: the cluster, the release's owner, and the machine that the command runs on.

use std::any::Any;
use std::time::Duration;

use serde_json::Value;

use super::event::Event;
use super::key::Key;
use super::record::Applier;
use crate::diagnostic::{Error, Result};
use crate::kube::Object;

/// The Kubernetes API.
pub trait Cluster {
    /// The object, if it exists.
    fn get(&self, key: &Key) -> Result<Option<Value>, Failure>;
    /// The objects with the kind and the namespace of `like` that match a label selector.
    fn list(&self, like: &Key, labels: &str) -> Result<Vec<Value>, Failure>;
    /// Creates an object as the field manager `manager`, and returns it as it is stored.
    fn create(&self, key: &Key, object: &Value, manager: &str) -> Result<Value, Failure>;
    /// Changes an object, and returns it as it is stored.
    fn patch(&self, key: &Key, patch: Patch, body: &Value) -> Result<Value, Failure>;
    /// Deletes an object, if it exists.
    fn delete(&self, key: &Key) -> Result<(), Failure>;
    /// Whether the user may do `verb` to objects like this one.
    fn may(&self, verb: &str, like: &Key) -> Result<bool, Failure>;
    /// Starts to watch the Jobs of a namespace, since one can end and be removed between two looks.
    fn watch_jobs(&self, namespace: &str) -> Result<(), Failure>;
    /// The last state in which that watch has seen a Job.
    fn last_seen(&self, job: &Key) -> Option<Value>;
    /// The last `lines` of a container's log, or of its `previous` run.
    fn logs(&self, pod: &Key, container: &str, previous: bool, lines: u32) -> Result<String, Failure>;
    /// What a pod answers to a GET of `path` on `port`.
    fn fetch(&self, pod: &Key, port: u16, path: &str) -> Result<String, Failure>;
    /// Listens on a loopback port, and forwards its connections to these pods' ports in turn.
    fn forward(&self, targets: Vec<(Key, u16)>) -> Result<Forward, Failure>;
}

/// The ways to change an object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patch {
    /// A merge patch, as the field manager `stackstamp`.
    Merge,
    /// The same, but only to see whether the API server would take it.
    DryRun,
    /// A server-side apply of the whole object, as the field manager `helm`.
    ApplyAsHelm,
}

/// A forwarded port.
pub struct Forward {
    /// The port on 127.0.0.1.
    pub port: u16,
    /// Closes it when it is dropped.
    pub _guard: Box<dyn Any>,
}

/// A request that did not succeed.
#[derive(Debug, Clone)]
pub struct Failure {
    /// The HTTP status; zero if there was no answer.
    pub code: u16,
    /// What went wrong.
    pub message: String,
}

/// The program that applies a release: Helm or kubectl.
pub trait Owner {
    /// Which one it is.
    fn applier(&self) -> Applier;
    /// The release's newest revision; nothing if it is not installed. kubectl's releases are always at revision 0.
    fn head(&self) -> Result<Option<Head>, Halt>;
    /// The number that a first install gets.
    fn first_number(&self) -> Result<u64, Halt>;
    /// The manifest of a revision, if that is still kept.
    fn manifest(&self, revision: u64) -> Result<Option<Vec<u8>>, Halt>;
    /// Whether it is server-side apply that writes the revision after `head`.
    fn is_server_side(&self, head: Option<&Head>) -> Result<bool, Halt>;
    /// Whether a revision has hooks that run after its objects are applied.
    fn has_post_hooks(&self, revision: u64) -> Result<bool, Halt>;
    /// Starts to make the revision with this `number`.
    fn begin(&self, source: Source, number: u64, description: &str) -> Result<Box<dyn Run + '_>, Halt>;
    /// Marks a pending revision as failed. Whoever was making it has ended.
    fn abandon(&self, revision: u64) -> Result<(), Halt>;
}

/// A release's newest revision.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Head {
    /// Its number.
    pub number: u64,
    /// `deployed`, `failed`, `pending-upgrade` and so on.
    pub status: String,
    /// Whether a rollout has made it.
    pub is_ours: bool,
    /// Whether any revision is deployed. None is after a rollback that has failed.
    pub has_deployed: bool,
    /// The revisions that were applied in full, oldest first.
    pub applied: Vec<u64>,
    /// The owner references by which an object goes when the release does.
    pub owners: Vec<Value>,
}

impl Head {
    /// The last revision that is known to have been applied in full, or else this one.
    pub fn base(&self) -> u64 {
        self.applied.last().copied().unwrap_or(self.number)
    }

    /// Whether it was applied in full.
    pub fn is_deployed(&self) -> bool {
        self.status == "deployed"
    }

    /// Whether it is being made, or whoever made it was killed.
    pub fn is_pending(&self) -> bool {
        self.status.starts_with("pending")
    }
}

/// What a new revision is made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The chart and the values of the command line. Its hooks run.
    Render,
    /// The same, but nothing is stored or applied.
    DryRun,
    /// The chart's name and the values of this revision. No hook runs.
    Revision(u64),
    /// The same, for the revision that ends a rollout. Only here may kubectl prune.
    Last(u64),
}

/// A run of the owner's program. Dropping it ends that program.
pub trait Run {
    /// How far it has come.
    fn poll(&mut self) -> Result<Progress>;
    /// Gives it the manifest to apply.
    fn answer(&mut self, manifest: &str) -> Result<()>;
}

/// How far a [`Run`] has come.
pub enum Progress {
    /// It is at work.
    Busy,
    /// It has rendered this, and waits for the answer.
    Rendered(Vec<u8>),
    /// It has succeeded.
    Done,
    /// It has failed, with these last words.
    Failed(String),
}

/// The machine that a command runs on.
pub trait Host {
    /// The time since 1970.
    fn now(&self) -> Duration;
    /// Waits.
    fn sleep(&self, time: Duration);
    /// Whether SIGINT or SIGTERM has come.
    fn is_interrupted(&self) -> bool;
    /// A name for this run of a command that no other run has.
    fn name(&self) -> String;
    /// Tells the user what happens.
    fn tell(&self, event: Event);
    /// Keeps the values of the Secrets among `objects` out of all that is told.
    fn hide(&self, objects: &[Object]);
    /// Starts a shell command with these further variables.
    fn start_check(&self, script: &str, variables: Vec<(String, String)>) -> Result<Box<dyn Check + '_>>;
}

/// A running `--check`. Dropping it ends the command.
pub trait Check {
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

/// Why something could not be done.
#[derive(Debug)]
pub enum Halt {
    /// It may work on the next try.
    Away(String),
    /// It will not.
    Error(Error),
}

/// How long a cluster that cannot be reached is tried, while nothing has been changed.
pub const FIRST_PATIENCE: Duration = Duration::from_secs(10);

/// Tries `work` until it succeeds, for up to `patience`.
pub fn retry<T>(host: &dyn Host, patience: Duration, mut work: impl FnMut() -> Result<T, Halt>) -> Result<T> {
    let start = host.now();
    loop {
        match work() {
            Err(Halt::Away(why)) if host.now() < start + patience => {
                host.tell(Event::Retrying(why));
                host.sleep(Duration::from_millis(500));
            }
            result => return Ok(result?),
        }
    }
}

impl World<'_> {
    /// [`retry`] on this machine.
    pub(super) fn retry<T>(&self, patience: Duration, work: impl FnMut() -> Result<T, Halt>) -> Result<T> {
        retry(self.host, patience, work)
    }

    /// `stackstamp VERB` for this release, in backquotes.
    pub(super) fn command(&self, verb: &str) -> String {
        format!("`stackstamp {verb} {}`", self.words)
    }
}

impl From<Failure> for Halt {
    fn from(Failure { code, message }: Failure) -> Self {
        let help = match code {
            0 | 408 | 409 | 429 | 500.. => return Self::Away(message),
            401 => "check the credentials in the kubeconfig, or those given as flags",
            403 => "a rollout needs the rights of the `edit` role in the release's namespace",
            _ => "remove the cause, and run the command again",
        };
        Self::Error(Error::new(format!("the API server refuses: {message}")).help(help))
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Away(why) => Self::new(format!("gave up after several tries: {why}"))
                .help("check that the cluster can be reached, and run the command again"),
            Halt::Error(error) => error,
        }
    }
}
