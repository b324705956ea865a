//! Reads somebody's answer: tokens first, and then a claim, moves or boards.
//!
//! One rule holds throughout. Only what is known to leave the moves as they are is passed over, and
//! all else is unreadable. So no leniency can turn a wrong answer into a right one.

mod boards;
mod claim;
mod label;
mod moves;
mod punctuation;
mod runs;
mod tokens;

pub(crate) use boards::Boards;
pub(crate) use claim::claims_unsolvable;
pub(crate) use moves::{Instructions, instructions};
pub(crate) use runs::direction_of;

use crate::board::{Board, Move};

/// The most words of a label, a caption or a claim. A longer text is an argument, which may end
/// anywhere. The limit also keeps all looking ahead linear in the answer's length.
const MAX_WORDS: usize = 25;

/// One instruction in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instruction {
    /// Move the blank this way, this many times.
    Go(Move, usize),
    /// Slide this tile.
    Slide(usize),
    /// Move the blank this way, which must slide this tile.
    GoPast(Move, usize),
    /// Make the move that gives this board.
    Visit(Board),
    /// The answer ends by saying that it had this many moves.
    Total(usize),
    /// A word that is no move.
    Unreadable,
}
