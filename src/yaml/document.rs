//! Files to documents: splitting where kubectl splits, and reading the parts in parallel.

use std::borrow::Cow;
use std::sync::Arc;

use super::build::{Aliases, build};
use super::event::Fault;
use super::limits::{self, Budget, MAX_NODES};
use super::lines::{self, BOM};
use super::{File, Node, Span, estimate, json, libyaml};
use crate::diagnostic::{Error, Place, Result, clip};
use crate::parallel;

/// Below this size, starting threads takes longer than they save.
const PARALLEL_FROM: usize = 64 << 10;

/// One document of a stream.
#[derive(Debug, Clone)]
pub struct Document {
    /// Its text.
    pub source: Arc<Source>,
    /// Its value; null if it has only comments.
    pub root: Node,
}

/// The text of a document, from its `---` line to the next one.
#[derive(Debug, Clone, Default)]
pub struct Source {
    /// The file that holds it.
    pub file: Arc<File>,
    pub(super) span: Span,
    pub(super) is_json: bool,
    pub(super) aliases: Aliases,
}

/// Reads every document of `files`, in order. Together they cover every byte.
pub fn read(files: &[Arc<File>]) -> Result<Vec<Document>> {
    let (budget, size) = (Budget::default(), files.iter().map(|file| file.text.len()).sum::<usize>());
    if size > MAX_NODES {
        refuse_too_many_nodes(files)?;
    }
    let parts = files.iter().flat_map(split).collect();
    let results = parallel::map_if(size >= PARALLEL_FROM, parts, |part| {
        part.read(&budget).map_err(|fault| Box::new((part, fault)))
    });
    results.into_iter().try_fold(Vec::new(), |mut documents, result| {
        // Only the first fault becomes a message, since finding its line takes a pass over the file.
        documents.extend(result.map_err(|failed| failed.0.error(failed.1))?);
        Ok(documents)
    })
}

fn refuse_too_many_nodes(files: &[Arc<File>]) -> Result<()> {
    let mut nodes = 0;
    for file in files {
        if let Some(Fault { offset, problem, help }) =
            estimate::count(&file.text, &mut nodes, MAX_NODES).map(limits::too_many)
        {
            return Err(Error::new(problem).at(file.place(offset, false)).help(help));
        }
    }
    Ok(())
}

/// Cuts before each line that starts with `---`. Parts with only comments in a row stay together.
fn split(file: &Arc<File>) -> impl Iterator<Item = Source> {
    let text = file.text.as_str();
    let cuts = memchr::memmem::find_iter(text.as_bytes(), "\n---").map(|newline| newline + 1);
    let mut cuts = cuts.chain((!text.is_empty()).then_some(text.len())).peekable();
    let is_blank = move |start: usize, end: usize| {
        body(&text[..end], start).is_ok_and(|body| lines::skip_trivia(&text[..end], body) == end)
    };
    let mut start = 0;
    std::iter::from_fn(move || {
        let mut end = cuts.next()?;
        if is_blank(start, end) {
            while let Some(next) = cuts.next_if(|&next| is_blank(end, next)) {
                end = next;
            }
        }
        let span = Span::new(std::mem::replace(&mut start, end), end);
        Some(Source { file: file.clone(), span, is_json: false, aliases: Aliases::default() })
    })
}

/// Where parsing starts in the part at `start`: after its `---` line, and after a byte order mark, which Helm 3 can
/// leave below its `# Source:` line.
fn body(text: &str, start: usize) -> Result<usize, Fault> {
    let mut body = start;
    if let Some(rest) = text[start..].strip_prefix("---") {
        let line = rest.split_inclusive('\n').next().unwrap_or_default();
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            return Err(Fault::new(start + 3, "only a comment may follow `---`", "put `---` on a line of its own"));
        }
        body += 3 + line.len();
    }
    let first = lines::skip_trivia(text, body);
    Ok(if text[first..].starts_with(BOM) && lines::line_start(text, first) == first {
        first + BOM.len_utf8()
    } else {
        body
    })
}

