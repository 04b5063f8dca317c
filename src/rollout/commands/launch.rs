//! From a draft to a running rollout: its steps, the last refusals, the opening table, and the record.

use crate::config::{Pace, Settings};
use crate::diagnostic::{Error, Log, Result};
use crate::kube::Object;
use crate::rollout::analysis::Metrics;
use crate::rollout::desired::Manifests;
use crate::rollout::draft::{self, Draft, Pair};
use crate::rollout::engine::Engine;
use crate::rollout::event::{Event, Outline};
use crate::rollout::key::Key;
use crate::rollout::plan::{Canary, Record, Status, Step, Workers, plan};
use crate::rollout::stored::{Lock, REFUSED};
use crate::rollout::world::World;

/// The caller's say in a rollout.
pub trait Reviewer {
    /// Looks at the warnings and at the new manifest, and may refuse them.
    fn review(&self, new: &[Object], settings: &Settings, log: &mut Log) -> Result<()>;
    /// For `--dry-run`: shows the release's manifest, the one that would follow, and the steps.
    fn preview(&self, old: &[Object], new: &[Object], steps: &[Step], settings: &Settings) -> Result<()>;
}

/// A rollout that is planned, and has changed nothing yet.
pub struct Launch {
    pub manifests: Manifests,
    pub status: Status,
    pub outline: Outline,
}

impl Launch {
    /// Gives `draft` its steps, and refuses what would fail later. `before` is the revision that it starts from.
    pub fn plan(
        lock: &Lock,
        draft: Draft,
        pair: &Pair,
        before: Option<u64>,
        pace: Pace,
        log: &mut Log,
    ) -> Result<Self> {
        let world = lock.world;
        let Draft { mut spec, sources, mut status, reasons } = draft;
        spec.before = before;
        spec.had_check = pace.check.is_some();
        spec.manager = world.owner.manager(&sources.new);
        spec.options.canary_classes.excludes_nginx = spec.stack.is_some() && nginx_has_no_canaries(world);
        status.revision = world.retry(|| lock.revisions.next_number())?.max(before.unwrap_or(0) + 1);
        status.pace = pace;
        let manifests = Manifests::new(spec, sources, world.namespace)?;
        let spec = &manifests.spec;

        let mut notes = Vec::new();
        let route = draft::route(&manifests, &status, &status.pace, &mut notes, log)?;
        // An earlier stack keeps the pods that it has.
        let is_running = spec.undo.is_some() && !spec.hands_on();
        let canary = if is_running {
            Canary { size: 100, workers: Workers::Several, ..Canary::default() }
        } else {
            status.target.canary()
        };
        status.steps = plan(spec, &route, canary);
        if before.is_some() {
            notes.extend(draft::check(world, &manifests, &status, pair)?);
            notes.extend(Metrics::prepare(world, &manifests, &mut status)?);
        }
        let mut outline =
            draft::outline(&manifests, &status, pair, &reasons, route.percents.first().copied().unwrap_or(100))?;
        outline.notes.splice(0..0, notes);
        Ok(Self { manifests, status, outline })
    }

    /// Prints the opening table.
    pub fn announce(&mut self, world: World) {
        world.host.tell(Event::Planned(std::mem::take(&mut self.outline)));
    }

    /// Records the rollout, and takes it as far as it goes.
    pub fn go(self, lock: &mut Lock) -> Result<()> {
        let Self { manifests, status, .. } = self;
        if lock.world.host.is_interrupted() {
            return Err(Error::new("interrupted").help("nothing was changed"));
        }
        lock.mark(REFUSED, false);
        lock.begin(Record { spec: manifests.spec.clone(), status: status.clone() }, &manifests.sources)?;
        Engine::new(lock, &manifests, status).run()
    }
}

/// F5's controller also calls its class `nginx`. Without the right to look, the class is taken at its name.
fn nginx_has_no_canaries(world: World) -> bool {
    let class = world.cluster.get(&Key::new("networking.k8s.io/v1", "IngressClass", "", "nginx")).ok().flatten();
    class.is_some_and(|class| class["spec"]["controller"] == "nginx.org/ingress-controller")
}
