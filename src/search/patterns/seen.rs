//! The boards that a task has met lately, so that it can leave out a second way to the same board.

use super::node::{Tiles, Word};
use crate::{prefetch::prefetch, search::ida::Want};

/// Most second ways come soon after the first, and a large table misses the cache. So the slots grow
/// only as the square root of a task, from the first of these powers of two to the second.
const BASE_SLOT_BITS: u32 = 6;
const MAX_SLOT_BITS: u32 = 18;

/// A task that has not begun has no slots.
#[derive(Default)]
pub(super) struct Seen<const PARTS: usize> {
    /// A board's key, and in the lowest byte the least depth at which it was met.
    slots: Vec<Word<PARTS>>,
    shift: u32,
    /// 1 if a way loses to an earlier one that is just as short.
    tie: u8,
}

impl<const PARTS: usize> Seen<PARTS> {
    /// For a task of about this many nodes.
    pub fn new(nodes: u64, want: Want) -> Self {
        let bits = (BASE_SLOT_BITS + nodes.max(1).ilog2() / 2).clamp(u8::BITS, MAX_SLOT_BITS);
        Self {
            slots: vec![Word::new(0); 1 << bits],
            shift: u64::BITS - bits,
            tie: u8::from(want != Want::All),
        }
    }

    pub fn is_unused(&self) -> bool {
        self.slots.is_empty()
    }

    /// A board's slot and key, which no other board has both of: the hash can be undone, and the byte
    /// of it that the key leaves out is in the slot's number.
    #[inline(always)]
    fn place(&self, board: Tiles<PARTS>) -> (usize, u128) {
        let mix = |bits: u64| bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let (high, low) = ((board.bits() >> 64) as u64, board.bits() as u64);
        let hash = mix(mix(high).rotate_left(32) ^ low);
        ((hash >> self.shift) as usize, u128::from(high) << 64 | u128::from(hash << u8::BITS))
    }

    /// Sends for the slots of some boards, if they are likely to miss the cache.
    #[inline(always)]
    pub fn prefetch(&self, boards: impl Iterator<Item = Tiles<PARTS>>) {
        if self.slots.len() > 1 << 14 {
            boards.for_each(|board| prefetch(&self.slots, self.place(board).0));
        }
    }

    /// Notes a board, and tells whether a better way to it is known. No solution that is wanted can
    /// then lead through this one, if the boards of each depth come in the order of their paths.
    #[inline(always)]
    pub fn is_beaten(&mut self, board: Tiles<PARTS>, depth: u8) -> bool {
        let (slot, key) = self.place(board);
        let met = self.slots[slot].bits();
        let is_beaten = met ^ key < u128::from(depth + self.tie);
        let least = std::hint::select_unpredictable(is_beaten, met as u8, depth);
        self.slots[slot] = Word::new(key | u128::from(least));
        is_beaten
    }
}
