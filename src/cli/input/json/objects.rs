//! Reads JSON objects: on a line each, one after another, or in an array.

use std::collections::HashMap;

use super::{
    framing::Framing,
    members::{Member, Members},
};
use crate::cli::{
    failure::Message,
    input::{
        classify::Class,
        columns::{Columns, Newcomers},
        cursor::{Cursor, Stop},
        fields::Fields,
        notes::Seen,
        record::{Origin, Record, Step},
    },
};
use crate::grading::is_answer_name;

/// How a file of objects is laid out.
pub struct Objects {
    pub framing: Framing,
    pub columns: Columns,
    /// The name of the member that holds the answer, which may be a nested object.
    pub answer: Option<Vec<u8>>,
}

pub struct ObjectReader<'o> {
    objects: &'o Objects,
    members: Members,
    /// The values in the order of the first record, for a record whose names differ.
    arranged: Fields,
    newcomers: Newcomers,
    /// Where each of the first record's names is, once some record has needed to know.
    places: HashMap<&'o [u8], usize>,
    scratch: Vec<u8>,
    answer: Option<String>,
}

impl<'o> ObjectReader<'o> {
    pub fn new(objects: &'o Objects) -> Self {
        let (members, arranged, newcomers, places, scratch, answer) = Default::default();
        Self { objects, members, arranged, newcomers, places, scratch, answer }
    }

    pub fn next<'a>(
        &'a mut self,
        cursor: &mut Cursor<'a>,
        seen: &mut Seen,
    ) -> Result<Step<'a>, Stop> {
        let objects @ Objects { framing, columns, .. } = self.objects;
        let Some(value) = framing.next(cursor, b'{')? else { return Ok(Step::Skip) };
        if columns.options.skip_text
            && *framing == Framing::Lines
            && !value.raw.starts_with(b"{")
            && columns.boards.classify(value.raw) == Class::Prose
        {
            seen.text_lines += 1;
            return Ok(Step::Skip);
        }
        let parsed = self.members.take(&value);
        let is_usual = self.members.names == columns.names;
        if !is_usual {
            self.arrange();
        }
        let members = &self.members;
        let values = if is_usual { &members.values } else { &self.arranged };
        let newcomers = Some(&self.newcomers).filter(|it| !is_usual && it.names.len() > 0);
        let origin = Origin::Object {
            raw: if parsed.is_ok() { value.raw } else { &[] },
            names: &members.names,
            values,
            stranger: newcomers.and_then(|newcomers| stranger(newcomers, &self.places)),
        };
        let record = parsed.and_then(|()| {
            let read = columns.read(values, newcomers, &mut self.scratch);
            let read =
                read.and_then(|it| objects.with_answer(it, members, newcomers, &mut self.answer));
            read.map_err(|message| value.problem(message))
        });
        Ok(Step::Record { origin, record })
    }

    /// Parts the members into those that have a column, and the rest.
    fn arrange(&mut self) {
        let (usual, members) = (&self.objects.columns.names, &self.members);
        if self.places.is_empty() {
            self.places = usual.iter().zip(0..).collect();
        }
        let mut in_order = vec![None; usual.len()];
        self.newcomers.names.clear();
        self.newcomers.values.clear();
        for (name, value) in members.names.iter().zip(members.values.iter()) {
            match self.places.get(name) {
                Some(&place) if in_order[place].is_none() => in_order[place] = Some(value),
                _ => {
                    self.newcomers.names.push(name);
                    self.newcomers.values.push(value);
                }
            }
        }
        // An object may stand where the first record had `null`.
        for (name, object) in members.objects() {
            self.places.get(name).inspect(|&&place| in_order[place] = Some(object));
        }
        self.arranged = in_order.into_iter().map(Option::unwrap_or_default).collect();
    }
}

/// The name of a value that is in no column, not even within an object.
fn stranger<'a>(
    Newcomers { names, values }: &'a Newcomers,
    places: &HashMap<&[u8], usize>,
) -> Option<&'a [u8]> {
    let has_column =
        |name: &[u8]| memchr::memchr_iter(b'.', name).any(|dot| places.contains_key(&name[..dot]));
    let is_lost =
        |&(name, value): &(&[u8], &[u8])| !matches!(value, b"" | b"{}") && !has_column(name);
    names.iter().zip(values.iter()).find(is_lost).map(|(name, _)| name)
}

impl Objects {
    /// `record` with the text of its answer, which is decoded into `text` unless it is a string.
    fn with_answer<'a>(
        &self,
        record: Record<'a>,
        members: &'a Members,
        newcomers: Option<&'a Newcomers>,
        text: &'a mut Option<String>,
    ) -> Result<Record<'a>, Message> {
        let options = &self.columns.options;
        let (Some(name), Some(format)) = (&self.answer, &options.moves) else { return Ok(record) };
        // An answer that is there, but empty, stays empty. One that is not may have another name.
        let renamed = || {
            let names = newcomers.filter(|_| options.moves_col.is_none())?.names.iter();
            let [only] = names.filter(|name| is_answer_name(name)).collect::<Vec<_>>()[..] else {
                return None;
            };
            members.get(only)
        };
        let moves = match members.get(name).or_else(renamed) {
            None => None,
            Some(Member::String(string)) => Some(string),
            Some(Member::Json(json)) => {
                let label = self.columns.answer_label().unwrap_or_default();
                *text = format
                    .text_of_json(json)
                    .map_err(|error| Message::new(format!("{label}: {error}")))?;
                text.as_ref().map(String::as_bytes)
            }
        };
        Ok(Record { moves, ..record })
    }
}
