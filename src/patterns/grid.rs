//! Sets of cells on a grid four wide, as 16 bits in reading order.

/// The cells in a row of the grid.
pub(crate) const WIDTH: u8 = 4;

const FIRST_COLUMN: u16 = 0x1111;
const LAST_COLUMN: u16 = 0x8888;

/// The cells that have one colour on a chessboard.
const DARK: u16 = 0x5A5A;

/// What each of the moves `udlr` adds to the blank's cell.
pub(crate) const STRIDES: [i8; 4] = [-4, 4, -1, 1];

/// For each of the moves `udlr`, where it takes a blank that is on any of `cells`.
#[inline]
pub(crate) const fn moved(cells: u16) -> [u16; 4] {
    [cells >> WIDTH, cells << WIDTH, (cells & !FIRST_COLUMN) >> 1, (cells & !LAST_COLUMN) << 1]
}

/// A bit for each of the moves `udlr` that a blank on `cell` can make.
pub(crate) fn exits(board: u16, cell: u8) -> u8 {
    let targets = moved(1 << cell);
    (0..4).map(|way| u8::from(targets[way] & board != 0) << way).sum()
}

/// The cells of `free` that a blank can reach from `cell`.
#[inline]
pub(crate) fn region(free: u16, cell: u8) -> u16 {
    let mut region = 1 << cell;
    loop {
        let grown = moved(region).into_iter().fold(region, |all, cells| all | cells) & free;
        if grown == region {
            return region;
        }
        region = grown;
    }
}

/// Changes whenever one of `cells` gives way to its neighbour.
#[inline]
pub(crate) const fn colour(cells: u16) -> bool {
    (cells & DARK).count_ones() % 2 == 1
}

pub(crate) const fn transposed(cell: u8) -> u8 {
    cell % WIDTH * WIDTH + cell / WIDTH
}

/// The members of a set, lowest first.
pub(crate) fn each(set: impl Into<u64>) -> impl Iterator<Item = u8> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(member)
    })
}

/// The move of a tile from one cell to the next, where the blank was.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shift {
    /// The two cells.
    pub both: u16,
    /// The cells before both in reading order.
    before: u16,
    /// The two cells, and those between them in reading order.
    span: u16,
    /// The tile's cell, and so the blank's next one.
    pub from: u8,
    to: u8,
}

impl Shift {
    #[inline]
    pub fn new(from: u8, to: u8) -> Self {
        let before = (1 << from.min(to)) - 1;
        let span = u16::MAX >> (15 - from.max(to)) & !before;
        Self { both: 1 << from | 1 << to, before, span, from, to }
    }

    /// Each way to move one of `tiles` into `region`, as a set for [`Shift::numbered`].
    #[inline]
    pub fn all_into(region: u16, tiles: u16) -> u64 {
        moved(region).iter().rev().fold(0, |all, &targets| all << 16 | u64::from(targets & tiles))
    }

    /// Sideways moves have the highest numbers.
    #[inline]
    pub fn numbered(number: u8) -> Self {
        let from = number % 16;
        Self::new(from, from.wrapping_add_signed(-STRIDES[usize::from(number / 16)]))
    }

    #[inline(always)]
    pub fn goes_later(&self) -> bool {
        self.from < self.to
    }

    /// The places that the tile crosses in the list of the tiles on `cells`: the first one, and how
    /// many there are with its own.
    #[inline(always)]
    pub fn crossing(&self, cells: u16) -> (u32, u32) {
        ((cells & self.before).count_ones(), (cells & self.span).count_ones())
    }
}
