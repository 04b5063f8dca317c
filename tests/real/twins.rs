//! Public charts, each upgraded twice: by plain Helm, and by a rollout. Both have to end alike.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::process::Stdio;

use serde_json::Value;

use crate::common::id;
use crate::shell::{Helm, ROOT, Shell, test_data};

const KINDS: &str = "deploy,sts,ds,cronjob,svc,cm,secret,sa,role,rolebinding,pvc,hpa,pdb,ingress,netpol,httproute";

/// The parts of paths at which two installs of one chart always differ, or that a rollout is meant to add.
#[rustfmt::skip]
const UNCOMPARED: [&str; 12] = [
    "/status/", "/metadata/uid", "/metadata/resourceVersion", "/metadata/creationTimestamp", "/metadata/generation",
    "/metadata/managedFields", "/deployment.kubernetes.io/revision", "/deprecated.daemonset.template.generation",
    "/component.deis.io/name", "/component.deis.io/version", "/component.deis.io/template-hash", "/labels/component.deis.io/original",
];

/// A release, as the cluster has it.
struct State {
    /// Each value of each object, by its path.
    values: BTreeMap<String, Value>,
    /// The pods of each workload.
    pods: BTreeMap<String, BTreeSet<String>>,
}

fn flatten(path: String, value: &Value, values: &mut BTreeMap<String, Value>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| flatten(format!("{path}/{key}"), field, values)),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, item)| flatten(format!("{path}/{at}"), item, values))
        }
        _ if UNCOMPARED.iter().any(|part| path.contains(part)) => {}
        _ => drop(values.insert(path, value.clone())),
    }
}

impl State {
    fn read(shell: &Shell) -> Self {
        shell.ok("for one in $(kubectl get deploy,sts -o name --ignore-not-found); do kubectl rollout status $one & done; wait");
        let mut state = Self { values: BTreeMap::new(), pods: BTreeMap::new() };
        for object in shell.live(&format!("{KINDS},pods")).0 {
            let name = id(&object);
            if object["kind"] != "Pod"
                && !name.starts_with("Secret/sh.helm.")
                && !name.starts_with("Secret/stackstamp.rollout.")
            {
                flatten(name, &object, &mut state.values);
            } else if object["status"]["phase"] == "Running" {
                let owner = &object["metadata"]["ownerReferences"][0];
                let hash =
                    format!("-{}", object["metadata"]["labels"]["pod-template-hash"].as_str().unwrap_or_default());
                let workload = owner["name"].as_str().unwrap_or_default().trim_end_matches(&hash);
                state.pods.entry(workload.into()).or_default().insert(object["metadata"]["uid"].to_string());
            }
        }
        state
    }

    fn differences(&self, other: &Self) -> BTreeSet<String> {
        let paths = self.values.keys().chain(other.values.keys());
        paths.filter(|path| self.values.get(*path) != other.values.get(*path)).cloned().collect()
    }

