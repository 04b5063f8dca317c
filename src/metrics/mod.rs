//! Prometheus' counters, and the statistics that compare two error rates. All of it is pure.

mod endpoint;
mod exposition;
mod selector;
mod sequential;
#[cfg(test)]
mod tests;

pub use endpoint::MetricsEndpoint;
pub use exposition::counter_names;
pub use selector::SeriesSelector;
pub use sequential::{Count, SequentialTest};
