//! Who has the traffic, and what to run next. `status` and every command that does not succeed say this.

use super::lock::{Lock, Verb};
use super::record::{Applier, Phase, Record, Share, Way};
use super::world::Head;

/// The commands that take an unfinished rollout to an end, the likelier first.
pub fn commands(record: &Record) -> &'static [Verb] {
    match record.phase {
        Phase::Finished | Phase::Undone => &[],
        _ if record.undo.is_some() => &[Verb::Rollback],
        Phase::Starting | Phase::Returning => &[Verb::Rollback],
        Phase::Finishing => &[Verb::Promote],
        Phase::Running | Phase::Stopped | Phase::Cancelled => &[Verb::Promote, Verb::Rollback],
    }
}

/// Who has the traffic.
pub fn traffic(record: &Record) -> String {
    let (new, old, intent) = (record.new_name(), record.old_name(), &record.intent);
    let is_unpinned_move = intent.way == Way::Stacks && intent.from.is_none();
    match record.phase {
        Phase::Undone if record.before.is_none() && !intent.has_old_side() => {
            format!("{new} stays as it is, since there is nothing to go back to")
        }
        Phase::Undone if record.intent.way == Way::Direct => "the release is as it was before".into(),
        Phase::Undone => format!("{old} has all the traffic"),
        Phase::Finished | Phase::Finishing => format!("{new} has all the traffic"),
        _ if intent.way == Way::Direct => format!("{new} replaces the old one in place"),
        _ if record.may_be_updated() && record.traffic == 0 => {
            format!("{new} has all the traffic, on the chart's own pods")
        }
        _ if record.may_be_updated() || !intent.has_old_side() => {
            let stack = intent.stack.as_ref().map(ToString::to_string).unwrap_or_default();
            format!("stack {stack} has all the traffic")
        }
        _ if record.traffic == 0 && is_unpinned_move => format!("{new} serves beside {old}"),
        _ if record.traffic == 0 => format!("{old} has all the traffic"),
        _ => Share::in_words(&new, record.traffic, &record.shares),
    }
}

/// What to run next.
pub fn advice(record: &Record, lock: &Lock) -> String {
    let world = lock.world;
    let (promote, rollback) = (world.command("promote"), world.command("rollback"));
    match commands(record) {
        [Verb::Promote, _] => format!("go on with {promote}, or go back with {rollback}"),
        [Verb::Promote] => format!("finish with {promote}"),
        [_] => format!("finish going back with {rollback}"),
        _ if record.phase == Phase::Undone && record.undo.is_some() => {
            format!("remove the cause, and run {rollback} again")
        }
        _ if record.phase == Phase::Undone => "correct the new version, and roll it out again".into(),
        _ if record.undo.is_some() || (record.before.is_none() && record.intent.from.is_none()) => {
            "there is nothing to do".into()
        }
        _ if lock.was_refused() => {
            format!(
                "a later rollout was refused; to undo the one before it, run {}",
                rollback.replace("rollback ", "rollback --to previous ")
            )
        }
        _ if world.owner.applier() == Applier::Helm && !can_helm_undo(record) => {
            format!("to undo that, run {rollback}; a plain `helm rollback` would not")
        }
        _ => format!("to undo that, run {rollback}"),
    }
}

/// Whether the revision before the last one gives the old version all the traffic, and has pods for it.
fn can_helm_undo(record: &Record) -> bool {
    let has_old_pods = match record.intent.way {
        Way::Direct | Way::KeptNames => true,
        Way::Stacks => record.intent.from.is_some() && record.pace.idle_replicas() > 0,
        Way::ToStacks | Way::FromStacks => false,
    };
    has_old_pods && record.revision <= record.start + 1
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
