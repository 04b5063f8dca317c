//! Edits on the tree. Each marks the way down to what it changed; one that changes nothing marks nothing.

use rustc_hash::FxHashSet;
use serde_json::{Map, Value};
use thin_vec::{ThinVec, thin_vec};

use super::node::{Content, Entry, Node, Role, Span, State, Style};
use super::path::{Path, Step};
use super::scalar::Type;

/// An edit met a value that it cannot go into.
#[derive(Debug)]
pub struct Blocked {
    /// The path of that value.
    pub path: Path,
}

impl Node {
    /// Makes the value at `path` equal to `value`, touching only what differs. Missing mappings on the way are made.
    pub fn set(&mut self, path: &Path, value: &Value) -> Result<(), Blocked> {
        self.edit(path, 0, &mut |node| node.assign(value)).map(drop)
    }

    /// Writes the value at `path` anew, so that nothing of its old text stays: no comment, no shadowed key.
    pub fn overwrite(&mut self, path: &Path, value: &Value) -> Result<(), Blocked> {
        self.edit(path, 0, &mut |node| node.replace(Node::from(value).content)).map(drop)
    }

    /// Removes the entry or item at `path`, if there is one.
    pub fn remove(&mut self, path: &Path) {
        let (Some(last), Some(_)) = (path.0.last(), self.lookup(path)) else { return };
        let removal = self.edit(&path.parent(), 0, &mut |parent| match last {
            Step::Key(key) => parent.remove_keys(|other| other == key),
            Step::Index(index) => parent.splice(*index, 1, &[]),
            Step::Each => false,
        });
        debug_assert!(removal.is_ok(), "the path was just looked up");
    }

    /// Removes each value that `pattern` matches and that is `unwanted`.
    pub fn remove_where(&mut self, pattern: &Path, unwanted: impl Fn(&Node) -> bool) {
        let found = self.find(pattern).into_iter().filter(|(_, node)| unwanted(node));
        let paths: Vec<Path> = found.map(|(path, _)| path).collect();
        // From the end, so that removing an item moves none that is still to go.
        paths.iter().rev().for_each(|path| self.remove(path));
    }

    /// Appends `value` to the sequence at `path`.
    pub fn push(&mut self, path: &Path, value: &Value) -> Result<(), Blocked> {
        self.edit(path, 0, &mut |node| node.splice(node.items().len(), 0, std::slice::from_ref(value))).map(drop)
    }

    /// Takes the items out of the sequence under `key`, to be edited on their own and [restored](Self::restore_items).
    pub fn take_items(&mut self, key: &str) -> Vec<Node> {
        match self.entry_mut(key).map(|entry| &mut entry.value.content) {
            Some(Content::Sequence(items)) => std::mem::take(items).into(),
            _ => Vec::new(),
        }
    }

    /// Puts `items` under `key`. They are the taken ones that remain, in order, and [detached](Self::detached) ones.
    /// `taken` are the spans of all that were taken.
    pub fn restore_items(&mut self, key: &str, taken: &[Span], items: Vec<Node>) {
        let Some(entry) = self.entry_mut(key) else { return };
        let kept: FxHashSet<Span> = items.iter().filter(|item| item.state != State::New).map(Node::span).collect();
        let changed = kept.len() < taken.len() || items.iter().any(|item| item.state != State::Clean);
        let gone = taken.iter().filter(|span| !kept.contains(span));
        let items: ThinVec<Node> = items.into_iter().chain(gone.copied().map(Node::removed)).collect();
        if entry.value.is_sequence() {
            entry.value.content = Content::Sequence(items);
        } else if changed {
            entry.value.replace(Content::Sequence(items));
        }
        if changed {
            entry.value.touch();
            entry.touch();
            self.touch();
        }
    }

    /// The same value with no tie to its text, fit to be placed anywhere.
    pub fn detached(self) -> Node {
        Node::new(self.content)
    }

    /// Applies `change`, which says whether it changed anything, to the node at `path`.
    fn edit(&mut self, path: &Path, depth: usize, change: &mut dyn FnMut(&mut Node) -> bool) -> Result<bool, Blocked> {
        let blocked = || Blocked { path: Path(path.0[..depth].to_vec()) };
        let changed = match (path.0.get(depth), &mut self.content) {
            (None, _) => return Ok(change(self)),
            (Some(Step::Index(index)), Content::Sequence(items)) => {
                let item = items.get_mut(*index).filter(|item| item.role != Role::Removed);
                item.ok_or_else(blocked)?.edit(path, depth + 1, change)?
            }
            (Some(Step::Key(key)), Content::Mapping(_) | Content::Scalar(Type::Null, _)) => match self.entry_mut(key) {
                Some(entry) => entry.value.edit(path, depth + 1, change)? && entry.touch(),
                None => {
                    let mut entry = Entry::new(key, &Value::Null);
                    entry.value.edit(path, depth + 1, change)?;
                    self.append(entry)
                }
            },
            _ => return Err(blocked()),
        };
        Ok(changed && self.touch())
    }

