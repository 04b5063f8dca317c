//! Events from libyaml. This is the library's only unsafe code.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use libyaml_rs as sys;

use super::event::{Event, Events, Fault, Kind};
use super::node::{Span, Style};
use super::text::shared;

/// The fix for each of libyaml's problems that has a more specific one than "check the indentation".
const FIXES: &[(&str, &str)] = &[
    ("tab character", "indent with spaces, not tabs"),
    ("cannot start any token", "indent with spaces, not tabs, and quote a value that starts with @, % or `"),
    ("mapping values are not allowed", "quote a value that holds \": \", or fix the indentation"),
    ("escape", "write a backslash as \\\\ and an apostrophe without one, or use single quotes"),
    ("control characters", "remove the character, or write it as an escape in double quotes"),
    ("unexpected ':'", "put a space after the colon, or quote the value"),
    ("end of stream", "close the quotes"),
    ("expected ','", "close the bracket, or put a comma between the items"),
];

pub struct Parser<'text> {
    /// Boxed and never moved, since the parser points to itself once it has its input.
    parser: *mut sys::yaml_parser_t,
    /// The text's offset in its file.
    base: usize,
    started: bool,
    text: PhantomData<&'text str>,
}

impl<'text> Parser<'text> {
    pub fn new(text: &'text str, base: usize) -> Self {
        let parser = Box::into_raw(Box::<sys::yaml_parser_t>::new_uninit()).cast::<sys::yaml_parser_t>();
        // SAFETY: `initialize` writes the whole struct and cannot fail (it aborts without memory). The text outlives
        // the parser, by the lifetime on `Self`.
        unsafe {
            let _ = sys::yaml_parser_initialize(parser);
            sys::yaml_parser_set_encoding(parser, sys::YAML_UTF8_ENCODING);
            sys::yaml_parser_set_input_string(parser, text.as_ptr(), text.len() as u64);
        }
        Self { parser, base, started: false, text: PhantomData }
    }

    fn fault(&self) -> Fault {
        // SAFETY: the parser is initialised, and its messages are null or static C strings.
        let (parser, problem, context) = unsafe {
            let parser = &*self.parser;
            (parser, string(parser.problem.cast()).unwrap_or_default(), string(parser.context.cast()))
        };
        let offset = if parser.error == sys::YAML_READER_ERROR {
            parser.problem_offset
        } else if problem.contains("end of stream") || problem.contains("expected ':'") {
            // What was left open says more than where the search for its end stopped.
            parser.context_mark.index
        } else {
            parser.problem_mark.index
        };
        let fix = FIXES.iter().find(|(words, _)| problem.contains(words));
        let help = fix.map_or("check the indentation and the quotes here and on the line before", |(_, fix)| fix);
        let context = context.map_or_else(String::new, |context| format!(" {context}"));
        Fault::new(self.base + offset as usize, format!("invalid YAML: {problem}{context}"), help)
    }
}

impl Events for Parser<'_> {
    const IS_YAML: bool = true;

    #[inline(always)]
    fn next(&mut self) -> Result<Event, Fault> {
        loop {
            let mut raw = MaybeUninit::<sys::yaml_event_t>::uninit();
            // SAFETY: on success the event is initialised. It is copied from before it is deleted, once.
            let (kind, marks, content) = unsafe {
                if sys::yaml_parser_parse(self.parser, raw.as_mut_ptr()).fail {
                    return Err(self.fault());
                }
                let event = raw.assume_init_ref();
                let copied = (event.type_, (event.start_mark.index, event.end_mark.index), content(event));
                sys::yaml_event_delete(raw.as_mut_ptr());
                copied
            };
            let span = Span::new(self.base + marks.0 as usize, self.base + marks.1 as usize);
            if let Some((kind, anchor)) = content {
                return Ok(Event { kind, span, anchor });
            }
            if kind == sys::YAML_DOCUMENT_START_EVENT && std::mem::replace(&mut self.started, true) {
                let help = "start each document with `---` on a line of its own";
                return Err(Fault::new(span.start(), "a second document starts here, which kubectl would skip", help));
            }
        }
    }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        // SAFETY: the pointer came from a box in `new` and is not used again.
        unsafe {
            sys::yaml_parser_delete(self.parser);
            drop(Box::from_raw(self.parser.cast::<MaybeUninit<sys::yaml_parser_t>>()));
        }
    }
}

/// The kind and anchor of an event, unless it only frames a document.
///
/// # Safety
/// `event` must come from the parser and not be deleted yet.
#[inline(always)]
unsafe fn content(event: &sys::yaml_event_t) -> Option<(Kind, Option<Box<str>>)> {
    let collection = |flow: bool| if flow { Style::Flow } else { Style::Block };
    // SAFETY: the type says which member of the union is set, and a scalar's value holds `length` bytes.
    unsafe {
        Some(match event.type_ {
            sys::YAML_SCALAR_EVENT => {
                let scalar = &event.data.scalar;
                let text = shared(std::slice::from_raw_parts(scalar.value, scalar.length as usize));
                let style = match scalar.style {
                    sys::YAML_SINGLE_QUOTED_SCALAR_STYLE => Style::SingleQuoted,
                    sys::YAML_DOUBLE_QUOTED_SCALAR_STYLE => Style::DoubleQuoted,
                    sys::YAML_LITERAL_SCALAR_STYLE | sys::YAML_FOLDED_SCALAR_STYLE => Style::BlockScalar,
                    _ => Style::Plain,
                };
                (Kind::Scalar { text, style, tag: string(scalar.tag) }, string(scalar.anchor))
            }
            sys::YAML_SEQUENCE_START_EVENT => {
                let start = &event.data.sequence_start;
                (Kind::Sequence(collection(start.style == sys::YAML_FLOW_SEQUENCE_STYLE)), string(start.anchor))
            }
            sys::YAML_MAPPING_START_EVENT => {
                let start = &event.data.mapping_start;
                (Kind::Mapping(collection(start.style == sys::YAML_FLOW_MAPPING_STYLE)), string(start.anchor))
            }
            sys::YAML_ALIAS_EVENT => (Kind::Alias(string(event.data.alias.anchor).unwrap_or_default()), None),
            sys::YAML_SEQUENCE_END_EVENT | sys::YAML_MAPPING_END_EVENT => (Kind::Close, None),
            sys::YAML_STREAM_END_EVENT | sys::YAML_NO_EVENT => (Kind::End, None),
            _ => return None,
        })
    }
}

/// # Safety
/// `pointer` must be null or point to a C string.
unsafe fn string(pointer: *const u8) -> Option<Box<str>> {
    // SAFETY: by the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer.cast()) }.to_string_lossy().into())
}
