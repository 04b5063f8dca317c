//! `rollout`, `promote`, `rollback` and `status`: their arguments, and what they print.

pub mod args;
mod check;
mod request;
mod secrets;
mod target;
mod terminal;

use super::input::Input;
use super::outcome::Outcome;
use super::{filter, output, previous, reports, settings, text};
use crate::config::{Pace, Settings, StackMode};
use crate::diagnostic::{Log, Result, enumerate};
use crate::kube::Object;
use crate::report;
use crate::rollout::commands::{self, Request};
use target::{Applies, Target};

/// Installs a release, or adds a stack and takes that to 100%.
pub fn rollout(args: &args::Rollout, input: &mut Input, log: &mut Log) -> Result<Outcome> {
    let mut settings = settings::resolve(input.project(args.target.config.as_deref())?, &args.options);
    settings.keeps_names = request::keeps_names(args, &settings);
    settings.isolates = args.isolate.unwrap_or(settings.isolates);
    settings.cron_jobs_follow_traffic = true;
    settings.stack.get_or_insert(StackMode::Hash);
    settings.pace = Pace::from(&args.pace).or(&settings.pace);
    let manifests = args.manifests.as_ref().map(|path| input.stream(&[path], log)).transpose()?;
    let manifests = manifests.map(|stream| stream.objects);

    let target = Target::new(&args.target, &args.helm_args, manifests.as_deref(), &settings)?;
    let words = request::helm_words(args, &target.other_args, &settings);
    target.terminal.secrets.add(request::secrets(&words));
    let preview = |before: &[Object], after: &[Object], steps: &[u32], settings: &Settings| {
        let changes = text::diff(&report::diff::between(before, after, settings)?);
        target.terminal.aside(|| output::styled(&format!("{changes}\n{}\n", plan_in_words(steps, &settings.pace))))
    };
    let review = |start: &[Object], settings: &Settings, log: &mut Log| {
        log.allow(&settings.allow);
        let verdict = filter::check_strict(&args.options, log);
        previous::check_size(start, log);
        verdict
    };
    let options = request::options_in_words(args, &words, &settings);
    let request = Request {
        refusal: request::check(args, &target.other_args, manifests.as_deref(), &settings).err(),
        inputs: request::digest(args, &words, &options),
        options,
        replaces: args.replace,
        dry_run: args.dry_run.then_some(&preview),
        is_verbose: args.options.verbose,
        review: &review,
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
    let mut settings = input.project(args.target.config.as_deref())?;
    let target = Target::new(&args.target, &args.helm_args, None, &settings)?;
    target
        .run(Applies::AsBefore, |world| commands::rollback(world, args.to.as_deref(), args.timeout, &mut settings))
        .map(|verdict| target.outcome(verdict))
}

/// Shows each stack's traffic and pods.
pub fn status(args: &args::Status, input: &mut Input) -> Result<()> {
    let settings = input.project(args.target.config.as_deref())?;
    let target = Target::new(&args.target, &args.helm_args, None, &settings)?;
    let mut report = target.run(Applies::Nothing, |world| commands::status::status(world, &settings.extensions))?;
    let problems = report.stacks.iter_mut().filter_map(|stack| stack.problem.as_mut());
    for text in problems.chain(&mut report.failure).chain([&mut report.next]) {
        *text = target.terminal.secrets.scrub(text);
    }
    reports::show(&report, args.output, text::status)
}

fn plan_in_words(steps: &[u32], pace: &Pace) -> String {
    if steps.is_empty() {
        return "The rollout would move no traffic, and apply all of this at once.".into();
    }
    let steps = enumerate(steps.iter().map(|weight| format!("{weight}%")));
    let check = if pace.check.is_some() { " and then checked" } else { "" };
    let stop = pace.stop_at.map(|stop| format!(", and stop at {stop}%")).unwrap_or_default();
    format!("The rollout would take the new version through {steps}, each watched for {}{check}{stop}.", pace.pause())
}
