//! The options of `rollout`, `promote`, `rollback` and `status`. The doc comments are the text of `--help`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::BoolishValueParser;

use crate::cli::options::{Format, Options};
use crate::config::{self, Pace, Span, Steps};
use crate::kube::Selector;
use crate::metrics::{Asked, MetricName, MetricsEndpoint, SeriesSelector};
use crate::routing::Mark;

const HELM: &str = "As for Helm";

/// The arguments that `rollout -h` shows.
#[rustfmt::skip]
const COMMON: [&str; 12] = [
    "release_name", "chart", "namespace", "values", "set", "steps", "stop_at", "pause", "check", "header", "manifests", "dry_run",
];

const EXAMPLE: &str = "\
Example:
  stackstamp rollout web ./chart -n shop --set tag=2.0 --steps 10,50";

#[derive(Args)]
#[command(after_help = EXAMPLE, mut_args = |arg| { let is_rare = !COMMON.contains(&arg.get_id().as_str()); arg.hide_short_help(is_rare) })]
pub struct Rollout {
    #[command(flatten)]
    pub target: Target,
    /// The chart: a folder, an archive, REPO/NAME or a URL
    #[arg(required_unless_present = "manifests")]
    pub chart: Option<String>,
    /// A file, a folder or `-`, for kubectl, in the place of a chart
    #[arg(long, value_name = "PATH", help_heading = "Rollout")]
    pub manifests: Option<PathBuf>,
    /// Keep the chart's names [default: unless the release has stacks, or an option asks for them]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = "Rollout")]
    pub keep_names: Option<bool>,
    /// Keep calls between the new stack's workloads inside it
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = "Rollout")]
    pub isolate: Option<bool>,
    /// Undo an unfinished rollout first
    #[arg(long, help_heading = "Rollout")]
    pub replace: bool,
    /// Requests with it get the new version from 0% on (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = Mark::header, help_heading = "Rollout")]
    pub header: Vec<Mark>,
    /// Requests with this cookie get the new version from 0% on (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = Mark::cookie, help_heading = "Rollout")]
    pub cookie: Vec<Mark>,
    /// Apply these objects or hooks before the canary starts, since its pods need them (repeatable)
    #[arg(long, value_name = "SELECTOR", help_heading = "Rollout")]
    pub early: Vec<Selector>,
    #[command(flatten)]
    pub pace: PaceOptions,
    /// Show the steps and what would change, and change nothing
    #[arg(long, help_heading = "Rollout")]
    pub dry_run: bool,
    /// Values from a file (repeatable)
    #[arg(short = 'f', long, value_name = "FILE", help_heading = HELM)]
    pub values: Vec<String>,
    /// Values from the command line (repeatable)
    #[arg(long, value_name = "K=V", help_heading = HELM)]
    pub set: Vec<String>,
    /// The same, as text (repeatable)
    #[arg(long, value_name = "K=V", help_heading = HELM)]
    pub set_string: Vec<String>,
    /// The chart's version
    #[arg(long = "version", id = "chart_version", value_name = "VERSION", help_heading = HELM)]
    pub version: Option<String>,
    #[command(flatten)]
    pub options: Options,
    /// Further flags for Helm or, with --manifests, for `kubectl apply`
    #[arg(last = true, value_name = "HELM ARGS")]
    pub helm_args: Vec<String>,
}

#[derive(Args)]
pub struct Promote {
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub pace: PaceOptions,
    /// Further flags by which Helm chooses the cluster
    #[arg(last = true, value_name = "HELM ARGS")]
    pub helm_args: Vec<String>,
}

#[derive(Args)]
pub struct Rollback {
    #[command(flatten)]
    pub target: Target,
    /// Go back to this stack, or with kept names to this revision; or to `previous`
    #[arg(long, value_name = "VERSION", value_parser = config::non_empty)]
    pub to: Option<String>,
    /// How long the old pods may take to get ready [default: as in the rollout]
    #[arg(long, value_name = "DURATION")]
    pub timeout: Option<Span>,
    /// How long pods stay after their traffic has gone [default: as in the rollout]
    #[arg(long, value_name = "DURATION")]
    pub drain: Option<Span>,
    /// Give all the traffic to the first old pod that is ready
    #[arg(long)]
    pub now: bool,
    /// Further flags by which Helm chooses the cluster
    #[arg(last = true, value_name = "HELM ARGS")]
    pub helm_args: Vec<String>,
}

