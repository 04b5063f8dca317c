//! Kubernetes' label selectors.

use super::{Object, SelectorForm};
use crate::yaml::{Node, Path};

/// Whether `holder` has a selector that picks the pods of `workload`. Namespaces are not compared.
pub fn selects(holder: &Object, workload: &Object) -> bool {
    LabelSelector::of(holder).is_some_and(|selector| selector.picks_pods_of(workload))
}

/// Conditions on labels, all of which must hold.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct LabelSelector<'a> {
    pub(super) requirements: Vec<Requirement<'a>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Requirement<'a> {
    pub key: &'a str,
    pub operator: &'a str,
    pub values: Vec<&'a str>,
}

impl<'a> LabelSelector<'a> {
    /// The selector that `object` holds, unless it is absent or empty. An empty one says nothing about which
    /// objects belong together: it picks none, or whatever else runs in the namespace.
    pub fn of(object: &'a Object) -> Option<Self> {
        let (path, form) = object.info.selector?;
        Self::read(object.root.at(path)?, form)
    }

    /// The selector that is written in `node`, unless it is empty.
    pub fn read(node: &'a Node, form: SelectorForm) -> Option<Self> {
        let (labels, expressions) = match form {
            SelectorForm::Labels => (Some(node), &[][..]),
            SelectorForm::Expressions => (node.get("matchLabels"), node.items_at("matchExpressions")),
        };
        let equalities = labels.into_iter().flat_map(Node::entries).map(|(key, value)| Requirement {
            key,
            operator: "In",
            values: vec![value.text().unwrap_or_default()],
        });
        let expressions = expressions.iter().map(|expression| Requirement {
            key: expression.text_at("key").unwrap_or_default(),
            operator: expression.text_at("operator").unwrap_or_default(),
            values: expression.items_at("values").iter().filter_map(Node::text).collect(),
        });
        let requirements: Vec<Requirement> = equalities.chain(expressions).collect();
        (!requirements.is_empty()).then_some(Self { requirements })
    }

    /// Where `object`'s selector takes the label `key`, if it has a selector.
    pub fn label_path(object: &Object, key: &str) -> Option<Path> {
        let (path, form) = LabelSelector::of(object).and(object.info.selector)?;
        let path = Path::of(path);
        Some(if form == SelectorForm::Labels { path.key(key) } else { path.key("matchLabels").key(key) })
    }

    /// The same selector with no condition on `key`.
    pub fn without(mut self, key: &str) -> Self {
        self.requirements.retain(|requirement| requirement.key != key);
        self
    }

    /// Whether it picks what has the labels of `holder`, an object or a pod template.
    pub fn picks(&self, holder: &Node) -> bool {
        let labels = holder.at("metadata.labels").into_iter().flat_map(Node::entries);
        self.matches(&labels.map(|(key, value)| (key, value.text().unwrap_or_default())).collect::<Vec<_>>())
    }

    /// Whether it picks the pods of `workload`. Namespaces are not compared.
    pub fn picks_pods_of(&self, workload: &Object) -> bool {
        workload.templates().any(|(_, template)| self.picks(template))
    }

    pub(super) fn matches(&self, labels: &[(&str, &str)]) -> bool {
        self.requirements.iter().all(|Requirement { key, operator, values }| {
            let value = labels.iter().find(|(label, _)| label == key).map(|(_, value)| value);
            match *operator {
                "In" => value.is_some_and(|value| values.contains(value)),
                "NotIn" => value.is_none_or(|value| !values.contains(value)),
                "Exists" => value.is_some(),
                "DoesNotExist" => value.is_none(),
                _ => false,
            }
        })
    }
}
