//! Rollouts that are killed, or that meet another. These take longest, and their name lets them start first.

use crate::app::App;
use crate::commands::{QUICK, at};
use crate::load::{Load, wait_for};
use crate::shell::Helm;

crate::with_both_helms!(plain_helm_works_after_a_kill);
crate::with_helm!(Three: a_killed_rollout_is_finished_or_undone; Four: plain_commands_that_failed_are_repaired_as_advised);

fn a_killed_rollout_is_finished_or_undone(helm: Helm) {
    kill_loop(helm, "", &["WORKLOAD", "running hook", "has 50%", "scaling"]);
}

/// Kills a rollout a random time after it has said each of `moments`, and follows the advice. The last version is bad.
fn kill_loop(helm: Helm, options: &str, moments: &[&str]) {
    let app = App::without_plugin(helm, "--set route=true,ingresses={nginx},migration=true");
    app.says(&app.rollout(&format!("--set tag=1 {options}")));
    let (ways, mut live) = (app.ways("route nginx"), 1);
    let load = Load::start(&ways, "1");
    let mut random = fastrand::Rng::with_seed(helm as u64 * 10 + moments.len() as u64);
    for (round, moment) in moments.iter().enumerate() {
        let (next, is_bad) = (live % 5 + 1, round == moments.len() - 1);
        let behaviour = if is_bad { "crashes" } else { "healthy" };
        let rollout =
            app.rollout(&format!("--set tag={next},greeting=round-{round},behaviour={behaviour} --steps 50 {options}"));
        // The process alone, or its whole group as when a CI job is cancelled.
        let (victim, delay) = (if random.bool() { "$pid" } else { "-$pid" }, random.u32(..2500));
        app.ok(&format!(
            "set -m; : >rollout.log; TMPDIR=$PWD {rollout} >rollout.log 2>&1 & pid=$!
            until grep -q '{moment}' rollout.log || ! kill -0 $pid; do sleep 0.05; done
            sleep {delay}e-3; kill -KILL -- {victim} || true"
        ));
        println!("round {round}, {delay} ms after {moment:?}:\n{}", app.dir.read("rollout.log"));
        let verb = match app.status()["phase"].as_str().unwrap() {
            "finishing" | "finished" => "promote",
            "running" if is_bad || random.bool() => "promote",
            _ => "rollback",
        };
        let is_promoted = verb == "promote" && !is_bad;
        let command = format!("env -C \"$(mktemp -d -p .)\" STACKSTAMP_TRAFFIC=current stackstamp {verb} web");
        app.exits(i32::from(verb == "promote" && is_bad), &command, "");
        live = if is_promoted { next } else { live };
        ways.iter().for_each(|way| way.reaches(&live.to_string()));
        assert_eq!([&app.status()["rollout"], &app.status()["status"]], ["finished", "deployed"]);
        app.assert_no_drift();
        load.answers();
    }
    app.uninstall();
}

#[test]
fn kills_with_kept_names_under_helm_3() {
    kill_with_kept_names(Helm::Three, false, 0..7);
}

#[test]
fn kills_with_kept_names_under_helm_4() {
    kill_with_kept_names(Helm::Four, false, 7..14);
}

#[test]
fn kills_with_manifests() {
    kill_with_kept_names(Helm::Three, true, 14..20);
}

