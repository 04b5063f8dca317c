//! What is known about each kind, as a table.
//!
//! A kind of Kubernetes' own goes by its name, any other by `Kind.group`: see [`type_name`].

use std::sync::LazyLock;

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;

use crate::yaml::Path;

/// What a kind's objects are to a stack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StackRole {
    /// Runs pods that can run in two versions at once.
    Replicas,
    /// Runs pods to completion, and is not run again for an old stack.
    RunsOnce,
    /// Sets the size of the workload that it targets.
    Autoscaler,
    /// Limits the evictions of the pods that it selects.
    DisruptionBudget,
    /// Gives the pods that it selects an address.
    Service,
    /// Configures the traffic to one Service.
    ServicePolicy,
    /// Leads requests to Services.
    Route,
    /// Holds data for pods.
    Config,
    /// Has a name that means something, and so never changes it.
    Fixed,
    /// None of these.
    Other,
}

/// How a selector is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SelectorForm {
    /// Labels and their values.
    Labels,
    /// `matchLabels` and `matchExpressions`.
    Expressions,
}

/// What becomes of running pods when a workload's template changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Update {
    /// They are replaced.
    Rolls,
    /// They stay; pods that start later use the new template.
    LaterPods,
    /// The API server refuses the change.
    Refused,
    /// The API server takes a new image, and refuses most else.
    InPlace,
}

/// Where an autoscaler holds the fewest and the most pods that it allows, each with its default.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    /// The minimum.
    pub min: (&'static str, u32),
    /// The maximum.
    pub max: (&'static str, u32),
    /// An annotation that holds it at zero pods, if it would otherwise start a workload that has none.
    pub pause: Option<&'static str>,
}

/// One row of the table.
#[derive(Debug)]
pub struct Kind {
    /// The kind's [`type_name`].
    pub name: &'static str,
    /// What it is to a stack.
    pub role: StackRole,
    /// Where it holds pod templates. The empty path is the object itself.
    pub templates: &'static [&'static str],
    /// For a kind that is no workload, but whose controller keeps starting pods: where it holds their template.
    pub starts_pods_from: Option<&'static str>,
    /// Where it holds a label selector.
    pub selector: Option<(&'static str, SelectorForm)>,
    /// Whether that selector picks Services, not pods.
    pub selects_services: bool,
    /// A label that its controller puts on its pods, with its name as the value.
    pub name_label: Option<&'static str>,
    /// Whether `spec.replicas` is the number of its pods.
    pub has_replicas: bool,
    /// For an autoscaler that sets the number of pods: its limits.
    pub bounds: Option<Bounds>,
    /// Fields that hold the name of something that its controller creates, and so must differ between stacks.
    pub given_names: &'static [&'static str],
    /// The longest name that works, where controllers derive other names or label values from it.
    pub longest_name: usize,
    /// Whether it stands outside namespaces.
    pub cluster_scoped: bool,
    /// What a template change does.
    pub update: Update,
    /// Fields outside the pod template with the JSON that they default to.
    pub defaults: &'static [(&'static str, &'static str)],
}

use SelectorForm::{Expressions, Labels};
use StackRole::{Autoscaler, Config, DisruptionBudget, Fixed, Replicas, Route, RunsOnce, Service, ServicePolicy};

const fn kind(name: &'static str) -> Kind {
    Kind {
        name,
        role: StackRole::Other,
        templates: &[],
        starts_pods_from: None,
        selector: None,
        selects_services: false,
        name_label: None,
        has_replicas: false,
        bounds: None,
        given_names: &[],
        longest_name: 253,
        cluster_scoped: false,
        update: Update::Rolls,
        defaults: &[],
    }
}

/// A workload in the style of `apps/v1`.
const fn workload(name: &'static str) -> Kind {
    Kind {
        templates: &["spec.template"],
        has_replicas: true,
        selector: Some(("spec.selector", Expressions)),
        defaults: &[("spec.replicas", "1"), ("spec.minReadySeconds", "0"), ("spec.revisionHistoryLimit", "10")],
        ..kind(name)
    }
}

const fn cluster(name: &'static str) -> Kind {
    Kind { cluster_scoped: true, ..kind(name) }
}

const fn selecting(name: &'static str, path: &'static str, form: SelectorForm) -> Kind {
    Kind { selector: Some((path, form)), ..kind(name) }
}

static UNKNOWN: Kind = kind("");

