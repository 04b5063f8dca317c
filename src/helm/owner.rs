//! Helm as the owner of a release that is rolled out.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::process::Stdio;
use std::rc::Rc;

use serde_json::Value;

use super::client::without_made_up_sources;
use super::storage::{MADE_AS, Storage};
use super::{CommandLine, Helm, Relay, stand_in};
use crate::api::{Api, Kubeconfig};
use crate::diagnostic::{Error, Result};
use crate::process::{no_room, private_folder};
use crate::rollout::{Applier, Halt, Head, Owner, Run, Source};

/// The first version with `--labels` and `--dry-run=server`.
const OLDEST: semver::Version = semver::Version::new(3, 13, 0);

/// One release of Helm's.
pub struct HelmOwner<'a> {
    helm: Helm,
    kubeconfig: &'a Kubeconfig,
    storage: Storage<'a>,
    /// The chart, and the flags after it.
    words: CommandLine,
    environment: OnceCell<BTreeMap<String, String>>,
    /// What is read of a revision never changes.
    revisions: RefCell<BTreeMap<u64, Rc<Value>>>,
}

impl<'a> HelmOwner<'a> {
    /// `words` are the chart and the flags for its render; none unless the command is `rollout`.
    pub fn new(helm: Helm, api: &'a Api, kubeconfig: &'a Kubeconfig, words: Vec<String>) -> Result<Self> {
        let storage = Storage::new(api, helm.release.clone())?;
        Ok(Self {
            helm,
            kubeconfig,
            storage,
            words: CommandLine(words),
            environment: OnceCell::new(),
            revisions: RefCell::default(),
        })
    }

    /// Refuses a Helm that would fail half-way.
    pub fn check_version(&self) -> Result<()> {
        match self.helm.version()? {
            version if *version >= OLDEST => Ok(()),
            version => Err(Error::new(format!("a rollout needs Helm {OLDEST} or newer, and this is {version}"))
                .help("upgrade Helm, or name another in HELM_BIN")),
        }
    }

    fn revision(&self, number: u64) -> Result<Option<Rc<Value>>, Halt> {
        if !self.revisions.borrow().contains_key(&number) {
            self.revisions.borrow_mut().extend(self.storage.read(number)?.map(|revision| (number, Rc::new(revision))));
        }
        Ok(self.revisions.borrow().get(&number).cloned())
    }
}

impl Owner for HelmOwner<'_> {
    fn applier(&self) -> Applier {
        Applier::Helm
    }

    fn head(&self) -> Result<Option<Head>, Halt> {
        self.storage.head()
    }

    fn first_number(&self) -> Result<u64, Halt> {
        self.storage.first_number()
    }

    fn manifest(&self, revision: u64) -> Result<Option<Vec<u8>>, Halt> {
        let manifest =
            |revision: Rc<Value>| without_made_up_sources(revision["manifest"].as_str().unwrap_or_default().as_bytes());
        Ok(self.revision(revision)?.map(manifest))
    }

    fn is_server_side(&self, head: Option<&Head>) -> Result<bool, Halt> {
        if !self.helm.is_four()? {
            return Ok(false);
        }
        Ok(match (self.words.values(&["--server-side"]).last(), head) {
            (Some("false"), _) => false,
            (Some("true"), _) | (_, None) => true,
            // Helm 4 stays client-side on a release that Helm 3 installed.
            (_, Some(head)) => self.revision(head.number)?.is_some_and(|revision| revision["apply_method"] == "ssa"),
        })
    }

    fn has_post_hooks(&self, revision: u64) -> Result<bool, Halt> {
        let runs_after = |hook: &Value| {
            hook["events"].as_array().is_some_and(|events| events.iter().any(|event| event == "post-upgrade"))
        };
        Ok(self
            .revision(revision)?
            .is_some_and(|revision| revision["hooks"].as_array().is_some_and(|hooks| hooks.iter().any(runs_after))))
    }

    fn begin(&self, source: Source, number: u64, description: &str) -> Result<Box<dyn Run + '_>, Halt> {
        self.check_version()?;
        let (folder, mut helm, mut stdin) = (private_folder()?, self.helm.command(&["upgrade"]), Stdio::null());
        self.kubeconfig.hold(&mut helm, folder.path()).map_err(no_room)?;
        match source {
            Source::Render | Source::DryRun => {
                helm.arg("--install")
                    .args(&self.words.0)
                    .args((source == Source::DryRun).then_some("--dry-run=server"));
                // Values can come from there.
                stdin = Stdio::inherit();
            }
            Source::Revision(like) | Source::Last(like) => {
                let revision =
                    self.revision(like)?.ok_or_else(|| Error::new(format!("Helm has pruned revision {like}")))?;
                let chart = folder.path().join("chart");
                stand_in::write(&revision, &chart).map_err(no_room)?;
                helm.arg(&chart).arg("--values").arg(chart.join(stand_in::GIVEN_VALUES));
                // No revision is pruned, since the one to return to has to stay. The next render prunes them.
                helm.args(["--reset-values", "--no-hooks", "--history-max=0", "--disable-openapi-validation"]);
            }
        }
        let own = self.words.values(&["--description"]).last().filter(|_| !matches!(source, Source::Revision(_)));
        helm.arg(format!("--description={}", own.unwrap_or(description))).arg(format!("--labels={MADE_AS}={number}"));
        // The manifest keeps each size that an HPA or a person has set, but either may set another at any moment.
        if self.is_server_side(self.head()?.as_ref())? {
            helm.arg("--force-conflicts");
        }
        if self.helm.is_four()? && self.environment.get().is_none() {
            self.environment.set(Helm::environment()?).ok();
        }
        Ok(Box::new(Relay::start(helm, stdin, folder, self.environment.get())?))
    }

    fn abandon(&self, revision: u64) -> Result<(), Halt> {
        self.storage.mark_failed(revision)
    }
}
