//! Rollouts in which something besides the new version goes wrong.

use serde_json::{Value, json};

use crate::app::App;
use crate::commands::{FAILS_AT_50, at};
use crate::gate::Gate;
use crate::load::{Load, Way, wait_for};
use crate::shell::Helm;

crate::with_both_helms!(sizes_that_others_have_set_are_kept);
crate::with_helm!(Three: a_job_runs_once; Four: commands_beside_a_slow_hook);

/// The test chart at tag 1, under load.
fn running(helm: Helm, values: &str) -> (App, Way, Load) {
    let app = App::without_plugin(helm, &format!("--set route=true {values}"));
    app.says(&app.rollout("--set tag=1 --stack v1"));
    let ways = app.ways("route");
    let load = Load::start(&ways, "1");
    (app, ways[0].clone(), load)
}

/// The flag that adds `object` to the test chart.
pub fn with(object: &Value) -> String {
    format!("--set-json='objects=[{object}]'")
}

/// A Job that runs `script`, with these annotations and this time to live.
pub fn job(name: &str, script: &str, annotations: Value, seconds: Option<u32>) -> Value {
    let container = json!({"name": "job", "image": "test.local/busybox:1", "args": ["sh", "-c", script]});
    let pod = json!({"restartPolicy": "Never", "containers": [container]});
    let spec = json!({"backoffLimit": 0, "ttlSecondsAfterFinished": seconds, "template": {"spec": pod}});
    json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": name, "annotations": annotations}, "spec": spec})
}

fn outage(seconds: u32) -> String {
    format!("touch away; (sleep {seconds}; rm away) >/dev/null 2>&1 & true")
}

#[test]
fn a_failure_is_recorded_through_an_outage_or_a_signal() {
    let (app, way, load) = running(Helm::Three, "");
    let gate = Gate::new(&app);
    for trouble in [outage(3), "(sleep 0.2; kill -TERM $PPID) & true".into()] {
        let check = at(50, &format!("{trouble}; false"));
        app.exits(
            1,
            &app.rollout(&format!("--set tag=2 --steps 50 {check} -- {}", gate.flag)),
            "the check failed at 50%",
        );
        way.reaches("1");
        assert!(!app.status()["next"].as_str().unwrap().contains("promote"));
        app.exits(2, "stackstamp promote web", "cannot be promoted");
    }
    load.answers();
}

#[test]
fn an_outage_an_error_or_an_eviction_does_not_stop_a_good_rollout() {
    let (app, way, load) = running(Helm::Four, "--set replicas=4");
    let gate = Gate::new(&app);
    let evict = "echo {} | jq \".metadata.name=\\\"${ROLLOUT_PODS%%|*}\\\" | .kind=\\\"Eviction\\\" | .apiVersion=\\\"policy/v1\\\"\" |
        kubectl create --raw /api/v1/namespaces/$NS/pods/${ROLLOUT_PODS%%|*}/eviction -f -";
    let check = format!("--check 'case $ROLLOUT_WEIGHT in 0) touch error;; 30) {};; 50) {evict};; esac'", outage(8));
    let said = app.says(&app.rollout(&format!("--set tag=2 --steps 30,50 {check} -- {}", gate.flag)));
    assert!(said.matches("trying again").count() >= 2 && !app.dir.path("error").exists());
    way.reaches("2");
    load.saw(&["1", "2"]);
}

#[test]
fn a_route_gets_no_share_for_a_service_that_has_not_found_its_pods() {
    let (app, way, load) = running(Helm::Four, "--set replicas=1");
    // With this quota the controller cannot make the new Service's EndpointSlice.
    app.ok("kubectl create quota slices --hard count/endpointslices.discovery.k8s.io=0");
    wait_for("the quota", || {
        app.ok("kubectl get quota slices -o jsonpath={.status.used}").contains("count").then_some(())
    });
    app.says(&app.rollout("--set tag=2 --stack v2 --steps 50 --stop-at 0"));
    app.exits(2, "stackstamp promote web --timeout 3s", "web-v2 has no ready endpoint");
    way.reaches("1");
    load.saw(&["1"]);
}

