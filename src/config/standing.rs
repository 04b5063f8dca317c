//! The settings that a rollout keeps in the cluster, so that `promote` and `rollback` need no options and no project file.

use serde::{Deserialize, Serialize};

use super::settings::{Classes, Settings};
use crate::kube::{Extensions, Reference, Selector};
use crate::release::{Policy, SplitBy};
use crate::routing::{self, CanaryClasses, Mark};
use crate::yaml::Path;

/// What decides which objects get a canary, and how. It holds no value of the application's, and no command.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Standing {
    /// Each layer's selectors for shared and for versioned objects.
    classes: Vec<[Vec<String>; 2]>,
    workers: Vec<String>,
    early: Vec<String>,
    /// The kind, the path and the target of each reference that the project adds.
    references: Vec<[String; 3]>,
    /// The kind and the path of each pod template that it adds.
    templates: Vec<[String; 2]>,
    /// `--split-by`.
    pub split_by: Option<SplitBy>,
    /// `--canary-ingress`.
    pub canary_classes: CanaryClasses,
    /// `--preview-domain`.
    pub preview_domain: Option<String>,
    /// `--isolate`.
    pub isolates: bool,
    /// `--header` and `--cookie`.
    pub marks: Vec<Mark>,
    allow: Vec<String>,
}

impl Standing {
    /// That part of `settings`.
    pub fn of(settings: &Settings) -> Self {
        let Extensions { references, templates } = &settings.extensions;
        let custom = references.iter().filter_map(|(kind, row)| Some((kind, row.as_custom()?)));
        Self {
            classes: settings.classes.iter().map(|layer| [texts(&layer.shared), texts(&layer.versioned)]).collect(),
            workers: texts(&settings.policy.workers),
            early: texts(&settings.early),
            references: custom.map(|(kind, (path, target))| [kind.clone(), path.to_string(), target.into()]).collect(),
            templates: templates.iter().map(|(kind, path)| [kind.clone(), path.to_string()]).collect(),
            split_by: settings.policy.split_by,
            canary_classes: settings.policy.canary_classes.clone(),
            preview_domain: settings.policy.preview_domain.clone(),
            isolates: settings.isolates,
            marks: settings.marks.clone(),
            allow: texts(&settings.allow),
        }
    }

    /// The settings that it stands for.
    pub fn settings(&self) -> Settings {
        let path = |text: &str| text.parse::<Path>().ok();
        let custom = self
            .references
            .iter()
            .filter_map(|[kind, field, target]| Some((kind.clone(), Reference::custom(path(field)?, target.clone()))));
        let templates = self.templates.iter().filter_map(|[kind, field]| Some((kind.clone(), path(field)?)));
        let layer =
            |[shared, versioned]: &[Vec<String>; 2]| Classes { shared: parsed(shared), versioned: parsed(versioned) };
        Settings {
            extensions: Extensions {
                references: custom.chain(routing::references()).collect(),
                templates: templates.collect(),
            },
            classes: self.classes.iter().map(layer).collect(),
            early: parsed(&self.early),
            policy: Policy {
                workers: parsed::<Selector>(&self.workers),
                split_by: self.split_by.or(Some(SplitBy::Auto)),
                canary_classes: self.canary_classes.clone(),
                preview_domain: self.preview_domain.clone(),
                ..Policy::default()
            },
            isolates: self.isolates,
            marks: self.marks.clone(),
            allow: parsed(&self.allow),
            ..Settings::default()
        }
    }
}

fn texts(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}

/// These were written by [`texts`], so all of them parse.
fn parsed<T: std::str::FromStr>(texts: &[String]) -> Vec<T> {
    texts.iter().filter_map(|text| text.parse().ok()).collect()
}
