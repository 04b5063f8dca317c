//! One field that a step writes: a selector, a route's rules, or the limit of an autoscaler.

use serde_json::{Value, json};

use crate::rollout::key::Key;
use crate::rollout::manifest;

/// What a field of an object is to be.
#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub role: Role,
    pub key: Key,
    pub path: Vec<String>,
    /// Null if it is to be absent.
    pub value: Value,
    /// What the API server makes of its absence.
    pub default: Value,
}

/// What a field decides. They are written in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Other,
    /// Before the routes, so that one which stops splitting finds the Service on the right side.
    Service,
    Route,
}

/// What stands at `path` in `object`.
pub fn value_at<'a>(object: &'a Value, path: &[String]) -> &'a Value {
    path.iter().fold(object, |value, key| &value[key])
}

impl Field {
    pub fn new(role: Role, key: &Key, path: &[&str], value: Value) -> Self {
        let path = path.iter().map(|&step| step.to_owned()).collect();
        Self { role, key: key.clone(), path, value, default: Value::Null }
    }

    fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// Whether `live` has it.
    pub fn holds(&self, live: &Value) -> bool {
        let present = value_at(live, &self.path);
        match self.name() {
            _ if self.value.is_null() => present.is_null() || *present == self.default,
            // A further condition means other pods.
            "selector" => manifest::is_within(&self.value, present) && manifest::is_within(present, &self.value),
            "ports" if self.role == Role::Service => {
                let mut written = live.clone();
                self.write(&mut written);
                written == *live
            }
            _ => manifest::is_within(&self.value, present),
        }
    }

    /// Gives it to `object`, unless that has it.
    pub fn mend(&self, object: &mut Value) {
        if !self.holds(object) {
            self.write(object);
        }
    }

    fn write(&self, object: &mut Value) {
        let nested = |value: Value| self.path.iter().rev().fold(value, |value, key| json!({key: value}));
        match self.name() {
            "ports" if self.role == Role::Service => self.write_target_ports(object),
            "annotations" => json_patch::merge(object, &nested(self.value.clone())),
            _ if self.value.is_null() && value_at(object, &self.path).is_null() => {}
            _ => {
                json_patch::merge(object, &nested(Value::Null));
                json_patch::merge(object, &nested(self.value.clone()));
            }
        }
    }

    /// The ports themselves are the owner's, and have addresses that the cluster has given them.
    fn write_target_ports(&self, service: &mut Value) {
        fn target(port: &Value) -> &Value {
            if port["targetPort"].is_null() { &port["port"] } else { &port["targetPort"] }
        }
        fn id(port: &Value) -> (Option<u64>, &str) {
            (port["port"].as_u64(), port["protocol"].as_str().unwrap_or("TCP"))
        }
        for port in service.pointer_mut("/spec/ports").and_then(Value::as_array_mut).into_iter().flatten() {
            let wanted = self.value.as_array().into_iter().flatten().find(|wanted| id(wanted) == id(port));
            if let Some(wanted) = wanted.filter(|wanted| target(wanted) != target(port)) {
                port["targetPort"] = target(wanted).clone();
            }
        }
    }
}
