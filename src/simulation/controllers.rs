//! What Kubernetes' controllers, its kubelets and a router make of the objects.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::chart::CRASHES;
use super::cluster::{NAMESPACE, Pod, Rollouts, State, failure};
use crate::rollout::{Failure, Key};

const STARTUP: Duration = Duration::from_millis(500);
const SHUTDOWN: Duration = Duration::from_millis(500);
/// The seconds after which a new Service finds its pods, which is later than they start.
const ENDPOINT_DELAY: u64 = 2;
/// The seconds between two rounds of an HPA.
const HPA_PERIOD: u64 = 15;

impl State {
    /// Lets time pass.
    pub fn advance(&mut self, now: Duration) {
        let round = Duration::from_secs((self.now.as_secs() / HPA_PERIOD + 1) * HPA_PERIOD);
        if round <= now {
            self.now = round;
            self.autoscale();
            self.reconcile();
        }
        self.now = self.now.max(now);
        let changes = self.changes;
        for pod in self.pods.iter_mut().filter(|pod| !pod.is_ready && !pod.crashes && now >= pod.started + STARTUP) {
            pod.is_ready = true;
            self.changes += 1;
        }
        self.stopping.retain(|(_, since)| now < *since + SHUTDOWN);
        if self.changes > changes {
            self.reconcile();
        }
        let has_ended = |job: &Value| job["metadata"]["created"].as_u64() < now.as_secs().checked_sub(1);
        let ended = self.of_kind("Job").find(|(_, job)| has_ended(job)).map(|(key, _)| key.clone());
        if let Some(key) = ended {
            self.delete(&key);
            self.ended_jobs.insert(key, json!({"status": {"conditions": [{"type": "Complete", "status": "True"}]}}));
        }
    }

    pub fn reconcile(&mut self) {
        let keys: Vec<Key> = self.of_kind("Deployment").map(|(key, _)| key.clone()).collect();
        self.deployments.retain(|name, _| keys.iter().any(|key| key.name == *name));
        self.stop(|pod| keys.iter().all(|key| key.name != pod.deployment));
        keys.iter().for_each(|key| self.roll(key));
    }

    fn autoscale(&mut self) {
        let range = |spec: &Value| (spec["minReplicas"].as_u64().unwrap(), spec["maxReplicas"].as_u64().unwrap());
        let hpas = self.of_kind("HorizontalPodAutoscaler").map(|(_, hpa)| &hpa["spec"]);
        let hpas: Vec<_> = hpas.map(|spec| (spec["scaleTargetRef"]["name"].clone(), range(spec))).collect();
        for (name, (min, max)) in hpas {
            let target = self.objects.iter_mut().find(|(key, _)| key.kind == "Deployment" && name == key.name);
            let Some(replicas) = target.map(|(_, deployment)| &mut deployment["spec"]["replicas"]) else { continue };
            if let Some(count) = replicas.as_u64().filter(|count| *count > 0) {
                *replicas = count.clamp(min, max).into();
            }
        }
    }

    /// A rolling update that starts all new pods at once, and stops the old ones when those are ready.
    fn roll(&mut self, key: &Key) {
        let (hash, spec) = (format!("hash{}", self.unique()), &self.objects[key]["spec"]);
        let (wanted, Rollouts(templates)) =
            (spec["replicas"].as_u64().unwrap() as usize, self.deployments.entry(key.name.clone()).or_default());
        if spec["paused"] != true {
            let known = templates.iter().position(|(_, template)| *template == spec["template"]);
            let newest = known.map_or_else(|| (hash, spec["template"].clone()), |known| templates.remove(known));
            templates.push(newest);
        }
        let Some(hash) = templates.last().map(|(hash, _)| hash.clone()) else { return };
        let is_new = |pod: &Pod| pod.deployment == key.name && pod.hash == hash;
        for _ in self.pods.iter().filter(|pod| is_new(pod)).count()..wanted {
            self.start(&key.name);
        }
        let is_done = self.pods.iter().filter(|pod| is_new(pod) && pod.is_ready).count() >= wanted;
        let surplus: Vec<String> =
            self.pods.iter().filter(|pod| is_new(pod)).skip(wanted).map(|pod| pod.name.clone()).collect();
        self.stop(|pod| surplus.contains(&pod.name) || (is_done && pod.deployment == key.name && !is_new(pod)));
    }

