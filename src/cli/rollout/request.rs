//! What `rollout` is asked for: the flags for Helm, the refusals, and a digest by which the same request is recognised.

use std::fs;
use std::path::Path;

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::args::Rollout;
use super::secrets::{add_json_secrets, is_secret_key, url_password};
use crate::config::{Settings, StackMode};
use crate::diagnostic::{Error, Result};
use crate::helm::CommandLine;
use crate::kube::{Object, Selector};
use crate::metrics::Asked;

/// Helm's flags that a rollout cannot work with, and why.
const REFUSED: [(&[&str], &str); 4] = [
    (&["--atomic", "--rollback-on-failure"], "a rollout goes back by itself"),
    (&["--hide-secret", "--output", "-o"], "a rollout reads Helm's output itself"),
    (&["--dry-run", "--namespace", "-n"], "give it before `--`"),
    (&["--force", "--force-replace"], "it would replace the objects of the live stack"),
];

/// The chart, and the flags after it. `extra` are those after `--`.
pub fn helm_words(args: &Rollout, extra: &[String], settings: &Settings) -> Vec<String> {
    let flags = [
        ("--values", &args.values[..]),
        ("--set", &args.set),
        ("--set-string", &args.set_string),
        ("--version", args.version.as_slice()),
    ];
    let own = flags.into_iter().flat_map(|(flag, values)| values.iter().map(move |value| format!("{flag}={value}")));
    // Before `extra`, whose own `--timeout` then counts.
    let timeout = format!("--timeout={}ms", settings.pace.timeout().0.as_millis());
    args.chart.iter().cloned().chain(own).chain([timeout]).chain(extra.iter().cloned()).collect()
}

/// Whether the rollout keeps the chart's names; nothing if that depends on the release.
pub fn keeps_names(args: &Rollout, settings: &Settings) -> Option<bool> {
    let policy = &settings.policy;
    let asks_for_stacks = settings.stack.is_some()
        || args.pace.idle_replicas.or(settings.pace.idle_replicas).is_some()
        || policy.keep_stacks.is_some()
        || policy.only_changed;
    let of_project = settings.keeps_names.or(asks_for_stacks.then_some(false));
    if args.manifests.is_some() { Some(true) } else { args.keep_names.or(of_project) }
}

/// The credentials on the command line, and the values whose keys look like those of secrets.
pub fn secrets(words: &[String]) -> Vec<String> {
    let line = CommandLine(words.to_vec());
    let mut pairs: Vec<(&str, &str)> = line.values(&["--set-literal"]).filter_map(|one| one.split_once('=')).collect();
    for list in line.values(&["--set", "--set-string", "--set-json"]) {
        let mut key = "";
        for part in list.split(',') {
            // A part without a key goes on with the value before it.
            let (own, value) = part.split_once('=').unwrap_or((key, part));
            key = own;
            pairs.push((key, value.trim_matches(['{', '}', '"', '\\'])));
        }
    }
    let mut secrets: Vec<String> = line.values(&["--password"]).map(str::to_owned).collect();
    secrets.extend(pairs.iter().filter(|(key, _)| is_secret_key(key)).map(|(_, value)| (*value).to_owned()));
    secrets.extend(pairs.iter().filter_map(|(_, value)| url_password(value)));
    for (_, json) in line.values(&["--set-json"]).filter_map(|pair| pair.split_once('=')) {
        add_json_secrets(&serde_json::from_str(json).unwrap_or_default(), "", &mut secrets);
    }
    secrets
}

/// The values in `a=1,b=2`.
fn pairs_values(pairs: &str) -> impl Iterator<Item = &str> {
    pairs.split(',').map(|pair| pair.split_once('=').map_or(pair, |(_, value)| value))
}

