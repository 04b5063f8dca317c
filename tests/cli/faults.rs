//! Charts that are easy to get wrong: data stores, webhooks, unusual routes, and previews of what is protected.

use crate::common::{Manifests, STACK, annotation};
use crate::fixtures::{hpa_and_pdb, ingress, object, server, service, workload};
use crate::run;
use crate::side_by_side::{Release, reached};

/// The release with the stacks v1 and v2 of `chart`, and the messages of adding v2 with these options.
fn two_stacks(chart: &str, options: &str) -> (Release, String) {
    let release = Release::install("--stack v1", &chart.replace("TAG", "1"));
    let run = release.attempt(&format!("--stack v2 {options}"), &chart.replace("TAG", "2"));
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    (release, run.stderr)
}

fn web(class: &str) -> String {
    server("web", 4) + &ingress("web", class, "web")
}

#[test]
fn a_data_store_that_is_versioned_is_warned_of_and_never_split() {
    let by_image = server("db", 1).replace("db:TAG", "postgres:18");
    let by_port = server("db", 1)
        .replace("containers: [{", "containers: [{ports: [{containerPort: 6379}], ")
        .replace("port: 80", "port: 6379");
    for store in [by_image, by_port] {
        let chart = server("web", 2) + &store;
        let release = Release::install("--stack v1 --versioned Deployment/db", &chart.replace("TAG", "1"));
        let said = release.attempt("--stack v2 --versioned Deployment/db", &chart.replace("TAG", "2")).stderr;
        assert!(said.contains("[stateful-in-stack]"), "{said}");
        let split = release.step("--traffic v2=50% --split-by auto", "");
        assert_eq!((reached(&split, "db"), reached(&split, "web").len()), (vec!["Deployment/db-v1".into()], 2));
    }
}

/// A server at `tag`, and a Redis with a ConfigMap, an HPA and a PodDisruptionBudget.
fn with_redis(tag: u32, image: &str) -> String {
    let redis = workload("Deployment/db", "", "volumes: [{name: c, configMap: {name: db}}],").replace("image:1", image);
    let config = object("v1", "ConfigMap/db", "data: {a: b}");
    server("web", 2).replace("TAG", &tag.to_string()) + &redis + &config + &service("db") + &hpa_and_pdb("db")
}

#[test]
fn a_data_store_is_shared_and_moves_no_hash() {
    let chart = with_redis(1, "redis:8");
    let workloads = |options: &str| run(options, &chart).manifests().ids("Deployment");
    let [store, web] = workloads("--stack hash").try_into().unwrap();
    assert_eq!((store.as_str(), &web), ("Deployment/db", &workloads("--stack hash --versioned Deployment/db")[1]));
    assert_eq!(workloads("--stack static")[0], "Deployment/db-static");
    let output = run("--stack hash", &chart).ok();
    assert_eq!(run("--stack hash", &output).ok(), output);
}

#[test]
fn a_data_store_that_runs_in_a_stack_stays_through_every_later_release() {
    let release = Release::install("--stack v1 --versioned Deployment/db", &with_redis(1, "redis:8"));
    let mut templates = Vec::new();
    for (tag, image) in [(2, "redis:8"), (3, "redis:8"), (4, "redis:9"), (5, "redis:9"), (6, "redis:9")] {
        release.step(&format!("--stack v{tag}"), &with_redis(tag, image));
        let output = release.step(&format!("--traffic v{tag}"), "");
        assert_eq!(reached(&output, "db"), ["Deployment/db-v1"]);
        assert_eq!(["HorizontalPodAutoscaler", "PodDisruptionBudget"].map(|kind| output.ids(kind).len()), [1, 1]);
        let template = output.get("Deployment/db-v1")["spec"]["template"].clone();
        assert_eq!(template["spec"]["containers"][0]["image"], image);
        output.get(&format!("ConfigMap/{}", template["spec"]["volumes"][0]["configMap"]["name"].as_str().unwrap()));
        templates.push(template);
    }
    templates.dedup();
    assert_eq!(templates.len(), 2, "only the new image restarts it");
}

