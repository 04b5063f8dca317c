//! The filter: gathers the settings, the input and the previous output, and runs the passes.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::args::{Options, Source};
use super::helm;
use super::input::{Input, is_dash, is_missing};
use crate::config::{self, Classes, Mask, Pair, Settings, StackMode};
use crate::diagnostic::{Error, Log, Result, count};
use crate::kube::Stream;
use crate::passes;
use crate::yaml::{self, Node};

impl Source {
    /// Whether the filter would wait for somebody to type manifests.
    pub fn would_wait(&self, options: &Options) -> bool {
        self.files.is_empty() && !options.only_switches() && io::stdin().is_terminal()
    }
}

impl Options {
    /// Whether the previous output is to be emitted again. A project file's stack does not count: it is always there.
    fn only_switches(&self) -> bool {
        self.stack.is_none() && (self.traffic.is_some() || self.drop_stack.is_some())
    }
}

/// Stamps the input. With `masks` the result is a snapshot.
pub fn stamp(
    source: &Source,
    options: Options,
    masks: Option<Vec<Mask>>,
    input: &mut Input,
    log: &mut Log,
) -> Result<Stream> {
    let is_stdin_taken = options.previous.as_deref().is_some_and(is_dash) || io::stdin().is_terminal();
    let mut stream = match &source.files[..] {
        [] if options.only_switches() && is_stdin_taken => Stream::default(),
        [] => input.stream(&["-"], log)?,
        files => input.stream(files, log)?,
    };
    let project = match (stream.function_config.take(), &source.config) {
        (Some(document), None) => {
            warn_of_numbers(&document.root, log);
            config::load(vec![document])?
        }
        (None, path) => input.project(path.as_deref())?,
        (Some(_), Some(_)) => {
            return Err(
                Error::new("there are two project files: --config, and the input's functionConfig").help("keep one")
            );
        }
    };
    run(stream, Settings { masks, ..project }, options, input, log)
}

/// kustomize writes a function's settings anew before it passes them on, so a version's own text may be lost.
fn warn_of_numbers(settings: &Node, log: &mut Log) {
    let patterns = ["appVersion", "components[].appVersion", "stack.version"].map(yaml::Path::of);
    for (path, node) in patterns.iter().flat_map(|pattern| settings.find(pattern)) {
        if node.to_json().is_f64() {
            log.warn(format!("{path} is an unquoted number, and kustomize turns 1.10 into 1.1; quote it"));
        }
    }
}

/// Stamps the objects that a project file declares.
pub fn build(file: &Path, options: Options, input: &mut Input, log: &mut Log) -> Result<Stream> {
    let project = input.project(Some(file))?;
    if project.declarations.is_empty() {
        log.warn(format!("{} declares no objects; to apply it to manifests, give it with -c", file.display()));
    }
    run(Stream::default(), project, options, input, log)
}

fn run(mut stream: Stream, project: Settings, options: Options, input: &mut Input, log: &mut Log) -> Result<Stream> {
    log.verbose = options.verbose;
    let settings = resolve(project, &options);
    check(&settings, &options, log)?;
    let mut previous = previous(&options, input)?;
    if let Some(previous) = &mut previous {
        previous.learn(&settings.extensions);
        settings.masks.iter().try_for_each(|masks| passes::hide(&mut previous.objects, masks))?;
    }
    match previous {
        Some(mut previous) if options.only_switches() && !previous.objects.is_empty() => {
            passes::replay(&mut previous, std::mem::take(&mut stream.objects), &settings, log)?;
            stream = stream.answered_by(previous);
        }
        previous => passes::filter(&mut stream, previous.map(|previous| previous.objects), &settings, log)?,
    }
    match log.warnings() {
        warnings @ 1.. if options.strict => Err(Error::new(format!("{} under --strict", count(warnings, "warning")))
            .help("mend what is warned of, or run without --strict")),
        _ => Ok(stream),
    }
}

/// The options, which have taken in the environment, over the project file.
fn resolve(mut project: Settings, options: &Options) -> Settings {
    let over = |own: &[Pair], project: Vec<Pair>| {
        let mut pairs = project;
        for pair in own {
            pairs.retain(|(key, _)| *key != pair.0);
            pairs.push(pair.clone());
        }
        pairs
    };
    project.classes.push(Classes { shared: options.shared.clone(), versioned: options.versioned.clone() });
    Settings {
        name: options.name.clone().or(project.name),
        app_version: options.app_version.clone().or(project.app_version),
        labels: over(&options.label, project.labels),
        annotations: over(&options.annotation, project.annotations),
        roll_on_config: options.roll_on_config.unwrap_or(project.roll_on_config),
        stack: options.stack.clone().or(project.stack),
        drop_originals: options.drop_originals.unwrap_or(project.drop_originals),
        traffic: options.traffic.clone(),
        keep_stacks: options.keep_stacks.map(usize::from).or(project.keep_stacks),
        drop_stack: options.drop_stack.clone(),
        ..project
    }
}

/// Refuses options that contradict each other.
fn check(settings: &Settings, options: &Options, log: &mut Log) -> Result<()> {
    let has_previous = options.previous.is_some() || options.release.is_some();
    if settings.drop_originals && (has_previous || options.traffic.is_some()) {
        let help = "leave out --drop-originals: the original Services are what switches the traffic";
        return Err(Error::new("stacks cannot run side by side with --drop-originals").help(help));
    }
    if !has_previous && (options.drop_stack.is_some() || (options.traffic.is_some() && !options.first_install)) {
        let option = if options.drop_stack.is_some() { "--drop-stack" } else { "--traffic" };
        return Err(Error::new(format!("{option} needs the previous output"))
            .help("add --release NAMESPACE/NAME or --previous FILE"));
    }
    let replaces =
        settings.stack.as_ref().is_some_and(|mode| !matches!(mode, StackMode::Named(version) if version.is_static()));
    if replaces && !has_previous && !options.first_install && helm::Caller::find().is_some() {
        log.warn("Helm deletes the running stack as soon as it creates this one; to keep it, add --release NAMESPACE/NAME; if there is none, --first-install");
    }
    Ok(())
}

/// The previous output, if stacks run side by side. A typo or a failed command must not pass for a first install.
fn previous(options: &Options, input: &mut Input) -> Result<Option<Stream>> {
    let mut strangers = Log::default();
    let (stream, name) = match (&options.previous, &options.release) {
        (Some(path), _) if is_missing(path) => (None, format!("{} does not exist", path.display())),
        (Some(path), _) => (Some(input.stream(&[path], &mut strangers)?), format!("{} has no objects", path.display())),
        (None, Some(release)) => {
            let manifest = release.manifest(options.traffic.is_some())?;
            let stream = manifest.map(|manifest| Stream::read(&[manifest], &mut strangers)).transpose()?;
            (stream, format!("release {release} is not found, or has no deployed revision with objects"))
        }
        (None, None) => return Ok(options.traffic.as_ref().map(|_| Stream::default())),
    };
    match stream.filter(|stream| !stream.objects.is_empty()) {
        Some(stream) => Ok(Some(stream)),
        None if options.first_install && strangers.warnings() == 0 => Ok(Some(Stream::default())),
        None => Err(Error::new(format!("there is no previous output: {name}"))
            .help("check the name and the namespace; if nothing is installed yet, add --first-install")),
    }
}
