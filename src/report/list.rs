//! Components, versions, stacks, sizes, and the traffic that each stack really gets.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Named;
use super::shares::{Shares, Traced};
use crate::diagnostic::Result;
use crate::kube::{Extensions, Index, Object, keys};
use crate::release::model::{State, state};
use crate::release::verify::trace;
use crate::release::{Stacks, TrafficWeights, Version, Workload};

/// All objects, in groups.
#[derive(Debug, Serialize)]
pub struct Report {
    /// By namespace, component, age of the stack, and version.
    pub components: Vec<Group>,
    /// Where requests go otherwise than the shares of the groups say.
    pub notes: Vec<String>,
}

/// The objects of one version of one component in one stack.
#[derive(Debug, Serialize)]
pub struct Group {
    /// Their namespace, where the input has several.
    pub namespace: Option<String>,
    /// The component; nothing for objects that were never stamped.
    pub name: Option<String>,
    /// Its version.
    pub version: Option<String>,
    /// The stack; nothing for shared objects.
    pub stack: Option<String>,
    /// The share of the traffic in percent; nothing where that depends on how many pods run. Where its workloads have
    /// different shares, it is that of the one behind a split route, or else behind a split Service.
    pub traffic: Option<f64>,
    /// The share of each workload that answers requests.
    pub shares: Vec<Share>,
    /// The stack's size, unless it is the chart's.
    pub size: Option<String>,
    /// How many pods the workloads run together; nothing if there are none that keep running.
    pub pods: Option<Pods>,
    /// The objects.
    pub objects: Vec<Named>,
    /// Those of them that run pods.
    pub workloads: Vec<Named>,
    /// Those of a stack's workloads that work whether or not it has traffic.
    pub workers: Vec<Named>,
    /// Whether it gets requests, although it is not known how many.
    #[serde(skip)]
    pub has_some_traffic: bool,
    /// Whether a split sets its number of pods.
    #[serde(skip)]
    pub is_sized_by_split: bool,
}

/// One workload's share of the requests to its Service.
#[derive(Debug, Serialize)]
pub struct Share {
    /// The workload.
    #[serde(flatten)]
    pub workload: Named,
    /// In percent; nothing where that depends on how many pods run.
    pub traffic: Option<f64>,
}

/// A number of pods, which an autoscaler can move between two limits.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Pods {
    /// The fewest.
    pub min: u32,
    /// The most.
    pub max: u32,
}

/// Groups `objects`. What a controller made is left out, since it only repeats its owner's annotations.
pub fn of(mut objects: Vec<Object>, extensions: &Extensions) -> Result<Report> {
    objects.retain(|object| {
        !object.root.items_at("metadata.ownerReferences").iter().any(|owner| owner.is_true_at("controller"))
    });
    let index = Index::new(&objects, extensions);
    let ways = trace(&objects, &index, extensions).ways;
    let mut lister = Lister {
        objects: &objects,
        workloads: Workload::all(&objects, &index).into_iter().map(|workload| (workload.position, workload)).collect(),
        shares: Shares::new(&objects, &ways),
    };
    let has_several = objects.iter().filter_map(Object::namespace).collect::<BTreeSet<_>>().len() > 1;
    let mut namespaces: BTreeMap<Option<&str>, BTreeMap<Option<&str>, Vec<usize>>> = BTreeMap::new();
    for (position, object) in objects.iter().enumerate() {
        let namespace = namespaces.entry(object.namespace().filter(|_| has_several)).or_default();
        namespace.entry(object.annotation(keys::NAME)).or_default().push(position);
    }
    let overall = Recorded::among(objects.iter(), &Recorded::default())?;
    let mut components = Vec::new();
    for (namespace, by_name) in namespaces {
        // A cluster can hold several releases, each with its own traffic, so the nearest record counts.
        let nearby = Recorded::among(by_name.values().flatten().map(|&position| &objects[position]), &overall)?;
        for component in by_name.values() {
            let recorded = Recorded::among(component.iter().map(|&position| &objects[position]), &nearby)?;
            components.extend(lister.groups(component, namespace, &recorded));
        }
    }
    Ok(Report { components, notes: lister.shares.notes.into_iter().collect() })
}

/// What stackstamp has noted on some objects.
#[derive(Default)]
struct Recorded {
    traffic: Option<TrafficWeights>,
    state: std::rc::Rc<State>,
}

impl Recorded {
    fn among<'a>(objects: impl Iterator<Item = &'a Object> + Clone, farther: &Self) -> Result<Self> {
        let state = Some(state::read(objects.clone())?).filter(|state| *state != State::default());
        let traffic = state::traffic(objects)?.or_else(|| farther.traffic.clone());
        Ok(Self { traffic, state: state.map_or_else(|| farther.state.clone(), Into::into) })
    }
}

