//! Releases as earlier versions of stackstamp left them in a cluster, with Helm's revisions and the record.

use crate::app::App;
use crate::load::{Load, Way, wait_for};
use crate::shell::Helm;

/// Restores a release, in which tag 2 follows tag 1, and runs each command. Then the given tag has to answer.
fn goes_on(release: &str, state: &str, commands: &[(&str, &str)]) {
    let app = App::without_plugin(Helm::Three, "");
    let namespace = format!("stored-{}-{state}", release.replace('.', "-"));
    app.ok(&format!(
        "kubectl create namespace {namespace}
        kubectl config set-context --current --namespace {namespace}
        kubectl create --field-manager helm -f testdata/stored/{release}-stacks/cluster-{state}.yaml
        kubectl wait deployment --all --for condition=available --timeout 2m"
    ));
    let way = Way::host(format!("route.{namespace}.test"));
    wait_for("both versions", || (0..40).all(|_| way.get().is_ok()).then_some(()));
    let (load, status) = (Load::at_once(std::slice::from_ref(&way)), app.status());
    assert_eq!(status["rollout"], if state == "finished" { "finished" } else { "running" });
    assert!(
        ["stack", "version", "traffic", "ready", "wanted", "problem"]
            .iter()
            .all(|field| status["stacks"][0].get(field).is_some())
    );
    for (command, tag) in commands {
        app.says(&format!("stackstamp {command} --drain 2s"));
        way.reaches(tag);
        app.assert_no_drift();
    }
    load.answers();
    app.ok(&format!("kubectl delete namespace {namespace}"));
}

const PROMOTE: (&str, &str) = ("promote web --pause 0s", "2");
const ROLLBACK: (&str, &str) = ("rollback web", "1");

#[test]
fn rollouts_of_0_2_go_on() {
    goes_on("0.2.0", "stopped", &[PROMOTE, ROLLBACK]);
    goes_on("0.2.0", "killed", &[ROLLBACK]);
    goes_on("0.2.0", "finished", &[ROLLBACK]);
}

#[test]
fn rollouts_of_0_3_go_on() {
    for state in ["stopped", "pinned"] {
        goes_on("0.3.0", state, &[ROLLBACK]);
        goes_on("0.3.0", state, &[PROMOTE, ROLLBACK]);
    }
}

#[test]
fn rollouts_of_0_4_go_on() {
    goes_on("0.4.0", "stopped", &[PROMOTE, ROLLBACK]);
}
