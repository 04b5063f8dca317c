//! The workloads of a release as values: whose they are, what sets their size, and whether they serve requests.

use super::version::Version;
use crate::kube::{Identity, Index, Object, Purpose, StackRole, keys};
use crate::parallel;
use crate::yaml::Path;

/// The fewest and the most pods of a workload.
pub type PodRange = (u32, u32);

/// A workload that keeps running.
#[derive(Debug, Clone)]
pub struct Workload {
    /// Where it stands among the objects.
    pub position: usize,
    /// Its identity.
    pub id: Identity,
    /// The identity that it has in common with its like in other stacks.
    pub base: Identity,
    /// The stacks that it is in; none for a shared one.
    pub stacks: Vec<Version>,
    /// Whether its kind has `spec.replicas`.
    pub can_scale: bool,
    /// Its `spec.replicas`, if that is written.
    pub replicas: Option<u32>,
    /// The HPA or ScaledObject that sets its number of pods.
    pub autoscaler: Option<Autoscaler>,
    /// Whether it works whatever the traffic: no Service selects it, or `--worker` names it.
    pub is_worker: bool,
}

/// An HPA or ScaledObject.
#[derive(Debug, Clone, Copy)]
pub struct Autoscaler {
    /// Where it stands among the objects.
    pub position: usize,
    /// The fewest pods that it allows.
    pub min: u32,
    /// The most.
    pub max: u32,
}

impl Workload {
    /// The workloads among `objects`, but for hooks and what runs to completion.
    pub fn all(objects: &[Object], index: &Index) -> Vec<Self> {
        let positions = (0..objects.len()).filter(|&position| {
            let object = &objects[position];
            object.is_workload() && object.is_lasting() && !object.is("CronJob") && !runs_once(objects, index, position)
        });
        parallel::map(positions, |position| Self::read(objects, index, position))
    }

    fn read(objects: &[Object], index: &Index, position: usize) -> Self {
        let object = &objects[position];
        let autoscaler = index.naming(position).find_map(|link| {
            let (holder, bounds) = (&objects[link.from], objects[link.from].info.bounds?);
            let bound = |(path, default): (&str, u32)| holder.root.number_at(path).unwrap_or(default);
            let is_target = *link.path == Path::of("spec.scaleTargetRef.name");
            is_target.then(|| Autoscaler { position: link.from, min: bound(bounds.min), max: bound(bounds.max) })
        });
        Self {
            position,
            id: object.identity(),
            base: object.base_identity(),
            stacks: Version::all_of(object),
            can_scale: object.info.has_replicas,
            replicas: object.root.number_at("spec.replicas"),
            autoscaler,
            is_worker: object.annotation(keys::WORKER) == Some("true") || !has_service(objects, index, position),
        }
    }

    /// The fewest and the most pods that it runs. An autoscaler leaves a workload with `replicas: 0` alone.
    pub fn pods(&self) -> PodRange {
        match self.autoscaler {
            Some(autoscaler) if self.replicas != Some(0) => (autoscaler.min, autoscaler.max.max(autoscaler.min)),
            _ => (self.replicas.unwrap_or(1), self.replicas.unwrap_or(1)),
        }
    }

    /// Whether it is in the stack `version`.
    pub fn is_in(&self, version: &Version) -> bool {
        self.stacks.contains(version)
    }
}

/// Whether the object at `position` is a Job, or a Pod that ends. Once deleted, it would run again if it were carried.
pub fn runs_once(objects: &[Object], index: &Index, position: usize) -> bool {
    let object = &objects[position];
    let ends = || matches!(object.root.text_at("spec.restartPolicy"), Some("Never" | "OnFailure"));
    object.info.role == StackRole::RunsOnce && (!object.is("Pod") || (ends() && !has_service(objects, index, position)))
}

fn has_service(objects: &[Object], index: &Index, position: usize) -> bool {
    index.to(position).any(|link| link.purpose == Purpose::Selects && objects[link.from].is("Service"))
}

/// The shared objects with one of these `roles` that select or target one of the `workloads`.
pub fn shared_holders(
    objects: &[Object],
    index: &Index,
    workloads: impl Iterator<Item = usize>,
    roles: &[StackRole],
) -> Vec<usize> {
    let holders = workloads.flat_map(|workload| index.to(workload)).map(|link| link.from);
    let fits = |holder: &Object| roles.contains(&holder.info.role) && holder.is_shared();
    let mut found: Vec<usize> = holders.filter(|&holder| fits(&objects[holder])).collect();
    found.sort_unstable();
    found.dedup();
    found
}