/// Refuses what readers disagree on at the start of a line: a byte order mark, which libyaml takes for indentation,
/// and `---` after another break than a line feed, where kubectl does not split.
fn check_line_starts(text: &str, body: usize) -> Result<(), Fault> {
    let at_line_start = |needle: &'static str| {
        let mut found = memchr::memmem::find_iter(&text.as_bytes()[body..], needle).map(|offset| body + offset);
        found.find(|&offset| offset == body || text[..offset].ends_with(lines::BREAKS))
    };
    if let Some(offset) = at_line_start("\u{feff}") {
        let help = "remove it; when joining files, save them without one, or give each with -f";
        return Err(Fault::new(offset, "there is a byte order mark inside this document", help));
    }
    let help = "save the file with LF or CRLF line ends";
    at_line_start("---").map_or(Ok(()), |offset| Err(Fault::new(offset, "this `---` follows no line feed", help)))
}

impl Source {
    /// The document's text.
    pub fn text(&self) -> &str {
        &self.file.text[self.span.start()..self.span.end()]
    }

    /// Whether a space follows the first colon, as in all but compact JSON.
    pub(super) fn is_spaced(&self) -> bool {
        self.text().split_once(':').is_none_or(|(_, rest)| rest.starts_with(' '))
    }

    /// The file up to the end of this document, in which spans are offsets.
    pub(super) fn scope(&self) -> &str {
        &self.file.text[..self.span.end()]
    }

    /// The template that Helm 3 names in a comment, or Helm 4 in an annotation. Works on text that does not parse.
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

    fn error(&self, fault: Fault) -> Error {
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

    fn read(&self, budget: &Budget) -> Result<Vec<Document>, Fault> {
        let text = self.scope();
        let body = body(text, self.span.start())?;
        let first = lines::skip_trivia(text, body);
        if first == text.len() || (text[..first].ends_with('\n') && text[first..].starts_with("---")) {
            return Ok(vec![Document { source: Arc::new(self.clone()), root: Node::nothing() }]);
        }
        let as_json = text[first..].starts_with('{').then(|| self.read_json(first, budget));
        if let Some(Ok(documents)) = as_json {
            return Ok(documents);
        }
        check_line_starts(text, body)?;
        match (build(text, libyaml::Parser::new(&terminated(&text[body..]), body), budget), as_json) {
            (Ok((root, aliases)), _) => Ok(vec![Document { source: Arc::new(Self { aliases, ..self.clone() }), root }]),
            // The reader that came further understood the text better.
            (Err(as_yaml), Some(Err(as_json))) if as_json.offset >= as_yaml.offset => Err(as_json),
            (Err(as_yaml), _) => Err(as_yaml),
        }
    }

    /// JSON values in a row, each a document.
    fn read_json(&self, mut first: usize, budget: &Budget) -> Result<Vec<Document>, Fault> {
        let text = self.scope();
        let (mut documents, mut start) = (Vec::new(), self.span.start());
        while first < text.len() {
            let (root, aliases) = build(text, json::Parser::new(text, first), budget)?;
            first = lines::skip_trivia(text, root.span.end());
            if !root.is_mapping() {
                return Err(Fault::new(root.span.start(), "invalid JSON: expected an object", "remove this value"));
            }
            let span = Span::new(std::mem::replace(&mut start, first), first);
            documents.push(Document { source: Arc::new(Self { span, is_json: true, aliases, ..self.clone() }), root });
        }
        Ok(documents)
    }
}

fn scan<'a>(mut lines: impl Iterator<Item = &'a str>, key: &str) -> Option<&'a str> {
    let value = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(':'))?;
    Some(value.split_whitespace().next()?.trim_matches(['\'', '"']))
}

/// kubectl ends the last line before it parses, which gives a final block scalar its line break.
fn terminated(text: &str) -> Cow<'_, str> {
    if text.ends_with('\n') { text.into() } else { format!("{text}\n").into() }
}
