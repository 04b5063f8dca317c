//! What project files build is what the API server takes.

use crate::common::{blocks, project_file};
use crate::shell::{Helm, Shell};

#[test]
fn examples_pass_strict_validation() {
    let shell = Shell::new(Helm::Three);
    // The app and the settings in the docs, less what needs a chart.
    let documented = blocks("docs/project-file.md", "yaml")[..2]
        .concat()
        .replace("retail", &shell.namespace)
        .replace("shared: [Deployment/redis]", "shared: []");
    for project in
        [documented, project_file("testdata/projects/minimal.yaml"), project_file("testdata/projects/sections.yaml")]
    {
        shell.dir.write("project.yaml", project);
        for options in ["", "--stack v1", "--stack hash --versioned '*'"] {
            let accepted = shell.ok(&format!("stackstamp build project.yaml --strict {options} | kubectl create --dry-run=server --validate=strict -f -"));
            assert!(accepted.contains("deployment.apps/shop") && accepted.contains("service/shop"), "{accepted}");
        }
    }
}
