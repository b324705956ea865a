//! Boards and moves as text: characters, then words, then boards and answers.

pub(crate) mod answer;
mod board;
pub(crate) mod chars;
mod notation;
mod scan;
mod shape;
mod words;

pub use notation::{Notation, NotationError};
#[cfg(feature = "cli")]
pub(crate) use {
    board::BoardReader,
    shape::shown_size,
    words::{Word, Words},
};
