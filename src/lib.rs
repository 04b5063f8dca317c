//! x
#![allow(dead_code, unused_imports)]
mod compare;
mod config;
mod diagnostic;
#[cfg(fuzzing)]
pub mod fuzzing;
mod hash;
mod kube;
mod parallel;
mod passes;
mod yaml;
