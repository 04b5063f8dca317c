//! stackstamp is a Helm post-renderer and manifest filter. It says on every Kubernetes object which component and
//! version it belongs to, gives every workload a template hash, and can turn a chart into versioned stacks.
//!
//! Its interface is the command line; the library offers only [`run`]. Inside, data flows one way:
//!
//! ```text
//! bytes -> yaml::Document -> kube::Object -> passes, in order -> printer -> bytes
//! ```

mod api;
mod cli;
mod compare;
mod config;
mod diagnostic;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
mod hash;
mod helm;
mod kube;
mod kubectl;
mod metrics;
mod parallel;
mod passes;
mod process;
mod release;
mod report;
mod rollout;
mod routing;
#[cfg(test)]
mod simulation;
mod yaml;

pub use cli::run;
