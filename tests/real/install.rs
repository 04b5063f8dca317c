//! Every way to install, each outside the checkout and each followed by the main job. They run one after another, share
//! their compiled dependencies, and do not optimise, which would take minutes each time. `scripts/release` runs them.

use crate::common::blocks;
use crate::shell::{Helm, Shell};

const POST_RENDER: &str =
    "STACKSTAMP_STACK=static helm template web testdata/chart --post-renderer stackstamp | grep 'name: web-static'";

/// With no pods, since this control plane has no kubelet.
const ROLL_OUT: &str = "for tag in 1 2; do
    stackstamp rollout web testdata/chart --set tag=$tag,hpa=false,replicas=0 --pause 0s --drain 0s; done
    helm history web | grep 'busybox 1 to 2'; helm uninstall web";

/// A shell with the working tree as the git repository `source`, and the line that each script starts with.
fn with_source(helm: Helm) -> (Shell, &'static str) {
    let shell = Shell::bare(helm);
    shell.ok("mkdir source && (cd $ROOT && git ls-files -z --cached --others --exclude-standard | tar --null -T - --ignore-failed-read -c) | tar -x -C source");
    shell.ok("cd source && git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm Source");
    shell.ok("mkdir plain && for tool in sh dirname uname grep; do ln -s $(command -v $tool) plain; done");
    // With the target and the flags of an archive, all ways can use the same compiled dependencies.
    let setup = "export CARGO_TARGET_DIR=$ROOT/target/install CARGO_INSTALL_ROOT=$PWD NO_RUST=$PWD/bin:$PWD/plain \
        CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_BUILD_TARGET=$(rustc --print host-tuple) \
        CARGO_BUILD_RUSTFLAGS='-C target-feature=+crt-static -C relocation-model=static';";
    (shell, setup)
}

#[test]
fn the_program_installs_itself_as_a_plugin() {
    let shell = Shell::bare(Helm::Four);
    let install = format!("{} install-plugin", env!("CARGO_BIN_EXE_stackstamp"));
    shell.ok(&format!("{install}; {install}; {POST_RENDER}; helm plugin uninstall stackstamp"));
    shell.ok("mkdir -p $(helm env HELM_PLUGINS)/stackstamp");
    assert!(shell.fails(&install).contains("was installed in another way"));
    assert!(Shell::bare(Helm::Three).fails(&install).contains("Helm 3 needs no plugin"));
}

#[test]
#[ignore = "builds the crate six times; scripts/release runs it"]
fn every_way_to_install() {
    let (shell, setup) = with_source(Helm::Three);
    for install in [
        "(cd source && cargo package -q --no-verify) && tar -xf $CARGO_TARGET_DIR/package/stackstamp-*.crate && cargo install -q --locked --path stackstamp-*/",
        "cargo install -q --locked --git file://$PWD/source stackstamp",
    ] {
        shell.ok(&format!("{setup} {install}; {POST_RENDER}; {ROLL_OUT}; cargo uninstall stackstamp"));
    }

    let (shell, setup) = with_source(Helm::Four);
    let without_rust = "env PATH=$NO_RUST CARGO_HOME=$PWD/none";
    let complaint = shell.fails(&format!("{setup} {without_rust} helm plugin install ./source"));
    assert!(complaint.contains("needs Rust"), "{complaint}");
    for install in [
        "helm plugin install --verify=false file://$PWD/source && helm plugin update stackstamp".to_owned(),
        format!(
            "archive=$(source/scripts/plugin-archive dist) && {without_rust} helm plugin install --verify=false $archive"
        ),
    ] {
        shell.ok(&format!("{setup} helm plugin uninstall stackstamp; {install}; {POST_RENDER}"));
    }

    // The README, as a newcomer types it in a clone, but for the commands that would run these tests again.
    let (shell, setup) = with_source(Helm::Four);
    let readme = blocks("README.md", "sh").concat();
    let commands: Vec<&str> = readme
        .lines()
        .filter(|line| !line.starts_with("cargo test") && !line.starts_with("scripts/test-real"))
        .collect();
    assert!(commands.len() > 4);
    shell.ok(&format!("{setup} cd source\n{}", commands.join("\n")));
}
