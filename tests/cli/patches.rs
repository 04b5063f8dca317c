//! Patches give json-patch's own result, and are as lossless as every other edit.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::common::{Dir, Manifests};
use crate::fixtures::web;

const THING: &str = "\
apiVersion: example.com/v1
kind: Thing
metadata: {name: t}
spec:
  a: &shared # a comment
    a: [1, two, {b: c}]
    b: |
      text
  b: *shared
  c:
  - a: 1
    b: null
  - - x
    - 'z'
";

fn value() -> impl Strategy<Value = Value> {
    let leaf = prop::sample::select(vec![
        json!(null),
        json!(1),
        json!(2.5),
        json!(true),
        json!("on"),
        json!("1.10"),
        json!("a\nb\n"),
        json!(""),
    ]);
    leaf.prop_recursive(3, 8, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec(("[abc]", inner), 0..3).prop_map(Value::from_iter)
        ]
    })
}

fn operation() -> impl Strategy<Value = Value> {
    let pointer = "/spec/(a|b|c|d|[ab]/[abd]|c/[01-]|[ab]/a/[02-]|c/0/[ab]|c/1/[01])";
    ("add|add|remove|replace|move|copy", pointer, pointer, value())
        .prop_map(|(op, path, from, value)| json!({"op": op, "path": path, "from": from, "value": value}))
}

/// The patched `spec`, or nothing if the patch is refused.
fn patched(field: &str, patch: &Value) -> Option<Value> {
    let project = json!({"appVersion": "1", "patches": [{"target": "Thing", field: patch}]});
    let run = Dir::new().write("p.json", project.to_string()).run("-c p.json", THING);
    if run.code == Some(0) {
        Some(run.manifests().0[0]["spec"].clone())
    } else {
        (!run.refused().contains("the patch fails")).then(|| json!("another error"))
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn operations(operations in prop::collection::vec(operation(), 1..4).prop_map(Value::from)) {
        let mut expected = Manifests::parse(THING).0.remove(0);
        let result = json_patch::patch(&mut expected, &serde_json::from_value::<json_patch::Patch>(operations.clone()).unwrap());
        prop_assert_eq!(patched("jsonPatch", &operations), result.ok().map(|()| expected["spec"].clone()));
    }

    #[test]
    fn merges(changes in prop::collection::vec(("[abcd]", value()), 1..4).prop_map(|entries| json!({"spec": Value::from_iter(entries)}))) {
        let mut expected = Manifests::parse(THING).0.remove(0);
        json_patch::merge(&mut expected, &changes);
        prop_assert_eq!(patched("mergePatch", &changes), Some(expected["spec"].clone()));
    }
}

#[test]
fn a_patch_changes_only_its_field() {
    let dir = Dir::new();
    dir.write(
        "p.yaml",
        "patches: [{target: Service, jsonPatch: [{op: replace, path: /spec/ports/0/port, value: 0100}]}]",
    );
    assert_eq!(dir.run("-c p.yaml", web("1")).ok(), dir.run("", web("1")).ok().replace("port: 80", "port: 64"));
}

#[test]
fn copies_cannot_fill_the_memory() {
    let operations = "{op: copy, from: /spec, path: /spec/c/-},".repeat(64);
    let dir = Dir::new();
    dir.write("p.yaml", format!("patches: [{{target: Thing, jsonPatch: [{operations}]}}]"));
    assert!(dir.run("-c p.yaml", THING).refused().contains("grows too large"));
}
