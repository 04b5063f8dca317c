//! Flags, variables, and the one word that Helm makes of several.

use insta::assert_snapshot;
use insta_cmd::assert_cmd_snapshot;

use crate::common::{Dir, NAME, Run, VERSION, annotation};
use crate::fixtures::web;
use crate::{run, transcript};

#[test]
fn help() {
    assert_cmd_snapshot!(Dir::new().stackstamp("--help"));
}

#[test]
fn version_and_completions() {
    assert_eq!(run("--version", "").ok(), format!("stackstamp {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}"), "").ok().contains("keep-stacks"), "{shell}");
    }
}

#[test]
fn a_flag_beats_the_environment_which_beats_the_project_file() {
    let dir = Dir::new();
    dir.write(
        "p.yaml",
        "name: file\nappVersion: file\nrollOnConfig: true\nlabels: {a: file, b: file}\nstack: {version: file}",
    );
    let line = "STACKSTAMP_CONFIG=p.yaml STACKSTAMP_NAME=env STACKSTAMP_APP_VERSION=env STACKSTAMP_ROLL_ON_CONFIG=false --name flag --label a=flag";
    let output = dir.run(line, web("1")).manifests();
    let deployment = output.get("Deployment/web-file");
    assert_eq!((annotation(deployment, NAME), annotation(deployment, VERSION)), (Some("flag"), Some("env")));
    assert_eq!([&deployment["metadata"]["labels"]["a"], &deployment["metadata"]["labels"]["b"]], ["flag", "file"]);
    assert!(deployment["spec"]["template"]["metadata"]["annotations"].is_null());
}

#[test]
fn a_flag_for_the_previous_output_beats_a_variable_for_the_release() {
    run("STACKSTAMP_RELEASE=a/b --previous none.yaml --first-install --stack v1", web("1")).ok();
}

#[test]
fn the_filters_variables_do_not_disturb_a_report() {
    run("STACKSTAMP_STACK= STACKSTAMP_TRAFFIC=v1 list", web("1")).ok();
}

#[test]
fn several_options_can_be_one_argument() {
    let dir = Dir::new();
    let with = |words: &[&str]| Run::of(dir.stackstamp("").args(words), web("1")).ok();
    let expected = with(&["--stack", "v2", "--annotation", "note=a --strict b", "--label", "a=b", "-v"]);
    assert_eq!(with(&["--stack v2", "--annotation=note=a --strict b", "--label a=b"]), expected);
    assert_eq!(with(&[" --stack=v2  --annotation 'note=a --strict b' --label a=b -v"]), expected);
    assert_eq!(
        with(&["--stack --annotation note=two words"]),
        with(&["--stack=app", "--annotation", "note=two words"])
    );
}

#[test]
fn bad_options() {
    let lines = [
        "--stak v2",
        "--name=",
        "STACKSTAMP_APP_VERSION=",
        "STACKSTAMP_STACK=true",
        "STACKSTAMP_STACK=",
        "--stack +++",
        "--stack current",
        "STACKSTAMP_STRICT=maybe",
        "STACKSTAMP_PREVIOUS=",
        "--label team",
        "--label a=b:c",
        "--annotation a/b/c=d",
        "--annotation component.deis.io/traffic=v1",
        "--shared a/b/c",
        "--release web",
        "--traffic v1=a",
        "--traffic v1=0,v2=0",
        "--keep-stacks 0",
        "--previous a --release b/c",
        "--traffic v1",
        "--drop-stack v1",
        "--stack v1 --drop-originals --previous a",
        "-f missing.yaml",
        "diff - -",
        "STACKSTAMP_SHARED=Service --strict",
    ];
    assert_snapshot!(transcript(lines.map(|line| (line, run(line, web("1"))))));
}

#[test]
fn verbose_says_what_was_done_and_why() {
    assert_snapshot!(run("-v --stack v2 --roll-on-config", web("1.10")).stderr);
}

#[test]
fn messages_are_appended_to_the_log_file() {
    let dir = Dir::new();
    let messages = ["--shared Job", "--nonsense"]
        .map(|option| dir.run(&format!("STACKSTAMP_LOG=log --stack v1 {option}"), web("1")).stderr);
    assert!(messages[0].starts_with("warning") && messages[1].starts_with("error"));
    assert_eq!(dir.read("log"), messages.concat());
}
