//! What a failed revision has added to a release.

use super::entries::Entries;
use super::release::Release;
use super::store::Store;
use super::version::{Stacks, Version};
use crate::diagnostic::Result;
use crate::kube::{Extensions, IdentityMap, Index, Object, keys};

impl Release {
    /// Takes in the stacks that a later, `failed` revision added, and those of its shared objects that `exist`.
    /// They may be in the cluster, and Helm deletes only what a successful revision had.
    pub fn adopt(&mut self, failed: Self, exists: impl Fn(&Object) -> bool, extensions: &Extensions) -> Result<()> {
        let added: Vec<Version> =
            failed.stacks.versions().filter(|version| !self.stacks.contains(version)).cloned().collect();
        let index = Index::new(&failed.objects, extensions);
        let entries = Entries::of_release(&failed, &index, &[], extensions)?;
        let known = IdentityMap::among(&self.objects, Object::is_lasting);
        for version in &added {
            let faults = failed.stores.get(version).map(|store| store.faults.clone()).unwrap_or_default();
            self.stores.insert(version.clone(), Store::new(entries.all_of(version), faults));
            self.state.sizes.extend(failed.state.sizes.get(version).map(|size| (version.clone(), *size)));
        }
        for mut object in failed.objects.into_iter().filter(Object::is_lasting) {
            let stacks: Vec<&Version> = added.iter().filter(|version| version.holds(&object)).collect();
            let is_new_shared = || object.stack().is_none() && !entries.contains(&object.identity()) && exists(&object);
            match known.find(&object.identity()) {
                Some(own) if object.stack().is_some() => stacks.iter().try_for_each(|version| {
                    version.enrol(&mut self.objects[own], failed.stacks.revision(version).unwrap_or_default())
                })?,
                None if !stacks.is_empty() || is_new_shared() => {
                    object.remove_annotation(keys::TRAFFIC);
                    self.objects.push(object.into_carried());
                }
                _ => {}
            }
        }
        self.state.isolated.extend(failed.state.isolated);
        self.state.demand.extend(failed.state.demand);
        self.stacks = Stacks::of(&self.objects);
        self.untracked.extend(added);
        Ok(())
    }
}
