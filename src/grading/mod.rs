//! Somebody's answer: where it stands in their text, what it says, and how it does.

// Each module imports only those above it.
mod answer;
#[cfg(feature = "std")]
mod json;
#[cfg(feature = "std")]
mod reply;
mod verdict;

mod letters;
mod play;

#[cfg(feature = "std")]
mod answer_format;
mod grade;

pub(crate) use answer::Style;
#[cfg(feature = "cli")]
pub(crate) use answer::{is_directions, reads_as_answer};
#[cfg(feature = "std")]
pub use answer_format::AnswerFormat;
pub use grade::Grade;
#[cfg(feature = "std")]
pub use grade::Trace;
pub(crate) use grade::exactly;
#[cfg(feature = "std")]
pub use json::AnswerError;
#[cfg(feature = "reply-pattern")]
pub use reply::pattern::PatternError;
pub use verdict::{Reason, Verdict};
#[cfg(feature = "std")]
pub(crate) use {grade::Span, letters::Letters};
