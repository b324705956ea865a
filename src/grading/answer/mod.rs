//! Reads somebody's answer: tokens first, and then a claim, moves or boards.
//!
//! One rule holds throughout. Only what is known to leave the moves as they are is passed over, and
//! all else is unreadable. So no leniency can turn a wrong answer into a right one.

mod boards;
mod claim;
mod label;
mod moves;
mod remark;
mod runs;
#[cfg(feature = "std")]
pub(super) mod sentence;
pub(super) mod tokens;

pub(super) use boards::Boards;
pub(super) use claim::claims_unsolvable;
pub(super) use moves::Instructions;
pub(super) use runs::direction_of;

use crate::{
    board::{Move, Order},
    spelling::{Notation, Spelling},
};

/// The most words of a label or a caption. The limit keeps looking ahead linear in an answer's length.
const MAX_WORDS: usize = 25;

/// What the words of an answer mean.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub notation: Notation,
    /// The directions that the digits 0 to 3 stand for.
    pub actions: Option<Order>,
    pub spelling: Spelling,
}

impl Style {
    /// Whether a number may be a move, and so is no count or step just by being a number.
    pub fn has_numbers(&self) -> bool {
        self.notation == Notation::Number || self.actions.is_some()
    }
}

/// One instruction in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// Move the blank this way, this many times.
    Go(Move, usize),
    /// Slide this tile.
    Slide(usize),
    /// Move the blank this way, which must slide this tile.
    GoPast(Move, usize),
    /// The answer ends by saying that it had this many moves.
    Total(usize),
    /// A word that is no move.
    Unreadable,
}

/// Whether a text is directions and nothing else.
#[cfg(feature = "cli")]
pub(crate) fn is_directions(text: &[u8]) -> bool {
    let style = Style::default();
    let mut read = Instructions::new(text, &style).peekable();
    read.peek().is_some() && read.all(|step| matches!(step, Instruction::Go(..)))
}

/// Whether a line is a claim, or begins with a move, as no board does, even a mistyped one. If it
/// `is_whole`, all the rest must be moves too.
#[cfg(feature = "cli")]
pub(crate) fn reads_as_answer(line: &[u8], style: &Style, cells: usize, is_whole: bool) -> bool {
    let is_move = |instruction| match instruction {
        Instruction::Slide(tile) | Instruction::GoPast(_, tile) => (1..cells).contains(&tile),
        other => other != Instruction::Unreadable,
    };
    let mut read = Instructions::new(line, style);
    let begins_with_move = match read.next() {
        None | Some(Instruction::Total(_)) => false,
        // Only a board has a blank, or as many tiles in one word.
        Some(first) => is_move(first) && (!is_whole && !style.has_numbers() || read.all(is_move)),
    };
    begins_with_move || claims_unsolvable(line)
}
