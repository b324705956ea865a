//! Questions about many pairs at once.
//!
//! Each call is defined by what it gives for one pair. It may add a quicker way to answer a round of
//! pairs whose entries the vector kernel has located.

use std::ops::{ControlFlow, Range};

use super::{Batch, Strategy, Tablebase, cache::Opened, slow_rows};
use crate::{
    BatchError, Board, Bounds, Cells, Error, Move, Order, Pairs, Size, Solution, UNREACHABLE,
    batch::{Kernel, Round},
    workers::{in_order, thread_count},
};

/// The rows that a thread takes at a time. Fewer take less time than starting a thread does.
const TASK_ROWS: usize = 1 << 16;

/// The same, for calls that answer one row at a time, such as grading long replies.
const SLOW_TASK_ROWS: usize = 1 << 12;

/// Fewer rows than this are answered one by one in less time than the vector kernel takes to set up.
const FEW_ROWS: usize = 8;

/// Answers one row, from its number, its start and its goal, with the `Tablebase` given.
type Single<'a, T> = &'a (dyn Fn(&Tablebase, usize, &Board, &Board) -> Result<T, Error> + Sync);

/// Appends the answers to a whole round, or else gives `None` and appends nothing.
type Quick<'a, T> = &'a (dyn Fn(&Opened, &Pairs, &Round, &mut Vec<T>) -> Option<()> + Sync);

