//! Reaching a pod's port through the API server.

use std::fmt::Display;
use std::net::Ipv4Addr;

use ::kube::Api;
use k8s_openapi::api::core::v1::Pod;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use super::session::{Session, failure};
use crate::rollout::cluster::Forward;
use crate::rollout::{Failure, Key};

/// No page of metrics is read beyond this.
const LARGEST_PAGE: u64 = 32 << 20;

fn failed(why: impl Display) -> Failure {
    Failure { code: 0, message: why.to_string() }
}

async fn connect(session: &Session, pod: &Key, port: u16) -> Result<DuplexStream, Failure> {
    let pods: Api<Pod> = Api::namespaced(session.client().await?, &pod.namespace);
    let mut forwarder = pods.portforward(&pod.name, &[port]).await.map_err(failure)?;
    forwarder.take_stream(port).ok_or_else(|| failed("the port is not forwarded"))
}

/// The body of the answer to a GET. HTTP/1.0 has no chunks, and closes the connection at the end.
pub async fn fetch(session: &Session, pod: &Key, port: u16, path: &str) -> Result<String, Failure> {
    let (mut stream, mut bytes) = (connect(session, pod, port).await?, Vec::new());
    let request = format!("GET {path} HTTP/1.0\r\nHost: localhost:{port}\r\nAccept: text/plain\r\n\r\n");
    stream.write_all(request.as_bytes()).await.map_err(failed)?;
    stream.take(LARGEST_PAGE).read_to_end(&mut bytes).await.map_err(failed)?;
    let text = String::from_utf8_lossy(&bytes);
    let (head, body) = text.split_once("\r\n\r\n").ok_or_else(|| failed("nothing answers there in plain HTTP"))?;
    match head.split_whitespace().nth(1) {
        // A page that was cut short would read as counters that have been reset.
        Some("200") if body.is_empty() || body.ends_with('\n') || body.ends_with("# EOF") => Ok(body.into()),
        Some("200") => Err(failed(format!("{path} is not in Prometheus' text format"))),
        status => Err(failed(format!(
            "{path} answers with status {}",
            crate::diagnostic::clip(status.unwrap_or_default(), 10)
        ))),
    }
}

/// Forwards the connections to a new loopback port to each of `targets` in turn.
pub async fn listen(session: &Session, targets: Vec<(Key, u16)>) -> Result<Forward, Failure> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(failed)?;
    let (port, session) = (listener.local_addr().map_err(failed)?.port(), session.clone());
    // A set ends its tasks when it is dropped.
    let mut guard = JoinSet::new();
    guard.spawn(async move {
        let mut connections = JoinSet::new();
        for (pod, port) in targets.into_iter().cycle() {
            let (Ok((mut local, _)), session) = (listener.accept().await, session.clone()) else { return };
            while connections.try_join_next().is_some() {}
            connections.spawn(async move {
                // The check sees a closed connection, and decides what that means.
                let mut remote = connect(&session, &pod, port).await.ok()?;
                tokio::io::copy_bidirectional(&mut local, &mut remote).await.ok()
            });
        }
    });
    Ok(Forward { port, _guard: Box::new(guard) })
}