    fn start(&mut self, deployment: &str) {
        let name = format!("{deployment}-{}", self.unique());
        let (hash, template) = self.deployments[deployment].0.last().unwrap();
        let container = &template["spec"]["containers"][0];
        // Without its ConfigMap, a pod waits.
        let Some(config) = self.named("ConfigMap", container["envFrom"][0]["configMapRef"]["name"].as_str().unwrap())
        else {
            return;
        };
        let mut labels = template["metadata"]["labels"].clone();
        labels["pod-template-hash"] = hash.as_str().into();
        self.pods.push(Pod {
            name,
            deployment: deployment.into(),
            version: config["data"]["version"].as_str().unwrap().parse().unwrap(),
            image: container["image"].as_str().unwrap().into(),
            is_ready: false,
            hash: hash.clone(),
            labels,
            crashes: container["image"].as_str().unwrap().ends_with(CRASHES),
            started: self.now,
        });
    }

    /// Patches the labels of a pod, or the template or the size of a ReplicaSet.
    pub fn patch_controlled(&mut self, key: &Key, patch: &Value) -> Result<Value, Failure> {
        if key.kind == "Pod" {
            let pod = self.pods.iter_mut().find(|pod| pod.name == key.name).ok_or_else(|| failure(404))?;
            json_patch::merge(&mut pod.labels, &patch["metadata"]["labels"]);
        } else if patch["spec"]["replicas"] == 0 {
            self.stop(|pod| pod.hash == key.name);
        } else {
            let mut sets = self.deployments.values_mut().flat_map(|Rollouts(sets)| sets);
            let (_, template) = sets.find(|(hash, _)| *hash == key.name).ok_or_else(|| failure(404))?;
            json_patch::merge(template, &patch["spec"]["template"]);
        }
        self.changes += 1;
        self.reconcile();
        Ok(Value::Null)
    }

    /// Stops the pods that are `chosen`.
    pub fn stop(&mut self, chosen: impl Fn(&Pod) -> bool) {
        if self.pods.iter().any(&chosen) {
            self.stopping.extend(self.pods.extract_if(.., |pod| chosen(pod)).map(|pod| (pod, self.now)));
            self.changes += 1;
        }
    }

    /// The objects of a kind, with the status that their controller would have written.
    pub fn list(&self, kind: &str) -> Vec<Value> {
        let owned = |name: String, labels: Value, owner: &Value| json!({"name": name, "namespace": NAMESPACE, "uid": name, "labels": labels, "ownerReferences": [{"uid": owner, "controller": true}]});
        let replica_set = |deployment: &str, (revision, (hash, template)): (usize, &(String, Value))| {
            let owner = &self.named("Deployment", deployment).unwrap()["metadata"]["uid"];
            let mut metadata = owned(hash.clone(), template["metadata"]["labels"].clone(), owner);
            metadata["labels"]["pod-template-hash"] = hash.as_str().into();
            metadata["annotations"] = json!({"deployment.kubernetes.io/revision": revision.to_string()});
            let replicas = self.pods.iter().filter(|pod| pod.hash == *hash).count();
            json!({"metadata": metadata, "spec": {"replicas": replicas, "template": template}})
        };
        let pod = |pod: &Pod| {
            let state = if pod.crashes { json!({"terminated": {"exitCode": 1}}) } else { json!({"running": {}}) };
            let restarts = if pod.crashes { (self.now - pod.started).as_secs() } else { 0 };
            let containers = json!([{"name": "app", "ready": pod.is_ready, "state": state, "restartCount": restarts}]);
            let conditions = json!([{"type": "Ready", "status": if pod.is_ready { "True" } else { "False" }}]);
            let metadata = owned(pod.name.clone(), pod.labels.clone(), &pod.hash.as_str().into());
            json!({"metadata": metadata, "status": {"conditions": conditions, "containerStatuses": containers}})
        };
        let stopping = |(stopped, _): &(Pod, Duration)| {
            let mut object = pod(stopped);
            object["metadata"]["deletionTimestamp"] = "now".into();
            object
        };
        let deployment = |(key, object): (&Key, &Value)| {
            let (pods, newest) =
                (self.pods.iter().filter(|pod| pod.deployment == key.name), self.deployments[&key.name].0.last());
            let updated = pods.clone().filter(|pod| newest.is_some_and(|(hash, _)| *hash == pod.hash)).count();
            let available = pods.clone().filter(|pod| pod.is_ready).count();
            let status = json!({"replicas": pods.count(), "updatedReplicas": updated, "availableReplicas": available});
            let mut object = object.clone();
            object["status"] = status;
            object["status"]["observedGeneration"] = 0.into();
            object
        };
        let slice = |(key, _): (&Key, &Value)| {
            let endpoints = vec![json!({"conditions": {"ready": true}}); self.endpoints(&key.name).len()];
            json!({"metadata": {"labels": {"kubernetes.io/service-name": key.name}}, "endpoints": endpoints})
        };
        match kind {
            "EndpointSlice" => self.of_kind("Service").map(slice).collect(),
            "Pod" => self.pods.iter().map(pod).chain(self.stopping.iter().map(stopping)).collect(),
            "Deployment" => self.of_kind(kind).map(deployment).collect(),
            "ReplicaSet" => (self.deployments.iter())
                .flat_map(|(name, Rollouts(all))| all.iter().enumerate().map(|one| replica_set(name, one)))
                .collect(),
            _ => self.of_kind(kind).map(|(_, object)| object.clone()).collect(),
        }
    }

