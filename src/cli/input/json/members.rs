//! The members of one JSON object, as named fields.

use std::{borrow::Cow, fmt};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::framing::{MAX_DEPTH, Value, outside_strings};
use crate::cli::input::{
    cursor::Problem,
    fields::{Fields, decoded_string},
};

/// The names and values of an object, as they were written.
pub struct Object<'a>(Vec<(Key<'a>, &'a RawValue)>);

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// The members of an object, with those of nested objects named `outer.inner`. Strings are decoded,
/// `null` is empty, and other values stay as they were written.
#[derive(Default)]
pub struct Members {
    pub names: Fields,
    pub values: Fields,
    are_strings: Vec<bool>,
    /// The nested objects themselves, such as a chat message.
    object_names: Fields,
    objects: Fields,
}

/// A member's value, for those who must tell `null` from `""`, and a list from a string like one.
pub enum Member<'a> {
    String(&'a [u8]),
    Json(&'a [u8]),
}

impl Members {
    pub fn take(&mut self, value: &Value<Object>) -> Result<(), Problem> {
        for fields in [&mut self.names, &mut self.values, &mut self.object_names, &mut self.objects]
        {
            fields.clear();
        }
        self.are_strings.clear();
        let added = match &value.parsed {
            Ok(object) => self.add(b"", object),
            Err(_) => {
                serde_json::from_str(&mended(value.raw)).and_then(|object| self.add(b"", &object))
            }
        };
        added.map_err(|error| value.bad_json(&error))
    }

    fn add(&mut self, prefix: &[u8], object: &Object) -> serde_json::Result<()> {
        for (Key(name), value) in &object.0 {
            let mut name = Cow::from(name.as_bytes());
            if !prefix.is_empty() {
                name = [prefix, &name].concat().into();
            }
            let value = value.get();
            // A long name is not repeated for each member, lest a small record fill the memory.
            if value.starts_with('{') && value.contains(':') && name.len() <= 2 * MAX_DEPTH {
                self.object_names.push(&name);
                self.objects.push(value.as_bytes());
                self.add(&[&name[..], b"."].concat(), &serde_json::from_str(value)?)?;
                continue;
            }
            self.names.push(&name);
            self.are_strings.push(value.starts_with('"'));
            match value.as_bytes() {
                b"null" => self.values.push(b""),
                string @ [b'"', ..] => self.values.push(&decoded_string(string)),
                other => self.values.push(other),
            }
        }
        Ok(())
    }

    /// The name and the JSON of each nested object.
    pub fn objects(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.object_names.iter().zip(self.objects.iter())
    }

    pub fn get(&self, name: &[u8]) -> Option<Member<'_>> {
        let Some(place) = self.names.iter().position(|own| own == name) else {
            return self
                .objects()
                .find(|(own, _)| *own == name)
                .map(|(_, json)| Member::Json(json));
        };
        Some(match self.values.get(place) {
            string if self.are_strings[place] => Member::String(string),
            b"" => Member::Json(b"null"),
            json => Member::Json(json),
        })
    }
}

/// `json` without what does no harm to a board: Python's `NaN` and `Infinity`, and bad UTF-8.
fn mended(json: &[u8]) -> String {
    let json = String::from_utf8_lossy(json);
    let (mut mended, mut copied) = (String::new(), 0);
    for (at, _) in outside_strings(json.bytes()) {
        let begins =
            |word: &&str| at >= copied && json.as_bytes()[at..].starts_with(word.as_bytes());
        if let Some(word) = ["NaN", "-Infinity", "Infinity"].into_iter().find(begins) {
            mended.extend([&json[copied..at], "null"]);
            copied = at + word.len();
        }
    }
    mended + &json[copied..]
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::with_capacity(8)))
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
