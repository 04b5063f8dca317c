//! The steps after the stack has all the traffic: the chart's own workloads are updated, and take it over.

use super::demand::keep_size;
use super::pins;
use super::stage::Layout;
use crate::diagnostic::Result;
use crate::kube::{Extensions, IdentityMap, Index, Object, keys};
use crate::release::Workload;
use crate::release::edit::sizes::resize;
use crate::release::model::{Demand, overlay};
use crate::rollout::record::Position;
use crate::routing;
use crate::yaml::Path;

/// The objects at `at`. `on_stack` has them as they were when the stack got all the traffic, and `earlier` has the
/// chart's own from before.
pub fn lay(
    on_stack: Layout,
    earlier: &[Object],
    goal: &[Object],
    at: Position,
    demand: &Demand,
    extensions: &Extensions,
) -> Result<Layout> {
    let mut objects = goal.to_vec();
    objects.iter_mut().try_for_each(overlay::take_off)?;
    // What the new version removes goes with the last revision, but must not keep a pin until then.
    let in_goal = IdentityMap::among(goal, |_| true);
    for removed in earlier.iter().filter(|one| one.stack().is_none() && in_goal.find(&one.identity()).is_none()) {
        let mut removed = removed.clone();
        if removed.is_workload() {
            removed.annotate(keys::LEFT_OVER, "true")?;
        }
        objects.push(removed);
    }
    objects.extend(on_stack.objects.iter().filter(|one| one.stack().is_some() && !routing::is_canary(one)).cloned());

    let (index, needs) = (Index::new(&objects, extensions), demand.by_workload());
    for workload in Workload::all(&objects, &index).iter().filter(|workload| workload.can_scale) {
        let need = needs.get(&workload.base).first().copied();
        if !workload.stacks.is_empty() {
            if at.size == 0 {
                resize(&mut objects, workload, (0, 0), None)?;
            }
            continue;
        }
        keep_size(&mut objects, workload, need, at.is_pinned)?;
        // Nothing would tell a Deployment without `replicas` the size that its stack had been given by hand.
        let is_new = earlier.iter().all(|one| one.identity() != workload.id);
        if let Some(need) = need.filter(|need| is_new && need.pods > 1 && workload.replicas.is_none()) {
            let (min, max) = workload.autoscaler.map_or((need.pods, need.pods), |_| workload.pods());
            objects[workload.position].set(&Path::of("spec.replicas"), &need.pods.clamp(min, max).into())?;
        }
    }
    let mut pinned = Vec::new();
    if at.is_pinned {
        pins::narrow_budgets(&mut objects, &index)?;
        let serving = IdentityMap::among(&on_stack.objects, |one| one.is("Service"));
        for service in pins::affected(&objects, &index) {
            let on_stack = serving.find(&objects[service].identity()).map(|same| &on_stack.objects[same]);
            let selector = on_stack.and_then(|same| same.root.at("spec.selector"));
            match selector.filter(|selector| {
                at.weight == 100 && selector.get(keys::STACK_VERSION).is_some_and(|one| !one.is_null())
            }) {
                Some(selector) => objects[service].set(&Path::of("spec.selector"), &selector.to_json())?,
                None if at.weight == 100 => {}
                None => pinned.extend(pins::target(&objects, &index, service).map(|deployment| (service, deployment))),
            }
        }
        pins::pin(&mut objects, &pinned)?;
    }
    Ok(Layout { objects, rows: on_stack.rows, pins: pinned })
}
