//! Sampling 4x4, where no table lists the boards at a distance.
//!
//! Near the goal they are few enough to list. Further out, candidates are drawn uniformly, and a
//! search rejects those at other distances. Seeded samples depend on where the one gives way to the
//! other, and on nothing else here.

use std::{
    array,
    collections::{HashSet, VecDeque},
    iter,
    ops::{ControlFlow, RangeInclusive},
    sync::{Arc, Mutex, PoisonError},
};

use super::{Error, Tablebase, sample::Boards, shelf::Opened};
use crate::{
    Board, Sample, Selection, TableError,
    index::reachable_boards,
    sample::{Candidates, Draw, Levels, Numbers, shuffled},
    search::patterns::Solver,
    table::Entries,
    workers::Workers,
};

/// There are up to five million boards this near.
const LISTED: u8 = 20;
const LISTED_LIMIT: &str = "4x4 boards can be listed only up to 20 moves from the goal";

/// Eight boards in 100,000 lie this far away, and each further move has a third as many or fewer.
const DRAWN: u8 = 70;
const DRAWN_LIMIT: &str = "4x4 boards can be drawn only at distances up to 70";

/// Every distance that is drawn and not listed has several times as many boards as this.
const MOST_DRAWN: usize = 1_000_000;
const MOST_DRAWN_LIMIT: &str = "past 20 moves, at most 1,000,000 4x4 boards can be drawn at a time";

/// The candidates that a thread takes at a time.
const TASK_CANDIDATES: usize = 16;

/// The boards that are found before any is given out.
const BOARDS_AT_ONCE: usize = 256;

impl Tablebase {
    /// The boards of each of the sample's selections.
    pub(super) fn sample_by_search(
        &self,
        goal: &Board,
        sample: &Sample,
    ) -> Result<Vec<Boards<'_>>, Error> {
        // Wherever the farthest boards lie, it is past the limits.
        let selections = sample.selections(|| Ok::<_, Error>(DRAWN + 1))?;
        selections.iter().try_for_each(|selection| check_limits(selection, sample.draw))?;
        let opened = self.shelf.get(goal.size())?;

        let mut levels = Levels::new(goal);
        let farthest = selections.iter().filter_map(listed).map(|range| *range.end()).max();
        while Some(levels.farthest()) < farthest {
            self.report(0, 1).continue_value().ok_or(Error::Interrupted)?;
            levels.grow().map_err(|_| Error::OutOfMemory)?;
        }
        let levels = Arc::new(levels);

        let parts = selections.len();
        let part = |(number, selection): (usize, Selection)| -> Result<Boards, Error> {
            if let Some(range) = listed(&selection) {
                return from_list(Arc::clone(&levels), range, &selection, sample.draw);
            }
            let draw = sample.draw.ok_or(Error::Infeasible { limit: LISTED_LIMIT })?;
            let numbers = Numbers::new(draw.seed, selection.stream());
            let Selection::Distances(distances) = selection else {
                return from_all(*goal, selection, draw, numbers);
            };
            let (done, total) = (number * draw.count, parts * draw.count);
            let sieve =
                Sieve { tablebase: self, opened, goal: *goal, distances, numbers, done, total };
            Ok(Box::new(sieve.boards(draw.count)))
        };
        selections.into_iter().enumerate().map(part).collect()
    }
}

fn listed(selection: &Selection) -> Option<&RangeInclusive<u8>> {
    match selection {
        Selection::Distances(range) if *range.end() <= LISTED => Some(range),
        _ => None,
    }
}

fn check_limits(selection: &Selection, draw: Option<Draw>) -> Result<(), Error> {
    let limit = match (selection, draw) {
        _ if listed(selection).is_some() => return Ok(()),
        (_, None) => LISTED_LIMIT,
        (Selection::Distances(range), _) if *range.start() > DRAWN => DRAWN_LIMIT,
        (Selection::Distances(range), Some(draw)) if range.is_empty() => {
            return draw.count_among(0, selection).map(drop);
        }
        (Selection::Distances(_), Some(draw)) if draw.count > MOST_DRAWN => MOST_DRAWN_LIMIT,
        _ => return Ok(()),
    };
    Err(Error::Infeasible { limit })
}

