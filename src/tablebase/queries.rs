//! Questions about one pair, or one goal.

use super::{Error, Tablebase, shelf::Opened};
use crate::{
    Board, Hint, Order, Population, Selection, SizeMismatch, Solution, TableError, paths::Walk,
    table::LazyTable,
};

impl Tablebase {
    /// The fewest moves from `start` to `goal`, or `None` if no moves lead there.
    #[inline]
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>, Error> {
        let opened = self.serving(start, goal)?;
        opened.table.distance(start, goal).map_err(|error| opened.blame(error))
    }

    /// Every move that begins a shortest solution, or `None` if the goal is unreachable.
    ///
    /// ```
    /// use tilebase::{Move, Order, Tablebase};
    ///
    /// let hint = Tablebase::new().hint(&"123456708".parse()?, &"123456780".parse()?, Order::default())?;
    /// assert_eq!(hint.expect("solvable").moves(), [Move::Right]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, start: &Board, goal: &Board, order: Order) -> Result<Option<Hint>, Error> {
        self.walk(start, goal, |walk| walk.hint(order))
    }

    /// The first shortest solution under `order`, or `None` if the goal is unreachable.
    pub fn solve(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<Solution>, Error> {
        self.walk(start, goal, |walk| walk.solution(order))
    }

    /// Every shortest solution, sorted by `order` and made one at a time. There are none if the goal
    /// is unreachable. Damage that is met on the way is the iterator's last item.
    ///
    /// ```
    /// use tilebase::{Order, Tablebase};
    ///
    /// let tablebase = Tablebase::new();
    /// assert_eq!(tablebase.solutions(&"856723410".parse()?, &"012345678".parse()?, Order::default())?.count(), 64);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions<'t>(
        &'t self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<impl Iterator<Item = Result<Solution, Error>> + use<'t>, Error> {
        let opened = self.serving(start, goal)?;
        let solutions = self.walk(start, goal, |walk| Ok(walk.solutions(order)))?;
        Ok(solutions.into_iter().flatten().map(|found| found.map_err(|error| opened.blame(error))))
    }

    /// The number of shortest solutions: 1 if the start is the goal, and 0 if the goal is unreachable.
    pub fn count_solutions(&self, start: &Board, goal: &Board) -> Result<u128, Error> {
        Ok(self.walk(start, goal, |walk| walk.count())?.unwrap_or(0))
    }

    /// How many boards lie at each distance from `goal`, from 0 to the farthest.
    pub fn histogram(&self, goal: &Board) -> Result<Vec<usize>, Error> {
        Ok(self.shelf.get(goal.size())?.whole()?.histogram(goal)?)
    }

    /// The boards that `selection` picks for `goal`, to count, list or draw from.
    pub fn population(&self, goal: &Board, selection: Selection) -> Result<Population<'_>, Error> {
        Ok(self.shelf.get(goal.size())?.whole()?.population(goal, selection)?)
    }

    #[inline]
    pub(super) fn serving(&self, start: &Board, goal: &Board) -> Result<&Opened, Error> {
        SizeMismatch::check(goal.size(), start.size())?;
        self.shelf.get(goal.size())
    }

    /// What `ask` makes of the way from `start` to `goal`, or `None` if there is none.
    #[inline]
    pub(super) fn walk<'t, T>(
        &'t self,
        start: &Board,
        goal: &Board,
        ask: impl FnOnce(Walk<'t, LazyTable>) -> Result<T, TableError>,
    ) -> Result<Option<T>, Error> {
        let opened = self.serving(start, goal)?;
        Walk::begin(&opened.table, start, goal)
            .and_then(|walk| walk.map(ask).transpose())
            .map_err(|error| opened.blame(error))
    }
}
