//! Ranks the boards of a beam where there is no table, by how much work seems to be left.
//!
//! The Manhattan distance alone would spend the easy moves first, and leave knots all over the
//! board. So this counts the pairs of tiles that are out of order, and is keener to bring home a
//! tile that is far away, or that belongs near the edge, where it will be in nobody's way.
//!
//! The weights were fitted to uniform 6x6 and 7x7 boards. Only their ratios matter.

use super::{
    beam::{Child, Guide, Level},
    grid::{self, Grid, Place},
};
use crate::{
    board::{AnyBoard, Cells, Move},
    format::TableError,
};

/// Each step that a tile has yet to make.
const STEP: i32 = 10;
/// What a step gains as the tile's home goes from the centre to a corner.
const CORNER_STEP: i32 = 160;
/// What it gains as the home goes from the goal's blank to across the board.
const FAR_STEP: i32 = 50;
/// What it gains with the square of the tiles' mean distance, on the axis where that is less.
/// Without it, the blank of a large and well-shuffled board drifts into a corner and stays.
const SHUFFLED_STEP: i64 = 11;
/// The square of a tile's steps.
const SQUARED_STEP: i32 = 40;
/// Each pair of a tile's steps that are at right angles.
const DIAGONAL: i32 = 110;
/// A pair of tiles that are level on an axis and should not be, or the other way round. One that is
/// in the wrong order counts four times.
const DISCORD: i32 = 17;
/// A short line has few pairs, so a tile's pairs in one line weigh at least this much together.
const LINE_DISCORD: i32 = 100;
/// A pair of tiles in the wrong order, in the line where both belong.
const CONFLICT: i32 = 700;

pub(super) struct Disorder {
    grid: Grid,
    /// For each home, the cost of a step that its tile has yet to make.
    step_costs: Vec<i32>,
    /// For each axis.
    discords: [i32; 2],
}

impl Disorder {
    pub fn new(start: &AnyBoard, goal: &AnyBoard) -> Self {
        let grid = Grid::new(start.shape());
        let homes = grid.homes(start, goal);
        let distance = i64::from(grid.distance(&homes, 0).min(grid.distance(&homes, 1)));
        let step = STEP + (SHUFFLED_STEP * distance.pow(2) / (homes.len() as i64).pow(2)) as i32;
        let [rows, cols] = grid.sides.map(|side| side as i32 - 1);
        let step_cost = |&[row, col]: &Place| {
            let off_centre = (2 * i32::from(row) - rows).abs() + (2 * i32::from(col) - cols).abs();
            let far = grid::apart([row, col], grid.places[goal.blank()]) as i32;
            step + (CORNER_STEP * off_centre + FAR_STEP * far) / (rows + cols)
        };
        let step_costs = grid.places.iter().map(step_cost).collect();
        let discords = [cols, rows].map(|pairs| DISCORD.max(LINE_DISCORD / pairs));
        Self { grid, step_costs, discords }
    }

    /// What a move of the blank adds to a board's rank.
    #[inline]
    fn change(&self, homes: &[Place], blank: usize, step: Move) -> i32 {
        let Grid { sides, strides, .. } = self.grid;
        let (axis, cell) = (grid::axis(step), self.grid.after(blank, step));
        let (from, to, home) = (self.grid.places[cell], self.grid.places[blank], homes[cell]);
        let line = |line: u8| {
            let first = usize::from(line) * strides[axis];
            (0..sides[1 - axis]).map(move |along| homes[first + along * strides[1 - axis]])
        };

        let step_cost = self.step_costs[usize::from(home[0]) * strides[0] + usize::from(home[1])];
        let cost = |place: Place| {
            let [rows, cols] = [0, 1].map(|axis| i32::from(place[axis].abs_diff(home[axis])));
            let steps = rows + cols;
            steps * (step_cost + SQUARED_STEP * steps) + DIAGONAL * rows.min(cols)
        };
        let mut change = cost(to) - cost(from);

        // The tile draws away from the others in the line that it leaves, and level with those in
        // the next. The blank, which seems to belong after them all, is made up for.
        let others = line(from[axis]).zip(line(to[axis]));
        let is_later = |other: Place| home[axis].cmp(&other[axis]) as i32;
        let lead = 1 + others.map(|(one, other)| is_later(one) + is_later(other)).sum::<i32>();
        // Among tiles that are all at home, that would only count its own steps many times over.
        let alone = (sides[1 - axis] as i32 - 1) * (is_later(from) + is_later(to));
        let direction = i32::from(to[axis]) - i32::from(from[axis]);
        change -= 2 * self.discords[axis] * direction * (lead - alone);

        if home[axis] == from[axis] || home[axis] == to[axis] {
            let conflicts = line(home[axis]).zip(0..).filter(|&(other, along)| {
                let is_inverted = (along < from[1 - axis]) != (other[1 - axis] < home[1 - axis]);
                (other[axis] == home[axis]) & is_inverted
            });
            let cost = CONFLICT * conflicts.count() as i32;
            change += if home[axis] == to[axis] { cost } else { -cost };
        }
        change
    }
}

impl Guide for Disorder {
    /// The rank.
    type Memo = u32;

    /// Ranks are only compared, so this leaves room to fall and to rise.
    fn root(&self) -> u32 {
        u32::MAX / 2
    }

    fn rank(&self, level: &Level<u32>, children: &mut [Child<u32>]) -> Result<(), TableError> {
        let cells = self.grid.places.len();
        for child in children {
            let parent = &level.parents[child.parent as usize];
            let homes = &level.homes[child.parent as usize * cells..][..cells];
            let change = self.change(homes, parent.blank.into(), child.step);
            child.rank = parent.memo.saturating_add_signed(change);
            child.memo = child.rank;
        }
        Ok(())
    }
}
