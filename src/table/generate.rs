//! Runs the generator's search for a size.

use std::collections::TryReserveError;

use super::{Bytes, Table};
use crate::workers::Workers;
use crate::{
    board::Size,
    format::Layout,
    generator::{DISTANCE_BITS, Generator, graph::Graph, reserved},
    index::homes,
    patterns::Scheme,
};

impl Table<'static> {
    /// Generates the table of a size, in memory.
    ///
    /// Up to 10 cells this takes milliseconds. Larger sizes take seconds and up to 1.2 GB; with the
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
    ///
    /// # Panics
    ///
    /// If memory runs out. [`Tablebase`](crate::Tablebase) gives an error instead.
    pub fn generate(size: Size) -> Self {
        Self::try_generate(size).expect("the table does not fit in memory")
    }

    pub(crate) fn try_generate(size: Size) -> Result<Self, TryReserveError> {
        let layout = Layout::new(size);
        let mut entries = reserved(layout.entries_len)?;
        let keep = |piece: &[u8]| {
            entries.extend_from_slice(piece);
            Ok::<(), TryReserveError>(())
        };
        generate(size, None, |_| Ok(()), keep)?;
        Ok(Self {
            stored: layout.stored,
            bytes: Bytes::Owned(entries),
            entries: 0..layout.entries_len,
        })
    }
}

/// Hands the bytes of a size's entries to `sink`, in order, holding one section at a time.
/// `progress` learns how many entries have been solved.
pub(crate) fn generate<Failure: From<TryReserveError>>(
    size: Size,
    threads: Option<usize>,
    mut progress: impl FnMut(u64) -> Result<(), Failure>,
    mut sink: impl FnMut(&[u8]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let workers = Workers::for_table(size, threads);
    let mut solved = 0;
    let mut progress = |more| {
        solved += more;
        progress(solved)
    };
    if size.is_searched() {
        return Scheme::FIFTEEN_PUZZLE.generate(&workers, progress, sink);
    }
    let stored = size.stored();
    let graph = Graph::of_board(stored.rows(), stored.cols());
    let mut search = Generator::new(&graph, DISTANCE_BITS, &workers)?;
    homes(stored).try_for_each(|home| {
        search.solve(home, &mut progress)?;
        search.emit(&mut sink)
    })
}
