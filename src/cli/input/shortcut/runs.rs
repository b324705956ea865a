//! The stretches of a record whose length varies. Each kind leaves out whatever could mean more.

use fearless_simd::{mask8x16, prelude::*, u8x16};

#[derive(Clone, Copy)]
pub(super) enum Run {
    /// A table's field, which this delimiter ends. It may have quotes around it, but has no quote or
    /// backslash within.
    Field(u8),
    /// What a JSON string with no escapes holds.
    String,
    /// The digits of a whole number in JSON, which has no leading zero.
    Whole,
    /// The digits after a number's point.
    Fraction,
    /// The letters of moves.
    Letters,
}

pub(super) const MOVE_LETTERS: &[u8] = b"udlrUDLR";

impl Run {
    /// The length of the run that `text` begins with, and the quotes at each of its ends. Gives `None`
    /// if there is no run, or it nears the text's end.
    #[inline(always)]
    pub fn scan<S: Simd>(self, simd: S, text: &[u8]) -> Option<(usize, usize)> {
        let is_special = |bytes: u8x16<S>, other: u8| {
            bytes.simd_lt(b' ') | bytes.simd_eq(b'"') | bytes.simd_eq(b'\\') | bytes.simd_eq(other)
        };
        let len = match self {
            Self::Field(_) if text.starts_with(b"\"") => {
                let inner = len_until(simd, &text[1..], |bytes| is_special(bytes, b'"'))?;
                return (text[1 + inner] == b'"').then_some((inner + 2, 1));
            }
            // It might make a comment of its row.
            Self::Field(_) if text.starts_with(b"#") => return None,
            Self::Field(delimiter) => len_until(simd, text, |bytes| is_special(bytes, delimiter))?,
            Self::String => len_until(simd, text, |bytes| is_special(bytes, b'"'))?,
            Self::Whole | Self::Fraction => {
                let len = len_until(simd, text, |bytes| (bytes - b'0').simd_gt(9))?;
                let is_padded = matches!(self, Self::Whole) && text[0] == b'0' && len > 1;
                (len > 0 && !is_padded).then_some(len)?
            }
            Self::Letters => len_until(simd, text, |bytes| {
                let [u, d, l, r] = b"udlr".map(|letter| (bytes | 0x20).simd_eq(letter));
                !(u | d | l | r)
            })?,
        };
        Some((len, 0))
    }

    /// Runs of this kind, to try on the general reader: the shortest, and every byte that one can
    /// hold, and what might pass for a board.
    pub fn trials(self, board: &str, last_byte: u8) -> Vec<Vec<u8>> {
        let all_but = |other: u8| {
            (b' '..=last_byte).filter(|byte| ![b'"', b'\\', other].contains(byte)).collect()
        };
        let quoted = |inner: Vec<u8>| [b"\"", &inner[..], b"\""].concat();
        match self {
            Self::Field(delimiter) => {
                vec![vec![], all_but(delimiter), quoted(all_but(b'"')), quoted(board.into())]
            }
            Self::String => vec![vec![], all_but(b'"'), board.into()],
            Self::Whole | Self::Fraction => {
                vec![b"0".into(), board.bytes().filter(u8::is_ascii_digit).collect()]
            }
            Self::Letters => {
                let repeats =
                    MOVE_LETTERS.iter().flat_map(|&letter| [vec![letter], vec![letter; 9]]);
                [vec![], MOVE_LETTERS.into()].into_iter().chain(repeats).collect()
            }
        }
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, text: &[u8], at: usize) -> Option<u8x16<S>> {
    Some((*text.get(at..)?.first_chunk::<16>()?).simd_into(simd))
}

#[inline(always)]
fn len_until<S: Simd>(
    simd: S,
    text: &[u8],
    is_end: impl Fn(u8x16<S>) -> mask8x16<S>,
) -> Option<usize> {
    let mut len = 0;
    loop {
        match is_end(load(simd, text, len)?).to_bitmask() {
            0 => len += 16,
            ends => return Some(len + ends.trailing_zeros() as usize),
        }
    }
}
