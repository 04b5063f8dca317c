//! Helm and kubectl. Each writes one object at a time, and so can be killed between any two.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::cluster::{NAMESPACE, State};
use super::process::Process;
use crate::diagnostic::Result;
use crate::kube::{Extensions, keys};
use crate::rollout::{Applier, Halt, Head, Key, Owner, Progress, Run, Source, manifest};

/// Who applies the release.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Helm3,
    Helm4,
    Kubectl,
}

type Objects = Arc<Vec<(Key, Value)>>;

/// One of Helm's revisions.
#[derive(Clone)]
pub struct Revision {
    pub uid: String,
    pub status: &'static str,
    pub objects: Objects,
    text: Arc<str>,
    is_ours: bool,
}

/// One thing that a run does.
#[derive(Clone)]
enum Action {
    Store(Revision, usize),
    Hook,
    Write(Key, Value, Value),
    Delete(Key),
    Finish(usize),
}

/// One run of Helm or kubectl.
struct Program<'a> {
    process: &'a Process<'a>,
    source: Source,
    has_rendered: bool,
    /// The number of revisions that it saw when it started.
    known: usize,
    actions: VecDeque<Action>,
    hook_ends: Option<Duration>,
}

impl State {
    pub fn deployed(&self) -> Option<&Revision> {
        self.revisions.iter().rfind(|revision| revision.status == "deployed")
    }

    /// `helm rollback` to the revision with this number, all at once.
    pub fn helm_rollback(&mut self, tool: Tool, number: usize) {
        let revision = Revision { is_ours: false, ..self.revisions[number - 1].clone() };
        let from = self.revisions.last().map(|last| last.objects.clone());
        for action in upgrade(from, revision, self.revisions.len()) {
            self.carry_out(tool, action).unwrap();
        }
    }

    /// `helm uninstall`, which deletes what the newest revision holds.
    pub fn helm_uninstall(&mut self) {
        self.revisions.last().unwrap().objects.clone().iter().for_each(|(key, _)| self.delete(key));
        self.revisions.clear();
        self.collect_garbage();
    }

    fn carry_out(&mut self, tool: Tool, action: Action) -> Result<(), String> {
        match action {
            Action::Store(_, known) if known != self.revisions.len() => return Err("release: already exists".into()),
            Action::Store(revision, _) => {
                let uid = format!("revision-{}", self.unique());
                self.revisions.push(Revision { uid, status: "pending-upgrade", ..revision });
            }
            Action::Hook => {}
            Action::Write(key, earlier, mut object) => {
                let mark = match tool {
                    Tool::Kubectl => {
                        object["metadata"]["annotations"][keys::LAST_APPLIED] = object.to_string().into();
                        json!({"managedFields": [{"manager": "kubectl-client-side-apply", "fieldsV1": fields(&object)}]})
                    }
                    _ => json!({"annotations": {"meta.helm.sh/release-name": "web"}}),
                };
                json_patch::merge(&mut object["metadata"], &mark);
                let is_built_in = !key.api_version.starts_with("gateway");
                let result = match tool {
                    // A custom resource is compared with the revision before, and not with the cluster.
                    Tool::Helm3
                        if !is_built_in && earlier["spec"] == object["spec"] && self.objects.contains_key(&key) =>
                    {
                        return Ok(());
                    }
                    Tool::Helm3 => self.three_way(&key, &earlier, &object),
                    Tool::Helm4 | Tool::Kubectl => self.apply(&key, &object),
                };
                result.map_err(|failure| failure.message)?;
            }
            Action::Delete(key) => self.delete(&key),
            Action::Finish(index) => {
                self.revisions
                    .iter_mut()
                    .filter(|one| one.status == "deployed")
                    .for_each(|one| one.status = "superseded");
                self.revisions[index].status = "deployed";
            }
        }
        Ok(())
    }
}

/// The tree of managed fields that names all of `value`.
fn fields(value: &Value) -> Value {
    value.as_object().into_iter().flatten().map(|(key, inner)| (format!("f:{key}"), fields(inner))).collect()
}

fn upgrade(from: Option<Objects>, revision: Revision, known: usize) -> VecDeque<Action> {
    let (from, to) = (from.unwrap_or_default(), revision.objects.clone());
    let find = |objects: &Objects, key: &Key| objects.iter().find(|(own, _)| own == key).map(|(_, one)| one.clone());
    let writes =
        to.iter().map(|(key, one)| Action::Write(key.clone(), find(&from, key).unwrap_or_default(), one.clone()));
    let deletes = from.iter().filter(|(key, _)| find(&to, key).is_none()).map(|(key, _)| Action::Delete(key.clone()));
    [Action::Store(revision, known), Action::Hook]
        .into_iter()
        .chain(writes)
        .chain(deletes)
        .chain([Action::Finish(known)])
        .collect()
}

