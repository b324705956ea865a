//! Two shortcuts for output that is nothing but distances: lookups made together, and the fast path.

use std::{hint::select_unpredictable, sync::Arc};

use crate::{
    Board, UNREACHABLE,
    batch::Kernel,
    cli::{
        failure::Failure,
        input::{Pattern, Reader},
        output::write_distances,
        tables::NamedTable,
    },
    index,
    table::Entries,
};

/// The most records that the general reader takes between two tries at the fast path.
const MAX_BACKOFF: usize = 1024;

pub struct Bulk<'p> {
    table: &'p NamedTable,
    goal: &'p Board,
    /// `None` rules out the fast path.
    kernel: Option<Kernel>,
    pub pattern: Option<Arc<Pattern>>,
    /// The entries that records are waiting for, and whether each is reachable.
    deferred: Vec<(usize, bool)>,
    wait: usize,
    backoff: usize,
}

impl<'p> Bulk<'p> {
    pub fn new(
        table: &'p NamedTable,
        goal: &'p Board,
        kernel: Option<Kernel>,
        pattern: Option<Arc<Pattern>>,
    ) -> Self {
        Self { table, goal, kernel, pattern, deferred: Vec::new(), wait: 0, backoff: 1 }
    }

    /// Lookups made together wait for their cache misses together.
    #[inline]
    pub fn defer(&mut self, start: &Board, goal: &Board) {
        self.deferred.push(index::locate(start, goal));
    }

    /// Writes the deferred answers. This must come before any other output.
    pub fn flush(&mut self, out: &mut Vec<u8>) -> Result<(), Failure> {
        if self.deferred.is_empty() {
            return Ok(());
        }
        let mut distances = Vec::with_capacity(self.deferred.len());
        let looked_up = self.deferred.drain(..).try_for_each(|(index, reachable)| {
            distances.push(select_unpredictable(
                reachable,
                self.table.lazy.entry(index)?,
                UNREACHABLE,
            ));
            Ok(())
        });
        write_distances(out, &distances);
        looked_up.map_err(|error| self.table.blame(&error))
    }

    /// Called after each good record. Tries grow rarer while they fail, so irregular text pays little.
    #[inline]
    pub fn is_time_to_try(&mut self) -> bool {
        self.wait = self.wait.saturating_sub(1);
        self.wait == 0 && self.kernel.is_some()
    }

    /// Takes on the pattern of `example`, the record before `rest`, if that looks like going on.
    pub fn learn(
        &mut self,
        reader: &mut Reader,
        example: &[u8],
        rest: &[u8],
        (start, goal): (Board, Option<Board>),
    ) {
        if Pattern::may_repeat(example.len(), rest) {
            self.pattern = Pattern::learn(reader, example, start, goal).map(Arc::new);
        }
    }

    /// Answers the records at the start of `text` for as long as they fit the pattern, and counts them.
    pub fn run(&mut self, mut text: &[u8], out: &mut Vec<u8>) -> Result<usize, Failure> {
        let mut records = 0;
        let pattern =
            self.pattern.clone().filter(|pattern| Pattern::may_repeat(pattern.width(), text));
        if let Some((kernel, pattern)) = self.kernel.zip(pattern) {
            self.flush(out)?;
            let (entries, mut distances) = (self.table.whole()?.entries(), [0; 4096]);
            loop {
                let answered = pattern.answer(kernel, entries, self.goal, text, &mut distances);
                write_distances(out, &distances[..answered]);
                (text, records) = (&text[answered * pattern.width()..], records + answered);
                if answered < distances.len() {
                    break;
                }
            }
        }
        self.backoff =
            if records >= Pattern::WORTHWHILE { 1 } else { MAX_BACKOFF.min(2 * self.backoff) };
        self.wait = self.backoff / 2;
        Ok(records)
    }
}
