//! Boards and moves as text: characters, then words, then boards and answers.

pub(crate) mod answer;
#[cfg(feature = "std")]
mod answer_format;
mod board;
pub(crate) mod chars;
mod notation;
#[cfg(feature = "std")]
mod reply;
mod scan;
mod shape;
mod words;

#[cfg(feature = "std")]
pub use answer_format::AnswerFormat;
#[cfg(feature = "reply-pattern")]
pub use answer_format::PatternError;
pub use notation::{Notation, NotationError};
#[cfg(feature = "cli")]
pub(crate) use {
    board::BoardReader,
    shape::shown_size,
    words::{Word, Words},
};
