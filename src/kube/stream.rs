//! Documents to objects and back, with `List`s opened and closed again.

use std::collections::VecDeque;
use std::sync::Arc;

use super::lists::{List, Opened, open};
use super::{Extensions, Object, describe, keys};
use crate::diagnostic::{Log, Position, Result, Warning};
use crate::yaml::{Document, File, Node, Output, Source};

/// The comments around an output that is to be the next run's previous one. YAML that is cut short often still parses.
const FIRST_LINE: &str = "# Output of stackstamp. It is whole if its last line says so.";
const LAST_LINE: &str = "# End of stackstamp's output.";

/// The objects of some input, and what is needed to print them in its shape.
#[derive(Debug, Default)]
pub struct Stream {
    /// The objects. They can be edited, removed, copied and added to; added ones are printed last.
    pub objects: Vec<Object>,
    /// The `functionConfig` of a `ResourceList`, which is how kustomize passes settings.
    pub function_config: Option<Document>,
    documents: Vec<(Arc<Source>, Shape)>,
    has_marked_ends: bool,
}

/// What stood in a document or in an item of a list.
#[derive(Debug)]
enum Shape {
    /// The objects with this slot.
    Object(u32),
    /// A list, with the shapes of its items.
    List(Box<List<Shape>>),
    /// Something that passes through.
    Other(Node),
}

/// What the documents hold.
#[derive(Default)]
struct Found {
    objects: Vec<Object>,
    /// Where the documents and items start that are no objects.
    non_objects: Vec<(Arc<Source>, usize)>,
    function_config: Option<Document>,
}

impl Found {
    /// Takes it out of what was `opened`.
    fn take(&mut self, opened: Opened, source: &Arc<Source>) -> Shape {
        match opened {
            Opened::Object(mut object) => {
                let slot = self.objects.len() as u32;
                object.slot = Some(slot);
                self.objects.push(*object);
                Shape::Object(slot)
            }
            Opened::List(list) => {
                let List { frame, spans, items } = *list;
                let is_for_kustomize = frame.text_at("kind") == Some("ResourceList");
                if let Some(config) = frame.get("functionConfig").filter(|config| is_for_kustomize && !config.is_null())
                {
                    self.function_config = Some(Document { source: source.clone(), root: config.clone() });
                }
                self.objects.reserve(items.len());
                let items = items.into_iter().map(|item| self.take(item, source)).collect();
                Shape::List(Box::new(List { frame, spans, items }))
            }
            Opened::Other(node) => {
                self.non_objects.extend((!node.is_null()).then(|| (source.clone(), node.span().start())));
                Shape::Other(node)
            }
        }
    }
}

impl Stream {
    /// Reads the objects in `files`.
    pub fn read(files: &[Arc<File>], log: &mut Log) -> Result<Self> {
        let opened = describe::read_with(files, |Document { source, root }| {
            open(root, &source, None).map(|opened| (source, opened))
        })?;
        let mut found = Found { objects: Vec::with_capacity(opened.len()), ..Found::default() };
        let documents = opened.into_iter().map(|opened| {
            opened.map(|(source, opened)| {
                let shape = found.take(opened, &source);
                (source, shape)
            })
        });
        let documents = documents.collect::<Result<_>>()?;
        let Found { objects, non_objects, function_config } = found;
        const NAMED: usize = 5;
        for (source, offset) in non_objects.iter().take(NAMED) {
            let place = describe::position(source, *offset);
            let template = place.template.map_or_else(String::new, |template| format!(" ({template})"));
            log.warn(Warning::NotAnObject, format!(
                "{}:{}{template} is not a Kubernetes object, which has an apiVersion, a kind and a name; it is left as it is",
                place.file, place.line
            ));
        }
        if non_objects.len() > NAMED {
            log.warn(
                Warning::NotAnObject,
                format!("{} more documents are not Kubernetes objects", non_objects.len() - NAMED),
            );
        }
        Ok(Self { objects, function_config, documents, has_marked_ends: false })
    }

    /// Tells every object about a project's custom workloads.
    pub fn learn(&mut self, extensions: &Extensions) {
        self.objects.iter_mut().for_each(|object| object.learn(extensions));
    }

    /// `other` as the output for this input. kustomize wants its `ResourceList` back, whatever is in it.
    pub fn answered_by(self, other: Self) -> Self {
        let is_resource_list =
            |shape: &Shape| matches!(shape, Shape::List(list) if list.frame.text_at("kind") == Some("ResourceList"));
        if !self.documents.iter().any(|(_, shape)| is_resource_list(shape)) {
            return other;
        }
        Self { objects: other.objects.into_iter().map(Object::into_carried).collect(), ..self }
    }

