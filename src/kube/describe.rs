//! What a message says about a document: its template, its object and the place. None of it needs the text to parse.

use std::sync::Arc;

use crate::diagnostic::{Error, Position, Result, clip};
use crate::yaml::{self, Document, File, Malformed, Source};

/// The annotation in which Helm 4 names a document's template.
pub const TEMPLATE_ANNOTATION: &str = "postrenderer.helm.sh/postrender-filename";

/// "PRIVATE KEY", as it is and in base64 at each of the three offsets.
const PRIVATE_KEY: [&str; 4] = ["PRIVATE KEY", "UFJJVkFURSBLRV", "BSSVZBVEUgS0VZ", "QUklWQVRFIEtFW"];

/// Reads every document of `files`, or says what is wrong with the first that does not parse.
pub fn read(files: &[Arc<File>]) -> Result<Vec<Document>> {
    read_with(files, |document| document)
}

/// The same, with each document passed through `then`.
pub(super) fn read_with<T: Send>(files: &[Arc<File>], then: impl Fn(Document) -> T + Sync) -> Result<Vec<T>> {
    yaml::read(files, then).map_err(|malformed| error(&malformed))
}

/// The template that Helm 3 names in a comment above a document.
pub fn template_comment(source: &Source) -> Option<&str> {
    let mut header = source.text().lines().take_while(|line| line.trim().is_empty() || line.starts_with(['#', '-']));
    header.find_map(|line| line.strip_prefix("# Source: ")).map(str::trim)
}

/// The template that Helm 4 names in an annotation, which can stand in a line with much else.
fn template_annotation(source: &Source) -> Option<&str> {
    let (_, rest) = source.text().split_once(TEMPLATE_ANNOTATION)?;
    let value = rest.trim_start_matches(['"', '\'', ':', ' ']);
    value.split(['"', '\'', ',', '}', '\n', '\r']).next().map(str::trim)
}

/// The place of `offset` in a document, for an error message.
pub fn position(source: &Source, offset: usize) -> Position {
    let template = template_comment(source).or_else(|| template_annotation(source)).map(|template| clip(template, 200));
    Position { template, ..source.position(offset, !may_hold_secrets(source.text())) }
}

/// Whether `text` has a private key in PEM form in it.
pub fn holds_private_key(text: &str) -> bool {
    PRIVATE_KEY.iter().any(|mark| text.contains(mark))
}

/// Judged by words alone, since the text may not parse. In doubt the answer is yes.
pub fn may_hold_secrets(text: &str) -> bool {
    let is_word = |(at, word): (usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    ["Secret", "SecretList", "secret", "secrets", "stringData", "tls"]
        .iter()
        .any(|word| text.match_indices(word).any(is_word))
        || (text.contains("data") && scan(text.lines(), "kind").is_none())
        || holds_private_key(text)
}

fn error(Malformed { source, offset, problem, help }: &Malformed) -> Error {
    let place = position(source, *offset);
    let lines = || source.file.text.lines();
    let line = lines().nth(place.line - 1).unwrap_or_default();
    let mut error = if line.contains("{{") && line.contains("}}") && !problem.contains("more than") {
        let help = "render the template first, with `helm template`; if the braces are meant as text, quote the value";
        Error::new("this is an unrendered template: it still holds `{{ ... }}`").help(help)
    } else if lines().skip(place.line.saturating_sub(2)).take(2).any(|line| line.contains('\u{a0}')) {
        Error::new(problem).help("replace the non-breaking spaces in this line and the one before with plain ones")
    } else if problem.contains("has no anchor") && template_annotation(source).is_some() {
        Error::new("this alias has no anchor: Helm 4 makes each item of a List a document of its own, which cuts an alias from an anchor in another item")
            .help("write the value out in the template, or share it through a named template")
    } else {
        Error::new(problem).help(*help)
    };
    if let Some(kind) = scan(source.text().lines(), "kind") {
        let metadata = source.text().lines().skip_while(|line| !line.starts_with("metadata:")).skip(1);
        let name =
            scan(metadata.take_while(|line| !line.starts_with(char::is_alphabetic)).map(str::trim_start), "name");
        error = error.about(clip(&name.map_or(kind.to_owned(), |name| format!("{kind}/{name}")), 200));
    }
    error.at(place)
}

/// The value on the first line that starts with `key:`.
fn scan<'a>(mut lines: impl Iterator<Item = &'a str>, key: &str) -> Option<&'a str> {
    let value = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(':'))?;
    Some(value.split_whitespace().next()?.trim_matches(['\'', '"']))
}
