//! Running `--check`, with the ways to the new pods in its environment.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Driver;
use crate::kube::{LabelSelector, Object, service, service_fields};
use crate::rollout::course::stage::{Role, Stage, Watched};
use crate::rollout::errors::container_port;
use crate::rollout::event::Event;
use crate::rollout::health::{self, Fleet, Health, Problem};
use crate::rollout::key::Key;
use crate::rollout::world::{Check, Forward, Halt};
use crate::yaml::Node;

/// The check of one position.
pub enum State<'a> {
    NotStarted,
    Running { check: Box<dyn Check + 'a>, since: Duration, _forwards: Vec<Forward> },
    Ended(Result<(), String>),
}

impl Driver<'_, '_> {
    pub(super) fn start_check(&mut self) -> Result<(), Halt> {
        let (Some(script), Some(fleet)) = (&self.record.pace.check, &self.fleet) else {
            self.check = State::Ended(Ok(()));
            return Ok(());
        };
        let (stage, weight) = (self.stage()?, self.record.at.weight);
        let names = |side: &[Watched]| {
            let pods = side.iter().flat_map(|workload| fleet.current_pods(&workload.key));
            pods.map(health::name).collect::<Vec<_>>().join("|")
        };
        // Where the release is upgraded in place, the pods that changed are the new ones.
        let new = if stage.new.is_empty() { &self.course.shared } else { &stage.new };
        let mut variables = vec![
            ("ROLLOUT_STACK".into(), self.record.intent.stack.as_ref().map(ToString::to_string).unwrap_or_default()),
            ("ROLLOUT_WEIGHT".into(), weight.to_string()),
            ("ROLLOUT_RELEASE".into(), self.world.name.into()),
            ("ROLLOUT_NAMESPACE".into(), self.world.namespace.into()),
            ("ROLLOUT_PODS".into(), names(new)),
            ("ROLLOUT_OLD_PODS".into(), names(&stage.old)),
        ];
        let mut forwards = Vec::new();
        for (number, (service, targets)) in fronts(&stage, new, fleet, self.world.namespace).into_iter().enumerate() {
            let forward = self.world.cluster.forward(targets)?;
            let url = format!("http://127.0.0.1:{}", forward.port);
            variables.extend((number == 0).then(|| ("ROLLOUT_URL".into(), url.clone())));
            variables.push((format!("ROLLOUT_URL_{}", service.to_uppercase().replace('-', "_")), url));
            forwards.push(forward);
        }
        self.tell(Event::Checking { new: self.record.new_name(), weight });
        let check = self.world.host.start_check(script, variables)?;
        self.check = State::Running { check, since: self.world.host.now(), _forwards: forwards };
        Ok(())
    }

    /// Waits up to `time` for the check to end.
    pub(super) fn await_check(&mut self, time: Duration) {
        let State::Running { check, since, .. } = &mut self.check else { return };
        let (weight, timeout) = (self.record.at.weight, self.record.pace.timeout());
        match check.wait(time) {
            Some(result) => {
                self.check = State::Ended(result.map_err(|how| format!("the check failed at {weight}% ({how})")))
            }
            None if self.world.host.now() > *since + timeout.0 => {
                self.check = State::Ended(Err(format!("the check at {weight}% had not ended after {timeout}")));
            }
            None => {}
        }
        self.fleet = None;
    }

    pub(super) fn check_health(&self) -> Option<Health> {
        match &self.check {
            State::NotStarted => None,
            State::Running { .. } => Some(Health::Waiting(Problem::new("the check runs"))),
            State::Ended(Ok(())) => Some(Health::Ready),
            State::Ended(Err(how)) => Some(Health::Failed(Problem::new(how.clone()))),
        }
    }
}

/// Each Service of the `new` workloads, by its name in the chart, with the ready pods and the port behind it. The main
/// one comes first: a route leads to it, or it is reached from outside, or its name is the shortest.
fn fronts(stage: &Stage, new: &[Watched], fleet: &Fleet, namespace: &str) -> Vec<(String, Vec<(Key, u16)>)> {
    let routes = stage.manifest.iter().filter(|one| stage.objects[&Key::of(one, namespace)].role == Role::Route);
    let routed: Vec<String> = routes
        .flat_map(|route| {
            service_fields(route, &Default::default()).into_iter().map(|(_, name)| name.to_owned()).collect::<Vec<_>>()
        })
        .collect();
    let mut fronts = BTreeMap::new();
    for service in stage.manifest.iter().filter(|one| one.is("Service")) {
        let targets: Vec<(Key, u16)> =
            new.iter().flat_map(|workload| targets(service, stage, workload, fleet)).collect();
        let name = service.base_name();
        let is_outside = stage
            .manifest
            .iter()
            .any(|one| one.is("Service") && one.name() == name && service::is_reached_from_outside(one));
        let mut forms = stage.manifest.iter().filter(|one| one.is("Service") && one.base_name() == name);
        let is_routed = forms.any(|form| routed.iter().any(|one| one == form.name()));
        // A stack's copy has the ports of the new version, and so counts before the original.
        let rank = (!is_routed, !is_outside, service::is_headless(service), name.len(), name);
        if !targets.is_empty() && (service.stack().is_some() || !fronts.contains_key(&rank)) {
            fronts.insert(rank, targets);
        }
    }
    fronts.into_iter().map(|((.., name), targets)| (name.to_owned(), targets)).collect()
}

/// The ready pods of `workload`, each with the port that `service` sends HTTP to; none unless it selects them.
fn targets(service: &Object, stage: &Stage, workload: &Watched, fleet: &Fleet) -> Vec<(Key, u16)> {
    let object = &stage.manifest[workload.position];
    let selects = |(_, template)| LabelSelector::of(service).is_some_and(|selector| selector.picks(template));
    let ports = service.root.items_at("spec.ports");
    let is_http = |port: &&Node| port.text_at("name") == Some("http") || port.text_at("port") == Some("80");
    let port = ports.iter().find(is_http).or(ports.first()).filter(|_| object.templates().any(selects));
    let Some(port) = port.and_then(|port| container_port(object, port.text_at("targetPort").or(port.text_at("port"))?))
    else {
        return Vec::new();
    };
    let pods = fleet.current_pods(&workload.key).into_iter().filter(|pod| health::is_ready(pod));
    pods.map(|pod| (Key::new("v1", "Pod", &workload.key.namespace, health::name(pod)), port)).collect()
}
