//! Events from JSON. libyaml refuses JSON that kubectl takes: surrogate escapes, values in a row, a leading tab.

use super::event::{Event, Events, Fault, Kind};
use super::node::{Span, Style};
use super::text::{Text, shared};

/// Reads one value and stops after it.
pub struct Parser<'text> {
    text: &'text str,
    position: usize,
    /// The closing bracket of each open collection.
    open: Vec<u8>,
    last: Last,
}

#[derive(Clone, Copy, PartialEq)]
enum Last {
    Opening,
    Key,
    Value,
}

impl<'text> Parser<'text> {
    pub fn new(text: &'text str, position: usize) -> Self {
        Self { text, position, open: Vec::new(), last: Last::Opening }
    }

    fn peek(&mut self) -> Option<u8> {
        let rest = &self.text.as_bytes()[self.position..];
        self.position += rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n')).count();
        self.text.as_bytes().get(self.position).copied()
    }

    fn expected(&self, what: &str) -> Fault {
        let help = "check the commas, quotes and brackets here and just before";
        Fault::new(self.position, format!("invalid JSON: expected {what}"), help)
    }

    fn skip(&mut self, byte: u8, what: &str) -> Result<(), Fault> {
        if self.peek() != Some(byte) {
            return Err(self.expected(what));
        }
        self.position += 1;
        Ok(())
    }

    fn string(&mut self) -> Result<Text, Fault> {
        let bytes = self.text.as_bytes();
        let (mut end, mut escaped) = (self.position + 1, false);
        loop {
            match bytes.get(end) {
                Some(b'"') => break,
                Some(b'\\') => (end, escaped) = (end + 2, true),
                Some(0x20..) => end += 1,
                _ => return Err(self.expected("this string to end on its line")),
            }
        }
        let quoted = &self.text[self.position..=end];
        let text = if escaped {
            serde_json::from_str::<String>(quoted).map_err(|_| self.expected("valid escapes in this string"))?.into()
        } else {
            shared(&quoted[1..quoted.len() - 1])
        };
        self.position = end + 1;
        Ok(text)
    }

    /// A number, `true`, `false` or `null`, each of which means the same in YAML.
    fn word(&mut self) -> Result<Text, Fault> {
        let rest = &self.text[self.position..];
        let word =
            &rest[..rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count()];
        if !matches!(word, "true" | "false" | "null") && word.parse::<serde_json::Number>().is_err() {
            return Err(self.expected("a value"));
        }
        self.position += word.len();
        Ok(shared(word))
    }
}

impl Events for Parser<'_> {
    const IS_YAML: bool = false;

    fn next(&mut self) -> Result<Event, Fault> {
        let closing = self.open.last().copied();
        let event = |kind, start, end| Ok(Event { kind, span: Span::new(start, end), anchor: None });
        let last = self.last;
        match last {
            Last::Value if closing.is_none() => return event(Kind::End, self.position, self.position),
            Last::Key => self.skip(b':', "a colon")?,
            _ if closing.is_some() && self.peek() == closing => {
                self.open.pop();
                (self.position, self.last) = (self.position + 1, Last::Value);
                return event(Kind::Close, self.position - 1, self.position);
            }
            Last::Value => self.skip(b',', "a comma or a closing bracket")?,
            Last::Opening => {}
        }
        let is_key = closing == Some(b'}') && self.last != Last::Key;
        self.last = if is_key { Last::Key } else { Last::Value };
        let (first, start) = (self.peek(), self.position);
        let kind = match first {
            Some(b'"') => Kind::Scalar { text: self.string()?, style: Style::DoubleQuoted, tag: None },
            _ if is_key => return Err(self.expected("a key in double quotes")),
            Some(bracket @ (b'{' | b'[')) => {
                self.open.push(if bracket == b'{' { b'}' } else { b']' });
                (self.position, self.last) = (start + 1, Last::Opening);
                if bracket == b'{' { Kind::Mapping(Style::Flow) } else { Kind::Sequence(Style::Flow) }
            }
            _ => Kind::Scalar { text: self.word()?, style: Style::Plain, tag: None },
        };
        event(kind, start, self.position)
    }
}
