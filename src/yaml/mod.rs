//! Lossless YAML and JSON: read into a tree that remembers its source, edit the tree, print what changed.
//!
//! Values mean what they mean to kubectl. Nothing here knows what a Kubernetes object is.

mod build;
mod document;
mod edit;
mod event;
mod file;
mod json;
mod libyaml;
mod limits;
mod lines;
mod node;
mod output;
mod path;
mod print;
mod render;
mod scalar;
mod slots;
mod text;

#[cfg(any(test, fuzzing))]
pub mod check;
#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;

pub use document::{Document, Malformed, Source, read};
pub use file::File;
pub use limits::{MAX_BYTES, MAX_DEPTH};
pub use node::{Node, Span};
pub use output::Output;
pub use path::{Lookups, Path, Step};
pub use text::{Text, shared};
