//! Reaching a pod's port through the API server.

use std::fmt::Display;
use std::net::Ipv4Addr;

use ::kube::Api;
use k8s_openapi::api::core::v1::Pod;
use tokio::io::DuplexStream;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use super::session::{Session, failure};
use crate::rollout::cluster::Forward;
use crate::rollout::{Failure, Key};

pub fn failed(why: impl Display) -> Failure {
    Failure { code: 0, message: why.to_string() }
}

pub async fn connect(session: &Session, pod: &Key, port: u16) -> Result<DuplexStream, Failure> {
    let pods: Api<Pod> = Api::namespaced(session.client().await?, &pod.namespace);
    let mut forwarder = pods.portforward(&pod.name, &[port]).await.map_err(failure)?;
    forwarder.take_stream(port).ok_or_else(|| failed("the port is not forwarded"))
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
