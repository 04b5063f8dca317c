//! One version of a release, in the form that Helm stores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::manifest::{self, Manifest};
use crate::diagnostic::Result;
use crate::kube::{Extensions, Object, keys};

/// The event on which a hook runs before an upgrade's objects are applied.
pub const PRE_UPGRADE: &str = "pre-upgrade";
/// The event on which it runs after them.
pub const POST_UPGRADE: &str = "post-upgrade";

/// A chart, its values, and what they render to. Plain manifests have only the manifest.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Revision {
    /// All that Helm stores.
    pub release: Value,
    /// The labels that people have given it.
    pub labels: BTreeMap<String, String>,
    /// What its command line has said about applying it.
    pub flags: Flags,
}

/// The flags of an upgrade that still matter after its render.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Flags {
    /// `--description`.
    pub description: Option<String>,
    /// `--history-max`, where zero is no limit.
    pub history_max: Option<usize>,
    /// `--no-hooks`.
    pub skips_hooks: bool,
    /// `--force-conflicts`.
    pub forces_conflicts: bool,
    /// Those that each run of the owner's program is given.
    pub passed_on: Vec<String>,
}

impl Revision {
    /// One that has nothing but `objects`.
    pub fn of<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Self {
        Self { release: json!({}), ..Self::default() }.with(objects)
    }

    /// The same with another manifest.
    pub fn with<'a>(mut self, objects: impl IntoIterator<Item = &'a Object>) -> Self {
        self.release["manifest"] = manifest::text(objects).into();
        self
    }

    /// Makes an earlier revision one that follows `other`: it is applied in the same way, and has no spares.
    pub fn follow(&mut self, other: &Self) {
        json_patch::merge(&mut self.release, &json!({"apply_method": other.release["apply_method"], "spares": null}));
    }

    /// Its objects, but for hooks.
    pub fn objects(&self, extensions: &Extensions) -> Result<Vec<Object>> {
        read(&self.release["manifest"], extensions)
    }

    /// The same, by their keys.
    pub fn manifest(&self, namespace: &str, extensions: &Extensions) -> Result<Manifest> {
        Ok(Manifest::new(self.objects(extensions)?, namespace))
    }

    /// The ConfigMaps and Secrets that its pods use, and that `kubectl apply --prune` may take.
    pub fn spares(&self, extensions: &Extensions) -> Result<Vec<Object>> {
        read(&self.release["spares"], extensions)
    }

    /// All its hooks.
    pub fn hooks(&self, extensions: &Extensions) -> Result<Vec<Object>> {
        let hooks = self.release["hooks"].as_array().into_iter().flatten();
        Ok(hooks.map(|hook| read(&hook["manifest"], extensions)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Gives its hooks the text of those among `stamped`.
    pub fn stamp_hooks(&mut self, stamped: &[Object]) {
        let mut stamped: Vec<&Object> = stamped.iter().collect();
        for hook in self.release.get_mut("hooks").and_then(Value::as_array_mut).into_iter().flatten() {
            let is_it =
                |one: &&Object| hook["kind"] == one.kind() && (hook["name"] == one.name() || hook["name"] == "");
            if let Some(position) = stamped.iter().position(is_it) {
                let text = manifest::text([stamped.remove(position)]);
                hook["manifest"] = text.strip_prefix("---\n").unwrap_or(&text).into();
            }
        }
    }
}

/// The events on which `hook` runs.
fn events(hook: &Object) -> impl Iterator<Item = String> {
    hook.annotation(keys::HOOK).unwrap_or_default().split(',').map(|event| event.trim().to_lowercase())
}

/// Whether `hook` runs on `event`.
pub fn runs_on(hook: &Object, event: &str) -> bool {
    events(hook).any(|own| own == event)
}

/// `hooks`, of which those for both events of an upgrade are left with `event`. Each run of Helm has both.
pub fn only_on<'a>(hooks: impl IntoIterator<Item = &'a Object>, event: &str) -> Result<Vec<Object>> {
    let mut hooks: Vec<Object> = hooks.into_iter().cloned().collect();
    for hook in &mut hooks {
        if runs_on(hook, PRE_UPGRADE) && runs_on(hook, POST_UPGRADE) {
            hook.annotate(keys::HOOK, event)?;
        }
    }
    Ok(hooks)
}

fn read(text: &Value, extensions: &Extensions) -> Result<Vec<Object>> {
    manifest::read(
        "<the release's manifest>",
        without_made_up_sources(text.as_str().unwrap_or_default().as_bytes()),
        extensions,
    )
}

/// Helm 4 puts such a comment above each carried object on every upgrade, and they would pile up.
pub fn without_made_up_sources(manifest: &[u8]) -> Vec<u8> {
    let mut is_after_separator = false;
    let is_wanted = |line: &&[u8]| {
        let is_first = std::mem::replace(&mut is_after_separator, *line == b"---\n");
        !(is_first && line.starts_with(b"# Source: generated-by-postrender-"))
    };
    manifest.split_inclusive(|byte| *byte == b'\n').filter(is_wanted).collect::<Vec<_>>().concat()
}
