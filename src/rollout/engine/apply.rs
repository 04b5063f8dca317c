//! The steps in which the owner applies the chart's objects. Each of its runs is folded into the rollout's one revision.

use std::collections::BTreeMap;
use std::time::Duration;

use super::state::{Engine, Progress};
use crate::config::Span;
use crate::diagnostic::{Error, enumerate};
use crate::kube::{Object, merge, service};
use crate::rollout::cluster::{self, Live};
use crate::rollout::desired::{self, Change, Desired, Manifests, anchors, provisional};
use crate::rollout::halt::Halt;
use crate::rollout::health::{Fleet, Problem, Watched, pod};
use crate::rollout::owner::{Application, Purpose, Stop};
use crate::rollout::plan::{Canary, Cause, Stage, Target};
use crate::rollout::revision::Revision;
use crate::rollout::{dry_run, manifest};

/// How often a run without hooks is tried. The owner gives up at the first request that fails.
const TRIES: u32 = 3;

impl<'a> Engine<'a, '_> {
    pub(super) fn open(&mut self) -> Result<Progress, Halt> {
        self.store_provisional(self.status.stage, self.status.stage)?;
        Ok(Progress::Done)
    }

    /// Creates the stack's Services, and notes their addresses.
    pub(super) fn reserve(&mut self) -> Result<Progress, Halt> {
        let desired = self.desired(Target::Beside(Canary::default()))?;
        let anchors = anchors(self.manifests, self.world)?;
        let has_address = |one: &Object| one.is("Service") && !service::is_headless(one);
        let services = desired.objects.iter().filter(|(_, one)| has_address(one)).map(|(key, _)| key);
        let mut live = cluster::read(self.world.cluster, services.clone().chain(anchors.keys()))?;
        self.create(&anchors, &desired, &mut live, has_address)?;
        let address = |key| Some(live.get(key)?["spec"]["clusterIP"].as_str()?.to_owned());
        let addresses = services.filter_map(|key| Some((format!("{}/{}", key.namespace, key.name), address(key)?)));
        self.status.addresses = Some(addresses.filter(|(_, address)| !address.is_empty()).collect::<BTreeMap<_, _>>());
        Ok(Progress::Done)
    }

    pub(super) fn apply(&mut self, stage: Stage, target: Target) -> Result<Progress, Halt> {
        if (self.status.stage, self.status.begun) != (stage, stage) {
            let change = Change::to(stage, self.manifests, &self.status)?;
            if stage == Stage::Before {
                self.restore_hooks()?;
            }
            if !change.is_empty(stage, self.manifests, &self.status)
                && !self.has_completed(stage)?
                && let Some(progress) = self.run_owner(stage, target, change)?
            {
                return Ok(progress);
            }
            self.status.stage = stage;
            self.status.begun = stage;
            self.status.applying = None;
            self.aim(target);
        }
        // The last revision is stored only when nothing is left that the provisional one has to take away.
        if !matches!(stage, Stage::Before | Stage::Close) {
            self.store_provisional(stage, stage)?;
        }
        self.aim(target);
        Ok(self.converge()?.unwrap_or(Progress::Done))
    }

    /// Whether a run for `stage` has succeeded, and its command has ended before it could note that.
    fn has_completed(&mut self, stage: Stage) -> Result<bool, Halt> {
        self.fence()?;
        let is_deployed =
            self.lock.head.as_ref().is_some_and(|head| head.number > self.status.revision && head.is_deployed());
        Ok(is_deployed && self.status.applying == Some(stage))
    }

    /// The revision whose chart and values go with `stage`.
    fn revision_of(&self, stage: Stage) -> &'a Revision {
        let sources = &self.manifests.sources;
        if stage >= Stage::Update { &sources.new } else { &sources.old }
    }

    /// Stores the manifest of `stage`, with what the stage `next` adds.
    fn store_provisional(&mut self, stage: Stage, next: Stage) -> Result<(), Halt> {
        let is_same = |one: Stage, other: Stage| {
            one == other || (one.max(other) == Stage::Open && self.manifests.early.keys().is_empty())
        };
        if self.stored.is_some_and(|stored| is_same(stored.0, stage) && is_same(stored.1, next)) {
            return Ok(());
        }
        self.fence()?;
        let manifest = provisional(self.manifests, &self.status, stage, next, self.world)?;
        let revision = self.revision_of(stage).clone().with(manifest.objects());
        let description = format!("{}, unfinished", self.manifests.spec.names.change);
        self.lock.revisions.store(self.status.revision, &revision, &description, &self.lock.stored)?;
        self.stored = Some((stage, next));
        Ok(())
    }

    /// Returns nothing if the stage is applied.
    fn run_owner(&mut self, stage: Stage, target: Target, mut change: Change) -> Result<Option<Progress>, Halt> {
        let Manifests { spec, sources, .. } = self.manifests;
        let is_back = self.status.cause().is_some();
        // The stored manifest is what the owner compares with, so it has to be the one that the cluster comes from.
        let from = if is_back { self.status.begun.min(Stage::Update) } else { self.status.stage };
        self.status.begun = self.status.begun.max(stage);
        self.status.applying = None;
        self.store_provisional(from, from.max(stage))?;

        let desired = Desired::new(self.manifests, &self.status, stage, target)?;
        let anchors = if target == Target::Plain { Default::default() } else { anchors(self.manifests, self.world)? };
        let live = cluster::read(self.world.cluster, change.goal.keys().iter().chain(anchors.keys()))?;
        if is_back {
            self.skip_refused(&mut change, from, &live)?;
        }
        let [written, mut held] = change.objects(self.manifests, &self.status, &desired, &live)?;
        held.extend(anchors.iter().filter(|(key, _)| live.contains_key(key)).map(|(_, anchor)| anchor.clone()));
        if spec.manager.tracks_objects {
            held.extend(desired::sources(self.world)?);
        }
        for job in &spec.jobs {
            self.world.cluster.watch_jobs(&job.namespace)?;
        }
        let hooks =
            enumerate(change.hooks.iter().filter(|hook| hook.is_workload()).map(|hook| hook.identity().short()));
        let version = if is_back { &spec.names.old } else { &spec.names.new };
        self.world.doing(match stage {
            _ if !hooks.is_empty() => format!("running hook {hooks}"),
            Stage::Open if !is_back => format!("applying what the pods of {version} need"),
            _ => format!("applying {version}"),
        });
        let application = Application {
            purpose: if stage == Stage::Close { Purpose::Last } else { Purpose::Step },
            removed: if is_back || spec.undo.is_some() { change.removed } else { Vec::new() },
            hooks: change.hooks,
            like: self.revision_of(stage),
            new: &sources.new,
            number: self.status.revision + 1,
            timeout: self.status.pace.timeout().0,
            written,
            held,
        };
        self.status.applying = Some(stage);
        self.save()?;
        self.stored = None;
        self.converged = None;
        let start = self.world.host.now();
        let result = self.world.owner.apply(&application, &mut || self.attend(!application.hooks.is_empty()));
        self.is_fenced = false;
        if result.is_ok() && !hooks.is_empty() {
            let took = Span(Duration::from_secs((self.world.host.now() - start).as_secs()));
            self.world.say(format!("hook {hooks} took {took}"));
        }
        result.map(|()| None).or_else(|stop| self.after_failure(stop, stage, &application.hooks))
    }

    /// Waits a moment, and says whether the owner may go on. Only a run with hooks takes long enough to be worth ending.
    fn attend(&mut self, has_hooks: bool) -> bool {
        let is_interrupted = !self.world.wait_a_moment();
        self.lock.listen().ok();
        !self.lock.is_lost && !(has_hooks && (is_interrupted || self.is_asked_back()))
    }

    fn after_failure(&mut self, stop: Stop, stage: Stage, hooks: &[Object]) -> Result<Option<Progress>, Halt> {
        // A plain upgrade in between is the likeliest cause.
        self.fence()?;
        match stop {
            Stop::Halt(halt) => Err(halt),
            Stop::Ended => Ok(Some(Progress::Waiting(Problem::new("the hooks were ended")))),
            Stop::Hook(why) if stage == Stage::Close => {
                self.status.memory.hook_failure = Some(why);
                Ok(None)
            }
            Stop::Hook(why) => {
                let jobs: Vec<Watched> = hooks
                    .iter()
                    .filter(|hook| hook.is_workload())
                    .map(|hook| Watched::of(hook, self.world.namespace))
                    .collect();
                self.fleet = Fleet::read(self.world.cluster, jobs.iter()).unwrap_or_default();
                let problem =
                    jobs.iter().find(|job| why.contains(&job.key.name)).map(|job| Problem::of(&job.key, why.clone()));
                Ok(Some(Progress::Back(Cause::Failed(why), problem)))
            }
            Stop::Failed(why) => {
                self.step.failed_runs += 1;
                let may_repeat = self.step.failed_runs < TRIES && (hooks.is_empty() || stage == Stage::Close);
                Err(if may_repeat { Halt::Away(why) } else { Error::new(why).help("remove the cause").into() })
            }
        }
    }

    /// Leaves as they are the objects that cannot go back from the stage `from`, such as a claim that has grown.
    fn skip_refused(&self, change: &mut Change, from: Stage, live: &Live) -> Result<(), Halt> {
        for (key, object) in change.goal.iter().filter(|(key, _)| live.contains_key(key)) {
            let later = self.manifests.at(from).get(key);
            if change.written.contains(key)
                && !self.manifests.once.contains(key)
                && let Some(why) = dry_run::refusal(self.world.cluster, key, later, object, live.get(key))?
            {
                self.world.say(format!("{key} stays as it is, since it cannot be restored: {why}"));
                change.written.remove(key);
            }
        }
        Ok(())
    }

    /// Gives the hooks that stay in the cluster, such as a ConfigMap, the content that they had.
    fn restore_hooks(&mut self) -> Result<(), Halt> {
        let Manifests { hooks, sources, new, .. } = self.manifests;
        for hook in hooks[0].iter().filter(|hook| !hook.is("Job") && !hook.is("Pod") && !hook.has_generated_name()) {
            let key = new.key(hook);
            let found = sources.found.iter().find(|one| new.key(one) == key).map(merge::for_the_api);
            match (found, self.world.cluster.get(&key)?) {
                _ if new.has(&key) => {}
                (Some(found), Some(live)) if manifest::is_within(&found, &live) && found["data"] == live["data"] => {}
                (Some(found), Some(live)) if found["immutable"] != true && live["immutable"] != true => {
                    let mut patch = merge::patch_between(&merge::without_status(&live), &found);
                    patch.as_object_mut().and_then(|fields| fields.remove("status"));
                    self.edit(&key, &live, |object| json_patch::merge(object, &patch))?;
                }
                (found, live) => {
                    let is_data =
                        ["PersistentVolumeClaim", "CustomResourceDefinition", "Namespace"].contains(&hook.kind());
                    if let Some(live) = live.filter(|_| !is_data) {
                        self.delete(&key, Some(pod::uid(&live)))?;
                    }
                    if let Some(found) = found.filter(|_| !is_data) {
                        self.create_as_owner(&key, found)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Deletes the pods that nothing else would give their new configuration. They have no traffic.
    pub(super) fn restart(&mut self) -> Result<Progress, Halt> {
        self.observe()?;
        for key in &self.manifests.spec.reconfigured {
            let pods: Vec<_> = self.fleet.pods(key).filter(|pod| pod::is_running(pod)).cloned().collect();
            self.world.say(format!("restarting {key}, whose configuration has changed"));
            self.delete_pods(&key.namespace, &pods)?;
        }
        Ok(Progress::Done)
    }
}
