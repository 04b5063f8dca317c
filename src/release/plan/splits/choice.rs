//! The choice of a way for each Service.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::facts::{self, Facts};
use super::question::{Candidate, Question};
use crate::diagnostic::{Error, Result};
use crate::kube::{Identity, Object};
use crate::release::model::{Lineup, SplitBy, Workload};
use crate::routing::{self, Edits, Obstacle};

/// How all Services are split.
#[derive(Default)]
pub struct Splits {
    /// The Services that several stacks with traffic have.
    pub services: Vec<ServicePlan>,
    /// What the routers change, by the position of the route.
    pub edits: Vec<(usize, Edits)>,
    /// For the position of each workload behind those Services: the one among them that decides its share.
    deciding: FxHashMap<usize, usize>,
}

/// How one Service is split.
pub struct ServicePlan {
    /// The Service and its copies.
    pub candidate: Candidate,
    /// Its identity.
    pub id: Identity,
    /// The way.
    pub how: How,
    /// The ways in that have no weights.
    pub unweighted: Vec<Identity>,
    pub(super) facts: Facts,
}

/// The ways to treat a Service during a split.
#[derive(Debug, Clone, PartialEq)]
pub enum How {
    /// These routes send each stack its share.
    Routes(Vec<Identity>),
    /// The Service gets this selector, which reaches the pods of all stacks.
    Pods(Value),
    /// All its requests go to the live stack.
    AtSwitch(Reason),
}

/// Why a Service is not split.
#[derive(Debug, Clone, PartialEq)]
pub enum Reason {
    /// A data store stands behind it.
    DataStore(&'static str),
    /// This webhook or APIService trusts the certificate of one stack only.
    TrustsOneStack(Identity),
    /// Only workers stand behind it.
    Workers,
    /// Its workloads get their share through another Service's routes.
    SplitByOtherRoutes,
    /// The new stack calls its own copy.
    Isolated,
    /// Only routes were to split, and none that supports weights leads to it.
    NoRoute,
    /// It cannot select the pods of all stacks, for this reason.
    CannotSelect(String),
}

impl Splits {
    /// The Service that decides the share of the workload at `position`.
    pub fn deciding(&self, position: usize) -> Option<&ServicePlan> {
        self.deciding.get(&position).map(|&service| &self.services[service])
    }

    /// Whether the number of pods of the workload at `position` carries out a split.
    pub fn divides_pods_of(&self, position: usize) -> bool {
        self.deciding(position).is_some_and(|service| matches!(service.how, How::Pods(_)))
    }

    /// Whether any Service is split.
    pub fn divides_any(&self) -> bool {
        self.services.iter().any(|service| !matches!(service.how, How::AtSwitch(_)))
    }

