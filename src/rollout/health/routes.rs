//! What the routers say of a route of the Gateway API. Other kinds have no status.

use serde_json::Value;

use super::verdict::{Health, Problem};
use crate::diagnostic::clip;
use crate::rollout::key::Key;

/// The conditions that `parent` has given the present generation of `route`, and that say whether it is in use.
fn conditions<'a>(route: &'a Value, parent: &'a Value) -> impl Iterator<Item = &'a Value> {
    let all = parent["conditions"].as_array().into_iter().flatten();
    all.filter(|one| {
        one["observedGeneration"] == route["metadata"]["generation"]
            && (one["type"] == "Accepted" || one["type"] == "ResolvedRefs")
    })
}

fn parents(route: &Value) -> impl Iterator<Item = &Value> {
    route["status"]["parents"].as_array().into_iter().flatten()
}

/// The parents that have accepted `route` as it is.
pub fn accepting(route: &Value) -> Vec<Value> {
    let accepts = |parent: &&Value| {
        conditions(route, parent).next().is_some() && conditions(route, parent).all(|one| one["status"] == "True")
    };
    parents(route).filter(accepts).map(|parent| parent["parentRef"].clone()).collect()
}

/// Whether the `awaited` parents have.
pub fn of_route(key: &Key, route: &Value, awaited: &[Value]) -> Health {
    let own = parents(route).filter(|parent| awaited.contains(&parent["parentRef"]));
    // A router can see the route before it sees a Service that has just been created.
    let refusal = own.flat_map(|parent| conditions(route, parent)).find(|one| one["status"] == "False");
    let why = refusal.map(|one| {
        clip(
            &format!("{}: {}", one["reason"].as_str().unwrap_or_default(), one["message"].as_str().unwrap_or_default()),
            300,
        )
    });
    match refusal.zip(why) {
        Some((condition, why)) if condition["type"] == "Accepted" => {
            Health::Failed(Problem::new(format!("the router refuses {key}: {why}")))
        }
        Some((_, why)) => Health::Waiting(Problem::new(format!("the router cannot resolve {key}: {why}"))),
        None if awaited.iter().all(|parent| accepting(route).contains(parent)) => Health::Ready,
        None => Health::Waiting(Problem::new(format!("{key} is not accepted yet"))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_present_generation_counts() {
        let route = |seen: u32, status: &str| {
            let condition = json!({"type": "Accepted", "status": status, "observedGeneration": seen, "reason": "Unsupported", "message": "no"});
            json!({"metadata": {"generation": 2}, "status": {"parents": [{"parentRef": {"name": "a"}, "conditions": [condition]}]}})
        };
        let awaited = accepting(&route(2, "True"));
        let health = |route| of_route(&Key::new("v1", "HTTPRoute", "shop", "web"), &route, &awaited);
        assert_eq!(health(route(2, "True")), Health::Ready);
        assert_eq!(health(route(1, "False")), Health::Waiting(Problem::new("HTTPRoute/web is not accepted yet")));
        assert_eq!(
            health(route(2, "False")),
            Health::Failed(Problem::new("the router refuses HTTPRoute/web: Unsupported: no"))
        );
    }
}
