//! A version names one set of templates and data for as long as it runs.

use crate::compare;
use crate::config::Settings;
use crate::diagnostic::{Error, Result};
use crate::kube::{Counterparts, Job, Object, Version};

const SHOWN: usize = 20;

/// Refuses a render that differs from the running stack `version`. An equal one gets that stack's very templates,
/// so that nothing which the comparison leaves out can restart its pods.
pub fn keep(objects: &mut [Object], previous: &[Object], version: &Version, settings: &Settings) -> Result<()> {
    let counts = |object: &Object| version.holds(object) && (object.is_workload() || object.info.job == Job::Config);
    let (running, rendered) = (Counterparts::among(previous, counts), Counterparts::among(objects, counts));
    let ignore = settings.ignored_in_stacks();
    let (mut differences, mut pairs) = (Vec::new(), Vec::new());
    // Jobs and Pods are not carried, so they may come and go.
    for (position, new) in objects.iter().enumerate().filter(|(_, object)| counts(object)) {
        match running.find(&new.identity()).map(|old| &previous[old]) {
            // Of two objects with one identity, the later is the one that is applied.
            Some(_) if rendered.find(&new.identity()) != Some(position) => {}
            Some(old) => {
                let found =
                    if new.is_workload() { compare::templates(old, new, &ignore) } else { compare::data(old, new) };
                differences.extend(found.iter().map(|difference| format!("{new}: {difference}")));
                pairs.push((position, old));
            }
            None if new.info.job == Job::OneOff => {}
            None => differences.push(format!("{new} is new")),
        }
    }
    let gone = previous
        .iter()
        .filter(|old| counts(old) && old.info.job != Job::OneOff && rendered.find(&old.identity()).is_none());
    differences.extend(gone.map(|old| format!("{old} is gone")));
    if !differences.is_empty() {
        let more = differences.len().checked_sub(SHOWN + 1).map(|more| format!("and {} more", more + 1));
        return Err(Error::new(format!("stack {version} is running already, with other templates or data"))
            .notes(differences.into_iter().take(SHOWN).chain(more))
            .help("use a new version, `--stack static` to update one stack in place, or `--stack hash`; to only switch, leave out --stack"));
    }
    for (position, old) in pairs {
        for (path, template) in old.templates().filter(|(path, _)| !path.0.is_empty()) {
            objects[position].set(path, &template.to_json())?;
        }
    }
    Ok(())
}
