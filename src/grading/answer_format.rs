//! How answers are written, and where they stand in their text.

use std::borrow::Cow;

#[cfg(feature = "reply-pattern")]
use super::reply::pattern::{Pattern, PatternError};
use super::{AnswerError, Reason, Style, json, reply};
use crate::{
    board::Order,
    spelling::{Notation, Spelling},
};

/// How answers are written: their [`Notation`], and whether each is a model's whole reply.
///
/// ```
/// use tilebase::{AnswerFormat, Notation};
///
/// let format = AnswerFormat::new(Notation::Blank).in_reply();
/// assert_eq!(format.answer_in("Left? No. <answer>RR</answer>").as_deref(), Some("RR"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct AnswerFormat {
    pub(crate) style: Style,
    place: Place,
}

#[derive(Clone, Debug, Default)]
enum Place {
    #[default]
    Whole,
    Reply,
    #[cfg(feature = "reply-pattern")]
    Pattern(std::sync::Arc<Pattern>),
}

impl AnswerFormat {
    /// The whole text is the answer.
    pub fn new(notation: Notation) -> Self {
        Self { style: Style { notation, ..Style::default() }, place: Place::Whole }
    }

    /// How the boards in an answer are written, under [`Notation::Boards`].
    #[must_use]
    pub fn with_spelling(self, spelling: Spelling) -> Self {
        Self { style: Style { spelling, ..self.style }, ..self }
    }

    /// The digits 0 to 3 are these directions, as an environment numbers them. The notation says
    /// whether the blank or the tile goes that way.
    #[must_use]
    pub fn with_actions(self, actions: Order) -> Self {
        Self { style: Style { actions: Some(actions), ..self.style }, ..self }
    }

    /// The text is a model's reply. It has one candidate, which its layout alone chooses, as
    /// `docs/grading.md` tells.
    #[must_use]
    pub fn in_reply(self) -> Self {
        Self { place: Place::Reply, ..self }
    }

    /// The text is a model's reply. With its thoughts emptied, the answer is the first group of the
    /// last match of a regular expression. With no match, the answer is missing.
    ///
    /// ```
    /// let format = tilebase::AnswerFormat::default().in_reply_matching(r"=>\s*(.*)")?;
    /// assert_eq!(format.answer_in("Left? No.\n=> rr").as_deref(), Some("rr"));
    /// # Ok::<(), tilebase::PatternError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `pattern` is not a regular expression. There is no look-around and no backreference.
    #[cfg(feature = "reply-pattern")]
    pub fn in_reply_matching(self, pattern: &str) -> Result<Self, PatternError> {
        Ok(Self { place: Place::Pattern(Pattern::new(pattern)?.into()), ..self })
    }

    /// How the answer's moves are written.
    pub fn notation(&self) -> Notation {
        self.style.notation
    }

    /// Whether a text is a whole reply, and no bare answer.
    pub fn is_reply(&self) -> bool {
        !matches!(self.place, Place::Whole)
    }

    /// The part of `text` that is graded, or `None` if a reply has no answer.
    pub fn answer_in<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        match &self.place {
            Place::Whole => Some(text.into()),
            Place::Reply => reply::candidate(text, &self.style).map(Cow::from),
            #[cfg(feature = "reply-pattern")]
            Place::Pattern(pattern) => pattern.candidate(text).map(Cow::from),
        }
    }

    /// The text to grade for a JSON value, or `None` if the answer is missing. Of chat messages it is
    /// what the assistant said last, and of a list of moves or boards it has a line for each.
    ///
    /// ```
    /// let messages = br#"[{"role": "assistant", "content": "RR"}, {"role": "user", "content": "LL"}]"#;
    /// assert_eq!(tilebase::AnswerFormat::default().text_of_json(messages), Ok(Some("RR".into())));
    /// ```
    ///
    /// # Errors
    ///
    /// For any other object, and for a list of several replies.
    pub fn text_of_json(&self, json: &[u8]) -> Result<Option<String>, AnswerError> {
        json::text_of(json, self.is_reply(), &self.style)
    }

    /// The reason that a grade would give, which takes no distance.
    #[cfg(feature = "cli")]
    pub(crate) fn reason<B: crate::Cells>(
        &self,
        (start, goal): (&B, &B),
        text: Option<&[u8]>,
    ) -> Reason {
        let answer = self.candidate(text);
        super::play::replay(start, goal, answer.as_deref().map_err(|&reason| reason), &self.style).0
    }

    /// The part of a text that is graded or, where there is none, the reason that the grade gives.
    #[inline]
    pub(crate) fn candidate<'a>(&self, text: Option<&'a [u8]>) -> Result<Cow<'a, [u8]>, Reason> {
        let text = text.ok_or(Reason::Empty)?;
        if !self.is_reply() {
            return Ok(text.into());
        }
        let reply = String::from_utf8_lossy(text);
        match self.answer_in(&reply) {
            Some(answer) => Ok(answer.into_owned().into_bytes().into()),
            None if matches!(self.place, Place::Reply) && reply::says_anything(&reply) => {
                Err(Reason::Unreadable)
            }
            None => Err(Reason::Empty),
        }
    }
}

impl From<Notation> for AnswerFormat {
    fn from(notation: Notation) -> Self {
        Self::new(notation)
    }
}
