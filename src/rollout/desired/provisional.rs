//! The manifest that a rollout's revision has until the end. A plain upgrade or rollback can come at any moment, so it
//! is safe to go back to, and makes Helm take away all that the steps have written.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::field::{Role, value_at};
use super::manifests::Manifests;
use super::state::Desired;
use crate::diagnostic::Result;
use crate::kube::{Object, keys, merge};
use crate::release::model::{generated, overlay};
use crate::rollout::key::Key;
use crate::rollout::manifest::Manifest;
use crate::rollout::plan::{Canary, Stage, Status, Target};
use crate::rollout::stored::Sources;
use crate::rollout::world::World;
use crate::yaml::Path;

/// An empty Secret in each namespace of the stack. It owns the objects that only the rollout has, and so takes them
/// along when a plain upgrade deletes it.
pub fn anchors(manifests: &Manifests, world: World) -> Result<Manifest> {
    let all = manifests.at(Stage::Open).iter().chain(manifests.temporary.iter());
    let stack = all.filter(|(_, one)| manifests.is_in_stack(one) && !one.info.cluster_scoped);
    let namespaces: BTreeSet<&str> = stack.map(|(key, _)| key.namespace.as_str()).collect();
    let anchor =
        |namespace| placeholder(&Key::new("v1", "Secret", namespace, &format!("stackstamp.canary.{}", world.name)));
    Ok(Manifest::new(namespaces.into_iter().map(anchor).collect::<Result<Vec<_>>>()?, world.namespace))
}

/// The names of the rollout's stored manifests, so that a plain upgrade deletes those too.
pub fn sources(world: World) -> Result<Vec<Object>> {
    Sources::keys(world).iter().map(placeholder).collect()
}

fn placeholder(key: &Key) -> Result<Object> {
    let metadata =
        json!({"name": key.name, "namespace": key.namespace, "annotations": {keys::GENERATED: generated::PLACEHOLDER}});
    Object::from_json(&json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata}))
}

/// The manifest for `stage`, which also names what the stage `next` adds.
pub fn provisional(
    manifests: &Manifests,
    status: &Status,
    stage: Stage,
    next: Stage,
    world: World,
) -> Result<Manifest> {
    let Manifests { spec, old, .. } = manifests;
    let mut stored = anchors(manifests, world)?;
    for (key, object) in manifests.at(stage.max(Stage::Open)).iter() {
        let is_applied = stage >= Stage::Update
            || (stage >= Stage::Open && manifests.early.has(key))
            || (stage == Stage::Routes && manifests.is_entry(object));
        match old.get(key) {
            Some(old) if !is_applied || manifests.is_sized_last(object) => stored.put(old.clone()),
            None if manifests.is_in_stack(object) && object.is_workload() && !manifests.once.contains(key) => {
                without_pods(object)?.into_iter().for_each(|workload| stored.put(workload));
            }
            None if !is_applied && manifests.early.has(key) => {}
            _ => stored.put(object.clone()),
        }
    }
    let last;
    let coming = if next == Stage::Close {
        last = manifests.last(status)?;
        &last
    } else {
        manifests.at(next)
    };
    for (key, object) in coming.iter().filter(|_| next > stage) {
        if !stored.has(key) {
            stored.put(object.clone());
        }
    }
    sources(world)?.into_iter().for_each(|source| stored.put(source));
    if spec.stack.is_some() {
        prepare(&mut stored, manifests, status, stage)?;
    }
    Ok(stored)
}

/// A stack's `workload`, so that it starts no pod if it is created; nothing if it has no such form.
fn without_pods(workload: &Object) -> Result<Option<Object>> {
    let mut workload = workload.clone();
    overlay::take_off(&mut workload)?;
    let field = match workload.root.at("spec.replicas") {
        // The next manifest would take `replicas` out again, which sets a Deployment to one pod.
        None if workload.is("Deployment") => (Path::of("spec.paused"), true.into()),
        Some(_) => (Path::of("spec.replicas"), 0.into()),
        None => return Ok(None),
    };
    overlay::put_on(&mut workload, keys::CHART_VALUES, [field])?;
    Ok(Some(workload))
}

/// Names each field that a step writes. On the client's side, Helm takes back only what the last manifest has named, and
/// in a custom resource only what that has had otherwise.
fn prepare(stored: &mut Manifest, manifests: &Manifests, status: &Status, stage: Stage) -> Result<()> {
    if manifests.spec.manager.is_server_side {
        return Ok(());
    }
    let other_side = if manifests.spec.hands_on() { stage } else { Stage::Open };
    let desired = Desired::new(manifests, status, other_side, Target::Beside(Canary::default()))?;
    let on_stack = manifests.layout(stage, 100, status)?;
    let prepared = manifests.plan(Stage::Open, status, |handover| handover.prepared(&manifests.settings.marks)).ok();
    for field in &desired.fields {
        let Some(object) = stored.get_mut(&field.key).filter(|one| one.stack().is_none()) else { continue };
        let path = field.path.iter().fold(Path::default(), |path, key| path.key(key));
        let find = |objects: &[Object]| {
            let same = objects.iter().find(|one| one.identity().matches(&object.identity()))?;
            Some(value_at(&merge::for_the_api(same), &field.path).clone())
        };
        let fields: Vec<(Path, Value)> = match field.role {
            Role::Service if path == Path::of("spec.selector") => {
                let selectors = [Some(field.value.clone()), find(&on_stack.objects)].into_iter().flatten();
                let keys: BTreeSet<String> = selectors
                    .flat_map(|one| one.as_object().map(|one| Vec::from_iter(one.keys().cloned())))
                    .flatten()
                    .collect();
                let absent = keys.iter().map(|key| path.key(key)).filter(|path| object.root.lookup(path).is_none());
                absent.map(|path| (path, Value::Null)).collect()
            }
            Role::Service => Vec::new(),
            Role::Route if stage > Stage::Open => Vec::new(),
            Role::Route => {
                Vec::from_iter(prepared.as_ref().and_then(|one| find(&one.objects)).map(|value| (path, value)))
            }
            Role::Other if object.root.lookup(&path.parent()).is_some() => vec![(path, field.value.clone())],
            Role::Other => Vec::new(),
        };
        overlay::put_on(object, keys::CHART_VALUES, fields)?;
    }
    for key in &desired.labelled {
        if let Some(deployment) = stored.get_mut(key).filter(|one| one.root.at("spec.paused").is_none()) {
            overlay::put_on(deployment, keys::CHART_VALUES, [(Path::of("spec.paused"), false.into())])?;
        }
    }
    Ok(())
}
