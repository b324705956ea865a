//! Reads JSON objects as named fields: on a line each, one after another, or in an array.

use std::{borrow::Cow, collections::HashMap, fmt};

use memchr::memchr_iter;
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::framing::{Framing, MAX_DEPTH, Value, outside_strings};
use crate::cli::failure::{Message, excerpt};
use crate::cli::input::{
    classify::Class,
    columns::Columns,
    cursor::{Cursor, Problem, Stop},
    fields::{Fields, Named, decoded_string},
    options::Options,
    record::{Origin, Record, Step},
};
use crate::spelling::names::is_answer_name;

/// How a file of objects is laid out.
pub struct Objects {
    pub framing: Framing,
    pub columns: Columns,
    /// Where each of the first record's names is.
    pub places: HashMap<Vec<u8>, usize>,
    /// The name of the member that holds the answer, which may be a nested object.
    pub answer: Option<Vec<u8>>,
}

impl Objects {
    pub fn next<'a>(
        &self,
        options: &Options,
        cursor: &mut Cursor<'a>,
        members: &'a mut Members,
    ) -> Result<Option<Step<'a>>, Stop> {
        let Some(value) = self.framing.next(cursor, b'{')? else { return Ok(None) };
        let may_be_text =
            options.skip_text && self.framing == Framing::Lines && !value.raw.starts_with(b"{");
        if may_be_text && options.classify(value.raw) == Class::Prose {
            cursor.text_lines += 1;
            return Ok(None);
        }
        let parsed = members.take(&value, options);
        let is_usual = members.fields.names == self.columns.names;
        if !is_usual {
            self.arrange(members);
        }
        let members @ Members { fields, arranged, newcomers, .. } = &*members;
        let (values, newcomers) =
            if is_usual { (&fields.values, None) } else { (arranged, Some(newcomers)) };
        // A value may have no column, not even within an object.
        let has_column =
            |name: &[u8]| memchr_iter(b'.', name).any(|dot| self.places.contains_key(&name[..dot]));
        let is_lost =
            |&(name, value): &(&[u8], &[u8])| !matches!(value, b"" | b"{}") && !has_column(name);
        let stranger = newcomers.and_then(|it| it.iter().find(is_lost)).map(|(name, _)| name);
        let raw = if parsed.is_ok() { value.raw } else { &[] };
        let origin = Origin::Object { raw, names: &fields.names, values, stranger };
        let read =
            || self.with_answer(options, self.columns.read(options, values, newcomers)?, members);
        Ok(Some(Step {
            origin,
            record: parsed.and_then(|()| read().map_err(|it| value.problem(it))),
        }))
    }

    /// Parts the members into those that have a column, and the rest.
    fn arrange(&self, Members { fields, json, arranged, newcomers }: &mut Members) {
        let mut in_order = vec![None; self.columns.names.len()];
        for (name, value) in fields.iter() {
            match self.places.get(name) {
                Some(&place) if in_order[place].is_none() => in_order[place] = Some(value),
                _ => newcomers.push(name, value),
            }
        }
        // An object may stand where the first record had `null`.
        for (name, object) in json.iter().filter(|(_, json)| json.starts_with(b"{")) {
            self.places.get(name).inspect(|&&place| in_order[place] = Some(object));
        }
        *arranged = in_order.into_iter().map(Option::unwrap_or_default).collect();
    }

    /// The record with its answer's text, where JSON has more to say than a table's field would.
    fn with_answer<'a>(
        &self,
        options: &Options,
        record: Record<'a>,
        members: &'a Members,
    ) -> Result<Record<'a>, Message> {
        let (Some(name), Some(format)) = (&self.answer, &options.moves) else { return Ok(record) };
        // An answer that is there, but empty, stays empty. One that is not may have another name.
        let renamed = || {
            let mut answers = members.newcomers.names.iter().filter(|name| is_answer_name(name));
            members.json.get(
                answers
                    .next()
                    .filter(|_| answers.next().is_none() && options.moves_col.is_none())?,
            )
        };
        let blame = |error| Message::new(error).about(&format!("column \"{}\"", excerpt(name)));
        let moves = match members.json.get(name).or_else(renamed).unwrap_or(b"null") {
            string @ [b'"', ..] => Some(decoded_string(string)),
            json => format.text_of_json(json).map_err(blame)?.map(|text| text.into_bytes().into()),
        };
        Ok(Record { moves, ..record })
    }
}

/// The members of an object, with those of nested objects named `outer.inner`.
#[derive(Default)]
pub struct Members {
    /// Strings are decoded, `null` is empty, and other values stay as they were written.
    pub fields: Named,
    /// As they were written: the nested objects themselves, and any member that may be an answer.
    pub json: Named,
    /// The values in the order of the first record, if the names differ from its.
    arranged: Fields,
    /// The members that it did not have.
    newcomers: Named,
}

impl Members {
    pub fn take(&mut self, value: &Value, options: &Options) -> Result<(), Problem> {
        let mut take = |json: &str| {
            [&mut self.fields, &mut self.json, &mut self.newcomers]
                .into_iter()
                .for_each(Named::clear);
            Collector { members: self, prefix: "", has_answers: options.moves.is_some() }
                .collect(json)
        };
        let is_taken = str::from_utf8(value.raw).is_ok_and(|json| take(json).is_ok());
        if is_taken {
            Ok(())
        } else {
            take(&mended(value.raw)).map_err(|error| value.bad_json(error))
        }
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

/// Adds the members of one object, whose own name is `prefix`.
struct Collector<'m> {
    members: &'m mut Members,
    prefix: &'m str,
    has_answers: bool,
}

impl Collector<'_> {
    fn collect(self, json: &str) -> serde_json::Result<()> {
        let mut parser = serde_json::Deserializer::from_str(json);
        parser.deserialize_map(self).and_then(|()| parser.end())
    }
}

impl<'de> Visitor<'de> for Collector<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        #[derive(serde::Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        let Self { members, prefix, has_answers } = self;
        while let Some((Key(name), value)) = map.next_entry::<_, &RawValue>()? {
            let name = if prefix.is_empty() { name } else { format!("{prefix}.{name}").into() };
            let value = value.get();
            // A long name is not repeated for each member, lest a small record fill the memory.
            let is_nested =
                value.starts_with('{') && value.contains(':') && name.len() <= 2 * MAX_DEPTH;
            if is_nested || has_answers {
                members.json.push(name.as_bytes(), value.as_bytes());
            }
            match value.as_bytes() {
                _ if is_nested => {
                    let inner = Collector { members, prefix: &name, has_answers };
                    inner.collect(value).map_err(A::Error::custom)?;
                }
                b"null" => members.fields.push(name.as_bytes(), b""),
                string @ [b'"', ..] => {
                    members.fields.push(name.as_bytes(), &decoded_string(string))
                }
                other => members.fields.push(name.as_bytes(), other),
            }
        }
        Ok(())
    }
}
