//! The driver: looks, asks `next` what to do, and does it. After any error it simply looks again.

mod check;
mod evidence;
mod observe;
mod revision;
mod write;

use std::time::Duration;

use super::course::{Course, demand};
use super::errors::Comparison;
use super::event::Event;
use super::health::{Fleet, Memory, Problem};
use super::lock::Lock;
use super::next::{Ending, Reason, Step, next};
use super::record::{Part, Phase, Position, Record};
use super::world::{Halt, World};
use crate::diagnostic::Result;
pub use revision::{attend, await_render};
pub use write::{dry_run, remove_or_hand_over};

/// How long routers and nodes are given to learn of a switch before the pods behind the old way go.
const DRAIN: Duration = Duration::from_secs(2);

/// One command's work on one rollout.
pub struct Driver<'a, 'b> {
    pub record: Record,
    world: World<'a>,
    lock: &'b mut Lock<'a>,
    course: Course<'b>,
    /// The last look at the pods, unless something has happened since.
    fleet: Option<Fleet>,
    memory: Memory,
    comparison: Comparison,
    check: check::State<'a>,
    /// Since when it has been waiting for pods or for requests.
    waiting_since: Option<Duration>,
    /// Since when the new pods have had the traffic of this position.
    watched_since: Option<Duration>,
    /// When the traffic last changed.
    routed_at: Option<Duration>,
    /// Whether the new stack has gained traffic that the user has not been told of.
    has_news: bool,
    /// Whether a revision has been made that may hold objects which steps have created.
    must_hand_over: bool,
    /// How often the owner has failed to make a revision.
    failed_revisions: u32,
    /// A failure whose logs are yet to be shown. The traffic goes back first.
    unexplained: Option<Problem>,
}

impl<'a, 'b> Driver<'a, 'b> {
    pub fn new(lock: &'b mut Lock<'a>, record: Record, course: Course<'b>) -> Self {
        Self {
            world: lock.world,
            memory: Memory::new(record.pace.restarts()),
            fleet: None,
            comparison: Comparison::default(),
            check: check::State::NotStarted,
            waiting_since: None,
            watched_since: None,
            routed_at: None,
            has_news: false,
            must_hand_over: false,
            failed_revisions: 0,
            unexplained: None,
            record,
            lock,
            course,
        }
    }

    /// Takes the rollout as far as it can go, and leaves its record with the lock.
    pub fn run(mut self) -> Result<Ending> {
        let (world, patience) = (self.world, self.record.pace.timeout().0);
        let ending = loop {
            match world.retry(patience, || self.turn().inspect_err(|_| self.fleet = None)) {
                Ok(None) => {}
                Ok(Some(ending)) => break Ok(ending),
                Err(error) => break Err(error),
            }
        };
        self.lock.record = Some(self.record);
        ending
    }

    fn turn(&mut self) -> Result<Option<Ending>, Halt> {
        self.hand_over()?;
        let seen = self.observe()?;
        let step = next(&self.record, &seen);
        if !matches!(step, Step::Wait(Reason::NewPods(_) | Reason::OldPods(_) | Reason::Sizes(_) | Reason::Requests(_)))
        {
            self.waiting_since = None;
        }
        let is_urgent = matches!(step, Step::Move(_) | Step::Write | Step::Settle) && self.record.traffic > 0;
        if let Some(problem) = self.unexplained.take_if(|_| !is_urgent) {
            self.show_evidence(&problem);
        }
        match step {
            Step::Settle => self.settle()?,
            Step::Enter(phase) => self.enter(phase)?,
            Step::Fail(problem) => self.fail(problem)?,
            Step::Move(position) => self.set_out(position)?,
            Step::Write => match self.write_part() {
                // A write that the API server refuses is a failure like any other, as long as there is a way back.
                Err(Halt::Error(error)) if self.can_still_fail() => self.fail(Problem::new(error.0.message))?,
                result => result?,
            },
            Step::Wait(reason) => self.wait(reason)?,
            Step::Check => self.start_check()?,
            Step::Pass => self.pass()?,
            Step::Rest(place) => self.rest(place)?,
            Step::Close(phase) => self.close(phase)?,
            Step::End(ending) => {
                self.save()?;
                if let Ending::Stuck(problem) = &ending {
                    self.show_evidence(problem);
                }
                return Ok(Some(ending));
            }
        }
        Ok(None)
    }

