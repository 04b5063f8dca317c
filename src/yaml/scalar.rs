//! What a scalar means to kubectl, which reads YAML 1.1 with Go's number syntax and turns it into JSON.
//!
//! Template hashes depend on these rules, so they are as frozen as a hash scheme.

use std::borrow::Cow;

use serde_json::{Number, Value};

use super::text::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Null,
    Bool,
    Number,
    String,
}

/// A number before it becomes JSON. The difference shows in keys.
enum Parsed {
    Integer(i128),
    Float(f64),
}

/// The type of an unquoted scalar without a tag.
pub fn resolve(text: &str) -> Type {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Type::Null,
        _ if boolean(text).is_some() => Type::Bool,
        _ if number(text).is_some() => Type::Number,
        _ => Type::String,
    }
}

/// The type and text of a scalar with an explicit tag, if the tag fits.
pub fn resolve_tagged(tag: &str, text: Text) -> Option<(Type, Text)> {
    let kind = match tag.strip_prefix("tag:yaml.org,2002:") {
        Some("null") => Type::Null,
        Some("bool") => Type::Bool,
        Some("int") if !matches!(number(&text), Some(Parsed::Integer(_))) => return None,
        Some("int" | "float") => Type::Number,
        Some("binary") => {
            let bytes = data_encoding::BASE64_MIME.decode(text.as_bytes()).ok()?;
            return Some((Type::String, String::from_utf8_lossy(&bytes).into()));
        }
        _ => return Some((Type::String, text)),
    };
    (resolve(&text) == kind).then_some((kind, text))
}

/// Whether JSON can hold the number written as `text`: `.inf` and `.nan` it cannot.
pub fn is_finite(text: &str) -> bool {
    non_finite(text).is_none()
}

pub fn to_json(kind: Type, text: &str) -> Value {
    match kind {
        Type::Null => Value::Null,
        Type::Bool => boolean(text).into(),
        Type::String => text.into(),
        Type::Number => match number(text) {
            Some(Parsed::Integer(integer)) => Number::from_i128(integer).into(),
            // Go prints a whole float in its shortest digits and without a fraction, so `1e3` arrives as an integer.
            Some(Parsed::Float(float)) => {
                float.to_string().parse().ok().and_then(Number::from_i128).map_or(float.into(), Value::Number)
            }
            None => Value::Null,
        },
    }
}

/// The string that a key becomes. Null cannot be one.
#[inline(always)]
pub fn to_key(kind: Type, text: Text) -> Option<Text> {
    match kind {
        Type::String => Some(text),
        Type::Null => None,
        Type::Bool => Some(boolean(&text)?.to_string().into()),
        Type::Number => Some(match number(&text)? {
            Parsed::Integer(integer) => integer.to_string().into(),
            Parsed::Float(float) => float_key(float as f32).into(),
        }),
    }
}

/// Go's `%g` at 32 bits.
fn float_key(float: f32) -> String {
    let scientific = format!("{float:e}");
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((_, -4..6)) => float.to_string(),
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => scientific.to_lowercase().replace("inf", ".inf").replace("nan", ".nan"),
    }
}

fn boolean(text: &str) -> Option<bool> {
    match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Some(true),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

fn number(text: &str) -> Option<Parsed> {
    let first = *text.as_bytes().first()?;
    if !matches!(first, b'0'..=b'9' | b'+' | b'-' | b'.') {
        return None;
    }
    if let Some(float) = non_finite(text) {
        return Some(Parsed::Float(float));
    }
    // After a leading dot, Go allows an underscore only between two digits; otherwise they go anywhere.
    let stray = |bytes: &[u8]| bytes.contains(&b'_') && !bytes.iter().any(u8::is_ascii_digit);
    if first == b'.' && (text.ends_with('_') || text.as_bytes().windows(2).any(stray)) {
        return None;
    }
    let digits: Cow<str> = if text.contains('_') { text.replace('_', "").into() } else { text.into() };
    integer(&digits).map(Parsed::Integer).or_else(|| float(&digits).map(Parsed::Float))
}

fn non_finite(text: &str) -> Option<f64> {
    match text {
        ".nan" | ".NaN" | ".NAN" => Some(f64::NAN),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Some(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Some(f64::NEG_INFINITY),
        _ => None,
    }
}

fn integer(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with(['+', '-']) {
        // A second attempt in kubectl's reader takes `0b-101`.
        return text.strip_prefix("0b").and_then(|digits| i64::from_str_radix(digits, 2).ok()).map(i128::from);
    }
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let value = if text.starts_with('-') { -magnitude } else { magnitude };
    (unsigned.len() == text.len() || i64::try_from(value).is_ok()).then_some(value)
}

fn float(text: &str) -> Option<f64> {
    // Rust would also take `inf` and `nan`.
    let decimal = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E'));
    text.parse().ok().filter(|float: &f64| decimal && float.is_finite())
}
