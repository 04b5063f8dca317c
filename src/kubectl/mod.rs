//! `kubectl apply` as the owner of plain manifests.

mod applied;
mod owner;

pub use owner::Kubectl;