    fn can_still_fail(&self) -> bool {
        self.record.phase == Phase::Running && !self.record.at.is_updated && !self.lock.is_lost
    }

    /// Stores the record, and proves that this command still has the lock.
    pub fn save(&mut self) -> Result<(), Halt> {
        self.lock.renew(Some(&self.record))
    }

    fn enter(&mut self, phase: Phase) -> Result<(), Halt> {
        self.record.phase = phase;
        self.check = check::State::NotStarted;
        self.save()
    }

    fn fail(&mut self, problem: Problem) -> Result<(), Halt> {
        self.tell(Event::Failed { new: self.record.new_name(), reason: problem.text.clone() });
        self.record.failure = Some(problem.text.clone());
        self.unexplained = Some(problem);
        self.enter(Phase::Returning)
    }

    fn set_out(&mut self, position: Position) -> Result<(), Halt> {
        if self.record.phase == Phase::Running {
            self.follow_demand()?;
        }
        (self.record.at, self.record.part) = (position, Part::Grow);
        self.watched_since = None;
        self.check = check::State::NotStarted;
        Ok(())
    }

    /// Sizes all later steps for the load that there is now, if that has grown.
    fn follow_demand(&mut self) -> Result<(), Halt> {
        let (Some(fleet), Some(demand), Part::Arrived) = (&self.fleet, self.record.demands.last(), self.record.part)
        else {
            return Ok(());
        };
        let stage = self.stage()?;
        let raised = demand::raised(demand, stage.new.iter().chain(&stage.old), fleet);
        self.record.demands.extend(raised);
        Ok(())
    }

    fn pass(&mut self) -> Result<(), Halt> {
        self.comparison.summary(&self.record).into_iter().for_each(|text| self.tell(Event::Compared(text)));
        self.record.passed = Some(self.record.at.weight);
        self.check = check::State::NotStarted;
        Ok(())
    }

    fn wait(&mut self, reason: Reason) -> Result<(), Halt> {
        if self.lock.is_due() {
            self.save()?;
        }
        let (now, second, record) = (self.world.host.now(), Duration::from_secs(1), &self.record);
        let left = |since: Option<Duration>, time: Duration| (since.unwrap_or(now) + time).saturating_sub(now);
        let (what, problem) = match reason {
            Reason::NewPods(problem)
                if record.at.is_updated && record.at.weight > 0 && record.phase == Phase::Running =>
            {
                ("the chart's own workloads to be updated".into(), problem)
            }
            Reason::NewPods(problem) => (format!("the pods of {}", record.new_name()), problem),
            Reason::OldPods(problem) => (format!("the pods of {}", record.old_name()), problem),
            Reason::Sizes(problem) => ("workloads to take their new size".into(), problem),
            Reason::Requests(problem) => ("more requests".into(), problem),
            Reason::Drain => return self.sleep(left(self.routed_at, DRAIN).min(second)),
            Reason::Pause => {
                let (pause, weight) = (self.pause(), record.at.weight);
                let left = left(self.watched_since, pause.0);
                self.tell(Event::Watching { new: record.new_name(), weight, pause, left });
                return self.sleep(left.min(second));
            }
            Reason::Check => {
                self.await_check(second / 2);
                return Ok(());
            }
        };
        self.tell(Event::Waiting { what, detail: problem.text });
        // Most pods are ready within seconds, and those that are not are in no hurry.
        let waited = now.saturating_sub(*self.waiting_since.get_or_insert(now));
        self.sleep((waited / 10).clamp(second / 5, second))
    }

    fn sleep(&mut self, time: Duration) -> Result<(), Halt> {
        self.world.host.sleep(time);
        self.fleet = None;
        Ok(())
    }

    fn tell(&self, event: Event) {
        self.world.host.tell(event);
    }
}
