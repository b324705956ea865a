//! Where the tiles of one pattern are, in one word.

use super::{
    grid::Shift,
    order::{MAX_TILES, TileOrder},
};

/// From the lowest bit: the tiles' cells in 16 bits, the rank of their order in 16, the order
/// itself in 24, and in 8 the count of moves that their table gives them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Part(u64);

const COUNT_SHIFT: u32 = 56;

impl Part {
    #[inline(always)]
    pub(super) fn new(cells: u16, order: TileOrder) -> Self {
        Self(u64::from(cells) | u64::from(order.rank()) << 16 | u64::from(order.0) << 32)
    }

    #[inline(always)]
    pub fn cells(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub(super) fn rank(self) -> u32 {
        self.identity() >> 16
    }

    /// The same for two parts of one pattern exactly when each tile is on the same cell.
    #[inline(always)]
    pub fn identity(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn count(self) -> u8 {
        (self.0 >> COUNT_SHIFT) as u8
    }

    /// The bit that a neighbouring entry has if its count is one more than this one. If it is one
    /// less, it differs from that by 2, and so has the other bit.
    #[inline(always)]
    pub fn rising_bit(self) -> u8 {
        self.count().wrapping_add(1) >> 1 & 1
    }

    #[inline(always)]
    pub fn counted(self, change: i8) -> Self {
        Self(self.0.wrapping_add((change as u64) << COUNT_SHIFT))
    }

    /// After a sideways move, which leaves the order alone. The count stays as it was.
    #[inline(always)]
    pub fn slid(self, shift: &Shift) -> Self {
        Self(self.0 ^ u64::from(shift.both))
    }

    /// After any move. The count stays as it was.
    #[inline(always)]
    pub fn moved(self, shift: &Shift) -> Self {
        let cells = self.cells();
        let (first, len) = shift.crossing(cells);
        let padding = MAX_TILES - cells.count_ones();
        let order =
            TileOrder((self.0 >> 32) as u32).crossed(padding + first, len, shift.goes_later());
        Self::new(cells ^ shift.both, order)
    }
}