#[test]
fn rollback_never_undoes_the_good_rollout_before_a_bad_one() {
    let (app, way, load) = running(Helm::Three, "");
    let rollout = |options: &str| app.rollout(&format!("{options} -- --history-max 3"));
    app.says(&rollout("--set tag=2 --stack v2"));
    for _ in 0..2 {
        app.exits(1, &rollout(&format!("--set tag=3 {FAILS_AT_50}")), "rolled back");
    }
    app.exits(2, "stackstamp rollback web", "--to previous");
    app.exits(
        2,
        &rollout(&format!(
            "--set tag=4 --steps 50 {}",
            at(50, "kill -TERM $PPID; sleep 0.05; kill -TERM $PPID; sleep 9")
        )),
        "v2 (busybox:2) has all the traffic",
    );
    way.reaches("2");
    app.says("stackstamp rollback web");
    app.exits(2, "stackstamp rollback web", "--to previous");
    way.reaches("2");

    // Helm has pruned every revision in which v1 was live.
    for _ in 0..2 {
        app.says("stackstamp rollback web --to v1");
        way.reaches("1");
    }
    app.says(&rollout("--set tag=2 --stack v2"));
    app.says(&rollout("--set tag=1 --stack v1"));
    app.exits(0, "stackstamp promote web", "nothing to do");
    way.reaches("1");
    app.assert_no_drift();
    load.answers();
}

fn commands_beside_a_slow_hook(helm: Helm) {
    let (app, way, load) = running(helm, "");
    let in_hook = |name: &str, then: &str| {
        let hook = with(&job(name, "sleep 40", json!({"helm.sh/hook": "pre-upgrade"}), None));
        let rollout = app.rollout(&format!("--set tag=2 -- {hook}"));
        app.says(&format!(
            "{rollout} & until kubectl get job {name} >/dev/null 2>&1; do sleep 0.2; done; {then}; wait $! || echo rollout: $?"
        ))
    };
    let said = in_hook("first", "! stackstamp promote web; stackstamp rollback web");
    assert!(said.contains("another command is at work") && said.contains("rollout: 1"));
    assert!(in_hook("second", "kill -TERM $!").contains("rollout: 2"));
    assert_eq!(app.ok("helm history web -o json | jq -r .[].status | grep -c -e deployed -e pending"), "1\n");
    way.reaches("1");
    load.saw(&["1"]);
    app.assert_no_drift();
    drop(load);
    app.uninstall();
}

#[test]
fn the_traffic_stays_where_the_old_stack_has_no_ready_pod() {
    let (app, way, load) = running(Helm::Four, "--set hpa=false");
    let break_old =
        "kubectl exec deploy/web-v1 -- rm /tmp/index.html; kubectl wait deploy/web-v1 --for=condition=available=false";
    app.exits(
        2,
        &app.rollout(&format!("--set tag=2 --stack v2 --timeout 10s {}", at(100, &format!("{break_old}; false")))),
        "no ready pod",
    );
    app.exits(2, "stackstamp rollback web --timeout 1s", "v2 (busybox:2) has 100% of the traffic");
    load.saw(&["1", "2"]);
    app.ok("kubectl delete pod -l component.deis.io/stack-version=v1 --wait=false");
    app.runs(&[("web-v1", 1), ("web-v2", 1)]);
    app.says("stackstamp rollback web");
    way.reaches("1");
    load.answers();
}

fn sizes_that_others_have_set_are_kept(helm: Helm) {
    let target = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"});
    let spec = json!({"scaleTargetRef": target, "minReplicas": 1, "maxReplicas": 9});
    let hpa = json!({"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler", "metadata": {"name": "web"}, "spec": spec});
    for flag in [String::new(), with(&hpa)] {
        let app = App::without_plugin(helm, "--set route=true,hpa=false");
        let rollout = |options: &str| app.rollout(&format!("{options} -- {flag}"));
        app.says(&rollout("--set tag=1 --stack v1"));
        app.ok("kubectl scale deployment web-v1 --replicas 3");
        app.runs(&[("web-v1", 3)]);
        let pods = app.pods("app=web");
        app.exits(1, &rollout(&format!("--set tag=2 {FAILS_AT_50}")), "rolled back");
        assert_eq!(app.pods("component.deis.io/stack-version=v1"), pods);
        app.says(&rollout("--set tag=3 --stack v3"));
        app.runs(&[("web-v1", 1), ("web-v3", 3)]);
    }
}

fn a_job_runs_once(helm: Helm) {
    let (app, _, load) = running(helm, "");
    let rollout = |tag: u32, job: Value| app.rollout(&format!("--set tag={tag} --steps 10,50 -- {}", with(&job)));
    app.says(&rollout(2, job("good", "true", json!({}), Some(1))));
    assert_eq!(
        app.ok("kubectl get events --field-selector involvedObject.kind=Job,reason=SuccessfulCreate -o name | wc -l"),
        "1\n"
    );
    app.exits(1, &rollout(3, job("bad", "false", json!({}), Some(0))), "Job has reached the specified backoff limit");
    load.saw(&["1", "2"]);
}

