//! What the search explores: lists of tiles, in groups that moves connect.
//!
//! A group holds the orders of one parity that a list can have while its cells stay the same. For a
//! whole board, a group is a cell of the blank. For a pattern, it is a layout and a parity.

/// Which way a tile travels along the list of tiles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Travel {
    Later,
    Earlier,
}

impl Travel {
    pub fn reversed(self) -> Self {
        if self == Self::Later { Self::Earlier } else { Self::Later }
    }
}

/// What a move does to the list: a tile goes from one end of `len` places to the other.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Crossing {
    pub first: u8,
    pub len: u8,
    pub travel: Travel,
}

impl Crossing {
    /// A move that leaves the order alone, as every sideways move does.
    pub const NONE: Self = Self { first: 0, len: 1, travel: Travel::Later };

    /// No list has more than 11 tiles, and no crossing more than 6 places.
    pub const NUMBERS: usize = 11 * 6 * 2;

    pub fn number(self) -> usize {
        2 * usize::from(6 * self.first + self.len - 1) + self.travel as usize
    }

    /// Whether the tile passes an odd number of others.
    pub fn changes_parity(self) -> bool {
        self.len.is_multiple_of(2)
    }
}

pub(crate) struct Group {
    /// The moves that end here, each with the group where it begins.
    pub arrivals: Vec<(u32, Crossing)>,
    /// Every move changes this, as on a chessboard.
    pub colour: bool,
    /// The orders here are odd if this differs from the goal's group.
    pub parity: bool,
}

pub(crate) struct Graph {
    pub tiles: usize,
    pub groups: Vec<Group>,
}

impl Graph {
    /// Every tile of a board, in a group for each cell of the blank.
    pub fn of_board(rows: usize, cols: usize) -> Self {
        let group = |cell: usize| {
            let (row, col) = (cell / cols, cell % cols);
            let below =
                |upper: usize, travel| Crossing { first: upper as u8, len: cols as u8, travel };
            let arrivals = [
                (col > 0).then(|| (cell - 1, Crossing::NONE)),
                (col + 1 < cols).then(|| (cell + 1, Crossing::NONE)),
                (row > 0).then(|| (cell - cols, below(cell - cols, Travel::Earlier))),
                (row + 1 < rows).then(|| (cell + cols, below(cell, Travel::Later))),
            ];
            Group {
                arrivals: arrivals
                    .into_iter()
                    .flatten()
                    .map(|(cell, crossing)| (cell as u32, crossing))
                    .collect(),
                colour: (row + col) % 2 == 1,
                // A vertical move carries a tile past `cols - 1` others.
                parity: row * (cols - 1) % 2 == 1,
            }
        };
        Self { tiles: rows * cols - 1, groups: (0..rows * cols).map(group).collect() }
    }
}
