//! Which workloads get a stand-in when the chart's names are kept.

use super::pins;
use crate::compare;
use crate::config::Settings;
use crate::diagnostic::{Error, Log, Result, Severity, Warning};
use crate::kube::{Extensions, IdentityMap, Index, Object, Purpose, StackRole, data_stores, keys};
use crate::passes;

/// What a new version changes about a workload.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// It is new, or has another pod template.
    Template,
    /// Only a ConfigMap or Secret that its pods use has other data.
    Configuration,
}

/// The positions of the workloads of `goal` that differ from those `before`.
pub fn changes(before: &[Object], goal: &[Object], extensions: &Extensions) -> Vec<(usize, Change)> {
    let (known, index) = (IdentityMap::among(before, |_| true), Index::new(goal, extensions));
    let old = |new: &Object| known.find(&new.identity()).map(|old| &before[old]);
    let change = |position: usize| {
        let new = &goal[position];
        if old(new).is_none_or(|old| !compare::templates(old, new, &[]).is_empty()) {
            return Some((position, Change::Template));
        }
        let mut used = index.targets(position, Purpose::Pods).map(|used| &goal[used]);
        let differs = |used: &Object| {
            used.info.role == StackRole::Config && old(used).is_none_or(|old| old.data() != used.data())
        };
        used.any(differs).then_some((position, Change::Configuration))
    };
    (0..goal.len()).filter(|&position| goal[position].is_workload()).filter_map(change).collect()
}

/// Why the workload of `goal` at `position` can have no stand-in.
pub fn obstacle(position: usize, goal: &[Object], before: &[Object], indexes: &[Index; 2]) -> Option<String> {
    let workload = &goal[position];
    if !workload.is("Deployment") {
        return Some("only a Deployment can be copied".into());
    }
    if let Some(product) = data_stores::product(workload) {
        return Some(format!("it is a data store ({product})"));
    }
    let old = before.iter().position(|old| old.identity() == workload.identity());
    let sides = [(goal, &indexes[0], Some(position)), (before, &indexes[1], old)];
    sides.into_iter().find_map(|(objects, index, position)| {
        let selecting = index.to(position?).filter(|link| link.purpose == Purpose::Selects).map(|link| link.from);
        let mut services = selecting.filter(|&service| objects[service].is("Service"));
        let service = services.find(|&service| pins::target(objects, index, service).is_none())?;
        Some(format!("{} also selects other workloads", objects[service]))
    })
}

/// The output of the filter on `goal`, with a stack of the workloads that change; with `copies_all`, of all that can be copied.
pub fn stacked(
    before: &[Object],
    goal: &[Object],
    copies_all: bool,
    settings: &Settings,
    log: &mut Log,
) -> Result<Vec<Object>> {
    let extensions = &settings.extensions;
    let (changed, indexes) =
        (changes(before, goal, extensions), [goal, before].map(|objects| Index::new(objects, extensions)));
    let mut objects = goal.to_vec();
    for (position, object) in objects.iter_mut().enumerate().filter(|(_, object)| object.is_workload()) {
        let is_wanted = !changed.is_empty() && (copies_all || changed.iter().any(|(one, _)| *one == position));
        let is_copied = is_wanted && obstacle(position, goal, before, &indexes).is_none();
        let is_forced = object.annotation(keys::STACK_CLASS) == Some("versioned") && object.is("StatefulSet");
        if !is_copied && !is_forced {
            object.annotate(keys::STACK_CLASS, "shared")?;
        }
    }
    let mut own_log = Log { verbose: log.verbose, ..Log::default() };
    let stacked = passes::stack_of(objects, settings, &mut own_log)?;
    // The opening table says which workloads have no canary, and the originals keep their names.
    let is_moot = |severity: &Severity| {
        matches!(severity, Severity::Warning(Warning::EmptyStack | Warning::StaysShared | Warning::RenamedInText))
    };
    log.messages.extend(own_log.messages.into_iter().filter(|(severity, _)| !is_moot(severity)));
    check_data(&stacked)?;
    Ok(stacked)
}

/// Refuses `objects` if a stack among them has data of its own, which would go with it.
pub fn check_data(objects: &[Object]) -> Result<()> {
    let holds_data = |one: &&Object| {
        one.stack().is_some()
            && (one.is("StatefulSet") || one.is("PersistentVolumeClaim") || data_stores::product(one).is_some())
    };
    objects.iter().find(holds_data).map_or(Ok(()), |holder| {
        let help = "keep it out of the stack, with --shared; if it runs in a stack now, move its data first";
        Err(Error::new("it is versioned, so with kept names its data would be left behind").about(holder).help(help))
    })
}
