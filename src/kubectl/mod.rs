//! `kubectl apply` as the owner of plain manifests.

pub mod applied;
mod owner;

pub use owner::Kubectl;
