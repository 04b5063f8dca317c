//! Charts that stand in for a release's own. They hold objects that are rendered already.

use std::path::Path;
use std::{fs, io};

use serde_json::json;

use crate::kube::Object;
use crate::rollout::manifest::one_line;
use crate::rollout::revision::Revision;

/// The file, beside the chart's folder, that holds the values which the user gave.
pub const GIVEN_VALUES: &str = "values.json";
/// The chart's folder.
pub const CHART: &str = "chart";

/// Writes a chart of `objects` that has the name and the values of `like`, and can only become the revision `number`.
pub fn write<'a>(
    folder: &Path,
    objects: impl Iterator<Item = &'a Object>,
    like: &Revision,
    number: u64,
) -> io::Result<()> {
    let chart = folder.join(CHART);
    // Helm stores a chart's own templates with the revision, but not those of a subchart.
    let inner = chart.join("charts").join("stackstamp-objects");
    write_chart(&inner, &json!({"name": "stackstamp-objects"}))?;
    for (position, object) in objects.enumerate() {
        fs::write(inner.join("templates").join(format!("{position:05}.yaml")), one_line(&object.root.to_json()))?;
    }
    let metadata = &like.release["chart"]["metadata"];
    write_chart(
        &chart,
        &json!({"name": metadata["name"], "version": metadata["version"], "appVersion": metadata["appVersion"]}),
    )?;
    let guard = format!(
        "{{{{ if ne .Release.Revision {number} }}}}{{{{ fail \"somebody else has made a revision\" }}}}{{{{ end }}}}"
    );
    fs::write(chart.join("templates").join("guard.yaml"), guard)?;
    for (file, values) in [
        (chart.join("values.yaml"), &like.release["chart"]["values"]),
        (folder.join(GIVEN_VALUES), &like.release["config"]),
    ] {
        fs::write(file, if values.is_object() { one_line(values) } else { "{}".into() })?;
    }
    Ok(())
}

/// Writes a chart that renders to `text`.
pub fn write_text(folder: &Path, text: &[u8]) -> io::Result<()> {
    let chart = folder.join(CHART);
    write_chart(&chart, &json!({"name": "render"}))?;
    fs::write(chart.join("render"), text)?;
    fs::write(chart.join("templates").join("render.yaml"), "{{ .Files.Get \"render\" }}")
}

fn write_chart(folder: &Path, metadata: &serde_json::Value) -> io::Result<()> {
    let mut chart = json!({"apiVersion": "v2", "name": "release", "version": "0.0.0"});
    json_patch::merge(&mut chart, metadata);
    fs::create_dir_all(folder.join("templates"))?;
    fs::write(folder.join("Chart.yaml"), chart.to_string())
}