    /// The pods that get requests, each with its share. A share without a pod fails.
    pub fn requests(&self) -> Vec<(Option<&Pod>, f64)> {
        let mut shares = Vec::new();
        if self.named("Service", "web").is_none() {
            return shares;
        }
        for (service, share) in self.backends().into_iter().filter(|(_, share)| *share > 0.0) {
            let pods = self.endpoints(service);
            shares.extend(pods.iter().map(|pod| (Some(*pod), share / pods.len() as f64)));
            shares.extend(pods.is_empty().then_some((None, share)));
        }
        shares
    }

    pub fn endpoints(&self, service: &str) -> Vec<&Pod> {
        let is_late = |one: &Value| {
            !["web", "api"].contains(&service)
                && one["metadata"]["created"].as_u64().unwrap() + ENDPOINT_DELAY > self.now.as_secs()
        };
        let service = self.named("Service", service).filter(|one| !is_late(one));
        let selector = service.and_then(|service| service["spec"]["selector"].as_object());
        let is_selected =
            |pod: &&Pod| selector.is_some_and(|all| all.iter().all(|(key, value)| pod.labels[key] == *value));
        // Some routers keep a pod that is being stopped, for as long as it is ready.
        let stopping = self.stopping.iter().map(|(pod, _)| pod);
        self.pods.iter().chain(stopping).filter(|pod| pod.is_ready).filter(is_selected).collect()
    }

    /// The share of the requests that each version answers. Those that fail count as version 0.
    pub fn answers(&self) -> BTreeMap<u32, f64> {
        let mut answers = BTreeMap::new();
        for (pod, share) in self.requests() {
            *answers.entry(pod.map_or(0, |pod| pod.version)).or_default() += share;
        }
        answers
    }

    fn backends(&self) -> Vec<(&str, f64)> {
        if let Some(route) = self.named("HTTPRoute", "web") {
            let backends = route["spec"]["rules"][0]["backendRefs"].as_array().unwrap();
            let weight = |backend: &Value| backend["weight"].as_f64().unwrap_or(1.0);
            let total: f64 = backends.iter().map(weight).sum();
            return backends.iter().map(|one| (one["name"].as_str().unwrap(), weight(one) / total)).collect();
        }
        // Like ingress-nginx, it takes only one canary for a path.
        let canary = self.of_kind("Ingress").find_map(|(_, ingress)| {
            let weight = ingress["metadata"]["annotations"]["nginx.ingress.kubernetes.io/canary-weight"].as_str()?;
            let service = ingress["spec"]["rules"][0]["http"]["paths"][0]["backend"]["service"]["name"].as_str()?;
            Some((service, weight.parse::<f64>().ok()? / 100.0))
        });
        [("web", 1.0 - canary.map_or(0.0, |(_, share)| share))].into_iter().chain(canary).collect()
    }
}
