//! `diff`, `drift` and `snapshot`.

use std::collections::BTreeMap;

use similar::TextDiff;

use super::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW};
use crate::compare::Difference;
use crate::diagnostic::{clip, count};
use crate::report::diff::{self, Pods};
use crate::report::drift::{self, Problem};
use crate::report::{Change, Named, snapshot};
use crate::yaml::Path;

/// A label or annotation that changes alike on this many objects is shown once, or a version bump would bury the rest.
const COMMON_FROM: usize = 4;

pub fn diff(report: &diff::Report) -> String {
    let metadata = Path::of("metadata");
    let mut common: BTreeMap<String, usize> = BTreeMap::new();
    for difference in
        report.objects.iter().flat_map(|entry| &entry.fields).filter(|difference| metadata.covers(&difference.path))
    {
        *common.entry(difference.to_string()).or_default() += 1;
    }
    common.retain(|_, objects| *objects >= COMMON_FROM);
    let mut page = Page::default();
    common
        .iter()
        .for_each(|(difference, objects)| page.line(0, DIM, format_args!("on {objects} objects, {difference}")));
    for entry in &report.objects {
        let verdict = match entry.pods {
            _ if !entry.refused.is_empty() => {
                format!(": the API server will refuse a change to {}", entry.refused.join(", "))
            }
            Some(Pods::Restart) => ": pods restart".into(),
            Some(Pods::Later) => ": running pods stay, later ones get the new template".into(),
            Some(Pods::Unchanged) => ": no restart".into(),
            None => String::new(),
        };
        heading(&mut page, entry.change, &entry.object, &verdict);
        entry.template.iter().for_each(|difference| field(&mut page, difference));
        entry
            .fields
            .iter()
            .filter(|difference| !common.contains_key(&difference.to_string()))
            .for_each(|difference| field(&mut page, difference));
    }
    if report.objects.is_empty() {
        return page.finish("No differences.");
    }
    let restarts = match report.objects.iter().filter(|entry| entry.pods == Some(Pods::Restart)).count() {
        0 => "No pods restart.".into(),
        workloads => format!("The pods of {} restart.", count(workloads, "workload")),
    };
    let refusals = match report.objects.iter().filter(|entry| !entry.refused.is_empty()).count() {
        0 => String::new(),
        objects => format!(" The API server will refuse {}.", count(objects, "object")),
    };
    page.finish(format_args!("{}. {restarts}{refusals}", tally(report.objects.iter().map(|entry| entry.change))))
}

pub fn drift(report: &drift::Report) -> String {
    let mut page = Page::default();
    for finding in &report.findings {
        let (change, verdict) = match (finding.problem, &finding.owner) {
            (_, Some(owner)) => (Change::Changed, format!(": its template departs from its owner, {owner}")),
            (Problem::Missing, _) => (Change::Removed, ": missing".into()),
            (Problem::Version, _) => (Change::Changed, ": its version is stuck".into()),
            (Problem::Template, _) => (Change::Changed, ": its template was edited".into()),
            (Problem::Fields, _) => (Change::Changed, ": edited".into()),
        };
        heading(&mut page, change, &finding.object, &verdict);
        finding.fields.iter().for_each(|difference| field(&mut page, difference));
    }
    let checked = count(report.checked, "object");
    match report.findings.len() {
        0 => String::new(),
        findings => {
            page.finish(format_args!("{} in {checked}. Values read desired -> live.", count(findings, "finding")))
        }
    }
}

/// The stored snapshot, and what became of it.
pub struct SnapshotFile {
    pub name: String,
    pub is_missing: bool,
    pub is_updated: bool,
}

pub fn snapshot(report: &snapshot::Report, file: &SnapshotFile) -> String {
    let mut page = Page::default();
    for entry in report.objects.iter().filter(|_| !file.is_missing) {
        heading(&mut page, entry.change, &entry.object, "");
        if !file.is_updated {
            unified(&mut page, 1, &entry.diff);
        }
    }
    let (name, tally) = (&file.name, tally(report.objects.iter().map(|entry| entry.change)));
    page.finish(match (file.is_updated, file.is_missing, report.objects.is_empty()) {
        (true, true, _) => format!("Wrote {name}, with {}.", count(report.objects.len(), "object")),
        (false, true, _) => format!("{name} does not exist. Create it with --update."),
        (_, false, true) => format!("{name} matches."),
        (true, false, false) => format!("Updated {name}: {tally}."),
        (false, false, false) => format!("{name} does not match: {tally}. If that is intended, run with --update."),
    })
}

fn heading(page: &mut Page, change: Change, object: &Named, verdict: &str) {
    let (sign, style) = match change {
        Change::Added => ('+', GREEN),
        Change::Removed => ('-', RED),
        Change::Changed => ('~', YELLOW),
    };
    page.line(0, style.effects(BOLD.get_effects()), format_args!("{sign} {object}{verdict}"));
}

/// A file in a ConfigMap is shown by its lines.
fn field(page: &mut Page, difference: &Difference) {
    let texts =
        difference.old.as_ref().and_then(|old| old.as_str()).zip(difference.new.as_ref().and_then(|new| new.as_str()));
    match texts.filter(|(old, new)| old.trim_end().contains('\n') || new.trim_end().contains('\n')) {
        Some((old, new)) => {
            page.line(1, PLAIN, format_args!("{}:", difference.path));
            unified(page, 2, &TextDiff::from_lines(old, new).unified_diff().context_radius(1).to_string());
        }
        None => page.line(1, PLAIN, difference),
    }
}

fn unified(page: &mut Page, level: usize, diff: &str) {
    for line in diff.lines() {
        let style = [('+', GREEN), ('-', RED), ('@', DIM)].into_iter().find(|(sign, _)| line.starts_with(*sign));
        page.line(level, style.map_or(PLAIN, |(_, style)| style), clip(line, 500));
    }
}

/// "1 added, 2 changed".
fn tally(changes: impl Iterator<Item = Change> + Clone) -> String {
    let kinds = [(Change::Added, "added"), (Change::Removed, "removed"), (Change::Changed, "changed")];
    let counts = kinds.map(|(kind, word)| (changes.clone().filter(|change| *change == kind).count(), word));
    counts
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, word)| format!("{number} {word}"))
        .collect::<Vec<_>>()
        .join(", ")
}
