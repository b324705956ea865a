//! Layouts: the cells that a pattern's tiles are on, and the region of the rest that has the blank.

use super::grid::{self, Shift};
use crate::generator::graph::{Crossing, Graph, Group, Travel};

/// A little-endian word for each set of cells. Its lowest 16 bits number the set's first layout.
/// Above those, three bits for each free cell number its region.
pub(super) type Directory = [[u8; 8]; 1 << 16];

#[inline(always)]
fn region_shift(cell: u8) -> u32 {
    16 + 3 * u32::from(cell)
}

/// The number of a layout.
#[inline(always)]
pub(super) fn layout(directory: &Directory, cells: u16, blank: u8) -> u32 {
    let listing = u64::from_le_bytes(directory[usize::from(cells)]);
    u32::from(listing as u16) + (listing.wrapping_shr(region_shift(blank)) as u32 & 7)
}

/// Every layout of a number of tiles on a board.
pub(super) struct Layouts {
    tiles: u32,
    /// The cells and the blank's region of each.
    all: Vec<(u16, u16)>,
}

impl Layouts {
    /// Numbers the layouts, and lists them in `directory`.
    ///
    /// Those with the same count of tiles in each row are numbered together. A sideways move keeps
    /// those counts and the tiles' order, so its entry lies within a few cache lines of the last one.
    pub fn new(board: u16, tiles: u32, directory: &mut Directory) -> Self {
        let fits = |cells: &u16| cells & !board == 0 && cells.count_ones() == tiles;
        let mut sets: Vec<u16> = (0..=u16::MAX).filter(fits).collect();
        sets.sort_by_key(|cells| [0, 4, 8, 12].map(|row| (cells >> row & 15).count_ones()));

        let mut all = Vec::new();
        for cells in sets {
            let first = all.len();
            let mut listing = first as u64;
            let mut free = board & !cells;
            while let Some(cell) = grid::each(free).next() {
                let region = grid::region(free, cell);
                for cell in grid::each(region) {
                    listing |= ((all.len() - first) as u64) << region_shift(cell);
                }
                all.push((cells, region));
                free &= !region;
            }
            directory[usize::from(cells)] = listing.to_le_bytes();
        }
        Self { tiles, all }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The moves of the pattern's tiles. Layout `n` has group `2 * n` for its even orders, and the
    /// next one for its odd orders.
    pub fn graph(&self, directory: &Directory) -> Graph {
        let group = |number: usize| {
            let (cells, region) = self.all[number / 2];
            let parity = number % 2 == 1;
            // The moves that arrive here undo those that leave.
            let undo = |shift: Shift| {
                let source = layout(directory, cells ^ shift.both, shift.from);
                let (first, len) = shift.crossing(cells);
                let travel = if shift.goes_later() { Travel::Earlier } else { Travel::Later };
                let crossing = match len {
                    1 => Crossing::NONE,
                    _ => Crossing { first: first as u8, len: len as u8, travel },
                };
                (2 * source + u32::from(parity != crossing.changes_parity()), crossing)
            };
            let shifts = grid::each(Shift::all_into(region, cells)).map(Shift::numbered);
            let arrivals = shifts.map(undo).collect();
            Group { arrivals, colour: grid::colour(cells), parity }
        };
        Graph { tiles: self.tiles as usize, groups: (0..2 * self.len()).map(group).collect() }
    }
}
