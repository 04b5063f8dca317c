//! Differences that are no drift: defaults, and what controllers and newer versions of Kubernetes add.

use serde_json::Value;

use crate::compare::Difference;
use crate::hash;
use crate::kube::Object;
use crate::yaml::{Node, Path, Step};

/// Keys whose values, wherever they stand, are somebody else's to fill in or change.
const FOREIGN_KEYS: [&str; 4] = [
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

/// Judges the differences between `desired`, as the old side, and its live counterpart.
pub struct Benign<'a> {
    pub desired: &'a Object,
    /// Whether something else sets its replica count.
    pub is_scaled: bool,
}

impl Benign<'_> {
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
            || (old.is_none() && !hash::is_known_field(&inside.0))
            || (old.is_none() && self.desired.is("Service.serving.knative.dev") && is_knative_default(&inside))
            || (self.has_image_trigger() && (is_image || Path::of("spec.*[].imagePullPolicy").covers(&inside)))
    }

    pub fn in_fields(&self, difference: &Difference) -> bool {
        let Difference { path, old, new, .. } = difference;
        let is_foreign = |(kind, field): &(&str, &'static str)| {
            (*kind == "*" || self.desired.is(kind)) && Path::of(field).covers(path)
        };
        // The render does not own what it does not mention, but one more item or selector label changes what it does.
        let adds_meaning = matches!(path.0.last(), Some(Step::Index(_)))
            || (self.desired.is("Service") && Path::of("spec.selector").covers(path));
        let is_left_open =
            |value: &Value| *value == "" || (*value == 0 && path.0.last() == Some(&Step::Key("nodePort".into())));
        let is_zero =
            |value: &Value| *value == 0 || *value == false || value.as_object().is_some_and(|fields| fields.is_empty());
        let is_unowned = match (old, new) {
            (None, _) => !adds_meaning,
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

    /// A Secret's values are hidden in the difference, so its placeholders are looked up.
    fn is_empty_data(&self, path: &Path) -> bool {
        matches!(&path.0[..], [Step::Key(field), Step::Key(key)] if field == "data" && self.desired.data().get(key.as_str()).is_some_and(Vec::is_empty))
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
