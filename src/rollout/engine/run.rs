//! The loop itself: rounds, signals, outages, and turning back.

use std::time::Duration;

use super::state::{Engine, Progress, StepState};
use crate::diagnostic::{Error, Result};
use crate::rollout::event::Event;
use crate::rollout::halt::Halt;
use crate::rollout::health::{self, Problem};
use crate::rollout::plan::{Cause, Gate, Phase, Stage, State, Step, plan_abort, plan_cancel};
use crate::rollout::stored::GO_BACK;
use crate::rollout::world::FIRST_PATIENCE;

/// The time between two rounds. Most waits end at once, so the first rounds of a step come sooner.
const FIRST_ROUNDS: Duration = Duration::from_millis(150);
pub(super) const ROUND: Duration = Duration::from_millis(500);
const PAUSE_ROUND: Duration = Duration::from_secs(2);

/// How soon it is noticed that somebody else has made a revision, while nothing is written.
const REVISION_CHECKS: Duration = Duration::from_secs(4);

impl Engine<'_, '_> {
    /// Takes the rollout on until it stops, is over or is interrupted. After an error it is as a later command will find it.
    pub fn run(mut self) -> Result<()> {
        let host = self.world.host;
        let mut last_round = host.now();
        let mut last_check = host.now();
        let mut away_since = None;
        loop {
            self.is_fenced = false;
            let checks_revision = host.now() >= last_check + REVISION_CHECKS;
            if checks_revision {
                last_check = host.now();
            }
            match self.round(checks_revision, &mut last_round) {
                Ok(true) => return Ok(()),
                Ok(false) => away_since = None,
                Err(Halt::Away(why)) => {
                    let patience = if host.is_interrupted() { FIRST_PATIENCE } else { self.status.pace.timeout().0 };
                    if host.now() >= *away_since.get_or_insert(host.now()) + patience.max(FIRST_PATIENCE) {
                        return Err(Halt::Away(why).into());
                    }
                    self.world.doing(format!("trying again: {why}"));
                    host.sleep(ROUND);
                    // What was not seen does not count as watched.
                    last_round = host.now();
                    self.converged = None;
                }
                Err(Halt::Error(error)) if self.can_turn_back() && !host.is_interrupted() => {
                    self.abort(Cause::Blocked(error.0.message));
                }
                Err(Halt::Error(error)) => return Err(error),
            }
        }
    }

    /// One round, and the wait after it. Returns whether the command is at its end.
    fn round(&mut self, checks_revision: bool, last_round: &mut Duration) -> Result<bool, Halt> {
        self.lock.listen()?;
        if checks_revision && let Some(record) = self.lock.record.clone() {
            self.lock.check_revision(&record)?;
        }
        self.heed_requests()?;
        let now = self.world.host.now();
        let passed = now - std::mem::replace(last_round, now);
        self.step.elapsed += passed;
        self.status.quiet = self.status.quiet.map(|quiet| quiet + passed);

        let progress = match self.status.step() {
            Step::Open => self.open()?,
            Step::Reserve => self.reserve()?,
            Step::Apply(stage, target) => self.apply(stage, target)?,
            Step::Reach(target) => {
                self.aim(target);
                self.converge()?.unwrap_or(Progress::Done)
            }
            Step::Wait(gate) => self.wait_for(gate)?,
            Step::Judge(percent) => self.judge(percent, passed)?,
            Step::Follow => self.follow()?,
            Step::Restart => self.restart()?,
            Step::Stop => self.stop()?,
            Step::Finish => self.finish()?,
        };
        let progress = match progress {
            Progress::Waiting(problem) if self.is_late() => self.time_out(problem)?,
            progress => progress,
        };
        let time = match progress {
            Progress::End => return Ok(true),
            Progress::Done => {
                self.status.at += 1;
                self.step = StepState::default();
                *last_round = self.world.host.now();
                return Ok(false);
            }
            Progress::Back(cause, problem) => {
                self.show_evidence(problem.as_ref());
                self.abort(cause);
                return Ok(false);
            }
            Progress::Waiting(_) if self.step.elapsed < ROUND => FIRST_ROUNDS,
            Progress::Waiting(_) => ROUND,
            Progress::Pausing(left) => left.min(PAUSE_ROUND),
        };
        if self.is_unsaved() {
            self.save()?;
        }
        if self.ends_for_a_signal() {
            return self.save().map(|()| true);
        }
        self.sleep(time).map(|()| false)
    }