    /// The share of its Services' requests that `workload` is to get.
    pub fn share_of(&self, workload: &Workload, lineup: &Lineup) -> f64 {
        let Some(service) = self.deciding(workload.position) else {
            return f64::from(u8::from(workload.stacks.iter().any(|stack| lineup.serves(stack))));
        };
        let targets = &service.candidate.targets;
        let mut own =
            targets.iter().filter(|target| workload.stacks.iter().any(|stack| stack.as_str() == target.stack));
        match &service.how {
            How::AtSwitch(reason) if *reason != Reason::Isolated => {
                f64::from(u8::from(own.any(|target| target.is_behind_original)))
            }
            _ => {
                let total: f64 = targets.iter().map(|target| f64::from(target.weight)).sum();
                own.map(|target| f64::from(target.weight)).sum::<f64>() / total
            }
        }
    }
}

/// Decides how each Service of `question` is split.
pub fn decide(question: &Question) -> Result<Splits> {
    let mut facts = facts::gather(question);
    let (is_routed, edits) = route(question, &mut facts)?;
    let routed = facts.iter().zip(&is_routed).filter(|(_, is_routed)| **is_routed);
    let routed_workloads: FxHashSet<usize> = routed.flat_map(|(facts, _)| facts.serving.iter().copied()).collect();
    // Whoever asks for pods where there is nothing but a cache can only mean that.
    let splits_data_stores = question.split_by == SplitBy::Pods && facts.iter().all(|facts| facts.data_store.is_some());

    let mut splits = Splits { edits, ..Splits::default() };
    for ((candidate, facts), is_routed) in question.candidates.iter().zip(facts).zip(is_routed) {
        let identity = |position: &usize| question.objects[*position].identity();
        let how = if is_routed {
            How::Routes(facts.weighted.iter().map(identity).collect())
        } else {
            without_routes(question, &facts, &routed_workloads, splits_data_stores)?
        };
        for &workload in &facts.serving {
            let is_decided = splits.deciding(workload).is_some_and(|other| other.how.rank() >= how.rank());
            if !is_decided {
                splits.deciding.insert(workload, splits.services.len());
            }
        }
        let (id, unweighted) =
            (identity(&candidate.original), facts.unweighted.iter().map(|(way, _)| identity(way)).collect());
        splits.services.push(ServicePlan { id, candidate: candidate.clone(), how, unweighted, facts });
    }
    Ok(splits)
}

/// The edits to each route, by its position.
type RouteEdits = Vec<(usize, Edits)>;

/// Which candidates are split by routes, and the edits to those routes.
fn route(question: &Question, facts: &mut [Facts]) -> Result<(Vec<bool>, RouteEdits)> {
    loop {
        let is_routed: Vec<bool> = facts.iter().map(|facts| is_for_routes(facts, question.split_by)).collect();
        let chosen = || question.candidates.iter().zip(&*facts).zip(&is_routed).filter(|(_, is_routed)| **is_routed);
        let split = question.for_routers(chosen().map(|((candidate, _), _)| candidate));
        let routes: BTreeSet<usize> = chosen().flat_map(|((_, facts), _)| facts.weighted.iter().copied()).collect();
        let edits = routes.into_iter().map(|route| match routing::split(route, &split) {
            Ok(edits) => Ok((route, edits)),
            Err(error) => Err((route, error)),
        });
        let (route, error) = match edits.collect() {
            Ok(edits) => return Ok((is_routed, edits)),
            Err((_, error)) if question.split_by == SplitBy::Routes => return Err(error),
            Err(failure) => failure,
        };
        for facts in facts.iter_mut().filter(|facts| facts.weighted.contains(&route)) {
            facts.weighted.retain(|other| *other != route);
            facts.unweighted.push((route, Obstacle::Refused(error.0.message.clone())));
        }
    }
}

fn is_for_routes(facts: &Facts, split_by: SplitBy) -> bool {
    let must_stay_whole = facts.data_store.is_some() || facts.trusts_one_stack.is_some();
    // A part of the requests is better than none, where pods cannot do it.
    let is_best = facts.unweighted.is_empty() || facts.by_pods.is_err();
    !facts.weighted.is_empty()
        && match split_by {
            SplitBy::Routes => true,
            SplitBy::Pods => false,
            SplitBy::Auto => is_best && !must_stay_whole,
        }
}

fn without_routes(
    question: &Question,
    facts: &Facts,
    routed_workloads: &FxHashSet<usize>,
    splits_data_stores: bool,
) -> Result<How> {
    let insists_on_pods = question.split_by == SplitBy::Pods;
    let reason = match (facts.data_store, facts.trusts_one_stack) {
        _ if facts.serving.is_empty() => Reason::Workers,
        (Some((_, product)), _) if !splits_data_stores => Reason::DataStore(product),
        (_, Some(webhook)) if insists_on_pods => return Err(one_certificate(&question.objects[webhook])),
        (_, Some(webhook)) => Reason::TrustsOneStack(question.objects[webhook].identity()),
        _ if facts.serving.iter().any(|workload| routed_workloads.contains(workload)) => Reason::SplitByOtherRoutes,
        _ if facts.is_inner => Reason::Isolated,
        _ if question.split_by == SplitBy::Routes => Reason::NoRoute,
        _ => match &facts.by_pods {
            Ok(selector) => return Ok(How::Pods(selector.clone())),
            Err(error) if insists_on_pods => return Err(error.clone()),
            Err(error) => Reason::CannotSelect(error.0.message.clone()),
        },
    };
    Ok(How::AtSwitch(reason))
}

fn one_certificate(webhook: &Object) -> Error {
    let message =
        "the traffic cannot be split by pods: this trusts the CA of one stack, and would reach the pods of another";
    webhook.error(message).help("switch all traffic at once: give --traffic one version")
}

impl How {
    /// Of a workload's Services, the one with the highest rank says most about its share.
    fn rank(&self) -> u8 {
        match self {
            Self::AtSwitch(_) => 0,
            Self::Pods(_) => 1,
            Self::Routes(_) => 2,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DataStore(product) => write!(f, "it is a data store ({product})"),
            Self::TrustsOneStack(webhook) => write!(f, "{webhook} trusts the CA of one stack only"),
            Self::Workers => f.write_str("only workers stand behind it"),
            Self::SplitByOtherRoutes => f.write_str("its pods get their share through another Service's routes"),
            Self::Isolated => f.write_str("each stack calls its own"),
            Self::NoRoute => f.write_str("it has no route that supports weights"),
            Self::CannotSelect(why) => f.write_str(why),
        }
    }
}
