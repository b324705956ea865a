//! Iterative deepening (IDA*) under any estimate: its bounds, its limit and its threads.
//!
//! ```text
//! bound = the larger estimate, from the start to the goal or from the goal to the start
//! until a pass over all paths that might fit the bound finds the goal:
//!     bound += 2
//! ```
//!
//! An estimate is never too high, so the first bound with a solution is the distance.
//!
//! A pass is a list of tasks, in the order of their paths, and begins as one. A task that uses up
//! its quota of nodes gives way to what it has left, cut in two. Threads take the first tasks that
//! wait, but a result is paid for and used only once all before it have been. So a search goes the
//! same way on any number of threads, up to the node at which it meets the limit.

use std::{
    collections::VecDeque,
    mem,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

use super::{
    budget::{Abort, Meter},
    moves::reversed,
};
use crate::{
    board::{Move, Order},
    format::TableError,
};

/// The most nodes of a task: a few milliseconds' worth.
const QUOTA: u64 = 1 << 16;
/// A small limit is still cut into this many tasks, so that a search can pause well within it.
const MIN_TASKS: u64 = 64;
/// How many times the nodes of the last pass the next is expected to take.
const MIN_GROWTH: f64 = 2.0;
const MAX_GROWTH: f64 = 12.0;

/// Which of the shortest solutions a pass is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Want {
    Any,
    First,
    All,
}

/// What the tasks of a pass have in common.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    /// The length of the solutions to look for. There is no shorter one.
    pub bound: u32,
    pub want: Want,
    pub order: Order,
    pub quota: u64,
    /// The nodes of the pass before, from the same end, or of the whole search for the distance.
    pub last_cost: u64,
}

/// The paths from one board towards another, and an estimate that prunes them.
pub(super) trait Tree: Sync {
    /// Some of a pass's paths, which are next to each other in its order.
    type Task: Send;
    /// A node that came near the goal, where the next pass may like to begin.
    type Lead: Send;
    /// Memory for a thread to reuse.
    type Scratch: Default;

    /// No solution is shorter, and all have its parity.
    fn estimate(&self) -> u32;

    /// Both ends are searched until two passes have had this many nodes, and then only the cheaper.
    fn trial_nodes(&self) -> u64;

    /// A whole pass. The leads are those of the pass before, whose bound was 2 less.
    fn root(&self, pass: &Pass, leads: Vec<Self::Lead>) -> Self::Task;

    /// Searches until the task is done, has the one solution wanted, or is past the quota. The
    /// result must not depend on what `scratch` was used for before.
    fn explore(
        &self,
        pass: &Pass,
        task: Self::Task,
        scratch: &mut Self::Scratch,
    ) -> Result<Explored<Self>, TableError>;
}

/// What came of a task.
pub(super) struct Explored<T: Tree + ?Sized> {
    pub nodes: u64,
    pub solutions: Vec<Vec<Move>>,
    pub leads: Vec<T::Lead>,
    /// What is left of the task, in order: in two parts, if it can be cut.
    pub rest: Vec<T::Task>,
}

/// The search from one end of a pair.
struct End<T: Tree> {
    tree: T,
    is_backward: bool,
    /// The nodes of its latest whole pass, and of the one before.
    costs: [u64; 2],
    leads: Vec<T::Lead>,
}

/// A search for the distance, which can pause and go on.
pub(super) struct Deepening<T: Tree> {
    /// An estimate serves any goal, and one way often takes a fraction of the nodes of the other.
    ends: Vec<End<T>>,
    /// The bound of the next pass, the end whose turn it is, and that pass if it has begun.
    bound: u32,
    turn: usize,
    paused: Option<Agenda<T>>,
    scratch: T::Scratch,
    /// No solution is shorter.
    pub lower: u32,
    /// The order of the passes from the start, if they are to find the first solution under it.
    order: Option<Order>,
    /// Whether a pass from the start found the solution.
    pub is_from_start: bool,
}

impl<T: Tree> Deepening<T> {
    /// The trees are those from the start, and from the goal.
    pub fn new(trees: Vec<T>, order: Option<Order>) -> Self {
        let lower = trees.iter().map(T::estimate).fold(0, u32::max);
        let end = |(tree, is_backward)| End { tree, is_backward, costs: [0; 2], leads: Vec::new() };
        let ends = trees.into_iter().zip([false, true]).map(end).collect();
        let scratch = T::Scratch::default();
        Self {
            ends,
            bound: lower,
            turn: 0,
            paused: None,
            scratch,
            lower,
            order,
            is_from_start: false,
        }
    }

