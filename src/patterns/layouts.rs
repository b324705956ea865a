//! Layouts: the cells that a pattern's tiles are on, and the region of the rest that has the blank.

use std::iter;

use super::{
    Scheme,
    grid::{self, Grid, Shift},
};
use crate::generator::graph::{Crossing, Graph, Group, Travel};

/// Every layout of a number of tiles on a grid.
pub(super) struct Layouts {
    grid: Grid,
    tiles: u32,
    /// The cells and the blank's region of each.
    all: Vec<(u32, u32)>,
}

impl Layouts {
    /// Numbers the layouts. `list` learns each set of cells, its first layout, and its regions.
    ///
    /// Those with the same count of tiles in each row are numbered together. A sideways move keeps
    /// those counts and the tiles' order, so its entry lies within a few cache lines of the last one.
    pub fn new(grid: Grid, tiles: u32, mut list: impl FnMut(u32, usize, &[u32])) -> Self {
        let mut sets: Vec<u32> = grid.sets(tiles).collect();
        let in_row = |cells: u32, row: u8| {
            (cells >> (row * grid.side) & ((1 << grid.side) - 1)).count_ones()
        };
        sets.sort_by_cached_key(|&cells| {
            (0..grid.side).fold(0, |key, row| key << 4 | in_row(cells, row))
        });

        let mut all = Vec::new();
        for cells in sets {
            let mut free = grid.all & !cells;
            let regions = iter::from_fn(|| {
                let region = grid.region(free, grid::each(free).next()?);
                free &= !region;
                Some(region)
            });
            let regions: Vec<_> = regions.collect();
            list(cells, all.len(), &regions);
            all.extend(regions.into_iter().map(|region| (cells, region)));
        }
        Self { grid, tiles, all }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The moves of the pattern's tiles. Layout `n` has group `2 * n` for its even orders, and the
    /// next one for its odd orders. `number_of` finds a layout by its cells and the blank's.
    pub fn graph(&self, scheme: &Scheme, number_of: impl Fn(u32, u8) -> u32) -> Graph {
        let Self { grid, tiles, .. } = *self;
        let group = |number: usize| {
            let (cells, region) = self.all[number / 2];
            let parity = number % 2 == 1;
            // The moves that arrive here undo those that leave.
            let undo = |shift: &Shift| {
                let source = number_of(cells ^ shift.both, shift.from);
                let (onward, len) = shift.crossing(cells);
                let travel = if shift.goes_later { Travel::Earlier } else { Travel::Later };
                let crossing = match len {
                    1 => Crossing::NONE,
                    _ => Crossing { first: (tiles - onward) as u8, len: len as u8, travel },
                };
                (2 * source + u32::from(parity != crossing.changes_parity()), crossing)
            };
            let shifts = grid::each(grid.steps_from(region, cells))
                .map(|member| scheme.shift(0, grid::step(member)));
            Group { arrivals: shifts.map(undo).collect(), colour: grid.colour(cells), parity }
        };
        Graph { tiles: tiles as usize, groups: (0..2 * self.len()).map(group).collect() }
    }
}
