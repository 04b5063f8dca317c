//! One look at the pods, the Jobs, the counters and the clock.

use std::rc::Rc;
use std::time::Duration;

use super::{DRAIN, Driver};
use crate::config::Span;
use crate::diagnostic::Result;
use crate::rollout::course::stage::{Stage, Watched};
use crate::rollout::errors::QUIET_TIME;
use crate::rollout::health::{self, Fleet, Health};
use crate::rollout::next::Observation;
use crate::rollout::record::{Part, Phase, Place};
use crate::rollout::store;
use crate::rollout::world::Halt;

impl Driver<'_, '_> {
    /// The stage of the position that the rollout is at, or on the way to.
    pub(super) fn stage(&self) -> Result<Rc<Stage>> {
        self.course.stage(&self.record, self.record.current(Place::Step(self.record.at)))
    }

    /// How long this position is watched before it is judged.
    pub(super) fn pause(&self) -> Span {
        match self.record.at.weight {
            _ if !self.record.intent.has_old_side() => Span(Duration::ZERO),
            0 if self.record.pace.errors.is_some() => Span(QUIET_TIME),
            // Its pods call each other through Services of whose endpoints the nodes have yet to learn.
            0 if self.stage().is_ok_and(|stage| stage.is_new_isolated) => Span(DRAIN),
            0 => Span(Duration::ZERO),
            _ => self.record.pace.pause(),
        }
    }

    pub(super) fn observe(&mut self) -> Result<Observation, Halt> {
        let mut seen = Observation::default();
        let has_pods = matches!(self.record.phase, Phase::Running | Phase::Cancelled | Phase::Returning);
        if has_pods && self.record.has_started && self.record.making.is_none() {
            let (stage, fleet) = (self.stage()?, self.fleet.take());
            let watched = [&stage.new, &stage.old, &stage.others, &self.course.shared, &self.course.jobs];
            let fleet = fleet.map_or_else(|| Fleet::read(self.world.cluster, watched.into_iter().flatten()), Ok)?;
            self.judge_pods(&stage, &fleet, &mut seen)?;
            self.judge_step(&stage, &fleet, &mut seen);
            self.fleet = Some(fleet);
        }
        let (now, timeout) = (self.world.host.now(), self.record.pace.timeout().0);
        Ok(Observation {
            has_timed_out: self.waiting_since.is_some_and(|since| now > since + timeout),
            is_drained: self.routed_at.is_none_or(|since| now >= since + DRAIN),
            check: self.check_health(),
            is_interrupted: self.world.host.is_interrupted(),
            is_asked_back: self.lock.stored.has(store::GO_BACK),
            ..seen
        })
    }

    fn judge_pods(&mut self, stage: &Stage, fleet: &Fleet, seen: &mut Observation) -> Result<(), Halt> {
        // Until the shared workloads and the Jobs are ready, the stack's pods may crash for want of them.
        seen.new = match self.record.phase {
            Phase::Running => health::of_all(&self.course.shared, fleet, &mut self.memory).max(self.judge_jobs(fleet)?),
            _ => Health::Ready,
        };
        if seen.new == Health::Ready {
            seen.new = health::of_all(&stage.new, fleet, &mut self.memory);
        } else {
            self.memory.start_over(&stage.new, fleet);
        }
        let opens_routes = self.record.part == Part::Route && self.record.traffic == 0 && self.record.at.weight > 0;
        if seen.new == Health::Ready && opens_routes {
            seen.new = health::of_services(&stage.routed, fleet, self.world.cluster)?;
        }
        let is_involved = |own: &&Watched| {
            !stage.is_updated
                || self.course.updated.contains(&own.base)
                || stage.new.iter().any(|new| new.base == own.base)
        };
        let old: Vec<Watched> = stage.old.iter().filter(is_involved).cloned().collect();
        if !self.record.may_be_updated() {
            self.memory.start_over(&old, fleet);
        }
        seen.old = health::of_all(&old, fleet, &mut self.memory);
        seen.new_can_serve = health::can_serve(&stage.new, fleet);
        seen.old_can_serve = health::can_serve(&old, fleet);
        seen.resizing = [&stage.new, &old, &stage.others].into_iter().find_map(|side| health::resizing(side, fleet));
        seen.stopping = health::stopping(&stage.new, fleet)
            .or_else(|| health::stopping(&old, fleet).filter(|_| self.record.at.size == 0));
        Ok(())
    }

    fn judge_jobs(&mut self, fleet: &Fleet) -> Result<Health, Halt> {
        let mut worst = Health::Ready;
        for Watched { key, .. } in &self.course.jobs {
            if !self.record.finished_jobs.contains(key) {
                self.world.cluster.watch_jobs(&key.namespace)?;
                let last = fleet.workload(key).cloned().or_else(|| self.world.cluster.last_seen(key));
                match health::of_job(key, last.as_ref(), fleet.workload(key).is_some()) {
                    Health::Ready => drop(self.record.finished_jobs.insert(key.clone())),
                    health => worst = worst.max(health),
                }
            }
        }
        Ok(worst)
    }

    fn judge_step(&mut self, stage: &Stage, fleet: &Fleet, seen: &mut Observation) {
        let (at, now) = (self.record.at, self.world.host.now());
        let is_judged = self.record.phase == Phase::Running
            && at.size > 0
            && !at.is_updated
            && self.record.passed < Some(at.weight);
        if !is_judged || self.record.part < Part::Shrink {
            return;
        }
        if seen.new == Health::Ready {
            self.watched_since.get_or_insert(now);
        }
        seen.is_pause_over = self.watched_since.is_some_and(|since| now >= since + self.pause().0);
        // At 0% the requests of a check would be taken for probes.
        if self.watched_since.is_some() && (at.weight > 0 || !seen.is_pause_over) {
            self.comparison.look(self.world, &mut self.record, stage, fleet);
        }
        seen.errors = self.comparison.verdict(&self.record, seen.is_pause_over);
    }
}
