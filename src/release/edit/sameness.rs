//! A version names one set of templates and data for as long as it runs.

use crate::compare;
use crate::diagnostic::{Error, Result};
use crate::kube::{IdentityMap, Object, StackRole};
use crate::release::model::Version;
use crate::yaml::Path;

const SHOWN: usize = 20;

/// Refuses a render that differs from the running stack `version`. An equal one gets that stack's very templates,
/// so that nothing which the comparison leaves out can restart its pods.
pub fn keep(objects: &mut [Object], previous: &[Object], version: &Version, ignore: &[Path]) -> Result<()> {
    let counts =
        |object: &Object| version.holds(object) && (object.is_workload() || object.info.role == StackRole::Config);
    let (running, rendered) = (IdentityMap::among(previous, counts), IdentityMap::among(objects, counts));
    let (mut differences, mut pairs) = (Vec::new(), Vec::new());
    // Jobs and Pods that have ended are not carried, so they may come and go.
    for (position, new) in objects.iter().enumerate().filter(|(_, object)| counts(object)) {
        match running.find(&new.identity()).map(|old| &previous[old]) {
            // Of two objects with one identity, the later is the one that is applied.
            Some(_) if rendered.find(&new.identity()) != Some(position) => {}
            Some(old) => {
                let found =
                    if new.is_workload() { compare::templates(old, new, ignore) } else { compare::data(old, new) };
                differences.extend(found.iter().map(|difference| format!("{new}: {difference}")));
                pairs.push((position, old));
            }
            None if new.info.role == StackRole::RunsOnce => {}
            None => differences.push(format!("{new} is new")),
        }
    }
    let gone = previous
        .iter()
        .filter(|old| counts(old) && old.info.role != StackRole::RunsOnce && rendered.find(&old.identity()).is_none());
    differences.extend(gone.map(|old| format!("{old} is gone")));
    if !differences.is_empty() {
        let more = differences.len().checked_sub(SHOWN + 1).map(|more| format!("and {} more", more + 1));
        return Err(Error::new(format!("stack {version} is running already, with other templates or data"))
            .notes(differences.into_iter().take(SHOWN).chain(more))
            .help("use a new version, `--stack static` to update one stack in place, or `--stack hash`; to only switch, leave out --stack"));
    }
    for (position, old) in pairs {
        for (path, template) in old.templates() {
            // A bare Pod is its own template, and its metadata follows the render.
            match template.get("spec").filter(|_| path.0.is_empty()) {
                Some(spec) => objects[position].set(&Path::of("spec"), &spec.to_json())?,
                None => objects[position].set(path, &template.to_json())?,
            }
        }
    }
    Ok(())
}
