//! Adding a stack changes nothing for the requests of the live one.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::app::App;
use crate::load::{Load, wait_for};
use crate::shell::Helm;

crate::with_helm!(Three: a_new_stack_gets_no_request_until_the_switch; Four: a_running_release_moves_to_stacks_at_full_size);

fn a_new_stack_gets_no_request_until_the_switch(helm: Helm) {
    let app = App::new(helm, "--set route=true,ingresses={traefik}");
    app.install("");
    let ways = app.ways("route traefik service");
    let (route, ingress) = (&ways[0], &ways[1]);
    let add = |load: &Load, stack: &str, values: &str| {
        app.upgrade(&format!("--stack {stack} --keep-stacks 1 --strict"), &format!("--set tag=2,{values}"));
        match values {
            "behaviour=crashes" => {
                wait_for("a crash", || app.ok("kubectl get pods").contains("CrashLoopBackOff").then_some(()))
            }
            _ => app.runs(&[(&format!("web-{stack}"), 1)]),
        }
        load.saw(&["1"]);
    };
    let switch = |stack: &str, answer: &str| {
        app.upgrade(&format!("--traffic {stack}"), "");
        ways[..2].iter().for_each(|way| way.reaches(answer));
    };

    let load = Load::start(&ways, "1");
    add(&load, "crashing", "behaviour=crashes");
    for (stack, values) in
        [("healthy", "greeting=hi"), ("other-target", "targetPort=9090"), ("renamed", "service=front")]
    {
        add(&load, stack, values);
        switch(stack, "2");
        app.service(if stack == "renamed" { "front" } else { "web" }).reaches("2");
        switch("v1", "1");
        ways[2].reaches("1");
        load.saw(&["1", "2"]);
    }
    add(&load, "no-route", "route=false");
    add(&load, "other-port", "port=81,targetPort=9091");
    drop(load);

    // Those who use the old port of the Service, or a route that is dropped, are meant to fail after these switches.
    switch("other-port", "2");
    assert_eq!(app.service("web").address.port(), 81);
    app.service("web").reaches("2");
    switch("v1", "1");
    ways[2].reaches("1");
    app.upgrade("--stack no-route --keep-stacks 1", "--set tag=2,route=false --wait");
    app.upgrade("--traffic no-route", "");
    ingress.reaches("2");
    route.leads_nowhere();
    switch("v1", "1");
}

fn a_running_release_moves_to_stacks_at_full_size(helm: Helm) {
    let app = App::new(helm, "--set ingresses={traefik},replicas=3,randomSecret=true");
    app.ok(&format!("helm install web testdata/chart {} --set tag=1", app.values));
    app.runs(&[("web", 3)]);
    let ready = "kubectl get endpointslices -l kubernetes.io/service-name=web -o jsonpath='{..conditions.ready}'";
    let ready = || app.ok(&format!("sleep 0.2; {ready}")).matches("true").count();
    wait_for("three endpoints", || (ready() == 3).then_some(()));
    let (load, is_done) = (Load::start(&app.ways("traefik service"), "1"), AtomicBool::new(false));
    let fewest = thread::scope(|scope| {
        let endpoints = scope.spawn(|| {
            let samples = (0..2000).take_while(|_| !is_done.load(Ordering::Relaxed));
            samples.map(|_| ready()).min()
        });
        let story = scope.spawn(|| {
            app.upgrade("--stack v2", "--set tag=2");
            app.upgrade("--stack v3", "--set tag=3");
            app.runs(&[("web", 3), ("web-v2", 3), ("web-v3", 3)]);
            assert_eq!(app.live("hpa").ids(""), ["HorizontalPodAutoscaler/web-v2", "HorizontalPodAutoscaler/web-v3"]);
            let expected_pods = || app.ok("kubectl get pdb -o jsonpath='{..status.expectedPods}'");
            wait_for("each pod under one PodDisruptionBudget", || (expected_pods() == "3 3 3").then_some(()));
            for (stack, answer) in [("v3", "3"), ("v2", "2")] {
                app.upgrade(&format!("--traffic {stack}"), "");
                app.ways("traefik service").iter().for_each(|way| way.reaches(answer));
            }
        });
        let outcome = story.join();
        is_done.store(true, Ordering::Relaxed);
        outcome.map(|()| endpoints.join().unwrap()).unwrap()
    });
    load.saw(&["1", "2", "3"]);
    assert_eq!(fewest, Some(3));
    let left = app.live("deployments,hpa,pdb").ids("");
    assert!(left.len() == 6 && left.iter().all(|id| id.ends_with("-v2") || id.ends_with("-v3")), "{left:?}");
}
