//! Traefik's own routes, under its present API group and its former one.

use serde_json::{Value, json};

use super::marks::{Mark, Marking, Way};
use super::unweighted::Unweighted;
use super::weighted::Weighted;
use crate::kube::Object;

pub const INGRESS_ROUTE: Weighted = Weighted {
    kinds: &[
        "IngressRoute.traefik.io",
        "IngressRouteTCP.traefik.io",
        "IngressRouteUDP.traefik.io",
        "IngressRoute.traefik.containo.us",
        "IngressRouteTCP.traefik.containo.us",
        "IngressRouteUDP.traefik.containo.us",
    ],
    service_fields: &["spec.routes[].services[].name"],
    rules: &["spec.routes[]"],
    list: "services",
    ..Weighted::USUAL
};

const SERVICE_KINDS: &[&str] = &["TraefikService.traefik.io", "TraefikService.traefik.containo.us"];

pub const WEIGHTED_SERVICE: Weighted = Weighted {
    kinds: SERVICE_KINDS,
    service_fields: &["spec.weighted.services[].name"],
    rules: &["spec.weighted"],
    list: "services",
    ..Weighted::USUAL
};

pub const OTHER_SERVICES: Unweighted = Unweighted {
    kinds: SERVICE_KINDS,
    service_fields: &[
        "spec.mirroring.name",
        "spec.failover.service.name",
        "spec.failover.fallback.name",
        "spec.highestRandomWeight.services[].name",
    ],
};

pub const MARKING: Marking = Marking {
    kinds: &["IngressRoute.traefik.io", "IngressRoute.traefik.containo.us"],
    rules: "routes",
    most_rules: usize::MAX,
    narrow,
    ways,
};

/// What is put after a rule's own conditions. Traefik 2 has other names for the matchers.
fn condition(marks: &[Mark], is_version_2: bool) -> String {
    let matcher = if is_version_2 { "Headers" } else { "Header" };
    let one = |mark: &Mark| match mark.pattern() {
        // Traefik reads a string as Go does, and that has JSON's escapes.
        Some(pattern) => format!("{matcher}Regexp(\"Cookie\", {})", json!(pattern)),
        None => format!("{matcher}({}, {})", json!(mark.name), json!(mark.value)),
    };
    format!(") && ({})", Vec::from_iter(marks.iter().map(one)).join(" || "))
}

/// Unless it has one, a rule's priority is its length.
fn priority(rule: &Value) -> i64 {
    rule["priority"]
        .as_i64()
        .filter(|priority| *priority != 0)
        .unwrap_or(rule["match"].as_str().map_or(0, |text| text.len() as i64))
}

fn narrow(rule: &mut Value, marks: &[Mark], route: &Object) -> Result<(), String> {
    let is_version_2 = rule["syntax"] == "v2" || route.type_name().ends_with("containo.us");
    // Zero would mean none.
    rule["priority"] = Some(priority(rule) + 1).filter(|above| *above != 0).unwrap_or(1).into();
    rule["match"] = format!("({}{}", rule["match"].as_str().unwrap_or_default(), condition(marks, is_version_2)).into();
    Ok(())
}

fn ways(rule: &Value, _: usize, marks: &[Mark]) -> Vec<Way> {
    let text = rule["match"].as_str().unwrap_or_default();
    let own = [false, true]
        .into_iter()
        .find_map(|is_version_2| text.strip_prefix('(')?.strip_suffix(&condition(marks, is_version_2)));
    vec![(own.unwrap_or(text).into(), own.is_some(), vec![priority(rule)])]
}

/// A rule's list of Services is sticky within each, but not between them. That takes a TraefikService with a cookie of
/// its own. Returns that for `rule` of `route`, if `rule` is sticky.
pub fn sticky_service(route: &Object, rule: &Value) -> Option<Value> {
    let services =
        rule["services"].as_array().filter(|all| all.len() > 1 && MARKING.kinds.contains(&route.type_name()))?;
    let mut cookie =
        services.iter().map(|service| &service["sticky"]["cookie"]).find(|cookie| cookie.is_object())?.clone();
    cookie["name"] = format!("{}-version", cookie["name"].as_str().unwrap_or(route.name())).into();
    let spec = json!({"weighted": {"services": services, "sticky": {"cookie": cookie}}});
    Some(json!({"apiVersion": route.root.text_at("apiVersion"), "kind": "TraefikService", "spec": spec}))
}
