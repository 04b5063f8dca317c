//! Judging by the health of the new pods and Jobs.

use super::look::{Analysis, Look};
use crate::rollout::halt::Halt;
use crate::rollout::health::{self, Health, Restarts};
use crate::rollout::plan::Memory;

/// Passes while all new pods are ready, and all Jobs have succeeded.
pub struct Pods(pub Restarts);

impl<'w> Analysis<'w> for Pods {
    fn judge(&mut self, look: &Look<'_, 'w>, memory: &mut Memory) -> Result<Health, Halt> {
        let mut of_jobs = Health::Ready;
        for job in look.jobs {
            look.world.cluster.watch_jobs(&job.key.namespace)?;
            let live = look.fleet.workload(&job.key);
            let last = live.cloned().or_else(|| look.world.cluster.last_seen(&job.key));
            let health = health::of_job(&job.key, last.as_ref(), live.is_some());
            if health == Health::Ready {
                memory.finished_jobs.insert(job.key.clone());
            }
            of_jobs = of_jobs.max(health);
        }
        if !look.jobs.is_empty() {
            // They may crash until a migration is done.
            look.new.iter().flat_map(|workload| look.fleet.pods(&workload.key)).for_each(|pod| self.0.forgive(pod));
        }
        let of_pods = health::of_all(look.new, look.fleet, &mut self.0);
        memory.available.clone_from(&self.0.available);
        Ok(if of_jobs == Health::Ready || matches!(of_pods, Health::Failed(_)) {
            of_pods.max(of_jobs)
        } else {
            of_jobs
        })
    }
}
