//! What the YAML and JSON readers hand to the tree builder.

use super::node::{Span, Style};
use super::text::Text;

/// A reader of one document.
pub trait Events {
    /// Whether YAML's rules for escapes apply.
    const IS_YAML: bool;

    fn next(&mut self) -> Result<Event, Fault>;
}

pub struct Event {
    pub kind: Kind,
    /// Includes the anchor and the tag.
    pub span: Span,
    pub anchor: Option<Box<str>>,
}

pub enum Kind {
    Scalar {
        text: Text,
        style: Style,
        tag: Option<Box<str>>,
    },
    Alias(Box<str>),
    Sequence(Style),
    Mapping(Style),
    /// The end of a collection. Its span is the closing bracket, or empty.
    Close,
    /// The end of the document.
    End,
}

/// A reason not to read a document. It never repeats the input, which may be a secret.
#[derive(Debug)]
pub struct Fault {
    pub offset: usize,
    pub problem: String,
    pub help: &'static str,
}

impl Fault {
    pub fn new(offset: usize, problem: impl Into<String>, help: &'static str) -> Self {
        Self { offset, problem: problem.into(), help }
    }
}
