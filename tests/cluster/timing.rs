//! What changes before the canary starts and what after it has passed, and whether there is room for it.

use serde_json::{Value, json};

use crate::app::App;
use crate::bad_days::job;
use crate::commands::at;
use crate::load::wait_for;
use crate::people::running;
use crate::shell::Helm;

impl App {
    /// The flag for a file with these values.
    fn file(&self, values: Value) -> &'static str {
        self.dir.write("values.json", values.to_string());
        "-f values.json"
    }
}

fn object(api_version: &str, kind: &str, name: &str, mut rest: Value) -> Value {
    json_patch::merge(&mut rest, &json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}}));
    rest
}

/// A workload of one pod that serves its `text` on port 80, or never gets ready without one.
fn server(kind: &str, name: &str, text: &str, mut spec: Value) -> Value {
    let script = format!("[ -z '{text}' ] || echo {text} >/tmp/index.html; exec httpd -f -h /tmp");
    let probe = json!({"httpGet": {"port": 80}, "periodSeconds": 1, "timeoutSeconds": 5});
    let container =
        json!({"name": name, "image": "test.local/busybox:1", "args": ["sh", "-c", script], "readinessProbe": probe});
    let template = json!({"metadata": {"labels": {"app": name}}, "spec": {"terminationGracePeriodSeconds": 1, "containers": [container]}});
    json_patch::merge(&mut spec, &json!({"selector": {"matchLabels": {"app": name}}, "template": template}));
    object("apps/v1", kind, name, json!({"spec": spec}))
}

fn service(name: &str) -> Value {
    object("v1", "Service", name, json!({"spec": {"selector": {"app": name}, "ports": [{"port": 80}]}}))
}

#[test]
fn early_applies_what_the_new_pods_wait_for() {
    let app = App::without_plugin(Helm::Four, "--set route=true,abrupt=true");
    let db = |text: &str| server("Deployment", "db", text, json!({"strategy": {"type": "Recreate"}}));
    let waits_for = |path: &str, text: &str| {
        let script = format!("until wget -qO- db/{path} | grep {text}; do sleep 1; done");
        json!({"terminationGracePeriodSeconds": 1, "initContainers": [{"name": "wait", "image": "test.local/busybox:1", "args": ["sh", "-c", script]}]})
    };
    app.plain(&format!("--set tag=1 {}", app.file(json!({"objects": [db("one"), service("db")]}))));
    let way = &app.ways("route")[0];

    let rollout = app.upgrade_to(&format!(
        "--set tag=2 {}",
        app.file(json!({"pod": waits_for("", "two"), "objects": [db("two"), service("db")]}))
    ));
    let said = app.exits(
        1,
        &format!("{rollout} --timeout 5s"),
        "if it needs Deployment/db, held back until it has passed, apply that first with --early",
    );
    assert!(said.contains("no canary: upgraded in place, after the last step (its strategy is Recreate)"));
    app.says(&format!("{rollout} --early Deployment/db"));
    way.reaches("2");

    // The migration makes a file in the database's pod, by a request to a script there.
    let cgi = r#"mkdir /tmp/cgi-bin; printf '#!/bin/sh\necho $QUERY_STRING >/tmp/schema; echo' >/tmp/cgi-bin/set; chmod +x /tmp/cgi-bin/set"#;
    app.dir.write("cgi", cgi);
    app.ok("kubectl exec -i deploy/db -- sh <cgi");
    let mut hook = job("migrate", "wget -O- db/cgi-bin/set?$greeting", json!({"helm.sh/hook": "post-upgrade"}), None);
    hook["spec"]["template"]["spec"]["containers"][0]["envFrom"] = json!([{"configMapRef": {"name": "web"}}]);
    let values = app.file(json!({"pod": waits_for("schema", "three"), "objects": [db("two"), service("db"), hook]}));
    let rollout = app.upgrade_to(&format!("--set tag=3,greeting=three {values}"));
    app.exits(1, &format!("{rollout} --timeout 5s"), "if it needs Job/migrate");
    assert_eq!(app.says(&format!("{rollout} --early Job/migrate")).matches("took").count(), 1);
    way.reaches("3");
}

#[test]
fn a_service_that_cannot_change_sides_is_refused_with_stacks() {
    let app = App::without_plugin(Helm::Four, "--set abrupt=true");
    // Its pods have the label that Service/web selects.
    let values = app.file(json!({"objects": [server("StatefulSet", "web", "one", json!({}))]}));
    app.says(&app.rollout(&format!("--set tag=1 {values}")));
    let before = (app.objects(), app.ok("helm history web"));

    let rollout = app.rollout(&format!("--set tag=2 {values}"));
    app.exits(2, &rollout, "Service/web is shared, so it would send requests to both versions of Deployment/web");
    assert_eq!((app.objects(), app.ok("helm history web")), before);
    app.says(&format!("{rollout} --dry-run --allow shared-service"));
    app.says(&format!("{rollout} --keep-names"));
    app.runs(&[("web", 1)]);
}

