//! A rollout ends as plain Helm would, in one revision, and loses no request on the way.

use std::thread;

use serde_json::json;

use crate::app::App;
use crate::bad_days::{job, with};
use crate::commands::at;
use crate::load::Load;
use crate::people::running;
use crate::shell::Helm;

crate::with_both_helms!(a_rollout_is_one_revision);

fn a_rollout_is_one_revision(helm: Helm) {
    let (app, way, load) = running(helm, "--set abrupt=true");
    let release = || app.ok("helm get manifest web; helm get values web --all");
    let before = release();
    app.exits(1, &app.upgrade_to("--set tag=3 --check false"), "rolled back");
    assert_eq!(release(), before);

    // The user's own post-renderer adds a ConfigMap, whose last bytes have to stay.
    let texts = "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: texts}\ndata:\n  braces: '{{ <no value> }}'\n  kept: |+\n    a\n\n";
    app.dir
        .write("helm/plugins/add/texts", texts)
        .write("helm/plugins/add/run", "#!/bin/sh\ncat - $(dirname $0)/texts\n");
    let plugin = "{apiVersion: v1, type: postrenderer/v1, name: add, version: 1.0.0, runtime: subprocess, runtimeConfig: {platformCommand: [{command: '${HELM_PLUGIN_DIR}/run'}]}}";
    app.ok("chmod +x helm/plugins/add/run");
    if helm == Helm::Four {
        app.dir.write("helm/plugins/add/plugin.yaml", plugin);
    }
    let renderer = if helm == Helm::Four { "add" } else { "helm/plugins/add/run" };
    let mut hook = job("after", "echo $greeting", json!({"helm.sh/hook": "post-upgrade"}), None);
    hook["spec"]["template"]["spec"]["containers"][0]["envFrom"] = json!([{"configMapRef": {"name": "web"}}]);
    let flags = format!("--set tag=2,greeting=new --post-renderer {renderer} {}", with(&hook));
    app.says(&app.upgrade_to(&format!("{} -- --wait {flags}", at(100, "! kubectl get job after"))));
    assert_eq!(app.ok("kubectl logs job/after"), "new\n");
    assert_eq!(
        app.ok("helm history web -o json | jq -r '.[] | \"\\(.status) \\(.description)\"' | cut -d: -f1"),
        "superseded Install complete\nsuperseded busybox 1 to 3 was undone\ndeployed busybox 1 to 2\n"
    );
    load.saw(&["1", "2"]);
    drop(load);

    let state = || (app.pods("app"), app.live("configmaps").get("ConfigMap/texts")["data"].clone());
    let after = state();
    app.plain(&flags);
    assert_eq!(state(), after);
    app.ok("helm rollback web 2 --wait");
    assert_eq!(release(), before);
    way.reaches("1");
}

#[test]
fn requests_of_twenty_seconds_are_not_cut() {
    let script = r#"mkdir /tmp/cgi-bin; printf '#!/bin/sh\nsleep 20; echo; echo done' >/tmp/cgi-bin/slow; chmod +x /tmp/cgi-bin/slow"#;
    let app = App::without_plugin(Helm::Four, "--set route=true,abrupt=true -f slow.json");
    app.dir.write(
        "slow.json",
        json!({"container": {"lifecycle": {"postStart": {"exec": {"command": ["sh", "-c", script]}}}}}).to_string(),
    );
    app.plain("--set tag=1");
    let ways = app.ways("route");
    let load = Load::start(&ways, "1");
    thread::scope(|scope| {
        let rollout = scope.spawn(|| {
            app.says(&format!("stackstamp rollout web testdata/chart {} --set tag=2 --pause 0s", app.values))
        });
        let mut requests = Vec::new();
        while !rollout.is_finished() && requests.len() < 300 {
            requests.push(scope.spawn(|| ways[0].at("/cgi-bin/slow").get()));
            thread::sleep(std::time::Duration::from_secs(1));
        }
        requests.into_iter().for_each(|request| assert_eq!(request.join().unwrap().as_deref(), Ok("done")));
        assert!(rollout.join().unwrap().contains("draining Deployment/web (0:09)"));
    });
    load.saw(&["1", "2"]);
}

#[test]
fn rollback_gives_each_old_pod_its_share_when_it_is_ready() {
    let app = App::without_plugin(Helm::Three, "--set route=true,replicas=4,hpa=false,deployment.minReadySeconds=3");
    app.says(&app.rollout("--set tag=1 --stack v1"));
    let load = Load::start(&app.ways("route"), "1");
    app.says(&app.rollout("--set tag=2 --stack v2"));
    app.runs(&[("web-v1", 1)]);
    app.exits(0, "stackstamp rollback web", "v1 (busybox:1) has 25% of the traffic");
    app.says(&app.rollout("--set tag=2 --stack v2"));
    app.runs(&[("web-v1", 1)]);
    let said = app.says("stackstamp rollback web --now");
    assert!(said.find("has 100%") < said.find("waiting for") && !said.contains("25%"));
    load.saw(&["1", "2"]);
}
