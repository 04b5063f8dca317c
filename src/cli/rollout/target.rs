//! From a command line to the release that it means: its cluster, its namespace and its owner.

use std::collections::BTreeSet;
use std::env;

use super::args;
use super::terminal::Terminal;
use crate::api::{Api, Connection, Kubeconfig};
use crate::cli::outcome::Outcome;
use crate::config::Settings;
use crate::diagnostic::{Error, Result};
use crate::helm::{Helm, HelmOwner, ReleaseName};
use crate::kube::Object;
use crate::kubectl::Kubectl;
use crate::rollout::commands::Verdict;
use crate::rollout::manifest::Manifest;
use crate::rollout::owner::{Applier, Owner};
use crate::rollout::{World, stored};

/// What a command gives the release's owner to apply.
pub enum Applies {
    /// A chart, with the flags after it.
    Chart(Vec<String>),
    /// Plain manifests.
    Manifests(Vec<Object>),
    /// What an earlier command has recorded.
    AsBefore,
    /// Nothing, so it needs no program.
    Nothing,
}

/// One release in one cluster.
pub struct Target {
    pub terminal: Terminal,
    /// The arguments after `--` that do not choose the cluster.
    pub other_args: Vec<String>,
    api: Api,
    kubeconfig: Kubeconfig,
    release: ReleaseName,
    /// The words that name the release in a command that is advised.
    words: String,
}

impl Target {
    pub fn new(
        target: &args::Target,
        extra: &[String],
        manifests: Option<&[Object]>,
        settings: &Settings,
    ) -> Result<Self> {
        let own = [("--kube-context", &target.kube_context), ("--kubeconfig", &target.kubeconfig)];
        let own: Vec<String> =
            own.into_iter().filter_map(|(flag, value)| Some(format!("{flag}={}", value.as_ref()?))).collect();
        let (given, other_args) = Connection::of_flags(own.iter().chain(extra).cloned());
        let kubeconfig = Kubeconfig::resolve(&given.clone().with_helm_variables())?;
        let terminal = Terminal::new();
        terminal.secrets.add(kubeconfig.secrets());
        let api = Api::new(&kubeconfig)?;

        let named: BTreeSet<&str> = manifests.into_iter().flatten().filter_map(Object::namespace).collect();
        let of_manifests = named.first().filter(|_| named.len() == 1).map(|only| (*only).to_owned());
        let namespace = (target.namespace.clone())
            .or(of_manifests)
            .or(settings.namespace.clone().filter(|_| manifests.is_some()))
            .or(env::var("HELM_NAMESPACE").ok().filter(|name| !name.is_empty()))
            .unwrap_or_else(|| kubeconfig.namespace.clone());
        let release: ReleaseName = format!("{namespace}/{}", target.release).parse().map_err(|_| {
            Error::new(format!("`{}` in `{namespace}` is no release name in a namespace", target.release))
                .help("write the release's name first, and its namespace after -n")
        })?;
        // A token must not be printed, but without the cluster's name the advice would act on another cluster.
        let is_shown = |flag: &String| ["--kube-context=", "--kubeconfig="].iter().any(|start| flag.starts_with(start));
        let (shown, hidden): (Vec<String>, Vec<String>) = given.flags().into_iter().partition(is_shown);
        let words = [format!("{} -n {namespace}", release.name)].into_iter().chain(shown);
        let words = words
            .chain((!hidden.is_empty()).then(|| "-- <the same --kube flags>".into()))
            .collect::<Vec<_>>()
            .join(" ");
        Ok(Self { terminal, other_args, api, kubeconfig, release, words })
    }

    /// Runs `command` on the release. Its error shows no secret.
    pub fn run<T>(&self, applies: Applies, command: impl FnOnce(World) -> Result<T>) -> Result<T> {
        let owner = self.owner(applies)?;
        let ReleaseName { name, namespace } = &self.release;
        let world =
            World { cluster: &self.api, owner: &*owner, host: &self.terminal, name, namespace, words: &self.words };
        command(world).map_err(|error| self.terminal.secrets.scrub_error(error))
    }

    /// How the process ends after `verdict`.
    pub fn outcome(&self, verdict: Verdict) -> Outcome {
        match verdict {
            Verdict::Done => Outcome::Success,
            Verdict::Failed(error) => Outcome::Failed(self.terminal.secrets.scrub_error(error)),
        }
    }

    fn owner(&self, applies: Applies) -> Result<Box<dyn Owner + '_>> {
        let ReleaseName { name, namespace } = &self.release;
        let recorded = stored::applier(&self.api, &self.terminal, name, namespace)?;
        let needs_program = !matches!(applies, Applies::Nothing);
        let kubectl = |words: &[String], input: Vec<Object>| -> Result<Box<dyn Owner + '_>> {
            let kubectl = Kubectl::new(words, &self.api, &self.kubeconfig, Manifest::new(input, namespace))?;
            needs_program.then(Kubectl::check_program).transpose()?;
            Ok(Box::new(kubectl))
        };
        let words = match (applies, recorded) {
            (Applies::Manifests(_), Some(Applier::Helm)) => {
                return Err(Error::new(format!("{name} is a Helm release"))
                    .help("roll out its chart, with --keep-names; or give these manifests another name"));
            }
            (Applies::Chart(_), Some(Applier::Kubectl(_))) => {
                return Err(Error::new(format!("{name} was rolled out with --manifests"))
                    .help("go on with that, or give the Helm release another name"));
            }
            (Applies::Manifests(objects), _) => return kubectl(&self.other_args, objects),
            (_, Some(Applier::Kubectl(flags))) => return kubectl(&flags, Vec::new()),
            (Applies::Chart(words), _) => words,
            _ => Vec::new(),
        };
        let helm = HelmOwner::new(Helm::new(self.release.clone(), Vec::new()), &self.kubeconfig, words)?;
        needs_program.then(|| helm.check_version()).transpose()?;
        Ok(Box::new(helm))
    }
}
