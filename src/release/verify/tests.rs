//! Each refusal, on an output that has been spoilt after its edits.

use serde_json::{Value, json};

use super::*;
use crate::config::{Settings, StackMode};
use crate::kube::Stream;
use crate::release::update::Updated;
use crate::release::{Release, update};
use crate::yaml::{File, Path};

const CHART: &str = "
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web}, spec: {rules: [{backendRefs: [{name: web, port: 80}]}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: 'web:TAG'}]}}}}
";

/// What the verifier says of the stacks v1 and v2 with this `traffic`, once a field of the object `id` is `value`.
fn verdict(traffic: &str, id: &str, path: &str, value: Value) -> Result<(), String> {
    let (mut settings, log, mut release) = (Settings::default(), &mut Log::default(), Release::default());
    for tag in ["v1", "v2"] {
        let file = File::decode("chart", CHART.replace("TAG", tag).into_bytes()).unwrap();
        let mut objects = Stream::read(&[file], log).unwrap().objects;
        settings.stack = Some(StackMode::Named(tag.parse().unwrap()));
        crate::passes::filter(&mut objects, Some(release), None, &settings, log).unwrap();
        release = Release::read(objects, &settings.extensions).unwrap();
    }
    settings.operation.traffic = Some(traffic.parse().unwrap());
    let context = settings.context(None, None);
    let Updated { mut objects, plan } = update(release, None, &context, log).unwrap();
    objects
        .iter_mut()
        .find(|one| one.identity().to_string() == id)
        .unwrap()
        .set(&path.parse::<Path>().unwrap(), &value)
        .unwrap();
    check(&objects, &Index::new(&objects, context.extensions), &plan, &BTreeSet::new(), &context, log)
        .map_err(|error| error.0.message)
}

#[test]
fn each_refusal() {
    let backends = |old: u32, new: u32| json!([{"backendRefs": [{"name": "web-v1", "port": 80, "weight": old}, {"name": "web-v2", "port": 80, "weight": new}]}]);
    let to = |name: &str, port: u32| json!([{"backendRefs": [{"name": name, "port": port}]}]);
    let (route, rules) = ("HTTPRoute/web", "spec.rules");
    assert_eq!(verdict("v2=10%", route, rules, backends(90, 10)), Ok(()));
    for (traffic, id, path, value, refusal) in [
        ("v1", route, rules, to("gone", 80), "requests would fail: there is no Service/gone"),
        ("v1", route, rules, to("web", 81), "requests would fail: Service/web has no port 81"),
        ("v1", "Service/web", "spec.selector.app", json!("other"), "requests would fail: Service/web selects no pods"),
        (
            "v1",
            "Deployment/web-v1",
            "spec.replicas",
            json!(0),
            "requests would fail: the workloads behind Service/web run no pods",
        ),
        (
            "v1",
            route,
            rules,
            backends(50, 50),
            "it would send requests to Deployment/web-v2, whose stack is to get none",
        ),
        ("v2=10%", route, rules, backends(50, 50), "it would give stack v2 50% of its requests, not 10%"),
    ] {
        assert_eq!(verdict(traffic, id, path, value), Err(refusal.into()));
    }
}

#[test]
fn a_service_is_followed_by_a_port_that_its_pods_have() {
    let chart = CHART.replace("ports: [{port: 80}]", "ports: [{port: 1, targetPort: missing}, {port: 80}]");
    let file = File::decode("chart", chart.into_bytes()).unwrap();
    let objects = Stream::read(&[file], &mut Log::default()).unwrap().objects;
    let extensions = Settings::default().extensions;
    let ways = trace(&objects, &Index::new(&objects, &extensions), &extensions).ways;
    assert_eq!(
        Vec::from_iter(ways.iter().map(|way| (way.entry, way.reached.to_vec()))),
        [0, 1].map(|entry| (entry, vec![(2, 1.0)]))
    );
}
