//! Pod anti-affinity and topology spread count the pods of one stack, or a new stack would find no node to run on.

use std::sync::LazyLock;

use crate::diagnostic::Result;
use crate::kube::affinity::{REQUIRED, counts};
use crate::kube::{Object, keys};
use crate::release::model::Version;
use crate::yaml::{Node, Path};

/// Every term in a pod template that keeps pods apart.
static TERMS: LazyLock<[Path; 3]> = LazyLock::new(|| {
    let preferred = "spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm";
    [REQUIRED, preferred, "spec.topologySpreadConstraints[]"].map(Path::of)
});

/// The paths in a pod template that [`narrow`] writes.
pub fn written_paths() -> impl Iterator<Item = Path> {
    TERMS.iter().map(stack_label)
}

fn stack_label(term: &Path) -> Path {
    term.key("labelSelector").key("matchLabels").key(keys::STACK_VERSION)
}

/// Takes that back for the terms that hold without fail.
pub fn widen_required(workload: &mut Object) {
    for base in workload.template_paths() {
        workload.root.remove_where(&base.then(&stack_label(&TERMS[0]).0), |_| true);
    }
}

/// Narrows the terms of `workload` that count its own pods to the stack `version`.
pub fn narrow(workload: &mut Object, version: &Version) -> Result<()> {
    let mut paths = Vec::new();
    for (base, template) in workload.templates() {
        let terms = TERMS.iter().flat_map(|terms| template.find(terms));
        // The API server refuses a key that stands both in the selector and in matchLabelKeys.
        let is_narrow =
            |term: &Node| term.items_at("matchLabelKeys").iter().any(|key| key.text() == Some(keys::STACK_VERSION));
        let own = terms.filter(|(_, term)| counts(term, workload.namespace(), template) && !is_narrow(term));
        paths.extend(own.map(|(term, _)| stack_label(&base.then(&term.0))));
    }
    paths.iter().try_for_each(|path| workload.set(path, &version.as_str().into()))
}
