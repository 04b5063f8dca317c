//! Stacks side by side. Helm deletes what a manifest lacks, so older stacks are repeated from the previous output.

mod dropping;
mod grants;
mod legacy;
mod needs;
mod plan;
mod sameness;

use rustc_hash::FxHashSet;

use super::Routing;
use crate::compare;
use crate::config::Settings;
use crate::diagnostic::{Error, Log, Result};
use crate::kube::{Counterparts, Index, Job, Object, Shares, Stacks, Version, keys};
use legacy::Legacy;
use plan::Plan;

/// The previous output, and what it says about its stacks.
struct History<'a> {
    objects: &'a [Object],
    index: Index,
    stacks: Stacks,
    shares: Option<Shares>,
}

impl<'a> History<'a> {
    fn new(objects: &'a [Object], settings: &Settings) -> Result<Self> {
        let (stacks, shares) = (Stacks::of(objects), Shares::recorded(objects.iter())?);
        Ok(Self { objects, index: Index::new(objects, &settings.extensions), stacks, shares })
    }
}

/// Adds to a new render what has to stay of the `previous` output.
pub fn run(
    objects: &mut Vec<Object>,
    mut previous: Vec<Object>,
    settings: &Settings,
    log: &mut Log,
) -> Result<Routing> {
    previous.retain(Object::is_lasting);
    let history = History::new(&previous, settings)?;
    let rendered = Stacks::of(&*objects).newest().cloned();
    if rendered.is_none() && settings.stack.is_none() && history.stacks.newest().is_some() {
        let help = "name the stack to render with --stack, or switch with --traffic; to leave stacks, run without the previous output";
        return Err(
            Error::new(format!("no stack is named, but the previous output has stacks: {}", history.stacks)).help(help)
        );
    }
    if previous.is_empty() {
        return Ok(Routing {
            shares: Plan::new(&history, rendered.as_ref(), false, settings)?.shares,
            held: Vec::new(),
        });
    }
    if objects.is_empty() {
        let help = "look at the command that renders it; to only switch or drop a stack, leave out --stack";
        return Err(
            Error::new("the input has no objects, which would remove all that the running stacks share").help(help)
        );
    }
    // Input that is an earlier output brings older stacks of its own.
    objects.retain(|object| {
        Version::of(object)
            .is_none_or(|version| Some(&version) == rendered.as_ref() || !history.stacks.contains(&version))
    });
    let mut legacy = Legacy::in_render(&history, objects, rendered.as_ref());
    let plan = Plan::new(&history, rendered.as_ref(), legacy.is_whole_release(), settings)?;
    legacy.release(&history, &plan);
    if let Some(version) = &rendered {
        if history.stacks.contains(version) && !version.is_static() {
            sameness::keep(objects, &previous, version, settings)?;
        }
        for member in objects.iter_mut().filter(|object| version.holds(object)) {
            member.annotate(keys::STACK_REVISION, &plan.revision.to_string())?;
        }
        if plan.shares.as_ref().is_none_or(|shares| shares.weight(version) == 0) {
            warn_of_shared_updates(objects, &previous, version, log);
        }
    }
    plan.report(rendered.as_ref(), log);
    legacy.make_room(&history, objects, settings, log)?;
    let held = legacy.services(&history).map(|service| previous[service].identity()).collect();

    let members = (0..previous.len()).filter(|&position| {
        let is_older = |version: Version| Some(&version) != rendered.as_ref() && !plan.dropped.contains(&version);
        Version::of(&previous[position]).is_some_and(is_older) && !ran_once(&history, position)
    });
    let is_carried = needs::closure(&history, objects, members.chain(legacy.objects(&history)).collect())?;
    grants::extend(objects, &history, &is_carried, settings)?;
    let History { index, .. } = history;
    dropping::withdraw(&mut previous, &index, &is_carried, &plan.dropped, log)?;
    for (object, _) in previous.into_iter().zip(is_carried).filter(|(_, is_carried)| *is_carried) {
        log.detail(&object, "carried over from the previous output");
        objects.push(object.into_carried());
    }
    Ok(Routing { shares: plan.shares, held })
}

/// Works on the previous output itself, of which only a dropped stack goes.
pub fn replay(objects: &mut Vec<Object>, settings: &Settings, log: &mut Log) -> Result<Routing> {
    let history = History::new(objects, settings)?;
    let mut legacy = Legacy::in_output(&history);
    let plan = Plan::new(&history, None, legacy.is_whole_release(), settings)?;
    if legacy.release(&history, &plan) {
        return Err(plan::needs_render(plan.shares.as_ref().and_then(Shares::heaviest)));
    }
    plan.report(None, log);
    let held = legacy.services(&history).map(|service| objects[service].identity()).collect();
    let stays = dropping::survivors(&history, &plan.dropped);
    let History { index, .. } = history;
    dropping::withdraw(objects, &index, &stays, &plan.dropped, log)?;
    let mut stays = stays.into_iter();
    objects.retain(|_| stays.next() == Some(true));
    Ok(Routing { shares: plan.shares, held })
}

/// Puts a new render's `hooks` in the place of those among `objects`. One that is the same stays where it is.
pub fn exchange_hooks(objects: &mut Vec<Object>, hooks: Vec<Object>) {
    let values = |objects: &[Object]| -> FxHashSet<_> {
        objects.iter().filter(|object| object.is_hook()).map(|hook| hook.root.to_json()).collect()
    };
    let (old, new) = (values(objects), values(&hooks));
    objects.retain(|object| !object.is_hook() || new.contains(&object.root.to_json()));
    objects.extend(hooks.into_iter().filter(|hook| !old.contains(&hook.root.to_json())).map(Object::into_carried));
}

/// Whether it is a Job or a Pod, or serves nothing else. A deleted one would run again if it were carried.
fn ran_once(history: &History, position: usize) -> bool {
    let is_one_off = |position: usize| history.objects[position].info.job == Job::OneOff;
    let mut governed = history.index.governed(history.objects, position).peekable();
    let serves = matches!(history.objects[position].info.job, Job::Service | Job::Budget | Job::Scaler);
    is_one_off(position) || (serves && governed.peek().is_some() && governed.all(is_one_off))
}

fn warn_of_shared_updates(objects: &[Object], previous: &[Object], version: &Version, log: &mut Log) {
    let before = Counterparts::among(previous, Object::is_workload);
    for workload in
        objects.iter().filter(|object| object.is_workload() && object.stack().is_none() && !object.is_hook())
    {
        let differences =
            before.find(&workload.identity()).map(|old| compare::templates(&previous[old], workload, &[]));
        if let Some(first) = differences.iter().flatten().next() {
            log.warn(format!(
                "{workload} is shared, so it is updated now, although {version} has no traffic yet; {} changes",
                first.path
            ));
        }
    }
}

/// The stack objects that are `wanted`, under their base names.
fn bases<'a>(objects: &'a [Object], wanted: impl Fn(&'a Object) -> bool) -> Counterparts {
    let members = objects.iter().enumerate().filter(|(_, object)| object.stack().is_some() && wanted(object));
    Counterparts::new(members.map(|(position, object)| (position, object.base_identity())))
}
