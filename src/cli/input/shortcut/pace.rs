//! When to try the shortcut.

use crate::cli::input::batch::BATCH_ROWS;

/// With fewer records in a row than this, the general reader is as fast.
const WORTHWHILE: usize = 8;

/// The most records that the general reader takes between two tries.
const MAX_BACKOFF: usize = 4096;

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

    /// One odd record after a good run is no reason to give up a shortcut.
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
