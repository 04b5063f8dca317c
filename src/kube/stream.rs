//! Documents to objects and back, with `List`s opened and closed again.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Extensions, Object};
use crate::diagnostic::{Error, Log, Result, clip};
use crate::yaml::{self, Document, File, Node, Output, Source, Span};

/// The objects of some input, and what is needed to print them in its shape.
#[derive(Debug, Default)]
pub struct Stream {
    /// The objects. They can be edited, removed, copied and added to; added ones are printed last.
    pub objects: Vec<Object>,
    /// The `functionConfig` of a `ResourceList`, which is how kustomize passes settings.
    pub function_config: Option<Document>,
    documents: Vec<(Arc<Source>, Shape)>,
    slots: usize,
}

/// What stood in a document or in an item of a list.
#[derive(Debug)]
enum Shape {
    /// The objects with this slot.
    Object(usize),
    /// A list without its items, their spans, and their shapes.
    List(Node, Vec<Span>, Vec<Shape>),
    /// Something that passes through.
    Other(Node),
}

impl Stream {
    /// Reads the objects in `files`.
    pub fn read(files: &[Arc<File>], log: &mut Log) -> Result<Self> {
        let mut stream = Self::default();
        let mut strangers = Vec::new();
        for Document { source, root } in yaml::read(files)? {
            let shape = stream.open(root, &source, None, &mut strangers)?;
            stream.documents.push((source, shape));
        }
        const NAMED: usize = 5;
        for (source, offset) in strangers.iter().take(NAMED) {
            let place = source.place(*offset);
            let template = place.template.map_or_else(String::new, |template| format!(" ({template})"));
            log.warn(format!(
                "{}:{}{template} is not a Kubernetes object, which has an apiVersion, a kind and a name; it is left as it is",
                place.file, place.line
            ));
        }
        if strangers.len() > NAMED {
            log.warn(format!("{} more documents are not Kubernetes objects", strangers.len() - NAMED));
        }
        Ok(stream)
    }

    /// `list` is the `apiVersion` and item kind of the enclosing list, which items of the API's typed lists leave out.
    fn open(
        &mut self,
        mut node: Node,
        source: &Arc<Source>,
        list: Option<(&str, &str)>,
        strangers: &mut Vec<(Arc<Source>, usize)>,
    ) -> Result<Shape> {
        let typed = list.filter(|(_, kind)| !matches!(*kind, "" | "Resource"));
        let api_version = node.text_at("apiVersion").or(typed.map(|list| list.0)).map(str::to_owned);
        let kind = node.text_at("kind").or(typed.map(|list| list.1)).map(str::to_owned);
        let is_named = node.text_at("metadata.name").or_else(|| node.text_at("metadata.generateName")).is_some();
        let item_kind = kind.as_deref().and_then(|kind| kind.strip_suffix("List"));
        if let Some(item_kind) = item_kind.filter(|item_kind| item_kind.is_empty() || !is_named) {
            if let Some(items) = node.get("items").filter(|items| !items.is_sequence() && !items.is_null()) {
                let error = Error::new(format!("items is {}, not a list", items.description()))
                    .help("start each item with `- `");
                return Err(error.about(clip(&format!("{item_kind}List"), 63)).at(source.place(items.span().start())));
            }
            if let Some(config) =
                node.get("functionConfig").filter(|config| item_kind == "Resource" && !config.is_null())
            {
                self.function_config = Some(Document { source: source.clone(), root: config.clone() });
            }
            let items = node.take_items("items");
            let spans = items.iter().map(Node::span).collect();
            let list = Some((api_version.as_deref().unwrap_or_default(), item_kind));
            let shapes =
                items.into_iter().map(|item| self.open(item, source, list, strangers)).collect::<Result<_>>()?;
            return Ok(Shape::List(node, spans, shapes));
        }
        if let (Some(api_version), Some(kind)) = (api_version, kind) {
            let mut object = Object::new(node, source.clone(), &api_version, &kind)?;
            if is_named {
                (object.slot, object.is_item) = (Some(self.slots), list.is_some());
                self.objects.push(object);
                self.slots += 1;
                return Ok(Shape::Object(self.slots - 1));
            }
            node = object.root;
        }
        if !node.is_null() {
            strangers.push((source.clone(), node.span().start()));
        }
        Ok(Shape::Other(node))
    }

    /// Tells every object about a project's custom workloads.
    pub fn learn(&mut self, extensions: &Extensions) {
        self.objects.iter_mut().for_each(|object| object.learn(extensions));
    }

    /// `other` as the output for this input. kustomize wants its `ResourceList` back, whatever is in it.
    pub fn answered_by(self, other: Self) -> Self {
        let is_resource_list =
            |shape: &Shape| matches!(shape, Shape::List(list, ..) if list.text_at("kind") == Some("ResourceList"));
        if !self.documents.iter().any(|(_, shape)| is_resource_list(shape)) {
            return other;
        }
        Self { objects: other.objects.into_iter().map(Object::into_carried).collect(), ..self }
    }

    /// Leaves out whatever is no Kubernetes object.
    pub fn drop_strangers(&mut self) {
        fn stays(shape: &mut Shape) -> bool {
            if let Shape::List(_, _, shapes) = shape {
                shapes.retain_mut(stays);
            }
            !matches!(shape, Shape::Other(node) if !node.is_null())
        }
        self.documents.retain_mut(|(_, shape)| stays(shape));
    }

    /// The stream in the shape of its input.
    pub fn into_output(self) -> Output {
        let mut output = Output::like(self.documents.iter().map(|(source, _)| &**source));
        let is_blank = |source: &Source| source.text().chars().all(|c| c.is_whitespace() || c == '\u{feff}');
        let mut placed = self.objects;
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
        output.documents.extend(added.into_iter().map(|Object { source, root, .. }| Document { source, root }));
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
                if index > 0 && object.is_item { object.root.detached() } else { object.root }
            };
            placed.drain(..count).enumerate().map(root).collect()
        }
        Shape::List(mut list, spans, shapes) => {
            let mut items: Vec<Node> = shapes.into_iter().flat_map(|shape| close(shape, placed, Vec::new())).collect();
            items.extend(extra.into_iter().map(|object| object.root.detached()));
            list.restore_items("items", &spans, items);
            vec![list]
        }
    }
}
