//! stackstamp as the post-renderer of Helm 3 and 4.

use crate::common::{NAME, VERSION, annotation};
use crate::shell::{BOTH, Helm, Shell, UPGRADE};

#[test]
fn adding_stackstamp_to_a_running_release_restarts_nothing() {
    for shell in BOTH.map(Shell::new) {
        shell.ok("helm install web testdata/chart --set worker=true");
        let before = shell.settled().ids("");
        shell.ok(&format!("{UPGRADE} --set worker=true"));
        assert_eq!(shell.settled().ids(""), before);
        for object in shell.live("deployment/web service/web configmap/web secret/web hpa/web pdb/web").0 {
            assert_eq!((annotation(&object, NAME), annotation(&object, VERSION)), (Some("web"), Some("1.0")));
        }
    }
}

#[test]
fn options_arrive_as_flags_as_one_word_and_as_variables() {
    for shell in BOTH.map(Shell::new) {
        for (command, expected) in [
            (format!("{UPGRADE} --post-renderer-args --stack --post-renderer-args v1"), "Deployment/web-v1"),
            (format!("{UPGRADE} --post-renderer-args '--stack v2'"), "Deployment/web-v2"),
            (format!("STACKSTAMP_STACK=app {UPGRADE}"), "Deployment/web-1-0"),
        ] {
            shell.ok(&command);
            assert_eq!(shell.settled().ids("Deployment"), [expected]);
        }
    }
}

#[test]
fn kept_objects_show_the_new_version() {
    for (helm, reinstall) in [(Helm::Three, "--take-ownership"), (Helm::Four, "")] {
        let shell = Shell::new(helm);
        for (tag, first, options) in [("1", "true", ""), ("2", "true", ""), ("3", "helm uninstall web", reinstall)] {
            shell.ok(&format!("{first}; {UPGRADE} --set kept=true --set-string tag={tag} {options}"));
            let kept = shell.live("configmap/kept widget/kept");
            assert_eq!(
                kept.0.iter().map(|object| annotation(object, VERSION)).collect::<Vec<_>>(),
                [Some(tag); 2],
                "{helm:?}"
            );
        }
    }
}

#[test]
fn messages_reach_the_user_once_wherever_helms_stderr_goes() {
    let terminal = "python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])'";
    let socket = "python3 -c 'import socket, subprocess, sys; a, b = socket.socketpair(); subprocess.run(sys.argv[1:], stderr=a, stdout=a); a.close(); print(b.makefile().read())'";
    for shell in BOTH.map(Shell::new) {
        for (stack, message) in [("true", "is no stack version"), ("v1", "Helm deletes the running stack")] {
            let helm =
                format!("env STACKSTAMP_STACK={stack} helm template web testdata/chart --post-renderer stackstamp");
            for script in [
                format!("{helm} 2>&1 >/dev/null | cat"),
                format!("{helm} 2>log >/dev/null || true; cat log"),
                format!("rm log; {helm} 2>>log >/dev/null || true; cat log"),
                format!("{terminal} {helm}"),
                format!("{socket} {helm}"),
            ] {
                let shown = shell.run(&script).stdout;
                assert_eq!(shown.matches(message).count(), 1, "{script}\n{shown}");
            }
        }
        for quiet in ["STACKSTAMP_STACK=static", "STACKSTAMP_STACK=v1 STACKSTAMP_FIRST_INSTALL=true"] {
            assert_eq!(
                shell.run(&format!("{quiet} helm template web testdata/chart --post-renderer stackstamp")).stderr,
                ""
            );
        }
    }
}

#[test]
fn an_error_names_the_template() {
    for shell in BOTH.map(Shell::new) {
        let message = shell.fails(&format!("STACKSTAMP_STACK={} {UPGRADE}", "v".repeat(63)));
        assert!(
            message.contains("Service/web") && message.contains("rendered from web/templates/web.yaml"),
            "{message}"
        );
    }
}

#[test]
fn a_stack_hash_does_not_depend_on_how_the_chart_was_rendered() {
    let list = "| stackstamp hash | grep Deployment";
    let [three, four] = BOTH.map(Shell::new);
    let piped = three.ok(&format!("helm template web testdata/chart | stackstamp --stack hash {list}"));
    for shell in [three, four] {
        assert_eq!(
            shell.ok(&format!(
                "STACKSTAMP_STACK=hash helm template web testdata/chart --post-renderer stackstamp {list}"
            )),
            piped
        );
    }
}

#[test]
fn what_helm_hides_or_cannot_hold_is_warned_of() {
    for helm in BOTH {
        let shell = Shell::new(helm);
        let template = "helm template web testdata/chart --post-renderer stackstamp";
        let dropped = shell.run(&format!("STACKSTAMP_STACK=static STACKSTAMP_DROP_ORIGINALS=true {template}")).stderr;
        assert_eq!(dropped.contains("[hooks-not-sent]"), helm == Helm::Three, "{dropped}");

        let large = |variables: &str| {
            let variables = format!("STACKSTAMP_RELEASE=$NS/web {variables}");
            shell.ok(&format!("openssl rand -hex 100000 >large; {variables} {UPGRADE} --set-file greeting=large 2>&1"))
        };
        assert!(!large("STACKSTAMP_STACK=v1 STACKSTAMP_FIRST_INSTALL=true").contains("warning"));
        assert!(!large("STACKSTAMP_STACK=v2").contains("warning"));
        assert!(large("STACKSTAMP_STACK=v3").contains("[release-size]"));
    }
}

#[test]
fn an_alias_that_helm_4_cuts_from_its_anchor_is_explained() {
    let shell = Shell::new(Helm::Four);
    let item = |name: &str, data: &str| {
        format!("- {{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}}}, data: {data}}}\n")
    };
    shell.dir.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
    shell.dir.write(
        "c/templates/list.yaml",
        format!("apiVersion: v1\nkind: List\nitems:\n{}{}", item("a", "&data {k: v}"), item("b", "*data")),
    );
    let message = shell.fails("helm template c ./c --post-renderer stackstamp");
    assert!(
        message.contains("each item of a List") && message.contains("rendered from c/templates/list.yaml\n"),
        "{message}"
    );
}
