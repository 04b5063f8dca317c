//! The metrics of requests that well-known libraries have, as a table.

/// One library's metrics.
pub struct Family {
    /// The series that counts requests.
    pub counter: &'static str,
    /// The labels of which one says how a request has ended.
    pub status: &'static [&'static str],
    /// The values that mean an error, as a regular expression.
    pub errors: &'static str,
    /// The histogram or summary of their times.
    pub latency: &'static str,
    /// A label and its value, where not all series are of the pod's own requests.
    pub only: Option<(&'static str, &'static str)>,
}

const STATUS: &[&str] =
    &["code", "status", "status_code", "http_response_status_code", "http_status_code", "response_code"];

const fn http(counter: &'static str, latency: &'static str) -> Family {
    Family { counter, status: STATUS, errors: "5..", latency, only: None }
}

/// An app's own metrics come before those of a sidecar.
pub const FAMILIES: [Family; 12] = [
    // Spring and Micrometer.
    http("http_server_requests_seconds_count", "http_server_requests_seconds"),
    // OpenTelemetry and ASP.NET.
    http("http_server_request_duration_seconds_count", "http_server_request_duration_seconds"),
    http("http_server_duration_milliseconds_count", "http_server_duration_milliseconds"),
    http("flask_http_request_duration_seconds_count", "flask_http_request_duration_seconds"),
    http(
        "django_http_responses_total_by_status_view_method_total",
        "django_http_requests_latency_seconds_by_view_method",
    ),
    http("rails_requests_total", "rails_request_duration_seconds"),
    // FastAPI, and Go by habit.
    http("http_requests_total", "http_request_duration_seconds"),
    // Express and prometheus-net.
    http("http_request_duration_seconds_count", "http_request_duration_seconds"),
    http("starlette_requests_total", "starlette_request_duration_seconds"),
    Family {
        status: &["grpc_code"],
        errors: "Unknown|DeadlineExceeded|Unimplemented|Internal|Unavailable|DataLoss",
        ..http("grpc_server_handled_total", "grpc_server_handling_seconds")
    },
    Family {
        only: Some(("reporter", "destination")),
        ..http("istio_requests_total", "istio_request_duration_milliseconds")
    },
    // Linkerd.
    Family {
        status: &["classification"],
        errors: "failure",
        only: Some(("direction", "inbound")),
        ..http("response_total", "response_latency_ms")
    },
];

/// The labels that say what was asked for.
pub const PATH_LABELS: [&str; 10] =
    ["uri", "http_route", "handler", "path", "route", "url", "endpoint", "view", "grpc_service", "controller"];

/// Values of those that are probes and scrapes, although they are no path that the pod names.
pub const NOT_TRAFFIC: [&str; 5] =
    ["prometheus-django-metrics", "grpc.health.v1.Health", "/actuator/health/**", "/actuator/health", "rails/health"];

/// The length of the unit of a latency metric, in seconds.
pub fn unit(latency: &str) -> f64 {
    let units = [("_ms", 1e-3), ("_milliseconds", 1e-3), ("_microseconds", 1e-6), ("_nanoseconds", 1e-9)];
    units.into_iter().find(|(end, _)| latency.ends_with(end)).map_or(1.0, |(_, seconds)| seconds)
}
