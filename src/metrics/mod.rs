//! Prometheus' metrics of requests, and the rule that compares two versions by them. All of it is pure.

mod costs;
mod endpoint;
mod exposition;
mod families;
mod rule;
mod selector;
mod series;
#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;

pub use costs::Costs;
pub use endpoint::MetricsEndpoint;
pub use exposition::is_metrics;
pub use rule::{Finding, Rule, WINDOW};
pub use selector::{Asked, MetricName, SeriesSelector};
pub use series::{Series, Side, Wishes};
