//! Headers and cookies by which a request asks for the new version.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::kube::Object;

/// A header or a cookie, with its value. Both are plain text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    /// Whether it is a cookie.
    pub is_cookie: bool,
    /// Its name.
    pub name: String,
    /// Its value.
    pub value: String,
}

impl Mark {
    /// Reads the value of `--header`.
    pub fn header(text: &str) -> Result<Self, String> {
        let mark = Self::parse(text, false)?;
        if ["host", "cookie"].contains(&mark.name.to_lowercase().as_str()) {
            return Err(format!("{} cannot mark a request; use --cookie, or --preview-domain", mark.name));
        }
        Ok(mark)
    }

    /// Reads the value of `--cookie`.
    pub fn cookie(text: &str) -> Result<Self, String> {
        Self::parse(text, true)
    }

    fn parse(text: &str, is_cookie: bool) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as X-Canary=yes")?;
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c)) {
            return Err("HTTP allows only letters, digits and !#$%&'*+-.^_`|~ in a name".into());
        }
        let is_allowed = |c: char| {
            if is_cookie { c.is_ascii_graphic() && !"\",;\\".contains(c) } else { c.is_ascii_graphic() || c == ' ' }
        };
        if value.is_empty() || value.trim() != value || !value.chars().all(is_allowed) {
            let besides =
                if is_cookie { "spaces, quotes, commas, semicolons or backslashes" } else { "spaces at its ends" };
            return Err(format!("expected a value in ASCII, without {besides}"));
        }
        Ok(Self { is_cookie, name: name.into(), value: value.into() })
    }

    /// The header that carries it.
    pub fn header_name(&self) -> &str {
        if self.is_cookie { "Cookie" } else { &self.name }
    }

    /// For a cookie: a regular expression for all of a `Cookie` header that has it.
    pub fn pattern(&self) -> Option<String> {
        self.is_cookie
            .then(|| format!("^(.*; *)?{}={}(;.*)?$", regex_lite::escape(&self.name), regex_lite::escape(&self.value)))
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} {}={}", if self.is_cookie { "cookie" } else { "header" }, self.name, self.value)
    }
}

/// How a family of routes tells marked requests from others.
pub struct Marking {
    /// The kinds that can.
    pub kinds: &'static [&'static str],
    /// Its list of rules, below `spec`.
    pub rules: &'static str,
    /// The most rules that a route takes.
    pub most_rules: usize,
    /// Makes a copy of a rule of the route one for marked requests only, which ranks just above its original.
    pub narrow: fn(rule: &mut Value, marks: &[Mark], route: &Object) -> Result<(), String>,
    /// The ways to match the rule at `position`, as the router sees them.
    pub ways: fn(rule: &Value, position: usize, marks: &[Mark]) -> Vec<Way>,
}

/// One way to match a rule: its conditions but for a mark, whether it asks for one, and its rank. The greater wins.
pub type Way = (Value, bool, Vec<i64>);

/// The ways in a list of matches, which is one for all requests if it is empty.
pub fn matches(list: &Value) -> Vec<Value> {
    list.as_array().filter(|all| !all.is_empty()).cloned().unwrap_or_else(|| vec![Value::Object(Default::default())])
}

#[cfg(test)]
mod tests {
    use super::Mark;

    #[test]
    fn names_and_values_stay_text() {
        let pattern = regex_lite::Regex::new(&Mark::cookie("a.b=(x)+|y").unwrap().pattern().unwrap()).unwrap();
        for (header, has_it) in [
            ("a.b=(x)+|y", true),
            ("c=1; a.b=(x)+|y; d=2", true),
            ("axb=(x)+|y", false),
            ("za.b=(x)+|y", false),
            ("y", false),
        ] {
            assert_eq!(pattern.is_match(header), has_it, "{header}");
        }
        assert_eq!(Mark::header("X-A=b=`c` \"d\"").unwrap().value, "b=`c` \"d\"");
        assert!(
            ["X-A", "=b", "X A=b", "X-A=", "X-A= b", "X-A=é", "X-A=b\nc", "Host=b"]
                .iter()
                .all(|text| Mark::header(text).is_err())
        );
        assert!(Mark::cookie("a=b;c").is_err());
    }
}
