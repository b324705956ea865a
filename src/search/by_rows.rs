//! A solution with no search, as a person finds one: a row or a column at a time.
//!
//! What is left to solve is always a rectangle round the goal's blank, and loses a short side at
//! each turn. The last four cells can only go round.

use super::{
    grid::{self, Grid},
    moves,
};
use crate::board::{AnyBoard, Cells, Move};

/// Exchanges the last two tiles of the top row, with the blank below the first of them.
const EXCHANGE: &[u8] = b"urddlurulddrulurd";

/// Moves from `start` to `goal`, which it must be able to reach.
pub(super) fn solve(start: &AnyBoard, goal: &AnyBoard) -> Vec<Move> {
    let mut solver = ByRows::new(start, goal);
    while solver.sides != [2, 2] {
        solver.finish_line();
    }
    solver.go_round();
    moves::without_undoing(solver.moves)
}

/// A tile is named for the cell where it belongs.
struct ByRows {
    grid: Grid,
    tile_on: Vec<u16>,
    cell_of: Vec<u16>,
    blank_home: usize,
    moves: Vec<Move>,
    /// The rectangle that is left: its top left place, and its rows and columns.
    corner: [usize; 2],
    sides: [usize; 2],
    /// The cells that the blank must keep off.
    is_fixed: Vec<bool>,
    /// For the blank's way: the cells met so far, and the move that led to each.
    met: Vec<usize>,
    entered_by: Vec<Option<Move>>,
}

impl ByRows {
    fn new(start: &AnyBoard, goal: &AnyBoard) -> Self {
        let (grid, cells) = (Grid::new(start.shape()), start.shape().cells());
        Self {
            sides: grid.sides,
            grid,
            tile_on: start.homes_in(goal),
            cell_of: goal.homes_in(start),
            blank_home: goal.blank(),
            moves: Vec::new(),
            corner: [0, 0],
            is_fixed: vec![false; cells],
            met: Vec::new(),
            entered_by: vec![None; cells],
        }
    }

    /// Solves the short side that is farther from the goal's blank.
    fn finish_line(&mut self) {
        let axis = usize::from(self.sides[1] > self.sides[0]);
        let blank_home = self.grid.places[self.blank_home];
        let is_first = |axis: usize| {
            2 * (usize::from(blank_home[axis]) - self.corner[axis]) + 1 >= self.sides[axis]
        };
        // The line is seen as the top row, with the goal's blank towards the right.
        let (axes, ascends) = ([axis, 1 - axis], [is_first(axis), is_first(1 - axis)]);
        let turned = |step: Move| {
            let seen = grid::axis(step);
            Move::ALL[2 * axes[seen] + ((step as usize % 2) ^ usize::from(!ascends[seen]))]
        };
        let edge = |seen: usize| {
            let axis = axes[seen];
            let offset = if ascends[seen] { 0 } else { self.sides[axis] - 1 };
            (self.corner[axis] + offset) * self.grid.strides[axis]
        };
        let (down, right) = (turned(Move::Down), turned(Move::Right));

        let mut cell = edge(0) + edge(1);
        for _ in 2..self.sides[1 - axis] {
            self.fix(cell, cell);
            cell = self.grid.after(cell, right);
        }
        self.finish_pair(cell, turned, down, right);
        self.corner[axis] += usize::from(ascends[0]);
        self.sides[axis] -= 1;
    }

    /// The last two tiles of a line go in together: the first waits in the corner, with the second
    /// below it.
    fn finish_pair(
        &mut self,
        first: usize,
        turned: impl Fn(Move) -> Move,
        down: Move,
        right: Move,
    ) {
        let second = self.grid.after(first, right);
        if !(self.is_home(first) && self.is_home(second)) {
            self.fix(first, second);
            if self.blank() == first {
                self.play(down);
            }
            if self.cell(second) == first {
                self.is_fixed[first] = true;
                let below = self.grid.after(first, down);
                self.lead_blank(|_, cell| cell == below);
                let steps = EXCHANGE.iter().filter_map(|&letter| Move::from_letter(letter));
                steps.for_each(|step| self.play(turned(step)));
            } else {
                let below = self.grid.after(second, down);
                self.fix(second, below);
                self.lead_blank(|_, cell| cell == first);
                self.play(right);
                self.play(down);
                self.is_fixed[below] = false;
            }
        }
        (self.is_fixed[first], self.is_fixed[second]) = (true, true);
    }

    /// Takes a tile to a cell, and keeps it there.
    fn fix(&mut self, tile: usize, target: usize) {
        let to = self.grid.places[target];
        loop {
            let cell = self.cell(tile);
            self.is_fixed[cell] = true;
            if cell == target {
                return;
            }
            let from = self.grid.places[cell];
            self.lead_blank(|grid, next| {
                let next = grid.places[next];
                grid::apart(from, next) == 1 && grid::apart(next, to) < grid::apart(from, to)
            });
            self.is_fixed[cell] = false;
            let blank = self.blank();
            let step = moves::each(self.grid.exits[blank])
                .find(|&step| self.grid.after(blank, step) == cell);
            self.play(step.expect("the blank is beside the tile"));
        }
    }

    /// Takes the blank to the nearest cell that is wanted, by a breadth-first search.
    fn lead_blank(&mut self, is_wanted: impl Fn(&Grid, usize) -> bool) {
        let blank = self.blank();
        self.met.push(blank);
        let mut next = 0;
        while !is_wanted(&self.grid, self.met[next]) {
            let cell = self.met[next];
            for step in moves::each(self.grid.exits[cell]) {
                let to = self.grid.after(cell, step);
                if !self.is_fixed[to] && to != blank && self.entered_by[to].is_none() {
                    self.entered_by[to] = Some(step);
                    self.met.push(to);
                }
            }
            next += 1;
        }
        let (mut cell, mut way) = (self.met[next], Vec::new());
        while let Some(step) = self.entered_by[cell] {
            way.push(step);
            cell = self.grid.after(cell, step.opposite());
        }
        self.met.drain(..).for_each(|cell| self.entered_by[cell] = None);
        way.into_iter().rev().for_each(|step| self.play(step));
    }

    /// The twelve boards of a 2x2 lie on a ring, so the goal is at most six moves one way round.
    fn go_round(&mut self) {
        let first = self.corner[0] * self.grid.strides[0] + self.corner[1];
        let square = [first, first + 1, first + self.grid.strides[0]];
        for first_axis in 0..2 {
            let mut played = Vec::new();
            for axis in (first_axis..).map(|turn| turn % 2).take(7) {
                if square.iter().all(|&cell| self.is_home(cell)) {
                    return;
                }
                let is_first =
                    usize::from(self.grid.places[self.blank()][axis]) == self.corner[axis];
                let step = Move::ALL[2 * axis + usize::from(is_first)];
                self.play(step);
                played.push(step);
            }
            played.into_iter().rev().for_each(|step| self.play(step.opposite()));
        }
        unreachable!("the goal can be reached");
    }

    fn play(&mut self, step: Move) {
        let (blank, cell) = (self.blank(), self.grid.after(self.blank(), step));
        self.cell_of.swap(self.blank_home, self.tile_on[cell].into());
        self.tile_on.swap(blank, cell);
        self.moves.push(step);
    }

    fn cell(&self, tile: usize) -> usize {
        self.cell_of[tile].into()
    }

    fn blank(&self) -> usize {
        self.cell(self.blank_home)
    }

    fn is_home(&self, tile: usize) -> bool {
        self.cell(tile) == tile
    }
}
