//! Who has the traffic, and what to run next. `status` and every command that does not succeed say this.

use crate::rollout::event::Share;
use crate::rollout::plan::{Cause, Phase, Record, Stage, State};
use crate::rollout::stored::{Head, Lock};

/// Who has the traffic. `shares` are those that the cluster gives the canary, where they are known.
pub fn traffic(Record { spec, status }: &Record, shares: &[Share]) -> String {
    let (new, old, percent) = (&spec.names.new, &spec.names.old, status.target.percent());
    match status.phase() {
        Phase::Undone if spec.before.is_none() => format!("{new} stays as it is, since there is nothing to go back to"),
        Phase::Undone if matches!(status.cause(), Some(Cause::Overtaken(_))) => {
            "the pods that somebody has changed have all the traffic".into()
        }
        Phase::Undone if spec.stack.is_none() => "the release is as it was before".into(),
        Phase::Undone => format!("{old} has all the traffic"),
        Phase::Finished | Phase::Finishing => format!("{new} has all the traffic"),
        _ if spec.stack.is_none() && status.begun < Stage::Update => format!("{old} has all the traffic"),
        _ if spec.stack.is_none() => format!("{new} replaces {old} in place"),
        _ if percent == 0 && status.stage >= Stage::Update => {
            format!("{new} has all the traffic, on the chart's own pods")
        }
        _ if percent == 0 && !spec.has_old_side() => format!("{new} serves beside {old}"),
        _ if percent == 0 && shares.iter().all(|one| one.share == 0.0) => format!("{old} has all the traffic"),
        _ => Share::in_words(new, percent, shares),
    }
}

/// What to run next.
pub fn next(Record { spec, status }: &Record, lock: &Lock) -> String {
    let (promote, rollback) = (lock.world.command("promote"), lock.world.command("rollback"));
    match status.phase() {
        Phase::Undone if spec.undo.is_some() => format!("remove the cause, and run {rollback} again"),
        Phase::Undone if matches!(status.state, State::Undone(Cause::Failed(_))) => {
            "correct the new version, and roll it out again".into()
        }
        Phase::Undone => "when the way is clear, roll it out again".into(),
        Phase::Finished if spec.undo.is_some() || spec.before.is_none() => "there is nothing to do".into(),
        Phase::Finished if lock.was_refused() => {
            format!(
                "a later rollout was refused; to undo the one before it, run {}",
                lock.world.command("rollback --to previous")
            )
        }
        Phase::Finished => format!("to undo that, run {rollback}"),
        _ if spec.undo.is_some() => format!("finish going back with {rollback}"),
        Phase::Starting | Phase::Returning => format!("finish going back with {rollback}"),
        Phase::Finishing => format!("finish with {promote}"),
        Phase::Running | Phase::Stopped | Phase::Cancelled => {
            format!("go on with {promote}, or go back with {rollback}")
        }
    }
}

/// What to run on a release whose newest revision somebody else has left unfinished.
pub fn repair(lock: &Lock, head: &Head) -> String {
    let world = lock.world;
    match head.status.as_str() {
        "failed" if head.applied.is_empty() => "correct the new version, and roll it out again".into(),
        "failed" => format!("repair it with {}", world.command("rollback")),
        _ => format!(
            "if nothing is at work on it, run `helm rollback {} {} -n {}`",
            world.name,
            head.base(),
            world.namespace
        ),
    }
}
