//! Many distances in one call, on the CPU's vector unit where it has one.

#[cfg(feature = "std")]
mod flat;
#[cfg(feature = "std")]
mod kernel;
#[cfg(feature = "std")]
mod lanes;
#[cfg(feature = "std")]
pub(crate) mod rows;
#[cfg(all(test, feature = "std"))]
mod tests;
#[cfg(feature = "std")]
pub(crate) mod transpose;

use core::fmt;

#[cfg(feature = "std")]
pub(crate) use kernel::Kernel;
#[cfg(feature = "cli")]
pub(crate) use {kernel::Backend, lanes::Boards};

use crate::{
    board::{Board, BoardError, Size, SizeMismatch},
    table::Table,
};

/// What [`Table::distances`] writes for a pair that no moves connect. As an `i8`, it is -1.
pub const UNREACHABLE: u8 = u8::MAX;

impl Table<'_> {
    /// Writes the distance of each start from its goal, or [`UNREACHABLE`], into `distances`.
    ///
    /// `starts` holds the cells of one board for each distance, back to back. `goals` holds as many
    /// boards, or a single one for all. Every board is validated. The work runs on the calling
    /// thread, with vector instructions under the `std` feature; split the slices to use more cores.
    ///
    /// ```
    /// use tilebase::{Size, Table, UNREACHABLE};
    ///
    /// let starts = [[2, 3, 4, 1, 5, 0, 7, 6, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]];
    /// let goal = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    /// let mut distances = [0; 2];
    /// Table::builtin().distances(Size::default(), starts.as_flattened(), &goal, &mut distances)?;
    /// assert_eq!(distances, [19, UNREACHABLE]);
    /// # Ok::<(), tilebase::BatchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the table is for another size, the lengths do not fit together, or a row is not a board.
    /// The error names the first bad row, and the rows before it have been answered.
    pub fn distances(
        &self,
        size: Size,
        starts: &[u8],
        goals: &[u8],
        distances: &mut [u8],
    ) -> Result<(), BatchError> {
        let batch = Batch::new(self, size, starts, goals, distances.len())?;
        #[cfg(feature = "std")]
        let answered = Kernel::best().map_or(0, |kernel| batch.answer_with(kernel, distances));
        #[cfg(not(feature = "std"))]
        let answered = 0;
        batch.answer_from(answered, distances)
    }
}

/// The arguments of a batch call, once their lengths are known to fit.
struct Batch<'a> {
    table: &'a Table<'a>,
    size: Size,
    starts: &'a [u8],
    goals: Goals<'a>,
}

enum Goals<'a> {
    One(Board),
    Each(&'a [u8]),
}

impl<'a> Batch<'a> {
    fn new(
        table: &'a Table,
        size: Size,
        starts: &'a [u8],
        goals: &'a [u8],
        rows: usize,
    ) -> Result<Self, BatchError> {
        table.check_size(size)?;
        let fits = rows.checked_mul(size.cells()) == Some(starts.len());
        let goals = if fits && goals.len() == starts.len() {
            Goals::Each(goals)
        } else if fits && goals.len() == size.cells() {
            Goals::One(Board::new(size, goals).map_err(|error| BatchError::Goal { row: 0, error })?)
        } else {
            return Err(BatchError::Lengths {
                size,
                starts: starts.len(),
                goals: goals.len(),
                distances: rows,
            });
        };
        Ok(Self { table, size, starts, goals })
    }

    /// The scalar path. After a kernel, it only finds out what is wrong with the row that stopped it.
    fn answer_from(&self, first: usize, distances: &mut [u8]) -> Result<(), BatchError> {
        let cells = self.size.cells();
        for (row, distance) in distances.iter_mut().enumerate().skip(first) {
            let board_in = |boards: &[u8]| Board::new(self.size, &boards[row * cells..][..cells]);
            let start = board_in(self.starts).map_err(|error| BatchError::Start { row, error })?;
            let goal = match self.goals {
                Goals::One(goal) => goal,
                Goals::Each(goals) => {
                    board_in(goals).map_err(|error| BatchError::Goal { row, error })?
                }
            };
            *distance = self.table.distance(&start, &goal)?.unwrap_or(UNREACHABLE);
        }
        Ok(())
    }
}

/// Why [`Table::distances`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchError {
    /// The table is for another size.
    Size(SizeMismatch),
    /// The slices do not hold one start, and one goal or a shared one, for each distance.
    #[non_exhaustive]
    Lengths {
        /// The size of the boards.
        size: Size,
        /// The length of the slice of starts.
        starts: usize,
        /// The length of the slice of goals.
        goals: usize,
        /// The length of the slice of distances.
        distances: usize,
    },
    /// A start is not a board.
    #[non_exhaustive]
    Start {
        /// Its row, counted from 0.
        row: usize,
        /// What is wrong with it.
        error: BoardError,
    },
    /// A goal is not a board.
    #[non_exhaustive]
    Goal {
        /// Its row, counted from 0.
        row: usize,
        /// What is wrong with it.
        error: BoardError,
    },
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(error) => error.fmt(f),
            Self::Lengths { size, starts, goals, distances } => write!(
                f,
                "{distances} distances need {} cells for each start, and for each goal or a shared one; \
                 found {starts} cells of starts and {goals} of goals",
                size.cells()
            ),
            Self::Start { row, error } => write!(f, "start in row {row}: {error}"),
            Self::Goal { row, error } => write!(f, "goal in row {row}: {error}"),
        }
    }
}

impl core::error::Error for BatchError {}

impl From<SizeMismatch> for BatchError {
    fn from(error: SizeMismatch) -> Self {
        Self::Size(error)
    }
}
