//! Which stacks stay, which have the traffic, and how large each is.
//! Every refusal here stands for an outage.

use std::collections::BTreeMap;

use crate::diagnostic::{Error, Result};
use crate::release::model::{
    Lineup, Operation, Policy, Rendered, Size, SplitBy, Stacks, TrafficRequest, TrafficWeights, Version,
};

const KEEP_STACKS: usize = 2;

/// What the planner needs to know of a release.
#[derive(Debug, Clone, Default)]
pub struct Summary {
    /// Its stacks.
    pub stacks: Stacks,
    /// Who has the traffic; nothing in an empty release, and until one that ran without stacks is first switched.
    pub traffic: Option<TrafficWeights>,
    /// The stack that the original Services select.
    pub live: Option<Version>,
    /// How its traffic is split, unless by routes.
    pub split_by: Option<SplitBy>,
    /// Whether its live stack stays so for as long as it has any traffic.
    pub live_stays: bool,
    /// The sizes that are not the chart's.
    pub sizes: BTreeMap<Version, Size>,
    /// Whether workloads from before there were stacks have the traffic.
    pub is_moving: bool,
    /// Stacks that only a failed revision holds, and that Helm would not delete if they were left out.
    pub untracked: Vec<Version>,
}

/// Decides what `operation` and a render make of a release.
pub fn lineup(
    release: &Summary,
    rendered: Option<&Rendered>,
    operation: &Operation,
    policy: &Policy,
) -> Result<Lineup> {
    let planner = Planner::new(release, rendered)?;
    let mut traffic = planner.traffic(operation.traffic.as_ref())?;
    let dropped = planner.dropped(traffic.as_ref(), operation.drop.as_ref(), policy)?;
    let (mut sizes, mut resized) = (release.sizes.clone(), Vec::new());
    for (name, size) in &operation.scale {
        let version = planner.find(name, "--scale")?;
        if resized.contains(version) {
            return Err(Error::new(format!("--scale names stack {version} twice")).help("give each stack one size"));
        }
        sizes.insert(version.clone(), *size);
        resized.push(version.clone());
    }
    traffic.iter().flat_map(TrafficWeights::served).try_for_each(|version| planner.check_awake(version, &sizes))?;

    let mut stacks = planner.stacks;
    dropped.iter().for_each(|version| stacks.remove(version));
    sizes.retain(|version, size| stacks.contains(version) && *size != Size::Chart);
    traffic.iter_mut().for_each(|traffic| traffic.0.retain(|(version, _)| stacks.contains(version)));
    // Otherwise the Services that are not split would change sides half-way, as soon as the new stack has over 50%.
    let live_stays = operation.rollout.is_some()
        || policy.split_by.or(release.split_by) == Some(SplitBy::Auto)
        || (release.live_stays && operation.traffic.is_none());
    let split = traffic.as_ref().filter(|traffic| live_stays && traffic.is_split());
    let stays_live = release.live.clone().filter(|live| split.is_some_and(|traffic| traffic.serves(live)));
    Ok(Lineup { stacks, dropped, traffic, stays_live, sizes, resized })
}

struct Planner<'a> {
    release: &'a Summary,
    rendered: Option<&'a Version>,
    /// The release's stacks and the rendered one.
    stacks: Stacks,
}

impl<'a> Planner<'a> {
    fn new(release: &'a Summary, rendered: Option<&'a Rendered>) -> Result<Self> {
        let mut stacks = release.stacks.clone();
        if let Some(Rendered { version, is_hash }) = rendered {
            if let Some(twin) = stacks.versions().find(|other| *other != version && other.slug() == version.slug()) {
                let message = format!("stack {version} would have the same names as the running stack {twin}");
                return Err(Error::new(message).help("use another version"));
            }
            if !stacks.contains(version) || (*is_hash && stacks.newest() != Some(version)) {
                stacks.insert(version, stacks.next_revision());
            }
        }
        Ok(Self { release, rendered: rendered.map(|rendered| &rendered.version), stacks })
    }

