//! The Kubernetes API, through the `kube` crate. Only the rollout commands come here, so the filter starts no runtime.

mod client;
mod connection;
mod forward;
mod jobs;
mod keys;
mod kubeconfig;
mod pages;
mod repeater;
mod session;

pub use client::Api;
pub use connection::Connection;
pub use kubeconfig::Kubeconfig;
