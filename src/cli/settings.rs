//! From options and a project file to the settings of a run.

use super::args::Step;
use super::options::Options;
use crate::config::{Classes, Pair, Settings};
use crate::release::{Operation, Policy};

/// The options, which have taken in the environment, over the project file.
pub fn resolve(mut project: Settings, options: &Options) -> Settings {
    let over = |own: &[Pair], mut pairs: Vec<Pair>| {
        for pair in own {
            pairs.retain(|(key, _)| *key != pair.0);
            pairs.push(pair.clone());
        }
        pairs
    };
    project.classes.push(Classes { shared: options.shared.clone(), versioned: options.versioned.clone() });
    let policy = Policy {
        keep_stacks: options.keep_stacks.map(usize::from).or(project.policy.keep_stacks),
        follow_traffic: [&project.policy.follow_traffic[..], &options.follow_traffic].concat(),
        workers: [&project.policy.workers[..], &options.worker].concat(),
        split_by: options.split_by.or(project.policy.split_by),
        canary_classes: [&project.policy.canary_classes.named[..], &options.canary_ingress].concat().into(),
        preview_domain: options.preview_domain.clone().map(|domain| domain.0).or(project.policy.preview_domain),
        only_changed: options.only_changed.unwrap_or(project.policy.only_changed),
        fails_on_conflicts: false,
    };
    Settings {
        name: options.name.clone().or(project.name),
        app_version: options.app_version.clone().or(project.app_version),
        labels: over(&options.label, project.labels),
        annotations: over(&options.annotation, project.annotations),
        roll_on_config: options.roll_on_config.unwrap_or(project.roll_on_config),
        stack: options.stack.clone().or(project.stack),
        drop_originals: options.drop_originals.unwrap_or(project.drop_originals),
        allow: [&project.allow[..], &options.allow].concat(),
        policy,
        ..project
    }
}

impl Step {
    /// What it changes in the release.
    pub fn operation(&self) -> Operation {
        let scale = self.scale.clone().map(|scale| scale.0).unwrap_or_default();
        Operation { traffic: self.traffic.clone(), scale, drop: self.drop_stack.clone(), ..Operation::default() }
    }

    /// The first of its options that changes the release.
    pub fn changing_option(&self) -> Option<&'static str> {
        let options = [
            ("--drop-stack", self.drop_stack.is_some()),
            ("--traffic", self.traffic.is_some()),
            ("--scale", self.scale.is_some()),
        ];
        options.into_iter().find_map(|(option, is_given)| is_given.then_some(option))
    }

    /// Whether it names a previous output.
    pub fn has_previous(&self) -> bool {
        self.previous.is_some() || self.release.is_some()
    }
}
