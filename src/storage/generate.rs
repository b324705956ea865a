//! Runs the generator for a table of either kind.

use std::{
    collections::TryReserveError,
    io::{self, Write},
};

use crate::{
    format::{Kind, Layout, Writer},
    generator::{DISTANCE_BITS, Generator, graph::Graph},
    patterns::scheme_of,
    workers::Workers,
};

/// The entries that [`generate`] counts up to.
pub(crate) fn entries(layout: Layout) -> usize {
    match layout.kind {
        Kind::Distances(_) => layout.entries_len,
        Kind::Patterns(_) => scheme_of(layout.stored).entries(),
    }
}

/// Generates a table, and writes its file from front to back.
pub(crate) fn write_table(
    layout: Layout,
    threads: Option<usize>,
    progress: impl FnMut(u64) -> io::Result<()>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = Writer::new(layout, out)?;
    generate(layout, threads, progress, |piece| writer.write(piece))?;
    writer.finish()
}

/// Hands the bytes of a table's entries to `sink`, in order, holding one section at a time.
/// `progress` learns how many entries have been solved.
pub(super) fn generate<Failure: From<TryReserveError>>(
    layout: Layout,
    threads: Option<usize>,
    mut progress: impl FnMut(u64) -> Result<(), Failure>,
    mut sink: impl FnMut(&[u8]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let workers = Workers::for_table(layout.stored, threads);
    let mut solved = 0;
    let mut progress = |more| {
        solved += more;
        progress(solved)
    };
    let stored = layout.stored;
    if let Kind::Patterns(_) = layout.kind {
        return scheme_of(stored).generate(&workers, progress, sink);
    }
    let graph = Graph::of_board(stored.rows(), stored.cols());
    let mut generator = Generator::new(&graph, DISTANCE_BITS, &workers)?;
    layout.kind.homes().try_for_each(|home| {
        generator.solve(home, &mut progress)?;
        generator.emit(&mut sink)
    })
}
