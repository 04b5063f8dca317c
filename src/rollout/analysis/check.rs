//! Judging by `--check`, with the ways to the new pods in its environment.

use std::collections::BTreeMap;
use std::time::Duration;

use super::look::{Analysis, Look};
use crate::kube::{LabelSelector, Object, service, service_fields};
use crate::release::model::leads_requests;
use crate::rollout::cluster::Forward;
use crate::rollout::halt::Halt;
use crate::rollout::health::{Health, Problem, Watched, pod};
use crate::rollout::key::Key;
use crate::rollout::plan::Memory;
use crate::rollout::world::Script;
use crate::yaml::Node;

/// Passes when the user's command has succeeded, once in each step.
#[derive(Default)]
pub enum Check<'w> {
    #[default]
    NotStarted,
    Running {
        script: Box<dyn Script + 'w>,
        since: Duration,
        _forwards: Vec<Forward>,
    },
    Passed,
}

impl<'w> Analysis<'w> for Check<'w> {
    fn judge(&mut self, look: &Look<'_, 'w>, _: &mut Memory) -> Result<Health, Halt> {
        let Look { world, percent, .. } = *look;
        if let (Self::NotStarted, Some(text), true) = (&*self, &look.pace.check, look.is_due) {
            let (variables, _forwards) = variables(look)?;
            world.say(format!("checking {} at {percent}%", look.manifests.spec.names.new));
            *self =
                Self::Running { script: world.host.start_check(text, variables)?, since: world.host.now(), _forwards };
        }
        let Self::Running { script, since, .. } = self else { return Ok(Health::Ready) };
        let timeout = look.pace.timeout();
        Ok(match script.wait(Duration::from_millis(250)) {
            Some(Ok(())) => {
                *self = Self::Passed;
                Health::Ready
            }
            Some(Err(how)) => Health::Failed(Problem::new(format!("the check failed at {percent}% ({how})"))),
            None if world.host.now() > *since + timeout.0 => {
                Health::Failed(Problem::new(format!("the check at {percent}% had not ended after {timeout}")))
            }
            None => Health::Waiting(Problem::new("the check runs")),
        })
    }

    fn end_step(&mut self, _: &Look<'_, 'w>, _: &mut Memory, _: bool) {
        *self = Self::NotStarted;
    }
}

type Variables = Vec<(String, String)>;

/// The check's variables, and the forwarded ports that they name.
fn variables(look: &Look) -> Result<(Variables, Vec<Forward>), Halt> {
    let names = |side: &[Watched]| {
        let pods = side.iter().flat_map(|workload| look.fleet.current_pods(&workload.key));
        pods.map(pod::name).collect::<Vec<_>>().join("|")
    };
    let of_install = look.new.iter().find_map(|workload| workload.stacks.first());
    let stack = look.manifests.spec.stack.as_ref().or(of_install);
    let mut variables = vec![
        ("ROLLOUT_STACK".into(), stack.map(ToString::to_string).unwrap_or_default()),
        ("ROLLOUT_WEIGHT".into(), look.percent.to_string()),
        ("ROLLOUT_RELEASE".into(), look.world.name.into()),
        ("ROLLOUT_NAMESPACE".into(), look.world.namespace.into()),
        ("ROLLOUT_PODS".into(), names(look.new)),
        ("ROLLOUT_OLD_PODS".into(), names(&look.desired.other)),
    ];
    let mut forwards = Vec::new();
    for (service, targets) in fronts(look) {
        let forward = look.world.cluster.forward(targets)?;
        let url = format!("http://127.0.0.1:{}", forward.port);
        variables.extend(forwards.is_empty().then(|| ("ROLLOUT_URL".into(), url.clone())));
        variables.push((format!("ROLLOUT_URL_{}", service.to_uppercase().replace('-', "_")), url));
        forwards.push(forward);
    }
    Ok((variables, forwards))
}

/// Each Service of the new workloads, by its name in the chart, with the ready pods and the port behind it. The main one
/// comes first: a route leads to it, or it is reached from outside, or its name is the shortest.
fn fronts(look: &Look) -> Vec<(String, Vec<(Key, u16)>)> {
    let extensions = look.manifests.extensions();
    let objects = look.manifests.new.objects();
    let routes = objects.iter().filter(|one| leads_requests(one, extensions));
    let routed: Vec<&str> = routes.flat_map(|route| service_fields(route, extensions)).map(|(_, name)| name).collect();
    let mut fronts = BTreeMap::new();
    for service in objects.iter().filter(|one| one.is("Service") && one.stack().is_none()) {
        let targets: Vec<(Key, u16)> = look.new.iter().flat_map(|workload| targets(service, workload, look)).collect();
        let name = service.name();
        let is_inside = !service::is_reached_from_outside(service);
        if !targets.is_empty() {
            fronts
                .insert((!routed.contains(&name), is_inside, service::is_headless(service), name.len(), name), targets);
        }
    }
    fronts.into_iter().map(|((.., name), targets)| (name.to_owned(), targets)).collect()
}

/// The ready pods of `workload`, each with the port that `service` sends HTTP to; none unless it selects them.
fn targets(service: &Object, workload: &Watched, look: &Look) -> Vec<(Key, u16)> {
    let ports = service.root.items_at("spec.ports");
    let is_http = |port: &&Node| port.text_at("name") == Some("http") || port.text_at("port") == Some("80");
    let port = ports.iter().find(is_http).or(ports.first());
    let wanted = port.and_then(|port| port.text_at("targetPort").or(port.text_at("port")));
    let target = |pod: &serde_json::Value| {
        let is_selected = LabelSelector::of(service)?.picks(&Node::from(pod));
        let key = Key::new("v1", "Pod", &workload.key.namespace, pod::name(pod));
        is_selected.then_some((key, pod::port(pod, wanted?)?))
    };
    look.fleet.ready_pods(&workload.key).into_iter().filter_map(target).collect()
}
