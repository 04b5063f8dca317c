//! Requests, one at a time, on objects as JSON.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use http::Method;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::jobs::JobWatch;
use super::kubeconfig::Kubeconfig;
use super::repeater::Repeater;
use super::session::{Session, failure};
use super::{forward, keys, pages};
use crate::diagnostic::{Error, Result};
use crate::rollout::Key;
use crate::rollout::cluster::{Cluster, Failure, Form, Forward, Heartbeat, Page, Patch};

/// A request that takes longer than this is tried again.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);

const JSON: &str = "application/json";
const JSON_PATCH: &str = "application/json-patch+json";

/// A cluster.
pub struct Api {
    runtime: Runtime,
    session: Session,
    /// The resources of each API version that has been asked about.
    resources: RefCell<BTreeMap<String, Value>>,
    jobs: JobWatch,
}

impl Api {
    /// Prepares a client. Nothing is sent yet.
    pub fn new(kubeconfig: &Kubeconfig) -> Result<Self> {
        keys::accept_version_1();
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime = runtime.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
        let session = runtime.block_on(async { Session::new(kubeconfig) })?;
        Ok(Self { runtime, session, resources: RefCell::default(), jobs: JobWatch::default() })
    }

    fn items(&self, like: &Key, labels: &str, accept: &str) -> Result<Vec<Value>, Failure> {
        let Some(url) = self.url(&like.without_name())? else { return Ok(Vec::new()) };
        let labels = labels.replace('=', "%3D").replace('!', "%21").replace('/', "%2F");
        let mut list =
            self.json(Method::GET, &format!("{url}?labelSelector={labels}"), (http::header::ACCEPT, accept), None)?;
        let mut items = if let Value::Array(items) = list["items"].take() { items } else { Vec::new() };
        for item in items.iter_mut().filter(|item| item.is_object()) {
            item["apiVersion"] = like.api_version.as_str().into();
            item["kind"] = like.kind.as_str().into();
        }
        Ok(items)
    }

    /// The resource of a kind, as discovery has it; nothing if the cluster has no such kind.
    fn resource(&self, key: &Key) -> Result<Option<Value>, Failure> {
        let root = root(key);
        let find = |resources: &Value| {
            let is_meant = |one: &&Value| {
                one["kind"] == key.kind.as_str() && one["name"].as_str().is_some_and(|name| !name.contains('/'))
            };
            resources["resources"].as_array()?.iter().find(is_meant).cloned()
        };
        if let Some(resource) = self.resources.borrow().get(&root).and_then(find) {
            return Ok(Some(resource));
        }
        // A kind that is unknown may have been defined since.
        let resources = found(self.json(Method::GET, &root, (http::header::ACCEPT, JSON), None))?.unwrap_or_default();
        let resource = find(&resources);
        self.resources.borrow_mut().insert(root, resources);
        Ok(resource)
    }

    /// The path of an object or, without a name, of its kind; nothing if the cluster has no such kind.
    fn url(&self, key: &Key) -> Result<Option<String>, Failure> {
        let Some(resource) = self.resource(key)? else { return Ok(None) };
        let scope =
            if resource["namespaced"] == true { format!("/namespaces/{}", key.namespace) } else { String::new() };
        let url = format!("{}{scope}/{}/{}", root(key), resource["name"].as_str().unwrap_or_default(), key.name);
        Ok(Some(url.trim_end_matches('/').to_owned()))
    }

    fn known_url(&self, key: &Key) -> Result<String, Failure> {
        let unknown =
            || Failure { code: 404, message: format!("the cluster has no kind {} in {}", key.kind, key.api_version) };
        self.url(key)?.ok_or_else(unknown)
    }

    fn text(
        &self,
        method: Method,
        url: &str,
        header: (http::HeaderName, &str),
        body: Option<&Value>,
    ) -> Result<String, Failure> {
        self.in_time(REQUEST_TIMEOUT, self.session.send(method, url, header, body))
    }

    fn json(
        &self,
        method: Method,
        url: &str,
        header: (http::HeaderName, &str),
        body: Option<&Value>,
    ) -> Result<Value, Failure> {
        let text = self.text(method, url, header, body)?;
        serde_json::from_str(&text)
            .map_err(|_| Failure { code: 0, message: "the API server's answer is not JSON".into() })
    }

    fn in_time<T>(&self, time: Duration, work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
        let late = |_| Failure { code: 0, message: format!("no answer within {}s", time.as_secs()) };
        self.runtime.block_on(async { tokio::time::timeout(time, work).await.map_err(late)? })
    }
}

impl Cluster for Api {
    fn get(&self, key: &Key) -> Result<Option<Value>, Failure> {
        let Some(url) = self.url(key)? else { return Ok(None) };
        found(self.json(Method::GET, &url, (http::header::ACCEPT, JSON), None))
    }

    fn list(&self, like: &Key, labels: &str) -> Result<Vec<Value>, Failure> {
        self.items(like, labels, JSON)
    }

