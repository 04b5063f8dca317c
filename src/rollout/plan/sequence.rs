//! The order of the steps. Every kind of rollout is made of handovers: start pods, wait, shift the traffic, judge,
//! drain, stop pods. Stacks take one. Kept names take two: to the canary, and on to the chart's own workloads.

use super::spec::{InnerServices, Spec};
use super::status::{Cause, Status};
use super::step::Step::{Apply, Finish, Follow, Judge, Open, Reach, Reserve, Restart, Stop, Wait};
use super::step::Target::{Beside, Plain};
use super::step::{Canary, Gate, Stage, Step, Target, Traffic, Workers};

/// The way that the traffic takes.
#[derive(Debug, Clone, Default)]
pub struct Route {
    /// The percentages below 100 that it stands at, in order.
    pub percents: Vec<u32>,
    /// The percentage to stop at.
    pub stop_at: Option<u32>,
}

/// All steps of a rollout. `canary` is how its stack stands at the start, which is empty unless it runs already.
pub fn plan(spec: &Spec, route: &Route, canary: Canary) -> Vec<Step> {
    if spec.before.is_none() {
        // The owner has installed it already.
        return vec![Open, Wait(Gate::Updated), Judge(100), Finish];
    }
    let mut steps = vec![Open];
    let mut target = Plain;
    if spec.stack.is_some() {
        target = Beside(canary);
        steps.extend(spec.options.isolates.then_some(Reserve));
        steps.push(Reach(target));
    }
    steps.push(Apply(Stage::Open, target));
    steps.extend(plan_rest(spec, route, &Status { target, ..Status::default() }));
    steps
}

/// The steps from where `status` stands, once it is open and before the new version is applied.
pub fn plan_rest(spec: &Spec, route: &Route, status: &Status) -> Vec<Step> {
    let mut steps = Vec::new();
    if spec.stack.is_none() {
        steps.extend(route.stop_at.map(|_| Stop));
        update(spec, Stage::Update, Plain, &mut steps);
        steps.push(Judge(100));
    } else {
        let mut canary = status.target.canary();
        if spec.undo.is_some() {
            follow(spec, &mut canary, &mut steps);
        } else {
            shift(spec, route, status, &mut canary, &mut steps);
        }
        if spec.hands_on() { hand_on(spec, canary, &mut steps) } else { retire(spec, canary, &mut steps) }
    }
    steps.extend([Apply(Stage::Close, Plain), Finish]);
    steps
}

/// Has the owner change the chart's own workloads, and waits for their pods.
fn update(spec: &Spec, stage: Stage, target: Target, steps: &mut Vec<Step>) {
    steps.push(Apply(stage, target));
    steps.extend((!spec.reconfigured.is_empty()).then_some(Restart));
    steps.push(Wait(Gate::Updated));
}

/// Gives `canary` a new value, and the steps one that reaches it, unless it has that value.
fn reach(canary: &mut Canary, next: Canary, steps: &mut Vec<Step>) {
    if std::mem::replace(canary, next) != next {
        steps.push(Reach(Beside(next)));
    }
}

/// The first handover, step by step.
fn shift(spec: &Spec, route: &Route, status: &Status, canary: &mut Canary, steps: &mut Vec<Step>) {
    let percents = [&[0], &route.percents[..], &[100]].concat();
    // Where there are no steps, the only place to stop at is before the switch.
    let stop_at = route.stop_at.map(|stop| if percents.contains(&stop) { stop } else { 0 });
    if status.passed.is_some() && stop_at.is_some() && stop_at <= status.passed {
        steps.extend([Reach(Beside(*canary)), Stop]);
    }
    steps.extend((spec.starts_early_pods && status.passed.is_none()).then_some(Wait(Gate::Early)));
    let first = canary.traffic.percent;
    let is_left =
        |percent: &&u32| **percent >= first && (Some(**percent) > status.passed || (**percent == 100 && first < 100));
    for &percent in percents.iter().filter(is_left) {
        let size = if percent == 0 { percents[1] } else { percent };
        let workers = if percent == 100 { Workers::Several } else { Workers::None };
        reach(canary, Canary { size, workers, ..*canary }, steps);
        steps.push(Wait(Gate::Ready));
        if percent < 100 && !spec.options.marks.is_empty() {
            let next = canary.with(Traffic { has_marked: true, ..canary.traffic });
            reach(canary, next, steps);
        }
        if percent > 0 {
            give(spec, percent, canary, steps);
        }
        steps.extend((Some(percent) > status.passed).then_some(Judge(percent)));
        steps.extend((stop_at == Some(percent)).then_some(Stop));
    }
}

