use super::*;

const PAGE: &str = r#"# HELP http_requests_total Requests.
# TYPE http_requests_total counter
http_requests_total{code="200",path="/a,b}\"c"} 90 1700000000
http_requests_total{ code = "503" , } 7e0
http_requests_total 3
http_requests_total{code="500"} NaN
http_requests_total_created{code="500"} 1e9
# TYPE jobs counter
up 1
"#;

#[test]
fn selectors_count_the_series_that_promql_would() {
    for (selector, errors) in [
        (r#"http_requests_total{code=~"5.."}"#, 7.0),
        (r#" http_requests_total { code !~ '2\d\d' } "#, 10.0),
        (r#"http_requests_total{code=~"50"}"#, 0.0),
        (r#"http_requests_total{code="5.."}"#, 0.0),
        (r#"http_requests_total{code!="",path="/a,b}\"c"}"#, 90.0),
    ] {
        let asked = selector.parse().unwrap();
        let series = Series::choose(PAGE, Wishes { errors: Some(&asked), latency: None }, &[]).unwrap();
        let costs = series.read(&PAGE.replace('\n', "\r\n"), Side::New, &[]);
        assert_eq!((costs.requests, costs.errors), (100.0, errors), "{selector}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_what_there_is() {
    let refusal = |errors: &str, latency: &str| {
        let (errors, latency) = (errors.parse().unwrap(), latency.parse().unwrap());
        Series::choose(PAGE, Wishes { errors: Some(&errors), latency: Some(&latency) }, &[]).unwrap_err()
    };
    assert_eq!(refusal("other{a='b'}", "off"), "they have no counter other; there are http_requests_total");
    assert_eq!(
        refusal("http_requests_total{status='500'}", "off"),
        "no series of http_requests_total has the label status; there are code and path"
    );
    assert_eq!(refusal("off", "time_bucket"), "they have no histogram or summary time; there are none");
    assert!(is_metrics(PAGE) && !["<html>", "2", "1 1", "{\"a\": 1}", ""].into_iter().any(is_metrics));
}

/// For each library: its counter, its latency, the labels of good, bad and other requests, and its unit in a second.
#[test]
#[rustfmt::skip]
fn the_metrics_of_well_known_libraries_are_found() {
    let http = |status: &str, path: &str| [
        format!("{status}='200',{path}='/cart'"), format!("{status}='503',{path}='/cart'"), format!("{status}='200',{path}='/healthz'"),
    ];
    for (counter, latency, [good, bad, other], unit) in [
        ("", "http_server_requests_seconds", http("status", "uri"), 1.0),
        ("", "http_server_request_duration_seconds", http("http_response_status_code", "http_route"), 1.0),
        ("", "http_request_duration_seconds", http("code", "endpoint"), 1.0),
        ("", "http_request_duration_seconds", http("status_code", "path"), 1.0),
        ("", "flask_http_request_duration_seconds", http("status", "path"), 1.0),
        ("http_requests_total", "http_request_duration_seconds", ["status='2xx'", "status='5xx'", "handler='/metrics'"].map(Into::into), 1.0),
        ("django_http_responses_total_by_status_view_method_total", "django_http_requests_latency_seconds_by_view_method",
            ["status='200'", "status='500'", "view='prometheus-django-metrics'"].map(Into::into), 1.0),
        ("rails_requests_total", "rails_request_duration_seconds", ["status='200'", "status='500'", "controller='rails/health'"].map(Into::into), 1.0),
        ("grpc_server_handled_total", "grpc_server_handling_seconds",
            ["grpc_code='NotFound'", "grpc_code='Internal'", "grpc_service='grpc.health.v1.Health'"].map(Into::into), 1.0),
        ("istio_requests_total", "istio_request_duration_milliseconds",
            ["response_code='200'", "response_code='503'", "response_code='503',reporter='source'"].map(Into::into), 1000.0),
        ("response_total", "response_latency_ms",
            ["classification='success'", "classification='failure'", "classification='failure',direction='outbound'"].map(Into::into), 1000.0),
    ] {
        let mut page = String::from("promhttp_metric_handler_requests_total{code=\"500\"} 9\n");
        for (labels, count, fast) in [(good, 96, 90), (bad, 4, 2), (other, 1000, 1000)] {
            page += &format!("{counter}{{{labels}}} {count}\n{latency}_count{{{labels}}} {count} # {{trace_id=\"a\"}} 1\n");
            page += &format!("{latency}_sum{{{labels}}} {}\n", f64::from(count) * unit / 8.0);
            for (bound, within) in [("0.05", 1), ("0.1", fast), ("0.125", fast), ("0.25", count - 1), ("+Inf", count)] {
                page += &format!("{latency}_bucket{{{labels},le='{bound}'}} {within}\n");
            }
        }
        let probes = ["/healthz".into(), "/metrics".into(), "/".into()];
        let series = Series::choose(&page, Wishes::default(), &probes).unwrap();
        let expected = |slow| Costs { requests: 100.0, errors: 4.0, timed: 100.0, seconds: 12.5, slow };
        assert_eq!([Side::Old, Side::New].map(|side| series.read(&page, side, &probes)), [expected(8.0), expected(2.0)], "{latency}");
    }
    assert!(Series::choose("nginx_http_requests_total 7", Wishes::default(), &[]).is_err());
}

#[test]
fn what_is_no_selector_or_endpoint_is_refused() {
    for text in [
        "",
        "total",
        "total{}",
        "total{code=~5..}",
        r#"total{a="b""#,
        r#"{a="b"}"#,
        r#"t{a=~"("}"#,
        r#"rate(t{a="b"}[1m])"#,
    ] {
        assert!(text.parse::<SeriesSelector>().is_err(), "{text}");
    }
    for (text, expected) in [("9090", Some("9090/metrics")), (":80/a/b", Some("80/a/b")), ("http/", Some("http/"))]
        .into_iter()
        .chain(["", "0", "70000", "/metrics", "http://a", "80/a b"].map(|text| (text, None)))
    {
        assert_eq!(text.parse::<MetricsEndpoint>().ok().map(|one| one.to_string()).as_deref(), expected, "{text}");
    }
}
