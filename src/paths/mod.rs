//! From distances to moves, by walking the table or, for 4x4, by asking the search.

#[cfg(feature = "std")]
mod count;
mod hint;
mod route;
mod solve;
mod walk;

use core::fmt;

pub use hint::Hint;
pub(crate) use route::Route;
pub use solve::Solution;
use walk::Walk;

use crate::{
    board::{Board, SizeMismatch},
    format::TableError,
    table::Table,
};

impl Table<'_> {
    #[inline(always)]
    fn route(&self, start: &Board, goal: &Board) -> Result<Option<Route<'_, [u8]>>, SolveError> {
        self.check_pair(start, goal)?;
        Ok(Route::begin(self.entries(), start, goal)?)
    }
}

/// Why there is no hint, solution or count: a bad query, or a bad table.
#[derive(Debug)]
#[non_exhaustive]
pub enum SolveError {
    /// The boards differ in size, or the table is for another size.
    Size(SizeMismatch),
    /// The table's distances contradict each other.
    Table(TableError),
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(error) => error.fmt(f),
            Self::Table(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for SolveError {}

impl From<SizeMismatch> for SolveError {
    fn from(error: SizeMismatch) -> Self {
        Self::Size(error)
    }
}

impl From<TableError> for SolveError {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}
