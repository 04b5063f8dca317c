//! The commands and options as they are typed. The doc comments are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::options::{Format, Options, SIDE_BY_SIDE};
use super::rollout::args as rollout;
use crate::config::Mask;
use crate::helm::ReleaseName;
use crate::release::{Scale, TrafficRequest, Version};

const EPILOGUE: &str = "\
A SELECTOR is KIND or KIND/NAME, as for kubectl, with * allowed in both.
An option that is not repeatable is also a variable: --app-version is STACKSTAMP_APP_VERSION.
STACKSTAMP_LOG=FILE appends messages to FILE.
Exit codes: 0 success, 1 a report found a difference or a rollout was rolled back, 2 error.

Examples:
  helm install web ./chart --post-renderer stackstamp
  stackstamp rollout web ./chart -n shop --set tag=2.0 --steps 10,50
  kustomize build . | stackstamp --app-version 1.4.2 --stack | kubectl apply -f -
  stackstamp -f render.yaml --stack v2 --previous live.yaml --write live.yaml
  helm template web ./chart | stackstamp snapshot tests/web.yaml
  helm get manifest web | stackstamp list";

/// Stamps Kubernetes manifests with component, version and template hash, and makes versioned stacks.
/// Without a command it is a filter from stdin to stdout, and so a Helm post-renderer.
#[derive(Parser)]
#[command(verbatim_doc_comment)]
#[command(name = "stackstamp", bin_name = "stackstamp", version, after_help = EPILOGUE)]
#[command(args_conflicts_with_subcommands = true, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub destination: Destination,
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub step: Step,
}

// Building the options of every command would take a tenth of a small run.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Upgrade a release by a canary that is judged, and go back if that fails
    Rollout(Box<rollout::Rollout>),
    /// Take an unfinished rollout on to 100% of the traffic
    Promote(Box<rollout::Promote>),
    /// End an unfinished rollout, or undo the last finished one
    Rollback(rollout::Rollback),
    /// Show each version's traffic and pods, and what to do next
    Status(rollout::Status),
    /// Stamp the objects that a project file declares
    Build {
        /// The project file
        file: PathBuf,
        #[command(flatten)]
        destination: Destination,
        #[command(flatten)]
        options: Box<Options>,
        #[command(flatten)]
        step: Box<Step>,
    },
    /// Stamp manifests, mask their secrets, and compare them with a stored file
    Snapshot(Box<Snapshot>),
    /// Show components, versions, stacks and traffic
    List {
        /// A render, or the output of `kubectl get -o yaml`
        #[arg(default_value = "-")]
        file: PathBuf,
        #[command(flatten)]
        report: Report,
    },
    /// Show each workload's template hash
    Hash {
        /// The manifests
        #[arg(default_value = "-")]
        file: PathBuf,
        /// Also show the canonical form that is hashed
        #[arg(long)]
        explain: bool,
        #[command(flatten)]
        report: Report,
    },
    /// Show what changes between two renders, and which pods restart
    Diff {
        /// The render that is installed
        old: PathBuf,
        /// The render that is to replace it
        new: PathBuf,
        /// Leave out this field, such as "*:metadata.labels['helm.sh/chart']" (repeatable)
        #[arg(long, value_name = "SELECTOR:PATH")]
        ignore: Vec<Mask>,
        #[command(flatten)]
        report: Report,
    },
    /// Show where a cluster departs from a render
    Drift {
        /// The render
        #[arg(required_unless_present = "release_name", requires = "live")]
        desired: Option<PathBuf>,
        /// The output of `kubectl get -o yaml`
        live: Option<PathBuf>,
        /// Ask Helm for both, instead of naming files
        #[arg(long = "release", id = "release_name", value_name = "NAMESPACE/NAME", conflicts_with = "desired")]
        release: Option<ReleaseName>,
        /// Leave out this field (repeatable)
        #[arg(long, value_name = "SELECTOR:PATH")]
        ignore: Vec<Mask>,
        #[command(flatten)]
        report: Report,
    },
    /// Make this program a plugin of Helm 4, for `--post-renderer stackstamp`
    InstallPlugin,
    /// Print the JSON Schema of the project file
    Schema,
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Files")]
pub struct Source {
    /// Read this file, or the YAML and JSON files in this folder, instead of stdin (repeatable)
    #[arg(short = 'f', long = "filename", value_name = "PATH")]
    pub files: Vec<PathBuf>,
    /// Read settings, objects and patches from this project file
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Files")]
pub struct Destination {
    /// Replace this file atomically instead of writing to stdout; it may be the --previous file
    #[arg(long, value_name = "FILE")]
    pub write: Option<PathBuf>,
}

// Where the running release is found, and what to change in it.
#[derive(Args)]
#[command(next_help_heading = SIDE_BY_SIDE)]
pub struct Step {
    /// Carry over the stacks in this file, the last output
    #[arg(long, value_name = "FILE", conflicts_with = "release")]
    pub previous: Option<PathBuf>,
    /// Carry over the stacks of this Helm release
    #[arg(long, value_name = "NAMESPACE/NAME")]
    pub release: Option<ReleaseName>,
    /// Allow the previous output or the release to be missing
    #[arg(long)]
    pub first_install: bool,
    /// Give the traffic to VERSION, `current` or `previous`, or split it: v2=10% or v1=90,v2=10
    #[arg(long, value_name = "SPEC")]
    pub traffic: Option<TrafficRequest>,
    /// Size stacks: at most so many pods (0 parks), a share such as 25%, or `chart`
    #[arg(long, value_name = "VERSION=SIZE,...")]
    pub scale: Option<Scale>,
    /// The cluster's workloads, from `kubectl get -o yaml`: traffic then moves only to ready pods
    #[arg(long, value_name = "FILE")]
    pub live: Option<PathBuf>,
    /// Remove a stack that has no traffic
    #[arg(long, value_name = "VERSION")]
    pub drop_stack: Option<Version>,
}

#[derive(Args)]
pub struct Snapshot {
    /// The stored snapshot
    pub file: PathBuf,
    /// Write the file instead of failing on a difference
    #[arg(long)]
    pub update: bool,
    /// Also mask this value, such as ConfigMap/web:data.buildTime (repeatable)
    #[arg(long, value_name = "SELECTOR:PATH")]
    pub mask: Vec<Mask>,
    /// The form of the report
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: Format,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub step: Step,
}

#[derive(Args)]
pub struct Report {
    /// The form of the report
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: Format,
    /// Take the `hash`, `references` and `ignore` settings from this project file
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}
