//! The passes that need no table: under the Manhattan distance and linear conflicts.
//!
//! Of the tiles that are in the row where they belong, only some that are in the right order can
//! stay there. Each of the others must step out and back, which the Manhattan distance does not
//! count. So it is for columns. Every move changes the sum by exactly one.
//!
//! A board of two rows has a better count of its sideways moves. Read it column by column: such a
//! move takes a tile past exactly one other, and a vertical move past none. So it takes one for each
//! inversion. The same goes for a board of two columns.

use std::mem;

use super::{
    grid::{self, Grid, NOWHERE, Place},
    ida::{Explored, Pass, Tree, Want},
    moves,
};
use crate::{
    board::{AnyBoard, Cells, Move, Order},
    format::TableError,
};

pub(super) struct Manhattan {
    grid: Grid,
    start: Position,
}

#[derive(Clone)]
struct Position {
    /// Where the tile on each cell belongs.
    homes: Vec<Place>,
    blank: usize,
}

/// A depth-first search, at some board.
#[derive(Clone)]
pub(super) struct Walk {
    position: Position,
    /// The boards from the start to this one.
    frames: Vec<Frame>,
}

#[derive(Clone, Copy)]
struct Frame {
    /// The move that led here. The start's means nothing.
    step: Move,
    /// The moves from here that are still to be tried.
    untried: u8,
    /// How many more times the estimate may rise within the bound.
    slack: u32,
}

impl Manhattan {
    pub fn new(start: &AnyBoard, goal: &AnyBoard) -> Self {
        let grid = Grid::new(start.shape());
        let homes = grid.homes(start, goal);
        Self { grid, start: Position { homes, blank: start.blank() } }
    }

    /// One for each start and goal.
    pub fn each(pairs: &[[&AnyBoard; 2]]) -> Vec<Self> {
        pairs.iter().map(|[start, goal]| Self::new(start, goal)).collect()
    }

    fn counts_inversions(&self, axis: usize) -> bool {
        self.grid.sides[1 - axis] == 2 && self.grid.sides[axis] > 2
    }

    /// The fewest moves along one axis.
    fn estimate_along(&self, axis: usize) -> u32 {
        let homes = &self.start.homes;
        if self.counts_inversions(axis) {
            let turns =
                self.grid.tiles(homes).map(|(place, home)| (turn(place, axis), turn(home, axis)));
            let overtaken =
                |(now, then)| turns.clone().filter(|&(a, b)| now < a && then > b).count();
            return turns.clone().map(overtaken).sum::<usize>() as u32;
        }
        let conflicts = |line| {
            let (mut ascent, mut tiles) = (Ascent::default(), 0);
            for along in self.line(&self.start, axis, line) {
                ascent.add(along);
                tiles += u32::from(along.is_some());
            }
            tiles - ascent.len()
        };
        self.grid.distance(homes, axis)
            + 2 * (0..self.grid.sides[axis] as u8).map(conflicts).sum::<u32>()
    }

    /// Whether the estimate rises when the blank makes a move.
    #[inline]
    fn rises(&self, position: &Position, step: Move) -> bool {
        let (axis, cell) = (grid::axis(step), self.grid.after(position.blank, step));
        let (place, home) = (self.grid.places[cell], position.homes[cell]);
        let (from, to) = (place[axis], self.grid.places[position.blank][axis]);
        if self.counts_inversions(axis) {
            let across = self.grid.strides[1 - axis];
            let passed = match place[1 - axis] {
                0 => cell.min(position.blank) + across,
                _ => cell.max(position.blank) - across,
            };
            return (to > from) == (turn(home, axis) < turn(position.homes[passed], axis));
        }
        if home[axis] != from && home[axis] != to {
            return (to > from) == (from > home[axis]);
        }
        // The tile leaves its own line or enters it. What counts is whether it is in the way there.
        let (mut with, mut without) = (Ascent::default(), Ascent::default());
        for (along, other) in self.line(position, axis, home[axis]).enumerate() {
            let is_tile = along == usize::from(place[1 - axis]);
            with.add(if is_tile { Some(home[1 - axis]) } else { other });
            without.add(other.filter(|_| !is_tile));
        }
        (with.len() > without.len()) == (home[axis] == from)
    }

