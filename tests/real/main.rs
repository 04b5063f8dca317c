//! The program among real tools and over real charts. scripts/test-real provides both; whatever is missing fails a test.

#[path = "../common/mod.rs"]
#[allow(dead_code, unused_imports, reason = "each group of tests uses its own part")]
mod common;

mod corpus;
mod corpus_stacks;
mod helm;
mod install;
mod kustomize;
mod openapi;
mod project;
mod reports;
mod shell;
mod stacks;
mod twins;
mod updates;
