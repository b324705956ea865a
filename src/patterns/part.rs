//! Where the tiles of one pattern are, in one word.

use super::{
    grid::{MAX_CELLS, Shift},
    order::TileOrder,
};

/// A pattern's tiles on a board that has been turned to suit its table.
///
/// From the lowest bit: their cells in 25 bits, the symmetry in 3, the table's number in 4, their
/// order in 24, and in 8 one more than the count of moves that the table gives them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Part(u64);

const SYMMETRY_SHIFT: u32 = MAX_CELLS;
const TABLE_SHIFT: u32 = 28;
const COUNT_SHIFT: u32 = 56;

/// A part has room for the numbers of this many tables.
pub(super) const MAX_TABLES: usize = 1 << (32 - TABLE_SHIFT);

impl Part {
    /// With a count of 0.
    pub(super) fn new(table: u8, symmetry: u8, cells: u32, order: TileOrder) -> Self {
        let low = cells | u32::from(symmetry) << SYMMETRY_SHIFT | u32::from(table) << TABLE_SHIFT;
        Self(u64::from(low) | u64::from(order.0) << 32 | 1 << COUNT_SHIFT)
    }

    #[inline(always)]
    pub(super) fn cells(self) -> u32 {
        self.0 as u32 % (1 << SYMMETRY_SHIFT)
    }

    #[inline(always)]
    pub(super) fn symmetry(self) -> usize {
        ((self.0 as u32 % (1 << TABLE_SHIFT)) >> SYMMETRY_SHIFT) as usize
    }

    #[inline(always)]
    pub(super) fn table(self) -> usize {
        (self.0 as u32 >> TABLE_SHIFT) as usize
    }

    #[inline(always)]
    pub(super) fn order(self) -> TileOrder {
        TileOrder((self.0 >> 32) as u32)
    }

    #[inline(always)]
    pub fn count(self) -> u8 {
        ((self.0 >> COUNT_SHIFT) as u8).wrapping_sub(1)
    }

    /// The bit that a neighbouring entry has if its count is one more than this one. If it is one
    /// less, it differs from that by 2, and so has the other bit.
    #[inline(always)]
    pub fn rising_bit(self) -> u8 {
        (self.0 >> COUNT_SHIFT >> 1) as u8 & 1
    }

    #[inline(always)]
    pub fn counted(self, change: i8) -> Self {
        Self(self.0.wrapping_add((change as u64) << COUNT_SHIFT))
    }

    /// After a sideways move, which leaves the order alone. The count stays as it was.
    #[inline(always)]
    pub(super) fn slid(self, shift: &Shift) -> Self {
        Self(self.0 ^ u64::from(shift.both))
    }

    /// After any move. The count stays as it was.
    #[inline(always)]
    pub(super) fn moved(self, shift: &Shift) -> Self {
        let (onward, len) = shift.crossing(self.0 as u32);
        let order = self.order().crossed(onward, len, shift.goes_later);
        Self(u64::from(self.0 as u32 ^ shift.both) | u64::from(order.0) << 32)
    }
}
