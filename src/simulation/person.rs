//! What people do to a release while it is being rolled out.

use serde_json::json;

use super::chart;
use super::cluster::{NAMESPACE, State};
use super::helm::{self, Action};
use super::scene::{Deed, OLD, PLAIN, Scene, Tool};
use crate::rollout::Key;

impl Deed {
    /// Does it to the workload that served before the rollout. Returns the rest of a plain upgrade, and nothing if it
    /// cannot be done.
    pub fn carry_out(self, state: &mut State, scene: &Scene, workload: &str) -> Option<Vec<Action>> {
        let deployment = Key::new("apps/v1", "Deployment", NAMESPACE, workload);
        let spec = state.objects.get(&deployment)?["spec"].clone();
        let patch = match self {
            Self::Scales if spec["replicas"] == 0 => return None,
            Self::Scales => json!({"replicas": 5}),
            Self::Restarts if spec["paused"] == true => return None,
            Self::Restarts => {
                json!({"template": {"metadata": {"annotations": {"kubectl.kubernetes.io/restartedAt": "now"}}}})
            }
            Self::SetsImage => {
                let mut containers = spec["template"]["spec"]["containers"].clone();
                containers[0]["image"] = "app:by-hand".into();
                json!({"template": {"spec": {"containers": containers}}})
            }
            Self::ResetsRoute => {
                let objects = helm::objects(&chart::render(scene.entry, scene.extra, OLD, "any"));
                let (key, route) = objects.iter().find(|(key, _)| key.kind == "HTTPRoute")?;
                return state.merge(key, route).ok().map(|_| Vec::new());
            }
            Self::RunsHelm => {
                let manifest = chart::render(scene.entry, scene.extra, PLAIN, &PLAIN.to_string());
                let (_, mut actions) = state.upgrade(&manifest, None).filter(|_| scene.tool != Tool::Kubectl)?;
                state.carry_out(scene.tool, actions.pop_front()?).unwrap();
                return Some(actions.into());
            }
        };
        state.merge(&deployment, &json!({"spec": patch})).ok().map(|_| Vec::new())
    }
}
