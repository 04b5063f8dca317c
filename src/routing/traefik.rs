//! Traefik's own routes, under its present API group and its former one.

use super::unweighted::Unweighted;
use super::weighted::Weighted;

pub const INGRESS_ROUTE: Weighted = Weighted {
    kinds: &[
        "IngressRoute.traefik.io",
        "IngressRouteTCP.traefik.io",
        "IngressRouteUDP.traefik.io",
        "IngressRoute.traefik.containo.us",
        "IngressRouteTCP.traefik.containo.us",
        "IngressRouteUDP.traefik.containo.us",
    ],
    service_fields: &["spec.routes[].services[].name"],
    rules: &["spec.routes[]"],
    list: "services",
    ..Weighted::USUAL
};

const SERVICE_KINDS: &[&str] = &["TraefikService.traefik.io", "TraefikService.traefik.containo.us"];

pub const WEIGHTED_SERVICE: Weighted = Weighted {
    kinds: SERVICE_KINDS,
    service_fields: &["spec.weighted.services[].name"],
    rules: &["spec.weighted"],
    list: "services",
    ..Weighted::USUAL
};

pub const OTHER_SERVICES: Unweighted = Unweighted {
    kinds: SERVICE_KINDS,
    service_fields: &[
        "spec.mirroring.name",
        "spec.failover.service.name",
        "spec.failover.fallback.name",
        "spec.highestRandomWeight.services[].name",
    ],
};
