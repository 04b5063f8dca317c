//! What an object says about the chart that it comes from.

use crate::kube::Object;

/// The chart's name, from its label or from the path of its template.
pub fn name(object: &Object) -> Option<&str> {
    let from_path = || {
        let template = object.source_template()?;
        let (chart, _) = ["/templates/", "/crds/"].iter().find_map(|folder| template.rsplit_once(folder))?;
        chart.rsplit('/').next().filter(|name| !name.is_empty())
    };
    label(object).map(|(name, _)| name).or_else(from_path)
}

/// The chart's version, from its label.
pub fn version(object: &Object) -> Option<&str> {
    label(object)?.1
}

/// `name-1.2.3`. Both parts can hold dashes, so the version starts at the first that is followed by `1.` or `v1.`.
fn label(object: &Object) -> Option<(&str, Option<&str>)> {
    let text = object.label("helm.sh/chart").or_else(|| object.label("chart"))?;
    let is_version = |rest: &str| {
        let major = rest.strip_prefix('v').unwrap_or(rest).split_once('.').map(|(major, _)| major);
        major.is_some_and(|major| !major.is_empty() && major.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let dash = text.match_indices('-').map(|(dash, _)| dash).find(|&dash| dash > 0 && is_version(&text[dash + 1..]));
    Some(dash.map_or((text, None), |dash| (&text[..dash], Some(&text[dash + 1..]))))
}
