//! What all boards have in common, whatever their size.

use core::{fmt, hash::Hash};

use super::{Board, BoardError, MAX_COMPACT_CELLS, Move, Shape, SizeMismatch, padded};

/// A board of either type: the small [`Board`], or an `AnyBoard` of any size.
///
/// Spelling, playing and grading are written once, over this. No other type can implement it.
pub trait Cells:
    Clone + Eq + Hash + fmt::Debug + fmt::Display + From<Board> + Send + Sync + Sealed
{
    /// The board with these tiles, in reading order, with 0 for the blank.
    ///
    /// # Errors
    ///
    /// Unless `tiles` holds each of `0..shape.cells()` once, and this type can have that shape.
    fn from_tiles(shape: Shape, tiles: &[u16]) -> Result<Self, BoardError>;

    /// The rows and columns.
    fn shape(&self) -> Shape;

    /// The tile on a cell, or 0 for the blank. Cells count from 0 in reading order.
    fn tile(&self, cell: usize) -> u16;

    /// The blank's cell.
    fn blank(&self) -> usize;

    /// Makes a move, and gives the tile that slid. A move off the board changes nothing.
    fn play(&mut self, step: Move) -> Option<u16>;

    /// The tiles in reading order.
    fn tiles(&self) -> impl ExactSizeIterator<Item = u16> + Clone {
        (0..self.shape().cells()).map(|cell| self.tile(cell))
    }

    /// Whether any moves lead from here to `goal`.
    #[doc(hidden)]
    fn can_reach(&self, goal: &Self) -> bool;

    /// For [`Board::of`].
    #[doc(hidden)]
    fn to_board(&self) -> Option<Board> {
        Some(Board::from_fn(self.shape().size()?, |cell| self.tile(cell) as u8))
    }
}

pub trait Sealed {}

/// Whether any moves lead from `start` to `goal`. It needs no table and no search.
///
/// ```
/// use tilebase::{Board, is_solvable};
///
/// let (start, goal): (Board, Board) = ("213456780".parse()?, "123456780".parse()?);
/// assert!(!is_solvable(&start, &goal)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the boards differ in size.
pub fn is_solvable<B: Cells>(start: &B, goal: &B) -> Result<bool, SizeMismatch> {
    SizeMismatch::check(goal.shape(), start.shape())?;
    Ok(start.can_reach(goal))
}

/// A move swaps two cells and takes the blank one step, so the two parities change together.
///
/// `home` gives the goal's cell for each of the start's, and is left in order.
pub(super) fn parities_agree(shape: Shape, blank: usize, home: &mut [u16]) -> bool {
    let mut steps = shape.manhattan(blank, home[blank].into());
    for cell in 0..home.len() {
        while usize::from(home[cell]) != cell {
            home.swap(cell, home[cell].into());
            steps += 1;
        }
    }
    steps.is_multiple_of(2)
}

/// Why `tiles` are not each of `0..shape.cells()` once, if they are not.
pub(super) fn fault_in<T: Copy + Into<u16>>(shape: Shape, tiles: &[T]) -> Option<BoardError> {
    if tiles.len() != shape.cells() {
        return Some(BoardError::CellCount { size: shape, found: tiles.len() });
    }
    let mut is_there = [false; Shape::MAX_CELLS];
    let mut repeated = None;
    for tile in tiles.iter().map(|&tile| tile.into()) {
        let Some(is_there) = is_there[..shape.cells()].get_mut(usize::from(tile)) else {
            return Some(BoardError::OutOfRange { size: shape, tile: tile.into() });
        };
        repeated = repeated.or(core::mem::replace(is_there, true).then_some(tile));
    }
    let missing = is_there.iter().position(|&is_there| !is_there)? as u16;
    repeated.map(|tile| BoardError::Repeated { tile, missing })
}

/// Writes `123456780` up to 10 cells. Larger boards, and any under `{:#}`, show their rows:
/// `1 2 3/4 5 0`.
pub(super) fn display(board: &impl Cells, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let shape = board.shape();
    let show_rows = f.alternate() || shape.cells() > MAX_COMPACT_CELLS;
    padded(f, |out| {
        let (mut text, mut len) = ([0; 64], 0);
        for (cell, tile) in board.tiles().enumerate() {
            len += write_cell(shape, show_rows, cell, tile, &mut text[len..]);
            if cell + 1 == shape.cells() || len + "/4095".len() > text.len() {
                out.write_str(str::from_utf8(&text[..len]).expect("it is ASCII"))?;
                len = 0;
            }
        }
        Ok(())
    })
}

/// Writes a tile after what parts it from the last, and gives the length of that. No branch depends on
/// the tile, so `text` needs room for the shape's widest.
#[inline(always)]
pub(super) fn write_cell(
    shape: Shape,
    show_rows: bool,
    cell: usize,
    tile: u16,
    text: &mut [u8],
) -> usize {
    let (mut len, mut rest) = (0, tile);
    if show_rows && cell > 0 {
        text[0] = if cell.is_multiple_of(shape.cols()) { b'/' } else { b' ' };
        len += 1;
    }
    for power in [1000, 100, 10] {
        if usize::from(power) < shape.cells() {
            text[len] = b'0' + (rest / power) as u8;
            len += usize::from(tile >= power);
            rest %= power;
        }
    }
    text[len] = b'0' + rest as u8;
    len + 1
}
