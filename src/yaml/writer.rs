//! Documents to a stream, with the separators that they need.

use super::Source;
use super::lines::{self, BOM};
use super::node::{Node, State};
use super::print::print;
use super::render::{Block, Flow};

/// Collects the output.
pub struct Writer {
    out: String,
    /// Whether documents are JSON values in a row, which `---` would spoil.
    is_json: bool,
    eol: &'static str,
    has_documents: bool,
}

impl Writer {
    /// A writer whose encoding mark, line ends and syntax follow `sources`, the documents that were read.
    pub fn like<'a>(sources: impl Iterator<Item = &'a Source> + Clone) -> Self {
        let first = sources.clone().next();
        let size: usize = sources.clone().map(|source| source.text().len()).sum();
        let mut out = String::with_capacity(size + size / 2);
        out.extend(first.filter(|first| first.file.has_bom).map(|_| BOM));
        let is_json = first.is_some() && sources.into_iter().all(is_bare_json);
        Self { out, is_json, eol: lines::line_ending(first.map_or("", Source::text)), has_documents: false }
    }

    /// Appends the document `source` with the value `root`, which is the one that was read, edited or not, or a
    /// [detached](Node::detached) one.
    pub fn write(&mut self, source: &Source, root: &Node) {
        let is_new = root.state == State::New || (self.is_json && !is_bare_json(source));
        let is_next_in_row = self.is_json && source.span.start() > 0 && !is_new;
        if self.has_documents && !self.out.ends_with('\n') && !is_next_in_row {
            self.out.push_str(self.eol);
        }
        if self.has_documents && !self.is_json && (is_new || !source.text().starts_with("---")) {
            self.out.extend(["---", self.eol]);
        }
        self.has_documents = true;
        if !is_new {
            print(&mut self.out, source, root);
        } else if self.is_json {
            Flow { json: true, quoted: true, spaced: true, lines: Some((self.eol.into(), "  ")) }
                .value(&mut self.out, root);
            self.out.push_str(self.eol);
        } else {
            Block { eol: self.eol, step: 2, literals: true }.children(&mut self.out, root, 0);
        }
    }

    /// The stream.
    pub fn finish(self) -> String {
        self.out
    }
}

fn is_bare_json(source: &Source) -> bool {
    source.is_json && source.text().trim_start().starts_with('{')
}
