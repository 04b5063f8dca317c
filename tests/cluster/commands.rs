//! Running the rollout commands on an [`App`], and looking at what they leave.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use serde_json::Value;

use crate::app::App;
use crate::common::Manifests;
use crate::load::wait_for;

/// The Secret that holds a rollout's record.
pub const RECORD: &str = "Secret/stackstamp.rollout.web";

/// The options for a rollout that takes no longer than it must.
pub const QUICK: &str = "--pause 0s --drain 2s";

/// A check that fails from 50% on.
pub const FAILS_AT_50: &str = "--steps 50 --check '[ $ROLLOUT_WEIGHT = 0 ]'";

/// A check that runs `script` at this percentage. There `$PPID` is stackstamp.
pub fn at(weight: u32, script: &str) -> String {
    format!("--check '[ $ROLLOUT_WEIGHT != {weight} ] || {{ {script}; }}'")
}

impl App {
    /// A quick rollout, with stacks unless the options say `--keep-names`.
    pub fn rollout(&self, options: &str) -> String {
        format!("stackstamp rollout web {} --stack hash {QUICK} {} {options}", self.chart, self.values)
    }

    /// Runs a command that has to succeed, and returns all that it says.
    #[track_caller]
    pub fn says(&self, command: &str) -> String {
        self.exits(0, command, "")
    }

    /// Runs a command that has to end with this `code` and to say `words`. Returns all that it says.
    #[track_caller]
    pub fn exits(&self, code: i32, command: &str, words: &str) -> String {
        let run = self.run(&format!("exec 2>&1; export TMPDIR=$(mktemp -d -p $PWD); {command}"));
        println!("$ {command}\n{}", run.stdout);
        assert!(
            run.code == Some(code) && run.stdout.contains(words),
            "expected {code} and {words:?}, got {:?}",
            run.code
        );
        wait_for("temporary files to go", || self.ok("find tmp.* -name 'stackstamp-*'").is_empty().then_some(()));
        run.stdout
    }

    /// Runs a rollout that has to succeed, and holds it at each check while `at_step` looks.
    pub fn held(&self, rollout: &str, mut at_step: impl FnMut(u32)) -> String {
        let check = "echo $ROLLOUT_WEIGHT >next; mv next at; while [ -e at ]; do sleep 0.1; done";
        thread::scope(|scope| {
            let rollout = scope.spawn(|| self.says(&rollout.replacen(" web ", &format!(" web --check '{check}' "), 1)));
            loop {
                wait_for("the check", || (self.dir.path("at").exists() || rollout.is_finished()).then_some(()));
                if rollout.is_finished() {
                    return rollout.join().unwrap();
                }
                at_step(self.dir.read("at").trim().parse().unwrap());
                self.ok("rm at");
            }
        })
    }

    pub fn status(&self) -> Value {
        serde_json::from_str(&self.ok("stackstamp status web -o json")).unwrap()
    }

    pub fn manifest(&self) -> Manifests {
        Manifests::parse(&self.ok("helm get manifest web"))
    }

    /// The names of the running pods that a label selector picks.
    pub fn pods(&self, selector: &str) -> Vec<String> {
        let mut pods = self.live(&format!("pods -l '{selector}' --field-selector status.phase=Running"));
        pods.0.retain(|pod| pod["metadata"]["deletionTimestamp"].is_null());
        pods.ids("")
    }

    /// Asserts that the cluster has what the manifest has and the record, and nothing else.
    #[track_caller]
    pub fn assert_no_drift(&self) {
        self.ok("stackstamp drift <(helm get manifest web) <(helm get manifest web | kubectl get -f - --ignore-not-found -o yaml)");
        let (mut present, mut held) = (self.objects(), self.manifest().ids(""));
        present.retain(|id| id != RECORD);
        let unlisted = ["ServiceAccount/", "Job/", "GRPCRoute/", "VirtualService/", "Middleware/"];
        held.retain(|id| !unlisted.iter().any(|kind| id.starts_with(kind)));
        assert_eq!(present, held);
    }

    /// Uninstalls the release, and waits for the garbage collector to leave nothing.
    #[track_caller]
    pub fn uninstall(&self) {
        self.ok("helm uninstall web");
        wait_for("all objects to go", || self.objects().is_empty().then_some(()));
    }

    /// What `look` finds, again and again, while `work` is done.
    pub fn sample<T: Send>(&self, look: impl Fn() -> T + Sync, work: impl FnOnce() + Send) -> Vec<T> {
        let is_done = AtomicBool::new(false);
        thread::scope(|scope| {
            let looks = (0..3000).take_while(|_| !is_done.load(Ordering::Relaxed));
            let samples = scope.spawn(|| {
                looks.inspect(|_| thread::sleep(std::time::Duration::from_millis(300))).map(|_| look()).collect()
            });
            let outcome = scope.spawn(work).join();
            is_done.store(true, Ordering::Relaxed);
            outcome.map(|()| samples.join().unwrap()).unwrap()
        })
    }
}
