//! The members of one JSON object, as named fields.

use std::{borrow::Cow, fmt, ops::Range};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{
    framing::{MAX_DEPTH, outside_strings},
    stencil::Stencil,
};
use crate::cli::{
    failure::Message,
    input::{fields::Fields, record::Problem},
};

/// One parsed object in this many becomes a stencil, so that irregular input pays little for them.
const STENCIL_INTERVAL: u32 = 32;

/// The members of an object, with those of nested objects named `outer.inner`. Strings are decoded,
/// `null` is empty, and other values stay as they were written.
#[derive(Default)]
pub struct Members {
    pub names: Fields,
    pub values: Fields,
    /// The address of each value as the parser gave it.
    addresses: Vec<usize>,
    /// Always of an object with the present `names`.
    stencil: Option<Stencil>,
    parsed: u32,
}

impl Members {
    #[inline]
    pub fn parse(&mut self, raw: &[u8]) -> Result<(), Problem> {
        if self.stencil.as_ref().is_some_and(|stencil| stencil.read(raw, &mut self.values)) {
            return Ok(());
        }
        self.stencil = None;
        self.parse_in_full(raw)?;
        if self.parsed == 0 && !raw.contains(&b'\\') {
            self.stencil = self.places_in(raw).map(|values| Stencil::new(raw, values));
        }
        self.parsed = (self.parsed + 1) % STENCIL_INTERVAL;
        Ok(())
    }

    /// Where the values lie in `raw`; `None` if they were parsed from a mended copy.
    fn places_in(&self, raw: &[u8]) -> Option<Vec<Range<usize>>> {
        let places = self.addresses.iter().zip(self.values.iter()).map(|(address, value)| {
            let start =
                address.checked_sub(raw.as_ptr().addr()).filter(|&start| start < raw.len())?;
            Some(start..start + value.len())
        });
        places.collect()
    }

    fn parse_in_full(&mut self, raw: &[u8]) -> Result<(), Problem> {
        let json = str::from_utf8(raw).map_or_else(|_| String::from_utf8_lossy(raw), Cow::Borrowed);
        let parsed = self
            .parse_str(&json)
            .or_else(|error| self.parse_str(&without_non_numbers(&json)).map_err(|_| error));
        parsed.map_err(|error| {
            self.clear();
            let offset = raw
                .split_inclusive(|&byte| byte == b'\n')
                .take(error.line().saturating_sub(1))
                .map(<[u8]>::len)
                .sum();
            let full = error.to_string();
            let cause = full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause);
            Problem::from(Message::new(format!("bad JSON: {cause}"))).later_by(offset)
        })
    }

    fn clear(&mut self) {
        self.names.clear();
        self.values.clear();
        self.addresses.clear();
    }

    fn parse_str(&mut self, json: &str) -> serde_json::Result<()> {
        self.clear();
        Collector { members: self, prefix: "" }.collect(json)
    }
}

/// Python writes `NaN` and `Infinity`, which JSON lacks.
fn without_non_numbers(json: &str) -> String {
    let (mut mended, mut copied) = (String::new(), 0);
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
                let value = decode(value);
                self.members.values.push(value.as_bytes());
                self.members.addresses.push(value.as_ptr().addr());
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
        None if value == "null" => value[..0].into(),
        None => value.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stencil_reads_only_what_the_parser_reads_alike() {
        let example =
            br#"{"id1":10,"s":"0 25","n":{"a":[0,12,-3.5e10,"17"],"b":{}},"c":null,"d":7}"#;
        let mut fitted = 0;
        for (at, byte) in
            (0..example.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte)))
        {
            let mut changed = example.to_vec();
            changed[at] = byte;
            // In either order, since a changed object can be a stencil too.
            for (first, second) in [(&example[..], &changed[..]), (&changed, example)] {
                let (mut primed, mut fresh) = (Members::default(), Members::default());
                let _ = primed.parse(first);
                let fits = |stencil: &Stencil| stencil.read(second, &mut Fields::default());
                fitted += usize::from(first != second && primed.stencil.as_ref().is_some_and(fits));
                assert_eq!(primed.parse(second).is_ok(), fresh.parse_in_full(second).is_ok());
                assert!(
                    primed.names == fresh.names && primed.values == fresh.values,
                    "{at} {byte}"
                );
            }
        }
        assert!(fitted > 100);
    }
}
