//! The hint and the first solution of every 3x3 board, from one search over whole boards.

use std::collections::{HashMap, VecDeque};

use super::neighbours;

const GOAL: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];

#[derive(Default)]
pub struct Moves {
    pub hint: String,
    pub solution: String,
}

/// For the default goal, in the blank's letters and the order `udlr`.
pub fn moves_of_every_board() -> HashMap<[u8; 9], Moves> {
    let blank =
        |board: &[u8; 9]| board.iter().position(|&tile| tile == 0).expect("a blank") as isize;
    let mut known: HashMap<_, Moves> = HashMap::new();
    let mut queue = VecDeque::from([GOAL]);
    while let Some(board) = queue.pop_front() {
        if known.contains_key(&board) {
            continue;
        }
        // Every move changes the distance by one, so the neighbours that are known are the closer ones.
        let mut moves = Moves::default();
        for next in neighbours(board, 3) {
            let Some(closer) = known.get(&next) else {
                queue.push_back(next);
                continue;
            };
            let letter = match blank(&next) - blank(&board) {
                -3 => 'u',
                3 => 'd',
                -1 => 'l',
                _ => 'r',
            };
            if moves.hint.is_empty() {
                moves.solution = format!("{letter}{}", closer.solution);
            }
            moves.hint.push(letter);
        }
        known.insert(board, moves);
    }
    known
}
