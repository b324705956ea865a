//! Numbers the boards that might lie within a range of distances, to draw from them and reject.
//!
//! A board's Manhattan distance is never above its true one, and has the same parity. Of all 4x4
//! boards, 2 in a million lie at 24 moves; of those that pass this test, 2 in ten thousand do.
//! Seeded samples depend on the numbering.

use std::{collections::TryReserveError, ops::RangeInclusive};

use crate::board::Board;

pub(crate) struct Candidates {
    goal: Board,
    /// The largest Manhattan distance of a candidate.
    budget: usize,
    /// For each set of cells that the first tiles have taken, and each budget that is left: the ways
    /// to place the other tiles.
    ways: Vec<u64>,
}

impl Candidates {
    /// The range must not be empty.
    pub fn new(goal: &Board, distances: &RangeInclusive<u8>) -> Result<Self, TryReserveError> {
        let size = goal.size();
        let is_one_distance = distances.start() == distances.end();
        // No arrangement of 16 cells has a larger sum than 64. This keeps the parity.
        let far = usize::from(*distances.end());
        let budget = far.min(64 + far % 2);
        let (sets, budgets) = (1 << size.cells(), budget + 1);
        let (candidates, mut ways) = (Self { goal: *goal, budget, ways: Vec::new() }, Vec::new());
        ways.try_reserve_exact(sets * budgets)?;
        ways.resize(sets * budgets, 0);
        for taken in (0..sets).rev() {
            let (here, fuller) = ways[taken * budgets..].split_at_mut(budgets);
            if taken.count_ones() as usize == size.cells() - 1 {
                here.iter_mut()
                    .step_by(if is_one_distance { 2 } else { 1 })
                    .for_each(|ways| *ways = 1);
                continue;
            }
            for (cell, cost) in candidates.choices(taken) {
                let then = &fuller[((1 << cell) - 1) * budgets..][..budgets];
                here.iter_mut().skip(cost).zip(then).for_each(|(ways, more)| *ways += more);
            }
        }
        Ok(Self { ways, ..candidates })
    }

    pub fn len(&self) -> u64 {
        self.ways[self.budget]
    }

    pub fn board(&self, mut number: u64) -> Board {
        let size = self.goal.size();
        let mut cells = [0; 16];
        let (mut taken, mut budget) = (0, self.budget);
        for tile in 1..size.cells() as u8 {
            for (cell, cost) in self.choices(taken) {
                let Some(left) = budget.checked_sub(cost) else { continue };
                let ways = self.ways[(taken | 1 << cell) * (self.budget + 1) + left];
                if number < ways {
                    cells[cell] = tile;
                    taken |= 1 << cell;
                    budget = left;
                    break;
                }
                number -= ways;
            }
        }
        Board::from_fn(size, |cell| cells[cell])
    }

    /// Each cell that the next tile can take, and how far that is from its own.
    fn choices(&self, taken: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let size = self.goal.size();
        let lines =
            move |cell: usize| [cell as u8 / size.cols() as u8, cell as u8 % size.cols() as u8];
        let home = lines(self.goal.place_of(taken.count_ones() as u8 + 1));
        (0..size.cells()).filter(move |cell| taken >> cell & 1 == 0).map(move |cell| {
            let [row, col] = lines(cell);
            (cell, usize::from(row.abs_diff(home[0]) + col.abs_diff(home[1])))
        })
    }
}
