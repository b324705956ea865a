//! Boards and moves: the layer that everything else stands on.

#[cfg(feature = "std")]
mod any;
mod cells;
mod error;
mod moves;
mod padding;
mod shape;
mod size;
mod tiles;

use core::fmt;

#[cfg(feature = "std")]
pub use any::AnyBoard;
pub use cells::{Cells, is_solvable};
pub use error::BoardError;
pub use moves::{Move, Order, OrderError};
pub(crate) use padding::padded;
pub use shape::Shape;
#[cfg(feature = "std")]
pub(crate) use size::MAX_TABLED_CELLS;
pub(crate) use size::{MAX_CELLS, MAX_SIDE};
pub use size::{Size, SizeError, SizeMismatch};
pub(crate) use tiles::Tiles;

/// Up to this many cells, every tile is one digit.
pub(crate) const MAX_COMPACT_CELLS: usize = 10;

/// A 1 in the four bits that belong to each tile, and nothing for any other byte.
const ONE_FOR_TILE: [u64; 256] = {
    let mut table = [0; 256];
    let mut tile = 0;
    while tile < MAX_CELLS {
        table[tile] = 1 << (4 * tile);
        tile += 1;
    }
    table
};

/// An arrangement of tiles: always each of `1..cells` once, and one blank, which is 0.
///
/// Make one from cells with [`Board::new`], or from text with [`str::parse`] or [`Board::parse`].
///
/// ```
/// use tilebase::{Board, Move};
///
/// let board: Board = "1 2 3/4 5 6/7 x 8".parse()?;
/// assert_eq!(board.cells(), [1, 2, 3, 4, 5, 6, 7, 0, 8]);
/// assert_eq!(board.slide(Move::Right), Some(Board::solved(board.size())));
/// assert_eq!(board.to_string(), "123456708");
/// assert_eq!(format!("{board:#}"), "1 2 3/4 5 6/7 0 8");
/// # Ok::<(), tilebase::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    cells: [u8; MAX_CELLS],
    /// The inverse of `cells`: four bits for each tile give its cell.
    places: u64,
}

impl Board {
    /// The board with these cells, in reading order.
    ///
    /// # Errors
    ///
    /// Unless `cells` holds each of `0..size.cells()` once.
    #[inline(always)]
    pub fn new(size: Size, cells: &[u8]) -> Result<Self, BoardError> {
        if cells.len() != size.cells() {
            return Err(BoardError::CellCount { size: size.shape(), found: cells.len() });
        }
        let board = size.specialise(
            #[inline(always)]
            |size| Self::try_from_fn(size, |cell| cells[cell]),
        );
        board.ok_or_else(|| cells::fault_in(size.shape(), cells).expect("they are no permutation"))
    }

    /// The default goal: the tiles in order, and the blank last.
    pub fn solved(size: Size) -> Self {
        Self::from_fn(size, |cell| ((cell + 1) % size.cells()) as u8)
    }

    /// A copy of a board of either type, if it has at most 12 cells or is 4x4.
    #[inline]
    pub fn of(board: &impl Cells) -> Option<Self> {
        board.to_board()
    }

    /// The caller answers for `tile_at` being a permutation.
    #[inline]
    pub(crate) fn from_fn(size: Size, tile_at: impl Fn(usize) -> u8) -> Self {
        Self::try_from_fn(size, tile_at).expect("the tiles are a permutation")
    }

    /// Builds the arrays in registers. Writing them a byte at a time would stall the next wide read.
    #[inline(always)]
    pub(crate) fn try_from_fn(size: Size, tile_at: impl Fn(usize) -> u8) -> Option<Self> {
        let (mut cells, mut places, mut counts) = (0_u128, 0_u64, 0_u64);
        for cell in (0..size.cells()).rev() {
            let tile = tile_at(cell);
            cells = cells << 8 | u128::from(tile);
            // A tile is added once for each cell before its own.
            places = places.wrapping_add(counts);
            counts = counts.wrapping_add(ONE_FOR_TILE[usize::from(tile)]);
        }
        let is_permutation = counts == 0x1111_1111_1111_1111 >> (4 * (MAX_CELLS - size.cells()));
        is_permutation.then_some(Self { size, cells: cells.to_le_bytes(), places })
    }

    /// The board's rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells in reading order, with 0 for the blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.size.cells()]
    }

    /// The blank's cell, counted from 0 in reading order.
    #[inline]
    pub fn blank(&self) -> usize {
        self.place_of(0)
    }

    /// The board after one move, or `None` if the blank would leave the board.
    #[must_use]
    pub fn slide(&self, step: Move) -> Option<Self> {
        let tile = self.tile_moved_by(step)?;
        Some(self.swap(0, tile))
    }

    #[inline]
    pub(crate) fn tile_at(&self, cell: usize) -> u8 {
        self.cells[cell]
    }

    /// Four bits for each tile's cell, the blank's lowest.
    #[inline]
    pub(crate) fn places(&self) -> u64 {
        self.places
    }

    #[inline]
    pub(crate) fn place_of(&self, tile: u8) -> usize {
        (self.places().wrapping_shr(4 * u32::from(tile)) & 15) as usize
    }

    pub(crate) fn tile_moved_by(&self, step: Move) -> Option<u8> {
        step.target(self.blank(), self.size).map(|cell| self.cells[cell])
    }

    #[inline]
    pub(crate) fn packed(&self) -> Tiles {
        Tiles(u128::from_le_bytes(self.cells))
    }

    /// The board with two tiles exchanged.
    pub(crate) fn swap(mut self, first: u8, second: u8) -> Self {
        let (here, there) = (self.place_of(first), self.place_of(second));
        self.cells.swap(here, there);
        let change = (here ^ there) as u64;
        self.places ^= change << (4 * first) | change << (4 * second);
        self
    }
}

impl cells::Sealed for Board {}

impl Cells for Board {
    #[inline]
    fn from_tiles(shape: Shape, tiles: &[u16]) -> Result<Self, BoardError> {
        let size = Size::new(shape.rows(), shape.cols())?;
        let narrow = |cell: usize| tiles[cell].min(u8::MAX.into()) as u8;
        let board = (tiles.len() == size.cells()).then(|| Self::try_from_fn(size, narrow));
        board
            .flatten()
            .ok_or_else(|| cells::fault_in(shape, tiles).expect("they are no permutation"))
    }

    #[inline]
    fn shape(&self) -> Shape {
        self.size.shape()
    }

    #[inline]
    fn tile(&self, cell: usize) -> u16 {
        self.cells[cell].into()
    }

    #[inline]
    fn blank(&self) -> usize {
        self.blank()
    }

    #[inline]
    fn play(&mut self, step: Move) -> Option<u16> {
        let tile = self.tile_moved_by(step)?;
        *self = self.swap(0, tile);
        Some(tile.into())
    }

    fn can_reach(&self, goal: &Self) -> bool {
        let mut homes = self.cells.map(|tile| goal.place_of(tile) as u16);
        self.size == goal.size
            && cells::parities_agree(self.shape(), self.blank(), &mut homes[..self.size.cells()])
    }

    #[inline]
    fn to_board(&self) -> Option<Self> {
        Some(*self)
    }
}

/// Writes `123456780` up to 10 cells. Larger boards, and any under `{:#}`, show their rows:
/// `1 2 3/4 5 0`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        cells::display(self, f)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self:#})")
    }
}
