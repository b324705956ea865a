//! Answers blocks on several threads, and commits them in order.
//!
//! No thread waits for its turn: it leaves its block in a queue, and whichever thread finds the
//! next block there commits it. The threads are never joined, since one may be waiting for input
//! that nobody will send.

use std::{
    collections::BTreeMap,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

use super::{
    job::Tally,
    placement::HomeCore,
    sequencer::{Forecast, Sequencer, Slot},
    setting::Setting,
};
use crate::cli::{
    failure::{Failure, Message},
    input::{Block, Source},
};

/// How many blocks one thread can have waiting. This bounds the memory.
const SLOTS_PER_THREAD: usize = 4;

/// One stream cannot feed more threads than this, and each holds buffers.
const MAX_STREAM_THREADS: usize = 8;

struct Shared<T: Tally> {
    setting: Arc<Setting<T>>,
    source: Source,
    queue: Mutex<Queue<T>>,
    slot_returned: Condvar,
    ended: Condvar,
}

struct Queue<T: Tally> {
    /// Blocks that await their turn, by number, each with the thread that it belongs to.
    waiting: BTreeMap<u64, (usize, Slot<T>)>,
    next: u64,
    /// `None` while a thread is committing.
    sequencer: Option<Sequencer<T>>,
    forecast: Forecast,
    /// Each thread gets its own buffers back, which are still in its cache.
    spare: Vec<Vec<Slot<T>>>,
    sleepers: usize,
    outcome: Option<Result<Sequencer<T>, Failure>>,
    has_ended: bool,
}

/// Answers the blocks from number `next` on, and gives the sequencer back.
pub fn run<T: Tally>(
    sequencer: Sequencer<T>,
    source: Source,
    next: u64,
    threads: usize,
) -> Result<Sequencer<T>, Failure> {
    let setting = Arc::clone(&sequencer.setting);
    let most = if source.is_stream() { MAX_STREAM_THREADS } else { usize::MAX };
    let threads = threads.min(most);
    let queue = Mutex::new(Queue {
        waiting: BTreeMap::new(),
        next,
        forecast: sequencer.forecast(),
        sequencer: Some(sequencer),
        spare: (0..threads).map(|_| Vec::new()).collect(),
        sleepers: 0,
        outcome: None,
        has_ended: false,
    });
    let shared = Arc::new(Shared {
        setting,
        source,
        queue,
        slot_returned: Condvar::new(),
        ended: Condvar::new(),
    });
    // Reading a file always returns, so this thread can take part without missing the end.
    let takes_part = !shared.source.is_stream();
    let home = HomeCore::here();
    let spawn = |id| {
        let shared = Arc::clone(&shared);
        thread::Builder::new().spawn(move || shared.work(id, home))
    };
    let spawned = (usize::from(takes_part)..threads).map_while(|id| spawn(id).ok()).count();
    if takes_part || spawned == 0 {
        shared.work(0, home);
    }
    let mut queue = shared.lock();
    loop {
        if let Some(outcome) = queue.outcome.take() {
            return outcome;
        }
        queue = shared.ended.wait(queue).unwrap_or_else(PoisonError::into_inner);
    }
}

impl<T: Tally> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, Queue<T>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, id: usize, home: HomeCore) {
        home.leave(id);
        let _guard = EndOnPanic(self);
        let mut slots = 0;
        let mut queue = self.lock();
        while !queue.has_ended {
            let spare = queue.spare[id].pop();
            if spare.is_none() && slots == SLOTS_PER_THREAD {
                queue.sleepers += 1;
                queue = self.slot_returned.wait(queue).unwrap_or_else(PoisonError::into_inner);
                queue.sleepers -= 1;
                continue;
            }
            let forecast = queue.forecast.clone();
            drop(queue);

            slots += usize::from(spare.is_none());
            let block_len = self.setting.run.tuning.block_len;
            let mut slot = spare.unwrap_or_else(|| Slot::new(Block::new(block_len)));
            slot.fill(&self.source);
            slot.answer_ahead(&self.setting, forecast);
            let is_last = slot.block.is_last;

            queue = self.lock();
            queue.waiting.insert(slot.block.number, (id, slot));
            queue = self.commit_waiting(queue);
            if is_last {
                break;
            }
        }
    }

    /// Commits every block whose turn has come, unless another thread is doing so.
    fn commit_waiting<'s>(
        &'s self,
        mut queue: MutexGuard<'s, Queue<T>>,
    ) -> MutexGuard<'s, Queue<T>> {
        let Some(mut sequencer) = queue.sequencer.take() else { return queue };
        loop {
            let next = queue.next;
            let Some((owner, mut slot)) = queue.waiting.remove(&next) else { break };
            drop(queue);
            let committed = sequencer.commit(&mut slot, &self.source);
            queue = self.lock();
            if committed.is_err() || slot.block.is_last {
                self.end(&mut queue, committed.map(|()| sequencer));
                return queue;
            }
            queue.next += 1;
            queue.forecast = sequencer.forecast();
            queue.spare[owner].push(slot);
            if queue.sleepers > 0 {
                self.slot_returned.notify_all();
            }
        }
        queue.sequencer = Some(sequencer);
        queue
    }

    fn end(&self, queue: &mut Queue<T>, outcome: Result<Sequencer<T>, Failure>) {
        queue.outcome = Some(outcome);
        queue.has_ended = true;
        self.slot_returned.notify_all();
        self.ended.notify_all();
    }
}

/// Turns a bug in one thread into a failed run, where the others would wait for ever. Release
/// builds abort instead.
struct EndOnPanic<'s, T: Tally>(&'s Shared<T>);

impl<T: Tally> Drop for EndOnPanic<'_, T> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.end(
                &mut self.0.lock(),
                Err(Message::new("a thread failed; this is a bug in tilebase").into()),
            );
        }
    }
}
