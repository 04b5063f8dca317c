//! `rollout`, `promote`, `rollback` and `status`: their arguments, and what they print.

pub mod args;
mod check;
mod request;
mod secrets;
mod target;
mod terminal;

use super::input::Input;
use super::options::Options;
use super::outcome::Outcome;
use super::{filter, output, previous, reports, settings, text};
use crate::config::{Pace, Settings, StackMode};
use crate::diagnostic::{Log, Result};
use crate::kube::Object;
use crate::report;
use crate::rollout::commands::{self, Request, Reviewer};
use crate::rollout::plan::Step;
use target::{Applies, Target};
use terminal::Terminal;

/// Installs a release, or adds a stack and takes that to 100%.
pub fn rollout(args: &args::Rollout, input: &mut Input, log: &mut Log) -> Result<Outcome> {
    let mut settings = settings::resolve(input.project(args.target.config.as_deref())?, &args.options);
    settings.keeps_names = request::keeps_names(args, &settings);
    settings.isolates = args.isolate.unwrap_or(settings.isolates);
    settings.early.extend(args.early.iter().cloned());
    settings.marks.extend(args.header.iter().chain(&args.cookie).cloned());
    settings.cron_jobs_follow_traffic = true;
    settings.stack.get_or_insert(StackMode::Hash);
    settings.pace = Pace::from(&args.pace).or(&settings.pace);
    let manifests = args.manifests.as_ref().map(|path| input.stream(&[path], log)).transpose()?;
    let manifests = manifests.map(|stream| stream.objects);

    let target = Target::new(&args.target, &args.helm_args, manifests.as_deref(), &settings)?;
    let words = request::helm_words(args, &target.other_args, &settings);
    target.terminal.secrets.add(request::secrets(&words));
    let reviewer = Printer { terminal: &target.terminal, options: &args.options };
    let options = request::options_in_words(args, &words, &settings);
    let request = Request {
        refusal: request::check(args, &target.other_args, manifests.as_deref(), &settings).err(),
        inputs: request::digest(args, &words, &options),
        options,
        replaces: args.replace,
        is_dry_run: args.dry_run,
        is_verbose: args.options.verbose,
        reviewer: &reviewer,
    };
    let applies = manifests.map_or(Applies::Chart(words), Applies::Manifests);
    target.run(applies, |world| commands::rollout(world, request, &mut settings)).map(|verdict| target.outcome(verdict))
}

/// Takes an unfinished rollout, or the newest stack, on from where it is.
pub fn promote(args: &args::Promote, input: &mut Input) -> Result<Outcome> {
    let settings = input.project(args.target.config.as_deref())?;
    let target = Target::new(&args.target, &args.helm_args, None, &settings)?;
    target
        .run(Applies::AsBefore, |world| commands::promote(world, Pace::from(&args.pace), &settings))
        .map(|verdict| target.outcome(verdict))
}

/// Ends an unfinished rollout, or undoes the last finished one.
pub fn rollback(args: &args::Rollback, input: &mut Input) -> Result<Outcome> {
    let settings = input.project(args.target.config.as_deref())?;
    let pace = Pace { timeout: args.timeout, drain: args.drain, is_urgent: args.now, ..Pace::default() };
    let target = Target::new(&args.target, &args.helm_args, None, &settings)?;
    target
        .run(Applies::AsBefore, |world| commands::rollback(world, args.to.as_deref(), pace, &settings))
        .map(|verdict| target.outcome(verdict))
}

/// Shows each stack's traffic and pods.
pub fn status(args: &args::Status, input: &mut Input) -> Result<()> {
    let settings = input.project(args.target.config.as_deref())?;
    let target = Target::new(&args.target, &args.helm_args, None, &settings)?;
    let mut report = target.run(Applies::Nothing, |world| commands::status::status(world, &settings))?;
    let problems = report.stacks.iter_mut().filter_map(|stack| stack.problem.as_mut());
    for text in problems.chain(&mut report.problems).chain(&mut report.failure).chain([&mut report.next]) {
        *text = target.terminal.secrets.scrub(text);
    }
    reports::show(&report, args.output, text::status)
}

/// Shows what a rollout would do, and holds it to `--strict`.
struct Printer<'a> {
    terminal: &'a Terminal,
    options: &'a Options,
}

impl Reviewer for Printer<'_> {
    fn review(&self, new: &[Object], settings: &Settings, log: &mut Log) -> Result<()> {
        log.allow(&settings.allow);
        let verdict = filter::check_strict(self.options, log);
        if new.iter().any(|object| object.stack().is_some()) {
            previous::check_size(new, log);
        }
        verdict
    }

    fn preview(&self, old: &[Object], new: &[Object], steps: &[Step], settings: &Settings) -> Result<()> {
        let changes = text::diff(&report::diff::between(old, new, settings)?);
        let steps: String = (1..).zip(steps).map(|(number, step)| format!("{number:4}. {step}\n")).collect();
        let (pause, drain) = (settings.pace.pause(), settings.pace.drain());
        let check = if settings.pace.check.is_some() { " and then checked" } else { "" };
        let title = format!("The steps. Each share is watched for {pause}{check}, and a drain takes {drain}.");
        self.terminal.aside(|| output::styled(&format!("{changes}\n{title}\n{steps}")))
    }
}
