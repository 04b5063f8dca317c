//! The decisions at the start of a rollout: its way, its stack, its steps and its first revision.

use super::beside::Beside;
use super::{Course, Manifests, demand, kept_names, pins, rows, stacks};
use crate::config::{Pace, Settings, StackMode};
use crate::diagnostic::{Error, Log, Result, Severity, Warning};
use crate::kube::{Extensions, Object};
use crate::passes;
use crate::release::model::{Demand, selected_stack};
use crate::release::{Operation, Release, Stacks, TrafficWeights, Version};
use crate::rollout::next::first_size;
use crate::rollout::record::{Intent, Position, Record, Way};

/// A rollout, before anything is applied.
pub struct Draft {
    pub intent: Intent,
    /// The release before it, with the charts' own values.
    before: Vec<Object>,
    /// An output of the filter that holds the new stack.
    pub stacked: Vec<Object>,
    pub goal: Option<Vec<Object>>,
    /// The render's hooks, which Helm 4 sends too.
    pub hooks: Vec<Object>,
    pub notes: Vec<String>,
}

/// Runs the filter as `settings` ask, but makes no stack.
pub fn without_stack<T>(settings: &mut Settings, work: impl FnOnce(&Settings) -> T) -> T {
    let stack = settings.stack.take();
    let result = work(settings);
    settings.stack = stack;
    result
}

impl Draft {
    /// The rollout from `before` to `render`.
    pub fn of_render(before: &Release, render: Vec<Object>, settings: &mut Settings, log: &mut Log) -> Result<Self> {
        let stamp = |previous: Option<&Release>, settings: &Settings, log: &mut Log| {
            let mut objects = render.clone();
            let stack = passes::filter(&mut objects, previous.cloned(), None, settings, log)?;
            Ok::<_, Error>((stack, objects.into_iter().partition::<Vec<Object>, _>(Object::is_lasting)))
        };
        if settings.keeps_names.unwrap_or(before.stacks.newest().is_none()) {
            let (_, (goal, hooks)) = without_stack(settings, |settings| stamp(None, settings, log))?;
            if before.live().is_none() {
                return Ok(Self { hooks, ..Self::keeping_names(before, goal, settings, log)? });
            }
            // The filter's warnings about the render have been given already.
            let (stack, (stacked, _)) = stamp(Some(before), settings, &mut Log::default())?;
            kept_names::check_data(&stacked)?;
            let from = before.live().cloned().filter(|live| stack.as_ref().is_some_and(|stack| stack != live));
            let intent =
                Intent { way: Way::FromStacks, stack: stack.or(before.live().cloned()), from, ..Intent::default() };
            return Ok(Self { hooks, goal: Some(goal), ..Self::new(intent, before, stacked) });
        }
        let (stack, (stacked, hooks)) = stamp(Some(before), settings, log)?;
        let stack = stack.ok_or_else(|| {
            Error::new("the chart has no workload that can run in two versions, so there is nothing to roll out")
                .help("-v says why, and --versioned overrides it; or add --keep-names, which upgrades it in place")
        })?;
        let output = Release::read(stacked.clone(), &settings.extensions)?;
        let way = if output.serves(&stack) { Way::Direct } else { Way::Stacks };
        let from = before.live().cloned().filter(|_| way == Way::Stacks);
        let intent = Intent { way, stack: Some(stack.clone()), from, ..Intent::default() };
        let mut draft = Self { hooks, ..Self::new(intent, before, stacked) };
        if way == Way::Stacks && before.stacks.newest().is_none() {
            let step = stacks::rollout_step(&draft.intent, &Demand::default());
            let traffic = Some(TrafficWeights::only(stack).into());
            let operation = Operation { traffic, rollout: Some(step), ..Operation::default() };
            let goal =
                stacks::update(output, &operation, &draft.intent, &settings.extensions, &mut Log::default())?.objects;
            if draft.pin_for(goal, &settings.extensions)? {
                // The chart's own Services, and the configuration that has a copy, stay as they are until the switch.
                let is_in_stack = |one: &&Object| one.stack().is_some();
                let copied = draft.stacked.iter().filter(is_in_stack).map(|copy| format!("{} ", copy.base_identity()));
                let copied: Vec<String> = copied.collect();
                log.messages.retain(|(severity, text)| match severity {
                    Severity::Warning(Warning::MoveChangesPorts) => false,
                    Severity::Warning(Warning::SharedConfigChanges) => !copied.iter().any(|id| text.starts_with(id)),
                    _ => true,
                });
            }
        }
        Ok(draft)
    }

