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

use crate::board::Shape;

/// The cells of the smallest board.
pub(crate) const MIN_CELLS: usize = 4;

/// How many different `tiles` there are, of those no larger than `last` and than any board has.
pub(crate) fn count_different(tiles: impl Iterator<Item: Into<u64>>, last: usize) -> usize {
    let mut seen = [0_u64; Shape::MAX_CELLS / 64 + 1];
    let tiles = tiles.map(Into::into).filter(|&tile| tile <= last.min(Shape::MAX_CELLS) as u64);
    tiles.for_each(|tile| seen[tile as usize / 64] |= 1 << (tile % 64));
    seen.iter().map(|bits| bits.count_ones() as usize).sum()
}
