//! Paths into a tree, such as `spec.containers[].env[0].name` or `metadata.labels['helm.sh/chart']`.

use std::fmt;
use std::str::FromStr;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::Node;

/// One step down.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// The value of a key.
    Key(CompactString),
    /// An item by position.
    Index(usize),
    /// Every item or value: `[]`, `[*]` or `*`.
    Each,
}

/// The way to one value or, with [`Step::Each`] in it, to many. The empty path is the root.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(pub Vec<Step>);

impl Path {
    /// A path that is written in the program.
    ///
    /// # Panics
    /// If it is malformed. Users' paths go through [`str::parse`].
    pub fn of(text: &'static str) -> Self {
        if text.is_empty() { Self::default() } else { text.parse().expect("a well-formed path") }
    }

    /// This path, one key further.
    pub fn key(&self, key: &str) -> Self {
        self.then(&[Step::Key(key.into())])
    }

    /// This path, one item further.
    pub fn index(&self, index: usize) -> Self {
        self.then(&[Step::Index(index)])
    }

    /// This path, followed by `steps`.
    pub fn then(&self, steps: &[Step]) -> Self {
        Self([&self.0, steps].concat())
    }

    /// This path without its last step.
    pub fn parent(&self) -> Self {
        Self(self.0.split_last().map_or_else(Vec::new, |(_, rest)| rest.to_vec()))
    }

    /// The path of the innermost sequence on the way, and the position in it.
    pub fn enclosing_item(&self) -> Option<(Self, usize)> {
        self.0.iter().enumerate().rev().find_map(|(depth, step)| match step {
            Step::Index(index) => Some((Self(self.0[..depth].to_vec()), *index)),
            _ => None,
        })
    }

    /// Whether `other` leads to, or into, a value that this path matches.
    pub fn covers(&self, other: &Path) -> bool {
        self.0.len() <= other.0.len() && self.0.iter().zip(&other.0).all(|(a, b)| a == b || *a == Step::Each)
    }
}

impl FromStr for Path {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let malformed = || format!("`{text}` is not a path such as spec.containers[].image or labels['helm.sh/chart']");
        let mut steps = Vec::new();
        let mut rest = text.strip_prefix('.').unwrap_or(text);
        loop {
            let (step, after) = first_step(rest).ok_or_else(malformed)?;
            steps.push(step);
            rest = match after.strip_prefix('.') {
                Some(after) => after,
                None if after.starts_with('[') => after,
                None if after.is_empty() => return Ok(Self(steps)),
                None => return Err(malformed()),
            };
        }
    }
}

fn first_step(text: &str) -> Option<(Step, &str)> {
    for (open, close) in [("['", "']"), ("[\"", "\"]")] {
        if let Some(quoted) = text.strip_prefix(open) {
            return quoted.split_once(close).map(|(key, rest)| (Step::Key(key.into()), rest));
        }
    }
    if let Some(inside) = text.strip_prefix('[') {
        let (index, rest) = inside.split_once(']')?;
        return Some((if matches!(index, "" | "*") { Step::Each } else { Step::Index(index.parse().ok()?) }, rest));
    }
    match text.split_at(text.find(['.', '[', ']']).unwrap_or(text.len())) {
        ("", _) => None,
        ("*", rest) => Some((Step::Each, rest)),
        (key, rest) => Some((Step::Key(key.into()), rest)),
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        for (depth, step) in self.0.iter().enumerate() {
            match step {
                Step::Key(key) if !is_bare(key) => write!(f, "['{key}']")?,
                Step::Key(key) => write!(f, "{}{key}", if depth == 0 { "" } else { "." })?,
                Step::Index(index) => write!(f, "[{index}]")?,
                Step::Each => f.write_str("[]")?,
            }
        }
        Ok(())
    }
}

impl Node {
    /// The one value at `path`.
    pub fn lookup(&self, path: &Path) -> Option<&Node> {
        self.follow(&path.0)
    }

    /// The one value that `steps` lead to.
    pub fn follow(&self, steps: &[Step]) -> Option<&Node> {
        steps.iter().try_fold(self, Node::step)
    }

    pub(super) fn step(&self, step: &Step) -> Option<&Node> {
        match step {
            Step::Key(key) => self.get(key),
            Step::Index(index) => self.items().get(*index),
            Step::Each => None,
        }
    }

    /// The values directly inside a collection, each with the step that leads to it.
    pub fn steps(&self) -> impl Iterator<Item = (Step, &Node)> {
        let items = self.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item));
        items.chain(self.entries().map(|(key, value)| (Step::Key(key.into()), value)))
    }

    /// Every value that `pattern` matches, in order, each with its own path.
    pub fn find(&self, pattern: &Path) -> Vec<(Path, &Node)> {
        let mut found = Vec::new();
        self.search(pattern, 0, &mut found);
        found
    }

    /// Most searches find nothing, so a match starts with the pattern as its path, which is filled in on the way back.
    fn search<'a>(&'a self, pattern: &Path, depth: usize, found: &mut Vec<(Path, &'a Node)>) {
        let mut enter = |child: &'a Node, step: &dyn Fn() -> Step| {
            let first = found.len();
            child.search(pattern, depth + 1, found);
            found[first..].iter_mut().for_each(|(path, _)| path.0[depth] = step());
        };
        match pattern.0.get(depth) {
            None => found.push((pattern.clone(), self)),
            Some(Step::Each) => {
                self.items().iter().enumerate().for_each(|(index, item)| enter(item, &|| Step::Index(index)));
                self.entries().for_each(|(key, value)| enter(value, &|| Step::Key(key.into())));
            }
            Some(step) => self.step(step).into_iter().for_each(|child| child.search(pattern, depth + 1, found)),
        }
    }
}

/// Looks up many paths in one tree, where [`Node::lookup`] would go through a large mapping for each.
pub struct Lookups<'a> {
    root: &'a Node,
    tables: FxHashMap<*const Node, FxHashMap<&'a str, &'a Node>>,
}

impl<'a> Lookups<'a> {
    /// Starts at `root`.
    pub fn new(root: &'a Node) -> Self {
        Self { root, tables: FxHashMap::default() }
    }

    /// The one value at `path`.
    pub fn get(&mut self, path: &Path) -> Option<&'a Node> {
        const LARGE: usize = 32;
        path.0.iter().try_fold(self.root, |node, step| match step {
            Step::Key(key) if node.all_entries().len() > LARGE => {
                let table = self.tables.entry(node).or_insert_with(|| {
                    let mut table = FxHashMap::with_capacity_and_hasher(node.all_entries().len(), Default::default());
                    table.extend(node.entries());
                    table
                });
                table.get(key.as_str()).copied()
            }
            _ => node.step(step),
        })
    }
}
