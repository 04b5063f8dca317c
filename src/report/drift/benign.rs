//! Differences that are no drift: defaults, and what controllers and newer versions of Kubernetes add.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::compare::Difference;
use crate::hash;
use crate::kube::{Object, StackRole, keys};
use crate::yaml::{Node, Path, Step};

/// Keys whose values, wherever they stand, are somebody else's to fill in or change.
const FOREIGN_KEYS: [&str; 5] = [
    keys::ORIGINAL,
    "caBundle",
    "app.kubernetes.io/managed-by",
    "kubectl.kubernetes.io/restartedAt",
    "reloader.stakater.com/last-reloaded-from",
];

/// Fields that controllers write or add to, by kind; `*` is any kind.
const FOREIGN_FIELDS: [(&str, &str); 8] = [
    ("*", "apiVersion"),
    ("*", "metadata.finalizers"),
    ("*", "metadata.ownerReferences"),
    ("ServiceAccount", "secrets"),
    ("ServiceAccount", "imagePullSecrets"),
    ("StatefulSet", "spec.volumeClaimTemplates[].status"),
    ("MutatingWebhookConfiguration", "webhooks[].namespaceSelector.matchExpressions"),
    ("ValidatingWebhookConfiguration", "webhooks[].namespaceSelector.matchExpressions"),
];

/// Fields in which whatever is added changes who is selected, reached or let in, by kind.
#[rustfmt::skip]
const CLOSED_FIELDS: [(&str, &str); 11] = [
    ("Service", "spec.selector"), ("Service", "spec.externalIPs"), ("PodDisruptionBudget", "spec.selector"),
    ("NetworkPolicy", "spec.podSelector"), ("NetworkPolicy", "spec.ingress"), ("NetworkPolicy", "spec.egress"),
    ("Ingress", "spec.rules"), ("Ingress", "spec.defaultBackend"), ("Role", "rules"), ("ClusterRole", "rules"),
    ("AuthorizationPolicy.security.istio.io", "spec.rules"),
];

/// Sorts the differences between `desired`, as the old side, and its live counterpart.
pub struct Benign<'a> {
    pub desired: &'a Object,
    /// Whether something else sets its replica count.
    is_scaled: bool,
    /// Whether it is a ConfigMap or Secret that something may add keys to.
    is_filled: bool,
    /// The keys of a Secret that only hold a place. Its values are hidden in a difference.
    empty_keys: FxHashSet<&'a str>,
}

/// `live` without the variables by which Reloader restarts pods.
pub fn without_reloader_variables(live: &Object) -> Cow<'_, Object> {
    let is_reloaders = |variable: &Node| variable.text_at("name").is_some_and(|name| name.starts_with("STAKATER_"));
    let mut object = Cow::Borrowed(live);
    for (template, _) in live.templates() {
        let variables = template.then(&Path::of("spec.*[].env[]").0);
        if live.root.find(&variables).iter().any(|(_, variable)| is_reloaders(variable)) {
            object.to_mut().root.remove_where(&variables, is_reloaders);
        }
    }
    object
}

impl<'a> Benign<'a> {
    pub fn new(desired: &'a Object, is_scaled: bool, is_filled: bool) -> Self {
        let data = if desired.is("Secret") { desired.data() } else { Default::default() };
        Self {
            desired,
            is_scaled,
            is_filled,
            empty_keys: data.into_iter().filter(|(_, value)| value.is_empty()).map(|(key, _)| key).collect(),
        }
    }

