//! What one run is given, besides the release and the render.

use super::live::Live;
use super::options::{Operation, Policy};
use super::version::Version;
use crate::kube::{Extensions, Selector};
use crate::yaml::Path;

/// What a run is asked to do, and what it knows besides the objects.
pub struct Context<'a> {
    /// The changes to make.
    pub operation: &'a Operation,
    /// The standing options.
    pub policy: &'a Policy,
    /// The cluster's objects, if they are given.
    pub live: Option<&'a Live>,
    /// What the project adds to the tables of kinds and references.
    pub extensions: &'a Extensions,
    /// The paths in a pod template that do not make a stack another one.
    pub ignore: Vec<Path>,
    /// Those among them that a template's hash leaves out too.
    pub hash_ignore: &'a [Path],
    /// The objects that the user wants anew in each stack.
    pub versioned: Vec<&'a Selector>,
    /// The labels and annotations that the options put on every object, each as the field and the key.
    pub given: Vec<(&'static str, &'a str)>,
    /// The stack that the render has become, if any.
    pub rendered: Option<Rendered>,
}

/// The stack that a run has rendered.
#[derive(Debug, Clone)]
pub struct Rendered {
    /// Its version.
    pub version: Version,
    /// Nobody knows a hash beforehand, so after a revert `current` has to mean the stack that was rendered.
    pub is_hash: bool,
}
