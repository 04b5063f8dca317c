//! `--keep-names`, and the moves between the chart's names and stacks.

use crate::app::App;
use crate::commands::{FAILS_AT_50, at};
use crate::common::Manifests;
use crate::load::{Load, wait_for};
use crate::shell::Helm;

crate::with_both_helms!(a_chart_with_many_parts_gets_one_too, plain_commands_leave_a_pinned_release_serving);
crate::with_helm!(Three: a_release_moves_to_stacks_and_leaves_them; Four: the_chart_of_helm_create_gets_a_canary);

impl App {
    /// `helm upgrade --install`, with no stackstamp.
    pub fn plain(&self, flags: &str) {
        self.ok(&format!("helm upgrade --install web {} {} --wait {flags}", self.chart, self.values));
    }

    /// Asserts that the release is the stamped render with these `flags`, and that plain Helm restarts nothing.
    #[track_caller]
    fn assert_is_the_render(&self, flags: &str) {
        self.assert_no_drift();
        let render = format!("helm template web {} {} {flags} --no-hooks | stackstamp", self.chart, self.values);
        let (render, manifest) = (Manifests::parse(&self.ok(&render)), self.manifest());
        assert_eq!(manifest.ids(""), render.ids(""));
        render.ids("").iter().for_each(|id| assert_eq!(manifest.get(id), render.get(id)));
        let pods = self.pods("pod-template-hash");
        self.plain(flags);
        assert_eq!(self.pods("pod-template-hash"), pods);
    }
}

fn the_chart_of_helm_create_gets_a_canary(helm: Helm) {
    let mut app = App::without_plugin(helm, "");
    app.ok("helm create web");
    app.chart = "./web";
    let ingress = |class: &str| {
        format!(
            "ingress.enabled=true,ingress.className={class},ingress.hosts[0].host={class}.$NS.test,ingress.hosts[0].paths[0].path=/,ingress.hosts[0].paths[0].pathType=Prefix"
        )
    };
    let route = "httpRoute.enabled=true,httpRoute.parentRefs[0].name=gateway,httpRoute.parentRefs[0].namespace=default,httpRoute.hostnames={route.$NS.test},httpRoute.rules[0].matches[0].path.value=/";
    let ways =
        [("route", route.into(), 20.0), ("nginx", ingress("nginx"), 20.0), ("traefik", ingress("traefik"), 33.3)];
    for (old, (name, values, share)) in (1..).zip(ways) {
        app.values = format!(
            "--set \"image.repository=test.local/nginx,replicaCount=2,readinessProbe.periodSeconds=1,{values}\""
        );
        let (old, new, way) = (old.to_string(), (old + 1).to_string(), &app.ways(name)[0]);
        app.plain(&format!("--set-string image.tag={old}"));
        let (load, flags) = (Load::start(std::slice::from_ref(way), &old), format!("--set-string image.tag={new}"));
        let said = app.held(&app.rollout(&format!("{flags} --keep-names --steps 20")), |weight| match weight {
            0 => load.saw(&[&old]),
            20 => way.has_share(&new, share),
            _ => way.reaches(&new),
        });
        assert!(said.contains(&format!("  {share:.0}")), "the table has the share");
        load.saw(&[&old, &new]);
        drop(load);
        if name == "traefik" {
            app.ok("helm rollback web --wait");
            way.reaches(&old);
        } else {
            app.assert_is_the_render(&flags);
        }
    }
}

fn a_chart_with_many_parts_gets_one_too(helm: Helm) {
    let app = App::shop(helm, "--set frontend.hpa=true,migration=true");
    app.plain("");
    app.ok("kubectl scale deployment frontend --replicas 3");
    app.runs(&[("frontend", 3)]);
    let (ways, pods) = (app.ways("route"), app.pods("app"));
    let load = Load::start(&ways, "1 1");
    let greeting =
        || app.ok("kubectl exec deploy/frontend -- grep -o 'return 200 [a-z]*' /etc/nginx/conf.d/default.conf");
    app.exits(1, &app.rollout(&format!("--set tag=2,greeting=bad --keep-names {FAILS_AT_50}")), "rolled back");
    assert_eq!((app.pods("app"), greeting().trim()), (pods, "return 200 hello"));
    app.assert_no_drift();

    let has_one_hpa = at(50, "[ $(kubectl get hpa -o name | wc -l) = 1 ]");
    app.says(&app.rollout(&format!("--set tag=3,greeting=hi --keep-names --steps 50 {has_one_hpa}")));
    ways[0].reaches("3 3");
    app.runs(&[("frontend", 3), ("api", 1), ("worker", 1)]);
    assert_eq!(app.ok("for job in $(kubectl get jobs -o name); do kubectl logs $job; done"), "1\n2\n3\n");

    // nginx reads its configuration only when it starts.
    app.says(&app.rollout("--set tag=3,greeting=hey --keep-names"));
    let answers = app.ok("for _ in $(seq 30); do curl -fsS -H \"Host: route.$NS.test\" 127.0.0.1/greeting; done");
    assert_eq!(answers, "hey".repeat(30));
    load.answers();
    app.assert_is_the_render("--set tag=3,greeting=hey");
}

