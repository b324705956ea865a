//! Many starts and goals, left where they lie.

use core::{fmt, ops::Range};

use super::BatchError;
#[cfg(feature = "std")]
use super::Template;
use crate::board::{Board, BoardError, Size, Tiles};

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

impl Storage<'_> {
    /// The goal of every row, unless each has its own.
    #[inline(always)]
    pub fn shared_goal(&self) -> Option<&Board> {
        match self {
            Self::Cells { goals: Side::Shared(goal), .. } => Some(goal),
            Self::Cells { .. } => None,
            #[cfg(feature = "std")]
            Self::Lines { template, .. } => template.own_goal.is_none().then_some(&template.goal),
        }
    }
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

    #[inline(always)]
    fn tiles(&self, size: Size, row: usize) -> Tiles {
        match *self {
            Self::Shared(ref board) => board.packed(),
            Self::Each(cells) => Tiles::load(size, &cells[row * size.cells()..]),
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
        #[cfg(feature = "std")]
        if let Storage::Lines { template, text } = self.storage
            && !template.fits(&text[(self.first + row) * template.width()..])
        {
            return Err(BatchError::Line { row: self.first + row });
        }
        self.size.specialise(
            #[inline(always)]
            |size| {
                let [start, goal] = self.tiles_of(size, row);
                let board = |tiles: Tiles| Board::try_from_fn(size, |cell| tiles.at(cell));
                let goal = self.storage.shared_goal().copied().or_else(|| board(goal));
                board(start).zip(goal).ok_or_else(|| self.fault(row))
            },
        )
    }

    /// The cells of a row's start and goal. Nothing is checked, so it must have been answered.
    #[inline(always)]
    pub(crate) fn tiles(&self, row: usize) -> [Tiles; 2] {
        self.size.specialise(
            #[inline(always)]
            |size| self.tiles_of(size, row),
        )
    }

    /// The cells of every start, and of every goal or else of the one that all share. Nothing is
    /// checked here either.
    #[cfg(feature = "cli")]
    pub(crate) fn all_tiles(&self) -> [Vec<[u8; 16]>; 2] {
        let goals = if self.storage.shared_goal().is_some() { self.len.min(1) } else { self.len };
        [self.side::<0>(self.len), self.side::<1>(goals)]
    }

    #[cfg(feature = "cli")]
    fn side<const SIDE: usize>(&self, rows: usize) -> Vec<[u8; 16]> {
        let (pairs, mut boards) = (*self, vec![[0; 16]; rows]);
        self.size.specialise(
            #[inline(always)]
            |size| {
                for (row, board) in boards.iter_mut().enumerate() {
                    *board = pairs.tiles_of(size, row)[SIDE].0.to_le_bytes();
                }
            },
        );
        boards
    }

    #[inline(always)]
    fn tiles_of(&self, size: Size, row: usize) -> [Tiles; 2] {
        let row = self.first + row;
        match &self.storage {
            Storage::Cells { starts, goals } => [starts.tiles(size, row), goals.tiles(size, row)],
            #[cfg(feature = "std")]
            Storage::Lines { template, text } => {
                template.tiles(size, &text[row * template.width()..])
            }
        }
    }

    /// What is wrong with a row that has a bad board.
    #[cold]
    fn fault(&self, row: usize) -> BatchError {
        let boards = self
            .tiles(row)
            .map(|tiles| Board::new(self.size, &tiles.0.to_le_bytes()[..self.size.cells()]));
        let row = self.first + row;
        match boards {
            [Err(error), _] => BatchError::Start { row, error },
            [_, goal] => BatchError::Goal { row, error: goal.expect_err("one of the two is bad") },
        }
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
