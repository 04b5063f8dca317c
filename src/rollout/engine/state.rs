//! What the loop knows from one round to the next.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use serde_json::Value;

use crate::diagnostic::Result;
use crate::release::model::{Addresses, Demand};
use crate::rollout::analysis::{Analysis, Check, Metrics, Pods};
use crate::rollout::desired::{Desired, Manifests};
use crate::rollout::halt::Halt;
use crate::rollout::health::{Fleet, Problem, Restarts, Watched};
use crate::rollout::key::Key;
use crate::rollout::plan::{Cause, Record, Stage, Status, Target, Traffic};
use crate::rollout::stored::Lock;
use crate::rollout::world::World;

/// One command's work on one rollout.
pub struct Engine<'a, 'w> {
    pub(super) lock: &'a mut Lock<'w>,
    pub(super) world: World<'w>,
    pub(super) manifests: &'a Manifests,
    pub(super) status: Status,
    /// Whether this round has proved that the release is still this command's to change.
    pub(super) is_fenced: bool,
    /// The last look at the workloads.
    pub(super) fleet: Fleet,
    /// What goes with the target, and what that was made from.
    desired: Option<(Inputs, Rc<Desired>)>,
    /// What this command has last made the cluster match, and the traffic of that.
    pub(super) converged: Option<Rc<Desired>>,
    pub(super) traffic: Option<Traffic>,
    /// The routes that have been written, each with the parents that have yet to accept that.
    pub(super) awaited: BTreeMap<Key, Vec<Value>>,
    /// The stages for which the provisional revision was last stored.
    pub(super) stored: Option<(Stage, Stage)>,
    pub(super) pods: Pods,
    /// The analyses besides that of the pods.
    pub(super) analyses: Vec<Box<dyn Analysis<'w> + 'w>>,
    pub(super) step: StepState,
}

/// What starts anew with each step.
#[derive(Default)]
pub(super) struct StepState {
    /// For how long the cluster has been seen in this step.
    pub elapsed: Duration,
    /// For how long of that the new pods were not all ready.
    pub unready: Duration,
    /// How much of it had passed when its gate opened.
    pub open_since: Option<Duration>,
    /// How often the owner has failed.
    pub failed_runs: u32,
}

type Inputs = (Stage, Target, Demand, Option<Addresses>, bool);

/// What a round has come to.
pub(super) enum Progress {
    /// The step is done.
    Done,
    /// It waits for this, which may take up to `--timeout`.
    Waiting(Problem),
    /// It waits for a time, of which this much is left.
    Pausing(Duration),
    /// The rollout has to go back. The problem has the evidence.
    Back(Cause, Option<Problem>),
    /// The command is at its end.
    End,
}

impl<'a, 'w> Engine<'a, 'w> {
    /// An engine that goes on from `status`.
    pub fn new(lock: &'a mut Lock<'w>, manifests: &'a Manifests, status: Status) -> Self {
        Self {
            world: lock.world,
            lock,
            manifests,
            pods: Pods(Restarts::new(status.pace.restarts(), status.memory.available.clone())),
            analyses: vec![Box::new(Metrics::default()), Box::new(Check::default())],
            status,
            is_fenced: false,
            fleet: Fleet::default(),
            desired: None,
            converged: None,
            traffic: None,
            awaited: BTreeMap::new(),
            stored: None,
            step: StepState::default(),
        }
    }

    /// Stores the status.
    pub(super) fn save(&mut self) -> Result<(), Halt> {
        let record = Record { spec: self.manifests.spec.clone(), status: self.status.clone() };
        self.lock.save(&record)?;
        self.lock.record = Some(record);
        self.is_fenced = true;
        Ok(())
    }

    /// Whether the stored status has more to catch up with than a clock.
    pub(super) fn is_unsaved(&self) -> bool {
        self.lock
            .record
            .as_ref()
            .is_none_or(|record| Status { quiet: self.status.quiet, ..record.status.clone() } != self.status)
    }

    /// Has to come before each write to the cluster.
    pub(super) fn fence(&mut self) -> Result<(), Halt> {
        if self.is_fenced && !self.is_unsaved() { Ok(()) } else { self.save() }
    }

    /// Makes `target` the one that the cluster is to match.
    pub(super) fn aim(&mut self, target: Target) {
        if target.canary().traffic != self.status.target.canary().traffic && target != Target::Plain {
            self.status.quiet = Some(Duration::ZERO);
        }
        self.status.target = target;
    }

    /// What goes with `target`.
    pub(super) fn desired(&mut self, target: Target) -> Result<Rc<Desired>> {
        let status = &self.status;
        // Going back without the owner, what the new version has added is no longer wanted.
        let stage = if target == Target::Plain && status.cause().is_some() { Stage::Before } else { status.stage };
        let inputs = (stage, target, status.demand.clone(), status.addresses.clone(), status.cause().is_some());
        if let Some((_, desired)) = self.desired.as_ref().filter(|(known, _)| *known == inputs) {
            return Ok(desired.clone());
        }
        let desired = Rc::new(Desired::new(self.manifests, status, stage, target)?);
        self.desired = Some((inputs, desired.clone()));
        Ok(desired)
    }

    /// The chart's own workloads that get no canary, and that the owner changes before or after it.
    pub(super) fn without_canary(&self) -> Vec<Watched> {
        let Manifests { spec, early, .. } = self.manifests;
        let mut workloads = self.manifests.workloads(self.status.stage).to_vec();
        workloads.retain(|one| {
            spec.in_place.contains(&one.key) || spec.reconfigured.contains(&one.key) || early.has(&one.key)
        });
        workloads
    }

    /// The Jobs that have been started, and not yet seen to succeed.
    pub(super) fn jobs(&self) -> Vec<Watched> {
        let Manifests { spec, new, .. } = self.manifests;
        let has_started = self.status.stage >= if spec.stack.is_some() { Stage::Open } else { Stage::Update };
        let open = spec
            .jobs
            .difference(&self.status.memory.finished_jobs)
            .filter(|_| has_started && self.status.cause().is_none());
        open.filter_map(|key| new.get(key)).map(|job| Watched::of(job, new.namespace())).collect()
    }
}
