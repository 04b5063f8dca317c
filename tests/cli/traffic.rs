//! What the original Services select, and weighted routes.

use insta::assert_snapshot;
use serde_json::json;

use crate::common::Manifests;
use crate::fixtures::{object, routes, web, workload};
use crate::side_by_side::{Release, reached};

fn two_stacks(extra: &str) -> Release {
    let release = Release::install("--stack v1", &(web("1") + extra));
    release.step("--stack v2", &(web("2") + extra));
    release
}

#[test]
fn a_split_weighs_every_kind_of_route_and_a_switch_restores_them() {
    let route = object("route.openshift.io/v1", "Route/web", "spec:\n  to:\n    kind: Service\n    name: web");
    let release = two_stacks(&(routes() + &route));
    let unsplit = release.text();
    assert_eq!(reached(&release.step("--traffic v1=1,v2=3", ""), "web"), ["Deployment/web-v2"]);
    release.step("--traffic v1=90,current=10", "");
    let split = release.text();
    assert_snapshot!(
        split.split("---\n").filter(|document| document.contains("unsplit")).collect::<Vec<_>>().join("---\n")
    );
    release.step("--stack v2", &(web("2") + &routes() + &route));
    assert_eq!(Manifests::parse(&release.text()), Manifests::parse(&split));
    release.step("--traffic v1", "");
    assert_eq!(release.text(), unsplit);
}

#[test]
fn the_original_takes_the_target_ports_of_the_stack_with_the_traffic() {
    let release = Release::install("--stack v1", &web("1"));
    let target = |output: Manifests| output.get("Service/web")["spec"]["ports"][0]["targetPort"].clone();
    assert_eq!(
        target(release.step("--stack v2", &web("2").replace("port: 80", "{port: 80, targetPort: http}"))),
        json!(null)
    );
    assert_eq!(target(release.step("--traffic v2", "")), json!("http"));
}

#[test]
fn a_split_needs_a_route_and_warns_of_an_ingress() {
    let ingress = object("networking.k8s.io/v1", "Ingress/web", "spec: {defaultBackend: {service: {name: web}}}");
    assert!(
        two_stacks(&ingress).attempt("--traffic v1=9,v2=1", "").refused().contains("no route that supports weights")
    );
    assert!(
        two_stacks(&(ingress + &routes()))
            .attempt("--traffic v1=9,v2=1", "")
            .stderr
            .contains("goes to v1, past the split")
    );
    two_stacks("").step("--traffic v1=0,v2=100", "");
}

#[test]
fn a_shared_service_that_reaches_every_stack_is_warned_of() {
    let agent = workload("DaemonSet/agent", "", "").replace("app: agent", "app: web");
    assert!(
        two_stacks(&agent)
            .attempt("--traffic v2", "")
            .stderr
            .contains("Service/web is shared, so it sends traffic to the pods of every stack")
    );
}

#[test]
fn a_stack_without_services_remembers_its_traffic() {
    let worker = workload("Deployment/worker", "", "");
    let release = Release::install("--stack v1", &worker);
    release.step("--stack v2", &worker);
    release.step("--traffic v2", "");
    assert_eq!(Vec::from_iter(release.step("--stack v3", &worker).stacks()), ["v2", "v3"]);
}
