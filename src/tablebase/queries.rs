//! Questions about one pair, or one goal.

use super::{Error, Tablebase, shelf::Opened};
use crate::{
    Board, Hint, Order, Population, Selection, Size, SizeMismatch, Solution, Table, TableError,
    paths::Route, table::LazyTable,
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
        self.route(start, goal, |route| Ok(route.hint(order)?.1))
    }

    /// The first shortest solution under `order`, or `None` if the goal is unreachable.
    pub fn solve(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<Solution>, Error> {
        self.route(start, goal, |route| route.solution(order))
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
        let solutions = self.route(start, goal, |route| route.solutions(order))?;
        Ok(solutions.into_iter().flatten().map(|found| found.map_err(|error| opened.blame(error))))
    }

    /// The number of shortest solutions: 1 if the start is the goal, and 0 if the goal is unreachable.
    pub fn count_solutions(&self, start: &Board, goal: &Board) -> Result<u128, Error> {
        Ok(self.route(start, goal, |route| route.count())?.unwrap_or(0))
    }

    /// How many boards lie at each distance from `goal`, from 0 to the farthest. Not for 4x4.
    pub fn histogram(&self, goal: &Board) -> Result<Vec<usize>, Error> {
        Ok(self.tabled(goal.size())?.histogram(goal)?)
    }

    /// The boards that `selection` picks for `goal`, to count, list or draw from. Not for 4x4.
    pub fn population(&self, goal: &Board, selection: Selection) -> Result<Population<'_>, Error> {
        Ok(self.tabled(goal.size())?.population(goal, selection)?)
    }

    /// The table of a size whose every distance is stored.
    fn tabled(&self, size: Size) -> Result<&Table<'static>, Error> {
        if size.is_searched() {
            return Err(Error::Infeasible { limit: "4x4 has too many boards to count them all" });
        }
        self.shelf.get(size)?.whole()
    }

    #[inline]
    pub(super) fn serving(&self, start: &Board, goal: &Board) -> Result<&Opened, Error> {
        SizeMismatch::check(goal.size(), start.size())?;
        self.shelf.get(goal.size())
    }

    /// What `ask` makes of the way from `start` to `goal`, or `None` if there is none.
    #[inline]
    pub(super) fn route<'t, T>(
        &'t self,
        start: &Board,
        goal: &Board,
        ask: impl FnOnce(Route<'t, LazyTable>) -> Result<T, TableError>,
    ) -> Result<Option<T>, Error> {
        let opened = self.serving(start, goal)?;
        Route::begin(&opened.table, start, goal)
            .and_then(|route| route.map(ask).transpose())
            .map_err(|error| opened.blame(error))
    }
}
