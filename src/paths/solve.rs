//! Shortest solutions: the first, or all of them in order.

use core::{fmt, iter};

use super::{SolveError, Walk, walk::MAX_DISTANCE};
use crate::{
    board::{Board, Move, Order, padded},
    format::TableError,
    spelling::Notation,
    table::{Entries, Table},
};

/// A shortest way from a start to a goal. It displays in the blank's letters.
#[derive(Clone, PartialEq, Eq)]
pub struct Solution {
    start: Board,
    moves: [Move; MAX_DISTANCE],
    len: usize,
}

impl Solution {
    #[cfg(feature = "std")]
    pub(super) fn new(start: Board, moves: impl ExactSizeIterator<Item = Move>) -> Self {
        let mut solution = Self { start, moves: [Move::Up; MAX_DISTANCE], len: moves.len() };
        solution.moves.iter_mut().zip(moves).for_each(|(slot, step)| *slot = step);
        solution
    }

    /// From `len` moves of two bits each, the first one lowest, and then zeros.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn unpack(start: Board, packed: u64, len: u8) -> Self {
        const FOUR_MOVES: [[Move; 4]; 256] = {
            let mut table = [Move::ALL; 256];
            let mut slot = 0;
            while slot < 4 * 256 {
                table[slot / 4][slot % 4] = Move::ALL[(slot / 4) >> (2 * (slot % 4)) & 3];
                slot += 1;
            }
            table
        };
        let mut moves = [Move::Up; MAX_DISTANCE];
        for (four, byte) in moves.as_chunks_mut().0.iter_mut().zip(packed.to_le_bytes()) {
            *four = FOUR_MOVES[usize::from(byte)];
        }
        Self { start, moves, len: len.into() }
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
        fmt::from_fn(move |f| padded(f, |out| notation.write_path(&self.start, self.moves(), out)))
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

impl Table<'_> {
    /// The first shortest solution under `order`, or `None` if the goal is unreachable.
    ///
    /// ```
    /// use tilebase::Table;
    ///
    /// let solution = Table::builtin().solve(&"564178023".parse()?, &"756804123".parse()?, "dlru".parse()?)?;
    /// assert_eq!(solution.expect("solvable").to_string(), "urrulldr");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes do not match, or the table contradicts itself.
    pub fn solve(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<Solution>, SolveError> {
        Ok(self.route(start, goal)?.map(|route| route.solution(order)).transpose()?)
    }

    /// Every shortest solution, sorted by `order` and made one at a time. There are none if the goal
    /// is unreachable. On 4x4, this call finds them all.
    ///
    /// ```
    /// use tilebase::{Order, Table};
    ///
    /// let table = Table::builtin();
    /// assert_eq!(table.solutions(&"856723410".parse()?, &"012345678".parse()?, Order::default())?.count(), 64);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes do not match, or the table contradicts itself. A contradiction that is met on the
    /// way is the iterator's last item.
    pub fn solutions<'t>(
        &'t self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<impl Iterator<Item = Result<Solution, SolveError>> + use<'t>, SolveError> {
        let solutions = self.route(start, goal)?.map(|route| route.solutions(order)).transpose()?;
        Ok(solutions.into_iter().flatten().map(|solution| Ok(solution?)))
    }
}

impl<E: Entries + ?Sized> Walk<'_, E> {
    #[inline]
    pub fn solution(&self, order: Order) -> Result<Solution, TableError> {
        let mut solution = self.unwritten();
        self.descend(self.position, order, &mut solution.moves[..solution.len])?;
        Ok(solution)
    }

    /// A depth-first walk over every optimal move.
    pub fn solutions(self, order: Order) -> impl Iterator<Item = Result<Solution, TableError>> {
        let mut solution = self.unwritten();
        // For each move of the solution, the optimal choices that have not been tried yet.
        let mut untried = [[None; 4]; MAX_DISTANCE];
        let mut made = 0;
        let mut arrived = Some(self.position);
        iter::from_fn(move || {
            loop {
                if let Some(position) = arrived.take() {
                    if made == solution.len {
                        return Some(Ok(solution.clone()));
                    }
                    match self.closer(position, self.distance - made as u8, order) {
                        Ok(choices) => {
                            untried[made] = choices;
                            made += 1;
                        }
                        Err(error) => {
                            made = 0;
                            return Some(Err(error));
                        }
                    }
                }
                let last = made.checked_sub(1)?;
                match untried[last].iter_mut().zip(order.0).find(|(choice, _)| choice.is_some()) {
                    Some((choice, step)) => {
                        arrived = choice.take();
                        solution.moves[last] = step;
                    }
                    None => made = last,
                }
            }
        })
    }

    fn unwritten(&self) -> Solution {
        Solution { start: self.start, moves: [Move::Up; MAX_DISTANCE], len: self.distance.into() }
    }
}
