//! The steps of every kind of rollout, and of each way back.

use super::*;
use crate::release::handover::Side;
use crate::rollout::key::Key;
use crate::routing::Mark;

fn key(kind: &str) -> Key {
    Key::new("v1", kind, "shop", "web")
}

fn no_canary() -> Spec {
    Spec { before: Some(1), ..Spec::default() }
}

fn stacks() -> Spec {
    Spec { stack: Some("v2".parse().unwrap()), from: Side::Stack("v1".parse().unwrap()), ..no_canary() }
}

fn kept_names() -> Spec {
    Spec { from: Side::Own(Vec::new()), onward: Side::Own(Vec::new()), ..stacks() }
}

/// A target is the canary's size and its percentage. Letters are for marked requests, the inner Services, an overlap,
/// and the workers.
fn in_short(steps: &[Step]) -> String {
    let target = |target: Target| {
        let Target::Beside(Canary { size, workers, traffic }) = target else { return "plain".into() };
        let letters = [(traffic.has_marked, "m"), (traffic.has_inner, "i"), (traffic.overlaps, "o")];
        let letters: String = letters.iter().filter(|(has, _)| *has).map(|(_, letter)| *letter).collect();
        format!("{size}/{}{letters}{}", traffic.percent, ["", "w", "c", "a"][workers as usize])
    };
    let step = |step: &Step| match *step {
        Step::Apply(stage, to) => format!("{stage:?}({})", target(to)),
        Step::Reach(to) => target(to),
        Step::Wait(gate) => format!("{gate:?}").to_lowercase(),
        Step::Judge(_) => "judge".into(),
        other => format!("{other:?}").to_uppercase(),
    };
    Vec::from_iter(steps.iter().map(step)).join(" ")
}

const START: &str = "OPEN 0/0 Open(0/0)";
const BLUE_GREEN: &str = "100/0 ready judge 100/0w ready 100/100w judge";
const HAND_ON: &str = "drained Update(100/100w) updated 100/0 drained 0/0 stopped";
const END: &str = "Close(plain) FINISH";

#[test]
#[rustfmt::skip]
fn every_kind_of_rollout() {
    let mut marked = stacks();
    marked.options.marks.push(Mark::header("A=b").unwrap());
    let mut isolated = Spec { inner_services: InnerServices::Last, ..stacks() };
    isolated.options.isolates = true;
    let (workload, service) = ([key("Deployment")], [key("Service")]);
    let kinds = [
        ("install", Spec::default(), &[][..], None, "OPEN updated judge FINISH".into()),
        ("no canary", no_canary(), &[], None, format!("OPEN Open(plain) Update(plain) updated judge {END}")),
        ("no canary, stopped", no_canary(), &[], Some(0), format!("OPEN Open(plain) STOP Update(plain) updated judge {END}")),
        ("stacks", stacks(), &[], None, format!("{START} {BLUE_GREEN} drained {END}")),
        ("kept names", kept_names(), &[], None, format!("{START} {BLUE_GREEN} {HAND_ON} {END}")),
        ("to stacks", Spec { from: Side::Own(Vec::new()), ..stacks() }, &[], None, format!("{START} {BLUE_GREEN} drained {END}")),
        ("from stacks", Spec { onward: Side::Own(Vec::new()), ..stacks() }, &[], None, format!("{START} {BLUE_GREEN} {HAND_ON} {END}")),
        ("steps", stacks(), &[10, 50], Some(10),
            format!("{START} 10/0 ready judge ready 10/10 judge STOP 50/10 ready 50/50 judge 100/50w ready 100/100w judge drained {END}")),
        ("testers", marked, &[10], Some(0),
            format!("{START} 10/0 ready 10/0m judge STOP ready 10/10m judge 100/10mw ready 100/100w judge drained {END}")),
        ("isolated", isolated, &[], None, format!("OPEN RESERVE 0/0 Open(0/0) {BLUE_GREEN} drained 100/100iw settled {END}")),
        ("isolated, kept names", Spec { inner_services: InnerServices::Last, ..kept_names() }, &[], None,
            format!("{START} {BLUE_GREEN} drained 100/100iw settled Update(100/100iw) updated 100/100w settled 100/0 drained 0/0 stopped {END}")),
        ("early pods, new configuration", Spec { starts_early_pods: true, reconfigured: workload.clone().into(), ..kept_names() }, &[], None,
            format!("{START} early {BLUE_GREEN} {} {END}", HAND_ON.replace("updated", "RESTART updated"))),
        ("a single worker", Spec { single_workers: workload.clone().into(), exclusive_workers: workload.into(), ..stacks() }, &[], None,
            format!("{START} {BLUE_GREEN} drained 100/100c retired 100/100a ready {END}")),
        ("a load balancer", Spec { overlapping: service.into(), ..kept_names() }, &[], None,
            format!("{START} 100/0 ready judge 100/0w ready 100/0ow registered 100/100w judge drained Update(100/100w) updated \
                100/100ow registered 100/0 drained 0/0 stopped {END}")),
        ("new routes", Spec { reroutes: true, ..stacks() }, &[], None,
            format!("{START} 100/0 ready judge 100/0w ready Routes(100/100w) judge drained {END}")),
        ("rollback of stacks", Spec { undo: Some(Undo::default()), ..stacks() }, &[], None, format!("{START} 100/0w FOLLOW ready drained {END}")),
        ("rollback of kept names", Spec { undo: Some(Undo::default()), ..kept_names() }, &[], None, format!("{START} 100/0w FOLLOW ready {HAND_ON} {END}")),
    ];
    for (name, spec, percents, stop_at, expected) in kinds {
        let route = Route { percents: percents.into(), stop_at };
        assert_eq!(in_short(&plan(&spec, &route, Canary::default())), expected, "{name}");
    }
}

