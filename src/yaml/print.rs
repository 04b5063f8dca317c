//! A tree back to text: copies the source, and departs from it only where a node was edited.

use rustc_hash::FxHashSet;

use super::Source;
use super::lines::{self, BLANKS, BREAKS, line_start, next_line, skip_blanks};
use super::node::{Node, Span, State, Style};
use super::render::{self, Block, Flow};
use super::slots::{Child, Slot, Slots, written};

/// Appends the text of the document `source`, whose value has become `root`.
pub fn print(out: &mut String, source: &Source, root: &Node) {
    let mut intact = FxHashSet::default();
    if !source.aliases.is_empty() {
        collect_intact(root, &source.aliases.values().copied().collect(), &mut intact);
    }
    let mut printer = Printer { source, text: source.scope(), out, cursor: source.span.start(), intact };
    printer.node(root, &Context::Root);
    printer.copy_to(source.span.end());
}

/// Finds the anchored nodes that are still there and unchanged. An alias of any other has to be written out.
fn collect_intact(node: &Node, anchored: &FxHashSet<Span>, intact: &mut FxHashSet<Span>) {
    if node.state == State::Clean && anchored.contains(&node.span) {
        intact.insert(node.span);
    }
    if node.state != State::Replaced && node.style != Style::Alias {
        for child in written(node) {
            intact.extend(child.key.map(|(_, span)| span).filter(|span| anchored.contains(span)));
            collect_intact(child.value, anchored, intact);
        }
    }
}

/// What a value stands in.
enum Context<'a> {
    Root,
    /// A block mapping whose keys are at `column`.
    Entry {
        column: usize,
        step: usize,
        key_end: usize,
    },
    /// A block sequence whose dashes are at `column`.
    Item {
        column: usize,
        step: usize,
        dash: usize,
    },
    Flow(Flow<'a>),
}

struct Printer<'a> {
    source: &'a Source,
    text: &'a str,
    out: &'a mut String,
    /// The source before this offset has been copied or skipped.
    cursor: usize,
    intact: FxHashSet<Span>,
}

impl<'a> Printer<'a> {
    fn node(&mut self, node: &Node, context: &Context) {
        match (node.state, node.style) {
            (State::Clean, _) if self.source.aliases.is_empty() => {}
            (State::Clean, Style::Alias) if !self.is_broken_alias(node.span) => {}
            (State::Replaced | State::New, _) | (_, Style::Alias) => self.replace(node, context),
            (state, style) => match Slots::of(node, self.text) {
                Some(slots) if style == Style::Flow => self.flow(&slots, node.span),
                Some(slots) => self.block(&slots, context),
                None if state == State::Edited => self.replace(node, context),
                None => written(node).for_each(|child| self.child(child, &Context::Flow(self.flow_style()))),
            },
        }
    }

    fn child(&mut self, child: Child, context: &Context) {
        if let Some((key, span)) = child.key.filter(|(_, span)| self.is_broken_alias(*span)) {
            self.skip(span.start(), span.end());
            render::write_quoted(self.out, key);
        }
        self.node(child.value, context);
    }

    fn is_broken_alias(&self, span: Span) -> bool {
        self.source.aliases.get(&span.start()).is_some_and(|anchor| !self.intact.contains(anchor))
    }

    fn block(&mut self, Slots { leaders, slots }: &Slots, context: &Context) {
        let first = slots[0].head;
        let column = first - line_start(self.text, first);
        let step = match *context {
            Context::Entry { column: outer, .. } if column > outer => column - outer,
            Context::Entry { step, .. } | Context::Item { step, .. } => step,
            _ => 2,
        };
        // In `- a: 1` the first child shares its line with the parent's dash, so that line cannot go.
        let shares_line = !self.text[first - column..first].trim_matches(BLANKS).is_empty();
        let mut previous: Option<&Node> = None;
        for slot in slots {
            let Some(child) = slot.child else {
                if previous.is_some() || !shares_line {
                    self.remove_lines(slot, column, previous.is_some_and(ends_in_block_scalar));
                }
                continue;
            };
            if previous.replace(child.value).is_none() {
                if shares_line {
                    self.skip(first, slot.head);
                }
                for new in leaders {
                    self.copy_to(slot.head);
                    self.block_style(slot.head, step).child(self.out, new.name(), new.value, column);
                    render::indent(self.out, column);
                }
            }
            let context = match child.key {
                Some((_, key)) => Context::Entry { column, step, key_end: key.end() },
                None => Context::Item { column, step, dash: slot.head },
            };
            self.child(child, &context);
            for new in &slot.followers {
                self.start_line_after(slot.end, column, step).child(self.out, new.name(), new.value, column);
                self.untab();
            }
        }
    }

    fn remove_lines(&mut self, slot: &Slot, column: usize, after_block_scalar: bool) {
        self.skip(line_start(self.text, slot.head), next_line(self.text, slot.end));
        // Blank lines and deeper comments would become part of the scalar above.
        while after_block_scalar && self.cursor < self.text.len() {
            let first = skip_blanks(self.text, self.cursor);
            let is_deeper = first - self.cursor > column && self.text[first..].starts_with('#');
            if !is_deeper && first != lines::line_end(self.text, first) {
                break;
            }
            self.cursor = next_line(self.text, first);
        }
        self.untab();
    }

