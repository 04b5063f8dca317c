//! References from one object to another by name: what a row of the table says, and how it is read.

mod table;

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::kinds::{self, type_name};
use super::{Extensions, Object};
use crate::yaml::{Node, Path};

/// Fields that name another object.
#[derive(Debug, Clone)]
pub struct Reference {
    path: Path,
    target: Target<String>,
    notation: Notation,
    purpose: Purpose,
}

/// How to tell the kind of the object that is named.
#[derive(Debug, Clone, Copy)]
enum Target<S> {
    /// It is always this type.
    Is(S),
    /// A `kind` stands beside the name. This type is meant where it is left out.
    Beside(S),
    /// It is any kind among the `resources` of the RBAC rule.
    OfRule,
}

/// How the name stands in the field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Notation {
    /// `name`, with `namespace` as a field beside it, if at all.
    Name,
    /// `name` or `name.namespace.svc.cluster.local`. To Istio, `name.namespace` is a host outside the cluster.
    Host,
    /// `name` or `namespace/name`.
    Slashed,
    /// `a,b,c`.
    Commas,
    /// `name-0`: a pod of a StatefulSet.
    Ordinal,
    /// `name:tag`.
    Tagged,
    /// `cluster.local/ns/namespace/sa/name`.
    Principal,
}

/// What the holder does with the object that it names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// Its pods need it.
    Pods,
    /// It runs that workload's rollouts.
    Manages,
    /// It permits access to it, in a list that can name it in several versions.
    Permits,
    /// It gives it permissions, in a list that can name it in several versions.
    Binds,
    /// It sends it requests.
    Routes,
    /// Its controller writes that Secret's data.
    Fills,
    /// It selects it by label.
    Selects,
    /// Anything else.
    RefersTo,
}

/// One name in one field.
pub(super) struct Mention<'a> {
    pub path: Path,
    /// Where in the field's text the name stands.
    pub range: Range<usize>,
    pub name: &'a str,
    /// Only if the reference itself gives one.
    pub namespace: Option<&'a str>,
    pub kind: &'a str,
    /// Absent if any API group will do.
    pub type_name: Option<CompactString>,
    pub purpose: Purpose,
}

impl Reference {
    /// A project's own row: the field at `path` names objects of the kind `target`.
    pub fn custom(path: Path, target: String) -> Self {
        Self { path, target: Target::Beside(target), notation: Notation::Name, purpose: Purpose::RefersTo }
    }

    /// The arguments of [`custom`](Self::custom), if it is such a row.
    pub fn as_custom(&self) -> Option<(&Path, &str)> {
        match (&self.target, self.purpose) {
            (Target::Beside(target), Purpose::RefersTo) => Some((&self.path, target)),
            _ => None,
        }
    }

    /// A router's row: the field at `path` names a Service that gets requests.
    pub fn backend(path: Path) -> Self {
        Self { purpose: Purpose::Routes, ..Self::custom(path, "Service".into()) }
    }

    /// Visits the names in `node`, which stands at `path` in `object`.
    fn read<'a>(&'a self, object: &'a Object, path: &Path, node: &'a Node, visit: &mut dyn FnMut(Mention<'a>)) {
        let Some(text) = node.text() else { return };
        let holder = path.0.split_last().and_then(|(_, steps)| object.root.follow(steps));
        let beside = |key: &str| holder?.get(key)?.text();
        for (kind, type_name) in self.target_kinds(object, path, beside) {
            for (range, namespace) in self.notation.names(text) {
                let (name, namespace) = (&text[range.clone()], namespace.or_else(|| beside("namespace")));
                let namespace = namespace.filter(|namespace| !namespace.is_empty());
                let (path, type_name) = (path.clone(), type_name.clone());
                visit(Mention { path, range, name, namespace, kind, type_name, purpose: self.purpose });
            }
        }
    }

    fn target_kinds<'a>(
        &'a self,
        object: &'a Object,
        path: &Path,
        beside: impl Fn(&str) -> Option<&'a str>,
    ) -> Vec<(&'a str, Option<CompactString>)> {
        let bare = |type_name: &'a str| type_name.split('.').next().unwrap_or_default();
        match &self.target {
            Target::Is(target) => vec![(bare(target), Some(target.into()))],
            Target::Beside(default) => {
                let kind = beside("kind").filter(|kind| !kind.is_empty()).unwrap_or(bare(default));
                let group =
                    beside("apiVersion").map(kinds::group).or_else(|| beside("apiGroup")).or_else(|| beside("group"));
                let implied = if kind == bare(default) { default } else { kind };
                let is_unambiguous = implied.contains('.') || !kinds::lookup(implied).name.is_empty();
                vec![(kind, group.map(|group| type_name(group, kind)).or(is_unambiguous.then(|| implied.into())))]
            }
            Target::OfRule => {
                let rule = object.root.lookup(&path.parent().parent());
                let resources = rule.into_iter().flat_map(|rule| rule.items_at("resources")).filter_map(Node::text);
                let mut resources: Vec<&str> = resources.filter_map(|resource| resource.split('/').next()).collect();
                resources.sort_unstable();
                resources.dedup();
                resources.into_iter().map(|resource| (resource, None)).collect()
            }
        }
    }
}

