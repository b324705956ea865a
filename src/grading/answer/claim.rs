//! Answers which say that there is no solution.

use super::{
    MAX_WORDS,
    label::after_labels,
    tokens::{Token, Tokens},
};
use crate::spelling::{Notation, chars::twins};

const PHRASES: [&[&str]; 10] = [
    &["unsolvable"],
    &["no", "solution"],
    &["no_solution"],
    &["no", "solutions"],
    &["no", "possible", "solution"],
    &["no", "valid", "solution"],
    &["not", "solvable"],
    &["isn't", "solvable"],
    &["isn’t", "solvable"],
    &["impossible", "to", "solve"],
];

/// A denial reaches no further than these, or a stop: "the parities do not match, so there is no solution".
const CLAUSE_OPENERS: [&str; 4] = ["so", "therefore", "hence", "thus"];

/// Anywhere, these weaken the claim or limit it: "no solution is shorter", "solvable or not".
const HEDGES: [&str; 35] = [
    "or",
    "if",
    "unless",
    "whether",
    "but",
    "except",
    "yet",
    "maybe",
    "perhaps",
    "possibly",
    "probably",
    "sure",
    "unsure",
    "doubt",
    "may",
    "might",
    "than",
    "shorter",
    "longer",
    "better",
    "other",
    "within",
    "under",
    "without",
    "needed",
    "required",
    "necessary",
    "already",
    "actually",
    "wait",
    "false",
    "wrong",
    "solvable",
    "time",
    "limit",
];

/// Whether the answer says that there is no solution, and nothing that takes that back.
pub(crate) fn claims_unsolvable(answer: &[u8]) -> bool {
    let tokens = Tokens::new(answer);
    is_bare_claim(after_labels(tokens, Notation::Number)) || is_sentence(tokens)
}

/// `-1` and `impossible` are claims only by themselves: "it is impossible to say" is none.
fn is_bare_claim(mut tokens: Tokens) -> bool {
    const SUBJECT: [&str; 7] = ["it", "it's", "this", "the", "is", "puzzle", "board"];
    let first = tokens.find(|token| !token.is_any(&SUBJECT));
    first.is_some_and(|first| is_minus_one(first) || first.is("impossible"))
        && tokens.next().is_none()
}

fn is_minus_one(token: Token) -> bool {
    token.is("1") && twins(token.gap).last() == Some(b'-')
}

fn is_sentence(mut tokens: Tokens) -> bool {
    let mut is_claimed = false;
    let mut is_denied = false;
    for _ in 0..=MAX_WORDS {
        let Some(token) = tokens.next() else { return is_claimed };
        let follows_stop = twins(token.gap).any(|twin| b",.;:".contains(&twin));
        is_denied &= !follows_stop && !token.is_any(&CLAUSE_OPENERS);
        let mut phrases = PHRASES.iter().filter(|phrase| token.is(phrase[0]));
        match phrases.find_map(|phrase| after_words(tokens, &phrase[1..])) {
            Some(_) if is_denied => return false,
            Some(rest) => {
                is_claimed = true;
                tokens = rest;
            }
            None if is_plain_word(token, tokens) => is_denied |= token.is_denial(),
            None => return false,
        }
    }
    false
}

fn after_words<'a>(mut tokens: Tokens<'a>, words: &[&str]) -> Option<Tokens<'a>> {
    words.iter().all(|word| tokens.next().is_some_and(|token| token.is(word))).then_some(tokens)
}

/// Whether a word is neither a move, a question nor a hedge. A number may count inversions.
fn is_plain_word(token: Token, rest: Tokens) -> bool {
    if token.number().is_some() {
        let counts_a_thing = |next: Token| next.is_prose() && !next.is_any(&["moves", "steps"]);
        return is_minus_one(token) || rest.peek().is_some_and(counts_a_thing);
    }
    token.is_prose() && !token.is_any(&HEDGES) && !twins(token.text).any(|twin| twin == b'?')
}
