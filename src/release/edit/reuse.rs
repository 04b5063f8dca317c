//! A new stack takes over running workloads: its data stores and, with `--only-changed`, those that it would only start
//! again as they are.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::compare;
use crate::diagnostic::{Log, Result};
use crate::hash::{self, CanonicalForm};
use crate::kube::{Identity, IdentityMap, Index, LabelSelector, Link, Object, Purpose, StackRole, data_stores, keys};
use crate::release::model::{Context, Release, Version, by_base_name, runs_once};
use crate::yaml::{Node, Path};

/// Replaces workloads of `render`, which is the stack `version`, by equal ones that run in the stack `source`.
pub fn from_stack(
    render: &mut Vec<Object>,
    version: &Version,
    release: &Release,
    source: &Source,
    context: &Context,
    log: &mut Log,
) -> Result<()> {
    let (new, old) = (Side::new(render, context), Side::new(&release.objects, context));
    let running = by_base_name(old.objects, |object| source.offers(object, version));
    let mut twins: Vec<Option<usize>> = (0..render.len())
        .map(|position| {
            let twin = running.find(&render[position].base_identity()).filter(|_| new.is_reusable(position))?;
            let is_store = matches!(source, Source::Stores(..));
            (is_store || new.equals(position, &old, twin, &context.ignore)).then_some(twin)
        })
        .collect();
    keep_together(&new, &old, &mut twins);
    if twins.iter().all(Option::is_none) {
        return Ok(());
    }
    let mut taken: BTreeSet<usize> = twins.iter().flatten().flat_map(|&twin| old.belongings(twin)).collect();
    let mut is_gone = new.superseded(&twins);
    let mut updated = BTreeMap::new();
    for (position, twin) in twins.iter().enumerate().filter_map(|(position, twin)| Some((position, (*twin)?))) {
        if new.equals(position, &old, twin, &context.ignore) {
            continue;
        }
        let keeps_pods = new.has_same_pods(position, &old, twin, &context.ignore);
        updated.insert(twin, updated_in_place(&old.objects[twin], &render[position], keeps_pods)?);
        // Two autoscalers or budgets on one pod stop each other, so the running ones are updated too.
        let running = IdentityMap::new(old.hpas_and_pdbs(twin).map(|one| (one, old.objects[one].base_identity())));
        old.hpas_and_pdbs(twin).for_each(|holder| _ = taken.remove(&holder));
        for holder in new.hpas_and_pdbs(position) {
            match running.find(&render[holder].base_identity()) {
                Some(own) => {
                    updated.insert(own, updated_in_place(&old.objects[own], &render[holder], true)?);
                    taken.insert(own);
                }
                None => is_gone[holder] = false,
            }
        }
        if !keeps_pods {
            new.used(position).for_each(|config| is_gone[config] = false);
        }
    }
    let successors = IdentityMap::new(taken.iter().map(|&position| (position, old.objects[position].base_identity())));
    let mut edits = Vec::new();
    for holder in (0..render.len()).filter(|&holder| !is_gone[holder]) {
        let links = new.index.from(holder).filter(|link| is_gone[link.to] && link.purpose != Purpose::Selects);
        let renames = links
            .filter_map(|link| Some((link, old.objects[successors.find(&render[link.to].base_identity())?].name())));
        let selected = new.index.targets(holder, Purpose::Selects).find_map(|workload| twins[workload]);
        let label =
            selected.filter(|_| render[holder].stack().is_some()).and_then(|twin| pod_label(&old.objects[twin]));
        edits.push((holder, renames.collect::<Vec<_>>(), label));
    }
    for (holder, renames, label) in edits {
        let holder = &mut render[holder];
        Link::retarget(holder, renames.iter().map(|(link, name)| (*link, *name)).collect())?;
        if let Some((path, label)) = LabelSelector::label_path(holder, keys::STACK_VERSION).zip(label) {
            holder.set(&path, &label.into())?;
        }
    }
    let mut is_gone = is_gone.into_iter();
    render.retain(|_| is_gone.next() == Some(false));
    let present = IdentityMap::among(render, |object| object.stack().is_some());
    for position in taken.into_iter().filter(|&one| present.find(&release.objects[one].identity()).is_none()) {
        let object = updated.get(&position).unwrap_or(&release.objects[position]);
        log.detail(object, format_args!("reused in stack {version}, since it is unchanged or holds data"));
        let mut object = object.clone().into_carried();
        if updated.contains_key(&position)
            && let Some(hash) = CanonicalForm::of(&object, context.hash_ignore).map(|form| form.hash())
        {
            object.annotate(keys::TEMPLATE_HASH, &hash)?;
        }
        version.enrol(&mut object, release.stacks.revision(version).unwrap_or(release.stacks.next_revision()))?;
        render.push(object);
    }
    Ok(())
}

