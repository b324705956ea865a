//! The scalar relabel-and-rank loop, for any goal. Its answers are the ones that others must match.

use std::{array, hint, iter};

use anyhow::{Context, Result};
use tilebase::{Size, UNREACHABLE};

use super::{rank, with_cells};
use crate::pairs::{Pairs, solvable_boards};

const HEADER_LEN: usize = 64;

/// A table file, read as `docs/format.md` says, but with neither the file nor the boards validated.
pub struct PlainTable<'a> {
    pub size: Size,
    pub sections: usize,
    pub entries: &'a [u8],
    /// One for each cell that the goal's blank can be on.
    turns: Vec<Turn>,
}

/// The symmetry that brings a goal's blank to a home.
struct Turn {
    /// Where each cell of the turned board comes from.
    sources: Vec<usize>,
    home: usize,
    section_start: usize,
}

impl<'a> PlainTable<'a> {
    pub fn eight_puzzle() -> Self {
        Self::new(include_bytes!("../../../data/3x3.tbl")).expect("the committed table is whole")
    }

    pub fn new(file: &'a [u8]) -> Result<Self> {
        let (header, body) = file.split_at_checked(HEADER_LEN).context("the table is cut short")?;
        let size = Size::new(header[12].into(), header[13].into())?;
        let homes = &header[16..][..header[15].into()];
        let section_len = solvable_boards(size);
        let turn_for = |blank| {
            symmetries(size).find_map(|sources| {
                let section = homes.iter().position(|&home| sources[usize::from(home)] == blank)?;
                let home = homes[section].into();
                Some(Turn { sources, home, section_start: section * section_len })
            })
        };
        let turns: Option<_> = (0..size.cells()).map(turn_for).collect();
        Ok(Self {
            size,
            sections: homes.len(),
            entries: body.get(..homes.len() * section_len).context("the table is cut short")?,
            turns: turns.context("the table lacks a section")?,
        })
    }

    pub fn answers(&self, pairs: &Pairs) -> Vec<u8> {
        let mut distances = vec![0; pairs.iter().count()];
        self.answer(pairs, &mut distances);
        distances
    }

    pub fn answer(&self, pairs: &Pairs, distances: &mut [u8]) {
        let record = |row: usize, entry: usize, solvable| {
            distances[row] = hint::select_unpredictable(solvable, self.entries[entry], UNREACHABLE);
        };
        with_cells!(self.size, locate_each(self, pairs, record));
    }

    /// Where each pair's answer lies among the entries.
    pub fn places(&self, pairs: &Pairs) -> Vec<u32> {
        let mut places = Vec::new();
        with_cells!(self.size, locate_each(self, pairs, |_, entry, _| places.push(entry as u32)));
        places
    }
}

/// Tells `found` each pair's row, its entry, and whether it is solvable.
fn locate_each<const CELLS: usize>(
    table: &PlainTable,
    pairs: &Pairs,
    mut found: impl FnMut(usize, usize, bool),
) {
    let cols = table.size.cols();
    let (starts, goals) = (pairs.starts.as_chunks::<CELLS>().0, pairs.goals.as_chunks::<CELLS>().0);
    for (row, (start, goal)) in iter::zip(starts, goals).enumerate() {
        // Summing finds the blank with no branch to mispredict.
        let goal_blank: usize = (0..CELLS).map(|cell| cell * usize::from(goal[cell] == 0)).sum();
        let turn = &table.turns[goal_blank];
        let sources = &turn.sources[..CELLS];

        let mut names = [0; CELLS];
        for (name, &source) in iter::zip(1.., sources) {
            names[usize::from(goal[source])] = name;
        }
        names[0] = 0;
        let ranked =
            rank::<CELLS>(&array::from_fn(|cell| names[usize::from(start[sources[cell]])]));

        let rows_apart =
            if cols.is_multiple_of(2) { ranked.blank / cols + turn.home / cols } else { 0 };
        let solvable = (ranked.inversions + rows_apart).is_multiple_of(2);
        found(row, turn.section_start + ranked.index, solvable);
    }
}

/// Every way to flip the board, and to transpose it if it is square.
fn symmetries(size: Size) -> impl Iterator<Item = Vec<usize>> {
    let (rows, cols) = (size.rows(), size.cols());
    (0..if rows == cols { 8 } else { 4 }).map(move |choices: u8| {
        let [flip_rows, flip_cols, transpose] = [1, 2, 4].map(|choice| choices & choice != 0);
        let source = |cell| {
            let row = if flip_rows { rows - 1 - cell / cols } else { cell / cols };
            let col = if flip_cols { cols - 1 - cell % cols } else { cell % cols };
            if transpose { col * cols + row } else { row * cols + col }
        };
        (0..size.cells()).map(source).collect()
    })
}
