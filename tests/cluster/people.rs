//! People use kubectl before a rollout, and in its middle.

use serde_json::json;

use crate::app::App;
use crate::commands::at;
use crate::load::{Load, Way, wait_for};
use crate::shell::Helm;

/// The test chart at tag 1, installed by plain Helm, under load.
pub fn running(helm: Helm, values: &str) -> (App, Way, Load) {
    let app = App::without_plugin(helm, &format!("--set route=true {values}"));
    app.plain("--set tag=1");
    let ways = app.ways("route");
    let load = Load::start(&ways, "1");
    (app, ways[0].clone(), load)
}

impl App {
    /// A quick rollout with the chart's own names.
    pub fn upgrade_to(&self, options: &str) -> String {
        self.rollout(&format!("--keep-names {options}"))
    }

    fn problems(&self) -> String {
        self.status()["problems"].to_string()
    }
}

#[test]
fn a_reset_route_is_reported_and_written_again() {
    let (app, way, load) = running(Helm::Three, "");
    let reset = r#"kubectl patch httproute web --type merge -p "{\"spec\": {\"rules\": [{\"backendRefs\": [{\"name\": \"web\", \"port\": 80}]}]}}""#;
    let rollout = app.upgrade_to(&format!("--set tag=2 --steps 50 {}", at(50, &format!("{reset}; sleep 20"))));
    app.exits(2, &rollout, "somebody has reset HTTPRoute/web, as the field manager kubectl-patch");
    app.says(&app.upgrade_to("--set tag=2 --stop-at 50"));
    app.ok(reset);
    assert!(app.problems().contains("HTTPRoute/web is not as the rollout has left it"));
    assert_eq!(app.status()["stacks"][0]["traffic"], 0.0);
    app.says("stackstamp promote web --stop-at 50");
    way.has_share("2", 50.0);

    // A crash counts although no command has seen it.
    load.answers();
    drop(load);
    // The container can take `kill` itself with it.
    app.ok("kubectl exec $(kubectl get pod -l component.deis.io/stack-version -o name) -- kill 1 || [ $? = 137 ]");
    wait_for("the restart", || app.problems().contains("has restarted 1 time").then_some(()));
    assert!(!app.status()["next"].as_str().unwrap().contains("promote"));
    app.exits(1, "stackstamp promote web", "has restarted 1 time");
    way.reaches("1");
}

#[test]
fn another_version_by_hand_ends_the_rollout_and_is_kept() {
    let (app, way, load) = running(Helm::Three, "");
    app.says(&app.upgrade_to("--set tag=2 --stop-at 50"));
    app.ok("kubectl set image deploy/web web=test.local/busybox:3 && kubectl set env deploy/web BEHAVIOUR=wrong && kubectl rollout status deploy/web");
    app.exits(2, "stackstamp promote web", "somebody has changed the pod template of Deployment/web");
    way.reaches("wrong");
    app.exits(2, "stackstamp promote web", "cannot be promoted");

    // Going back keeps the hotfix, and the canary gets what others have added.
    app.ok("kubectl set env deploy/web HOTFIX=yes && kubectl rollout status deploy/web");
    let has_it = at(0, "kubectl exec $ROLLOUT_PODS -- env | grep HOTFIX >seen; false");
    app.exits(1, &app.upgrade_to(&format!("--set tag=2 {has_it}")), "rolled back");
    way.reaches("wrong");
    app.says(&app.upgrade_to("--set tag=2"));
    assert_eq!([app.dir.read("seen"), app.ok("kubectl exec deploy/web -- env | grep HOTFIX")], ["HOTFIX=yes\n"; 2]);

    app.ok("kubectl rollout undo deploy/web && kubectl rollout status deploy/web");
    assert!(!app.says(&app.upgrade_to("--set tag=2")).contains("rolled out already"));
    way.reaches("2");
    app.exits(0, &app.upgrade_to("--set tag=2"), "rolled out already");
    load.saw(&["1", "2", "wrong"]);
}

#[test]
fn a_service_outside_the_release_and_a_stopped_worker_are_left_alone() {
    let (app, _, _load) = running(Helm::Four, "--set worker=true");
    app.ok("kubectl expose deploy/web --name outside --port 80 --target-port 8080; kubectl scale deploy/worker --replicas 0");
    let rollout = |options: &str| app.upgrade_to(&format!("--set tag=2,greeting=hi --stop-at 0 {options}"));
    app.exits(2, &rollout(""), "Service/outside is outside the release");
    let said = app.exits(0, &rollout("--allow outside-service"), "sends 50% of its requests to the canary");
    assert!(said.contains("is scaled to 0, and so is its canary"), "{said}");
    app.exits(0, "stackstamp status web", "Service/outside is outside the release, and sends 50%");
    app.says("stackstamp promote web");
    assert_eq!(app.live("services").get("Service/outside")["spec"]["selector"], json!({"app": "web"}));
    let scaled =
        app.ok("kubectl get events --field-selector reason=ScalingReplicaSet -o jsonpath='{..involvedObject.name}'");
    assert!(!scaled.contains("worker-"), "{scaled}");
    app.runs(&[("worker", 0)]);
}
