//! Why cells or lines are not a batch of pairs.

use core::fmt;

use crate::board::{BoardError, Size, SizeMismatch};

/// What is wrong with the boards of a batch call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchError {
    /// The table is for another size.
    Size(SizeMismatch),
    /// The slices do not hold one start, and one goal or a shared one, for each answer.
    #[non_exhaustive]
    Lengths {
        /// The size of the boards.
        size: Size,
        /// The length of the slice of starts.
        starts: usize,
        /// The length of the slice of goals.
        goals: usize,
        /// The number of answers wanted.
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
    /// The cells are not those of one board for each move, or of one for all.
    #[non_exhaustive]
    Moves {
        /// The size of the boards.
        size: Size,
        /// The cells found.
        cells: usize,
        /// The moves found.
        moves: usize,
    },
    /// A line differs from its template elsewhere than in its cells.
    #[non_exhaustive]
    Line {
        /// Its row, counted from 0.
        row: usize,
    },
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(error) => error.fmt(f),
            Self::Lengths { size, starts, goals, distances } => write!(
                f,
                "{distances} answers need {} cells for each start, and for each goal or a shared one; \
                 found {starts} cells of starts and {goals} of goals",
                size.cells()
            ),
            Self::Start { row, error } => write!(f, "start in row {row}: {error}"),
            Self::Goal { row, error } => write!(f, "goal in row {row}: {error}"),
            Self::Moves { size, cells, moves } => {
                write!(f, "{moves} moves need as many {size} boards, or one; found {cells} cells")
            }
            Self::Line { row } => write!(f, "row {row} does not fit the template"),
        }
    }
}

impl core::error::Error for BatchError {}

impl From<SizeMismatch> for BatchError {
    fn from(error: SizeMismatch) -> Self {
        Self::Size(error)
    }
}
