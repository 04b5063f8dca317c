//! Entry objects: the original Services, and whatever leads requests to them or is attached to them. They have the
//! form that the live stack's render gave them, so each stack's form of each is kept.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::form::Form;
use super::lineup::Lineup;
use super::release::Release;
use super::routes::{leads_requests, policy_targets, services_in_unknown_route};
use super::services::{Copies, selected_stack, stack_selector};
use super::store::StoredForm;
use super::version::Version;
use crate::diagnostic::Result;
use crate::kube::{
    Extensions, Identity, IdentityMap, Index, LabelSelector, Labelled, Object, StackRole, keys, service,
};
use crate::parallel;
use crate::yaml::Node;

/// One entry object.
struct Entry {
    id: Identity,
    /// Its form in the previous output.
    before: Option<Form>,
    /// Its form in each stack that has it.
    forms: Vec<(Version, Form)>,
    /// Whether it is a Service with a copy in some stack. Any other has the selector that the chart wrote.
    has_copies: bool,
}

/// The entry objects of all stacks.
#[derive(Default)]
pub struct Entries {
    list: Vec<Entry>,
    ids: IdentityMap,
}

impl Entries {
    /// Reads them from a release. `pre_stack_services` select workloads from before there were stacks.
    pub fn of_release(
        release: &Release,
        index: &Index,
        pre_stack_services: &[usize],
        extensions: &Extensions,
    ) -> Result<Self> {
        let found = Output::new(&release.objects).entries(index, pre_stack_services, extensions).into_iter();
        let stored = release.stores.values().flat_map(|store| &store.forms).map(|stored| stored.id.clone());
        let mut entries = Self::default();
        entries.add(found.map(|position| release.objects[position].identity()).chain(stored), release)?;
        for (version, store) in release.stores.iter().filter(|(version, _)| release.stacks.contains(version)) {
            for StoredForm { id, form } in &store.forms {
                entries
                    .ids
                    .find(id)
                    .into_iter()
                    .for_each(|entry| entries.list[entry].set(version, form.as_ref().map(Form::from)));
            }
        }
        Ok(entries)
    }

    /// Adds the entries `ids`, with the forms that the objects of `release` imply for its stacks.
    fn add(&mut self, ids: impl Iterator<Item = Identity>, release: &Release) -> Result<()> {
        let first = self.list.len();
        for id in ids {
            if self.ids.find(&id).is_none() {
                self.ids.insert(self.list.len(), id.clone());
                self.list.push(Entry { id, before: None, forms: Vec::new(), has_copies: false });
            }
        }
        if first == self.list.len() {
            return Ok(());
        }
        let output = Output::new(&release.objects);
        parallel::try_each(&mut self.list[first..], |entry| {
            entry.has_copies = output.copies.exist_of(&entry.id);
            entry.before = output.get(&entry.id).map(|object| Form::of(Cow::Borrowed(object)));
            for version in release.stacks.versions() {
                let form = match output.implied(&entry.id, version)? {
                    Some(Cow::Borrowed(_)) => entry.before.clone(),
                    own => own.map(Form::of),
                };
                entry.set(version, form);
            }
            Ok(())
        })
    }

    /// Takes in the forms of a `render`, which is the stack `version`. Labels and annotations that only identify a
    /// render, the `given` ones among them, go into every form at once, so that an ordinary upgrade stores nothing.
    pub fn add_render(&mut self, render: &Render, release: &Release, extensions: &Extensions) -> Result<()> {
        let Render { objects, index, version, given } = *render;
        let output = Output::new(objects);
        let found = output.entries(index, &[], extensions);
        self.add(found.into_iter().map(|position| objects[position].identity()), release)?;
        parallel::try_each(&mut self.list, |entry| {
            entry.has_copies |= output.copies.exist_of(&entry.id);
            let form = output.implied(&entry.id, version)?.map(Form::of);
            if let Some(new) =
                form.as_ref().filter(|_| output.get(&entry.id).is_some_and(|object| !object.is_workload()))
            {
                let earlier = entry.forms.iter_mut().map(|(_, form)| form).chain(&mut entry.before);
                earlier.for_each(|old| old.identify_like(new, given));
            }
            entry.set(version, form);
            Ok(())
        })
    }

    /// Whether `id` is an entry object.
    pub fn contains(&self, id: &Identity) -> bool {
        self.ids.find(id).is_some()
    }

    /// The form of one entry in one stack.
    pub fn form(&self, id: &Identity, version: &Version) -> Option<&Node> {
        self.list[self.ids.find(id)?].form(version).map(|form| &**form)
    }

