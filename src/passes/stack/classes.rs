//! Which objects are renamed, which are copied, and which are shared by all stacks.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::config::Settings;
use crate::diagnostic::{Log, Result, Warning, clip};
use crate::kube::{IdentityMap, Index, Object, Purpose, Selector, StackRole, Writable, data_stores, keys};
use crate::parallel;
use crate::yaml::{Node, Path};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Class {
    /// Becomes `<name>-<version>`.
    Renamed,
    /// Stays, and the stack gets a copy.
    Copied,
    /// Keeps its name.
    Shared,
}

/// The rules by which classes are given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    Current,
    /// Those of stackstamp 0.1, for a stack that it made and that still runs.
    Of0_1,
}

/// Which data stores are in the stack, although nobody has asked for that.
#[derive(Clone, Copy)]
pub enum Stores<'a> {
    All,
    /// Those that run in a stack already, by their names without a version.
    Running(&'a IdentityMap),
}

/// Whether an object is in the stack, and why.
enum Verdict {
    In(&'static str),
    Out(&'static str),
    /// Out, as all of its kind are.
    OutByKind,
    /// Out, although its user would expect it in.
    Refused(String),
}

use Verdict::{In, Out, OutByKind, Refused};

pub fn assign(
    objects: &[Object],
    index: &Index,
    rules: Rules,
    stores: Stores,
    settings: &Settings,
    log: &mut Log,
) -> Result<Vec<Class>> {
    warn_of_idle_overrides(objects, settings, log);
    let mut classifier = Classifier {
        objects,
        index: Cow::Borrowed(index),
        classes: vec![Class::Shared; objects.len()],
        writable: Writable::among(objects),
        stores,
    };
    let mut overrides = parallel::map(objects, |object| overridden(object, settings));
    // Each rank depends on the classes of those before it.
    let rank = |object: &Object| match object.info.role {
        _ if object.is_workload() => 0,
        StackRole::ServicePolicy => 2,
        _ => 1,
    };
    for wanted in 0..3 {
        let alike = |position: usize| {
            (objects[position].type_name(), objects[position].is_hook(), classifier.classes[position])
        };
        classifier.index = index.thinned(alike);
        for (position, object) in objects.iter().enumerate().filter(|(_, object)| rank(object) == wanted) {
            let newly_shared =
                is_shared_since_0_2(objects, &classifier.index, position).filter(|_| rules == Rules::Current).map(Out);
            let verdict = match std::mem::replace(&mut overrides[position], Ok(None))? {
                Some(verdict) if !object.is("ServiceAccount") => Some(verdict),
                verdict => newly_shared.or(verdict),
            };
            match verdict.unwrap_or_else(|| classifier.verdict(position)) {
                In(why) => {
                    let is_copied =
                        matches!(object.info.role, StackRole::Service | StackRole::ServicePolicy | StackRole::Config)
                            && !settings.drop_originals;
                    log.detail(object, format_args!("{}: {why}", if is_copied { "copied" } else { "renamed" }));
                    classifier.classes[position] = if is_copied { Class::Copied } else { Class::Renamed };
                }
                OutByKind => log
                    .detail(object, format_args!("shared: a {} is not versioned unless you ask for it", object.kind())),
                Out(why) => log.detail(object, format_args!("shared: {why}")),
                Refused(why) => log.warn(
                    Warning::StaysShared,
                    format!("{object} stays out of the stack: {why}; confirm with --shared, or force with --versioned"),
                ),
            }
        }
    }
    Ok(classifier.classes)
}

/// What stands for or against a copy of one object.
#[derive(Debug, Clone, PartialEq)]
pub enum Wish {
    /// The user asks for one.
    Versioned,
    /// Nothing.
    Open,
    /// It must have none, for this reason.
    Shared(String),
}

/// What the user says of each object, and what keeps a workload from running in two versions.
pub fn wishes(objects: &[Object], index: &Index, settings: &Settings, log: &mut Log) -> Result<Vec<Wish>> {
    warn_of_idle_overrides(objects, settings, log);
    let classifier = Classifier {
        objects,
        index: Cow::Borrowed(index),
        classes: Vec::new(),
        writable: Writable::among(objects),
        stores: Stores::All,
    };
    let wish = |(position, object): (usize, &Object)| {
        Ok(match overridden(object, settings)? {
            Some(In(_)) => Wish::Versioned,
            Some(Out(why)) => Wish::Shared(why.into()),
            _ if object.is_workload() => classifier.obstacle(position).map_or(Wish::Open, Wish::Shared),
            _ => Wish::Open,
        })
    };
    objects.iter().enumerate().map(wish).collect()
}

/// The positions of the objects that are in the stack.
pub fn members(classes: &[Class]) -> Vec<usize> {
    (0..classes.len()).filter(|&position| classes[position] != Class::Shared).collect()
}

/// The shared data stores, and the configuration that only they use, if they count for a `hash` version beside the
/// `members`. They do wherever they could run in a stack, so that the version is the same whether they do or not.
pub fn hashed_stores(objects: &[Object], index: &Index, members: &[usize], settings: &Settings) -> Result<Vec<usize>> {
    let is_store =
        |position: usize| objects[position].is_shared() && data_stores::product(&objects[position]).is_some();
    if !(0..objects.len()).any(is_store) {
        return Ok(Vec::new());
    }
    let classes = assign(objects, index, Rules::Current, Stores::All, settings, &mut Log::default())?;
    let stores = self::members(&classes).into_iter().filter(|&position| is_store(position));
    let with_used = stores.flat_map(|store| index.targets(store, Purpose::Pods).chain([store]));
    let counted = IdentityMap::new(members.iter().map(|&member| (member, objects[member].base_identity())));
    let is_added = |&one: &usize| classes[one] != Class::Shared && counted.find(&objects[one].identity()).is_none();
    Ok(BTreeSet::from_iter(with_used.filter(is_added)).into_iter().collect())
}

/// Why the object at `position` is shared, if stackstamp 0.1 could still put it into a stack.
pub fn is_shared_since_0_2(objects: &[Object], index: &Index, position: usize) -> Option<&'static str> {
    let object = &objects[position];
    if object.is("ServiceAccount") && object.name() == "default" {
        Some("pods that name no ServiceAccount use it")
    } else {
        Writable::why_filled_by_operator(objects, index, position)
    }
}

/// What the user says. Within a layer the more specific selector wins, and of equals `shared`.
fn overridden(object: &Object, settings: &Settings) -> Result<Option<Verdict>> {
    if object.info.role == StackRole::Fixed || object.has_generated_name() {
        return Ok(Some(Out("its name cannot be changed")));
    }
    let best = |selectors: &[Selector]| {
        selectors.iter().filter(|selector| selector.matches(object)).map(Selector::specificity).max()
    };
    for layer in settings.classes.iter().rev() {
        match (best(&layer.shared), best(&layer.versioned)) {
            (None, None) => {}
            (shared, versioned) if shared >= versioned => return Ok(Some(Out("an option says so"))),
            _ => return Ok(Some(In("an option says so"))),
        }
    }
    match object.annotation(keys::STACK_CLASS) {
        None => Ok(None),
        Some("shared") => Ok(Some(Out("its annotation says so"))),
        Some("versioned") => Ok(Some(In("its annotation says `versioned`"))),
        Some(other) => {
            let path = Path::of("metadata.annotations").key(keys::STACK_CLASS);
            Err(object
                .error_at(&path, format!("{} is `{}`", keys::STACK_CLASS, clip(other, 63)))
                .help("write `shared` or `versioned`"))
        }
    }
}

/// A misspelt `--shared` would start a second copy of what must run once.
fn warn_of_idle_overrides(objects: &[Object], settings: &Settings, log: &mut Log) {
    for layer in &settings.classes {
        for (word, selectors) in [("shared", &layer.shared), ("versioned", &layer.versioned)] {
            for selector in selectors {
                match objects.iter().find(|object| selector.matches(object)) {
                    None => log.warn(
                        Warning::UnusedSelector,
                        format!("{selector} is set to be {word}, but matches nothing{}", selector.suggestion(objects)),
                    ),
                    Some(object)
                        if word == "versioned" && object.info.role == StackRole::Fixed && selector.names_kind() =>
                    {
                        log.warn(
                            Warning::UnusedSelector,
                            format!("{selector} is set to be versioned, but a {} always keeps its name", object.kind()),
                        );
                    }
                    Some(_) => {}
                }
            }
        }
    }
}

struct Classifier<'a> {
    objects: &'a [Object],
    index: Cow<'a, Index>,
    classes: Vec<Class>,
    writable: Writable<'a>,
    stores: Stores<'a>,
}

