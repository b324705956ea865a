//! A board as the search holds it, and the moves that led there.

use std::array;

use crate::{board::Move, patterns::Part};

/// A board, seen in a few views. Each view follows one sum of the catalogue, which has `PARTS`
/// patterns and estimates the moves left.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(in crate::search) struct Node<const VIEWS: usize, const PARTS: usize> {
    pub(super) parts: [[Part; PARTS]; VIEWS],
    pub(super) trail: Trail<PARTS>,
    pub(super) tiles: Tiles,
    /// The number of each view's sum.
    pub(super) sums: [u8; VIEWS],
    /// The depth plus each view's estimate: no solution through this node is shorter.
    pub(super) lengths: [u8; VIEWS],
    pub(super) depth: u8,
    pub(super) blank: u8,
    /// A bit for each of the moves `udlr` that is worth trying.
    pub(super) exits: u8,
}

impl<const VIEWS: usize, const PARTS: usize> Node<VIEWS, PARTS> {
    /// A board that has no views yet.
    pub(super) fn new(tiles: Tiles, blank: u8, exits: u8) -> Self {
        Self {
            parts: [[Part::default(); PARTS]; VIEWS],
            trail: Trail([[0; 16]; PARTS]),
            tiles,
            sums: [0; VIEWS],
            lengths: [0; VIEWS],
            depth: 0,
            blank,
            exits,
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

/// Moves, in two bits each. Boards with more patterns have longer solutions, and 64 moves for each
/// pattern are enough.
#[derive(Clone, Copy)]
pub(super) struct Trail<const PARTS: usize>([[u8; 16]; PARTS]);

impl<const PARTS: usize> Trail<PARTS> {
    pub const MAX_MOVES: u32 = 64 * PARTS as u32 - 4;

    #[inline(always)]
    pub fn set(&mut self, depth: u8, way: u8) {
        self.0.as_flattened_mut()[usize::from(depth / 4) % (16 * PARTS)] |= way << (depth % 4 * 2);
    }

    fn get(&self, depth: u8) -> Move {
        Move::ALL[usize::from(self.0.as_flattened()[usize::from(depth / 4)] >> (depth % 4 * 2) & 3)]
    }
}

/// Five bits for each cell: its tile's cell in the goal, XORed with the blank's. So the blank is 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tiles(pub u128);

const CELL_BITS: u32 = 5;

/// The lowest bit of each cell.
static UNITS: [u128; 32] = {
    let (mut units, mut cell) = ([0; 32], 0);
    while CELL_BITS * cell < u128::BITS {
        units[cell as usize] = 1 << (CELL_BITS * cell);
        cell += 1;
    }
    units
};

impl Tiles {
    pub fn new(tiles: impl Iterator<Item = u8>) -> Self {
        Self(tiles.zip(UNITS).map(|(tile, unit)| u128::from(tile) * unit).sum())
    }

    #[inline(always)]
    pub fn get(self, cell: u8) -> u8 {
        self.0.wrapping_shr(CELL_BITS * u32::from(cell)) as u8 % 32
    }

    /// Once `tile` has gone from one of these cells to the other.
    #[inline(always)]
    pub fn moved(self, tile: u8, cells: [u8; 2]) -> Self {
        let [from, to] = array::from_fn(|end| UNITS[usize::from(cells[end] % 32)]);
        Self(self.0 ^ u128::from(tile).wrapping_mul(from | to))
    }
}
