//! Sampling 4x4, where no table lists the boards at a distance.
//!
//! Near the goal they are few enough to list. Further out, candidates are drawn uniformly, and a
//! search rejects those at other distances. Seeded samples depend on where the one gives way to the
//! other, and on nothing else here.

use std::{collections::HashSet, iter, ops::RangeInclusive};

use super::{Boards, Draw, Levels, Numbers, Sample, Selection};
use crate::{Board, Error, Move, Size, index::reachable_boards};

/// There are up to five million boards this near.
const LISTED: u8 = 20;
const LISTED_LIMIT: &str = "4x4 boards can be listed only up to 20 moves from the goal";

/// Eight boards in 100,000 lie this far away, and each further move has a third as many or fewer.
const DRAWN: u8 = 70;
const DRAWN_LIMIT: &str = "4x4 boards can be drawn only at distances up to 70";

/// Every distance that is drawn and not listed has several times as many boards as this.
const MOST_DRAWN: usize = 1_000_000;
const MOST_DRAWN_LIMIT: &str = "past 20 moves, at most 1,000,000 4x4 boards can be drawn at a time";

/// Draws from distances that are not listed, for one of so many selections.
type Sieve<'a, 't> =
    &'a dyn Fn(RangeInclusive<u8>, Draw, (usize, usize)) -> Result<Boards<'t, Board>, Error>;

/// The boards of each of the sample's selections. `watch` may break off the listing.
pub(crate) fn parts<'t>(
    goal: Board,
    sample: &Sample,
    watch: &dyn Fn() -> Result<(), Error>,
    sieve: Sieve<'_, 't>,
) -> Result<Vec<Boards<'t, Board>>, Error> {
    // Wherever the farthest boards lie, it is past the limits.
    let selections = sample.selections(|| Ok::<_, Error>(DRAWN + 1))?;
    selections.iter().try_for_each(|selection| check_limits(selection, sample.draw))?;

    let farthest = selections.iter().filter_map(listed).map(|range| *range.end()).max();
    let size = goal.size();
    let levels = Levels::new(
        goal.places(),
        farthest.unwrap_or(0),
        |&places, step| slid(size, places, step),
        watch,
    )?;

    let parts = selections.len();
    let part = |(number, selection): (usize, Selection)| {
        if let Some(range) = listed(&selection) {
            return levels.boards(range.clone(), sample.draw, move |&places| board(size, places));
        }
        let draw = sample.draw.ok_or_else(|| Error::infeasible(LISTED_LIMIT))?;
        match selection {
            Selection::Distances(distances) => sieve(distances, draw, (number, parts)),
            _ => from_all(goal, selection, draw),
        }
    };
    selections.into_iter().enumerate().map(part).collect()
}

/// A board is listed as the cells of its tiles, four bits each with the blank's lowest.
pub(super) fn board(size: Size, places: u64) -> Board {
    let mut cells = [0; 16];
    for tile in 0..size.cells() {
        cells[(places >> (4 * tile) & 15) as usize] = tile as u8;
    }
    Board::from_fn(size, |cell| cells[cell])
}

pub(super) fn slid(size: Size, places: u64, step: Move) -> Option<u64> {
    const ONES: u64 = 0x1111_1111_1111_1111;
    let target = step.target(places as usize % 16, size)? as u64;
    // The tile on the target has four zero bits here, which makes it the first to borrow.
    let apart = places ^ (target * ONES);
    let tile_shift = (apart.wrapping_sub(ONES) & !apart & (8 * ONES)).trailing_zeros() - 3;
    let change = (places ^ target) % 16;
    Some(places ^ change ^ change << tile_shift)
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
    Err(Error::infeasible(limit))
}

/// From all the boards that can reach the goal, or all that cannot.
fn from_all(
    goal: Board,
    selection: Selection,
    draw: Draw,
) -> Result<Boards<'static, Board>, Error> {
    let mut numbers = Numbers::new(draw.seed, selection.stream());
    let len = reachable_boards(goal.size());
    let count = draw.count_among(len.try_into().unwrap_or(usize::MAX), &selection)?;
    let mut drawn = HashSet::new();
    let numbers =
        iter::repeat_with(move || numbers.below(len)).filter(move |&number| drawn.insert(number));
    Ok(Box::new(numbers.take(count).map(move |number| Ok(selection.board(number, &goal)))))
}
