//! Asking the API server for the rights that a rollout needs, before it changes anything.

use std::collections::{BTreeMap, BTreeSet};

use super::cluster::Cluster;
use super::halt::Halt;
use super::key::Key;
use crate::diagnostic::Error;

/// What a rollout needs of each kind, by a key without a name.
#[derive(Default)]
pub struct Rights(BTreeMap<Key, BTreeSet<&'static str>>);

impl Rights {
    /// Notes that these `verbs` are needed on objects like `key`.
    pub fn need(&mut self, key: &Key, verbs: &[&'static str]) {
        self.0.entry(key.without_name()).or_default().extend(verbs);
    }

    /// Refuses unless the user has them all, and names each that is missing.
    pub fn check(&self, cluster: &dyn Cluster) -> Result<(), Halt> {
        let mut missing = Vec::new();
        for (like, verbs) in &self.0 {
            if cluster.may("*", like)? {
                continue;
            }
            let mut denied = Vec::new();
            for verb in verbs {
                if !cluster.may(verb, like)? {
                    denied.push(*verb);
                }
            }
            if !denied.is_empty() {
                missing.push(format!("{} on {} in {}", denied.join(", "), like.kind, like.namespace));
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let help = "grant these; the `edit` role has them for Kubernetes' own kinds. Nothing was changed";
        Err(Error::new("the rollout lacks rights that it needs").notes(missing).help(help).into())
    }
}
