//! Which stacks stay, and which have the traffic. Every refusal here stands for an outage.

use super::History;
use crate::config::{Settings, StackMode};
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{Shares, Version};

const KEEP_STACKS: usize = 2;

pub struct Plan {
    /// Who has the traffic; nothing until a release that ran without stacks is first switched.
    pub shares: Option<Shares>,
    /// The previous stacks that go.
    pub dropped: Vec<Version>,
    /// The revision of the rendered stack.
    pub revision: u64,
}

impl Plan {
    /// `is_moving` says that the release ran without stacks and has not been switched yet.
    pub fn new(history: &History, rendered: Option<&Version>, is_moving: bool, settings: &Settings) -> Result<Self> {
        let stacks = &history.stacks;
        let added = rendered.filter(|version| !stacks.contains(version));
        if let Some((added, twin)) =
            added.and_then(|added| Some((added, stacks.versions().find(|other| other.slug() == added.slug())?)))
        {
            return Err(Error::new(format!("stack {added} would have the same names as the running stack {twin}"))
                .help("use another version"));
        }
        // Nobody knows a hash beforehand, so after a revert `current` has to mean the stack that was rendered.
        let comes_first = |version: &&Version| {
            added.is_some() || (settings.stack == Some(StackMode::Hash) && stacks.newest() != Some(version))
        };
        let promoted = rendered.filter(comes_first);
        let revision = rendered
            .filter(|_| promoted.is_none())
            .and_then(|version| stacks.revision(version))
            .unwrap_or(stacks.next_revision());
        let names = Names {
            history,
            added,
            newest: promoted.or(stacks.newest()),
            is_first_install: stacks.newest().is_none() && !is_moving,
        };

        let before =
            history.shares.clone().or_else(|| added.filter(|_| names.is_first_install).cloned().map(Shares::only));
        let mut shares = match &settings.traffic {
            Some(requested) => Some(names.shares(requested)?),
            None => names.check_recorded(before.clone())?,
        };
        if let Some((other, _)) =
            shares.iter().flat_map(Shares::served).find(|(version, _)| is_moving && Some(version) != rendered)
        {
            return Err(needs_render(Some(other)));
        }
        let has_traffic =
            |shares: &Option<Shares>, version| shares.as_ref().is_some_and(|shares| shares.weight(version) > 0);
        let mut dropped = Vec::new();
        if let Some(version) = &settings.drop_stack {
            let version = names.existing(version, "--drop-stack")?;
            if has_traffic(&shares, version) {
                return Err(Error::new(format!("stack {version} cannot be dropped, since it has traffic"))
                    .help("switch with --traffic first"));
            }
            if Some(version) == rendered {
                return Err(Error::new(format!("stack {version} is both rendered and dropped"))
                    .help("leave out --stack to drop it"));
            }
            dropped.push(version.clone());
        }
        if added.is_some() {
            let others = stacks.versions().rev().filter(|version| !dropped.contains(version));
            let beyond = others.skip(settings.keep_stacks.unwrap_or(KEEP_STACKS).saturating_sub(1));
            let idle: Vec<Version> = beyond
                .filter(|version| !has_traffic(&before, version) && !has_traffic(&shares, version))
                .cloned()
                .collect();
            dropped.extend(idle);
        }
        if let Some(Shares(weights)) = &mut shares {
            weights.retain(|(version, _)| !dropped.contains(version));
        }
        Ok(Self { shares, dropped, revision })
    }

    /// Says what is dropped, and what is left to do.
    pub fn report(&self, rendered: Option<&Version>, log: &mut Log) {
        self.dropped.iter().for_each(|version| log.note(format!("stack {version} is dropped")));
        match (rendered, &self.shares) {
            (Some(version), None) => log.note(format!(
                "stack {version} runs beside the workloads from before, and both serve; when its pods are ready, switch with --traffic {version} and the same --stack"
            )),
            (Some(version), Some(shares)) if shares.weight(version) == 0 => log.note(format!(
                "stack {version} has no traffic, which stays with {shares}; when its pods are ready, switch with --traffic {version}"
            )),
            _ => {}
        }
    }
}

/// The refusal of a first switch that cannot bring in the scalers and budgets that were withheld.
pub fn needs_render(target: Option<&Version>) -> Error {
    let version = target.map_or("VERSION", Version::as_str);
    Error::new("this switch drops the workloads from before there were stacks and brings in the stack's scalers and budgets, so it needs a render of that stack")
        .help(format!("render the chart as for {version}, with its --stack and with --traffic {version}"))
}

/// What the versions in options can mean.
struct Names<'a> {
    history: &'a History<'a>,
    added: Option<&'a Version>,
    newest: Option<&'a Version>,
    is_first_install: bool,
}

impl<'a> Names<'a> {
    /// A stack of the previous output, by its version, by the form of it in names, or as `current`.
    fn existing(&self, version: &Version, option: &str) -> Result<&'a Version> {
        let stacks = &self.history.stacks;
        let mut known = stacks.versions().chain(self.added);
        let found = if version.as_str() == "current" {
            self.newest
        } else {
            known.find(|other| other.slug() == version.slug())
        };
        match found {
            Some(version) if stacks.contains(version) || self.is_first_install => Ok(version),
            Some(version) => Err(Error::new(format!(
                "{option} names stack {version}, which is only now created and has no ready pods"
            ))
            .help(format!("add the stack without {option} first, and switch in a second run when its pods are ready"))),
            None => Err(Error::new(format!("{option} names {version}, but the previous output has no such stack"))
                .notes([format!("its stacks: {stacks}")])
                .help("name one of these, or add the stack with --stack first")),
        }
    }

    fn shares(&self, requested: &Shares) -> Result<Shares> {
        let mut weights: Vec<(Version, u32)> = Vec::new();
        for (version, weight) in &requested.0 {
            let version = self.existing(version, "--traffic")?;
            if weights.iter().any(|(other, _)| other == version) {
                return Err(
                    Error::new(format!("--traffic names stack {version} twice")).help("give each stack one weight")
                );
            }
            weights.push((version.clone(), *weight));
        }
        Ok(Shares(weights))
    }

    fn check_recorded(&self, shares: Option<Shares>) -> Result<Option<Shares>> {
        let is_missing = |version: &Version| !self.history.stacks.contains(version) && !self.is_first_install;
        let missing =
            shares.iter().flat_map(Shares::served).find(|(version, _)| is_missing(version)).map(|(version, _)| {
                Error::new(format!("the previous output gives traffic to stack {version}, which it does not hold"))
                    .help("say who is to have it, with --traffic")
            });
        missing.map_or(Ok(shares), Err)
    }
}
