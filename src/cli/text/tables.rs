//! `list` and `hash`.

use super::{BOLD, PLAIN, Page};
use crate::report::{hashes, list};

pub fn list(report: &list::Report) -> String {
    let header = ["NAMESPACE", "COMPONENT", "VERSION", "STACK", "TRAFFIC", "OBJECTS", "WORKLOADS"]
        .map(|title| Some(title.to_owned()));
    let rows = report.components.iter().map(|group| {
        let traffic = group.traffic.map(|percent| format!("{}%", (percent * 100.0).round() / 100.0));
        let workloads: Vec<String> = group.workloads.iter().map(|workload| workload.kind_and_name()).collect();
        let workloads = (!workloads.is_empty()).then(|| workloads.join(", "));
        let objects = Some(group.objects.len().to_string());
        [
            group.namespace.clone(),
            group.name.clone(),
            group.version.clone(),
            group.stack.clone(),
            traffic,
            objects,
            workloads,
        ]
    });
    let rows: Vec<_> = [header].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        return Page::default().finish("No objects.");
    }
    // A column that would hold nothing is left out, but for the component and its version.
    let columns = (0..rows[0].len())
        .filter(|&column| matches!(column, 1 | 2) || rows[1..].iter().any(|row| row[column].is_some()));
    let width =
        |column: usize| rows.iter().map(|row| row[column].as_ref().map_or(1, |cell| cell.chars().count())).max();
    let columns: Vec<(usize, usize)> = columns.map(|column| (column, width(column).unwrap_or(0).min(63))).collect();
    let mut page = Page::default();
    for (position, row) in rows.iter().enumerate() {
        let cells: String = columns
            .iter()
            .map(|&(column, width)| format!("{:width$}  ", row[column].as_deref().unwrap_or("-")))
            .collect();
        page.line(0, if position == 0 { BOLD } else { PLAIN }, cells.trim_end());
    }
    page.0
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
