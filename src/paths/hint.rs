//! Every optimal next move.

use core::fmt;

use super::{SolveError, Walk};
use crate::{
    board::{Board, Move, Order, padded},
    format::TableError,
    spelling::Notation,
    table::{Entries, Table},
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
    pub(super) fn new(start: Board, order: Order, is_optimal: [bool; 4]) -> Self {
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
        fmt::from_fn(move |f| {
            padded(f, |out| notation.write_choices(&self.start, self.moves(), out))
        })
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Notation::Blank).fmt(f)
    }
}

impl Table<'_> {
    /// Every move that begins a shortest solution, or `None` if the goal is unreachable.
    ///
    /// ```
    /// use tilebase::{Move, Order, Table};
    ///
    /// let hint = Table::builtin().hint(&"123456708".parse()?, &"123456780".parse()?, Order::default())?;
    /// assert_eq!(hint.expect("solvable").moves(), [Move::Right]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes do not match, or the table contradicts itself.
    pub fn hint(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<Hint>, SolveError> {
        self.route(start, goal)?.map(|route| Ok(route.hint(order)?.1)).transpose()
    }
}

impl<E: Entries + ?Sized> Walk<'_, E> {
    #[inline]
    pub fn hint(&self, order: Order) -> Result<Hint, TableError> {
        let closer = self.closer(self.position, self.distance, order)?;
        Ok(Hint::new(self.start, order, closer.map(|next| next.is_some())))
    }
}
