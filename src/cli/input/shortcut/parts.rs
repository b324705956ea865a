//! Finds where a record's cells, moves and free text lie. A mistake here only fails the trials.

use std::ops::Range;

use memchr::memmem;

use super::{Piece, runs::Run};
use crate::{
    Board,
    cli::input::{
        dialect::{Dialect, Kind},
        record::{Origin, Record},
    },
    spelling::chars::cell_of,
};

/// One record, with any lines that are skipped before it.
pub struct Example<'a> {
    pub dialect: &'a Dialect,
    pub text: &'a [u8],
    /// The goal of records that have none.
    pub goal: Board,
}

/// What lies where in an example.
#[derive(Default)]
pub(super) struct Parts {
    /// The stretches that hold the boards.
    pub boards: Vec<Range<usize>>,
    /// The pieces of varying length, in order.
    pub runs: Vec<(Range<usize>, Piece)>,
}

/// A cell's text, and its tile.
pub(super) type Cell = (Range<usize>, u8);

impl Example<'_> {
    pub(super) fn parts(&self, record: &Record, origin: Origin) -> Option<Parts> {
        match (origin, self.dialect.kind()) {
            (Origin::Text, _) => self.parts_of_text(record.moves.unwrap_or_default()),
            (Origin::Row { raw, values }, Kind::Sheet { delimiter, width, .. })
                if values.len() == width =>
            {
                let mut at = memmem::rfind(self.text, raw)?;
                let run = Run::Field(delimiter?);
                self.parts_of_fields(values.iter().map(|value| {
                    let quotes = usize::from(self.text.get(at) == Some(&b'"'));
                    let span = at..at + value.len() + 2 * quotes;
                    at = span.end + 1;
                    (self.text.get(span.start + quotes..span.end - quotes)? == value)
                        .then(|| (span.clone(), vec![(span, run)]))
                }))
            }
            (Origin::Object { names, values, .. }, Kind::Json { columns })
                if *names == columns.names =>
            {
                let mut at = 0;
                self.parts_of_fields(names.iter().zip(values.iter()).map(|(name, value)| {
                    for text in [name.rsplit(|&byte| byte == b'.').next()?, b":", value] {
                        at += memmem::find(&self.text[at..], text)? + text.len();
                    }
                    let span = at - value.len()..at;
                    Some((span.clone(), self.runs_of_json(span)))
                }))
            }
            _ => None,
        }
    }

    fn parts_of_text(&self, moves: &[u8]) -> Option<Parts> {
        let mut parts = Parts::default();
        let first = memmem::rfind(self.text, moves)?;
        parts.boards.push(0..first);
        if !moves.is_empty() {
            let before = moves.len() - Run::letters_ending(moves);
            let letters = first + before..first + moves.len();
            parts.runs.push((letters, Piece::Moves(Run::Letters, before)));
        }
        Some(parts)
    }

    /// `fields` gives where each column lies, and the runs that it would have if it were ignored.
    fn parts_of_fields(
        &self,
        fields: impl Iterator<Item = Option<(Range<usize>, Vec<(Range<usize>, Run)>)>>,
    ) -> Option<Parts> {
        let columns = self.dialect.columns()?;
        let mut parts = Parts::default();
        for (column, field) in fields.enumerate() {
            // A template has no room for more columns, and asking about each would take long.
            let (span, runs) = field.filter(|_| column < usize::from(u8::MAX))?;
            if columns.holds_board(column) {
                parts.boards.push(span);
            } else if columns.holds_moves(column) {
                let [(span, run @ (Run::Field(_) | Run::String))] = &runs[..] else { return None };
                parts.runs.push((span.clone(), Piece::Moves(*run, 0)));
            } else if columns.is_ignored(column) {
                parts.runs.extend(runs.into_iter().map(|(span, run)| (span, Piece::Free(run))));
            }
        }
        Some(parts)
    }

    /// A string is one run. In any other value, each stretch of digits is.
    fn runs_of_json(&self, value: Range<usize>) -> Vec<(Range<usize>, Run)> {
        if self.text[..value.start].ends_with(b"\"") {
            return vec![(value, Run::String)];
        }
        let numbers = self.words(value, true).filter(|word| self.text[word.start].is_ascii_digit());
        let run = |digits: &Range<usize>| match self.text[digits.start - 1] {
            b'.' => Run::Fraction,
            _ => Run::Whole,
        };
        // A digit within a string may belong to an escape.
        let is_plain = !self.text.contains(&b'\\');
        numbers.filter(|_| is_plain).map(|digits| (digits.clone(), run(&digits))).collect()
    }

    /// The bytes of `span` one by one, but for digits in a row if `joins_digits`.
    fn words(&self, span: Range<usize>, joins_digits: bool) -> impl Iterator<Item = Range<usize>> {
        let mut at = span.start;
        self.text[span]
            .chunk_by(move |a, b| joins_digits && a.is_ascii_digit() && b.is_ascii_digit())
            .map(move |word| {
                at += word.len();
                at - word.len()..at
            })
    }

    /// Whatever could be a cell, in the order of the text.
    pub(super) fn cells(&self, parts: &Parts) -> Vec<Cell> {
        let count = self.goal.size().cells() as u8;
        let words = parts.boards.iter().flat_map(|span| self.words(span.clone(), count > 10));
        let cell = |word: Range<usize>| match self.text[word.clone()] {
            [only] => Some((word, cell_of(only)? % count)),
            [b'1', second @ (b'0' | b'1')] => Some((word, 10 + second - b'0')),
            _ => None,
        };
        words.filter_map(cell).collect()
    }
}
