//! When to try the shortcut, and how its records are written.

use std::sync::Arc;

use crate::cli::{
    input::{BATCH_ROWS, Example, Shape},
    output::{Renamed, Writer},
};

/// With fewer records in a row than this, the general reader is as fast.
const WORTHWHILE: usize = 8;

/// The most records that the general reader takes between two tries.
const MAX_BACKOFF: usize = 4096;

/// What the records have looked like of late.
pub struct Habit {
    pub shape: Shape,
    /// If the output repeats each record, the bytes at its end that are left out.
    pub cut: Option<usize>,
    pub renamed: Renamed,
}

impl Habit {
    /// Gives `None` unless the example has a shape, and the writer copies it as it is, if at all.
    pub fn learn(example: &Example, writer: &Writer) -> Option<Arc<Self>> {
        let (cut, renamed) = example.with_origin(|origin| {
            let cut = match writer.own_fields(origin, &mut Vec::new()) {
                None => None,
                Some(_) if !writer.copies(origin) => return None,
                Some(spelt) => Some(example.text.strip_prefix(spelt)?.len()),
            };
            Some((cut, writer.renamed(origin)))
        })?;
        let shape = example.learn().filter(|shape| cut.unwrap_or(0) <= shape.tail_len)?;
        Some(Arc::new(Self { shape, cut, renamed }))
    }
}

/// Tries grow rarer and shorter while they fail, so that irregular text pays little for them.
pub struct Pace {
    wait: usize,
    backoff: usize,
    /// The records to take in the next batch.
    pub rows: usize,
}

impl Default for Pace {
    fn default() -> Self {
        Self { wait: 0, backoff: 1, rows: BATCH_ROWS }
    }
}

impl Pace {
    /// Called after each good record.
    #[inline]
    pub fn is_time_to_try(&mut self) -> bool {
        self.wait = self.wait.saturating_sub(1);
        self.wait == 0
    }

    /// One odd record after a good run is no reason to give up a habit.
    pub fn is_time_to_learn(&self) -> bool {
        self.backoff > 1
    }

    pub fn after_batch(&mut self, records: usize) {
        self.rows = (4 * records).clamp(8 * WORTHWHILE, BATCH_ROWS);
    }

    pub fn after_try(&mut self, records: usize) {
        self.backoff = if records >= WORTHWHILE { 1 } else { MAX_BACKOFF.min(2 * self.backoff) };
        self.wait = self.backoff / 2;
    }
}
