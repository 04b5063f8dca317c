//! Searching for many paths in one walk. Paths that start alike share those steps.

use super::{Node, Path, Step};

/// Some paths, as a tree of their steps.
#[derive(Default)]
pub struct Patterns {
    /// The numbers of the paths that end here.
    ends: Vec<usize>,
    branches: Vec<(Step, Patterns)>,
}

/// A value that one of the [`Patterns`] matches: the number of that, the value's own path, and the value.
pub type Match<'a> = (usize, Path, &'a Node);

impl Patterns {
    /// Numbers `paths` from zero.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let mut all = Self::default();
        for (number, path) in paths.into_iter().enumerate() {
            path.0.iter().fold(&mut all, Self::branch).ends.push(number);
        }
        all
    }

    fn branch(&mut self, step: &Step) -> &mut Self {
        let position = self.branches.iter().position(|(own, _)| own == step).unwrap_or_else(|| {
            self.branches.push((step.clone(), Self::default()));
            self.branches.len() - 1
        });
        &mut self.branches[position].1
    }

    /// What [`Node::find`] gives for each path in turn.
    pub fn find<'a>(&self, root: &'a Node) -> Vec<Match<'a>> {
        let mut found = Vec::new();
        self.search(root, 0, &mut found);
        found.sort_by_key(|(number, ..)| *number);
        found
    }

    /// Most searches find nothing, so a match's path is filled in on the way back.
    fn search<'a>(&self, node: &'a Node, depth: usize, found: &mut Vec<Match<'a>>) {
        found.extend(self.ends.iter().map(|&number| (number, Path(vec![Step::Each; depth]), node)));
        for (step, rest) in &self.branches {
            let mut enter = |child: &'a Node, step: &dyn Fn() -> Step| {
                let first = found.len();
                rest.search(child, depth + 1, found);
                found[first..].iter_mut().for_each(|(_, path, _)| path.0[depth] = step());
            };
            if *step == Step::Each {
                node.items().iter().enumerate().for_each(|(index, item)| enter(item, &|| Step::Index(index)));
                node.entries().for_each(|(key, value)| enter(value, &|| Step::Key(key.into())));
            } else if let Some(child) = node.step(step) {
                enter(child, &|| step.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn one_walk_finds_what_a_search_for_each_path_finds() {
        let root = Node::from(&json!({"a": [{"b": 1, "c": 2}, {"b": 3}], "d": {"e": {"b": 4}}}));
        let paths = ["a[].c", "*[].b", "a[1].b", "a[].c", "d", "missing.b", ""].map(Path::of);
        let each = paths.iter().enumerate().flat_map(|(number, path)| {
            root.find(path).into_iter().map(move |(path, node)| (number, path, node.to_json()))
        });
        let at_once = Patterns::new(&paths).find(&root).into_iter();
        let at_once: Vec<_> = at_once.map(|(number, path, node)| (number, path, node.to_json())).collect();
        assert_eq!(at_once, Vec::from_iter(each));
        assert_eq!(at_once.len(), 8);
    }
}
