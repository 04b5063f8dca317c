//! The model of a release, as it is read from an output.

use std::collections::BTreeMap;

use super::state::{self, State};
use super::store::{self, Store};
use super::traffic::TrafficWeights;
use super::version::{Stacks, Version};
use super::{generated, integrity, legacy, overlay};
use crate::diagnostic::Result;
use crate::kube::{Extensions, Object, keys};

/// A release, with all that holds only for a while taken off: weights, sizes, and the objects that stackstamp adds.
#[derive(Debug, Clone, Default)]
pub struct Release {
    /// Its objects, with the values that their charts gave them.
    pub objects: Vec<Object>,
    /// Its stacks.
    pub stacks: Stacks,
    /// Who has the traffic; nothing until a release that ran without stacks is first switched.
    pub traffic: Option<TrafficWeights>,
    /// Its sizes, and how its traffic is split.
    pub state: State,
    pub(in crate::release) stores: BTreeMap<Version, Store>,
    /// Stacks that only a failed revision holds.
    pub(in crate::release) untracked: Vec<Version>,
}

impl Release {
    /// Reads an output of this or an earlier stackstamp, or a manifest that none has stamped.
    pub fn read(mut objects: Vec<Object>, extensions: &Extensions) -> Result<Self> {
        let (traffic, state) = (state::traffic(objects.iter())?, state::read(objects.iter())?);
        if traffic.is_none() || legacy::is_moving(&objects) {
            legacy::add_withheld(&mut objects, extensions)?;
        }
        let mut stores = BTreeMap::new();
        for object in objects.iter().filter(|object| store::is_store(object)) {
            stores.extend(Version::of(object).zip(Some(Store::read(object)?)));
        }
        objects.retain(|object| !generated::is_generated(object));
        for object in &mut objects {
            overlay::take_off(object)?;
            object.remove_annotation(keys::STATE);
        }
        for value in stores.values_mut().flat_map(|store| std::mem::take(&mut store.set_aside)) {
            let mut object = Object::from_json(&value)?.into_carried();
            overlay::take_off(&mut object)?;
            objects.push(object);
        }
        objects.iter_mut().for_each(|object| object.learn(extensions));
        legacy::forget_copies(&mut objects);
        Ok(Self { stacks: Stacks::of(&objects), objects, traffic, state, stores, untracked: Vec::new() })
    }

    /// The stack that the original Services select.
    pub fn live(&self) -> Option<&Version> {
        self.state.stays_live.as_ref().or(self.traffic.as_ref()?.live())
    }

    /// Whether a stack gets any traffic.
    pub fn serves(&self, version: &Version) -> bool {
        self.traffic.as_ref().is_some_and(|traffic| traffic.serves(version))
    }

    /// Refuses a release that has lost a part of a stack, as one does whose file was cut short.
    pub fn check_whole(&self) -> Result<()> {
        integrity::check(&self.objects)
    }
}
