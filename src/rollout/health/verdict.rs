//! How something does, and what is wrong with it.

use crate::config::Span;
use crate::rollout::key::Key;

/// How something does. The worse is the greater.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    /// It is as it should be.
    #[default]
    Ready,
    /// It is not yet.
    Waiting(Problem),
    /// It never will be.
    Failed(Problem),
}

/// What is wrong.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    /// The workload or Job that it is about.
    pub workload: Option<Key>,
    pub text: String,
}

impl Problem {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), workload: None }
    }

    pub fn of(workload: &Key, text: String) -> Self {
        Self { text, workload: Some(workload.clone()) }
    }

    /// The same, when it has lasted for all of `timeout`.
    pub fn after(self, timeout: Span) -> Self {
        Self { text: format!("after {timeout}, {}", self.text), ..self }
    }
}

impl Health {
    /// Ready, unless there is a `problem` to wait for.
    pub fn unless(problem: Option<Problem>) -> Self {
        problem.map_or(Self::Ready, Self::Waiting)
    }

    pub fn problem(&self) -> Option<&Problem> {
        if let Self::Waiting(problem) | Self::Failed(problem) = self { Some(problem) } else { None }
    }
}
