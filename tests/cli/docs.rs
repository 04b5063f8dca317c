//! What the docs and the committed files say is so. tests/real runs the commands that need other tools.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::common::{Dir, blocks, project_file};
use crate::run;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The files in a folder of the project whose names end in `ending`.
pub fn files(folder: &str, ending: &str) -> Vec<String> {
    let names = fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| format!("{folder}/{}", name.display())).filter(|name| name.ends_with(ending)).collect()
}

#[test]
fn the_committed_schema_is_current() {
    let is_current = run("schema", "").ok() == project_file("docs/stackstamp.schema.json");
    assert!(is_current, "run `cargo run schema > docs/stackstamp.schema.json`");
}

#[test]
fn examples_pass_the_schema_and_misspellings_fail_it() {
    let schema = serde_json::from_str(&project_file("docs/stackstamp.schema.json")).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    let validate = |text: &str| {
        let value: Value = yaml_serde::from_str(text).unwrap();
        validator.validate(&value).map_err(|error| error.to_string())
    };
    let mut examples = blocks("docs/project-file.md", "yaml");
    examples.extend(files("testdata/projects", ".yaml").iter().map(|name| project_file(name)));
    assert!(examples.len() >= 7);
    for example in &examples {
        assert_eq!(validate(example), Ok(()), "{example}");
        assert_eq!(Dir::new().write("project.yaml", example).run("list -c project.yaml", "").ok(), "No objects.\n");
    }
    for (right, wrong) in
        [("deployments:", "deploymnets:"), ("replicas:", "replica:"), ("Version: 1\n", "Version: 2\n")]
    {
        assert!(validate(&examples[0].replace(right, wrong)).is_err(), "{wrong}");
    }
}

#[test]
fn the_readme_shows_what_its_first_command_does() {
    let shown = blocks("README.md", "diff").remove(0);
    let side = |signs: &str| -> String {
        shown.split_inclusive('\n').filter(|line| signs.contains(&line[..1])).map(|line| &line[1..]).collect()
    };
    let (input, dir) = (project_file("testdata/web.yaml"), Dir::new());
    let commands = blocks("README.md", "sh").remove(0);
    let line = commands.lines().find_map(|line| line.strip_prefix("stackstamp ")?.split('#').next()).unwrap();
    assert!(input.contains(&side(" -")));
    assert!(dir.write("testdata/web.yaml", input).run(line, "").ok().contains(&side(" +")));
}

#[test]
fn links_lead_to_files_and_headings() {
    let pages =
        [files("docs", ".md"), files("docs/maintainers", ".md"), vec!["README.md".into(), "CHANGELOG.md".into()]];
    for page in pages.concat() {
        let text = project_file(&page);
        for link in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let own = Path::new(ROOT).join(&page);
            let target = if file.is_empty() { own } else { own.with_file_name(file) };
            let is_heading =
                |line: &str| line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-") == anchor;
            assert!(target.exists(), "{page}: {link}");
            assert!(anchor.is_empty() || fs::read_to_string(target).unwrap().lines().any(is_heading), "{page}: {link}");
        }
    }
}

#[test]
fn the_plugin_has_the_programs_version() {
    let plugin: Value = yaml_serde::from_str(&project_file("plugin.yaml")).unwrap();
    assert_eq!(plugin["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn each_folder_uses_only_those_above_it_in_the_table() {
    let page = project_file("docs/maintainers/architecture.md");
    let layers: Vec<&str> = page
        .lines()
        .take_while(|line| !line.starts_with("| In `src/rollout"))
        .filter_map(|line| line.strip_prefix("| `")?.split_once("/` |"))
        .map(|(name, _)| name)
        .collect();
    let mut folders: Vec<String> = layers.iter().map(|layer| format!("src/{layer}")).collect();
    assert_eq!(layers.len(), files("src", "").iter().filter(|name| !name.ends_with(".rs")).count());
    while let Some(folder) = folders.pop() {
        let own = layers.iter().position(|layer| folder.split('/').nth(1) == Some(layer)).unwrap();
        for name in files(&folder, "") {
            if !name.ends_with(".rs") {
                folders.push(name);
                continue;
            } else if name.ends_with("/tests.rs") {
                continue;
            }
            for used in project_file(&name).split("crate::").skip(1).filter_map(|rest| rest.split(';').next()) {
                let first = |part: &str| part.trim().split(|c: char| !c.is_alphabetic()).next().unwrap().to_owned();
                let names = used
                    .strip_prefix('{')
                    .map_or_else(|| vec![first(used)], |list| list.split(',').map(first).collect());
                assert!(
                    layers[own + 1..].iter().all(|layer| !names.iter().any(|name| name == layer)),
                    "{name} uses {used}"
                );
            }
        }
    }
}
