//! The shortest commands, which must be the safe ones.

use crate::app::App;
use crate::bad_days::with;
use crate::commands::{QUICK, at};
use crate::load::Load;
use crate::shell::Helm;

#[test]
fn a_rollout_with_no_flags_loses_no_request_and_leaves_a_release_for_plain_helm() {
    let app = App::without_plugin(Helm::Four, "");
    app.ok("helm create web && yq -i '.image.repository = \"test.local/nginx\" | .image.tag = \"1\"' web/values.yaml
        helm install web ./web --wait");
    let way = app.service("web");
    let load = Load::start(std::slice::from_ref(&way), "1");
    let said = app.says("stackstamp rollout web ./web --set-string image.tag=2");
    assert!(!said.contains("ServiceAccount") && !said.contains("warning"), "{said}");
    load.saw(&["1", "2"]);
    let pods = app.pods("pod-template-hash");
    app.ok("helm upgrade web ./web --set-string image.tag=2 --wait");
    assert_eq!((app.live("deployments").ids(""), app.pods("pod-template-hash")), (vec!["Deployment/web".into()], pods));
    load.saw(&["2"]);
}

#[test]
fn the_program_can_be_upgraded_while_it_runs() {
    let app = App::without_plugin(Helm::Three, "");
    app.plain("--set tag=1");
    app.ok("cp --remove-destination $(realpath bin/stackstamp) bin/stackstamp");
    app.says(&app.upgrade_to(&format!("--set tag=2 {}", at(0, "cp bin/stackstamp new; mv new bin/stackstamp"))));
    app.service("web").reaches("2");
}

#[test]
fn a_data_store_keeps_its_pod() {
    let container =
        serde_json::json!({"name": "db", "image": "test.local/busybox:1", "ports": [{"containerPort": 6379}]});
    let pod = serde_json::json!({"terminationGracePeriodSeconds": 1, "containers": [container]});
    let template = serde_json::json!({"metadata": {"labels": {"app": "db"}}, "spec": pod});
    let spec = serde_json::json!({"selector": {"matchLabels": {"app": "db"}}, "template": template});
    let store = with(
        &serde_json::json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "db"}, "spec": spec}),
    );
    for first in ["", "--versioned Deployment/db"] {
        let app = App::without_plugin(Helm::Three, "");
        let rollout = |options: &str| app.rollout(&format!("{options} -- {store}"));
        app.says(&rollout(&format!("--set tag=1 {first}")));
        let pods = app.pods("app=db");
        for command in [rollout("--set tag=2"), rollout("--set tag=3"), "stackstamp rollback web".into()] {
            app.says(&command);
            assert_eq!(app.pods("app=db"), pods);
        }
    }
}

#[test]
fn promote_does_not_drop_a_check_and_a_failure_names_the_image() {
    let app = App::without_plugin(Helm::Three, "");
    app.says(&app.rollout("--set tag=1 --keep-names"));
    app.exits(1, &app.rollout("--set-string tag=no-such-tag"), "test.local/busybox:no-such-tag");
    app.says(&app.rollout(&format!("--set tag=2 --stop-at 0 {}", at(100, "false"))));
    app.exits(2, "stackstamp promote web", "--check true");
    app.says("stackstamp promote web --check true");
}

#[test]
fn rollback_leaves_alone_what_no_stream_has_named() {
    let app = App::without_plugin(Helm::Three, "");
    let render = |tag: u32, secrets: &str| {
        let volumes = secrets.split(' ').map(|name| format!("{{name: {name}, secret: {{secretName: {name}}}}}"));
        let volumes = volumes.collect::<Vec<_>>().join(",");
        format!(
            "helm template web testdata/chart --no-hooks --set tag={tag} -f <(echo 'pod: {{volumes: [{volumes}]}}')"
        )
    };
    app.ok(&format!(
        "for name in db by-hand; do kubectl create secret generic $name --from-literal password=old; done
        {} | kubectl apply -f -; kubectl rollout status deployment web",
        render(1, "db")
    ));
    app.says(&format!("{} | stackstamp rollout web --manifests - {QUICK}", render(2, "db by-hand")));
    app.ok(r#"kubectl patch secret db -p '{"stringData": {"password": "new"}}'"#);
    app.says("stackstamp rollback web");
    app.service("web").reaches("1");
    assert_eq!(
        app.ok("kubectl get secret db by-hand -o json | jq -r '.items[].data.password | @base64d'"),
        "new\nold\n"
    );
}
