//! `--stack`: turns the objects that can exist in several versions into `<name>-<version>`.

mod classes;
mod copy;
mod free_text;
mod names;
mod version;

use crate::config::{Settings, StackMode};
use crate::diagnostic::{Error, Log, Result, Warning};
use crate::kube::{IdentityMap, Index, LabelSelector, Link, Object, Purpose, StackRole, data_stores, immutable, keys};
use crate::parallel;
use crate::release::model::by_base_name;
use crate::release::{Stacks, Version};
use classes::{Class, Rules, Stores, members};
pub use classes::{Wish, wishes};

/// Returns whether it made a stack.
pub fn run(
    objects: &mut Vec<Object>,
    index: Index,
    previous: &[Object],
    settings: &Settings,
    log: &mut Log,
) -> Result<bool> {
    let Some(mode) = &settings.stack else { return Ok(false) };
    if let Some(newest) = Stacks::of(&*objects).newest() {
        let members: Vec<usize> = (0..objects.len()).filter(|&position| newest.holds(&objects[position])).collect();
        let requested = version::resolve(mode, objects, &index, &members, previous, settings)?;
        let help = format!(
            "stamp a fresh render; to keep {newest} running beside {requested}, give this output as --previous"
        );
        let error =
            || Error::new(format!("the input is stack {newest} already, and cannot become {requested}")).help(help);
        return if requested == *newest { Ok(false) } else { Err(error()) };
    }
    let rules = rules_for(objects, &index, previous, mode, settings)?;
    let running = by_base_name(previous, |object| data_stores::product(object).is_some());
    // The names of a static stack never change, so its data stores keep their pods.
    let is_static = matches!(mode, StackMode::Named(version) if version.is_static());
    let stores = if is_static { Stores::All } else { Stores::Running(&running) };
    let classes = classes::assign(objects, &index, rules, stores, settings, log)?;
    let members = members(&classes);
    if members.is_empty() {
        log.warn(
            Warning::EmptyStack,
            "the stack is empty: no object can run in two versions; -v says why, and --versioned overrides it",
        );
        return Ok(false);
    }
    let version = version::resolve(mode, objects, &index, &members, previous, settings)?;
    let names = names::assign(objects, &classes, &version)?;
    let follows = follow_traffic(objects, &classes, settings, log)?;
    let class_of = |position: usize| (classes[position], objects[position].is_hook());
    let selections = index.thinned(class_of);
    let references = index.thinned(|position| (class_of(position), objects[position].type_name(), &names[position]));
    let stack = Stack {
        selections: &selections,
        index: &references,
        follows,
        is_config: objects.iter().map(|object| object.info.role == StackRole::Config).collect(),
        is_hook: objects.iter().map(Object::is_hook).collect(),
        classes,
        names,
        version,
    };
    stack.warn_of_references(objects, log);
    let gone = free_text::RenamedNames::new(objects, &stack.classes);

    let copies = parallel::map(objects.iter_mut().enumerate(), |(position, object)| {
        let mut copy = (stack.classes[position] == Class::Copied).then(|| Box::new(object.clone()));
        stack.place(object, position, stack.classes[position] == Class::Renamed)?;
        if let Some(copy) = &mut copy {
            stack.place(copy, position, true)?;
            copy::sanitize_copy(copy, settings)?;
        }
        Ok::<_, Error>(copy)
    });
    let originals = std::mem::replace(objects, Vec::with_capacity(objects.len() + members.len()));
    for (object, copy) in originals.into_iter().zip(copies) {
        objects.push(object);
        objects.extend(copy?.map(|copy| *copy));
    }
    gone.warn(objects, log);
    Ok(true)
}

/// A running stack keeps the classes that it was made with, since other ones would change its pod templates.
fn rules_for(
    objects: &[Object],
    index: &Index,
    previous: &[Object],
    mode: &StackMode,
    settings: &Settings,
) -> Result<Rules> {
    let affected =
        (0..objects.len()).filter(|&position| classes::is_shared_since_0_2(objects, index, position).is_some());
    let affected = IdentityMap::new(affected.map(|position| (position, objects[position].identity())));
    let copies: Vec<&Object> =
        previous.iter().filter(|old| old.stack().is_some() && affected.find(&old.base_identity()).is_some()).collect();
    if copies.is_empty() {
        return Ok(Rules::Current);
    }
    let members = members(&classes::assign(objects, index, Rules::Of0_1, Stores::All, settings, &mut Log::default())?);
    let version = version::resolve(mode, objects, index, &members, previous, settings)?;
    let is_running = !version.is_static() && copies.iter().any(|copy| version.holds(copy));
    Ok(if is_running { Rules::Of0_1 } else { Rules::Current })
}

