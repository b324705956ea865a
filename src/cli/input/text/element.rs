//! A board or a pair that is a JSON value, and no object.

use super::{TextReader, finished};
use crate::cli::{
    failure::Message,
    input::{
        json::{Framing, Piece, unescape, validate},
        record::{Problem, Record, Step},
    },
};

impl TextReader {
    pub(super) fn element<'a>(
        &'a self,
        framing: Framing,
        text: &'a [u8],
        is_last: bool,
    ) -> Step<'a> {
        match framing.next(text, is_last) {
            Ok(Piece::Value { len, raw }) => {
                let record = validate(raw).and_then(|()| Ok(self.parse_value(raw)?));
                finished(len, record.map_err(|problem: Problem| problem.within(len)))
            }
            Ok(Piece::Skip(len)) => Step::Skip(len),
            Ok(Piece::Incomplete) => Step::Incomplete,
            Err(problem) => Step::Fatal(problem),
        }
    }

    fn parse_value<'a>(&'a self, raw: &'a [u8]) -> Result<Record<'a>, Message> {
        self.parse(raw, None).or_else(|error| {
            let mut scratch = Vec::new();
            match self.parse(unescape(raw, &mut scratch), None) {
                Ok(Record { start, goal, moves: [] }) => Ok(Record { start, goal, moves: &[] }),
                _ => Err(self.blame(raw, error)),
            }
        })
    }
}
