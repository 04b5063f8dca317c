//! What an analysis is, and what it is given.

use std::time::Duration;

use crate::config::Pace;
use crate::rollout::desired::{Desired, Manifests};
use crate::rollout::halt::Halt;
use crate::rollout::health::{Fleet, Health, Watched};
use crate::rollout::plan::Memory;
use crate::rollout::world::World;

/// One way to judge the new version.
pub trait Analysis<'w> {
    /// Is called in each round of a step. The step passes when all are ready and its pause is over.
    fn judge(&mut self, look: &Look<'_, 'w>, memory: &mut Memory) -> Result<Health, Halt>;

    /// The step has ended, whether it `has_passed` or not.
    fn end_step(&mut self, _look: &Look<'_, 'w>, _memory: &mut Memory, _has_passed: bool) {}
}

/// One look at a step.
pub struct Look<'a, 'w> {
    pub world: World<'w>,
    pub manifests: &'a Manifests,
    pub desired: &'a Desired,
    pub pace: &'a Pace,
    pub fleet: &'a Fleet,
    /// The workloads of the new version.
    pub new: &'a [Watched],
    /// Its Jobs that have yet to succeed.
    pub jobs: &'a [Watched],
    /// The step's percentage.
    pub percent: u32,
    /// For how long the step has been watched.
    pub elapsed: Duration,
    /// Whether its pause is over, and the analyses before this one are content.
    pub is_due: bool,
}
