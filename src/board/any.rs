//! A board of any size.

use std::{array, fmt};

use super::{
    Board, BoardError, Cells, MAX_CELLS, Move, Shape,
    cells::{self, Sealed},
};

/// An arrangement of tiles of any [`Shape`], up to 64x64. Its other methods are those of [`Cells`].
///
/// ```
/// use tilebase::{AnyBoard, Cells, Move, Shape};
///
/// let mut board = AnyBoard::solved(Shape::new(2, 7)?);
/// assert_eq!(board.play(Move::Up), Some(7));
/// assert_eq!(board.to_string(), "1 2 3 4 5 6 0/8 9 10 11 12 13 7");
/// # Ok::<(), tilebase::SizeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AnyBoard {
    shape: Shape,
    blank: usize,
    /// The cells and then zeros, if they fit. The command reads millions of such boards.
    inline: [u16; MAX_CELLS],
    /// The cells, if they do not.
    heap: Box<[u16]>,
}

impl AnyBoard {
    /// The default goal: the tiles in order, and the blank last.
    pub fn solved(shape: Shape) -> Self {
        Self::of_permutation(shape, (1..shape.cells() as u16).chain([0]).collect())
    }

    /// The blank, and then the tiles in order.
    pub fn blank_first(shape: Shape) -> Self {
        Self::of_permutation(shape, (0..shape.cells() as u16).collect())
    }

    /// The tiles in order, clockwise and inwards from the top left, and then the blank: `123804765`.
    pub fn spiral(shape: Shape) -> Self {
        let mut cells = vec![0; shape.cells()];
        let (mut cell, mut side) = (0, 0);
        for tile in 1..shape.cells() as u16 {
            cells[cell] = tile;
            cell = loop {
                let step = [Move::Right, Move::Down, Move::Left, Move::Up][side % 4];
                match shape.neighbour(cell, step) {
                    Some(next) if cells[next] == 0 => break next,
                    _ => side += 1,
                }
            };
        }
        Self::of_permutation(shape, cells.into())
    }

    /// A copy of a board of either type.
    pub fn of(board: &impl Cells) -> Self {
        Self::of_permutation(board.shape(), board.tiles().collect())
    }

    /// The caller answers for `cells` being a permutation.
    pub(crate) fn of_permutation(shape: Shape, cells: Box<[u16]>) -> Self {
        let blank = cells.iter().position(|&tile| tile == 0).expect("a permutation has a blank");
        let mut inline = [0; MAX_CELLS];
        let Some(room) = inline.get_mut(..cells.len()) else {
            return Self { shape, blank, inline, heap: cells };
        };
        room.copy_from_slice(&cells);
        Self { shape, blank, inline, heap: Box::default() }
    }

    /// The cells in reading order, with 0 for the blank.
    #[inline]
    pub fn cells(&self) -> &[u16] {
        self.inline.get(..self.shape.cells()).unwrap_or(&self.heap)
    }

    /// A byte for each cell and then zeros, if the board is small enough.
    #[cfg(feature = "cli")]
    #[inline]
    pub(crate) fn narrowed(&self) -> [u8; MAX_CELLS] {
        array::from_fn(|cell| self.inline[cell] as u8)
    }

    /// For each cell, the cell of `goal` that has the same tile.
    pub(crate) fn homes_in(&self, goal: &Self) -> Vec<u16> {
        let mut place = vec![0; goal.shape.cells()];
        (0..).zip(goal.cells()).for_each(|(cell, &tile)| place[usize::from(tile)] = cell);
        self.cells().iter().map(|&tile| place[usize::from(tile)]).collect()
    }
}

impl Sealed for AnyBoard {}

impl Cells for AnyBoard {
    fn from_tiles(shape: Shape, tiles: &[u16]) -> Result<Self, BoardError> {
        if shape.size().is_some() {
            return Board::from_tiles(shape, tiles).map(Self::from);
        }
        match cells::fault_in(shape, tiles) {
            None => Ok(Self::of_permutation(shape, tiles.into())),
            Some(fault) => Err(fault),
        }
    }

    #[inline]
    fn shape(&self) -> Shape {
        self.shape
    }

    fn tile(&self, cell: usize) -> u16 {
        self.cells()[cell]
    }

    fn blank(&self) -> usize {
        self.blank
    }

    fn play(&mut self, step: Move) -> Option<u16> {
        let target = self.shape.neighbour(self.blank, step)?;
        let cells = self.inline.get_mut(..self.shape.cells()).unwrap_or(&mut self.heap);
        let tile = cells[target];
        cells.swap(self.blank, target);
        self.blank = target;
        Some(tile)
    }

    fn can_reach(&self, goal: &Self) -> bool {
        self.shape == goal.shape
            && cells::parities_agree(self.shape, self.blank, &mut self.homes_in(goal))
    }
}

impl From<Board> for AnyBoard {
    #[inline]
    fn from(board: Board) -> Self {
        let bytes = board.packed().0.to_le_bytes();
        let inline = array::from_fn(|cell| bytes[cell].into());
        Self { shape: board.shape(), blank: board.blank(), inline, heap: Box::default() }
    }
}

/// Writes it as [`Board`] does.
impl fmt::Display for AnyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        cells::display(self, f)
    }
}

impl fmt::Debug for AnyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyBoard({self:#})")
    }
}
