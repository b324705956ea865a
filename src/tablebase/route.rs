//! Any question about one pair of any size, by whichever strategy its shape has.

use std::{
    cell::{Cell, OnceCell},
    ops::{ControlFlow, RangeInclusive},
};

use super::{Batch, Strategy, Tablebase, cache::Opened};
use crate::{
    AnyBoard, Board, Bounds, Cells, Error, Move, Order, TableError,
    search::{Budget, SearchError, Solver},
    storage::{TableFile, Walk},
    workers::thread_count,
};

/// A start that can reach its goal, from [`Tablebase::route`].
///
/// Unless the boards are looked up, each call is a search under the limit on nodes. All but
/// [`bounds`](Self::bounds) and [`first`](Self::first) are exact, or fail with [`Error::Unproved`].
///
/// ```
/// use tilebase::{AnyBoard, Cells, Move, Order, Shape, Tablebase};
///
/// let (tablebase, goal) = (Tablebase::new(), AnyBoard::solved(Shape::new(3, 7)?));
/// let start = AnyBoard::from_tiles(goal.shape(), &[(1..=12).collect(), vec![0, 13, 15, 16, 17, 18, 19, 20, 14]].concat())?;
/// let route = tablebase.route(&start, &goal)?.expect("solvable");
/// assert_eq!((route.hint(Order::default())?, route.distance()?), (vec![Move::Right], 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Route<'t> {
    tablebase: &'t Tablebase,
    way: Way<'t>,
    /// Once any call has proved it.
    distance: Cell<Option<u32>>,
    nodes: Cell<u64>,
}

enum Way<'t> {
    Walk(&'t Opened, Walk<'t, TableFile>),
    Search(Pair<'t>),
}

struct Pair<'t> {
    patterns: Option<&'t Opened>,
    start: AnyBoard,
    goal: AnyBoard,
}

impl<'t> Route<'t> {
    /// The boards must have one shape.
    pub(super) fn new(
        tablebase: &'t Tablebase,
        start: AnyBoard,
        goal: AnyBoard,
    ) -> Result<Option<Self>, Error> {
        let table = tablebase.cache.get(goal.shape())?;
        let way = match (table, Board::of(&start).zip(Board::of(&goal))) {
            (Some(opened), Some((start, goal))) if Strategy::of(table) == Strategy::Lookup => {
                let walk = Walk::begin(&opened.file, &start, &goal)
                    .map_err(|error| opened.blame(error))?;
                walk.map(|walk| Way::Walk(opened, walk))
            }
            _ => {
                start.can_reach(&goal).then_some(Way::Search(Pair { patterns: table, start, goal }))
            }
        };
        Ok(way.map(|way| Self { tablebase, way, distance: None.into(), nodes: 0.into() }))
    }

    /// What can be proved of the distance, and the shortest solution found.
    pub fn bounds(&self) -> Result<Bounds, Error> {
        self.bounds_under(None)
    }

    /// Like [`Route::bounds`], but a shortest solution is the first under `order`, if finding that one
    /// fits the limit too.
    pub fn first(&self, order: Order) -> Result<Bounds, Error> {
        self.bounds_under(Some(order))
    }

    /// The fewest moves. After another call has proved it, this takes no search.
    pub fn distance(&self) -> Result<u32, Error> {
        match (&self.way, self.distance.get()) {
            (_, Some(distance)) => Ok(distance),
            (Way::Walk(opened, walk), _) => {
                self.tablebase.vouch(opened, opened.sound_distance(walk)).map(u32::from)
            }
            (Way::Search(_), _) => proved(self.bounds()?).map(|bounds| bounds.upper),
        }
    }

    /// A shortest solution: that of [`Route::first`].
    pub fn solve(&self, order: Order) -> Result<Vec<Move>, Error> {
        proved(self.first(order)?).map(|bounds| bounds.solution)
    }

    /// Every move that begins a shortest solution, in `order`.
    pub fn hint(&self, order: Order) -> Result<Vec<Move>, Error> {
        match &self.way {
            Way::Walk(opened, walk) => {
                Ok(self.tablebase.vouch(opened, walk.hint(order))?.moves().into())
            }
            Way::Search(pair) => self
                .search(pair, |solver, budget| solver.hint(order, budget))
                .map(|found| self.noted(found)),
        }
    }

