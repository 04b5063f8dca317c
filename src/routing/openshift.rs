//! OpenShift's Route.

use super::weighted::{NewBackend, Weighted, unmatched, written_weight};
use crate::diagnostic::Result;
use crate::kube::service;
use crate::yaml::{Node, Path};

pub const ROUTE: Weighted = Weighted {
    kinds: &["Route.route.openshift.io"],
    rules: &["spec"],
    first: Some("to"),
    list: "alternateBackends",
    weight: |backend, _| Some(written_weight(backend).unwrap_or(100)),
    most_weight: 256,
    most_backends: 4,
    adapt: check,
    ..Weighted::USUAL
};

/// A Route has one port and one way of TLS for all its backends.
fn check(_: &mut Node, new: &NewBackend) -> Result<()> {
    let (route, copy) = (new.route, &new.split.objects[new.target.position]);
    if route.root.text_at("spec.tls.termination") == Some("reencrypt") {
        let message = format!(
            "the traffic cannot be split by routes: under `reencrypt` OpenShift wants a certificate for {}, and the pods have one for {}",
            copy.name(),
            copy.base_name()
        );
        return Err(route.error_at(&Path::of("spec.tls.termination"), message).help("use --split-by auto"));
    }
    let Some(wanted) = route.root.text_at("spec.port.targetPort") else { return Ok(()) };
    // A number is that of the pods' port, which a Service that gives it by name does not tell.
    let fits = |port: &Node| {
        let is_number =
            |number: u64| service::target(port).is_some_and(|target| target == number || target.is_string());
        port.text_at("name") == Some(wanted) || wanted.parse().is_ok_and(is_number)
    };
    if copy.root.items_at("spec.ports").iter().any(fits) {
        Ok(())
    } else {
        Err(unmatched(new, &format!("port {wanted}")))
    }
}