    /// The rollout from `before` back to the manifest `earlier`, or without one to the stack `stack`.
    pub fn of_earlier(
        now: &[Object],
        earlier: Option<Vec<Object>>,
        stack: Option<Version>,
        settings: &mut Settings,
    ) -> Result<Self> {
        let extensions = &settings.extensions;
        let before = Release::read(now.to_vec(), extensions)?;
        let target = earlier.clone().map(|earlier| Release::read(earlier, extensions)).transpose()?;
        let stack = stack.or(target.as_ref().and_then(|target| target.live().cloned()));
        let draft =
            |way, stack, from, stacked| Self::new(Intent { way, stack, from, ..Intent::default() }, &before, stacked);
        Ok(match (before.live().cloned(), stack, earlier) {
            (Some(live), Some(stack), earlier) if live == stack => {
                draft(Way::Direct, Some(stack), None, earlier.unwrap_or_else(|| now.to_vec()))
            }
            (Some(_), Some(stack), _) if !before.stacks.contains(&stack) => {
                let message = format!("stack {stack} has been dropped, so it cannot become live again");
                return Err(Error::new(message).help("roll out the older chart and values as a new stack"));
            }
            (Some(live), Some(stack), goal) => {
                Self { goal, ..draft(Way::Stacks, Some(stack), Some(live), now.to_vec()) }
            }
            (Some(live), None, _) => {
                let goal = target.map(|target| target.objects);
                Self { goal, ..draft(Way::FromStacks, Some(live), None, now.to_vec()) }
            }
            (None, Some(stack), earlier) => {
                let earlier = earlier.unwrap_or_default();
                let mut draft = draft(Way::Direct, Some(stack), None, earlier.clone());
                draft.pin_for(earlier, extensions)?;
                draft
            }
            (None, None, _) => {
                settings.stack = Some(StackMode::Hash);
                Self::keeping_names(&before, target.unwrap_or_default().objects, settings, &mut Log::default())?
            }
        })
    }

    fn new(intent: Intent, before: &Release, stacked: Vec<Object>) -> Self {
        Self { intent, before: before.objects.clone(), stacked, goal: None, hooks: Vec::new(), notes: Vec::new() }
    }

    fn keeping_names(before: &Release, goal: Vec<Object>, settings: &Settings, log: &mut Log) -> Result<Self> {
        if before.stacks.newest().is_some() {
            let help = "finish that with `stackstamp promote`, and then roll out with --keep-names";
            return Err(Error::new("the release is half-way through a move to stacks").help(help));
        }
        let stacked = kept_names::stacked(&before.objects, &goal, settings.isolates, settings, log)?;
        let stack = Stacks::of(&stacked).newest().cloned().filter(|_| !before.objects.is_empty());
        if stack.is_none() {
            return Ok(Self::new(Intent::default(), before, goal));
        }
        let intent = Intent { way: Way::KeptNames, stack, ..Intent::default() };
        let draft = Self { goal: Some(goal), ..Self::new(intent, before, stacked) };
        match draft.beside(&settings.extensions)?.unpinnable(&settings.extensions) {
            Some(service) => Err(service
                .error("it would reach the pods of the new version, and cannot be pinned to one Deployment")
                .help("upgrade the workloads behind it in place, with --shared")),
            None => Ok(draft),
        }
    }

    /// Makes this a move to stacks with real steps, if every Service can be pinned.
    fn pin_for(&mut self, goal: Vec<Object>, extensions: &Extensions) -> Result<bool> {
        let way = std::mem::replace(&mut self.intent.way, Way::ToStacks);
        self.goal = Some(goal);
        let obstacle = self.beside(extensions)?.unpinnable(extensions).map(Object::to_string);
        if let Some(service) = &obstacle {
            (self.intent.way, self.goal) = (way, None);
            self.notes.push(format!(
                "{service} selects more than one Deployment's pods, so it cannot be kept on the old ones: the new pods serve as soon as they are ready, and there are no steps"
            ));
        }
        Ok(obstacle.is_none())
    }

    fn beside(&self, extensions: &Extensions) -> Result<Beside> {
        Beside::compose(&self.before, self.goal.as_deref().unwrap_or_default(), &self.stacked, &self.intent, extensions)
    }

    /// The new stack's Services, which `--isolate` needs the addresses of.
    pub fn services(&self) -> impl Iterator<Item = &Object> {
        let stack = self.intent.stack.as_ref().filter(|_| self.intent.has_old_side());
        self.stacked
            .iter()
            .filter(move |one| stack.is_some_and(|stack| stack.holds(one)) && selected_stack(one).is_some())
    }

