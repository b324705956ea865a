//! The symmetry that brings a goal's blank to a home cell.

use crate::board::{Board, MAX_CELLS, MAX_SIDE, Move, Size};

/// A symmetry, as the steps to take on a board that is already in its stored orientation.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    pub flip_rows: bool,
    pub flip_cols: bool,
    pub transpose: bool,
}

impl Symmetry {
    /// The one that takes `cell` to the highest-numbered cell of its class.
    const fn homing(stored: Size, cell: usize) -> Self {
        let (rows, cols) = (stored.rows(), stored.cols());
        let (row, col) = (cell / cols, cell % cols);
        let flips =
            Self { flip_rows: 2 * row + 1 < rows, flip_cols: 2 * col + 1 < cols, transpose: false };
        let flipped = flips.apply(stored, cell);
        Self { transpose: rows == cols && flipped / cols < flipped % cols, ..flips }
    }

    pub const fn apply(self, stored: Size, cell: usize) -> usize {
        let (rows, cols) = (stored.rows(), stored.cols());
        let row = if self.flip_rows { rows - 1 - cell / cols } else { cell / cols };
        let col = if self.flip_cols { cols - 1 - cell % cols } else { cell % cols };
        if self.transpose { col * cols + row } else { row * cols + col }
    }
}

/// Where `cell` lies once a tall board is transposed into its stored orientation.
pub(crate) const fn lay_down(size: Size, cell: usize) -> usize {
    if size.is_tall() { cell % size.cols() * size.rows() + cell / size.cols() } else { cell }
}

const fn is_home(stored: Size, cell: usize) -> bool {
    Symmetry::homing(stored, cell).apply(stored, cell) == cell
}

/// The blank's cell in each section's goal, in file order.
pub(crate) fn homes(stored: Size) -> impl Iterator<Item = usize> {
    (0..stored.cells()).rev().filter(move |&cell| is_home(stored, cell))
}

/// How the boards of one size look from the table, for goals with the blank on one cell.
/// The arrays are padded to the width of a vector.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    #[cfg_attr(
        not(feature = "std"),
        expect(dead_code, reason = "only the vector kernels need it")
    )]
    pub symmetry: Symmetry,
    pub section: u8,
    pub home: u8,
    /// The stored cell for each of the caller's cells.
    pub to_stored: [u8; 16],
    /// The caller's cell for each stored cell.
    pub from_stored: [u8; 16],
    /// The new name of the tile that the goal has on each of the caller's cells.
    pub names: [u8; 16],
    /// The stored move for each of the caller's moves.
    pub moves: [Move; 4],
}

const SIDES: usize = MAX_SIDE - 1;

static FRAMES: [[[Frame; MAX_CELLS]; SIDES]; SIDES] = {
    let mut frames = [[[Frame::new(Size::EIGHT_PUZZLE, 0); MAX_CELLS]; SIDES]; SIDES];
    let mut slot = 0;
    while slot < SIDES * SIDES * MAX_CELLS {
        let (rows, cols, blank) =
            (slot / MAX_CELLS / SIDES, slot / MAX_CELLS % SIDES, slot % MAX_CELLS);
        if let Ok(size) = Size::new(rows + 2, cols + 2)
            && blank < size.cells()
        {
            frames[rows][cols][blank] = Frame::new(size, blank);
        }
        slot += 1;
    }
    frames
};

impl Frame {
    #[inline]
    pub fn of(goal: &Board) -> &'static Self {
        Self::at(goal.size(), goal.blank())
    }

    #[inline]
    pub fn at(size: Size, goal_blank: usize) -> &'static Self {
        &FRAMES[size.rows() - 2][size.cols() - 2][goal_blank]
    }

    const fn new(size: Size, goal_blank: usize) -> Self {
        let stored = size.stored();
        let symmetry = Symmetry::homing(stored, lay_down(size, goal_blank));
        let home = symmetry.apply(stored, lay_down(size, goal_blank));
        let mut frame = Self {
            symmetry,
            section: 0,
            home: home as u8,
            to_stored: [0; 16],
            from_stored: [0; 16],
            names: [0; 16],
            moves: Move::ALL,
        };
        let mut cell = 0;
        while cell < size.cells() {
            let image = symmetry.apply(stored, lay_down(size, cell));
            frame.to_stored[cell] = image as u8;
            frame.from_stored[image] = cell as u8;
            frame.names[cell] = (image - (image > home) as usize) as u8;
            frame.section += (cell > home && is_home(stored, cell)) as u8;
            cell += 1;
        }
        let down = direction(frame.to_stored[0], frame.to_stored[size.cols()]);
        let right = direction(frame.to_stored[0], frame.to_stored[1]);
        frame.moves = [down.opposite(), down, right.opposite(), right];
        frame
    }
}

/// The move between two neighbouring cells.
const fn direction(from: u8, to: u8) -> Move {
    match to as i8 - from as i8 {
        1 => Move::Right,
        -1 => Move::Left,
        2.. => Move::Down,
        _ => Move::Up,
    }
}
