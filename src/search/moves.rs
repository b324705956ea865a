//! Sets of moves, a bit for each, and paths of them.

use std::iter;

use crate::board::{AnyBoard, Cells, Move};

/// A move's bit in a set of moves.
pub(super) fn bit(step: Move) -> u8 {
    1 << step as u8
}

/// The moves of a set.
pub(super) fn each(mut moves: u8) -> impl Iterator<Item = Move> {
    iter::from_fn(move || {
        let step = Move::ALL.get(moves.trailing_zeros() as usize)?;
        moves &= moves - 1;
        Some(*step)
    })
}

/// The board that a path leads to.
pub(super) fn played(start: &AnyBoard, path: &[Move]) -> AnyBoard {
    let mut board = start.clone();
    path.iter().for_each(|&step| _ = board.play(step));
    board
}

/// The path that leads back.
pub(super) fn reversed(path: &[Move]) -> Vec<Move> {
    path.iter().rev().map(|step| step.opposite()).collect()
}

/// Leaves out each move that is undone at once, and its undoing.
pub(super) fn without_undoing(path: Vec<Move>) -> Vec<Move> {
    let mut kept: Vec<Move> = Vec::new();
    for step in path {
        if kept.pop_if(|last| *last == step.opposite()).is_none() {
            kept.push(step);
        }
    }
    kept
}
