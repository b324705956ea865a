//! What stands round the moves: a label before them, and their count after them.

use core::iter;

use super::{
    MAX_WORDS,
    punctuation::is_line_end,
    runs::Runs,
    tokens::{Token, Tokens},
};
use crate::spelling::{Notation, chars::twins};

/// Words that people put between moves, under any notation.
pub(super) const FILLERS: [&str; 13] = [
    "move",
    "moves",
    "step",
    "steps",
    "action",
    "direction",
    "then",
    "and",
    "next",
    "finally",
    "go",
    "slide",
    "the",
];

/// Besides a denial, the words with which a label would change what follows it.
const QUALIFIERS: [&str; 13] = [
    "no",
    "unsolvable",
    "avoid",
    "reverse",
    "reversed",
    "backwards",
    "inverse",
    "opposite",
    "mirror",
    "undo",
    "repeat",
    "twice",
    "times",
];

/// A number after one of these is its name, and no tile.
const NUMBERED: [&str; 6] = ["answer", "solution", "attempt", "case", "puzzle", "length"];

/// A number before one of these is no tile.
const COUNTED: [&str; 4] = ["move", "moves", "steps", "puzzle"];

/// The tokens after any labels.
pub(super) fn after_labels(mut tokens: Tokens, notation: Notation) -> Tokens {
    while let Some(rest) = after_label(tokens, notation) {
        tokens = rest;
    }
    tokens
}

/// The tokens after a label: words on one line that end in `:` or `=`, and hold no move.
pub(super) fn after_label(mut tokens: Tokens, notation: Notation) -> Option<Tokens> {
    let mut token = tokens.next()?;
    let mut has_name = false;
    let mut names_number = false;
    for _ in 0..MAX_WORDS {
        let legend = last_of_legend(token, tokens).filter(|_| has_name);
        if let Some((last, rest)) = legend {
            token = last;
            tokens = rest;
        }
        let mut ahead = tokens;
        let next = ahead.next();
        let is_harmless = if legend.is_some() {
            true
        } else if token.number().is_some() {
            let is_count = next.is_some_and(|next| next.is_any(&COUNTED) && next.gap.len() == 1);
            let is_aside = has_name && token.gap.ends_with(b"(") && token.mark() == Some(b')');
            match notation {
                Notation::Number => is_count || is_aside || names_number,
                Notation::Boards => !token.could_be_board(),
                Notation::Blank | Notation::Tile => true,
            }
        } else {
            token.is_prose() && !token.is_denial() && !token.is_any(&QUALIFIERS)
        };
        if !is_harmless {
            return None;
        }
        // `Step 1:` and `Move tile 5:` belong to the moves.
        let is_part_of_move = token.is_any(&FILLERS) || token.is("tile");
        has_name |= token.is_any(&["moves", "steps"]) || token.is_prose() && !is_part_of_move;
        names_number = token.is_any(&NUMBERED);

        let gap = next.map_or(token.rest, |next| next.gap);
        if twins(gap).take_while(|&twin| !is_line_end(twin)).any(|twin| twin == b':') {
            return has_name.then_some(tokens);
        }
        token = next.filter(|next| !next.starts_line())?;
        tokens = ahead;
        if token.is("=") {
            return has_name.then_some(tokens);
        }
    }
    None
}

/// The last word of a legend such as `(U/D/L/R)`, which has each direction once, and what follows it.
fn last_of_legend<'a>(
    mut token: Token<'a>,
    mut rest: Tokens<'a>,
) -> Option<(Token<'a>, Tokens<'a>)> {
    token.gap.strip_suffix(b"(")?;
    let mut times_named = [0_usize; 4];
    for _ in times_named {
        for (way, times) in Runs::of(token.text)? {
            times_named[way as usize] = times_named[way as usize].saturating_add(times);
        }
        if token.mark() == Some(b')') {
            return (times_named == [1; 4]).then_some((token, rest));
        }
        token = rest.next()?;
    }
    None
}

/// The count, if `first` and the `rest` of an answer are one such as `(5 moves)` or `Total moves: 5`, in
/// brackets or on a line of its own.
pub(super) fn closing_count(first: Token, rest: Tokens) -> Option<usize> {
    const NOUNS: [&str; 3] = ["moves", "total", "length"];
    const OTHERS: [&str; 9] =
        ["steps", "number", "of", "in", "solved", "path", "solution", "minimum", "="];

    if !first.starts_line() && !first.gap.contains(&b'(') {
        return None;
    }
    let tokens = || iter::once(first).chain(rest);
    let is_count = |token: Token| token.number().is_some() && !token.could_be_board();
    let is_known = |token: Token| is_count(token) || token.is_any(&NOUNS) || token.is_any(&OTHERS);
    let mut count = None;
    for (place, token) in tokens().enumerate() {
        if place == MAX_WORDS || !is_known(token) || count.is_some() && is_count(token) {
            return None;
        }
        count = count.or(token.number());
    }
    count.filter(|_| tokens().any(|token| token.is_any(&NOUNS)))
}
