//! The 3x3 solvers behind one interface, each on its own types and with the default goal.

use std::array;

use anyhow::Result;
use eight_puzzle_core::{
    direction::Direction,
    hint::Hinter,
    state::{HashState, State},
};
use slidy::{
    algorithm::algorithm::Algorithm,
    puzzle::{sliding_puzzle::SlidingPuzzle, small::Puzzle3x3},
    solver::Solver3x3Stm,
};
use tilebase::{Board, Order, Solution, Table};

use crate::plain::{hash_map_bfs, neighbours};

pub type Cells = [u8; 9];

pub const GOAL: Cells = [1, 2, 3, 4, 5, 6, 7, 8, 0];

/// The most boards on a shortest path, with both ends.
const LONGEST_PATH: usize = 32;

/// Only `solve` is timed.
pub trait Solver {
    const NAME: &str;
    type Start;
    type Path;

    fn prepare(start: &Board) -> Result<Self::Start>;

    fn solve(&self, start: &Self::Start) -> Option<Self::Path>;

    /// The start, and then the board after each move.
    fn boards(start: &Self::Start, path: Self::Path) -> Vec<Cells>;
}

pub struct Tilebase {
    pub table: Table<'static>,
    pub goal: Board,
}

impl Solver for Tilebase {
    const NAME: &str = "tilebase";
    type Start = Board;
    type Path = Solution;

    fn prepare(start: &Board) -> Result<Board> {
        Ok(*start)
    }

    fn solve(&self, start: &Board) -> Option<Solution> {
        self.table.solve(start, &self.goal, Order::default()).ok()?
    }

    fn boards(_: &Board, path: Solution) -> Vec<Cells> {
        path.boards().map(|board| cells(&board)).collect()
    }
}

impl Solver for Solver3x3Stm {
    const NAME: &str = "slidy";
    /// Of the types that this solver takes, the fastest.
    type Start = Puzzle3x3;
    type Path = Algorithm;

    fn prepare(start: &Board) -> Result<Puzzle3x3> {
        Ok(cells(start).try_into()?)
    }

    fn solve(&self, start: &Puzzle3x3) -> Option<Algorithm> {
        slidy::solver::solver::Solver::solve(self, start).ok()
    }

    fn boards(start: &Puzzle3x3, path: Algorithm) -> Vec<Cells> {
        let cells = |puzzle: &Puzzle3x3| array::from_fn(|cell| puzzle.piece_at(cell as u64));
        let mut puzzle = *start;
        let mut boards = vec![cells(&puzzle)];
        for run in path.moves() {
            for _ in 0..run.amount() {
                puzzle.move_dir(run.direction());
                boards.push(cells(&puzzle));
            }
        }
        boards
    }
}

impl Solver for Hinter<HashState> {
    const NAME: &str = "eight-puzzle-core";
    type Start = HashState;
    type Path = Vec<HashState>;

    fn prepare(start: &Board) -> Result<HashState> {
        Ok(HashState::from_array(&cells(start)))
    }

    fn solve(&self, start: &HashState) -> Option<Vec<HashState>> {
        // The goal has a hint too, so running out of hints would never end the walk.
        let goal = HashState::from_array(&GOAL);
        let (mut state, mut path) = (*start, Vec::with_capacity(LONGEST_PATH));
        for _ in 0..LONGEST_PATH {
            path.push(state);
            if state == goal {
                return Some(path);
            }
            state = follow(&state, *self.hint(&state)?)?;
        }
        None
    }

    fn boards(_: &HashState, path: Vec<HashState>) -> Vec<Cells> {
        path.iter().map(State::to_array).collect()
    }
}

pub fn follow(state: &HashState, hint: Direction) -> Option<HashState> {
    match hint {
        Direction::Up => state.up(),
        Direction::Down => state.down(),
        Direction::Left => state.left(),
        Direction::Right => state.right(),
    }
}

/// A solver that has no table, and searches afresh for each start.
pub trait Search {
    const NAME: &str;

    fn search(start: Cells) -> Option<Vec<Cells>>;
}

impl<S: Search> Solver for S {
    const NAME: &str = S::NAME;
    type Start = Cells;
    type Path = Vec<Cells>;

    fn prepare(start: &Board) -> Result<Cells> {
        Ok(cells(start))
    }

    fn solve(&self, start: &Cells) -> Option<Vec<Cells>> {
        S::search(*start)
    }

    fn boards(_: &Cells, path: Vec<Cells>) -> Vec<Cells> {
        path
    }
}

pub struct AStar;

impl Search for AStar {
    const NAME: &str = "pathfinding's A*";

    fn search(start: Cells) -> Option<Vec<Cells>> {
        let moves = |&board: &Cells| neighbours(board, 3).map(|next| (next, 1));
        let found = pathfinding::prelude::astar(&start, moves, manhattan, |board| *board == GOAL);
        found.map(|(path, _)| path)
    }
}

fn manhattan(board: &Cells) -> u8 {
    let tiles = (0u8..).zip(board).filter(|&(_, &tile)| tile != 0);
    let homes = tiles.map(|(cell, tile)| (cell, tile - 1));
    homes.map(|(cell, home)| (cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3)).sum()
}

pub struct HashMapBfs;

impl Search for HashMapBfs {
    const NAME: &str = "hash-map BFS";

    fn search(start: Cells) -> Option<Vec<Cells>> {
        hash_map_bfs(start, GOAL)
    }
}

pub fn cells(board: &Board) -> Cells {
    board.cells().try_into().expect("the solvers are given 3x3 boards")
}