    /// The entries that a stack has, with its forms of them.
    pub fn of_stack(&self, version: &Version) -> impl Iterator<Item = (&Identity, &Node)> {
        self.list.iter().filter_map(move |entry| Some((&entry.id, &**entry.form(version)?)))
    }

    /// A stack's form of every entry, whether or not an output would imply it.
    pub fn all_of(&self, version: &Version) -> Vec<StoredForm> {
        self.list.iter().map(|entry| entry.stored(version)).collect()
    }

    /// Every form that `lineup` can still come to use.
    pub fn in_use<'a>(&'a self, lineup: &'a Lineup) -> impl Iterator<Item = &'a Form> {
        self.list.iter().flat_map(|entry| {
            let of_stacks = lineup.stacks.versions().filter_map(|version| entry.form(version));
            of_stacks.chain(entry.before.as_ref().filter(|_| lineup.traffic.is_none()))
        })
    }

    /// Forgets the forms of Services whose pods are not among `objects`: a Job's, and those of the `replaced` Services.
    pub fn forget_lost(&mut self, objects: &[Object], replaced: &IdentityMap) {
        let output = Output::new(objects);
        parallel::map(
            self.list.iter_mut().filter(|entry| entry.id.type_name == "Service"),
            |Entry { id, forms, has_copies, .. }| {
                forms.retain(|(version, form)| {
                    match form.at("spec.selector").and_then(|labels| labels.get(keys::STACK_VERSION)) {
                        Some(_) => !*has_copies || output.copies.in_stack(id, version).is_some(),
                        None => {
                            replaced.find(id).is_none()
                                || Object::from_json(&form.to_json())
                                    .is_ok_and(|service| output.fits_pods(&service, Some(version)))
                        }
                    }
                })
            },
        );
    }

    /// Gives each entry among `objects` the form that `lineup` calls for, and adds and removes some.
    /// A Service exists as long as any stack has it, since that stack's pods may need it. The `waiting` ones stay.
    pub fn apply(&self, objects: &mut Vec<Object>, lineup: &Lineup, waiting: &IdentityMap) -> Result<()> {
        let stacks = lineup.by_precedence();
        let chosen = |entry: &'_ Entry| -> Option<Form> {
            match lineup.live() {
                _ if waiting.find(&entry.id).is_some() => entry.before.clone(),
                _ if entry.id.type_name == "Service" => stacks.iter().find_map(|version| entry.form(version)).cloned(),
                Some(live) => entry.form(live).cloned(),
                None => entry.before.clone(),
            }
        };
        // For each object: its entry, and whether it stays.
        let outcomes = parallel::map(objects.iter_mut(), |object| {
            let entry = object.is_shared().then(|| self.ids.find(&object.identity())).flatten();
            match entry.map(|entry| chosen(&self.list[entry])) {
                Some(Some(form)) => form.put_on(object).map(|()| (entry, true)),
                form => Ok((entry, form.is_none())),
            }
        });
        let outcomes = outcomes.into_iter().collect::<Result<Vec<_>>>()?;
        let mut is_present = vec![false; self.list.len()];
        outcomes.iter().filter_map(|(entry, _)| *entry).for_each(|entry| is_present[entry] = true);
        let mut outcomes = outcomes.into_iter();
        objects.retain(|_| outcomes.next().is_some_and(|(_, stays)| stays));
        let absent = self.list.iter().zip(is_present).filter(|(_, is_present)| !is_present);
        for form in absent.filter_map(|(entry, _)| chosen(entry)) {
            objects.push(Object::from_json(&form.to_json())?.into_carried());
        }
        Ok(())
    }

    /// For each stack of `lineup`: the forms that the next run could not tell from `objects`.
    pub fn to_store(&self, objects: &[Object], lineup: &Lineup) -> Result<BTreeMap<Version, Vec<StoredForm>>> {
        let (output, mut stored) = (Output::new(objects), BTreeMap::new());
        for version in lineup.stacks.versions() {
            let forms = parallel::map(&self.list, |entry| {
                let is_implied = match (entry.form(version), output.implied(&entry.id, version)?) {
                    (Some(form), Some(object)) => form.is_of(object),
                    (form, object) => form.is_none() && object.is_none(),
                };
                Ok((!is_implied).then(|| Box::new(entry.stored(version))))
            });
            let mut forms: Vec<StoredForm> = forms
                .into_iter()
                .filter_map(Result::transpose)
                .map(|form| form.map(|form| *form))
                .collect::<Result<_>>()?;
            forms.sort_by(|a, b| a.id.cmp(&b.id));
            stored.extend((!forms.is_empty()).then(|| (version.clone(), forms)));
        }
        Ok(stored)
    }
}

