//! The Kubernetes API, as a rollout needs it.

use std::any::Any;
use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::Value;

use super::key::Key;

/// The Kubernetes API.
pub trait Cluster {
    /// The object, if it exists.
    fn get(&self, key: &Key) -> Result<Option<Value>, Failure>;
    /// The objects with the kind and the namespace of `like` that match a label selector.
    fn list(&self, like: &Key, labels: &str) -> Result<Vec<Value>, Failure>;
    /// The same, but each has only its `metadata`.
    fn list_metadata(&self, like: &Key, labels: &str) -> Result<Vec<Value>, Failure>;
    /// Creates an object as the field manager `manager`, and returns it as it is stored.
    fn create(&self, key: &Key, object: &Value, manager: &str) -> Result<Value, Failure>;
    /// Changes an object, and returns it as it is stored.
    fn patch(&self, key: &Key, patch: Patch, body: &Value) -> Result<Value, Failure>;
    /// Deletes an object, if it exists and has this `uid`.
    fn delete(&self, key: &Key, uid: Option<&str>) -> Result<(), Failure>;
    /// Whether the user may do `verb` to objects like this one.
    fn may(&self, verb: &str, like: &Key) -> Result<bool, Failure>;
    /// Sends the JSON patch that `beat` makes of a rising number every two seconds, whatever the command is doing.
    fn repeat(&self, key: &Key, beat: Box<dyn Fn(u64) -> Value + Send>) -> Result<Box<dyn Heartbeat + '_>, Failure>;
    /// Starts to watch the Jobs of a namespace, since one can end and be removed between two looks.
    fn watch_jobs(&self, namespace: &str) -> Result<(), Failure>;
    /// The last state in which that watch has seen a Job.
    fn last_seen(&self, job: &Key) -> Option<Value>;
    /// The last `lines` of a container's log, or of its `previous` run.
    fn logs(&self, pod: &Key, container: &str, previous: bool, lines: u32) -> Result<String, Failure>;
    /// What each pod answers to a GET. They are asked side by side.
    fn fetch(&self, pages: &[Page]) -> Vec<Result<String, Failure>>;
    /// Listens on a loopback port, and forwards its connections to these pods' ports in turn.
    fn forward(&self, targets: Vec<(Key, u16)>) -> Result<Forward, Failure>;
}

/// A patch that is being repeated. Dropping this ends it.
pub trait Heartbeat {
    /// The object as the last patch has left it, if there has been one since the last call.
    fn latest(&self) -> Option<Result<Value, Failure>>;
}

/// A page that a pod serves.
#[derive(Debug, Clone, PartialEq)]
pub struct Page {
    /// The pod.
    pub pod: Key,
    /// Its port.
    pub port: u16,
    /// The path, from its first slash.
    pub path: String,
    /// The pod's address, which some apps check a request's host against.
    pub address: String,
    /// How long its answer may take.
    pub timeout: Duration,
}

/// How an object is changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Patch<'a> {
    /// What the body is.
    pub form: Form,
    /// The field manager.
    pub manager: &'a str,
    /// Whether it is only to see if the API server would take it.
    pub is_dry_run: bool,
}

/// The kinds of patch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A merge patch.
    Merge,
    /// A list of operations.
    Json,
    /// A server-side apply, which fails on a conflict.
    Apply,
    /// One that takes the fields over.
    ForcedApply,
}

impl<'a> Patch<'a> {
    /// A merge patch by stackstamp itself.
    pub const MERGE: Self = Self::by("stackstamp", Form::Merge);

    /// A patch by `manager`.
    pub const fn by(manager: &'a str, form: Form) -> Self {
        Self { form, manager, is_dry_run: false }
    }
}

/// A forwarded port.
pub struct Forward {
    /// The port on 127.0.0.1.
    pub port: u16,
    /// Closes it when it is dropped.
    pub _guard: Box<dyn Any>,
}

/// A request that did not succeed.
#[derive(Debug, Clone)]
pub struct Failure {
    /// The HTTP status; zero if there was no answer.
    pub code: u16,
    /// What went wrong.
    pub message: String,
}

/// Objects as the cluster has them.
pub type Live = BTreeMap<Key, Value>;

/// Those of the objects `keys` that exist. Many of one kind take one request.
pub fn read<'a>(cluster: &dyn Cluster, keys: impl IntoIterator<Item = &'a Key>) -> Result<Live, Failure> {
    let mut kinds: BTreeMap<(Key, &str), BTreeMap<&str, &Key>> = BTreeMap::new();
    for key in keys {
        kinds.entry((key.without_name(), &key.api_version)).or_default().insert(&key.name, key);
    }
    let mut live = Live::new();
    for ((like, _), wanted) in kinds {
        // Services are small, and are read in every round. Helm's revisions are large, and no part of any manifest.
        let many = if like.kind == "Service" { 2 } else { 3 };
        match (wanted.len() >= many).then(|| cluster.list(&like, "owner!=helm")) {
            Some(Ok(all)) => live.extend(
                all.into_iter()
                    .filter_map(|object| Some(((*wanted.get(object["metadata"]["name"].as_str()?)?).clone(), object))),
            ),
            None | Some(Err(Failure { code: 403, .. })) => {
                for key in wanted.into_values() {
                    live.extend(cluster.get(key)?.map(|object| (key.clone(), object)));
                }
            }
            Some(Err(failure)) => return Err(failure),
        }
    }
    Ok(live)
}