    /// The number of shortest solutions.
    pub fn count(&self) -> Result<u128, Error> {
        match &self.way {
            Way::Walk(opened, walk) => self.tablebase.vouch(opened, walk.count()),
            Way::Search(pair) => self
                .search(pair, |solver, budget| solver.count(budget))
                .map(|found| self.noted(found)),
        }
    }

    /// Every shortest solution, sorted by `order`. A search finds them all at once. A table gives them
    /// one at a time, and damage that is met on the way is the last item.
    pub fn solutions(
        &self,
        order: Order,
    ) -> Result<impl Iterator<Item = Result<Vec<Move>, Error>> + use<'t>, Error> {
        let (walked, searched) = match self.way {
            Way::Walk(opened, ref walk) => {
                let tablebase = self.tablebase;
                let vouch = move |found| {
                    tablebase
                        .vouch(opened, found)
                        .map(|found: crate::Solution| found.moves().into())
                };
                (Some(walk.clone().solutions(order).map(vouch)), Vec::new())
            }
            Way::Search(ref pair) => {
                (None, self.noted(self.search(pair, |solver, budget| solver.all(order, budget))?))
            }
        };
        Ok(walked.into_iter().flatten().chain(searched.into_iter().map(Ok)))
    }

    /// The boards that the calls so far have generated, those that met the limit included.
    pub fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    /// Searches no deeper than the range goes.
    pub(super) fn is_within(&self, distances: &RangeInclusive<u32>) -> Result<bool, Error> {
        match &self.way {
            Way::Walk(..) => Ok(distances.contains(&self.distance()?)),
            Way::Search(pair) => {
                self.search(pair, |solver, budget| solver.is_within(distances, budget))
            }
        }
    }

    fn bounds_under(&self, order: Option<Order>) -> Result<Bounds, Error> {
        match &self.way {
            Way::Walk(opened, walk) => {
                let solution =
                    self.tablebase.vouch(opened, walk.solution(order.unwrap_or_default()))?;
                Ok(Bounds::shortest(solution.moves().into()))
            }
            Way::Search(pair) => self
                .search(pair, |solver, budget| solver.bounds(order, budget))
                .inspect(|bounds| self.note(bounds)),
        }
    }

    /// Runs one search, with the limit, the threads and the watcher of the `Tablebase`.
    fn search<T>(
        &self,
        pair: &Pair,
        ask: impl FnOnce(&Solver, &Budget) -> Result<T, SearchError>,
    ) -> Result<T, Error> {
        let Self { tablebase, .. } = *self;
        let cores = OnceCell::new();
        let threads = || match &tablebase.batch {
            Some(Batch::Slow(rows)) => rows.threads_for_each(),
            _ => *cores.get_or_init(|| thread_count(tablebase.threads)),
        };
        let check_unchanged = || pair.patterns.map_or(Ok(()), Opened::check_unchanged);
        let watch = |bound| {
            // Entries that have been overwritten could lead a search on for ever.
            check_unchanged()
                .map_or(ControlFlow::Break(()), |()| tablebase.report(0, 1, Some(bound)))
        };
        let budget = Budget { max_nodes: tablebase.max_nodes, threads: &threads, watch: &watch };
        let blame =
            |error: TableError| pair.patterns.expect("only a table can be at fault").blame(error);
        let patterns =
            pair.patterns.map(|opened| opened.file.patterns()).transpose().map_err(blame)?;
        let found = ask(&Solver::new(patterns, &pair.start, &pair.goal), &budget);
        check_unchanged()?;
        found.map_err(|error| match error {
            SearchError::Unproved(bounds) => {
                self.note(&bounds);
                unproved(&bounds)
            }
            SearchError::Stopped => Error::Interrupted,
            SearchError::Table(error) => blame(error),
        })
    }

    fn note(&self, bounds: &Bounds) {
        self.distance.set(self.distance.get().or(bounds.exact()));
        self.nodes.set(self.nodes.get() + bounds.nodes);
    }

    fn noted<T>(&self, (bounds, answer): (Bounds, T)) -> T {
        self.note(&bounds);
        answer
    }
}

fn proved(bounds: Bounds) -> Result<Bounds, Error> {
    if bounds.exact().is_some() { Ok(bounds) } else { Err(unproved(&bounds)) }
}

fn unproved(bounds: &Bounds) -> Error {
    Error::Unproved { lower: bounds.lower, upper: bounds.upper }
}
