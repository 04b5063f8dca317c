//! How a command ends.

use crate::diagnostic::Error;

/// How a command ends that meets no error.
pub enum Outcome {
    Success,
    /// A report found a difference.
    Difference,
    /// A new stack failed.
    Failed(Error),
}
