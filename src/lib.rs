//! x
#![allow(dead_code, unused_imports)]
mod diagnostic;
#[cfg(fuzzing)]
pub mod fuzzing;
mod hash;
mod kube;
mod yaml;
