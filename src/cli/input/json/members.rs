//! The members of one JSON object, as named fields.

use std::{borrow::Cow, fmt};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::syntax::{MAX_DEPTH, bad_json, outside_strings};
use crate::cli::input::{fields::Fields, record::Problem};

/// The members of an object, with those of nested objects named `outer.inner`. Strings are decoded,
/// `null` is empty, and other values stay as they were written.
#[derive(Default)]
pub struct Members {
    pub names: Fields,
    pub values: Fields,
}

impl Members {
    pub fn parse(&mut self, raw: &[u8]) -> Result<(), Problem> {
        let json = str::from_utf8(raw).map_or_else(|_| String::from_utf8_lossy(raw), Cow::Borrowed);
        let parsed = self
            .parse_str(&json)
            .or_else(|error| self.parse_str(&without_non_numbers(&json)).map_err(|_| error));
        parsed.map_err(|error| {
            self.clear();
            bad_json(raw, &error)
        })
    }

    fn clear(&mut self) {
        self.names.clear();
        self.values.clear();
    }

    fn parse_str(&mut self, json: &str) -> serde_json::Result<()> {
        self.clear();
        Collector { members: self, prefix: "" }.collect(json)
    }
}

/// Python writes `NaN` and `Infinity`, which JSON lacks.
fn without_non_numbers(json: &str) -> String {
    let mut mended = String::new();
    let mut copied = 0;
    for (at, _) in outside_strings(json.as_bytes()) {
        let word = ["NaN", "-Infinity", "Infinity"]
            .into_iter()
            .find(|word| json.as_bytes()[at..].starts_with(word.as_bytes()));
        if let Some(word) = word.filter(|_| at >= copied) {
            mended.extend([&json[copied..at], "null"]);
            copied = at + word.len();
        }
    }
    mended + &json[copied..]
}

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

struct Collector<'a> {
    members: &'a mut Members,
    prefix: &'a str,
}

impl Collector<'_> {
    fn collect(self, json: &str) -> serde_json::Result<()> {
        let mut parser = serde_json::Deserializer::from_str(json);
        parser.deserialize_map(self)?;
        parser.end()
    }
}

impl<'de> Visitor<'de> for Collector<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((Key(mut name), value)) = map.next_entry::<Key, &RawValue>()? {
            let value = value.get();
            if !self.prefix.is_empty() {
                name = format!("{}.{name}", self.prefix).into();
            }
            // A long name is not repeated for each member, lest a small record fill the memory.
            if value.starts_with('{') && value.contains(':') && name.len() <= 2 * MAX_DEPTH {
                Collector { members: self.members, prefix: &name }
                    .collect(value)
                    .map_err(serde::de::Error::custom)?;
            } else {
                self.members.names.push(name.as_bytes());
                self.members.values.push(decode(value).as_bytes());
            }
        }
        Ok(())
    }
}

#[inline]
fn decode(value: &str) -> Cow<'_, str> {
    match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if inner.contains('\\') => {
            serde_json::from_str::<String>(value).map_or(inner.into(), Cow::Owned)
        }
        Some(inner) => inner.into(),
        None if value == "null" => "".into(),
        None => value.into(),
    }
}
