//! Each way to name a cluster and to log in to it, with no more rights than the `edit` role has.

use crate::app::App;
use crate::commands::{QUICK, at};
use crate::common::project_file;
use crate::load::wait_for;
use crate::shell::Helm;

crate::with_both_helms!(a_kubeconfig_is_read_as_helm_reads_it);
crate::with_helm!(Four: every_way_to_log_in_works);

impl App {
    /// Makes the service account `ci`, with the `edit` role, and the file `token`.
    pub fn add_account(&self) {
        self.ok("kubectl create serviceaccount ci && kubectl create token ci >token
            kubectl create rolebinding ci --clusterrole edit --serviceaccount $NS:ci --user $NS --group $NS");
        wait_for("the role", || (self.run("kubectl auth can-i create secrets --as $NS").code == Some(0)).then_some(()));
    }
}

fn every_way_to_log_in_works(helm: Helm) {
    let app = App::without_plugin(helm, "--set ingresses={nginx}");
    app.add_account();
    // The current context of `users` leads nowhere, so a flag that is lost cannot go unseen.
    app.ok(r#"openssl req -new -newkey rsa:2048 -nodes -keyout user.key -subj /CN=$NS 2>/dev/null |
            openssl x509 -req -CA /run/cluster/clients.crt -CAkey /run/cluster/accounts.key -set_serial 2 -out user.crt
        printf '#!/bin/sh\necho %s\n' "'$(jq -cR '{apiVersion: "client.authentication.k8s.io/v1", kind: "ExecCredential", status: {token: .}}' token)'" >bin/login
        chmod +x bin/login; cp kubeconfig users; export KUBECONFIG=users
        kubectl config set-credentials token --token "$(cat token)"
        kubectl config set-credentials certificate --client-certificate user.crt --client-key user.key
        kubectl config set-credentials exec --exec-command $PWD/bin/login --exec-api-version client.authentication.k8s.io/v1 --exec-interactive-mode Never
        for user in token certificate exec; do kubectl config set-context $user --cluster local --user $user --namespace $NS; done
        kubectl config set-cluster nowhere --server https://127.0.0.1:1
        kubectl config set-context nowhere --cluster nowhere --namespace $NS && kubectl config use-context nowhere"#);
    let (server, authority) = ("https://127.0.0.1:6443", "/run/cluster/certs/apiserver.crt");
    let ways = [
        (String::new(), "--kube-context token".to_owned()),
        (String::new(), "--kube-context certificate".into()),
        ("HELM_KUBECONTEXT=exec".into(), String::new()),
        (String::new(), "--kubeconfig kubeconfig -- --kube-as-user somebody --kube-as-group $NS".into()),
        (
            String::new(),
            format!(
                "-- --kube-apiserver {server} --kube-token $(cat token) --kube-ca-file {authority} --kube-tls-server-name localhost"
            ),
        ),
        (
            format!("HELM_KUBEAPISERVER={server} HELM_KUBETOKEN=$(cat token) HELM_KUBEINSECURE_SKIP_TLS_VERIFY=true"),
            String::new(),
        ),
    ];
    for (number, (variables, flags)) in ways.iter().enumerate() {
        // Only the second is a canary. The others change the number of pods that a stack may have, which is quick.
        let rollout =
            app.rollout(&format!("--set tag={},replicas={} --steps 50 {flags}", number.min(1) + 1, number % 2 + 1));
        app.exits(0, &format!("KUBECONFIG=users {variables} {rollout}"), "done");
    }
    app.exits(2, "stackstamp status web -- --kube-as-user somebody", "forbidden");
    app.exits(2, "HELM_KUBEASUSER=somebody stackstamp status web", "forbidden");
    assert_eq!(app.status()["revision"], 6);
}

/// What the API server says of a request by somebody without rights: who has asked, and in which namespace.
fn arrival(said: &str) -> Option<(String, String)> {
    let quoted = |after: &str| Some(said.split_once(after)?.1.split('"').next()?.to_owned());
    quoted("User \"").zip(quoted("in the namespace \""))
}

/// The users a and b have no rights, so each refusal names them. Only the cluster `here` answers.
fn a_kubeconfig_is_read_as_helm_reads_it(helm: Helm) {
    let app = App::without_plugin(helm, "");
    app.ok(r#"for user in a b pod; do kubectl create serviceaccount $user; kubectl create token $user >$user.token; done
        printf '#!/bin/sh\necho %s\n' "'$(jq -cR '{apiVersion: "client.authentication.k8s.io/v1beta1", kind: "ExecCredential", status: {token: .}}' b.token)'" >login
        chmod +x login; mkdir account; cp pod.token account/token; printf of-pod >account/namespace
        cp /run/cluster/certs/apiserver.crt account/ca.crt"#);
    let token = |user: &str| app.dir.read(&format!("{user}.token")).trim().to_owned();
    let (a, b) = (token("a"), token("b"));
    let config = |user: &str, cluster: &str| {
        format!(
            "{{apiVersion: v1, kind: Config, current-context: one,
            clusters: [{{name: here, cluster: {{server: 'https://127.0.0.1:6443', insecure-skip-tls-verify: true, {cluster}}}}}],
            users: [{{name: u, user: {{{user}}}}}, {{name: b, user: {{token: {b}}}}}],
            contexts: [{{name: one, context: {{cluster: here, user: u, namespace: one}}}}, {{name: two, context: {{cluster: here, user: b}}}},
                {{name: bare, context: {{namespace: bare}}}}]}}"
        )
    };
    let as_a = config(&format!("token: {a}"), "");
    let exec = "exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: ./login}";
    let in_pod = "KUBERNETES_SERVICE_HOST=10.250.0.1 KUBERNETES_SERVICE_PORT=6443";
    app.dir.write("first", "{apiVersion: v1, kind: Config, current-context: '', users: null}");
    for (config, variables, flags, expected) in [
        (as_a.clone(), "", "", Some(("a", "one"))),
        (as_a.clone(), "HELM_KUBECONTEXT=two", "", Some(("b", "default"))),
        (as_a.clone(), "HELM_KUBECONTEXT=two", "--kube-context ''", Some(("a", "one"))),
        (as_a.clone(), "HELM_KUBETOKEN=$(cat b.token) HELM_NAMESPACE=set", "", Some(("b", "set"))),
        (as_a.clone(), "HELM_KUBETOKEN=$(cat b.token)", "--kube-token ''", Some(("a", "one"))),
        (as_a.clone(), "KUBECONFIG=first:missing:config", "", Some(("a", "one"))),
        (as_a.clone(), &format!("{in_pod} KUBECONFIG=first:config"), "", Some(("a", "one"))),
        (as_a.clone(), in_pod, "--kube-context two", Some(("b", "of-pod"))),
        (as_a.clone(), in_pod, "--kube-context bare", Some(("pod", "bare"))),
        (as_a.clone(), &format!("{in_pod} KUBECONFIG=first"), "", Some(("pod", "of-pod"))),
        (as_a.clone(), "", "--kube-context missing", None),
        (as_a.replace("https://", ""), "", "", None),
        (config(&format!("token: {a}, tokenFile: b.token"), ""), "", "", Some(("b", "one"))),
        (config("tokenFile: b.token", ""), "", "--kube-token $(cat a.token)", Some(("b", "one"))),
        (config(&format!("token: '', {exec}"), ""), "", "", Some(("b", "one"))),
        (config(exec, ""), "", "--kube-token $(cat a.token)", Some(("a", "one"))),
        (config(&format!("token: {a}, client-certificate-data: '', username: ''"), ""), "", "", Some(("a", "one"))),
        (config(&format!("token: {a}"), "tls-server-name: '', proxy-url: ''"), "", "", Some(("a", "one"))),
    ] {
        app.dir.write("config", config);
        let expected =
            expected.map(|(user, at)| (format!("system:serviceaccount:{}:{user}", app.namespace), at.into()));
        for command in ["helm status web", "stackstamp status web --"] {
            app.dir.write("case", format!("KUBECONFIG=config {variables} {command} {flags}"));
            let said = app.fails(
                "unshare --mount sh -c 'folder=/var/run/secrets/kubernetes.io/serviceaccount
                mkdir -p $folder && mount --bind account $folder && bash case'",
            );
            assert_eq!(arrival(&said), expected, "{variables} {command} {flags}: {said}");
        }
    }
}

#[test]
fn a_rollout_stays_with_its_cluster_and_its_user() {
    let app = App::without_plugin(Helm::Four, "");
    let switch = "--check 'kubectl config set-cluster local --server https://127.0.0.1:1 --kubeconfig own'";
    app.says(&app.rollout("--set tag=1"));
    app.says(&format!("cp kubeconfig own; KUBECONFIG=own {}", app.rollout(&format!("--set tag=2 {switch}"))));
    let manifests = "{apiVersion: v1, kind: ConfigMap, metadata: {name: plain}}";
    let rollout = format!("KUBECONFIG=own stackstamp rollout plain --manifests - <<<'{manifests}'");
    app.ok("real=$(command -v kubectl); cp kubeconfig own; printf '#!/bin/sh\\n%s\\nexec %s \"$@\"\\n' \
        \"$real config set-cluster local --server https://127.0.0.1:1 --kubeconfig $PWD/own\" $real >switch; chmod +x switch");
    app.says(&format!("mv switch bin/kubectl; {rollout}; rm bin/kubectl; kubectl get configmap plain"));
    app.service("web").reaches("2");
}

#[test]
fn credentials_are_renewed_and_never_shown() {
    let app = App::without_plugin(Helm::Three, "");
    app.add_account();
    app.says(&app.rollout("--set tag=1"));
    app.dir.write("bin/login", r#"#!/bin/sh
        printf %s "{\"apiVersion\": \"client.authentication.k8s.io/v1beta1\", \"kind\": \"ExecCredential\", \"status\": $(sh credentials)}"
        [ ! -e broken ]"#);
    app.ok("chmod +x bin/login; cp kubeconfig users; kubectl create secret generic first; export KUBECONFIG=users
        kubectl config set-credentials plugin --exec-command $PWD/bin/login --exec-api-version client.authentication.k8s.io/v1beta1
        kubectl config set-context --current --user plugin");
    let rollout = |tag: u32, options: &str| app.rollout(&format!("--set tag={tag} --kubeconfig users {options}"));

    // The API server remembers a token for 10 s after it is revoked.
    app.dir.write("credentials", "jq -cR '{token: .}' bound");
    app.ok("kubectl create token ci --bound-object-kind Secret --bound-object-name first >bound");
    let revoke = "kubectl delete secret first; old=$(cat bound); cp token bound; while kubectl get pods --token $old; do sleep 1; done";
    app.says(&rollout(2, &at(0, revoke)));

    let expiring = r#"jq -cR '{token: ., expirationTimestamp: (now + 61 | todate)}' token"#;
    app.dir.write("credentials", expiring);
    let said =
        app.exits(2, &rollout(3, &format!("--timeout 8s {}", at(0, "touch broken; sleep 2"))), "exec plugin fails");
    assert!(!said.contains(&app.dir.read("token")[..60]));

    // Each certificate lasts 8 s.
    app.ok("rm broken; touch index; openssl req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout user.key -subj /CN=$NS -out request 2>&1");
    app.dir.write("ca.conf", "[ca]\ndefault_ca=own\n[own]\ndatabase=index\nunique_subject=no\nrand_serial=yes\nserial=serial\nnew_certs_dir=.\ndefault_md=sha256\npolicy=any\n[any]\ncommonName=supplied\n");
    app.dir.write("credentials", r#"end=$(date -ud '8 seconds' +%s)
        flock index openssl ca -batch -notext -config ca.conf -cert /run/cluster/clients.crt -keyfile /run/cluster/accounts.key -in request \
            -enddate $(date -ud @$end +%Y%m%d%H%M%SZ) 2>/dev/null |
        jq -cRs --rawfile key user.key "{clientCertificateData: ., clientKeyData: \$key, expirationTimestamp: ($end | todate)}""#);
    app.says(&rollout(4, "--replace --pause 10s"));
    app.service("web").reaches("4");
}

#[test]
fn the_role_in_the_manual_is_enough_and_a_smaller_one_is_refused() {
    let app = App::without_plugin(Helm::Four, "--set route=true,migration=true");
    app.ok(&format!("helm install web testdata/chart {} --set tag=1 --wait", app.values));
    let page = project_file("docs/rollouts.md");
    let rows = page.split("| Resources | Verbs |").nth(1).unwrap().lines().skip(2).take_while(|row| !row.is_empty());
    let of_chart = "configmaps,secrets,services,deployments,hpa,pdb,jobs,httproutes";
    for (number, row) in rows.filter(|row| !row.contains("Optional")).enumerate() {
        let cells: Vec<String> = row.split('|').map(|cell| cell.replace([' ', '`'], "").to_lowercase()).collect();
        let resources = if cells[1].contains("chart") { of_chart } else { &cells[1] };
        app.ok(&format!(
            "kubectl create role {number}-role --resource {resources} --verb {}
            kubectl create rolebinding {number}-role --role {number}-role --user $NS",
            cells[2]
        ));
    }
    wait_for("the roles", || (app.run("kubectl auth can-i list pods --as $NS").code == Some(0)).then_some(()));
    let rollout = |tag: u32| {
        format!(
            "stackstamp rollout web testdata/chart {} --set tag={tag} --steps 50 {QUICK} -- --kube-as-user $NS",
            app.values
        )
    };
    app.says(&rollout(2));
    app.ok("kubectl get roles -o json | jq '.items[].rules[].verbs -= [\"update\"]' | kubectl replace -f -");
    wait_for("the roles", || (app.run("kubectl auth can-i update secrets --as $NS").code != Some(0)).then_some(()));
    let history = app.ok("helm history web");
    app.exits(2, &rollout(3), "update on Secret");
    assert_eq!(app.ok("helm history web"), history);
}
