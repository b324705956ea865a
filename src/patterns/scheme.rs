//! A scheme: the patterns of one size of board, and where their tables lie in its file.

use std::sync::OnceLock;

use super::{
    Catalogue, Part,
    directory::Directory,
    grid::{self, Grid, SYMMETRIES, Shift},
    part::MAX_TABLES,
};

/// The moves of the blank are numbered `4 * cell + way`, with the ways in the order `udlr`.
const STEPS: usize = 4 * 32;

/// Where a move takes the blank.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub target: u8,
    /// The blank's exits from there, but for the way back.
    pub exits: u8,
}

/// The patterns of a square board, and what follows from them.
pub(crate) struct Scheme {
    pub grid: Grid,
    /// Whether every goal has just two sums, of which only the second transposes the board. Every move
    /// is then sideways in one of them.
    pub is_crosswise: bool,
    pub(super) directory: Directory,
    tables: [PatternTable; MAX_TABLES],
    table_count: usize,
    steps: [Step; STEPS],
    /// What each step is on the board that each symmetry makes.
    shifts: [[Shift; STEPS]; SYMMETRIES],
    /// For each cell of the goal's blank.
    catalogues: [OnceLock<Catalogue>; 32],
}

/// A row of bits for each order of a pattern's tiles, with a bit for each layout.
#[derive(Clone, Copy)]
pub(super) struct PatternTable {
    /// The cells that the tiles belong on.
    pub goal: u32,
    /// A cell of the blank's region in the goal.
    pub home: u8,
    pub layouts: u32,
    pub row_bits: u32,
    pub first_bit: u32,
}

impl Scheme {
    /// The tables are in file order, and those with as many tiles stand together.
    pub(super) const fn new(side: u8, directory: Directory, listed: &[PatternTable]) -> Self {
        let grid = Grid::new(side);
        let mut tables = [listed[0]; MAX_TABLES];
        let (mut number, mut first_bit) = (0, 8 * directory.len(grid) as u32);
        while number < listed.len() {
            tables[number] = PatternTable { first_bit, ..listed[number] };
            first_bit = tables[number].end_bit();
            number += 1;
        }

        let mut shifts = [[Shift::new(0, 1); STEPS]; SYMMETRIES];
        let mut steps = [Step { target: 0, exits: 0 }; STEPS];
        let mut slot = 0;
        while slot < 4 * grid.cells() as usize * SYMMETRIES {
            let (step, symmetry) = (slot / SYMMETRIES, (slot % SYMMETRIES) as u8);
            let (to, from) = (step as u8 / 4, grid.moved(1 << (step / 4))[step % 4]);
            if from != 0 {
                let target = from.trailing_zeros() as u8;
                steps[step] = Step { target, exits: grid.exits(target) & !(1 << ((step % 4) ^ 1)) };
                let from = grid.turned(symmetry, target);
                shifts[symmetry as usize][step] = Shift::new(from, grid.turned(symmetry, to));
            }
            slot += 1;
        }
        let catalogues = [const { OnceLock::new() }; 32];
        Self {
            grid,
            is_crosswise: false,
            directory,
            tables,
            table_count: listed.len(),
            steps,
            shifts,
            catalogues,
        }
    }

    pub(super) const fn crosswise(mut self) -> Self {
        self.is_crosswise = true;
        self
    }

    pub(super) fn tables(&self) -> &[PatternTable] {
        &self.tables[..self.table_count]
    }

    #[inline(always)]
    pub(super) fn table_of(&self, part: Part) -> &PatternTable {
        &self.tables[part.table()]
    }

    #[inline(always)]
    pub fn step(&self, step: u8) -> Step {
        self.steps[usize::from(step) % STEPS]
    }

    /// What a step is on the board that a symmetry makes.
    #[inline(always)]
    pub(super) fn shift(&self, symmetry: usize, step: u8) -> &Shift {
        &self.shifts[symmetry][usize::from(step) % STEPS]
    }

    /// The sums for a goal with its blank on `home`.
    pub fn catalogue(&self, home: u8) -> &Catalogue {
        self.catalogues[usize::from(home)].get_or_init(|| Catalogue::new(self, home))
    }

    /// The bytes of the directory and all the tables.
    pub const fn len(&self) -> usize {
        self.tables[self.table_count - 1].end_bit() as usize / 8
    }

    /// The entries of all the tables.
    pub fn entries(&self) -> usize {
        self.tables().iter().map(|table| (table.orders() * table.layouts) as usize).sum()
    }
}

impl PatternTable {
    /// Generating confirms the number of `layouts`.
    pub const fn new(cells: &[u8], home: u8, layouts: u32) -> Self {
        Self {
            goal: grid::set_of(cells),
            home,
            layouts,
            row_bits: layouts.next_multiple_of(64),
            first_bit: 0,
        }
    }

    pub const fn tiles(&self) -> u32 {
        self.goal.count_ones()
    }

    const fn orders(&self) -> u32 {
        [1, 1, 2, 6, 24, 120, 720, 5040, 40_320][self.tiles() as usize]
    }

    const fn end_bit(&self) -> u32 {
        self.first_bit + self.orders() * self.row_bits
    }

    /// Whether each of the part's tiles is where it belongs.
    #[inline(always)]
    pub fn is_solved(&self, part: Part) -> bool {
        part.cells() == self.goal && part.order().rank() == 0
    }
}
