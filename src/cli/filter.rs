//! The filter: gathers the settings, the input and the previous output, and runs the passes.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::args::{Source, Step};
use super::input::{Input, is_dash};
use super::options::Options;
use super::previous::{self, Previous};
use super::settings;
use crate::config::{self, Mask, Settings, StackMode};
use crate::diagnostic::{Error, Log, Result, Warning, count};
use crate::helm::Caller;
use crate::kube::{Object, Stream};
use crate::passes;
use crate::release::{Live, Release, Stacks};
use crate::yaml::{self, Node};

impl Source {
    /// Whether the filter would wait for somebody to type manifests.
    pub fn would_wait(&self, options: &Options, step: &Step) -> bool {
        self.files.is_empty() && !Filter { options, step, write: None }.only_switches() && io::stdin().is_terminal()
    }
}

/// One run of the filter.
pub struct Filter<'a> {
    pub options: &'a Options,
    pub step: &'a Step,
    /// The file that the output is to replace.
    pub write: Option<&'a Path>,
}

impl Filter<'_> {
    /// Stamps the input. With `masks` the result is a snapshot; the project's own are added to them.
    pub fn stamp(
        &self,
        source: &Source,
        masks: Option<&mut Vec<Mask>>,
        input: &mut Input,
        log: &mut Log,
    ) -> Result<Stream> {
        let is_stdin_taken = [&self.step.previous, &self.step.live].into_iter().flatten().any(|path| is_dash(path));
        let mut stream = match &source.files[..] {
            [] if self.only_switches() && (is_stdin_taken || io::stdin().is_terminal()) => Stream::default(),
            [] => input.stream(&["-"], log)?,
            files => input.stream(files, log)?,
        };
        let project = match (stream.function_config.take(), &source.config) {
            (Some(document), None) => {
                warn_of_numbers(&document.root, log);
                config::from_function_config(document)?
            }
            (None, path) => input.project(path.as_deref())?,
            (Some(_), Some(_)) => {
                let message = "there are two project files: --config, and the input's functionConfig";
                return Err(Error::new(message).help("keep one"));
            }
        };
        let masks = masks.map(|masks| {
            masks.extend(project.standing_masks.clone());
            masks.clone()
        });
        self.run(stream, Settings { masks, ..project }, input, log)
    }

    /// Stamps the objects that a project file declares.
    pub fn build(&self, file: &Path, input: &mut Input, log: &mut Log) -> Result<Stream> {
        let project = input.project(Some(file))?;
        if project.declarations.is_empty() && project.objects.is_empty() {
            log.warn(
                Warning::EmptyProject,
                format!("{} declares no objects; to apply it to manifests, give it with -c", file.display()),
            );
        }
        self.run(Stream::default(), project, input, log)
    }

    /// Whether the previous output is to be emitted again. A project file's stack does not count: it is always there.
    fn only_switches(&self) -> bool {
        self.options.stack.is_none() && self.step.changing_option().is_some()
    }

    fn run(&self, stream: Stream, project: Settings, input: &mut Input, log: &mut Log) -> Result<Stream> {
        log.verbose = self.options.verbose;
        let mut settings = Settings { operation: self.step.operation(), ..settings::resolve(project, self.options) };
        let output = self.check(&settings, log).and_then(|()| {
            let caller =
                Caller::find().filter(|caller| caller.is_four() && self.step.has_previous()).map(Caller::command_line);
            settings.policy.fails_on_conflicts = caller.is_some_and(|helm| !helm.has("--force-conflicts"));
            self.output(stream, &settings, input, log)
        });
        log.allow(&settings.allow);
        output.and_then(|output| check_strict(self.options, log).map(|()| output))
    }

    fn output(&self, mut stream: Stream, settings: &Settings, input: &mut Input, log: &mut Log) -> Result<Stream> {
        let live = self.step.live.as_ref().map(|path| input.stream(&[path], log)).transpose()?;
        let live = live.map(|live| self.of_own_namespace(live.objects));
        let Some(mut previous) = self.previous(settings, input)? else {
            passes::filter(&mut stream.objects, None, live.as_ref(), settings, log)?;
            return Ok(stream);
        };
        let release = std::mem::take(&mut previous.release);
        if self.only_switches() && !release.objects.is_empty() {
            let render = std::mem::take(&mut stream.objects);
            self.say_what_is_ignored(&render, &release, settings, log);
            previous.stream.objects = passes::switch(release, render, live.as_ref(), settings, log)?;
            stream = stream.answered_by(std::mem::take(&mut previous.stream));
        } else {
            passes::filter(&mut stream.objects, Some(release), live.as_ref(), settings, log)?;
        }
        previous.check_strays(&stream.objects, log)?;
        let is_for_helm = self.step.release.is_some() || Caller::find().is_some();
        match &settings.masks {
            Some(masks) => passes::hide(&mut stream.objects, masks)?,
            None if is_for_helm && Stacks::of(&stream.objects).versions().count() > 1 => {
                previous::check_size(&stream.objects, log)
            }
            None if !is_for_helm && self.step.previous.is_some() && !stream.objects.is_empty() => stream.mark_ends(),
            None => {}
        }
        Ok(stream)
    }

    /// The previous output, if stacks run side by side.
    fn previous(&self, settings: &Settings, input: &mut Input) -> Result<Option<Previous>> {
        let Step { previous, release, first_install, .. } = self.step;
        if let Some(path) = self.write.filter(|path| previous.is_some() && !is_dash(path)) {
            input.lock(path)?;
        }
        match (previous, release) {
            (Some(path), _) => Previous::from_file(path, *first_install, settings, input).map(Some),
            (None, Some(name)) => Previous::from_helm(name, *first_install, settings).map(Some),
            (None, None) => Ok(self.step.changing_option().map(|_| Previous::default())),
        }
    }

    /// Helm's manifests seldom name their namespace, so the objects of another one must not stand in for them.
    fn of_own_namespace(&self, mut objects: Vec<Object>) -> Live {
        let own = self.step.release.as_ref().map(|release| release.namespace.as_str());
        let is_elsewhere = |object: &Object| {
            let release = object.annotation("meta.helm.sh/release-namespace").or(object.namespace());
            own.zip(release).is_some_and(|(own, its)| own != its)
        };
        objects.retain(|object| !is_elsewhere(object));
        Live::new(objects)
    }

    /// A variable that was left in the shell can turn what was meant as a new stack into a switch.
    fn say_what_is_ignored(&self, render: &[Object], release: &Release, settings: &Settings, log: &mut Log) {
        if render.iter().all(Object::is_hook) && settings.declarations.is_empty() && settings.objects.is_empty() {
            return;
        }
        let option = self.step.changing_option().unwrap_or_default();
        let would_be = settings.stack.as_ref().and_then(|_| passes::version_of(render.to_vec(), release, settings));
        match would_be.filter(|version| !release.stacks.contains(version)) {
            Some(version) => log.warn(Warning::RenderIgnored, format!(
                "the input would be the new stack {version}, but {option} without --stack only changes the previous output; to add the stack, leave out {option} or unset STACKSTAMP_{}",
                option[2..].to_uppercase().replace('-', "_")
            )),
            None => log.note(format!("{option} without --stack only changes the previous output, so new values in the input are not applied")),
        }
    }

    /// Refuses options that contradict each other.
    fn check(&self, settings: &Settings, log: &mut Log) -> Result<()> {
        let step = self.step;
        if settings.drop_originals && (step.has_previous() || step.traffic.is_some()) {
            let help = "leave out --drop-originals: the original Services are what switches the traffic";
            return Err(Error::new("stacks cannot run side by side with --drop-originals").help(help));
        }
        if let Some(option) = step
            .changing_option()
            .filter(|option| !step.has_previous() && (*option == "--drop-stack" || !step.first_install))
        {
            return Err(Error::new(format!("{option} needs the previous output"))
                .help("add --release NAMESPACE/NAME or --previous FILE"));
        }
        let Some((mode, helm)) = settings.stack.as_ref().and_then(|mode| Some((mode, Caller::find()?))) else {
            return Ok(());
        };
        if !matches!(mode, StackMode::Named(version) if version.is_static())
            && !step.has_previous()
            && !step.first_install
        {
            log.warn(Warning::ReplacesStack, "Helm deletes the running stack as soon as it creates this one; to keep it, add --release NAMESPACE/NAME; if there is none, --first-install");
        }
        if settings.drop_originals && !helm.is_four() && !helm.command_line().has("--no-hooks") {
            log.warn(Warning::HooksNotSent, "Helm 3 does not send hooks and tests, so any that name a Service, ConfigMap or Secret of the stack break under --drop-originals; leave it out, or use Helm 4");
        }
        Ok(())
    }
}

/// Makes the warnings so far an error under `--strict`.
pub fn check_strict(options: &Options, log: &Log) -> Result<()> {
    match log.warnings() {
        warnings @ 1.. if options.strict => Err(Error::new(format!("{} under --strict", count(warnings, "warning")))
            .help("correct what is warned of, or accept it with --allow and the name in brackets")),
        _ => Ok(()),
    }
}

/// kustomize writes a function's settings anew before it passes them on, so a version's own text may be lost.
fn warn_of_numbers(settings: &Node, log: &mut Log) {
    let patterns =
        ["appVersion", "components[].appVersion", "stack.version", "data.appVersion", "data.stack"].map(yaml::Path::of);
    for (path, node) in patterns.iter().flat_map(|pattern| settings.find(pattern)) {
        if node.to_json().is_f64() {
            log.warn(
                Warning::UnquotedVersion,
                format!("{path} is an unquoted number, and kustomize turns 1.10 into 1.1; quote it"),
            );
        }
    }
}