    /// The place of the first document that was an object once. A chart can render a part of an object, which passes
    /// through; but that has no stamp, and only the end of a file can have lost its stamp too.
    pub fn first_damaged(&self) -> Option<Position> {
        fn find(shape: &Shape) -> Option<&Node> {
            match shape {
                Shape::Object(_) => None,
                Shape::List(list) => list.items.iter().find_map(find),
                Shape::Other(node) => Some(node).filter(|node| {
                    ["apiVersion", "kind", "metadata", "spec"].iter().any(|key| node.get(key).is_some())
                }),
            }
        }
        let has_end_mark = self.documents.iter().any(|(source, _)| source.text().contains(LAST_LINE));
        self.documents.iter().enumerate().find_map(|(number, (source, shape))| {
            let node = find(shape)?;
            let may_be_cut = number + 1 == self.documents.len() && !has_end_mark && node.get("spec").is_none();
            let is_stamped = node.to_json().to_string().contains(keys::PREFIX);
            (is_stamped || may_be_cut).then(|| describe::position(source, node.span().start()))
        })
    }

    /// Whether it starts as an output with [marked ends](Self::mark_ends) does, but does not end like one.
    pub fn is_cut_short(&self) -> bool {
        let has = |line: &str| self.documents.iter().any(|(source, _)| source.text().contains(line));
        self.documents.first().is_some_and(|(source, _)| source.text().starts_with(FIRST_LINE)) && !has(LAST_LINE)
    }

    /// Has the output start and end with a comment, unless it is JSON or one list.
    pub fn mark_ends(&mut self) {
        let is_mark = |(source, shape): &(Arc<Source>, Shape)| {
            matches!(shape, Shape::Other(node) if node.is_null())
                && [FIRST_LINE, LAST_LINE].iter().any(|line| source.text().contains(line))
        };
        self.documents.retain(|document| !is_mark(document));
        self.has_marked_ends = true;
    }

    /// A stream of these objects alone, each a document.
    pub fn of(objects: impl IntoIterator<Item = Object>) -> Self {
        Self { objects: objects.into_iter().map(Object::into_carried).collect(), ..Self::default() }
    }

    /// The stream in the shape of its input.
    pub fn into_output(self) -> Output {
        let mut output = Output::like(self.documents.iter().map(|(source, _)| &**source));
        let is_blank = |source: &Source| source.text().chars().all(|c| c.is_whitespace() || c == '\u{feff}');
        let mut placed = self.objects;
        output.documents.reserve(placed.len());
        let mut added: Vec<Object> = placed.extract_if(.., |object| object.slot.is_none()).collect();
        placed.sort_by_key(|object| object.slot);
        let mut placed = VecDeque::from(placed);
        // A stream that is one list stays one list: kustomize and JSON readers expect a single value.
        let filled = self.documents.iter().filter(|(_, shape)| !matches!(shape, Shape::Other(node) if node.is_null()));
        let is_one_list = matches!(filled.take(2).collect::<Vec<_>>()[..], [(_, Shape::List(..))]);
        for (source, shape) in self.documents {
            let extra =
                if is_one_list && matches!(shape, Shape::List(..)) { std::mem::take(&mut added) } else { Vec::new() };
            let roots = close(shape, &mut placed, extra).into_iter();
            output.documents.extend(roots.map(|root| Document { source: source.clone(), root }));
        }
        output
            .documents
            .extend(added.into_iter().map(|Object { source, root, .. }| Document { source, root: root.into_node() }));
        if self.has_marked_ends && !is_one_list {
            output.enclose(FIRST_LINE, LAST_LINE);
        }
        // Helm 4 refuses blank output.
        if output.documents.iter().all(|document| document.root.is_null() && is_blank(&document.source)) {
            (output.lead, output.documents) = ("# no objects\n".into(), Vec::new());
        }
        output
    }
}

/// The values that now stand where `shape` did. `extra` objects go at the end of a list.
fn close(shape: Shape, placed: &mut VecDeque<Object>, extra: Vec<Object>) -> Vec<Node> {
    match shape {
        Shape::Other(node) => vec![node],
        Shape::Object(slot) => {
            let count = placed.iter().take_while(|object| object.slot == Some(slot)).count();
            // The text of an item is printed once; a whole document's can be printed again for a copy.
            let root = |(index, object): (usize, Object)| {
                if index > 0 && object.is_item { object.into_node().detached() } else { object.into_node() }
            };
            placed.drain(..count).enumerate().map(root).collect()
        }
        Shape::List(list) => {
            let List { mut frame, spans, items: shapes } = *list;
            let mut items: Vec<Node> = shapes.into_iter().flat_map(|shape| close(shape, placed, Vec::new())).collect();
            items.extend(extra.into_iter().map(|object| object.into_node().detached()));
            frame.restore_items("items", &spans, items);
            vec![frame]
        }
    }
}
