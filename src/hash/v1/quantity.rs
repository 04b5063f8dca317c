//! Quantities, compared by their exact value: `0.5`, `500m` and `5e-1` are one.

use serde_json::Value;

/// The value as a plain decimal, rounded away from zero to `places` decimal places. Nothing if it is no quantity.
pub fn canonical(value: &Value, places: i64) -> Option<String> {
    let text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => super::json::number(number),
        _ => return None,
    };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let (mantissa, suffix) =
        unsigned.split_at(unsigned.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(unsigned.len()));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if text.is_empty() || fraction.contains('.') {
        return None;
    }
    let (kibis, exponent) = multiplier(suffix)?;
    let digits = whole.bytes().chain(fraction.bytes()).rev().map(|digit| digit - b'0').collect();
    let mut decimal = Decimal { digits, exponent: exponent - fraction.len() as i64 };
    (0..kibis).for_each(|_| decimal.multiply_add(1024, 0));
    decimal.round_up(places);
    let mut magnitude = decimal.text();
    // Only binary suffixes are capped.
    let whole = magnitude.split('.').next().unwrap_or_default();
    if kibis > 0 && whole.parse::<i64>().ok().is_none_or(|whole| whole == i64::MAX) {
        magnitude = i64::MAX.to_string();
    }
    Some(if text.starts_with('-') && magnitude != "0" { format!("-{magnitude}") } else { magnitude })
}

/// A suffix as powers of 1024 and of 10.
fn multiplier(suffix: &str) -> Option<(usize, i64)> {
    if let Some(position) = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].iter().position(|binary| *binary == suffix) {
        return Some((position + 1, 0));
    }
    let exponent = match ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"].iter().position(|decimal| *decimal == suffix)
    {
        Some(position) => 3 * position as i64 - 9,
        None => suffix.strip_prefix(['e', 'E'])?.parse::<i32>().ok()?.into(),
    };
    Some((0, exponent))
}

/// `digits` times ten to the `exponent`, with the least significant digit first.
struct Decimal {
    digits: Vec<u8>,
    exponent: i64,
}

impl Decimal {
    fn multiply_add(&mut self, factor: u32, mut carry: u32) {
        for digit in &mut self.digits {
            carry += u32::from(*digit) * factor;
            (*digit, carry) = ((carry % 10) as u8, carry / 10);
        }
        while carry > 0 {
            self.digits.push((carry % 10) as u8);
            carry /= 10;
        }
    }

    fn round_up(&mut self, places: i64) {
        if let Ok(excess) = usize::try_from(-places - self.exponent) {
            let lost: Vec<u8> = self.digits.drain(..excess.min(self.digits.len())).collect();
            self.exponent = -places;
            self.multiply_add(1, lost.iter().any(|digit| *digit > 0).into());
        }
    }

    fn text(&self) -> String {
        let all: String = self.digits.iter().rev().map(|digit| char::from(b'0' + digit)).collect();
        let digits = all.trim_matches('0');
        match self.exponent + (all.len() - all.trim_end_matches('0').len()) as i64 {
            _ if digits.is_empty() => "0".into(),
            exponent @ 31.. => format!("{digits}e{exponent}"),
            exponent @ 0.. => format!("{digits}{}", "0".repeat(exponent as usize)),
            exponent => {
                let places = exponent.unsigned_abs() as usize;
                let padded = "0".repeat((places + 1).saturating_sub(digits.len())) + digits;
                let (whole, fraction) = padded.split_at(padded.len() - places);
                format!("{whole}.{fraction}")
            }
        }
    }
}