/// A rollout that has come to `stage`, with a canary for all the traffic that has `percent` of it.
fn at(stage: Stage, percent: u32) -> Status {
    let target = Target::Beside(Canary { size: 100, ..Canary::default() }.at(percent));
    Status { stage, begun: stage, target, passed: Some(percent), ..Status::default() }
}

#[test]
#[rustfmt::skip]
fn every_way_back() {
    let (failed, overtaken) = (Cause::Failed(String::new()), Cause::Overtaken(String::new()));
    let back = "oldserves 100/0 drained 0/0 stopped";
    let restored = "Open(100/100) updated oldserves 100/0 drained 0/0 stopped Before(plain) updated FINISH";
    let ways = [
        (kept_names(), at(Stage::Open, 50), &failed, format!("{back} Before(plain) FINISH")),
        (kept_names(), at(Stage::Open, 50), &overtaken, format!("{back} plain FINISH")),
        // Old pods first, and traffic second.
        (kept_names(), at(Stage::Update, 100), &failed, restored.into()),
        (kept_names(), at(Stage::Update, 0), &failed, format!("100/0w ready 100/100w drained {}", restored.replace("100/100", "100/100w"))),
        (Spec { inner_services: InnerServices::First, ..kept_names() }, at(Stage::Update, 100), &failed,
            "100/100i settled Open(100/100i) updated oldserves 100/0i drained 100/0 settled 0/0 stopped Before(plain) updated FINISH".into()),
        (stacks(), at(Stage::Update, 100), &failed, "oldserves Open(100/0) drained 0/0 stopped Before(plain) updated FINISH".into()),
        (no_canary(), at(Stage::Update, 0), &failed, "Before(plain) updated FINISH".into()),
        (Spec::default(), Status::default(), &failed, "FINISH".into()),
    ];
    for (spec, status, cause, expected) in ways {
        assert_eq!(in_short(&plan_abort(&spec, &status, cause)), expected);
    }
    assert_eq!(in_short(&plan_cancel(&stacks(), &at(Stage::Open, 50))), "oldserves 100/0 STOP");
}

#[test]
fn a_step_that_has_passed_is_written_again_before_it_stops() {
    let steps = plan_rest(&stacks(), &Route { percents: vec![50], stop_at: Some(50) }, &at(Stage::Open, 50));
    assert_eq!(in_short(&steps), format!("100/50 STOP 100/50w ready 100/100w judge drained {END}"));
}
