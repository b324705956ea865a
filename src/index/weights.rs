//! The factorial base: what each part of a position is worth in its index.

use crate::board::{MAX_CELLS, Size};

const FACTORIALS: [u32; MAX_CELLS + 1] = {
    let mut factorials = [1; MAX_CELLS + 1];
    let mut n = 1;
    while n <= MAX_CELLS {
        factorials[n] = factorials[n - 1] * n as u32;
        n += 1;
    }
    factorials
};

/// The entries in one section: half of all boards.
#[inline]
pub(crate) const fn section_len(size: Size) -> usize {
    FACTORIALS[size.cells()] as usize / 2
}

/// The entries that share a blank cell.
#[inline]
pub(super) const fn entries_per_blank(size: Size) -> usize {
    FACTORIALS[size.cells() - 1] as usize / 2
}

/// What one unit of a digit adds to the rank.
#[inline(always)]
pub(super) const fn weight(size: Size, place: usize) -> u32 {
    FACTORIALS[size.cells() - 2 - place]
}
