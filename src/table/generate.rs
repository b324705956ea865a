//! Runs the search for each section of a size.

use std::convert::Infallible;

use super::{Bytes, Table, workers::Workers};
use crate::{board::Size, format::Layout, index::homes, search::Search};

impl Table<'static> {
    /// Solves every board of a size, in memory.
    ///
    /// Up to 10 cells this takes milliseconds. Twelve cells take seconds and up to 1.2 GB; with the
    /// `parallel` feature they use every core, on threads that end with the call.
    ///
    /// ```
    /// use tilebase::{Board, Table};
    ///
    /// let start: Board = "4 1 2/5 0 3".parse()?;
    /// let table = Table::generate(start.size());
    /// assert_eq!(table.distance(&start, &Board::solved(start.size()))?, Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(size: Size) -> Self {
        let layout = Layout::new(size);
        let mut entries = Vec::with_capacity(layout.entry_count);
        let Ok(()) = generate(
            size,
            None,
            |_| {},
            |distances| {
                entries.extend_from_slice(distances);
                Ok::<(), Infallible>(())
            },
        );
        Self { stored: layout.stored, bytes: Bytes::Owned(entries), entries: 0..layout.entry_count }
    }
}

/// Hands every entry of a size's table to `sink`, in order, holding one section at a time.
/// `progress` learns how many more boards have been solved.
pub(crate) fn generate<Failure>(
    size: Size,
    threads: Option<usize>,
    mut progress: impl FnMut(u64),
    mut sink: impl FnMut(&[u8]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let workers = Workers::for_table(size, threads);
    let stored = size.stored();
    let mut search = Search::new(stored.rows(), stored.cols(), &workers);
    homes(stored).try_for_each(|home| {
        search.solve(home, &mut progress);
        search.emit(&mut sink)
    })
}
