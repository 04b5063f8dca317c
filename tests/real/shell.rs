//! A user's shell: stackstamp and one Helm on the PATH, and a namespace of its own in the throwaway cluster.

use std::os::unix::fs::symlink;
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;

use crate::common::{Dir, Manifests, Run, id};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const UPGRADE: &str = "helm upgrade --install web testdata/chart --post-renderer stackstamp";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Helm {
    Three,
    Four,
}

pub const BOTH: [Helm; 2] = [Helm::Three, Helm::Four];

/// A variable that scripts/test-real sets.
pub fn required(variable: &str) -> String {
    env::var(variable).unwrap_or_else(|_| panic!("{variable} is not set; run these tests with scripts/test-real"))
}

/// The path of a folder of other people's files.
pub fn test_data(folder: &str) -> String {
    let path = format!("{}/{folder}", required("TEST_DATA"));
    assert!(fs::exists(&path).unwrap(), "this test needs {path}; docs/maintainers/testing.md says where it comes from");
    path
}

pub struct Shell {
    pub dir: Dir,
    pub namespace: String,
}

impl Shell {
    /// One in which stackstamp is installed.
    pub fn new(helm: Helm) -> Self {
        let shell = Self::bare(helm);
        symlink(env!("CARGO_BIN_EXE_stackstamp"), shell.dir.path("bin/stackstamp")).unwrap();
        if helm == Helm::Four {
            shell.ok("mkdir -p plugin/scripts && cp -r $ROOT/plugin.yaml plugin && cp $ROOT/scripts/plugin-hook plugin/scripts");
            shell.ok("mkdir plugin/bin && cp -P bin/stackstamp plugin/bin && helm plugin install ./plugin");
        }
        shell
    }

    /// One in which it is not.
    pub fn bare(helm: Helm) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let shell = Self {
            dir: Dir::new(),
            namespace: format!("test-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed)),
        };
        let config = fs::read_to_string(required("KUBECONFIG")).unwrap();
        assert!(
            config.contains("server: https://127.0.0.1:") && config.contains("name: local"),
            "not the throwaway cluster"
        );
        shell.dir.write("kubeconfig", config);
        fs::create_dir(shell.dir.path("bin")).unwrap();
        symlink(required(if helm == Helm::Three { "HELM3" } else { "HELM4" }), shell.dir.path("bin/helm")).unwrap();
        symlink(format!("{ROOT}/testdata"), shell.dir.path("testdata")).unwrap();
        shell.ok("chmod 600 kubeconfig && kubectl create namespace $NS && kubectl config set-context --current --namespace $NS");
        static WIDGETS: Once = Once::new();
        WIDGETS.call_once(|| shell.define("testdata/widget-crd.yaml"));
        shell
    }

    /// Gives the server the kinds of the Gateway API and of Istio, whose definitions are not in this repository.
    pub fn with_routes(self) -> Self {
        static ROUTES: Once = Once::new();
        let definitions = test_data("crds");
        ROUTES.call_once(|| self.define(&definitions));
        self
    }

    fn define(&self, path: &str) {
        self.ok(&format!("kubectl wait --for condition=established $(kubectl apply --server-side -f {path} -o name)"));
    }

    pub fn run(&self, script: &str) -> Run {
        let mut command = self.dir.command("bash");
        command.args(["-euo", "pipefail", "-c", script]).env("NS", &self.namespace).env("ROOT", ROOT);
        command.env("PATH", format!("{}:{}", self.dir.path("bin").display(), required("PATH")));
        for (variable, name) in [
            ("KUBECONFIG", "kubeconfig"),
            ("KUBECACHEDIR", "cache"),
            ("HELM_CACHE_HOME", "cache"),
            ("HELM_CONFIG_HOME", "helm"),
            ("HELM_DATA_HOME", "helm"),
        ] {
            command.env(variable, self.dir.path(name));
        }
        Run::of(&mut command, "")
    }

    #[track_caller]
    pub fn ok(&self, script: &str) -> String {
        let run = self.run(script);
        assert_eq!(run.code, Some(0), "{script}\n{}\n{:.4000}", run.stderr, run.stdout);
        run.stdout
    }

    /// The stderr of a script that must fail.
    #[track_caller]
    pub fn fails(&self, script: &str) -> String {
        let run = self.run(script);
        assert_ne!(run.code, Some(0), "{script}\n{}", run.stdout);
        run.stderr
    }

    /// The live objects of these kinds.
    pub fn live(&self, kinds: &str) -> Manifests {
        Manifests::of(serde_json::from_str::<Value>(&self.ok(&format!("kubectl get {kinds} -o json"))).into_iter())
    }

    /// The Pods and ReplicaSets, once the controllers have done all that they will.
    pub fn settled(&self) -> Manifests {
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            let live = self.live("deployments,replicasets,pods");
            let exists = |uid: &Value| live.0.iter().any(|object| object["metadata"]["uid"] == *uid);
            let owned = |owner: &Value| {
                live.0
                    .iter()
                    .filter(|object| object["metadata"]["ownerReferences"][0]["uid"] == owner["metadata"]["uid"])
                    .count()
            };
            let is_done = |object: &Value| {
                let owner = &object["metadata"]["ownerReferences"][0]["uid"];
                (owner.is_null() || exists(owner))
                    && object["metadata"]["deletionTimestamp"].is_null()
                    && object["status"]["observedGeneration"].as_u64().unwrap_or(0)
                        >= object["metadata"]["generation"].as_u64().filter(|_| object["kind"] != "Pod").unwrap_or(0)
                    && (object["kind"] != "ReplicaSet" || object["spec"]["replicas"] == owned(object))
                    && (object["kind"] != "Deployment" || owned(object) > 0)
            };
            if live.0.iter().all(is_done) {
                return live;
            }
            assert!(
                Instant::now() < deadline,
                "not settled: {:?}",
                live.0.iter().filter(|object| !is_done(object)).map(id).collect::<Vec<_>>()
            );
            thread::sleep(Duration::from_millis(200));
        }
    }
}

/// JSON values in a row, as kubectl prints several objects.
pub fn json_stream(text: &str) -> Manifests {
    Manifests::of(serde_json::Deserializer::from_str(text).into_iter().map(Result::unwrap))
}
