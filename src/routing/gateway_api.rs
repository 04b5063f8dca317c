//! The routes of the Gateway API.

use serde_json::{Value, json};

use super::marks::{self, Mark, Marking, Way};
use super::weighted::Weighted;
use crate::kube::Object;

pub const ROUTES: Weighted = Weighted {
    kinds: &["HTTPRoute", "GRPCRoute", "TCPRoute", "TLSRoute", "UDPRoute"],
    rules: &["spec.rules[]"],
    list: "backendRefs",
    most_backends: 16,
    ..Weighted::USUAL
};

pub const MARKING: Marking =
    Marking { kinds: &["HTTPRoute", "GRPCRoute"], rules: "rules", most_rules: 16, narrow, ways };

fn condition(mark: &Mark) -> Value {
    match mark.pattern() {
        Some(pattern) => json!({"type": "RegularExpression", "name": mark.header_name(), "value": pattern}),
        None => json!({"type": "Exact", "name": mark.name, "value": mark.value}),
    }
}

fn headers(way: &Value) -> Vec<Value> {
    way["headers"].as_array().cloned().unwrap_or_default()
}

/// Of rules with one path the one with more headers wins, so each match is repeated with each mark.
fn narrow(rule: &mut Value, marks: &[Mark], _: &Object) -> Result<(), String> {
    let mut ways = Vec::new();
    for (way, mark) in marks::matches(&rule["matches"]).iter().flat_map(|way| marks.iter().map(move |mark| (way, mark)))
    {
        if headers(way)
            .iter()
            .any(|own| own["name"].as_str().is_some_and(|name| name.eq_ignore_ascii_case(mark.header_name())))
        {
            return Err(format!("one of its rules asks for the header {} already", mark.header_name()));
        }
        let mut way = way.clone();
        way["headers"] = headers(&way).into_iter().chain([condition(mark)]).collect();
        ways.push(way);
    }
    json_patch::merge(rule, &json!({"name": null, "matches": ways}));
    Ok(())
}

fn ways(rule: &Value, position: usize, marks: &[Mark]) -> Vec<Way> {
    let way = |mut way: Value| {
        let (marked, others): (Vec<Value>, Vec<Value>) =
            headers(&way).into_iter().partition(|own| marks.iter().any(|mark| condition(mark) == *own));
        let length = |value: &Value| value.as_str().map_or(0, |text| text.len() as i64);
        let rank = vec![
            i64::from(way["path"]["type"] == "Exact"),
            length(&way["path"]["value"]).max(1) + length(&way["method"]["service"]),
            i64::from(way["method"].is_string()) + length(&way["method"]["method"]),
            (marked.len() + others.len()) as i64,
            way["queryParams"].as_array().map_or(0, |all| all.len() as i64),
            -(position as i64),
        ];
        way["headers"] = others.into();
        (way, !marked.is_empty(), rank)
    };
    marks::matches(&rule["matches"]).into_iter().map(way).collect()
}
