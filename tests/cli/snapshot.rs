//! `snapshot`.

use insta::assert_snapshot;

use crate::common::Dir;
use crate::fixtures::{object, web, workload};

/// A render in which `random` is new each time.
fn render(tag: &str, random: &str) -> String {
    web(tag)
        .replace("configMapRef", "secretRef")
        .replace("    spec:\n", &format!("      annotations: {{checksum/secret: {random}}}\n    spec:\n"))
        + &object(
            "v1",
            "Secret/web",
            &format!("data: {{k: {random}}}\ndata:\n  k: {random} # {random}\nstringData: {{l: {random}}}"),
        )
        + &object("example.com/v1", "Thing/t", &format!("spec: {{hooks: [{{caBundle: {random}}}], builtAt: {random}}}"))
        + &workload(&format!("Job/test-{random}, annotations: {{helm.sh/hook: test}}"), "", "")
        + &format!("---\nDigest: {random}\n")
}

#[test]
fn a_snapshot_is_written_only_on_request_and_holds_nothing_random() {
    let dir = Dir::new();
    let line = "snapshot tests/web.yaml --mask Thing:spec.builtAt --stack hash --roll-on-config";
    let missing = dir.run(line, render("1", "aaaa"));
    assert_eq!((missing.code, dir.path("tests/web.yaml").exists()), (Some(1), false));
    let written = dir.run(&format!("{line} --update"), render("1", "aaaa")).ok();
    let stored = dir.read("tests/web.yaml");
    assert!(!stored.contains("aaaa"), "{stored}");
    dir.write("tests/web.yaml", stored.replace('\n', "\r\n"));
    assert_snapshot!([missing.stdout, written, dir.run(line, render("1", "bbbb")).ok()].concat());
}

#[test]
fn a_change_fails_with_a_diff_by_object() {
    let dir = Dir::new();
    dir.run("snapshot web.yaml --update --app-version 1", web("1")).ok();
    let stored = dir.read("web.yaml");
    let changed = dir.run("snapshot web.yaml --app-version 1", web("2"));
    assert_eq!((changed.code, dir.read("web.yaml")), (Some(1), stored));
    assert_eq!(
        dir.run("snapshot web.yaml --app-version 1 -o json", web("2")).json(1)["objects"][0]["change"],
        "changed"
    );
    assert_snapshot!(changed.stdout);
}

#[test]
fn secrets_and_masked_manifests_never_reach_stdout() {
    let dir = Dir::new();
    dir.write("unmasked.yaml", render("1", "aaaa"));
    let differing = dir.run("snapshot unmasked.yaml --mask */t:spec.builtAt", web("1"));
    assert!(
        differing.code == Some(1) && differing.stdout.contains("Secret/web") && !differing.stdout.contains("k: aaaa")
    );
    for line in ["snapshot - --update", "snapshot a.yaml --write -"] {
        dir.run(line, web("1")).refused();
    }
}

#[test]
fn an_update_with_no_objects_keeps_the_file() {
    let dir = Dir::new();
    dir.run("snapshot web.yaml --update", web("1")).ok();
    let stored = dir.read("web.yaml");
    for nothing in ["", "---\n# Source: web/templates/empty.yaml\n", "Error: no such chart\n"] {
        assert!(dir.run("snapshot web.yaml --update", nothing).refused().contains("no objects"));
        assert_eq!(dir.read("web.yaml"), stored);
    }
}
