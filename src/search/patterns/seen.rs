//! The boards that a pass has met lately, so that it can leave out a second way to the same board.

use super::{Want, node::Node};

/// Most second ways come soon after the first, and a large table misses the cache. So the slots grow
/// only as the square root of a pass, between these powers of two.
const MIN_SLOT_BITS: u32 = 6;
const MAX_SLOT_BITS: u32 = 15;

#[derive(Clone, Copy, Default)]
struct Slot {
    board: u64,
    /// The best way there: its depth, and then its first moves if their order matters.
    way: u64,
}

#[derive(Default)]
pub(super) struct Seen {
    slots: Vec<Slot>,
    shift: u32,
    trail_mask: u64,
    /// 1 if a way loses to one that is just as good.
    tie: u64,
}

impl Seen {
    /// Forgets every board, before a pass of about this many nodes.
    pub fn reset(&mut self, nodes: u64, want: Want) {
        let bits = MAX_SLOT_BITS.min(MIN_SLOT_BITS + nodes.max(1).ilog2() / 2);
        self.slots.clear();
        self.slots.resize(1 << bits, Slot::default());
        self.shift = u64::BITS - bits;
        self.trail_mask = if want == Want::First { u64::MAX } else { 0 };
        self.tie = u64::from(want == Want::Any);
    }

    /// Notes a node, and tells whether a better way to its board is known. No solution that is
    /// wanted can then lead through this one.
    #[inline(always)]
    pub fn is_beaten(&mut self, node: &Node) -> bool {
        let board = node.identity();
        let way = u64::from(node.depth) << 56 | node.trail.head() >> 8 & self.trail_mask;
        let slot =
            &mut self.slots[(board.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> self.shift) as usize];
        let is_beaten = (slot.board == board) & (slot.way < way + self.tie);
        *slot = Slot { board, way: std::hint::select_unpredictable(is_beaten, slot.way, way) };
        is_beaten
    }
}
