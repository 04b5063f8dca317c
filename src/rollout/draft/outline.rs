//! What a rollout is going to do, in words: a table with a row for each workload and hook that changes, and notes.

use std::collections::{BTreeMap, BTreeSet};

use super::pair::{Change, Pair};
use crate::diagnostic::{Result, count, enumerate};
use crate::kube::{Identity, Index, Object, callers, keys, service};
use crate::release::handover::Row;
use crate::release::percent;
use crate::release::plan::splits::How;
use crate::rollout::desired::Manifests;
use crate::rollout::event::Outline;
use crate::rollout::key::Key;
use crate::rollout::plan::{Spec, Stage, Status, Step};
use crate::yaml::Path;

/// The outline of a rollout whose first step is at `first` percent. `reasons` say why workloads get no canary.
pub fn outline(
    manifests: &Manifests,
    status: &Status,
    pair: &Pair,
    reasons: &BTreeMap<Key, String>,
    first: u32,
) -> Result<Outline> {
    let Manifests { spec, early, hooks, .. } = manifests;
    let mut outline = Outline::default();
    let mut add = |name: String, how: &str| outline.rows.push([name, how.into(), String::new()]);
    if spec.before.is_none() {
        manifests.workloads(Stage::Update).iter().for_each(|workload| add(workload.base.short(), "is installed"));
        spec.jobs.iter().for_each(|job| add(job.to_string(), "runs once, now"));
        return Ok(outline);
    }
    let when = match &spec.stack {
        Some(_) => "after the last step",
        None if status.steps.contains(&Step::Stop) => "when it is promoted",
        None => "now",
    };
    let mut replaced = Vec::new();
    for (key, change) in pair.changes() {
        let Some(object) = pair.new.get(&key).filter(|one| !spec.onward.holds(one) && !manifests.is_sized_last(one))
        else {
            continue;
        };
        let when = if early.has(&key) { "before the canary" } else { when };
        let what = match change {
            Change::Template if pair.before(&key).is_none() => format!("starts {when}"),
            Change::Template => format!("upgraded in place, {when}"),
            Change::Configuration if spec.reconfigured.contains(&key) => format!("restarted {when}"),
            Change::Configuration => {
                format!("not restarted, although {} changes", enumerate(pair.changed_configs(object)))
            }
        };
        let why = reasons.get(&key).map(|why| format!(" ({why})")).unwrap_or_default();
        add(object.identity().short(), &format!("no canary: {what}{why}"));
        let serves = manifests.workloads(Stage::Update).iter().any(|one| one.key == key && !one.is_worker);
        replaced.extend((change == Change::Template && serves && pair.before(&key).is_some()).then_some(object));
    }
    spec.jobs
        .iter()
        .filter_map(|key| pair.new.get(key))
        .for_each(|job| add(job.base_identity().short(), "runs once, now"));
    for (hooks, when) in hooks.iter().zip(["first", "last"]) {
        for hook in hooks.iter().filter(|hook| hook.is_workload() || pair.differs(&pair.new.key(hook), hook)) {
            let verb = if hook.is("Job") || hook.is("Pod") { "runs" } else { "is replaced" };
            if hook.is_workload() || pair.before(&pair.new.key(hook)).is_some_and(|old| old.data() != hook.data()) {
                add(hook.identity().short(), &format!("hook: {verb} {when}"));
            }
        }
    }
    let at_once = enumerate(early.iter().filter(|(_, one)| !one.is_workload()).map(|(key, _)| key));
    if !at_once.is_empty() {
        outline.notes.push(format!("applied before the canary starts: {at_once}"));
    }
    let abrupt = enumerate(
        replaced.into_iter().filter(|workload| !has_pre_stop(workload)).map(|one| one.base_identity().short()),
    );
    if !abrupt.is_empty() {
        outline.notes.push(format!(
            "pods of {abrupt} are stopped while they serve, and have no preStop hook, so a few requests can fail"
        ));
    }
    if spec.stack.is_some() {
        add_canaries(&mut outline, manifests, status, first)?;
    }
    Ok(outline)
}

fn has_pre_stop(workload: &Object) -> bool {
    let mut containers = workload.templates().flat_map(|(_, template)| template.items_at("spec.containers"));
    containers.any(|container| container.at("lifecycle.preStop").is_some())
}

