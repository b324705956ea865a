//! Plain searches over whole boards. They share no code with the product.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::collections::{HashMap, VecDeque};

/// The boards one move away, each with the blank's letter, in the order `udlr`.
pub fn neighbours(board: &[u8], cols: usize) -> Vec<(char, Vec<u8>)> {
    let blank = board.iter().position(|&tile| tile == 0).unwrap();
    let targets = [
        ('u', blank.checked_sub(cols)),
        ('d', Some(blank + cols).filter(|&cell| cell < board.len())),
        ('l', (!blank.is_multiple_of(cols)).then(|| blank - 1)),
        ('r', (blank % cols + 1 < cols).then_some(blank + 1)),
    ];
    let slide = |(letter, target): (char, Option<usize>)| {
        let mut next = board.to_vec();
        next.swap(blank, target?);
        Some((letter, next))
    };
    targets.into_iter().filter_map(slide).collect()
}

/// The distance of every board that can reach one goal.
pub struct Distances {
    cols: usize,
    known: HashMap<u64, u8>,
}

fn key(board: &[u8]) -> u64 {
    board.iter().fold(0, |key, &tile| key << 4 | u64::from(tile))
}

impl Distances {
    pub fn from(goal: &[u8], cols: usize) -> Self {
        let mut known = HashMap::from([(key(goal), 0)]);
        let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
        while let Some((board, distance)) = queue.pop_front() {
            for (_, next) in neighbours(&board, cols) {
                known.entry(key(&next)).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
        Self { cols, known }
    }

    pub fn of(&self, board: &[u8]) -> Option<u8> {
        self.known.get(&key(board)).copied()
    }

    /// The neighbours that are closer to the goal, in the order `udlr`.
    pub fn closer(&self, board: &[u8]) -> Vec<(char, Vec<u8>)> {
        neighbours(board, self.cols)
            .into_iter()
            .filter(|(_, next)| self.of(next) < self.of(board))
            .collect()
    }

    /// Every shortest solution, in the order `udlr`.
    pub fn solutions(&self, board: &[u8]) -> Vec<String> {
        if self.of(board) == Some(0) {
            return vec![String::new()];
        }
        let through = |(letter, next): (char, Vec<u8>)| {
            self.solutions(&next).into_iter().map(move |rest| letter.to_string() + &rest)
        };
        self.closer(board).into_iter().flat_map(through).collect()
    }
}

/// The distance of a reachable pair, by IDA* with the Manhattan distance.
pub fn ida_star(start: &[u8], goal: &[u8], cols: usize) -> u8 {
    (0..).find(|&moves| is_within(start, goal, cols, moves)).unwrap()
}

/// Every solution of `moves` moves, which must be the fewest, in the order `udlr`.
pub fn ida_star_solutions(start: &[u8], goal: &[u8], cols: usize, moves: u8) -> Vec<String> {
    let Some(left) = moves.checked_sub(1) else { return vec![String::new()] };
    let closer =
        neighbours(start, cols).into_iter().filter(|(_, next)| is_within(next, goal, cols, left));
    let through = |(letter, next): (char, Vec<u8>)| {
        let rests = ida_star_solutions(&next, goal, cols, left);
        rests.into_iter().map(move |rest| letter.to_string() + &rest)
    };
    closer.flat_map(through).collect()
}

fn is_within(start: &[u8], goal: &[u8], cols: usize, moves: u8) -> bool {
    fn within(board: &[u8], last: char, moves: usize, cols: usize, homes: &[usize]) -> bool {
        let apart = |cell: usize, home: usize| {
            (cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols)
        };
        let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let estimate: usize =
            tiles.map(|(cell, &tile)| apart(cell, homes[usize::from(tile)])).sum();
        let undoes =
            |letter| [('u', 'd'), ('d', 'u'), ('l', 'r'), ('r', 'l')].contains(&(last, letter));
        estimate == 0
            || estimate <= moves
                && neighbours(board, cols).iter().any(|(letter, next)| {
                    !undoes(*letter) && within(next, *letter, moves - 1, cols, homes)
                })
    }
    let homes: Vec<_> =
        (0..goal.len() as u8).map(|tile| goal.iter().position(|&t| t == tile).unwrap()).collect();
    within(start, ' ', moves.into(), cols, &homes)
}

/// Every arrangement of `0..cells`, back to back.
pub fn all_boards(cells: usize) -> Vec<u8> {
    fn extend(board: &mut [u8], fixed: usize, all: &mut Vec<u8>) {
        if fixed == board.len() {
            all.extend_from_slice(board);
        }
        for cell in fixed..board.len() {
            board.swap(fixed, cell);
            extend(board, fixed + 1, all);
            board.swap(fixed, cell);
        }
    }
    let mut all = Vec::new();
    extend(&mut (0..cells as u8).collect::<Vec<_>>(), 0, &mut all);
    all
}

/// A seeded source of test boards.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn board(&mut self, cells: usize) -> Vec<u8> {
        let mut board: Vec<u8> = (0..cells as u8).collect();
        (1..cells).for_each(|cell| board.swap(cell, self.below(cell + 1)));
        board
    }

    pub fn board_with_blank_at(&mut self, cells: usize, blank: usize) -> Vec<u8> {
        let mut board = self.board(cells);
        board.retain(|&tile| tile != 0);
        board.insert(blank, 0);
        board
    }
}
