//! Learns a shortcut from one record, and tries it on the general reader.

use std::{iter, ops::Range};

use memchr::memmem;

use super::{
    Echo, MAX_WIDE_LEN, Piece, Shortcut, Squeezed,
    runs::{MOVE_LETTERS, Run},
};
use crate::cli::input::{
    cursor::{Cursor, count_lines},
    dialect::Dialect,
    record::{Origin, Record},
    table::{Delimiter, Table},
};
use crate::{
    Board, Template,
    spelling::chars::{cell_of, offset_in},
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
    /// `echo` tells how the output repeats such a record, if it can do so in place.
    pub fn learn(&self, echo: impl FnOnce(Origin) -> Option<Echo>) -> Option<Shortcut> {
        let (boards, echo, parts, skipped) =
            self.read_whole(self.text, |it, origin, skipped| {
                let boards: Option<Vec<_>> =
                    [&it.start].into_iter().chain(&it.goal).map(Board::of).collect();
                Some((boards?, echo(origin)?, self.parts(&it, origin)?, skipped))
            })?;
        let (cells, count) = (self.cells(&parts), self.goal.size().cells());
        if !self.text.ends_with(b"\n") || cells.len() != boards.len() * count {
            return None;
        }
        // The goal may come first.
        let in_text: Vec<&[Cell]> = cells.chunks(count).collect();
        [in_text.clone(), in_text.into_iter().rev().collect()].iter().find_map(|in_text| {
            let cells = iter::zip(in_text, &boards).flat_map(|(cells, board)| {
                board.cells().iter().map(|tile| cells.iter().find(|cell| cell.1 == *tile).cloned())
            });
            let cells: Vec<Cell> = cells.collect::<Option<_>>()?;
            let shortcut = self.shortcut(&parts, &cells, &echo, skipped)?;
            let agrees =
                self.trials(&parts, &cells).all(|it| self.agree(&shortcut, boards.len() > 1, it));
            agrees.then_some(shortcut)
        })
    }

    /// Where the record's cells, moves and free text lie. A mistake here only fails the trials.
    fn parts(&self, record: &Record, origin: Origin) -> Option<Parts> {
        match (origin, self.dialect.table()) {
            (Origin::Text, _) => {
                let moves = record.moves.as_deref().unwrap_or_default();
                let first = memmem::rfind(self.text, moves)?;
                let before =
                    moves.iter().rposition(|it| !MOVE_LETTERS.contains(it)).map_or(0, |it| it + 1);
                let letters =
                    (first + before..first + moves.len(), Piece::Moves(Run::Letters, before));
                let runs = Vec::from_iter((!moves.is_empty()).then_some(letters));
                Some(Parts { boards: iter::once(0..first).collect(), runs })
            }
            (Origin::Row { raw, values }, Some(Table { rows, .. }))
                if values.len() == rows.width =>
            {
                let Delimiter::Byte(delimiter) = rows.delimiter else { return None };
                let mut at = offset_in(self.text, raw);
                self.parts_of_fields(values.iter().map(|value| {
                    let quotes = usize::from(self.text.get(at) == Some(&b'"'));
                    let span = at..at + value.len() + 2 * quotes;
                    at = span.end + 1;
                    self.text
                        .get(span.start + quotes..span.end - quotes)
                        .filter(|&it| it == value)?;
                    Some((span.clone(), vec![(span, Run::Field(delimiter))]))
                }))
            }
            (Origin::Object { names, values, .. }, _)
                if *names == self.dialect.columns()?.names =>
            {
                let mut at = 0;
                self.parts_of_fields(names.iter().zip(values.iter()).map(|(name, value)| {
                    for text in [name.rsplit(|&byte| byte == b'.').next()?, b":", value] {
                        at += memmem::find(&self.text[at..], text)? + text.len();
                    }
                    Some((at - value.len()..at, self.runs_of_json(at - value.len()..at)))
                }))
            }
            _ => None,
        }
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
            } else if columns.answer.as_ref().is_some_and(|it| it.places.contains(&column)) {
                let [(span, run @ (Run::Field(_) | Run::String))] = &runs[..] else { return None };
                parts.runs.push((span.clone(), Piece::Moves(*run, 0)));
            } else if !columns.watches(column) {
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
        let run = |at: usize| if self.text[at - 1] == b'.' { Run::Fraction } else { Run::Whole };
        // A digit within a string may belong to an escape.
        let is_plain = !self.text.contains(&b'\\');
        numbers.filter(|_| is_plain).map(|digits| (digits.clone(), run(digits.start))).collect()
    }

    /// The bytes of `span` one by one, but for digits in a row if `joins_digits`.
    fn words(&self, span: Range<usize>, joins_digits: bool) -> impl Iterator<Item = Range<usize>> {
        let joins = move |a: &u8, b: &u8| joins_digits && a.is_ascii_digit() && b.is_ascii_digit();
        let starts = self.text[span].chunk_by(joins).map(|word| (offset_in(self.text, word), word));
        starts.map(|(at, word)| at..at + word.len())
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

    /// `cells` are the start's, and then the goal's. The record begins after `skipped` bytes.
    fn shortcut(
        &self,
        parts: &Parts,
        cells: &[Cell],
        echo: &Echo,
        skipped: usize,
    ) -> Option<Shortcut> {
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
        let lead = special.first().map_or(self.text.len(), |(span, _)| span.start);
        let nexts =
            special.iter().skip(1).map(|(span, _)| span.start).chain([self.text.len() + lead]);
        // With no fixed byte after it, nothing would tell where a piece ends.
        let pieces = iter::zip(&special, nexts)
            .map(|((span, piece), next)| (next > span.end).then(|| (*piece, next - span.end)));
        let pieces = pieces.collect::<Option<_>>()?;
        let at = special.last().map_or(0, |(span, _)| span.end);
        let last_change = cells.iter().map(|(span, _)| span.end).fold(at, usize::max);
        if echo.cut.unwrap_or(0) > self.text.len() - last_change {
            return None;
        }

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
        let header = self.dialect.table().filter(|table| table.is_like_record);
        Some(Shortcut {
            lead,
            pieces,
            template: Template::new(&line, &columns, &self.goal)?,
            line_len: line.len(),
            lines: count_lines(self.text),
            lines_before: count_lines(&self.text[..skipped]),
            header: header.map(|table| table.header.clone()),
            echo: echo.clone(),
        })
    }

    /// The example with every tile in every cell, and with each run's trials in its place.
    fn trials(&self, parts: &Parts, cells: &[Cell]) -> impl Iterator<Item = Vec<u8>> {
        let count = self.goal.size().cells();
        let rotations = (0..count).map(move |turn| {
            let changes = cells.chunks(count).flat_map(|board| {
                let texts = board.iter().cycle().skip(turn).map(|it| &self.text[it.0.clone()]);
                board.iter().map(|it| it.0.clone()).zip(texts)
            });
            self.changed(changes.collect())
        });
        let board = format!("{:#}", self.goal);
        let runs = parts.runs.iter().flat_map(move |(span, piece)| {
            let trials = match piece {
                Piece::Free(run) => run.trials(&board, u8::MAX),
                // The first is the shortest, and empty moves never fit.
                Piece::Moves(run, _) => run.trials(&board, 0x7F).split_off(1),
                Piece::Wide(_) => Vec::new(),
            };
            trials.into_iter().map(|trial| self.changed(vec![(span.clone(), &trial)]))
        });
        rotations.chain(runs)
    }

    fn changed(&self, mut changes: Vec<(Range<usize>, &[u8])>) -> Vec<u8> {
        let mut text = self.text.to_vec();
        changes.sort_by_key(|(span, _)| span.start);
        changes.into_iter().rev().for_each(|(span, new)| drop(text.splice(span, new.to_vec())));
        text
    }

    /// Whether the shortcut and the reader make the same record of all of `text`.
    fn agree(&self, shortcut: &Shortcut, has_goal: bool, text: Vec<u8>) -> bool {
        let padded = [&text[..], &vec![0; shortcut.slack()]].concat();
        let mut squeezed = Squeezed::default();
        let (taken, ends) = shortcut.read(&padded, 1, &mut squeezed);
        let is_same = |record: Record, _: Origin, _| {
            let goal = record.goal.as_ref().map_or(Some(self.goal), Board::of);
            let is_same = record.goal.is_some() == has_goal
                && taken.pairs.get(0).ok() == Board::of(&record.start).zip(goal)
                && taken.moves.get(0).unwrap_or_default()
                    == record.moves.as_deref().unwrap_or_default();
            is_same.then_some(())
        };
        ends.after(taken.pairs.len()) == text.len() && self.read_whole(&text, is_same).is_some()
    }

    /// What `take` makes of the record and of the length of what is skipped before it, if `text` is
    /// one good record that no later text could change.
    fn read_whole<T>(
        &self,
        text: &[u8],
        take: impl FnOnce(Record, Origin, usize) -> Option<T>,
    ) -> Option<T> {
        let take = |record: Record, origin: Origin, [at, end]: [Cursor; 2]| {
            take(record, origin, at.offset()).filter(|_| end.offset() == text.len())
        };
        self.dialect.first_record(Cursor::new(text, false), take).ok()?
    }
}
