//! Boards and moves as text: characters, then words, then boards and answers.

pub(crate) mod board;
pub(crate) mod chars;
pub(crate) mod heading;
mod notation;
mod parse;
mod scan;
pub(crate) mod shape;
pub(crate) mod word;
pub(crate) mod words;

pub use notation::{Notation, NotationError};
