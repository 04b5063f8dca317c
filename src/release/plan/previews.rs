//! Which routes get a preview. A preview must never open what its original protects.

use crate::diagnostic::{Log, Result, Severity, Warning};
use crate::kube::{Identity, IdentityMap, Object};
use crate::release::model::{Copies, Entries, Version, policy_targets};
use crate::routing::{self, hosts};
use crate::yaml::{Node, Path};

/// Where each kind names its backends.
const BACKENDS: [(&str, &[&str]); 2] = [
    ("Ingress", &["spec.rules[].http.paths[].backend.service", "spec.defaultBackend.service"]),
    ("HTTPRoute", &["spec.rules[].backendRefs[]"]),
];

/// A route that leads to one stack.
pub struct Preview {
    /// The route, as that stack's render had it.
    pub route: Object,
    /// Those of its backends that the stack has a copy of.
    pub backends: Vec<PreviewBackend>,
}

/// One backend of a preview.
pub struct PreviewBackend {
    /// Where it stands in the route.
    pub path: Path,
    /// The position of the stack's copy of its Service.
    pub copy: usize,
    /// The host at which that is to answer.
    pub host: String,
}

/// The requests that one rule of a preview takes.
#[derive(PartialEq)]
struct Claim<'a> {
    /// The Ingress class, or the Gateways.
    router: String,
    host: &'a str,
    /// Without a slash at its end.
    path: &'a str,
}

/// The backends of an Ingress or HTTPRoute, each with its path.
pub fn backends(route: &Object) -> impl Iterator<Item = (Path, &Node)> {
    let patterns = BACKENDS.iter().filter(|(kind, _)| route.is(kind)).flat_map(|(_, patterns)| *patterns);
    patterns.flat_map(|pattern| route.root.find(&Path::of(pattern)))
}

/// The routes that lead to the stack `version`.
pub fn of_stack(
    objects: &[Object],
    copies: &Copies,
    entries: &Entries,
    version: &Version,
    domain: &str,
) -> Result<Vec<Preview>> {
    let mut previews = Vec::new();
    for (id, form) in entries.of_stack(version).filter(|(id, _)| BACKENDS.iter().any(|(kind, _)| id.type_name == *kind))
    {
        let route = Object::from_json(&form.to_json())?;
        let in_stack = |(path, backend): (Path, &Node)| {
            let name =
                backend.text_at("name").filter(|_| backend.text_at("kind").is_none_or(|kind| kind == "Service"))?;
            let namespace = backend.text_at("namespace").or(id.namespace.as_deref()).map(Into::into);
            let copy =
                copies.in_stack(&Identity { type_name: "Service".into(), name: name.into(), namespace }, version)?;
            Some(PreviewBackend { path, copy, host: format!("{}.{domain}", objects[copy].name()) })
        };
        let backends: Vec<PreviewBackend> = backends(&route).filter_map(in_stack).collect();
        // A route for a mesh has a Service as its parent, and no host.
        let is_for_mesh =
            route.root.items_at("spec.parentRefs").iter().any(|one| one.text_at("kind") == Some("Service"));
        if !backends.is_empty() && !is_for_mesh && !routing::is_canary(&route) {
            previews.push(Preview { route, backends });
        }
    }
    Ok(previews)
}

