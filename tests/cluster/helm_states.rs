//! Each way in which Helm can fail is left by following the message.

use crate::app::App;
use crate::load::Load;
use crate::shell::Helm;

crate::with_helm!(Three: a_failed_rollback; Four: a_failed_upgrade, a_first_install_that_timed_out);

/// The options that the help of a refusal tells the user to add.
fn advice(message: &str) -> &str {
    let (_, advice) = message.split_once("help: add ").unwrap_or_else(|| panic!("{message}"));
    advice.split(", or").next().unwrap()
}

fn pods_of_v1(app: &App) -> String {
    app.ok("kubectl get pods -l component.deis.io/stack-version=v1 -o name")
}

fn uninstall_leaves_nothing(app: &App) {
    app.ok("helm uninstall web");
    assert_eq!(app.objects(), [""; 0]);
}

fn a_failed_upgrade(helm: Helm) {
    let app = App::new(helm, "--set ingresses={traefik}");
    app.install("");
    let (load, pods) = (Load::start(&app.ways("traefik service"), "1"), pods_of_v1(&app));
    app.fails(
        &app.command("--stack v2", "--set tag=2,behaviour=crashes,service=front,cronJob=true --wait --timeout 5s"),
    );
    let message = app.fails(&app.command("--stack v3", "--set tag=3"));
    assert!(app.fails(&app.command("--traffic v1 --drop-stack v2", "")).contains("comes from a failed revision"));
    app.upgrade(&format!("{} --strict", advice(&message)), "");
    assert!(app.ok("helm get manifest web | stackstamp list").contains("Deployment/web-v2"));
    load.saw(&["1"]);
    assert_eq!(pods_of_v1(&app), pods);
    uninstall_leaves_nothing(&app);
}

fn a_failed_rollback(helm: Helm) {
    let app = App::new(helm, "--set ingresses={traefik}");
    app.install("");
    app.upgrade("--stack v2", "--set tag=2,behaviour=crashes");
    app.upgrade("--drop-stack v2", "");
    let (load, pods) = (Load::start(&app.ways("traefik service"), "1"), pods_of_v1(&app));
    app.fails("helm rollback web 2 --wait --timeout 5s");
    let options = "--stack v3 --first-install";
    let run = app.run(&app.command(options, "--set tag=3"));
    if run.code != Some(0) {
        app.upgrade(&format!("{options} {}", advice(&run.stderr)), "--set tag=3");
    }
    app.runs(&[("web-v1", 1), ("web-v3", 1)]);
    load.saw(&["1"]);
    assert_eq!(pods_of_v1(&app), pods);
    uninstall_leaves_nothing(&app);
}

fn a_first_install_that_timed_out(helm: Helm) {
    let app = App::new(helm, "--set ingresses={traefik}");
    app.fails(&app.command("--stack v1 --first-install", "--set tag=1,components.api=missing --wait --timeout 5s"));
    let (load, pods) = (Load::start(&app.ways("traefik service"), "1"), pods_of_v1(&app));
    app.upgrade("--stack v2 --first-install", "--set tag=2,components.api=2");
    app.runs(&[("web-v1", 1), ("web-v2", 1), ("api-v2", 1)]);
    load.saw(&["1"]);
    assert_eq!(pods_of_v1(&app), pods);
    uninstall_leaves_nothing(&app);
}
