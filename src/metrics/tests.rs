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
        let count = selector.parse::<SeriesSelector>().unwrap().count(&PAGE.replace('\n', "\r\n"));
        assert_eq!(count, Some(Count { requests: 100.0, errors }), "{selector}");
    }
    assert_eq!(r#"other{a="b"}"#.parse::<SeriesSelector>().unwrap().count(PAGE), None);
    assert_eq!(Vec::from_iter(counter_names(PAGE)), ["http_requests_total", "jobs"]);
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

#[test]
fn a_counter_that_falls_has_been_reset() {
    let count = |requests, errors| Count { requests, errors };
    assert_eq!(count(15.0, 3.0).since(count(10.0, 1.0)), count(5.0, 2.0));
    assert_eq!(count(4.0, 1.0).since(count(10.0, 1.0)), count(4.0, 1.0));
}
