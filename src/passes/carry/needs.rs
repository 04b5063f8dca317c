//! The shared objects that carried ones need and that the new render lacks.

use rustc_hash::FxHashMap;

use super::{History, bases};
use crate::diagnostic::Result;
use crate::kube::free_text::words;
use crate::kube::{Counterparts, Job, Object, Purpose};

/// For each object of the previous output, whether it is carried: those `wanted`, and all that they need.
pub fn closure(history: &History, render: &[Object], mut wanted: Vec<usize>) -> Result<Vec<bool>> {
    let previous = history.objects;
    let present = Counterparts::among(render, |object| !object.is_hook());
    let needs = Needs::new(history, render, &present);
    let mut is_carried = vec![false; previous.len()];
    while let Some(position) = wanted.pop() {
        let object = &previous[position];
        match present.find(&object.identity()).map(|twin| &render[twin]) {
            Some(twin) if object.stack().is_some() => {
                let message = format!(
                    "it collides with the object of that name in the running stack {}",
                    object.stack().unwrap_or_default()
                );
                return Err(twin
                    .error(message)
                    .help("rename it, use another version, or drop that stack with --drop-stack"));
            }
            None if !std::mem::replace(&mut is_carried[position], true) => {
                wanted.extend(needs.of(position).into_iter().filter(|&needed| needs.is_lacking[needed]));
            }
            _ => {}
        }
    }
    Ok(is_carried)
}

struct Needs<'a> {
    history: &'a History<'a>,
    /// Whether an object is shared, and not in the render.
    is_lacking: Vec<bool>,
    lacking: Counterparts,
    /// Lacking Services and Namespaces by name, and CustomResourceDefinitions by the type that they define.
    by_name: FxHashMap<(&'static str, String), Vec<usize>>,
    rendered: Counterparts,
}

impl<'a> Needs<'a> {
    fn new(history: &'a History, render: &[Object], present: &Counterparts) -> Self {
        let lacks = |object: &Object| {
            object.stack().is_none() && object.info.job != Job::OneOff && present.find(&object.identity()).is_none()
        };
        let is_lacking: Vec<bool> = history.objects.iter().map(lacks).collect();
        let mut by_name: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        let lacking = || history.objects.iter().enumerate().filter(|(position, _)| is_lacking[*position]);
        for (position, object) in lacking().filter(|(_, object)| matches!(object.info.job, Job::Service | Job::Fixed)) {
            let name = object.defined_type().map_or_else(|| object.name().to_owned(), Into::into);
            by_name.entry((object.info.name, name)).or_default().push(position);
        }
        let lacking = Counterparts::new(lacking().map(|(position, object)| (position, object.identity())));
        Self { history, is_lacking, lacking, by_name, rendered: bases(render, Object::is_workload) }
    }

    /// What the object at `position` cannot do without.
    fn of(&self, position: usize) -> Vec<usize> {
        let History { objects, index, .. } = self.history;
        let object = &objects[position];
        let named = |kind, name: &str| self.by_name.get(&(kind, name.to_owned())).into_iter().flatten().copied();
        let is_service = object.info.job == Job::Service;
        let outgoing = index
            .from(position)
            .iter()
            .filter(|link| !link.is_grant() && (is_service || link.purpose != Purpose::Selects));
        let mut needed: Vec<usize> = outgoing.map(|link| link.to).collect();
        // What goes with an object that the chart no longer has in any version. While it has one, it decides on these.
        if self.rendered.find(&object.base_identity()).is_none() {
            let serves = |purpose, holder: &Object| match holder.info.job {
                Job::Scaler | Job::Budget | Job::ServicePolicy => true,
                _ => purpose == Purpose::Binds || (purpose == Purpose::Selects && holder.is("NetworkPolicy")),
            };
            needed.extend(
                index.to(position).filter(|link| serves(link.purpose, &objects[link.from])).map(|link| link.from),
            );
        }
        if matches!(object.info.job, Job::Service | Job::ServicePolicy) {
            needed.extend(self.lacking.find(&object.base_identity()));
        }
        if !self.by_name.is_empty() {
            needed.extend(object.namespace().into_iter().flat_map(|namespace| named("Namespace", namespace)));
            needed.extend(named("CustomResourceDefinition", object.type_name()));
            // Most Services are addressed in free text only, by the pods or by configuration that only they use.
            if object.is_workload() || object.info.job == Job::Config {
                words(object, &mut |word| {
                    let is_meant = |service: &usize| {
                        let namespaces = objects[*service].namespace().zip(object.namespace());
                        namespaces.is_none_or(|(its, own)| {
                            its == own || word.after.strip_prefix('.').is_some_and(|rest| rest.starts_with(its))
                        })
                    };
                    needed.extend(named("Service", word.name).filter(is_meant));
                });
            }
        }
        needed
    }
}
