//! What a rollout keeps in the cluster: its record, which is also its lock, its manifests, and the release's revisions.

mod lock;
mod revisions;
mod secret;
mod sources;

pub use lock::{Lock, Verb};
pub use revisions::{Head, MADE_AS};
pub use secret::{GO_BACK, REFUSED, REFUSED_MEANWHILE, applier};
pub use sources::Sources;