    /// Goes on until it has a shortest solution, `lower` has reached `ceiling`, or the meter has
    /// reached `pause` or its limit.
    pub fn run(
        &mut self,
        ceiling: u32,
        pause: u64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Abort> {
        while self.lower < ceiling {
            let end = &mut self.ends[self.turn];
            let order = self.order.filter(|_| !end.is_backward);
            let mut agenda = self.paused.take().unwrap_or_else(|| {
                let want = if order.is_some() { Want::First } else { Want::Any };
                let pass =
                    Pass::new(self.bound, want, order.unwrap_or_default(), end.costs[0], meter);
                Agenda::new(&end.tree, pass, mem::take(&mut end.leads))
            });
            let mut solution = None;
            let found = &mut |moves| solution = Some(moves);
            if !agenda.run(&end.tree, &mut self.scratch, pause, meter, found)? {
                self.paused = Some(agenda);
                break;
            }
            if let Some(moves) = solution {
                self.is_from_start = !end.is_backward;
                return Ok(Some(if end.is_backward { reversed(&moves) } else { moves }));
            }
            (end.costs, end.leads) = ([agenda.nodes, end.costs[0]], agenda.leads);
            self.next_turn();
        }
        Ok(None)
    }

    /// About how many more nodes it takes to finish this many passes.
    pub fn forecast(&self, passes: u32) -> f64 {
        let [last, before] = self.ends[self.turn].costs.map(|cost| cost.max(1) as f64);
        let growth = (last / before).clamp(MIN_GROWTH, MAX_GROWTH);
        let done = self.paused.as_ref().map_or(0.0, |agenda| agenda.nodes as f64);
        let next = (last * growth).max(1.5 * done);
        (0..passes).fold(0.0, |later, _| next + growth * later) - done
    }

    fn next_turn(&mut self) {
        self.lower = self.bound + 2;
        self.turn = (self.turn + 1) % self.ends.len();
        if self.turn > 0 {
            return;
        }
        self.bound = self.lower;
        if let [forward, backward] = &self.ends[..]
            && forward.costs[0] + backward.costs[0] > forward.tree.trial_nodes()
        {
            // A solution from the goal leaves the first one still to find.
            let handicap = if self.order.is_some() { 3 } else { 1 };
            self.ends.remove(usize::from(handicap * backward.costs[0] >= forward.costs[0]));
        }
    }
}

/// Hands `found` the solutions wanted, of a pair whose distance is known. Tells whether that fitted
/// the limit.
pub(super) fn solutions<T: Tree>(
    tree: &T,
    distance: u32,
    want: Want,
    order: Order,
    meter: &mut Meter,
    found: &mut dyn FnMut(Vec<Move>),
) -> Result<bool, Abort> {
    let pass = Pass::new(distance, want, order, meter.spent, meter);
    let mut agenda = Agenda::new(tree, pass, Vec::new());
    agenda.run(tree, &mut T::Scratch::default(), u64::MAX, meter, found)
}

impl Pass {
    fn new(bound: u32, want: Want, order: Order, last_cost: u64, meter: &Meter) -> Self {
        Self { bound, want, order, quota: QUOTA.min(meter.limit / MIN_TASKS), last_cost }
    }
}

/// A pass under way.
struct Agenda<T: Tree> {
    pass: Pass,
    queue: Queue<T>,
    /// Of the tasks that are paid for.
    nodes: u64,
    leads: Vec<T::Lead>,
}

impl<T: Tree> Agenda<T> {
    fn new(tree: &T, pass: Pass, leads: Vec<T::Lead>) -> Self {
        let slots = VecDeque::from([Slot::Waiting(tree.root(&pass, leads))]);
        let list = Mutex::new(List { slots, tickets: 0, helpers: 0, wanted: 0 });
        Self { pass, queue: Queue { list, changed: Condvar::new() }, nodes: 0, leads: Vec::new() }
    }

