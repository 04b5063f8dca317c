//! Telling a bad version from a good one: logs, checks, and calls that stay in the stack.

use serde_json::json;

use crate::app::App;
use crate::bad_days::{job, with};
use crate::commands::{FAILS_AT_50, at};
use crate::load::Load;
use crate::shell::Helm;

#[test]
fn each_failure_ends_with_its_own_cause() {
    let app = App::without_plugin(Helm::Four, "--set route=true --restarts 1");
    app.says(&app.rollout("--set tag=1"));
    let init = json!([{"name": "init", "image": "test.local/busybox:1", "args": ["sh", "-c", r"printf \\033[31m; echo no schema; false"]}]);
    let secret = json!([{"secretRef": {"name": "missing"}}]);
    let hook = json!({"helm.sh/hook": "pre-upgrade"});
    for (options, cause) in [
        ("--set behaviour=crashes".to_owned(), "no way in with (hidden)"),
        (format!("-- --set-json 'pod.initContainers={init}'"), "no schema"),
        (
            format!(
                "--timeout 6s -- --set-json 'pod.initContainers=[{{\"name\":\"init\",\"image\":\"test.local/busybox:1\",\"envFrom\":{secret}}}]'"
            ),
            "secret \"missing\" not found",
        ),
        ("--timeout 4s --set pod.nodeSelector.disk=none".into(), "didn't match Pod's node affinity/selector"),
        (format!("-- {}", with(&job("plain", "echo no table; false", json!({}), None))), "  no table"),
        (format!("-- {}", with(&job("hook", "echo no column; false", hook, None))), "  no column"),
    ] {
        let said = app.exits(1, &app.rollout(&format!("--set tag=2 {options}")), cause);
        assert!(!said.contains("not-so-secret") && !said.contains('\x1b'));
    }
    assert!(!app.exits(1, &app.rollout("--set tag=2,behaviour=crashes --logs 0"), "exit code 3").contains("no way in"));
}

#[test]
fn a_check_reaches_the_new_pods_from_where_only_the_api_server_can_be_reached() {
    let app = App::shop(Helm::Three, "--set way=nginx");
    app.add_account();
    app.says(&app.rollout(""));
    let pod = app.ok("kubectl get pod -l app=api -o jsonpath={..podIP}");
    let check =
        at(0, &format!("curl -fsS $ROLLOUT_URL/ >front; curl -fsS $ROLLOUT_URL_API/ >api; ! curl -sm 2 {pod}:8080"));
    // A network namespace with one link to the node, and no route beyond it.
    let rollout = app
        .rollout(&format!("--set tag=2 {check} -- --kube-apiserver https://10.251.0.1:6443 --kube-token $(cat token)"));
    app.ok("ip netns add $NS && ip link add runner type veth peer name eth0 netns $NS
        ip address add 10.251.0.1/30 dev runner && ip link set runner up
        ip -n $NS address add 10.251.0.2/30 dev eth0 && ip -n $NS link set eth0 up && ip -n $NS link set lo up");
    app.says(&format!("ip netns exec $NS {rollout} --kube-insecure-skip-tls-verify"));
    assert_eq!([app.dir.read("front"), app.dir.read("api")], ["2 1\n", " 2\n"]);
}

fn calls_stay_inside_the_stack(helm: Helm, values: &str) {
    let app = App::shop(helm, &format!("--set api.strict=true,worker=false --isolate {values}"));
    app.says(&app.rollout(""));
    let ways = app.ways("route");
    let load = Load::start(&ways, "1 1");
    app.held(&app.rollout("--set tag=2 --steps 30"), |weight| match weight {
        30 => ways[0].has_share("2 2", 30.0),
        _ => drop(load.answers()),
    });
    ways[0].reaches("2 2");
    app.exits(1, &app.rollout(&format!("--set tag=3 --pause 2s {FAILS_AT_50}")), "rolled back");
    app.says("stackstamp rollback web --to previous");
    ways[0].reaches("1 1");
    // A mixed pair would have failed.
    load.saw(&["1 1", "2 2", "3 3"]);
    app.assert_no_drift();
}

#[test]
fn isolated_stacks_with_the_name_in_a_variable() {
    calls_stay_inside_the_stack(Helm::Three, "--set frontend.kind=busybox");
}

#[test]
fn isolated_stacks_with_the_name_in_a_file() {
    calls_stay_inside_the_stack(Helm::Four, "");
}

#[test]
fn isolation_with_kept_names_and_the_name_in_a_variable() {
    calls_stay_inside_the_stack(Helm::Four, "--set frontend.kind=busybox --keep-names");
}

#[test]
fn isolation_with_kept_names_and_the_name_in_a_file() {
    calls_stay_inside_the_stack(Helm::Three, "--keep-names");
}
