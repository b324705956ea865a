//! Zips a batch and its columns of answers into rows. Every format is the same loop with other joints:
//!
//! ```text
//! own fields   joint           answer   joint
//! {"id":7      ,"distance":    19       }⏎
//! 7,425730168  ,               19       ⏎
//! ```

use std::ops::Range;

use super::{Column, Field};
use crate::{Pairs, Size, board::Tiles, cli::input::OwnFields};

/// A piece of up to this many bytes is copied whole, and then cut to its length.
const SHORT: usize = 32;

/// Fixed text, padded so that it is quick to copy.
struct Piece {
    padded: Vec<u8>,
    len: usize,
}

impl Piece {
    fn new(mut text: Vec<u8>) -> Self {
        let len = text.len();
        text.resize(len.max(SHORT), 0);
        Self { padded: text, len }
    }

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        push_first(out, &self.padded, self.len);
    }
}

/// The fixed text of a row: what goes before each answer, and what ends the row.
pub(super) struct Joints {
    pieces: Vec<Piece>,
    /// What an empty value becomes, in a field that holds no words.
    null: &'static [u8],
}

impl Joints {
    pub fn new(pieces: impl Iterator<Item = Vec<u8>>, null: &'static [u8]) -> Self {
        Self { pieces: pieces.map(Piece::new).collect(), null }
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
        let Some((end, joints)) = self.pieces.split_last() else { return };
        let mut unread: Vec<&[u8]> = columns.iter().map(Column::lines).collect();
        for row in rows {
            match own_fields {
                OwnFields::None => stand_in(out, row),
                OwnFields::Spelt(spelt) => out.extend_from_slice(spelt.get(row)),
                OwnFields::InPlace { text, ends, cut } => {
                    let start = ends.after(row);
                    push_first(out, &text[start..], ends.after(row + 1) - cut - start);
                }
            }
            for ((joint, lines), field) in joints.iter().zip(&mut unread).zip(fields) {
                joint.write(out);
                let len = first_line_len(lines);
                push_first(out, lines, len);
                if len == 0 && !field.holds_words {
                    out.extend_from_slice(self.null);
                }
                *lines = &lines[len + 1..];
            }
            end.write(out);
        }
    }
}

/// Writes a start and its goal, with their rows shown.
pub(super) struct BoardWriter {
    before: Piece,
    around_goal: [&'static str; 2],
    /// Most records have the goal of the one before, and so the same text after their start.
    after_start: Option<(Tiles, Piece)>,
}

impl BoardWriter {
    pub fn new([before, between, after]: [&'static str; 3]) -> Self {
        Self { before: Piece::new(before.into()), around_goal: [between, after], after_start: None }
    }

    #[inline(always)]
    pub fn write(&mut self, out: &mut Vec<u8>, pairs: &Pairs, row: usize) {
        let [start, goal] = pairs.tiles(row);
        self.before.write(out);
        push_board(out, pairs.size(), start);
        match &mut self.after_start {
            Some((known, text)) if *known == goal => text.write(out),
            _ => self.write_new_goal(out, pairs.size(), goal),
        }
    }

    fn write_new_goal(&mut self, out: &mut Vec<u8>, size: Size, goal: Tiles) {
        let mut text = self.after_start.take().map(|(_, old)| old.padded).unwrap_or_default();
        text.clear();
        text.extend_from_slice(self.around_goal[0].as_bytes());
        push_board(&mut text, size, goal);
        text.extend_from_slice(self.around_goal[1].as_bytes());
        self.after_start.insert((goal, Piece::new(text))).1.write(out);
    }
}

#[inline(always)]
fn push_board(out: &mut Vec<u8>, size: Size, tiles: Tiles) {
    let start = out.len();
    out.extend_from_slice(&[0; Tiles::MAX_TEXT]);
    let len = out.last_chunk_mut().map_or(0, |text| tiles.write(size, true, text));
    out.truncate(start + len);
}

/// Appends `text[..len]`. A copy of a fixed length is one or two stores, where any other is a call.
#[inline(always)]
fn push_first(out: &mut Vec<u8>, text: &[u8], len: usize) {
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