    fn added(&self) -> Option<&'a Version> {
        self.rendered.filter(|version| !self.release.stacks.contains(version))
    }

    fn is_first_install(&self) -> bool {
        self.release.stacks.newest().is_none() && !self.release.is_moving
    }

    fn find(&self, name: &Version, option: &str) -> Result<&Version> {
        self.stacks.find(name).ok_or_else(|| {
            Error::new(format!("{option} names {name}, but the previous output has no such stack"))
                .notes([format!("its stacks: {}", self.release.stacks)])
                .help("name one of these, or add the stack with --stack first")
        })
    }

    fn traffic(&self, request: Option<&TrafficRequest>) -> Result<Option<TrafficWeights>> {
        let before = self.release.traffic.as_ref();
        let Some(request) = request else {
            if self.is_first_install() && before.is_none() {
                return Ok(self.added().cloned().map(TrafficWeights::only));
            }
            return match before.and_then(|before| before.served().find(|one| !self.release.stacks.contains(one))) {
                Some(missing) => Err(Error::new(format!(
                    "the previous output gives traffic to stack {missing}, which it does not hold"
                ))
                .help("restore the whole output, or say who is to have the traffic, with --traffic")),
                None => Ok(before.cloned()),
            };
        };
        let mut weights = TrafficWeights(Vec::new());
        for (name, weight) in &request.weights {
            let version = self.find(name, "--traffic")?;
            if self.added() == Some(version) && *weight > 0 && !self.is_first_install() {
                let message =
                    format!("--traffic names stack {version}, which is only now created and has no ready pods");
                let help = "add the stack without --traffic first, and switch in a second run when its pods are ready";
                return Err(Error::new(message).help(help));
            }
            if weights.0.iter().any(|(other, _)| other == version) {
                let message = format!("--traffic names stack {version} twice");
                return Err(Error::new(message).help("give each stack one weight"));
            }
            weights.0.push((version.clone(), *weight));
        }
        if request.rest > 0 {
            let is_unnamed = |(version, weight): &(Version, u32)| {
                *weight > 0 && self.stacks.contains(version) && weights.0.iter().all(|(named, _)| named != version)
            };
            let others = TrafficWeights(before.iter().flat_map(|before| before.0.clone()).filter(is_unnamed).collect());
            let Some(live) = others.live() else {
                let message = format!("--traffic leaves {}% over, and no other stack has traffic", request.rest);
                return Err(Error::new(message).help("give percentages that add up to 100, such as v1=90%,v2=10%"));
            };
            // First, so that it stays the live stack at 50%.
            weights.0.insert(0, (live.clone(), request.rest));
        }
        Ok(Some(weights))
    }

    fn dropped(
        &self,
        traffic: Option<&TrafficWeights>,
        named: Option<&Version>,
        policy: &Policy,
    ) -> Result<Vec<Version>> {
        let serves = |traffic: Option<&TrafficWeights>, version| traffic.is_some_and(|traffic| traffic.serves(version));
        let mut dropped = Vec::new();
        if let Some(name) = named {
            let version = self.find(name, "--drop-stack")?;
            let refusal = match () {
                () if self.rendered == Some(version) => {
                    Some(("is both rendered and dropped", "leave out --stack to drop it"))
                }
                () if serves(traffic, version) => {
                    Some(("cannot be dropped, since it has traffic", "switch with --traffic first"))
                }
                () if self.release.untracked.contains(version) => Some((
                    "comes from a failed revision, so Helm would leave its objects in the cluster",
                    "remove it with `helm rollback`; or run once without --drop-stack, and drop it then",
                )),
                () => None,
            };
            if let Some((why, help)) = refusal {
                return Err(Error::new(format!("stack {version} {why}")).help(help));
            }
            dropped.push(version.clone());
        }
        if self.added().is_some() {
            let others = self.release.stacks.versions().rev().filter(|version| !dropped.contains(version));
            let beyond = others.skip(policy.keep_stacks.unwrap_or(KEEP_STACKS).saturating_sub(1));
            let idle = beyond.filter(|version| {
                !serves(self.release.traffic.as_ref(), version)
                    && !serves(traffic, version)
                    && !self.release.untracked.contains(version)
            });
            dropped.extend(idle.cloned().collect::<Vec<_>>());
        }
        Ok(dropped)
    }

    /// Refuses traffic for a stack that has no pods, or is to have none.
    fn check_awake(&self, version: &Version, sizes: &BTreeMap<Version, Size>) -> Result<()> {
        if self.release.sizes.get(version) == Some(&Size::PARKED) {
            let help =
                format!("wake it with --scale {version}=chart, and switch in a second run when its pods are ready");
            return Err(Error::new(format!("stack {version} cannot get traffic, since it is parked")).help(help));
        }
        if sizes.get(version) == Some(&Size::PARKED) {
            let message = format!("stack {version} cannot be parked, since it has traffic");
            return Err(Error::new(message).help("switch with --traffic first"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
