//! The percentages that a rollout's traffic stands at.

use crate::config::Pace;
use crate::diagnostic::{Log, Result, Severity, Warning};
use crate::rollout::desired::Manifests;
use crate::rollout::plan::{Route, Stage, Status};

/// The steps of `pace` that make a difference. Refuses them if the traffic cannot be split.
pub fn route(
    manifests: &Manifests,
    status: &Status,
    pace: &Pace,
    notes: &mut Vec<String>,
    log: &mut Log,
) -> Result<Route> {
    let mut route = Route { percents: Vec::new(), stop_at: pace.stop_at };
    let mut weights = pace.weights();
    weights.pop();
    let Some(&first) = weights.first().filter(|_| manifests.spec.before.is_some()) else { return Ok(route) };
    let shares = |percent| {
        let layout = manifests.layout(Stage::Open, percent, status)?;
        Result::<Vec<f64>>::Ok(layout.rows.iter().filter_map(|row| row.share).collect())
    };
    let why_not = match manifests.spec.stack {
        None => Some("no workload gets a canary"),
        Some(_) if !manifests.spec.has_old_side() => {
            Some("no Service can be kept on the old pods, so the new ones serve when they are ready")
        }
        Some(_) if shares(100)?.is_empty() => Some("no workload behind a Service is new"),
        Some(_) => None,
    };
    if let Some(why) = why_not {
        notes.push(format!("{why}, so --steps does nothing"));
        return Ok(route);
    }
    let mut own_log = Log::default();
    let help = "leave out --steps and --stop-at, or give `--steps 100`, to switch all traffic at once";
    manifests
        .plan(Stage::Open, status, |handover| handover.at(first, &[], &mut own_log))
        .map_err(|error| error.help(help))?;
    log.messages.extend(
        own_log.messages.into_iter().filter(|(severity, _)| *severity == Severity::Warning(Warning::BypassesSplit)),
    );
    let mut last = None;
    for percent in weights {
        let own = Some(shares(percent)?);
        if own != last || Some(percent) == pace.stop_at {
            route.percents.push(percent);
        }
        last = own;
    }
    Ok(route)
}
