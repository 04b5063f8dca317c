use super::look::{Analysis, Look};
use crate::rollout::halt::Halt;
use crate::rollout::health::Health;
use crate::rollout::plan::Memory;
#[derive(Default)]
pub struct Metrics;
impl<'w> Analysis<'w> for Metrics {
    fn judge(&mut self, _: &Look<'_, 'w>, _: &mut Memory) -> Result<Health, Halt> { Ok(Health::Ready) }
}
impl Metrics {
    pub fn prepare(_: crate::rollout::World, _: &crate::rollout::desired::Manifests, _: &mut crate::rollout::plan::Status) -> crate::diagnostic::Result<Vec<String>> { Ok(Vec::new()) }
}