/// The `running` data store, or its autoscaler or budget, with the spec of its `rendered` successor. It keeps its name,
/// and what it selects.
fn updated_in_place(running: &Object, rendered: &Object, keeps_pods: bool) -> Result<Object> {
    let mut spec = rendered.root.get("spec").map(Node::to_json).unwrap_or_default();
    let kept = ["selector", "scaleTargetRef", "targetRef"].into_iter().chain(keeps_pods.then_some("template"));
    for (field, own) in kept.filter_map(|field| Some((field, running.root.get("spec")?.get(field)?))) {
        spec[field] = own.to_json();
    }
    if !keeps_pods {
        spec["template"]["metadata"]["labels"][keys::STACK_VERSION] = pod_label(running).into();
    }
    let mut store = running.clone();
    store.set(&Path::of("spec"), &spec)?;
    Ok(store)
}

/// Where running workloads are taken from.
pub enum Source<'a> {
    /// The live stack.
    Live(&'a Version),
    /// Wherever the stack has them from already, or has left them under its name in another stack.
    Earlier,
    /// The data stores that have the release's data, unless the user asks for new ones.
    Stores(&'a Release, &'a Context<'a>),
}

impl Source<'_> {
    /// Whether the stack `version` can take over `object`.
    pub fn offers(&self, object: &Object, version: &Version) -> bool {
        let is_its_own = pod_label(object) == Some(version.as_str());
        object.is_workload()
            && match self {
                Self::Live(live) => live.holds(object),
                Self::Stores(release, context) => {
                    let is_asked_for = object.annotation(keys::STACK_CLASS) == Some("versioned")
                        || context.versioned.iter().any(|selector| selector.matches(object));
                    release.live().or(release.stacks.newest()).is_some_and(|live| live.holds(object))
                        && object.info.role == StackRole::Replicas
                        && data_stores::product(object).is_some()
                        && !is_asked_for
                }
                Self::Earlier => {
                    version.holds(object) != is_its_own || (is_its_own && Version::all_of(object).len() > 1)
                }
            }
    }
}

/// The stack label on the pods of `workload`. It stays when the workload passes to another stack.
fn pod_label(workload: &Object) -> Option<&str> {
    workload.templates().next()?.1.at("metadata.labels")?.get(keys::STACK_VERSION)?.text()
}

/// One selector asks for one stack label, so the workloads behind it are reused all from one stack, or not at all.
fn keep_together(new: &Side, old: &Side, twins: &mut [Option<usize>]) {
    let selectors = (0..new.objects.len()).filter(|&holder| new.objects[holder].stack().is_some());
    let groups: Vec<Vec<usize>> =
        selectors.map(|holder| new.index.workloads_of(new.objects, holder).collect()).collect();
    loop {
        let label = |workload: &usize| twins[*workload].map(|twin| pod_label(&old.objects[twin]));
        let mixed: Vec<&Vec<usize>> =
            groups.iter().filter(|group| group.iter().any(|one| label(one) != label(&group[0]))).collect();
        if mixed.is_empty() {
            return;
        }
        mixed.into_iter().flatten().for_each(|&workload| twins[workload] = None);
    }
}

/// The render or the release, with its links.
struct Side<'a> {
    objects: &'a [Object],
    index: Index,
}

impl<'a> Side<'a> {
    fn new(objects: &'a [Object], context: &Context) -> Self {
        Self { objects, index: Index::new(objects, context.extensions) }
    }

    /// The stack objects that the workload at `position` names.
    fn used(&self, position: usize) -> impl Iterator<Item = usize> {
        let links = self.index.from(position).filter(move |link| link.to != position);
        links.map(|link| link.to).filter(|&used| self.objects[used].stack().is_some())
    }

