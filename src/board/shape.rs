//! The rows and columns of any board.

use core::{fmt, str::FromStr};

use super::{Move, Size, SizeError, padded};

/// A board's rows and columns, each from 2 to 64. The few that a [`Board`](crate::Board) can have
/// are also a [`Size`]. The default is 3x3.
///
/// ```
/// use tilebase::Shape;
///
/// let shape: Shape = "5x6".parse()?;
/// assert_eq!((shape.rows(), shape.cols(), shape.cells(), shape.size()), (5, 6, 30, None));
/// assert!(Shape::new(64, 64).is_ok() && Shape::new(2, 65).is_err());
/// # Ok::<(), tilebase::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub(super) rows: u8,
    pub(super) cols: u8,
}

impl Shape {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 64;
    /// The most cells.
    pub const MAX_CELLS: usize = Self::MAX_SIDE * Self::MAX_SIDE;

    /// The shape with these rows and columns.
    ///
    /// # Errors
    ///
    /// If a side is shorter than 2 or longer than 64.
    pub const fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        if rows < 2 || cols < 2 {
            Err(SizeError::TooSmall { rows, cols })
        } else if rows > Self::MAX_SIDE || cols > Self::MAX_SIDE {
            Err(SizeError::TooLarge { rows, cols })
        } else {
            Ok(Self { rows: rows as u8, cols: cols as u8 })
        }
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The number of cells, the blank's included.
    pub const fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// The same as a [`Size`], if it has at most 12 cells or is 4x4.
    pub fn size(self) -> Option<Size> {
        Size::new(self.rows(), self.cols()).ok()
    }

    /// The shape whose rows are these columns.
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// The orientation that tables store: never more rows than columns.
    pub(crate) const fn stored(self) -> Self {
        if self.rows > self.cols { self.transposed() } else { self }
    }

    /// Where the blank lands from `cell`, unless that is off the board.
    #[inline]
    pub(crate) const fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        let cols = self.cols();
        match step {
            Move::Up if cell >= cols => Some(cell - cols),
            Move::Down if cell + cols < self.cells() => Some(cell + cols),
            Move::Left if !cell.is_multiple_of(cols) => Some(cell - 1),
            Move::Right if !(cell + 1).is_multiple_of(cols) => Some(cell + 1),
            _ => None,
        }
    }

    /// The moves between two cells of an empty board.
    #[inline]
    pub(crate) const fn manhattan(self, from: usize, to: usize) -> usize {
        let cols = self.cols();
        (from / cols).abs_diff(to / cols) + (from % cols).abs_diff(to % cols)
    }
}

impl Default for Shape {
    fn default() -> Self {
        Size::default().shape()
    }
}

impl From<Size> for Shape {
    #[inline]
    fn from(size: Size) -> Self {
        size.shape()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |out| write!(out, "{}x{}", self.rows, self.cols))
    }
}

impl FromStr for Shape {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Malformed)?;
        let side = |side: &str| side.trim().parse().map_err(|_| SizeError::Malformed);
        Self::new(side(rows)?, side(cols)?)
    }
}
