//! Putting the render and what stays of the previous output together.

use serde_json::Value;

use super::{dropping, permissions};
use crate::diagnostic::{Log, Result, Warning};
use crate::kube::{IdentityMap, Index, Object, StackRole, keys};
use crate::parallel;
use crate::release::model::{Context, Copies, Policy, Stacks, Version, selected_stack, stack_selector};
use crate::release::plan::Members;

/// Makes the original Services of a `render` select its stack, which gives them that stack's form.
pub fn select_own_stack(render: &mut [Object], version: &Version) -> Result<()> {
    let copies = Copies::among(render);
    let selected = parallel::map(&*render, |object| {
        let is_original = object.is("Service") && object.is_shared();
        let copy = is_original.then(|| copies.in_stack(&object.identity(), version))??;
        selected_stack(&render[copy]).map(Value::from)
    });
    let path = stack_selector();
    let originals = render.iter_mut().zip(selected).filter_map(|(object, stack)| Some((object, stack?)));
    parallel::try_each(originals, |(original, stack)| original.set(&path, &stack))
}

/// The `members`, as the render or the previous output has them. `index` is of the `previous` objects.
pub fn join(
    mut previous: Vec<Object>,
    index: Index,
    mut render: Option<Vec<Object>>,
    members: &Members,
    context: &Context,
    log: &mut Log,
) -> Result<Vec<Object>> {
    if let Some(render) = &mut render {
        permissions::extend(render, &previous, &index, &members.stays, context.extensions)?;
    }
    dropping::withdraw(&mut previous, &index, &members.stays, &members.lineup.dropped, log)?;
    drop(index);
    for (object, &is_left_over) in previous.iter_mut().zip(&members.is_left_over) {
        if is_left_over && members.has_render && !members.entries.contains(&object.identity()) {
            object.annotate(keys::LEFT_OVER, "true")?;
        }
    }
    let mut stays = members.stays.iter();
    previous.retain(|_| stays.next() == Some(&true));
    let mut objects = match render {
        Some(render) if previous.is_empty() => render,
        Some(render) => append(render, previous, log)?,
        None => previous,
    };
    let in_stacks = objects.iter_mut().filter(|object| object.stack().is_some());
    parallel::try_each(in_stacks, |object| update_stacks(object, members))?;
    mark_workers(&mut objects, context.policy, log)?;
    Ok(objects)
}

/// Takes `object` out of the dropped stacks, and gives the rendered one its place in the order of age.
fn update_stacks(object: &mut Object, members: &Members) -> Result<()> {
    for version in Version::all_of(object) {
        match members.lineup.stacks.revision(&version) {
            Some(revision) if members.rendered.as_ref() == Some(&version) => version.enrol(object, revision)?,
            Some(_) => {}
            None => version.release(object)?,
        }
    }
    Ok(())
}

/// The render, followed by the `carried` objects that it has not taken over.
fn append(mut render: Vec<Object>, carried: Vec<Object>, log: &mut Log) -> Result<Vec<Object>> {
    let present = IdentityMap::among(&render, |object| !object.is_hook());
    for object in carried {
        match present.find(&object.identity()).map(|twin| &mut render[twin]) {
            None => {
                log.detail(&object, "carried over from the previous output");
                render.push(object.into_carried());
            }
            Some(twin) if twin.carried => {}
            // A ConfigMap that a newer stack reuses along with a workload.
            Some(twin)
                if twin.stack().is_some() && twin.info.role == StackRole::Config && twin.data() == object.data() =>
            {
                let stacks = Stacks::of([&object]);
                stacks
                    .versions()
                    .try_for_each(|version| version.enrol(twin, stacks.revision(version).unwrap_or_default()))?;
            }
            Some(twin) => {
                let stack = object.stack().unwrap_or_default();
                let message = format!("it collides with the object of that name in the running stack {stack}");
                return Err(twin
                    .error(message)
                    .help("rename it, use another version, or drop that stack with --drop-stack"));
            }
        }
    }
    Ok(render)
}

/// Notes `--worker` on the workloads themselves, so that a later switch needs no option to know them.
fn mark_workers(objects: &mut [Object], policy: &Policy, log: &mut Log) -> Result<()> {
    for selector in &policy.workers {
        let is_candidate = |object: &Object| object.is_workload() && object.stack().is_some();
        if !objects.iter().any(|object| is_candidate(object) && selector.matches(object)) {
            let nearest = selector.suggestion(objects.iter().filter(|object| is_candidate(object)));
            log.warn(
                Warning::UnusedSelector,
                format!("{selector} is set to be a worker, but matches no workload of a stack{nearest}"),
            );
        }
        let mut workers = objects.iter_mut().filter(|object| is_candidate(object) && selector.matches(object));
        workers.try_for_each(|worker| worker.annotate(keys::WORKER, "true"))?;
    }
    Ok(())
}
