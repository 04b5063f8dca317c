//! The end: the rollout's revision becomes the one that a plain upgrade would have made, or the old release again.

use serde_json::json;

use super::state::{Engine, Progress};
use crate::diagnostic::clip;
use crate::kube::{Object, merge};
use crate::release::Stacks;
use crate::rollout::cluster::{Form, Patch};
use crate::rollout::desired::Manifests;
use crate::rollout::halt::Halt;
use crate::rollout::key::Key;
use crate::rollout::plan::{Cause, Stage, State};
use crate::rollout::revision::Revision;
use crate::rollout::stored::Sources;

/// How many revisions Helm keeps unless it is told otherwise.
const HISTORY_MAX: usize = 10;

impl Engine<'_, '_> {
    pub(super) fn finish(&mut self) -> Result<Progress, Halt> {
        if !self.status.is_over() {
            let (revision, description, state) = match self.status.cause().cloned() {
                Some(cause) => (self.old_revision(&cause), self.description(Some(&cause)), State::Undone(cause)),
                None => (self.new_revision()?, self.description(None), State::Finished),
            };
            self.fence()?;
            self.lock.revisions.store(self.status.revision, &revision, &description, &self.lock.stored)?;
            self.status.state = state;
        }
        self.status.memory.available.clear();
        self.save()?;
        self.lock.revisions.prune(self.manifests.sources.new.flags.history_max.unwrap_or(HISTORY_MAX))?;
        Sources::delete(self.world)?;
        Ok(Progress::End)
    }

    fn description(&self, cause: Option<&Cause>) -> String {
        let Manifests { spec, sources, .. } = self.manifests;
        let change = &spec.names.change;
        match (cause.map(Cause::problem), &self.status.memory.hook_failure) {
            (Some(Some(why)), _) if spec.before.is_none() => format!("{change} failed: {}", clip(why, 200)),
            (Some(Some(why)), _) => format!("{change} was undone: {}", clip(why, 200)),
            (Some(None), _) => format!("{change} was undone"),
            (None, Some(why)) => format!("{change}, but {}", clip(why, 200)),
            (None, None) => sources.new.flags.description.clone().unwrap_or_else(|| change.clone()),
        }
    }

    fn old_revision(&self, cause: &Cause) -> Revision {
        let Manifests { sources, old, early, .. } = self.manifests;
        let added = early.iter().filter(|(key, one)| !old.has(key) && one.stack().is_none()).map(|(_, object)| object);
        match cause {
            // They stay in the cluster, so a later upgrade has to know of them.
            Cause::Overtaken(_) if self.status.begun >= Stage::Open => {
                sources.old.clone().with(old.objects().iter().chain(added))
            }
            _ => sources.old.clone(),
        }
    }

    fn new_revision(&mut self) -> Result<Revision, Halt> {
        let Manifests { sources, new, early, spec, .. } = self.manifests;
        for (key, job) in new.iter().filter(|(key, _)| spec.jobs.contains(key)) {
            if early.get(key).is_some_and(|ran| !ran.root.has_value_of(&job.root)) {
                self.give_job_its_template(key, job)?;
            }
        }
        if Stacks::of(new.objects()).newest().is_none() {
            return Ok(sources.new.clone());
        }
        Ok(sources.new.clone().with(self.manifests.last(&self.status)?.objects()))
    }

    /// A Job that has run with copies of its configuration has another template than the manifest's, and the next upgrade
    /// would fail on that. It is replaced by the manifest's with nothing left to complete.
    fn give_job_its_template(&mut self, key: &Key, job: &Object) -> Result<(), Halt> {
        let Manifests { spec, new, .. } = self.manifests;
        let names_it =
            |one: &Object| one.templates().any(|(_, template)| template.to_json().to_string().contains(&key.name));
        // Pods that wait for it would not take such a Job for one that has succeeded.
        let is_awaited = new.objects().iter().any(|one| !one.is("Job") && names_it(one));
        let live = self.world.cluster.get(key)?.filter(|live| live["spec"]["completions"] != 0);
        let Some(live) = live.filter(|_| !is_awaited && job.root.at("spec.completions").is_none()) else {
            return Ok(());
        };
        self.delete(key, live["metadata"]["uid"].as_str())?;
        let mut done = merge::for_the_api(job);
        done["spec"]["completions"] = 0.into();
        if !spec.manager.is_server_side {
            return self.create_as_owner(key, done).map(drop);
        }
        // The owner is to have all the fields but that one, or its next apply would remove it.
        let ours = Patch::by("stackstamp", Form::ForcedApply);
        self.world.cluster.patch(key, ours, &done)?;
        self.create_as_owner(key, merge::for_the_api(job))?;
        let only = json!({"apiVersion": key.api_version, "kind": "Job", "metadata": {"name": key.name}, "spec": {"completions": 0}});
        Ok(self.world.cluster.patch(key, ours, &only).map(drop)?)
    }
}
