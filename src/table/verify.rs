//! Proves a table's distances right, with no code of the generator's.

use std::{
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicUsize, Ordering},
};

use super::{Table, workers::Workers};
use crate::{
    board::Size,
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
        verify(self, None, |_| ControlFlow::Continue(())).map(drop)
    }
}

/// As [`Table::verify`]. `watch` learns how many entries have been proved, and may break off.
pub(crate) fn verify(
    table: &Table,
    threads: Option<usize>,
    mut watch: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, TableError> {
    let (stored, len) = (table.size(), section_len(table.size()));
    let workers = Workers::for_table(stored, threads);
    let proved = AtomicUsize::new(0);
    for (number, (home, section)) in homes(stored).zip(table.entries().chunks(len)).enumerate() {
        let first_wrong = AtomicUsize::new(len);
        let watched = workers.share(
            (0..len).step_by(STRETCH).map(|start| start..len.min(start + STRETCH)),
            |entries, (): &mut ()| {
                proved.fetch_add(entries.len(), Ordering::Relaxed);
                let wrong = find_wrong(stored, home, section, entries);
                first_wrong.fetch_min(wrong.unwrap_or(len), Ordering::Relaxed);
            },
            || watch(proved.load(Ordering::Relaxed) as u64),
        );
        if let Some(index) = Some(first_wrong.into_inner()).filter(|&index| index < len) {
            return Err(wrong_distance(number * len + index));
        }
        if watched.is_break() {
            return Ok(watched);
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn find_wrong(
    stored: Size,
    home: usize,
    section: &[u8],
    mut entries: Range<usize>,
) -> Option<usize> {
    let mut position = Position::at(stored, home, entries.start);
    entries.find(|&index| {
        // A move off the board stays here, and no entry is one more than itself.
        let around = position.neighbours(stored).map(|next| section[next.index(stored)]);
        let nearest = around.into_iter().fold(u8::MAX, u8::min);
        let expected = if position.is_goal(home) { 0 } else { u16::from(nearest) + 1 };
        position.advance(stored, home);
        u16::from(section[index]) != expected
    })
}
