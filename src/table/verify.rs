//! Proves a table's distances right, with no code of the generator's.

use std::{
    iter,
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicUsize, Ordering},
};

use super::{Table, routes::Routes};
use crate::workers::Workers;
use crate::{
    format::{TableError, wrong_distance},
    index::{homes, section_len},
};

impl Table<'_> {
    /// Proves every distance: only the goal is 0, and every other entry is one more than its
    /// smallest neighbour. The true distances are the only numbers with that property. The 4x4 table
    /// is generated again, and compared.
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
    let stored = table.size();
    if stored.is_searched() {
        return super::rebuild::compare(table, threads, watch);
    }
    let len = section_len(stored);
    let workers = Workers::for_table(stored, threads);
    let proved = AtomicUsize::new(0);
    for (number, (home, section)) in homes(stored).zip(table.entries().chunks(len)).enumerate() {
        let routes = Routes::new(stored, home);
        let first_wrong = AtomicUsize::new(len);
        let watched = workers.share(
            routes.stretches(),
            |stretch, nearest| {
                proved.fetch_add(stretch.len(), Ordering::Relaxed);
                routes.find_nearest(section, stretch.clone(), nearest);
                let wrong = find_wrong(section, routes.goal(), stretch, nearest);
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

/// `nearest` holds the smallest neighbour of each entry of the stretch.
fn find_wrong(section: &[u8], goal: usize, stretch: Range<usize>, nearest: &[u8]) -> Option<usize> {
    let mut entries = iter::zip(stretch.clone(), iter::zip(&section[stretch], nearest));
    entries.find_map(|(index, (&entry, &nearest))| {
        let expected = if index == goal { 0 } else { u16::from(nearest) + 1 };
        (u16::from(entry) != expected).then_some(index)
    })
}
