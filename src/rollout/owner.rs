//! The program that applies a release: Helm or kubectl. Nothing else in a rollout asks which.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::halt::Halt;
use super::key::Key;
use super::manifest::Manifest;
use super::revision::Revision;
use crate::diagnostic::{Error, Result};
use crate::kube::Object;

/// The program that applies a release.
pub trait Owner {
    /// Which one it is, for a later command to find.
    fn applier(&self) -> Applier;
    /// Where the release's revisions are.
    fn shelf(&self) -> Shelf;
    /// How it writes the objects of `revision`.
    fn manager(&self, revision: &Revision) -> Manager;
    /// Whether the application is in the cluster, although the release has no revision.
    fn has_objects(&self) -> Result<bool, Halt>;
    /// What the command line asks for, as it would be stored. Nothing is changed.
    fn render(&self, attend: Attend) -> Result<Revision, Stop>;
    /// Installs the release as revision `number`. `stamp` is given the render, and returns the manifest.
    fn install(&self, number: u64, stamp: Stamp, attend: Attend) -> Result<(), Stop>;
    /// What it has applied last, which is the revision `last` unless it keeps none of its own. `next` is to follow.
    fn applied(&self, last: Option<Revision>, next: &Manifest) -> Result<Revision, Halt>;
    /// Applies some objects, and runs some hooks.
    fn apply(&self, application: &Application, attend: Attend) -> Result<(), Stop>;
}

/// Is called again and again while the owner's program runs, and waits a moment. False ends that program.
pub type Attend<'a> = &'a mut dyn FnMut() -> bool;

/// Makes a manifest of a render.
pub type Stamp<'a> = &'a mut dyn FnMut(Vec<u8>) -> Result<String>;

/// Why the owner's program has not succeeded.
#[derive(Debug)]
pub enum Stop {
    /// It has failed, with these last words.
    Failed(String),
    /// The same, where a hook is the cause.
    Hook(String),
    /// It was ended.
    Ended,
    /// It could not be run.
    Halt(Halt),
}

impl<T: Into<Halt>> From<T> for Stop {
    fn from(halt: T) -> Self {
        Self::Halt(halt.into())
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Failed(why) | Stop::Hook(why) => Self::new(why),
            Stop::Ended => Self::new("interrupted"),
            Stop::Halt(halt) => halt.into(),
        }
    }
}

/// Who applies a release.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Applier {
    /// Helm.
    #[default]
    Helm,
    /// `kubectl apply`, with these flags.
    Kubectl(Vec<String>),
}

/// Where a release's revisions are.
#[derive(Debug, Clone, Copy)]
pub struct Shelf {
    /// The kind of the objects that hold them.
    pub kind: &'static str,
    /// Whether the owner itself reads them. Otherwise they are only the rollouts' own, and go with the record.
    pub is_the_owners: bool,
}

/// How the owner writes objects.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Manager {
    /// Its name as a field manager.
    pub name: String,
    /// Whether it uses server-side apply.
    pub is_server_side: bool,
    /// The labels and annotations without which it would not touch an object, as a patch.
    pub marks: Value,
    /// Whether it deletes what a new manifest lacks, and so has to be given the whole release.
    pub tracks_objects: bool,
    /// Whether it deletes that at least in its last run, as `kubectl apply --prune` does.
    pub prunes: bool,
}

/// One run of the owner's program.
pub struct Application<'a> {
    /// What it is for.
    pub purpose: Purpose,
    /// The objects to write.
    pub written: Vec<Object>,
    /// The release's other objects, as the cluster has them.
    pub held: Vec<Object>,
    /// The objects to delete, for an owner that does not track them.
    pub removed: Vec<Key>,
    /// The hooks to run.
    pub hooks: Vec<Object>,
    /// The revision whose chart and values the run is to have, if it stores any.
    pub like: &'a Revision,
    /// The revision that is being rolled out.
    pub new: &'a Revision,
    /// The number that such a revision has to get.
    pub number: u64,
    /// How long a hook may take.
    pub timeout: Duration,
}

/// What a run of the owner's program is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To see whether the last one would work.
    DryRun,
    /// It applies a part of a version.
    Step,
    /// It applies all of a version, and ends the rollout.
    Last,
}
