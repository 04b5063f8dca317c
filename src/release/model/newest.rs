//! Getting a render back out of an output.

use super::entries::Entries;
use super::lineup::Lineup;
use super::release::Release;
use super::version::Version;
use crate::diagnostic::Result;
use crate::kube::{Extensions, IdentityMap, Index, Object, keys};

/// The render of the newest stack in `output`, for input that is itself an earlier output.
pub fn newest_render(output: Vec<Object>, extensions: &Extensions) -> Result<Vec<Object>> {
    let release = Release::read(output, extensions)?;
    match release.stacks.newest().cloned() {
        Some(newest) => render_of(release, &newest, extensions),
        None => Ok(release.objects),
    }
}

/// The stack `stack` of `release` with the shared objects, as if there were no other stack.
fn render_of(mut release: Release, stack: &Version, extensions: &Extensions) -> Result<Vec<Object>> {
    let entries = Entries::of_release(&release, &Index::new(&release.objects, extensions), &[], extensions)?;
    let mut objects = std::mem::take(&mut release.objects);
    objects.retain(|object| object.annotation(keys::LEFT_OVER).is_none());
    objects.retain(|object| object.stack().is_none() || stack.holds(object));
    for object in &mut objects {
        for other in Version::all_of(object).iter().filter(|version| *version != stack) {
            other.release(object)?;
        }
    }
    entries.apply(&mut objects, &Lineup::only(stack), &IdentityMap::default())?;
    Ok(objects)
}
