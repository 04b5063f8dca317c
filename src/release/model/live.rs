//! What the cluster says about the pods of a release's workloads.

use super::workloads::Workload;
use crate::diagnostic::{Error, Result};
use crate::kube::{Identity, IdentityMap, Object, keys};

/// Objects as the API server has them.
#[derive(Debug)]
pub struct Live {
    objects: Vec<Object>,
    ids: IdentityMap,
}

/// The pods of one workload.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PodCount {
    /// How many are ready.
    pub ready: u32,
    /// How many it is to have.
    pub wanted: u32,
}

impl Live {
    /// Takes the objects that `kubectl get -o yaml` printed.
    pub fn new(objects: Vec<Object>) -> Self {
        Self { ids: IdentityMap::among(&objects, |_| true), objects }
    }

    /// The live object with this identity.
    pub fn get(&self, id: &Identity) -> Option<&Object> {
        self.ids.find(id).map(|position| &self.objects[position])
    }

    /// The pods of a workload; none if the cluster lacks it.
    pub fn pods(&self, id: &Identity) -> PodCount {
        let Some(workload) = self.get(id) else { return PodCount::default() };
        let first = |fields: [&str; 2]| fields.into_iter().find_map(|field| workload.root.number_at(field));
        if workload.is("Pod") {
            let is_ready = workload.root.items_at("status.conditions").iter().any(|condition| {
                condition.text_at("type") == Some("Ready") && condition.text_at("status") == Some("True")
            });
            return PodCount { ready: is_ready.into(), wanted: 1 };
        }
        PodCount {
            ready: first(["status.readyReplicas", "status.numberReady"]).unwrap_or(0),
            wanted: first(["spec.replicas", "status.desiredNumberScheduled"]).unwrap_or(1),
        }
    }

    /// Refuses objects that are not this release's. `serving` are the workloads among `objects` that have its traffic.
    pub(in crate::release) fn check<'a>(
        &self,
        objects: &[Object],
        serving: impl Iterator<Item = &'a Workload>,
    ) -> Result<()> {
        for workload in serving {
            let (own, id) = (&objects[workload.position], &workload.id);
            let differs = |found: &Object| {
                found
                    .annotation(keys::TEMPLATE_HASH)
                    .zip(own.annotation(keys::TEMPLATE_HASH))
                    .is_some_and(|(a, b)| a != b)
            };
            let problem = match self.get(id) {
                None if self.ids.is_ambiguous(id) => format!("it has {id} in several namespaces"),
                None => format!("it lacks {id}, which has traffic"),
                Some(found) if found.root.get("status").is_none() => format!("its {id} has no status"),
                Some(found) if differs(found) && !workload.stacks.iter().any(|stack| stack.is_static()) => {
                    format!("its {id} has another pod template")
                }
                Some(_) => continue,
            };
            let help = "give it the output of `kubectl get deployments -n NAMESPACE -o yaml`, from the release's cluster and namespace, with any other kinds of workload that the stacks have";
            return Err(Error::new(format!("--live does not show this release: {problem}")).help(help));
        }
        Ok(())
    }
}