    /// For each cell of a row or a column, where along it the tile belongs, if it belongs in it.
    #[inline]
    fn line(&self, position: &Position, axis: usize, line: u8) -> impl Iterator<Item = Option<u8>> {
        let Grid { sides, strides, .. } = self.grid;
        (0..sides[1 - axis]).map(move |along| {
            let home =
                position.homes[usize::from(line) * strides[axis] + along * strides[1 - axis]];
            (home[axis] == line).then_some(home[1 - axis])
        })
    }
}

impl Tree for Manhattan {
    type Task = Walk;
    type Lead = ();
    type Scratch = ();

    fn estimate(&self) -> u32 {
        self.estimate_along(0) + self.estimate_along(1)
    }

    fn trial_nodes(&self) -> u64 {
        20_000
    }

    fn root(&self, pass: &Pass, _: Vec<()>) -> Walk {
        let untried = self.grid.exits[self.start.blank];
        let frame = Frame { step: Move::Up, untried, slack: (pass.bound - self.estimate()) / 2 };
        Walk { position: self.start.clone(), frames: vec![frame] }
    }

    fn explore(
        &self,
        pass: &Pass,
        mut walk: Walk,
        (): &mut (),
    ) -> Result<Explored<Self>, TableError> {
        let firsts = firsts(pass.order);
        let (mut nodes, mut solutions, mut rest) = (0, Vec::new(), Vec::new());
        while let Some(frame) = walk.frames.last_mut() {
            let Some(step) = firsts[usize::from(frame.untried % 16)] else {
                let step = frame.step;
                walk.frames.pop();
                if !walk.frames.is_empty() {
                    walk.position.play(&self.grid, step.opposite());
                }
                continue;
            };
            if nodes > pass.quota {
                rest = walk.split();
                break;
            }
            nodes += 1;
            frame.untried ^= moves::bit(step);
            let rise = u32::from(self.rises(&walk.position, step));
            let Some(slack) = frame.slack.checked_sub(rise) else { continue };
            walk.position.play(&self.grid, step);
            let mut untried = self.grid.exits[walk.position.blank] & !moves::bit(step.opposite());
            // Only the goal can use up the bound.
            if walk.frames.len() == pass.bound as usize {
                solutions
                    .push(walk.frames[1..].iter().map(|frame| frame.step).chain([step]).collect());
                if pass.want != Want::All {
                    break;
                }
                untried = 0;
            }
            walk.frames.push(Frame { step, untried, slack });
        }
        Ok(Explored { nodes, solutions, leads: Vec::new(), rest })
    }
}

impl Position {
    #[inline]
    fn play(&mut self, grid: &Grid, step: Move) {
        let cell = grid.after(self.blank, step);
        self.homes[self.blank] = mem::replace(&mut self.homes[cell], NOWHERE);
        self.blank = cell;
    }
}

impl Walk {
    /// One walk for the moves left on the deeper boards, and one for those on the others. Most of
    /// the work lies near the start, so the cut does too: else a second thread would get next to none.
    fn split(self) -> Vec<Self> {
        let open: Vec<_> =
            (0..self.frames.len()).filter(|&at| self.frames[at].untried != 0).collect();
        let cut = open[open.len().div_ceil(8).min(open.len() - 1)];
        let (mut deep, mut shallow) = (self.clone(), self);
        deep.frames[..cut].iter_mut().for_each(|frame| frame.untried = 0);
        shallow.frames[cut..].iter_mut().for_each(|frame| frame.untried = 0);
        vec![deep, shallow]
    }
}

/// When a place is read, on a board that is two cells wide and is read along `axis`.
fn turn(place: Place, axis: usize) -> u8 {
    2 * place[axis] + place[1 - axis]
}

/// The first move of each set of moves.
fn firsts(order: Order) -> [Option<Move>; 16] {
    std::array::from_fn(|set| order.0.into_iter().find(|&step| set as u8 & moves::bit(step) != 0))
}

/// The longest rising subsequence of some numbers below 64. It has a bit for the least number that
/// ends one of each length.
#[derive(Default)]
struct Ascent(u64);

impl Ascent {
    #[inline]
    fn add(&mut self, number: Option<u8>) {
        let bit = number.map_or(0, |number| 1_u64 << (number % 64));
        // The subtraction borrows from the next bit above, which the new one replaces.
        self.0 = self.0 & self.0.wrapping_sub(bit) | bit;
    }

    fn len(&self) -> u32 {
        self.0.count_ones()
    }
}
