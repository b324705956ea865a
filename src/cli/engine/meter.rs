//! The progress bar of a run. It moves with each block of input, and within a block that takes long.

use std::{
    ops::Range,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use indicatif::ProgressBar;

use crate::{
    Progress,
    cli::{
        console::{Console, bar_style, inert},
        input::Source,
    },
};

/// A run shows its progress once it has taken this long.
const LONG_RUN: Duration = Duration::from_millis(200);

pub struct Meter {
    console: Console,
    input: String,
    input_len: Option<u64>,
    began: Instant,
    /// The bytes of input that are being answered.
    block: Mutex<Range<u64>>,
    /// The line of the record whose search is awaited.
    line: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Meter {
    pub fn new(source: &Source, console: Console) -> Self {
        Self {
            console,
            input: source.name.clone(),
            input_len: source.len,
            began: Instant::now(),
            block: Mutex::default(),
            line: AtomicU64::new(0),
            bar: OnceLock::new(),
        }
    }

    pub fn begin_block(&self, block: Range<u64>) {
        self.input_len.into_iter().for_each(|len| self.show(block.start, len));
        *self.block.lock().unwrap_or_else(PoisonError::into_inner) = block;
    }

    pub fn begin_record(&self, line: u64) {
        self.line.store(line, Relaxed);
    }

    /// A stream's length is not known, so its bar is that of the input so far.
    pub fn within_block(&self, Progress { done, total, bound, .. }: Progress) {
        let block = self.block.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let offset = block.start + (block.end - block.start) * done / total.max(1);
        self.show(offset, self.input_len.unwrap_or(block.end));
        if let Some(bar) = self.bar.get() {
            let line = self.line.load(Relaxed);
            let search = bound.map(|bound| format!(", line {line}: trying {bound} moves"));
            if search.is_some() {
                // Nothing tells how long a hard search has left.
                bar.set_style(bar_style("after {elapsed}"));
            }
            bar.set_message(inert(&self.input) + &search.unwrap_or_default());
        }
    }

    /// Keeps the bar out of the way of whatever `write` prints.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn clear(&self) {
        self.bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    }

    fn show(&self, offset: u64, len: u64) {
        if self.console.attended && self.began.elapsed() > LONG_RUN {
            let bar = self.bar.get_or_init(|| self.console.progress(self.input.clone(), len));
            bar.set_length(len);
            bar.set_position(offset);
        }
    }
}
