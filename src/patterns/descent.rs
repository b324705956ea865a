//! An entry's whole count, from its one bit: the steps that it takes to walk down to the goal.

use super::{
    Part, PatternTable, Patterns,
    grid::{self, Shift},
};
use crate::format::{TableError, wrong_distance};

/// No table has a larger count.
const MAX_COUNT: i8 = 38;

/// An entry: a table, its pattern's part of a board, and the blank's cell.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub table: PatternTable,
    pub part: Part,
    pub blank: u8,
}

/// One walk, which always has a step on trial.
struct Descent {
    /// Its count is right only modulo 4.
    here: Part,
    untried: u64,
    trial: Placement,
    steps: i8,
}

impl Patterns<'_> {
    /// Gives each part its count of moves. The walks take turns, so that their loads overlap.
    #[inline(always)]
    pub fn count<const N: usize>(&self, placements: &mut [Placement; N]) -> Result<(), TableError> {
        let locate = |entry: &Placement| self.locate(entry.table.key(entry.part, entry.blank));
        let mut bits = placements.each_ref().map(locate);
        self.admit(&bits)?;
        let mut descents: [_; N] = std::array::from_fn(|walk| {
            let Placement { table, part, blank } = placements[walk];
            let is_odd = grid::colour(part.cells()) != grid::colour(table.goal);
            // As if the first step led down to the start.
            let here = part.counted(2 * self.read(bits[walk]) as i8 + i8::from(is_odd) + 1);
            Descent { here, untried: 0, trial: Placement { table, part: here, blank }, steps: -1 }
        });
        let mut walking = (1_u64 << N) - 1;
        while walking != 0 {
            for walk in grid::each(walking).map(usize::from) {
                let descent = &mut descents[walk];
                let leads_down = self.read(bits[walk]) != descent.here.rising_bit();
                if leads_down && descent.step(self.scheme.board) {
                    placements[walk].part = placements[walk].part.counted(descent.steps);
                    walking &= !(1 << walk);
                    continue;
                }
                descent.try_next().ok_or_else(|| wrong_distance(bits[walk] as usize / 8))?;
                bits[walk] = locate(&descent.trial);
            }
            self.admit(&bits)?;
        }
        Ok(())
    }
}

impl Descent {
    /// Takes the step on trial, and tells whether it was the last.
    #[inline(always)]
    fn step(&mut self, board: u16) -> bool {
        let Placement { table, part, blank } = self.trial;
        let region = grid::region(board & !part.cells(), blank);
        self.here = part.counted(-1);
        self.untried = Shift::all_into(region, part.cells());
        self.steps += 1;
        table.is_solved(part) && region >> table.home & 1 == 1
    }

    /// Sideways moves come first, since their entries are near.
    #[inline(always)]
    fn try_next(&mut self) -> Option<()> {
        let number = self.untried.checked_ilog2().filter(|_| self.steps < MAX_COUNT)?;
        self.untried ^= 1 << number;
        let shift = Shift::numbered(number as u8);
        self.trial.part = self.here.moved(&shift);
        self.trial.blank = shift.from;
        Some(())
    }
}
