//! Boards and moves as text: characters, then words, then boards and answers.

pub(crate) mod answer;
#[cfg(feature = "std")]
mod answer_format;
pub(crate) mod board;
pub(crate) mod chars;
pub(crate) mod heading;
mod notation;
mod parse;
#[cfg(feature = "std")]
mod reply;
mod scan;
pub(crate) mod shape;
pub(crate) mod word;
pub(crate) mod words;

#[cfg(feature = "std")]
pub use answer_format::AnswerFormat;
#[cfg(feature = "reply-pattern")]
pub use answer_format::PatternError;
pub use notation::{Notation, NotationError};
