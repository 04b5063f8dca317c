//! What users stored with a release opens whole in every later one. testdata/stored/RELEASE never changes.

use std::fs;

use crate::common::{Dir, Manifests};

#[test]
fn files_of_every_release_still_work() {
    for release in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/stored")).unwrap() {
        let dir = Dir::new();
        for file in fs::read_dir(release.unwrap().path()).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), dir.path(file.file_name().to_str().unwrap())).unwrap();
        }
        dir.run("snapshot snapshot.yaml -f input.yaml -c project.yaml --stack hash", "").ok();

        // The same render is the same stack, and the split stays.
        let previous = Manifests::parse(&dir.read("previous.yaml"));
        let again = dir.run("-f input.yaml --stack hash --roll-on-config --previous previous.yaml", "").manifests();
        assert_eq!(again.ids(""), previous.ids(""));
        assert!(previous.0.iter().all(|object| again.0.contains(object)));

        let switched = dir.run("--traffic v1 --previous previous.yaml", "").manifests();
        let input = Manifests::parse(&dir.read("input.yaml"));
        assert_eq!(switched.get("HTTPRoute/web")["spec"], input.get("HTTPRoute/web")["spec"]);
    }
}
