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

/// The metrics on `page` that count something.
pub fn counter_names(page: &str) -> BTreeSet<&str> {
    let declared = page.lines().filter_map(|line| line.trim_end().strip_prefix("# TYPE ")?.strip_suffix(" counter"));
    let named =
        page.lines().map(|line| name(line).0).filter(|name| name.ends_with("_total") || name.ends_with("_count"));
    declared.chain(named).collect()
}