#[test]
fn the_canary_has_the_whole_new_version_and_the_old_pods_lose_nothing() {
    let app = App::without_plugin(Helm::Three, "--set route=true");
    let values = |version: u32, stateful: &str| {
        let rule = json!({"apiGroups": [""], "resources": ["configmaps"], "resourceNames": ["web"], "verbs": ["update", if version == 1 { "get" } else { "list" }]});
        let policy =
            json!({"podSelector": {"matchLabels": {"app": "web"}}, "ingress": [{"ports": [{"port": version}]}]});
        let hook = json!({"metadata": {"annotations": {"helm.sh/hook": "pre-install,pre-upgrade"}}, "data": {"a": version.to_string()}});
        app.file(json!({"tag": version, "greeting": format!("v{version}"), "objects": [
            object("rbac.authorization.k8s.io/v1", "Role", "web", json!({"rules": [rule]})),
            object("networking.k8s.io/v1", "NetworkPolicy", "web", json!({"spec": policy})),
            object("v1", "ConfigMap", "hook", hook),
            server("StatefulSet", "store", stateful, json!({})),
            server("Deployment", "single", &version.to_string(), json!({"replicas": 1, "strategy": {"rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}})),
        ]}))
    };
    app.plain(values(1, "good"));
    let state = || {
        app.ok("kubectl get configmaps/web configmaps/hook role/web $(kubectl get netpol -o name) -o jsonpath='{..data} {..verbs} {..port}'")
    };
    let before = state();
    let said = app.says(&app.upgrade_to(&format!("{} --stop-at 50", values(2, ""))));
    assert!(
        said.contains("its maxSurge is 0") && said.contains("it is a StatefulSet") && said.contains("ConfigMap/hook")
    );
    assert_eq!(state(), r#"{"greeting":"v1"} {"a":"2"} ["update","get"] ["update","list"] 1 2"#);
    assert_eq!(
        app.ok("kubectl exec $(kubectl get pod -l component.deis.io/stack-version -o name) -- env | grep greeting"),
        "greeting=v2\n"
    );
    assert_eq!(app.pods("app=single").len(), 1);
    let evict = "pod=$(kubectl get pod -l component.deis.io/stack-version -o jsonpath={.items[0].metadata.name})
        echo \"{\\\"kind\\\": \\\"Eviction\\\", \\\"apiVersion\\\": \\\"policy/v1\\\", \\\"metadata\\\": {\\\"name\\\": \\\"$pod\\\"}}\" |
        kubectl create --raw /api/v1/namespaces/$NS/pods/$pod/eviction -f -";
    app.ok(evict);

    // The StatefulSet's new pod never gets ready, after the chart's own Deployment has been updated.
    app.exits(1, "stackstamp promote web --timeout 25s", "StatefulSet/store has 0 of 1 pods ready");
    app.ok("kubectl rollout status statefulset/store --timeout 1m");
    app.ways("route")[0].reaches("1");
    assert_eq!(state(), before);
}

#[test]
fn room_for_both_versions_is_enough_and_less_is_no_fault_of_the_version() {
    let (app, way, load) = running(Helm::Three, "--set hpa=false,replicas=2,abrupt=true");
    let quota = |pods: u32| {
        app.ok(&format!("kubectl delete quota --all; kubectl create quota pods --hard pods={pods}"));
        wait_for("the quota", || {
            app.ok("kubectl get quota pods -o jsonpath={.status.used}").contains("pods").then_some(())
        });
    };
    quota(4);
    app.says(&app.upgrade_to("--set tag=2"));
    quota(2);
    app.exits(2, &app.upgrade_to("--set tag=3 --timeout 1h"), "upgrade it in place with --shared");
    app.ok("kubectl delete quota --all");
    let apart = json!([{"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "web"}}}]);
    let values = app.file(
        json!({"pod": {"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": apart}}}}),
    );
    app.exits(2, &app.upgrade_to(&format!("--set tag=3 --timeout 1h {values}")), "anti-affinity");
    way.reaches("2");
    load.saw(&["1", "2"]);
}

#[test]
fn an_hpa_on_memory_is_held() {
    let app = App::without_plugin(Helm::Four, "--set hpa=false");
    let memory = json!({"type": "Resource", "resource": {"name": "memory", "target": {"type": "AverageValue", "averageValue": "1Gi"}}});
    let target = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"});
    let hpa = object(
        "autoscaling/v2",
        "HorizontalPodAutoscaler",
        "web",
        json!({"spec": {"scaleTargetRef": target, "maxReplicas": 9, "metrics": [memory]}}),
    );
    let values = app.file(json!({"objects": [hpa]}));
    app.plain(&format!("--set tag=1 {values}"));
    let most = "kubectl get hpa -o jsonpath={..maxReplicas}";
    app.says(&app.upgrade_to(&format!("--set tag=2 {values} {}", at(100, &format!("[ $({most}) = 1 ]")))));
    assert_eq!(app.ok(most), "9");
}
