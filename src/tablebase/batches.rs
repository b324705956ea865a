//! Questions about many pairs at once.
//!
//! Each call is defined by what it gives for one pair. It may add a quicker way to answer a round of
//! pairs whose entries the vector kernel has located.

use std::{
    collections::BTreeMap,
    ops::{ControlFlow, Range},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::{Error, Tablebase, shelf::Opened};
use crate::{
    Board, Move, Order, Pairs, Size, Solution, UNREACHABLE,
    batch::{Kernel, Round},
    workers::Workers,
};

/// The rows that a thread takes at a time. Fewer take less time than starting a thread does.
pub(super) const TASK_ROWS: usize = 1 << 16;

/// The same, for calls that answer one row at a time, such as grading long replies.
const SLOW_TASK_ROWS: usize = 1 << 12;

/// Answers one row, from its number, its start and its goal.
type Single<'a, T> = &'a (dyn Fn(usize, &Board, &Board) -> Result<T, Error> + Sync);

/// Appends the answers to a whole round, or else gives `None` and appends nothing.
type Quick<'a, T> = &'a (dyn Fn(&Opened, &Pairs, &Round, &mut Vec<T>) -> Option<()> + Sync);

impl Tablebase {
    /// Appends each pair's distance, or [`UNREACHABLE`].
    ///
    /// ```
    /// use tilebase::{Pairs, Size, Tablebase, UNREACHABLE};
    ///
    /// let starts = [[2, 3, 4, 1, 5, 0, 7, 6, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]];
    /// let pairs = Pairs::new(Size::default(), starts.as_flattened(), &[1, 2, 3, 4, 5, 6, 7, 8, 0])?;
    /// let mut distances = Vec::new();
    /// Tablebase::new().distances(pairs, &mut distances)?;
    /// assert_eq!(distances, [19, UNREACHABLE]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn distances(&self, pairs: Pairs, distances: &mut Vec<u8>) -> Result<(), Error> {
        let quick: Quick<u8> = &|opened, _, round, distances| {
            let entries = opened.table.entries_at(round.indexes).ok()?;
            let first = distances.len();
            distances.resize(first + round.indexes.len(), 0);
            round.fetch(entries, &mut distances[first..]);
            Some(())
        };
        self.batch(pairs, distances, Some(quick), &|_, start, goal| {
            Ok(self.distance(start, goal)?.unwrap_or(UNREACHABLE))
        })
    }

    /// Appends whether each of the moves `udlr` begins a shortest solution, or `None` if the goal is
    /// unreachable.
    pub fn hints(&self, pairs: Pairs, hints: &mut Vec<Option<[bool; 4]>>) -> Result<(), Error> {
        let quick: Quick<_> = &|opened, pairs, round, hints| {
            let plays =
                opened.playbooks.for_round(&opened.table, pairs, round, Order::default())?;
            hints.extend(plays.map(|play| play.hint()));
            Some(())
        };
        self.batch(pairs, hints, Some(quick), &|_, start, goal| {
            let hint = self.hint(start, goal, Order::default())?;
            Ok(hint.map(|hint| Move::ALL.map(|step| hint.moves().contains(&step))))
        })
    }

    /// Appends the distance after each of the moves `udlr`. It is [`UNREACHABLE`] for a move off the
    /// board, and for every move if the goal is unreachable.
    pub fn move_distances(&self, pairs: Pairs, distances: &mut Vec<[u8; 4]>) -> Result<(), Error> {
        let quick: Quick<_> = &|opened, pairs, round, distances| {
            let plays =
                opened.playbooks.for_round(&opened.table, pairs, round, Order::default())?;
            distances.extend(plays.map(|play| play.move_distances()));
            Some(())
        };
        self.batch(pairs, distances, Some(quick), &|_, start, goal| {
            let after = self.route(start, goal, |route| {
                let (distance, hint) = route.hint(Order::default())?;
                // Every move changes the distance by exactly one.
                Ok(Move::ALL.map(|step| match start.slide(step) {
                    None => UNREACHABLE,
                    Some(_) if hint.moves().contains(&step) => distance - 1,
                    Some(_) => distance + 1,
                }))
            })?;
            Ok(after.unwrap_or([UNREACHABLE; 4]))
        })
    }

    /// Appends each pair's first shortest solution under `order`, or `None` if the goal is unreachable.
    pub fn solve_many(
        &self,
        pairs: Pairs,
        order: Order,
        solutions: &mut Vec<Option<Solution>>,
    ) -> Result<(), Error> {
        let quick: Quick<_> = &|opened, pairs, round, solutions| {
            let plays = opened.playbooks.for_round(&opened.table, pairs, round, order)?;
            // Fetched first, so that the cache misses overlap.
            let paths: Vec<_> = plays.map(|play| play.path()).collect();
            solutions.extend((round.first..).zip(paths).map(|(row, path)| {
                let [start, _] = pairs.tiles(row);
                let start = Board::from_fn(Size::EIGHT_PUZZLE, |cell| start.at(cell));
                path.map(|(moves, len)| Solution::unpack(start, moves, len))
            }));
            Some(())
        };
        self.batch(pairs, solutions, Some(quick), &|_, start, goal| self.solve(start, goal, order))
    }

    /// Appends each pair's number of shortest solutions.
    pub fn count_solutions_many(&self, pairs: Pairs, counts: &mut Vec<u128>) -> Result<(), Error> {
        self.batch(pairs, counts, None, &|_, start, goal| self.count_solutions(start, goal))
    }

    pub(super) fn batch<T: Send>(
        &self,
        pairs: Pairs,
        answers: &mut Vec<T>,
        quick: Option<Quick<T>>,
        single: Single<T>,
    ) -> Result<(), Error> {
        let opened = self.shelf.get(pairs.size())?;
        let task_rows = match quick {
            // One search is enough work for a thread to take.
            _ if pairs.size().is_searched() => 1,
            Some(_) => TASK_ROWS,
            None => SLOW_TASK_ROWS,
        };
        self.spread(pairs.len(), task_rows, answers, |rows, answers| {
            let before = answers.len();
            if let Some((kernel, quick)) = Kernel::serving(pairs.size()).zip(quick) {
                let pairs = pairs.slice(rows.clone());
                kernel.locate(&pairs, &mut |round| match quick(opened, &pairs, &round, answers) {
                    Some(()) => ControlFlow::Continue(()),
                    None => ControlFlow::Break(()),
                });
            }
            for row in rows.skip(answers.len() - before) {
                let (start, goal) = pairs.get(row)?;
                answers.push(single(row, &start, &goal)?);
            }
            Ok(())
        })
    }

    /// Has `answer` append the answers to `0..len`, in tasks of `task_rows` that threads share.
    pub(super) fn spread<T: Send>(
        &self,
        len: usize,
        task_rows: usize,
        answers: &mut Vec<T>,
        answer: impl Fn(Range<usize>, &mut Vec<T>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        answers.try_reserve(len).map_err(|_| Error::OutOfMemory)?;
        if len <= task_rows {
            return answer(0..len, answers);
        }
        let tasks = (0..len).step_by(task_rows).map(|first| first..len.min(first + task_rows));
        let workers = Workers::new(tasks.len(), self.threads);
        let in_order =
            Mutex::new(InOrder { answers, early: BTreeMap::new(), next: 0, outcome: Ok(()) });
        let lock = || in_order.lock().unwrap_or_else(PoisonError::into_inner);
        let done = AtomicUsize::new(0);
        let watched = workers.share(
            tasks.enumerate().take_while(|_| lock().outcome.is_ok()),
            |(task, rows), (): &mut ()| {
                let mut part = Vec::with_capacity(rows.len());
                let outcome = answer(rows.clone(), &mut part);
                lock().take(task, part, outcome);
                done.fetch_add(rows.len(), Relaxed);
            },
            || self.report(done.load(Relaxed) as u64, len as u64),
        );
        in_order.into_inner().unwrap_or_else(PoisonError::into_inner).outcome?;
        watched.continue_value().ok_or(Error::Interrupted)
    }
}

/// Appends each task's answers as soon as its turn comes, while they are still in the cache.
struct InOrder<'a, T> {
    answers: &'a mut Vec<T>,
    /// The tasks that have finished before their turn.
    early: BTreeMap<usize, (Vec<T>, Result<(), Error>)>,
    next: usize,
    outcome: Result<(), Error>,
}

impl<T> InOrder<'_, T> {
    fn take(&mut self, task: usize, part: Vec<T>, outcome: Result<(), Error>) {
        self.early.insert(task, (part, outcome));
        while self.outcome.is_ok()
            && let Some((mut part, outcome)) = self.early.remove(&self.next)
        {
            self.answers.append(&mut part);
            self.outcome = outcome;
            self.next += 1;
        }
    }
}
