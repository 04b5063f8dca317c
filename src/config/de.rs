//! Lets serde read the lossless tree, so that settings are text as written and every error has its line.

use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, Visitor};

use super::Origin;
use crate::diagnostic::{Error, Result, clip};
use crate::yaml::Node;

/// Reads a `T` from `origin`, passing over the keys in `others` at its top level.
pub fn read<T: de::DeserializeOwned>(origin: &Origin, others: &[&str]) -> Result<T> {
    T::deserialize(Reader { origin, node: &origin.node, others }).map_err(|Failure(error)| error)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    origin: &'a Origin,
    node: &'a Node,
    others: &'a [&'a str],
}

#[derive(Debug)]
struct Failure(Error);

impl<'a> Reader<'a> {
    fn inner(self, node: &'a Node) -> Self {
        Self { node, others: &[], ..self }
    }

    fn expect(self, fits: bool, wanted: &str) -> Result<(), Failure> {
        let error = || self.origin.error_in(self.node, format!("expected {wanted}, found {}", self.node.description()));
        if fits { Ok(()) } else { Err(Failure(error().help(format!("write {wanted} here")))) }
    }

    /// Gives this value's place to a failure that has none from further in.
    fn locate<T>(self, result: Result<T, Failure>) -> Result<T, Failure> {
        result.map_err(|Failure(mut error)| {
            if error.0.place.is_none() {
                error.0.place = self.origin.error_in(self.node, "").0.place;
            }
            Failure(error)
        })
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Failure;

    /// What is embedded in the file means what it means to kubectl.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        self.locate(self.node.to_json().deserialize_any(visitor).map_err(de::Error::custom))
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        self.expect(self.node.text().is_some(), "text")?;
        self.locate(visitor.visit_str(self.node.text().unwrap_or_default()))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        self.expect(self.node.to_json().is_boolean(), "true or false")?;
        self.deserialize_any(visitor)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        self.expect(self.node.to_json().as_u64().is_some_and(|number| number > 0), "a whole number above zero")?;
        self.deserialize_any(visitor)
    }

    /// A key without a value is more often an unset variable than a wish for the default, so null is not `None`.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        self.expect(self.node.is_sequence() || self.node.is_null(), "a list")?;
        self.locate(visitor.visit_seq(SeqDeserializer::new(self.node.items().iter().map(|item| self.inner(item)))))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        self.expect(self.node.is_mapping() || self.node.is_null(), "a mapping")?;
        let entries = self.node.entries().filter(|(key, _)| !self.others.contains(key));
        self.locate(visitor.visit_map(MapDeserializer::new(entries.map(|(key, value)| (key, self.inner(value))))))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &[&str], visitor: V) -> Result<V::Value, Failure> {
        self.origin.check_keys(self.node, &[fields, self.others].concat()).map_err(Failure)?;
        self.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 f32 f64 char bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct enum
        identifier ignored_any
    }
}

impl IntoDeserializer<'_, Failure> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl de::Error for Failure {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Error::new(clip(&message.to_string(), 400)))
    }

    fn missing_field(field: &'static str) -> Self {
        Self(Error::new(format!("`{field}` is missing")).help(format!("add `{field}:` to this entry")))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.0.message)
    }
}

impl std::error::Error for Failure {}
