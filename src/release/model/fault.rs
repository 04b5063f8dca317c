//! What makes requests fail.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One cause of failed requests. Stack objects go by their names without a version, so that a fault of the chart is the
/// same value in every output. These values are stored; their sentences are not.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "fault", rename_all = "camelCase")]
pub enum Fault {
    /// A route names a Service that does not exist.
    NoService { service: String },
    /// A route names a port that its Service lacks.
    NoPort { service: String, port: String },
    /// A route names a subset that has no pods.
    EmptySubset { service: String, subset: String },
    /// A Service selects no workload.
    SelectsNothing { service: String },
    /// A Service sends to a port that its pods do not declare.
    WrongTargetPort { service: String, port: String },
    /// A route leads to workloads that are scaled to zero.
    NoRunningPods { service: String },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoService { service } => write!(f, "there is no Service/{service}"),
            Self::NoPort { service, port } => write!(f, "Service/{service} has no port {port}"),
            Self::EmptySubset { service, subset } => write!(f, "Service/{service} has no pods in subset {subset}"),
            Self::SelectsNothing { service } => write!(f, "Service/{service} selects no pods"),
            Self::WrongTargetPort { service, port } => {
                write!(f, "Service/{service} sends to port {port}, which pods behind it do not have")
            }
            Self::NoRunningPods { service } => write!(f, "the workloads behind Service/{service} run no pods"),
        }
    }
}
