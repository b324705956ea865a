//! Thread pools that last for one job. Rayon's global pool would hang a child after `fork`.

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::{board::Size, search::Executor};

/// Below this many cells, a whole table takes less time than starting threads saves.
const PARALLEL_CELLS: usize = 10;

/// A pool for work on a whole table, by default with a thread for each core. Gives `None` where the
/// calling thread should do the work: the table is small, or threads cannot be had.
pub(super) fn for_size(size: Size, threads: Option<usize>) -> Option<ThreadPool> {
    let worthwhile = threads.map_or(size.cells() >= PARALLEL_CELLS, |threads| threads > 1);
    worthwhile.then(|| ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build().ok())?
}

impl Executor for ThreadPool {
    fn run<T: Send>(&self, tasks: Vec<T>, work: impl Fn(T, &mut Vec<u64>) + Sync) {
        self.install(|| {
            tasks.into_par_iter().for_each_init(Vec::new, |scratch, task| work(task, scratch))
        });
    }
}