#[rustfmt::skip]
static KINDS: &[Kind] = &[
    Kind {
        role: Replicas,
        defaults: &[
            ("spec.replicas", "1"), ("spec.minReadySeconds", "0"), ("spec.revisionHistoryLimit", "10"),
            ("spec.progressDeadlineSeconds", "600"), ("spec.paused", "false"), ("spec.strategy.type", r#""RollingUpdate""#),
            ("spec.strategy.rollingUpdate.maxSurge", r#""25%""#), ("spec.strategy.rollingUpdate.maxUnavailable", r#""25%""#),
            ("spec.strategy.rollingUpdate", "{}"), ("spec.strategy", "{}"),
        ],
        ..workload("Deployment")
    },
    Kind { role: Replicas, update: Update::LaterPods, ..workload("ReplicaSet") },
    Kind {
        role: Replicas, update: Update::LaterPods, selector: Some(("spec.selector", Labels)),
        ..workload("ReplicationController")
    },
    Kind {
        role: Replicas, selector: Some(("spec.selector", Labels)), name_label: Some("deploymentconfig"), longest_name: 58,
        defaults: &[],
        ..workload("DeploymentConfig.apps.openshift.io")
    },
    Kind {
        longest_name: 52,
        defaults: &[
            ("spec.replicas", "1"), ("spec.minReadySeconds", "0"), ("spec.revisionHistoryLimit", "10"),
            ("spec.podManagementPolicy", r#""OrderedReady""#), ("spec.updateStrategy.type", r#""RollingUpdate""#),
            ("spec.updateStrategy", "{}"), ("spec.volumeClaimTemplates[].apiVersion", r#""v1""#),
            ("spec.volumeClaimTemplates[].kind", r#""PersistentVolumeClaim""#),
            ("spec.volumeClaimTemplates[].spec.volumeMode", r#""Filesystem""#),
        ],
        ..workload("StatefulSet")
    },
    Kind { has_replicas: false, ..workload("DaemonSet") },
    Kind {
        role: RunsOnce, has_replicas: false, name_label: Some("job-name"), longest_name: 63, update: Update::Refused,
        defaults: &[
            ("spec.suspend", "false"), ("spec.completions", "1"), ("spec.backoffLimit", "6"), ("spec.parallelism", "1"),
            ("spec.completionMode", r#""NonIndexed""#),
        ],
        ..workload("Job")
    },
    Kind {
        templates: &["spec.jobTemplate.spec.template"], longest_name: 52, update: Update::LaterPods,
        defaults: &[
            ("spec.suspend", "false"), ("spec.concurrencyPolicy", r#""Allow""#),
            ("spec.successfulJobsHistoryLimit", "3"), ("spec.failedJobsHistoryLimit", "1"),
        ],
        ..kind("CronJob")
    },
    Kind { role: RunsOnce, templates: &[""], update: Update::InPlace, ..kind("Pod") },
    workload("Rollout.argoproj.io"),
    Kind { templates: &["spec.template"], longest_name: 57, ..kind("Service.serving.knative.dev") },
    Kind {
        templates: &["spec.leaderWorkerTemplate.leaderTemplate", "spec.leaderWorkerTemplate.workerTemplate"],
        name_label: Some("leaderworkerset.sigs.k8s.io/name"), longest_name: 48, has_replicas: true,
        ..kind("LeaderWorkerSet.leaderworkerset.x-k8s.io")
    },
    Kind { templates: &["spec.stackTemplate.spec.podTemplate"], longest_name: 63, ..kind("StackSet.zalando.org") },

    Kind { starts_pods_from: Some("spec.jobTargetRef.template"), ..kind("ScaledJob.keda.sh") },
    Kind { starts_pods_from: Some("spec.template"), ..kind("Configuration.serving.knative.dev") },

    Kind {
        role: Autoscaler, defaults: &[("spec.minReplicas", "1")],
        bounds: Some(Bounds { min: ("spec.minReplicas", 1), max: ("spec.maxReplicas", u32::MAX), pause: None }),
        ..kind("HorizontalPodAutoscaler")
    },
    Kind { role: Autoscaler, ..kind("VerticalPodAutoscaler") },
    Kind {
        role: Autoscaler, longest_name: 54, given_names: &["spec.advanced.horizontalPodAutoscalerConfig.name"],
        bounds: Some(Bounds {
            min: ("spec.minReplicaCount", 0), max: ("spec.maxReplicaCount", 100),
            pause: Some("autoscaling.keda.sh/paused-replicas"),
        }),
        ..kind("ScaledObject.keda.sh")
    },
    Kind { role: DisruptionBudget, ..selecting("PodDisruptionBudget", "spec.selector", Expressions) },

    Kind {
        role: Service, longest_name: 63,
        defaults: &[("spec.type", r#""ClusterIP""#), ("spec.sessionAffinity", r#""None""#), ("spec.ports[].protocol", r#""TCP""#)],
        ..selecting("Service", "spec.selector", Labels)
    },
    Kind { role: ServicePolicy, ..kind("DestinationRule.networking.istio.io") },
    Kind { role: Config, ..kind("ConfigMap") },
    Kind { role: Config, defaults: &[("type", r#""Opaque""#)], ..kind("Secret") },
    Kind {
        defaults: &[("spec.volumeMode", r#""Filesystem""#)],
        ..kind("PersistentVolumeClaim")
    },
    Kind { defaults: &[("roleRef.apiGroup", r#""rbac.authorization.k8s.io""#)], ..kind("RoleBinding") },
    Kind { defaults: &[("roleRef.apiGroup", r#""rbac.authorization.k8s.io""#)], ..cluster("ClusterRoleBinding") },

    Kind { role: Route, ..kind("Ingress") },
    Kind { role: Route, ..cluster("MutatingWebhookConfiguration") },
    Kind { role: Route, ..cluster("ValidatingWebhookConfiguration") },

    selecting("NetworkPolicy", "spec.podSelector", Expressions),
    selecting("CiliumNetworkPolicy.cilium.io", "spec.endpointSelector", Expressions),
    selecting("AuthorizationPolicy.security.istio.io", "spec.selector", Expressions),
    selecting("PeerAuthentication.security.istio.io", "spec.selector", Expressions),
    selecting("RequestAuthentication.security.istio.io", "spec.selector", Expressions),
    selecting("Sidecar.networking.istio.io", "spec.workloadSelector.labels", Labels),
    selecting("PodMonitor.monitoring.coreos.com", "spec.selector", Expressions),
    Kind { selects_services: true, ..selecting("ServiceMonitor.monitoring.coreos.com", "spec.selector", Expressions) },

    Kind { defaults: &[("spec.attachRequired", "true"), ("spec.volumeLifecycleModes", r#"["Persistent"]"#)], ..cluster("CSIDriver") },
    Kind { defaults: &[("spec.volumeMode", r#""Filesystem""#)], ..cluster("PersistentVolume") },
    Kind { defaults: &[("preemptionPolicy", r#""PreemptLowerPriority""#), ("value", "0")], ..cluster("PriorityClass") },
    Kind { defaults: &[("reclaimPolicy", r#""Delete""#), ("volumeBindingMode", r#""Immediate""#)], ..cluster("StorageClass") },
    Kind { role: Fixed, ..cluster("Namespace") },
    Kind { role: Fixed, ..cluster("CustomResourceDefinition") },
    Kind { role: Fixed, ..cluster("APIService") },
    cluster("CSINode"), cluster("CertificateSigningRequest"), cluster("ClusterRole"),
    cluster("DeviceClass"), cluster("FlowSchema"), cluster("GatewayClass"), cluster("IPAddress"), cluster("IngressClass"),
    cluster("MutatingAdmissionPolicy"), cluster("MutatingAdmissionPolicyBinding"),
    cluster("Node"), cluster("PodSecurityPolicy"),
    cluster("PriorityLevelConfiguration"), cluster("ResourceSlice"), cluster("RuntimeClass"), cluster("ServiceCIDR"),
    cluster("ValidatingAdmissionPolicy"), cluster("ValidatingAdmissionPolicyBinding"),
    cluster("VolumeAttachment"), cluster("VolumeAttributesClass"),
    cluster("VolumeSnapshotClass"), cluster("VolumeSnapshotContent"), cluster("SecurityContextConstraints.security.openshift.io"),
];

/// Kinds that OpenShift also serves under plain `v1`, with their groups.
const OPENSHIFT_V1: [(&str, &str); 4] = [
    ("BuildConfig", "build.openshift.io"),
    ("DeploymentConfig", "apps.openshift.io"),
    ("ImageStream", "image.openshift.io"),
    ("Route", "route.openshift.io"),
];

/// A name that tells kinds apart by API group, but not by the groups that Kubernetes has moved its own between:
/// `Deployment` for `apps` and `extensions` alike, `Service.serving.knative.dev` for Knative's.
pub fn type_name(group: &str, kind: &str) -> CompactString {
    let legacy = OPENSHIFT_V1.iter().find(|(name, _)| group.is_empty() && *name == kind);
    match legacy.map_or(group, |(_, group)| group) {
        "" | "core" | "apps" | "batch" | "autoscaling" | "policy" | "extensions" => kind.into(),
        group if group.ends_with(".k8s.io") => kind.into(),
        group => format_compact!("{kind}.{group}"),
    }
}

/// The group of an `apiVersion`.
pub fn group(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

/// The row for a [`type_name`], or an empty one.
pub fn lookup(type_name: &str) -> &'static Kind {
    static BY_NAME: LazyLock<FxHashMap<&str, &Kind>> =
        LazyLock::new(|| KINDS.iter().map(|kind| (kind.name, kind)).collect());
    BY_NAME.get(type_name).copied().unwrap_or(&UNKNOWN)
}

impl Kind {
    /// Its [`templates`](Self::templates) as paths, which all its objects share.
    pub fn template_paths(&self) -> &'static [Path] {
        static PATHS: LazyLock<FxHashMap<&str, Vec<Path>>> = LazyLock::new(|| {
            let workloads = KINDS.iter().filter(|kind| !kind.templates.is_empty());
            workloads.map(|kind| (kind.name, kind.templates.iter().map(|path| Path::of(path)).collect())).collect()
        });
        PATHS.get(self.name).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_unique_and_well_formed() {
        for kind in KINDS {
            assert!(std::ptr::eq(lookup(kind.name), kind), "{} has two rows", kind.name);
            let paths = kind.templates.iter().chain(kind.defaults.iter().map(|(path, _)| path));
            paths.for_each(|path| assert_eq!(Path::of(path).to_string(), *path));
            for (path, default) in kind.defaults {
                assert!(serde_json::from_str::<serde_json::Value>(default).is_ok(), "{}: {path}", kind.name);
            }
        }
    }
}
