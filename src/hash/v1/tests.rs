//! What freezes scheme v1. If one of these fails, fix the code: the expected values are released.

use serde_json::{Value, json};

use super::schema::{Fields, Rule, TEMPLATE};
use super::value::Json;
use super::{CanonicalForm, config_hash, data_digest, digest, set_digest};
use crate::diagnostic::Log;
use crate::kube::{Object, Stream, keys};
use crate::yaml::File;

fn objects(text: &str) -> Vec<Object> {
    Stream::read(&[File::decode("test", text.into()).unwrap()], &mut Log::default()).unwrap().objects
}

#[test]
fn vectors_keep_their_bytes_and_hashes() {
    let text = include_str!("../../../testdata/hash-v1.yaml");
    let expected: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix("# canonical: ")).collect();
    let vectors = objects(text);
    assert_eq!((vectors.len(), expected.len()), (18, 18));
    for (vector, expected) in vectors.iter().zip(expected) {
        let (form, mut bytes) = (CanonicalForm::of(vector, &[]).unwrap(), String::new());
        super::json::write(&mut bytes, (&form.to_json()).into());
        assert_eq!(bytes, expected, "{vector}");
        assert_eq!(Some(form.hash().as_str()), vector.annotation(keys::TEMPLATE_HASH), "{vector}");
    }
}

#[test]
fn hashes_of_data_stacks_and_names_stay() {
    let configs = objects(
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}\n---\n\
         {apiVersion: v1, kind: Secret, metadata: {name: a}, data: {k: dg==}}",
    );
    let data = data_digest(&configs[0]);
    assert_eq!(
        (data.as_str(), &data),
        ("55cb228b342ed33ea2ff1bc2236bc0f4908f2ce6e41b6a7c86926e58e5fd9f2e", &data_digest(&configs[1]))
    );
    assert_eq!(config_hash([data.as_str()].into_iter()), "v1:d6cc3c795ca32988");
    assert_eq!(set_digest(vec![("Secret", "a", data.clone()), ("ConfigMap", "b", data)]), "142574a072");
    assert_eq!(digest(&"web".into(), 6), "bde148");
}

#[test]
fn hashes_differ_exactly_where_the_controller_rolled() {
    let hash = |template: &Value| {
        let deployment = json!({"apiVersion": "apps/v1", "kind": "Deployment", "spec": {"template": template}});
        CanonicalForm::of(&Object::from_json(&deployment).unwrap(), &[]).unwrap().hash()
    };
    for line in include_str!("../../../testdata/rollouts.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        assert_eq!(hash(&case["before"]) != hash(&case["after"]), case["rolls"], "{}", case["case"]);
    }
}

#[test]
fn the_table_is_the_specified_one() {
    let mut table = String::new();
    describe(TEMPLATE, 0, &mut table);
    let specified = include_str!("../../../docs/maintainers/hash-v1-fields.md");
    assert!(specified.ends_with(&format!("```text\n{table}```\n")), "the code has:\n{table}");
}

fn describe(fields: Fields, depth: usize, table: &mut String) {
    for (names, rule) in fields {
        let (words, inner) = match *rule {
            Rule::Keep => ("keep".into(), None),
            Rule::Zero => ("zero".into(), None),
            Rule::Or(default) => (format!("zero or {}", Value::from(Json::from(default))), None),
            Rule::Unless(default) => (format!("default {}", Value::from(Json::from(default))), None),
            Rule::Struct(inner) => ("object".into(), Some(inner)),
            Rule::Optional(inner) => ("kept object".into(), Some(inner)),
            Rule::List(inner) => ("objects".into(), Some(inner)),
            Rule::Strings(null) => (format!("list {}", Value::from(Json::from(null))), None),
            Rule::StringMap => ("map".into(), None),
            Rule::Resources => ("resources".into(), None),
            Rule::Quantity => ("quantity".into(), None),
            Rule::OptionalQuantity => ("kept quantity".into(), None),
        };
        *table += &format!("{}{names}: {words}\n", "  ".repeat(depth));
        describe(inner.unwrap_or_default(), depth + 1, table);
    }
}
