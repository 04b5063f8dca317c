//! A patch that is sent again and again, whatever the command is doing.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use http::{Method, header};
use serde_json::Value;
use tokio::task::JoinSet;

use super::session::Session;
use crate::rollout::cluster::{Failure, Heartbeat};

const INTERVAL: Duration = Duration::from_secs(2);

/// One that hangs must not keep the next from being sent in time.
const TIMEOUT: Duration = Duration::from_secs(4);

pub struct Repeater {
    answers: Receiver<Result<Value, Failure>>,
    /// A set ends its tasks when it is dropped.
    _task: JoinSet<()>,
}

impl Repeater {
    /// It has to be called inside the runtime.
    pub fn start(session: Session, url: String, form: &'static str, beat: Box<dyn Fn(u64) -> Value + Send>) -> Self {
        let (sender, answers) = mpsc::channel();
        let mut task = JoinSet::new();
        task.spawn(async move {
            for count in 1.. {
                tokio::time::sleep(INTERVAL).await;
                let body = beat(count);
                let request = session.send(Method::PATCH, &url, (header::CONTENT_TYPE, form), Some(&body));
                if let Ok(answer) = tokio::time::timeout(TIMEOUT, request).await {
                    sender.send(answer.map(|text| serde_json::from_str(&text).unwrap_or_default())).ok();
                }
            }
        });
        Self { answers, _task: task }
    }
}

impl Heartbeat for Repeater {
    fn latest(&self) -> Option<Result<Value, Failure>> {
        self.answers.try_iter().filter(|answer| !matches!(answer, Ok(Value::Null))).last()
    }
}
