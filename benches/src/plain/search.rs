//! Breadth-first search on one thread: for a whole section, or for one query.

use std::{
    array,
    collections::{HashMap, VecDeque, hash_map::Entry},
    iter,
};

use tilebase::{Board, Size};

use super::{neighbours, rank, with_cells};
use crate::pairs::solvable_boards;

/// The section of the default goal, which is the first in a table.
pub fn queue_bfs(size: Size) -> Vec<u8> {
    with_cells!(size, fill_section(size))
}

fn fill_section<const CELLS: usize>(size: Size) -> Vec<u8> {
    const UNSEEN: u8 = u8::MAX;
    let goal: [u8; CELLS] =
        Board::solved(size).cells().try_into().expect("the size has CELLS cells");
    let mut distances = vec![UNSEEN; solvable_boards(size)];
    distances[rank(&goal).index] = 0;
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        // Ranking every neighbour before loading any entry lets the cache misses overlap.
        let mut ranked = neighbours(board, size.cols()).map(|next| (next, rank(&next).index));
        let ranked: [_; 4] = array::from_fn(|_| ranked.next());
        for (next, index) in ranked.into_iter().flatten() {
            let entry = &mut distances[index];
            if *entry == UNSEEN {
                *entry = distance + 1;
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// The boards of a shortest 3x3 solution, found as contest entries do: a fresh search each time.
pub fn hash_map_bfs(start: [u8; 9], goal: [u8; 9]) -> Option<Vec<[u8; 9]>> {
    let mut toward_goal = HashMap::from([(goal, None)]);
    let mut queue = VecDeque::from([goal]);
    while let Some(board) = queue.pop_front() {
        if board == start {
            return Some(iter::successors(Some(start), |board| toward_goal[board]).collect());
        }
        for next in neighbours(board, 3) {
            if let Entry::Vacant(unseen) = toward_goal.entry(next) {
                unseen.insert(Some(board));
                queue.push_back(next);
            }
        }
    }
    None
}
