//! Kubernetes objects, what is known about their kinds, and how they relate to each other.

pub mod affinity;
pub mod callers;
pub mod data_stores;
pub mod describe;
pub mod free_text;
pub mod immutable;
mod index;
pub mod keys;
mod kinds;
mod label_selector;
mod lists;
mod lookup;
pub mod merge;
pub mod namespace;
mod object;
mod references;
mod root;
pub mod secrets;
mod selector;
pub mod service;
mod stream;
mod writable;

pub use index::{Index, Link};
pub use kinds::{SelectorForm, StackRole, Update, type_name};
pub use label_selector::{LabelSelector, selects};
pub use lookup::{Groups, IdentityMap, Labelled};
pub use object::{Data, Identity, Object};
pub use references::{Purpose, Reference, service_fields, used_configs};
pub use selector::Selector;
pub use stream::Stream;
pub use writable::Writable;

use crate::yaml::Path;

/// What a project adds to the built-in tables.
#[derive(Debug, Clone, Default)]
pub struct Extensions {
    /// Kinds that name other objects, and where.
    pub references: Vec<(String, Reference)>,
    /// Kinds that hold pod templates, and where.
    pub templates: Vec<(String, Path)>,
}
