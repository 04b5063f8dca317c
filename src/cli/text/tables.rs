//! `list`, `status`, `hash`, and a rollout's opening table.

use super::{BOLD, PLAIN, Page};
use crate::release::percent;
use crate::report::list::{self, Pods};
use crate::report::{Named, hashes};
use crate::rollout::Outline;
use crate::rollout::commands::status;

pub fn list(report: &list::Report) -> String {
    let header = ["NAMESPACE", "COMPONENT", "VERSION", "STACK", "TRAFFIC", "SIZE", "PODS", "OBJECTS", "WORKLOADS"];
    let has_sizes = report.components.iter().any(|group| group.size.is_some() || group.is_sized_by_split);
    let rows = report.components.iter().map(|group| {
        let traffic = group.traffic.map(in_words).or(group.has_some_traffic.then(|| "some".into()));
        let is_mixed = group.shares.iter().any(|share| share.traffic != group.traffic);
        let name = |workload: &Named| match group.shares.iter().find(|share| is_mixed && share.workload == *workload) {
            Some(share) => format!("{} ({})", workload.kind_and_name(), share.traffic.map_or("some".into(), in_words)),
            None if group.workers.contains(workload) => format!("{} (worker)", workload.kind_and_name()),
            None => workload.kind_and_name(),
        };
        let workloads = group.workloads.iter().map(name).reduce(|all, next| all + ", " + &next);
        let pods = group.pods.filter(|_| has_sizes && group.stack.is_some());
        vec![
            group.namespace.clone(),
            group.name.clone(),
            group.version.clone(),
            group.stack.clone(),
            traffic,
            group.size.clone(),
            pods.map(|Pods { min, max }| if min == max { min.to_string() } else { format!("{min}-{max}") }),
            Some(group.objects.len().to_string()),
            workloads,
        ]
    });
    if report.components.is_empty() {
        return Page::default().finish("No objects.");
    }
    let mut page = table(&header, rows.collect(), &["COMPONENT", "VERSION"]);
    if !report.notes.is_empty() {
        page.0.push('\n');
    }
    report.notes.iter().for_each(|note| page.line(0, PLAIN, note));
    page.0
}

pub fn status(report: &status::Report) -> String {
    let row = |stack: &status::Stack| {
        let traffic = stack.traffic.map(in_words).or(stack.stack.as_ref().map(|_| "some".into()));
        let others = stack.shares.iter().filter(|(_, share)| **share != stack.traffic.or(Some(100.0)));
        let others = others.map(|(workload, share)| format!("{workload} {}", share.map_or("some".into(), in_words)));
        vec![
            stack.stack.clone(),
            stack.version.clone(),
            (!stack.images.is_empty()).then(|| stack.images.join(", ")),
            traffic,
            Some(format!("{}/{}", stack.ready, stack.wanted)),
            others.reduce(|all, next| all + ", " + &next),
            stack.problem.clone(),
        ]
    };
    let header = ["STACK", "VERSION", "IMAGES", "TRAFFIC", "READY", "OTHER SHARES", "PROBLEM"];
    table(&header, report.stacks.iter().map(row).collect(), &header[..5]).finish(&report.next)
}

pub fn outline(outline: &Outline) -> String {
    let rows = outline.rows.iter().map(|row| {
        let has_shares = outline.rows.iter().any(|[.., share]| !share.is_empty());
        row.iter().map(|cell| Some(cell.clone()).filter(|cell| has_shares || !cell.is_empty())).collect()
    });
    let mut page = if outline.rows.is_empty() {
        Page::default()
    } else {
        table(&["WORKLOAD", "HOW", "FIRST STEP"], rows.collect(), &[])
    };
    outline.notes.iter().for_each(|note| page.line(0, PLAIN, format_args!("note: {note}")));
    page.0
}

fn in_words(share_in_percent: f64) -> String {
    percent(share_in_percent / 100.0)
}

/// A column that would hold nothing is left out, unless it is among those shown `always`.
fn table(header: &[&str], rows: Vec<Vec<Option<String>>>, always: &[&str]) -> Page {
    let shown = (0..header.len())
        .filter(|&column| always.contains(&header[column]) || rows.iter().any(|row| row[column].is_some()));
    let shown: Vec<usize> = shown.collect();
    let rows: Vec<_> =
        [header.iter().map(|title| Some((*title).to_owned())).collect()].into_iter().chain(rows).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].as_ref().map_or(1, |cell| cell.chars().count())).max();
    let columns: Vec<(usize, usize)> =
        shown.into_iter().map(|column| (column, width(column).unwrap_or(0).min(63))).collect();
    let mut page = Page::default();
    for (position, row) in rows.iter().enumerate() {
        let cell = |&(column, width): &(usize, usize)| format!("{:width$}  ", row[column].as_deref().unwrap_or("-"));
        page.line(0, if position == 0 { BOLD } else { PLAIN }, columns.iter().map(cell).collect::<String>().trim_end());
    }
    page
}

pub fn hashes(report: &hashes::Report) -> String {
    let mut page = Page::default();
    for entry in &report.workloads {
        page.line(
            0,
            if entry.canonical.is_some() { BOLD } else { PLAIN },
            format_args!("{}  {}", entry.hash, entry.object),
        );
        let canonical = entry.canonical.as_ref().map_or_else(String::new, |canonical| format!("{canonical:#}"));
        canonical.lines().for_each(|line| page.line(1, PLAIN, line));
    }
    page.0
}
