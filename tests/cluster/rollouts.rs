//! `rollout`, `promote`, `rollback` and `status`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::app::App;
use crate::load::Load;
use crate::shell::Helm;

crate::with_both_helms!(a_canary_follows_its_steps_by_routes);
crate::with_helm!(Three: a_bad_version_is_rolled_back; Four: no_step_leaves_too_few_pods);

const CANARY: &str = "--set tag=2,greeting=hi --steps 10,50";

fn a_canary_follows_its_steps_by_routes(helm: Helm) {
    let app = App::without_plugin(helm, "--set route=true,ingresses={nginx},migration=true,randomSecret=true");
    app.says(&app.rollout("--set tag=1"));
    let ways = app.ways("route nginx");
    let load = Load::start(&ways, "1");
    let said = app.held(&app.rollout(CANARY), |weight| match weight {
        0 => load.saw(&["1"]),
        100 => ways.iter().for_each(|way| way.reaches("2")),
        _ => ways.iter().for_each(|way| way.has_share("2", weight.into())),
    });
    load.saw(&["1", "2"]);
    assert!(
        ["canary through", "HTTPRoute/web", "Ingress/web-nginx"].iter().all(|words| said.contains(words))
            && !app.ok("helm get all web").contains("ROLLOUT_WEIGHT")
    );
    assert_eq!(app.ok("for job in $(kubectl get jobs -o name); do kubectl logs $job; done"), "1 hello\n2 hi\n");
    app.assert_no_drift();

    // The same again changes nothing, although the chart makes up a new Secret each time.
    let history = app.ok("helm history web");
    app.says(&app.rollout("--set tag=2,greeting=hi"));
    assert_eq!(app.ok("helm history web"), history);
    assert_eq!(app.status()["revision"], 2, "a rollout is one revision");

    let values =
        |flags: &str| serde_json::from_str::<Value>(&app.ok(&format!("helm get values web -o json {flags}"))).unwrap();
    assert_eq!(
        values(""),
        json!({"route": true, "ingresses": ["nginx"], "migration": true, "randomSecret": true, "tag": 2, "greeting": "hi"})
    );
    assert_eq!([&values("--all")["port"], &values("--all")["tag"]], [80, 2]);
    assert!(app.ok("helm get notes web").contains("web 2 says hi."));
    assert!(app.ok("helm test web").contains("Succeeded"));
    app.says("stackstamp rollout web testdata/chart --pause 0s --drain 2s --set tag=3 -- --reuse-values");
    ways.iter().for_each(|way| way.reaches("3"));
    load.saw(&["2", "3"]);
    assert_eq!(values("")["greeting"], "hi");

    app.ok("helm rollback web --no-hooks");
    ways.iter().for_each(|way| way.reaches("2"));
    load.saw(&["2", "3"]);
    app.uninstall();
}

#[test]
fn a_canary_follows_its_steps_by_pods() {
    let app = App::without_plugin(Helm::Three, "--set ingresses={traefik},replicas=4,hpa=false");
    app.says(&app.rollout("--set tag=1"));
    let ways = app.ways("traefik service");
    let load = Load::start(&ways, "1");
    let said = app.held(&app.rollout(CANARY), |weight| match weight {
        0 => load.saw(&["1"]),
        100 => ways.iter().for_each(|way| way.reaches("2")),
        _ => ways.iter().for_each(|way| way.has_share("2", if weight == 10 { 20.0 } else { 50.0 })),
    });
    load.saw(&["1", "2"]);
    assert!(said.contains("20% (1 new pod beside 4)"));
    app.assert_no_drift();
}

fn a_bad_version_is_rolled_back(helm: Helm) {
    let app = App::without_plugin(helm, "--set ingresses={nginx}");
    app.says(&app.rollout("--set tag=1"));
    let manifest_and_values = || (app.manifest(), app.ok("helm get values web --all"));
    let (load, before) = (Load::start(&app.ways("nginx"), "1"), manifest_and_values());
    let check = "--check '[ $ROLLOUT_WEIGHT = 0 ] || ! for _ in $(seq 100); do busybox wget -qO- --header \"Host: nginx.$NS.test\" 127.0.0.1; done | grep -q wrong'";
    for (options, cause, answers) in [
        ("--set tag=2,behaviour=crashes --timeout 1h", "exit code 3: cannot reach the database", &["1"][..]),
        ("--set tag=404 --timeout 1h", "ErrImageNeverPull", &["1"]),
        ("--set tag=2,behaviour=hangs --timeout 8s", "after 8s", &["1"]),
        (
            &format!("--set tag=2,behaviour=wrong,greeting=hi --pause 3s {check}"),
            "the check failed at 20%",
            &["1", "wrong"],
        ),
    ] {
        let run = app.run(&app.rollout(&format!("--steps 20,50 {options}")));
        println!("{}", run.stderr);
        assert!(run.code == Some(1) && run.stdout.is_empty() && run.stderr.contains(cause), "{options}: {run:?}");
        load.saw(answers);
        assert!(manifest_and_values() == before, "{options}");
        app.assert_no_drift();
    }
    load.saw(&["1"]);
}