/// The first handover of a `rollback`, which waits for no more than a ready pod.
fn follow(spec: &Spec, canary: &mut Canary, steps: &mut Vec<Step>) {
    steps.extend(spec.starts_early_pods.then_some(Wait(Gate::Early)));
    reach(canary, Canary { size: 100, workers: Workers::Several, ..*canary }, steps);
    if spec.inner_services == InnerServices::WithTraffic
        && spec.has_old_side()
        && !spec.reroutes
        && spec.overlapping.is_empty()
    {
        steps.push(Follow);
        *canary = canary.at(100);
        steps.push(Wait(Gate::Ready));
    } else {
        steps.push(Wait(Gate::Ready));
        give(spec, 100, canary, steps);
    }
}

/// Gives the stack `percent` of the traffic.
fn give(spec: &Spec, percent: u32, canary: &mut Canary, steps: &mut Vec<Step>) {
    if spec.inner_services == InnerServices::First {
        switch_inner(spec, true, canary, steps);
    }
    if percent == 100 && canary.traffic.percent < 100 {
        overlap(spec, canary, steps);
    }
    if spec.reroutes && percent == 100 {
        *canary = canary.at(100);
        steps.push(Apply(Stage::Routes, Beside(*canary)));
    } else {
        reach(canary, canary.at(percent), steps);
    }
}

/// Gives the stack the inner Services, or takes them away, unless they go with the traffic.
fn switch_inner(spec: &Spec, to_stack: bool, canary: &mut Canary, steps: &mut Vec<Step>) {
    if spec.inner_services != InnerServices::WithTraffic && canary.traffic.has_inner != to_stack {
        reach(canary, canary.with_inner(to_stack), steps);
        steps.push(Wait(Gate::Settled));
    }
}

/// Before a switch, lets a load balancer learn of the pods that it does not have yet.
fn overlap(spec: &Spec, canary: &mut Canary, steps: &mut Vec<Step>) {
    if !spec.overlapping.is_empty() {
        let next = canary.with(Traffic { overlaps: true, ..canary.traffic });
        reach(canary, next, steps);
        steps.push(Wait(Gate::Registered));
    }
}

/// The end between stacks: the shared objects are updated, and the old stack shrinks.
fn retire(spec: &Spec, mut canary: Canary, steps: &mut Vec<Step>) {
    if !spec.in_place.is_empty() {
        steps.extend([Apply(Stage::Update, Beside(canary)), Wait(Gate::Updated)]);
    }
    steps.push(Wait(Gate::Drained));
    switch_inner(spec, true, &mut canary, steps);
    if !spec.exclusive_workers.is_empty() {
        steps.extend([Reach(Beside(Canary { workers: Workers::Changing, ..canary })), Wait(Gate::Retired)]);
    }
    if !spec.single_workers.is_empty() {
        steps.extend([Reach(Beside(Canary { workers: Workers::All, ..canary })), Wait(Gate::Ready)]);
    }
}

