//! Every optimal next move.

use core::fmt;

use crate::{
    board::{Board, Move, Order},
    spelling::Notation,
};

/// The moves that begin a shortest solution. It displays in the blank's letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    start: Board,
    moves: [Move; 4],
    len: usize,
}

impl Hint {
    /// From whether each move of `order` is optimal.
    #[inline]
    pub(crate) fn new(start: Board, order: Order, is_optimal: [bool; 4]) -> Self {
        // The moves gather in a word, two bits each, since bytes would stall the read of the result.
        let mut packed = 0;
        let mut len = 0;
        for (step, is_optimal) in order.0.into_iter().zip(is_optimal) {
            packed |= (step as usize * usize::from(is_optimal)) << (2 * len);
            len += usize::from(is_optimal);
        }
        Self { start, moves: [0, 2, 4, 6].map(|shift| Move::ALL[packed >> shift & 3]), len }
    }

    /// The moves, in the order asked for. There are none if the start is the goal.
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.len]
    }

    /// The moves as text in a notation.
    pub fn display(&self, notation: Notation) -> impl fmt::Display {
        notation.display_choices(&self.start, self.moves())
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Notation::Blank).fmt(f)
    }
}
