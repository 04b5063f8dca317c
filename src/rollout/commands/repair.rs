//! The way on from a plain `helm upgrade` or `helm rollback` that has failed. Helm has none that always works: it cannot
//! roll back to a revision with an object that the failed one lacks, and leaves a route as the failure has left it.

use super::launch::observe_demand;
use super::session::revision;
use crate::diagnostic::Result;
use crate::kube::Extensions;
use crate::release::Release;
use crate::rollout::key::Key;
use crate::rollout::lock::Lock;
use crate::rollout::record::{Intent, Phase, Place, Position, Record};
use crate::rollout::store;
use crate::rollout::world::{FIRST_PATIENCE, Head};

/// A record that undoes a failed upgrade, finishes a failed rollback, or ends the rollout that either has broken into.
pub fn record(lock: &Lock, extensions: &Extensions) -> Result<Option<Record>> {
    let has_failed = |head: &&Head| head.status == "failed" && !head.applied.is_empty();
    let Some(head) = lock.head.as_ref().filter(has_failed).filter(|_| lock.record.is_none()) else { return Ok(None) };
    let (world, stored) = (lock.world, lock.stored.json::<Record>(store::RECORD)?);
    let read = |number| revision(world, number, extensions).map(Option::unwrap_or_default);
    let is_broken_into = |record: &Record| {
        record.revision == head.base()
            && record.before.is_some()
            && record.phase != Phase::Finishing
            && !record.is_over()
    };
    let mut record = match stored.filter(is_broken_into) {
        Some(record) => record,
        None => {
            // A rollback that fails leaves no revision deployed.
            let target = if head.has_deployed { head.base() } else { head.number };
            let objects = read(target)?;
            let (demand, _) =
                observe_demand(world, &objects, &Release::read(objects.clone(), extensions)?, extensions)?;
            let is_server_side = world.retry(FIRST_PATIENCE, || world.owner.is_server_side(Some(head)))?;
            let intent = Intent { is_server_side, ..Intent::default() };
            Record { start: target, ..Record::new(intent, Position::default(), demand, Some(target)) }
        }
    };
    let keys =
        |number| -> Result<Vec<Key>> { Ok(read(number)?.iter().map(|one| Key::of(one, world.namespace)).collect()) };
    let kept = record.before.map(keys).transpose()?.unwrap_or_default();
    for number in head.base()..=head.number {
        record.written.push((Place::Revision(number), 0));
        record.created.extend(keys(number)?.into_iter().filter(|key| !kept.contains(key)));
    }
    Ok(Some(Record { phase: Phase::Returning, revision: head.number, making: None, rested: None, ..record }))
}
