//! An API server, with its garbage collector.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use crate::rollout::{Failure, Key};

pub const NAMESPACE: &str = "shop";

/// All that a simulated cluster holds.
#[derive(Clone, Default)]
pub struct State {
    pub now: Duration,
    pub objects: BTreeMap<Key, Value>,
    /// What the controller knows of each Deployment, by its name.
    pub deployments: BTreeMap<String, Rollouts>,
    pub pods: Vec<Pod>,
    /// The pods that are being stopped, each with the time since when.
    pub stopping: Vec<(Pod, Duration)>,
    /// How often each Job has been created.
    pub job_runs: BTreeMap<String, u32>,
    /// The last state of the Jobs that have been removed.
    pub ended_jobs: BTreeMap<Key, Value>,
    /// Goes up with every change that can matter to a request.
    pub changes: u64,
    /// What server-side apply last wrote of each object.
    applied: BTreeMap<Key, Value>,
    counter: u64,
}

/// The templates that a Deployment has had, each with its hash. The last is the one that it rolls to.
#[derive(Clone, Default)]
pub struct Rollouts(pub Vec<(String, Value)>);

#[derive(Clone)]
pub struct Pod {
    pub name: String,
    pub deployment: String,
    /// What its ConfigMap said when it started.
    pub version: u32,
    pub image: String,
    pub is_ready: bool,
    pub hash: String,
    pub labels: Value,
    pub crashes: bool,
    pub started: Duration,
}

pub fn failure(code: u16) -> Failure {
    Failure { code, message: format!("status {code}") }
}

impl State {
    /// A number that nothing else has.
    pub fn unique(&mut self) -> u64 {
        self.counter += 1;
        self.counter
    }

    pub fn of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = (&'a Key, &'a Value)> {
        self.objects.iter().filter(move |(key, _)| key.kind == kind)
    }

    pub fn named(&self, kind: &str, name: &str) -> Option<&Value> {
        self.objects.iter().find(|(key, _)| key.kind == kind && key.name == name).map(|(_, object)| object)
    }

    pub fn create(&mut self, key: &Key, object: &Value) -> Result<Value, Failure> {
        if self.objects.contains_key(key) {
            return Err(failure(409));
        }
        if key.kind == "Job" {
            *self.job_runs.entry(key.name.clone()).or_default() += 1;
        }
        let metadata = json!({"uid": format!("uid-{}", self.unique()), "created": self.now.as_secs(), "generation": 0});
        let mut stored = json!({"metadata": metadata});
        if key.kind == "Service" {
            stored["spec"] = json!({"clusterIP": format!("10.0.0.{}", self.unique() % 250)});
        }
        self.objects.insert(key.clone(), stored);
        let created = self.merge(key, object);
        self.collect_garbage();
        created
    }

    /// A merge patch. It is refused if it names another `uid` or `resourceVersion` than the object has.
    pub fn merge(&mut self, key: &Key, patch: &Value) -> Result<Value, Failure> {
        if ["Pod", "ReplicaSet"].contains(&key.kind.as_str()) {
            return self.patch_controlled(key, patch);
        }
        let version = self.unique().to_string();
        let object = self.objects.get_mut(key).ok_or_else(|| failure(404))?;
        let is_stale = |field: &str| patch["metadata"].get(field).is_some_and(|own| *own != object["metadata"][field]);
        if is_stale("uid") || is_stale("resourceVersion") {
            return Err(failure(409));
        }
        // Whoever changes a field takes it over.
        if patch["spec"].get("replicas").is_some_and(|replicas| *replicas != object["spec"]["replicas"])
            && let Some(applied) = self.applied.get_mut(key)
        {
            json_patch::merge(applied, &json!({"spec": {"replicas": null}}));
            object["metadata"]["managedFields"][0]["fieldsV1"] = fields(applied);
        }
        json_patch::merge(object, patch);
        object["metadata"]["resourceVersion"] = version.into();
        if key.kind == "Deployment" && object["spec"]["replicas"].is_null() {
            object["spec"]["replicas"] = 1.into();
        }
        let stored = object.clone();
        if key.kind != "Secret" {
            self.changes += 1;
            self.reconcile();
        }
        Ok(stored)
    }

    /// Writes `object`, and removes the fields that only `earlier` has.
    pub fn three_way(&mut self, key: &Key, earlier: &Value, object: &Value) -> Result<Value, Failure> {
        match self.objects.contains_key(key) {
            true => self.merge(key, &with_removals(earlier, object)),
            false => self.create(key, object),
        }
    }

    /// A JSON patch.
    pub fn operate(&mut self, key: &Key, operations: &Value) -> Result<Value, Failure> {
        let version = self.unique().to_string();
        let object = self.objects.get_mut(key).ok_or_else(|| failure(404))?;
        let operations: json_patch::Patch = serde_json::from_value(operations.clone()).unwrap();
        json_patch::patch(object, &operations).map_err(|_| failure(422))?;
        object["metadata"]["resourceVersion"] = version.into();
        Ok(object.clone())
    }

    /// A server-side apply, which removes the fields that only the last one had.
    pub fn apply(&mut self, key: &Key, object: &Value, manager: &str) -> Result<Value, Failure> {
        let earlier = self.applied.get(key).cloned().unwrap_or_default();
        let mut noted = object.clone();
        noted["metadata"]["managedFields"] =
            json!([{"manager": manager, "operation": "Apply", "fieldsV1": fields(object)}]);
        let stored = self.three_way(key, &earlier, &noted)?;
        self.applied.insert(key.clone(), object.clone());
        Ok(stored)
    }

    pub fn delete(&mut self, key: &Key) {
        self.objects.remove(key);
        self.applied.remove(key);
        self.changes += 1;
        self.collect_garbage();
        self.reconcile();
    }

    pub fn collect_garbage(&mut self) {
        let exists = |owner: &Value| self.objects.values().any(|object| object["metadata"]["uid"] == owner["uid"]);
        let is_orphan = |object: &Value| {
            object["metadata"]["ownerReferences"]
                .as_array()
                .is_some_and(|all| !all.is_empty() && !all.iter().any(exists))
        };
        if let Some(orphan) = self.objects.iter().find(|(_, object)| is_orphan(object)).map(|(key, _)| key.clone()) {
            self.delete(&orphan);
        }
    }
}

/// `object` as a merge patch that also removes what only `earlier` has.
fn with_removals(earlier: &Value, object: &Value) -> Value {
    let mut patch = object.clone();
    if let (Some(earlier), Some(fields)) = (earlier.as_object(), patch.as_object_mut()) {
        for (field, old) in earlier {
            let new = fields.get(field).map(|new| with_removals(old, new));
            fields.insert(field.clone(), new.unwrap_or_default());
        }
    }
    patch
}

/// The tree of managed fields that names all of `value`.
pub fn fields(value: &Value) -> Value {
    value.as_object().into_iter().flatten().map(|(key, inner)| (format!("f:{key}"), fields(inner))).collect()
}