/// Appends the distances of a round.
#[inline]
fn fetch(opened: &Opened, round: &Round, distances: &mut Vec<u8>) -> Option<()> {
    let entries = opened.file.entries_at(round.indexes).ok()?;
    let first = distances.len();
    distances.resize(first + round.indexes.len(), 0);
    round.fetch(entries, &mut distances[first..]);
    Some(())
}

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
        let quick: Quick<u8> = &|opened, _, round, distances| fetch(opened, round, distances);
        self.batch(pairs, distances, Some(quick), &|tablebase, _, start, goal| {
            Ok(tablebase.distance(start, goal)?.unwrap_or(UNREACHABLE))
        })
    }

    /// Appends whether each of the moves `udlr` begins a shortest solution, or `None` if the goal is
    /// unreachable.
    pub fn hints(&self, pairs: Pairs, hints: &mut Vec<Option<[bool; 4]>>) -> Result<(), Error> {
        let quick: Quick<_> = &|opened, pairs, round, hints| {
            let solved = opened.solutions.for_round(&opened.file, pairs, round, None)?;
            hints.extend(solved.map(|solved| solved.hint()));
            Some(())
        };
        self.batch(pairs, hints, Some(quick), &|tablebase, _, start, goal| {
            Ok(tablebase.hint_and_distance(start, goal)?.map(|(hint, _)| hint))
        })
    }

    /// Appends the distance after each of the moves `udlr`. It is [`UNREACHABLE`] for a move off the
    /// board, and for every move if the goal is unreachable.
    pub fn move_distances(&self, pairs: Pairs, distances: &mut Vec<[u8; 4]>) -> Result<(), Error> {
        let quick: Quick<_> = &|opened, pairs, round, distances| {
            let solved = opened.solutions.for_round(&opened.file, pairs, round, None)?;
            // Fetched first, so that the cache misses overlap.
            let mut own = Vec::new();
            fetch(opened, round, &mut own)?;
            distances.extend(solved.zip(own).map(|(solved, own)| solved.move_distances(own)));
            Some(())
        };
        self.batch(pairs, distances, Some(quick), &|tablebase, _, start, goal| {
            let after = tablebase.hint_and_distance(start, goal)?.map(|(hint, distance)| {
                // Every move changes the distance by exactly one.
                Move::ALL.map(|step| match start.slide(step) {
                    None => UNREACHABLE,
                    Some(_) if hint[step as usize] => distance - 1,
                    Some(_) => distance + 1,
                })
            });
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
            let solved = opened.solutions.for_round(&opened.file, pairs, round, Some(order))?;
            // Fetched first, so that the cache misses overlap.
            let paths: Vec<_> = solved.map(|solved| solved.path()).collect();
            solutions.extend((round.first..).zip(paths).map(|(row, path)| {
                let [start, _] = pairs.tiles(row);
                let start = Board::from_fn(Size::EIGHT_PUZZLE, |cell| start.at(cell));
                Solution::unpack(start, path)
            }));
            Some(())
        };
        self.batch(pairs, solutions, Some(quick), &|tablebase, _, start, goal| {
            tablebase.solve(start, goal, order)
        })
    }

    /// The solutions of as many of the first pairs as a cache holds, which may be none.
    /// [`Tablebase::solve_many`] answers the rest, or tells why it cannot.
    #[cfg(any(feature = "cli", test))]
    pub(crate) fn packed_solutions(
        &self,
        pairs: Pairs,
        order: Order,
    ) -> Vec<crate::paths::PackedMoves> {
        let quick: Quick<_> = &|opened, pairs, round, paths| {
            let solved = opened.solutions.for_round(&opened.file, pairs, round, Some(order))?;
            paths.extend(solved.map(|solved| solved.path()));
            Some(())
        };
        let mut paths = Vec::new();
        _ = self.batch(pairs, &mut paths, Some(quick), &|_, _, _, _| Err(Error::Interrupted));
        paths
    }

    /// Appends each pair's number of shortest solutions.
    pub fn count_solutions_many(&self, pairs: Pairs, counts: &mut Vec<u128>) -> Result<(), Error> {
        self.batch(pairs, counts, None, &|tablebase, _, start, goal| {
            tablebase.count_solutions(start, goal)
        })
    }

    /// Appends what [`Tablebase::search`] gives for each start, and the goal in its row or else the one
    /// goal of all.
    pub fn search_many<B: Cells>(
        &self,
        starts: &[B],
        goals: &[B],
        found: &mut Vec<Option<Bounds>>,
    ) -> Result<(), Error> {
        if goals.len() != starts.len() && goals.len() != 1 {
            let (starts, goals) = (starts.len(), goals.len());
            return Err(Error::infeasible(format_args!(
                "{starts} starts need as many goals or one, but there are {goals}"
            )));
        }
        self.append_slow(starts.len(), found, &|tablebase, row| {
            tablebase.search(&starts[row], &goals[row % goals.len()])
        })
    }

    /// Appends the cells of each board after its move. A move off the board changes nothing.
    ///
    /// `boards` has flat cells, back to back: a board for each move, or one for all. It needs no table.
    ///
    /// ```
    /// use tilebase::{Move, Size, Tablebase};
    ///
    /// let mut slid = Vec::new();
    /// Tablebase::new().slide(Size::new(2, 2)?, &[1, 2, 3, 0], &[Move::Up, Move::Down], &mut slid)?;
    /// assert_eq!(slid, [1, 0, 3, 2, 1, 2, 3, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn slide(
        &self,
        size: Size,
        boards: &[u8],
        moves: &[Move],
        slid: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let cells = size.cells();
        let stride = if boards.len() == cells { 0 } else { cells };
        if stride > 0 && boards.len() != moves.len() * cells {
            return Err(BatchError::Moves { size, cells: boards.len(), moves: moves.len() }.into());
        }
        slid.try_reserve(moves.len() * cells).map_err(|_| Error::OutOfMemory)?;
        self.spread(moves.len(), TASK_ROWS, slid, |rows, slid| {
            for (row, &step) in rows.clone().zip(&moves[rows]) {
                let board = Board::new(size, &boards[row * stride..][..cells])
                    .map_err(|error| BatchError::Start { row, error })?;
                slid.extend_from_slice(board.slide(step).unwrap_or(board).cells());
            }
            Ok(())
        })
    }

    /// Shares slow work on the rows `0..len` among the threads. `take` gets each result in order, on the
    /// calling thread and as soon as it is there, and may break off.
    ///
    /// `answer` must ask the `Tablebase` that it is given. That one lets a hard search use the cores
    /// that fall idle, tells of its progress, and stops it once its result is no longer wanted.
    ///
    /// # Errors
    ///
    /// Only [`Error::Interrupted`], if the progress callback broke off.
    pub fn in_order<T: Send>(
        &self,
        len: usize,
        answer: impl Fn(&Self, usize) -> T + Sync,
        mut take: impl FnMut(usize, T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        slow_rows::run(self, len, &answer, &mut take)
    }

    /// The threads that a long call uses.
    pub(crate) fn thread_count(&self) -> usize {
        thread_count(self.threads)
    }

    /// Whether each of the moves `udlr` is optimal, and the distance.
    #[inline]
    fn hint_and_distance(
        &self,
        start: &Board,
        goal: &Board,
    ) -> Result<Option<([bool; 4], u8)>, Error> {
        let flags = |optimal: &[Move]| Move::ALL.map(|step| optimal.contains(&step));
        match self.distance_table(start, goal)? {
            Some(opened) => self.walked(opened, start, goal, |walk| {
                Ok((flags(walk.hint(Order::default())?.moves()), walk.distance))
            }),
            None => self.searched(start, goal, |route| {
                Ok((flags(&route.hint(Order::default())?), route.distance()? as u8))
            }),
        }
    }

    pub(super) fn batch<T: Send>(
        &self,
        pairs: Pairs,
        answers: &mut Vec<T>,
        quick: Option<Quick<T>>,
        single: Single<T>,
    ) -> Result<(), Error> {
        let answer_row = |tablebase: &Self, row| {
            let (start, goal) = pairs.get(row)?;
            single(tablebase, row, &start, &goal)
        };
        let table = self.cache.get(pairs.size().shape())?;
        let Some(opened) = table.filter(|_| !Strategy::of(table).is_slow()) else {
            return self.append_slow(pairs.len(), answers, &answer_row);
        };
        let task_rows = if quick.is_some() { TASK_ROWS } else { SLOW_TASK_ROWS };
        self.spread(pairs.len(), task_rows, answers, |rows, answers| {
            self.vouch_all(opened, answers, |inner, answers| {
                let before = answers.len();
                if let Some((kernel, quick)) = Kernel::serving(pairs.size()).zip(quick)
                    && rows.len() >= FEW_ROWS
                {
                    let pairs = pairs.slice(rows.clone());
                    kernel.locate(
                        &pairs,
                        &mut |round| match quick(opened, &pairs, &round, answers) {
                            Some(()) => ControlFlow::Continue(()),
                            None => ControlFlow::Break(()),
                        },
                    );
                }
                (rows.start + answers.len() - before..rows.end)
                    .try_for_each(|row| answer_row(inner, row).map(|answer| answers.push(answer)))
            })
        })
    }

    /// Has `answer` append what it reads from a table, and takes all that back if the file has changed.
    /// The `Tablebase` that it is given leaves that one look at the file to this call.
    #[inline]
    pub(super) fn vouch_all<T>(
        &self,
        opened: &Opened,
        answers: &mut Vec<T>,
        answer: impl FnOnce(&Self, &mut Vec<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let before = answers.len();
        let outcome = answer(&Self { batch: Some(Batch::Quick), ..self.clone() }, answers);
        opened.check_unchanged().inspect_err(|_| answers.truncate(before)).and(outcome)
    }

    /// Appends the answers to `0..len`, each of which is enough work for a thread to take.
    fn append_slow<T: Send>(
        &self,
        len: usize,
        answers: &mut Vec<T>,
        answer: &(dyn Fn(&Self, usize) -> Result<T, Error> + Sync),
    ) -> Result<(), Error> {
        answers.try_reserve(len).map_err(|_| Error::OutOfMemory)?;
        let mut outcome = Ok(());
        self.in_order(len, answer, |_, answer| {
            outcome = answer.map(|answer| answers.push(answer));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        outcome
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
        let work = |rows: Range<usize>| {
            let mut part = Vec::new();
            let room = part.try_reserve_exact(rows.len()).map_err(|_| Error::OutOfMemory);
            (rows.end, room.and_then(|()| answer(rows, &mut part)), part)
        };
        let (mut done, mut outcome) = (0, Ok(()));
        let flow = in_order(self.thread_count().min(tasks.len()), tasks, work, |task| {
            if let Some((end, part_outcome, mut part)) = task {
                answers.append(&mut part);
                (done, outcome) = (end, part_outcome);
            }
            if outcome.is_ok() {
                self.report(done as u64, len as u64, None)
            } else {
                ControlFlow::Break(())
            }
        });
        outcome.and(flow.continue_value().ok_or(Error::Interrupted))
    }
}
