//! The directions in one word, each with its run length: `rrd`, `R2D`, `2R1D` or `UpLeft`.

use crate::{
    board::Move,
    spelling::chars::{first_twin, spells},
};

/// In the order of `Move`.
const NAMES: [&str; 4] = ["up", "down", "left", "right"];

#[derive(Clone, Copy, Default)]
pub(super) struct Runs<'a> {
    rest: &'a [u8],
    length_first: bool,
}

impl<'a> Runs<'a> {
    /// Gives `None` unless the whole word can be read.
    pub fn of(word: &'a [u8]) -> Option<Self> {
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
        let (step, rest) = leading_direction(rest)?;
        let (after, rest) = if self.length_first { (None, rest) } else { leading_number(rest) };
        let times = Some(before.or(after).unwrap_or(1)).filter(|&times| times > 0)?;
        self.rest = rest;
        Some((step, times))
    }
}

/// The direction that `text` begins with, as a letter or by name, and the text after it.
pub(super) fn leading_direction(text: &[u8]) -> Option<(Move, &[u8])> {
    let (letter, len) = first_twin(text)?;
    let step = Move::from_letter(letter.to_ascii_lowercase())?;
    // All the letters of a word have one width, so the first one gives the name's length.
    let name = NAMES[step as usize];
    let is_named = text.get(..name.len() * len).is_some_and(|start| spells(start, name));
    Some((step, &text[if is_named { name.len() * len } else { len }..]))
}

pub(super) fn leading_number(mut text: &[u8]) -> (Option<usize>, &[u8]) {
    let mut value = None;
    while let Some((digit @ b'0'..=b'9', len)) = first_twin(text) {
        let tens = value.unwrap_or(0_usize).saturating_mul(10);
        value = Some(tens.saturating_add(usize::from(digit - b'0')));
        text = &text[len..];
    }
    (value, text)
}
