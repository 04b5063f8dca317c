//! Stacks under steady load, with pods that run and routers that route. scripts/test-cluster provides the cluster.

#[path = "../common/mod.rs"]
#[allow(dead_code, unused_imports, reason = "each group of tests uses its own part")]
mod common;
#[path = "../real/shell.rs"]
#[allow(dead_code, reason = "each group of tests uses its own part")]
mod shell;

mod aborted;
mod adding;
mod app;
mod bad_days;
mod client;
mod commands;
mod defaults;
mod gate;
mod helm_states;
mod judging;
mod kept_names;
mod life_cycle;
mod load;
mod manifests;
mod manual;
mod metrics;
mod people;
mod plain_helm;
mod project;
mod rollouts;
mod stored;
mod testers;
mod timing;

/// Makes each function that takes a Helm a test with Helm 3 and one with Helm 4.
#[macro_export]
macro_rules! with_both_helms {
    ($($test:ident),* $(,)?) => {
        mod helm3 { $(#[test] fn $test() { super::$test($crate::shell::Helm::Three) })* }
        mod helm4 { $(#[test] fn $test() { super::$test($crate::shell::Helm::Four) })* }
    };
}

/// Makes each function that takes a Helm a test with one of the two.
#[macro_export]
macro_rules! with_helm {
    ($($helm:ident: $($test:ident),*);*) => {
        mod one_helm { $($(#[test] fn $test() { super::$test($crate::shell::Helm::$helm) })*)* }
    };
}
