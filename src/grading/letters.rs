//! A shortcut for the answers that programs write: one word, with a letter for each move.

use super::answer::direction_of;
use crate::{
    board::{Board, Size, Tiles},
    spelling::Notation,
};

/// The rules of one size. With four bits a cell, a board is one register, and a move rotates one
/// cell's bits.
pub(crate) struct Letters {
    size: Size,
    /// For each of the letters `udlr`.
    rules: [Rule; 4],
}

/// One move of the blank.
#[derive(Clone, Copy)]
struct Rule {
    /// The cells from which it can be made.
    allowed: u64,
    /// How far to the left it rotates the blank's bits.
    rotation: u32,
}

impl Letters {
    /// Gives `None` unless letters are moves in this notation.
    #[inline]
    pub fn new(size: Size, notation: Notation) -> Option<Self> {
        let row = 4 * size.cols() as u32;
        let all = u64::MAX >> (u64::BITS as usize - 4 * size.cells());
        let leftmost = (0..size.rows()).fold(0, |cells, _| cells << row | 15);
        let up = Rule { allowed: all >> row << row, rotation: u64::BITS - row };
        let down = Rule { allowed: all >> row, rotation: row };
        let left = Rule { allowed: all - leftmost, rotation: u64::BITS - 4 };
        let right = Rule { allowed: (all - leftmost) >> 4, rotation: 4 };
        match notation {
            Notation::Blank => Some(Self { size, rules: [up, down, left, right] }),
            Notation::Tile => Some(Self { size, rules: [down, up, right, left] }),
            _ => None,
        }
    }

    /// The moves that could be made, and the board after them. Gives `None` for any other kind of text.
    pub(super) fn replay(&self, start: &Board, word: &[u8]) -> Option<(usize, Board)> {
        let (played, cells) = self.play(start.packed(), word);
        let is_plain = word[played..].iter().all(|&byte| direction_of(byte).is_some());
        let end = || Board::from_fn(self.size, |cell| (cells >> (4 * cell)) as u8 & 15);
        is_plain.then(|| (played, end()))
    }

    /// Whether the word is legal moves from one valid board to another.
    #[cfg(feature = "std")]
    #[inline]
    pub fn solves(&self, [start, goal]: [Tiles; 2], word: &[u8]) -> bool {
        self.play(start, word) == (word.len(), nibbles(goal))
    }

    #[inline]
    fn play(&self, start: Tiles, word: &[u8]) -> (usize, u64) {
        const ONES: u64 = u64::MAX / 15;
        let mut cells = nibbles(start);
        // Only a cell of 0 borrows, and the first such is the blank.
        let mut blank =
            15_u64 << ((cells.wrapping_sub(ONES) & !cells & ONES << 3).trailing_zeros() - 3);
        for (played, &byte) in word.iter().enumerate() {
            let rule = direction_of(byte).map(|step| &self.rules[step as usize]);
            let Some(rule) = rule.filter(|rule| blank & rule.allowed != 0) else {
                return (played, cells);
            };
            blank = blank.rotate_left(rule.rotation);
            let tile = cells & blank;
            cells ^= tile ^ tile.rotate_right(rule.rotation);
        }
        (word.len(), cells)
    }
}

#[inline]
fn nibbles(Tiles(bytes): Tiles) -> u64 {
    let halve = |bytes: u64| {
        let pairs = (bytes | bytes >> 4) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs | pairs >> 8) & 0x0000_FFFF_0000_FFFF;
        (fours | fours >> 16) & 0xFFFF_FFFF
    };
    halve(bytes as u64) | halve((bytes >> 64) as u64) << 32
}
