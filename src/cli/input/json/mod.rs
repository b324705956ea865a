//! JSON Lines, and JSON arrays of objects.

mod framing;
mod members;
mod stencil;

use std::collections::HashMap;

pub use framing::{Framing, MAX_DEPTH, Piece, object_len, outside_strings, too_deep};
pub use members::Members;

use super::{
    columns::Columns,
    fields::Fields,
    record::{Origin, Step},
};

pub struct ObjectReader<'c> {
    framing: Framing,
    columns: &'c Columns,
    members: Members,
    /// The values in the order of the first record, for a record whose names differ.
    arranged: Fields,
    /// Where each of the first record's names is, once some record has needed to know.
    places: HashMap<&'c [u8], usize>,
    scratch: Vec<u8>,
}

impl<'c> ObjectReader<'c> {
    pub fn new(framing: Framing, columns: &'c Columns) -> Self {
        Self {
            framing,
            columns,
            members: Members::default(),
            arranged: Fields::default(),
            places: HashMap::new(),
            scratch: Vec::new(),
        }
    }

    pub fn next<'a>(&'a mut self, text: &'a [u8], is_last: bool) -> Step<'a> {
        let (len, raw) = match self.framing.next(text, is_last) {
            Ok(Piece::Object { len, raw }) => (len, raw),
            Ok(Piece::Skip(len)) => return Step::Skip(len),
            Ok(Piece::Incomplete) => return Step::Incomplete,
            Err(problem) => return Step::Fatal(problem),
        };
        let parsed = self.members.parse(raw);
        let Members { names, values, .. } = &self.members;
        let expected = &self.columns.names;
        let mut extras = Vec::new();
        let values = if names == expected {
            values
        } else {
            if self.places.is_empty() {
                self.places = expected.iter().zip(0..).collect();
            }
            let mut in_order = vec![None; expected.len()];
            for (name, value) in names.iter().zip(values.iter()) {
                match self.places.get(name) {
                    Some(&place) if in_order[place].is_none() => in_order[place] = Some(value),
                    _ => extras.push((name, value)),
                }
            }
            self.arranged = in_order.into_iter().map(Option::unwrap_or_default).collect();
            &self.arranged
        };
        let raw = if parsed.is_ok() { raw } else { &[] };
        let origin =
            Origin::Object { raw, names, values, stranger: extras.first().map(|&(name, _)| name) };
        let record =
            parsed.and_then(|()| Ok(self.columns.read(values, &extras, &mut self.scratch)?));
        Step::Record { len, origin, record: record.map_err(|problem| problem.within(len)) }
    }
}
