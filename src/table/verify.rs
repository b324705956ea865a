//! Proves a table's distances right, with no code of the generator's.

use super::Table;
use crate::{
    format::{TableError, wrong_distance},
    index::{Position, homes, section_len},
};

/// The entries in one task.
const STRETCH: usize = 1 << 18;

impl Table<'_> {
    /// Proves every distance: only the goal is 0, and every other entry is one more than its
    /// smallest neighbour. The true distances are the only numbers with that property.
    ///
    /// With the `parallel` feature, large tables use every core, on threads that end with the call.
    ///
    /// ```
    /// tilebase::Table::builtin().verify()?;
    /// # Ok::<(), tilebase::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`TableError::WrongDistance`], for the first entry that breaks the rule.
    pub fn verify(&self) -> Result<(), TableError> {
        verify(self, None, |_| {})
    }
}

/// As [`Table::verify`]; `progress` learns how many more entries have been proved.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
pub(crate) fn verify(
    table: &Table,
    threads: Option<usize>,
    progress: impl Fn(u64) + Sync,
) -> Result<(), TableError> {
    let stored = table.size();
    #[cfg(feature = "parallel")]
    let pool = super::pool::for_size(stored, threads);
    for (number, (home, section)) in
        homes(stored).zip(table.entries().chunks(section_len(stored))).enumerate()
    {
        let stretches = 0..section.len().div_ceil(STRETCH);
        let first_wrong_in = |stretch: usize| {
            let entries = stretch * STRETCH..section.len().min((stretch + 1) * STRETCH);
            progress(entries.len() as u64);
            let mut position = Position::at(stored, home, entries.start);
            entries.into_iter().find(|&index| {
                // A move off the board stays here, and no entry is one more than itself.
                let nearest = position
                    .neighbours(stored)
                    .iter()
                    .fold(u8::MAX, |nearest, next| nearest.min(section[next.index(stored)]));
                let expected = if position.is_goal(home) { 0 } else { u16::from(nearest) + 1 };
                position.advance(stored, home);
                u16::from(section[index]) != expected
            })
        };
        let first_wrong = 'search: {
            #[cfg(feature = "parallel")]
            if let Some(pool) = &pool {
                use rayon::prelude::*;
                break 'search pool
                    .install(|| stretches.into_par_iter().find_map_first(first_wrong_in));
            }
            break 'search stretches.into_iter().find_map(first_wrong_in);
        };
        if let Some(index) = first_wrong {
            return Err(wrong_distance(number * section.len() + index));
        }
    }
    Ok(())
}
