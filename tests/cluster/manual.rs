//! The manual's commands, as they are written.

use std::process::Stdio;

use crate::app::App;
use crate::common::{Manifests, blocks, project_file};
use crate::load::{Load, wait_for};
use crate::shell::Helm;

crate::with_both_helms!(the_helmfile_recipe);
crate::with_helm!(Four: the_tutorial);

impl App {
    /// The blocks of one language in one recipe, for this namespace. `./chart` is the test chart with an Ingress.
    fn recipe(&self, title: &str, language: &str) -> Vec<String> {
        self.ok("[ -d chart ] || { cp -r testdata/chart/ chart; yq -i '.ingresses = [\"nginx\"]' chart/values.yaml; }");
        let page = project_file("docs/recipes.md");
        let section = page.split("\n## ").find(|section| section.starts_with(title)).unwrap();
        let own = blocks("docs/recipes.md", language).into_iter().filter(|block| section.contains(block));
        own.map(|block| block.replace("shop", &self.namespace)).collect()
    }
}

fn the_tutorial(helm: Helm) {
    let app = App::without_plugin(helm, "");
    let mut commands = blocks("docs/tutorial.md", "sh");
    commands[0] = "IMAGE=test.local/nginx ONE=1 TWO=2 THREE=3 CLASS=nginx\n".into();
    let said = app.says(&commands.concat().replace("shop", &app.namespace)).replace(&app.namespace, "shop");
    for line in blocks("docs/tutorial.md", "text").concat().lines() {
        assert!(said.contains(line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':')), "{line}");
    }
}

#[test]
fn the_recipe_for_a_ci_job() {
    let app = App::without_plugin(Helm::Four, "");
    let [account, job] = app.recipe("A CI job", "sh").try_into().unwrap();
    let cluster =
        "SERVER=https://10.250.0.1:6443 CA_FILE=/run/cluster/certs/apiserver.crt; export KUBECONFIG=/dev/null";
    app.says(&format!(
        "{account}{cluster}\nfor IMAGE_TAG in 1 2; do {} done",
        job.replace("--replace", "--replace --pause 0s --drain 2s")
    ));
    app.ways("nginx")[0].reaches("2");
}

fn the_helmfile_recipe(helm: Helm) {
    let app = App::new(helm, "");
    app.dir.write("helmfile.yaml", &app.recipe("helmfile", "yaml")[0]);
    app.ok("ln -s $HELMFILE bin/helmfile");
    let (commands, ways) = (app.recipe("helmfile", "sh").concat(), app.ways("nginx"));
    let [install, add, split, switch] = Vec::from_iter(commands.lines()).try_into().unwrap();
    app.ok(install);
    let load = Load::start(&ways, "1.0");
    app.ok(add);
    app.runs(&[("web-v2", 1)]);
    load.saw(&["1.0"]);
    app.ok(split);
    ways[0].has_share("2.0", 10.0);
    app.ok(switch);
    ways[0].reaches("2.0");
    load.answers();
}

#[test]
fn the_recipe_for_argo_cd() {
    let app = App::without_plugin(Helm::Three, "");
    app.dir.write("plugin.yaml", &app.recipe("Argo CD", "yaml")[0]);
    let render = app.ok(r#"cd chart; export ARGOCD_APP_NAME=team_web ARGOCD_APP_NAMESPACE=$NS KUBE_VERSION=1.34.0 KUBE_API_VERSIONS=v1,example.com/v1
        echo '{apiVersion: v1, kind: ConfigMap, metadata: {name: "{{ .Release.Name }}-{{ .Capabilities.APIVersions.Has "example.com/v1" }}"}}' >templates/seen.yaml
        run() { eval "$(yq -o json ../plugin.yaml | jq -r ".spec.$1 | .command + (.args // []) | @sh")"; }
        run init >&2; run generate"#);
    assert_eq!(
        Manifests::parse(&render).get("ConfigMap/web-true")["metadata"]["annotations"]["component.deis.io/version"],
        "1.0"
    );
}

#[test]
fn the_recipe_for_flux() {
    let app = App::without_plugin(Helm::Three, "");
    let [install, add, switch] = app.recipe("Flux", "sh").try_into().unwrap();
    let functions: String = install.split_inclusive('\n').take(2).collect();
    let commit =
        |commands: &str| app.ok(&format!("{functions}{commands}git show HEAD:deploy/web.yaml | kubectl apply -f -"));
    app.ok("git init -q && git config user.name test && git config user.email test@example.com");
    commit(&install);
    let ways = app.ways("nginx");
    let load = Load::start(&ways, "1.0");
    commit(&add);
    app.runs(&[("web-v2", 1)]);
    load.saw(&["1.0"]);
    commit(&switch);
    ways[0].reaches("2.0");
    load.answers();
}

#[test]
fn the_check_that_asks_prometheus() {
    let app = App::shop(Helm::Three, "--set worker=false");
    app.says(&app.rollout(""));
    let relabel = |from: &str, to: &str| format!("{{source_labels: [__meta_kubernetes_{from}], target_label: {to}}}");
    let config = format!(
        "scrape_configs: [{{job_name: api, scrape_interval: 1s, metrics_path: /cgi-bin/metrics, relabel_configs: [{}, {}],
            kubernetes_sd_configs: [{{role: pod, kubeconfig_file: kubeconfig, namespaces: {{names: [{}]}}, selectors: [{{role: pod, label: app=api}}]}}]}}]",
        relabel("namespace", "namespace"), relabel("pod_name", "pod"), app.namespace
    );
    app.dir.write("prometheus.yml", config).write("check", &blocks("docs/checks.md", "bash")[0]);
    let mut command = app.dir.command("prometheus");
    let mut prometheus = command.arg("--web.listen-address=127.0.0.1:9090").stderr(Stdio::null()).spawn().unwrap();
    let _load = Load::start(&app.ways("route"), "1 1");
    // Prometheus takes some seconds to find a new pod, and needs two samples for a rate.
    let is_known = r#"curl -sg "$PROMETHEUS/api/v1/query?query=rate(http_request_duration_seconds_count{pod=~\"$ROLLOUT_PODS\"}[1m])>0" | grep -q value"#;
    let check = format!("--check '[ $ROLLOUT_WEIGHT = 0 ] || until {is_known}; do sleep 0.5; done; sh check'");
    let rollout = |values: &str| {
        format!("PROMETHEUS=http://127.0.0.1:9090 {}", app.rollout(&format!("--set {values} --steps 50 {check}")))
    };
    wait_for("Prometheus", || (app.run("curl -fs 127.0.0.1:9090/-/ready").code == Some(0)).then_some(()));
    app.exits(1, &rollout("tag=2,api.slow=true"), "the check failed at 50%");
    app.says(&rollout("tag=3"));
    prometheus.kill().and_then(|()| prometheus.wait()).unwrap();
}
