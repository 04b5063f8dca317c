//! The test chart, as the release `web` in a namespace of its own.

use std::collections::BTreeMap;
use std::ops::Deref;

use serde_json::Value;

use crate::common::id;
use crate::load::{Way, wait_for};
use crate::shell::{Helm, Shell, UPGRADE, test_data};

pub struct App {
    shell: Shell,
    /// Helm's flags for the values of every version.
    pub values: String,
    /// The chart that is rolled out.
    pub chart: &'static str,
}

impl App {
    pub fn new(helm: Helm, values: &str) -> Self {
        // The cluster has read the definitions of the routes from there.
        test_data("crds");
        Self { shell: Shell::new(helm), values: values.into(), chart: "testdata/chart" }
    }

    /// One in which Helm has no plugin.
    pub fn without_plugin(helm: Helm, values: &str) -> Self {
        let app = Self::new(helm, values);
        app.ok("rm -rf helm/plugins");
        app
    }

    /// The chart with a frontend, an API and a worker.
    pub fn shop(helm: Helm, values: &str) -> Self {
        let mut app = Self::without_plugin(helm, values);
        app.chart = "testdata/shop";
        app
    }

    /// An upgrade with these options for stackstamp and these flags for Helm.
    pub fn command(&self, options: &str, flags: &str) -> String {
        format!("{UPGRADE} --post-renderer-args \"--release $NS/web {options}\" {} {flags}", self.values)
    }

    /// Runs an upgrade, and returns its messages.
    #[track_caller]
    pub fn upgrade(&self, options: &str, flags: &str) -> String {
        self.ok(&format!("{} 2>&1 >/dev/null", self.command(options, flags)))
    }

    /// Installs stack v1, with tag 1.
    #[track_caller]
    pub fn install(&self, options: &str) {
        self.upgrade(&format!("--stack v1 --first-install {options}"), "--set tag=1 --wait");
    }

    /// `route`, `ingressroute`, an Ingress class, or `service` for the address of the Service `web`.
    pub fn ways(&self, names: &str) -> Vec<Way> {
        let way = |name| {
            if name == "service" { self.service("web") } else { Way::host(format!("{name}.{}.test", self.namespace)) }
        };
        names.split(' ').map(way).collect()
    }

    pub fn service(&self, name: &str) -> Way {
        let address =
            self.ok(&format!("kubectl get service {name} -o jsonpath='{{.spec.clusterIP}}:{{.spec.ports[0].port}}'"));
        Way { address: address.parse().unwrap(), ..Way::host(format!("service-{name}")) }
    }

    /// For each Deployment, how many of its pods are ready and are not being deleted.
    pub fn ready(&self) -> BTreeMap<String, u64> {
        let pods = |object: &Value| {
            (id(object).replace("Deployment/", ""), object["status"]["readyReplicas"].as_u64().unwrap_or(0))
        };
        self.live("deployments").0.iter().map(pods).collect()
    }

    /// Waits until each Deployment wants and has this many ready pods. One that is not there has none.
    #[track_caller]
    pub fn runs(&self, expected: &[(&str, u64)]) {
        wait_for(&format!("{expected:?} in {}", self.namespace), || {
            let live = self.live("deployments");
            let fits =
                |(name, pods): &(&str, u64)| match live.0.iter().find(|object| object["metadata"]["name"] == *name) {
                    Some(object) => {
                        object["spec"]["replicas"] == *pods
                            && object["status"]["readyReplicas"].as_u64().unwrap_or(0) == *pods
                    }
                    None => *pods == 0,
                };
            expected.iter().all(fits).then_some(())
        });
    }

    /// All objects of the kinds that the chart and stackstamp make.
    pub fn objects(&self) -> Vec<String> {
        let mut ids = self
            .live("deployments,services,configmaps,secrets,hpa,pdb,ingresses,cronjobs,httproutes,ingressroutes")
            .ids("");
        ids.retain(|id| {
            id != "ConfigMap/kube-root-ca.crt"
                && !id.starts_with("Secret/sh.helm.release")
                && !id.starts_with("Secret/stackstamp.revision")
        });
        ids
    }
}

impl Deref for App {
    type Target = Shell;

    fn deref(&self) -> &Shell {
        &self.shell
    }
}

impl Drop for App {
    /// The node has room for only so many pods.
    fn drop(&mut self) {
        if std::thread::panicking() {
            // The router's log names the pod of each failed request, and the events say when that pod was stopped.
            let evidence = self.run(
                "kubectl get deployments,hpa,pods,services -o wide; cat *.log || true; helm history web || true
                kubectl get events -o custom-columns=:.lastTimestamp,:.involvedObject.name,:.message | sort | tail -n 80
                grep -F -- $NS- /run/cluster/failed-requests.log | tail",
            );
            println!("{}", evidence.stdout);
        }
        self.run("kubectl delete namespace $NS --wait=false");
    }
}
