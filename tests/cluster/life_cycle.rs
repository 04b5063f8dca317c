//! Splits, sizes, preview hosts, and stacks of only what changed.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::app::App;
use crate::common::Manifests;
use crate::load::{Load, Way};
use crate::shell::Helm;

crate::with_helm!(Four: an_idle_stack_is_parked_and_woken_under_an_hpa; Three: an_idle_stack_is_parked_and_woken_without_one);

/// Takes what the cluster shows now to the next upgrade.
const LIVE: &str = "--live $(kubectl get deployments -o yaml >live.yaml && echo live.yaml)";

/// The specs in the release's manifest, by object.
fn specs(app: &App) -> BTreeSet<String> {
    let Manifests(objects) = Manifests::parse(&app.ok("helm get manifest web"));
    objects.iter().map(|object| format!("{} {}", crate::common::id(object), object["spec"])).collect()
}

#[test]
fn a_split_by_routes_gives_its_share_through_every_router() {
    let app = App::new(Helm::Four, "--set route=true,ingressRoute=true,ingresses={nginx}");
    app.install("");
    app.upgrade("--stack v2", "--set tag=2 --wait");
    let (ways, before) = (app.ways("route ingressroute nginx"), (app.objects(), specs(&app)));
    let load = Load::start(&ways, "1");
    app.service("web-v2").reaches("2");
    app.upgrade("--traffic v1=80,v2=20 --strict", "");
    ways.iter().for_each(|way| way.has_share("2", 20.0));
    app.upgrade("--traffic v2 --strict", "");
    ways.iter().for_each(|way| way.reaches("2"));
    app.upgrade("--traffic v1=20% --strict", "");
    ways.iter().for_each(|way| way.has_share("1", 20.0));
    app.upgrade("--traffic v1", "");
    ways.iter().for_each(|way| way.reaches("1"));
    load.saw(&["1", "2"]);
    assert_eq!((app.objects(), specs(&app)), before);
}

#[test]
fn a_split_by_pods_gives_the_share_that_is_reported() {
    let app = App::new(Helm::Three, "--set ingresses={traefik},hpa=false,replicas=3");
    app.install("");
    app.upgrade("--stack v2", "--set tag=2 --wait");
    let (ways, before) = (app.ways("traefik service"), (app.objects(), specs(&app)));
    let load = Load::start(&ways, "1");
    assert!(app.upgrade("--traffic v2=20% --split-by pods --strict", "").contains("66.67% to v1 and 33.33% to v2"));
    app.runs(&[("web-v1", 2), ("web-v2", 1)]);
    let list: Value = serde_json::from_str(&app.ok("helm get manifest web | stackstamp list -o json")).unwrap();
    let reported = list["components"].as_array().unwrap().iter().find(|group| group["stack"] == "v2").unwrap();
    ways.iter().for_each(|way| way.has_share("2", reported["traffic"].as_f64().unwrap()));
    app.upgrade("--traffic v1", "");
    app.runs(&[("web-v1", 3), ("web-v2", 3)]);
    ways.iter().for_each(|way| way.reaches("1"));
    load.saw(&["1", "2"]);
    assert_eq!((app.objects(), specs(&app)), before);
}

#[test]
fn traffic_waits_for_as_many_ready_pods_as_serve_now() {
    let app = App::new(Helm::Four, "--set ingresses={nginx},replicas=2");
    app.install("");
    app.ok("kubectl scale deployment web-v1 --replicas 6");
    app.runs(&[("web-v1", 6)]);
    let ways = app.ways("nginx service");
    let load = Load::start(&ways, "1");
    app.upgrade("--stack bad", "--set tag=3,behaviour=crashes");
    assert!(
        app.fails(&app.command(&format!("--traffic bad=1% {LIVE}"), ""))
            .contains("web-bad has 0 ready pods, and needs 1")
    );
    app.upgrade("--stack v2 --drop-stack bad", "--set tag=2");
    app.runs(&[("web-v2", 2)]);
    assert!(
        app.fails(&app.command(&format!("--traffic v2 {LIVE}"), "")).contains("web-v2 has 2 ready pods, and needs 6")
    );
    app.upgrade(&format!("--scale v2=100% {LIVE}"), "");
    app.runs(&[("web-v1", 6), ("web-v2", 6)]);
    load.saw(&["1"]);
    app.upgrade(&format!("--traffic v2 {LIVE}"), "");
    ways.iter().for_each(|way| way.reaches("2"));
    app.runs(&[("web-v2", 6)]);
    load.answers();
}

