//! Records for what was started without one: a rollout of stackstamp 0.2, or a stack that the filter has added.

use std::time::Duration;

use super::launch::observe_demand;
use super::session::revision;
use crate::config::{Pace, Steps};
use crate::diagnostic::{Error, Result};
use crate::kube::{Extensions, Object};
use crate::release::model::{NotedPhase, RolloutNote, state};
use crate::release::{Release, SplitBy, Version};
use crate::rollout::event::Event;
use crate::rollout::key::Key;
use crate::rollout::lock::Lock;
use crate::rollout::next::first_size;
use crate::rollout::record::{Applier, Intent, Phase, Place, Position, Record, Way};
use crate::rollout::world::FIRST_PATIENCE;

/// A step takes stackstamp 0.2 a second or two. One that is still pending after this is taken for dead.
const GRACE: Duration = Duration::from_secs(15);

/// Waits for a pending revision that holds no lock of ours, since stackstamp 0.2 or plain Helm may be at work on it.
pub fn await_old_version(lock: &mut Lock) -> Result<()> {
    let (world, start) = (lock.world, lock.world.host.now());
    while let Some(head) =
        lock.head.as_ref().filter(|head| head.is_pending() && !head.is_ours && world.host.now() < start + GRACE)
    {
        world.host.tell(Event::Waiting {
            what: format!("Helm, which is at work on revision {}", head.number),
            detail: String::new(),
        });
        world.host.sleep(Duration::from_millis(500));
        lock.head = world.retry(FIRST_PATIENCE, || world.owner.head())?;
    }
    Ok(())
}

/// The rollout that stackstamp 0.2 has noted in the release's manifest.
pub fn noted(lock: &Lock, extensions: &Extensions) -> Result<Option<Record>> {
    let (world, Some(head), Applier::Helm) = (lock.world, &lock.head, lock.world.owner.applier()) else {
        return Ok(None);
    };
    let note_of = |objects: &[Object]| Ok::<_, Error>(state::read(objects.iter())?.rollout);
    let base = revision(world, head.base(), extensions)?.unwrap_or_default();
    let later = (head.base() + 1..=head.number)
        .map(|number| Ok((number, revision(world, number, extensions)?.unwrap_or_default())));
    let later: Vec<(u64, Vec<Object>)> = later.collect::<Result<_>>()?;
    let (own, tried) = (note_of(&base)?, later.last().map(|(_, objects)| note_of(objects)).transpose()?.flatten());
    let is_unfinished = |note: &RolloutNote| matches!(note.phase, NotedPhase::Running | NotedPhase::Returning);
    let mut record = match (own, tried, later.last()) {
        (Some(own), ..) if is_unfinished(&own) => of_note(lock, &own, &base, head.base(), extensions)?,
        // It was killed in its render, so its hooks may not have run.
        (_, Some(tried), Some((number, objects)))
            if tried.phase == NotedPhase::Running && head.status != "pending-rollback" =>
        {
            let record = of_note(lock, &tried, objects, *number, extensions)?;
            record.map(|record| Record { phase: Phase::Returning, has_started: false, ..record })
        }
        (Some(own), tried, last)
            if last.is_none() || tried.as_ref().is_some_and(|tried| tried.phase != NotedPhase::Finished) =>
        {
            of_note(lock, &own, &base, head.base(), extensions)?
        }
        _ => None,
    };
    if let Some(record) = &mut record {
        record.revision = head.number;
        if head.status == "pending-rollback" && !record.is_over() {
            record.phase = Phase::Returning;
        }
        let keys =
            |objects: &[Object]| objects.iter().map(|object| Key::of(object, world.namespace)).collect::<Vec<_>>();
        let known = keys(&base);
        for (number, objects) in &later {
            record.written.push((Place::Revision(*number), 0));
            record.created.extend(keys(objects).into_iter().filter(|key| !known.contains(key)));
            record.traffic =
                record.traffic.max(record.intent.stack.as_ref().map_or(Ok(0), |stack| weight(objects, stack))?);
        }
    }
    Ok(record)
}

fn of_note(
    lock: &Lock,
    note: &RolloutNote,
    objects: &[Object],
    number: u64,
    extensions: &Extensions,
) -> Result<Option<Record>> {
    let release = Release::read(objects.to_vec(), extensions)?;
    let from = note.from.clone().filter(|from| *from != note.stack);
    let is_finished = matches!(note.phase, NotedPhase::Finished | NotedPhase::Undoing);
    // The filter has dropped its stack since, or has moved the traffic.
    if !release.stacks.contains(&note.stack) || (is_finished && weight(objects, &note.stack)? < 100) {
        return Ok(None);
    }
    let mut record = of_stack(lock, objects, &release, note.stack.clone(), from, number, extensions)?;
    let (pace, time) = (&note.pace, |text: &Option<String>| text.as_ref().and_then(|text| text.parse().ok()));
    record.pace = Pace {
        steps: pace.steps.clone().map(Steps),
        pause: time(&pace.pause),
        timeout: time(&pace.timeout),
        idle_replicas: pace.idle_replicas,
        ..Pace::default()
    };
    record.before = note.revision;
    record.intent.split_by = note.split_by;
    record.intent.canary_classes = note.canary_classes.clone().into();
    record.intent.parks_others = note.split_by == Some(SplitBy::Pods);
    if record.intent.from.is_some() {
        record.steps = record.pace.weights();
    }
    if record.at.weight == 0 {
        record.at.size = first_size(&record.steps);
    }
    record.passed = pace.stop_at.filter(|stop| *stop == record.at.weight);
    record.phase = match note.phase {
        NotedPhase::Running => Phase::Stopped,
        NotedPhase::Returning => Phase::Returning,
        NotedPhase::Finished | NotedPhase::Undoing => Phase::Finished,
    };
    Ok(Some(record))
}

/// A rollout of `stack`, which the revision `number` holds already.
pub fn of_stack(
    lock: &Lock,
    objects: &[Object],
    release: &Release,
    stack: Version,
    from: Option<Version>,
    number: u64,
    extensions: &Extensions,
) -> Result<Record> {
    let (world, weight) = (lock.world, weight(objects, &stack)?);
    // The demand is that on the old stack, whichever has most of the traffic by now.
    let mut old = release.clone();
    old.state.stays_live = from.clone().filter(|_| weight < 100).or(old.state.stays_live);
    let (demand, _) = observe_demand(world, objects, &old, extensions)?;
    let intent = Intent {
        way: Way::Stacks,
        stack: Some(stack),
        from,
        split_by: release.state.split_by,
        canary_classes: release.state.canary_classes.clone(),
        is_server_side: world.retry(FIRST_PATIENCE, || world.owner.is_server_side(lock.head.as_ref()))?,
        ..Intent::default()
    };
    let at = Position { size: if weight > 0 { weight } else { first_size(&[]) }, weight, ..Position::default() };
    let mut record = Record::new(intent, at, demand, None);
    record.start_from(number);
    Ok(record)
}

/// The percentage of the traffic that `stack` is set to have. Only all or nothing may read as 100 or 0.
fn weight(objects: &[Object], stack: &Version) -> Result<u32> {
    let share = state::traffic(objects.iter())?.map_or(0.0, |traffic| traffic.share(stack));
    Ok(if share > 0.0 && share < 1.0 { ((share * 100.0).round() as u32).clamp(1, 99) } else { (share * 100.0) as u32 })
}