#[derive(Args)]
pub struct Status {
    #[command(flatten)]
    pub target: Target,
    /// The form of the report
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: Format,
    /// Further flags by which Helm chooses the cluster
    #[arg(last = true, value_name = "HELM ARGS")]
    pub helm_args: Vec<String>,
}

#[derive(Args)]
pub struct Target {
    /// The Helm release, or a name of your choice for plain manifests
    #[arg(id = "release_name", value_name = "RELEASE")]
    pub release: String,
    /// Read settings from this project file
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The release's namespace
    #[arg(short, long, value_parser = config::non_empty, help_heading = HELM)]
    pub namespace: Option<String>,
    /// The context in the kubeconfig
    #[arg(long, value_name = "NAME", value_parser = config::non_empty, help_heading = HELM)]
    pub kube_context: Option<String>,
    /// The kubeconfig
    #[arg(long, value_name = "FILE", value_parser = config::non_empty, help_heading = HELM)]
    pub kubeconfig: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Rollout")]
pub struct PaceOptions {
    /// The percentages on the way to 100, such as 10,50
    #[arg(long, value_name = "PERCENTS")]
    steps: Option<Steps>,
    /// Stop there, to go on with `promote`; 0 only starts the pods
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    stop_at: Option<u32>,
    /// How long each step is watched, the last too [default: 60s]
    #[arg(long, value_name = "DURATION")]
    pause: Option<Span>,
    /// A shell command that must succeed at 0% and after each pause
    #[arg(long, value_name = "COMMAND", value_parser = config::non_empty)]
    check: Option<String>,
    /// How long pods may take to get ready at a step, and a check to end [default: 5m]
    #[arg(long, value_name = "DURATION")]
    timeout: Option<Span>,
    /// How long pods stay after their traffic has gone [default: 30s]
    #[arg(long, value_name = "DURATION")]
    drain: Option<Span>,
    /// The number of pods that the old stack is left with [default: 1]
    #[arg(long, value_name = "N")]
    pub idle_replicas: Option<u32>,
    /// How many restarts of a container make a crash loop [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    restarts: Option<u32>,
    /// On a failure, show so many log lines of each failing container [default: 20]
    #[arg(long, value_name = "N")]
    logs: Option<u32>,
    /// The series that are errors, such as 'http_requests_total{code=~"5.."}', or `off` [default: well-known ones]
    #[arg(long, value_name = "SELECTOR")]
    errors: Option<Asked<SeriesSelector>>,
    /// The histogram or summary of the requests' times, or `off` [default: a well-known one]
    #[arg(long, value_name = "METRIC")]
    latency: Option<Asked<MetricName>>,
    /// Where the pods serve their metrics [default: from annotations, monitors, ports and probes]
    #[arg(long, value_name = "PORT[/PATH]")]
    metrics: Option<MetricsEndpoint>,
    /// A step passes only after the new pods have answered so many requests [default: 50 with --errors or --latency]
    #[arg(long, value_name = "N")]
    min_requests: Option<u32>,
}

impl From<&PaceOptions> for Pace {
    fn from(options: &PaceOptions) -> Self {
        Self {
            steps: options.steps.clone(),
            stop_at: options.stop_at,
            pause: options.pause,
            check: options.check.clone(),
            timeout: options.timeout,
            drain: options.drain,
            is_urgent: false,
            idle_replicas: options.idle_replicas,
            restarts: options.restarts,
            logs: options.logs,
            errors: options.errors.clone(),
            latency: options.latency.clone(),
            metrics: options.metrics.clone(),
            min_requests: options.min_requests,
        }
    }
}

fn percentage(text: &str) -> Result<u32, &'static str> {
    text.trim()
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| *percent <= 100)
        .ok_or("expected a whole number from 0 to 100")
}