fn an_idle_stack_is_parked_and_woken_under_an_hpa(helm: Helm) {
    an_idle_stack_is_parked_and_woken(&App::new(helm, "--set ingresses={traefik},worker=true,replicas=2"));
}

fn an_idle_stack_is_parked_and_woken_without_one(helm: Helm) {
    an_idle_stack_is_parked_and_woken(&App::new(helm, "--set ingresses={traefik},worker=true,replicas=2,hpa=false"));
}

fn an_idle_stack_is_parked_and_woken(app: &App) {
    app.install("");
    let ways = app.ways("traefik service");
    let load = Load::start(&ways, "1");
    app.upgrade("--stack v2", "--set tag=2");
    app.runs(&[("web-v1", 2), ("web-v2", 2), ("worker-v2", 1)]);
    let rendered = specs(app);
    app.upgrade("--traffic v2", "");
    ways.iter().for_each(|way| way.reaches("2"));
    app.upgrade("--scale previous=1", "");
    app.runs(&[("web-v1", 1), ("worker-v1", 0)]);
    app.upgrade("--scale previous=0", "");
    app.runs(&[("web-v1", 0), ("worker-v1", 0), ("web-v2", 2), ("worker-v2", 1)]);
    assert!(app.fails(&app.command("--traffic v1", "")).contains("it is parked"));
    app.upgrade("--scale v1=chart", "");
    app.runs(&[("web-v1", 2), ("worker-v1", 1)]);
    app.upgrade(&format!("--traffic v1 {LIVE}"), "");
    ways.iter().for_each(|way| way.reaches("1"));
    load.saw(&["1", "2"]);
    assert_eq!(specs(app), rendered);
}

#[test]
fn a_stack_answers_at_its_preview_host_as_long_as_it_exists() {
    for (helm, values, way) in
        [(Helm::Three, "--set route=true", "route"), (Helm::Four, "--set ingresses={traefik}", "traefik")]
    {
        let app = App::new(helm, values);
        let option = format!("--preview-domain preview.{}.test", app.namespace);
        let preview = |stack: &str| Way::host(format!("web-{stack}.preview.{}.test", app.namespace));
        app.install(&option);
        let load = Load::start(&app.ways(way), "1");
        app.upgrade(&format!("--stack v2 {option}"), "--set tag=2");
        preview("v2").reaches("2");
        app.upgrade("--drop-stack v2", "");
        preview("v2").leads_nowhere();
        preview("v1").reaches("1");
        load.saw(&["1"]);
    }
}

#[test]
fn only_what_changed_is_started_again() {
    const COMPONENTS: [&str; 3] = ["web", "api", "shop"];
    let app = App::new(Helm::Four, "");
    let releases = [[1, 1, 1], [2, 1, 1], [2, 2, 1], [2, 2, 2], [3, 2, 3]];
    let values =
        |[web, api, shop]: [u8; 3]| format!("--set tag={web},components.api={api},components.shop={shop} --wait");
    app.upgrade("--stack v1 --first-install --only-changed", &values(releases[0]));
    let ways = COMPONENTS.map(|name| app.service(name));
    let load = Load::start(&ways, "1");
    let switch = |number: usize| {
        app.upgrade(&format!("--traffic v{number}"), "");
        ways.iter().zip(releases[number - 1]).for_each(|(way, tag)| way.reaches(&tag.to_string()));
    };
    let mut pods = BTreeSet::new();
    for number in 2..=5 {
        app.upgrade(&format!("--stack v{number} --only-changed --strict"), &values(releases[number - 1]));
        for stack in [number, number - 1, number] {
            switch(stack);
        }
        let changed = releases[number - 1].iter().zip(releases[number - 2]).filter(|(new, old)| **new != *old).count();
        assert_eq!(app.ready().len(), COMPONENTS.len() + changed, "{:?}", app.ready());
        pods.extend(app.live("pods").ids(""));
    }
    load.saw(&["1", "2", "3"]);
    assert_eq!(pods.len(), 3 + 2 + 3, "one for each version of each component: {pods:?}");
    app.upgrade("--drop-stack previous", "");
    assert_eq!(Vec::from_iter(app.ready().into_keys()), ["api-v3", "shop-v5", "web-v5"]);
}
