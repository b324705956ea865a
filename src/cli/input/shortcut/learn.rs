//! Learns a shortcut from one record, and tries it on the general reader.

use std::{iter, ops::Range};

use super::{
    Echo, MAX_WIDE_LEN, Piece, Shortcut, Squeezed,
    parts::{Cell, Example, Parts},
};
use crate::{
    Board, Template,
    cli::input::{
        cursor::{Cursor, count_lines},
        dialect::Dialect,
        record::{EitherBoard, Origin, Record, Step},
    },
};

impl Example<'_> {
    /// `echo` tells how the output repeats such a record, if it can do so in place.
    pub fn learn(&self, echo: impl FnOnce(Origin) -> Option<Echo>) -> Option<Shortcut> {
        let (start, own_goal, echo, parts, skipped) =
            read_whole(self.dialect, self.text, |record, origin, skipped| {
                Some((
                    record.start.small()?,
                    record.goal.as_ref().and_then(EitherBoard::small),
                    echo(origin)?,
                    self.parts(&record, origin)?,
                    skipped,
                ))
            })?;
        let cells = self.cells(&parts);
        let boards: Vec<Board> = [start].into_iter().chain(own_goal).collect();
        if !self.text.ends_with(b"\n") || cells.len() != boards.len() * start.size().cells() {
            return None;
        }
        // The goal may come first.
        let in_text: Vec<&[Cell]> = cells.chunks(start.size().cells()).collect();
        [in_text.clone(), in_text.into_iter().rev().collect()].iter().find_map(|in_text| {
            let cells = iter::zip(in_text, &boards).flat_map(|(cells, board)| {
                board.cells().iter().map(|tile| cells.iter().find(|cell| cell.1 == *tile).cloned())
            });
            let cells: Vec<Cell> = cells.collect::<Option<_>>()?;
            let mut shortcut = self.shortcut(&parts, &cells, echo.cut, skipped)?;
            let agrees = |text| self.agree(&shortcut, own_goal.is_some(), text);
            self.trials(&parts, &cells).all(agrees).then(|| {
                shortcut.echo = echo.clone();
                shortcut
            })
        })
    }

    /// `cells` are the start's, and then the goal's. The record begins after `skipped` bytes, and the
    /// output leaves out its last `cut`.
    fn shortcut(
        &self,
        parts: &Parts,
        cells: &[Cell],
        cut: Option<usize>,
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
        if cut.unwrap_or(0) > self.text.len() - last_change {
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
        Some(Shortcut {
            lead,
            pieces,
            template: Template::new(&line, &columns, &self.goal)?,
            line_len: line.len(),
            lines: count_lines(self.text),
            lines_before: count_lines(&self.text[..skipped]),
            header: self.dialect.header_like_record(),
            echo: Echo::default(),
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
            let trials = match piece {
                Piece::Free(run) => run.trials(&board, u8::MAX),
                Piece::Moves(run, _) => {
                    run.trials(&board, 0x7F).into_iter().filter(|trial| !trial.is_empty()).collect()
                }
                Piece::Wide(_) => Vec::new(),
            };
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

    /// Whether the shortcut and the reader make the same record of all of `text`.
    fn agree(&self, shortcut: &Shortcut, has_goal: bool, text: Vec<u8>) -> bool {
        let padded = [&text[..], &vec![0; shortcut.slack()]].concat();
        let mut squeezed = Squeezed::default();
        let (taken, ends) = shortcut.read(&padded, 1, &mut squeezed);
        let is_same = |record: Record, _: Origin, _| {
            let goal = record.goal.as_ref().map_or(Some(self.goal), EitherBoard::small);
            let is_same = record.goal.is_some() == has_goal
                && taken.pairs.get(0).ok() == record.start.small().zip(goal)
                && taken.moves.get(0).unwrap_or_default() == record.moves.unwrap_or_default();
            is_same.then_some(())
        };
        ends.after(taken.pairs.len()) == text.len()
            && read_whole(self.dialect, &text, is_same).is_some()
    }
}

/// What `take` makes of the record and of the length of what is skipped before it, if `text` is one
/// good record that no later text could change.
fn read_whole<T>(
    dialect: &Dialect,
    text: &[u8],
    take: impl FnOnce(Record, Origin, usize) -> Option<T>,
) -> Option<T> {
    let (mut reader, mut skipped) = (dialect.reader(), 0);
    loop {
        let mut cursor = Cursor::new(&text[skipped..], false);
        match reader.next(&mut cursor) {
            Ok(Step::Skip) => skipped += cursor.offset(),
            Ok(Step::Record { origin, record: Ok(record) }) if cursor.rest().is_empty() => {
                return take(record, origin, skipped);
            }
            _ => return None,
        }
    }
}
