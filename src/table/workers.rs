//! The threads for one job on a whole table. Rayon's global pool would hang a child after `fork`.

#[cfg(feature = "parallel")]
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::{
    board::Size,
    search::{CallingThread, Executor},
};

/// A pool that ends with this value, or else the calling thread.
pub(super) struct Workers(#[cfg(feature = "parallel")] Option<ThreadPool>);

impl Workers {
    /// By default there is a thread for each core, unless the table is small or threads cannot be had.
    #[cfg(feature = "parallel")]
    pub fn new(size: Size, threads: Option<usize>) -> Self {
        /// Below this many cells, a whole table takes less time than starting threads saves.
        const PARALLEL_CELLS: usize = 10;
        let worthwhile = threads.map_or(size.cells() >= PARALLEL_CELLS, |threads| threads > 1);
        let pool = || ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build().ok();
        Self(worthwhile.then(pool).flatten())
    }

    #[cfg(not(feature = "parallel"))]
    pub fn new(_: Size, _: Option<usize>) -> Self {
        Self()
    }
}

impl Executor for Workers {
    fn run<T: Send>(&self, tasks: Vec<T>, work: impl Fn(T, &mut Vec<u64>) + Sync) {
        #[cfg(feature = "parallel")]
        if let Some(pool) = &self.0 {
            return pool.install(|| {
                tasks.into_par_iter().for_each_init(Vec::new, |scratch, task| work(task, scratch))
            });
        }
        CallingThread.run(tasks, work);
    }
}
