//! One state of a release, in the form that the driver writes and watches.

use std::collections::{BTreeMap, BTreeSet};

use data_encoding::BASE64;
use serde_json::{Map, Value};

use super::pins;
use super::rows::Row;
use crate::diagnostic::Result;
use crate::kube::{Extensions, Identity, Index, Object, StackRole, Update, callers, keys, service};
use crate::release::model::{PodRange, leads_requests, runs_once, state};
use crate::release::{Version, Workload};
use crate::rollout::key::Key;
use crate::rollout::record::{Intent, Place};
use crate::routing;

/// Some objects, with what was decided about them.
#[derive(Default)]
pub struct Layout {
    pub objects: Vec<Object>,
    /// How each of the new stack's workloads gets its requests.
    pub rows: Vec<Row>,
    /// The positions of each pinned Service, and of the Deployment that it is pinned to.
    pub pins: Vec<(usize, usize)>,
}

impl From<Vec<Object>> for Layout {
    fn from(objects: Vec<Object>) -> Self {
        Self { objects, ..Self::default() }
    }
}

/// What the cluster is to hold at one place.
pub struct Stage {
    pub manifest: Vec<Object>,
    pub objects: BTreeMap<Key, Desired>,
    pub rows: Vec<Row>,
    /// For each pinned Service, its Deployment. The hash is known only to the cluster.
    pub pins: BTreeMap<Key, Key>,
    /// The new stack's Services that a route leads to, each with a workload behind it.
    pub routed: Vec<(Key, Key)>,
    /// The new stack's workloads.
    pub new: Vec<Watched>,
    /// The other side: the old stack's workloads, or the chart's own.
    pub old: Vec<Watched>,
    /// The workloads of any further stacks.
    pub others: Vec<Watched>,
    pub is_updated: bool,
    /// Whether the new stack has all the traffic.
    pub is_on_stack: bool,
    pub is_new_isolated: bool,
    pub is_old_isolated: bool,
}

/// One object as it is to be.
#[derive(Debug, Clone)]
pub struct Desired {
    pub value: Value,
    pub role: Role,
    /// The fewest and the most pods that it asks for.
    pub size: PodRange,
    pub is_in_stack: bool,
    pub is_canary: bool,
    /// Whether it is a Deployment that is paused for the sake of a pin.
    pub holds_pin: bool,
}

/// What an object is to a move. Within one part, they are written in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Other,
    RunsOnce,
    Workload,
    Autoscaler,
    /// Under `--isolate`, a Service that no route leads to, and that the release's own pods call.
    InnerService,
    /// Before the routes, so that one which stops splitting finds the Service on the right side.
    Service,
    Route,
}

/// A workload whose pods are looked at.
#[derive(Debug, Clone)]
pub struct Watched {
    pub key: Key,
    /// Where it stands in its manifest.
    pub position: usize,
    /// Its identity without a version.
    pub base: Identity,
    pub stacks: Vec<Version>,
    pub pods: PodRange,
    pub replicas: Option<u32>,
    pub can_scale: bool,
    pub is_in_stack: bool,
    pub is_worker: bool,
    pub is_autoscaled: bool,
    /// Whether its autoscaler can go below its minimum, as KEDA does.
    pub can_idle: bool,
    /// Whether a new template replaces its running pods.
    pub rolls: bool,
    pub labels: Map<String, Value>,
    pub pod_labels: Map<String, Value>,
}

impl Watched {
    /// `object` as a workload of one pod.
    pub fn of(object: &Object, position: usize, namespace: &str) -> Self {
        let labels = |holder: &crate::yaml::Node| {
            let labels = holder.at("metadata.labels").into_iter().flat_map(|labels| labels.entries());
            labels.map(|(key, value)| (key.to_owned(), value.to_json())).collect()
        };
        let rolls = object.info.update == Update::Rolls
            && object.root.text_at("spec.updateStrategy.type") != Some("OnDelete")
            && object.root.number_at("spec.updateStrategy.rollingUpdate.partition").unwrap_or(0) == 0;
        Self {
            key: Key::of(object, namespace),
            position,
            base: object.base_identity(),
            stacks: Version::all_of(object),
            pods: (1, 1),
            replicas: None,
            can_scale: false,
            is_in_stack: object.stack().is_some(),
            is_worker: true,
            is_autoscaled: false,
            can_idle: false,
            // A stack's template never changes.
            rolls: rolls && object.stack().is_none(),
            labels: labels(&object.root),
            pod_labels: object.templates().next().map(|(_, template)| labels(template)).unwrap_or_default(),
        }
    }

    /// Whether an autoscaler keeps it at the fewest of its `pods`, or above.
    pub fn has_minimum(&self) -> bool {
        self.is_autoscaled && !self.can_idle
    }

    /// The workloads among `objects` that keep running.
    pub fn all(objects: &[Object], index: &Index, namespace: &str) -> Vec<Self> {
        let watched = |workload: &Workload| Self {
            pods: workload.pods(),
            replicas: workload.replicas,
            can_scale: workload.can_scale,
            is_worker: workload.is_worker,
            is_autoscaled: workload.autoscaler.is_some(),
            can_idle: workload.autoscaler.and_then(|one| objects[one.position].info.bounds?.pause).is_some(),
            ..Self::of(&objects[workload.position], workload.position, namespace)
        };
        Workload::all(objects, index).iter().map(watched).collect()
    }
}

