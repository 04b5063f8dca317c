//! Where a workload's pods serve their metrics.

use crate::diagnostic::{Error, Result};
use crate::kube::{LabelSelector, Object, service};
use crate::metrics::MetricsEndpoint;
use crate::rollout::course::stage::{Stage, Watched};
use crate::yaml::Node;

/// Refuses `--errors` if no workload of the new stack has a port to read.
pub fn check_endpoints(stage: &Stage, given: Option<&MetricsEndpoint>) -> Result<()> {
    if stage.new.iter().any(|workload| of(stage, workload, given).is_some()) {
        return Ok(());
    }
    Err(match given {
        Some(given) => {
            Error::new(format!("--metrics names the port {}, which no container of the new version has", given.port))
                .help("give the port's number, or a name from a container's `ports`")
        }
        None => Error::new(
            "--errors needs the pods' metrics, and no annotation, ServiceMonitor or PodMonitor says where they are",
        )
        .help("give the port, and the path unless it is /metrics, as in --metrics 9090/metrics"),
    })
}

/// The port and the path of `workload`: those that are `given`, or else those that Prometheus would use.
pub fn of(stage: &Stage, workload: &Watched, given: Option<&MetricsEndpoint>) -> Option<(u16, String)> {
    let object = &stage.manifest[workload.position];
    let resolve = |endpoint: MetricsEndpoint| Some((container_port(object, &endpoint.port)?, endpoint.path));
    if let Some(given) = given {
        return resolve(given.clone());
    }
    let (_, template) = object.templates().next()?;
    let selects =
        |selector: &Object, holder: &Node| LabelSelector::of(selector).is_some_and(|selector| selector.picks(holder));
    let of_kind = |kind: &'static str| stage.manifest.iter().filter(move |one| one.kind() == kind);
    let services: Vec<&Object> = of_kind("Service").filter(|service| selects(service, template)).collect();
    let mut found: Vec<MetricsEndpoint> =
        [template].into_iter().chain(services.iter().map(|service| &*service.root)).filter_map(annotated).collect();
    for monitor in of_kind("PodMonitor").filter(|monitor| selects(monitor, template)) {
        found.extend(monitor.root.items_at("spec.podMetricsEndpoints").iter().filter_map(|one| {
            let port = ["port", "portNumber", "targetPort"].into_iter().find_map(|field| one.text_at(field))?;
            Some(MetricsEndpoint::new(port, one.text_at("path")))
        }));
    }
    for (monitor, service) in
        of_kind("ServiceMonitor").flat_map(|monitor| services.iter().map(move |one| (monitor, one)))
    {
        let endpoints = monitor.root.items_at("spec.endpoints").iter().filter(|_| selects(monitor, &service.root));
        found.extend(endpoints.filter_map(|one| {
            let named = one.text_at("port").and_then(|name| service::port(service, name));
            let port = named.and_then(|port| port.text_at("targetPort").or(port.text_at("port")));
            Some(MetricsEndpoint::new(port.or(one.text_at("targetPort"))?, one.text_at("path")))
        }));
    }
    found.into_iter().find_map(resolve)
}

fn annotated(holder: &Node) -> Option<MetricsEndpoint> {
    let annotation = |key: &str| holder.at("metadata.annotations")?.get(key)?.text();
    let port = annotation("prometheus.io/port").filter(|_| annotation("prometheus.io/scrape") != Some("false"))?;
    Some(MetricsEndpoint::new(port, annotation("prometheus.io/path")))
}

/// The number of the `port` of `workload`, which is a number or the name of a container's.
pub fn container_port(workload: &Object, port: &str) -> Option<u16> {
    let named = || service::container_ports(workload).find(|own| own.text_at("name") == Some(port));
    port.parse().ok().or_else(|| named()?.text_at("containerPort")?.parse().ok())
}
