//! The application that is rolled out.

use serde_json::{Value, json};

/// How requests come in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    HttpRoute,
    CanaryIngress,
    /// The Service's own address, so that a split is by pods.
    Service,
    /// None do: the chart has only workers.
    Nothing,
}

/// What a chart has besides one Deployment, its Service and its ConfigMap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extra {
    Nothing,
    Hpa,
    Worker,
    /// A Job that is removed in the moment that it ends.
    Job,
    /// A second server, with a Service of its own.
    Backend,
    /// The same, under `--shared`.
    SharedBackend,
}

/// The image tag of a version that never gets ready.
pub const CRASHES: &str = "crashes";

/// The manifests of one version, whose pods answer with `version`.
pub fn render(entry: Entry, extra: Extra, version: u32, tag: &str) -> String {
    let object = |api_version: &str, kind: &str, name: &str, field: &str, content: Value| json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, field: content});
    let container =
        json!({"name": "app", "image": format!("app:{tag}"), "envFrom": [{"configMapRef": {"name": "web"}}]});
    let deployment = |name: &str| {
        let template = json!({"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}});
        let mut spec = json!({"selector": {"matchLabels": {"app": name}}, "template": template});
        if extra != Extra::Hpa {
            spec["replicas"] = 2.into();
        }
        object("apps/v1", "Deployment", name, "spec", spec)
    };
    let service =
        |name: &str| object("v1", "Service", name, "spec", json!({"selector": {"app": name}, "ports": [{"port": 80}]}));
    let mut objects =
        vec![object("v1", "ConfigMap", "web", "data", json!({"version": version.to_string()})), deployment("web")];
    objects.extend((entry != Entry::Nothing).then(|| service("web")));
    objects.extend(matches!(extra, Extra::Backend | Extra::SharedBackend).then(|| service("api")));
    objects.extend(match extra {
        Extra::Nothing => None,
        Extra::Worker => Some(deployment("worker")),
        Extra::Backend | Extra::SharedBackend => Some(deployment("api")),
        Extra::Hpa => {
            let target = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"});
            let spec = json!({"scaleTargetRef": target, "minReplicas": 2, "maxReplicas": 9});
            Some(object("autoscaling/v2", "HorizontalPodAutoscaler", "web", "spec", spec))
        }
        Extra::Job => {
            let pod = json!({"restartPolicy": "Never", "containers": [{"name": "job", "image": "job:1"}]});
            let spec = json!({"ttlSecondsAfterFinished": 0, "template": {"spec": pod}});
            Some(object("batch/v1", "Job", &format!("migrate-{version}"), "spec", spec))
        }
    });
    objects.extend(match entry {
        Entry::Service | Entry::Nothing => None,
        Entry::HttpRoute => {
            let spec = json!({"rules": [{"backendRefs": [{"name": "web", "port": 80}]}]});
            Some(object("gateway.networking.k8s.io/v1", "HTTPRoute", "web", "spec", spec))
        }
        Entry::CanaryIngress => {
            let backend = json!({"service": {"name": "web", "port": {"number": 80}}});
            let paths = json!([{"path": "/", "pathType": "Prefix", "backend": backend}]);
            let spec = json!({"ingressClassName": "nginx", "rules": [{"host": "web.test", "http": {"paths": paths}}]});
            Some(object("networking.k8s.io/v1", "Ingress", "web", "spec", spec))
        }
    });
    objects.iter().map(|object| format!("---\n{object}\n")).collect()
}
