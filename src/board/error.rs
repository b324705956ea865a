//! Why cells or text are not a board.

use core::fmt;

use super::{Shape, SizeError};

/// Why cells or text are not a [`Board`](crate::Board).
///
/// ```
/// let error = "123455780".parse::<tilebase::Board>().unwrap_err();
/// assert_eq!(error.to_string(), "tile 5 appears twice and 6 is missing");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// There are too few or too many cells.
    #[non_exhaustive]
    CellCount {
        /// The size expected.
        size: Shape,
        /// The cells found.
        found: usize,
    },
    /// Every tile is there, but no cell is blank.
    NoBlank,
    /// A number is too large for a tile.
    #[non_exhaustive]
    OutOfRange {
        /// The size expected.
        size: Shape,
        /// The number found.
        tile: u64,
    },
    /// A tile, or the blank (0), is there more than once.
    #[non_exhaustive]
    Repeated {
        /// The first tile that is repeated.
        tile: u16,
        /// The lowest tile that is absent.
        missing: u16,
    },
    /// The text has something that is neither a tile, a blank nor a separator.
    #[non_exhaustive]
    NotACell {
        /// The character at fault.
        found: char,
    },
    /// The text shows rows that do not have the expected length.
    #[non_exhaustive]
    RowLength {
        /// The size expected.
        size: Shape,
        /// The cells in the first such row.
        found: usize,
    },
    /// The text shows a size that no board has.
    Size(SizeError),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = |count| if count == 1 { "cell" } else { "cells" };
        match *self {
            Self::CellCount { size, found } => {
                write!(f, "found {found} {}, but a {size} board has {}", cells(found), size.cells())
            }
            Self::NoBlank => f.write_str("every tile is there, but the blank is missing"),
            Self::OutOfRange { size, tile } => {
                write!(
                    f,
                    "a {size} board has no tile {tile}: its tiles are 1 to {}",
                    size.cells() - 1
                )
            }
            Self::Repeated { tile: 0, missing } => {
                write!(f, "the blank appears twice and {missing} is missing")
            }
            Self::Repeated { tile, missing: 0 } => {
                write!(f, "tile {tile} appears twice and the blank is missing")
            }
            Self::Repeated { tile, missing } => {
                write!(f, "tile {tile} appears twice and {missing} is missing")
            }
            Self::NotACell { found } => write!(f, "{found:?} is not a tile or a blank"),
            Self::RowLength { size, found } => {
                let cols = size.cols();
                write!(
                    f,
                    "found a row of {found} {}, but a {size} board has rows of {cols}",
                    cells(found)
                )
            }
            Self::Size(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for BoardError {}

impl From<SizeError> for BoardError {
    fn from(error: SizeError) -> Self {
        Self::Size(error)
    }
}