#[test]
fn only_what_holds_no_data_is_advised_to_follow_the_traffic() {
    let database = workload("StatefulSet/db", "serviceName: db,", "").replace("image:1", "postgres:TAG");
    let job = "spec: {jobTargetRef: {template: {spec: {containers: [{name: c, image: 'job:TAG'}]}}}}";
    for (shared, is_advised) in [(database, false), (object("keda.sh/v1alpha1", "ScaledJob/job", job), true)] {
        let (_, said) = two_stacks(&(server("web", 2) + &shared), "");
        assert!(
            said.contains("[shared-workload-changes]") && said.contains("--follow-traffic") == is_advised,
            "{said}"
        );
    }
}

#[test]
fn a_webhook_that_trusts_one_stack_is_not_split() {
    let hooks = "webhooks: [{name: a.test, clientConfig: {caBundle: caTAG, service: {name: web, namespace: default}}}]";
    let webhook = object("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration/web", hooks);
    let (release, _) = two_stacks(&(server("web", 2) + &webhook), "");
    for way in ["routes", "auto", "pods"] {
        let refusal = release.attempt(&format!("--traffic v2=10% --split-by {way}"), "").refused();
        assert!(refusal.contains("CA of one stack") && !refusal.contains("--split-by"), "{refusal}");
    }
}

#[test]
fn an_ingress_without_a_class_is_split_as_advised() {
    let (release, _) = two_stacks(&web(""), "");
    assert!(release.attempt("--traffic v2=10%", "").refused().contains("--canary-ingress default"));
    let split = release.step("--traffic v2=10% --canary-ingress default", "");
    assert_eq!(split.answers("Ingress  web.test/"), "90% web:1 at 80, 10% web:2 at 80");
}

#[test]
fn a_path_that_has_a_canary_gets_no_second_one() {
    let own = ingress("web, annotations: {nginx.ingress.kubernetes.io/canary: 'true'}", "nginx", "beta");
    let (release, _) = two_stacks(&(web("nginx") + &own.replace("{name: web,", "{name: beta,")), "");
    assert!(release.attempt("--traffic v2=20%", "").refused().contains("have a canary already"));
    assert_eq!(reached(&release.step("--traffic v2=20% --split-by auto", ""), "web").len(), 2);
}

#[test]
fn a_canary_and_a_preview_name_different_services() {
    let (release, _) = two_stacks(&web("nginx"), "--preview-domain preview.test");
    let split = release.step("--traffic v2=10%", "");
    let backends = split.0.iter().filter_map(|one| one.pointer("/spec/rules/0/http/paths/0/backend/service/name"));
    let mut backends: Vec<String> = backends.map(ToString::to_string).collect();
    backends.sort();
    backends.dedup();
    assert_eq!((backends.len(), split.ids("Ingress").len()), (4, 4));
}

#[test]
fn a_way_past_the_weights_is_warned_of() {
    let mirror = object("traefik.io/v1alpha1", "TraefikService/mirror", "spec: {mirroring: {name: web, port: 80}}");
    let (release, _) = two_stacks(&(web("nginx") + &mirror), "");
    assert!(release.attempt("--traffic v2=10% --strict", "").refused().contains("[bypasses-split]"));
}

#[test]
fn a_render_that_starts_to_name_its_namespace_is_split() {
    let release = Release::install("--stack v1", &web("nginx").replace("TAG", "1"));
    release.step(
        "--stack v2",
        &web("nginx").replace("TAG", "2").replace("\nmetadata: {", "\nmetadata: {namespace: shop, "),
    );
    assert_eq!(
        release.step("--traffic v2=10%", "").answers("Ingress nginx web.test/"),
        "90% web:1 at 80, 10% web:2 at 80"
    );
}

