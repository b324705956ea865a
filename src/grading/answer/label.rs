//! What stands round the moves: a label before them, and their count after them.

use core::iter;

use super::{
    MAX_WORDS,
    runs::Runs,
    tokens::{Token, Tokens},
};
use crate::spelling::{Notation, chars::split_line, label::split_at_mark};

/// Words that people put between moves, under any notation.
pub(super) const FILLERS: &str =
    "move moves step steps action direction then and next finally go slide the";

/// Besides a denial, the words that would change the moves beside them.
pub(super) const QUALIFIERS: &str = "no unsolvable avoid reverse reversed backwards inverse \
    opposite mirror undo repeat twice times";

/// The most bytes of a label.
const MAX_LEN: usize = 12 * MAX_WORDS;

/// The tokens after any labels.
pub(super) fn after_labels(mut tokens: Tokens, notation: Notation) -> Tokens {
    while let Some(rest) = after_label(tokens, notation) {
        tokens = rest;
    }
    tokens
}

/// The tokens after a label whose words hold no move, and change none.
pub(super) fn after_label(tokens: Tokens, notation: Notation) -> Option<Tokens> {
    let first = tokens.peek().filter(|first| !first.is_directions())?;
    let text = &tokens.rest()[first.gap.len()..];
    let line = split_line(&text[..text.len().min(MAX_LEN)]).0;
    let (name, rest) = split_at_mark(line)?;

    let (mut has_name, mut names_number) = (false, false);
    let mut words = Tokens::new(name);
    while let Some(word) = words.next() {
        if let Some(rest) = after_legend(word, words).filter(|_| has_name) {
            words = rest;
            continue;
        }
        let is_harmless = match notation {
            _ if word.number().is_none() => {
                word.is_prose() && !word.is_denial() && !word.is_any(QUALIFIERS)
            }
            Notation::Number => {
                let counts =
                    |next: Token| next.is_any("move moves steps puzzle") && next.gap.len() == 1;
                let is_aside = has_name && word.gap.ends_with(b"(") && word.mark() == Some(b')');
                words.peek().is_some_and(counts) || is_aside || names_number
            }
            Notation::Boards => !word.could_be_board(),
            Notation::Blank | Notation::Tile => true,
        };
        is_harmless.then_some(())?;
        // `Step 1:` and `Move tile 5:` belong to the moves.
        let is_part_of_move = word.is_any(FILLERS) || word.is("tile");
        has_name |= word.is_any("moves steps") || word.is_prose() && !is_part_of_move;
        names_number = word.is_any("answer solution attempt case puzzle length");
    }
    has_name.then(|| tokens.resume(&text[line.len() - rest.len()..]))
}

/// The words after a legend such as `(U/D/L/R)`, which has each direction once.
fn after_legend<'a>(mut token: Token<'a>, mut rest: Tokens<'a>) -> Option<Tokens<'a>> {
    token.gap.strip_suffix(b"(")?;
    let mut times_named = [0_usize; 4];
    for _ in times_named {
        for (way, times) in Runs::of(token.text)? {
            times_named[way as usize] = times_named[way as usize].saturating_add(times);
        }
        if token.mark() == Some(b')') {
            return (times_named == [1; 4]).then_some(rest);
        }
        token = rest.next()?;
    }
    None
}

/// The count, if `first` and the `rest` of an answer are one such as `(5 moves)` or `Total moves: 5`, in
/// brackets or on a line of its own.
pub(super) fn closing_count(first: Token, rest: Tokens) -> Option<usize> {
    const NOUNS: &str = "moves total length";
    const OTHERS: &str = "steps number of in solved path solution minimum optimal =";

    if !first.starts_line() && !first.gap.contains(&b'(') {
        return None;
    }
    if iter::once(first).chain(rest).take(2).any(Token::is_directions) {
        return None;
    }
    let tokens = || iter::once(first).chain(rest);
    let is_count = |token: Token| token.number().is_some() && !token.could_be_board();
    let is_known = |token: Token| is_count(token) || token.is_any(NOUNS) || token.is_any(OTHERS);
    let mut count = None;
    for (place, token) in tokens().enumerate() {
        if place == MAX_WORDS || !is_known(token) || count.is_some() && is_count(token) {
            return None;
        }
        count = count.or(token.number());
    }
    count.filter(|_| tokens().any(|token| token.is_any(NOUNS)))
}
