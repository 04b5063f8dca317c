//! Each way to name a cluster and to log in to it, with no more rights than the `edit` role has.

use crate::app::App;
use crate::load::wait_for;
use crate::shell::Helm;

crate::with_both_helms!(every_way_to_log_in_works);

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
    assert_eq!(app.status()["revision"], 7);
}
