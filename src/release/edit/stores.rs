//! Putting into each stack's store what the output itself does not show.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::Result;
use crate::kube::{Object, StackRole};
use crate::release::model::{Fault, Store, Version, generated};
use crate::release::plan::{Members, Plan};

/// The stores of the stacks whose forms of the entry objects differ from those among `objects`.
pub fn of_forms(objects: &[Object], members: &Members, faults: &BTreeSet<Fault>) -> Result<BTreeMap<Version, Store>> {
    let forms = members.entries.to_store(objects, &members.lineup)?.into_iter();
    Ok(forms.map(|(version, forms)| (version, Store::new(forms, faults.iter().cloned().collect()))).collect())
}

/// Moves the objects that `plan` sets aside into the `stores`, and returns the objects that hold those.
pub fn finish(objects: &mut Vec<Object>, stores: &mut BTreeMap<Version, Store>, plan: &Plan) -> Result<Vec<Object>> {
    if stores.is_empty() && plan.set_aside.is_empty() {
        return Ok(Vec::new());
    }
    let stacks = &plan.lineup.stacks;
    let models: Vec<(&Version, Object)> =
        stacks.versions().filter_map(|version| Some((version, model_for_store(objects, version)?.clone()))).collect();
    for &position in plan.set_aside.iter().rev() {
        let object = objects.remove(position);
        if let Some(owner) = Version::of(&object).or_else(|| stacks.newest().cloned()) {
            stores.entry(owner).or_default().set_aside.push(object.root.to_json());
        }
    }
    let holder = |(version, model)| Some(stores.get(version)?.to_object(&model, version, &plan.lineup));
    models.into_iter().filter_map(holder).collect()
}

/// The member beside which a stack's store stands: always the same one, and a workload if there is any.
fn model_for_store<'a>(objects: &'a [Object], version: &Version) -> Option<&'a Object> {
    let members = objects.iter().filter(|object| version.holds(object) && !generated::is_generated(object));
    members
        .min_by_key(|object| (!object.is_workload(), object.info.role == StackRole::RunsOnce, object.base_identity()))
}