    /// Waits for the next round, which a signal or a `rollback` brings on at once.
    fn sleep(&mut self, mut time: Duration) -> Result<(), Halt> {
        let heard = |engine: &Self| (engine.world.host.is_interrupted(), engine.is_asked_back());
        let before = heard(self);
        while !time.is_zero() && heard(self) == before {
            self.world.host.sleep(time.min(ROUND));
            time = time.saturating_sub(ROUND);
            self.lock.listen()?;
        }
        Ok(())
    }

    /// Changes the steps for a `rollback` from another terminal, or for a signal.
    fn heed_requests(&mut self) -> Result<(), Halt> {
        let spec = &self.manifests.spec;
        if self.status.state != State::Running || self.status.phase() == Phase::Finishing {
            return Ok(());
        }
        if self.is_asked_back() {
            self.abort(Cause::Asked);
        } else if self.world.host.is_interrupted() {
            if self.status.stage == Stage::Before {
                self.abort(Cause::Interrupted);
            } else if self.status.begun < Stage::Routes && spec.stack.is_some() {
                self.status.state = State::Cancelled;
                self.turn(plan_cancel(spec, &self.status));
            } else {
                self.save()?;
                return Err(Error::new("interrupted").into());
            }
        }
        Ok(())
    }

    pub(super) fn is_asked_back(&self) -> bool {
        self.lock.stored.has(GO_BACK) && self.manifests.spec.undo.is_none() && self.status.phase() != Phase::Finishing
    }

    /// After a signal, only what takes a moment is waited for.
    fn ends_for_a_signal(&self) -> bool {
        let is_brief =
            matches!(self.status.step(), Step::Reach(_) | Step::Wait(Gate::Settled | Gate::Registered | Gate::Stopped));
        let will_turn = self.status.state == State::Running && self.status.phase() != Phase::Finishing;
        self.world.host.is_interrupted() && !is_brief && !will_turn
    }

    fn can_turn_back(&self) -> bool {
        let is_open = self.lock.record.is_some() && !self.lock.is_lost;
        is_open
            && self.status.state == State::Running
            && self.status.stage < Stage::Close
            && self.status.step() != Step::Finish
    }

    fn abort(&mut self, cause: Cause) {
        let names = &self.manifests.spec.names;
        match &cause {
            Cause::Failed(why) => self.world.say(format!("{} has failed: {why}", names.new)),
            Cause::Blocked(why) | Cause::Overtaken(why) => self.world.say(format!("the rollout cannot go on: {why}")),
            Cause::Asked => self.world.say("a `stackstamp rollback` asks to go back"),
            Cause::Interrupted => {}
        }
        let steps = plan_abort(&self.manifests.spec, &self.status, &cause);
        self.status.state = State::Aborting(cause);
        self.turn(steps);
    }

    fn turn(&mut self, steps: Vec<Step>) {
        self.end_step(false);
        self.status.go_on_with(steps);
        self.step = StepState::default();
    }

    fn is_late(&self) -> bool {
        let waited = if matches!(self.status.step(), Step::Judge(_)) { self.step.unready } else { self.step.elapsed };
        waited >= self.status.pace.timeout().0.max(Duration::from_secs(1))
    }

    fn show_evidence(&self, problem: Option<&Problem>) {
        let Some(workload) = problem.and_then(|problem| problem.workload.as_ref()) else { return };
        let lines = health::evidence(self.world.cluster, workload, &self.fleet, self.status.pace.logs());
        if !lines.is_empty() {
            self.world.host.tell(Event::Evidence(lines));
        }
    }

    fn stop(&mut self) -> Result<Progress, Halt> {
        let before = self.status.clone();
        self.status.at += 1;
        if self.status.state == State::Running {
            self.status.state = State::Stopped;
        }
        self.save().inspect_err(|_| self.status = before)?;
        Ok(Progress::End)
    }
}
