//! Watching Jobs. One with `ttlSecondsAfterFinished: 0` is removed in the moment that it ends.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{AsyncBufReadExt, StreamExt};
use http::{Method, header};
use serde_json::Value;

use super::session::Session;
use crate::rollout::{Failure, Key};

/// The last state of each Job, in the namespaces that are watched.
#[derive(Default)]
pub struct JobWatch {
    namespaces: RefCell<BTreeSet<String>>,
    jobs: Arc<Mutex<BTreeMap<Key, Value>>>,
}

impl JobWatch {
    /// Watches `namespace` from now on, unless it is watched already.
    pub async fn start(&self, session: &Session, namespace: &str) -> Result<(), Failure> {
        if self.namespaces.borrow().contains(namespace) {
            return Ok(());
        }
        let url = format!("/apis/batch/v1/namespaces/{namespace}/jobs");
        let list =
            session.send(Method::GET, &format!("{url}?limit=1"), (header::ACCEPT, "application/json"), None).await?;
        let list: Value = serde_json::from_str(&list).unwrap_or_default();
        let mut version = list["metadata"]["resourceVersion"].as_str().unwrap_or_default().to_owned();
        self.namespaces.borrow_mut().insert(namespace.into());
        let (session, jobs, namespace) = (session.clone(), self.jobs.clone(), namespace.to_owned());
        tokio::spawn(async move {
            // A watch that breaks goes on from the last event that it has seen, and so misses none.
            loop {
                if let Ok(client) = session.client().await
                    && let Ok(stream) =
                        client.request_stream(get(format!("{url}?watch=true&resourceVersion={version}"))).await
                {
                    let mut lines = Box::pin(stream.lines());
                    while let Some(Ok(line)) = lines.next().await {
                        let job = serde_json::from_str::<Value>(&line).unwrap_or_default()["object"].take();
                        // An error has no version, and the next watch then starts from the present.
                        version = job["metadata"]["resourceVersion"].as_str().unwrap_or_default().to_owned();
                        let key = Key::new(
                            "batch/v1",
                            "Job",
                            &namespace,
                            job["metadata"]["name"].as_str().unwrap_or_default(),
                        );
                        jobs.lock().into_iter().for_each(|mut jobs| drop(jobs.insert(key.clone(), job.clone())));
                    }
                }
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
        });
        Ok(())
    }

    pub fn last_seen(&self, job: &Key) -> Option<Value> {
        self.jobs.lock().ok()?.get(job).cloned()
    }
}

fn get(url: String) -> http::Request<Vec<u8>> {
    http::Request::get(url).body(Vec::new()).unwrap_or_default()
}
