//! What the user is told about a split. An option is advised only after the split has been planned with it.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::choice::{How, Reason, ServicePlan, Splits, decide};
use super::question::Question;
use crate::diagnostic::{Error, Log, Result, Warning, enumerate};
use crate::kube::callers;
use crate::release::model::SplitBy;
use crate::routing::Obstacle;

/// The same split, as it would be with `split_by`.
fn alternative(question: &Question, split_by: SplitBy) -> Splits {
    decide(&Question { split_by, ..question.clone() }).unwrap_or_default()
}

/// Refuses the weights `traffic` if they would divide no Service's requests.
pub fn require_division(splits: &Splits, question: &Question, traffic: &str) -> Result<()> {
    if splits.divides_any() {
        return Ok(());
    }
    let why = match question.split_by {
        _ if splits.services.is_empty() => "these stacks have no Service in common",
        SplitBy::Routes => "no route that supports weights leads to these stacks",
        _ => "none of their Services can be split",
    };
    let mut options = Vec::new();
    if question.split_by != SplitBy::Auto && alternative(question, SplitBy::Auto).divides_any() {
        options.push("add --split-by auto".to_owned());
    }
    let unweighted = || splits.services.iter().flat_map(|service| &service.facts.unweighted);
    options.extend(unweighted().find_map(|(_, obstacle)| canary_advice(obstacle)));
    let can_help = |service: &&ServicePlan| matches!(service.how, How::AtSwitch(Reason::CannotSelect(_)));
    let by_pods = splits.services.iter().filter(can_help).find_map(|service| service.facts.by_pods.as_ref().err());
    options.extend(by_pods.and_then(|error| error.0.help.clone()));
    options.push("switch all traffic at once: give --traffic one version".to_owned());
    options.dedup();

    let reasons = splits.services.iter().filter_map(|service| match &service.how {
        How::AtSwitch(reason) => Some(format!("{}: {reason}", service.id)),
        _ => None,
    });
    let ways = unweighted().map(|(way, obstacle)| format!("{} {obstacle}", question.objects[*way]));
    let error = Error::new(format!("the traffic cannot be split as {traffic}: {why}"));
    Err(error.notes(reasons.take(10).chain(ways.take(10))).help(options.join("; or ")))
}

fn canary_advice(obstacle: &Obstacle) -> Option<String> {
    let Obstacle::Class(class) = obstacle else { return None };
    Some(format!("if its controller is ingress-nginx, add --canary-ingress {class}"))
}

/// Warns of the ways in that go past the split, and notes the Services that are not split.
pub fn explain(splits: &Splits, question: &Question, log: &mut Log) {
    let with_auto = LazyCell::new(|| alternative(question, SplitBy::Auto));
    let with_pods = LazyCell::new(|| alternative(question, SplitBy::Pods));
    let is_by_pods = |other: &Splits, number: usize| {
        other.services.get(number).is_some_and(|service| matches!(service.how, How::Pods(_)))
    };
    let option_for = |number: usize| match question.split_by {
        SplitBy::Routes if is_by_pods(&with_auto, number) => Some("--split-by auto splits it by pods".to_owned()),
        _ if is_by_pods(&with_pods, number) => Some("--split-by pods splits it".to_owned()),
        _ => None,
    };
    let mut bypasses = BTreeSet::new();
    for (number, service) in splits.services.iter().enumerate() {
        let Some(live) = live_stack(service) else { continue };
        let facts = &service.facts;
        match &service.how {
            How::Pods(_) | How::AtSwitch(Reason::Workers | Reason::Isolated) => {}
            How::AtSwitch(reason @ (Reason::DataStore(_) | Reason::TrustsOneStack(_))) => {
                log.note(format!("{} is not split, so all its requests go to {live}: {reason}", service.id));
            }
            How::AtSwitch(reason @ (Reason::NoRoute | Reason::CannotSelect(_))) if facts.unweighted.is_empty() => {
                let advice = option_for(number).map(|advice| format!("; {advice}")).unwrap_or_default();
                log.note(format!("{} is not split, so all its requests go to {live}: {reason}{advice}", service.id));
            }
            _ => bypasses.extend(facts.unweighted.iter().map(|(way, obstacle)| {
                let advice = option_for(number).into_iter().chain(canary_advice(obstacle));
                let advice: String = advice.map(|advice| format!("; {advice}")).collect();
                let way = &question.objects[*way];
                format!("{way} {obstacle}, so all of its traffic goes to {live}, past the split{advice}")
            })),
        }
    }
    bypasses.into_iter().for_each(|message| log.warn(Warning::BypassesSplit, message));
    note_direct_calls(splits, question, log);
}

/// The stack that the original of `service` selects, in words.
fn live_stack(service: &ServicePlan) -> Option<&str> {
    service.candidate.targets.iter().find(|target| target.is_behind_original).map(|target| target.stack.as_str())
}

/// Routes divide only the requests that pass through them.
fn note_direct_calls(splits: &Splits, question: &Question, log: &mut Log) {
    let mut routed = splits.services.iter().filter(|service| matches!(service.how, How::Routes(_))).peekable();
    if routed.peek().is_none() || question.is_isolated {
        return;
    }
    let called: BTreeSet<usize> =
        callers::calls(question.objects, question.index).map(|(_, service)| service).collect();
    let called: Vec<&ServicePlan> = routed.filter(|service| called.contains(&service.candidate.original)).collect();
    if let Some(live) = called.first().and_then(|service| live_stack(service)) {
        let services = enumerate(called.iter().map(|service| &service.id));
        log.note(format!("the release's own workloads also call {services} by name, and those calls all go to {live}"));
    }
}
