//! What every router is told, and what it answers.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::diagnostic::Result;
use crate::kube::{Index, Link, Object};
use crate::yaml::{Node, Path};

/// Knows how some fields of some kinds lead requests to Services.
pub trait Router: Sync {
    /// The kinds that it handles, as `Kind.group`.
    fn kinds(&self) -> &[&str];

    /// Where its kinds name Services, unless the table of references has them.
    fn service_fields(&self) -> &[&'static str] {
        &[]
    }

    /// What the field at `name`, which names a Service, is to `route`; nothing unless that Service answers requests.
    fn backend(&self, route: &Object, name: &Path) -> Option<Backend>;

    /// Why it cannot divide the requests that take `link`, one of its backends.
    fn obstacle(&self, _link: Link, _split: &Split) -> Option<Obstacle> {
        None
    }

    /// New values for the backends of the route at `position`, by which each names the first of its targets.
    fn retarget(&self, _position: usize, _split: &Split) -> Result<Vec<(Path, Node)>> {
        Ok(Vec::new())
    }

    /// The edits that divide the requests of the route at `position`.
    fn split(&self, position: usize, split: &Split) -> Result<Edits>;
}

/// What is to be divided, and how.
pub struct Split<'a> {
    /// The output.
    pub objects: &'a [Object],
    /// The links among its objects.
    pub index: &'a Index,
    /// For the position of each original Service: the Services that share its requests.
    pub targets: FxHashMap<usize, Vec<Target>>,
    /// The Ingress classes that understand a canary Ingress.
    pub canary_classes: &'a CanaryClasses,
    /// The [rules](Backend::rule) on which the chart has a canary Ingress of its own.
    pub taken_rules: FxHashSet<String>,
    /// A route as the render of a stack had it.
    pub own_form: &'a OwnForm<'a>,
}

/// Gives a route as the render of a stack had it.
pub type OwnForm<'a> = dyn Fn(&Object, &str) -> Option<Node> + 'a;

/// A Service that gets a part of the requests.
#[derive(Debug, Clone)]
pub struct Target {
    /// Its stack.
    pub stack: String,
    /// Where it stands among the objects.
    pub position: usize,
    /// Its weight. With zero, the route is only prepared for a later step.
    pub weight: u32,
    /// Whether the original selects the same pods.
    pub is_behind_original: bool,
}

/// What a router wants changed.
#[derive(Default)]
pub struct Edits {
    /// New values for fields of the route.
    pub fields: Vec<(Path, Node)>,
    /// Objects to add, each with the stack that it is to belong to.
    pub added: Vec<(String, Value)>,
}

/// One Service among those that share the requests of a rule.
pub struct Backend {
    /// The same text for all backends that share requests.
    pub rule: String,
    /// Its weight beside theirs.
    pub weight: f64,
}

/// Why a way in to a Service cannot divide its requests. It reads as the end of a sentence about that object.
#[derive(Debug, Clone, PartialEq)]
pub enum Obstacle {
    /// It is the Service's own load balancer or node port.
    Outside,
    /// It looks like a route, but is of no kind that is known here.
    UnknownKind,
    /// Its kind has no weights there.
    NoWeights,
    /// It is an Ingress of this class, which is not known to have canaries.
    Class(String),
    /// It would have weights, but for this reason.
    Refused(String),
}

/// The Ingress classes that understand a canary Ingress.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CanaryClasses {
    /// Those that the user has named. `default` stands for an Ingress without a class.
    #[serde(rename = "canaryClasses", skip_serializing_if = "Vec::is_empty")]
    pub named: Vec<String>,
    /// Whether the cluster's class `nginx` has turned out to belong to a controller without canaries.
    #[serde(rename = "nginxHasNoCanaries", skip_serializing_if = "std::ops::Not::not")]
    pub excludes_nginx: bool,
}

impl CanaryClasses {
    /// Whether `class` is one of them.
    pub fn contains(&self, class: &str) -> bool {
        self.named.iter().any(|named| named == class) || (class == "nginx" && !self.excludes_nginx)
    }

    /// These, or `other` if nothing is said here.
    pub fn or(&self, other: &Self) -> Self {
        if *self == Self::default() { other.clone() } else { self.clone() }
    }
}

impl From<Vec<String>> for CanaryClasses {
    fn from(named: Vec<String>) -> Self {
        Self { named, excludes_nginx: false }
    }
}

impl Split<'_> {
    /// The Services that share the requests for the one that `link` names.
    pub(super) fn targets_of(&self, link: Link) -> &[Target] {
        self.targets.get(&link.to).map_or(&[], Vec::as_slice)
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside => f.write_str("is reached from outside the cluster, with no route in between"),
            Self::UnknownKind => f.write_str("is of a kind that stackstamp cannot split"),
            Self::NoWeights => f.write_str("does not support weights"),
            Self::Class(class) if class == "default" => f.write_str("names no class, and so may not support a canary"),
            Self::Class(class) => write!(f, "has the class {class}, which is not known to support a canary"),
            Self::Refused(why) => write!(f, "cannot be given weights ({why})"),
        }
    }
}

/// The number or name of the port that stands beside the Service's name at `name`, with its path.
pub fn port_beside<'a>(route: &'a Object, name: &Path) -> Option<(Path, &'a Node)> {
    ["port.number", "port.name", "port", "servicePort"].into_iter().find_map(|field| {
        let path = name.parent().then(&Path::of(field).0);
        route.root.lookup(&path).filter(|port| port.text().is_some()).map(|port| (path, port))
    })
}
