//! The chart's own workloads as one side of a handover.
//!
//! Their pods have a label of their own, by which a Service selects them as it selects a stack by its version. So the
//! planner is shown them as a stack whose objects have no other names, and knows no second kind of side.

use serde_json::Value;

use crate::diagnostic::Result;
use crate::kube::{Extensions, Identity, IdentityMap, Index, Link, Object, keys};
use crate::release::model::{Version, selected_stack, stack_selector};
use crate::yaml::Path;

/// What the planner calls them.
pub fn version() -> Version {
    Version::reserved("chart-names")
}

/// Makes `workloads` a stack, with a copy of each Service that selects only them.
pub fn enrol(objects: &mut Vec<Object>, workloads: &[Identity], extensions: &Extensions) -> Result<()> {
    let (version, index) = (version(), Index::new(objects, extensions));
    let wanted = IdentityMap::new(workloads.iter().cloned().enumerate());
    let is_own: Vec<bool> =
        objects.iter().map(|one| one.is_shared() && wanted.find(&one.identity()).is_some()).collect();
    let mut copies = Vec::new();
    for (position, service) in objects.iter().enumerate().filter(|(_, one)| one.is("Service") && one.is_shared()) {
        let mut selected = index.workloads_of(objects, position).filter(|&one| objects[one].is_shared()).peekable();
        if selected.peek().is_some() && selected.all(|workload| is_own[workload]) {
            let mut copy = service.clone();
            version.rename(&mut copy)?;
            copy.set(&stack_selector(), &version.as_str().into())?;
            copies.push(copy);
        }
    }
    for (workload, _) in objects.iter_mut().zip(is_own).filter(|(_, is_own)| *is_own) {
        let name = workload.name().to_owned();
        workload.set(&Path::of("spec.template.metadata.labels").key(keys::STACK_VERSION), &version.as_str().into())?;
        workload.annotate(keys::BASE_NAME, &name)?;
        version.enrol(workload, 0)?;
    }
    objects.extend(copies);
    Ok(())
}

/// Takes that stack out of an output. What led to it leads to the chart's own Services and pods.
pub fn withdraw(objects: &mut Vec<Object>, extensions: &Extensions) -> Result<()> {
    let (version, index) = (version(), Index::new(objects, extensions));
    for holder in 0..objects.len() {
        let links = index.named(holder).filter(|link| version.holds(&objects[link.to]));
        let renames: Vec<(Link, String)> = links.map(|link| (link, objects[link.to].base_name().into())).collect();
        let object = &mut objects[holder];
        Link::retarget(object, renames.iter().map(|(link, name)| (*link, name.as_str())).collect())?;
        if selected_stack(object) == Some(version.as_str()) {
            object.root.remove(&stack_selector());
            object.set(&Path::of("spec.selector").key(keys::ORIGINAL), &Value::from("true"))?;
        }
    }
    objects.retain(|object| !version.holds(object));
    Ok(())
}
