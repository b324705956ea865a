//! Plain searches over whole boards. They share no code with the product.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::{
    collections::{HashMap, VecDeque},
    hash::{BuildHasherDefault, Hasher},
};

fn blank_of(board: &[u8]) -> usize {
    board.iter().position(|&tile| tile == 0).unwrap()
}

/// The letter of each of the moves `udlr`, and the cell that it takes the blank to, if there is one.
fn moves(blank: usize, cells: usize, cols: usize) -> [(char, Option<usize>); 4] {
    [
        ('u', blank.checked_sub(cols)),
        ('d', Some(blank + cols).filter(|&cell| cell < cells)),
        ('l', (!blank.is_multiple_of(cols)).then(|| blank - 1)),
        ('r', (blank % cols + 1 < cols).then_some(blank + 1)),
    ]
}

/// The boards one move away, each with the blank's letter, in the order `udlr`.
pub fn neighbours(board: &[u8], cols: usize) -> Vec<(char, Vec<u8>)> {
    let blank = blank_of(board);
    let slide = |(letter, target): (char, Option<usize>)| {
        let mut next = board.to_vec();
        next.swap(blank, target?);
        Some((letter, next))
    };
    moves(blank, board.len(), cols).into_iter().filter_map(slide).collect()
}

/// The distance of every board that can reach one goal.
pub struct Distances {
    cols: usize,
    known: HashMap<u64, u8, BuildHasherDefault<Product>>,
}

/// Four bits for each cell, the first one lowest.
fn key(board: &[u8]) -> u64 {
    board.iter().rfold(0, |key, &tile| key << 4 | u64::from(tile))
}

/// Hashes a key by one multiplication. The standard hash would take most of the tests' time.
#[derive(Default)]
struct Product(u64);

impl Hasher for Product {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is one number");
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.0 = key.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl Distances {
    pub fn from(goal: &[u8], cols: usize) -> Self {
        let moves: Vec<_> = (0..goal.len()).map(|blank| moves(blank, goal.len(), cols)).collect();
        let mut known = HashMap::from_iter([(key(goal), 0)]);
        let mut queue = VecDeque::from([(key(goal), blank_of(goal), 0)]);
        while let Some((board, blank, distance)) = queue.pop_front() {
            for (_, target) in &moves[blank] {
                let Some(target) = *target else { continue };
                let tile = board >> (4 * target) & 15;
                let next = board - (tile << (4 * target)) + (tile << (4 * blank));
                known.entry(next).or_insert_with(|| {
                    queue.push_back((next, target, distance + 1));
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

fn is_within(start: &[u8], goal: &[u8], cols: usize, most: u8) -> bool {
    let cells = goal.len();
    let away = |tile: u8, cell: usize| {
        let home = goal.iter().position(|&it| it == tile).unwrap();
        if tile == 0 {
            0
        } else {
            (cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols)
        }
    };
    let mut search = Search {
        board: start.to_vec(),
        moves: (0..cells).map(|blank| moves(blank, cells, cols)).collect(),
        away: (0..cells)
            .map(|tile| (0..cells).map(|cell| away(tile as u8, cell)).collect())
            .collect(),
    };
    let estimate = (0..cells).map(|cell| away(start[cell], cell)).sum();
    search.reaches_goal(blank_of(start), None, estimate, most.into())
}

struct Search {
    board: Vec<u8>,
    /// For each cell of the blank.
    moves: Vec<[(char, Option<usize>); 4]>,
    /// How far each tile is from home on each cell.
    away: Vec<Vec<usize>>,
}

impl Search {
    /// `estimate` is the board's Manhattan distance, and `last` the cell that the blank came from.
    fn reaches_goal(
        &mut self,
        blank: usize,
        last: Option<usize>,
        estimate: usize,
        most: usize,
    ) -> bool {
        if estimate == 0 || estimate > most {
            return estimate == 0;
        }
        for way in 0..4 {
            let Some(target) = self.moves[blank][way].1.filter(|&cell| Some(cell) != last) else {
                continue;
            };
            let away = &self.away[usize::from(self.board[target])];
            let next = estimate + away[blank] - away[target];
            self.board.swap(blank, target);
            let is_reached = self.reaches_goal(target, Some(blank), next, most - 1);
            self.board.swap(blank, target);
            if is_reached {
                return true;
            }
        }
        false
    }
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
