//! Judging by the pods' own metrics.

use crate::app::App;
use crate::load::{Load, wait_for};
use crate::shell::{Helm, required};

const ERRORS: &str = r#"--errors 'http_requests_total{code=~"5.."}'"#;

/// With no flag about metrics, more errors and a much slower version go back, and a healthy one ships.
fn a_real_app_is_judged(helm: Helm, framework: &str, series: &str) {
    let mut app = App::without_plugin(helm, &format!("--set framework={framework},home={}", required("PYTHON_HOME")));
    app.chart = "testdata/python";
    app.plain("");
    let way = app.service("web");
    let _load = Load::start(&[way.clone(), way], "1");
    // Latency that nobody has asked for fails only at the end of --timeout.
    let rollout =
        |values: &str| app.rollout(&format!("--keep-names --steps 50 --pause 10s --timeout 75s --set {values}"));
    let said = app.exits(1, &rollout("tag=2,failing=10"), "fail more requests than the old");
    assert!(said.contains(series));
    app.exits(1, &rollout("tag=3,delay=200"), "are slower than the old");
    let said = app.exits(0, &rollout("tag=4"), "at 100%, Deployment/web: new");
    assert!(!said.contains("only the pods' health"));
}

#[test]
fn flask_is_judged() {
    a_real_app_is_judged(Helm::Three, "flask", r#"flask_http_request_duration_seconds_count{status=~"5.."}"#);
}

#[test]
fn fastapi_is_judged() {
    a_real_app_is_judged(Helm::Four, "fastapi", r#"http_requests_total{status=~"5.."}"#);
}

#[test]
fn blue_green_of_ten_pods_is_judged_by_another_command() {
    let app = App::shop(Helm::Three, "--set worker=false,api.replicas=5");
    app.says(&app.rollout(""));
    let way = &app.ways("route")[0];
    wait_for("the route", || way.get().ok());
    let _load = Load::at_once(&[way.clone(), way.clone()]);
    app.says(&app.rollout("--set tag=2,api.failing=100 --stop-at 0 --pause 1m"));
    let said = app.exits(1, "stackstamp promote web", "the new pods of Deployment/api fail more requests");
    assert!(said.contains("Deployment/frontend has no metrics"));
    way.reaches("1 1");
}

#[test]
fn missing_evidence_is_no_good_news() {
    let app = App::shop(Helm::Four, "--set worker=false");
    app.says(&app.rollout(""));
    let rollout = |options: &str| app.rollout(&format!("--set tag=2 --steps 50 --pause 2s {options}"));
    let history = app.ok("helm history web");
    app.exits(2, &rollout(&ERRORS.replace("http_", "")), "no counter requests_total; there are http_request");
    app.exits(2, &rollout(&ERRORS.replace("code", "status")), "has the label status; there are code");
    app.exits(2, &rollout("--latency time"), "no histogram or summary time");
    assert_eq!(app.ok("helm history web"), history);
    // The pods get their time first, so that only the wait for requests is short.
    app.says(&rollout(&format!("{ERRORS} --stop-at 0")));
    app.exits(1, "stackstamp promote web --timeout 5s", "have answered 0 requests");
    let said = app.says(&rollout(""));
    assert!(said.lines().last().unwrap().contains("only the pods' health was judged"));
}