#[test]
fn a_preview_opens_nothing_that_is_protected() {
    let with = |name: &str, class: &str, annotation: &str| {
        ingress(&format!("{name}, annotations: {{{annotation}}}"), class, "web")
    };
    for ingresses in [
        with("web", "alb", "alb.ingress.kubernetes.io/auth-type: oidc"),
        with("web", "traefik", "traefik.ingress.kubernetes.io/router.tls.options: clients"),
        ingress("web", "nginx", "web")
            + &with("admin", "nginx", "nginx.ingress.kubernetes.io/auth-url: 'https://login.test'"),
    ] {
        let (release, said) = two_stacks(&(server("web", 1) + &ingresses), "--preview-domain preview.test");
        let output = Manifests::parse(&release.text());
        let mut previews = output.0.iter().filter(|one| one["spec"]["rules"].to_string().contains("preview.test"));
        assert!(said.contains("[preview-skipped]"), "{said}");
        assert!(previews.all(|preview| annotation(preview, "nginx.ingress.kubernetes.io/auth-url").is_some()));
    }
}

#[test]
fn a_stack_without_traffic_blocks_no_drain() {
    let budget =
        object("policy/v1", "PodDisruptionBudget/web", "spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}");
    let (release, _) = two_stacks(&(server("web", 4) + &budget), "");
    release.step("--traffic v2", "");
    let output = release.step("--scale v1=1", "");
    let least = |stack: &str| output.get(&format!("PodDisruptionBudget/web-{stack}"))["spec"]["minAvailable"].as_u64();
    assert_eq!([least("v1").unwrap_or(0), least("v2").unwrap_or(0)], [0, 1]);
}

#[test]
fn pods_that_run_only_for_the_minimum_are_no_load() {
    let spec = "spec: {scaleTargetRef: {kind: Deployment, name: web}, minReplicas: 15, maxReplicas: 60}";
    let chart =
        web("nginx").replace("replicas: 4,", "") + &object("autoscaling/v2", "HorizontalPodAutoscaler/web", spec);
    let (release, _) = two_stacks(&chart, "");
    release.0.write("live.json", release.step("--traffic v2=10%", "").as_live(|_| 15));
    assert_eq!(release.step("--traffic v1 --live live.json", "").answers("Ingress nginx web.test/"), "web:1 at 80");
}

#[test]
fn an_output_with_a_nameless_object_opens() {
    let (release, _) = two_stacks(&(server("web", 1) + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {}}\n"), "");
    assert_eq!(reached(&release.step("--traffic v2", ""), "web"), ["Deployment/web-v2"]);
}

#[test]
fn a_word_that_is_not_used_as_a_name_is_no_reference() {
    let container = "name: c, command: [worker], env: [{name: ROLE, value: worker}],";
    let input = workload("Deployment/worker", "", "").replace("name: c,", container);
    crate::run("--stack v1 --app-version 1 --strict", input).ok();
}

#[test]
fn a_service_for_which_the_chart_has_chosen_a_stack_stays_as_it_is() {
    // There is no stack v0, so that Service selects nothing.
    for chosen in ["v0", "v1"] {
        let pinned = service("pinned").replace("app: pinned", &format!("app: web, {STACK}: {chosen}"));
        let chart = |tag| (server("web", 2) + &pinned).replace("TAG", tag);
        for options in ["--shared Service/pinned", "--shared Service/pinned --follow-traffic Service/pinned"] {
            let release = Release::install(&format!("--stack v1 {options}"), &chart("1"));
            let first = Manifests::parse(&release.text());
            let second = release.step(&format!("--stack v2 {options}"), &chart("2"));
            for output in [first, second, release.step("--traffic v2", "")] {
                assert_eq!(output.get("Service/pinned")["spec"]["selector"][STACK], chosen, "{options}");
            }
        }
    }
}

#[test]
fn a_first_stack_keeps_both_versions_of_a_service_that_is_written_twice() {
    let chart = server("web", 2) + &service("web").replace("port: 80", "port: 81");
    let text = Release::install("--stack v1", &chart).text();
    assert_eq!(["port: 80", "port: 81"].map(|port| text.matches(port).count()), [2, 2], "{text}");
}