    /// The record and the course. `before` is the manifest that the release has now.
    pub fn finish<'a>(
        &mut self,
        before: Option<Vec<Object>>,
        pace: &Pace,
        demand: Demand,
        namespace: &'a str,
        extensions: &'a Extensions,
        log: &mut Log,
    ) -> Result<(Record, Course<'a>)> {
        let way = self.intent.way;
        let has_steps = self.intent.from.is_some() || way.starts_in_place();
        let mut steps = if has_steps { pace.weights() } else { vec![100] };
        self.intent.prepares_routes = steps.len() > 1;
        let mut record = Record::new(self.intent.clone(), Position::default(), demand.clone(), None);
        let mut manifests =
            Manifests { before, start: self.stacked.clone(), goal: self.goal.clone(), ..Manifests::default() };
        if way.starts_in_place() {
            let goal = self.goal.as_deref().unwrap_or_default();
            manifests.start = self.beside(extensions)?.start(goal, &self.intent, &demand, extensions)?;
        }
        let course = Course::new(manifests.clone(), &record, namespace, extensions)?;
        if has_steps {
            steps = plan_steps(&course, &mut record, steps, pace.stop_at, &mut self.notes, log)?;
        }
        record.at = match way {
            _ if way.starts_in_place() => Position::default(),
            _ if !self.intent.has_old_side() => Position { size: 100, weight: 100, ..Position::default() },
            _ => Position { size: first_size(&steps), ..Position::default() },
        };
        (record.traffic, record.steps, record.pace) = (record.at.weight, steps, pace.clone());
        // Where there are no steps, the only place to stop at is before the switch.
        record.pace.stop_at = pace.stop_at.map(|stop| if record.steps.contains(&stop) { stop } else { 0 });
        if way == Way::Direct {
            manifests.start = demand::keep_sizes(&self.stacked, &demand, &record.intent, extensions)?;
        } else if way == Way::FromStacks && !self.intent.has_old_side() {
            manifests.start = demand::keep_sizes(&self.stacked, &demand, &record.intent, extensions)?;
            pins::prepare(&mut manifests.start, self.goal.as_deref().unwrap_or_default(), &record.intent, extensions)?;
            record.passed = Some(100);
        } else if !way.starts_in_place() {
            manifests.start = course.step(&record, record.at, &demand, &mut Log::default())?.objects;
        }
        let course = Course::new(manifests, &record, namespace, extensions)?;
        Ok((record, course))
    }
}

/// The `weights` that make a difference. Refuses them if the traffic cannot be split.
pub fn plan_steps(
    course: &Course,
    record: &mut Record,
    weights: Vec<u32>,
    stop_at: Option<u32>,
    notes: &mut Vec<String>,
    log: &mut Log,
) -> Result<Vec<u32>> {
    let demand = record.demands.last().cloned().unwrap_or_default();
    let is_pinned = record.intent.way.starts_in_place();
    let shares = |record: &Record, weight: u32, log: &mut Log| {
        let at = Position { size: weight, weight, is_updated: false, is_pinned };
        let layout = course.step(record, at, &demand, log)?;
        Ok::<_, Error>(rows::shares(&layout.rows))
    };
    let Some(&first) = weights.first().filter(|first| **first < 100) else { return Ok(weights) };
    if shares(record, 100, &mut Log::default())?.is_empty() {
        notes.push("no workload behind a Service is new, so there are no steps".into());
        record.intent.prepares_routes = false;
        return Ok(vec![100]);
    }
    if course.release.stacks.versions().count() > 2 {
        let mut parking = record.clone();
        parking.intent.parks_others = true;
        let [with, without] = [&parking, &*record].map(|record| shares(record, first, &mut Log::default()).ok());
        record.intent.parks_others = with.is_some() && with != without;
    }
    let help = "leave out --steps and --stop-at, or give `--steps 100`, to switch all traffic at once";
    let mut first_log = Log::default();
    let mut last = Some(shares(record, first, &mut first_log).map_err(|error| error.help(help))?);
    log.messages.extend(
        first_log.messages.into_iter().filter(|(severity, _)| *severity == Severity::Warning(Warning::BypassesSplit)),
    );
    let mut steps = vec![first];
    for &weight in &weights[1..] {
        let own = Some(shares(record, weight, &mut Log::default())?);
        if own != last || Some(weight) == stop_at || weight == 100 {
            steps.push(weight);
        }
        last = own;
    }
    Ok(steps)
}
