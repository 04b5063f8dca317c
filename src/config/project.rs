//! The settings in a project file. The doc comments on fields are the descriptions in the JSON Schema.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::pace::{Pace, Span};
use super::patches::{PatchEntry, patch};
use super::sections::{self, SECTIONS};
use super::text::{AppVersion, Namespace, Text, Word};
use super::{Classes, Component, Domain, Mask, Origin, Settings, StackMode, de, values};
use crate::diagnostic::{Result, Warning};
use crate::kube::{Extensions, Reference, Selector};
use crate::metrics::{Asked, MetricName, MetricsEndpoint, SeriesSelector};
use crate::release::{Policy, SplitBy};
use crate::routing::{self, Mark};
use crate::yaml::{Document, Path};

/// The newest format that this program reads.
pub const FORMAT_VERSION: u64 = 1;

/// What makes the file a resource, as kustomize wants a function's settings to be.
pub const ENVELOPE: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// Settings, objects to add and patches for stackstamp.
#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[schemars(title = "stackstamp project file")]
pub struct Project {
    /// The version of this file's format. A newer one than the program knows is refused.
    #[schemars(with = "u64", range(min = 1, max = FORMAT_VERSION))]
    #[serde(rename = "formatVersion")]
    _format_version: IgnoredAny,
    /// The component name of every object, as `--name`; also the name of a section's sole entry.
    name: Option<Text<Word>>,
    /// The component version of every object, as `--app-version`. It is text as written: 1.10 stays 1.10.
    app_version: Option<Text<AppVersion>>,
    /// The namespace for namespaced objects that have none.
    namespace: Option<Text<Namespace>>,
    /// Labels for every object's own metadata. An object's own keys win.
    #[schemars(with = "BTreeMap<String, Text<String>>")]
    #[serde(rename = "labels")]
    _labels: IgnoredAny,
    /// Annotations for every object's own metadata. An object's own keys win.
    #[schemars(with = "BTreeMap<String, Text<String>>")]
    #[serde(rename = "annotations")]
    _annotations: IgnoredAny,
    /// Names and versions for the objects that match, which beat those at the root.
    components: Vec<ComponentEntry>,
    /// How the objects become a versioned stack.
    stack: Stack,
    /// Restart pods when the data of a ConfigMap or Secret that they use changes, as `--roll-on-config`.
    roll_on_config: bool,
    /// Fields of custom resources that name other objects, and follow them when they are renamed.
    references: Vec<ReferenceEntry>,
    /// The standing options of `stackstamp rollout` and `promote`.
    rollout: Rollout,
    /// Fields that `diff` and `drift` leave out, each as SELECTOR:PATH, as `--ignore`.
    ignore: Vec<Text<Mask>>,
    /// Fields that `snapshot` masks, each as SELECTOR:PATH, as `--mask`.
    masks: Vec<Text<Mask>>,
    /// The names of warnings to accept, as `--allow`.
    allow: Vec<Text<Warning>>,
    /// What template hashes cover.
    hash: Hash,
    /// Edits that are made before stamping, in order.
    patches: Vec<PatchEntry>,
}

