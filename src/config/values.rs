//! Values that options and the project file have in common, read from text.

use std::str::FromStr;

use crate::diagnostic::clip;
use crate::kube::{Selector, keys};
use crate::release::model::{Version, check_expanded};
use crate::yaml::Path;

/// A key and its value.
pub type Pair = (String, String);

/// Where a stack's version comes from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum StackMode {
    /// It is given. `static` is a version like any other, but for being updated in place.
    Named(Version),
    /// It is the app version.
    App,
    /// It is derived from the stack's content.
    Hash,
}

impl FromStr for StackMode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "true" | "false" => Err(format!(
                "`{text}` is no stack version; give a version, `app`, `static` or `hash`, or leave it out for no stack"
            )),
            _ if text == "current" => Err("`current` is what --traffic calls the newest stack; give a version".into()),
            _ if text == "app" => Ok(Self::App),
            _ if text == "hash" => Ok(Self::Hash),
            _ => text.parse().map(Self::Named),
        }
    }
}

/// A DNS domain, such as `preview.example.com`.
#[derive(Debug, Clone)]
pub struct Domain(pub String);

impl FromStr for Domain {
    type Err = String;

    /// Takes a domain as it is written in a wildcard record, too.
    fn from_str(text: &str) -> Result<Self, String> {
        let domain = text.trim().trim_start_matches("*.").trim_matches('.').to_ascii_lowercase();
        let is_label = |label: &str| !label.is_empty() && !label.contains('_') && keys::is_valid_label_value(label);
        // A Service's name and a dot go before it.
        match domain.len() <= 253 - 64 && domain.split('.').all(is_label) {
            true => Ok(Self(domain)),
            false => Err(format!("`{}` is no domain; write one such as preview.example.com", clip(text, 100))),
        }
    }
}

/// A field of some objects, for a snapshot to mask or a report to ignore: `SELECTOR:PATH`.
#[derive(Debug, Clone)]
pub struct Mask {
    /// The objects that have it.
    pub selector: Selector,
    /// Where they have it.
    pub path: Path,
}

impl FromStr for Mask {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // RBAC names hold colons, and so can a quoted key.
        let colon = text[..text.find('[').unwrap_or(text.len())].rfind(':');
        let colon = colon.ok_or("expected SELECTOR:PATH, such as ConfigMap/web:data.buildTime")?;
        Ok(Self { selector: text[..colon].parse()?, path: text[colon + 1..].parse()? })
    }
}

/// A name or a version, which an unset variable must not pass for.
pub fn non_empty(text: &str) -> Result<String, String> {
    if text.trim().is_empty() { Err("it is empty; is a variable unset?".into()) } else { Ok(text.into()) }
}

/// The version of a component.
pub fn app_version(text: &str) -> Result<String, String> {
    check_expanded(text).and_then(|()| non_empty(text))
}

/// An annotation that the API server takes and that is the user's to set.
pub fn annotation(key: &str, value: &str) -> Result<Pair, String> {
    if !keys::is_valid_key(key) {
        let rule = "up to 63 letters, digits, `-`, `_` and `.`, after an optional `domain/`";
        return Err(format!("`{}` is no valid key; use {rule}", clip(key, 100)));
    }
    if keys::BOOKKEEPING.contains(&key) {
        return Err(format!("`{key}` is written by stackstamp alone; use another key"));
    }
    Ok((key.into(), value.into()))
}

/// The same for a label.
pub fn label(key: &str, value: &str) -> Result<Pair, String> {
    if !keys::is_valid_label_value(value) {
        let rule = "up to 63 letters, digits, `-`, `_` and `.`, or make it an annotation";
        return Err(format!("`{}` is no valid label value; use {rule}", clip(value, 100)));
    }
    annotation(key, value)
}
