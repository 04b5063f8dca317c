//! Istio's VirtualService, and the subsets of its DestinationRules.

use super::weighted::{NewBackend, Weighted, unmatched, written_weight};
use crate::diagnostic::Result;
use crate::kube::{Index, LabelSelector, Object, Purpose, SelectorForm, StackRole};
use crate::yaml::{Node, Path};

pub const VIRTUAL_SERVICE: Weighted = Weighted {
    kinds: &["VirtualService.networking.istio.io"],
    rules: &["spec.*[]"],
    list: "route",
    name: "destination.host",
    // A sole destination gets everything, whatever its weight.
    weight: |backend, all| Some(if all.len() == 1 { 100 } else { written_weight(backend).unwrap_or(0) }),
    adapt: match_subset,
    ..Weighted::USUAL
};

/// Whether a DestinationRule gives the Service at `service` this subset, with pods in it.
pub fn has_subset(objects: &[Object], index: &Index, service: usize, name: &str) -> bool {
    let rules =
        index.to(service).map(|link| &objects[link.from]).filter(|rule| rule.info.role == StackRole::ServicePolicy);
    let mut subsets = rules.flat_map(|rule| rule.root.items_at("spec.subsets"));
    subsets.any(|subset| {
        let selector = subset.get("labels").and_then(|labels| LabelSelector::read(labels, SelectorForm::Labels));
        let mut templates = index.targets(service, Purpose::Selects).flat_map(|workload| objects[workload].templates());
        subset.text_at("name") == Some(name)
            && templates.any(|(_, template)| selector.as_ref().is_none_or(|selector| selector.picks(template)))
    })
}

/// Subsets are often named after versions, so a copy's may be the one that its own render has in this place.
fn match_subset(backend: &mut Node, new: &NewBackend) -> Result<()> {
    let NewBackend { split, route, path, target } = *new;
    let field = Path::of("destination.subset");
    let Some(subset) = backend.lookup(&field).and_then(Node::text).map(str::to_owned) else { return Ok(()) };
    let exists = |name: &str| has_subset(split.objects, split.index, target.position, name);
    if exists(&subset) {
        return Ok(());
    }
    let (own, rule) = ((split.own_form)(route, &target.stack), path.parent().parent().key("match"));
    let matches = |route: &Node| route.lookup(&rule).map(Node::to_json);
    let alike = own.as_ref().filter(|own| matches(own) == matches(&route.root));
    let name = alike.and_then(|own| own.lookup(&path.then(&field.0))?.text()).filter(|name| exists(name));
    name.and_then(|name| backend.set(&field, &name.into()).ok())
        .ok_or_else(|| unmatched(new, &format!("subset {subset}")))
}