fn from_list(
    levels: Arc<Levels>,
    range: &RangeInclusive<u8>,
    selection: &Selection,
    draw: Option<Draw>,
) -> Result<Boards<'static>, Error> {
    let first = levels.nearer_than(usize::from(*range.start()));
    let len = levels.nearer_than(usize::from(*range.end()) + 1).saturating_sub(first);
    let board = move |member| Ok(levels.board(first + member));
    let Some(draw) = draw else { return Ok(Box::new((0..len).map(board))) };
    let members = shuffled(len as u32, draw.seed, selection.stream());
    let members = members.take(draw.count_among(len, selection)?);
    Ok(Box::new(members.map(|member| member as usize).map(board)))
}

/// From all the boards that can reach the goal, or all that cannot.
fn from_all(
    goal: Board,
    selection: Selection,
    draw: Draw,
    mut numbers: Numbers,
) -> Result<Boards<'static>, Error> {
    let len = reachable_boards(goal.size());
    let count = draw.count_among(len.try_into().unwrap_or(usize::MAX), &selection)?;
    let mut drawn = HashSet::new();
    let numbers =
        iter::repeat_with(move || numbers.below(len)).filter(move |&number| drawn.insert(number));
    Ok(Box::new(numbers.take(count).map(move |number| Ok(selection.board(number, &goal)))))
}

/// Finds the boards of a range among a stream of candidates.
struct Sieve<'t> {
    tablebase: &'t Tablebase,
    opened: &'t Opened,
    goal: Board,
    distances: RangeInclusive<u8>,
    numbers: Numbers,
    /// The boards of the whole sample, for its progress.
    done: usize,
    total: usize,
}

impl Sieve<'_> {
    fn boards(mut self, count: usize) -> impl Iterator<Item = Result<Board, Error>> + Send {
        let mut candidates = None;
        let mut waiting = VecDeque::new();
        let mut drawn = HashSet::new();
        let count = if self.distances.is_empty() { 0 } else { count };
        (0..count).map(move |given| {
            while waiting.is_empty() {
                let candidates = match &mut candidates {
                    Some(candidates) => candidates,
                    None => candidates.insert(
                        Candidates::new(&self.goal, &self.distances)
                            .map_err(|_| Error::OutOfMemory)?,
                    ),
                };
                let found = self.find(candidates, BOARDS_AT_ONCE.min(count - given))?;
                waiting.extend(found.into_iter().filter(|board| drawn.insert(board.places())));
            }
            self.done += 1;
            Ok(waiting.pop_front().expect("one is waiting"))
        })
    }

    /// The next `wanted` boards of the stream, or a few more.
    ///
    /// Tasks are handed out in order, and each one that is begun is finished. So whatever the
    /// threads do, the boards are those of an unbroken stretch of candidates.
    fn find(&mut self, candidates: &Candidates, wanted: usize) -> Result<Vec<Board>, Error> {
        let Self { tablebase, opened, goal, distances, numbers, done, total } = self;
        let found = Mutex::new(Vec::new());
        let found_so_far = || found.lock().unwrap_or_else(PoisonError::into_inner);
        let tasks = (0_u64..).take_while(|_| found_so_far().len() < wanted).map(|task| {
            (task, array::from_fn::<_, TASK_CANDIDATES, _>(|_| numbers.below(candidates.len())))
        });
        let sift = |number: u64| -> Result<Option<Board>, TableError> {
            let board = candidates.board(number);
            let solver = Solver::new(opened.table.patterns()?, &board, goal);
            let is_within = solver.map_or(Ok(false), |solver| solver.is_within(distances))?;
            Ok(is_within.then_some(board))
        };
        let watched: ControlFlow<()> = Workers::new(usize::MAX, tablebase.threads).share(
            tasks,
            |(task, numbers), (): &mut ()| {
                for outcome in numbers.into_iter().map(sift).filter_map(Result::transpose) {
                    found_so_far().push((task, outcome));
                }
            },
            || {
                let more = found_so_far().len().min(wanted);
                tablebase.report((*done + more) as u64, *total as u64)
            },
        );
        watched.continue_value().ok_or(Error::Interrupted)?;
        let mut found = std::mem::take(&mut *found_so_far());
        found.sort_by_key(|&(task, _)| task);
        found.into_iter().map(|(_, board)| board.map_err(|error| opened.blame(error))).collect()
    }
}
