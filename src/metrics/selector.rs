//! The value of `--errors`.

use std::str::FromStr;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::exposition;
use super::sequential::Count;

/// Some series of one counter, written as in PromQL.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SeriesSelector {
    text: String,
    /// The counter's name.
    pub counter: String,
    /// Each label, the values that are meant, and whether it must have one of them or none.
    matchers: Vec<(String, Regex, bool)>,
}

impl SeriesSelector {
    /// The sums of all series of the counter on `page`, and of the selected ones; nothing if it has none.
    pub fn count(&self, page: &str) -> Option<Count> {
        let counts = exposition::series(page, &self.counter).map(|(labels, value)| {
            let is_selected = self.matchers.iter().all(|(label, values, is_wanted)| {
                let own = labels.iter().find(|(name, ..)| name == label).map_or("", |(.., value)| value);
                values.is_match(own) == *is_wanted
            });
            Count { requests: value, errors: if is_selected { value } else { 0.0 } }
        });
        counts.reduce(|a, b| a + b)
    }
}

impl FromStr for SeriesSelector {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const EXAMPLE: &str = r#"'http_requests_total{code=~"5.."}', in single quotes for the shell"#;
        let (counter, rest) = exposition::name(text);
        let terms = exposition::terms(rest).filter(|(_, rest)| !counter.is_empty() && rest.trim().is_empty());
        let (terms, _) =
            terms.ok_or_else(|| format!("expected a counter and labels with quoted values, such as {EXAMPLE}"))?;
        if terms.is_empty() {
            return Err(format!("without labels every request would be an error; write it like {EXAMPLE}"));
        }
        let matcher = |(label, operator, value): exposition::Term| {
            let pattern = if operator.ends_with('~') { value } else { regex_lite::escape(&value) };
            let values = Regex::new(&format!("^(?s:{pattern})$"));
            let values = values.map_err(|why| format!("the value of {label} is no regular expression: {why}"))?;
            Ok((label.to_owned(), values, operator.starts_with('=')))
        };
        let matchers = terms.into_iter().map(matcher).collect::<Result<_, String>>()?;
        Ok(Self { text: text.trim().into(), counter: counter.into(), matchers })
    }
}

impl PartialEq for SeriesSelector {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl From<SeriesSelector> for String {
    fn from(selector: SeriesSelector) -> Self {
        selector.text
    }
}

impl TryFrom<String> for SeriesSelector {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