    fn list_metadata(&self, like: &Key, labels: &str) -> Result<Vec<Value>, Failure> {
        self.items(like, labels, "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1")
    }

    fn create(&self, key: &Key, object: &Value, manager: &str) -> Result<Value, Failure> {
        let url = format!("{}?fieldManager={manager}", self.known_url(&key.without_name())?);
        self.json(Method::POST, &url, (http::header::CONTENT_TYPE, JSON), Some(object))
    }

    fn patch(&self, key: &Key, patch: Patch, body: &Value) -> Result<Value, Failure> {
        let (form, force) = match patch.form {
            Form::Merge => ("application/merge-patch+json", ""),
            Form::Json => (JSON_PATCH, ""),
            Form::Apply => ("application/apply-patch+yaml", ""),
            Form::ForcedApply => ("application/apply-patch+yaml", "&force=true"),
        };
        let dry_run = if patch.is_dry_run { "&dryRun=All" } else { "" };
        let url = format!("{}?fieldManager={}{force}{dry_run}", self.known_url(key)?, patch.manager);
        self.json(Method::PATCH, &url, (http::header::CONTENT_TYPE, form), Some(body)).map_err(|failure| {
            match key.kind.as_str() {
                "Secret" => {
                    Failure { message: crate::process::last_words(&format!("{key}: {}", failure.message)), ..failure }
                }
                _ => failure,
            }
        })
    }

    fn delete(&self, key: &Key, uid: Option<&str>) -> Result<(), Failure> {
        let Some(url) = self.url(key)? else { return Ok(()) };
        let options = json!({"propagationPolicy": "Background", "preconditions": {"uid": uid}});
        match self.text(Method::DELETE, &url, (http::header::CONTENT_TYPE, JSON), Some(&options)) {
            Ok(_) | Err(Failure { code: 404 | 409, .. }) => Ok(()),
            Err(failure) => Err(failure),
        }
    }

    fn may(&self, verb: &str, like: &Key) -> Result<bool, Failure> {
        // A kind that the rollout is yet to define cannot be asked about.
        let Some(resource) = self.resource(like)? else { return Ok(true) };
        let group = like.api_version.split_once('/').map_or("", |(group, _)| group);
        let namespace = if resource["namespaced"] == true { like.namespace.as_str() } else { "" };
        let attributes = json!({"verb": verb, "group": group, "resource": resource["name"], "namespace": namespace});
        let review = json!({"spec": {"resourceAttributes": attributes}});
        let url = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
        Ok(self.json(Method::POST, url, (http::header::CONTENT_TYPE, JSON), Some(&review))?["status"]["allowed"]
            == true)
    }

    fn repeat(&self, key: &Key, beat: Box<dyn Fn(u64) -> Value + Send>) -> Result<Box<dyn Heartbeat + '_>, Failure> {
        let url = format!("{}?fieldManager=stackstamp", self.known_url(key)?);
        let _inside = self.runtime.enter();
        Ok(Box::new(Repeater::start(self.session.clone(), url, JSON_PATCH, beat)))
    }

    fn watch_jobs(&self, namespace: &str) -> Result<(), Failure> {
        self.in_time(REQUEST_TIMEOUT, self.jobs.start(&self.session, namespace))
    }

    fn last_seen(&self, job: &Key) -> Option<Value> {
        self.jobs.last_seen(job)
    }

    fn logs(&self, pod: &Key, container: &str, previous: bool, lines: u32) -> Result<String, Failure> {
        let url = format!(
            "{}/log?container={container}&previous={previous}&tailLines={lines}&limitBytes=1000000",
            self.known_url(pod)?
        );
        let request = http::Request::get(url)
            .body(Vec::new())
            .map_err(|error| Failure { code: 400, message: error.to_string() })?;
        self.in_time(Duration::from_secs(5), async {
            let mut stream = Box::pin(self.session.client().await?.request_stream(request).await.map_err(failure)?);
            let mut bytes = Vec::new();
            // What has been read until an error is worth showing.
            futures_util::AsyncReadExt::read_to_end(&mut stream, &mut bytes).await.ok();
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        })
    }

    fn fetch(&self, pages: &[Page]) -> Vec<Result<String, Failure>> {
        self.runtime
            .block_on(futures_util::future::join_all(pages.iter().map(|page| pages::fetch(&self.session, page))))
    }

    fn forward(&self, targets: Vec<(Key, u16)>) -> Result<Forward, Failure> {
        self.in_time(REQUEST_TIMEOUT, forward::listen(&self.session, targets))
    }
}

fn found<T>(result: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match result {
        Err(Failure { code: 404, .. }) => Ok(None),
        result => result.map(Some),
    }
}

/// Where the API version of `key` is served.
fn root(key: &Key) -> String {
    format!("/{}/{}", if key.api_version.contains('/') { "apis" } else { "api" }, key.api_version)
}
