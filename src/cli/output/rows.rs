//! Zips a batch and its columns of answers into rows. Every format is the same loop with other joints:
//!
//! ```text
//! own fields   joint           answer   joint
//! {"id":7      ,"distance":    19       }⏎
//! 7,425730168  ,               19       ⏎
//! ```

use std::ops::Range;

use super::{Column, Field};
use crate::cli::input::OwnFields;

/// A piece of up to this many bytes is copied whole, and then cut to its length.
const SHORT: usize = 32;

/// The fixed text of a row: what goes before each answer, and what ends the row.
pub(super) struct Joints {
    /// Padded, with their lengths.
    pieces: Vec<(Vec<u8>, usize)>,
    /// What an empty value becomes, in a field that holds no words.
    null: &'static [u8],
}

impl Joints {
    pub fn new(pieces: impl Iterator<Item = Vec<u8>>, null: &'static [u8]) -> Self {
        let pad = |mut piece: Vec<u8>| {
            let len = piece.len();
            piece.resize(len.max(SHORT), 0);
            (piece, len)
        };
        Self { pieces: pieces.map(pad).collect(), null }
    }

    /// Writes a row for each of `rows`, whose answers are the lines of `columns`. `stand_in` writes
    /// what comes first if records have no fields of their own.
    #[inline]
    pub fn write(
        &self,
        out: &mut Vec<u8>,
        own_fields: OwnFields,
        rows: Range<usize>,
        (fields, columns): (&[Field], &[Column]),
        mut stand_in: impl FnMut(&mut Vec<u8>, usize),
    ) {
        let Some(((end, end_len), joints)) = self.pieces.split_last() else { return };
        let mut unread: Vec<&[u8]> = columns.iter().map(|column| &column.lines[..]).collect();
        for row in rows {
            match own_fields {
                OwnFields::None => stand_in(out, row),
                OwnFields::Spelt(spelt) => out.extend_from_slice(spelt.get(row)),
                OwnFields::InPlace { text, ends, cut } => {
                    let start = row.checked_sub(1).map_or(0, |before| ends[before] as usize);
                    push_first(out, &text[start..], ends[row] as usize - cut - start);
                }
            }
            for (((joint, joint_len), lines), field) in joints.iter().zip(&mut unread).zip(fields) {
                push_first(out, joint, *joint_len);
                let len = first_line_len(lines);
                push_first(out, lines, len);
                if len == 0 && !field.holds_words {
                    out.extend_from_slice(self.null);
                }
                *lines = &lines[len + 1..];
            }
            push_first(out, end, *end_len);
        }
    }
}

/// Appends `text[..len]`. A copy of a fixed length is one or two stores, where any other is a call.
#[inline(always)]
pub(super) fn push_first(out: &mut Vec<u8>, text: &[u8], len: usize) {
    match text.first_chunk::<SHORT>() {
        Some(short) if len <= SHORT => {
            let end = out.len() + len;
            out.extend_from_slice(short);
            out.truncate(end);
        }
        _ => out.extend_from_slice(&text[..len]),
    }
}

/// Most lines end within a word, which spares the call.
#[inline(always)]
fn first_line_len(lines: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    if let Some(&word) = lines.first_chunk() {
        let others = u64::from_le_bytes(word) ^ (ONES * u64::from(b'\n'));
        // Subtracting 1 sets the top bit of the first byte that is 0, and of none before it.
        let ends = others.wrapping_sub(ONES) & !others & (ONES << 7);
        if ends != 0 {
            return ends.trailing_zeros() as usize / 8;
        }
    }
    memchr::memchr(b'\n', lines).expect("each value ends its line")
}