/// Each round kills a rollout at a random moment, and ends it with `promote`, `rollback` or the plain tool.
fn kill_with_kept_names(helm: Helm, has_manifests: bool, rounds: std::ops::Range<u64>) {
    const MOMENTS: [&str; 7] = ["WORKLOAD", "scaling", "has 50%", "has 100%", "applying", "own pods", "to 0 pods"];
    let app = App::without_plugin(helm, "--set route=true,abrupt=true");
    let render = |tag: u64| format!("helm template web testdata/chart --no-hooks {} --set tag={tag}", app.values);
    let plain = |tag: u64| match has_manifests {
        true => app.ok(&format!("{} | kubectl apply -f -; kubectl rollout status deploy/web", render(tag))),
        false => app.ok(&format!("helm upgrade --install web testdata/chart {} --set tag={tag} --wait", app.values)),
    };
    plain(1);
    let (ways, mut live) = (app.ways("route"), 1);
    let mut load = Load::start(&ways, "1");
    for round in rounds {
        let (mut random, next) = (fastrand::Rng::with_seed(round), live % 5 + 1);
        let source = if has_manifests {
            format!("--manifests <({})", render(next))
        } else {
            format!("testdata/chart {} --set tag={next}", app.values)
        };
        let (moment, delay) = (MOMENTS[round as usize % MOMENTS.len()], random.u32(..1200));
        app.ok(&format!(
            "set -m; : >rollout.log; TMPDIR=$PWD stackstamp rollout web {source} {QUICK} --steps 50 >rollout.log 2>&1 & pid=$!
            until grep -q '{moment}' rollout.log || ! kill -0 $pid; do sleep 0.05; done
            sleep {delay}e-3; kill -KILL -- -$pid || true; while ls -d stackstamp-* 2>/dev/null; do sleep 0.1; done"
        ));
        println!("round {round}, {delay} ms after {moment:?}:\n{}", app.dir.read("rollout.log"));
        // The manifests are stored before the record, and a kill can come in between.
        let both = "kubectl get secret stackstamp.new.web stackstamp.rollout.web -o json >secrets && grep rollout.json secrets";
        let is_open = app.run(both).code == Some(0);
        match round % 3 {
            _ if !is_open => {}
            0 => drop(app.run("stackstamp promote web")),
            1 => drop(app.says("stackstamp rollback web")),
            // A rolling update of pods without a preStop hook loses requests by itself.
            _ => {
                load.answers();
                drop(load);
                plain(next % 5 + 1);
                // kubectl knows of no canary, and the next command takes that away.
                if has_manifests {
                    app.says("stackstamp rollback web");
                }
                load = Load::start(&ways, &(next % 5 + 1).to_string());
            }
        }
        wait_for("the canary to go", || {
            (app.pods("app").len() == 1 && app.live("services").0.len() == 1).then_some(())
        });
        live = app.ok("kubectl get deploy/web -o jsonpath={..image}").rsplit(':').next().unwrap().parse().unwrap();
        assert!(!is_open || round % 3 != 0 || moment == "WORKLOAD" || live == next, "promote has not finished it");
        ways[0].reaches(&live.to_string());
        assert_eq!(app.live("services").0[0]["spec"]["selector"], serde_json::json!({"app": "web"}));
        assert!(app.live("deployments").0[0]["spec"]["paused"].is_null());
        if !has_manifests {
            app.assert_no_drift();
        }
        load.answers();
    }
}

fn plain_helm_works_after_a_kill(helm: Helm) {
    let app = App::without_plugin(helm, "--set route=true,ingressRoute=true,ingresses={nginx}");
    let killed = |tag: u32| app.rollout(&format!("--set tag={tag} --steps 50 {}", at(50, "kill -KILL $PPID")));
    app.says(&app.rollout("--set tag=1"));
    let ways = app.ways("route ingressroute nginx");
    let load = Load::start(&ways, "1");
    app.fails(&killed(2));
    ways.iter().for_each(|way| way.has_share("2", 50.0));
    app.ok("helm rollback web");
    ways.iter().for_each(|way| way.reaches("1"));
    wait_for("the canary to go", || (app.live("ingresses").0.len() == 1).then_some(()));
    app.assert_no_drift();
    println!("{:?}", load.answers().keys());
    drop(load);
    app.fails(&killed(3));
    app.uninstall();
}

/// Helm's record says that the route has no weights any more, while the cluster's still has them.
fn plain_commands_that_failed_are_repaired_as_advised(helm: Helm) {
    let app = App::without_plugin(helm, "--set route=true");
    app.says(&app.rollout("--set tag=1"));
    let ways = app.ways("route");
    let load = Load::start(&ways, "1");
    app.says(&app.rollout("--set tag=2 --stop-at 50"));
    app.ok("kubectl create role reader --verb get,list --resource '*.*'
        kubectl create role recorder --verb '*' --resource secrets
        for role in reader recorder; do kubectl create rolebinding $role --role $role --user $NS; done");
    wait_for("the roles", || (app.run("kubectl auth can-i create secrets --as $NS").code == Some(0)).then_some(()));
    let repair = |command: &str| {
        app.fails(&format!("{command} --no-hooks --kube-as-user $NS"));
        app.says(app.exits(0, "stackstamp status web", "is failed").split('`').nth(1).unwrap());
        ways[0].reaches("1");
        app.assert_no_drift();
    };
    repair("helm rollback web 1");
    repair("helm upgrade web testdata/chart --set tag=3");
    app.says(&app.rollout("--set tag=2"));
    repair("helm rollback web 1");
    load.answers();
}

#[test]
fn of_two_rollouts_at_once_one_proceeds() {
    let app = App::without_plugin(Helm::Four, "--set route=true");
    app.says(&app.rollout("--set tag=1"));
    let ways = app.ways("route");
    let (load, rollout) = (Load::start(&ways, "1"), app.rollout("--set tag=2 --stop-at 30"));
    let both = format!(
        "{rollout} 2>a.log & {rollout} --set greeting=other 2>b.log && b=0 || b=$?; wait $! && a=0 || a=$?; echo $((a + b))"
    );
    assert_eq!(app.ok(&both), "2\n");
    app.exits(0, "stackstamp status web", "has 30% of the traffic");
    ways[0].has_share("2", 30.0);
    app.exits(2, &app.rollout("--set tag=3"), "is unfinished");
    app.says(&app.rollout("--set tag=3 --replace"));
    ways[0].reaches("3");
    load.saw(&["1", "2", "3"]);
}
