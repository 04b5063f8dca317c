//! The settings of one run.

use super::origin::Origin;
use super::pace::Pace;
use super::sections::Declaration;
use super::values::{Mask, Pair, StackMode};
use crate::diagnostic::Warning;
use crate::kube::{Extensions, Selector};
use crate::release::{Context, Live, Operation, Policy, Rendered, Version, own_template_paths};
use crate::routing::Mark;
use crate::yaml::Path;

/// Everything that decides the output, besides the input.
#[derive(Debug, Default)]
pub struct Settings {
    /// The component name for every object.
    pub name: Option<String>,
    /// The component version for every object.
    pub app_version: Option<String>,
    /// Names and versions for some objects, which beat those for all.
    pub components: Vec<Component>,
    /// The namespace for objects that have none.
    pub namespace: Option<String>,
    /// Labels for objects that lack the key, each key once.
    pub labels: Vec<Pair>,
    /// Annotations for objects that lack the key, each key once.
    pub annotations: Vec<Pair>,
    /// Whether pod templates get a hash of the data that they use.
    pub roll_on_config: bool,
    /// Paths in a pod template that its hash leaves out.
    pub hash_ignore: Vec<Path>,
    /// What the project adds to the tables of kinds and references.
    pub extensions: Extensions,
    /// Objects to add.
    pub declarations: Vec<Declaration>,
    /// Objects to add as they are written.
    pub objects: Vec<Origin>,
    /// Edits to make before stamping.
    pub patches: Vec<Patch>,
    /// For a snapshot: what to mask, besides what always is.
    pub masks: Option<Vec<Mask>>,
    /// What the project file has every snapshot mask.
    pub standing_masks: Vec<Mask>,
    /// What `diff` and `drift` leave out.
    pub ignore: Vec<Mask>,
    /// The stack to make.
    pub stack: Option<StackMode>,
    /// Objects to keep out of the stack or to force into it. Each layer beats those before it.
    pub classes: Vec<Classes>,
    /// Whether to rename what would be copied.
    pub drop_originals: bool,
    /// What to change in the release.
    pub operation: Operation,
    /// The standing options for stacks side by side.
    pub policy: Policy,
    /// Whether every shared CronJob follows the traffic, as in a rollout.
    pub cron_jobs_follow_traffic: bool,
    /// The steps and waits of a rollout.
    pub pace: Pace,
    /// Whether a rollout keeps the chart's names. Unless that is said, it does if the release has no stacks.
    pub keeps_names: Option<bool>,
    /// Whether a rollout keeps the calls of the new stack inside it.
    pub isolates: bool,
    /// Objects that a rollout applies before the canary starts.
    pub early: Vec<Selector>,
    /// The headers and cookies that take a request to the canary.
    pub marks: Vec<Mark>,
    /// The warnings that are accepted.
    pub allow: Vec<Warning>,
}

impl Settings {
    /// The template paths that do not make a stack another one: the project's, and those that stackstamp writes.
    pub fn ignored_in_stacks(&self) -> Vec<Path> {
        self.hash_ignore.iter().cloned().chain(own_template_paths()).collect()
    }

    /// What the model of a release needs of these settings.
    pub fn context<'a>(&'a self, rendered: Option<Version>, live: Option<&'a Live>) -> Context<'a> {
        let keys = |field, pairs: &'a [Pair]| pairs.iter().map(move |(key, _)| (field, key.as_str()));
        Context {
            operation: &self.operation,
            policy: &self.policy,
            live,
            extensions: &self.extensions,
            ignore: self.ignored_in_stacks(),
            hash_ignore: &self.hash_ignore,
            versioned: self.classes.iter().flat_map(|layer| &layer.versioned).collect(),
            given: keys("labels", &self.labels).chain(keys("annotations", &self.annotations)).collect(),
            rendered: rendered.map(|version| Rendered { version, is_hash: self.stack == Some(StackMode::Hash) }),
        }
    }
}

/// One layer of overrides for the classes of objects: the project file's, or the command line's.
#[derive(Debug, Default)]
pub struct Classes {
    /// Objects that keep their names.
    pub shared: Vec<Selector>,
    /// Objects that join the stack.
    pub versioned: Vec<Selector>,
}

/// An edit to every object that `target` matches.
#[derive(Debug)]
pub struct Patch {
    /// The objects to edit.
    pub target: Selector,
    /// The edit.
    pub edit: Edit,
    /// Where the patch is written.
    pub origin: Origin,
}

/// The two standard kinds of patch.
#[derive(Debug)]
pub enum Edit {
    /// RFC 6902.
    Operations(Vec<json_patch::PatchOperation>),
    /// RFC 7386.
    Merge(serde_json::Value),
}

/// A name and a version for some objects.
#[derive(Debug)]
pub struct Component {
    /// The objects.
    pub selector: Selector,
    /// Their component's name.
    pub name: Option<String>,
    /// Their component's version.
    pub app_version: Option<String>,
}
