//! Where a pod serves its metrics, and which of its requests are only probes.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::kube::{LabelSelector, Object, keys, service};
use crate::metrics::{MetricsEndpoint, is_metrics};
use crate::rollout::cluster::{Cluster, Page};
use crate::rollout::health::pod;
use crate::rollout::key::Key;
use crate::yaml::Node;

/// As long as Prometheus waits.
const TIMEOUT: Duration = Duration::from_secs(10);
/// A mere guess must not hold up a rollout for as long.
const TIMEOUT_OF_GUESS: Duration = Duration::from_secs(3);

/// Where apps serve metrics on the port of their probes.
const USUAL_PATHS: [&str; 2] = ["/metrics", "/actuator/prometheus"];

/// A port and a path.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Endpoint {
    pub port: u16,
    pub path: String,
}

impl Endpoint {
    /// That page of `pod`.
    pub fn of(&self, pod: &Value) -> Page {
        let namespace = pod["metadata"]["namespace"].as_str().unwrap_or_default();
        let address = pod["status"]["podIP"].as_str().unwrap_or("localhost");
        Page {
            pod: Key::new("v1", "Pod", namespace, pod::name(pod)),
            port: self.port,
            path: self.path.clone(),
            address: if address.contains(':') { format!("[{address}]") } else { address.into() },
            timeout: TIMEOUT,
        }
    }
}

/// The pages of metrics that `pod` has, the likeliest first; or why it has none. `objects` are those of its release.
pub fn discover(
    cluster: &dyn Cluster,
    pod: &Value,
    objects: &[Object],
    given: Option<&MetricsEndpoint>,
) -> Result<Vec<(Endpoint, String)>, String> {
    let named = given.map_or_else(|| declared(pod, objects), |given| vec![given.clone()]);
    let guessed = if given.is_some() { Vec::new() } else { guessed(pod) };
    let mut why = given.map(|given| format!("--metrics names the port {}, which no container has", given.port));
    let mut tried = Vec::new();
    for (candidates, timeout) in [(named, TIMEOUT), (guessed, TIMEOUT_OF_GUESS)] {
        let mut endpoints = Vec::new();
        for MetricsEndpoint { port, path } in candidates {
            let endpoint = pod::port(pod, &port).map(|port| Endpoint { port, path });
            endpoints.extend(endpoint.filter(|one| !tried.contains(one)).inspect(|one| tried.push(one.clone())));
        }
        let pages: Vec<Page> = endpoints.iter().map(|endpoint| Page { timeout, ..endpoint.of(pod) }).collect();
        let mut found = Vec::new();
        for (endpoint, answer) in endpoints.into_iter().zip(cluster.fetch(&pages)) {
            match answer {
                Ok(page) if is_metrics(&page) => found.push((endpoint, page)),
                Ok(_) if timeout == TIMEOUT => {
                    why = Some(format!("{} is not in Prometheus' text format", endpoint.path))
                }
                Err(failure) if timeout == TIMEOUT || failure.code == 403 => {
                    why = Some(format!("port {}: {}", endpoint.port, failure.message))
                }
                _ => {}
            }
        }
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Err(why.map_or_else(
        || "no annotation, monitor or port says where they are".into(),
        |why| format!("they cannot be read: {why}"),
    ))
}

/// The endpoints that Prometheus would be told of.
fn declared(pod: &Value, objects: &[Object]) -> Vec<MetricsEndpoint> {
    let node = Node::from(pod);
    let selects = |holder: &Object, labelled: &Node| {
        LabelSelector::of(holder).is_some_and(|one| one.without(keys::STACK_VERSION).picks(labelled))
    };
    let of_kind = |kind: &'static str| objects.iter().filter(move |one| one.kind() == kind);
    let services: Vec<&Object> = of_kind("Service").filter(|service| selects(service, &node)).collect();
    let mut found = Vec::new();
    for holder in [&node].into_iter().chain(services.iter().map(|service| &*service.root)) {
        let annotation = |key: &str| holder.at("metadata.annotations")?.get(key)?.text();
        let ports = match (annotation("prometheus.io/scrape"), annotation("prometheus.io/port")) {
            (Some("false"), _) | (None, None) => Vec::new(),
            (_, Some(port)) => vec![port.to_owned()],
            (Some(_), None) => pod::ports(pod).map(|port| port["containerPort"].to_string()).collect(),
        };
        found.extend(ports.iter().map(|port| MetricsEndpoint::new(port, annotation("prometheus.io/path"))));
    }
    for endpoint in of_kind("PodMonitor")
        .filter(|one| selects(one, &node))
        .flat_map(|one| one.root.items_at("spec.podMetricsEndpoints"))
    {
        let port = ["port", "portNumber", "targetPort"].into_iter().find_map(|field| endpoint.text_at(field));
        found.extend(port.map(|port| MetricsEndpoint::new(port, endpoint.text_at("path"))));
    }
    for service in services {
        for endpoint in of_kind("ServiceMonitor")
            .filter(|one| selects(one, &service.root))
            .flat_map(|one| one.root.items_at("spec.endpoints"))
        {
            let named = endpoint.text_at("port").and_then(|name| service::port(service, name));
            let port = named
                .and_then(|port| port.text_at("targetPort").or(port.text_at("port")))
                .or(endpoint.text_at("targetPort"));
            found.extend(port.map(|port| MetricsEndpoint::new(port, endpoint.text_at("path"))));
        }
    }
    found
}

fn guessed(pod: &Value) -> Vec<MetricsEndpoint> {
    let names = pod::ports(pod).filter_map(|port| port["name"].as_str());
    let named = names.filter(|name| service::is_for_metrics(name) || *name == "linkerd-admin").map(str::to_owned);
    let probed = containers(pod)
        .map(|container| &container["readinessProbe"]["httpGet"])
        .filter(|get| get.is_object() && get["scheme"] != "HTTPS");
    let probed = probed.map(|get| get["port"].as_str().map_or_else(|| get["port"].to_string(), str::to_owned));
    named.chain(probed).flat_map(|port| USUAL_PATHS.map(|path| MetricsEndpoint::new(&port, Some(path)))).collect()
}

fn containers(pod: &Value) -> impl Iterator<Item = &Value> {
    pod["spec"]["containers"].as_array().into_iter().flatten()
}

/// The path of each probe that `pod` keeps getting, and how many come in a second.
pub fn probes(pod: &Value) -> Vec<(String, f64)> {
    let all = containers(pod).flat_map(|container| ["readinessProbe", "livenessProbe"].map(|probe| &container[probe]));
    let rate = |probe: &Value| {
        let path = probe["httpGet"].as_object()?.get("path").and_then(Value::as_str).unwrap_or("/");
        Some((path.split('?').next()?.to_owned(), 1.0 / probe["periodSeconds"].as_f64().unwrap_or(10.0)))
    };
    all.filter_map(rate).collect()
}
