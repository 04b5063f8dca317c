//! The state machine: what a rollout does next, in every phase.

use super::health::{Health, Problem};
use super::record::{Part, Phase, Place, Position, Record, Way};

/// What is known at one moment, besides the record.
#[derive(Debug, Clone, Default)]
pub struct Observation {
    /// How the new stack does, with the shared workloads and the Jobs that the render changed.
    pub new: Health,
    /// How the other side does: the old stack, or the chart's own workloads.
    pub old: Health,
    /// Whether each of the new stack's workloads that answer requests has an available pod.
    pub new_can_serve: bool,
    /// The same for the other side.
    pub old_can_serve: bool,
    /// A workload that has not yet taken the size that it was given.
    pub resizing: Option<Problem>,
    /// A pod that is being stopped and still answers: one of the new stack, or of either side once the stack is empty.
    pub stopping: Option<Problem>,
    /// Whether the pods have had all the time that `--timeout` allows.
    pub has_timed_out: bool,
    /// Whether routers and nodes have had the time to learn of the last change to the traffic.
    pub is_drained: bool,
    /// Whether the pause at this position is over.
    pub is_pause_over: bool,
    /// What `--errors` says.
    pub errors: Health,
    /// What `--check` says; nothing until it has been started.
    pub check: Option<Health>,
    /// Whether SIGINT or SIGTERM has come.
    pub is_interrupted: bool,
    /// Whether a `rollback` waits for this rollout to go back.
    pub is_asked_back: bool,
}

/// One thing to do.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// Find out what became of the revision that was being made.
    Settle,
    /// Record another phase.
    Enter(Phase),
    /// Record a failure, and that the rollout goes back.
    Fail(Problem),
    /// Set out for a position.
    Move(Position),
    /// Write the objects of the part that is due.
    Write,
    /// Look again soon.
    Wait(Reason),
    /// Start `--check`.
    Check,
    /// Record that the new stack has passed at this position.
    Pass,
    /// Have the owner make a revision.
    Rest(Place),
    /// Remove what no revision holds, and enter a last phase.
    Close(Phase),
    /// End the command.
    End(Ending),
}

/// What a rollout waits for.
#[derive(Debug, Clone, PartialEq)]
pub enum Reason {
    NewPods(Problem),
    OldPods(Problem),
    Sizes(Problem),
    Requests(Problem),
    Drain,
    Pause,
    Check,
}

/// Why a command ends.
#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    /// The rollout is over, or has stopped where it was told to.
    AtRest,
    /// A signal has come.
    Interrupted,
    /// It can go neither on nor back without harm.
    Stuck(Problem),
}

/// Decides the next thing to do.
pub fn next(record: &Record, seen: &Observation) -> Step {
    if record.making.is_some() {
        return Step::Settle;
    }
    let rest = |place, then| if record.rested == Some(place) { Step::Close(then) } else { Step::Rest(place) };
    match record.phase {
        Phase::Starting if record.has_started => Step::Enter(Phase::Running),
        // Its hooks may not have run, so the new version must never serve.
        Phase::Starting => Step::Enter(Phase::Returning),
        Phase::Running => match forward(record, seen) {
            // Whatever else has happened, a failure is recorded, so that nobody can promote this stack.
            failure @ Step::Fail(_) => failure,
            _ if seen.is_asked_back && record.undo.is_none() => Step::Enter(Phase::Returning),
            _ if seen.is_interrupted && record.at.is_updated => Step::End(Ending::Interrupted),
            _ if seen.is_interrupted => Step::Enter(Phase::Cancelled),
            step => step,
        },
        Phase::Cancelled => traffic_back(record, seen).unwrap_or(Step::End(Ending::Interrupted)),
        Phase::Returning => back(record, seen).unwrap_or_else(|| match record.before {
            Some(_) => rest(Place::Before, Phase::Undone),
            None if record.intent.has_old_side() => rest(Place::Step(record.at), Phase::Undone),
            None => Step::Close(Phase::Undone),
        }),
        Phase::Finishing => rest(Place::Goal, Phase::Finished),
        Phase::Stopped | Phase::Finished | Phase::Undone => Step::End(Ending::AtRest),
    }
}