/// A name and a version for some objects. Of several entries that match, the most specific wins.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct ComponentEntry {
    /// The objects: KIND or KIND/NAME, with `*` in either.
    r#match: Text<Selector>,
    /// Their component's name.
    name: Option<Text<Word>>,
    /// Their component's version, as written.
    app_version: Option<Text<AppVersion>>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Stack {
    /// A version, `app`, `static` or `hash`, as `--stack`. Without it no stack is made.
    version: Option<Text<StackMode>>,
    /// How many stacks to keep when one is added, as `--keep-stacks`.
    keep: Option<NonZeroUsize>,
    /// Objects that keep their names, each as KIND or KIND/NAME.
    shared: Vec<Text<Selector>>,
    /// Objects that join the stack whatever their kind, each as KIND or KIND/NAME.
    versioned: Vec<Text<Selector>>,
    /// Rename Services, ConfigMaps and Secrets instead of copying them, as `--drop-originals`.
    drop_originals: bool,
    /// Shared objects that change with the traffic, as `--follow-traffic`.
    follow_traffic: Vec<Text<Selector>>,
    /// Workloads that are workers although a Service selects them, as `--worker`.
    workers: Vec<Text<Selector>>,
    /// How weights are carried out: `auto`, `routes` or `pods`, as `--split-by`.
    #[schemars(extend("enum" = ["auto", "routes", "pods"]))]
    split_by: Option<Text<SplitBy>>,
    /// Ingress classes besides `nginx` that understand a canary Ingress, as `--canary-ingress`; `default` is no class.
    canary_ingress: Vec<Text<Word>>,
    /// Each stack also answers at SERVICE-VERSION under this domain, as `--preview-domain`.
    preview_domain: Option<Text<Domain>>,
    /// A new stack reuses the live stack's workloads where they are the same, as `--only-changed`.
    only_changed: bool,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Rollout {
    /// The percentages on the way to 100, as `--steps`.
    steps: Vec<Text<Word>>,
    /// How long each step is watched, such as 60s, as `--pause`.
    pause: Option<Text<Span>>,
    /// A shell command that must succeed at each step, as `--check`.
    check: Option<Text<Word>>,
    /// How long pods may take to get ready, and a check to end, as `--timeout`.
    timeout: Option<Text<Span>>,
    /// How long pods stay after their traffic has gone, as `--drain`.
    drain: Option<Text<Span>>,
    /// Objects to apply before the canary starts, as `--early`.
    early: Vec<Text<Selector>>,
    /// Requests with one of these headers, each NAME=VALUE, get the new version, as `--header`.
    headers: Vec<Text<Word>>,
    /// The same for cookies, as `--cookie`.
    cookies: Vec<Text<Word>>,
    /// The number of pods that the old stack is left with, as `--idle-replicas`.
    idle_replicas: Option<Text<u32>>,
    /// Keep the chart's names, even if the release has stacks, as `--keep-names`.
    keep_names: Option<bool>,
    /// Keep calls between the new stack's workloads inside it, as `--isolate`.
    isolate: bool,
    /// How many restarts make a crash loop, as `--restarts`.
    restarts: Option<Text<NonZeroU32>>,
    /// How many log lines a failure shows of each container, as `--logs`.
    logs: Option<Text<u32>>,
    /// The counter series that are errors, or `off`, as `--errors`.
    errors: Option<Text<Asked<SeriesSelector>>>,
    /// The histogram or summary of the requests' times, or `off`, as `--latency`.
    latency: Option<Text<Asked<MetricName>>>,
    /// The port and the path at which the pods serve them, as `--metrics`.
    metrics: Option<Text<MetricsEndpoint>>,
    /// How many requests the new pods have to answer in each step, as `--min-requests`.
    min_requests: Option<Text<u32>>,
}

/// A field that names another object.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReferenceEntry {
    /// The kind that has the field.
    kind: Text<Word>,
    /// The field, such as `spec.steps[].configRef.name`.
    path: Text<Path>,
    /// The kind that it names.
    target: Text<Word>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields)]
struct Hash {
    /// Paths in a pod template that its hash leaves out, such as `metadata.labels['helm.sh/chart']`.
    ignore: Vec<Text<Path>>,
    /// Custom resources that hold pod templates.
    templates: Vec<TemplateEntry>,
}

/// Where a custom resource holds a pod template.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TemplateEntry {
    /// Its kind.
    kind: Text<Word>,
    /// The template, such as `spec.podTemplate`.
    path: Text<Path>,
}

