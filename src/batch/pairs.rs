//! Many starts and goals, left where they lie.

use core::{fmt, ops::Range};

use super::BatchError;
#[cfg(feature = "std")]
use super::Template;
use crate::board::{Board, BoardError, Size};

/// The starts and goals of a batch call. It borrows them, and copies nothing.
///
/// A board is validated when it is answered, so a call stops at the first bad row.
///
/// ```
/// use tilebase::{Board, Pairs, Size};
///
/// let starts = [[2, 3, 4, 1, 5, 0, 7, 6, 8], [1, 2, 3, 4, 5, 6, 7, 0, 8]];
/// let goal = Board::solved(Size::default());
/// let pairs = Pairs::new(goal.size(), starts.as_flattened(), goal.cells())?;
/// assert_eq!(pairs.len(), 2);
/// assert_eq!(pairs.get(1)?, ("123456708".parse()?, goal));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Pairs<'a> {
    size: Size,
    /// The rows of the storage that are in view. Errors count from the storage's first row.
    pub(super) first: usize,
    len: usize,
    pub(super) storage: Storage<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Storage<'a> {
    Cells {
        starts: Side<'a>,
        goals: Side<'a>,
    },
    #[cfg(feature = "std")]
    Lines {
        template: &'a Template,
        text: &'a [u8],
    },
}

/// The starts, or the goals.
#[derive(Clone, Copy)]
pub(super) enum Side<'a> {
    Shared(Board),
    Each(&'a [u8]),
}

impl<'a> Side<'a> {
    fn new(size: Size, cells: &'a [u8], rows: usize) -> Result<Self, BoardError> {
        if cells.len() == rows * size.cells() {
            Ok(Self::Each(cells))
        } else {
            Board::new(size, cells).map(Self::Shared)
        }
    }

    #[inline]
    fn get(&self, size: Size, row: usize) -> Result<Board, BoardError> {
        match *self {
            Self::Shared(board) => Ok(board),
            Self::Each(cells) => Board::new(size, &cells[row * size.cells()..][..size.cells()]),
        }
    }
}

impl<'a> Pairs<'a> {
    /// Boards as flat cells, back to back. Either slice may hold a single board, for every row.
    ///
    /// # Errors
    ///
    /// If the lengths do not fit together, or such a single board is not valid.
    pub fn new(size: Size, starts: &'a [u8], goals: &'a [u8]) -> Result<Self, BatchError> {
        let cells = size.cells();
        let len = if starts.len() == cells { goals.len() } else { starts.len() } / cells;
        if [starts, goals].iter().any(|side| side.len() != cells && side.len() != len * cells) {
            let [starts, goals] = [starts.len(), goals.len()];
            return Err(BatchError::Lengths { size, starts, goals, distances: len });
        }
        let storage = Storage::Cells {
            starts: Side::new(size, starts, len)
                .map_err(|error| BatchError::Start { row: 0, error })?,
            goals: Side::new(size, goals, len)
                .map_err(|error| BatchError::Goal { row: 0, error })?,
        };
        Ok(Self { size, first: 0, len, storage })
    }

    /// Boards as lines of text that follow a template. A last line that is cut short is left out.
    #[cfg(feature = "std")]
    pub fn in_lines(template: &'a Template, text: &'a [u8]) -> Self {
        Self {
            size: template.size(),
            first: 0,
            len: text.len() / template.width(),
            storage: Storage::Lines { template, text },
        }
    }

    /// The size of every board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many pairs there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The start and the goal in a row.
    ///
    /// # Errors
    ///
    /// If the row is not a valid pair.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    #[inline]
    pub fn get(&self, row: usize) -> Result<(Board, Board), BatchError> {
        assert!(row < self.len, "there is no row {row} among {} pairs", self.len);
        let row = self.first + row;
        let (start, goal) = match &self.storage {
            Storage::Cells { starts, goals } => {
                (starts.get(self.size, row), goals.get(self.size, row))
            }
            #[cfg(feature = "std")]
            Storage::Lines { template, text } => {
                template.read(&text[row * template.width()..]).ok_or(BatchError::Line { row })?
            }
        };
        Ok((
            start.map_err(|error| BatchError::Start { row, error })?,
            goal.map_err(|error| BatchError::Goal { row, error })?,
        ))
    }

    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only threads need it"))]
    pub(crate) fn slice(&self, rows: Range<usize>) -> Self {
        debug_assert!(rows.end <= self.len);
        Self { first: self.first + rows.start, len: rows.len(), ..*self }
    }
}

impl fmt::Debug for Pairs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pairs({} of {})", self.len, self.size)
    }
}