fn a_release_moves_to_stacks_and_leaves_them(helm: Helm) {
    let app = App::without_plugin(helm, "--set route=true");
    app.plain("--set tag=1");
    let ways = app.ways("route");
    let load = Load::start(&ways, "1");
    app.held(&app.rollout("--set tag=2 --stack v2 --steps 10"), |weight| match weight {
        0 => load.saw(&["1"]),
        10 => ways[0].has_share("2", 10.0),
        _ => ways[0].reaches("2"),
    });
    app.says(&app.rollout("--set tag=3 --stack v3"));
    assert_eq!(app.manifest().ids("Deployment"), ["Deployment/web-v2", "Deployment/web-v3"]);
    app.says(&app.rollout("--set tag=3 --keep-names"));
    load.saw(&["1", "2", "3"]);
    app.assert_is_the_render("--set tag=3");
}

fn plain_commands_leave_a_pinned_release_serving(helm: Helm) {
    let app = App::without_plugin(helm, "--set route=true");
    app.plain("--set tag=1");
    let ways = app.ways("route");
    let load = Load::start(&ways, "1");
    let is_lifted = || app.live("services").get("Service/web")["spec"]["selector"] == serde_json::json!({"app": "web"});

    app.says(&app.rollout("--set tag=2 --keep-names --stop-at 50"));
    assert!(!is_lifted() && !app.ok("helm get manifest web").contains("paused: true"));
    assert!(app.run("stackstamp drift --release $NS/web").stderr.contains("a rollout is under way"));
    app.ok("kubectl rollout restart deploy/web && kubectl rollout status deploy/web");
    ways[0].has_share("2", 50.0);
    app.ok("helm rollback web");
    ways[0].reaches("1");
    assert!(is_lifted());

    app.fails(&app.rollout(&format!("--set tag=3 --keep-names --steps 50 {}", at(50, "kill -KILL $PPID"))));
    app.plain("--set tag=4");
    ways[0].reaches("4");
    assert!(is_lifted());
    wait_for("the stack to go", || (app.live("deployments").0.len() == 1).then_some(()));
    load.answers();
}

#[test]
fn what_would_fail_half_way_is_refused_at_the_start() {
    let app = App::without_plugin(Helm::Four, "--set route=true");
    let config = |text: &str| {
        format!(
            r#"--set-json 'objects=[{{"apiVersion":"v1","kind":"ConfigMap","metadata":{{"name":"fixed"}},"immutable":true,"data":{{"a":"{text}"}}}}]'"#
        )
    };
    app.plain(&format!("--set tag=1 {}", config("old")));
    app.exits(
        2,
        &app.rollout(&format!("--set tag=2 --keep-names -- {}", config("new"))),
        "would refuse ConfigMap/fixed",
    );
    app.ok("kubectl set env deploy/web BEHAVIOUR=hangs");
    app.exits(2, &app.rollout("--set tag=2 --keep-names"), "conflict with \"kubectl-set\"");
    app.ok("kubectl rollout pause deploy/web");
    app.exits(2, &app.rollout("--set tag=2 --keep-names -- --force-conflicts"), "is paused");
    app.ok("kubectl rollout resume deploy/web; kubectl label service web helm.toolkit.fluxcd.io/name=web");
    app.exits(2, &app.rollout("--set tag=2 --keep-names -- --force-conflicts"), "Flux manages Service/web");
    assert_eq!(app.status()["revision"], 1);
    // A Deployment that hangs in a bad update gets its fix.
    let load = Load::start(&app.ways("route"), "1");
    app.says(&app.rollout("--set tag=2 --keep-names --allow managed-elsewhere -- --force-conflicts"));
    load.saw(&["1", "2"]);
}

/// Traefik sends the requests of a canary Ingress to stopping pods too, and those of the test chart take 4 s to stop.
#[test]
fn a_failed_version_gets_no_request_when_the_pin_is_lifted() {
    let app = App::without_plugin(Helm::Three, "--set ingresses={nginx}");
    app.plain("--set tag=1");
    let ways = app.ways("nginx");
    let load = Load::start(&ways, "1");
    app.exits(1, &app.rollout(&format!("--set tag=2 --keep-names {FAILS_AT_50}")), "rolled back");
    (0..20).for_each(|_| assert_eq!(ways[0].get().as_deref(), Ok("1")));
    load.answers();
}
