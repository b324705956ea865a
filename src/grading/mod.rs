//! Somebody's answer: where it stands in their text, what it says, and how it does.

pub(crate) mod answer;
#[cfg(feature = "std")]
mod answer_format;
mod grade;
mod letters;
mod play;
mod replay;
#[cfg(feature = "std")]
mod reply;

#[cfg(feature = "std")]
pub use answer_format::AnswerFormat;
#[cfg(feature = "reply-pattern")]
pub use answer_format::PatternError;
pub use grade::Grade;
pub(crate) use grade::grade;
pub use replay::{Reason, Replay, Verdict};
