//! Prometheus' text format, whose labels are written as a selector's are.

use std::collections::BTreeSet;

/// A label's name, an operator such as `=` or `=~`, and a value.
pub type Term<'a> = (&'a str, &'a str, String);

/// Splits `text` after a metric's or a label's name.
pub fn name(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && !"_:.".contains(c)).unwrap_or(text.len()))
}

/// The terms in the braces that `text` starts with, if any, and the text after them.
pub fn terms(text: &str) -> Option<(Vec<Term<'_>>, &str)> {
    let Some(mut rest) = text.trim_start().strip_prefix('{') else { return Some((Vec::new(), text)) };
    let mut terms = Vec::new();
    loop {
        if let Some(after) = rest.trim_start().strip_prefix('}') {
            return Some((terms, after));
        }
        let (label, after) = name(rest);
        let after = after.trim_start();
        let operator = ["=~", "!~", "!=", "="].into_iter().find(|one| !label.is_empty() && after.starts_with(one))?;
        let (value, after) = quoted(after[operator.len()..].trim_start())?;
        terms.push((label, operator, value));
        let after = after.trim_start();
        rest = after.strip_prefix(',').or(after.starts_with('}').then_some(after))?;
    }
}

/// The string that `text` starts with, and the text after it.
fn quoted(text: &str) -> Option<(String, &str)> {
    let mut chars = text.chars();
    let quote = chars.next().filter(|quote| "\"'`".contains(*quote))?;
    let mut value = String::new();
    loop {
        match chars.next()? {
            c if c == quote => return Some((value, chars.as_str())),
            '\\' if quote != '`' => match chars.next()? {
                'n' => value.push('\n'),
                c @ ('\\' | '"' | '\'') => value.push(c),
                c => value.extend(['\\', c]),
            },
            c => value.push(c),
        }
    }
}

/// The labels and the value of each series of the metric `wanted`.
pub fn series<'a>(page: &'a str, wanted: &'a str) -> impl Iterator<Item = (Vec<Term<'a>>, f64)> {
    page.lines().filter_map(move |line| {
        let (_, rest) = Some(name(line)).filter(|(name, _)| *name == wanted)?;
        let (labels, rest) = terms(rest)?;
        let value: f64 = rest.split_whitespace().next()?.parse().ok()?;
        value.is_finite().then_some((labels, value))
    })
}

/// The names of the labels that the series of the metric `wanted` have.
pub fn labels<'a>(page: &'a str, wanted: &'a str) -> BTreeSet<&'a str> {
    series(page, wanted).flat_map(|(labels, _)| labels).map(|(label, ..)| label).collect()
}

/// The names of the series on `page`.
pub fn names(page: &str) -> BTreeSet<&str> {
    page.lines().map(|line| name(line).0).filter(|name| !name.is_empty()).collect()
}

/// Whether `page` gives the type of the metric to which the series `wanted` belongs.
pub fn declares(page: &str, wanted: &str) -> bool {
    let mut declared = page.lines().filter_map(|line| Some(name(line.strip_prefix("# TYPE ")?).0));
    declared.any(|metric| matches!(wanted.strip_prefix(metric), Some("" | "_total" | "_count")))
}

/// Whether `page` is in this format. Many apps answer every path with their own start page.
pub fn is_metrics(page: &str) -> bool {
    let is_sample = |line: &str| {
        let (name, rest) = name(line);
        let value = terms(rest).and_then(|(_, rest)| rest.split_whitespace().next()?.parse::<f64>().ok());
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && value.is_some()
    };
    page.lines().take(20).any(|line| line.starts_with("# TYPE ") || line.starts_with("# HELP ") || is_sample(line))
}
