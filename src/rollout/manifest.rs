//! Manifests as text, and back.

use std::collections::BTreeMap;

use serde_json::Value;

use super::key::Key;
use crate::diagnostic::{Log, Result};
use crate::hash;
use crate::kube::{Extensions, Object, Stream, merge};
use crate::yaml::File;

/// The objects in `bytes`, which messages call `name`.
pub fn read(name: &str, bytes: Vec<u8>, extensions: &Extensions) -> Result<Vec<Object>> {
    let mut stream = Stream::read(&[File::decode(name, bytes)?], &mut Log::default())?;
    stream.learn(extensions);
    Ok(stream.objects)
}

/// `objects` as YAML, each with the comments and the style that it was read with.
pub fn text<'a>(objects: impl IntoIterator<Item = &'a Object>) -> String {
    Stream::of(objects.into_iter().cloned()).into_output().to_string()
}

/// `object` as one line, which reads the same wherever it stands: in a stream, and in a template of Helm's.
pub fn one_line(value: &Value) -> String {
    let mut line = String::new();
    for c in value.to_string().chars() {
        // YAML refuses some characters that JSON leaves as they are, and Helm takes `<no value>` out of a render.
        let is_unsafe = c.is_control() || "<\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c);
        if is_unsafe || (c == '{' && line.ends_with('{')) {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    line
}

/// Whether the cluster's object has all that `written` says.
pub fn is_within(written: &Value, live: &Value) -> bool {
    fn quantity(text: &str) -> Option<String> {
        hash::quantity::canonical(&text.into(), 3)
    }
    merge::is_within(written, live, |a, b| a == b || quantity(a).is_some_and(|a| Some(a) == quantity(b)))
}

/// `value` as an object.
pub fn object(value: &Value, extensions: &Extensions) -> Result<Object> {
    let mut object = Object::from_json(value)?;
    object.learn(extensions);
    Ok(object)
}

/// Some objects in order, each under its key.
#[derive(Debug, Clone, Default)]
pub struct Manifest {
    objects: Vec<Object>,
    keys: Vec<Key>,
    positions: BTreeMap<Key, usize>,
    namespace: String,
}

impl Manifest {
    /// `objects` are in `namespace` unless they name another. Of two with one key the later stays.
    pub fn new(objects: impl IntoIterator<Item = Object>, namespace: &str) -> Self {
        let mut manifest = Self { namespace: namespace.into(), ..Self::default() };
        objects.into_iter().for_each(|object| manifest.put(object));
        manifest
    }

    /// Adds `object`, or puts it in the place of the one with its key.
    pub fn put(&mut self, object: Object) {
        let key = self.key(&object);
        match self.positions.get(&key) {
            Some(&position) => (self.objects[position], self.keys[position]) = (object, key),
            None => {
                self.positions.insert(key.clone(), self.objects.len());
                self.objects.push(object);
                self.keys.push(key);
            }
        }
    }

    /// The key that `object` has here.
    pub fn key(&self, object: &Object) -> Key {
        Key::of(object, &self.namespace)
    }

    /// The namespace of the objects that name none.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// The object with this key.
    pub fn get(&self, key: &Key) -> Option<&Object> {
        self.positions.get(key).map(|&position| &self.objects[position])
    }

    /// The same, to be changed in anything but its name.
    pub fn get_mut(&mut self, key: &Key) -> Option<&mut Object> {
        self.positions.get(key).map(|&position| &mut self.objects[position])
    }

    /// Whether it has an object with this key.
    pub fn has(&self, key: &Key) -> bool {
        self.positions.contains_key(key)
    }

    /// Its objects.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Their keys, in the same order.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Both.
    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Object)> + Clone {
        self.keys.iter().zip(&self.objects)
    }
}
