//! Walking downhill in the table. Every step is checked, so no table can lead a walk astray.

use core::iter;
#[cfg(feature = "std")]
use std::collections::HashMap;

use super::Entries;
use crate::{
    board::{Board, Move, Order, Size},
    format::{TableError, wrong_distance},
    index::{Frame, Position, section_start},
    paths::{Hint, MAX_DISTANCE, Solution},
};

/// A start that can reach its goal, and the means to step towards it.
pub(crate) struct Walk<'e, E: ?Sized> {
    entries: &'e E,
    frame: &'static Frame,
    stored: Size,
    section_start: usize,
    start: Board,
    position: Position,
    pub distance: u8,
}

impl<E: ?Sized> Clone for Walk<'_, E> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'e, E: Entries + ?Sized> Walk<'e, E> {
    /// Gives `None` if the goal is unreachable. Both boards must be of a size that `entries` serves.
    #[inline]
    pub fn begin(entries: &'e E, start: &Board, goal: &Board) -> Result<Option<Self>, TableError> {
        let (position, reachable) = Position::of(start, goal);
        if !reachable {
            return Ok(None);
        }
        let (frame, stored, section_start) =
            (Frame::of(goal), goal.size().stored(), section_start(goal));
        let distance = entries.entry(section_start + position.index(stored))?;
        let walk =
            Self { entries, frame, stored, section_start, start: *start, position, distance };
        if usize::from(distance) > MAX_DISTANCE {
            return Err(walk.blame(position));
        }
        walk.check_zero(position, distance)?;
        Ok(Some(walk))
    }

    #[inline]
    pub fn hint(&self, order: Order) -> Result<Hint, TableError> {
        let closer = self.closer(self.position, self.distance, order)?;
        Ok(Hint::new(self.start, order, closer.map(|next| next.is_some())))
    }

    #[inline]
    pub fn solution(&self, order: Order) -> Result<Solution, TableError> {
        let mut solution = Solution::unwritten(self.start, self.distance.into());
        self.descend(self.position, order, solution.moves_mut())?;
        Ok(solution)
    }

    /// A depth-first walk over every optimal move.
    pub fn solutions(self, order: Order) -> impl Iterator<Item = Result<Solution, TableError>> {
        let mut solution = Solution::unwritten(self.start, self.distance.into());
        // For each move of the solution, the optimal choices that have not been tried yet.
        let mut untried = [[None; 4]; MAX_DISTANCE];
        let mut made = 0;
        let mut arrived = Some(self.position);
        iter::from_fn(move || {
            loop {
                if let Some(position) = arrived.take() {
                    if made == solution.moves().len() {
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
                        solution.moves_mut()[last] = step;
                    }
                    None => made = last,
                }
            }
        })
    }

    /// Counts the shortest solutions without listing them.
    ///
    /// No sum can overflow: there are 4 first moves and at most 3 after each, and `4 * 3^79 < 2^128`.
    #[cfg(feature = "std")]
    pub fn count(&self) -> Result<u128, TableError> {
        let mut ways_to = HashMap::from([(self.position, 1)]);
        for distance in (1..=self.distance).rev() {
            let mut closer = HashMap::new();
            for (position, ways) in ways_to {
                for next in self.closer(position, distance, Order::default())?.into_iter().flatten()
                {
                    *closer.entry(next).or_default() += ways;
                }
            }
            ways_to = closer;
        }
        Ok(ways_to.into_values().sum())
    }

    /// For each move in `order`, where it leads if that is closer. `from` lies at `distance`.
    fn closer(
        &self,
        from: Position,
        distance: u8,
        order: Order,
    ) -> Result<[Option<Position>; 4], TableError> {
        let mut closer = [None; 4];
        if distance == 0 {
            return Ok(closer);
        }
        let around = self.stored.specialise(
            #[inline(always)]
            |stored| self.around(stored, from),
        )?;
        if around.iter().map(|&(entry, _)| entry).min() != Some(distance - 1) {
            return Err(self.blame(from));
        }
        for (closer, step) in closer.iter_mut().zip(order.0) {
            let (entry, next) = around[self.frame.moves[step as usize] as usize];
            self.check_zero(next, entry)?;
            *closer = (entry < distance).then_some(next);
        }
        Ok(closer)
    }

    /// Fills `moves` with the first optimal moves in `order`, from a position that far from the goal.
    ///
    /// Which move is next is as good as random, so this looks at all four and picks without a branch.
    fn descend(
        &self,
        mut position: Position,
        order: Order,
        moves: &mut [Move],
    ) -> Result<(), TableError> {
        let mut places = [0; 4];
        for (place, step) in (0..).zip(order.0) {
            places[self.frame.moves[step as usize] as usize] = place;
        }
        self.stored.specialise(
            #[inline(always)]
            |stored| {
                for (left, step) in (0..moves.len()).rev().zip(moves) {
                    let around = self.around(stored, position)?;
                    let keyed =
                        |way: usize| (usize::from(around[way].0) * 4 + places[way], around[way].1);
                    let lesser = |a: (usize, Position), b: (usize, Position)| {
                        (a.0.min(b.0), Position::select(a.0 < b.0, a.1, b.1))
                    };
                    let (key, next) =
                        lesser(lesser(keyed(0), keyed(1)), lesser(keyed(2), keyed(3)));
                    if key / 4 != left {
                        return Err(self.blame(position));
                    }
                    *step = order.0[key % 4];
                    position = next;
                }
                self.check_zero(position, 0)
            },
        )
    }

    /// The entry and the position after each stored move.
    #[inline(always)]
    fn around(&self, stored: Size, from: Position) -> Result<[(u8, Position); 4], TableError> {
        // An array's `map` is not always inlined, which would take the positions out of registers.
        let [up, down, left, right] = from.neighbours(stored);
        let mut around = [(0, up), (0, down), (0, left), (0, right)];
        for (entry, next) in &mut around {
            *entry = self.entries.entry(self.section_start + next.index(stored))?;
        }
        Ok(around)
    }

    #[inline(always)]
    fn check_zero(&self, position: Position, distance: u8) -> Result<(), TableError> {
        if (distance == 0) == position.is_goal(self.frame.home.into()) {
            Ok(())
        } else {
            Err(self.blame(position))
        }
    }

    fn blame(&self, position: Position) -> TableError {
        wrong_distance(self.section_start + position.index(self.stored))
    }
}
