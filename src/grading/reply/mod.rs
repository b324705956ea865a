//! Finds the one candidate in a model's whole reply: first its text, then the place in that, and
//! then the stretch in that.
//!
//! Layout alone decides. Nothing here is given a board, so no candidate can be preferred for its
//! grade, and a second answer or a hedge gains nothing.

#[cfg(feature = "reply-pattern")]
pub(super) mod pattern;
mod place;
mod stretch;
mod text;

use super::answer::Style;

/// The answer in a reply, if it has one.
pub(super) fn candidate(reply: &str, style: &Style) -> Option<String> {
    let text = text::without_special_tokens(&text::spoken(reply, " ")?);
    place::marked(&text, style).or_else(|| stretch::choose(&text, stretch::Mark::None, style))?
}

/// Whether anything is left of a reply without its thoughts.
pub(super) fn says_anything(reply: &str) -> bool {
    text::spoken(reply, "")
        .is_some_and(|text| !text::without_special_tokens(&text).trim().is_empty())
}
