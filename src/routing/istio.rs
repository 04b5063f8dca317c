//! Istio's VirtualService, and the subsets of its DestinationRules.

use serde_json::{Value, json};

use super::marks::{self, Mark, Marking, Way};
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

pub const MARKING: Marking =
    Marking { kinds: VIRTUAL_SERVICE.kinds, rules: "http", most_rules: usize::MAX, narrow, ways };

fn condition(mark: &Mark) -> (String, Value) {
    (
        mark.header_name().to_lowercase(),
        mark.pattern().map_or_else(|| json!({"exact": mark.value}), |regex| json!({"regex": regex})),
    )
}

fn narrow(rule: &mut Value, marks: &[Mark], _: &Object) -> Result<(), String> {
    let mut ways = Vec::new();
    for (way, (name, value)) in
        marks::matches(&rule["match"]).iter().flat_map(|way| marks.iter().map(move |mark| (way, condition(mark))))
    {
        if !way["headers"][&name].is_null() {
            return Err(format!("one of its rules asks for the header {name} already"));
        }
        let mut way = way.clone();
        way["headers"][name] = value;
        ways.push(way);
    }
    rule["match"] = ways.into();
    Ok(())
}

/// The first rule that matches wins.
fn ways(rule: &Value, position: usize, marks: &[Mark]) -> Vec<Way> {
    let way = |mut way: Value| {
        let mark = marks.iter().map(condition).find(|(name, value)| way["headers"][name] == *value);
        json_patch::merge(
            &mut way,
            &json!({"headers": mark.iter().map(|(name, _)| (name.clone(), Value::Null)).collect::<Value>()}),
        );
        (way, mark.is_some(), vec![-(position as i64)])
    };
    marks::matches(&rule["match"]).into_iter().map(way).collect()
}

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