    /// Whether leaving out the field at `path` says something, so that a `value` there changes what the render does.
    fn is_owned_when_absent(&self, path: &Path, value: Option<&Value>) -> bool {
        let is_closed = |(kind, field): &(&str, &'static str)| self.desired.is(kind) && Path::of(field).covers(path);
        // The server fills in defaults, and so any other value is somebody's.
        let departs = |(field, default): &(&'static str, &str)| {
            *field != "spec.replicas"
                && Path::of(field) == *path
                && serde_json::from_str::<Value>(default).ok().as_ref() != value
        };
        matches!(path.0.last(), Some(Step::Index(_)))
            || (self.desired.kind().ends_with("RoleBinding") && *path == Path::of("subjects"))
            || (CLOSED_FIELDS.iter().any(is_closed) && path.0.last() != Some(&Step::Key("protocol".into())))
            || (self.desired.info.role == StackRole::Config && Path::of("data").covers(path) && !self.is_filled)
            || (value.is_some_and(|value| !value.is_object()) && self.desired.info.defaults.iter().any(departs))
    }

    pub fn in_template(&self, difference: &Difference) -> bool {
        let Difference { path, old, .. } = difference;
        let Some((template, _)) = self.desired.templates().find(|(template, _)| template.covers(path)) else {
            return false;
        };
        let inside = Path(path.0[template.0.len()..].to_vec());
        let is_image = Path::of("spec.*[].image").covers(&inside);
        // Admission rewrites a bare Pod, and nothing but its images can be edited.
        (self.desired.is("Pod") && !is_image)
            || has_foreign_key(path)
            || (old.is_unset() && !hash::is_known_field(&inside.0))
            || (old.is_unset() && self.desired.is("Service.serving.knative.dev") && is_knative_default(&inside))
            || (self.has_image_trigger() && (is_image || Path::of("spec.*[].imagePullPolicy").covers(&inside)))
    }

    pub fn in_fields(&self, difference: &Difference) -> bool {
        let Difference { path, old, new, .. } = difference;
        let is_foreign = |(kind, field): &(&str, &'static str)| {
            (*kind == "*" || self.desired.is(kind)) && Path::of(field).covers(path)
        };
        let is_left_open =
            |value: &Value| *value == "" || (*value == 0 && path.0.last() == Some(&Step::Key("nodePort".into())));
        let is_zero =
            |value: &Value| *value == 0 || *value == false || value.as_object().is_some_and(|fields| fields.is_empty());
        let is_unowned = match (&old.value(), &new.value()) {
            (None, live) => !self.is_owned_when_absent(path, live.as_ref()),
            (Some(_), _) if self.desired.is("Secret") && self.is_empty_data(path) => true,
            (Some(desired), None) => is_zero(desired) || is_left_open(desired),
            (Some(desired), Some(live)) => {
                is_left_open(desired)
                    || (desired.as_object().is_some_and(|fields| fields.is_empty()) && live.is_object())
            }
        };
        is_unowned
            || has_foreign_key(path)
            || FOREIGN_FIELDS.iter().any(is_foreign)
            || (self.is_scaled && *path == Path::of("spec.replicas"))
            || (self.desired.root.get("aggregationRule").is_some() && Path::of("rules").covers(path))
    }

    fn is_empty_data(&self, path: &Path) -> bool {
        matches!(&path.0[..], [Step::Key(field), Step::Key(key)] if field == "data" && self.empty_keys.contains(key.as_str()))
    }

    /// OpenShift writes the image into a DeploymentConfig that follows an image stream.
    fn has_image_trigger(&self) -> bool {
        self.desired
            .root
            .items_at("spec.triggers")
            .iter()
            .any(|trigger: &Node| trigger.text_at("type") == Some("ImageChange"))
    }
}

fn has_foreign_key(path: &Path) -> bool {
    matches!(path.0.last(), Some(Step::Key(key)) if FOREIGN_KEYS.contains(&key.as_str()))
}

/// Knative's webhook fills these in with values of its own.
fn is_knative_default(path: &Path) -> bool {
    let fields = [
        "spec.enableServiceLinks",
        "spec.*[].name",
        "spec.*[].readinessProbe",
        "spec.*[].resources",
        "spec.*[].securityContext",
    ];
    fields.into_iter().any(|field| Path::of(field).covers(path))
}
