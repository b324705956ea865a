//! The progress bar of a run. It moves with each block of input, and within a block that takes long.

use std::{
    ops::Range,
    sync::{Mutex, OnceLock, PoisonError},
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
    /// The line of the record whose search is awaited, and what would make that faster.
    awaited: Mutex<(u64, Option<String>)>,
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
            awaited: Mutex::default(),
            bar: OnceLock::new(),
        }
    }

    pub fn begin_block(&self, block: Range<u64>) {
        self.input_len.into_iter().for_each(|len| self.show(block.start, len));
        *self.block.lock().unwrap_or_else(PoisonError::into_inner) = block;
    }

    pub fn begin_search(&self, line: u64, advice: impl FnOnce() -> Option<String>) {
        if self.console.attended {
            *self.awaited.lock().unwrap_or_else(PoisonError::into_inner) = (line, advice());
        }
    }

    /// A stream's length is not known, so its bar is that of the input so far.
    pub fn within_block(&self, Progress { done, total, bound, .. }: Progress) {
        let block = self.block.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let offset = block.start + (block.end - block.start) * done / total.max(1);
        self.show(offset, self.input_len.unwrap_or(block.end));
        if let Some(bar) = self.bar.get() {
            let mut message = inert(&self.input);
            if let Some(bound) = bound {
                let (line, advice) = &*self.awaited.lock().unwrap_or_else(PoisonError::into_inner);
                message += &format!(", line {line}: trying {bound} moves");
                message.extend(advice.iter().map(|generate| format!("; {generate} would help")));
                // Nothing tells how long a hard search has left.
                bar.set_style(bar_style("after {elapsed}"));
            }
            bar.set_message(message);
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
