//! JSON Lines, and JSON arrays of objects.

use std::{borrow::Cow, fmt};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{
    columns::Columns,
    fields::Fields,
    lines,
    record::{Origin, Problem, Step},
};
use crate::{cli::failure::Message, spelling::chars::is_rule};

const MAX_DEPTH: usize = 64;

/// How the objects are set apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// One a line, so that a broken one spoils only its line.
    Lines,
    /// One after another, each over several lines.
    Sequence,
    Array,
}

/// The places and bytes of `json` that are not inside a string. Quotes count as inside.
pub fn outside_strings(json: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut escaped) = (false, false);
    json.iter().copied().enumerate().filter(move |&(_, byte)| {
        let was_in_string = in_string;
        in_string ^= byte == b'"' && !escaped;
        escaped = in_string && byte == b'\\' && !escaped;
        !in_string && !was_in_string
    })
}

/// The length of the object that `text` begins with, if it is complete.
pub fn object_len(text: &[u8]) -> Result<Option<usize>, Message> {
    let mut depth = 0_usize;
    for (at, byte) in outside_strings(text) {
        match byte {
            b'{' | b'[' if depth == MAX_DEPTH => {
                return Err(Message::new(format!("the JSON is nested more than {MAX_DEPTH} deep")));
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth <= 1 => return Ok(Some(at + 1)),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
    Ok(None)
}

/// The next piece of a JSON text.
pub enum Frame<'a> {
    Incomplete,
    Skip(usize),
    Object { len: usize, raw: &'a [u8] },
}

impl Framing {
    pub fn next(self, text: &[u8], is_last: bool) -> Result<Frame<'_>, Message> {
        let cut_short = |what| {
            if is_last {
                Err(Message::new(format!("the JSON {what} is never closed")))
            } else {
                Ok(Frame::Incomplete)
            }
        };
        let is_note = |line: &[u8]| {
            line.starts_with(b"#") || line.starts_with(b"//") || line.starts_with(b"```")
        };
        if self == Self::Lines || is_note(text) {
            let Some(line) = lines::first(text, is_last) else { return Ok(Frame::Incomplete) };
            let raw = line.text.trim_ascii();
            if !raw.starts_with(b"{") && (is_note(raw) || is_rule(raw)) {
                return Ok(Frame::Skip(line.len));
            }
            // Nothing shorter can be both valid and too deep.
            if raw.len() > 2 * MAX_DEPTH
                && raw.iter().filter(|byte| b"{[".contains(byte)).count() > MAX_DEPTH
            {
                object_len(raw)?;
            }
            return Ok(Frame::Object { len: line.len, raw: raw.strip_suffix(b",").unwrap_or(raw) });
        }
        // An array's last byte stays unread until the input ends, which shows whether it was closed.
        let is_between = |byte: &u8| byte.is_ascii_whitespace() || b",[]".contains(byte);
        let gap = text.iter().take_while(|byte| is_between(byte)).count();
        match text.get(gap) {
            None if self == Self::Sequence || is_last && text.contains(&b']') => {
                Ok(Frame::Skip(gap))
            }
            None => cut_short("array"),
            Some(b'{') if gap > 0 => Ok(Frame::Skip(gap)),
            Some(b'{') => match object_len(text)? {
                Some(len) if self == Self::Array && len == text.len() => cut_short("array"),
                Some(len) => Ok(Frame::Object { len, raw: &text[..len] }),
                None => cut_short("object"),
            },
            Some(_) if gap > 0 => Ok(Frame::Skip(gap)),
            Some(_) if !is_last && lines::first(text, false).is_none() => Ok(Frame::Incomplete),
            Some(_) => {
                Err(Message::new("expected a JSON object, such as {\"start\": \"123456708\"}"))
            }
        }
    }
}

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
            let offset = raw
                .split_inclusive(|&byte| byte == b'\n')
                .take(error.line().saturating_sub(1))
                .map(<[u8]>::len)
                .sum();
            let full = error.to_string();
            let cause = full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause);
            Problem { offset, message: Message::new(format!("bad JSON: {cause}")) }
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

pub struct ObjectReader<'c> {
    framing: Framing,
    columns: &'c Columns,
    members: Members,
    /// The values in the order of the first record, for a record whose names differ.
    arranged: Fields,
    scratch: Vec<u8>,
}

impl<'c> ObjectReader<'c> {
    pub fn new(framing: Framing, columns: &'c Columns) -> Self {
        Self {
            framing,
            columns,
            members: Members::default(),
            arranged: Fields::default(),
            scratch: Vec::new(),
        }
    }

    pub fn next<'a>(&'a mut self, text: &'a [u8], is_last: bool) -> Step<'a> {
        let (len, raw) = match self.framing.next(text, is_last) {
            Ok(Frame::Object { len, raw }) => (len, raw),
            Ok(Frame::Skip(len)) => return Step::Skip(len),
            Ok(Frame::Incomplete) => return Step::Incomplete,
            Err(message) => return Step::Fatal(message.into()),
        };
        let parsed = self.members.parse(raw);
        let (Members { names, values }, expected) = (&self.members, &self.columns.names);
        let record = parsed.and_then(|()| {
            if names == expected {
                return Ok(self.columns.read(values, std::iter::empty(), &mut self.scratch)?);
            }
            self.arranged.clear();
            for name in expected.iter() {
                self.arranged.push(names.position(name).map_or(&[], |found| values.get(found)));
            }
            let extras = names
                .iter()
                .zip(values.iter())
                .filter(|(name, _)| expected.position(name).is_none());
            Ok(self.columns.read(&self.arranged, extras, &mut self.scratch)?)
        });
        Step::Record { len, origin: Origin::Object { raw, names, values }, record }
    }
}