fn no_step_leaves_too_few_pods(helm: Helm) {
    let app = App::without_plugin(helm, "--set route=true,replicas=2");
    app.ok(&format!(
        "helm install web testdata/chart {} --set tag=1 && kubectl scale deployment web --replicas 6",
        app.values
    ));
    app.runs(&[("web", 6)]);
    let load = Load::start(&app.ways("route"), "1");
    // For each Service that the route names: its weight, and its ready pods. The route is read first and last.
    // EndpointSlices would not do, since they can be a second behind the pods.
    let look = || {
        let route = || app.live("httproutes").0[0]["spec"]["rules"][0]["backendRefs"].clone();
        let (backends, live) = (route(), app.live("services,pods"));
        let ready = |name: &Value| {
            let service = live.0.iter().find(|one| one["kind"] == "Service" && one["metadata"]["name"] == *name);
            let selector = service.and_then(|service| service["spec"]["selector"].as_object());
            let is_selected = |pod: &&Value| {
                selector.is_some_and(|all| all.iter().all(|(key, value)| pod["metadata"]["labels"][key] == *value))
            };
            let is_ready = |pod: &&Value| {
                pod["status"]["containerStatuses"][0]["ready"] == true && pod["metadata"]["deletionTimestamp"].is_null()
            };
            live.0.iter().filter(is_selected).filter(is_ready).count()
        };
        let backends = if backends == route() { backends.as_array().unwrap().clone() } else { Vec::new() };
        let percent =
            |backend: &Value| if backends.len() == 1 { 100 } else { backend["weight"].as_u64().unwrap() as usize };
        backends.iter().map(|backend| (percent(backend), ready(&backend["name"]))).collect::<Vec<_>>()
    };
    let route = &app.ways("route")[0];
    let samples = app.sample(look, || {
        for (command, answer) in [
            (app.rollout("--set tag=2 --stack v2"), "2"),
            (app.rollout("--set tag=3 --stack v3 --steps 10,50 --pause 3s"), "3"),
            ("stackstamp rollback web".into(), "2"),
        ] {
            app.says(&command);
            route.reaches(answer);
            app.assert_no_drift();
        }
    });
    load.saw(&["1", "2", "3"]);
    let fewest = samples.concat().into_iter().fold(BTreeMap::new(), |mut fewest, (percent, ready)| {
        fewest.entry(percent).and_modify(|known: &mut usize| *known = ready.min(*known)).or_insert(ready);
        fewest
    });
    println!("the fewest ready pods at each percentage: {fewest:?}");
    assert!(fewest.len() >= 4 && fewest.iter().all(|(percent, ready)| ready * 100 >= percent * 6), "{fewest:?}");
}

#[test]
fn workers_and_cron_jobs_follow() {
    let app = App::without_plugin(Helm::Four, "--set ingresses={nginx},worker=true,cronJob=true,randomSecret=true");
    app.says(&app.rollout("--set tag=1 --stack v1"));
    let load = Load::start(&app.ways("nginx"), "1");
    let cron_job = || app.ok("kubectl get cronjob report -o jsonpath='{..image} {..secretRef.name}'");
    app.says(&app.rollout("--set tag=2 --stack v2 --stop-at 50"));
    app.runs(&[("worker-v1", 1), ("worker-v2", 0)]);
    assert_eq!(cron_job(), "test.local/busybox:1 web-v1");
    let workers = || {
        let live = app.live("deployments");
        let (old, new) = (live.get("Deployment/worker-v1"), live.get("Deployment/worker-v2"));
        old["spec"]["replicas"] == 1 || new["status"]["readyReplicas"] == 1
    };
    assert!(!app.sample(workers, || drop(app.says("stackstamp promote web"))).contains(&false));
    app.runs(&[("worker-v1", 0), ("worker-v2", 1), ("web-v1", 1)]);
    assert_eq!(cron_job(), "test.local/busybox:2 web-v2");
    load.saw(&["1", "2"]);
}

