//! Shares rows that each take a search among threads, for [`Tablebase::in_order`].

use std::{
    cell::Cell,
    ops::ControlFlow,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use super::{Batch, Progress, Tablebase};
use crate::{
    Error,
    workers::{in_order, thread_count},
};

pub(super) fn run<T: Send>(
    tablebase: &Tablebase,
    len: usize,
    answer: &(dyn Fn(&Tablebase, usize) -> T + Sync),
    take: &mut dyn FnMut(usize, T) -> ControlFlow<()>,
) -> Result<(), Error> {
    if len == 1 {
        _ = take(0, answer(tablebase, 0));
        return Ok(());
    }
    let threads = thread_count(tablebase.threads);
    let rows = Arc::new(SlowRows { len, threads, ..SlowRows::default() });
    let (outer, shared, caller) = (tablebase.clone(), Arc::clone(&rows), thread::current().id());
    let inner = Tablebase { batch: Some(Batch::Slow(Arc::clone(&rows))), ..tablebase.clone() }
        .with_progress(move |progress| {
            shared.hear(progress);
            // With one thread, the caller itself searches, and must look up meanwhile.
            if thread::current().id() == caller { shared.report(&outer) } else { shared.flow() }
        });
    let work = |row| {
        ROW.set(row);
        let result = answer(&inner, row);
        rows.finished.fetch_add(1, Relaxed);
        result
    };
    let mut is_declined = false;
    let flow = in_order(threads.min(len), 0..len, work, |result| {
        rows.flow()?;
        if let Some(result) = result {
            is_declined = take(rows.taken.fetch_add(1, Relaxed), result).is_break();
            rows.is_stopped.store(is_declined, Relaxed);
            rows.flow()?;
        }
        rows.report(tablebase)
    });
    if flow.is_break() && !is_declined { Err(Error::Interrupted) } else { Ok(()) }
}

thread_local! {
    /// The row that this thread is answering.
    static ROW: Cell<usize> = const { Cell::new(0) };
}

/// What the threads share.
#[derive(Default)]
pub(super) struct SlowRows {
    len: usize,
    threads: usize,
    finished: AtomicUsize,
    taken: AtomicUsize,
    /// The earliest unfinished row, and the bound that its search is trying.
    trying: Mutex<Option<(usize, u32)>>,
    is_stopped: AtomicBool,
}

impl SlowRows {
    /// One, until the rows that are left are fewer than the threads.
    pub fn threads_for_each(&self) -> usize {
        self.threads / (self.len - self.finished.load(Relaxed)).clamp(1, self.threads)
    }

    fn hear(&self, progress: Progress) {
        if ROW.get() == self.taken.load(Relaxed) {
            *self.trying.lock().unwrap_or_else(PoisonError::into_inner) =
                Some(ROW.get()).zip(progress.bound);
        }
    }

    fn report(&self, to: &Tablebase) -> ControlFlow<()> {
        let taken = self.taken.load(Relaxed);
        let trying = *self.trying.lock().unwrap_or_else(PoisonError::into_inner);
        let bound = trying.filter(|&(row, _)| row == taken).map(|(_, bound)| bound);
        self.is_stopped
            .fetch_or(to.report(taken as u64, self.len as u64, bound).is_break(), Relaxed);
        self.flow()
    }

    fn flow(&self) -> ControlFlow<()> {
        if self.is_stopped.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