fn forward(record: &Record, seen: &Observation) -> Step {
    let at = record.at;
    let fail = |problem: Problem| match at.is_updated {
        // The old pods are being replaced, so the stack is the safest place for the traffic.
        true => Step::End(Ending::Stuck(problem)),
        false => Step::Fail(problem),
    };
    let wait = |problem: &Problem, reason: fn(Problem) -> Reason| match seen.has_timed_out {
        true => fail(problem.clone().after(record.pace.timeout())),
        false => Step::Wait(reason(problem.clone())),
    };
    let pods = if at.is_updated { &seen.old } else { &seen.new };
    // Until they are written, the chart's own workloads are the old version, whose troubles are no reason to stop.
    let is_judged = !at.is_updated || record.part > Part::Grow;
    let verdicts = [Some(pods).filter(|_| is_judged), Some(&seen.errors), seen.check.as_ref()];
    if let Some(problem) = verdicts.into_iter().flatten().find_map(Health::failure) {
        return fail(problem.clone());
    }
    let can_give_back = record.intent.has_old_side() && !at.is_updated && seen.old_can_serve;
    if record.traffic > 0 && at.weight > 0 && !seen.new_can_serve && can_give_back {
        return Step::Move(Position { weight: 0, ..at });
    }
    let loses_traffic = !at.is_updated && at.weight < record.traffic;
    match (record.part, pods) {
        (Part::Grow, _) => return Step::Write,
        (Part::Route, Health::Waiting(problem)) if !loses_traffic => return wait(problem, Reason::NewPods),
        (Part::Shrink, _) if !seen.is_drained => return Step::Wait(Reason::Drain),
        (Part::Route | Part::Shrink, _) => return Step::Write,
        (Part::Arrived, Health::Waiting(problem)) => return wait(problem, Reason::NewPods),
        (Part::Arrived, _) => {}
    }
    if let Some(problem) = &seen.resizing {
        return wait(problem, Reason::Sizes);
    }
    if at.size > 0 && !at.is_updated && record.passed < Some(at.weight) {
        return match (&seen.errors, &seen.check) {
            _ if !seen.is_pause_over => Step::Wait(Reason::Pause),
            (Health::Waiting(problem), _) => wait(problem, Reason::Requests),
            (_, None) => Step::Check,
            (_, Some(Health::Waiting(_))) => Step::Wait(Reason::Check),
            _ => Step::Pass,
        };
    }
    onward(record, seen)
}

/// Where to go from a position that has been reached, and has passed.
fn onward(record: &Record, seen: &Observation) -> Step {
    let (at, way) = (record.at, record.intent.way);
    if at.is_updated {
        return match at {
            Position { weight: 1.., .. } => Step::Move(Position { weight: 0, ..at }),
            Position { size: 1.., .. } => Step::Move(Position { size: 0, ..at }),
            Position { is_pinned: true, .. } => once_stopped(seen, Position { is_pinned: false, ..at }),
            _ => Step::Enter(Phase::Finishing),
        };
    }
    if way.starts_in_place() && !at.is_pinned {
        return Step::Move(Position { is_pinned: true, ..at });
    }
    if at.size == 0 {
        return Step::Move(Position { size: first_size(&record.steps), ..at });
    }
    let passed = record.passed.unwrap_or(0);
    let to = |weight| match at.weight {
        // It has had more traffic before. Its surplus pods stop while they have none.
        0 if at.size > weight => Step::Move(Position { size: weight, ..at }),
        0 => once_stopped(seen, Position { size: weight, weight, ..at }),
        _ => Step::Move(Position { size: weight, weight, ..at }),
    };
    if at.weight < passed {
        // The stack was without pods for a while.
        return to(passed);
    }
    if way != Way::Direct && record.pace.stop_at.is_some_and(|stop| stop <= passed) {
        let place = Place::Step(at);
        let is_held = record.rested == Some(place) || (record.rested == Some(Place::Start) && at.weight == 0);
        // A pin must never get into a revision: `helm rollback` to that would select pods that are gone.
        return if is_held || way.starts_in_place() { Step::Enter(Phase::Stopped) } else { Step::Rest(place) };
    }
    match record.steps.iter().find(|step| **step > passed) {
        Some(&weight) => to(weight),
        None if way.ends_in_place() => Step::Move(Position { is_updated: true, is_pinned: true, ..at }),
        None if way == Way::Direct => Step::Close(Phase::Finished),
        None => Step::Enter(Phase::Finishing),
    }
}

