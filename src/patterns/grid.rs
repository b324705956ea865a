//! Sets of cells on a square grid, as bits in reading order.

/// The ways to turn or flip a square onto itself.
pub(crate) const SYMMETRIES: usize = 8;

/// The cells of the largest grid. What a set has above these is ignored when a tile is shifted.
pub(crate) const MAX_CELLS: u32 = 25;

/// A square board.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub side: u8,
    /// Every cell.
    pub all: u32,
    first_column: u32,
    /// The cells that have one colour on a chessboard.
    dark: u32,
}

impl Grid {
    pub const fn new(side: u8) -> Self {
        let mut grid = Self { side, all: 0, first_column: 0, dark: 0 };
        let mut cell = 0;
        while cell < side * side {
            grid.all |= 1 << cell;
            grid.first_column |= ((cell % side == 0) as u32) << cell;
            grid.dark |= ((cell / side + cell % side) as u32 % 2) << cell;
            cell += 1;
        }
        grid
    }

    pub const fn cells(self) -> u8 {
        self.side * self.side
    }

    /// Every set of `count` cells, by value.
    pub fn sets(self, count: u32) -> impl Iterator<Item = u32> {
        // The lowest run of cells carries into the next cell, and the rest of it drops to the bottom.
        let next = |&set: &u32| {
            let carried = set + (1 << set.trailing_zeros());
            Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
        };
        std::iter::successors(Some((1 << count) - 1), next).take_while(move |&set| set <= self.all)
    }

    /// For each of the moves `udlr`, where it takes a blank that is on any of `cells`.
    #[inline(always)]
    pub const fn moved(self, cells: u32) -> [u32; 4] {
        [
            cells >> self.side,
            cells << self.side & self.all,
            (cells & !self.first_column) >> 1,
            cells << 1 & !self.first_column & self.all,
        ]
    }

    /// A bit for each of the moves `udlr` that a blank on `cell` can make.
    pub const fn exits(self, cell: u8) -> u8 {
        let [up, down, left, right] = self.moved(1 << cell);
        (up != 0) as u8
            | ((down != 0) as u8) << 1
            | ((left != 0) as u8) << 2
            | ((right != 0) as u8) << 3
    }

    /// The cells of `free` that a blank can reach from `cell`.
    #[inline(always)]
    pub fn region(self, free: u32, cell: u8) -> u32 {
        let mut region = 1 << cell;
        loop {
            let grown = self.moved(region).iter().fold(0, |all, cells| all | cells) & free | region;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Changes whenever one of `cells` gives way to its neighbour.
    #[inline(always)]
    pub fn colour(self, cells: u32) -> bool {
        (cells & self.dark).count_ones() % 2 == 1
    }

    /// Where a symmetry takes a cell. Its bit 0 reverses each row, bit 1 reverses the order of the
    /// rows, and bit 2 then transposes.
    pub const fn turned(self, symmetry: u8, cell: u8) -> u8 {
        let (row, col, last) = (cell / self.side, cell % self.side, self.side - 1);
        let col = if symmetry & 1 == 0 { col } else { last - col };
        let row = if symmetry & 2 == 0 { row } else { last - row };
        if symmetry & 4 == 0 { row * self.side + col } else { col * self.side + row }
    }

    /// Each way for a blank in `region` to move one of `tiles`, as a set for [`step`].
    #[inline(always)]
    pub fn steps_from(self, region: u32, tiles: u32) -> u128 {
        // The blank goes up from where a tile would go down, and so on.
        let [up, down, left, right] = self.moved(tiles);
        [left, right, up, down].iter().fold(0, |all, &cells| all << 32 | u128::from(cells & region))
    }
}

/// The step that a member of such a set stands for. Sideways ones are the highest members.
#[inline(always)]
pub(crate) fn step(member: u8) -> u8 {
    4 * (member % 32) + member / 32
}

/// The set of these cells.
pub(crate) const fn set_of(mut cells: &[u8]) -> u32 {
    let mut set = 0;
    while let [cell, rest @ ..] = cells {
        set |= 1 << *cell;
        cells = rest;
    }
    set
}

/// The members of a set, lowest first.
#[inline(always)]
pub(crate) fn each(set: impl Into<u128>) -> impl Iterator<Item = u8> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(member)
    })
}

/// The move of a tile from one cell to the next, where the blank was.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    /// The two cells.
    pub both: u32,
    /// The earlier of them in reading order, and all the cells after it.
    onward: u32,
    /// The two cells, and those between them.
    span: u32,
    /// The tile's cell, and so the blank's next one.
    pub from: u8,
    pub goes_later: bool,
}

impl Shift {
    #[inline(always)]
    pub const fn new(from: u8, to: u8) -> Self {
        let both: u32 = 1 << from | 1 << to;
        let onward = (both | both.wrapping_neg()) % (1 << MAX_CELLS);
        Self {
            both,
            onward,
            span: u32::MAX >> both.leading_zeros() & onward,
            from,
            goes_later: from < to,
        }
    }

    /// The places that the tile crosses in the list of the tiles on `cells`: how many there are from
    /// the first of them to the end of the list, and how many it crosses, its own included.
    #[inline(always)]
    pub fn crossing(&self, cells: u32) -> (u32, u32) {
        ((cells & self.onward).count_ones(), (cells & self.span).count_ones())
    }
}
