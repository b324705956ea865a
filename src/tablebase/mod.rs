//! The front door: one type that finds the table for any pair, and answers from it or searches.
//!
//! This file has its settings and the questions about one pair. Beside it, `route` has the searches,
//! `batches` the questions about many pairs, and `files` the making and proving of tables.

mod cache;
mod solution_cache;

mod batches;
mod check;
mod files;
mod route;
mod sample;
mod slow_rows;

use std::{fmt, num::NonZero, ops::ControlFlow, path::PathBuf, sync::Arc};

#[cfg(feature = "cli")]
pub(crate) use cache::is_there;
pub use check::{Detail, Rubric};
pub use files::TableInfo;
pub use route::Route;

use self::{
    cache::{Cache, Opened},
    slow_rows::SlowRows,
};
use crate::{
    AnyBoard, Board, Bounds, Cells, Error, Hint, Order, Shape, SizeMismatch, Solution, TableError,
    format::Kind,
    index::{section_len, section_start},
    storage::{Entries, TableFile, Walk},
};

/// Answers any question about any pair of boards. It finds the table for their size, opens it on
/// first use, and keeps it.
///
/// ```
/// use tilebase::{Board, Tablebase};
///
/// let tablebase = Tablebase::new();
/// let start: Board = "4 1 2/5 0 3".parse()?;
/// assert_eq!(tablebase.distance(&start, &Board::solved(start.size()))?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The 3x3 table is built in. Any other comes from `SIZE.tbl` in the tables folder, or else, up to 10
/// cells, is generated in memory. Each block of a file is checked when it is first read.
/// Without a table, a size is searched: see [`Strategy`].
///
/// Threads can share a `Tablebase`. A clone is cheap, and shares the open tables.
///
/// # Batch calls
///
/// [`distances`](Self::distances) and the other calls that take [`Pairs`](crate::Pairs) are many times
/// as fast as a loop. They append an answer for each pair to a vector. After an error, the vector
/// has gained the answers up to the pair at fault.
///
/// # Errors
///
/// Any call can fail over a damaged table, or because its boards differ in size. A call that promises
/// an exact answer fails with [`Error::Unproved`] if its search meets the limit on nodes.
#[derive(Clone)]
pub struct Tablebase {
    cache: Cache,
    /// `None` for one on each core.
    threads: Option<usize>,
    /// `None` for the default of each shape.
    max_nodes: Option<u64>,
    watch: Option<Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>>,
    /// Set in the copy that answers the rows of a batch call.
    batch: Option<Batch>,
}

#[derive(Clone)]
enum Batch {
    /// The batch call sees to it that the file is unchanged, once for many rows.
    Quick,
    Slow(Arc<SlowRows>),
}

/// How the boards of one shape are answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// From a table of every distance, in constant time.
    Lookup,
    /// By a search that pattern tables guide.
    Patterns,
    /// By a search without a table, since the shape has none or it has not been generated.
    NoTable,
}

impl Strategy {
    /// Whether one answer may take long, or meet the limit on nodes.
    pub fn is_slow(self) -> bool {
        self != Self::Lookup
    }

    #[inline]
    fn of(table: Option<&Opened>) -> Self {
        match table.map(|opened| opened.file.layout.kind) {
            Some(Kind::Distances(_)) => Self::Lookup,
            Some(Kind::Patterns(_)) => Self::Patterns,
            None => Self::NoTable,
        }
    }
}

/// How far a long call has come, in units of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done.
    pub done: u64,
    /// All the work.
    pub total: u64,
    /// While a hard search runs, the length of solution that it is trying.
    pub bound: Option<u32>,
}

impl Tablebase {
    /// Opens nothing yet. With the `tables-folder` feature, it finds what `tilebase generate` has
    /// written: in `$TILEBASE_DIR`, or else in `tilebase` within the user's data folder.
    pub fn new() -> Self {
        Self { cache: Cache::new(None), threads: None, max_nodes: None, watch: None, batch: None }
    }