impl Stage {
    pub fn new(
        layout: Layout,
        place: Place,
        intent: &Intent,
        namespace: &str,
        extensions: &Extensions,
    ) -> Result<Self> {
        let Layout { objects: manifest, rows, pins } = layout;
        let index = Index::new(&manifest, extensions);
        let at = if let Place::Step(at) = place { at } else { Default::default() };
        let isolated = state::read(manifest.iter())?.isolated;
        let is_isolated = |stack: &Option<Version>| stack.as_ref().is_some_and(|stack| isolated.contains_key(stack));
        let is_new_isolated = intent.addresses.is_some() || is_isolated(&intent.stack);
        let is_old_isolated = is_isolated(&intent.from);
        let inner = match is_new_isolated || is_old_isolated {
            true => inner_services(&manifest, &index, extensions),
            false => BTreeSet::new(),
        };

        let mut objects = BTreeMap::new();
        for (position, object) in manifest.iter().enumerate() {
            let role = match object.info.role {
                _ if runs_once(&manifest, &index, position) => Role::RunsOnce,
                _ if object.is_workload() && !object.is("CronJob") => Role::Workload,
                _ if inner.contains(&position) => Role::InnerService,
                StackRole::Autoscaler => Role::Autoscaler,
                StackRole::Service => Role::Service,
                _ if leads_requests(object, extensions) => Role::Route,
                _ => Role::Other,
            };
            let holds_pin = pins.iter().any(|(_, deployment)| *deployment == position);
            objects.insert(Key::of(object, namespace), Desired::new(object, role, holds_pin));
        }

        let mut watched = Watched::all(&manifest, &index, namespace);
        watched.retain(|one| !pins::is_placeholder(&manifest[one.position]));
        let is_in =
            |one: &Watched, stack: &Option<Version>| stack.as_ref().is_some_and(|stack| one.stacks.contains(stack));
        let (new, rest): (Vec<Watched>, Vec<Watched>) = watched.into_iter().partition(|one| is_in(one, &intent.stack));
        let is_old = |one: &Watched| match &intent.from {
            _ if at.is_updated => !one.is_in_stack && manifest[one.position].annotation(keys::LEFT_OVER).is_none(),
            Some(_) => is_in(one, &intent.from),
            None => {
                let is_pinned = pins.iter().any(|(_, deployment)| *deployment == one.position);
                !one.is_in_stack && (is_pinned || new.iter().any(|copy| copy.base == one.base))
            }
        };
        let (old, mut others): (Vec<Watched>, Vec<Watched>) = rest.into_iter().partition(is_old);
        others.retain(|one| one.is_in_stack);
        let key = |position: usize| Key::of(&manifest[position], namespace);
        let is_routed = |&service: &usize| {
            manifest[service].is("Service")
                && manifest[service].stack().is_some()
                // Such a Service never gets endpoints, even with a selector.
                && !service::is_of_type(&manifest[service], "ExternalName")
                && has_route(&manifest, &index, service, extensions)
        };
        let services_of = |one: &Watched| index.to(one.position).map(|link| (link.from, link.to));
        let routed = new.iter().flat_map(services_of).filter(|(service, _)| is_routed(service));
        Ok(Self {
            routed: routed.map(|(service, workload)| (key(service), key(workload))).collect(),
            pins: pins.iter().map(|&(service, deployment)| (key(service), key(deployment))).collect(),
            is_updated: at.is_updated,
            is_on_stack: at.weight == 100,
            manifest,
            objects,
            rows,
            new,
            old,
            others,
            is_new_isolated,
            is_old_isolated,
        })
    }
}

impl Desired {
    pub fn new(object: &Object, role: Role, holds_pin: bool) -> Self {
        let number = |(path, default): (&str, u32)| object.root.number_at(path).unwrap_or(default);
        let size = match object.info.bounds {
            Some(bounds) if bounds.pause.is_some_and(|key| object.annotation(key) == Some("0")) => (0, 0),
            Some(bounds) => (number(bounds.min), number(bounds.max)),
            None => (number(("spec.replicas", 1)), 0),
        };
        let is_in_stack = object.stack().is_some();
        let is_canary = is_in_stack && routing::is_canary(object);
        Self { value: for_the_api(object), role, size, is_in_stack, is_canary, holds_pin }
    }
}

/// `object` without what only a renderer reads, and without nulls, which in a merge patch would delete.
fn for_the_api(object: &Object) -> Value {
    fn drop_nulls(value: &mut Value) {
        if let Value::Object(fields) = value {
            fields.retain(|_, value| !value.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
    }
    let mut value = object.root.to_json();
    drop_nulls(&mut value);
    if let Some(annotations) = value.pointer_mut("/metadata/annotations").and_then(Value::as_object_mut) {
        annotations.retain(|key, _| !keys::is_renderer_note(key));
    }
    // A key cannot be taken out through `stringData`.
    if object.is("Secret") && value.as_object_mut().and_then(|fields| fields.remove("stringData")).is_some() {
        value["data"] = object.data().into_iter().map(|(key, bytes)| (key, BASE64.encode(&bytes))).collect();
    }
    value
}

fn has_route(objects: &[Object], index: &Index, service: usize, extensions: &Extensions) -> bool {
    index.naming(service).any(|link| leads_requests(&objects[link.from], extensions))
}

/// The positions of the original Services that nothing reaches from outside, and that only the release's pods call.
fn inner_services(objects: &[Object], index: &Index, extensions: &Extensions) -> BTreeSet<usize> {
    let has_way_in = |&service: &usize| {
        service::is_reached_from_outside(&objects[service]) || has_route(objects, index, service, extensions)
    };
    let originals = (0..objects.len()).filter(|&one| objects[one].is("Service") && objects[one].stack().is_none());
    let (front, mut inner): (BTreeSet<usize>, BTreeSet<usize>) = originals.partition(has_way_in);
    if front.is_empty() {
        inner = callers::calls(objects, index).map(|(_, service)| service).collect();
    }
    inner
}
