//! Names in text that no table describes: arguments, variables, configuration files, unknown custom resources.

use super::{Object, StackRole};
use crate::yaml::{Node, Path, Step};

/// Keys under which text equals a name by coincidence more often than not.
const LABELS: [&str; 6] = ["labels", "matchLabels", "matchExpressions", "selector", "podSelector", "jobLabel"];

/// Something in free text that could be an object's name.
pub struct Word<'a> {
    /// The name.
    pub name: &'a str,
    /// The text before it.
    pub before: &'a str,
    /// The text after it.
    pub after: &'a str,
    /// Whether it stands as the variable `NAME_SERVICE_HOST`.
    pub is_variable: bool,
    /// The field.
    pub way: &'a [Step],
}

/// Parts of the names of settings that hold a host.
const HOST_KEYS: [&str; 9] = ["host", "addr", "url", "uri", "server", "endpoint", "upstream", "backend", "proxy"];

/// Whether `word` of `object` stands where a host name would. A Service often has the name of its app or its program.
pub fn is_host(object: &Object, word: &Word) -> bool {
    let has_port = word.after.strip_prefix(':').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let rest = word.after.split(|c: char| c.is_whitespace() || c == '/').next().unwrap_or_default();
    let is_first_label = !word.before.ends_with('.') && (!word.before.ends_with('/') || word.before.ends_with("//"));
    let is_named_so = || HOST_KEYS.iter().any(|part| key(object, word).contains(part));
    word.is_variable
        || (rest.starts_with('.') && rest.contains(".svc"))
        || (is_first_label && (has_port || word.before.ends_with("//") || is_named_so()))
}

/// What `word` is the value of, in lower-case letters: the word before it, or else its variable, flag or field.
pub fn key(object: &Object, word: &Word) -> String {
    let line = word.before.rsplit('\n').next().unwrap_or_default();
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let before = line.trim_end_matches(|c| !is_in_name(c)).rsplit(|c| !is_in_name(c)).next().unwrap_or_default();
    let name = match word.way {
        _ if !before.is_empty() => before.to_owned(),
        [list @ .., Step::Index(item)] if object.is_workload() => {
            let items = object.root.lookup(&Path(list.to_vec())).map_or(&[][..], Node::items);
            let flag =
                || items.get(item.checked_sub(1)?)?.text().filter(|text| text.starts_with('-') || !text.contains(' '));
            items.get(*item).and_then(|own| own.text_at("name")).or_else(flag).unwrap_or_default().to_owned()
        }
        way => Path(way[way.len().saturating_sub(2)..].to_vec()).to_string(),
    };
    name.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase()
}

/// Calls `visit` for every word of free text in `object`.
pub fn words(object: &Object, visit: &mut dyn FnMut(Word)) {
    if object.info.role == StackRole::Config {
        for (key, bytes) in object.data() {
            in_text(str::from_utf8(&bytes).unwrap_or_default(), &Path::of("data").key(key).0, visit);
        }
    } else if object.is_workload() {
        for (path, template) in object.templates() {
            let mut way = path.key("spec").0;
            for list in ["containers", "initContainers"] {
                for (position, container) in
                    template.get("spec").map_or(&[][..], |spec| spec.items_at(list)).iter().enumerate()
                {
                    way.extend([Step::Key(list.into()), Step::Index(position)]);
                    in_container(container, &mut way, visit);
                    way.truncate(way.len() - 2);
                }
            }
        }
    } else if let Some(spec) = object.root.get("spec").filter(|_| object.type_name().contains('.')) {
        in_tree(spec, &mut Path::of("spec").0, visit);
    }
}

fn in_container(container: &Node, way: &mut Vec<Step>, visit: &mut dyn FnMut(Word)) {
    for field in ["command", "args", "env"] {
        for (position, item) in container.items_at(field).iter().enumerate() {
            way.extend([Step::Key(field.into()), Step::Index(position)]);
            in_text(item.text().or_else(|| item.text_at("value")).unwrap_or_default(), way, visit);
            way.truncate(way.len() - 2);
        }
    }
}

fn in_tree(node: &Node, way: &mut Vec<Step>, visit: &mut dyn FnMut(Word)) {
    in_text(node.text().unwrap_or_default(), way, visit);
    let holds_labels = |step: &Step| matches!(step, Step::Key(key) if LABELS.contains(&key.as_str()));
    for (step, child) in node.steps().filter(|(step, _)| !holds_labels(step)) {
        way.push(step);
        in_tree(child, way, visit);
        way.pop();
    }
}

fn in_text(text: &str, way: &[Step], visit: &mut dyn FnMut(Word)) {
    let mut start = 0;
    for word in text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && !matches!(byte, b'-' | b'_')) {
        let end = start + word.len();
        if !word.is_empty() {
            let (before, name, after) = (&text[..start], &text[start..end], &text[end..]);
            // The kubelet gives pods the address of the Service `my-db` as MY_DB_SERVICE_HOST.
            let service = name.strip_suffix("_SERVICE_HOST").map(|service| service.to_lowercase().replace('_', "-"));
            visit(Word {
                name: service.as_deref().unwrap_or(name),
                before,
                after,
                is_variable: service.is_some(),
                way,
            });
        }
        start = end + 1;
    }
}
