//! A shortest solution.

use core::{fmt, iter};

#[cfg(feature = "std")]
use super::{Alphabet, PackedMoves};
use crate::{
    board::{Board, Move},
    spelling::Notation,
};

/// The longest distance of any small board, which 2x6 and 4x4 have.
pub(crate) const MAX_DISTANCE: usize = 80;

/// A shortest way from a start to a goal. It displays in the blank's letters.
#[derive(Clone, Eq)]
pub struct Solution {
    start: Board,
    moves: [Move; MAX_DISTANCE],
    len: usize,
}

impl Solution {
    #[cfg(feature = "std")]
    pub(crate) fn new(start: Board, moves: &[Move]) -> Self {
        let mut solution = Self::unwritten(start, moves.len());
        solution.moves_mut().copy_from_slice(moves);
        solution
    }

    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn unpack(start: Board, packed: PackedMoves) -> Option<Self> {
        static MOVES: Alphabet<Move> = Alphabet::new(Move::ALL);
        let mut solution = Self::unwritten(start, packed.len()?);
        packed.unpack(&MOVES, solution.moves.first_chunk_mut()?);
        Some(solution)
    }

    /// One of `len` moves, which are yet to be written.
    #[inline]
    pub(crate) fn unwritten(start: Board, len: usize) -> Self {
        Self { start, moves: [Move::Up; MAX_DISTANCE], len }
    }

    #[inline]
    pub(crate) fn moves_mut(&mut self) -> &mut [Move] {
        &mut self.moves[..self.len]
    }

    /// The moves. There are none if the start is the goal.
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.len]
    }

    /// The start, and then the board after each move.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let mut moves = self.moves().iter();
        iter::successors(Some(self.start), move |board| board.slide(*moves.next()?))
    }

    /// The moves as text in a notation.
    pub fn display(&self, notation: Notation) -> impl fmt::Display {
        notation.display_path(&self.start, self.moves())
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.moves() == other.moves()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Notation::Blank).fmt(f)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({:#}: {self})", self.start)
    }
}
