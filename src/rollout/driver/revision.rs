//! Having the owner make a revision, finding out what became of it, and clearing up after the last one.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Driver, remove_or_hand_over};
use crate::diagnostic::{Error, Result};
use crate::kube::Object;
use crate::rollout::course::stage::{Role, Stage, Watched};
use crate::rollout::event::Event;
use crate::rollout::health::{self, Fleet, Health, Problem};
use crate::rollout::key::Key;
use crate::rollout::lock::Lock;
use crate::rollout::record::{Applier, Phase, Place, Record, Way};
use crate::rollout::world::{Halt, Patch, Progress, Run, Source};
use crate::rollout::{manifest, store};

/// The time between two looks at the owner's program.
const POLL: Duration = Duration::from_millis(15);

/// How often the owner may fail to make a revision, although the cluster can be reached.
const ATTEMPTS: u32 = 3;

/// Keeps the lock while `run` is at work. Returns `Busy` if `may_stop` and this command is to end or to go back.
pub fn attend(run: &mut dyn Run, lock: &mut Lock, record: Option<&Record>, may_stop: bool) -> Result<Progress> {
    loop {
        let progress = run.poll()?;
        let is_asked_back = lock.stored.has(store::GO_BACK) && record.is_none_or(|record| record.undo.is_none());
        if !matches!(progress, Progress::Busy) || (may_stop && (lock.world.host.is_interrupted() || is_asked_back)) {
            return Ok(progress);
        }
        if let Some(Err(Halt::Error(error))) = lock.is_due().then(|| lock.renew(record)) {
            return Err(error);
        }
        lock.world.host.sleep(POLL);
    }
}

/// Waits for what `run` renders.
pub fn await_render(run: &mut dyn Run, lock: &mut Lock) -> Result<Vec<u8>> {
    match attend(run, lock, None, true)? {
        Progress::Rendered(render) => Ok(render),
        Progress::Failed(complaint) => Err(Error::new(format!("Helm refuses: {complaint}"))
            .help("nothing was changed; check the chart, the values, the release and the namespace")),
        Progress::Busy | Progress::Done => Err(Error::new("stopped before anything was changed")),
    }
}

impl Driver<'_, '_> {
    /// Makes the first revision. `run` has rendered the chart and its `hooks`, and waits for the manifest.
    pub fn start(&mut self, run: Option<Box<dyn Run + '_>>, hooks: &[Object]) -> Result<(), Halt> {
        for job in &self.course.jobs {
            self.world.cluster.watch_jobs(&job.key.namespace)?;
        }
        let (start, is_direct) =
            (self.course.stage(&self.record, (Place::Start, 0))?, self.record.intent.way == Way::Direct);
        let mut objects = if self.record.undo.is_some() {
            self.without_vanished_jobs(&start)?
        } else {
            start.manifest.iter().collect()
        };
        let like = self
            .record
            .undo
            .as_ref()
            .and_then(|undo| undo.revision)
            .filter(|_| is_direct)
            .or(self.record.before)
            .unwrap_or(0);
        if self.world.owner.applier() != Applier::Helm && !is_direct {
            // The stack is ours to write, and what is held stays as kubectl last wrote it.
            let (_, changes) = self.changes_to(Place::Start)?;
            let changed = changes.iter().filter(|change| {
                change.is_new || change.desired.role == Role::Other && self.is_of_goal(&change.key, &start)
            });
            let changed: BTreeSet<&Key> =
                changed.filter(|change| !change.desired.is_in_stack).map(|change| &change.key).collect();
            objects.retain(|one| changed.contains(&Key::of(one, self.world.namespace)) || one.is("Job"));
        }
        objects.extend(hooks);
        let outcome = match run {
            Some(mut run) => self.answer(&mut *run, &manifest::text(objects), true),
            None => self.apply(if is_direct { Source::Last(like) } else { Source::Revision(like) }, &objects, "start"),
        };
        match outcome {
            Err(Halt::Away(complaint)) => self.fail_to_start(complaint),
            outcome => outcome?,
        }
        Ok(())
    }

    /// Whether `start` has the object `key` as the goal has it.
    fn is_of_goal(&self, key: &Key, start: &Stage) -> bool {
        let goal = self.course.stage(&self.record, self.record.current(Place::Goal)).ok();
        goal.is_some_and(|goal| {
            goal.objects.get(key).map(|one| &one.value) == start.objects.get(key).map(|one| &one.value)
        })
    }

    fn fail_to_start(&mut self, complaint: String) {
        self.tell(Event::Failed { new: self.record.new_name(), reason: complaint.clone() });
        // A hook is in no manifest, but the complaint names it.
        let jobs =
            self.world.cluster.list(&Key::new("batch/v1", "Job", self.world.namespace, ""), "").unwrap_or_default();
        for job in jobs.iter().filter(|job| complaint.contains(health::name(job))) {
            let key = Key::new("batch/v1", "Job", self.world.namespace, health::name(job));
            let shell = json!({"apiVersion": key.api_version, "kind": key.kind, "metadata": {"name": key.name}});
            if let (Health::Failed(problem), Ok(shell)) =
                (health::of_job(&key, Some(job), true), Object::from_json(&shell))
            {
                self.fleet =
                    Fleet::read(self.world.cluster, [Watched::of(&shell, 0, self.world.namespace)].iter()).ok();
                self.show_evidence(&Problem { workload: Some(key), ..problem });
            }
        }
        self.fleet = None;
        self.record.failure = Some(complaint);
    }

