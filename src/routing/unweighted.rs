//! Fields that send all their requests to one Service, in kinds that have weights elsewhere.

use super::router::{Backend, Edits, Obstacle, Router, Split};
use crate::diagnostic::Result;
use crate::kube::{Link, Object};
use crate::yaml::Path;

pub struct Unweighted {
    pub kinds: &'static [&'static str],
    pub service_fields: &'static [&'static str],
}

impl Router for Unweighted {
    fn kinds(&self) -> &[&str] {
        self.kinds
    }

    fn service_fields(&self) -> &[&'static str] {
        self.service_fields
    }

    fn backend(&self, route: &Object, name: &Path) -> Option<Backend> {
        let is_own = self.service_fields.iter().any(|field| Path::of(field).covers(name));
        is_own.then(|| Backend { rule: format!("{route}: {name}"), weight: 1.0 })
    }

    fn obstacle(&self, _: Link, _: &Split) -> Option<Obstacle> {
        Some(Obstacle::NoWeights)
    }

    fn split(&self, _: usize, _: &Split) -> Result<Edits> {
        Ok(Edits::default())
    }
}