/// Those of one stack's `previews` that are as protected as their originals, and do not clash.
pub fn safe(previews: Vec<Preview>, objects: &[Object], log: &mut Log) -> Vec<Preview> {
    let with_policy = IdentityMap::new(objects.iter().flat_map(policy_targets).enumerate());
    let is_protected: Vec<bool> = (previews.iter())
        .map(|one| hosts::is_protected(&one.route) || with_policy.find(&one.route.identity()).is_some())
        .collect();
    let claims: Vec<Vec<Claim>> = previews.iter().map(claims).collect();
    let mut order: Vec<usize> = (0..previews.len()).collect();
    order.sort_by_key(|&number| !is_protected[number]);

    let mut is_made = vec![false; previews.len()];
    for (place, &number) in order.iter().enumerate() {
        let route = &previews[number].route;
        let meets = |other: usize, how: fn(&Claim, &Claim) -> bool| {
            claims[number].iter().any(|own| claims[other].iter().any(|theirs| how(own, theirs)))
        };
        let goes_around = |&&other: &&usize| match (is_protected[other], is_made[other]) {
            (true, true) => !is_protected[number] && meets(other, |a, b| a == b),
            (true, false) => meets(other, |a, b| a.overlaps(b)),
            (false, _) => false,
        };
        let earlier = &order[..place];
        let around = earlier
            .iter()
            .find(goes_around)
            .map(|&other| format!("it would be a way around what protects {}", previews[other].route));
        if let Some(why) = hosts::needs_own_host(route).or_else(|| host_limit(&previews[number], objects)).or(around) {
            let message = format!("{route} gets no preview, since {why}; reach the stack with `kubectl port-forward`");
            say_once(log, Severity::Warning(Warning::PreviewSkipped), message);
        } else if let Some(&other) = earlier.iter().find(|&&other| is_made[other] && meets(other, |a, b| a == b)) {
            let message =
                format!("{route} gets no preview, since that of {} has its host and path", previews[other].route);
            say_once(log, Severity::Note, message);
        } else {
            is_made[number] = true;
            if hosts::gets_load_balancer(route) {
                let message = format!("each stack's preview of {route} gets a cloud load balancer of its own");
                say_once(log, Severity::Note, message);
            }
        }
    }
    previews.into_iter().zip(is_made).filter_map(|(preview, is_made)| is_made.then_some(preview)).collect()
}

fn say_once(log: &mut Log, severity: Severity, text: String) {
    let message = (severity, text);
    if !log.messages.contains(&message) {
        log.messages.push(message);
    }
}

fn claims(preview: &Preview) -> Vec<Claim<'_>> {
    let route = &preview.route;
    let router = match route.root.at("spec.parentRefs") {
        Some(parents) => parents.to_json().to_string(),
        None => hosts::class(route).to_owned(),
    };
    let mut claims = Vec::new();
    for backend in &preview.backends {
        let list = backend.path.enclosing_item().map(|(list, _)| list);
        let paths: Vec<&str> = match list {
            Some(paths) if route.is("Ingress") => {
                let paths = route.root.lookup(&paths).into_iter().flat_map(Node::items);
                paths.map(|path| path.text_at("path").unwrap_or_default()).collect()
            }
            _ => route.root.find(&Path::of("spec.rules[]")).into_iter().flat_map(|(_, rule)| paths_of(rule)).collect(),
        };
        let paths = if paths.is_empty() { vec![""] } else { paths };
        let claim = |path| Claim { router: router.clone(), host: &backend.host, path };
        claims.extend(paths.into_iter().map(|path| claim(path.trim_end_matches('/'))));
    }
    claims
}

/// The paths of one rule of an HTTPRoute.
fn paths_of(rule: &Node) -> Vec<&str> {
    match rule.items_at("matches") {
        [] => vec![""],
        matches => matches.iter().map(|one| one.text_at("path.value").unwrap_or_default()).collect(),
    }
}

impl Claim<'_> {
    fn overlaps(&self, other: &Claim) -> bool {
        let is_nested = self.path.starts_with(other.path) || other.path.starts_with(self.path);
        self.router == other.router && self.host == other.host && is_nested
    }
}

/// A rule elsewhere in the release that knows only the original's hosts.
fn host_limit(preview: &Preview, objects: &[Object]) -> Option<String> {
    let by_host = Path::of("spec.rules[].to[].operation.hosts");
    let keeps_out_by_host = |policy: &&Object| {
        policy.kind() == "AuthorizationPolicy"
            && matches!(policy.root.text_at("spec.action"), Some("DENY" | "CUSTOM"))
            && !policy.root.find(&by_host).is_empty()
    };
    if let Some(policy) = objects.iter().find(keeps_out_by_host) {
        return Some(format!("{policy} protects only the hosts that it names"));
    }
    let parents = preview.route.root.items_at("spec.parentRefs");
    let is_parent =
        |object: &&Object| object.is("Gateway") && parents.iter().any(|one| one.text_at("name") == Some(object.name()));
    let allows = |listener: &Node| {
        let mut hosts = preview.backends.iter().map(|backend| backend.host.as_str());
        listener.text_at("hostname").is_none_or(|allowed| {
            hosts.any(|host| host == allowed || allowed.strip_prefix('*').is_some_and(|end| host.ends_with(end)))
        })
    };
    let closed =
        objects.iter().filter(is_parent).find(|gateway| !gateway.root.items_at("spec.listeners").iter().any(allows));
    closed.map(|gateway| format!("no listener of {gateway} allows the preview's host"))
}
