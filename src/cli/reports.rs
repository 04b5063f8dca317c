//! The commands that answer a question instead of writing manifests.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::args::{Report, Snapshot};
use super::filter::Filter;
use super::input::{Input, is_dash, is_missing};
use super::options::Format;
use super::outcome::Outcome;
use super::{output, text};
use crate::config::{Mask, Settings};
use crate::diagnostic::{Error, Log, Result, Warning};
use crate::helm::{Helm, ReleaseName};
use crate::kube::{Object, Stream};
use crate::release::model::generated;
use crate::{passes, report};

pub fn list(file: &Path, args: &Report, input: &mut Input, log: &mut Log) -> Result<()> {
    let settings = input.project(args.config.as_deref())?;
    show(&report::list::of(objects(file, &settings, input, log)?, &settings.extensions)?, args.output, text::list)
}

pub fn hash(file: &Path, explain: bool, args: &Report, input: &mut Input, log: &mut Log) -> Result<()> {
    let settings = input.project(args.config.as_deref())?;
    show(&report::hashes::of(&objects(file, &settings, input, log)?, &settings, explain), args.output, text::hashes)
}

pub fn diff(
    [old, new]: [&Path; 2],
    ignore: Vec<Mask>,
    args: &Report,
    input: &mut Input,
    log: &mut Log,
) -> Result<Outcome> {
    let mut settings = input.project(args.config.as_deref())?;
    let (old, new) = (objects(old, &settings, input, log)?, objects(new, &settings, input, log)?);
    if old.is_empty() && new.is_empty() {
        return Err(Error::new("neither input has any objects")
            .help("look at the commands that made them; both may have failed"));
    }
    warn_of_unused(&ignore, [&old, &new], log);
    settings.ignore.extend(ignore);
    let report = report::diff::between(&old, &new, &settings)?;
    show(&report, args.output, text::diff)?;
    Ok(outcome(report.objects.is_empty()))
}

/// Compares the two `files`, or else what Helm and the cluster have of `release`.
pub fn drift(
    files: Option<(PathBuf, PathBuf)>,
    release: Option<ReleaseName>,
    ignore: Vec<Mask>,
    args: &Report,
    input: &mut Input,
    log: &mut Log,
) -> Result<Outcome> {
    let mut settings = input.project(args.config.as_deref())?;
    let (name, desired, mut live) = match (files, release) {
        (Some((desired, live)), _) => (
            desired.display().to_string(),
            objects(&desired, &settings, input, log)?,
            objects(&live, &settings, input, log)?,
        ),
        (None, Some(release)) => {
            let helm = Helm::new(release, Vec::new());
            let history = helm.history()?.ok_or_else(|| helm.not_found())?;
            let mut stream = Stream::read(&[helm.manifest(history.base())?], log)?;
            stream.learn(&settings.extensions);
            // Failed revisions are where stacks come from that no manifest has.
            let statuses = history.failed().chain([history.base()]).map(|revision| helm.status(Some(revision)));
            (
                format!("release {}", helm.release),
                stream.objects,
                statuses.collect::<Result<Vec<_>>>()?.into_iter().flat_map(|status| status.objects).collect(),
            )
        }
        (None, None) => return Err(Error::new("there is nothing to compare").help("name two files, or give --release")),
    };
    live.iter_mut().for_each(|object| object.learn(&settings.extensions));
    if desired.is_empty() {
        let help = "look at the command that made it; with nothing to look for, no drift could be found";
        return Err(Error::new(format!("{name} has no objects")).help(help));
    }
    if desired.iter().any(generated::is_temporary) {
        log.note("a rollout is under way, and its steps show as drift; `stackstamp status` says where it stands");
    }
    warn_of_unused(&ignore, [&desired, &live], log);
    settings.ignore.extend(ignore);
    let report = report::drift::between(&desired, &live, &settings)?;
    show(&report, args.output, text::drift)?;
    Ok(outcome(report.findings.is_empty()))
}

/// Only for the command line's own: a project file's serve many renders.
fn warn_of_unused(ignore: &[Mask], inputs: [&[Object]; 2], log: &mut Log) {
    let objects = || inputs.into_iter().flatten();
    for Mask { selector, .. } in ignore.iter().filter(|mask| !objects().any(|object| mask.selector.matches(object))) {
        log.warn(
            Warning::UnusedSelector,
            format!("--ignore {selector} matches nothing{}", selector.suggestion(objects())),
        );
    }
}

pub fn snapshot(args: Snapshot, input: &mut Input, log: &mut Log) -> Result<Outcome> {
    let Snapshot { file, update, mut mask, output: format, source, options, step } = args;
    if update && (is_dash(&file) || fs::metadata(&file).is_ok_and(|metadata| !metadata.is_file())) {
        return Err(
            Error::new("masked manifests go to a plain file only, so that nobody applies them").help("name a file")
        );
    }
    let rendered =
        Filter { options: &options, step: &step, write: None }.stamp(&source, Some(&mut mask), input, log)?;
    let rendered = passes::without_secrets(rendered.objects)?;
    if update && rendered.is_empty() {
        let help = "look at the command that renders them; it may have failed";
        return Err(Error::new(format!("the input has no objects, so {} is left as it is", file.display())).help(help));
    }
    let is_missing = is_missing(&file);
    let mut stored = match input.stream(&[&file], &mut Log::default()) {
        // A snapshot with conflict markers in it is just what `--update` is for.
        Err(_) if update || is_missing => Stream::default(),
        stored => stored?,
    };
    passes::hide(&mut stored.objects, &mask)?;
    let report = report::snapshot::between(&passes::without_secrets(stored.objects)?, &rendered);
    if update {
        let folder = file.parent().unwrap_or(".".as_ref());
        fs::create_dir_all(folder).map_err(|error| output::unwritable(&folder.display().to_string(), &error))?;
        output::manifests(Some(&file), Stream::of(rendered))?;
    }
    let file = text::SnapshotFile { name: file.display().to_string(), is_missing, is_updated: update };
    show(&report, format, |report| text::snapshot(report, &file))?;
    Ok(outcome(update || (!is_missing && report.objects.is_empty())))
}

fn objects(path: &Path, settings: &Settings, input: &mut Input, log: &mut Log) -> Result<Vec<Object>> {
    let mut stream = input.stream(&[path], log)?;
    stream.learn(&settings.extensions);
    Ok(stream.objects)
}

pub fn show<R: Serialize>(report: &R, format: Format, as_text: impl Fn(&R) -> String) -> Result<()> {
    match format {
        Format::Text => output::styled(&as_text(report)),
        Format::Json => {
            let json = serde_json::to_string_pretty(report)
                .map_err(|error| Error::new(format!("cannot write JSON: {error}")))?;
            output::write(None, json + "\n")
        }
    }
}

fn outcome(is_same: bool) -> Outcome {
    if is_same { Outcome::Success } else { Outcome::Difference }
}
