//! The rows and columns of a small board.

use core::{fmt, str::FromStr};

use super::Shape;

/// The most cells that a [`Size`] can have.
pub(crate) const MAX_CELLS: usize = 16;

/// Up to this many cells, a table holds the distance of every board.
pub(crate) const MAX_TABLED_CELLS: usize = 12;

/// The longest side that a [`Size`] can have.
pub(crate) const MAX_SIDE: usize = MAX_TABLED_CELLS / 2;

/// The [`Shape`] of a [`Board`](crate::Board): from 2x2 up to 12 cells, or 4x4. The default is 3x3.
///
/// ```
/// use tilebase::Size;
///
/// let size: Size = "3x4".parse()?;
/// assert_eq!((size.rows(), size.cols(), size.cells()), (3, 4, 12));
/// assert!(Size::new(4, 4).is_ok() && Size::new(3, 5).is_err());
/// # Ok::<(), tilebase::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    pub(crate) const EIGHT_PUZZLE: Self = Self { rows: 3, cols: 3 };
    pub(crate) const FIFTEEN_PUZZLE: Self = Self { rows: 4, cols: 4 };

    /// The size with these rows and columns.
    ///
    /// # Errors
    ///
    /// If a side is shorter than 2, or there are more than 12 cells and the size is not 4x4.
    pub const fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        if rows < 2 || cols < 2 {
            Err(SizeError::TooSmall { rows, cols })
        } else if rows.saturating_mul(cols) > MAX_TABLED_CELLS
            && !Self::FIFTEEN_PUZZLE.has(rows, cols)
        {
            Err(SizeError::TooLarge { rows, cols })
        } else {
            Ok(Self { rows: rows as u8, cols: cols as u8 })
        }
    }

    const fn has(self, rows: usize, cols: usize) -> bool {
        self.rows() == rows && self.cols() == cols
    }

    /// The same as a [`Shape`].
    pub const fn shape(self) -> Shape {
        Shape { rows: self.rows, cols: self.cols }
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

    /// Whether the boards are few enough to store every distance.
    pub(crate) const fn is_tabled(self) -> bool {
        self.cells() <= MAX_TABLED_CELLS
    }

    pub(crate) const fn is_tall(self) -> bool {
        self.rows > self.cols
    }

    /// The orientation that tables store: never more rows than columns.
    pub(crate) const fn stored(self) -> Self {
        if self.is_tall() { Self { rows: self.cols, cols: self.rows } } else { self }
    }

    /// Calls `work` on this size, compiled apart for 3x3. A constant size unrolls loops and keeps
    /// boards in registers, which more than halves the time for the size that most people use.
    #[inline(always)]
    pub(crate) fn specialise<T>(self, work: impl FnOnce(Self) -> T) -> T {
        if self == Self::EIGHT_PUZZLE { work(Self::EIGHT_PUZZLE) } else { work(self) }
    }

    /// Every size, in both orientations.
    #[cfg(any(feature = "cli", test))]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (2..=MAX_SIDE)
            .flat_map(|rows| (2..=MAX_SIDE).filter_map(move |cols| Self::new(rows, cols).ok()))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::EIGHT_PUZZLE
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape().fmt(f)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let shape: Shape = text.parse()?;
        Self::new(shape.rows(), shape.cols())
    }
}

/// Why there is no such [`Shape`] or [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not of the form `ROWSxCOLS`.
    Malformed,
    /// A side is shorter than 2.
    #[non_exhaustive]
    TooSmall {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// A side is longer than 64; or, for a [`Size`], there are more than 12 cells and it is not 4x4.
    #[non_exhaustive]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("a size is written ROWSxCOLS, such as 3x4"),
            Self::TooSmall { rows, cols } => {
                write!(f, "{rows}x{cols} is too small: the least is 2x2")
            }
            Self::TooLarge { rows, cols } if *rows.max(cols) > Shape::MAX_SIDE => {
                let most = Shape::MAX_SIDE;
                write!(
                    f,
                    "{rows}x{cols} is too large: a board has at most {most} rows and {most} columns"
                )
            }
            Self::TooLarge { rows, cols } => {
                write!(
                    f,
                    "{rows}x{cols} is too large for a `Board`, which has at most {MAX_TABLED_CELLS} cells or is 4x4: use an `AnyBoard`"
                )
            }
        }
    }
}

impl core::error::Error for SizeError {}

/// Two things that must have one size do not: a start and its goal, or a board and its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SizeMismatch {
    /// The size of the goal or the table.
    pub expected: Shape,
    /// The size that does not fit it.
    pub found: Shape,
}

impl SizeMismatch {
    #[inline]
    pub(crate) fn check(expected: impl Into<Shape>, found: impl Into<Shape>) -> Result<(), Self> {
        let (expected, found) = (expected.into(), found.into());
        if expected == found { Ok(()) } else { Err(Self { expected, found }) }
    }
}

impl fmt::Display for SizeMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected a {} board, found a {} one", self.expected, self.found)
    }
}

impl core::error::Error for SizeMismatch {}
