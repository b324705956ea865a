//! Counts shortest solutions without listing them.

use std::collections::HashMap;

use super::{SolveError, Walk};
use crate::{
    board::{Board, Order},
    format::TableError,
    table::{Entries, Table},
};

impl Table<'_> {
    /// The number of shortest solutions: 1 if the start is the goal, and 0 if the goal is unreachable.
    ///
    /// ```
    /// let table = tilebase::Table::builtin();
    /// assert_eq!(table.count_solutions(&"876041253".parse()?, &"012345678".parse()?)?, 40);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes do not match, or the table contradicts itself.
    pub fn count_solutions(&self, start: &Board, goal: &Board) -> Result<u128, SolveError> {
        Ok(self.route(start, goal)?.map_or(Ok(0), |route| route.count())?)
    }
}

impl<E: Entries + ?Sized> Walk<'_, E> {
    /// No sum can overflow: there are 4 first moves and at most 3 after each, and `4 * 3^79 < 2^128`.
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
}
