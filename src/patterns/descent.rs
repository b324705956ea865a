//! An entry's whole count, from its one bit: the steps that it takes to walk down to the goal.

use super::{Part, Patterns, grid};
use crate::format::{TableError, wrong_distance};

/// No table has a larger count.
const MAX_COUNT: i8 = 38;

/// So many walks take turns, so that their loads overlap.
const WALKS: usize = 8;

/// An entry: a pattern's part of a board, and the blank's cell, turned as the part is.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub part: Part,
    pub blank: u8,
}

/// One walk, which always has a step on trial.
#[derive(Clone, Copy, Default)]
struct Descent {
    /// Its count is right only modulo 4.
    here: Part,
    untried: u128,
    trial: Placement,
    steps: i8,
}

/// Gives each part, whose count must be 0, its count of moves.
#[inline(always)]
pub(super) fn count(patterns: Patterns, placements: &mut [Placement]) -> Result<(), TableError> {
    let (scheme, grid) = (patterns.scheme, patterns.scheme.grid);
    let locate = |entry: Placement| patterns.locate(patterns.key(entry.part, entry.blank));
    for placements in placements.chunks_mut(WALKS) {
        let (mut descents, mut bits) = ([Descent::default(); WALKS], [0; WALKS]);
        for (bit, &entry) in bits.iter_mut().zip(&*placements) {
            *bit = locate(entry);
        }
        patterns.admit(&bits)?;
        for (walk, &Placement { part, blank }) in placements.iter().enumerate() {
            let is_odd = grid.colour(part.cells()) != grid.colour(scheme.table_of(part).goal);
            // As if the first step led down to the start.
            let here = part.counted(2 * patterns.read(bits[walk]) as i8 + i8::from(is_odd) + 1);
            descents[walk] =
                Descent { here, untried: 0, trial: Placement { part: here, blank }, steps: -1 };
        }

        let mut walking = (1_u32 << placements.len()) - 1;
        while walking != 0 {
            for walk in grid::each(walking).map(usize::from) {
                let descent = &mut descents[walk];
                if patterns.read(bits[walk]) != descent.here.rising_bit() {
                    let Placement { part, blank } = descent.trial;
                    let (table, region) =
                        (scheme.table_of(part), grid.region(grid.all & !part.cells(), blank));
                    descent.here = part.counted(-1);
                    descent.untried = grid.shifts_into(region, part.cells());
                    descent.steps += 1;
                    if table.is_solved(part) && region >> table.home & 1 == 1 {
                        placements[walk].part = placements[walk].part.counted(descent.steps);
                        walking &= !(1 << walk);
                        continue;
                    }
                }
                // Sideways moves come first, since their entries are near.
                let number = descent.untried.checked_ilog2().filter(|_| descent.steps < MAX_COUNT);
                let number = number.ok_or_else(|| wrong_distance(bits[walk] as usize / 8))?;
                descent.untried ^= 1 << number;
                let shift = grid.shift(number as u8);
                descent.trial = Placement { part: descent.here.moved(&shift), blank: shift.from };
                bits[walk] = locate(descent.trial);
            }
            patterns.admit(&bits)?;
        }
    }
    Ok(())
}
