//! Putting the weights on routes, and the common selector on Services.

use crate::diagnostic::{Log, Result};
use crate::kube::{Object, keys};
use crate::release::model::{Lineup, generated, overlay};
use crate::release::plan::splits::{How, Splits};
use crate::yaml::Path;

/// Carries out `splits`, and returns the objects that routers add.
pub fn apply(objects: &mut [Object], splits: &Splits, lineup: &Lineup, log: &mut Log) -> Result<Vec<Object>> {
    let mut added = Vec::new();
    for (route, edits) in &splits.edits {
        log.detail(&objects[*route], "splits its traffic");
        let fields = edits.fields.iter().map(|(path, node)| (path.clone(), node.to_json()));
        overlay::put_on(&mut objects[*route], keys::UNSPLIT, fields)?;
        for (stack, value) in &edits.added {
            let Some(version) = lineup.stacks.versions().find(|version| version.as_str() == stack) else { continue };
            added.push(generated::member(value.clone(), "-canary", generated::SPLIT, version, lineup)?);
        }
    }
    for service in &splits.services {
        // While the routes are only prepared, the new stack has no weight, and its pods must get no request.
        let is_shared_out = service.candidate.targets.iter().all(|target| target.weight > 0);
        if let (How::Pods(selector), true) = (&service.how, is_shared_out) {
            let field = (Path::of("spec.selector"), selector.clone());
            overlay::put_on(&mut objects[service.candidate.original], keys::CHART_VALUES, [field])?;
        }
    }
    Ok(added)
}