#[test]
fn a_worker_starts_only_when_its_stack_has_passed() {
    let (app, _, _load) = running(Helm::Three, "--set worker=true");
    app.exits(1, &app.rollout("--set tag=2,greeting=hi,behaviour=hangs --stack v2 --timeout 6s"), "after 6s");
    let scaled =
        app.ok("kubectl get events --field-selector reason=ScalingReplicaSet -o jsonpath='{..involvedObject.name}'");
    assert!(scaled.contains("web-v2") && !scaled.contains("worker-v2"), "{scaled}");
}

#[test]
fn pods_are_judged_as_kubernetes_judges_them() {
    // An old pod of a shared workload that crashes is no fault of the version that mends it.
    let shared = |script: &str| {
        let container = json!({"name": "app", "image": "test.local/busybox:1", "args": ["sh", "-c", script]});
        let pod = json!({"terminationGracePeriodSeconds": 1, "containers": [container]});
        let template = json!({"metadata": {"labels": {"app": "shared"}}, "spec": pod});
        let spec = json!({"selector": {"matchLabels": {"app": "shared"}}, "template": template});
        with(&json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "shared"}, "spec": spec}))
    };
    let app = App::without_plugin(Helm::Four, "--set route=true --shared Deployment/shared");
    app.exits(1, &app.rollout(&format!("--set tag=1 --restarts 1 -- {}", shared("false"))), "crash loop");
    let available = "kubectl get deploy/web-v2 -o jsonpath={.status.availableReplicas} | grep -q 1";
    let options = format!("--set tag=2,deployment.minReadySeconds=5 --stack v2 --restarts 1 {}", at(0, available));
    app.says(&app.rollout(&format!("{options} -- {}", shared("sleep inf"))));
}

#[test]
fn a_worker_that_keda_keeps_idle_fails_no_rollout() {
    let app = App::without_plugin(Helm::Three, "--set route=true,worker=true");
    app.ok("sed 's/example.com/keda.sh/; s/Widget/ScaledObject/; s/widget/scaledobject/; s/name: v1/name: v1alpha1/' testdata/widget-crd.yaml |
        kubectl apply -f -; kubectl wait --for condition=established crd/scaledobjects.keda.sh");
    let spec = json!({"scaleTargetRef": {"name": "worker"}, "idleReplicaCount": 0, "minReplicaCount": 2});
    let keda = with(
        &json!({"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject", "metadata": {"name": "worker"}, "spec": spec}),
    );
    // The check does what KEDA would.
    let idle = "--check 'kubectl scale deployment worker-$ROLLOUT_STACK --replicas 0'";
    for tag in 1..=2 {
        app.says(&app.rollout(&format!("--set tag={tag},greeting={tag} --steps 50 {idle} -- {keda}")));
    }
}

#[test]
fn values_from_a_pipe_are_compared_by_their_render() {
    let app = App::without_plugin(Helm::Three, "--set tag=1");
    let rollout =
        |text: &str| app.says(&app.rollout(&format!("-- --set-file greeting=<(printf {text}) --description=mine")));
    assert_eq!(["a", "b", "b"].map(|text| rollout(text).contains("rolled out already")), [false, false, true]);
    assert_eq!(app.ok("helm history web -o json | jq -r .[-1].description"), "mine\n");
}

#[test]
fn helm_4_keeps_its_getter_plugins_and_needs_no_home() {
    let app = App::without_plugin(Helm::Four, "");
    let config = "{platformCommand: [{command: '${HELM_PLUGIN_DIR}/get'}], protocolCommands: [{protocols: [vault], platformCommand: [{command: get}]}]}";
    let plugin = format!(
        "{{apiVersion: v1, type: getter/v1, name: vault, version: 1.0.0, runtime: subprocess, config: {{protocols: [vault]}}, runtimeConfig: {config}}}"
    );
    app.dir
        .write("helm/plugins/vault/plugin.yaml", plugin)
        .write("helm/plugins/vault/get", "#!/bin/sh\necho 'tag: \"3\"'\n");
    app.ok("chmod +x helm/plugins/vault/get");
    app.says(&format!("env -u HELM_CACHE_HOME HOME=/proc/none {}", app.rollout("-f vault://values")));
    app.service("web").reaches("3");
}

#[test]
fn helms_complaint_shows_no_value_of_a_live_secret() {
    let secret = |value: &str| {
        with(&json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "other"}, "data": {"ours": value}}))
    };
    let app = App::without_plugin(Helm::Three, "");
    app.says(&app.rollout(&format!("--set tag=1 -- {}", secret("b2s="))));
    app.ok(r#"kubectl patch secret other -p '{"data": {"theirs": "aHVudGVyMg=="}}'"#);
    let said = app.exits(2, &app.rollout(&format!("--set tag=2 -- {}", secret("not base64"))), "illegal base64");
    assert!(!said.contains("aHVudGVyMg"));
}
