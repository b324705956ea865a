//! Drawing and listing boards: by the means that their size allows.

use std::{
    array,
    collections::{HashSet, VecDeque},
    mem,
    num::NonZero,
    ops::RangeInclusive,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::Tablebase;
use crate::{
    AnyBoard, Board, Cells, Error, Sample,
    sample::{Boards, Candidates, Draw, Numbers, Selection, any_size, fifteen, population},
    workers::{in_order, thread_count},
};

/// The boards that are drawn from a table before its file is looked at, and they are given out.
const VOUCHED_AT_ONCE: usize = 4096;

/// The candidates that a thread takes at a time.
const TASK_CANDIDATES: usize = 16;

/// The boards that are searched for before any is given out.
const BOARDS_AT_ONCE: usize = 256;

impl Tablebase {
    /// The boards that `sample` asks for, made as they are needed.
    ///
    /// ```
    /// use tilebase::{Board, Sample, Size, Tablebase};
    ///
    /// let (tablebase, goal) = (Tablebase::new(), Board::solved(Size::default()));
    /// // Only two boards lie at 31 moves, the farthest.
    /// let sample = Sample::of(5, 2024).at_each(29..).up_to();
    /// assert_eq!(tablebase.sample(&goal, &sample)?.count(), 5 + 5 + 2);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A request that cannot be met fails here, before any board is given: with
    /// [`Error::TooFewBoards`], or with [`Error::Infeasible`] past the limits of its size. Only drawing by
    /// distance can need a table: up to 12 cells, and on 4x4 past 20 moves. Where boards take long, the
    /// iterator tells of its progress. It ends with an error if it is interrupted or meets damage.
    pub fn sample<'t, B: Cells + 't>(
        &'t self,
        goal: &B,
        sample: &Sample,
    ) -> Result<impl Iterator<Item = Result<B, Error>> + Send + use<'t, B>, Error> {
        let watch = || self.report(0, 1, None).continue_value().ok_or(Error::Interrupted);
        let (small, large) = match (sample.scramble(), Board::of(goal)) {
            (Some(moves), _) => {
                (vec![], vec![any_size::scrambles(AnyBoard::of(goal), moves, sample.draw, watch)?])
            }
            (None, Some(goal)) if goal.size().is_tabled() => {
                (self.sample_tabled(goal, sample)?, vec![])
            }
            (None, Some(goal)) => {
                let sieve =
                    |distances, draw, part| Sieve::boards(self, goal, distances, draw, part);
                (fifteen::parts(goal, sample, &watch, &sieve)?, vec![])
            }
            (None, None) => (vec![], any_size::parts(&AnyBoard::of(goal), sample, &watch)?),
        };
        let small = small.into_iter().flatten().map(|board| board.map(B::from));
        let recast = |board: AnyBoard| {
            B::from_tiles(board.shape(), board.cells()).expect("it has the goal's shape")
        };
        let large = large.into_iter().flatten().map(move |board| board.map(recast));
        let mut has_failed = false;
        Ok(small
            .chain(large)
            .take_while(move |board| !mem::replace(&mut has_failed, board.is_err())))
    }

    fn sample_tabled(&self, goal: Board, sample: &Sample) -> Result<Vec<Boards<'_, Board>>, Error> {
        let farthest = || Ok::<_, Error>((self.histogram(&goal)?.len() - 1) as u8);
        let part = |selection| -> Result<Boards<Board>, Error> {
            let Selection::Distances(range) = selection else {
                return population::from_all(goal, selection, sample.draw);
            };
            let (opened, section) = self.section(&goal)?;
            let boards = population::from_section(goal, section, range, sample.draw);
            let mut boards = opened.check_unchanged().and(boards)?;
            let next_few = move || {
                let few: Vec<_> = boards.by_ref().take(VOUCHED_AT_ONCE).collect();
                opened.check_unchanged().map_or_else(|error| vec![Err(error)], |()| few)
            };
            Ok(Box::new(
                std::iter::repeat_with(next_few).take_while(|few| !few.is_empty()).flatten(),
            ))
        };
        sample.selections(farthest)?.into_iter().map(part).collect()
    }
}

/// Finds the 4x4 boards of a range among a stream of candidates.
struct Sieve<'t> {
    tablebase: &'t Tablebase,
    goal: Board,
    distances: RangeInclusive<u8>,
    numbers: Numbers,
    /// The boards of the whole sample, for its progress.
    done: usize,
    total: usize,
}

impl<'t> Sieve<'t> {
    fn boards(
        tablebase: &'t Tablebase,
        goal: Board,
        distances: RangeInclusive<u8>,
        draw: Draw,
        (part, parts): (usize, usize),
    ) -> Result<Boards<'t, Board>, Error> {
        tablebase.cache.require(goal.shape())?;
        let count = if distances.is_empty() { 0 } else { draw.count };
        let numbers = Numbers::new(draw.seed, Selection::Distances(distances.clone()).stream());
        let mut sieve =
            Self { tablebase, goal, distances, numbers, done: part * count, total: parts * count };
        let mut candidates = None;
        let mut waiting = VecDeque::new();
        let mut drawn = HashSet::new();
        Ok(Box::new((0..count).map(move |given| {
            while waiting.is_empty() {
                let candidates = match &mut candidates {
                    Some(candidates) => candidates,
                    None => candidates.insert(
                        Candidates::new(&sieve.goal, &sieve.distances)
                            .map_err(|_| Error::OutOfMemory)?,
                    ),
                };
                let found = sieve.find(candidates, BOARDS_AT_ONCE.min(count - given))?;
                waiting.extend(found.into_iter().filter(|board| drawn.insert(board.places())));
            }
            sieve.done += 1;
            Ok(waiting.pop_front().expect("one is waiting"))
        })))
    }

    /// The next `wanted` boards of the stream, or a few more.
    ///
    /// Tasks are handed out in order, and each one that is begun is finished. So whatever the
    /// threads do, the boards are those of an unbroken stretch of candidates.
    fn find(&mut self, candidates: &Candidates, wanted: usize) -> Result<Vec<Board>, Error> {
        let Self { tablebase, goal, distances, numbers, done, total } = self;
        let distances = (*distances.start()).into()..=(*distances.end()).into();
        // What a seed draws must not depend on a limit. Each thread has its own candidates.
        let judge = Tablebase { watch: None, ..tablebase.clone() }
            .with_max_nodes(u64::MAX)
            .with_threads(NonZero::<usize>::MIN);
        let sift = |number| {
            let board = candidates.board(number);
            let is_within = judge.searched(&board, goal, |route| route.is_within(&distances));
            is_within.map(|is_within| (is_within == Some(true)).then_some(board)).transpose()
        };
        let has_enough = AtomicBool::new(false);
        let tasks = (0..).take_while(|_: &u64| !has_enough.load(Relaxed));
        let tasks = tasks
            .map(|_| array::from_fn::<_, TASK_CANDIDATES, _>(|_| numbers.below(candidates.len())));
        let work = |task: [u64; _]| task.into_iter().filter_map(sift).collect::<Vec<_>>();
        let mut found = Vec::new();
        let flow = in_order(thread_count(tablebase.threads), tasks, work, |more| {
            found.extend(more.into_iter().flatten());
            has_enough.store(found.len() >= wanted, Relaxed);
            tablebase.report((*done + found.len().min(wanted)) as u64, *total as u64, None)
        });
        flow.continue_value().ok_or(Error::Interrupted)?;
        found.into_iter().collect()
    }
}
