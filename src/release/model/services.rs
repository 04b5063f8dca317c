//! The copies of each original Service.

use super::version::Version;
use crate::kube::{Groups, Identity, Object, keys};
use crate::parallel;
use crate::yaml::Path;

/// The positions of the Service copies among some objects, by the identity of their original.
pub struct Copies(Groups<(Version, usize)>);

impl Copies {
    /// Finds the copies that select the pods of one stack.
    pub fn among(objects: &[Object]) -> Self {
        let services =
            objects.iter().enumerate().filter(|(_, object)| object.is("Service") && object.stack().is_some());
        let copies = parallel::map(services, |(position, copy)| {
            selected_stack(copy).and(Version::of(copy)).map(|version| (copy.base_identity(), (version, position)))
        });
        Self(copies.into_iter().flatten().collect())
    }

    /// The copies of `original`, each with its stack.
    pub fn of(&self, original: &Identity) -> &[(Version, usize)] {
        self.0.get(original)
    }

    /// Whether `original` has a copy in any stack.
    pub fn exist_of(&self, original: &Identity) -> bool {
        !self.of(original).is_empty()
    }

    /// The copy of `original` in one stack.
    pub fn in_stack(&self, original: &Identity, version: &Version) -> Option<usize> {
        self.of(original).iter().rfind(|(stack, _)| stack == version).map(|(_, copy)| *copy)
    }
}

/// Where a Service's selector names a stack.
pub fn stack_selector() -> Path {
    Path::of("spec.selector").key(keys::STACK_VERSION)
}

/// The stack label that `object` selects, if it is a Service that selects one.
pub fn selected_stack(object: &Object) -> Option<&str> {
    object.is("Service").then(|| object.root.at("spec.selector"))??.get(keys::STACK_VERSION)?.text()
}
