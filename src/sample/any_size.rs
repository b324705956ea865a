//! Sampling that needs no table and no numbering of boards, and so works at any size.

use std::{collections::HashSet, iter, sync::Arc};

use super::{Boards, Draw, Numbers, Sample, Selection, listed_or_drawn, shuffle::mix};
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
    let mut nearby = Nearby::new(goal);
    for _ in 0..farthest {
        watch()?;
        nearby.grow();
    }
    let nearby = Arc::new(nearby);
    let part = |selection: Selection| -> Result<Boards<AnyBoard>, Error> {
        let Selection::Distances(range) = &selection else {
            return uniform(goal.clone(), &selection, sample.draw.ok_or_else(limit)?);
        };
        let [first, end] =
            [*range.start(), *range.end() + 1].map(|distance| nearby.nearer_than(distance));
        let members = listed_or_drawn(end.saturating_sub(first), &selection, sample.draw)?;
        let nearby = Arc::clone(&nearby);
        Ok(Box::new(members.map(move |member| Ok(nearby.board(first + member)))))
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

/// The cells in which a board differs from the goal, each with its tile, in reading order.
type Changes = Box<[(u16, u16)]>;

/// The boards at each distance so far, each level sorted. Seeded samples depend on that order.
struct Nearby {
    goal: AnyBoard,
    levels: Vec<Vec<Changes>>,
}

impl Nearby {
    fn new(goal: &AnyBoard) -> Self {
        Self { goal: goal.clone(), levels: vec![vec![Changes::default()]] }
    }

    /// Adds the next distance.
    fn grow(&mut self) {
        let mut earlier = self.levels.iter().rev();
        let (last, nearer) = (earlier.next().expect("there is the goal"), earlier.next());
        let mut next: Vec<_> = last.iter().flat_map(|board| self.neighbours(board)).collect();
        next.sort_unstable();
        next.dedup();
        // A move leads one further or one nearer.
        next.retain(|board| nearer.is_none_or(|nearer| nearer.binary_search(board).is_err()));
        self.levels.push(next);
    }

    fn neighbours(&self, board: &Changes) -> impl Iterator<Item = Changes> {
        let blank = board
            .iter()
            .find(|&&(_, tile)| tile == 0)
            .map_or(self.goal.blank() as u16, |&(cell, _)| cell);
        onward(self.goal.shape(), blank.into(), None).map(move |(_, target)| {
            let changed = board.iter().find(|&&(cell, _)| usize::from(cell) == target);
            let moved = [
                (blank, changed.map_or(self.goal.tile(target), |&(_, tile)| tile)),
                (target as u16, 0),
            ];
            let others = board
                .iter()
                .copied()
                .filter(|&(cell, _)| cell != blank && usize::from(cell) != target);
            let mut next: Changes = others
                .chain(moved)
                .filter(|&(cell, tile)| self.goal.tile(cell.into()) != tile)
                .collect();
            next.sort_unstable();
            next
        })
    }

    /// How many boards are nearer than `distance`, which is the number of the first one there.
    fn nearer_than(&self, distance: u8) -> usize {
        self.levels.iter().take(distance.into()).map(Vec::len).sum()
    }

    fn board(&self, number: usize) -> AnyBoard {
        let changes = self.levels.iter().flatten().nth(number).expect("the board has been listed");
        let mut cells: Box<[u16]> = self.goal.cells().into();
        changes.iter().for_each(|&(cell, tile)| cells[usize::from(cell)] = tile);
        AnyBoard::of_permutation(self.goal.shape(), cells)
    }
}
