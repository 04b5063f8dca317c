//! Output as plain values, read by `yaml_serde`.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use super::references::references;

pub const NAME: &str = "component.deis.io/name";
pub const VERSION: &str = "component.deis.io/version";
pub const STACK: &str = "component.deis.io/stack-version";

/// The objects of a stream, with lists opened.
#[derive(Debug, PartialEq)]
pub struct Manifests(pub Vec<Value>);

/// `Kind/name`.
pub fn id(object: &Value) -> String {
    let name = object["metadata"]["name"].as_str().or(object["metadata"]["generateName"].as_str());
    format!("{}/{}", object["kind"].as_str().unwrap(), name.unwrap())
}

pub fn annotation<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object["metadata"]["annotations"][key].as_str()
}

impl Manifests {
    pub fn parse(text: &str) -> Self {
        Self::of(yaml_serde::Deserializer::from_str(text).map(|document| Value::deserialize(document).unwrap()))
    }

    pub fn of(documents: impl Iterator<Item = Value>) -> Self {
        let open = |document: Value| document["items"].as_array().cloned().unwrap_or_else(|| vec![document]);
        Self(documents.flat_map(open).filter(|object| object["kind"].is_string()).collect())
    }

    #[track_caller]
    pub fn get(&self, wanted: &str) -> &Value {
        self.0.iter().find(|object| id(object) == wanted).unwrap_or_else(|| panic!("no {wanted} in {:?}", self.ids("")))
    }

    /// The sorted ids that start with `prefix`.
    pub fn ids(&self, prefix: &str) -> Vec<String> {
        let mut ids: Vec<String> = self.0.iter().map(id).filter(|id| id.starts_with(prefix)).collect();
        ids.sort();
        ids
    }

    pub fn stacks(&self) -> BTreeSet<&str> {
        self.0.iter().filter_map(|object| object["metadata"]["labels"][STACK].as_str()).collect()
    }

    /// The workloads, hooks aside, whose pods have all of `labels`.
    pub fn selected(&self, labels: &Value) -> Vec<&Value> {
        let matches = |object: &&Value| {
            let template = if object["kind"] == "Pod" { object } else { &object["spec"]["template"] };
            let labels = labels.as_object().filter(|labels| !labels.is_empty());
            labels.is_some_and(|labels| labels.iter().all(|(key, value)| template["metadata"]["labels"][key] == *value))
        };
        self.0.iter().filter(|object| annotation(object, "helm.sh/hook").is_none()).filter(matches).collect()
    }

    /// What is wrong here: references that lead nowhere, Services without pods, and objects that stand twice. Stack
    /// objects go by their base names, so that a fault of the input is the same fault in the output.
    pub fn faults(&self) -> BTreeSet<String> {
        let ids: BTreeSet<String> = self.0.iter().map(id).collect();
        let (mut faults, mut seen) = (BTreeSet::new(), BTreeSet::new());
        for object in &self.0 {
            let base = annotation(object, "component.deis.io/base-name")
                .map_or_else(|| id(object), |name| format!("{}/{name}", object["kind"].as_str().unwrap()));
            faults.extend(
                references(object)
                    .into_iter()
                    .filter(|target| !ids.contains(target))
                    .map(|target| format!("{base} names {target}")),
            );
            if object["kind"] == "Service"
                && object["apiVersion"] == "v1"
                && self.selected(&object["spec"]["selector"]).is_empty()
            {
                faults.insert(format!("{base} has no pods"));
            }
            if !seen.insert((id(object), object["apiVersion"].to_string(), object["metadata"]["namespace"].to_string()))
            {
                faults.insert(format!("{base} stands twice"));
            }
        }
        faults
    }

    /// Asserts that nothing is wrong here that was not so in `input`.
    #[track_caller]
    pub fn assert_as_sound_as(&self, input: &Self, context: &str) {
        let known = input.faults();
        let new: Vec<String> = self.faults().into_iter().filter(|fault| !known.contains(fault)).collect();
        assert!(new.is_empty(), "{context}: {new:#?}");
    }
}
