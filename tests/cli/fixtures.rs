//! Small objects, each a document of its own, to be joined into streams.

use crate::common::project_file;

/// A Service, a ConfigMap and a Deployment called `web`, at this image tag.
pub fn web(tag: &str) -> String {
    project_file("testdata/web.yaml").replace("1.10", tag)
}

/// `id` is `Kind/name`, after which more metadata can follow. `rest` is YAML for the top level.
pub fn object(api_version: &str, id: &str, rest: &str) -> String {
    let (kind, metadata) = id.split_once('/').unwrap();
    format!("---\napiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: {metadata}}}\n{rest}\n")
}

/// A workload whose pods have the label `app: <name>`. `spec` and `pod` are further entries, each ending in a comma.
pub fn workload(id: &str, spec: &str, pod: &str) -> String {
    let name = id.split(['/', ',']).nth(1).unwrap();
    let template = format!(
        "{{metadata: {{labels: {{app: {name}}}}}, spec: {{{pod} containers: [{{name: c, image: 'image:1'}}]}}}}"
    );
    let (group, selector) = if id.starts_with("Job") {
        ("batch", String::new())
    } else {
        ("apps", format!("selector: {{matchLabels: {{app: {name}}}}},"))
    };
    object(&format!("{group}/v1"), id, &format!("spec: {{{spec} {selector} template: {template}}}"))
}

pub fn service(name: &str) -> String {
    object("v1", &format!("Service/{name}"), &format!("spec: {{selector: {{app: {name}}}, ports: [{{port: 80}}]}}"))
}

/// An HPA and a PodDisruptionBudget for the Deployment `name`.
pub fn hpa_and_pdb(name: &str) -> String {
    let hpa = format!("spec: {{scaleTargetRef: {{apiVersion: apps/v1, kind: Deployment, name: {name}}}}}");
    object("autoscaling/v2", &format!("HorizontalPodAutoscaler/{name}"), &hpa)
        + &object(
            "policy/v1",
            &format!("PodDisruptionBudget/{name}"),
            &format!("spec: {{selector: {{matchLabels: {{app: {name}}}}}}}"),
        )
}

/// A service account `name`, bound to a role with this rule.
pub fn rbac(name: &str, rule: &str) -> String {
    let group = "rbac.authorization.k8s.io/v1";
    let binding = format!("roleRef: {{kind: Role, name: {name}}}\nsubjects: [{{kind: ServiceAccount, name: {name}}}]");
    object("v1", &format!("ServiceAccount/{name}"), "")
        + &object(group, &format!("Role/{name}"), &format!("rules: [{{apiGroups: [''], {rule}}}]"))
        + &object(group, &format!("RoleBinding/{name}"), &binding)
}

/// Routes of the Gateway API and of Istio to the Service `web`.
pub fn routes() -> String {
    format!("---\n{}", project_file("testdata/routes.yaml"))
}

/// An Ingress to a Service, for the host `<name>.test`. More metadata can follow `name`.
pub fn ingress(name: &str, class: &str, service: &str) -> String {
    let host = name.split(',').next().unwrap();
    let path =
        format!("{{path: /, pathType: Prefix, backend: {{service: {{name: {service}, port: {{number: 80}}}}}}}}");
    let spec =
        format!("spec: {{ingressClassName: {class}, rules: [{{host: {host}.test, http: {{paths: [{path}]}}}}]}}");
    object("networking.k8s.io/v1", &format!("Ingress/{name}"), &spec.replace("ingressClassName: ,", ""))
}

/// A Deployment with so many pods of the image `<name>:TAG`, and its Service.
pub fn server(name: &str, replicas: u64) -> String {
    let deployment = workload(&format!("Deployment/{name}"), &format!("replicas: {replicas},"), "");
    deployment.replace("image:1", &format!("{name}:TAG")) + &service(name)
}