    fn flow(&mut self, Slots { leaders, slots }: &Slots, span: Span) {
        let mut previous_end = None;
        for slot in slots {
            let Some(child) = slot.child else {
                // A child goes with the comma before it; the first ones go with the comma after them, below.
                if let Some(end) = &mut previous_end {
                    self.skip(std::mem::replace(end, slot.end), slot.end);
                }
                continue;
            };
            let between = Flow { lines: self.flow_lines(slot.head, span), ..self.flow_style() };
            // JSON goes on one value to a line. YAML's brackets are there to keep a value on one.
            let inside = if between.json { between.clone() } else { self.flow_style() };
            if previous_end.replace(slot.end).is_none() {
                self.skip(slots[0].head, slot.head);
                for new in leaders {
                    inside.child(self.out, new.name(), new.value);
                    between.comma(self.out);
                }
            }
            self.child(child, &Context::Flow(inside.clone()));
            for new in &slot.followers {
                self.copy_to(slot.end);
                between.comma(self.out);
                inside.child(self.out, new.name(), new.value);
            }
        }
    }

    /// If the child at `head` starts a line: that line's break and indentation, and its depth below the closing bracket.
    fn flow_lines(&self, head: usize, collection: Span) -> Option<(String, &'a str)> {
        let text = self.text;
        let indentation = |at: usize| &text[text[..at].trim_end_matches(BLANKS).len()..at];
        let own = indentation(head);
        let before = text[..head - own.len()].strip_suffix('\n')?;
        let step = own.strip_prefix(indentation(collection.end() - 1)).unwrap_or("  ");
        Some((format!("{}\n{own}", if before.ends_with('\r') { "\r" } else { "" }), step))
    }

    /// Writes the whole of `node` in the place of its old text.
    fn replace(&mut self, node: &Node, context: &Context) {
        let (start, end) = (node.span.start(), node.span.end());
        let had_brackets =
            node.style == Style::Flow && self.text[start..end].contains(|c| !"{}[]".contains(c) && !lines::is_space(c));
        let as_block = render::is_multiline(node) && !had_brackets && !self.source.is_json;
        let was_inline = start < end && !matches!(node.style, Style::Block | Style::BlockScalar);
        let previous_token = self.text[..start].trim_end_matches(lines::is_space).len();
        match *context {
            Context::Flow(ref flow) => return self.inline(node, start, flow),
            Context::Root if as_block => {
                self.skip(line_start(self.text, start), next_line(self.text, end));
                self.block_style(end, 2).children(self.out, node, 0);
            }
            Context::Entry { column, step, .. } if as_block => {
                self.skip(previous_token, end);
                self.separate_comment();
                self.start_line_after(end, column + step, step).children(self.out, node, column + step);
            }
            Context::Item { column, step, dash } if as_block => {
                self.skip(dash + 1, next_line(self.text, end));
                self.out.push(' ');
                self.block_style(end, step).children(self.out, node, column + 2);
            }
            Context::Entry { key_end, .. } if !was_inline => self.inline_after(skip_blanks(self.text, key_end), node),
            Context::Item { dash, .. } if !was_inline => self.inline_after(dash, node),
            _ => self.inline(node, start, &self.flow_style()),
        }
        self.untab();
    }

    /// Writes `node` right after the colon or dash at `indicator`.
    fn inline_after(&mut self, indicator: usize, node: &Node) {
        self.copy_to(indicator + 1);
        self.out.push(' ');
        self.inline(node, indicator + 1, &self.flow_style());
    }

    fn inline(&mut self, node: &Node, start: usize, flow: &Flow) {
        self.skip(start, node.span.end());
        flow.value(self.out, node);
        self.separate_comment();
    }

    /// `"a"#c` has a comment, but `a#c` has none.
    fn separate_comment(&mut self) {
        if self.text[self.cursor..].starts_with('#') {
            self.out.push(' ');
        }
    }

    /// Ends the line that holds `offset` and indents a new one.
    fn start_line_after(&mut self, offset: usize, column: usize, step: usize) -> Block<'a> {
        let style = self.block_style(offset, step);
        self.copy_to(next_line(self.text, offset));
        if !self.out.ends_with(BREAKS) {
            self.out.push_str(style.eol);
        }
        render::indent(self.out, column);
        style
    }

    /// Takes tabs off the blank and comment lines that follow. YAML allows them after a plain scalar only, and an edit
    /// may have put something else there.
    fn untab(&mut self) {
        let mut line = if self.out.ends_with(BREAKS) { self.cursor } else { next_line(self.text, self.cursor) };
        while line < self.text.len() {
            let first = skip_blanks(self.text, line);
            if !self.text[first..].starts_with('#') && first != lines::line_end(self.text, first) {
                break;
            }
            if self.text[line..first].contains('\t') {
                self.skip(line, first);
            }
            line = next_line(self.text, first);
        }
    }

    /// New lines end as the line that holds `offset` does.
    fn block_style(&self, offset: usize, step: usize) -> Block<'a> {
        let rest = &self.text[offset..];
        Block {
            eol: lines::line_ending(if rest.contains('\n') { rest } else { self.source.text() }),
            step,
            literals: false,
        }
    }

    fn flow_style(&self) -> Flow<'a> {
        Flow { json: self.source.is_json, quoted: self.source.is_json, spaced: self.source.is_spaced(), lines: None }
    }

    fn copy_to(&mut self, offset: usize) {
        if offset > self.cursor {
            self.out.push_str(&self.text[self.cursor..offset]);
            self.cursor = offset;
        }
    }

    fn skip(&mut self, start: usize, end: usize) {
        self.copy_to(start);
        self.cursor = self.cursor.max(end);
    }
}

fn ends_in_block_scalar(node: &Node) -> bool {
    node.style == Style::BlockScalar || written(node).last().is_some_and(|child| ends_in_block_scalar(child.value))
}
