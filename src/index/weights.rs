//! The factorial base: what each part of a position is worth in its index.

use crate::board::{MAX_CELLS, Size};

const FACTORIALS: [u64; MAX_CELLS + 1] = {
    let mut factorials = [1; MAX_CELLS + 1];
    let mut n = 1;
    while n <= MAX_CELLS {
        factorials[n] = factorials[n - 1] * n as u64;
        n += 1;
    }
    factorials
};

/// The boards that can reach one goal: half of all.
#[inline]
pub(crate) const fn reachable_boards(size: Size) -> u64 {
    FACTORIALS[size.cells()] / 2
}

/// The entries in one section of a distance table.
#[inline]
pub(crate) const fn section_len(size: Size) -> usize {
    debug_assert!(size.is_tabled());
    reachable_boards(size) as usize
}

/// The reachable boards that share a blank cell.
#[inline]
pub(super) const fn boards_per_blank(size: Size) -> u64 {
    FACTORIALS[size.cells() - 1] / 2
}

/// The same, in a section of a distance table.
#[inline]
pub(super) const fn entries_per_blank(size: Size) -> usize {
    boards_per_blank(size) as usize
}

/// What one unit of a digit adds to the rank.
#[inline(always)]
pub(super) const fn full_weight(size: Size, place: usize) -> u64 {
    FACTORIALS[size.cells() - 2 - place]
}

/// The same modulo 2^32, which loses nothing for a size with a distance table.
#[inline(always)]
pub(super) const fn weight(size: Size, place: usize) -> u32 {
    full_weight(size, place) as u32
}
