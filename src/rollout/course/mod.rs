//! The course of a rollout: what each object is to be at each place. It follows from the record and three manifests, so
//! that a command which takes over comes to the same result.

mod beside;
pub mod demand;
mod in_place;
pub mod kept_names;
pub mod outline;
pub mod pins;
pub mod prepare;
pub mod rows;
mod stacks;
pub mod stage;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::key::Key;
use super::record::{Place, Position, Record, Way};
use crate::compare;
use crate::diagnostic::{Log, Result};
use crate::kube::{Extensions, Identity, IdentityMap, Index, Object};
use crate::release::model::Demand;
use crate::release::{Release, Version};
use beside::Beside;
use stage::{Layout, Stage, Watched};

/// The manifests of a rollout.
#[derive(Clone, Default)]
pub struct Manifests {
    /// The release before it; nothing in a first install, or if Helm has pruned that revision.
    pub before: Option<Vec<Object>>,
    /// Its first revision.
    pub start: Vec<Object>,
    /// The release after it, unless that follows from `start`.
    pub goal: Option<Vec<Object>>,
    /// Revisions that stackstamp 0.2 did not finish.
    pub unfinished: BTreeMap<u64, Vec<Object>>,
}

/// The stages of one rollout, each worked out when it is first needed.
pub struct Course<'a> {
    pub manifests: Manifests,
    /// The workloads outside the stack that the first revision adds or changes.
    pub shared: Vec<Watched>,
    /// The Jobs that it adds.
    pub jobs: Vec<Watched>,
    /// The chart's own workloads that are changed in place.
    pub updated: BTreeSet<Identity>,
    /// The model of the first revision.
    release: Release,
    namespace: &'a str,
    extensions: &'a Extensions,
    stages: RefCell<BTreeMap<(Place, usize), Rc<Stage>>>,
}

impl<'a> Course<'a> {
    pub fn new(manifests: Manifests, record: &Record, namespace: &'a str, extensions: &'a Extensions) -> Result<Self> {
        let (start, before) = (&manifests.start, manifests.before.as_deref().unwrap_or_default());
        let known = IdentityMap::among(before, Object::is_workload);
        // Without the revision before, nothing is known to have changed.
        let is_comparable = manifests.before.is_some() || record.intent.way == Way::Direct;
        let is_changed = |new: &Object| {
            let differs = |old: usize| !compare::templates(&before[old], new, &[]).is_empty();
            is_comparable && known.find(&new.identity()).is_none_or(differs)
        };
        let mut shared = Watched::all(start, &Index::new(start, extensions), namespace);
        shared.retain(|one| {
            !one.is_in_stack && is_changed(&start[one.position]) && !pins::is_placeholder(&start[one.position])
        });
        let jobs =
            start.iter().enumerate().filter(|(_, job)| job.is("Job") && record.undo.is_none() && is_changed(job));
        let jobs = jobs.map(|(position, job)| Watched::of(job, position, namespace)).collect();
        let release = Release::read(start.clone(), extensions)?;
        let goal = manifests.goal.as_deref().filter(|_| record.intent.way.ends_in_place()).unwrap_or_default();
        let changes = kept_names::changes(&release.objects, goal, extensions);
        let updated = changes.into_iter().map(|(position, _)| goal[position].identity()).collect();
        Ok(Self { manifests, shared, jobs, updated, release, namespace, extensions, stages: RefCell::default() })
    }

    /// The stage at a place, for the demand with this index.
    pub fn stage(&self, record: &Record, key: (Place, usize)) -> Result<Rc<Stage>> {
        if let Some(known) = self.stages.borrow().get(&key) {
            return Ok(known.clone());
        }
        let demand = record.demands.get(key.1).cloned().unwrap_or_default();
        let layout = self.lay(record, key.0, &demand, &mut Log::default())?;
        let stage = Rc::new(Stage::new(layout, key.0, &record.intent, self.namespace, self.extensions)?);
        self.stages.borrow_mut().insert(key, stage.clone());
        Ok(stage)
    }

    /// The stage of the step that gives the new stack `weight` percent.
    pub fn at_weight(&self, record: &Record, weight: u32) -> Result<Rc<Stage>> {
        let at = Position { size: weight, weight, is_updated: false, is_pinned: record.intent.way.starts_in_place() };
        self.stage(record, record.current(Place::Step(at)))
    }

    /// The objects at a place.
    fn lay(&self, record: &Record, place: Place, demand: &Demand, log: &mut Log) -> Result<Layout> {
        let (manifests, extensions) = (&self.manifests, self.extensions);
        let with_kept_sizes = |objects: &[Object]| demand::keep_sizes(objects, demand, &record.intent, extensions);
        Ok(match (place, &manifests.before, &manifests.goal) {
            (Place::Revision(number), ..) => {
                manifests.unfinished.get(&number).unwrap_or(&manifests.start).clone().into()
            }
            (Place::Start, ..) => manifests.start.clone().into(),
            (Place::Step(_), ..) if record.intent.way == Way::Direct => manifests.start.clone().into(),
            (Place::Step(at), ..) => self.step(record, at, demand, log)?,
            (Place::Before, Some(before), _) => with_kept_sizes(before)?.into(),
            // Helm has pruned it, so the traffic returns, and all else stays.
            (Place::Before, None, _) => self.step(record, Position { weight: 0, ..record.at }, demand, log)?,
            (Place::Goal, _, Some(goal)) => with_kept_sizes(goal)?.into(),
            (Place::Goal, _, None) => stacks::finished(&self.release, record, demand, extensions)?,
        })
    }

    fn step(&self, record: &Record, at: Position, demand: &Demand, log: &mut Log) -> Result<Layout> {
        let (intent, extensions) = (&record.intent, self.extensions);
        let goal = self.manifests.goal.as_deref().unwrap_or_default();
        let on_stack = if at.is_updated { Position { size: 100, weight: 100, ..at } } else { at };
        let mut layout = if intent.way.starts_in_place() {
            Beside::read(&self.release, &self.manifests.start)?.lay(goal, intent, on_stack, demand, extensions, log)?
        } else {
            stacks::step(&self.release, intent, on_stack, demand, extensions, log)?
        };
        if at.is_updated {
            return in_place::lay(layout, &self.release.objects, goal, at, demand, extensions);
        }
        if intent.way == Way::FromStacks {
            pins::prepare(&mut layout.objects, goal, intent, extensions)?;
        }
        Ok(layout)
    }

    /// The chart's own Deployments that have a stand-in, and of which only the configuration changes.
    pub fn reconfigured(&self, stack: Option<&Version>) -> Vec<Key> {
        let (old, goal) = (&self.release.objects, self.manifests.goal.as_deref().unwrap_or_default());
        let has_stand_in = |own: &Object| {
            let mut in_stack = self.manifests.start.iter().filter(|one| stack.is_some_and(|stack| stack.holds(one)));
            in_stack.any(|one| one.base_identity() == own.identity())
        };
        let changes = kept_names::changes(old, goal, self.extensions).into_iter();
        let reconfigured = changes.filter(|(_, change)| *change == kept_names::Change::Configuration);
        let reconfigured = reconfigured.map(|(position, _)| &goal[position]).filter(|own| has_stand_in(own));
        reconfigured.map(|own| Key::of(own, self.namespace)).collect()
    }
}
