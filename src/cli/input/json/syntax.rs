//! Strings, brackets and errors in JSON text. serde_json judges whether the text is valid.

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::cli::{failure::Message, input::record::Problem};

pub const MAX_DEPTH: usize = 64;

pub fn too_deep() -> Problem {
    Problem::from(Message::new(format!("the JSON is nested more than {MAX_DEPTH} deep")))
        .within(MAX_DEPTH)
}

/// The problem that serde_json found in `json`, on its line.
pub fn bad_json(json: &[u8], error: &serde_json::Error) -> Problem {
    let full = error.to_string();
    let cause = full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause);
    Problem::from(Message::new(format!("bad JSON: {cause}"))).later_by(line_start(json, error))
}

fn line_start(json: &[u8], error: &serde_json::Error) -> usize {
    let lines = json.split_inclusive(|&byte| byte == b'\n');
    lines.take(error.line().saturating_sub(1)).map(<[u8]>::len).sum()
}

/// The places and bytes of `json` that are not inside a string. Quotes count as inside.
pub fn outside_strings(json: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut in_string = false;
    let mut escaped = false;
    json.iter().copied().enumerate().filter(move |&(_, byte)| {
        let was_in_string = in_string;
        in_string ^= byte == b'"' && !escaped;
        escaped = in_string && byte == b'\\' && !escaped;
        !in_string && !was_in_string
    })
}

/// The length of the value that `text` begins with, if it is complete. It need not be valid.
pub fn value_len(text: &[u8]) -> Result<Option<usize>, Problem> {
    let mut depth = 0_usize;
    for (at, byte) in outside_strings(text) {
        match byte {
            b'{' | b'[' if depth == MAX_DEPTH => return Err(too_deep()),
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 => return Ok(Some(at + 1)),
            b'}' | b']' if depth > 1 => depth -= 1,
            b'}' | b']' | b',' | b' ' | b'\t' | b'\r' | b'\n' if depth == 0 => {
                return Ok(Some(at.max(1)));
            }
            _ => {}
        }
    }
    Ok(None)
}

/// How a text begins.
pub enum Prefix {
    /// With a valid value of this length.
    Valid(usize),
    /// With what may become one.
    Unfinished,
    Invalid,
}

/// Looks no further than `text` is valid, so that a broken line costs little.
pub fn judge_prefix(text: &[u8]) -> Result<Prefix, Problem> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    let (prefix, len) = match values.next() {
        Some(Ok(_)) => (Prefix::Valid(values.byte_offset()), values.byte_offset()),
        Some(Err(error)) if !error.is_eof() => {
            (Prefix::Invalid, line_start(text, &error) + error.column())
        }
        _ => (Prefix::Unfinished, text.len()),
    };
    value_len(text[..len.min(text.len())].trim_ascii_start())?;
    Ok(prefix)
}

/// Fails unless `json` is one valid value.
pub fn validate(json: &[u8]) -> Result<(), Problem> {
    serde_json::from_slice::<IgnoredAny>(json).map(drop).map_err(|error| bad_json(json, &error))
}

/// `field`, or if it is a JSON list with escapes, the same list with its strings decoded.
#[inline]
pub fn unescape_list<'a>(field: &'a [u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
    if field.starts_with(b"[") && field.contains(&b'\\') { unescape(field, scratch) } else { field }
}

/// A JSON value with its strings decoded, or `json` itself if it is not valid.
#[cold]
pub fn unescape<'a>(json: &'a [u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
    let Ok(value) = serde_json::from_slice(json) else { return json };
    scratch.clear();
    write_decoded(&value, scratch);
    scratch
}

fn write_decoded(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::String(text) => out.extend(format!("\"{text}\"").bytes()),
        Value::Array(items) => {
            out.push(b'[');
            for (index, item) in items.iter().enumerate() {
                out.extend_from_slice(if index == 0 { b"" } else { b", " });
                write_decoded(item, out);
            }
            out.push(b']');
        }
        other => out.extend(other.to_string().bytes()),
    }
}