struct Lister<'a> {
    objects: &'a [Object],
    workloads: FxHashMap<usize, Workload>,
    shares: Shares<'a>,
}

impl Lister<'_> {
    fn groups(&mut self, component: &[usize], namespace: Option<&str>, recorded: &Recorded) -> Vec<Group> {
        let objects = self.objects;
        let stacks = Stacks::of(component.iter().map(|&position| &objects[position]));
        let mut members: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for &position in component {
            let mut own: Vec<Option<Version>> = Version::all_of(&objects[position]).into_iter().map(Some).collect();
            own.resize(own.len().max(1), None);
            for stack in own {
                let age = stack.as_ref().and_then(|stack| stacks.revision(stack));
                members
                    .entry((stack.is_none(), age, stack, objects[position].annotation(keys::VERSION)))
                    .or_default()
                    .push(position);
            }
        }
        let groups = members.into_iter();
        groups.map(|((_, _, stack, _), members)| self.group(&members, stack.as_ref(), namespace, recorded)).collect()
    }

    fn group(
        &mut self,
        members: &[usize],
        stack: Option<&Version>,
        namespace: Option<&str>,
        recorded: &Recorded,
    ) -> Group {
        let objects = self.objects;
        let named = |position: usize| Named::from(&objects[position]);
        let workloads: Vec<&Workload> = members.iter().filter_map(|position| self.workloads.get(position)).collect();
        let traced: Vec<(&Workload, Traced)> = (workloads.iter())
            .filter_map(|workload| Some((*workload, self.shares.of(workload, recorded.traffic.as_ref())?)))
            .collect();
        // A workload that several stacks use has the requests of them all, and so says nothing about one.
        let own = traced.iter().filter(|(workload, _)| workload.stacks.len() < 2);
        let main = own.max_by_key(|(workload, traced)| (traced.rank, &workload.base)).map(|(_, traced)| traced.share);
        let noted = recorded.traffic.as_ref().zip(stack).map(|(traffic, stack)| traffic.share(stack));
        let share = |(workload, traced): &(&Workload, Traced)| Share {
            workload: named(workload.position),
            traffic: traced.share.map(in_percent),
        };
        let pods = workloads.iter().map(|workload| workload.pods());
        let pods = pods.reduce(|a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1)));
        let workers = workloads.iter().filter(|workload| workload.is_worker && stack.is_some());
        Group {
            namespace: namespace.map(Into::into),
            name: objects[members[0]].annotation(keys::NAME).map(Into::into),
            version: objects[members[0]].annotation(keys::VERSION).map(Into::into),
            stack: stack.map(Version::to_string),
            traffic: main.unwrap_or(noted).map(in_percent),
            shares: traced.iter().filter(|(workload, _)| !workload.is_worker).map(share).collect(),
            has_some_traffic: main == Some(None),
            size: stack.and_then(|stack| recorded.state.sizes.get(stack)).map(ToString::to_string),
            is_sized_by_split: recorded.state.split_by.is_some(),
            pods: pods.map(|(min, max)| Pods { min, max }),
            objects: members.iter().copied().map(named).collect(),
            workloads: members.iter().copied().filter(|&position| objects[position].is_workload()).map(named).collect(),
            workers: workers.map(|worker| named(worker.position)).collect(),
        }
    }
}

/// Rounded, so that 7 of 100 is 7.
fn in_percent(share: f64) -> f64 {
    (share * 1e14).round() / 1e12
}

/// The share of the requests that each stack of `output` really gets, from 0 to 1, where that is known.
pub fn stack_shares(output: &[Object], extensions: &Extensions) -> Result<BTreeMap<Version, Option<f64>>> {
    let (groups, noted) = (of(output.to_vec(), extensions)?.components, state::traffic(output.iter())?);
    let share = |version: &Version| {
        let noted = noted.as_ref().map(|traffic| traffic.share(version));
        let servers =
            groups.iter().filter(|group| group.stack.as_deref() == Some(version.as_str()) && !group.shares.is_empty());
        let real: Vec<Option<f64>> = servers.map(|group| group.traffic.map(|percent| percent / 100.0)).collect();
        let is_as_noted = |real: &Option<f64>| real.zip(noted).is_some_and(|(real, noted)| (real - noted).abs() < 1e-6);
        let share = if real.iter().any(is_as_noted) { noted } else { real.first().copied().unwrap_or(noted) };
        (version.clone(), share)
    };
    Ok(Stacks::of(output).versions().map(share).collect())
}