/// Reads the documents of a project file.
pub fn load(documents: Vec<Document>) -> Result<Settings> {
    let origins = documents.into_iter().map(|Document { source, root }| Origin { node: root, source });
    let mut origins = origins.filter(|origin| !origin.node.is_null());
    let Some(origin) = origins.next() else {
        let extensions = Extensions { references: routing::references().collect(), templates: Vec::new() };
        return Ok(Settings { extensions, ..Settings::default() });
    };
    if let Some(second) = origins.next() {
        return Err(second.error("a project file has one document").help("remove the `---` and join the two"));
    }
    check_format(&origin)?;
    let is_resource = origin.node.get("apiVersion").is_some() && origin.node.get("kind").is_some();
    let others = SECTIONS
        .iter()
        .map(|section| section.key)
        .chain([sections::OBJECTS])
        .chain(ENVELOPE.into_iter().filter(|_| is_resource));
    let mut project: Project = de::read(&origin, &others.collect::<Vec<_>>())?;
    let word = |word: Option<Text<Word>>| word.map(|Text(Word(text))| text);
    let name = word(project.name);
    let components = project.components.into_iter().map(|entry| Component {
        selector: entry.r#match.0,
        name: word(entry.name),
        app_version: entry.app_version.map(|Text(AppVersion(text))| text),
    });
    let references =
        project.references.into_iter().map(|row| (row.kind.0.0, Reference::custom(row.path.0, row.target.0.0)));
    let templates = project.hash.templates.into_iter().map(|row| (row.kind.0.0, row.path.0));
    let patches = project.patches.into_iter().zip(origin.node.items_at("patches"));
    Ok(Settings {
        declarations: sections::read(&origin, name.as_deref())?,
        name,
        app_version: project.app_version.map(|Text(AppVersion(text))| text),
        components: components.collect(),
        namespace: project.namespace.map(|Text(Namespace(name))| name),
        labels: origin.pairs("labels", values::label)?,
        annotations: origin.pairs("annotations", values::annotation)?,
        roll_on_config: project.roll_on_config,
        hash_ignore: plain(project.hash.ignore),
        extensions: Extensions {
            references: references.chain(routing::references()).collect(),
            templates: templates.collect(),
        },
        patches: patches.map(|(entry, node)| patch(entry, origin.inner(node))).collect::<Result<_>>()?,
        stack: project.stack.version.map(|Text(mode)| mode),
        classes: vec![Classes { shared: plain(project.stack.shared), versioned: plain(project.stack.versioned) }],
        drop_originals: project.stack.drop_originals,
        policy: Policy {
            keep_stacks: project.stack.keep.map(NonZeroUsize::get),
            follow_traffic: plain(project.stack.follow_traffic),
            workers: plain(project.stack.workers),
            split_by: project.stack.split_by.map(|Text(way)| way),
            canary_classes: project
                .stack
                .canary_ingress
                .into_iter()
                .map(|Text(Word(class))| class)
                .collect::<Vec<_>>()
                .into(),
            preview_domain: project.stack.preview_domain.map(|Text(Domain(domain))| domain),
            only_changed: project.stack.only_changed,
            fails_on_conflicts: false,
        },
        allow: plain(project.allow),
        ignore: plain(project.ignore),
        standing_masks: plain(project.masks),
        objects: sections::read_objects(&origin)?,
        keeps_names: project.rollout.keep_names,
        isolates: project.rollout.isolate,
        marks: marks(&project.rollout, &origin)?,
        early: plain(std::mem::take(&mut project.rollout.early)),
        pace: pace(project.rollout, &origin)?,
        ..Settings::default()
    })
}

/// Comes first, since a newer format has keys that this one does not know.
fn check_format(origin: &Origin) -> Result<()> {
    let Some(node) = origin.node.get("formatVersion") else { return Ok(()) };
    match node.text().and_then(|text| text.parse::<u64>().ok()) {
        Some(1..=FORMAT_VERSION) => Ok(()),
        Some(newer @ 1..) => Err(origin
            .error_in(
                node,
                format!("formatVersion {newer} is newer than this stackstamp, which reads {FORMAT_VERSION}"),
            )
            .help("upgrade stackstamp")),
        _ => Err(origin
            .error_in(node, "this is no format version")
            .help(format!("write `formatVersion: {FORMAT_VERSION}`"))),
    }
}

fn pace(rollout: Rollout, origin: &Origin) -> Result<Pace> {
    let steps = plain(rollout.steps).into_iter().map(|Word(step)| step).reduce(|steps, step| steps + "," + &step);
    Ok(Pace {
        steps: steps
            .map(|steps| steps.parse())
            .transpose()
            .map_err(|why: String| origin.error_at(&Path::of("rollout.steps"), why))?,
        stop_at: None,
        pause: rollout.pause.map(|Text(span)| span),
        timeout: rollout.timeout.map(|Text(span)| span),
        drain: rollout.drain.map(|Text(span)| span),
        is_urgent: false,
        idle_replicas: rollout.idle_replicas.map(|Text(pods)| pods),
        restarts: rollout.restarts.map(|Text(restarts)| restarts.get()),
        logs: rollout.logs.map(|Text(lines)| lines),
        errors: rollout.errors.map(|Text(selector)| selector),
        latency: rollout.latency.map(|Text(name)| name),
        metrics: rollout.metrics.map(|Text(endpoint)| endpoint),
        min_requests: rollout.min_requests.map(|Text(requests)| requests),
        check: rollout.check.map(|Text(Word(script))| script),
    })
}

fn marks(rollout: &Rollout, origin: &Origin) -> Result<Vec<Mark>> {
    let headers = rollout.headers.iter().map(|Text(Word(text))| ("rollout.headers", Mark::header(text)));
    let cookies = rollout.cookies.iter().map(|Text(Word(text))| ("rollout.cookies", Mark::cookie(text)));
    headers.chain(cookies).map(|(path, mark)| mark.map_err(|why| origin.error_at(&Path::of(path), why))).collect()
}

fn plain<T>(values: Vec<Text<T>>) -> Vec<T> {
    values.into_iter().map(|Text(value)| value).collect()
}
