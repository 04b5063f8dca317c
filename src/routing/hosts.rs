//! What an Ingress or route says about its hosts, which a copy of it must not repeat or lose.

use serde_json::Value;

use crate::kube::Object;
use crate::yaml::Node;

/// The starts of annotations that ask for a certificate, a DNS record, an address or further names for a host.
#[rustfmt::skip]
const HOST_SETTINGS: [&str; 18] = [
    "cert-manager.io/", "acme.cert-manager.io/", "kubernetes.io/tls-acme",
    "external-dns.alpha.kubernetes.io/hostname", "external-dns.alpha.kubernetes.io/ingress-hostname-source",
    "external-dns.kubernetes.io/hostname", "external-dns.kubernetes.io/ingress-hostname-source",
    "nginx.ingress.kubernetes.io/server-alias", "haproxy-ingress.github.io/server-alias", "konghq.com/host-aliases",
    "appgw.ingress.kubernetes.io/hostname-extension", "alb.ingress.kubernetes.io/conditions.",
    "alb.ingress.kubernetes.io/certificate-arn", "alb.ingress.kubernetes.io/load-balancer-name",
    "networking.gke.io/managed-certificates", "ingress.gcp.kubernetes.io/pre-shared-cert",
    "kubernetes.io/ingress.global-static-ip-name", "traefik.ingress.kubernetes.io/router.tls.",
];

/// The starts of annotations for a protection that holds only with the original's TLS or hosts, each with its name.
const BOUND_TO_HOST: [(&str, &str); 7] = [
    ("alb.ingress.kubernetes.io/auth-", "login"),
    ("alb.ingress.kubernetes.io/mutual-authentication", "client certificate"),
    ("alb.ingress.kubernetes.io/conditions.", "conditions"),
    ("traefik.ingress.kubernetes.io/router.tls.options", "TLS options"),
    ("nginx.ingress.kubernetes.io/auth-tls-", "client certificate"),
    ("haproxy-ingress.github.io/auth-tls-", "client certificate"),
    ("haproxy.org/client-ca", "client certificate"),
];

/// Parts of the names of annotations that may keep somebody out.
const PROTECTIONS: [&str; 9] =
    ["auth", "whitelist", "allowlist", "allow-list", "denylist", "middlewares", "plugins", "snippet", "inbound-cidrs"];

fn annotations(route: &Object) -> impl Iterator<Item = (&str, &Node)> {
    route.root.at("metadata.annotations").into_iter().flat_map(Node::entries)
}

/// The class of an Ingress; `default` if it names none.
pub fn class(ingress: &Object) -> &str {
    let named = ingress.root.text_at("spec.ingressClassName").filter(|class| !class.is_empty());
    named.or_else(|| ingress.annotation("kubernetes.io/ingress.class")).unwrap_or("default")
}

/// Takes out of a second Ingress or route what only the first is to ask for: certificates, DNS records, an address.
pub fn drop_settings(route: &mut Value) {
    if let Some(annotations) = route["metadata"]["annotations"].as_object_mut() {
        annotations.retain(|key, _| !HOST_SETTINGS.iter().any(|start| key.starts_with(start)));
    }
    if let Some(spec) = route["spec"].as_object_mut() {
        spec.shift_remove("tls");
    }
}

/// Why a copy of `route` without its TLS would be open to more people, or would do harm.
pub fn needs_own_host(route: &Object) -> Option<String> {
    let mut keys = annotations(route).filter(|(_, value)| value.text() != Some("none")).map(|(key, _)| key);
    if let Some((_, what)) = keys.find_map(|key| BOUND_TO_HOST.iter().find(|(start, _)| key.starts_with(start))) {
        return Some(format!("its {what} would not hold for another host"));
    }
    let ports = route.annotation("alb.ingress.kubernetes.io/listen-ports");
    let needs_certificate = ports.is_some_and(|ports| ports.contains("HTTPS"));
    (needs_certificate && route.annotation("alb.ingress.kubernetes.io/group.name").is_some())
        .then(|| "an Ingress without a matching certificate stops its whole AWS group".to_owned())
}

/// Whether something on `route` itself may keep somebody out.
pub fn is_protected(route: &Object) -> bool {
    let mut filters = route.root.items_at("spec.rules").iter().flat_map(|rule| rule.items_at("filters"));
    annotations(route).any(|(key, _)| PROTECTIONS.iter().any(|part| key.contains(part)))
        || filters.any(|filter| matches!(filter.text_at("type"), Some("ExtensionRef" | "ExternalAuth")))
        || needs_own_host(route).is_some()
}

/// Whether `route` is an Ingress of an AWS load balancer.
pub fn is_on_aws(route: &Object) -> bool {
    class(route) == "alb" || annotations(route).any(|(key, _)| key.starts_with("alb.ingress.kubernetes.io/"))
}

/// Whether a cloud makes a load balancer for `route` alone.
pub fn gets_load_balancer(route: &Object) -> bool {
    (is_on_aws(route) && route.annotation("alb.ingress.kubernetes.io/group.name").is_none())
        || class(route).starts_with("gce")
}

/// The annotations by which a Service or an Ingress asks a cloud's load balancer to address pods, each with a part of its value.
const ADDRESSING_PODS: [(&str, &str); 6] = [
    ("alb.ingress.kubernetes.io/target-type", "ip"),
    ("service.beta.kubernetes.io/aws-load-balancer-nlb-target-type", "ip"),
    ("service.beta.kubernetes.io/aws-load-balancer-type", "nlb-ip"),
    ("cloud.google.com/neg", "{"),
    ("kubernetes.io/ingress.class", "azure/application-gateway"),
    ("alb.networking.azure.io/alb-name", ""),
];

/// Whether `object` has a load balancer that learns of pods only some time after a Service has selected them.
pub fn addresses_pods(object: &Object) -> bool {
    let is_annotated =
        ADDRESSING_PODS.iter().any(|(key, part)| object.annotation(key).is_some_and(|value| value.contains(part)));
    let is_binding =
        object.kind() == "TargetGroupBinding" && object.root.text_at("spec.targetType") != Some("instance");
    is_annotated
        || is_binding
        || (object.is("Ingress") && ["alb", "azure-application-gateway"].contains(&class(object)))
}
