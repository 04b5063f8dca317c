//! Scheme `v1`, as docs/maintainers/hash-v1.md specifies it and testdata/hash-v1.yaml pins it.

mod image;
mod json;
mod pod;
pub mod quantity;
mod schema;
mod value;
mod workload;

#[cfg(test)]
mod tests;

use data_encoding::{BASE64, HEXLOWER};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::kube::Object;
use value::Json;

pub use pod::is_known_field;
pub use workload::{CanonicalForm, template_holders};

/// The first `digits` hexadecimal digits of the SHA-256 of `value`'s canonical bytes.
pub fn digest(value: &Value, digits: usize) -> String {
    digest_of(value.into(), digits)
}

fn digest_of(value: Json, digits: usize) -> String {
    let mut text = String::with_capacity(2048);
    json::write(&mut text, value);
    let mut hex = HEXLOWER.encode(&Sha256::digest(text));
    hex.truncate(digits);
    hex
}

/// A hash as annotations hold it, from what gives a digest of some length.
fn labelled(digest: impl FnOnce(usize) -> String) -> String {
    format!("v1:{}", digest(16))
}

/// The digest of the data of one ConfigMap or Secret.
pub fn data_digest(config: &Object) -> String {
    digest(&config.data().into_iter().map(|(key, bytes)| (key, BASE64.encode(&bytes))).collect(), 64)
}

/// The value of the config hash annotation, from the [`data_digest`]s of what a template uses, in order of kind and name.
pub fn config_hash<'a>(digests: impl Iterator<Item = &'a str>) -> String {
    labelled(|digits| digest(&digests.collect(), digits))
}

/// A short digest of objects that have these kinds, names and digests, whatever their order.
pub fn set_digest(mut members: Vec<(&str, &str, String)>) -> String {
    members.sort_unstable();
    digest(&json!(members), 10)
}
