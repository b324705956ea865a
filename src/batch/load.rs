//! Loads pairs into the lanes of vectors, from flat cells or from lines of text.

use fearless_simd::prelude::*;

use super::{
    kernel::Backend,
    lanes::Boards,
    pairs::{Side, Storage},
    template::{Cells, MAX_WIDTH, Template},
    transpose::{STRIP, transpose},
};
use crate::{board::Size, prefetch::prefetch};

/// A vector for each column of a line.
pub(super) type Columns<B> = [<B as Simd>::u8s; MAX_WIDTH + 1];

/// The columns of a compact pair that lie past its first strip.
const NARROW: usize = 4;

impl Storage<'_> {
    /// Loads the pair in row `first`, and those after it, one into each lane. A shared goal is left
    /// out. Gives a bit for each lane that is well formed so far. Lanes past the last row may hold
    /// anything.
    #[inline(always)]
    pub fn load<B: Backend>(
        &self,
        simd: B,
        size: Size,
        first: usize,
        columns: &mut Columns<B>,
        [starts, goals]: &mut [Boards<B>; 2],
    ) -> u64 {
        match *self {
            Self::Cells { starts: ref start_cells, goals: ref goal_cells } => {
                match start_cells {
                    Side::Each(cells) => {
                        load_cells(simd, size, &cells[first * size.cells()..], starts)
                    }
                    Side::Shared(start) => {
                        for (tiles, &tile) in starts.iter_mut().zip(start.cells()) {
                            *tiles = B::u8s::splat(simd, tile);
                        }
                    }
                }
                if let Side::Each(cells) = goal_cells {
                    load_cells(simd, size, &cells[first * size.cells()..], goals);
                }
                u64::MAX
            }
            Self::Lines { template, text } => {
                let fitting =
                    load_lines(simd, template, &text[first * template.width()..], columns);
                decode(simd, size, &template.start, columns, starts);
                if let Some(cells) = &template.own_goal {
                    decode(simd, size, cells, columns, goals);
                }
                fitting
            }
        }
    }
}

/// Loads come in bursts, which the CPU's own prefetcher does not run far enough ahead of.
#[inline(always)]
fn load_cells<B: Backend>(simd: B, size: Size, cells: &[u8], boards: &mut Boards<B>) {
    const AHEAD: usize = 2048;
    const CACHE_LINE: usize = 64;
    for line in 0..(B::u8s::LEN * size.cells()).div_ceil(CACHE_LINE) {
        prefetch(cells, AHEAD + line * CACHE_LINE);
    }
    transpose(simd, cells, size.cells() as u8, boards);
}

/// Fills `columns`, and gives a bit for each line that has the template's fixed bytes.
#[inline(always)]
fn load_lines<B: Backend>(
    simd: B,
    template: &Template,
    text: &[u8],
    columns: &mut Columns<B>,
) -> u64 {
    let width = template.width();
    for (strip, first) in
        columns.as_chunks_mut::<STRIP>().0.iter_mut().zip((0..width).step_by(STRIP))
    {
        if width - first <= NARROW {
            // The compiler drops the shuffles for the columns that are not kept.
            let mut whole = [B::u8s::splat(simd, 0); STRIP];
            transpose(simd, &text[first..], width as u8, &mut whole);
            strip[..NARROW].copy_from_slice(&whole[..NARROW]);
        } else {
            transpose(simd, &text[first..], width as u8, strip);
        }
    }
    let mut differences = B::u8s::splat(simd, 0);
    for &column in &template.fixed {
        differences |= columns[usize::from(column)] ^ template.example[usize::from(column)];
    }
    differences.simd_eq(0).to_bitmask()
}

/// Turns characters into tiles, as [`Cells::tiles`] does for one line.
#[inline(always)]
fn decode<B: Backend>(
    simd: B,
    size: Size,
    cells: &Cells,
    columns: &Columns<B>,
    boards: &mut Boards<B>,
) {
    let boards = &mut boards[..size.cells()];
    for (tiles, &column) in boards.iter_mut().zip(&cells.columns) {
        *tiles = columns[usize::from(column)] ^ b'0';
    }
    if cells.blank != b'0' {
        let mark = B::u8s::splat(simd, cells.blank ^ b'0');
        for tiles in boards {
            *tiles = (tiles.simd_eq(0) | tiles.simd_eq(mark)).select(*tiles ^ mark, *tiles);
        }
    }
}
