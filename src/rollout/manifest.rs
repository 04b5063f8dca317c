//! Manifests as text, and back.

use crate::diagnostic::{Log, Result};
use crate::kube::{Extensions, Object, Stream};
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
