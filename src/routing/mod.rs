//! The ways to divide traffic, one to a file. They are told which Services get which weight, and never why.

mod canary_ingress;
mod contour;
mod gateway_api;
pub mod hosts;
mod istio;
mod openshift;
pub mod pods;
mod router;
mod traefik;
mod unweighted;
mod weighted;
mod whole_numbers;

use crate::diagnostic::Result;
use crate::kube::{Link, Object, Reference};
use crate::yaml::Path;

pub use canary_ingress::{Canaries, at_weight_zero, is_canary};
pub use istio::has_subset;
use router::Router;
pub use router::{Backend, CanaryClasses, Edits, Obstacle, OwnForm, Split, Target, port_beside};

/// Every router. To add one, write its file and list it here. A kind can have several, each for some of its fields.
static ROUTERS: &[&dyn Router] = &[
    &canary_ingress::CanaryIngress,
    &contour::HTTP_PROXY,
    &gateway_api::ROUTES,
    &istio::VIRTUAL_SERVICE,
    &openshift::ROUTE,
    &traefik::INGRESS_ROUTE,
    &traefik::WEIGHTED_SERVICE,
    &traefik::OTHER_SERVICES,
];

fn routers(route: &Object) -> impl Iterator<Item = &'static dyn Router> {
    ROUTERS.iter().copied().filter(|router| router.kinds().contains(&route.type_name()))
}

/// Whether some router handles the kind of `object`.
pub fn is_route(object: &Object) -> bool {
    routers(object).next().is_some()
}

/// What the field at `name`, which names a Service, is to `route`; nothing unless that Service answers requests.
pub fn backend(route: &Object, name: &Path) -> Option<Backend> {
    if is_route(route) {
        routers(route).find_map(|router| router.backend(route, name))
    } else {
        Some(Backend { rule: format!("{route}: {name}"), weight: 1.0 })
    }
}

/// Whether the requests that take `link` from a route to a Service can be divided; nothing if no request takes it.
pub fn can_split(link: Link, split: &Split) -> Option<Result<(), Obstacle>> {
    let route = &split.objects[link.from];
    if !is_route(route) {
        return Some(Err(Obstacle::NoWeights));
    }
    let router = routers(route).find(|router| router.backend(route, link.path).is_some())?;
    Some(router.obstacle(link, split).map_or(Ok(()), Err))
}

/// The edits that divide the requests of the route at `position`.
pub fn split(position: usize, split: &Split) -> Result<Edits> {
    let mut all = Edits::default();
    for router in routers(&split.objects[position]) {
        let edits = router.split(position, split)?;
        all.fields.extend(edits.fields);
        all.added.extend(edits.added);
    }
    Ok(all)
}

/// What the routers add to the table of references.
pub fn references() -> impl Iterator<Item = (String, Reference)> {
    ROUTERS.iter().flat_map(|router| {
        let row = |kind: &str, field| (kind.to_owned(), Reference::backend(Path::of(field)));
        router.kinds().iter().flat_map(move |kind| router.service_fields().iter().map(move |field| row(kind, field)))
    })
}
