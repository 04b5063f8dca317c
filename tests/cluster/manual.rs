//! The manual's commands, as they are written.

use std::process::Stdio;

use crate::app::App;
use crate::common::{Manifests, blocks, project_file};
use crate::load::{Load, wait_for};
use crate::shell::Helm;

crate::with_helm!(Four: the_tutorial, the_helmfile_recipe);

/// Makes `./chart` the test chart with an Ingress.
const COPY_CHART: &str =
    "[ -d chart ] || { cp -r testdata/chart/ chart; yq -i '.ingresses = [\"nginx\"]' chart/values.yaml; }";

impl App {
    /// The blocks of one language in one recipe, for this namespace.
    fn recipe(&self, title: &str, language: &str) -> Vec<String> {
        self.ok(COPY_CHART);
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
    for line in blocks("docs/tutorial.md", "text").concat().replace("1.28", "2").replace("1.29", "3").lines() {
        assert!(said.contains(line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':')), "{line}");
    }
}

#[test]
fn two_ci_jobs_promote_only_what_was_approved() {
    let app = App::without_plugin(Helm::Four, "");
    let commands = blocks("docs/ci.md", "sh").into_iter().map(|block| block.replace("shop", &app.namespace));
    let [account, login, first, second] = Vec::from_iter(commands).try_into().unwrap();
    app.ok(&format!("{COPY_CHART}; {account} echo $TOKEN >token"));
    let cluster =
        "SERVER=https://10.250.0.1:6443 CA_FILE=/run/cluster/certs/apiserver.crt; export KUBECONFIG=/dev/null";
    let job = |command: &str, tag: u32| {
        format!("TOKEN=$(cat token) IMAGE_TAG={tag} {cluster}\n{login}{} --pause 0s --drain 2s", command.trim_end())
    };
    app.says(&job(&first, 1));
    app.exits(0, &job(&first, 2), "stopped: busybox:2 has 10% of the traffic");
    app.says(&job(&first, 3));
    app.exits(2, &job(&second, 2), "the rollout of busybox:3 is unfinished");
    app.exits(0, &job(&second, 3), "going on with busybox:3 from 10%");
    app.ways("nginx")[0].reaches("3");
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
