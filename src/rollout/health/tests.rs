use serde_json::{Value, json};

use super::*;
use crate::rollout::key::Key;
use crate::rollout::manifest::Manifest;

fn web() -> Watched {
    let spec = json!({"replicas": 2, "template": {"spec": {}}});
    let value = json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "a"}, "spec": spec});
    let objects = [crate::kube::Object::from_json(&value).unwrap()];
    Watched::all(&Manifest::new(objects, "shop"), &Default::default()).remove(0)
}

/// A Deployment of two pods, with a ready one of its newest ReplicaSet and `other`, which is of the ReplicaSet `set`.
fn fleet(status: Value, set: &str, mut other: Value) -> Fleet {
    let owned = |uid: &str, owner: &str, hash: &str| {
        let owners = json!([{"controller": true, "uid": owner}]);
        let annotations = json!({"deployment.kubernetes.io/revision": hash});
        let labels = json!({"pod-template-hash": hash});
        json!({"metadata": {"name": uid, "uid": uid, "ownerReferences": owners, "labels": labels, "annotations": annotations}})
    };
    let mut fleet = Fleet::default();
    let live = json!({"metadata": {"uid": "a", "generation": 2}, "spec": {"replicas": 2}, "status": status});
    fleet.add(Some(web().key), "Deployment", live);
    ["1", "2"].into_iter().for_each(|set| fleet.add(None, "ReplicaSet", owned(set, "a", set)));
    let mut good = owned("good", "2", "2");
    good["status"] = ready()["status"].take();
    json_patch::merge(&mut other, &owned("p", set, set));
    [good, other].into_iter().for_each(|pod| fleet.add(None, "Pod", pod));
    fleet
}

fn ready() -> Value {
    json!({"status": {"conditions": [{"type": "Ready", "status": "True"}]}})
}

fn with(container: Value) -> Value {
    json!({"status": {"containerStatuses": [container]}})
}

fn crashed(restarts: u32) -> Value {
    let end = json!({"reason": "OOMKilled", "exitCode": 137});
    let waiting = json!({"waiting": {"reason": "CrashLoopBackOff"}});
    with(json!({"name": "c", "restartCount": restarts, "state": waiting, "lastState": {"terminated": end}}))
}

fn status(seen: u32, available: u32, updated: u32) -> Value {
    json!({"observedGeneration": seen, "availableReplicas": available, "updatedReplicas": updated, "replicas": 2})
}

fn in_words(health: Health) -> String {
    match health {
        Health::Ready => "ready".into(),
        Health::Waiting(problem) => format!("waiting: {}", problem.text),
        Health::Failed(problem) => format!("failed: {}", problem.text),
    }
}

#[test]
fn pods_give_their_own_reason() {
    let waits = |reason| with(json!({"name": "c", "state": {"waiting": {"reason": reason, "message": "no such tag"}}}));
    for (status, set, pod, expected) in [
        (status(2, 2, 2), "2", ready(), "ready"),
        (status(1, 2, 2), "2", ready(), "waiting"),
        (status(2, 2, 1), "1", ready(), "waiting: Deployment/a has 1 of 2 pods updated"),
        // Ready, but not yet for `minReadySeconds`.
        (status(2, 1, 2), "2", ready(), "waiting: Deployment/a has 1 of 2 pods ready"),
        (status(2, 1, 2), "2", with(json!({"state": {"running": {}}})), "Pod/p runs, but its readiness probe"),
        (status(2, 1, 2), "2", crashed(1), "waiting"),
        (
            status(2, 1, 2),
            "2",
            crashed(2),
            "crash loop (CrashLoopBackOff): container c ended with OOMKilled, exit code 137",
        ),
        // The old pod that this very update is to replace.
        (status(2, 1, 1), "1", crashed(9), "waiting"),
        (status(1, 1, 2), "2", crashed(9), "waiting"),
        (status(2, 1, 2), "2", waits("ErrImagePull"), "waits with ErrImagePull: no such tag"),
        (status(2, 1, 2), "2", waits("ImagePullBackOff"), "failed: Pod/p cannot get the image of container c"),
    ] {
        let health = in_words(of_all(&[web()], &fleet(status, set, pod), &mut Restarts::new(2, Default::default())));
        assert!(health.contains(expected), "{expected}: {health}");
    }
}

#[test]
fn a_pod_that_stops_being_ready_fails_unless_the_cluster_took_it() {
    let mut evicted = crashed(0);
    evicted["status"]["phase"] = "Failed".into();
    let mut deleted = crashed(0);
    deleted["metadata"] = json!({"deletionTimestamp": "now"});
    for (pod, expected) in
        [(crashed(0), "failed: Pod/p stopped being ready"), (evicted, "waiting"), (deleted, "waiting")]
    {
        let memory = &mut Restarts::new(2, Default::default());
        assert_eq!(of_all(&[web()], &fleet(status(2, 2, 2), "2", ready()), memory), Health::Ready);
        let health = in_words(of_all(&[web()], &fleet(status(2, 1, 2), "2", pod), memory));
        assert!(health.starts_with(expected), "{health}");
    }
}

#[test]
fn a_stopping_pod_counts_by_its_labels_when_its_workload_is_gone() {
    let mut left = ready();
    left["metadata"] = json!({"deletionTimestamp": "now", "namespace": "shop", "labels": {"stack": "v2"}});
    let fleet = fleet(status(2, 2, 2), "deleted", left);
    let found = |namespace: &str, labels: Value| {
        let mut workload = Watched { pod_labels: labels.as_object().unwrap().clone(), is_worker: false, ..web() };
        workload.key.namespace = namespace.into();
        stopping(&[workload], &fleet).map(|problem| problem.text)
    };
    assert_eq!(found("shop", json!({"stack": "v2"})).as_deref(), Some("Pod/p is still stopping"));
    assert_eq!(found("shop", json!({"stack": "v3"})), None);
    assert_eq!(found("other", json!({"stack": "v2"})), None);
    assert_eq!(found("shop", json!({})), None);
}

#[test]
fn without_pods_only_a_server_that_keda_has_to_wake_is_awaited() {
    let mut fleet = Fleet::default();
    fleet.add(Some(web().key), "Deployment", json!({"spec": {"replicas": 0}}));
    let worker = Watched { autoscaler: Some(web().key), can_idle: true, pods: (2, 9), ..web() };
    let is_ready = |workload| of_all(&[workload], &fleet, &mut Restarts::new(2, Default::default())) == Health::Ready;
    assert!(is_ready(worker.clone()));
    assert!(!is_ready(Watched { is_worker: false, ..worker.clone() }));
    // An HPA leaves alone what a person has scaled to zero.
    assert!(is_ready(Watched { can_idle: false, ..worker }));
}

#[test]
fn a_job_that_vanished_unseen_has_not_succeeded() {
    let ended = |kind| json!({"status": {"conditions": [{"type": kind, "status": "True", "message": "why"}]}});
    let health =
        |last: Option<Value>| in_words(of_job(&Key::new("batch/v1", "Job", "shop", "j"), last.as_ref(), false));
    assert_eq!(health(Some(ended("Complete"))), "ready");
    assert_eq!(health(Some(ended("Failed"))), "failed: Job/j failed: why");
    assert_eq!(health(None), "waiting: Job/j is gone, and was not seen to succeed");
}
