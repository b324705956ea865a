//! Learns a shape from one record, and tries it on the general reader.

use std::ops::Range;

use memchr::memmem;

use super::{MAX_WIDE_LEN, Piece, STEP, Shape, Squeezed, runs::Run};
use crate::{
    Board, Template,
    cli::input::{
        dialect::{Dialect, Kind, Reader},
        lines,
        record::{Origin, Record, Step},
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
struct Parts {
    /// The stretches that hold the boards.
    boards: Vec<Range<usize>>,
    /// The pieces of varying length, in order.
    runs: Vec<(Range<usize>, Piece)>,
}

/// A cell's text, and its tile.
type Cell = (Range<usize>, u8);

impl Example<'_> {
    /// What `take` makes of the example's own fields.
    pub fn with_origin<T>(
        &self,
        reader: &mut Reader,
        take: impl FnOnce(Origin) -> Option<T>,
    ) -> Option<T> {
        read_whole(reader, self.text, |_, origin| take(origin))
    }

    pub fn learn(&self, reader: &mut Reader) -> Option<Shape> {
        let (start, own_goal, parts) = read_whole(reader, self.text, |record, origin| {
            Some((record.start, record.goal, self.parts(&record, origin)?))
        })?;
        let cells = self.cells(&parts);
        let boards: Vec<Board> = [start].into_iter().chain(own_goal).collect();
        if !self.text.ends_with(b"\n") || cells.len() != boards.len() * start.size().cells() {
            return None;
        }
        // The goal may come first.
        let in_text: Vec<&[Cell]> = cells.chunks(start.size().cells()).collect();
        [in_text.clone(), in_text.into_iter().rev().collect()].iter().find_map(|in_text| {
            let cells = std::iter::zip(in_text, &boards).flat_map(|(cells, board)| {
                board.cells().iter().map(|tile| cells.iter().find(|cell| cell.1 == *tile).cloned())
            });
            let cells: Vec<Cell> = cells.collect::<Option<_>>()?;
            let shape = self.shape(&parts, &cells)?;
            self.trials(&parts, &cells)
                .all(|text| self.agree(&shape, reader, text))
                .then_some(shape)
        })
    }

    fn parts(&self, record: &Record, origin: Origin) -> Option<Parts> {
        match (origin, self.dialect.kind()) {
            (Origin::Text, _) => self.parts_of_text(record.moves),
            (Origin::Row { raw, values }, Kind::Sheet { delimiter, .. }) => {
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
            (Origin::Object { names, values, stranger: None, .. }, _) => {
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
            let (span, runs) = field?;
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
    fn cells(&self, parts: &Parts) -> Vec<Cell> {
        let count = self.goal.size().cells() as u8;
        let words = parts.boards.iter().flat_map(|span| self.words(span.clone(), count > 10));
        let cell = |word: Range<usize>| match self.text[word.clone()] {
            [only] => Some((word, cell_of(only)? % count)),
            [b'1', second @ (b'0' | b'1')] => Some((word, 10 + second - b'0')),
            _ => None,
        };
        words.filter_map(cell).collect()
    }

    /// `cells` are the start's, and then the goal's.
    fn shape(&self, parts: &Parts, cells: &[Cell]) -> Option<Shape> {
        let size = self.goal.size();
        let mut special = parts.runs.clone();
        for board in cells.chunks(size.cells()).filter(|_| size.cells() > 10) {
            let first = board.iter().map(|(span, _)| span.start).min()?;
            let span = first..board.iter().map(|(span, _)| span.end).max()?;
            // These two stand for the tiles 10 and 11 once the board is narrowed.
            if span.len() > MAX_WIDE_LEN
                || self.text[span.clone()].iter().any(|byte| b":;".contains(byte))
            {
                return None;
            }
            special.push((span.clone(), Piece::Wide(span.len())));
        }
        special.sort_by_key(|(span, _)| span.start);
        let mut pieces = Vec::new();
        let mut at = 0;
        for (span, piece) in special {
            let gap = span.start.checked_sub(at)?;
            pieces.extend((gap > 0).then_some(Piece::Fixed(gap)).into_iter().chain([piece]));
            at = span.end;
        }
        pieces.push(Piece::Fixed(self.text.len() - at));

        // The squeezed line, and where each byte of the example lands in it.
        let mut line = self.text.to_vec();
        let mut is_kept = vec![true; line.len()];
        parts.runs.iter().for_each(|(span, _)| is_kept[span.clone()].fill(false));
        for (span, tile) in cells.iter().filter(|(span, _)| span.len() == 2) {
            line[span.start] = b'0' + tile;
            is_kept[span.start + 1] = false;
        }
        let column = |(span, _): &Cell| is_kept[..span.start].iter().filter(|&&kept| kept).count();
        let columns: Vec<usize> = cells.iter().map(column).collect();
        let mut kept = is_kept.iter();
        line.retain(|_| kept.next() == Some(&true));
        Some(Shape {
            pieces,
            template: Template::new(&line, &columns, self.goal)?,
            line_len: line.len(),
            lines: lines::count(self.text),
            has_goal: cells.len() > size.cells(),
            tail_len: self.text.len() - cells.iter().map(|(span, _)| span.end).fold(at, usize::max),
        })
    }

    /// The example with every tile in every cell, and with each run's trials in its place.
    fn trials(&self, parts: &Parts, cells: &[Cell]) -> impl Iterator<Item = Vec<u8>> {
        let count = self.goal.size().cells();
        let rotations = (0..count).map(move |turn| {
            let mut changes = Vec::new();
            for board in cells.chunks(count) {
                let texts =
                    board.iter().cycle().skip(turn).map(|(span, _)| &self.text[span.clone()]);
                changes.extend(board.iter().map(|(span, _)| span.clone()).zip(texts));
            }
            changes.sort_by_key(|(span, _)| span.start);
            self.changed(&changes)
        });
        let board = format!("{:#}", self.goal);
        let runs = parts.runs.iter().flat_map(move |(span, piece)| {
            let mut trials = Vec::new();
            if let Piece::Free(run) | Piece::Moves(run, _) = piece {
                trials = run.trials(&board);
            }
            trials.retain(|trial| !trial.is_empty() || matches!(piece, Piece::Free(_)));
            trials.into_iter().map(|trial| self.changed(&[(span.clone(), &trial)]))
        });
        rotations.chain(runs)
    }

    /// `changes` are in the order of the text.
    fn changed(&self, changes: &[(Range<usize>, &[u8])]) -> Vec<u8> {
        let mut text = self.text.to_vec();
        for (span, new) in changes.iter().rev() {
            text.splice(span.clone(), new.iter().copied());
        }
        text
    }

    /// Whether the shape and the reader make the same record of all of `text`.
    fn agree(&self, shape: &Shape, reader: &mut Reader, text: Vec<u8>) -> bool {
        let padded = [&text[..], &[0; MAX_WIDE_LEN + STEP]].concat();
        let mut squeezed = Squeezed::default();
        let taken = shape.read(&padded, 1, &mut squeezed);
        let is_same = |record: Record, _: Origin| {
            let pair = (record.start, record.goal.unwrap_or(self.goal));
            let is_same = record.goal.is_some() == shape.has_goal
                && taken.pairs.get(0) == Ok(pair)
                && taken.moves.get(0) == record.moves;
            is_same.then_some(())
        };
        taken.ends.after(taken.pairs.len()) == text.len()
            && read_whole(reader, &text, is_same).is_some()
    }
}

/// What `take` makes of the record, if `text` is one good record that no later text could change.
fn read_whole<T>(
    reader: &mut Reader,
    mut text: &[u8],
    take: impl FnOnce(Record, Origin) -> Option<T>,
) -> Option<T> {
    loop {
        match reader.next(text, false) {
            Step::Skip(len) => text = &text[len..],
            Step::Record { len, origin, record: Ok(record), .. } if len == text.len() => {
                return take(record, origin);
            }
            _ => return None,
        }
    }
}