    /// Makes a revision of `place`, with no hooks.
    pub(super) fn rest(&mut self, place: Place) -> Result<(), Halt> {
        // Helm changes only what differs between two revisions, and knows nothing of the steps between them.
        let (target, changes) = self.changes_to(place)?;
        if !self.write(place, &target, &changes)? {
            return Ok(());
        }
        let record = &self.record;
        let (source, what) = match place {
            Place::Before => (
                Source::Revision(
                    record.before.filter(|_| self.course.manifests.before.is_some()).unwrap_or(record.start),
                ),
                "go back".into(),
            ),
            Place::Goal => (
                Source::Last(record.undo.as_ref().and_then(|undo| undo.revision).unwrap_or(record.start)),
                "finish".into(),
            ),
            _ => (Source::Revision(record.start), format!("stop at {}%", record.at.weight)),
        };
        let objects = self.without_vanished_jobs(&target)?;
        self.record.making = Some(place);
        match self.apply(source, &objects, &what) {
            Err(Halt::Away(complaint)) if self.lock.world.owner.head().is_ok() => {
                self.failed_revisions += 1;
                match self.failed_revisions < ATTEMPTS {
                    true => Err(Halt::Away(complaint)),
                    false => Err(Error::new(complaint).into()),
                }
            }
            result => result,
        }
    }

