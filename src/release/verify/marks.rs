//! Tracing requests that carry a mark. Such a request has to meet the rule that it would have met without: the same
//! filters, and the same Services in some version.

use serde_json::Value;

use crate::diagnostic::{Error, Result};
use crate::kube::{Extensions, Object, service_fields};
use crate::routing::{self, Mark};
use crate::yaml::{Node, Path};

/// One way to match a rule.
struct Entry<'a> {
    route: &'a Object,
    /// Its conditions, but for a mark.
    conditions: Value,
    is_marked: bool,
    /// Of two that match a request, the greater takes it.
    rank: Vec<i64>,
    /// The rule without its conditions and its backends, and the names of those in the chart.
    effect: (Value, Vec<String>),
}

/// Refuses `objects` unless each of their routes treats a request with one of `marks` like any other.
pub fn check_marks(objects: &[Object], marks: &[Mark], extensions: &Extensions) -> Result<()> {
    let routes = objects.iter().filter(|one| one.stack().is_none());
    let entries: Vec<Entry> = routes.flat_map(|route| entries(route, objects, marks, extensions)).collect();
    let twin = |entry: &Entry, is_marked| {
        let is_like = |other: &&Entry| {
            std::ptr::eq(other.route, entry.route)
                && other.is_marked == is_marked
                && other.conditions == entry.conditions
        };
        entries.iter().filter(is_like).max_by_key(|other| &other.rank)
    };
    // Of two rules with the same conditions only one ever counts.
    for marked in entries
        .iter()
        .filter(|entry| entry.is_marked && twin(entry, true).is_some_and(|first| first.rank == entry.rank))
    {
        let original =
            twin(marked, false).filter(|original| original.effect == marked.effect && original.rank < marked.rank);
        let Some(original) = original else {
            return Err(refusal(marked.route, "would meet other filters or another Service than without its mark"));
        };
        let rivals = entries.iter().filter(|other| !other.is_marked && routing::compete(other.route, marked.route));
        for rival in rivals.filter(|rival| rival.rank > original.rank && rival.rank <= marked.rank) {
            if twin(rival, true).is_none_or(|copy| copy.rank <= marked.rank) {
                return Err(refusal(rival.route, "would be taken from one of these rules by another"));
            }
        }
    }
    Ok(())
}

fn refusal(route: &Object, what: &str) -> Error {
    Error::new(format!("a marked request {what}"))
        .about(route)
        .help("leave out --header and --cookie, or use --preview-domain")
}

fn entries<'a>(route: &'a Object, objects: &[Object], marks: &[Mark], extensions: &Extensions) -> Vec<Entry<'a>> {
    let Some(marking) = routing::marking(route) else { return Vec::new() };
    let list = Path::of("spec").key(marking.rules);
    let fields = service_fields(route, extensions);
    let base_name = |name: &str| {
        objects.iter().find(|one| one.is("Service") && one.name() == name).map_or(name, Object::base_name).to_owned()
    };
    let mut entries = Vec::new();
    for (position, rule) in route.root.lookup(&list).map_or(&[][..], Node::items).iter().enumerate() {
        let own = fields.iter().filter(|(path, _)| list.index(position).covers(path));
        let mut services: Vec<String> = own.map(|(_, name)| base_name(name)).collect();
        services.sort();
        services.dedup();
        let mut rest = rule.to_json();
        let conditions = (marking.ways)(&rest, position, marks);
        if let Some(fields) = rest.as_object_mut() {
            fields.retain(|field, _| !["matches", "match", "priority", "name"].contains(&field.as_str()));
            for list in ["backendRefs", "services", "route"] {
                // What a backend has besides its address and its weight, such as filters.
                let mut own: Vec<String> = fields
                    .remove(list)
                    .and_then(|all| all.as_array().cloned())
                    .into_iter()
                    .flatten()
                    .map(settings)
                    .collect();
                own.sort();
                own.dedup();
                fields.insert(list.into(), own.into());
            }
        }
        entries.extend(conditions.into_iter().map(|(conditions, is_marked, rank)| Entry {
            route,
            conditions,
            is_marked,
            rank,
            effect: (rest.clone(), services.clone()),
        }));
    }
    entries
}

fn settings(mut backend: Value) -> String {
    backend
        .as_object_mut()
        .into_iter()
        .for_each(|all| all.retain(|field, _| !["name", "port", "weight", "destination"].contains(&field.as_str())));
    backend.to_string()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_rule_that_loses_a_filter_or_outranks_another_is_refused() {
        let rule = |path: &str, priority: u32, marked: bool, middleware: &str| {
            let own = format!("PathPrefix(`{path}`)");
            let text = if marked { format!("({own}) && (Header(\"X-Canary\", \"yes\"))") } else { own };
            json!({"match": text, "priority": priority, "middlewares": [{"name": middleware}], "services": [{"name": path}]})
        };
        let verdict = |rules: &[Value]| {
            let route = json!({"apiVersion": "traefik.io/v1alpha1", "kind": "IngressRoute", "metadata": {"name": "a"}, "spec": {"routes": rules}});
            let marks = [Mark::header("X-Canary=yes").unwrap()];
            check_marks(&[Object::from_json(&route).unwrap()], &marks, &Extensions::default())
                .map_err(|error| error.0.message)
        };
        let (root, api) = (rule("/", 1, false, "none"), rule("/api", 5, false, "login"));
        assert_eq!(
            verdict(&[rule("/", 2, true, "none"), root.clone(), rule("/api", 6, true, "login"), api.clone()]),
            Ok(())
        );
        assert!(verdict(&[rule("/api", 6, true, "none"), api.clone()]).unwrap_err().contains("other filters"));
        assert!(verdict(&[rule("/", 40, true, "none"), root, api]).unwrap_err().contains("taken from"));
    }
}
