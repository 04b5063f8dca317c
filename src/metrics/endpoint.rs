//! The value of `--metrics`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Where a pod serves its metrics.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MetricsEndpoint {
    /// The number of a port, or the name of a container's.
    pub port: String,
    /// The path, from its first slash.
    pub path: String,
}

impl MetricsEndpoint {
    /// `path` defaults to `/metrics`.
    pub fn new(port: &str, path: Option<&str>) -> Self {
        Self { port: port.into(), path: format!("/{}", path.unwrap_or("metrics").trim_start_matches('/')) }
    }
}

impl FromStr for MetricsEndpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_start_matches(':');
        let (port, path) = text.split_once('/').map_or((text, None), |(port, path)| (port, Some(path)));
        let is_name = port.contains(char::is_alphabetic) && port.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        let is_port = is_name || port.parse::<std::num::NonZeroU16>().is_ok();
        match is_port && text.chars().all(|c| c.is_ascii_graphic()) {
            true => Ok(Self::new(port, path)),
            false => Err("expected a port's number or name, and perhaps a path, such as 9090 or http/metrics"),
        }
    }
}

impl fmt::Display for MetricsEndpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.port, self.path)
    }
}
