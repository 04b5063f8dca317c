//! The steps from one stack to another. Each is a run of the filter on the rollout's first revision.

use super::rows::rows;
use super::stage::Layout;
use crate::diagnostic::{Log, Result};
use crate::kube::Extensions;
use crate::release::model::{Demand, RolloutStep};
use crate::release::{self, Context, Operation, Policy, Release, Size, SplitBy, TrafficWeights, Updated};
use crate::rollout::record::{Intent, Position, Record};

/// `release` at one position.
pub fn step(
    release: &Release,
    intent: &Intent,
    at: Position,
    demand: &Demand,
    extensions: &Extensions,
    log: &mut Log,
) -> Result<Layout> {
    let Some(stack) = &intent.stack else { return Ok(release.objects.clone().into()) };
    let traffic = match (intent.from.clone(), at.weight) {
        (_, 100) => Some(TrafficWeights::only(stack.clone())),
        (None, _) => None,
        (Some(from), 0) => Some(TrafficWeights::only(from)),
        (Some(from), weight) => Some(TrafficWeights(vec![(from, 100 - weight), (stack.clone(), weight)])),
    };
    let mut scale = vec![(stack.clone(), Size::Percent(at.size.max(1)))];
    // The old stack's HPA must not shrink it while it may still have to take the traffic back.
    scale.extend(intent.from.clone().map(|from| (from, Size::Percent(100))));
    let others = release.stacks.versions().filter(|other| *other != stack && Some(*other) != intent.from.as_ref());
    scale.extend(others.filter(|_| intent.parks_others).map(|other| (other.clone(), Size::PARKED)));
    let mut step = rollout_step(intent, demand);
    step.prepares_for = Some(stack.clone()).filter(|_| intent.prepares_routes && at.weight == 0);
    let operation = Operation { traffic: traffic.map(Into::into), scale, drop: None, rollout: Some(step) };

    let mut release = release.clone();
    if let Some(from) = intent.from.clone().filter(|_| at.weight < 100) {
        // Wherever the first revision had the traffic, the old stack is the live one until it has none.
        release.traffic = Some(TrafficWeights::only(from));
        release.state.stays_live = None;
    }
    let Updated { objects, plan } = update(release, &operation, intent, extensions, log)?;
    let sized = plan.workloads.iter().map(|planned| (&planned.workload, planned.pods.0));
    Ok(Layout { rows: rows(sized, &plan.splits, (stack, intent.from.as_ref()), at.weight), objects, pins: Vec::new() })
}

/// `release` when the new stack is live, and the old one is small.
pub fn finished(release: &Release, record: &Record, demand: &Demand, extensions: &Extensions) -> Result<Layout> {
    let intent = &record.intent;
    let old = intent.from.iter().map(|from| (from.clone(), Size::AtMost(record.pace.idle_replicas())));
    let operation = Operation {
        traffic: intent.stack.clone().map(|stack| TrafficWeights::only(stack).into()),
        scale: old.chain(intent.stack.clone().map(|stack| (stack, Size::Chart))).collect(),
        drop: None,
        rollout: Some(rollout_step(intent, demand)),
    };
    Ok(update(release.clone(), &operation, intent, extensions, &mut Log::default())?.objects.into())
}

/// What every run of the filter in a rollout is told.
pub fn rollout_step(intent: &Intent, demand: &Demand) -> RolloutStep {
    let isolated = intent.stack.clone().zip(intent.addresses.clone()).into_iter().collect();
    RolloutStep { demand: demand.clone(), prepares_for: None, isolated }
}

/// Runs the filter on `release`, with no render.
pub fn update(
    mut release: Release,
    operation: &Operation,
    intent: &Intent,
    extensions: &Extensions,
    log: &mut Log,
) -> Result<Updated> {
    // The driver waits for the pods, so a stack may be woken and given traffic in one run.
    release.state.sizes.retain(|stack, _| operation.scale.iter().all(|(resized, _)| resized != stack));
    let policy = Policy {
        split_by: intent.split_by.or(Some(SplitBy::Auto)),
        canary_classes: intent.canary_classes.clone(),
        fails_on_conflicts: intent.is_server_side,
        ..Policy::default()
    };
    let context = Context {
        operation,
        policy: &policy,
        live: None,
        extensions,
        ignore: Vec::new(),
        hash_ignore: &[],
        versioned: Vec::new(),
        given: Vec::new(),
        rendered: None,
    };
    release::update(release, None, &context, log)
}
