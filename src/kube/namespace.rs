//! The one rule for a namespace that is left out, as charts often do: it matches a written one, unless there are several
//! that it could be.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Values by namespace.
#[derive(Debug, Clone)]
pub struct ByNamespace<K, V> {
    omitted: Option<V>,
    /// Most names are in one namespace only, which is not worth a table.
    first: Option<(K, V)>,
    others: Option<Box<FxHashMap<K, V>>>,
}

/// How sure it is that something in another namespace, or in none, is meant.
#[derive(Clone, Copy)]
pub enum Certainty<'a> {
    Sure,
    /// It has no namespace, and is meant unless it is also reached from another than this one.
    Guess(&'a str),
    Ambiguous,
}

/// Whether two namespaces, of which either may be left out, can be the same one.
pub fn may_be_same(a: Option<&str>, b: Option<&str>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

/// For something in `own` that has `candidates` which [may be](may_be_same) there: whether each is meant.
/// A name resolves to one object, but a selector picks all that fit.
pub fn matcher<'a, 'b, I: Iterator<Item = Option<&'b str>> + Clone>(
    own: Option<&'a str>,
    candidates: I,
    is_selector: bool,
) -> impl Fn(Option<&str>) -> Option<Certainty<'a>> + use<'a, I> {
    let has_exact = candidates.clone().any(|other| other == own);
    let first = candidates.clone().flatten().next();
    let is_one_written = candidates.flatten().all(|other| Some(other) == first);
    move |other| match own {
        _ if own == other => Some(Certainty::Sure),
        _ if has_exact && !is_selector => None,
        Some(own) => Some(Certainty::Guess(own)),
        None if is_one_written => Some(Certainty::Sure),
        None if has_exact => None,
        None => Some(Certainty::Ambiguous),
    }
}

impl<K, V> Default for ByNamespace<K, V> {
    fn default() -> Self {
        Self { omitted: None, first: None, others: None }
    }
}

impl<K: Borrow<str> + Hash + Eq, V: Default> ByNamespace<K, V> {
    /// The value for `namespace`, which is added if there is none.
    pub fn entry(&mut self, namespace: Option<K>) -> &mut V {
        match namespace {
            Some(namespace) if self.first.as_ref().is_some_and(|(first, _)| *first != namespace) => {
                self.others.get_or_insert_default().entry(namespace).or_default()
            }
            Some(namespace) => &mut self.first.get_or_insert_with(|| (namespace, V::default())).1,
            None => self.omitted.get_or_insert_default(),
        }
    }

    /// The values whose namespaces [may be](may_be_same) `own`.
    pub fn candidates(&self, own: Option<&str>) -> impl Iterator<Item = (Option<&str>, &V)> + Clone {
        let first = self.first.as_ref().map(|(key, value)| (key, value));
        let first = first.filter(|(key, _)| may_be_same(own, Some((*key).borrow())));
        let exact = own.and_then(|own| self.others.as_ref()?.get_key_value(own));
        let all = self.others.as_deref().filter(|_| own.is_none()).into_iter().flatten();
        let written = first.into_iter().chain(exact).chain(all).map(|(key, value)| (Some(key.borrow()), value));
        self.omitted.iter().map(|value| (None, value)).chain(written)
    }

    /// The one value that a name means from `own`, unless that is ambiguous.
    pub fn find(&self, own: Option<&str>) -> Option<&V> {
        // Three tell an exact match, a sole one and an ambiguity apart.
        let candidates = self.candidates(own).take(3);
        let certainty = matcher(own, candidates.clone().map(|(namespace, _)| namespace), false);
        let mut meant = candidates
            .filter(|(namespace, _)| matches!(certainty(*namespace), Some(Certainty::Sure | Certainty::Guess(_))));
        meant.next().map(|(_, value)| value)
    }
}