    fn restarted_since(&self, before: &Self) -> BTreeSet<String> {
        self.pods
            .iter()
            .filter(|(name, pods)| before.pods.get(*name) != Some(pods))
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// Whether the Deployment `name` uses a ConfigMap or Secret whose data is among the `changes`.
    fn is_reconfigured(&self, name: &str, changes: &BTreeSet<String>) -> bool {
        let mut texts =
            self.values.iter().filter(|(path, _)| path.starts_with(&format!("Deployment/{name}/spec/template/spec")));
        texts.any(|(_, text)| {
            changes.iter().any(|path| path.contains(&format!("/{}/data/", text.as_str().unwrap_or("?"))))
        })
    }
}

fn ends_as_plain_helm(name: &str, helm: Helm) {
    let charts = test_data("charts");
    let sources = fs::read_to_string(format!("{charts}/SOURCES.tsv")).unwrap();
    let row: Vec<&str> =
        sources.lines().find(|line| line.starts_with(&format!("{name}\t"))).unwrap().split('\t').collect();
    let flags = |own: &str| {
        String::from_iter(
            row[3].split_whitespace().chain(own.split_whitespace()).map(|pair| format!(" --set '{pair}'")),
        )
    };
    // A ClusterRole is named after the release, and so must not be that of the same chart under the other Helm.
    let release = format!("twin{}", helm as u8);
    let [old, new] = [row[4], row[5]].map(|own| format!("{release} {charts}/{name}.tgz {}", flags(own)));
    let shell = Shell::new(helm).with_routes();
    shell.ok("sed 's/example.com/monitoring.coreos.com/; s/widget/servicemonitor/; s/Widget/ServiceMonitor/' testdata/widget-crd.yaml |
        kubectl apply --server-side -f - && kubectl wait --for condition=established crd/servicemonitors.monitoring.coreos.com");
    shell.ok(&format!("helm template {new} >render; ! grep -E '^kind: (.*WebhookConfiguration|APIService)' render"));
    let mut kubelet = shell.dir.command(&format!("{ROOT}/scripts/pretend-kubelet"));
    kubelet.arg(&shell.namespace).env("KUBECONFIG", shell.dir.path("kubeconfig")).stdin(Stdio::piped());
    let mut kubelet = kubelet.stdout(File::create(shell.dir.path("jobs")).unwrap()).spawn().unwrap();
    let mut jobs_seen = 0;
    let mut run = |command: &str| {
        let said = shell.ok(&format!("exec 2>&1; {command}; kubectl wait job --all --for condition=complete || true"));
        println!("$ {command}\n{said:.6000}");
        let jobs = shell.dir.read("jobs");
        let mut lines: Vec<String> =
            jobs.lines().skip(std::mem::replace(&mut jobs_seen, jobs.lines().count())).map(Into::into).collect();
        lines.sort();
        (State::read(&shell), lines)
    };

    let (first, _) = run(&format!("helm install {old}"));
    let (plain, plain_jobs) = run(&format!("helm upgrade {new}"));
    let (second, _) = run(&format!(
        "helm uninstall {release} --no-hooks; kubectl delete {KINDS},jobs --all >/dev/null; kubectl delete pods --all >/dev/null; helm install {old}"
    ));
    let rollout = format!("stackstamp rollout {new} --steps 50 --pause 0s --drain 0s");
    let (failed, _) = run(&format!(
        "{rollout} --check '[ $ROLLOUT_WEIGHT != 50 ] && [ $ROLLOUT_WEIGHT != 100 ]' 2>failed || [ $? = 1 ]; cat failed"
    ));
    let (rolled, rolled_jobs) = run(&rollout);
    shell.ok(&format!("helm uninstall {release} --no-hooks; kubectl delete namespace $NS --wait=false"));
    drop(kubelet.stdin.take());
    kubelet.wait().unwrap();

    assert_eq!(failed.differences(&second), BTreeSet::new(), "a failed rollout has changed something");
    // Without a canary, a version can fail only once it runs.
    let restarted = if shell.dir.read("failed").contains("no workload gets a canary") {
        BTreeSet::new()
    } else {
        failed.restarted_since(&second)
    };
    assert_eq!(restarted, BTreeSet::new(), "a failed rollout has restarted pods");
    assert_eq!(
        &plain.differences(&rolled) - &first.differences(&second),
        BTreeSet::new(),
        "it has not ended as plain Helm"
    );
    assert_eq!(rolled_jobs, plain_jobs);
    let (by_helm, by_rollout) = (plain.restarted_since(&first), rolled.restarted_since(&failed));
    assert!(!by_helm.is_empty() && by_helm.is_subset(&by_rollout), "{by_helm:?} {by_rollout:?}");
    let changes = rolled.differences(&failed);
    assert!(
        (&by_rollout - &by_helm).iter().all(|name| rolled.is_reconfigured(name, &changes)),
        "{by_helm:?} {by_rollout:?}"
    );
}

macro_rules! twins {
    ($($test:ident: $chart:literal, $helm:ident;)*) => {
        $(#[test] fn $test() { ends_as_plain_helm($chart, Helm::$helm) })*
    };
}

twins! {
    airflow: "airflow", Four;
    argo_cd: "argo-cd", Four;
    bitnami_airflow: "bitnami-airflow", Four;
    bitnami_nginx: "bitnami-nginx", Four;
    bitnami_wordpress: "bitnami-wordpress", Four;
    hydra: "hydra", Four;
    loki_distributed: "loki-distributed", Four;
    otel_demo: "otel-demo", Four;
    podinfo: "podinfo", Four;
    zitadel: "zitadel", Four;
    hydra_under_helm_3: "hydra", Three;
    podinfo_under_helm_3: "podinfo", Three;
    zitadel_under_helm_3: "zitadel", Three;
}