/// Refuses options that make no sense together.
pub fn check(args: &Rollout, extra: &[String], manifests: Option<&[Object]>, settings: &Settings) -> Result<()> {
    let line = CommandLine(extra.to_vec());
    let is_given =
        |flag: &&&str| line.has(flag) || (flag.len() == 2 && line.values(std::slice::from_ref(*flag)).next().is_some());
    if let Some((flag, why)) = REFUSED
        .iter()
        .filter(|_| manifests.is_none())
        .find_map(|(flags, why)| Some((flags.iter().find(is_given)?, why)))
    {
        return Err(
            Error::new(format!("Helm's {flag} cannot be used in a rollout")).help(format!("leave it out here: {why}"))
        );
    }
    let (options, pace, keeps_names) = (&args.options, &settings.pace, settings.keeps_names == Some(true));
    let has_values =
        !(args.values.is_empty() && args.set.is_empty() && args.set_string.is_empty() && args.version.is_none());
    let is_static = matches!(&settings.stack, Some(StackMode::Named(version)) if version.is_static());
    let no_stack_stays = "leave it out: with kept names, no stack stays after the rollout";
    let refusals = [
        (is_static, "a rollout runs two stacks side by side, which --stack static rules out", "leave it out"),
        (
            settings.drop_originals,
            "a rollout runs two stacks side by side, which --drop-originals rules out",
            "leave it out",
        ),
        (
            keeps_names && args.pace.idle_replicas.is_some(),
            "--idle-replicas cannot be used with kept names",
            no_stack_stays,
        ),
        (keeps_names && options.keep_stacks.is_some(), "--keep-stacks cannot be used with kept names", no_stack_stays),
        (
            settings.isolates && settings.policy.only_changed,
            "--only-changed cannot be used with --isolate",
            "leave it out: an isolated stack needs a copy of every workload",
        ),
        (
            pace.errors == Some(Asked::Off) && pace.latency == Some(Asked::Off) && pace.min_requests.is_some(),
            "--min-requests cannot be used with both --errors off and --latency off",
            "leave one of the three out",
        ),
        (
            manifests.is_some() && args.chart.is_some(),
            "--manifests takes the place of the chart",
            "give one of the two",
        ),
        (
            manifests.is_some() && has_values,
            "--values, --set and --version are Helm's, and cannot be used with --manifests",
            "make the change in the manifests",
        ),
        (
            manifests.is_some() && args.keep_names == Some(false),
            "--manifests always keeps the names",
            "leave out --keep-names=false",
        ),
        (
            manifests.is_some_and(<[Object]>::is_empty),
            "the manifests have no objects",
            "look at the command that renders them",
        ),
        (
            manifests.is_some_and(has_unclear_namespaces),
            "some of the manifests name several namespaces, and others name none",
            "write the namespace in each",
        ),
    ];
    let refusal = refusals.into_iter().find(|(applies, ..)| *applies);
    refusal.map_or(Ok(()), |(_, message, help)| Err(Error::new(message).help(help)))
}

/// kubectl would put those without one into the namespace of the kubeconfig's context, whatever `-n` says.
fn has_unclear_namespaces(objects: &[Object]) -> bool {
    let mut named = objects.iter().filter_map(Object::namespace);
    let has_several = named.next().is_some_and(|first| named.any(|other| other != first));
    has_several
        && objects.iter().any(|object| object.namespace().is_none() && (object.is_workload() || object.is("Service")))
}

/// Helm's flags among `words`, and the options that decide what the filter makes of a render.
pub fn options_in_words(args: &Rollout, words: &[String], settings: &Settings) -> String {
    let (options, names) =
        (&args.options, |selectors: &[Selector]| Vec::from_iter(selectors.iter().map(Selector::to_string)));
    let stack = match &settings.stack {
        Some(StackMode::Named(version)) => version.to_string(),
        Some(StackMode::App) => "app".into(),
        Some(StackMode::Hash) | None => "hash".into(),
    };
    let project =
        args.target.config.as_ref().filter(|file| file.is_file()).and_then(|file| fs::read_to_string(file).ok());
    // A file counts by its content, wherever it lies.
    let is_counted = |word: &&String| !word.starts_with("--values=") && !word.starts_with("--timeout=");
    let mut words = serde_json::json!({
        "flags": Vec::from_iter(words.iter().skip(1).filter(is_counted)),
        "stamps": [settings.name, settings.app_version, settings.labels, settings.annotations, settings.roll_on_config],
        "stack": [stack, settings.keeps_names == Some(true), settings.isolates, settings.policy.only_changed, settings.policy.preview_domain],
        "selectors": [names(&options.shared), names(&options.versioned), names(&options.follow_traffic), names(&options.worker)],
        "project": project,
    });
    if !args.early.is_empty() {
        words["early"] = names(&args.early).into();
    }
    if !settings.marks.is_empty() {
        words["marks"] = serde_json::json!(settings.marks);
    }
    words.to_string()
}

/// A digest of the chart and the values. Nothing unless all can be read here: a pipe can be read only once, by Helm,
/// and a repository can have another chart under the same name.
pub fn digest(args: &Rollout, words: &[String], options: &str) -> Option<String> {
    let (line, chart) = (CommandLine(words.to_vec()), args.chart.as_deref()?);
    let mut digest = Sha256::new_with_prefix(options);
    let is_exact =
        args.version.as_ref().is_some_and(|version| semver::Version::parse(version.trim_start_matches('v')).is_ok());
    match Path::new(chart).exists() {
        true => add_files(&mut digest, Path::new(chart))?,
        false if is_exact => digest.update(chart),
        false => return None,
    }
    let files = line.values(&["--values", "-f"]).flat_map(|files| files.split(','));
    for file in files.chain(line.values(&["--set-file"]).flat_map(pairs_values)) {
        add_files(
            &mut digest,
            Some(Path::new(file))
                .filter(|file| file.is_file() && !file.starts_with("/dev") && !file.starts_with("/proc"))?,
        )?;
    }
    Some(HEXLOWER.encode(&digest.finalize()[..16]))
}

/// Adds a file, or all in and below a folder.
fn add_files(digest: &mut Sha256, path: &Path) -> Option<()> {
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != ".git") {
        let entry = entry.ok()?;
        if !entry.file_type().is_dir() {
            digest.update(entry.path().strip_prefix(path).ok()?.as_os_str().as_encoded_bytes());
            digest.update(Sha256::digest(entry.file_type().is_file().then(|| fs::read(entry.path()).ok())??));
        }
    }
    Some(())
}
