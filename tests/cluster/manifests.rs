//! `--manifests`, with kubectl as the owner.

use crate::app::App;
use crate::commands::{FAILS_AT_50, RECORD};
use crate::load::Load;
use crate::shell::Helm;

const ROLLOUT: &str = "kustomize build prod | stackstamp rollout web --manifests - --pause 0s --drain 2s";

/// Writes a kustomization of the test chart, whose ConfigMap has a hash in its name.
fn write(app: &App, tag: u32, flags: &str) {
    app.ok(&format!(
        "mkdir -p prod; helm template web testdata/chart --no-hooks --set route=true,hpa=false,tag={tag} {flags} |
            yq 'select(.kind != \"ConfigMap\")' >prod/web.yaml"
    ));
    let generator = format!("configMapGenerator: [{{name: web, literals: [greeting=hello-{tag}]}}]");
    app.dir.write(
        "prod/kustomization.yaml",
        format!("resources: [web.yaml]\nlabels: [{{pairs: {{set: web}}}}]\n{generator}\n"),
    );
}

fn rollouts_follow_a_plain_apply(flags: &str) {
    let app = App::without_plugin(Helm::Three, "");
    let apply = || app.ok(&format!("kustomize build prod | kubectl apply {flags} -f -"));
    let elsewhere = |command: &str| app.says(&format!("cd $(mktemp -d -p .); stackstamp {command} web"));
    write(&app, 1, "");
    apply();
    let ways = app.ways("route");
    let (load, pods) = (Load::start(&ways, "1"), app.pods("app"));

    write(&app, 2, "--set deployment.revisionHistoryLimit=4");
    let objects = app.objects();
    app.exits(1, &format!("{ROLLOUT} {FAILS_AT_50} -- {flags}"), "rolled back");
    assert_eq!(
        (app.pods("app"), Vec::from_iter(app.objects().into_iter().filter(|id| id != RECORD))),
        (pods, objects.clone())
    );

    // kubectl refuses this way to prune beside --server-side.
    let prune = "--prune -l set=web --prune-allowlist core/v1/ConfigMap --prune-allowlist apps/v1/Deployment";
    let prunes = flags.is_empty();
    app.says(&format!("{ROLLOUT} --stop-at 20 -- {}", if prunes { prune } else { flags }));
    assert!(elsewhere("status").contains("has 20% of the traffic"));
    ways[0].has_share("2", 20.0);
    elsewhere("promote");
    ways[0].reaches("2");
    let gone: Vec<&String> = objects.iter().filter(|id| !app.objects().contains(id)).collect();
    assert!(gone.len() == usize::from(prunes) && gone.iter().all(|id| id.starts_with("ConfigMap/web-")), "{gone:?}");
    assert_eq!(app.objects().len() + gone.len(), objects.len() + 2, "the record and a ConfigMap are new");

    let pods = app.pods("app");
    write(&app, 2, "");
    apply();
    assert_eq!(app.pods("app"), pods);
    assert_eq!(app.live("deployments").0[0]["spec"]["revisionHistoryLimit"], 10, "the field is back at its default");

    elsewhere("rollback");
    ways[0].reaches("1");
    assert_eq!(app.ok("kubectl exec deploy/web -- sh -c 'echo $greeting'"), "hello-1\n");
    load.saw(&["1", "2"]);
}

#[test]
fn client_side() {
    rollouts_follow_a_plain_apply("");
}

#[test]
fn server_side() {
    rollouts_follow_a_plain_apply("--server-side");
}

#[test]
fn a_first_install_and_mistakes() {
    let app = App::without_plugin(Helm::Three, "");
    write(&app, 1, "");
    for (command, cause) in [
        (format!("{ROLLOUT} testdata/chart"), "takes the place of the chart"),
        (format!("{ROLLOUT} --set tag=2"), "are Helm's"),
        (format!("{ROLLOUT} -- --reuse-values"), "cannot be used with --manifests"),
        ("stackstamp rollout web --manifests - </dev/null".into(), "no objects"),
        ("PATH=$PWD/bin stackstamp rollout web --manifests prod/web.yaml".into(), "cannot run kubectl"),
    ] {
        app.exits(2, &command, cause);
    }
    assert_eq!(app.objects(), [""; 0]);
    app.says(ROLLOUT);
    app.ways("route")[0].reaches("1");
}
