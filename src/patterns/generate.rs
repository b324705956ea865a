//! Runs the generator's search for each pattern, and lays out its bits as the file has them.

use std::collections::TryReserveError;

use super::{Scheme, layouts::Layouts};
use crate::generator::{Executor, Generator, lehmer, reserved};

/// A thread turns this many words of each group at a time: one cache line.
const TASK_WORDS: usize = 8;

/// The tasks whose rows are held in memory together.
const TASKS_AT_ONCE: usize = 8;

impl Scheme {
    /// Hands all the bytes of the tables to `sink`, in order. `progress` learns how many entries
    /// each level of each table has.
    pub fn generate<Failure: From<TryReserveError>>(
        &self,
        executor: &impl Executor,
        mut progress: impl FnMut(u64) -> Result<(), Failure>,
        mut sink: impl FnMut(&[u8]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Self { grid, directory, .. } = *self;
        let mut listings = vec![0; directory.len(grid)];
        let mut list =
            |cells, first, regions: &[u32]| directory.write(&mut listings, cells, first, regions);
        let kinds = self.tables().chunk_by(|one, other| one.tiles() == other.tiles());
        let kinds: Vec<_> = kinds
            .map(|tables| (tables, Layouts::new(grid, tables[0].tiles(), &mut list)))
            .collect();
        sink(&listings)?;

        let layout = |cells, blank| directory.layout(&listings, cells, blank);
        for (tables, layouts) in kinds {
            assert_eq!(layouts.len(), tables[0].layouts as usize);
            let graph = layouts.graph(self, layout);
            let mut search = Generator::new(&graph, 2, executor)?;
            for table in tables {
                let goal = layout(table.goal, table.home);
                search.solve(2 * goal as usize, &mut progress)?;
                let (bits, per_word) = search.second_bits();
                let words = bits.len() / graph.groups.len();
                let row_len = table.row_bits as usize / 8;
                let plane = Plane { bits, words, per_word, tiles: graph.tiles, row_len };
                plane.emit(executor, &mut sink)?;
            }
        }
        Ok(())
    }
}

/// The search keeps the orders of one layout together. The file keeps the layouts of one order
/// together, in a row, so the bits are transposed.
struct Plane<'a> {
    bits: &'a [u64],
    /// The words of a group.
    words: usize,
    per_word: usize,
    tiles: usize,
    row_len: usize,
}

impl Plane<'_> {
    fn emit<Failure: From<TryReserveError>>(
        &self,
        executor: &impl Executor,
        sink: &mut impl FnMut(&[u8]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let bytes_per_word = 2 * self.per_word * self.row_len;
        let piece_words = self.words.min(TASKS_AT_ONCE * TASK_WORDS);
        let mut rows = reserved(piece_words * bytes_per_word)?;
        for first in (0..self.words).step_by(piece_words) {
            rows.resize(piece_words.min(self.words - first) * bytes_per_word, 0);
            let tasks =
                (first..).step_by(TASK_WORDS).zip(rows.chunks_mut(TASK_WORDS * bytes_per_word));
            executor.run(tasks.collect(), |(first, rows), _| self.fill(first, rows));
            sink(&rows)?;
        }
        Ok(())
    }

    /// Fills the rows of the orders from word `first` on.
    fn fill(&self, first: usize, rows: &mut [u8]) {
        let ranks = (2 * self.per_word * first..).take(rows.len() / self.row_len);
        let parities: Vec<_> =
            ranks.map(|rank| lehmer::parity(self.tiles, 0..self.tiles, rank)).collect();
        for (column, groups) in self.bits.chunks(2 * 64 * self.words).enumerate() {
            let mut rows = rows.chunks_mut(self.row_len).zip(&parities);
            for word in (first..).take(parities.len() / (2 * self.per_word)) {
                let mut squares = [[0; 64]; 2];
                for (group, words) in groups.chunks(self.words).enumerate() {
                    squares[group % 2][group / 2] = words[word];
                }
                squares.iter_mut().for_each(transpose);
                for (rank, (row, &parity)) in rows.by_ref().take(2 * self.per_word).enumerate() {
                    row[8 * column..][..8]
                        .copy_from_slice(&squares[parity][rank / 2].to_le_bytes());
                }
            }
        }
    }
}

/// Exchanges bit `c` of word `r` with bit `r` of word `c`, by halves, then quarters, and so on.
fn transpose(square: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_bits = u64::MAX / ((1 << side) + 1);
        for block in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = block.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> side ^ *lower) & low_bits;
                *upper ^= change << side;
                *lower ^= change;
            }
        }
    }
}
