//! What a message says about a document: its template, its object and the place. None of it needs the text to parse.

use super::Source;
use super::event::Fault;
use crate::diagnostic::{Error, Place, clip};

impl Source {
    /// The template that Helm 3 names in a comment, or Helm 4 in an annotation.
    pub fn template(&self) -> Option<&str> {
        let header = self.text().lines().take_while(|line| line.trim().is_empty() || line.starts_with(['#', '-']));
        let mut named = header.filter_map(|line| line.strip_prefix("# Source: "));
        let named = named.next().or_else(|| self.text().split_once("/postrender-filename:")?.1.lines().next());
        named.map(|name| name.trim().trim_matches(['\'', '"']))
    }

    /// The place of `offset`, for an error message.
    pub fn place(&self, offset: usize) -> Place {
        let offset = if (self.span.start()..=self.span.end()).contains(&offset) { offset } else { self.span.start() };
        let template = self.template().map(|template| clip(template, 200));
        Place { template, ..self.file.place(offset, !self.may_hold_secrets()) }
    }

    /// Judged by words alone, since the text may not parse. In doubt the answer is yes.
    fn may_hold_secrets(&self) -> bool {
        let text = self.text();
        let is_word = |(at, word): (usize, &str)| {
            !text[..at].ends_with(char::is_alphanumeric) && !text[at + word.len()..].starts_with(char::is_alphanumeric)
        };
        ["Secret", "SecretList", "secret", "secrets", "stringData"]
            .iter()
            .any(|word| text.match_indices(word).any(is_word))
            || (text.contains("data") && self.scanned("kind").is_none())
    }

    /// The value on the first line that starts with `key:`, for naming a document that does not parse.
    fn scanned(&self, key: &str) -> Option<&str> {
        scan(self.text().lines(), key)
    }

    /// The message for a fault in this document.
    pub(super) fn error(&self, fault: Fault) -> Error {
        let place = self.place(fault.offset);
        let line = self.file.text.lines().nth(place.line - 1).unwrap_or_default();
        let mut error = if line.contains("{{") && line.contains("}}") && !fault.problem.contains("more than") {
            let help =
                "render the template first, with `helm template`; if the braces are meant as text, quote the value";
            Error::new("this is an unrendered template: it still holds `{{ ... }}`").help(help)
        } else if self.file.text.lines().skip(place.line.saturating_sub(2)).take(2).any(|line| line.contains('\u{a0}'))
        {
            Error::new(fault.problem)
                .help("replace the non-breaking spaces in this line and the one before with plain ones")
        } else {
            Error::new(fault.problem).help(fault.help)
        };
        if let Some(kind) = self.scanned("kind") {
            let metadata = self.text().lines().skip_while(|line| !line.starts_with("metadata:")).skip(1);
            let name =
                scan(metadata.take_while(|line| !line.starts_with(char::is_alphabetic)).map(str::trim_start), "name");
            error = error.about(clip(&name.map_or(kind.to_owned(), |name| format!("{kind}/{name}")), 200));
        }
        error.at(place)
    }
}

fn scan<'a>(mut lines: impl Iterator<Item = &'a str>, key: &str) -> Option<&'a str> {
    let value = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(':'))?;
    Some(value.split_whitespace().next()?.trim_matches(['\'', '"']))
}