impl Entry {
    fn form(&self, version: &Version) -> Option<&Form> {
        self.forms.iter().find(|(own, _)| own == version).map(|(_, form)| form)
    }

    fn set(&mut self, version: &Version, form: Option<Form>) {
        self.forms.retain(|(own, _)| own != version);
        let same = self.before.as_ref().filter(|before| form.as_ref() == Some(before)).cloned();
        self.forms.extend(same.or(form).map(|form| (version.clone(), form)));
    }

    fn stored(&self, version: &Version) -> StoredForm {
        StoredForm { id: self.id.clone(), form: self.form(version).map(|form| form.to_json()) }
    }
}

/// A render that has been made a stack.
pub struct Render<'a> {
    pub objects: &'a [Object],
    pub index: &'a Index,
    pub version: &'a Version,
    /// The labels and annotations that the options put on every object, each as the field and the key.
    pub given: &'a [(&'static str, &'a str)],
}

/// Some objects, for looking up what they imply.
struct Output<'a> {
    objects: &'a [Object],
    shared: IdentityMap,
    copies: Copies,
    pods: OnceLock<Labelled<'a>>,
}

impl<'a> Output<'a> {
    fn new(objects: &'a [Object]) -> Self {
        let (shared, copies) =
            parallel::join(objects.len(), || IdentityMap::among(objects, Object::is_shared), || Copies::among(objects));
        Self { objects, shared, copies, pods: OnceLock::new() }
    }

    fn get(&self, id: &Identity) -> Option<&'a Object> {
        self.shared.find(id).map(|position| &self.objects[position])
    }

    /// Whether `service` would select shared pods, or those of `stack`, if it did not ask for a stack.
    fn fits_pods(&self, service: &Object, stack: Option<&Version>) -> bool {
        let pods = self.pods.get_or_init(|| Labelled::pods(self.objects));
        let selector = LabelSelector::of(service).map(|selector| selector.without(keys::STACK_VERSION));
        let selected = selector.map_or_else(Vec::new, |selector| pods.matching(&selector, service.namespace()));
        let fits = |workload: &Object| {
            (workload.stack().is_none() && !workload.is_hook()) || stack.is_some_and(|stack| stack.holds(workload))
        };
        selected.into_iter().any(|workload| fits(&self.objects[workload]))
    }

    /// An entry as a stack has it unless its store says otherwise: the one in the output, but with the
    /// selector and the target ports of the stack's copy. A stack without a copy has a Service only for shared pods.
    fn implied(&self, id: &Identity, version: &Version) -> Result<Option<Cow<'a, Object>>> {
        let Some(object) = self.get(id) else { return Ok(None) };
        let mut own = Cow::Borrowed(object);
        match self.copies.in_stack(id, version) {
            Some(copy) if service::serves_like(object, &self.objects[copy]) => {}
            Some(copy) => service::serve_like(own.to_mut(), &self.objects[copy])?,
            None if selected_stack(object).is_none() || !self.copies.exist_of(id) => {}
            None if self.fits_pods(object, None) => own.to_mut().root.remove(&stack_selector()),
            None => return Ok(None),
        }
        Ok(Some(own))
    }

    /// The positions of the entry objects.
    fn entries(&self, index: &Index, more_services: &[usize], extensions: &Extensions) -> Vec<usize> {
        let Self { objects, copies, .. } = self;
        let is_original = |object: &Object| object.is("Service") && copies.exist_of(&object.identity());
        let mut is_entry = parallel::map(*objects, |object| object.is_shared() && is_original(object));
        more_services.iter().for_each(|&service| is_entry[service] = true);
        let services =
            IdentityMap::new((0..objects.len()).filter(|&at| is_entry[at]).map(|at| (at, objects[at].identity())));
        for (position, object) in objects.iter().enumerate().filter(|(_, object)| object.is_shared()) {
            let leads_there = || {
                let names_one = index.named(position).any(|link| is_entry[link.to] && objects[link.to].is("Service"));
                let is_known = leads_requests(object, extensions) || object.info.role == StackRole::ServicePolicy;
                (is_known && names_one) || !services_in_unknown_route(object, &services).is_empty()
            };
            is_entry[position] =
                is_entry[position] || object.annotation(keys::FOLLOWS_TRAFFIC) == Some("true") || leads_there();
        }
        let targets =
            IdentityMap::new((0..objects.len()).filter(|&at| is_entry[at]).map(|at| (at, objects[at].identity())));
        let is_attached =
            |object: &Object| object.is_shared() && policy_targets(object).any(|id| targets.find(&id).is_some());
        let found = parallel::map(0..objects.len(), |at| (is_entry[at] || is_attached(&objects[at])).then_some(at));
        found.into_iter().flatten().collect()
    }
}
