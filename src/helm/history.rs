//! The revisions of a release.

use serde::Deserialize;

/// One revision, as `helm history` gives it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Revision {
    /// Its number.
    pub revision: u64,
    /// `deployed`, `superseded`, `failed`, `pending-upgrade` and so on.
    pub status: String,
}

/// The revisions since a release was last installed, oldest first. There is at least one.
#[derive(Debug, Clone, PartialEq)]
pub struct History(Vec<Revision>);

impl History {
    /// Nothing for a release that is uninstalled.
    pub fn new(mut revisions: Vec<Revision>) -> Option<Self> {
        revisions.sort_by_key(|revision| revision.revision);
        let uninstalled = revisions.iter().rposition(|revision| revision.status == "uninstalled");
        revisions.drain(..uninstalled.map_or(0, |position| position + 1));
        (!revisions.is_empty()).then_some(Self(revisions))
    }

    /// The newest revision.
    pub fn last(&self) -> &Revision {
        &self.0[self.0.len() - 1]
    }

    /// The revision that is deployed. There is none after a failed rollback, or a first install that failed.
    pub fn deployed(&self) -> Option<u64> {
        self.newest("deployed")
    }

    /// The last revision that is known to have been applied in full, or else the first that was tried.
    pub fn base(&self) -> u64 {
        self.deployed().or_else(|| self.newest("superseded")).unwrap_or(self.0[0].revision)
    }

    /// The revisions after the [base](Self::base), of which any part may have been applied.
    pub fn unfinished(&self) -> impl DoubleEndedIterator<Item = &Revision> {
        let base = self.base();
        self.0.iter().filter(move |revision| revision.revision > base)
    }

    /// The revisions that failed, or were never finished.
    pub fn failed(&self) -> impl Iterator<Item = u64> {
        self.0.iter().filter(|one| !matches!(one.status.as_str(), "deployed" | "superseded")).map(|one| one.revision)
    }

    fn newest(&self, status: &str) -> Option<u64> {
        self.0.iter().rfind(|revision| revision.status == status).map(|revision| revision.revision)
    }
}
