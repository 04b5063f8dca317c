//! Who gets the new version: testers by header, cookie or preview host, visitors with a session, and a slow load balancer.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::app::App;
use crate::commands::QUICK;
use crate::load::{Load, Way, wait_for};
use crate::shell::Helm;

/// A value with all that could end a string or a rule.
const HEADER: &str = r#"X-Canary: y`e") || s\"#;
const MARKS: &str = r#"--header 'X-Canary=y`e") || s\' --cookie seat.a=always"#;

impl App {
    /// The test chart with a second server, `api`, and these further objects.
    fn with_objects(helm: Helm, values: &str, objects: impl Fn(&str) -> Value) -> Self {
        let app = Self::without_plugin(helm, &format!("-f values.json {values}"));
        app.dir
            .write("values.json", json!({"components": {"api": "5"}, "objects": objects(&app.namespace)}).to_string());
        app
    }
}

fn routes(namespace: &str) -> Value {
    let prefix = |path: &str| json!([{"path": {"type": "PathPrefix", "value": path}}]);
    let to_root =
        json!([{"type": "URLRewrite", "urlRewrite": {"path": {"type": "ReplaceFullPath", "replaceFullPath": "/"}}}]);
    let to = |name: &str| json!([{"name": name, "port": 80}]);
    let rules = json!([
        {"matches": prefix("/"), "backendRefs": to("web")},
        {"matches": prefix("/a"), "filters": to_root, "backendRefs": to("api")},
        {"matches": prefix("/inner"), "filters": to_root, "backendRefs": to("web")},
    ]);
    let spec = json!({"parentRefs": [{"name": "gateway", "namespace": "default"}], "hostnames": [format!("route.{namespace}.test")], "rules": rules});
    let host = format!("Host(`ingressroute.{namespace}.test`)");
    let rule = |path: &str, name: &str| json!({"match": format!("{host} && PathPrefix(`{path}`)"), "middlewares": [{"name": "root"}], "services": to(name)});
    let own = json!([{"match": host, "services": to("web")}, rule("/a", "api"), rule("/inner", "web")]);
    let metadata = json!({"name": "web"});
    json!([
        {"apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute", "metadata": metadata, "spec": spec},
        {"apiVersion": "traefik.io/v1alpha1", "kind": "IngressRoute", "metadata": metadata, "spec": {"routes": own}},
        {"apiVersion": "traefik.io/v1alpha1", "kind": "Middleware", "metadata": {"name": "root"}, "spec": {"replacePath": {"path": "/"}}},
        {"apiVersion": "networking.istio.io/v1", "kind": "VirtualService", "metadata": metadata,
            "spec": {"hosts": ["web"], "http": [{"match": [{"uri": {"prefix": "/"}}], "route": [{"destination": {"host": "web"}}]}]}},
        {"apiVersion": "gateway.networking.k8s.io/v1", "kind": "GRPCRoute", "metadata": metadata,
            "spec": {"rules": [{"matches": [{"method": {"service": "shop.Cart"}}], "backendRefs": to("web")}]}},
    ])
}

/// `/inner` works only through its filter, and `/a` is another Service's.
fn assert_marked_get(app: &App, answer: &str) {
    for way in app.ways("route ingressroute nginx") {
        for marked in [way.with(HEADER), way.with("Cookie: a=b; seat.a=always")] {
            marked.reaches(answer);
            if !way.host.starts_with("nginx") {
                assert_eq!(
                    [marked.at("/inner").get(), marked.at("/a").get()],
                    [Ok(answer.into()), Ok("5".into())],
                    "{marked:?}"
                );
            }
        }
        [way.with("X-Canary: y"), way.with("Cookie: seatxa=always"), way]
            .iter()
            .for_each(|other| assert_eq!(other.get().as_deref(), Ok("1")));
    }
}

#[test]
fn marked_requests_reach_the_canary_with_kept_names() {
    let app = App::with_objects(Helm::Three, "--set ingresses={nginx}", routes);
    app.plain("--set tag=1");
    let ways = app.ways("route ingressroute nginx");
    let marked = Vec::from_iter(ways.iter().map(|way| way.with(HEADER)));
    let (others, testers) = (Load::start(&ways, "1"), Load::start(&marked, "1"));
    let rollout = app.upgrade_to(&format!("--set tag=2 --stop-at 0 {MARKS} --preview-domain $NS.test"));
    let said = app.exits(0, &rollout, "or the cookie seat.a=always get busybox:2");
    assert_marked_get(&app, "2");
    let addresses = said.lines().find_map(|line| line.split_once("answers at ")).unwrap().1;
    Way::host(addresses.split([' ', ',']).find(|host| host.starts_with("web-")).unwrap().into()).reaches("2");
    app.exits(0, "stackstamp status web", "For testers: requests with the header X-Canary=");
    assert!(app.ok("kubectl get virtualservice,grpcroute -o yaml").matches("seat\\.a=always").count() >= 2);
    app.says("stackstamp rollback web");
    assert_marked_get(&app, "1");
    testers.saw(&["1", "2"]);

    app.says(&rollout);
    assert_marked_get(&app, "2");
    others.saw(&["1"]);
    app.plain("--set tag=1");
    // Until its pods are gone, the plain Service selects them too.
    wait_for("the canary to go", || app.live("pods -l component.deis.io/stack-version").0.is_empty().then_some(()));
    assert_marked_get(&app, "1");
    testers.answers();
    others.answers();
    app.assert_no_drift();
}

