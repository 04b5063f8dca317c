//! The shared objects that carried ones need and that the new render lacks.

use rustc_hash::FxHashMap;

use crate::kube::free_text::words;
use crate::kube::{IdentityMap, Index, Object, Purpose, StackRole, namespace};

/// Which of `objects` are the `roots`, or are `optional` and needed by one that is. `in_chart` has the workloads of
/// the newest render, under their names without a version.
pub fn closure(
    objects: &[Object],
    index: &Index,
    is_optional: &[bool],
    in_chart: &IdentityMap,
    mut roots: Vec<usize>,
) -> Vec<bool> {
    let needs = is_optional.contains(&true).then(|| Needs::new(objects, index, is_optional, in_chart));
    let mut is_needed = vec![false; objects.len()];
    while let Some(position) = roots.pop() {
        if !std::mem::replace(&mut is_needed[position], true) {
            roots.extend(needs.iter().flat_map(|needs| needs.of(position)).filter(|&needed| is_optional[needed]));
        }
    }
    is_needed
}

struct Needs<'a> {
    objects: &'a [Object],
    index: &'a Index,
    in_chart: &'a IdentityMap,
    /// Optional Services and Namespaces by name, and CustomResourceDefinitions by the type that they define.
    by_name: FxHashMap<(&'static str, String), Vec<usize>>,
}

impl<'a> Needs<'a> {
    fn new(objects: &'a [Object], index: &'a Index, is_optional: &[bool], in_chart: &'a IdentityMap) -> Self {
        let mut by_name: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        let optional = objects.iter().enumerate().filter(|(position, _)| is_optional[*position]);
        for (position, object) in
            optional.filter(|(_, object)| matches!(object.info.role, StackRole::Service | StackRole::Fixed))
        {
            let name = object.defined_type().map_or_else(|| object.name().to_owned(), Into::into);
            by_name.entry((object.info.name, name)).or_default().push(position);
        }
        Self { objects, index, in_chart, by_name }
    }

    /// What the object at `position` cannot do without.
    fn of(&self, position: usize) -> Vec<usize> {
        let Self { objects, index, .. } = *self;
        let object = &objects[position];
        let named = |kind, name: &str| self.by_name.get(&(kind, name.to_owned())).into_iter().flatten().copied();
        let is_service = object.info.role == StackRole::Service;
        let outgoing = index
            .from(position)
            .filter(|link| !link.is_permission() && (is_service || link.purpose != Purpose::Selects));
        let mut needed: Vec<usize> = outgoing.map(|link| link.to).collect();
        // If the new render still has this workload, the render decides whether its HPA and the like stay.
        // A test hook often has the workload's labels, and must not keep its PodDisruptionBudget.
        if object.is_lasting() && self.in_chart.find(&object.base_identity()).is_none() {
            let serves = |purpose, holder: &Object| match holder.info.role {
                StackRole::Autoscaler | StackRole::DisruptionBudget | StackRole::ServicePolicy => true,
                _ => purpose == Purpose::Binds || (purpose == Purpose::Selects && holder.is("NetworkPolicy")),
            };
            needed.extend(
                index.to(position).filter(|link| serves(link.purpose, &objects[link.from])).map(|link| link.from),
            );
        }
        if !self.by_name.is_empty() {
            needed.extend(object.namespace().into_iter().flat_map(|namespace| named("Namespace", namespace)));
            needed.extend(named("CustomResourceDefinition", object.type_name()));
            // Most Services are addressed in free text only, by the pods or by configuration that only they use.
            if object.is_workload() || object.info.role == StackRole::Config {
                words(object, &mut |word| {
                    let is_meant = |service: &usize| {
                        let its = objects[*service].namespace();
                        let is_spelt =
                            word.after.strip_prefix('.').zip(its).is_some_and(|(rest, its)| rest.starts_with(its));
                        is_spelt || namespace::may_be_same(its, object.namespace())
                    };
                    needed.extend(named("Service", word.name).filter(is_meant));
                });
            }
        }
        needed
    }
}
