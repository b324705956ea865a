//! The threads for one call. Rayon's global pool would hang a child after `fork`.

#[cfg(feature = "parallel")]
use std::{
    collections::VecDeque,
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread::JoinHandle,
    time::Duration,
};
use std::{
    num::NonZero,
    ops::ControlFlow,
    sync::{Mutex, PoisonError},
    thread,
};

#[cfg(feature = "parallel")]
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{board::Shape, generator::Executor};

/// Below this many cells, a whole table takes less time than starting threads saves.
const PARALLEL_CELLS: usize = 10;

/// The longest that a thread which waits for results goes without looking up.
#[cfg(feature = "parallel")]
const PATIENCE: Duration = Duration::from_millis(50);

/// A limit on threads, or else one for each core. Counting those reads files on Linux.
pub(crate) fn thread_count(limit: Option<usize>) -> usize {
    limit.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get))
}

/// The calling thread, and any helpers, which have ended once this value is dropped.
pub(crate) struct Workers {
    #[cfg(feature = "parallel")]
    helpers: Option<Helpers>,
}

/// The pool is dropped first, which tells its threads to end.
#[cfg(feature = "parallel")]
struct Helpers {
    pool: ThreadPool,
    _threads: Vec<JoinOnDrop>,
}

#[cfg(feature = "parallel")]
struct JoinOnDrop(Option<JoinHandle<()>>);

#[cfg(feature = "parallel")]
impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

#[cfg(feature = "parallel")]
impl Helpers {
    /// Gives `None` for a count of 0, and if the system refuses the threads.
    fn start(count: usize) -> Option<Self> {
        let mut threads = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(NonZero::new(count)?.get());
        let pool = builder
            .spawn_handler(|helper| {
                threads.push(JoinOnDrop(Some(thread::Builder::new().spawn(|| helper.run())?)));
                Ok(())
            })
            .build();
        Some(Self { pool: pool.ok()?, _threads: threads })
    }

    /// Each helper calls `work` until that gives `None`. The calling thread calls `collect` after each
    /// such call, and now and then between them, and may break off.
    ///
    /// This is not generic, since a channel is much code to compile for each type of result.
    fn serve(
        &self,
        work: &(dyn Fn() -> Option<()> + Sync),
        collect: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (is_over, (sender, signals)) = (&AtomicBool::new(false), mpsc::channel());
        self.pool.in_place_scope(|scope| {
            let _ending = Ending(is_over);
            scope.spawn_broadcast(move |_, _| {
                let _ending = Ending(is_over);
                while !is_over.load(Relaxed) && work().is_some() {
                    _ = sender.send(());
                }
            });
            while signals.recv_timeout(PATIENCE) != Err(RecvTimeoutError::Disconnected) {
                collect()?;
            }
            ControlFlow::Continue(())
        })
    }
}

/// Tasks that threads take in turn, until it is closed.
struct Queue<I>(Mutex<Option<I>>);

impl<I: Iterator> Queue<I> {
    fn next(&self) -> Option<I::Item> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).as_mut()?.next()
    }

    fn close(&self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

/// Sets a flag however a thread leaves, so that a panic does not leave the others at endless work.
#[cfg(feature = "parallel")]
struct Ending<'a>(&'a AtomicBool);

#[cfg(feature = "parallel")]
impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Results that arrive in any order, and leave by their numbers.
#[cfg(feature = "parallel")]
struct Results<R> {
    taken: usize,
    waiting: VecDeque<Option<R>>,
}

#[cfg(feature = "parallel")]
impl<R> Results<R> {
    fn put(&mut self, number: usize, result: R) {
        let place = number - self.taken;
        self.waiting.resize_with(self.waiting.len().max(place + 1), || None);
        self.waiting[place] = Some(result);
    }

    fn next(&mut self) -> Option<R> {
        self.waiting.pop_front_if(|first| first.is_some()).inspect(|_| self.taken += 1)?
    }
}

/// Has up to `threads` threads work through `tasks`, and hands the results to `take` in order, on the
/// calling thread, as soon as they are there. While it waits, it calls `take` with `None` now and then.
/// Once that breaks off, no more tasks are begun.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
pub(crate) fn in_order<T, R: Send>(
    threads: usize,
    mut tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(Option<R>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    #[cfg(feature = "parallel")]
    if threads > 1
        && let Some(helpers) = Helpers::start(threads)
    {
        let queue = Queue(Mutex::new(Some(tasks.enumerate())));
        let results = Mutex::new(Results { taken: 0, waiting: VecDeque::new() });
        let results = || results.lock().unwrap_or_else(PoisonError::into_inner);
        let work_on_next = || {
            let (number, result) = queue.next().map(|(number, task)| (number, work(task)))?;
            results().put(number, result);
            Some(())
        };
        return helpers.serve(&work_on_next, &mut || {
            let mut ready = std::iter::from_fn(|| results().next());
            take(ready.next())?;
            ready.try_for_each(|result| take(Some(result)))
        });
    }
    tasks.try_for_each(|task| take(Some(work(task))))
}

impl Workers {
    /// No more threads than `tasks`, or than `threads`, which by default is one for each core. If
    /// the system refuses them, the calling thread does all the work.
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    pub fn new(tasks: usize, threads: Option<usize>) -> Self {
        let helpers = if tasks > 1 { tasks.min(thread_count(threads)) - 1 } else { 0 };
        Self {
            #[cfg(feature = "parallel")]
            helpers: Helpers::start(helpers),
        }
    }

    /// The threads for a job on a whole table.
    pub fn for_table(shape: Shape, threads: Option<usize>) -> Self {
        let is_worthwhile = threads.is_some() || shape.cells() >= PARALLEL_CELLS;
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
        let queue = Queue(Mutex::new(Some(tasks)));
        let take_part = |after_each: &mut dyn FnMut() -> ControlFlow<()>| {
            let mut scratch = Scratch::default();
            while let Some(task) = queue.next() {
                work(task, &mut scratch);
                if after_each().is_break() {
                    queue.close();
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        };
        #[cfg(feature = "parallel")]
        if let Some(helpers) = &self.helpers {
            return helpers.pool.in_place_scope(|scope| {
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

#[cfg(all(test, feature = "parallel"))]
mod tests {
    use std::panic::catch_unwind;

    use super::*;

    #[test]
    fn results_come_in_order_although_the_first_ends_last() {
        let (sender, receiver) = mpsc::channel();
        let receiver = Mutex::new(receiver);
        let work = |task| {
            match task {
                0 => receiver.lock().unwrap().recv().unwrap(),
                99 => sender.send(()).unwrap(),
                _ => {}
            }
            task
        };
        let mut taken = Vec::new();
        let flow = in_order(3, 0..100, work, |result| {
            taken.extend(result);
            ControlFlow::Continue(())
        });
        assert!(flow.is_continue() && taken.into_iter().eq(0..100));
    }

    #[test]
    fn a_panic_on_either_side_ends_endless_work() {
        let go_on = |_| ControlFlow::Continue(());
        assert!(catch_unwind(|| in_order(2, 0_u64.., |task| assert_ne!(task, 5), go_on)).is_err());
        assert!(catch_unwind(|| in_order(2, 0_u64.., drop, |_| panic!())).is_err());
    }
}
