//! JSON objects: on a line each, one after another, or in an array.

mod framing;
mod members;
mod syntax;

use std::collections::HashMap;

pub use framing::{Framing, Piece, mark_after};
pub use members::Members;
pub use syntax::{
    MAX_DEPTH, outside_strings, too_deep, unescape, unescape_list, validate, value_len,
};

use self::syntax::{Prefix, judge_prefix};
use super::{
    columns::{Columns, Row},
    fields::Fields,
    notes::Seen,
    record::{Origin, Problem, Step},
};

/// How a file of objects is laid out.
pub struct Objects {
    pub framing: Framing,
    pub columns: Columns,
    pub skip_text: bool,
}

impl Members {
    /// Takes the next piece of `text`. If it is a value, parses it, and says what is wrong with it.
    pub fn next<'a>(
        &mut self,
        framing: Framing,
        text: &'a [u8],
        is_last: bool,
    ) -> Result<(Piece<'a>, Option<Problem>), Problem> {
        let piece = framing.next(text, is_last)?;
        let Piece::Value { raw, .. } = piece else { return Ok((piece, None)) };
        let fault = self.parse(raw).err();
        if fault.is_none() || framing != Framing::Lines || !raw.starts_with(b"{") {
            return Ok((piece, fault));
        }
        // The object may go on past its line, or share it with the next.
        Ok(match judge_prefix(text)? {
            Prefix::Valid(len) => {
                let raw = text[..len].trim_ascii_start();
                (Piece::Value { len, raw }, self.parse(raw).err())
            }
            Prefix::Unfinished if !is_last => (Piece::Incomplete, None),
            Prefix::Unfinished | Prefix::Invalid => (piece, fault),
        })
    }
}

pub struct ObjectReader<'o> {
    objects: &'o Objects,
    members: Members,
    /// The values in the order of the first record, for a record whose names differ.
    arranged: Fields,
    /// Where each of the first record's names is, once some record has needed to know.
    places: HashMap<&'o [u8], usize>,
    scratch: Vec<u8>,
}

impl<'o> ObjectReader<'o> {
    pub fn new(objects: &'o Objects) -> Self {
        Self {
            objects,
            members: Members::default(),
            arranged: Fields::default(),
            places: HashMap::new(),
            scratch: Vec::new(),
        }
    }

    pub fn next<'a>(&'a mut self, text: &'a [u8], is_last: bool, seen: &mut Seen) -> Step<'a> {
        let Objects { framing, columns, skip_text } = self.objects;
        let (len, raw, fault) = match self.members.next(*framing, text, is_last) {
            Ok((Piece::Value { len, raw }, fault)) => (len, raw, fault),
            Ok((Piece::Skip(len), _)) => return Step::Skip(len),
            Ok((Piece::Incomplete, _)) => return Step::Incomplete,
            Err(problem) => return Step::Fatal(problem),
        };
        if *skip_text
            && *framing == Framing::Lines
            && !raw.starts_with(b"{")
            && columns.boards.is_prose(raw)
        {
            seen.text_lines += 1;
            return Step::Skip(len);
        }

        let Members { names, values } = &self.members;
        let mut absent = Vec::new();
        let mut newcomers = Vec::new();
        let values = if *names == columns.names {
            values
        } else {
            if self.places.is_empty() {
                self.places = columns.names.iter().zip(0..).collect();
            }
            let mut in_order = vec![None; columns.names.len()];
            for (name, value) in names.iter().zip(values.iter()) {
                match self.places.get(name) {
                    Some(&place) if in_order[place].is_none() => in_order[place] = Some(value),
                    _ => newcomers.push((name, value)),
                }
            }
            absent.extend((0..in_order.len()).filter(|&place| in_order[place].is_none()));
            self.arranged = in_order.into_iter().map(Option::unwrap_or_default).collect();
            &self.arranged
        };
        let raw = if fault.is_none() { raw } else { &[] };
        let origin = Origin::Object {
            raw,
            names,
            values,
            stranger: newcomers.first().map(|&(name, _)| name),
        };
        let row = Row { values, absent: &absent, newcomers: &newcomers };
        let record = fault.map_or_else(|| Ok(columns.read(row, &mut self.scratch, seen)?), Err);
        Step::Record { len, origin, record: record.map_err(|problem| problem.within(len)) }
    }
}
