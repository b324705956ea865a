//! A board with a line for each row.

use super::{TextReader, finished};
use crate::{
    BoardError,
    cli::{
        failure::Message,
        input::{
            lines::{self, Line},
            record::{Problem, Record, Step},
            skipped::begins_with_hash,
        },
    },
    spelling::{
        chars::{is_rule, twins},
        words::Word,
    },
};

/// The lines that make up a grid, or as much of one as there is.
struct Rows<'a> {
    /// Each row, and where it begins.
    lines: Vec<(usize, Line<'a>)>,
    /// From the first row to the last, without that one's line ending.
    text: &'a [u8],
    len: usize,
}

impl TextReader {
    /// The grid that begins with `first`, the first line of `text`. Gives `None` if that line had
    /// better stand alone.
    pub(super) fn grid<'a>(
        &'a self,
        first: Line<'a>,
        text: &'a [u8],
        is_last: bool,
    ) -> Option<Step<'a>> {
        let size = self.size();
        let first_row = self.without_remark(first.text);
        // When the run will go on, a bad first row takes the rest of its grid with it.
        let leeway = usize::from(self.keep_going && !self.skip_text);
        self.row_width(first_row).filter(|width| width.abs_diff(size.cols()) <= leeway)?;
        if self.skip_text && self.boards.is_prose(first_row) {
            return None;
        }
        let Some(rows) = self.gather(first, text, is_last) else { return Some(Step::Incomplete) };
        if rows.lines.len() == 1
            && (self.skip_text || begins_with_hash(first.text) || !self.is_clean_row(first.text))
        {
            return None;
        }
        let problem = match self.parse_rows(&rows) {
            Ok(record) => return Some(finished(rows.len, Ok(record))),
            Err(_) if rows.lines.len() < size.rows() => {
                let cause = format!(
                    "the grid ends after {} of the {} rows of a {size} board",
                    rows.lines.len(),
                    size.rows()
                );
                Message::new(cause)
                    .help("for a grid that is not square, use --size ROWSxCOLS")
                    .into()
            }
            Err(error) => Problem::from(self.blame(&self.joined(&rows), error))
                .later_by(self.faulty_row(&rows, error)),
        };
        if !begins_with_hash(first.text) && !self.keep_going {
            return Some(finished(rows.len, Err(problem)));
        }
        Some(match self.first_row_of_good_grid(&rows, text, is_last) {
            Err(()) => Step::Incomplete,
            // `#12` above a grid is its number.
            Ok(Some(1)) if begins_with_hash(first.text) => return None,
            // A row may be missing or extra, and a wrong guess would make up boards from here on.
            Ok(Some(_)) => Step::Fatal(Problem { offset: 0, ..problem }),
            Ok(None) => finished(rows.len, Err(problem)),
        })
    }

    fn parse_rows<'a>(&'a self, rows: &Rows<'a>) -> Result<Record<'a>, BoardError> {
        match self.parse(rows.text, None) {
            Err(_) if self.skip_text => {
                let start = self.boards.read_only(&self.joined(rows))?;
                Ok(Record { start, goal: None, moves: &[] })
            }
            parsed => parsed,
        }
    }

    /// The rows, without rules between them or remarks after them.
    fn joined(&self, rows: &Rows) -> Vec<u8> {
        let rows: Vec<_> =
            rows.lines.iter().map(|(_, line)| self.without_remark(line.text)).collect();
        rows.join(&b'\n')
    }

    /// Where the first row begins that has the wrong length, or a cell that cannot be there.
    fn faulty_row(&self, rows: &Rows, error: BoardError) -> usize {
        let (culprit, mut times_allowed) = match error {
            BoardError::Repeated { tile, .. } => (Some(u64::from(tile)), 1),
            BoardError::OutOfRange { tile, .. } => (Some(tile), 0),
            _ => (None, 0),
        };
        let is_faulty = |(_, line): &&(usize, Line)| {
            let row = self.without_remark(line.text);
            let words = self.boards.words(row);
            let times = match words.count() {
                1 => {
                    words.flat_map(Word::run).filter(|cell| cell.map(u64::from) == culprit).count()
                }
                _ => words.filter(|word| word.number() == culprit).count(),
            };
            times_allowed -= times as isize;
            times_allowed < 0 || !self.is_clean_row(row)
        };
        rows.lines.iter().find(is_faulty).map_or(0, |&(start, _)| start)
    }

    /// Gives `None` if more text is needed.
    fn gather<'a>(&self, first: Line<'a>, text: &'a [u8], is_last: bool) -> Option<Rows<'a>> {
        let mut rows = Rows { lines: vec![(0, first)], text: first.text, len: first.len };
        let mut at = first.len;
        let mut empty_lines = 0;
        let mut spacing = None;
        while rows.lines.len() < self.size().rows() {
            let Some(line) = lines::first(&text[at..], is_last) else {
                return is_last.then_some(rows);
            };
            if is_rule(line.text) {
                empty_lines += usize::from(line.text.trim_ascii().is_empty());
                at += line.len;
                continue;
            }
            let is_final = rows.lines.len() + 1 == self.size().rows();
            let ends_in_moves =
                || is_final && self.moves.is_some() && self.parse(line.text, None).is_err();
            // Empty lines may part the rows, but only evenly: one more ends a grid that lacks a row.
            let is_in_step = *spacing.get_or_insert(empty_lines) == empty_lines;
            if !is_in_step
                || self.row_width(self.without_remark(line.text)).is_none() && !ends_in_moves()
            {
                break;
            }
            rows.lines.push((at, line));
            rows.text = &text[..at + line.text.len()];
            at += line.len;
            rows.len = at;
            empty_lines = 0;
        }
        Some(rows)
    }

    /// Which of a bad grid's later rows begins a good one, if any. Fails if more text is needed.
    fn first_row_of_good_grid(
        &self,
        bad: &Rows,
        text: &[u8],
        is_last: bool,
    ) -> Result<Option<usize>, ()> {
        for (row, &(start, line)) in bad.lines.iter().enumerate().skip(1) {
            if self.parse_rows(&self.gather(line, &text[start..], is_last).ok_or(())?).is_ok() {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// The number of cells in a line, if it could be a row of a grid, typing errors and all.
    pub fn row_width(&self, line: &[u8]) -> Option<usize> {
        let cols = self.size().cols();
        let words = self.boards.words(line);
        let has_digit = |text: &[u8]| twins(text).any(|twin| twin.is_ascii_digit());
        let is_several_cells = |word: Word| {
            has_digit(word.text)
                && word.number().is_none_or(|tile| tile > 99)
                && word.text.len() > 2
        };
        let width = match words.take(cols + 2).count() {
            1 => words.flat_map(Word::run).count(),
            _ if { words }.any(is_several_cells) => return None,
            count if count < cols && words.with_empty_cells(true).nth(cols - 1).is_some() => cols,
            count => count,
        };
        (width <= cols + 1 && has_digit(line)).then_some(width)
    }

    pub fn is_clean_row(&self, line: &[u8]) -> bool {
        self.row_width(line) == Some(self.size().cols())
            && self.boards.words(line).all(|word| self.boards.reader.cells_in(word).is_some())
    }
}