#[test]
fn marked_requests_reach_a_stack_at_every_step() {
    let app = App::with_objects(Helm::Four, "--set ingresses={nginx} --shared Deployment/api", routes);
    app.says(&app.rollout("--set tag=1"));
    let ways = app.ways("route ingressroute nginx");
    let load = Load::start(&ways, "1");
    app.says(&app.rollout(&format!("--set tag=2 --stop-at 0 {MARKS}")));
    assert_marked_get(&app, "2");
    app.says("stackstamp promote web --stop-at 30");
    for way in &ways {
        way.has_share("2", 30.0);
        way.with(HEADER).reaches("2");
    }
    app.says("stackstamp promote web");
    app.assert_no_drift();
    load.saw(&["1", "2"]);
}

#[test]
fn marks_work_with_manifests_and_are_refused_where_no_route_can_match() {
    let app = App::without_plugin(Helm::Three, "");
    let rollout = |values: &str, options: &str| {
        format!(
            "helm template web testdata/chart --no-hooks --set {values} | stackstamp rollout web --manifests - {QUICK} {options}"
        )
    };
    app.says(&rollout("tag=1,ingresses={traefik}", ""));
    app.exits(
        2,
        &rollout("tag=2,ingresses={traefik}", "--header A=b"),
        "no route to the new version can match a header",
    );
    app.ok("kubectl delete ingress --all");
    app.says(&rollout("tag=1,ingresses={nginx}", ""));
    app.exits(2, &rollout("tag=2,ingresses={nginx}", "--cookie a=b"), "only with the value `always`");
    app.exits(2, &rollout("tag=2,ingresses={nginx}", "--header 'A B=c'"), "HTTP allows only");
    app.says(&rollout("tag=2,ingresses={nginx}", "--header A=b --stop-at 0"));
    let way = &app.ways("nginx")[0];
    way.with("A: b").reaches("2");
    way.reaches("1");
}

#[test]
fn a_visitor_stays_on_one_pod_during_a_split() {
    let app = App::with_objects(Helm::Four, "--set replicas=2", |namespace| {
        let services = json!([{"name": "web", "port": 80, "sticky": {"cookie": {"name": "seat"}}}]);
        let spec = json!({"routes": [{"match": format!("Host(`sticky.{namespace}.test`)"), "services": services}]});
        json!([{"apiVersion": "traefik.io/v1alpha1", "kind": "IngressRoute", "metadata": {"name": "web"}, "spec": spec}])
    });
    app.plain("--set tag=1");
    let ways = app.ways("sticky");
    let load = Load::start(&ways, "1");
    app.exits(0, &app.upgrade_to("--set tag=2 --stop-at 50"), "busybox:2 has 50% of the traffic");
    ways[0].has_share("2", 50.0);
    let mut versions = BTreeSet::new();
    for visitor in 0..10 {
        // A pod's cookie is set again only for a visitor who changes pods.
        let visit = format!("curl -fsS -D - -b jar{visitor} -c jar{visitor} -H 'Host: {}' 127.0.0.1", ways[0].host);
        let said = app.ok(&format!("for _ in $(seq 15); do {visit}; done"));
        let answers: BTreeSet<String> = said.lines().filter(|line| line.len() == 1).map(Into::into).collect();
        assert!(answers.len() == 1 && said.matches("Set-Cookie: seat=").count() == 1, "{said}");
        versions.extend(answers);
    }
    assert_eq!(versions.len(), 2);
    app.says("stackstamp promote web");
    assert_eq!(app.live("traefikservices").0.len(), 0);
    load.saw(&["1", "2"]);
}

/// The test is the load balancer: it uses an endpoint 10 s after that has appeared, and drops it at once when it goes.
#[test]
fn a_load_balancer_that_addresses_pods_always_has_one() {
    const LATE: Duration = Duration::from_secs(10);
    let app = App::without_plugin(Helm::Three, "--set abrupt=true");
    app.plain("--set tag=1");
    app.ok("kubectl annotate service web service.beta.kubernetes.io/aws-load-balancer-nlb-target-type=ip");
    let endpoints = || {
        let all = app.ok("kubectl get endpointslices -l kubernetes.io/service-name=web -o json | jq -r '.items[].endpoints[]? | select(.conditions.ready).addresses[0]'");
        BTreeSet::from_iter(all.lines().map(str::to_owned))
    };
    let first = wait_for("an endpoint", || Some(endpoints()).filter(|all| !all.is_empty()));
    let seen = std::sync::Mutex::new(VecDeque::from([(Instant::now() - LATE, first)]));
    let request = || {
        let (present, mut seen) = (endpoints(), seen.lock().unwrap());
        seen.push_back((Instant::now(), present.clone()));
        while seen[1].0.elapsed() >= LATE {
            seen.pop_front();
        }
        let address =
            present.iter().find(|one| seen.iter().all(|(_, then)| then.contains(*one))).ok_or("no endpoint")?;
        Way { address: format!("{address}:8080").parse().unwrap(), ..Way::host("web".into()) }.get()
    };
    let answers = app.sample(request, || drop(app.says(&app.upgrade_to("--set tag=2 --drain 14s"))));
    assert_eq!(BTreeSet::from_iter(answers), BTreeSet::from([Ok("1".into()), Ok("2".into())]));
}