#[test]
fn each_workload_gets_the_share_that_list_prints() {
    let app = App::shop(Helm::Three, "--set frontend.replicas=2,api.replicas=3");
    let upgrade = |options: &str, tag: u32| {
        app.ok(&format!(
            "helm upgrade --install web testdata/shop {} --set tag={tag} --wait --post-renderer stackstamp \
                --post-renderer-args \"--release $NS/web --split-by auto {options}\"",
            app.values
        ))
    };
    upgrade("--stack v1 --first-install", 1);
    let way = &app.ways("route")[0];
    let load = Load::start(std::slice::from_ref(way), "1 1");
    upgrade("--stack v2 --scale v2=10%", 2);
    for weight in [10, 50, 60] {
        upgrade(&format!("--scale v2={weight}%"), 2);
        upgrade(&format!("--traffic v2={weight}%"), 2);
        let list: Value = serde_json::from_str(&app.ok("helm get manifest web | stackstamp list -o json")).unwrap();
        let shares =
            list["components"].as_array().unwrap().iter().flat_map(|group| group["shares"].as_array().unwrap());
        let printed = |name: &str| shares.clone().find(|one| one["name"] == name).unwrap()["traffic"].as_f64().unwrap();
        let manifest = app.manifest();
        let size = |name| (name, manifest.get(&format!("Deployment/{name}"))["spec"]["replicas"].as_u64().unwrap());
        app.runs(&["api-v1", "api-v2"].map(size));
        way.has_share_of("the new frontend", |answer| answer.starts_with('2'), printed("frontend-v2"));
        way.has_share_of("the new API", |answer| answer.ends_with('2'), printed("api-v2"));
    }
    load.saw(&["1 1", "1 2", "2 1", "2 2"]);
}

#[test]
fn mistakes_change_nothing() {
    let app = App::without_plugin(Helm::Four, "--set ingresses={nginx}");
    app.says(&app.rollout("--set tag=1"));
    let history = app.ok("helm history web");
    for (command, cause) in [
        (format!("HELM_BIN=missing {}", app.rollout("")), "cannot run missing"),
        ("stackstamp rollout web ./missing".into(), "Helm refuses"),
        ("stackstamp rollout Web! testdata/chart".into(), "no release name"),
        (app.rollout("-n missing"), "not found"),
        (app.rollout("-- --kube-apiserver https://127.0.0.1:1"), "cannot be reached"),
        (app.rollout("-- -nother"), "-n cannot be used"),
        (
            format!("printf '#!/bin/sh\\necho v3.12.3' >old; chmod +x old; HELM_BIN=./old {}", app.rollout("")),
            "3.13.0 or newer",
        ),
        (app.rollout("--keep-names --idle-replicas 1"), "--idle-replicas cannot be used"),
        (app.rollout("--keep-names --keep-stacks 2"), "--keep-stacks cannot be used"),
        (app.rollout("--isolate --only-changed"), "--only-changed cannot be used"),
        (app.rollout("--errors 'requests{code=5'"), "--errors"),
        (
            app.rollout("--set tag=2 --errors 'requests{code=\"500\"}'"),
            "no annotation, monitor or port says where they are",
        ),
        (app.rollout("--set tag=2 --errors 'requests{code=\"500\"}' --metrics admin"), "names the port admin"),
        ("stackstamp rollout other --manifests <(helm get manifest web)".into(), "belongs to the Helm release web"),
        (app.rollout("--set tag=2,broken=true"), "the API server would refuse"),
        (app.rollout("--steps 50,10"), "larger than the one before"),
        (app.rollout("--shared Deployment"), "nothing to roll out"),
        (app.rollout("--set tag=2,port=81,targetPort=9090,service=front --steps 10"), "cannot be split"),
        (app.rollout("--set tag=2 -- --atomic"), "--atomic cannot be used"),
        (app.rollout("--set 'container=not-so-secret-either'"), "Helm refuses"),
        ("stackstamp promote missing".into(), "is not found"),
        ("stackstamp status web -n default".into(), "is not found"),
        ("stackstamp rollback web".into(), "--to previous"),
    ] {
        let run = app.run(&command);
        assert!(
            run.code == Some(2)
                && run.stdout.is_empty()
                && run.stderr.contains(cause)
                && !run.stderr.contains("so-secret"),
            "{command}: {run:?}"
        );
    }
    let plan = app.says(&app.rollout("--set tag=2 --steps 10 --dry-run"));
    assert!(plan.contains("busybox:1 -> test.local/busybox:2") && plan.contains("judge at 10%"), "{plan}");
    assert_eq!(app.ok("helm history web"), history);
}
