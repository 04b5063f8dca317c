//! The values of `--errors` and `--latency`.

use std::fmt;
use std::str::FromStr;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::exposition;

/// What is asked for in the place of what would be found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Asked<T> {
    /// Nothing is to be judged.
    Off,
    /// This is.
    #[serde(untagged)]
    This(T),
}

impl<T: FromStr> FromStr for Asked<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        // YAML reads `off` as false.
        if ["off", "false"].contains(&text.trim().to_lowercase().as_str()) {
            Ok(Self::Off)
        } else {
            text.parse().map(Self::This)
        }
    }
}

/// The name of a histogram or a summary.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MetricName(pub String);

impl FromStr for MetricName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, rest) = exposition::name(text);
        if name.is_empty() || !rest.trim().is_empty() {
            return Err(
                "expected the name of a histogram or a summary, such as http_request_duration_seconds, or `off`",
            );
        }
        Ok(Self(["_bucket", "_sum", "_count"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name).into()))
    }
}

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
    /// Whether it picks the series with these `labels`.
    pub(super) fn selects(&self, labels: &[exposition::Term]) -> bool {
        self.matchers.iter().all(|(label, values, is_wanted)| {
            let own = labels.iter().find(|(name, ..)| name == label).map_or("", |(.., value)| value);
            values.is_match(own) == *is_wanted
        })
    }

    /// The labels that it asks about.
    pub(super) fn labels(&self) -> impl Iterator<Item = &str> {
        self.matchers.iter().map(|(label, ..)| label.as_str())
    }
}

impl fmt::Display for SeriesSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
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