    fn assign(&mut self, value: &Value) -> bool {
        let changed = match (&self.content, value) {
            (Content::Mapping(_), Value::Object(map)) => self.assign_entries(map),
            (Content::Sequence(_), Value::Array(values)) => self.assign_items(values),
            (Content::Scalar(..), _) if self.to_json() == *value => false,
            _ => self.replace(Node::from(value).content),
        };
        changed && self.touch()
    }

    fn assign_entries(&mut self, map: &Map<String, Value>) -> bool {
        let mut changed = self.remove_keys(|key| !map.contains_key(key));
        let Content::Mapping(entries) = &mut self.content else { return changed };
        let mut present = FxHashSet::default();
        for entry in entries.iter_mut().filter(|entry| entry.is_visible()) {
            if let Some((key, value)) = map.get_key_value(entry.key.as_str()) {
                present.insert(key);
                changed |= entry.value.assign(value) && entry.touch();
            }
        }
        entries.extend(map.iter().filter(|(key, _)| !present.contains(key)).map(|(key, value)| Entry::new(key, value)));
        changed || present.len() < map.len()
    }

    /// Items that are equal at either end stay; between them the rest are paired, so an insertion moves no neighbour.
    fn assign_items(&mut self, values: &[Value]) -> bool {
        let same = |(item, value): &(&Node, &Value)| item.to_json() == **value;
        let items = self.items();
        let head = items.iter().zip(values).take_while(same).count();
        let tail = items[head..].iter().rev().zip(values[head..].iter().rev()).take_while(same).count();
        let (old, new) = (items.len() - head - tail, &values[head..values.len() - tail]);
        let paired = old.min(new.len());
        let mut changed = false;
        if let Content::Sequence(items) = &mut self.content {
            for (item, value) in items[head..].iter_mut().zip(&new[..paired]) {
                changed |= item.assign(value);
            }
        }
        changed | self.splice(head + paired, old - paired, &new[paired..])
    }

    fn splice(&mut self, start: usize, remove: usize, insert: &[Value]) -> bool {
        let Content::Sequence(items) = &mut self.content else {
            return self.replace(Content::Sequence(insert.iter().map(Node::from).collect()));
        };
        let gone: Vec<Node> = items.splice(start..start + remove, insert.iter().map(Node::from)).collect();
        items.extend(gone.iter().filter(|item| item.state != State::New).map(|item| Node::removed(item.span)));
        (remove > 0 || !insert.is_empty()) && self.touch()
    }

    /// Also dissolves merges, since `<<` could bring a removed key back.
    fn remove_keys(&mut self, unwanted: impl Fn(&str) -> bool) -> bool {
        if !self.entries().any(|(key, _)| unwanted(key)) {
            return false;
        }
        let Content::Mapping(entries) = &mut self.content else { return false };
        entries.retain(|entry| entry.has_text() || !unwanted(&entry.key));
        for entry in entries {
            if entry.value.role == Role::MergeKey || unwanted(&entry.key) {
                entry.value = Node::removed(entry.value.span);
            }
            entry.touch();
        }
        self.touch()
    }

    fn append(&mut self, entry: Entry) -> bool {
        let Content::Mapping(entries) = &mut self.content else {
            return self.replace(Content::Mapping(thin_vec![entry]));
        };
        // Doubling would cost more memory than the few entries that are ever added.
        entries.reserve_exact(1);
        entries.push(entry);
        true
    }

    fn replace(&mut self, content: Content) -> bool {
        self.content = content;
        if self.state != State::New {
            self.state = State::Replaced;
        }
        true
    }

    /// What is left of the child at `span` when an edit takes it out.
    fn removed(span: Span) -> Self {
        Self { span, role: Role::Removed, ..Self::nothing() }
    }

    /// Records that something below changed. Returns true, to be passed up.
    fn touch(&mut self) -> bool {
        if self.state == State::Clean {
            self.state = if self.style == Style::Alias { State::Replaced } else { State::Edited };
        }
        true
    }

    fn entry_mut(&mut self, key: &str) -> Option<&mut Entry> {
        match &mut self.content {
            Content::Mapping(entries) => entries.iter_mut().find(|entry| entry.key == key && entry.is_visible()),
            _ => None,
        }
    }
}

impl Entry {
    /// Gives a merged entry text of its own, after the `<<` that it then overrides. Returns true, to be passed up.
    fn touch(&mut self) -> bool {
        if self.value.role == Role::Merged {
            (self.value.role, self.value.state) = (Role::Written, State::New);
        }
        true
    }
}
