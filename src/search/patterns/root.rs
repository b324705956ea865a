//! A pair as the tables see it: turned until the goal's blank is on a home, and renamed.

use std::array;

use super::node::Node;
use crate::{
    board::{Board, Move},
    patterns::{PatternTable, Placement, Scheme, grid},
};

/// Where a search begins.
#[derive(Clone, Copy)]
pub(super) struct Root {
    pub placements: [Placement; 4],
    /// The cells of the grid that the board has.
    pub board: u16,
    /// Whether the rows were reversed, and the columns.
    flips: [bool; 2],
}

impl Root {
    /// With every count still 0.
    pub fn new(scheme: &Scheme, start: &Board, goal: &Board) -> Self {
        let side = scheme.side;
        let lines = |cell: usize| [cell as u8 / side, cell as u8 % side];
        let flips = lines(goal.blank()).map(|line| line >= 2);
        let turned = |cell: usize| {
            let [row, col] = lines(cell);
            let flipped = |line, flip| if flip { side - 1 - line } else { line };
            flipped(row, flips[0]) * grid::WIDTH + flipped(col, flips[1])
        };
        // For each view, the cell where the tile on each cell belongs.
        let mut homes = [[0; 16]; 2];
        let mut blanks = [0; 2];
        for (cell, &tile) in start.cells().iter().enumerate() {
            let (cell, home) = (turned(cell), turned(goal.place_of(tile)));
            homes[0][usize::from(cell)] = home;
            homes[1][usize::from(grid::transposed(cell))] = grid::transposed(home);
            if tile == 0 {
                blanks = [cell, grid::transposed(cell)];
            }
        }
        let placements = array::from_fn(|part| {
            let (homes, blank) = (&homes[part / 2], blanks[part / 2]);
            let home_of = |cell: u8| homes[usize::from(cell)];
            let table = scheme.tables_for(home_of(blank))[part % 2];
            Placement { table, part: table.part(scheme.board, home_of), blank }
        });
        Self { placements, board: scheme.board, flips }
    }

    /// The fewest moves that each view allows.
    pub fn estimates(&self) -> [u8; 2] {
        let counts = self.placements.map(|placement| placement.part.count());
        [counts[0] + counts[1], counts[2] + counts[3]]
    }

    pub fn tables(&self) -> [PatternTable; 4] {
        self.placements.map(|placement| placement.table)
    }

    /// The first node of a pass.
    pub fn node(&self, bound: u8) -> Node {
        Node {
            parts: self.placements.map(|placement| placement.part),
            slack: self.estimates().map(|estimate| bound.saturating_sub(estimate) / 2),
            blank: self.placements[0].blank,
            exits: grid::exits(self.board, self.placements[0].blank),
            ..Node::default()
        }
    }

    /// What one of the caller's moves is on the turned board.
    pub fn turned(&self, step: Move) -> u8 {
        step as u8 ^ u8::from(self.flips[step as usize / 2])
    }
}
