//! The labels and annotations that stackstamp writes or looks for.

/// What all of stackstamp's own keys start with.
pub const PREFIX: &str = "component.deis.io/";

/// Annotation: the component that an object belongs to.
pub const NAME: &str = "component.deis.io/name";
/// Annotation: the component's version.
pub const VERSION: &str = "component.deis.io/version";
/// Annotation on a workload: the hash of its pod template.
pub const TEMPLATE_HASH: &str = "component.deis.io/template-hash";
/// Annotation on a pod template: the hash of the ConfigMaps and Secrets that it uses.
pub const CONFIG_HASH: &str = "component.deis.io/config-hash";
/// Annotation that users write: `shared` or `versioned`.
pub const STACK_CLASS: &str = "component.deis.io/stack";
/// Label: the stack that an object or pod is in.
pub const STACK_VERSION: &str = "component.deis.io/stack-version";
/// Annotation: a stack object's name without the version.
pub const BASE_NAME: &str = "component.deis.io/base-name";
/// Annotation: a counter that orders stacks by age.
pub const STACK_REVISION: &str = "component.deis.io/stack-revision";
/// Annotation: the stack that has the traffic, or weights.
pub const TRAFFIC: &str = "component.deis.io/traffic";
/// Annotation on a route during a split: the backends that the chart gave it.
pub const UNSPLIT: &str = "component.deis.io/unsplit-backends";
/// Annotation: the chart's own values of the fields that a size or a move to stacks has changed for a while.
pub const CHART_VALUES: &str = "component.deis.io/chart-values";
/// Annotation on one object of a release: sizes, and what else has to be known without a render.
pub const STATE: &str = "component.deis.io/state";
/// Annotation on an object that stackstamp makes anew in each run: what it is for.
pub const GENERATED: &str = "component.deis.io/generated";
/// Annotation on a shared object that the chart no longer has, and that stays while an older stack needs it.
pub const LEFT_OVER: &str = "component.deis.io/left-over";
/// Annotation on a stack object: the newer stacks that use it too, each with its revision.
pub const REUSED_BY: &str = "component.deis.io/reused-by";
/// Annotation on a shared object that `--follow-traffic` names.
pub const FOLLOWS_TRAFFIC: &str = "component.deis.io/follows-traffic";
/// Annotation on a workload that `--worker` names.
pub const WORKER: &str = "component.deis.io/worker";
/// Label on a Service's copy whose pods Prometheus finds through another Service.
pub const SKIP_SCRAPE: &str = "component.deis.io/skip-scrape";
/// Label on the pods of a declared workload: its kind, which tells a Job's pods from a Deployment's of the same name.
pub const WORKLOAD: &str = "component.deis.io/workload";
/// Label on the pods of the chart's own Deployments, by which a Service tells them from a canary's. It is in no manifest.
pub const ORIGINAL: &str = "component.deis.io/original";
/// Label on a Deployment that a rollout has paused, to give its pods that label.
pub const PAUSED: &str = "component.deis.io/paused";

/// Keys that a later run relies on, so that nobody else may set them.
#[rustfmt::skip]
pub const BOOKKEEPING: [&str; 13] = [
    TEMPLATE_HASH, CONFIG_HASH, STACK_VERSION, BASE_NAME, STACK_REVISION, TRAFFIC, UNSPLIT, CHART_VALUES, STATE,
    GENERATED, LEFT_OVER, REUSED_BY, SKIP_SCRAPE,
];

/// The well-known label for an application's name.
pub const APP_NAME: &str = "app.kubernetes.io/name";
/// Annotation: the events on which Helm runs an object as a hook.
pub const HOOK: &str = "helm.sh/hook";
/// Annotation in which `kubectl apply` repeats the whole object.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Whether an annotation is a note that Helm or kustomize makes for itself while rendering, and takes off again.
pub fn is_renderer_note(key: &str) -> bool {
    const PREFIXES: [&str; 3] = ["postrenderer.helm.sh/", "internal.config.kubernetes.io/", "config.k8s.io/id"];
    const KEYS: [&str; 3] = ["config.kubernetes.io/index", "config.kubernetes.io/path", "kustomize.config.k8s.io/id"];
    PREFIXES.iter().any(|prefix| key.starts_with(prefix)) || KEYS.contains(&key)
}

/// Whether `key` is a valid key for a label or an annotation.
pub fn is_valid_key(key: &str) -> bool {
    let is_label = |part: &str| !part.is_empty() && is_valid_label_value(part);
    let is_domain = |prefix: &str| {
        prefix.len() <= 253
            && prefix.split('.').all(is_label)
            && !prefix.contains(|c: char| c == '_' || c.is_uppercase())
    };
    key.split_once('/').map_or_else(|| is_label(key), |(prefix, name)| is_domain(prefix) && is_label(name))
}

/// Whether `value` is a valid value for a label.
pub fn is_valid_label_value(value: &str) -> bool {
    value.len() <= 63
        && value.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        && value.trim_matches(['-', '_', '.']) == value
}
