//! The directions in one word, each with its run length: `rrd`, `R2D`, `2R1D`, `UpLeft` or `上左`.

use crate::{
    board::{Move, Order},
    spelling::chars::{OTHER_LETTER, first_twin, spells},
};

/// The name and then the other spellings of each direction, in the order of `Move`.
const NAMES: [(&str, [&str; 4]); 4] = [
    ("up", ["↑", "⬆", "上", "\\uparrow"]),
    ("down", ["↓", "⬇", "下", "\\downarrow"]),
    ("left", ["←", "⬅", "左", "\\leftarrow"]),
    ("right", ["→", "➡", "右", "\\rightarrow"]),
];

/// Which move comes next is as good as random, so a table beats any branch.
const MOVE_OF_LETTER: [Option<Move>; 256] = {
    let mut moves = [None; 256];
    let mut number = 0;
    while number < Move::ALL.len() {
        let step = Move::ALL[number];
        moves[step.letter() as usize] = Some(step);
        moves[step.letter().to_ascii_uppercase() as usize] = Some(step);
        number += 1;
    }
    moves
};

/// The direction that a letter stands for, in either case.
#[inline]
pub(crate) fn direction_of(letter: u8) -> Option<Move> {
    MOVE_OF_LETTER[usize::from(letter)]
}

#[derive(Clone, Copy, Default)]
pub(super) struct Runs<'a> {
    rest: &'a [u8],
    length_first: bool,
    /// What the digits stand for, if they are directions and no lengths.
    actions: Option<Order>,
}

impl<'a> Runs<'a> {
    /// Gives `None` unless the whole word can be read.
    pub fn of(word: &'a [u8]) -> Option<Self> {
        Self::with_actions(word, None)
    }

    pub fn with_actions(word: &'a [u8], actions: Option<Order>) -> Option<Self> {
        let length_first = leading_number(word).0.is_some();
        let runs = Self { rest: word, length_first, actions: actions.filter(|_| length_first) };
        let mut trial = runs;
        trial.by_ref().for_each(drop);
        trial.rest.is_empty().then_some(runs)
    }
}

impl Iterator for Runs<'_> {
    type Item = (Move, usize);

    fn next(&mut self) -> Option<(Move, usize)> {
        if let Some(Order(actions)) = self.actions {
            let (digit, len) = first_twin(self.rest)?;
            let &step = actions.get(usize::from(digit.wrapping_sub(b'0')))?;
            self.rest = &self.rest[len..];
            return Some((step, 1));
        }
        let (before, rest) =
            if self.length_first { leading_number(self.rest) } else { (None, self.rest) };
        let (step, rest) = leading_direction(rest)?;
        let (after, rest) = if self.length_first { (None, rest) } else { leading_number(rest) };
        let times = Some(before.or(after).unwrap_or(1)).filter(|&times| times > 0)?;
        self.rest = rest;
        Some((step, times))
    }
}

/// The direction that `text` begins with, as a letter or by name, and the text after it.
#[inline]
pub(super) fn leading_direction(text: &[u8]) -> Option<(Move, &[u8])> {
    let (letter, len) = first_twin(text)?;
    let Some(step) = direction_of(letter) else { return leading_symbol(text) };
    let after_letter = &text[len..];
    // No name has a direction for its second letter.
    if after_letter.first().is_none_or(|&next| direction_of(next).is_some()) {
        return Some((step, after_letter));
    }
    // All the letters of a word have one width, so the first one gives the name's length.
    let name = NAMES[step as usize].0;
    let is_named = text.get(..name.len() * len).is_some_and(|start| spells(start, name));
    Some((step, if is_named { &text[name.len() * len..] } else { after_letter }))
}

#[inline]
pub(super) fn leading_symbol(text: &[u8]) -> Option<(Move, &[u8])> {
    text.first().filter(|&&first| !first.is_ascii() || first == b'\\')?;
    Move::ALL.into_iter().zip(NAMES).find_map(|(step, (_, symbols))| {
        Some((step, symbols.iter().find_map(|symbol| text.strip_prefix(symbol.as_bytes()))?))
    })
}

/// The length of the arrow that `text` begins with, if it could be a direction.
#[inline]
pub(super) fn arrow_move_len(text: &[u8]) -> Option<usize> {
    let len = text.len() - leading_symbol(text)?.1.len();
    (first_twin(text)?.0 != OTHER_LETTER).then_some(len)
}

#[inline]
pub(super) fn leading_number(mut text: &[u8]) -> (Option<usize>, &[u8]) {
    let mut value = None;
    while let Some((digit @ b'0'..=b'9', len)) = first_twin(text) {
        let tens = value.unwrap_or(0_usize).saturating_mul(10);
        value = Some(tens.saturating_add(usize::from(digit - b'0')));
        text = &text[len..];
    }
    (value, text)
}
