//! How answers are written, and where they stand in their text.

use std::borrow::Cow;

use super::reply;
use crate::Notation;

/// How answers are written: their [`Notation`], and whether each is a model's whole reply.
///
/// ```
/// use tilebase::{AnswerFormat, Notation};
///
/// let format = AnswerFormat::new(Notation::Blank).in_reply();
/// assert_eq!(format.answer_in("Left? No. <answer>RR</answer>"), "RR");
/// ```
#[derive(Clone, Debug, Default)]
pub struct AnswerFormat {
    notation: Notation,
    place: Place,
}

#[derive(Clone, Debug, Default)]
enum Place {
    #[default]
    Whole,
    Reply,
    #[cfg(feature = "reply-pattern")]
    Pattern(regex_lite::Regex),
}

impl AnswerFormat {
    /// The whole text is the answer.
    pub fn new(notation: Notation) -> Self {
        Self { notation, place: Place::Whole }
    }

    /// The text is a model's reply. With its `<think>` blocks left out, the answer is the last
    /// `<answer>` element; else the last `\boxed{}`; else the last fenced block or the paragraph after
    /// the last label such as `Answer:`, whichever comes later; else all of it.
    #[must_use]
    pub fn in_reply(self) -> Self {
        Self { place: Place::Reply, ..self }
    }

    /// The text is a model's reply. With its `<think>` blocks emptied, the answer is the first group
    /// of the last match of a regular expression. With no match, the answer is empty.
    ///
    /// ```
    /// let format = tilebase::AnswerFormat::default().in_reply_matching(r"####\s*(.*)")?;
    /// assert_eq!(format.answer_in("Left? No.\n#### rr"), "rr");
    /// # Ok::<(), tilebase::PatternError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `pattern` is not a regular expression. There is no look-around and no backreference.
    #[cfg(feature = "reply-pattern")]
    pub fn in_reply_matching(self, pattern: &str) -> Result<Self, PatternError> {
        let pattern = regex_lite::Regex::new(pattern).map_err(PatternError)?;
        Ok(Self { place: Place::Pattern(pattern), ..self })
    }

    /// How the answer's moves are written.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// The part of `text` that is graded.
    #[inline]
    pub fn answer_in<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match &self.place {
            Place::Whole => text.into(),
            Place::Reply => reply::final_answer(text),
            #[cfg(feature = "reply-pattern")]
            Place::Pattern(pattern) => reply::last_match(text, pattern),
        }
    }

    /// As [`AnswerFormat::answer_in`], for text that may not be UTF-8.
    #[inline]
    pub(crate) fn answer_in_bytes<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        match self.place {
            Place::Whole => text.into(),
            _ => self.answer_in(&String::from_utf8_lossy(text)).into_owned().into_bytes().into(),
        }
    }
}

impl From<Notation> for AnswerFormat {
    fn from(notation: Notation) -> Self {
        Self::new(notation)
    }
}

/// The text is not a regular expression that [`AnswerFormat::in_reply_matching`] takes.
#[cfg(feature = "reply-pattern")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternError(regex_lite::Error);

#[cfg(feature = "reply-pattern")]
impl core::fmt::Display for PatternError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "bad regular expression: {}", self.0)
    }
}

#[cfg(feature = "reply-pattern")]
impl core::error::Error for PatternError {}
