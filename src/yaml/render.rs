//! Text for values that have none yet.

use std::fmt::Write;

use super::node::{Content, Node, Style};
use super::scalar::{self, Type};

/// YAML reads a longer key only after `? `.
const LONGEST_KEY: usize = 1000;

/// How to write block style.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub eol: &'a str,
    /// The indentation of one level.
    pub step: usize,
    /// Whether block scalars may be used. Among existing text they would swallow the comments and blank lines below.
    pub literals: bool,
}

/// How to write flow style, of which JSON is a strict form.
#[derive(Clone, Default)]
pub struct Flow<'a> {
    pub json: bool,
    /// Whether every string gets quotes.
    pub quoted: bool,
    /// Whether a space follows commas and colons.
    pub spaced: bool,
    /// For one child to a line: the break and indentation of the current line, and the indentation of one level.
    pub lines: Option<(String, &'a str)>,
}

/// Whether `node` takes lines of its own in block style.
pub fn is_multiline(node: &Node) -> bool {
    node.children().next().is_some()
}

impl Block<'_> {
    /// Writes a collection's children, the first at the current position, which is `column`.
    pub fn children(self, out: &mut String, node: &Node, column: usize) {
        let children =
            node.items().iter().map(|item| (None, item)).chain(node.entries().map(|(key, value)| (Some(key), value)));
        for (index, (key, value)) in children.enumerate() {
            if index > 0 {
                indent(out, column);
            }
            self.child(out, key, value, column);
        }
    }

    /// Writes an entry or, without a key, an item, from the current position to the end of its last line.
    pub fn child(self, out: &mut String, key: Option<&str>, value: &Node, column: usize) {
        match key {
            Some(key) => {
                if write_key(out, key, false) {
                    out.push_str(self.eol);
                    indent(out, column);
                }
                out.push(':');
            }
            None => out.push('-'),
        }
        if is_multiline(value) {
            let column = column + if key.is_some() { self.step } else { 2 };
            out.push_str(if key.is_some() { self.eol } else { " " });
            indent(out, if key.is_some() { column } else { 0 });
            return self.children(out, value, column);
        }
        out.push(' ');
        match &value.content {
            Content::Scalar(Type::String, text) if self.literals && fits_literal(text) => {
                self.literal(out, text, column + 2)
            }
            _ => {
                Flow::default().value(out, value);
                out.push_str(self.eol);
            }
        }
    }

    fn literal(self, out: &mut String, text: &str, column: usize) {
        out.push_str(if text.ends_with('\n') { "|" } else { "|-" });
        out.push_str(self.eol);
        for line in text.lines() {
            indent(out, if line.is_empty() { 0 } else { column });
            out.push_str(line);
            out.push_str(self.eol);
        }
    }
}

impl Flow<'_> {
    pub fn value(&self, out: &mut String, node: &Node) {
        let brackets = match &node.content {
            Content::Scalar(Type::String, text) => return write_string(out, text, node.style, self.quoted),
            Content::Scalar(Type::Number, text) if !self.json => return out.push_str(text),
            Content::Scalar(..) => return out.push_str(&node.to_json().to_string()),
            Content::Sequence(_) => ['[', ']'],
            Content::Mapping(_) => ['{', '}'],
        };
        let lines = self.lines.as_ref().map(|(line, step)| (format!("{line}{step}"), *step));
        let inner = Flow { lines, ..*self };
        out.push(brackets[0]);
        let children =
            node.items().iter().map(|item| (None, item)).chain(node.entries().map(|(key, value)| (Some(key), value)));
        for (index, (key, value)) in children.enumerate() {
            match &inner.lines {
                _ if index > 0 => inner.comma(out),
                Some((line, _)) => out.push_str(line),
                None => {}
            }
            inner.child(out, key, value);
        }
        if let Some((line, _)) = self.lines.as_ref().filter(|_| is_multiline(node)) {
            out.push_str(line);
        }
        out.push(brackets[1]);
    }

    /// Writes an entry or, without a key, an item.
    pub fn child(&self, out: &mut String, key: Option<&str>, value: &Node) {
        if let Some(key) = key {
            if self.json {
                write_quoted(out, key);
            } else {
                write_key(out, key, self.quoted);
            }
            out.push_str(if self.spaced || !self.json { ": " } else { ":" });
        }
        self.value(out, value);
    }

    /// Writes what stands between two children.
    pub fn comma(&self, out: &mut String) {
        out.push(',');
        match &self.lines {
            Some((line, _)) => out.push_str(line),
            None if self.spaced || !self.json => out.push(' '),
            None => {}
        }
    }
}

pub fn indent(out: &mut String, columns: usize) {
    out.extend(std::iter::repeat_n(' ', columns));
}

/// Returns whether the key needed the explicit form.
fn write_key(out: &mut String, key: &str, quoted: bool) -> bool {
    let start = out.len();
    write_string(out, key, Style::Plain, quoted);
    let explicit = out.len() - start > LONGEST_KEY;
    if explicit {
        out.insert_str(start, "? ");
    }
    explicit
}

/// Keeps the quotes that stood in this place, and adds some wherever any YAML reader could see more than a string.
fn write_string(out: &mut String, text: &str, style: Style, quoted: bool) {
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.' | b'/'))
        && scalar::resolve(text) == Type::String;
    match style {
        Style::SingleQuoted if !quoted && text.chars().all(is_printable) => {
            out.extend(["'", &text.replace('\'', "''"), "'"]);
        }
        _ if is_word && !quoted && style != Style::DoubleQuoted => out.push_str(text),
        _ => write_quoted(out, text),
    }
}

/// Uses only the escapes that JSON and kubectl's YAML have in common.
pub fn write_quoted(out: &mut String, text: &str) {
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if is_printable(c) => out.push(c),
            _ => drop(write!(out, "\\u{:04x}", u32::from(c))),
        }
    }
    out.push('"');
}

fn is_printable(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Whether `|` or `|-` can hold `text` with no further indicator.
fn fits_literal(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && text.chars().all(|c| c == '\n' || is_printable(c))
}
