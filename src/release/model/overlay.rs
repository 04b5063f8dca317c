//! Changes that hold for a while, such as weights and sizes. An annotation remembers the chart's own values.

use serde_json::{Map, Value};

use crate::diagnostic::Result;
use crate::kube::{Object, keys};
use crate::yaml::{Node, Path};

/// Sets `fields`, each a different one, and notes under the annotation `key` what they were.
pub fn put_on(object: &mut Object, key: &str, fields: impl IntoIterator<Item = (Path, Value)>) -> Result<()> {
    // Written entry by entry, since as a whole value it would take ten times the memory.
    let earlier = object.annotation(key).and_then(|text| text.strip_prefix('{')?.strip_suffix('}'));
    let mut entries = Vec::from_iter(earlier.map(str::to_owned));
    for (path, value) in fields {
        let before = object.root.lookup(&path).map(Node::to_json);
        if before.as_ref() != Some(&value) {
            entries.push(format!("{}:{}", Value::from(path.to_string()), Value::from(before)));
            object.set(&path, &value)?;
        }
    }
    if entries.is_empty() { Ok(()) } else { object.annotate(key, &format!("{{{}}}", entries.join(","))) }
}

/// Gives `object` the chart's own values back.
pub fn take_off(object: &mut Object) -> Result<()> {
    for key in [keys::UNSPLIT, keys::CHART_VALUES] {
        let Some(text) = object.annotation(key) else { continue };
        let damaged = |object: &Object| {
            object.error(format!("{key} is damaged")).help("restore the annotation from an earlier output")
        };
        for (path, value) in serde_json::from_str::<Map<String, Value>>(text).map_err(|_| damaged(object))? {
            let path = path.parse().ok().filter(|path: &Path| object.root.lookup(&path.parent()).is_some());
            let path = path.ok_or_else(|| damaged(object))?;
            if value.is_null() { object.root.remove(&path) } else { object.set(&path, &value)? }
        }
        object.remove_annotation(key);
    }
    Ok(())
}