/// The second handover: the chart's own workloads are updated while they have no traffic, and take it over.
fn hand_on(spec: &Spec, mut canary: Canary, steps: &mut Vec<Step>) {
    steps.push(Wait(Gate::Drained));
    switch_inner(spec, true, &mut canary, steps);
    update(spec, Stage::Update, Beside(canary), steps);
    switch_inner(spec, false, &mut canary, steps);
    overlap(spec, &mut canary, steps);
    steps.extend([Reach(Beside(Canary { workers: Workers::None, ..canary.at(0) })), Wait(Gate::Drained)]);
    steps.extend([Reach(Beside(Canary::default())), Wait(Gate::Stopped)]);
}

/// The steps after a signal: the traffic goes back, and the canary keeps its pods.
pub fn plan_cancel(spec: &Spec, status: &Status) -> Vec<Step> {
    let mut steps = Vec::new();
    if spec.has_old_side() {
        take_back(spec, &mut status.target.canary(), None, &mut steps);
    }
    steps.push(Stop);
    steps
}

/// The steps back to the release as it was.
pub fn plan_abort(spec: &Spec, status: &Status, cause: &Cause) -> Vec<Step> {
    // The revision may not be there yet.
    let mut steps = Vec::from_iter((status.step() == Open).then_some(Open));
    let (mut canary, mut begun) = (status.target.canary(), status.begun);
    if spec.stack.is_some() && spec.has_old_side() && (status.target != Plain || begun >= Stage::Update) {
        if begun >= Stage::Update && spec.hands_on() {
            // The chart's own workloads go back behind a canary that has all the traffic: old pods first, traffic second.
            if canary.traffic.percent < 100 {
                let full = Canary { size: 100, workers: Workers::Several, ..canary };
                reach(&mut canary, full, &mut steps);
                steps.push(Wait(Gate::Ready));
                overlap(spec, &mut canary, &mut steps);
                let next = canary.at(100);
                reach(&mut canary, next, &mut steps);
                steps.push(Wait(Gate::Drained));
            }
            switch_inner(spec, true, &mut canary, &mut steps);
            begun = if spec.reroutes { Stage::Routes } else { Stage::Open };
            update(spec, begun, Beside(canary), &mut steps);
        }
        // The old routes, and the shared workloads that the old pods need, come back along with the traffic.
        take_back(spec, &mut canary, (begun >= Stage::Routes).then_some(Stage::Open), &mut steps);
        begun = begun.min(Stage::Open);
        steps.push(Wait(Gate::Drained));
        switch_inner(spec, false, &mut canary, &mut steps);
        reach(&mut canary, Canary::default(), &mut steps);
        steps.push(Wait(Gate::Stopped));
    }
    match cause {
        _ if spec.before.is_none() => {}
        // Whoever has applied another version may need what this one has added.
        Cause::Overtaken(_) => steps.push(Reach(Plain)),
        _ if begun >= Stage::Update => update(spec, Stage::Before, Plain, &mut steps),
        _ => {
            steps.push(Apply(Stage::Before, Plain));
            steps.extend((status.begun >= Stage::Update || spec.starts_early_pods).then_some(Wait(Gate::Updated)));
        }
    }
    steps.push(Finish);
    steps
}

/// Takes all the traffic from the stack, by applying the stage `with` if there is one. It waits for no pod.
fn take_back(spec: &Spec, canary: &mut Canary, with: Option<Stage>, steps: &mut Vec<Step>) {
    steps.push(Wait(Gate::OldServes));
    if canary.workers == Workers::All && !spec.exclusive_workers.is_empty() {
        reach(canary, Canary { workers: Workers::Changing, ..*canary }, steps);
        steps.push(Wait(Gate::Retired));
    }
    if spec.inner_services == InnerServices::Last {
        switch_inner(spec, false, canary, steps);
    }
    if canary.traffic.percent == 100 {
        overlap(spec, canary, steps);
    }
    *canary = Canary { workers: Workers::None, ..canary.at(0) };
    steps.push(with.map_or(Reach(Beside(*canary)), |stage| Apply(stage, Beside(*canary))));
}
