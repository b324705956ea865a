//! Pattern tables: the fewest moves that some of the tiles must make, which guide the 4x4 search.
//!
//! With the goal's blank in the top two rows, the tiles of those rows are one pattern and the rest
//! are the other. A table counts only the moves of its own tiles, so the two add up. It stores one
//! bit of each count, which is enough to tell whether a move raises it or lowers it.
//! `docs/format.md` specifies the bytes.

mod descent;
mod generate;
pub(crate) mod grid;
mod layouts;
mod order;
mod part;
#[cfg(test)]
mod tests;

use std::array;

use layouts::Directory;
use order::TileOrder;
pub(crate) use {descent::Placement, part::Part};

use crate::{
    board::Shape,
    format::{self, BLOCK_LEN, TableError, wrong_distance},
};

const HOMES: &[u8] = format::FIFTEEN_PUZZLE.homes;

const UPPER_ROWS: u16 = 0x00FF;
const DIRECTORY_LEN: usize = size_of::<Directory>();

/// The patterns of a square board, and where their tables lie.
pub(crate) struct Scheme {
    pub side: u8,
    /// The board's cells, in the top left of the grid.
    pub board: u16,
    /// The table of the lower tiles, and one of the upper tiles for each home.
    tables: [PatternTable; 1 + HOMES.len()],
    /// The bytes of the directory and all the tables.
    len: usize,
}

/// A row of bits for each order of a pattern's tiles, with a bit for each layout.
#[derive(Clone, Copy)]
pub(crate) struct PatternTable {
    /// The cells that the tiles belong on.
    goal: u16,
    /// A cell of the blank's region in the goal.
    home: u8,
    layouts: u32,
    row_bits: u32,
    first_bit: u32,
}

impl Scheme {
    pub const FIFTEEN_PUZZLE: Self = Self::new(4, 35_347, 27_748);

    /// That of a shape whose file holds pattern tables.
    pub fn of(shape: Shape) -> &'static Self {
        debug_assert_eq!(shape.cols(), usize::from(Self::FIFTEEN_PUZZLE.side));
        &Self::FIFTEEN_PUZZLE
    }

    /// The counts are those of the lower and the upper pattern's layouts, which generating confirms.
    pub const fn new(side: u8, lower_layouts: u32, upper_layouts: u32) -> Self {
        let board = ((1 << side) - 1) * (0x1111 >> (grid::WIDTH * (grid::WIDTH - side)));
        let lower =
            PatternTable::new(board & !UPPER_ROWS, 0, lower_layouts, 8 * DIRECTORY_LEN as u32);
        let mut tables = [lower; 1 + HOMES.len()];
        let mut number = 0;
        while number < HOMES.len() {
            let home = HOMES[number];
            let goal = board & UPPER_ROWS & !(1 << home);
            tables[number + 1] =
                PatternTable::new(goal, home, upper_layouts, tables[number].end_bit());
            number += 1;
        }
        Self { side, board, tables, len: tables[HOMES.len()].end_bit() as usize / 8 }
    }

    /// The tables of the upper and the lower tiles, for a goal with its blank on one of [`HOMES`].
    pub fn tables_for(&self, home: u8) -> [PatternTable; 2] {
        let number = 2 * (home / grid::WIDTH) + home % grid::WIDTH;
        [self.tables[1 + usize::from(number)], self.tables[0]]
    }

    /// The entries of all the tables.
    pub fn entries(&self) -> usize {
        self.tables.iter().map(|table| (table.orders() * table.layouts) as usize).sum()
    }
}

const _: () = assert!(Scheme::FIFTEEN_PUZZLE.len == format::FIFTEEN_PUZZLE.len);

impl PatternTable {
    const fn new(goal: u16, home: u8, layouts: u32, first_bit: u32) -> Self {
        Self { goal, home, layouts, row_bits: layouts.next_multiple_of(64), first_bit }
    }

    const fn tiles(&self) -> u32 {
        self.goal.count_ones()
    }

    const fn orders(&self) -> u32 {
        [1, 1, 2, 6, 24, 120, 720, 5040, 40_320][self.tiles() as usize]
    }

    const fn end_bit(&self) -> u32 {
        self.first_bit + self.orders() * self.row_bits
    }

    /// This pattern's part of a board, with a count of 0. The tile on each of the cells of `board`
    /// belongs on the cell that `home_of` gives.
    pub fn part(&self, board: u16, home_of: impl Fn(u8) -> u8) -> Part {
        let is_member = |&cell: &u8| self.goal >> home_of(cell) & 1 == 1;
        let cells: u16 = grid::each(board).filter(is_member).map(|cell| 1 << cell).sum();
        let name = |cell| (self.goal & ((1 << home_of(cell)) - 1)).count_ones();
        Part::new(cells, TileOrder::new(self.tiles(), grid::each(cells).map(name)))
    }

    #[inline(always)]
    pub fn key(&self, part: Part, blank: u8) -> Key {
        Key { row: self.first_bit + part.rank() * self.row_bits, cells: part.cells(), blank }
    }

    /// Whether each of the part's tiles is where it belongs.
    pub fn is_solved(&self, part: Part) -> bool {
        part.cells() == self.goal && part.rank() == 0
    }
}

/// What it takes to find an entry: the first bit of its order's row, and its layout.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key {
    row: u32,
    cells: u16,
    blank: u8,
}

/// Checks the blocks of a file before they are first read.
pub(crate) trait Gate: Sync {
    fn admit(&self, bits: &[u32]) -> Result<(), TableError>;
}

/// The bytes of a scheme's tables.
#[derive(Clone, Copy)]
pub(crate) struct Patterns<'a> {
    pub scheme: &'a Scheme,
    directory: &'a Directory,
    bytes: &'a [u8],
    gate: Option<&'a dyn Gate>,
}

impl<'a> Patterns<'a> {
    /// With no `gate`, every block must have passed already.
    pub fn new(
        scheme: &'a Scheme,
        bytes: &'a [u8],
        gate: Option<&'a dyn Gate>,
    ) -> Result<Self, TableError> {
        let directory = bytes.as_chunks().0.first_chunk().ok_or_else(|| wrong_distance(0))?;
        let patterns = Self { scheme, directory, bytes, gate };
        let first_bits: [_; DIRECTORY_LEN / BLOCK_LEN] =
            array::from_fn(|block| (8 * block * BLOCK_LEN) as u32);
        patterns.admit(&first_bits)?;
        Ok(patterns)
    }

    /// The bit of an entry, which starts on its way to the cache.
    #[inline(always)]
    pub fn locate(&self, Key { row, cells, blank }: Key) -> u32 {
        let bit = row + layouts::layout(self.directory, cells, blank);
        crate::prefetch::prefetch(self.bytes, bit as usize / 8);
        bit
    }

    /// Must pass before these bits are read.
    #[inline]
    pub fn admit(&self, bits: &[u32]) -> Result<(), TableError> {
        self.gate.map_or(Ok(()), |gate| gate.admit(bits))
    }

    /// Bit 1 of an entry's count of moves.
    #[inline(always)]
    pub fn read(&self, bit: u32) -> u8 {
        self.bytes.get(bit as usize / 8).map_or(0, |byte| byte >> (bit % 8) & 1)
    }
}
