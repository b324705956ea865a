//! Reads the moves in somebody's answer.

use super::{
    chars::{first_twin, spells, twins},
    notation::Notation,
};
use crate::board::Move;

/// Words that people put between moves.
const FILLERS: [&str; 6] = ["move", "moves", "step", "steps", "then", "and"];

/// In the order of `Move`.
const NAMES: [&str; 4] = ["up", "down", "left", "right"];

/// One instruction in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instruction {
    /// Move the blank this way, this many times.
    Go(Move, usize),
    /// Slide this tile.
    Slide(usize),
    /// A word that is no move.
    Unreadable,
}

/// Whether the answer says that there is no solution.
pub(crate) fn claims_unsolvable(answer: &[u8]) -> bool {
    let mut tokens = Tokens(answer);
    match (tokens.next(), tokens.next()) {
        (Some(only), None) => {
            spells(only.text, "unsolvable") || only.before == b'-' && spells(only.text, "1")
        }
        _ => false,
    }
}

/// The instructions in an answer. A word is read whole or not at all.
pub(crate) fn instructions(answer: &[u8], notation: Notation) -> impl Iterator<Item = Instruction> {
    let mut tokens = Tokens(answer);
    // NumPy prints `[1. 2. 5.]`.
    let is_float_list = notation == Notation::Number && tokens.all(|token| token.after == b'.');
    tokens = Tokens(answer);
    // An arrow parts two moves. With nothing to part, it is a move in a notation that we do not read.
    let is_arrows = { tokens }.next().is_none() && twins(answer).any(|twin| twin == b'>');
    let (mut label, mut seen_move) = (1, false);
    let words = core::iter::from_fn(move || {
        loop {
            let token = tokens.next()?;
            // The labels of a numbered list count up from 1, and each has a move after it.
            let in_list = label > 1 || !seen_move;
            let is_marked = b".):".contains(&token.after) && !is_float_list;
            if in_list && is_marked && number(token.text) == Some(label) && { tokens }
                .next()
                .is_some()
            {
                label += 1;
            } else if !FILLERS.iter().any(|filler| spells(token.text, filler)) {
                seen_move = true;
                return Some(token.text);
            }
        }
    });
    words.chain(is_arrows.then_some(answer)).flat_map(move |word| {
        let runs = Runs::of(word).filter(|_| notation != Notation::Number);
        let other = match number(word) {
            Some(tile) if notation == Notation::Number => Some(Instruction::Slide(tile)),
            _ => runs.is_none().then_some(Instruction::Unreadable),
        };
        let orient =
            move |step: Move| if notation == Notation::Tile { step.opposite() } else { step };
        runs.into_iter()
            .flatten()
            .map(move |(step, times)| Instruction::Go(orient(step), times))
            .chain(other)
    })
}

fn number(word: &[u8]) -> Option<usize> {
    let (value, rest) = leading_number(word);
    value.filter(|_| rest.is_empty())
}

fn leading_number(mut text: &[u8]) -> (Option<usize>, &[u8]) {
    let mut value = None;
    while let Some((digit @ b'0'..=b'9', len)) = first_twin(text) {
        value = Some(
            value.unwrap_or(0_usize).saturating_mul(10).saturating_add(usize::from(digit - b'0')),
        );
        text = &text[len..];
    }
    (value, text)
}

/// The directions in one word, each with its run length: `rrd`, `R2D`, `2R1D` or `UpLeft`.
#[derive(Clone, Copy)]
struct Runs<'a> {
    rest: &'a [u8],
    length_first: bool,
}

impl<'a> Runs<'a> {
    /// Gives `None` unless the whole word can be read.
    fn of(word: &'a [u8]) -> Option<Self> {
        let runs = Self { rest: word, length_first: leading_number(word).0.is_some() };
        let mut trial = runs;
        trial.by_ref().for_each(drop);
        trial.rest.is_empty().then_some(runs)
    }
}

impl Iterator for Runs<'_> {
    type Item = (Move, usize);

    fn next(&mut self) -> Option<(Move, usize)> {
        let (before, rest) =
            if self.length_first { leading_number(self.rest) } else { (None, self.rest) };
        let (letter, len) = first_twin(rest)?;
        let step = Move::from_letter(letter.to_ascii_lowercase())?;
        // All the letters of a word have one width, so the first one gives the name's length.
        let name = NAMES[step as usize];
        let is_named = rest.get(..name.len() * len).is_some_and(|start| spells(start, name));
        let rest = &rest[if is_named { name.len() * len } else { len }..];
        let (after, rest) = if self.length_first { (None, rest) } else { leading_number(rest) };
        let times = Some(before.or(after).unwrap_or(1)).filter(|&times| times > 0)?;
        self.rest = rest;
        Some((step, times))
    }
}

/// A word, with the characters on both sides of it.
struct Token<'a> {
    before: u8,
    text: &'a [u8],
    after: u8,
}

#[derive(Clone, Copy)]
struct Tokens<'a>(&'a [u8]);

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let is_separator =
            |twin: u8| twin.is_ascii_whitespace() || b",;:./|()[]{}\"'`->*".contains(&twin);
        let mut before = b' ';
        while let Some((twin, len)) = first_twin(self.0)
            && is_separator(twin)
        {
            (before, self.0) = (twin, &self.0[len..]);
        }
        let mut end = 0;
        while let Some((twin, len)) = first_twin(&self.0[end..])
            && !is_separator(twin)
        {
            end += len;
        }
        let (text, rest) = self.0.split_at(end);
        // A whole number may be spelt `8.0`.
        let zeros = rest
            .strip_prefix(b".")
            .map_or(0, |fraction| fraction.iter().take_while(|&&byte| byte == b'0').count());
        let is_float = zeros > 0 && rest.get(1 + zeros).is_none_or(|&next| is_separator(next));
        self.0 = if is_float { &rest[1 + zeros..] } else { rest };
        (end > 0).then(|| Token { before, text, after: twins(self.0).next().unwrap_or(b' ') })
    }
}
