//! The ways to divide traffic, one to a file. They are told which Services get which weight, and never why.

mod canary_ingress;
mod contour;
mod gateway_api;
pub mod hosts;
mod istio;
mod marks;
mod openshift;
pub mod pods;
mod router;
mod traefik;
mod unweighted;
mod weighted;
mod whole_numbers;

use crate::diagnostic::Result;
use crate::kube::{Link, Object, Reference};
use crate::yaml::{Node, Path};

pub use canary_ingress::{Canaries, canary_annotations, is_canary};
pub use istio::has_subset;
pub use marks::Mark;
use marks::Marking;
use router::Router;
pub use router::{Backend, CanaryClasses, Edits, Obstacle, OwnForm, Split, Target, port_beside};
pub use traefik::sticky_service;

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

/// How `route` tells marked requests from others, if its rules can.
pub fn marking(route: &Object) -> Option<&'static Marking> {
    [&gateway_api::MARKING, &istio::MARKING, &traefik::MARKING]
        .into_iter()
        .find(|marking| marking.kinds.contains(&route.type_name()))
}

/// The route at `position`, with the first of its targets in the place of each Service.
pub fn rules_for_targets(position: usize, split: &Split) -> Result<Node> {
    let mut route = split.objects[position].clone();
    for router in routers(&split.objects[position]) {
        router
            .retarget(position, split)?
            .into_iter()
            .try_for_each(|(path, backend)| route.set(&path, &backend.to_json()))?;
    }
    Ok(route.into_node())
}

/// Whether a router ranks the rules of one route among those of the other.
pub fn compete(one: &Object, other: &Object) -> bool {
    fn hosts(route: &Object) -> Vec<&str> {
        route.root.items_at("spec.hostnames").iter().filter_map(Node::text).collect()
    }
    let is_open = |hosts: &[&str]| hosts.is_empty() || hosts.iter().any(|host| host.starts_with('*'));
    let (own, theirs) = (hosts(one), hosts(other));
    match one.kind() {
        _ if one.type_name() != other.type_name() => false,
        "VirtualService" => one.identity() == other.identity(),
        _ => is_open(&own) || is_open(&theirs) || own.iter().any(|host| theirs.contains(host)),
    }
}

/// What the routers add to the table of references.
pub fn references() -> impl Iterator<Item = (String, Reference)> {
    ROUTERS.iter().flat_map(|router| {
        let row = |kind: &str, field| (kind.to_owned(), Reference::backend(Path::of(field)));
        router.kinds().iter().flat_map(move |kind| router.service_fields().iter().map(move |field| row(kind, field)))
    })
}
