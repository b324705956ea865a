//! The threads for one call. Rayon's global pool would hang a child after `fork`.

use std::{
    num::NonZero,
    ops::ControlFlow,
    sync::{Mutex, PoisonError},
    thread,
};

#[cfg(feature = "parallel")]
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{board::Size, generator::Executor};

/// Below this many cells, a whole table takes less time than starting threads saves.
const PARALLEL_CELLS: usize = 10;

/// The calling thread, and any helpers, which end with this value.
pub(crate) struct Workers {
    #[cfg(feature = "parallel")]
    helpers: Option<ThreadPool>,
}

impl Workers {
    /// No more threads than `tasks`, or than `threads`, which by default is one for each core. If
    /// the system refuses them, the calling thread does all the work.
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    pub fn new(tasks: usize, threads: Option<usize>) -> Self {
        // Even counting the cores would slow a small call: it reads files on Linux.
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let helpers = if tasks > 1 { tasks.min(threads.unwrap_or_else(cores)) - 1 } else { 0 };
        Self {
            #[cfg(feature = "parallel")]
            helpers: NonZero::new(helpers)
                .and_then(|count| ThreadPoolBuilder::new().num_threads(count.get()).build().ok()),
        }
    }

    /// The threads for a job on a whole table.
    pub fn for_table(size: Size, threads: Option<usize>) -> Self {
        let is_worthwhile = threads.is_some() || size.cells() >= PARALLEL_CELLS;
        Self::new(if is_worthwhile { usize::MAX } else { 1 }, threads)
    }

    /// Hands out tasks in order, each with scratch space that it may reuse. The calling thread calls
    /// `watch` after each of its own tasks. Once that breaks off, no more are begun.
    pub fn share<T, Scratch: Default>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &mut Scratch) + Sync,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let tasks = Mutex::new(Some(tasks));
        let queue = || tasks.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || queue().as_mut()?.next();
        let take_part = |after_each: &mut dyn FnMut() -> ControlFlow<()>| {
            let mut scratch = Scratch::default();
            while let Some(task) = next() {
                work(task, &mut scratch);
                if after_each().is_break() {
                    *queue() = None;
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        };
        #[cfg(feature = "parallel")]
        if let Some(helpers) = &self.helpers {
            return helpers.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| _ = take_part(&mut || ControlFlow::Continue(())));
                take_part(&mut watch)
            });
        }
        take_part(&mut watch)
    }
}

impl Executor for Workers {
    fn run<T: Send>(&self, tasks: Vec<T>, work: impl Fn(T, &mut Vec<u64>) + Sync) {
        _ = self.share(tasks.into_iter(), work, || ControlFlow::Continue(()));
    }
}
