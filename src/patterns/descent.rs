//! An entry's whole count, from its one bit: the steps that it takes to walk down to the goal.

use super::{Entry, Part, Patterns, grid};
use crate::format::{TableError, wrong_distance};

/// No table has a larger count.
const MAX_COUNT: i8 = 38;

/// One walk, which always has a step on trial.
#[derive(Clone, Copy)]
struct Descent {
    /// The entry that it counts.
    number: usize,
    /// Its count is right only modulo 4.
    here: Part,
    untried: u128,
    steps: i8,
}

/// Gives each part, whose count must be 0, its count of moves. The walks take turns, so that their
/// loads overlap.
#[inline(always)]
pub(crate) fn count(patterns: Patterns, entries: &mut [Entry]) -> Result<(), TableError> {
    let (scheme, grid) = (patterns.scheme, patterns.scheme.grid);
    let (mut trials, mut bits) = (entries.to_vec(), vec![0; entries.len()]);
    patterns.locate(&trials, &mut bits)?;
    let mut descents = Vec::with_capacity(entries.len());
    for (number, Entry { part, .. }) in trials.iter_mut().enumerate() {
        let is_odd = grid.colour(part.cells()) != grid.colour(scheme.table_of(*part).goal);
        // As if the first step led down to the start.
        *part = part.counted(2 * patterns.read(bits[number]) as i8 + i8::from(is_odd) + 1);
        descents.push(Descent { number, here: *part, untried: 0, steps: -1 });
    }

    while !descents.is_empty() {
        for walk in (0..descents.len()).rev() {
            let descent = &mut descents[walk];
            if patterns.read(bits[walk]) != descent.here.rising_bit() {
                let Entry { part, blank } = trials[walk];
                let (table, region) =
                    (scheme.table_of(part), grid.region(grid.all & !part.cells(), blank));
                descent.here = part.counted(-1);
                descent.untried = grid.steps_from(region, part.cells());
                descent.steps += 1;
                if table.is_solved(part) && region >> table.home & 1 == 1 {
                    let start = &mut entries[descent.number].part;
                    *start = start.counted(descent.steps);
                    descents.swap_remove(walk);
                    trials.swap_remove(walk);
                    bits.swap_remove(walk);
                    continue;
                }
            }
            // Sideways moves come first, since their entries are near.
            let number = descent.untried.checked_ilog2().filter(|_| descent.steps < MAX_COUNT);
            let number = number.ok_or_else(|| wrong_distance(bits[walk] as usize / 8))?;
            descent.untried ^= 1 << number;
            let shift = scheme.shift(0, grid::step(number as u8));
            trials[walk] = Entry { part: descent.here.moved(shift), blank: shift.from };
            patterns.locate(&trials[walk..=walk], &mut bits[walk..=walk])?;
        }
    }
    Ok(())
}