impl Notation {
    /// The names in `text`, each with its namespace if the text gives one.
    fn names(self, text: &str) -> Vec<(Range<usize>, Option<&str>)> {
        let until = |end: Option<usize>| 0..end.unwrap_or(text.len());
        let one = match self {
            Self::Name => Some((until(None), None)),
            Self::Tagged => Some((until(text.find([':', '@'])), None)),
            Self::Ordinal => text.rfind('-').map(|dash| (0..dash, None)),
            Self::Host => match text.split('.').collect::<Vec<_>>()[..] {
                [name] => Some((0..name.len(), None)),
                [name, namespace, "svc", ..] => Some((0..name.len(), Some(namespace))),
                _ => None,
            },
            Self::Slashed => {
                Some(text.find('/').map_or((until(None), None), |slash| (slash + 1..text.len(), Some(&text[..slash]))))
            }
            Self::Principal => match text.split('/').collect::<Vec<_>>()[..] {
                [.., "ns", namespace, "sa", name] => Some((text.len() - name.len()..text.len(), Some(namespace))),
                _ => None,
            },
            Self::Commas => {
                let mut start = 0;
                let range = |part: &str| {
                    let first = start + part.len() - part.trim_start().len();
                    start += part.len() + 1;
                    (first..first + part.trim().len(), None)
                };
                return text.split(',').map(range).collect();
            }
        };
        one.into_iter().collect()
    }
}

/// Calls `visit` for every name that `object` holds in a known field.
pub(super) fn mentions<'a>(object: &'a Object, extensions: &'a Extensions, visit: &mut dyn FnMut(Mention<'a>)) {
    // A small run is over before it would have parsed the paths of every kind.
    static PARSED: [OnceLock<Vec<Reference>>; table::TABLE.len()] = [const { OnceLock::new() }; _];
    static BY_HOLDER: LazyLock<FxHashMap<&str, Vec<usize>>> = LazyLock::new(|| {
        let mut by_holder: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (group, (holders, _)) in table::TABLE.iter().enumerate() {
            holders.iter().for_each(|holder| by_holder.entry(holder).or_default().push(group));
        }
        by_holder
    });
    let parsed =
        |&group: &usize| PARSED[group].get_or_init(|| table::TABLE[group].1.iter().map(Reference::from).collect());
    let rows = |holder: &str| BY_HOLDER.get(holder).into_iter().flatten().flat_map(parsed);
    let of_workload = rows(table::ANY_WORKLOAD).filter(|_| object.is_workload());
    let custom = extensions.references.iter().filter(|(holder, _)| object.is_called(holder)).map(|(_, row)| row);
    for row in rows(object.type_name()).chain(rows(table::ANY_OBJECT)).chain(of_workload).chain(custom) {
        object.root.find(&row.path).into_iter().for_each(|(path, node)| row.read(object, &path, node, visit));
    }
    let embedded = table::EMBEDDED_TEMPLATES.iter().filter(|(holder, _)| object.is(holder));
    let embedded = embedded.flat_map(|(_, pattern)| object.root.find(&Path::of(pattern)));
    for (base, template) in object.templates().map(|(path, template)| (path.clone(), template)).chain(embedded) {
        for row in rows(table::POD_TEMPLATE) {
            template
                .find(&row.path)
                .into_iter()
                .for_each(|(path, node)| row.read(object, &base.then(&path.0), node, visit));
        }
    }
}

/// The fields of `object` that name a Service, whether or not there is one, each with the name.
pub fn service_fields<'a>(object: &'a Object, extensions: &'a Extensions) -> Vec<(Path, &'a str)> {
    let mut fields = Vec::new();
    mentions(object, extensions, &mut |found| {
        fields.extend((found.type_name.as_deref() == Some("Service")).then_some((found.path, found.name)));
    });
    fields.sort_unstable();
    fields.dedup();
    fields
}

/// The kind and the name of each ConfigMap and Secret that the pods of `object` use.
pub fn used_configs(object: &Object) -> Vec<(&'static str, String)> {
    let mut used = Vec::new();
    mentions(object, &Extensions::default(), &mut |found| {
        let kind = ["ConfigMap", "Secret"].into_iter().find(|kind| found.type_name.as_deref() == Some(kind));
        used.extend(kind.filter(|_| found.purpose == Purpose::Pods).map(|kind| (kind, found.name.to_owned())));
    });
    used
}