impl Run for Program<'_> {
    fn poll(&mut self) -> Result<Progress> {
        let (process, tool) = (self.process, self.process.scene.tool);
        if !std::mem::replace(&mut self.has_rendered, true) {
            let has_render = matches!(self.source, Source::Render | Source::DryRun);
            return Ok(Progress::Rendered(if has_render { process.render().into() } else { Vec::new() }));
        }
        let Some(action) = self.actions.pop_front() else { return Ok(Progress::Done) };
        let result = process.request(|state| {
            if !matches!(action, Action::Hook) || self.source != Source::Render {
                return Ok(state.carry_out(tool, action));
            }
            if state.now < *self.hook_ends.get_or_insert(state.now + process.hook_time()) {
                self.actions.push_front(action);
                return Ok(Ok(()));
            }
            Ok(if process.hook_fails() { Err("a hook failed".into()) } else { Ok(()) })
        });
        let Err(complaint) = result.unwrap_or_else(|failure| Err(failure.message)) else { return Ok(Progress::Busy) };
        if complaint != "release: already exists" {
            // Where the cluster is away, the revision stays pending.
            process.abandon(self.known as u64 + 1).ok();
        }
        Ok(Progress::Failed(complaint))
    }

    fn answer(&mut self, text: &str) -> Result<()> {
        let objects = manifest::read("<answer>", text.into(), &Extensions::default())?;
        let mut objects: Vec<_> = objects.iter().map(|one| (Key::of(one, NAMESPACE), one.root.to_json())).collect();
        let order = ["ConfigMap", "Service", "Deployment", "HorizontalPodAutoscaler", "Job", "Ingress", "HTTPRoute"];
        objects.sort_by_key(|(key, _)| order.iter().position(|kind| *kind == key.kind));
        let revision =
            Revision { uid: String::new(), status: "", objects: Arc::new(objects), text: text.into(), is_ours: true };
        let from =
            self.process.look(|state| state.deployed().or(state.revisions.last()).map(|one| one.objects.clone()));
        self.actions = upgrade(from, revision, self.known);
        let is_kubectl = self.process.scene.tool == Tool::Kubectl;
        self.actions
            .retain(|action| self.source != Source::DryRun && (!is_kubectl || matches!(action, Action::Write(..))));
        Ok(())
    }
}

impl Owner for Process<'_> {
    fn applier(&self) -> Applier {
        if self.scene.tool == Tool::Kubectl { Applier::Kubectl(Vec::new()) } else { Applier::Helm }
    }

    fn head(&self) -> Result<Option<Head>, Halt> {
        if self.scene.tool == Tool::Kubectl {
            return Ok(Some(Head { status: "deployed".into(), ..Head::default() }));
        }
        Ok(self.request(|state| {
            let all = &state.revisions;
            let is_applied = |number: &u64| ["deployed", "superseded"].contains(&all[*number as usize - 1].status);
            Ok(all.last().map(|last| Head {
                number: all.len() as u64,
                status: last.status.into(),
                is_ours: last.is_ours,
                has_deployed: state.deployed().is_some(),
                applied: (1..=all.len() as u64).filter(is_applied).collect(),
                owners: state.deployed().into_iter().chain([last]).map(|one| json!({"uid": one.uid})).collect(),
            }))
        })?)
    }

    fn first_number(&self) -> Result<u64, Halt> {
        Ok(1)
    }

    fn manifest(&self, number: u64) -> Result<Option<Vec<u8>>, Halt> {
        let index = (number as usize).wrapping_sub(1);
        Ok(self.request(|state| Ok(state.revisions.get(index).map(|revision| revision.text.as_bytes().into())))?)
    }

    fn is_server_side(&self, _: Option<&Head>) -> Result<bool, Halt> {
        Ok(self.scene.tool == Tool::Helm4)
    }

    fn has_post_hooks(&self, _: u64) -> Result<bool, Halt> {
        Ok(false)
    }

    fn begin(&self, source: Source, _: u64, _: &str) -> Result<Box<dyn Run + '_>, Halt> {
        let known = self.request(|state| Ok(state.revisions.len()))?;
        Ok(Box::new(Program {
            process: self,
            source,
            has_rendered: false,
            known,
            actions: VecDeque::new(),
            hook_ends: None,
        }))
    }

    fn abandon(&self, number: u64) -> Result<(), Halt> {
        Ok(self.request(|state| {
            let pending = state.revisions.get_mut(number as usize - 1).filter(|one| one.status.starts_with("pending"));
            pending.into_iter().for_each(|revision| revision.status = "failed");
            Ok(())
        })?)
    }
}
