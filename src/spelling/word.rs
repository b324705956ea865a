//! One word of a board: a cell, or several run together.

use super::chars::{cell_of, first_char, first_twin, spells, twins};

/// What lies before a word, from the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Break {
    /// Spaces, commas or quotes.
    Cell,
    /// `;` or `|`, which part cells for some people and rows for others.
    CellOrRow,
    /// A line ending.
    Line,
    /// `/` or a closing bracket.
    Row,
    /// The two closing brackets that end a nested list.
    Board,
}

#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    /// Empty for an empty cell.
    pub text: &'a [u8],
    pub break_before: Break,
    /// The user's own spelling of the blank, if it is not empty.
    pub(super) blank: &'a [u8],
}

impl<'a> Word<'a> {
    /// The word as one cell: a whole number in any spelling, or 0 for the blank.
    #[inline]
    pub fn number(self) -> Option<u64> {
        match *self.text {
            [] => Some(0),
            _ if self.is_given_blank() => Some(0),
            [byte] => cell_of(byte).map(u64::from),
            [b'1', digit @ b'0'..=b'9'] => Some(10 + u64::from(digit - b'0')),
            _ => self.long_number(),
        }
    }

    #[inline]
    pub(super) fn is_given_blank(self) -> bool {
        !self.blank.is_empty() && self.text.eq_ignore_ascii_case(self.blank)
    }

    fn long_number(self) -> Option<u64> {
        if ["none", "null"].iter().any(|name| spells(self.text, name)) {
            return Some(0);
        }
        let mut ascii = [0; 40];
        let mut len = 0;
        for twin in twins(self.text) {
            *ascii.get_mut(len)? = twin;
            len += 1;
        }
        let float = || str::from_utf8(&ascii[..len]).ok()?.parse::<f64>().ok();
        match ascii[..len] {
            [twin] => cell_of(twin).map(u64::from),
            [b'-', b'1', ..] => (float()? == -1.0).then_some(0),
            [b'0'..=b'9', ..] => {
                float().filter(|&value| value as u64 as f64 == value).map(|value| value as u64)
            }
            _ => None,
        }
    }

    /// The cell that each character stands for, if any.
    pub fn run(self) -> impl Iterator<Item = Option<u8>> + Clone {
        self.characters().map(|(cell, _)| cell)
    }

    /// How many cells the word holds when each character is one.
    pub fn run_len(self) -> Option<usize> {
        self.run().try_fold(0, |len, cell| cell.map(|_| len + 1))
    }

    /// Whether the word is one cell or several.
    pub fn is_cells(self) -> bool {
        self.number().is_some() || self.run_len().is_some()
    }

    /// The character to blame when the word cannot be read.
    pub fn culprit(self) -> char {
        let is_digit = |text| twins(text).next().is_some_and(|twin| twin.is_ascii_digit());
        self.characters()
            .find(|(cell, _)| cell.is_none())
            .or_else(|| self.characters().find(|&(_, text)| !is_digit(text)))
            .and_then(|(_, text)| first_char(text))
            .unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// Each character's cell, and its text. The user's blank counts as one character.
    fn characters(self) -> impl Iterator<Item = (Option<u8>, &'a [u8])> + Clone {
        let mut rest = self.text;
        core::iter::from_fn(move || {
            let (twin, len) = first_twin(rest)?;
            let blank =
                rest.get(..self.blank.len()).filter(|&text| Self { text, ..self }.is_given_blank());
            let (cell, len) = blank.map_or((cell_of(twin), len), |blank| (Some(0), blank.len()));
            Some((cell, rest.split_off(..len)?))
        })
    }
}
