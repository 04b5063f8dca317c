//! Whether workloads are ready, and if not, their pods' own reason.

mod evidence;
mod fleet;
pub mod pod;
mod room;
mod routes;
mod services;
#[cfg(test)]
mod tests;
mod verdict;
mod watched;
mod workloads;

pub use evidence::evidence;
pub use fleet::Fleet;
pub use pod::Restarts;
pub use room::lack_of_room;
pub use routes::{accepting, of_route};
pub use services::of_services;
pub use verdict::{Health, Problem};
pub use watched::Watched;
pub use workloads::{cannot_serve, of_all, of_job, running, stopping};
