//! The options that several commands have. The doc comments are the text of `--help`.

use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};

use crate::config::{self, Domain, Pair, StackMode};
use crate::diagnostic::Warning;
use crate::kube::Selector;
use crate::release::SplitBy;

pub const SIDE_BY_SIDE: &str = "Stacks side by side";

#[derive(Args)]
pub struct Options {
    /// The component name of every object [default: inferred for each]
    #[arg(long, value_parser = config::non_empty, help_heading = "Stamping")]
    pub name: Option<String>,
    /// The component version of every object [default: inferred for each]
    #[arg(long, value_name = "VERSION", value_parser = config::app_version, help_heading = "Stamping")]
    pub app_version: Option<String>,
    /// Add a label to every object that lacks the key (repeatable)
    #[arg(long, value_name = "K=V", value_parser = |text: &str| pair(text, config::label), help_heading = "Stamping")]
    pub label: Vec<Pair>,
    /// Add an annotation to every object that lacks the key (repeatable)
    #[arg(long, value_name = "K=V", value_parser = |text: &str| pair(text, config::annotation), help_heading = "Stamping")]
    pub annotation: Vec<Pair>,
    /// Restart pods when the data of a ConfigMap or Secret that they use changes
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = "Stamping")]
    pub roll_on_config: Option<bool>,

    /// Make a stack, NAME-VERSION: of this version, `app` (the default), `static` or `hash`
    #[arg(long, value_name = "VERSION", num_args = 0..=1, default_missing_value = "app", help_heading = "Stacks")]
    pub stack: Option<StackMode>,
    /// Keep these objects out of the stack (repeatable)
    #[arg(long, value_name = "SELECTOR", help_heading = "Stacks")]
    pub shared: Vec<Selector>,
    /// Put these objects into the stack, whatever their kind (repeatable)
    #[arg(long, value_name = "SELECTOR", help_heading = "Stacks")]
    pub versioned: Vec<Selector>,
    /// Rename Services, ConfigMaps and Secrets instead of copying them
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = "Stacks")]
    pub drop_originals: Option<bool>,

    /// When a stack is added, keep this many, and any that has traffic [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..), help_heading = SIDE_BY_SIDE)]
    pub keep_stacks: Option<u16>,
    /// Reuse the live stack's workloads where they are the same
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = SIDE_BY_SIDE)]
    pub only_changed: Option<bool>,
    /// Change these shared objects with the traffic, such as CronJobs (repeatable)
    #[arg(long, value_name = "SELECTOR", help_heading = SIDE_BY_SIDE)]
    pub follow_traffic: Vec<Selector>,
    /// Treat these workloads as workers, although a Service selects them (repeatable)
    #[arg(long, value_name = "SELECTOR", help_heading = SIDE_BY_SIDE)]
    pub worker: Vec<Selector>,
    /// Carry out weights through `routes`, by the number of `pods`, or in the best way for each Service: `auto` [default: routes; in a rollout, auto]
    #[arg(long, value_name = "WAY", help_heading = SIDE_BY_SIDE)]
    pub split_by: Option<SplitBy>,
    /// An Ingress class besides nginx that understands a canary Ingress, or `default` for no class (repeatable)
    #[arg(long, value_name = "CLASS", value_parser = config::non_empty, help_heading = SIDE_BY_SIDE)]
    pub canary_ingress: Vec<String>,
    /// Have each stack also answer at SERVICE-VERSION.DOMAIN, whatever its traffic
    #[arg(long, value_name = "DOMAIN", help_heading = SIDE_BY_SIDE)]
    pub preview_domain: Option<Domain>,

    /// Treat warnings as errors
    #[arg(long, help_heading = "Messages")]
    pub strict: bool,
    /// Accept the warning of this name (repeatable)
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "Messages")]
    pub allow: Vec<Warning>,
    /// Say what was done to each object, and why
    #[arg(short, long, help_heading = "Messages")]
    pub verbose: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

fn pair(text: &str, check: fn(&str, &str) -> Result<Pair, String>) -> Result<Pair, String> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    check(key, value)
}
