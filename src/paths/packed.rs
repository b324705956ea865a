//! A 3x3 solution in one word, for work in bulk.

use crate::board::Move;

/// Two bits a move, the first one lowest, and then a 1. Or else 0, for no solution.
#[derive(Clone, Copy)]
pub(crate) struct PackedMoves(u64);

/// The four moves in each byte, under some names for them.
pub(crate) struct Alphabet<T>([[T; 4]; 256]);

impl<T: Copy> Alphabet<T> {
    /// `names` are those of the moves `udlr`.
    pub const fn new(names: [T; 4]) -> Self {
        let mut fours = [names; 256];
        let mut slot = 0;
        while slot < 4 * 256 {
            fours[slot / 4][slot % 4] = names[(slot / 4) >> (2 * (slot % 4)) & 3];
            slot += 1;
        }
        Self(fours)
    }
}

impl PackedMoves {
    /// The most moves that it holds, which is as many as any 3x3 board needs.
    pub const MAX: usize = 31;
    pub const EMPTY: Self = Self(1);

    /// `step`, and then these moves.
    pub fn after(self, step: Move) -> Self {
        Self(self.0 << 2 | step as u64)
    }

    /// The same moves, or else no solution.
    #[inline]
    pub fn only_if(self, is_solvable: bool) -> Self {
        Self(self.0 * u64::from(is_solvable))
    }

    #[inline]
    pub fn len(self) -> Option<usize> {
        self.0.checked_ilog2().map(|bits| bits as usize / 2)
    }

    /// Writes the moves' names, and after them anything.
    #[inline]
    pub fn unpack<T: Copy>(self, alphabet: &Alphabet<T>, names: &mut [T; Self::MAX + 1]) {
        for (four, byte) in names.as_chunks_mut().0.iter_mut().zip(self.0.to_le_bytes()) {
            *four = alphabet.0[usize::from(byte)];
        }
    }
}
