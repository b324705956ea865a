//! A shape's geometry, worked out once so that no search divides.

use super::moves;
use crate::board::{AnyBoard, Cells, Move, Shape};

/// A row and a column. A [`Move`] changes the one numbered by its [`axis`].
pub(super) type Place = [u8; 2];

/// The home of the blank, which belongs in no line.
pub(super) const NOWHERE: Place = [u8::MAX; 2];

/// 0 for a move that changes the row, and 1 for one that changes the column.
pub(super) fn axis(step: Move) -> usize {
    step as usize / 2
}

pub(super) struct Grid {
    /// The rows and the columns.
    pub sides: [usize; 2],
    /// How far a cell is from the next on each axis.
    pub strides: [usize; 2],
    pub places: Vec<Place>,
    /// For each cell, a bit for each move that stays on the board.
    pub exits: Vec<u8>,
    offsets: [isize; 4],
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        let (cells, cols) = (0..shape.cells(), shape.cols());
        let exits = |cell| {
            let open = Move::ALL.into_iter().filter(|&step| shape.neighbour(cell, step).is_some());
            open.map(moves::bit).sum::<u8>()
        };
        Self {
            sides: [shape.rows(), cols],
            strides: [cols, 1],
            places: cells.clone().map(|cell| [(cell / cols) as u8, (cell % cols) as u8]).collect(),
            exits: cells.map(exits).collect(),
            offsets: [-(cols as isize), cols as isize, -1, 1],
        }
    }

    /// For each cell of `start`, where its tile belongs in `goal`.
    pub fn homes(&self, start: &AnyBoard, goal: &AnyBoard) -> Vec<Place> {
        let cells = start.homes_in(goal).into_iter();
        let mut homes: Vec<_> = cells.map(|home| self.places[usize::from(home)]).collect();
        homes[start.blank()] = NOWHERE;
        homes
    }

    /// The place and the home of each tile.
    pub fn tiles(&self, homes: &[Place]) -> impl Iterator<Item = (Place, Place)> + Clone {
        self.places.iter().copied().zip(homes.iter().copied()).filter(|&(_, home)| home != NOWHERE)
    }

    /// One axis's part of the Manhattan distance.
    pub fn distance(&self, homes: &[Place], axis: usize) -> u32 {
        self.tiles(homes).map(|(place, home)| u32::from(place[axis].abs_diff(home[axis]))).sum()
    }

    /// Where one of a cell's exits leads.
    #[inline]
    pub fn after(&self, cell: usize, step: Move) -> usize {
        cell.wrapping_add_signed(self.offsets[step as usize])
    }
}

/// The moves between two places of an empty board.
pub(super) fn apart(from: Place, to: Place) -> u32 {
    u32::from(from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]))
}
