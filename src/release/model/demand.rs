//! How many pods all the traffic takes.

use serde::{Deserialize, Serialize};

use crate::kube::{Groups, Identity};

/// The pods that each workload needs when it has all its traffic, going by the cluster.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Demand(pub Vec<Need>);

/// The demand on one workload, in whichever stack.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Need {
    /// Its identity without a version.
    pub workload: Identity,
    /// How many pods it needs.
    pub pods: u32,
    /// The `replicas` in the chart of the version that serves. A version with another has changed its size on purpose.
    pub chart_replicas: Option<u32>,
}

impl Demand {
    /// The needs, for looking them up by workload.
    pub fn by_workload(&self) -> Groups<&Need> {
        self.0.iter().map(|need| (need.workload.clone(), need)).collect()
    }
}

/// `share` of `pods`, rounded up.
pub fn part(share: f64, pods: u32) -> u32 {
    // 10% of 10 must not come out just above 1.
    (share * f64::from(pods) - 1e-9).ceil() as u32
}