/// Marks the shared objects that `--follow-traffic` names, and says for each object whether it is marked.
fn follow_traffic(objects: &mut [Object], classes: &[Class], settings: &Settings, log: &mut Log) -> Result<Vec<bool>> {
    let starts_jobs = |object: &Object| object.is("CronJob") || object.info.starts_pods_from.is_some();
    let cron_jobs = objects
        .iter_mut()
        .zip(classes)
        .filter(|(object, class)| starts_jobs(object) && object.is_lasting() && **class == Class::Shared);
    for (cron_job, _) in cron_jobs.filter(|_| settings.cron_jobs_follow_traffic) {
        cron_job.annotate(keys::FOLLOWS_TRAFFIC, "true")?;
    }
    for selector in &settings.policy.follow_traffic {
        let shared =
            objects.iter_mut().zip(classes).filter(|(object, class)| **class == Class::Shared && object.is_lasting());
        let mut matching = shared.filter(|(object, _)| selector.matches(object)).peekable();
        let is_unused = matching.peek().is_none();
        matching.try_for_each(|(object, _)| object.annotate(keys::FOLLOWS_TRAFFIC, "true"))?;
        if is_unused {
            let nearest = selector.suggestion(
                objects.iter().zip(classes).filter(|(_, class)| **class == Class::Shared).map(|(object, _)| object),
            );
            log.warn(
                Warning::UnusedSelector,
                format!("{selector} is set to follow the traffic, but matches no shared object{nearest}"),
            );
        }
    }
    Ok(parallel::map(&*objects, |object| object.annotation(keys::FOLLOWS_TRAFFIC) == Some("true")))
}

/// What is decided about each object, by its position before any copy is made.
struct Stack<'a> {
    index: &'a Index,
    /// The same, for asking only about the classes of what is selected.
    selections: &'a Index,
    is_hook: Vec<bool>,
    /// Whether it is shared and follows the traffic, and so uses the stack's ConfigMaps and Secrets.
    follows: Vec<bool>,
    is_config: Vec<bool>,
    classes: Vec<Class>,
    /// The name in the stack, for those that are in it.
    names: Vec<Option<String>>,
    version: Version,
}

impl Stack<'_> {
    /// Makes `object` fit to stand inside or outside the stack.
    fn place(&self, object: &mut Object, position: usize, is_inside: bool) -> Result<()> {
        self.follow_references(object, position, is_inside)?;
        if !is_inside {
            return Ok(());
        }
        self.version.rename(object)?;
        let version = self.version.as_str();
        let templates =
            object.template_paths().into_iter().map(|path| path.key("metadata").key("labels").key(keys::STACK_VERSION));
        let selector =
            LabelSelector::label_path(object, keys::STACK_VERSION).filter(|_| self.selects_own(object, position));
        selector.into_iter().chain(templates).try_for_each(|path| object.set(&path, &version.into()))
    }

    /// Whether all that a member selects gets the stack's label, so that its selector can ask for it.
    fn selects_own(&self, object: &Object, position: usize) -> bool {
        if object.is_workload() {
            return object.templates().next().is_some()
                && (!object.is("Job") || object.root.is_true_at("spec.manualSelector"));
        }
        let mut selected =
            self.selections.targets(position, Purpose::Selects).filter(|&target| !self.is_hook[target]).peekable();
        selected.peek().is_some() && selected.all(|target| self.classes[target] != Class::Shared)
    }

    fn follow_references(&self, object: &mut Object, position: usize, is_inside: bool) -> Result<()> {
        let links = self.index.named(position);
        // A hook that names another hook means that one, not a regular object of the same name.
        let means_hook = |link: Link| {
            self.is_hook[position] && links.clone().any(|other| other.is_same_mention(&link) && self.is_hook[other.to])
        };
        let (mut changes, mut gains) = (Vec::new(), Vec::new());
        for link in links.clone().filter(|link| link.purpose != Purpose::Fills) {
            let Some(name) = self.names[link.to].as_deref().filter(|_| self.is_hook[link.to] || !means_hook(link))
            else {
                continue;
            };
            if link.purpose == Purpose::Permits {
                gains.extend(link.item_naming(object, name));
            } else if is_inside
                || self.classes[link.to] == Class::Renamed
                || (self.follows[position] && self.is_config[link.to])
            {
                changes.push((link, name));
            }
        }
        Link::retarget(object, changes)?;
        gains.iter().try_for_each(|(list, item)| object.include(list, item))
    }

    fn warn_of_references(&self, objects: &[Object], log: &mut Log) {
        let mut links: Vec<Link> =
            self.index.ambiguous().filter(|link| self.classes[link.to] != Class::Shared).collect();
        links.dedup_by_key(|link| link.from);
        for link in links {
            let (holder, target) = (&objects[link.from], &objects[link.to]);
            log.warn(
                Warning::AmbiguousNamespace,
                format!(
                    "{holder} may mean {target}, and is left as it is; write the namespace on both to make it follow"
                ),
            );
        }
        for link in self.index.references().filter(|link| self.classes[link.to] == Class::Renamed) {
            let holder = &objects[link.from];
            let field = immutable::always(holder).find(|field| field.covers(link.path));
            if let Some(field) = field.filter(|_| self.classes[link.from] == Class::Shared && !self.is_hook[link.from])
            {
                let (target, kind, name) = (&objects[link.to], holder.kind(), holder.name());
                log.warn(Warning::ImmutableReference, format!(
                    "{holder} follows {target} in {field}, which no upgrade can change; add --versioned {kind}/{name}"
                ));
            }
        }
    }
}
