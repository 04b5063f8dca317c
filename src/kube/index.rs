//! Who names, selects or uses whom. Built by hash lookups, so that no object is compared with every other.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::lookup::{Labelled, Names};
use super::references;
use super::{Extensions, LabelSelector, Object, Purpose};
use crate::diagnostic::Result;
use crate::yaml::Path;

/// One object names or selects another. Both are positions in the slice that was indexed.
#[derive(Debug, Clone)]
pub struct Link {
    /// The object that holds the reference or selector.
    pub from: usize,
    /// The object that it resolves to.
    pub to: usize,
    /// What for.
    pub purpose: Purpose,
    /// The field that holds the name; empty for a selector.
    pub path: Path,
    /// Where in the field's text the name stands.
    range: Range<usize>,
}

/// The links among some objects.
#[derive(Debug)]
pub struct Index {
    /// Grouped by holder, in order.
    links: Vec<Link>,
    incoming: Vec<Vec<usize>>,
    /// Links that may or may not hold, because one side leaves its namespace out and there are several that it could be.
    pub ambiguous: Vec<Link>,
}

impl Index {
    /// Finds the links among `objects`.
    pub fn new(objects: &[Object], extensions: &Extensions) -> Self {
        let (names, pods, services) = (Names::new(objects), Labelled::pods(objects), Labelled::services(objects));
        let mut resolver =
            Resolver { objects, links: Vec::new(), ambiguous: Vec::new(), guesses: FxHashMap::default() };
        for (from, object) in objects.iter().enumerate() {
            for mention in references::mentions(object, extensions) {
                let namespace = mention.namespace.or(object.namespace());
                let link = |to| Link {
                    from,
                    to,
                    purpose: mention.purpose,
                    path: mention.path.clone(),
                    range: mention.range.clone(),
                };
                // A ClusterRole's names hold in every namespace.
                let everywhere = object.info.cluster_scoped && mention.purpose == Purpose::Permits;
                resolver.add(namespace, names.candidates(objects, &mention, namespace), everywhere, link);
            }
            if let Some(selector) = LabelSelector::of(object).filter(|_| !object.is_workload()) {
                let matches = if object.info.selects_services { &services } else { &pods }
                    .matching(&selector, object.namespace());
                let link = |to| Link { from, to, purpose: Purpose::Selects, path: Path::default(), range: 0..0 };
                resolver.add(object.namespace(), matches, false, link);
            }
        }
        let (links, ambiguous) = resolver.finish();
        let mut incoming = vec![Vec::new(); objects.len()];
        links.iter().enumerate().for_each(|(position, link)| incoming[link.to].push(position));
        Self { links, incoming, ambiguous }
    }

    /// Every link, in the order of their holders.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The links that `object` holds.
    pub fn from(&self, object: usize) -> &[Link] {
        &self.links[self.links.partition_point(|link| link.from < object)
            ..self.links.partition_point(|link| link.from <= object)]
    }

    /// The links that lead to `object`.
    pub fn to(&self, object: usize) -> impl Iterator<Item = &Link> {
        self.incoming[object].iter().map(|&position| &self.links[position])
    }

    /// The objects that `object` links to for `purpose`.
    pub fn targets(&self, object: usize, purpose: Purpose) -> impl Iterator<Item = usize> {
        self.from(object).iter().filter(move |link| link.purpose == purpose).map(|link| link.to)
    }

    /// The workloads that a scaler targets or a selector picks. Hooks are left out, as Helm 3 leaves them out.
    pub fn governed<'a>(&'a self, objects: &'a [Object], object: usize) -> impl Iterator<Item = usize> {
        let targets = self.from(object).iter().filter(|link| matches!(link.purpose, Purpose::Selects | Purpose::Names));
        targets.map(|link| link.to).filter(|&to| objects[to].is_workload() && !objects[to].is_hook())
    }
}

impl Link {
    /// Makes each of `holder`'s references name what is paired with it. Of several for one mention, the first counts.
    pub fn retarget(holder: &mut Object, mut changes: Vec<(&Link, &str)>) -> Result<()> {
        // From the end, since a field can hold several names.
        changes.sort_by_key(|(link, _)| (&link.path, std::cmp::Reverse(link.range.start)));
        changes.dedup_by(|(later, _), (first, _)| later.is_same_mention(first));
        changes.into_iter().try_for_each(|(link, name)| {
            link.renamed_text(holder, name).map_or(Ok(()), |text| holder.set(&link.path, &text))
        })
    }

    /// Whether both come from one name in one field, which several objects answer to.
    pub fn is_same_mention(&self, other: &Link) -> bool {
        self.from == other.from && self.path == other.path && self.range == other.range
    }

    /// For a reference in a list: the list's path, and a copy of the reference's item that names `name`.
    pub fn item_naming(&self, holder: &Object, name: &str) -> Option<(Path, Value)> {
        let (list, position) = self.path.enclosing_item()?;
        let mut item = holder.root.lookup(&list.index(position))?.clone();
        item.set(&Path(self.path.0[list.0.len() + 1..].to_vec()), &self.renamed_text(holder, name)?).ok()?;
        Some((list, item.to_json()))
    }

    /// Whether the reference is an item of a list that grants something, and can name several versions of one object.
    pub fn is_grant(&self) -> bool {
        matches!(self.purpose, Purpose::Permits | Purpose::Binds)
    }

    fn renamed_text(&self, holder: &Object, name: &str) -> Option<Value> {
        let text = holder.root.lookup(&self.path)?.text()?;
        Some(format!("{}{name}{}", text.get(..self.range.start)?, text.get(self.range.end..)?).into())
    }
}

/// Settles omitted namespaces: one matches a written one unless there are several that it could be.
struct Resolver<'a> {
    objects: &'a [Object],
    /// Each with whether it rests on a guess at its target's namespace.
    links: Vec<(Link, bool)>,
    ambiguous: Vec<Link>,
    /// For objects without a namespace: the ones from which they are reached.
    guesses: FxHashMap<usize, FxHashSet<&'a str>>,
}

impl<'a> Resolver<'a> {
    fn add(
        &mut self,
        namespace: Option<&'a str>,
        candidates: Vec<usize>,
        everywhere: bool,
        link: impl Fn(usize) -> Link,
    ) {
        let objects = self.objects;
        let written: FxHashSet<&str> = candidates.iter().filter_map(|&to| objects[to].namespace()).collect();
        let has_exact = candidates.iter().any(|&to| objects[to].namespace() == namespace);
        for to in candidates {
            let link = link(to);
            match (namespace, objects[to].namespace()) {
                (own, other) if own == other || everywhere || objects[to].info.cluster_scoped => {
                    self.links.push((link, false))
                }
                // A name resolves to one object, but a selector picks all that fit.
                _ if has_exact && link.purpose != Purpose::Selects => {}
                (Some(own), _) => {
                    self.guesses.entry(to).or_default().insert(own);
                    self.links.push((link, true));
                }
                (None, _) if written.len() == 1 => self.links.push((link, false)),
                (None, _) if has_exact => {}
                (None, _) => self.ambiguous.push(link),
            }
        }
    }

    fn finish(mut self) -> (Vec<Link>, Vec<Link>) {
        let mut links = Vec::with_capacity(self.links.len());
        for (link, is_guess) in self.links {
            let is_ambiguous = is_guess && self.guesses[&link.to].len() > 1;
            if is_ambiguous { &mut self.ambiguous } else { &mut links }.push(link);
        }
        (links, self.ambiguous)
    }
}
