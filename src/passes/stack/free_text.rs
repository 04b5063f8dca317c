//! Free text is never rewritten. Where it mentions a name that no longer exists, its author has to know.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Class;
use crate::diagnostic::{Log, Warning};
use crate::kube::Object;
use crate::kube::free_text::{self, Word, words};
use crate::parallel;
use crate::yaml::Path;

/// How the fields of a custom resource end that name another object.
const REFERENCE_KEYS: [&str; 5] = ["ref", "refname", "target", "targetname", "workload"];

/// The names that renaming takes away.
pub struct RenamedNames(FxHashMap<String, Renamed>);

struct Renamed {
    /// The kinds that had the name.
    kinds: Vec<String>,
    /// Whether a Service still has it, which is then what a bare mention means.
    is_still_a_host: bool,
}

impl RenamedNames {
    pub fn new(objects: &[Object], classes: &[Class]) -> Self {
        let by_class = |renamed: bool| {
            objects.iter().zip(classes).filter(move |(_, class)| (**class == Class::Renamed) == renamed)
        };
        let hosts: FxHashSet<&str> =
            by_class(false).filter(|(object, _)| object.is("Service")).map(|(object, _)| object.name()).collect();
        let mut gone = FxHashMap::default();
        for (object, _) in by_class(true) {
            let new = || Renamed { kinds: Vec::new(), is_still_a_host: hosts.contains(object.name()) };
            let kinds = &mut gone.entry(object.name().to_owned()).or_insert_with(new).kinds;
            if !kinds.iter().any(|kind| kind == object.kind()) {
                kinds.push(object.kind().to_owned());
            }
        }
        Self(gone)
    }

    /// One warning for each name. Secrets are not searched, since the warning would tell what they hold.
    pub fn warn(&self, objects: &[Object], log: &mut Log) {
        let mentions = parallel::map(objects, |object| {
            let mut found = Vec::new();
            if !object.is("Secret") {
                words(object, &mut |word| {
                    found.extend(self.meant(object, &word).map(|target| (target, Path(word.way.to_vec()))))
                });
            }
            found
        });
        let mut seen = FxHashSet::default();
        for (object, mentions) in objects.iter().zip(mentions) {
            for ((kind, name), path) in mentions.into_iter().filter(|((_, name), _)| seen.insert(*name)) {
                log.warn(Warning::RenamedInText, format!(
                    "{object} mentions {name} in {path}, but {kind}/{name} is renamed; if it means that object, use --shared {kind}/{name}"
                ));
            }
        }
    }

    /// The kind and name of the renamed object that a word could mean.
    fn meant(&self, object: &Object, word: &Word) -> Option<(&str, &str)> {
        let (name, renamed) = self.0.get_key_value(word.name)?;
        let lead = word.before.trim_end_matches(['/', ' ', '=', ':', '"', '\'']);
        let lead = lead.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default().to_lowercase();
        // kubectl takes `deploy/web`, `deployment web` and `deployments/web`.
        let is_spelt = |kind: &&String| lead.len() >= 3 && kind.to_lowercase().starts_with(lead.trim_end_matches('s'));
        let is_in_path = (word.before.ends_with(['/', '.']) && !word.before.ends_with("//"))
            || (word.after.starts_with('/') && !word.before.ends_with("//"));
        // A bare word is often the name of a program or of a role, so something about it has to say that it is a name.
        let is_hinted = |kind: &&String| {
            let key = free_text::key(object, word);
            let is_reference = !object.is_workload() && REFERENCE_KEYS.iter().any(|end| key.ends_with(end));
            let is_as_host = *kind == "Service" && free_text::is_host(object, word);
            is_as_host
                || (!is_in_path && !renamed.is_still_a_host && (is_reference || key.contains(&kind.to_lowercase())))
        };
        let kind = renamed.kinds.iter().find(is_spelt).or_else(|| renamed.kinds.iter().find(is_hinted));
        kind.map(|kind| (kind.as_str(), name.as_str()))
    }
}
