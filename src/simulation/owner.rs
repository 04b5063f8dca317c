//! Helm or kubectl, as a command runs them.

use serde_json::json;

use super::cluster::fields;
use super::helm::{self, Action};
use super::process::Process;
use super::scene::Tool;
use crate::kube::{Extensions, keys};
use crate::kubectl::applied;
use crate::rollout::manifest::{self, Manifest};
use crate::rollout::owner::{Application, Applier, Attend, Manager, Owner, Purpose, Shelf, Stamp, Stop};
use crate::rollout::revision::{self, Revision};
use crate::rollout::{Failure, Halt};

fn failed(failure: Failure) -> Stop {
    Stop::Failed(failure.message)
}

impl Process<'_> {
    fn is_helm(&self) -> bool {
        self.scene.tool != Tool::Kubectl
    }

    /// One run that applies `text`. `runs_hook` is whether it has the pre-upgrade hook.
    fn run_owner(&self, text: &str, made_as: u64, runs_hook: bool, attend: Attend) -> Result<(), Stop> {
        if !self.is_helm() {
            return self.run_kubectl(text, attend);
        }
        let upgrade = self.request(|state| Ok(state.upgrade(text, Some(made_as)))).map_err(failed)?;
        let (number, actions) = upgrade.ok_or_else(|| Stop::Failed("another operation is in progress".into()))?;
        for action in actions {
            let rounds = if matches!(action, Action::Hook) && runs_hook && self.scene.has_slow_hook { 125 } else { 1 };
            if !(0..rounds).all(|_| attend()) {
                return Err(Stop::Ended);
            }
            let stop = match action {
                Action::Hook if runs_hook && self.hook_fails() => Stop::Hook("a hook failed".into()),
                Action::Store(..) => {
                    self.request(|state| state.carry_out(self.scene.tool, action)).map_err(failed)?;
                    continue;
                }
                _ => match self.request(|state| state.carry_out(self.scene.tool, action)) {
                    Ok(()) => continue,
                    Err(failure) => failed(failure),
                },
            };
            // Where the cluster is away, the revision stays pending.
            self.request(|state| state.carry_out(self.scene.tool, Action::Mark(number, "failed"))).ok();
            return Err(stop);
        }
        Ok(())
    }

    fn run_kubectl(&self, text: &str, attend: Attend) -> Result<(), Stop> {
        for (key, mut object) in helm::objects(text) {
            if !attend() {
                return Err(Stop::Ended);
            }
            object["metadata"]["annotations"][keys::LAST_APPLIED] = object.to_string().into();
            object["metadata"]["managedFields"] =
                json!([{"manager": "kubectl-client-side-apply", "fieldsV1": fields(&object)}]);
            self.request(|state| {
                let note = state
                    .objects
                    .get(&key)
                    .and_then(|live| live["metadata"]["annotations"][keys::LAST_APPLIED].as_str());
                state.three_way(
                    &key,
                    &note.map(|note| serde_json::from_str(note).unwrap()).unwrap_or_default(),
                    &object,
                )
            })
            .map_err(failed)?;
        }
        Ok(())
    }
}

impl Owner for Process<'_> {
    fn applier(&self) -> Applier {
        if self.is_helm() { Applier::Helm } else { Applier::Kubectl(Vec::new()) }
    }

    fn shelf(&self) -> Shelf {
        Shelf { kind: "Secret", is_the_owners: self.is_helm() }
    }

    fn manager(&self, _: &Revision) -> Manager {
        Manager {
            name: if self.is_helm() { "helm" } else { "kubectl-client-side-apply" }.into(),
            is_server_side: self.scene.tool == Tool::Helm4,
            marks: if self.is_helm() { helm::marks() } else { json!({}) },
            tracks_objects: self.is_helm(),
            prunes: self.is_helm(),
        }
    }

    fn has_objects(&self) -> Result<bool, Halt> {
        Ok(!self.is_helm() && self.request(|state| Ok(state.named("Deployment", "web").is_some()))?)
    }

    fn render(&self, _: Attend) -> Result<Revision, Stop> {
        let pod = json!({"restartPolicy": "Never", "containers": [{"name": "hook", "image": "hook:1"}]});
        let metadata = json!({"name": "hook", "annotations": {keys::HOOK: revision::PRE_UPGRADE}});
        let job =
            json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": {"template": {"spec": pod}}});
        let has_hook = self.is_helm() && (self.scene.has_slow_hook || self.hook_fails());
        let hooks =
            Vec::from_iter(has_hook.then(|| json!({"kind": "Job", "name": "hook", "manifest": job.to_string()})));
        Ok(Revision { release: json!({"manifest": self.manifests(), "hooks": hooks}), ..Revision::default() })
    }

    fn install(&self, number: u64, stamp: Stamp, attend: Attend) -> Result<(), Stop> {
        self.run_owner(&stamp(self.manifests().into())?, number, false, attend)
    }

    fn applied(&self, last: Option<Revision>, next: &Manifest) -> Result<Revision, Halt> {
        let last = last.unwrap_or_default();
        if self.is_helm() {
            return Ok(last);
        }
        applied::read(self, &last.manifest(next.namespace(), &Extensions::default())?, next, &self.manager(&last))
    }

    fn apply(&self, application: &Application, attend: Attend) -> Result<(), Stop> {
        let Application { purpose, written, held, removed, hooks, number, .. } = application;
        if *purpose == Purpose::DryRun {
            return Ok(());
        }
        let text = manifest::text(written.iter().chain(held.iter().filter(|_| self.is_helm())));
        self.run_owner(&text, *number, !hooks.is_empty(), attend)?;
        for key in removed.iter().filter(|_| !self.is_helm()) {
            crate::rollout::Cluster::delete(self, key, None)?;
        }
        Ok(())
    }
}