    /// Tells whether the pass came to its end, before the meter reached `pause` or its limit.
    fn run(
        &mut self,
        tree: &T,
        scratch: &mut T::Scratch,
        pause: u64,
        meter: &mut Meter,
        found: &mut dyn FnMut(Vec<Move>),
    ) -> Result<bool, Abort> {
        let (pass, queue) = (&self.pass, &self.queue);
        meter.bound = pass.bound;
        thread::scope(|scope| {
            let _dismissal = Dismissal(queue);
            while !queue.lock().slots.is_empty() {
                if meter.spent >= pause.min(meter.limit) {
                    return Ok(false);
                }
                meter.watch()?;
                if self.nodes.max(pass.last_cost) > QUOTA {
                    for _ in 0..queue.want_helpers(meter.helpers()) {
                        // If the system refuses a thread, the others do its share.
                        _ = thread::Builder::new().spawn_scoped(scope, || queue.help(tree, pass));
                    }
                }
                let Some(explored) = queue.take_part(tree, pass, scratch) else { continue };
                let Explored { nodes, solutions, leads, .. } = explored?;
                if !meter.pay(nodes) {
                    // So that the pass is never taken for a whole one.
                    queue.lock().slots.push_front(Slot::Running(0));
                    return Ok(false);
                }
                self.nodes += nodes;
                self.leads.extend(leads);
                let is_enough = pass.want != Want::All && !solutions.is_empty();
                solutions.into_iter().for_each(&mut *found);
                if is_enough {
                    break;
                }
            }
            Ok(true)
        })
    }
}

/// The tasks of a pass that are not paid for, as its threads share them.
struct Queue<T: Tree> {
    list: Mutex<List<T>>,
    changed: Condvar,
}

struct List<T: Tree> {
    slots: VecDeque<Slot<T>>,
    tickets: u64,
    /// The threads besides the caller's: how many there are, and how many there should be.
    helpers: usize,
    wanted: usize,
}

enum Slot<T: Tree> {
    Waiting(T::Task),
    /// With the ticket by which its thread finds it again.
    Running(u64),
    Done(Result<Explored<T>, TableError>),
}

impl<T: Tree> Queue<T> {
    fn lock(&self) -> MutexGuard<'_, List<T>> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Tells how many more to start. Any too many leave by themselves.
    fn want_helpers(&self, wanted: usize) -> usize {
        let mut list = self.lock();
        let missing = wanted.saturating_sub(list.helpers);
        (list.wanted, list.helpers) = (wanted, list.helpers + missing);
        missing
    }

    /// The next result in order if it is there, and otherwise a turn of work.
    fn take_part(
        &self,
        tree: &T,
        pass: &Pass,
        scratch: &mut T::Scratch,
    ) -> Option<Result<Explored<T>, TableError>> {
        let mut list = self.lock();
        if let Some(Slot::Done(result)) =
            list.slots.pop_front_if(|slot| matches!(slot, Slot::Done(_)))
        {
            return Some(result);
        }
        drop(self.work(list, tree, pass, scratch));
        None
    }

    fn help(&self, tree: &T, pass: &Pass) {
        let mut scratch = T::Scratch::default();
        let mut list = self.lock();
        while list.helpers <= list.wanted {
            list = self.work(list, tree, pass, &mut scratch);
        }
        list.helpers -= 1;
    }

    /// Explores the first task that waits. If there is none, it waits for a change.
    fn work<'q>(
        &'q self,
        mut list: MutexGuard<'q, List<T>>,
        tree: &T,
        pass: &Pass,
        scratch: &mut T::Scratch,
    ) -> MutexGuard<'q, List<T>> {
        list.tickets += 1;
        let ticket = list.tickets;
        let waiting = list.slots.iter_mut().find(|slot| matches!(slot, Slot::Waiting(_)));
        let Some(Slot::Waiting(task)) =
            waiting.map(|slot| mem::replace(slot, Slot::Running(ticket)))
        else {
            return self.changed.wait(list).unwrap_or_else(PoisonError::into_inner);
        };
        drop(list);
        let mut result = tree.explore(pass, task, scratch);
        let rest = result.as_mut().map_or(Vec::new(), |explored| mem::take(&mut explored.rest));

        let mut list = self.lock();
        let is_mine = |slot: &Slot<T>| matches!(slot, Slot::Running(other) if *other == ticket);
        let place = list.slots.iter().position(is_mine).expect("a running task keeps its slot");
        list.slots[place] = Slot::Done(result);
        rest.into_iter().rev().for_each(|task| list.slots.insert(place + 1, Slot::Waiting(task)));
        if list.helpers > 0 {
            self.changed.notify_all();
        }
        list
    }
}

/// Sends the helpers away, however the caller leaves.
struct Dismissal<'q, T: Tree>(&'q Queue<T>);

impl<T: Tree> Drop for Dismissal<'_, T> {
    fn drop(&mut self) {
        let mut list = self.0.lock();
        list.wanted = 0;
        if list.helpers > 0 {
            self.0.changed.notify_all();
        }
    }
}
