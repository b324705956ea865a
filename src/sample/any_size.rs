//! Sampling that needs no table and no numbering of boards, and so works at any size.

use std::{collections::HashSet, iter};

use super::{Boards, Draw, Levels, Numbers, Sample, Selection, shuffle::mix};
use crate::{AnyBoard, Cells, Error, Move, Shape};

/// A listing goes as far as the paths from the goal are no more than this, which keeps it within a few
/// seconds and half a gigabyte.
const MOST_PATHS: u64 = 4_000_000;

/// The boards of each of the sample's selections. `watch` may break off the listing.
pub(crate) fn parts(
    goal: &AnyBoard,
    sample: &Sample,
    watch: &dyn Fn() -> Result<(), Error>,
) -> Result<Vec<Boards<'static, AnyBoard>>, Error> {
    let (shape, listed) = (goal.shape(), farthest_listed(goal));
    let limit = || {
        Error::infeasible(format_args!(
            "{shape} boards can be listed, or drawn by distance, only up to {listed} moves from this goal"
        ))
    };
    let selections = sample.selections(|| Err(limit()))?;
    let far_end = |selection: &Selection| match selection {
        Selection::Distances(range) => *range.end(),
        _ => 0,
    };
    let farthest = selections.iter().map(far_end).max().unwrap_or(0);
    if farthest > listed {
        return Err(limit());
    }
    let levels =
        Levels::new(Changes::default(), farthest, |board, step| slid(goal, board, step), watch)?;
    let part = |selection: Selection| -> Result<Boards<AnyBoard>, Error> {
        let Selection::Distances(range) = &selection else {
            return uniform(goal.clone(), &selection, sample.draw.ok_or_else(limit)?);
        };
        let goal = goal.clone();
        levels.boards(range.clone(), sample.draw, move |changes| board(&goal, changes))
    };
    selections.into_iter().map(part).collect()
}

/// Where `moves` random moves from the goal end. `watch` may break off a long walk.
pub(crate) fn scrambles<'t>(
    goal: AnyBoard,
    moves: u32,
    draw: Option<Draw>,
    watch: impl Fn() -> Result<(), Error> + Send + 't,
) -> Result<Boards<'t, AnyBoard>, Error> {
    let draw = draw.ok_or_else(|| Error::infeasible("scrambles can be drawn, but not listed"))?;
    let mut numbers = Numbers::new(draw.seed, Selection::Reachable.stream());
    Ok(Box::new((0..draw.count).map(move |_| {
        let (mut board, mut last) = (goal.clone(), None);
        for made in 1..=moves {
            let mut choices = onward(board.shape(), board.blank(), last).map(|(step, _)| step);
            last = choices.nth(numbers.below(choices.clone().count() as u64) as usize);
            board.play(last.expect("every cell has two neighbours"));
            if made.is_multiple_of(1 << 20) {
                watch()?;
            }
        }
        Ok(board)
    })))
}

/// The moves from `cell` that do not undo `last`, and where each leads.
fn onward(
    shape: Shape,
    cell: usize,
    last: Option<Move>,
) -> impl Iterator<Item = (Move, usize)> + Clone {
    let moves = Move::ALL.into_iter().filter(move |step| Some(step.opposite()) != last);
    moves.filter_map(move |step| Some((step, shape.neighbour(cell, step)?)))
}

/// Shuffles the cells, and exchanges two tiles if the board is then on the wrong side.
fn uniform(
    goal: AnyBoard,
    selection: &Selection,
    draw: Draw,
) -> Result<Boards<'static, AnyBoard>, Error> {
    let shape = goal.shape();
    let count = draw.count_among((3..=shape.cells()).fold(1, usize::saturating_mul), selection)?;
    let mut numbers = Numbers::new(draw.seed, selection.stream());
    let is_reachable = *selection == Selection::Reachable;
    let boards = iter::repeat_with(move || {
        let mut cells: Box<[u16]> = goal.cells().into();
        for cell in 1..cells.len() {
            cells.swap(cell, numbers.below(cell as u64 + 1) as usize);
        }
        if AnyBoard::of_permutation(shape, cells.clone()).can_reach(&goal) != is_reachable {
            cells
                .iter_mut()
                .filter(|tile| (1..=2).contains(*tile))
                .for_each(|tile| *tile = 3 - *tile);
        }
        AnyBoard::of_permutation(shape, cells)
    });
    // A fingerprint stands for a board: two that share one cost no more than a further draw.
    let mut drawn = HashSet::new();
    let is_new = move |board: &AnyBoard| {
        drawn.insert(board.tiles().fold(1, |print, tile| mix(print ^ u64::from(tile))))
    };
    Ok(Box::new(boards.filter(is_new).take(count).map(Ok)))
}

/// The farthest distance that can be listed. Paths are counted at once, where boards would take the listing.
fn farthest_listed(goal: &AnyBoard) -> u8 {
    let shape = goal.shape();
    let mut paths_to = vec![(goal.blank(), None, 1)];
    let (mut farthest, mut total) = (0, 0);
    loop {
        let mut further = vec![[0; 4]; shape.cells()];
        for (cell, last, paths) in paths_to {
            onward(shape, cell, last)
                .for_each(|(step, next)| further[next][step as usize] += paths);
        }
        total += further.as_flattened().iter().sum::<u64>();
        if total > MOST_PATHS {
            return farthest;
        }
        farthest += 1;
        let ends = (0..shape.cells()).flat_map(|cell| {
            Move::ALL.map(|step| (cell, Some(step), further[cell][step as usize]))
        });
        paths_to = ends.filter(|&(_, _, paths)| paths > 0).collect();
    }
}

/// A board is listed as the cells in which it differs from the goal, each with its tile, in reading order.
type Changes = Box<[(u16, u16)]>;

fn board(goal: &AnyBoard, changes: &Changes) -> AnyBoard {
    let mut cells: Box<[u16]> = goal.cells().into();
    changes.iter().for_each(|&(cell, tile)| cells[usize::from(cell)] = tile);
    AnyBoard::of_permutation(goal.shape(), cells)
}

fn slid(goal: &AnyBoard, board: &Changes, step: Move) -> Option<Changes> {
    let blank =
        board.iter().find(|&&(_, tile)| tile == 0).map_or(goal.blank() as u16, |&(cell, _)| cell);
    let target = goal.shape().neighbour(blank.into(), step)? as u16;
    let changed = board.iter().find(|&&(cell, _)| cell == target);
    let moved = [(blank, changed.map_or(goal.tile(target.into()), |&(_, tile)| tile)), (target, 0)];
    let others = board.iter().copied().filter(|&(cell, _)| cell != blank && cell != target);
    let mut next: Changes =
        others.chain(moved).filter(|&(cell, tile)| goal.tile(cell.into()) != tile).collect();
    next.sort_unstable();
    Some(next)
}
