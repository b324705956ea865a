//! Boards and moves as text: characters, then words, then boards.

pub(crate) mod board;
pub(crate) mod chars;
pub(crate) mod label;
#[cfg(feature = "std")]
pub(crate) mod names;
mod notation;
mod parse;
pub(crate) mod scan;
pub(crate) mod shape;
pub(crate) mod words;

pub use notation::{Notation, NotationError};
#[cfg(feature = "cli")]
pub(crate) use parse::NamedGoal;
pub use parse::{Blank, BlankError, Spelling};

/// The cells of the smallest board.
pub(crate) const MIN_CELLS: usize = 4;
