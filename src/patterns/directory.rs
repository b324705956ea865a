//! The directory, which finds a layout's number from its set of cells and the blank's cell.

use std::array;

use super::grid::{self, Grid};

/// The tiles of every pattern in a directory by rank.
const RANKED_TILES: u32 = 6;

/// A set's rank is looked up in two pieces, of which the lower has this many cells.
const LOW_CELLS: u32 = 13;
const HIGH_CELLS: u32 = 12;

/// How a directory lists the sets. A listing is little-endian. It has the number of the set's first
/// layout, and then for each cell what to add to that when the blank is there.
#[derive(Clone, Copy)]
pub(super) enum Directory {
    /// Eight bytes for every set of up to 16 cells: 16 bits, and then three for each cell.
    BySet,
    /// Sixteen bytes for every set of six cells: 24 bits, and then four for each cell.
    ByRank,
}

impl Directory {
    pub const fn len(self, grid: Grid) -> usize {
        match self {
            Self::BySet => self.width() << 16,
            Self::ByRank => self.width() * choose(grid.cells() as u32, RANKED_TILES) as usize,
        }
    }

    /// The bytes of a listing.
    #[inline(always)]
    pub const fn width(self) -> usize {
        match self {
            Self::BySet => 8,
            Self::ByRank => 16,
        }
    }

    /// The number of a set's listing.
    #[inline(always)]
    pub fn place(self, cells: u32) -> usize {
        match self {
            Self::BySet => usize::from(cells as u16),
            Self::ByRank => {
                let (low, high) =
                    (cells % (1 << LOW_CELLS), (cells >> LOW_CELLS) % (1 << HIGH_CELLS));
                usize::from(LOW_RANKS[low as usize]) + HIGH_RANKS[high as usize] as usize
            }
        }
    }

    /// The number of a layout. `bytes` begin with the directory.
    #[inline(always)]
    pub fn layout(self, bytes: &[u8], cells: u32, blank: u8) -> u32 {
        match self {
            Self::BySet => {
                let listing = u64::from_le_bytes(bytes.as_chunks().0[self.place(cells)]);
                u32::from(listing as u16)
                    + (listing.wrapping_shr(16 + 3 * u32::from(blank)) as u32 & 7)
            }
            Self::ByRank => {
                let listing: &[u8; 16] = &bytes.as_chunks().0[self.place(cells)];
                let first = u32::from_le_bytes(array::from_fn(|byte| listing[byte])) % (1 << 24);
                first
                    + (u32::from(listing[(3 + usize::from(blank / 2)) % 16]) >> (blank % 2 * 4)
                        & 15)
            }
        }
    }

    /// Lists a set whose layouts are numbered from `first` on, one for each of `regions`.
    pub fn write(self, bytes: &mut [u8], cells: u32, first: usize, regions: &[u32]) {
        let (first_bits, cell_bits) = match self {
            Self::BySet => (16, 3),
            Self::ByRank => (24, 4),
        };
        let mut listing = first as u128;
        for (number, &region) in (0_u128..).zip(regions) {
            grid::each(region)
                .for_each(|cell| listing |= number << (first_bits + cell_bits * cell));
        }
        let len = self.width();
        bytes[len * self.place(cells)..][..len].copy_from_slice(&listing.to_le_bytes()[..len]);
    }
}

const fn choose(from: u32, count: u32) -> u32 {
    if count == 0 {
        1
    } else if from < count {
        0
    } else {
        choose(from - 1, count - 1) * from / count
    }
}

/// What `cells` add to the rank of a set that has `below` cells before them. The rank is the number
/// of sets of smaller value.
const fn rank(mut cells: u32, mut below: u32) -> u32 {
    let mut rank = 0;
    while cells != 0 {
        below += 1;
        rank += choose(cells.trailing_zeros(), below);
        cells &= cells - 1;
    }
    rank
}

static LOW_RANKS: [u16; 1 << LOW_CELLS] = {
    let mut ranks = [0; 1 << LOW_CELLS];
    let mut low: u32 = 0;
    while low < 1 << LOW_CELLS {
        if low.count_ones() <= RANKED_TILES {
            ranks[low as usize] = rank(low, 0) as u16;
        }
        low += 1;
    }
    ranks
};

static HIGH_RANKS: [u32; 1 << HIGH_CELLS] = {
    let mut ranks = [0; 1 << HIGH_CELLS];
    let mut high: u32 = 0;
    while high < 1 << HIGH_CELLS {
        if let Some(below) = RANKED_TILES.checked_sub(high.count_ones()) {
            ranks[high as usize] = rank(high << LOW_CELLS, below);
        }
        high += 1;
    }
    ranks
};