    /// The stack's autoscalers and PodDisruptionBudgets for the workload at `position`.
    fn hpas_and_pdbs(&self, position: usize) -> impl Iterator<Item = usize> {
        self.index.to(position).map(|link| link.from).filter(|&holder| {
            let holder = &self.objects[holder];
            holder.stack().is_some() && matches!(holder.info.role, StackRole::Autoscaler | StackRole::DisruptionBudget)
        })
    }

    fn belongings(&self, position: usize) -> impl Iterator<Item = usize> {
        [position].into_iter().chain(self.used(position)).chain(self.hpas_and_pdbs(position))
    }

    /// A workload that names a Service's copy or a versioned claim belongs to one stack for good.
    fn is_reusable(&self, position: usize) -> bool {
        let object = &self.objects[position];
        object.is_workload()
            && object.stack().is_some()
            && !object.carried
            && !runs_once(self.objects, &self.index, position)
            && self.used(position).all(|used| self.objects[used].info.role == StackRole::Config)
    }

    /// Which objects are of no use once the workloads that have `twins` are replaced by them.
    fn superseded(&self, twins: &[Option<usize>]) -> Vec<bool> {
        let mut is_gone = vec![false; self.objects.len()];
        let reused = || (0..twins.len()).filter(|&position| twins[position].is_some());
        reused()
            .flat_map(|workload| self.hpas_and_pdbs(workload).chain([workload]))
            .for_each(|one| is_gone[one] = true);
        for config in reused().flat_map(|workload| self.used(workload)) {
            is_gone[config] = self.index.to(config).all(|link| is_gone[link.from] || link.is_permission());
        }
        is_gone
    }

    fn equals(&self, position: usize, other: &Side, twin: usize, ignore: &[Path]) -> bool {
        let (new, old) = (self.unversioned(position), other.unversioned(twin));
        new.zip(old).is_some_and(|(new, old)| {
            compare::templates(&old, &new, ignore).is_empty()
                && spec(&old) == spec(&new)
                && self.surroundings(position) == other.surroundings(twin)
        })
    }

    /// Whether the pod templates and the data that they use are the same.
    fn has_same_pods(&self, position: usize, other: &Side, twin: usize, ignore: &[Path]) -> bool {
        let data = |side: &Side, workload: usize| {
            let used = side.used(workload).map(|used| &side.objects[used]);
            BTreeSet::from_iter(used.map(|used| (used.base_identity(), hash::data_digest(used))))
        };
        let templates = self.unversioned(position).zip(other.unversioned(twin));
        templates.is_some_and(|(new, old)| compare::templates(&old, &new, ignore).is_empty())
            && data(self, position) == data(other, twin)
    }

    /// The object at `position` as it was before it became part of a stack, but for its metadata and its templates' labels.
    fn unversioned(&self, position: usize) -> Option<Object> {
        let mut object = self.objects[position].clone();
        let links = self.index.from(position).filter(|link| link.purpose != Purpose::Selects);
        Link::retarget(&mut object, links.map(|link| (link, self.objects[link.to].base_name())).collect()).ok()?;
        let given = object.info.given_names.iter().map(|field| Path::of(field));
        given.chain(LabelSelector::label_path(&object, keys::STACK_VERSION)).for_each(|path| object.root.remove(&path));
        Some(object)
    }

    /// The data that a workload uses, and the specs of its HPAs and PodDisruptionBudgets, by their names without a version.
    fn surroundings(&self, position: usize) -> Vec<(Identity, Option<Value>)> {
        let data = self.used(position).map(|used| (used, Some(hash::data_digest(&self.objects[used]).into())));
        let specs = self
            .hpas_and_pdbs(position)
            .map(|holder| (holder, self.unversioned(holder).and_then(|holder| spec(&holder))));
        let mut all: Vec<_> =
            data.chain(specs).map(|(one, value)| (self.objects[one].base_identity(), value)).collect();
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all.dedup();
        all
    }
}

/// The `spec` of `object` without its pod templates.
fn spec(object: &Object) -> Option<Value> {
    let mut root = object.root.clone();
    object.template_paths().iter().for_each(|path| root.remove(path));
    root.get("spec").filter(|_| !object.is("Pod")).map(Node::to_json)
}
