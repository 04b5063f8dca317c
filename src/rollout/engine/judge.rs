//! Watching the new version at one step, with every analysis.

use std::time::Duration;

use super::state::{Engine, Progress};
use crate::diagnostic::Result;
use crate::rollout::analysis::{Analysis, Look};
use crate::rollout::event::Event;
use crate::rollout::halt::Halt;
use crate::rollout::health::{Health, Watched};
use crate::rollout::plan::{Memory, Stage, Step};

type Analyses<'e, 'w> = Vec<&'e mut (dyn Analysis<'w> + 'w)>;

impl<'w> Engine<'_, 'w> {
    /// One round of a step at `percent`. The last was this much time ago.
    pub(super) fn judge(&mut self, percent: u32, since: Duration) -> Result<Progress, Halt> {
        if let Some(progress) = self.converge()? {
            return Ok(progress);
        }
        match self.judge_pods(true)? {
            Health::Failed(problem) => return Ok(self.fail(problem)),
            Health::Waiting(problem) => {
                // The pause counts only while all the pods are there.
                self.step.elapsed = self.step.elapsed.saturating_sub(since);
                self.step.unready += since;
                self.tell_watching(percent, problem.text.clone());
                return Ok(Progress::Waiting(problem));
            }
            Health::Ready => self.step.unready = Duration::ZERO,
        }
        let has_pause = percent > 0 && !self.new_workloads()?.is_empty();
        let left =
            if has_pause { self.status.pace.pause().0.saturating_sub(self.step.elapsed) } else { Duration::ZERO };
        let health = self.with_look(true, |look, analyses, memory| {
            let mut health = Health::Ready;
            for analysis in analyses.into_iter().skip(1) {
                look.is_due = left.is_zero() && health == Health::Ready;
                health = health.max(analysis.judge(look, memory)?);
            }
            Ok(health)
        })?;
        Ok(match health {
            Health::Failed(problem) => self.fail(problem),
            _ if !left.is_zero() => {
                self.tell_watching(percent, format!("{}s left", left.as_secs() + 1));
                Progress::Pausing(left)
            }
            Health::Waiting(problem) => {
                self.tell_watching(percent, problem.text.clone());
                Progress::Waiting(problem)
            }
            Health::Ready => {
                self.end_step(true);
                self.status.passed = Some(percent);
                Progress::Done
            }
        })
    }

    fn tell_watching(&self, percent: u32, detail: String) {
        let what = format!("watching {} at {percent}%", self.manifests.spec.names.new);
        self.world.host.tell(Event::Doing { what, detail });
    }

    /// The health of the new pods, which counts in every step.
    pub(super) fn judge_pods(&mut self, with_jobs: bool) -> Result<Health, Halt> {
        self.with_look(with_jobs, |look, mut analyses, memory| analyses[0].judge(look, memory))
    }

    /// Tells the analyses that a step is over, if it is one that they judge.
    pub(super) fn end_step(&mut self, has_passed: bool) {
        if matches!(self.status.step(), Step::Judge(_)) {
            let end = |look: &mut Look<'_, 'w>, analyses: Analyses<'_, 'w>, memory: &mut Memory| {
                analyses.into_iter().for_each(|analysis| analysis.end_step(look, memory, has_passed));
                Ok(())
            };
            // It only prints, and what it needs has been planned in this step already.
            self.with_look(false, end).ok();
        }
    }

    /// The workloads that run the new version.
    pub(super) fn new_workloads(&mut self) -> Result<Vec<Watched>> {
        let desired = self.desired(self.status.target)?;
        let is_updated = self.status.stage >= Stage::Update;
        let mut workloads = self.without_canary();
        workloads.retain(|one| is_updated || self.manifests.early.has(&one.key));
        if is_updated && self.manifests.spec.hands_on() {
            workloads.retain(|one| desired.other.iter().all(|other| other.key != one.key));
            workloads.extend(desired.other.iter().cloned());
            if self.status.target.percent() == 0 {
                return Ok(workloads);
            }
        }
        Ok([workloads, desired.canary.clone()].concat())
    }

    /// Calls `work` with a look at the step, and with the analyses, of which that of the pods is the first.
    fn with_look<T>(
        &mut self,
        with_jobs: bool,
        work: impl FnOnce(&mut Look<'_, 'w>, Analyses<'_, 'w>, &mut Memory) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let desired = self.desired(self.status.target)?;
        let new = self.new_workloads()?;
        let jobs = if with_jobs { self.jobs() } else { Vec::new() };
        let percent =
            if let Step::Judge(percent) = self.status.step() { percent } else { self.status.target.percent() };
        let mut look = Look {
            world: self.world,
            manifests: self.manifests,
            desired: &desired,
            pace: &self.status.pace,
            fleet: &self.fleet,
            new: &new,
            jobs: &jobs,
            percent,
            elapsed: self.step.elapsed,
            is_due: false,
        };
        let mut analyses: Analyses = vec![&mut self.pods];
        analyses.extend(self.analyses.iter_mut().map(Box::as_mut));
        work(&mut look, analyses, &mut self.status.memory)
    }
}
