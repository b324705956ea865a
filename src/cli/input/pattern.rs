//! The fast path: records of one width that differ only in their cells.
//!
//! A pattern is learnt from a record that the general reader has read, and is then tried against
//! that reader with every tile in every cell. So it knows no rule of spelling, and cannot disagree.

use fearless_simd::prelude::*;

use super::{
    dialect::Reader,
    lines,
    record::{Record, Step},
};
use crate::{
    Board, Size,
    batch::{
        Backend, Boards, Kernel,
        rows::{self, Rows},
        transpose::{STRIP, transpose},
    },
    spelling::chars::cell_of,
};

const MAX_WIDTH: usize = 128;

/// The columns of a compact pair that lie past its first strip.
const NARROW: usize = 4;

pub struct Pattern {
    /// One record, with any lines that are skipped before it.
    example: Vec<u8>,
    start: Cells,
    goal: Option<Cells>,
    /// The columns that hold no cell.
    fixed: Vec<usize>,
    pub lines: u64,
}

/// Where a board's cells lie, and how its blank is written.
struct Cells {
    columns: Vec<usize>,
    blank: u8,
}

impl Pattern {
    /// With fewer records in a row than this, the general reader is as fast.
    pub const WORTHWHILE: usize = 8;

    /// Whether enough records of this width may come next.
    pub fn may_repeat(width: usize, text: &[u8]) -> bool {
        (1..=MAX_WIDTH).contains(&width)
            && (1..=Self::WORTHWHILE).all(|row| text.get(row * width - 1) == Some(&b'\n'))
    }

    /// The pattern of `example`, which `reader` has read as `start` and `goal`.
    pub fn learn(
        reader: &mut Reader,
        example: &[u8],
        start: Board,
        goal: Option<Board>,
    ) -> Option<Self> {
        let (columns, fixed): (Vec<_>, _) =
            (0..example.len()).partition(|&column| cell_of(example[column]).is_some());
        let cells = start.size().cells();
        if !example.ends_with(b"\n") || columns.len() != cells * (1 + usize::from(goal.is_some())) {
            return None;
        }
        let cells_of = |board: Board, columns: &[usize]| Cells {
            columns: columns.to_vec(),
            blank: example[columns[board.blank()]],
        };
        let pattern = Self {
            example: example.to_vec(),
            start: cells_of(start, &columns[..cells]),
            goal: goal.map(|goal| cells_of(goal, &columns[cells..])),
            fixed,
            lines: lines::count(example),
        };
        (0..cells).all(|turn| pattern.is_read_right(reader, start.size(), turn)).then_some(pattern)
    }

    /// Whether `reader` gets back two boards, made by rotating the tiles, from this pattern.
    fn is_read_right(&self, reader: &mut Reader, size: Size, turn: usize) -> bool {
        let rotated =
            |turn: usize| Board::from_fn(size, |cell| ((cell + turn) % size.cells()) as u8);
        let (start, goal) = (rotated(turn), self.goal.as_ref().map(|_| rotated(turn + 1)));
        let mut text = self.example.clone();
        for (cells, board) in [(&self.start, start)].into_iter().chain(self.goal.as_ref().zip(goal))
        {
            for (&column, &tile) in cells.columns.iter().zip(board.cells()) {
                text[column] = if tile == 0 { cells.blank } else { b'0' + tile };
            }
        }
        let mut rest = &text[..];
        loop {
            match reader.next(rest, false) {
                Step::Skip(len) => rest = &rest[len..],
                Step::Record {
                    len,
                    record: Ok(Record { start: read, goal: read_goal, .. }),
                    ..
                } => {
                    return len == rest.len() && (read, read_goal) == (start, goal);
                }
                _ => return false,
            }
        }
    }

    pub fn width(&self) -> usize {
        self.example.len()
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    /// Answers the records at the start of `text` that fit, as many as `distances` has room for.
    pub fn answer(
        &self,
        kernel: Kernel,
        entries: &[u8],
        goal: &Board,
        text: &[u8],
        distances: &mut [u8],
    ) -> usize {
        let rows = distances.len().min(text.len() / self.width());
        rows::answer(kernel, entries, goal, &Lines { pattern: self, text }, &mut distances[..rows])
    }
}

struct Lines<'a> {
    pattern: &'a Pattern,
    text: &'a [u8],
}

impl Rows for Lines<'_> {
    type Scratch<B: Backend> = [B::u8s; MAX_WIDTH];

    #[inline(always)]
    fn scratch<B: Backend>(simd: B) -> Self::Scratch<B> {
        [B::u8s::splat(simd, 0); MAX_WIDTH]
    }

    fn has_goals(&self) -> bool {
        self.pattern.has_goal()
    }

    #[inline(always)]
    fn load<B: Backend>(
        &self,
        simd: B,
        size: Size,
        first: usize,
        all: &mut Self::Scratch<B>,
        [starts, goals]: &mut [Boards<B>; 2],
    ) -> u64 {
        let Pattern { example, start, goal, fixed, .. } = self.pattern;
        let (width, text) = (example.len(), &self.text[first * example.len()..]);
        for (strip, column) in
            all.as_chunks_mut::<STRIP>().0.iter_mut().zip((0..width).step_by(STRIP))
        {
            if width - column <= NARROW {
                // The compiler drops the shuffles for the columns that are not kept.
                let mut columns = [B::u8s::splat(simd, 0); STRIP];
                transpose(simd, &text[column..], width as u8, &mut columns);
                strip[..NARROW].copy_from_slice(&columns[..NARROW]);
            } else {
                transpose(simd, &text[column..], width as u8, strip);
            }
        }
        let mut differences = B::u8s::splat(simd, 0);
        for &column in fixed {
            differences |= all[column] ^ example[column];
        }
        start.decode(simd, size, all, starts);
        if let Some(goal) = goal {
            goal.decode(simd, size, all, goals);
        }
        differences.simd_eq(0).to_bitmask()
    }
}

impl Cells {
    /// Turns characters into tiles. Any other character becomes a number that fails validation.
    #[inline(always)]
    fn decode<B: Backend>(
        &self,
        simd: B,
        size: Size,
        all: &[B::u8s; MAX_WIDTH],
        boards: &mut Boards<B>,
    ) {
        let (columns, boards) = (&self.columns[..size.cells()], &mut boards[..size.cells()]);
        for (tiles, &column) in boards.iter_mut().zip(columns) {
            *tiles = all[column % MAX_WIDTH] ^ b'0';
        }
        if self.blank != b'0' {
            // The blank's mark and the digit 0 trade places.
            let mark = B::u8s::splat(simd, self.blank ^ b'0');
            for tiles in boards {
                *tiles = (tiles.simd_eq(0) | tiles.simd_eq(mark)).select(*tiles ^ mark, *tiles);
            }
        }
    }
}
