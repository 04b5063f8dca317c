//! Which workloads call which Services, as far as their arguments, variables and configuration files tell.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::free_text::{self, words};
use super::{Index, Object, Purpose, StackRole};

/// Pairs of positions: a workload, and a Service that it names as a host. A Service's own workloads do not count.
pub fn calls(objects: &[Object], index: &Index) -> impl Iterator<Item = (usize, usize)> + use<> {
    let is_original = |object: &Object| object.is("Service") && object.stack().is_none();
    let services: FxHashMap<&str, usize> =
        objects.iter().enumerate().filter(|(_, one)| is_original(one)).map(|(at, one)| (one.name(), at)).collect();
    let mut calls = BTreeSet::new();
    for (caller, workload) in objects.iter().enumerate().filter(|(_, one)| one.is_workload() && !one.is_hook()) {
        let used = index.targets(caller, Purpose::Pods).map(|used| &objects[used]);
        for text in used.filter(|used| used.info.role == StackRole::Config).chain([workload]) {
            words(text, &mut |word| {
                let service = services.get(word.name).filter(|_| free_text::is_host(text, &word));
                calls.extend(service.map(|&service| (caller, service)));
            });
        }
    }
    calls.retain(|&(caller, service)| {
        index.workloads_of(objects, service).all(|own| objects[own].base_name() != objects[caller].base_name())
    });
    calls.into_iter()
}