fn add_canaries(outline: &mut Outline, manifests: &Manifests, status: &Status, first: u32) -> Result<()> {
    let layout = manifests.layout(Stage::Open, first, status)?;
    let full = manifests.layout(Stage::Open, 100, status)?;
    let is_stopped = |row: &Row| full.rows.iter().any(|last| last.workload == row.workload && last.pods.0 == 0);
    outline.rows.splice(0..0, layout.rows.iter().map(|row| canary_row(row, first, is_stopped(row))));
    for row in layout.rows.iter().filter(|row| row.share > Some(f64::from(first) / 50.0)) {
        let (workload, share) = (row.workload.short(), percent(row.share.unwrap_or_default()));
        outline.notes.push(format!(
            "{workload} gets {share} at the {first}% step, since it has few pods; more pods, or a route with weights, would make that less"
        ));
    }
    let objects = &layout.objects;
    outline.notes.extend(testers(manifests, &layout.objects));
    if !manifests.spec.overlapping.is_empty() {
        let services = enumerate(&manifests.spec.overlapping);
        outline.notes.push(format!("the load balancer of {services} addresses pods, so before each switch it gets those of both sides for --drain"));
    }
    let has_copy = |service: &Object| {
        objects.iter().any(|copy| manifests.is_in_stack(copy) && copy.base_identity().matches(&service.identity()))
    };
    let calls = callers::calls(objects, &Index::new(objects, manifests.extensions()));
    let called =
        calls.filter(|&(caller, service)| manifests.is_in_stack(&objects[caller]) && has_copy(&objects[service]));
    let called: BTreeSet<_> = called.map(|(_, service)| objects[service].identity().short()).collect();
    if status.addresses.is_some() {
        let headless =
            objects.iter().filter(|one| one.is("Service") && one.stack().is_none() && service::is_headless(one));
        let notes = headless
            .filter(|one| has_copy(one))
            .map(|one| format!("{one} is headless, so it gets no alias, and calls to it are not isolated"));
        outline.notes.extend(notes);
    } else if manifests.spec.undo.is_none() && !called.is_empty() {
        let called = enumerate(called);
        outline.notes.push(format!(
            "the new pods call {called} by name, and so reach old pods too; --isolate keeps such calls inside the stack"
        ));
    }
    Ok(())
}

/// The ways by which testers reach the stack among `objects`, in words.
pub fn testers(manifests: &Manifests, objects: &[Object]) -> Vec<String> {
    let Spec { names, options, .. } = &manifests.spec;
    let marks = Vec::from_iter(options.marks.iter().map(ToString::to_string)).join(" or ");
    let previews =
        objects.iter().filter(|one| manifests.is_in_stack(one) && one.annotation(keys::GENERATED) == Some("preview"));
    let hosts = previews
        .flat_map(|route| ["spec.hostnames[]", "spec.rules[].host"].map(|path| route.root.find(&Path::of(path))))
        .flatten();
    let hosts = enumerate(BTreeSet::from_iter(hosts.filter_map(|(_, host)| host.text())));
    let marks = (!marks.is_empty()).then(|| format!("requests with {marks} get {}, from 0% on", names.new));
    marks.into_iter().chain((!hosts.is_empty()).then(|| format!("{} answers at {hosts}", names.new))).collect()
}

fn canary_row(row: &Row, step: u32, is_stopped: bool) -> [String; 3] {
    let name = row.workload.short();
    if is_stopped {
        return [name, "is scaled to 0, and so is its canary".into(), String::new()];
    }
    let Some(share) = row.share.map(percent) else {
        return [name, "starts before the last step".into(), String::new()];
    };
    let (new, old) = row.pods;
    match &row.how {
        _ if step == 100 => [name, "takes all the traffic when its pods are ready".into(), share],
        Some(How::Routes(routes)) => {
            [name, format!("canary through {}", enumerate(routes.iter().map(Identity::short))), share]
        }
        Some(How::Pods(_)) => {
            let why = match &row.unweighted[..] {
                [] => "it has no route".into(),
                ways => format!("{} cannot be given weights", enumerate(ways.iter().map(Identity::short))),
            };
            [
                name,
                format!("canary by pods: {why}"),
                format!("{share} ({} beside {old})", count(new as usize, "new pod")),
            ]
        }
        Some(How::AtSwitch(reason)) if row.share > Some(0.0) => [name, format!("follows its callers: {reason}"), share],
        Some(How::AtSwitch(reason)) => [name, format!("changes at the last step: {reason}"), share],
        None => [name, "changes at the last step: the old version lacks its Service".into(), share],
    }
}
