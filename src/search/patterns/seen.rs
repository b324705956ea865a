//! The boards that a task has met lately, so that it can leave out a second way to the same board.

use crate::search::ida::Want;

/// Most second ways come soon after the first, and a large table misses the cache. So the slots grow
/// only as the square root of a task, between these powers of two.
const MIN_SLOT_BITS: u32 = 6;
const MAX_SLOT_BITS: u32 = 18;

/// A task that has not begun has no slots.
#[derive(Default)]
pub(super) struct Seen {
    /// A board and the least depth at which it was met. The depth takes the room of the last cell,
    /// which the others imply.
    slots: Vec<u128>,
    shift: u32,
    /// 1 if a way loses to an earlier one that is just as short.
    tie: u8,
}

impl Seen {
    /// For a task of about this many nodes.
    pub fn new(nodes: u64, want: Want) -> Self {
        let bits = MAX_SLOT_BITS.min(MIN_SLOT_BITS + nodes.max(1).ilog2() / 2);
        Self {
            slots: vec![0; 1 << bits],
            shift: u64::BITS - bits,
            tie: u8::from(want != Want::All),
        }
    }

    pub fn is_unused(&self) -> bool {
        self.slots.is_empty()
    }

    /// Whether its slots are likely to miss the cache.
    pub fn is_large(&self) -> bool {
        self.slots.len() > 1 << 14
    }

    #[inline(always)]
    fn slot_of(&self, board: u128) -> usize {
        let mix = |bits: u64| bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mix(mix((board >> 64) as u64).rotate_left(32) ^ board as u64) >> self.shift) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, board: u128) {
        crate::prefetch::prefetch(&self.slots, self.slot_of(board));
    }

    /// Notes a board, and tells whether a better way to it is known. No solution that is wanted can
    /// then lead through this one, if the boards of each depth come in the order of their paths.
    #[inline(always)]
    pub fn is_beaten(&mut self, board: u128, depth: u8) -> bool {
        let (board, slot) = (board << 8, self.slot_of(board));
        let slot = &mut self.slots[slot];
        let is_beaten = *slot ^ board < u128::from(depth + self.tie);
        *slot = board | u128::from(std::hint::select_unpredictable(is_beaten, *slot as u8, depth));
        is_beaten
    }
}
