//! The connection to the API server: credentials that are renewed, and answers that ask us to wait.

use std::error::Error as _;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use ::kube::Client;
use ::kube::client::AuthError;
use http::{HeaderName, Method, Request, StatusCode, header};
use serde_json::Value;

use super::kubeconfig::Kubeconfig;
use crate::diagnostic::{Error, Result, clip};
use crate::rollout::Failure;

/// The longest `Retry-After` that is honoured in full.
const LONGEST_BACK_OFF: u64 = 60;

/// One connection, which all its clones share.
#[derive(Clone)]
pub struct Session {
    kubeconfig: Arc<Kubeconfig>,
    state: Arc<Mutex<State>>,
}

struct State {
    client: Client,
    /// Until when the server has asked to be left alone, and with which answer.
    back_off: Option<(Instant, Failure)>,
}

impl Session {
    /// Loads the credentials. It has to be called inside the runtime.
    pub fn new(kubeconfig: &Kubeconfig) -> Result<Self> {
        let state = State { client: log_in(kubeconfig)?, back_off: None };
        Ok(Self { kubeconfig: kubeconfig.clone().into(), state: Mutex::new(state).into() })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A client whose certificate has not expired.
    pub async fn client(&self) -> Result<Client, Failure> {
        let client = self.state().client.clone();
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        match client.valid_until() {
            Some(end) if end.as_second() <= now as i64 + 1 => self.renew().await,
            _ => Ok(client),
        }
    }

    /// Runs the exec plugin again, or reads the token file.
    async fn renew(&self) -> Result<Client, Failure> {
        let kubeconfig = self.kubeconfig.clone();
        let renewed = tokio::task::spawn_blocking(move || log_in(&kubeconfig)).await;
        let client = renewed.ok().and_then(Result::ok).ok_or_else(no_credentials)?;
        self.state().client = client.clone();
        Ok(client)
    }

    /// The body of the answer to one request.
    pub async fn send(
        &self,
        method: Method,
        url: &str,
        header: (HeaderName, &str),
        body: Option<&Value>,
    ) -> Result<String, Failure> {
        if let Some((_, failure)) = self.state().back_off.clone().filter(|(end, _)| Instant::now() < *end) {
            return Err(failure);
        }
        let request = || {
            let request = Request::builder().method(&method).uri(url).header(&header.0, header.1);
            let request = request.body(body.map(Value::to_string).unwrap_or_default().into_bytes().into());
            request.map_err(|error| Failure { code: 400, message: format!("{url} is no valid address: {error}") })
        };
        let mut answer = self.client().await?.send(request()?).await.map_err(failure)?;
        if answer.status() == StatusCode::UNAUTHORIZED {
            answer = self.renew().await?.send(request()?).await.map_err(failure)?;
        }
        let (head, body) = answer.into_parts();
        let text = String::from_utf8_lossy(&body.collect_bytes().await.map_err(failure)?).into_owned();
        if head.status.is_success() {
            return Ok(text);
        }
        let status: Value = serde_json::from_str(&text).unwrap_or_default();
        let failure = refusal(head.status.as_u16(), status["message"].as_str().unwrap_or(&text));
        let seconds = head.headers.get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse::<u64>().ok());
        if let Some(seconds) = seconds {
            let end = Instant::now() + Duration::from_secs(seconds.min(LONGEST_BACK_OFF));
            self.state().back_off = Some((end, failure.clone()));
        }
        Err(failure)
    }
}

fn log_in(kubeconfig: &Kubeconfig) -> Result<Client> {
    Client::try_from(kubeconfig.config()?).map_err(|error| {
        Error::new(format!("cannot use the kubeconfig's credentials: {}", failure(error).message))
            .help("see whether `kubectl version` can")
    })
}

/// The client's own message would quote what the plugin has printed, which can be a token. A plugin that fails may
/// only have missed its identity provider for a moment, so this is tried again.
fn no_credentials() -> Failure {
    Failure { code: 0, message: "the kubeconfig's credentials cannot be loaded, or its exec plugin fails".into() }
}

fn refusal(code: u16, message: &str) -> Failure {
    // A proxy before the API server may give no reason.
    let mut message = message.to_owned();
    // A patch that cannot be read is quoted with the whole object, which can be a Secret.
    if let Some((start, end)) = message.find("\"{").zip(message.rfind("}\"")).filter(|(start, end)| start < end) {
        message.replace_range(start..end + 2, "(hidden)");
    }
    match message.trim() {
        "" => Failure { code, message: format!("the API server answers with HTTP {code}") },
        message => Failure { code, message: clip(message, 600) },
    }
}

/// An error of the client, in words that hold no credential.
pub fn failure(error: ::kube::Error) -> Failure {
    let causes = || std::iter::successors(error.source(), |cause| (*cause).source());
    match &error {
        ::kube::Error::Api(status) => refusal(status.code, &status.message),
        ::kube::Error::ProxyProtocolUnsupported { .. } => {
            Failure { code: 400, message: "the proxy's address is none of http, https and socks5".into() }
        }
        _ if causes().any(|cause| cause.is::<AuthError>()) => no_credentials(),
        _ => {
            let cause = causes().last().map_or_else(|| error.to_string(), ToString::to_string);
            // The complaint about a damaged key goes on with its bytes.
            let cause = cause.split(": [").next().unwrap_or_default();
            Failure { code: 0, message: clip(&format!("the API server cannot be reached: {cause}"), 300) }
        }
    }
}
