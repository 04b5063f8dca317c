//! The log lines and the warning events that explain a failure. Whatever cannot be read is left out.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Driver;
use crate::diagnostic::clip;
use crate::rollout::event::Event;
use crate::rollout::health::{self, Fleet, Problem};
use crate::rollout::key::Key;

const MOST_EVENTS: usize = 8;

impl Driver<'_, '_> {
    pub(super) fn show_evidence(&self, problem: &Problem) {
        let (Some(workload), Some(fleet)) = (&problem.workload, &self.fleet) else { return };
        let mut lines = self.logs(workload, fleet);
        let involved = fleet.pods(workload).chain(fleet.replica_sets(workload)).map(health::name);
        lines.extend(self.events(workload, &involved.chain([workload.name.as_str()]).collect()));
        if !lines.is_empty() {
            self.tell(Event::Evidence(lines));
        }
    }

    /// The log of each failing container of one pod. Its other pods will say the same.
    fn logs(&self, workload: &Key, fleet: &Fleet) -> Vec<String> {
        let count = self.record.pace.logs();
        let of_container = |pod: &Value, container: &Value| {
            let (state, name) = (&container["state"], container["name"].as_str()?);
            let has_failed = container["ready"] != true && state["terminated"]["exitCode"] != 0;
            let key = Key::new("v1", "Pod", &workload.namespace, health::name(pod));
            // A container that has only just been started again has not logged its crash yet.
            let has_crashed = state.get("terminated").is_none() && container["lastState"].get("terminated").is_some();
            let read = |previous| {
                self.world.cluster.logs(&key, name, previous, count).ok().filter(|log| !log.trim().is_empty())
            };
            let log = (has_failed && count > 0).then(|| read(has_crashed).or_else(|| read(!has_crashed)))??;
            let title = format!("the log of container {name} in {key}:");
            Some([title].into_iter().chain(log.lines().map(|line| format!("  {line}"))).collect::<Vec<_>>())
        };
        let of_pod = |pod| {
            health::containers(pod).filter_map(|container| of_container(pod, container)).flatten().collect::<Vec<_>>()
        };
        let current = fleet.current_pods(workload).into_iter();
        current.chain(fleet.pods(workload)).take(6).map(of_pod).find(|lines| !lines.is_empty()).unwrap_or_default()
    }

    fn events(&self, workload: &Key, names: &BTreeSet<&str>) -> Vec<String> {
        let events = self.world.cluster.list(&Key::new("v1", "Event", &workload.namespace, ""), "").unwrap_or_default();
        let (mut lines, mut reasons) = (Vec::new(), BTreeSet::new());
        for event in events.iter().rev().filter(|event| event["type"] == "Warning") {
            let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
            let (object, reason) = (&event["involvedObject"], text(&event["reason"]));
            if names.contains(text(&object["name"]).as_str())
                && lines.len() < MOST_EVENTS
                && reasons.insert(reason.clone())
            {
                let (kind, name, message) = (text(&object["kind"]), text(&object["name"]), text(&event["message"]));
                lines.push(format!("event of {kind}/{name}: {}: {message}", clip(&reason, 63)));
            }
        }
        lines
    }
}
