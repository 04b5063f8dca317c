//! A chart that stands in for a revision's own, where no render is needed. It has that chart's name, versions and
//! defaults, and the revision's hooks and notes as they were rendered.

use std::path::Path;
use std::{fs, io};

use serde_json::{Value, json};

/// The file, beside `Chart.yaml`, that holds the values which the user gave.
pub const GIVEN_VALUES: &str = "given-values.json";

/// Writes the chart for `revision` to `folder`. Its text goes through `.Files.Get`, so that braces in it stay text.
pub fn write(revision: &Value, folder: &Path) -> io::Result<()> {
    let (metadata, text) =
        (&revision["chart"]["metadata"], |value: &Value| value.as_str().unwrap_or_default().to_owned());
    let hooks = revision["hooks"].as_array().into_iter().flatten().enumerate().map(|(number, hook)| {
        // Helm would add such a line in each revision.
        let manifest = text(&hook["manifest"]);
        let lines = manifest.split_inclusive('\n').skip_while(|line| line.starts_with("# Source: "));
        (format!("hook-{number:04}.yaml"), lines.collect())
    });
    ["templates", "files"].iter().try_for_each(|name| fs::create_dir_all(folder.join(name)))?;
    for (name, text) in hooks.chain([("NOTES.txt".to_owned(), text(&revision["info"]["notes"]))]) {
        fs::write(folder.join("files").join(&name), text)?;
        fs::write(folder.join("templates").join(&name), format!("{{{{ .Files.Get \"files/{name}\" }}}}"))?;
    }
    let values = |values: &Value| if values.is_object() { values.to_string() } else { "{}".into() };
    fs::write(folder.join("values.yaml"), values(&revision["chart"]["values"]))?;
    fs::write(folder.join(GIVEN_VALUES), values(&revision["config"]))?;
    fs::write(folder.join(".helmignore"), GIVEN_VALUES)?;
    let chart = json!({"apiVersion": "v2", "name": metadata["name"], "version": metadata["version"], "appVersion": metadata["appVersion"], "annotations": metadata["annotations"]});
    fs::write(folder.join("Chart.yaml"), chart.to_string())
}
