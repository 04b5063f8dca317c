//! Where the children of a collection stand in its text.

use super::lines::{self, skip_blanks, skip_trivia};
use super::node::{Node, Role, Span, State, Style};

/// An entry or an item.
#[derive(Clone, Copy)]
pub struct Child<'a> {
    pub key: Option<(&'a str, Span)>,
    pub value: &'a Node,
}

/// The text of one child, as it was read.
pub struct Slot<'a> {
    /// Where its key, its dash or, in a flow sequence, its value starts.
    pub head: usize,
    pub end: usize,
    /// Nothing if it was removed.
    pub child: Option<Child<'a>>,
    /// New children that come after it.
    pub followers: Vec<Child<'a>>,
}

/// A collection's children in the order in which they are printed.
pub struct Slots<'a> {
    /// New children that come before the first one that stays.
    pub leaders: Vec<Child<'a>>,
    pub slots: Vec<Slot<'a>>,
}

/// The children that have a place in the text, in order.
pub fn written(node: &Node) -> impl Iterator<Item = Child<'_>> {
    children(node).filter(|child| child.value.state != State::New)
}

fn children(node: &Node) -> impl Iterator<Item = Child<'_>> {
    let entries = node.all_entries().iter().filter(|entry| !matches!(entry.value.role, Role::Merged | Role::Removed));
    let entries = entries.map(|entry| Child { key: Some((&entry.key, entry.key_span)), value: &entry.value });
    node.items().iter().map(|value| Child { key: None, value }).chain(entries)
}

/// The children that an edit took out, each with the span that it starts with.
fn removed(node: &Node) -> impl Iterator<Item = (Span, &Node)> {
    let entries = node.all_entries().iter().map(|entry| (entry.key_span, &entry.value));
    node.all_items()
        .iter()
        .map(|item| (item.span, item))
        .chain(entries)
        .filter(|(_, value)| value.role == Role::Removed)
}

impl<'a> Slots<'a> {
    /// Nothing if no child stays, or if the collection is written in a way that cannot be edited piece by piece:
    /// with `? key`, a pair without braces, or an omitted value inside brackets.
    pub fn of(node: &'a Node, text: &str) -> Option<Self> {
        let slot = |head, end, child| Slot { head, end, child, followers: Vec::new() };
        let (mut leaders, mut slots) = (Vec::new(), Vec::<Slot>::new());
        for child in children(node) {
            let span = child.value.span;
            match slots.last_mut() {
                _ if child.value.state != State::New => {
                    slots.push(slot(child.key.map_or(span, |(_, key)| key).start(), span.end(), Some(child)));
                }
                Some(last) => last.followers.push(child),
                None => leaders.push(child),
            }
        }
        slots.first()?;
        slots.extend(removed(node).map(|(head, value)| slot(head.start(), value.span.end(), None)));
        slots.sort_by_key(|slot| slot.head);

        let is_flow = node.style == Style::Flow;
        let is_first_key = |at: usize| node.is_mapping() && !is_flow && at == slots[0].head;
        let mut at = node.span.start();
        while text[at..].starts_with(['&', '!']) && !is_first_key(at) {
            at = skip_trivia(text, at + text[at..].find(lines::is_space)?);
        }
        if is_flow {
            at += text[at..].starts_with(if node.is_mapping() { '{' } else { '[' }).then_some(1)?;
        }
        for slot in &mut slots {
            at = skip_trivia(text, at);
            if is_flow && text[at..].starts_with(',') {
                at = skip_trivia(text, at + 1);
            }
            if !is_flow && node.is_sequence() {
                slot.head = at;
            }
            let has_colon = |(_, key): (&str, Span)| text[skip_blanks(text, key.end())..].starts_with(':');
            let is_regular =
                |child: Child| child.key.is_none_or(has_colon) && !(is_flow && is_omitted(child.value, text));
            if slot.head != at || !slot.child.is_none_or(is_regular) {
                return None;
            }
            at = slot.end;
        }
        Some(Self { leaders, slots })
    }
}

/// Whether the text of `node` ends in nothing, or in a tag or anchor, so that a comma cannot follow it directly.
fn is_omitted(node: &Node, text: &str) -> bool {
    let last_word = text[node.span.start()..node.span.end()].rsplit(lines::is_space).next().unwrap_or_default();
    node.span.is_empty()
        || text[..node.span.end()].ends_with(':')
        || (node.style == Style::Plain && last_word.starts_with(['!', '&']))
}

impl<'a> Child<'a> {
    pub fn name(self) -> Option<&'a str> {
        self.key.map(|(name, _)| name)
    }
}