    /// A Job that has ended and been removed would be created, and run, again.
    fn without_vanished_jobs<'s>(&self, stage: &'s Stage) -> Result<Vec<&'s Object>, Halt> {
        let mut objects = Vec::new();
        for object in &stage.manifest {
            let key = Key::of(object, self.world.namespace);
            if stage.objects[&key].role != Role::RunsOnce || self.world.cluster.get(&key)?.is_some() {
                objects.push(object);
            }
        }
        Ok(objects)
    }

    /// Has the owner apply `objects`. If it fails, that counts as something to try again.
    pub(super) fn apply(&mut self, source: Source, objects: &[&Object], what: &str) -> Result<(), Halt> {
        self.save()?;
        let description = format!("stackstamp: {what} ({})", self.record.new_name());
        let mut run = self.world.owner.begin(source, self.record.revision + 1, &description)?;
        match attend(&mut *run, self.lock, Some(&self.record), false)? {
            Progress::Rendered(hooks) => {
                let text = manifest::text(objects.iter().copied());
                let hooks = String::from_utf8_lossy(&hooks);
                self.answer(&mut *run, &format!("{}\n---\n{hooks}", text.trim_end_matches('\n')), false)
            }
            Progress::Failed(complaint) => Err(Halt::Away(self.complaint(&complaint))),
            Progress::Busy | Progress::Done => Ok(()),
        }
    }

    fn answer(&mut self, run: &mut dyn Run, manifest: &str, may_stop: bool) -> Result<(), Halt> {
        // Helm has read the newest revision by now. If that is still ours, it is about to make the very next one, and
        // of two that do so the cluster accepts only one.
        self.save()?;
        run.answer(manifest)?;
        match attend(run, self.lock, Some(&self.record), may_stop)? {
            Progress::Failed(complaint) => return Err(Halt::Away(self.complaint(&complaint))),
            Progress::Done if self.world.owner.applier() != Applier::Helm => self.note_revision(),
            Progress::Done if self.world.owner.head()?.is_none_or(|head| head.number <= self.record.revision) => {
                let help =
                    "check that HELM_BIN is Helm itself, and no script that chooses another cluster or namespace";
                return Err(Error::new("Helm has succeeded, but the release has no new revision").help(help).into());
            }
            _ => {}
        }
        Ok(())
    }

    fn complaint(&self, last_words: &str) -> String {
        let program = if self.world.owner.applier() == Applier::Helm { "Helm" } else { "kubectl" };
        format!("{program} could not apply the release: {last_words}")
    }

    /// Finds out what became of the revision that was being made. Whoever made it has ended.
    pub(super) fn settle(&mut self) -> Result<(), Halt> {
        self.save()?;
        match self.lock.head.clone().filter(|head| head.number > self.record.revision) {
            Some(head) => {
                if head.is_pending() {
                    self.world.owner.abandon(head.number)?;
                }
                self.record.revision = head.number;
                if head.is_deployed() {
                    self.note_revision();
                }
            }
            None if self.record.making == Some(Place::Start) && self.world.owner.applier() == Applier::Helm => {
                self.record.rested = Some(Place::Before);
            }
            None => {}
        }
        self.record.making = None;
        Ok(())
    }

    /// Notes that the revision which was being made is applied in full.
    fn note_revision(&mut self) {
        let Some(place) = self.record.making.take() else { return };
        let (revision, record) = (self.record.revision, &mut self.record);
        record.rested = Some(place);
        record.has_started |= place == Place::Start;
        self.must_hand_over = !record.created.is_empty() && self.world.owner.applier() == Applier::Helm;
        let (new, stack) =
            (record.new_name(), record.intent.stack.as_ref().map(ToString::to_string).unwrap_or_default());
        let what = match (place, record.intent.way) {
            (Place::Start, Way::Direct) if record.before.is_none() => format!("{new} is installed"),
            (Place::Start, Way::Direct) => "no traffic has to move, so all changes are applied at once".into(),
            (Place::Start, _) if !record.intent.has_old_side() => format!("stack {stack} keeps the traffic for now"),
            (Place::Start, _) => format!("stack {stack} is added beside {}", record.old_name()),
            (Place::Before, _) if self.course.manifests.before.is_none() => {
                "Helm has pruned the revision before the rollout, so the new values and shared objects stay".into()
            }
            (Place::Before, _) if record.before == Some(record.start) && !record.has_started => {
                format!("the release is as revision {} has it", record.start)
            }
            (Place::Before, _) => "the release is as it was before the rollout".into(),
            (Place::Goal, _) => format!("{new} is rolled out"),
            _ => format!("the release holds {new} at {}%", record.at.weight),
        };
        self.tell(Event::Applied { revision, what });
        if place == Place::Start
            && self.record.intent.has_old_side()
            && self.record.undo.is_none()
            && self.world.owner.has_post_hooks(revision).unwrap_or(false)
        {
            self.tell(Event::Note(
                "the chart's post-upgrade hooks have run already, before the new pods are ready".into(),
            ));
        }
    }

    /// Hands what steps have created over to the revision that now holds it.
    pub(super) fn hand_over(&mut self) -> Result<(), Halt> {
        if let Some(place) = self.record.rested.filter(|_| self.must_hand_over) {
            let held = self.course.stage(&self.record, self.record.current(place))?;
            let is_held = |key: &Key| held.objects.contains_key(key);
            remove_or_hand_over(self.lock, self.record.created.iter().filter(|key| is_held(key)), is_held)?;
            self.record.created.retain(|key| !is_held(key));
        }
        self.must_hand_over = false;
        Ok(())
    }

    /// Removes what the last revision does not hold and its owner would not delete, and ends the rollout.
    pub(super) fn close(&mut self, phase: Phase) -> Result<(), Halt> {
        self.save()?;
        let stage = |place| self.course.stage(&self.record, self.record.current(place));
        let (record, is_helm) = (&self.record, self.world.owner.applier() == Applier::Helm);
        let last = stage(record.rested.unwrap_or(Place::Start))?;
        let mut strays = record.created.clone();
        let sources: &[Place] = match phase {
            // Helm forgets a revision that has failed.
            Phase::Undone if is_helm && !record.has_started => &[Place::Start],
            Phase::Undone if !is_helm && self.course.manifests.goal.is_some() => &[Place::Start, Place::Goal],
            Phase::Undone if !is_helm => &[Place::Start],
            Phase::Finished if !is_helm && record.undo.is_some() => &[Place::Before],
            _ => &[],
        };
        for &place in sources {
            strays.extend(stage(place)?.objects.keys().filter(|key| !last.objects.contains_key(key)).cloned());
        }
        // Deleting these would take data with them, and a later version may well want them again.
        strays.retain(|key| {
            is_helm || !["Namespace", "PersistentVolumeClaim", "CustomResourceDefinition"].contains(&key.kind.as_str())
        });
        remove_or_hand_over(self.lock, &strays, |key| last.objects.contains_key(key))?;
        if !is_helm {
            self.give_fields_back(&last)?;
        }
        let mut entries = vec![(store::START, Value::Null), (store::BEFORE, Value::Null), (store::GOAL, Value::Null)];
        if !is_helm && phase == Phase::Finished {
            entries.push((store::APPLIED, store::manifest_entry(&last.manifest)));
            entries.push((
                store::PREVIOUS,
                self.course.manifests.before.as_deref().map_or(Value::Null, store::manifest_entry),
            ));
        }
        entries.into_iter().for_each(|(entry, value)| self.lock.set(entry, value));
        self.record.created.clear();
        self.enter(phase)
    }

    /// A field that we are still listed for would conflict with a later server-side apply, or outlive its removal.
    fn give_fields_back(&self, last: &Stage) -> Result<(), Halt> {
        for key in last.objects.keys().filter(|_| self.record.intent.way != Way::Direct) {
            let Some(live) = self.world.cluster.get(key)? else { continue };
            let all = live["metadata"]["managedFields"].as_array().map_or(&[][..], Vec::as_slice);
            let others: Vec<&Value> = all.iter().filter(|entry| entry["manager"] != "stackstamp").collect();
            if others.len() < all.len() && !others.is_empty() {
                let metadata = json!({"resourceVersion": live["metadata"]["resourceVersion"], "managedFields": others});
                self.world.cluster.patch(key, Patch::Merge, &json!({"metadata": metadata}))?;
            }
        }
        Ok(())
    }
}
