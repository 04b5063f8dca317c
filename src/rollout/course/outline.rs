//! What a rollout is going to do, in words: a table with a row for each workload, and notes.

use std::collections::BTreeSet;

use super::rows::Row;
use super::stage::{Stage, Watched};
use super::{Course, kept_names};
use crate::diagnostic::{Result, count, enumerate};
use crate::kube::{Index, Object, callers, service};
use crate::release::percent;
use crate::release::plan::splits::How;
use crate::rollout::record::{Record, Way};
use crate::routing::hosts;

/// The opening table and its notes.
#[derive(Debug, Default)]
pub struct Outline {
    /// For each workload: its name, how it is rolled out, and its share at the first step.
    pub rows: Vec<[String; 3]>,
    /// What else to know.
    pub notes: Vec<String>,
}

/// The outline of the rollout of `record`.
pub fn of(course: &Course, record: &Record) -> Result<Outline> {
    let (weight, way) = (record.steps.first().copied().unwrap_or(100), record.intent.way);
    let stage = course.at_weight(record, weight)?;
    let mut outline = Outline::default();
    let is_first_install = course.manifests.before.is_none();
    if record.intent.has_old_side() {
        outline.rows.extend(stage.rows.iter().map(|row| canary_row(row, weight)));
    } else if is_first_install {
        outline.rows.extend(stage.new.iter().map(|new| [new.base.to_string(), "is installed".into(), String::new()]));
    }
    let known = |one: &Watched| course.manifests.before.iter().flatten().any(|old| old.identity() == one.base);
    for shared in &course.shared {
        let how = match (is_first_install, known(shared)) {
            (true, _) => "is installed",
            (_, true) => "no canary: upgraded in place, now",
            (_, false) => "no canary: starts now",
        };
        outline.rows.push([shared.base.to_string(), how.into(), String::new()]);
    }
    let mut replaced: Vec<&Object> = course
        .shared
        .iter()
        .filter(|one| known(one) && !one.is_worker)
        .map(|one| &course.manifests.start[one.position])
        .collect();
    if way == Way::KeptNames {
        replaced.extend(add_updates(&mut outline, course, &stage));
    }
    outline.rows.extend(course.jobs.iter().map(|job| [job.base.to_string(), "runs once, now".into(), String::new()]));
    let last_split =
        record.steps.iter().rfind(|step| **step < 100).map(|step| course.at_weight(record, *step)).transpose()?;
    for old in last_split.iter().flat_map(|last| &last.old) {
        let needed = record.demands.iter().flat_map(|demand| &demand.0).find(|need| need.workload == old.base);
        if !old.is_worker && needed.is_some_and(|need| old.pods.1 < need.pods) {
            replaced.extend(last_split.as_ref().map(|last| &last.manifest[old.position]));
        }
    }
    add_notes(&mut outline, course, record, &stage, &replaced);
    Ok(outline)
}

fn canary_row(row: &Row, weight: u32) -> [String; 3] {
    let name = row.workload.to_string();
    let Some(share) = row.share.map(percent) else {
        return [name, "starts before the last step".into(), String::new()];
    };
    let (new, old) = row.pods;
    match &row.how {
        _ if weight == 100 => [name, "takes all the traffic when its pods are ready".into(), share],
        Some(How::Routes(routes)) => [name, format!("canary through {}", enumerate(routes)), share],
        Some(How::Pods(_)) => {
            let why = match &row.unweighted[..] {
                [] => "it has no route".into(),
                ways => format!("{} cannot be given weights", enumerate(ways)),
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

/// Adds the workloads that change with no stand-in, and returns those of them that answer requests.
fn add_updates<'a>(outline: &mut Outline, course: &'a Course, stage: &Stage) -> Vec<&'a Object> {
    let (old, goal) = (&course.release.objects, course.manifests.goal.as_deref().unwrap_or_default());
    let indexes = [goal, old].map(|objects| Index::new(objects, course.extensions));
    let mut servers = Vec::new();
    for (position, change) in kept_names::changes(old, goal, course.extensions) {
        let workload = &goal[position];
        if change == kept_names::Change::Configuration
            || stage.rows.iter().any(|row| row.workload == workload.identity())
        {
            continue;
        }
        let why = kept_names::obstacle(position, goal, old, &indexes)
            .unwrap_or_else(|| "two of it must not run at once".into());
        let how = format!("no canary: upgraded in place, after the last step ({why})");
        outline.rows.push([workload.identity().to_string(), how, String::new()]);
        if indexes[0].to(position).any(|link| goal[link.from].is("Service")) {
            servers.push(workload);
        }
    }
    servers
}

/// `replaced` are the workloads whose pods are stopped while they serve.
fn add_notes(outline: &mut Outline, course: &Course, record: &Record, stage: &Stage, replaced: &[&Object]) {
    let (weight, notes) = (record.steps.first().copied().unwrap_or(100), &mut outline.notes);
    for row in stage.rows.iter().filter(|row| row.share > Some(f64::from(weight) / 50.0)) {
        let (workload, share) = (&row.workload, percent(row.share.unwrap_or_default()));
        notes.push(format!(
            "{workload} gets {share} at the {weight}% step, since it has few pods; more pods, or a route with weights, would make that less"
        ));
    }
    let has_pre_stop = |workload: &Object| {
        let mut containers = workload.templates().flat_map(|(_, template)| template.items_at("spec.containers"));
        containers.any(|container| container.at("lifecycle.preStop").is_some())
    };
    let abrupt = enumerate(replaced.iter().filter(|workload| !has_pre_stop(workload)).map(|one| one.base_identity()));
    if !abrupt.is_empty() {
        notes.push(format!(
            "pods of {abrupt} are stopped while they serve, and have no preStop hook, so a few requests can fail"
        ));
    }
    if !record.intent.has_old_side() {
        return;
    }
    let (objects, index) = (&stage.manifest, Index::new(&stage.manifest, course.extensions));
    let copy_of = |service: &Object| {
        let in_stack = objects.iter().filter(|one| record.intent.stack.as_ref().is_some_and(|stack| stack.holds(one)));
        in_stack.into_iter().find(|copy| copy.base_identity() == service.identity())
    };
    let calls =
        callers::calls(objects, &index).filter(|(caller, _)| stage.new.iter().any(|new| new.position == *caller));
    let called: BTreeSet<usize> =
        calls.map(|(_, service)| service).filter(|&one| copy_of(&objects[one]).is_some()).collect();
    if record.intent.addresses.is_none() && record.undo.is_none() && !called.is_empty() {
        let called = enumerate(called.iter().map(|&service| objects[service].identity()));
        notes.push(format!(
            "the new pods call {called} by name, and so reach old pods too; --isolate keeps such calls inside the stack"
        ));
    }
    let is_headless = |one: &&Object| one.is("Service") && one.stack().is_none() && service::is_headless(one);
    for headless in
        objects.iter().filter(is_headless).filter(|one| record.intent.addresses.is_some() && copy_of(one).is_some())
    {
        notes.push(format!("{headless} is headless, so it gets no alias, and calls to it are not isolated"));
    }
    if let Some(ingress) = objects.iter().find(|one| one.is("Ingress") && hosts::is_on_aws(one)) {
        notes.push(format!(
            "the AWS load balancer of {ingress} registers pods only once a Service selects them, which can leave a gap at the switch"
        ));
    }
}
