//! What leads to a Service, and what stands behind it.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::question::{Candidate, Question};
use crate::diagnostic::{Error, Result};
use crate::kube::{IdentityMap, LabelSelector, Labelled, Object, SelectorForm, callers, data_stores, service};
use crate::release::model::{leads_requests, services_in_unknown_route};
use crate::routing::{self, Obstacle, Split};
use crate::yaml::{Node, Path};

/// Where the kinds that call a Service for the API server name the CA that they trust.
const TRUSTED_CAS: [&str; 2] = ["webhooks[].clientConfig.caBundle", "spec.caBundle"];

/// All that decides how one Service can be split.
pub struct Facts {
    /// The positions of the routes that lead to it and support weights.
    pub weighted: Vec<usize>,
    /// Those of the ways in that do not, each with the reason. The Service itself is one, if it is reached from outside.
    pub unweighted: Vec<(usize, Obstacle)>,
    /// A data store behind it: its position, and the product.
    pub data_store: Option<(usize, &'static str)>,
    /// A webhook or APIService that trusts the certificate of only one stack.
    pub trusts_one_stack: Option<usize>,
    /// The positions of the workloads that answer its requests, in all stacks.
    pub serving: Vec<usize>,
    /// Whether only the stack's own workloads are known to call it.
    pub is_inner: bool,
    /// The selector that reaches the pods of all stacks, or why there is none.
    pub by_pods: Result<Value>,
}

/// The facts about each candidate, in order.
pub fn gather(question: &Question) -> Vec<Facts> {
    let objects = question.objects;
    let (pods, mut unknown_routes) = (Labelled::pods(objects), unknown_routes(question));
    let for_routers = question.for_routers(question.candidates.iter());
    let mut all = Vec::new();
    for candidate in &question.candidates {
        let behind = candidate.targets.iter().flat_map(|target| question.behind(target));
        let serving: Vec<usize> = behind.map(|workload| workload.position).collect();
        let mut facts = Facts {
            weighted: Vec::new(),
            unweighted: unknown_routes.remove(&candidate.original).unwrap_or_default(),
            data_store: serving.iter().find_map(|&one| Some((one, data_stores::product(&objects[one])?))),
            trusts_one_stack: None,
            by_pods: common_selector(question, candidate, &pods),
            is_inner: false,
            serving,
        };
        add_ways_in(&mut facts, question, candidate, &for_routers);
        all.push(facts);
    }
    if question.is_isolated {
        mark_inner(&mut all, question);
    }
    all
}

fn add_ways_in(facts: &mut Facts, question: &Question, candidate: &Candidate, split: &Split) {
    let objects = question.objects;
    if service::is_reached_from_outside(&objects[candidate.original]) {
        facts.unweighted.push((candidate.original, Obstacle::Outside));
    }
    for link in question.index.naming(candidate.original) {
        let route = &objects[link.from];
        if route.is("CustomResourceDefinition")
            && route.root.text_at("spec.conversion.webhook.clientConfig.caBundle").is_some()
        {
            facts.trusts_one_stack = Some(link.from);
        }
        if route.stack().is_some() || route.is_hook() || !leads_requests(route, question.extensions) {
            continue;
        }
        if trusts_one_stack(route, question, candidate) {
            facts.trusts_one_stack = Some(link.from);
        }
        match routing::can_split(link, split) {
            Some(Ok(())) => facts.weighted.push(link.from),
            Some(Err(obstacle)) => facts.unweighted.push((link.from, obstacle)),
            None => {}
        }
    }
    facts.weighted.dedup();
    facts.unweighted.dedup_by_key(|(way, _)| *way);
}

fn trusts_one_stack(route: &Object, question: &Question, candidate: &Candidate) -> bool {
    let trusted = |form: &Node| -> Vec<Value> {
        TRUSTED_CAS.iter().flat_map(|path| form.find(&Path::of(path))).map(|(_, ca)| ca.to_json()).collect()
    };
    let own = trusted(&route.root);
    let mut forms = candidate.targets.iter().filter_map(|target| (question.own_form)(route, &target.stack));
    !own.is_empty() && forms.any(|form| trusted(&form) != own)
}

/// For each candidate's position: the routes of unknown kinds that mention it.
fn unknown_routes(question: &Question) -> FxHashMap<usize, Vec<(usize, Obstacle)>> {
    let objects = question.objects;
    let services = question.candidates.iter().map(|one| (one.original, objects[one.original].identity()));
    let (services, mut found) = (IdentityMap::new(services), FxHashMap::<_, Vec<_>>::default());
    for (position, route) in objects.iter().enumerate().filter(|(_, route)| route.stack().is_none()) {
        for service in services_in_unknown_route(route, &services) {
            found.entry(service).or_default().push((position, Obstacle::UnknownKind));
        }
    }
    found
}

/// The labels that the targets' selectors have in common, unless those would also reach other pods.
fn common_selector(question: &Question, candidate: &Candidate, pods: &Labelled) -> Result<Value> {
    let objects = question.objects;
    let original = &objects[candidate.original];
    let copies: Vec<&Object> = candidate.targets.iter().map(|target| &objects[target.position]).collect();
    let labels = routing::pods::selector(original, &copies)?;

    let targets = candidate.targets.iter();
    let meant: FxHashSet<usize> = targets.flat_map(|one| question.index.workloads_of(objects, one.position)).collect();
    let written = Node::from(&labels);
    let reached = LabelSelector::read(&written, SelectorForm::Labels)
        .map_or_else(Vec::new, |selector| pods.matching(&selector, original.namespace()));
    let mut others = reached.into_iter().filter(|one| !meant.contains(one)).filter_map(|one| question.workload(one));
    let Some(other) = others.find(|other| other.pods().1 > 0 && !(question.is_parked)(other)) else {
        return Ok(labels);
    };
    let help = match other.stacks.first() {
        Some(stack) => format!("park that stack with --scale {stack}=0, or drop it"),
        None => "switch all traffic at once: give --traffic one version".to_owned(),
    };
    Err(Error::new(format!("it would also send requests to {}, which is to get none", other.id))
        .about(original)
        .help(help))
}

/// A Service is inner if nothing leads to it from outside, and either something else is reached from there, or one of
/// the workloads names it.
fn mark_inner(all: &mut [Facts], question: &Question) {
    let has_way_in = |facts: &Facts| !facts.weighted.is_empty() || !facts.unweighted.is_empty();
    let has_front = all.iter().any(has_way_in);
    let called: FxHashSet<usize> =
        callers::calls(question.objects, question.index).map(|(_, service)| service).collect();
    for (facts, candidate) in all.iter_mut().zip(&question.candidates) {
        facts.is_inner = !has_way_in(facts) && (has_front || called.contains(&candidate.original));
    }
}
