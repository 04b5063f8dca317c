//! Workloads from before there were stacks. They keep serving until traffic is switched to what replaces them.

use rustc_hash::FxHashSet;

use super::{History, Plan, bases};
use crate::config::Settings;
use crate::diagnostic::{Log, Result};
use crate::kube::{Counterparts, Index, Job, Object, Version, service};

pub struct Legacy {
    /// Their positions in the previous output.
    workloads: Vec<usize>,
    /// Whether no stack has had traffic yet. Otherwise they were shared, and have joined the stack since.
    is_whole_release: bool,
}

impl Legacy {
    /// Those that a new render replaces or lacks.
    pub fn in_render(history: &History, objects: &[Object], rendered: Option<&Version>) -> Self {
        let (successors, present) =
            (bases(objects, Object::is_workload), Counterparts::among(objects, |object| !object.is_hook()));
        let is_unswitched = history.shares.is_none() && (rendered.is_some() || history.stacks.newest().is_some());
        Self::new(history, is_unswitched, |workload| {
            successors.find(&workload.identity()).is_some()
                || (is_unswitched && present.find(&workload.identity()).is_none())
        })
    }

    /// Those that the previous output's newest stack replaces.
    pub fn in_output(history: &History) -> Self {
        let successors =
            bases(history.objects, |object| history.stacks.newest().is_some_and(|newest| newest.holds(object)));
        Self::new(history, history.shares.is_none(), |workload| successors.find(&workload.identity()).is_some())
    }

    fn new(history: &History, is_unswitched: bool, is_replaced: impl Fn(&Object) -> bool) -> Self {
        let is_legacy = |object: &Object| {
            object.is_workload() && object.info.job != Job::OneOff && object.stack().is_none() && is_replaced(object)
        };
        let workloads: Vec<usize> =
            (0..history.objects.len()).filter(|&position| is_legacy(&history.objects[position])).collect();
        Self {
            is_whole_release: is_unswitched && (!workloads.is_empty() || history.stacks.newest().is_some()),
            workloads,
        }
    }

    pub fn is_whole_release(&self) -> bool {
        self.is_whole_release
    }

    /// Lets go of those whose traffic a stack takes over. Returns whether there are any.
    pub fn release(&mut self, history: &History, plan: &Plan) -> bool {
        let Some(shares) = &plan.shares else { return false };
        let serving =
            bases(history.objects, |object| Version::of(object).is_some_and(|version| shares.weight(&version) > 0));
        let before = self.workloads.len();
        let is_whole_release = std::mem::take(&mut self.is_whole_release);
        self.workloads
            .retain(|&workload| !is_whole_release && serving.find(&history.objects[workload].identity()).is_none());
        self.workloads.len() < before
    }

    /// The workloads with their scalers, budgets and Services.
    pub fn objects(&self, history: &History) -> impl Iterator<Item = usize> {
        self.workloads.iter().copied().chain(self.governors(history, &[Job::Scaler, Job::Budget, Job::Service]))
    }

    /// The Services that select their pods.
    pub fn services(&self, history: &History) -> impl Iterator<Item = usize> {
        self.governors(history, &[Job::Service])
    }

    fn governors(&self, history: &History, jobs: &'static [Job]) -> impl Iterator<Item = usize> {
        let holders = self.workloads.iter().flat_map(|&workload| history.index.to(workload)).map(|link| link.from);
        holders.filter(|&holder| {
            jobs.contains(&history.objects[holder].info.job) && history.objects[holder].stack().is_none()
        })
    }

    /// Keeps a new render from disturbing them. Their selectors match the stack's pods too, and two scalers or two
    /// budgets on one pod stop scaling and evictions.
    pub fn make_room(
        &self,
        history: &History,
        objects: &mut Vec<Object>,
        settings: &Settings,
        log: &mut Log,
    ) -> Result<()> {
        if self.workloads.is_empty() {
            return Ok(());
        }
        let originals = Counterparts::among(objects, |object| object.is("Service") && !object.is_hook());
        let copies = bases(objects, |object| object.is("Service"));
        for old in self.services(history).map(|service| &history.objects[service]) {
            if let Some(new) = originals.find(&old.identity()).filter(|_| copies.find(&old.identity()).is_some()) {
                service::serve_like(&mut objects[new], old)?;
            }
        }
        let index = Index::new(objects, &settings.extensions);
        let replaced =
            Counterparts::new(self.workloads.iter().map(|&workload| (workload, history.objects[workload].identity())));
        let is_withheld = |&position: &usize| {
            let overlaps = || {
                index
                    .governed(objects, position)
                    .any(|workload| replaced.find(&objects[workload].base_identity()).is_some())
            };
            let object = &objects[position];
            object.stack().is_some()
                && matches!(object.info.job, Job::Scaler | Job::Budget)
                && (self.is_whole_release || overlaps())
        };
        let withheld: FxHashSet<usize> = (0..objects.len()).filter(is_withheld).collect();
        for (position, object) in std::mem::take(objects).into_iter().enumerate() {
            if withheld.contains(&position) {
                log.detail(&object, "withheld until the first switch");
            } else {
                objects.push(object);
            }
        }
        Ok(())
    }
}
