//! A board as the search holds it, and the moves that led there.

use crate::{
    board::{AnyBoard, Cells, Move},
    patterns::{Part, grid::Grid},
};

/// A board, seen in a few views. Each view follows one sum of the catalogue, which has `PARTS`
/// patterns and estimates the moves left.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(in crate::search) struct Node<const VIEWS: usize, const PARTS: usize> {
    pub(super) parts: [[Part; PARTS]; VIEWS],
    pub(super) tiles: Tiles<PARTS>,
    pub(super) trail: Trail<PARTS>,
    /// For each cell, two bits for each view: the place of the part that has the cell's tile.
    pub(super) owners: [u8; 25],
    /// The depth plus each view's estimate: no solution through this node is shorter.
    pub(super) lengths: [u8; VIEWS],
    pub(super) depth: u8,
    pub(super) blank: u8,
    /// A bit for each of the moves `udlr` that is worth trying.
    pub(super) exits: u8,
}

impl<const VIEWS: usize, const PARTS: usize> Node<VIEWS, PARTS> {
    /// A start, which has no views yet.
    pub(super) fn new(grid: Grid, start: &AnyBoard, goal: &AnyBoard) -> Self {
        let blank = start.blank() as u8;
        Self {
            parts: [[Part::default(); PARTS]; VIEWS],
            trail: Trail([[0; _]; PARTS]),
            tiles: Tiles::new(start.homes_in(goal).into_iter().map(|home| home as u8)),
            owners: [0; 25],
            lengths: [0; VIEWS],
            depth: 0,
            blank,
            exits: grid.exits(blank),
        }
    }

    /// No solution through this node is shorter.
    #[inline(always)]
    pub(super) fn length(&self) -> u8 {
        self.lengths.into_iter().fold(0, u8::max)
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        (0..self.depth).map(|depth| self.trail.get(depth)).collect()
    }
}

/// Moves, in two bits each. Boards with more patterns have longer solutions, and 48 moves for each
/// pattern are more than any pass gets to.
#[derive(Clone, Copy)]
pub(super) struct Trail<const PARTS: usize>([[u8; 12]; PARTS]);

impl<const PARTS: usize> Trail<PARTS> {
    pub const MAX_MOVES: u32 = 48 * PARTS as u32;

    #[inline(always)]
    pub fn set(&mut self, depth: u8, way: u8) {
        self.0.as_flattened_mut()[usize::from(depth / 4)] |= way << (depth % 4 * 2);
    }

    fn get(&self, depth: u8) -> Move {
        Move::ALL[usize::from(self.0.as_flattened()[usize::from(depth / 4)] >> (depth % 4 * 2) & 3)]
    }
}

/// A number with room for a board: 64 bits if that has two patterns, and 128 if it has four.
#[derive(Clone, Copy)]
pub(super) struct Word<const PARTS: usize>([[u8; 4]; PARTS]);

impl<const PARTS: usize> Word<PARTS> {
    #[inline(always)]
    pub fn new(bits: u128) -> Self {
        let mut bytes = [[0; 4]; PARTS];
        bytes.as_flattened_mut().copy_from_slice(&bits.to_le_bytes()[..4 * PARTS]);
        Self(bytes)
    }

    #[inline(always)]
    pub fn bits(self) -> u128 {
        let mut bytes = [0; 16];
        bytes[..4 * PARTS].copy_from_slice(self.0.as_flattened());
        u128::from_le_bytes(bytes)
    }
}

/// For each cell, where its tile or the blank belongs. That is the tile's name.
#[derive(Clone, Copy)]
pub(super) struct Tiles<const PARTS: usize>(Word<PARTS>);

impl<const PARTS: usize> Tiles<PARTS> {
    /// Shifts are quicker in 64 bits.
    const IS_NARROW: bool = PARTS == 2;
    const CELL_BITS: u32 = if Self::IS_NARROW { 4 } else { 5 };

    pub fn new(tiles: impl Iterator<Item = u8>) -> Self {
        Self(Word::new(tiles.zip(0..).map(|(tile, cell)| Self::placed(tile, cell)).sum()))
    }

    #[inline(always)]
    pub fn bits(self) -> u128 {
        self.0.bits()
    }

    #[inline(always)]
    fn placed(tile: u8, cell: u8) -> u128 {
        let shift = Self::CELL_BITS * u32::from(cell);
        if Self::IS_NARROW {
            u64::from(tile).wrapping_shl(shift).into()
        } else {
            u128::from(tile).wrapping_shl(shift)
        }
    }

    #[inline(always)]
    pub fn get(self, cell: u8) -> u8 {
        let shift = Self::CELL_BITS * u32::from(cell);
        if Self::IS_NARROW {
            (self.bits() as u64).wrapping_shr(shift) as u8 % 16
        } else {
            self.bits().wrapping_shr(shift) as u8 % 32
        }
    }

    /// Where each tile is.
    pub fn cells(self, grid: Grid) -> [u8; 32] {
        let mut cells = [0; 32];
        (0..grid.cells()).for_each(|cell| cells[usize::from(self.get(cell))] = cell);
        cells
    }

    /// Once the tile on `from` has changed places with the blank, whose name is `home`.
    #[inline(always)]
    pub fn moved(self, from: u8, blank: u8, home: u8) -> Self {
        let change = self.get(from) ^ home;
        Self(Word::new(self.bits() ^ Self::placed(change, from) ^ Self::placed(change, blank)))
    }
}
