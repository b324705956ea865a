//! A board as the search holds it, and the moves that led there.

use crate::patterns::Part;

/// The longest solution.
pub(super) const MAX_MOVES: u8 = 80;

/// The board is seen in two views: as it is, and transposed. Each view gives an estimate of the
/// moves left, which is the sum of the counts of its upper and its lower part.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// Numbered `2 * view + is_lower`.
    pub parts: [Part; 4],
    pub trail: Trail,
    /// For each view, how many more times its estimate may rise within the bound.
    pub slack: [u8; 2],
    pub depth: u8,
    pub blank: u8,
    /// A bit for each of the moves `udlr` that is worth trying.
    pub exits: u8,
}

impl Node {
    /// The same for two nodes exactly when their boards are.
    #[inline(always)]
    pub fn identity(&self) -> u64 {
        u64::from(self.parts[0].identity()) << 32 | u64::from(self.parts[1].identity())
    }
}

/// Each move's place in the order asked for, two bits each from the top. So trails compare as their
/// solutions do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trail([u64; 3]);

const MOVES_PER_WORD: u8 = 32;

impl Trail {
    #[inline(always)]
    pub fn set(&mut self, depth: u8, place: u8) {
        self.0[usize::from(depth / MOVES_PER_WORD)] |= u64::from(place) << Self::shift(depth);
    }

    pub fn get(&self, depth: u8) -> usize {
        (self.0[usize::from(depth / MOVES_PER_WORD)] >> Self::shift(depth) & 3) as usize
    }

    /// The first 32 moves.
    #[inline(always)]
    pub fn head(&self) -> u64 {
        self.0[0]
    }

    #[inline(always)]
    fn shift(depth: u8) -> u8 {
        2 * (!depth % MOVES_PER_WORD)
    }
}