/// Makes a move that opens a way to pods which have had no traffic, once none of them is stopping: some routers send
/// requests to a pod until it has ended.
fn once_stopped(seen: &Observation, to: Position) -> Step {
    match &seen.stopping {
        Some(problem) if !seen.has_timed_out => Step::Wait(Reason::Sizes(problem.clone())),
        _ => Step::Move(to),
    }
}

/// The size that a new stack starts with: enough for the first step, and no workers yet.
pub fn first_size(steps: &[u32]) -> u32 {
    steps.first().map_or(99, |first| (*first).min(99))
}

/// The next step on the way back, until only a revision is left to make.
fn back(record: &Record, seen: &Observation) -> Option<Step> {
    let at = record.at;
    if !record.has_started {
        return None;
    }
    if record.may_be_updated() {
        return Some(restore(record, seen));
    }
    traffic_back(record, seen).or_else(|| {
        if let Some(problem) = seen.resizing.as_ref().filter(|_| record.intent.has_old_side()) {
            match (seen.has_timed_out, at.size == 0 && at.is_pinned) {
                (false, _) => return Some(Step::Wait(Reason::Sizes(problem.clone()))),
                // Without the pin, its pods would get requests.
                (true, true) => return Some(Step::End(Ending::Stuck(problem.clone()))),
                (true, false) => {}
            }
        }
        match at {
            _ if !record.intent.way.starts_in_place() => None,
            Position { size: 1.., .. } => Some(Step::Move(Position { size: 0, ..at })),
            Position { is_pinned: true, .. } => Some(once_stopped(seen, Position { is_pinned: false, ..at })),
            _ => None,
        }
    })
}

/// Brings the chart's own workloads back to the old version, behind a stack that has all the traffic.
fn restore(record: &Record, seen: &Observation) -> Step {
    let on_stack = Position { size: 100, weight: 100, is_updated: true, is_pinned: true };
    let until = |health: &Health, reason: fn(Problem) -> Reason| match health {
        Health::Ready => Step::Write,
        Health::Waiting(problem) if !seen.has_timed_out => Step::Wait(reason(problem.clone())),
        Health::Waiting(problem) | Health::Failed(problem) => Step::End(Ending::Stuck(problem.clone())),
    };
    let is_on_stack = record.written.iter().all(|(place, _)| matches!(place, Place::Step(at) if at.weight == 100));
    match (record.at.is_updated, record.part) {
        _ if seen.is_interrupted => Step::End(Ending::Interrupted),
        (true, _) if is_on_stack => {
            Step::Move(Position { is_updated: false, is_pinned: record.intent.way.starts_in_place(), ..on_stack })
        }
        (true, _) if record.at != on_stack => Step::Move(on_stack),
        (true, Part::Route) if record.traffic < 100 => until(&seen.new, Reason::NewPods),
        (false, Part::Route) => until(&seen.old, Reason::OldPods),
        (_, Part::Shrink) if !seen.is_drained => Step::Wait(Reason::Drain),
        _ => Step::Write,
    }
}

/// The next step in taking all the traffic from the new stack. It waits for no pod.
fn traffic_back(record: &Record, seen: &Observation) -> Option<Step> {
    let at = record.at;
    if !record.intent.has_old_side() {
        return None;
    }
    if record.traffic > 0 && !seen.old_can_serve && seen.new_can_serve {
        let why = seen.old.problem().map(|problem| format!(": {}", problem.text)).unwrap_or_default();
        let text = format!("{} has no ready pod to take the traffic back{why}", record.old_name());
        return Some(Step::End(Ending::Stuck(Problem::new(text))));
    }
    match record.part {
        _ if at.weight > 0 || at.size == 100 => Some(Step::Move(Position { weight: 0, size: at.size.min(99), ..at })),
        Part::Shrink if !seen.is_drained => Some(Step::Wait(Reason::Drain)),
        Part::Arrived => None,
        _ => Some(Step::Write),
    }
}