    /// Like [`Tablebase::new`], with a tables folder of your choice.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { cache: Cache::new(Some(folder.into())), ..Self::new() }
    }

    /// Maps table files from now on, instead of reading them into memory. The first answer from a
    /// large table then comes at once, and processes share its pages.
    ///
    /// ```
    /// // SAFETY: only `tilebase generate` writes to the tables folder.
    /// let tablebase = unsafe { tilebase::Tablebase::new().mapped() };
    /// ```
    ///
    /// # Safety
    ///
    /// Nothing should write to a table file while this value, or any clone that shares its tables,
    /// lives: Rust assumes that the bytes of a slice stay as they are. Deleting one is safe, and so is
    /// renaming another file over it, which is what generating does.
    ///
    /// As a guard against accidents, every call looks at the file's times before it answers, and fails
    /// with [`TableError::Changed`] after a write. On Unix, that takes a handler for SIGBUS too, which
    /// passes on any fault outside these maps.
    #[cfg(feature = "mmap")]
    #[allow(unsafe_code)]
    #[must_use]
    pub unsafe fn mapped(mut self) -> Self {
        // SAFETY: the caller promises that the files do not change.
        self.cache.open_file = |path| unsafe { TableFile::map(path) };
        self
    }

    /// Limits the threads of one call. With the `parallel` feature, a long call otherwise uses every
    /// core, on threads that end with it. No answer depends on their number.
    #[must_use]
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: Some(threads.get()), ..self }
    }

    /// Limits the boards that the search for one pair generates; `u64::MAX` is no limit. The default is
    /// ten million, but none up to 12 cells, nor on 4x4 with its table.
    #[must_use]
    pub fn with_max_nodes(self, max_nodes: u64) -> Self {
        Self { max_nodes: Some(max_nodes), ..self }
    }

    /// Tells `watch` how far a long call has come, now and then and on the calling thread. If it
    /// breaks off, the call ends with [`Error::Interrupted`].
    #[must_use]
    pub fn with_progress(
        self,
        watch: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { watch: Some(Arc::new(watch)), ..self }
    }

    /// How boards of this shape are answered. It finds and opens their table, if there is one.
    pub fn strategy(&self, shape: impl Into<Shape>) -> Result<Strategy, Error> {
        self.cache.get(shape.into()).map(Strategy::of)
    }

    /// The fewest moves from `start` to `goal`, or `None` if no moves lead there.
    #[inline]
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>, Error> {
        match self.distance_table(start, goal)? {
            Some(opened) => self.vouch(opened, opened.file.distance(start, goal)),
            None => self.searched(start, goal, |route| Ok(route.distance()? as u8)),
        }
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
        match self.distance_table(start, goal)? {
            Some(opened) => self.walked(opened, start, goal, |walk| walk.hint(order)),
            None => self.searched(start, goal, |route| {
                let moves = route.hint(order)?;
                Ok(Hint::new(*start, order, order.0.map(|step| moves.contains(&step))))
            }),
        }
    }

    /// The first shortest solution under `order`, or `None` if the goal is unreachable. If only the order
    /// lies past the limit on nodes, it is another shortest one.
    pub fn solve(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<Solution>, Error> {
        match self.distance_table(start, goal)? {
            Some(opened) => self.walked(opened, start, goal, |walk| walk.solution(order)),
            None => {
                self.searched(start, goal, |route| Ok(Solution::new(*start, &route.solve(order)?)))
            }
        }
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
        let solutions = self.searched(start, goal, |route| route.solutions(order))?;
        let start = *start;
        Ok(solutions.into_iter().flatten().map(move |moves| Ok(Solution::new(start, &moves?))))
    }

    /// The number of shortest solutions: 1 if the start is the goal, and 0 if the goal is unreachable.
    pub fn count_solutions(&self, start: &Board, goal: &Board) -> Result<u128, Error> {
        Ok(self.searched(start, goal, Route::count)?.unwrap_or(0))
    }

    /// What can be proved of the distance between boards of any size within the limit on nodes, and the
    /// shortest solution found. Gives `None` if no moves lead to the goal.
    ///
    /// ```
    /// use tilebase::{AnyBoard, Cells, Move, Shape, Tablebase};
    ///
    /// let goal = AnyBoard::solved(Shape::new(6, 6)?);
    /// let mut start = goal.clone();
    /// start.play(Move::Up);
    /// let bounds = Tablebase::new().search(&start, &goal)?.expect("solvable");
    /// assert_eq!((bounds.lower, bounds.upper, bounds.solution), (1, 1, vec![Move::Down]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search<B: Cells>(&self, start: &B, goal: &B) -> Result<Option<Bounds>, Error> {
        self.searched(start, goal, Route::bounds)
    }

    /// The means to ask anything about two boards of any size, or `None` if no moves lead to the goal.
    pub fn route<B: Cells>(&self, start: &B, goal: &B) -> Result<Option<Route<'_>>, Error> {
        SizeMismatch::check(goal.shape(), start.shape())?;
        Route::new(self, AnyBoard::of(start), AnyBoard::of(goal))
    }

    /// How many boards lie at each distance from `goal`, from 0 to the farthest. It needs a table of
    /// distances, so it is for up to 12 cells.
    pub fn histogram(&self, goal: &Board) -> Result<Vec<usize>, Error> {
        let (opened, section) = self.section(goal)?;
        let mut counts = [0; 256];
        section.iter().for_each(|&distance| counts[usize::from(distance)] += 1);
        let end = counts.iter().rposition(|&count| count > 0).map_or(0, |farthest| farthest + 1);
        self.vouch(opened, Ok(counts[..end].to_vec()))
    }

    /// The distance of every board from `goal`.
    fn section(&self, goal: &Board) -> Result<(&Opened, &[u8]), Error> {
        let size = goal.size();
        if !size.is_tabled() {
            return Err(Error::infeasible(format_args!(
                "{size} has too many boards to count them all"
            )));
        }
        let opened = self.cache.require(size.shape())?;
        Ok((opened, &opened.whole()?[section_start(goal)..][..section_len(size)]))
    }

    /// The table to look a pair up in, unless it takes a search.
    #[inline]
    fn distance_table(&self, start: &Board, goal: &Board) -> Result<Option<&Opened>, Error> {
        SizeMismatch::check(goal.size(), start.size())?;
        let table = self.cache.get(goal.shape())?;
        Ok(table.filter(|_| !Strategy::of(table).is_slow()))
    }

    #[inline]
    fn walked<'t, T>(
        &self,
        opened: &'t Opened,
        start: &Board,
        goal: &Board,
        ask: impl FnOnce(Walk<'t, TableFile>) -> Result<T, TableError>,
    ) -> Result<Option<T>, Error> {
        self.vouch(
            opened,
            Walk::begin(&opened.file, start, goal).and_then(|walk| walk.map(ask).transpose()),
        )
    }

    fn searched<'t, B: Cells, T>(
        &'t self,
        start: &B,
        goal: &B,
        ask: impl FnOnce(&Route<'t>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.route(start, goal)?.as_ref().map(ask).transpose()
    }

    /// Gives out what was read from a table, unless its file has changed.
    #[inline]
    fn vouch<T>(&self, opened: &Opened, read: Result<T, TableError>) -> Result<T, Error> {
        let answer = read.map_err(|error| opened.blame(error))?;
        if !matches!(self.batch, Some(Batch::Quick)) {
            opened.check_unchanged()?;
        }
        Ok(answer)
    }

    fn report(&self, done: u64, total: u64, bound: Option<u32>) -> ControlFlow<()> {
        match &self.watch {
            Some(watch) => watch(Progress { done, total, bound }),
            None => ControlFlow::Continue(()),
        }
    }
}

impl Default for Tablebase {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase").finish_non_exhaustive()
    }
}
