//! The fields that the API server does not let change, as a table. A test holds it against the real one.

use super::Object;
use super::service::is_of_type;
use crate::yaml::{Node, Path};

/// When a change to a field is refused.
#[derive(Clone, Copy)]
enum Rule {
    Always,
    /// Unless it had no value.
    OnceSet,
    /// Unless the new object leaves it out, since the server then keeps the value that it has.
    WhereWritten,
    /// Where it becomes smaller.
    Shrinks,
    /// Where this holds of the old and the new object.
    If(fn(&Object, &Object) -> bool),
}

use Rule::{Always, If, OnceSet, Shrinks, WhereWritten};

/// Each row has kinds, and fields that are separated by spaces.
#[rustfmt::skip]
static FIELDS: &[(&[&str], &str, Rule)] = &[
    (&["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job"], "spec.selector", Always),
    (&["StatefulSet"], "spec.serviceName spec.volumeClaimTemplates spec.podManagementPolicy", Always),
    (&["Job"], "spec.completionMode spec.podFailurePolicy spec.backoffLimitPerIndex spec.managedBy spec.successPolicy", Always),
    (&["Job"], "spec.completions", If(|_, new| !is_elastic(new))),
    (&["Service"], "spec.clusterIP spec.clusterIPs[0] spec.ipFamilies[0] spec.healthCheckNodePort", WhereWritten),
    (&["Service"], "spec.loadBalancerClass", If(|old, new| is_of_type(old, "LoadBalancer") && is_of_type(new, "LoadBalancer"))),
    (&["Secret"], "type", Always),
    (&["Secret", "ConfigMap"], "data immutable", If(|old, _| old.root.is_true_at("immutable"))),
    (&["PersistentVolumeClaim"], "spec.accessModes spec.volumeMode spec.selector spec.dataSource spec.dataSourceRef spec.resources.limits", Always),
    (&["PersistentVolumeClaim"], "spec.storageClassName spec.volumeName", OnceSet),
    (&["PersistentVolumeClaim"], "spec.resources.requests.storage", Shrinks),
    (&["PersistentVolume"], "spec.volumeMode spec.csi spec.nfs spec.hostPath spec.local spec.iscsi spec.fc spec.cephfs spec.rbd spec.glusterfs \
        spec.awsElasticBlockStore spec.gcePersistentDisk spec.azureDisk spec.azureFile spec.cinder spec.flexVolume spec.vsphereVolume spec.portworxVolume", Always),
    (&["PersistentVolume"], "spec.nodeAffinity", OnceSet),
    (&["RoleBinding", "ClusterRoleBinding"], "roleRef", Always),
    (&["StorageClass"], "provisioner parameters reclaimPolicy volumeBindingMode", Always),
    (&["PriorityClass"], "value preemptionPolicy", Always),
    (&["RuntimeClass"], "handler", Always),
    (&["IngressClass"], "spec.controller", Always),
    (&["CSIDriver"], "spec.attachRequired spec.volumeLifecycleModes", Always),
    (&["ResourceQuota"], "spec.scopes", Always),
];

/// What can change in the pod template of a Job that is suspended and has never run.
const OPEN_IN_SUSPENDED_JOB: [&str; 6] = [
    "metadata.labels",
    "metadata.annotations",
    "spec.nodeSelector",
    "spec.affinity.nodeAffinity",
    "spec.tolerations",
    "spec.schedulingGates",
];

/// The fields of `object`'s kind that no update can change, whatever their values.
pub fn always(object: &Object) -> impl Iterator<Item = Path> {
    rows(object).filter(|(_, rule)| matches!(rule, Always | OnceSet)).map(|(field, _)| field)
}

/// The fields outside pod templates for which the update from `old` to `new` is refused. `changed` says whether the two
/// differ in a field, and `shrinks` whether a quantity there becomes smaller.
pub fn refused(
    old: &Object,
    new: &Object,
    changed: impl Fn(&Path) -> bool,
    shrinks: impl Fn(&Path) -> bool,
) -> Vec<Path> {
    let is_set = |object: &Object, field: &Path| object.root.lookup(field).is_some_and(|value| !value.is_null());
    let is_refused = |(field, rule): &(Path, Rule)| match rule {
        Always => true,
        OnceSet => is_set(old, field),
        // Without an address the server has chosen one, but only a value that is written can be told from it.
        WhereWritten => {
            let written = new.root.lookup(field).and_then(Node::text).filter(|text| !text.is_empty());
            written.is_some() && (is_set(old, field) || written == Some("None")) && !is_of_type(old, "ExternalName")
        }
        Shrinks => shrinks(field),
        If(condition) => condition(old, new),
    };
    let lost = lost_default(old, new);
    rows(old)
        .filter(|(field, _)| changed(field) || lost.as_ref() == Some(field))
        .filter(is_refused)
        .map(|(field, _)| field)
        .collect()
}

/// A field that `new` leaves out and that does not get its default back, so that it changes even if it had that value.
/// A Job's `completions` gets one only while `parallelism` has none.
pub fn lost_default(old: &Object, new: &Object) -> Option<Path> {
    let has = |job: &Object| job.root.number_at("spec.completions").is_some();
    (old.is("Job") && has(old) && !has(new)).then(|| Path::of("spec.completions"))
}

/// Whether the field at `path` in the pod template of a Job can change, in the update from `old` to `new`.
pub fn is_open_in_job(old: &Object, new: &Object, path: &Path) -> bool {
    // A patch that removes a whole mapping takes the server's own labels with it.
    let is_removed = |field| [old, new].map(|job| job.root.lookup(&Path::of(field)).is_some()) == [true, false];
    let keeps_labels = !is_removed("spec.template.metadata") && !is_removed("spec.template.metadata.labels");
    let is_open = |field: &'static str| Path::of("spec.template").then(&Path::of(field).0).covers(path);
    old.root.is_true_at("spec.suspend") && keeps_labels && OPEN_IN_SUSPENDED_JOB.into_iter().any(is_open)
}

fn rows(object: &Object) -> impl Iterator<Item = (Path, Rule)> {
    let own = FIELDS.iter().filter(|(kinds, ..)| kinds.contains(&object.type_name()));
    own.flat_map(|(_, fields, rule)| fields.split_whitespace().map(|field| (Path::of(field), *rule)))
}

/// An indexed Job can grow and shrink, as long as all its pods run at once.
fn is_elastic(job: &Object) -> bool {
    job.root.text_at("spec.completionMode") == Some("Indexed")
        && job.root.number_at("spec.completions") == job.root.number_at("spec.parallelism").or(Some(1))
}