impl Classifier<'_> {
    fn verdict(&self, position: usize) -> Verdict {
        let object = &self.objects[position];
        match object.info.role {
            _ if object.is_hook() => Out("it is a hook"),
            StackRole::Replicas if self.is_shared_store(object) => Out("it is a data store"),
            StackRole::Replicas | StackRole::RunsOnce => {
                self.obstacle(position).map_or(In("it can run in two versions"), Refused)
            }
            _ if object.is_kept() => Out("Helm keeps it"),
            StackRole::Autoscaler | StackRole::DisruptionBudget | StackRole::Service => {
                let mut workloads = self.index.workloads_of(self.objects, position).peekable();
                match workloads.peek().is_some() && workloads.all(|workload| self.is_member(workload)) {
                    true => In("it serves only the stack's pods"),
                    false => Out("it does not serve the stack's pods alone"),
                }
            }
            StackRole::ServicePolicy => {
                let mut targets = self.index.targets(position, Purpose::RefersTo);
                match targets.any(|target| self.objects[target].is("Service") && self.is_member(target)) {
                    true => In("its Service is in the stack"),
                    false => Out("its Service is not in the stack"),
                }
            }
            StackRole::Config => self.config_verdict(position),
            StackRole::Fixed | StackRole::Route | StackRole::Other => OutByKind,
        }
    }

    fn is_shared_store(&self, workload: &Object) -> bool {
        let Stores::Running(running) = self.stores else { return false };
        data_stores::product(workload).is_some() && running.find(&workload.identity()).is_none()
    }

    fn is_member(&self, position: usize) -> bool {
        self.classes[position] != Class::Shared
    }

    /// Why two versions of a workload must not run at once.
    fn obstacle(&self, position: usize) -> Option<String> {
        let workload = &self.objects[position];
        if workload.is_kept() {
            return Some("Helm keeps it, and would never remove an old version".into());
        }
        if let Some(link) = self.index.naming(position).find(|link| link.purpose == Purpose::Manages) {
            return Some(format!("{} manages it", self.objects[link.from]));
        }
        if workload.root.text_at("spec.strategy.type") == Some("Recreate") {
            return Some("its strategy is Recreate".into());
        }
        let claims = workload
            .templates()
            .flat_map(|(path, _)| workload.root.find(&path.then(&Path::of("spec.volumes[].persistentVolumeClaim").0)));
        let (_, claim) = claims
            .filter(|(_, claim)| !claim.is_null())
            .find(|(path, claim)| !self.is_shareable(position, path, claim))?;
        Some(format!(
            "its volume claim {} is not known to be ReadWriteMany or ReadOnlyMany",
            clip(claim.text_at("claimName").unwrap_or("?"), 253)
        ))
    }

    fn is_shareable(&self, workload: usize, path: &Path, volume: &Node) -> bool {
        let Some(link) = self.index.from(workload).find(|link| path.covers(link.path)) else { return false };
        let modes: Vec<&str> =
            self.objects[link.to].root.items_at("spec.accessModes").iter().filter_map(Node::text).collect();
        modes.contains(&"ReadWriteMany")
            || (modes.contains(&"ReadOnlyMany") && (modes.len() == 1 || volume.is_true_at("readOnly")))
    }

    /// A copy of what is filled at run time would stay empty, while the program writes to the original.
    fn config_verdict(&self, position: usize) -> Verdict {
        if !self.index.naming(position).any(|link| link.purpose == Purpose::Pods && self.is_member(link.from)) {
            return Out("no pod of the stack uses it");
        }
        self.writable.why_filled_by_pods(self.objects, &self.index, position).map_or(In("the stack's pods use it"), Out)
    }
}
